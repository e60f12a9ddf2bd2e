"""An answer is well formed, and follows from the answers to its parts as Kleene's tables say."""

from itertools import product

import pytest

from setalg.errors import Rejected
from setalg.kernel.facts import Fact, prove
from setalg.kernel.logic.formulas import le
from setalg.kernel.logic.terms import Sort, Var
from setalg.kernel.reading.nodes import TRUE, Apply, Carrier, Given, Numeral, Reading, Variable
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.types import TRUTH
from setalg.kernel.rules.questions.answer import Answer, Connectives, holds
from setalg.kernel.values.domain import Axis, Domain, Subset

FIRST, SECOND = (Apply(Op.EVEN, (Numeral(number),)) for number in (1, 2))
TABLES = {
    Op.AND: lambda a, b: a and b,
    Op.OR: lambda a, b: a or b,
    Op.IMPLIES: lambda a, b: b or not a,
    Op.IFF: lambda a, b: a == b,
}


def assumed(node, truth):
    return Fact(holds(Reading(node), truth), None, ())


def follows(claim, *premises):
    try:
        return bool(prove(claim, Connectives(), *premises))
    except Rejected:
        return False


@pytest.mark.parametrize("op", TABLES)
def test_an_answer_follows_just_if_every_value_of_the_unknown_parts_gives_it(op):
    for known, truth in product(product((True, False, None), repeat=2), (True, False)):
        premises = [
            assumed(*pair) for pair in zip((FIRST, SECOND), known, strict=True) if pair[1] is not None
        ]
        cases = product(*([True, False] if value is None else [value] for value in known))
        expected = all(TABLES[op](*case) == truth for case in cases)
        assert follows(holds(Reading(Apply(op, (FIRST, SECOND))), truth), *premises) == expected


def test_a_negation_has_the_opposite_answer():
    negation = Reading(Apply(Op.NOT, (FIRST,)))
    assert [follows(holds(negation, truth), assumed(FIRST, False)) for truth in (True, False)] == [
        True,
        False,
    ]


def test_a_counterexample_to_a_general_statement_does_not_prove_its_negation():
    carriers = (Carrier("X"),)
    refuted = Fact(holds(Reading(FIRST, carriers=carriers), False), None, ())
    with pytest.raises(Rejected, match="arbitrary sets"):
        prove(holds(Reading(Apply(Op.NOT, (FIRST,)), carriers=carriers)), Connectives(), refuted)


STRAY = Var("k", Sort.Z).term


@pytest.mark.parametrize(
    ("claim", "message"),
    [
        (holds(Reading(FIRST)), "not made of parts"),
        (holds(Reading(Variable("p", TRUTH))), "ill-typed"),
        (Answer(Reading(Numeral(1)), Apply(Op.ADD, (TRUE, TRUE))), "ill-typed"),
        (Answer(Reading(FIRST), Numeral(1)), "another kind"),
        (Answer(Reading(Numeral(1)), TRUE), "another kind"),
        (Answer(Reading(Numeral(1)), Given(STRAY)), "has a variable"),
        (Answer(Reading(Given(Subset(Domain((Axis(Sort.Z),)), le(STRAY, 0)))), Numeral(1)), "unbound"),
    ],
)
def test_a_malformed_answer_is_rejected(claim, message):
    with pytest.raises(Rejected, match=message):
        prove(claim, Connectives())
