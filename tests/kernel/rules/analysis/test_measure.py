"""Each rule for measure accepts a true step, and rejects a forgery of each condition."""

from fractions import Fraction

import pytest

from setalg.errors import Rejected
from setalg.kernel.facts import prove
from setalg.kernel.logic.formulas import le
from setalg.kernel.logic.terms import Sort, Var, floor, term
from setalg.kernel.rules.analysis.measure import Cell, Cells, Measure, Translates
from setalg.kernel.values.domain import Subset
from setalg.language.reading import read_domain, read_set

X, FREE = Var("@1", Sort.R).term, Var("t", Sort.R).term
UNIT, TRIANGLE = Cells((Cell(0, 1),), ()), "{(x, y) : 0 <= y <= x <= 1}"
BELOW_DIAGONAL = Cell(0, 1, ((0, 0), (1, 0)))


def step(text, value, rule, domain="R"):
    return prove(Measure(read_set(text, read_domain(domain)), value), rule)


@pytest.mark.parametrize(
    "arguments",
    [
        ("[0, 1] \\ Q", 1, UNIT),
        ("[0, 1] ∪ Z ∪ {1/n : n in N+}", 1, UNIT),
        ("[0, 1] ∪ {x : (x - 3)^2 <= 0}", 1, Cells(UNIT.cells, (X - 3,))),
        (TRIANGLE, Fraction(1, 2), Cells((BELOW_DIAGONAL,), ()), "R^2"),
        ("(0, oo)", None, Translates(Cell(0, 1), (1,))),
    ],
)
def test_a_true_measure_is_accepted(arguments):
    assert step(*arguments).statement.value == arguments[1]


@pytest.mark.parametrize(
    ("arguments", "failure"),
    [
        (("[0, 1]", 2, UNIT), "another measure"),
        (("[0, 1]", None, UNIT), "another measure"),
        (("[0, 2]", 1, UNIT), "not the set"),
        (("[0, 1] ∩ Q", 1, UNIT), "not the set"),
        (("{x : floor(x) = 0}", 0, Cells((), ())), "not the set"),
        (("[0, 1]", 2, Cells(UNIT.cells * 2, ())), "overlap"),
        (("[0, 1]", 0, Cells((), (term(0),))), "may not be null"),
        (("[0, 1)", 0, Cells((), (floor(X),))), "may not be null"),
        (("[0, 1]", 0, Cells((Cell(0, 1), Cell(3, 2)), ())), "is empty"),
        (("[0, 1]", 1, Cells((Cell(0, FREE),), ())), "exact numbers"),
        (("[0, 1]", 1, UNIT, "Q"), "not real"),
        ((TRIANGLE, 1, UNIT, "R^2"), "another dimension"),
        (
            (TRIANGLE, Fraction(3, 8), Cells((Cell(Fraction(-1, 2), 1, BELOW_DIAGONAL.edges),), ()), "R^2"),
            "edges cross",
        ),
        (("(0, oo)", 1, Translates(Cell(0, 1), (1,))), "infinity only"),
        (("[0, 1]", None, Translates(Cell(0, 1), (0,))), "does not move"),
        (("(0, oo)", None, Translates(Cell(0, 1), (1, 1))), "does not move"),
        (("[0, 9]", None, Translates(Cell(0, 1), (1,))), "leaves the set"),
    ],
)
def test_a_forged_measure_is_rejected(arguments, failure):
    with pytest.raises(Rejected, match=failure):
        step(*arguments)


def test_a_measure_is_of_a_set_without_stray_variables():
    with pytest.raises(Rejected, match="unbound"):
        prove(Measure(Subset(read_domain("R"), le(FREE, 0)), 0), Cells((), ()))
