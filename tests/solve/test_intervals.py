"""Rigorous comparison and rounding, where floats would go wrong."""

import math
from fractions import Fraction

import pytest

from setalg.errors import Undecided
from setalg.solve.intervals import PI, exp, ln, real, sqrt
from setalg.subjects.theorems.ia.examples import polygon_sides


def test_a_comparison_beyond_float_precision_is_right():
    # Ramanujan's constant is 262537412640768743.99999999999925…
    assert math.floor(exp(PI * sqrt(163))) == 262537412640768743
    assert math.ceil(exp(PI * sqrt(163))) == 262537412640768744
    assert exp(Fraction(1, 10**40)) > 1 + Fraction(1, 10**40)


def test_rational_values_stay_exact_so_ties_are_settled():
    assert math.ceil(ln(1) / 3) == 0
    assert sqrt(Fraction(9, 4)) <= Fraction(3, 2) <= real(Fraction(2, 3)) ** -1


def test_an_irrational_tie_is_undecided_and_never_guessed():
    with pytest.raises(Undecided):
        _ = sqrt(2) * sqrt(2) < 2


def test_tiny_and_huge_values_are_compared_and_shown():
    assert 0 < exp(-(10**6)) < Fraction(1, 10**1000)
    assert (exp(1).decimal(), (2 ** real(Fraction(1, 2))).decimal(6), exp(-100).decimal(2)) == (
        "2.718",
        "1.41421",
        "3.7e-44",
    )
    low, high = PI.enclosure()
    assert Fraction(333, 106) < low < high < Fraction(355, 113)


def test_the_sides_of_a_polygon_between_two_circles():
    margins = ["1", "0.5", "0.25", "0.1", "0.05", "0.01", "0.001"]
    assert [polygon_sides(Fraction(margin)) for margin in margins] == [3, 4, 5, 8, 11, 23, 71]
