"""Floating point agrees with exact evaluation away from a set's boundary."""

import numpy as np
import pytest

import setalg
from setalg.language.reading import read_domain, read_set
from setalg.solve import floats


@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        ("x^2 <= pi", lambda x: x * x <= 3.1416),
        ("floor(x / 3) = 1 or x < -4", lambda x: x // 3 == 1 or x < -4),
        ("x mod 3 = 2 and max(x, 2) < 6", lambda x: x % 3 == 2 and x < 6),
        ("x in {-1, 4, 7}", lambda x: x in (-1, 4, 7)),
    ],
)
def test_a_condition_holds_where_python_says(condition, expected):
    subset = read_set(f"{{x : {condition}}}", read_domain("Z"))
    points = np.arange(-9.0, 10.0)
    found = floats.holds(subset.formula, {subset.domain.variables[0]: points})
    assert found.tolist() == [expected(x) for x in range(-9, 10)]


def test_a_polygon_is_found_around_a_disc_of_irrational_area():
    domain = "{(x, y) in R^2 : x^2 + y^2 <= pi or x^2 + y^2 >= 5}"
    planes = "{ {(x, y) : a x + b y <= t} : a, b, t in Q }"
    assert setalg.ask("case(c, H)", X=domain, H=planes, c="{(x, y) : x^2 + y^2 <= pi}").answer == 3
