"""Substitution captures nothing, and a reading that misstates a type is refused."""

import pytest

from setalg.kernel.reading.nodes import (
    TRUE,
    Apply,
    Bind,
    Binder,
    Definition,
    Named,
    Numeral,
    Range,
    Reading,
    Variable,
)
from setalg.kernel.reading.operators import SIGNATURES, Op
from setalg.kernel.reading.traversal import check_types, free_variables, needed, substitute
from setalg.kernel.reading.types import INTEGER, REAL

k, n = Variable("k", INTEGER), Variable("n", INTEGER)
WHOLE = Range((k,), Apply(Op.INTEGERS))


def some(variable, over, body):
    return Bind(Binder.EXISTS, (Range((variable,), over),), TRUE, body)


def test_every_operator_has_a_signature():
    assert set(SIGNATURES) == set(Op)


def test_substitution_renames_a_variable_that_would_capture():
    above = some(k, Apply(Op.INTEGERS), Apply(Op.LESS, (n, k)))
    primed = Variable("k'", INTEGER)
    assert substitute(above, {n: k}) == some(primed, Apply(Op.INTEGERS), Apply(Op.LESS, (k, primed)))


def test_a_variable_is_free_in_its_own_range():
    assert free_variables(some(k, Apply(Op.LIST, (k,)), Apply(Op.LESS, (n, k)))) == {k, n}


def test_definitions_come_after_those_that_they_use():
    chain = {f"a{at}": Definition(f"a{at}", (), Named(f"a{at + 1}", INTEGER)) for at in range(5000)}
    chain["a5000"] = Definition("a5000", (), Numeral(0))
    assert needed([Named("a0", INTEGER)], chain) == tuple(reversed(chain.values()))


@pytest.mark.parametrize(
    "reading",
    [
        Reading(some(k, Apply(Op.REALS), TRUE)),
        Reading(some(k, Apply(Op.INTEGERS), Apply(Op.EVEN, (Variable("k", REAL),)))),
        Reading(Apply(Op.EVEN, (n,))),
        Reading(Apply(Op.EVEN, (Apply(Op.REALS),))),
        Reading(Named("a", INTEGER), definitions=(Definition("a", (), Apply(Op.PI)),)),
        Reading(TRUE, definitions=(Definition("a", (), Named("a", INTEGER)),)),
        Reading(some(k, Apply(Op.LIST, (n,)), TRUE)),
        Reading(Bind(Binder.EXISTS, (WHOLE, WHOLE), TRUE, TRUE)),
        Reading(Bind(Binder.EXISTS, (WHOLE,), k, TRUE)),
        Reading(some(k, Apply(Op.INTEGERS), TRUE), declared=(WHOLE,)),
        Reading(Named("f", INTEGER, (Apply(Op.PI),)), definitions=(Definition("f", (k,), k),)),
        Reading(TRUE, definitions=(Definition("a", (), TRUE),) * 2),
        Reading(TRUE, definitions=(Definition("f", (k,), k),), declared=(WHOLE,)),
        Reading(TRUE, declared=(Range((k,), Apply(Op.REALS)),)),
        Reading(TRUE, assumptions=(Numeral(1),)),
    ],
)
def test_a_misstated_type_or_scope_is_refused(reading):
    with pytest.raises(TypeError):
        check_types(reading)


def test_a_further_expression_has_only_its_own_variables_in_scope():
    check_types(Reading(TRUE), [(k, [k])])
    with pytest.raises(TypeError, match="not in scope"):
        check_types(Reading(TRUE), [(k, [n])])
