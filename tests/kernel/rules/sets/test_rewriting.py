from contextlib import nullcontext

import pytest

from setalg.errors import Rejected
from setalg.kernel.facts import prove
from setalg.kernel.logic.formulas import (
    FALSE,
    TRUE,
    Exists,
    all_of,
    any_of,
    divides,
    eq,
    exists,
    forall,
    le,
    lt,
    negate,
)
from setalg.kernel.logic.terms import Sort, Var, floor
from setalg.kernel.rules.sets.rewriting import Elimination, Holds, Rewrite, Valid
from setalg.kernel.values.stump import Move, Ray
from setalg.subjects.sets.sentences import sentence

X, Y, K = (Var(name, Sort.Z) for name in "xyk")
x, y, k = X.term, Y.term, K.term
BETWEEN = all_of([le(x, 2 * y), le(2 * y, 7)])


def test_valid_needs_a_closed_sentence_without_counterexample():
    assert prove(Holds(forall([X], any_of([divides(2, x), divides(2, x + 1)]))), Valid()).rule == Valid()
    with pytest.raises(Rejected, match="counterexample"):
        prove(Holds(forall([X], le(x, x * x - 1))), Valid())
    with pytest.raises(Rejected, match="free variable"):
        prove(Holds(le(0, x * x)), Valid())
    with pytest.raises(Rejected, match="free variable"):
        prove(Holds(Exists(Y, eq(y, x))), Rewrite(()), prove(Holds(TRUE), Valid()))


@pytest.mark.parametrize(
    ("witness", "result", "why"),
    [
        (3, le(x, 6), None),
        (floor((x + 1) / 2), le(x, 6), None),
        (3, le(x, 5), "misses a solution"),
        (3, le(x, 7), "no witness serves"),
        (x / 2, le(x, 7), "sort"),
        (y, le(x, 6), "may not depend"),
        (3, BETWEEN, "new variable"),
    ],
)
def test_an_elimination_is_an_equivalence_by_well_sorted_terms(witness, result, why):
    step = Elimination(Y, BETWEEN, (Ray((witness,)),), result)
    claim = Holds(forall([X], any_of([lt(6, x), exists([Y], BETWEEN)])))
    rule = Rewrite((step,))
    if why is None:
        assert prove(claim, rule, prove(rule.applied_to(claim), Valid())).statement == claim
    else:
        with pytest.raises(Rejected, match=why):
            prove(claim, rule, prove(Holds(TRUE), Valid()))


def test_rewriting_needs_the_plain_form_as_its_premise():
    with pytest.raises(Rejected, match="premise"):
        prove(Holds(FALSE), Rewrite(()), prove(Holds(TRUE), Valid()))


def test_a_real_witness_does_not_serve_a_rational_variable():
    q, r = Var("q", Sort.Q), Var("r", Sort.R)
    with pytest.raises(Rejected, match="sort"):
        Elimination(q, eq(q.term, r.term), (Ray((r.term,)),), TRUE).check()


def coins(amount):
    return exists([Y, K], all_of([le(0, y), le(0, k), eq(3 * y + 5 * k, amount)]))


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        (forall([X], any_of([le(x, 7), coins(x)])), True),
        (forall([X], any_of([le(x, 6), coins(x)])), False),
        (exists([X], forall([Y], le(y, x))), False),
        (Exists(X, all_of([divides(3, x), negate(divides(2, x))]), often=True), True),
        (Exists(X, le(x * x, 1000 * x), often=True), False),
    ],
)
def test_sentences_are_decided(claim, expected):
    assert sentence(Holds(claim)).answer is expected


@pytest.mark.parametrize(
    ("sort", "witness", "result", "sound"),
    [
        (Sort.Z, lambda u: Ray((floor(u),)), None, True),
        (Sort.R, lambda u: Ray((floor(u),)), None, False),
        (Sort.Z, lambda u: Ray((floor(u) + 1,)), None, False),
        (Sort.Z, lambda u: Ray((floor(u),), (Move(True, (1,)),)), None, False),
        (Sort.Z, lambda u: Ray((floor(u),)), FALSE, False),
    ],
)
def test_the_floor_of_a_root_serves_an_integer_only_as_it_stands(sort, witness, result, sound):
    index, real = Var("k", sort), Var("r", Sort.R).term
    body, ray = eq(index.term * real, 1), witness(1 / real)
    step = Elimination(index, body, (ray,), result or ray.settle(body, [index]))
    with nullcontext() if sound else pytest.raises(Rejected, match="misses a solution"):
        step.check()
