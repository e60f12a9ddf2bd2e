"""An example refutes a statement only if it meets the declarations, and direct evaluation gives only the true value."""

import pytest

from setalg.errors import Rejected, Undecided
from setalg.kernel.facts import Fact, prove
from setalg.kernel.reading.nodes import Carrier, Numeral, Range, Reading, Variable
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.types import INTEGER
from setalg.kernel.rules.general.building import call
from setalg.kernel.rules.general.examples import Example, instance_of
from setalg.kernel.rules.general.finite import DirectEvaluation
from setalg.kernel.rules.questions.answer import Answer, holds
from tests.support.general import SETS, read

NONE, ONE, TWO = (call(Op.LIST, *map(Numeral, points)) for points in ((), (1,), (1, 2)))


def by_example(reading, truth, sets, values):
    premise = prove(holds(instance_of(reading, truth, sets, values), truth), DirectEvaluation())
    return prove(holds(reading, truth), Example(sets, values), premise)


def refused(why, claim, rule, *premises):
    with pytest.raises(Rejected, match=why):
        prove(claim, rule, *premises)


def test_a_counterexample_refutes_and_an_example_proves():
    assert by_example(read("A ⊆ B", SETS), False, (ONE,), (ONE, NONE, NONE))
    assert by_example(read("forall D ⊆ X : D ⊆ A", SETS), False, (ONE,), (NONE, NONE, NONE, ONE))
    assert by_example(read("exists A ⊆ X : |A| = 2", "X = N"), True, (), (TWO,))


@pytest.mark.parametrize(
    ("claim", "context", "values"),
    [
        ("A ⊆ X", SETS, (TWO, NONE, NONE)),
        ("A ⊆ B", SETS + "assume A == B", (ONE, NONE, NONE)),
        ("forall D ⊆ A : D ⊆ A", SETS, (NONE, NONE, NONE, ONE)),
    ],
)
def test_values_outside_their_ranges_or_against_the_assumptions_refute_nothing(claim, context, values):
    with pytest.raises(Rejected, match="the value is another"):
        by_example(read(claim, context), False, (ONE,), values)


def test_an_example_needs_the_answer_to_its_own_instance():
    other = prove(holds(read("1 = 2"), False), DirectEvaluation())
    refused("premise", holds(read("A ⊆ B", SETS), False), Example((ONE,), (ONE, NONE, NONE)), other)


def test_one_example_proves_no_general_statement():
    reading, rule = read("A ⊆ B", SETS), Example((ONE,), (NONE, NONE, NONE))
    premise = Fact(holds(instance_of(reading, True, rule.sets, rule.values)), None, ())
    refused("does not prove a general", holds(reading), rule, premise)


@pytest.mark.parametrize(
    ("why", "claim", "sets", "values"),
    [
        ("one set for each", "A ⊆ B", (), ()),
        ("has no value", "A ⊆ B", (ONE,), (ONE,)),
        ("do not fit", "exists D ⊆ X : D == A", (ONE,), (ONE, ONE, ONE, NONE)),
        ("do not fit", "forall D, E ⊆ X : D == E", (ONE,), (ONE, ONE, ONE, NONE)),
        ("ill-typed or not concrete", "A ⊆ B", (Numeral(1),), ()),
        (
            "ill-typed or not concrete",
            "A ⊆ B",
            (ONE,),
            (read("A ⊆ B", SETS).expression.arguments[0], ONE, ONE),
        ),
    ],
)
def test_a_malformed_example_is_refused(why, claim, sets, values):
    refused(why, holds(read(claim, SETS), False), Example(sets, values))


@pytest.mark.parametrize("dimensions", [((1, 2), (1,)), ((1,), (2,))])
def test_points_of_two_dimensions_refute_no_law_of_products(dimensions):
    points = {1: Numeral(1), 2: call(Op.TUPLE, Numeral(1), Numeral(1))}
    sets = tuple(call(Op.LIST, *map(points.get, own)) for own in dimensions)
    x, y = carriers = Carrier("X"), Carrier("Y")
    law = call(
        Op.IMPLIES, call(Op.EQUAL, call(Op.PRODUCT, x, y), call(Op.PRODUCT, y, x)), call(Op.EQUAL, x, y)
    )
    refused("differ in dimension", holds(Reading(law, x, carriers=carriers), False), Example(sets, ()))


def test_a_name_that_is_declared_twice_has_no_answer():
    k = Variable("k", INTEGER)
    reading = Reading(call(Op.EQUAL, k, Numeral(1)), declared=(Range((k,), ONE), Range((k,), TWO)))
    refused("declared twice", holds(reading, False), DirectEvaluation())


def test_an_example_is_no_number():
    refused("not true or false", Answer(Reading(Numeral(1)), Numeral(1)), Example((), ()))


@pytest.mark.parametrize(
    ("question", "truth"),
    [
        ("|P(P(P({})))| = 4", True),
        ("{1} in {1, {{1}}}", False),
        ("|{∅, {∅}} × {1, 2}| = 4", True),
        ("|P(P({1..6}))| = 2^64", True),
        ("exists f : {1..3} -> {1, 2} : f is injective", False),
        ("intersection({ {1, 2}, {2, 3} }) == {2}", True),
        ("{1..2} in {B in { {1, 2}, {3} } : |B| = 2}", True),
        ("P({1}) in {B in { {∅, {1}}, ∅ } : |B| = 2}", True),
    ],
)
def test_direct_evaluation_gives_the_value_and_no_other(question, truth):
    assert prove(holds(read(question), truth), DirectEvaluation())
    refused("the value is another", holds(read(question), not truth), DirectEvaluation())


@pytest.mark.parametrize("question", ["forall n in N : n < 10^9", "N is finite", "Q ⊆ R"])
def test_an_infinite_set_is_never_cut_off(question):
    with pytest.raises(Undecided):
        prove(holds(read(question)), DirectEvaluation())


def test_an_arbitrary_set_has_no_value():
    with pytest.raises(Undecided):
        prove(holds(Reading(call(Op.FINITE, Carrier("X")), carriers=(Carrier("X"),))), DirectEvaluation())


def test_an_answer_cannot_mention_a_name():
    reading = read("D == {1}", "D = {1}")
    name = reading.expression.arguments[0]
    refused("has no value", Answer(Reading(name, None, reading.definitions), name), DirectEvaluation())
