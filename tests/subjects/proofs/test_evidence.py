"""Evidence by hand proves its step if it holds, and is named as the fault if it does not."""

import pytest

from setalg.api.evaluator import Evaluator
from setalg.errors import InputError
from setalg.kernel.facts import steps
from setalg.language.documents import read_document

PREFIXES = "X = N; H = { {1..n} : n >= 1 }; c = {0, 3}"
INTERVALS = "X = R; H = { [a, b] : a, b in R }; c = {x : x > 0}"
POINTS = "X = N; H = { {i} : i >= 1 }; c = N+"
TREE = "if x in N+ then (if x in {1..3} then (if x in {1..2} then 0 else 1) else 0) else 1"


def reviewed(definitions, claim, reason):
    evaluator = Evaluator(
        read_document(f"{definitions}\nclaim {claim}\nproof\nthen {claim} by {reason}\nqed")
    )
    return evaluator.review(evaluator.scope.document.claims[0])


@pytest.mark.parametrize(
    ("definitions", "claim", "reason", "rule"),
    [
        (PREFIXES, "c in Alg(clos(H), 3)", f"the tree {TREE}", "tree"),
        (PREFIXES, "depth(c, clos(H)) <= 4", f"the tree {TREE}", "tree"),
        (INTERVALS, "c in clos(H)", "the limit along a = 1/t, b = t^2 as t -> oo", "tree"),
        (INTERVALS, "c in clos(H)", "the limit along a = s, b = 1/s as s -> 0", "tree"),
        (PREFIXES, "c not in Alg(H)", "the unsplit pair t and 0 as t -> oo", "unsplit"),
        (POINTS, "c not in Alg(clos(H))", "the hard pairs 0 and n for n >= 1", "curved-pairs"),
        (INTERVALS, "VC(H) == 2", "shattering {0, 1/2}", "shattered-set"),
    ],
)
def test_the_certificate_holds_the_evidence(definitions, claim, reason, rule):
    review = reviewed(definitions, claim, reason)
    assert review.outcome == "accepted", review.faults
    assert rule in {fact.rule.name for fact in steps(review.fact)}


@pytest.mark.parametrize(
    ("definitions", "claim", "reason", "outcome", "words"),
    [
        (PREFIXES, "c in Alg(clos(H))", "the tree if x in N+ then 0 else 1", "gap", "not the concept"),
        (PREFIXES, "c in Alg(clos(H))", "the tree if x in {0, 3} then 1 else 0", "gap", "no hypothesis"),
        (PREFIXES, "c in Alg(H)", f"the tree {TREE}", "false step", "does not follow"),
        (INTERVALS, "c in clos(H)", "the limit along a = 0, b = t as t -> oo", "gap", "another set"),
        (PREFIXES, "c not in Alg(H)", "the unsplit pair 0 and 5", "gap", "splits the pair"),
        (INTERVALS, "VC(H) >= 3", "shattering {0, 1, 2}", "false step", "picks out just {0, 2}"),
        (INTERVALS, "VC(H) >= 2", "shattering {0}", "gap", "shows something else"),
    ],
)
def test_evidence_that_fails_is_the_fault(definitions, claim, reason, outcome, words):
    (fault,) = reviewed(definitions, claim, reason).faults
    assert fault.outcome == outcome and words in fault.message


@pytest.mark.parametrize(
    ("claim", "reason", "message"),
    [
        ("c in clos(H)", "the limit along p = t as t -> oo", "not the parameters"),
        ("c in clos(H)", "the limit along a = t", "not complete"),
        ("1 in c", "the unsplit pair 0 and 1", "not about such a step"),
        ("VC(H) >= 2", "shattering [0, 1]", "list of points"),
    ],
)
def test_evidence_of_the_wrong_form_is_bad_input(claim, reason, message):
    with pytest.raises(InputError, match=message):
        reviewed(INTERVALS, claim, reason)
