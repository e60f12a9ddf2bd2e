"""z3py formulas as sets, matrices as classes, and the methods of Python's sets."""

import numpy as np
import pandas as pd
import pytest
import z3

from setalg import VC, HypothesisClass, InputError, N, Set, Z

x, y, k = z3.Ints("x y k")


@pytest.mark.parametrize(
    "formula",
    [
        z3.And(x > -3, z3.Not(x == 2), z3.Distinct(x, 4, -x)),
        z3.Or(x % -3 == 1, x / -2 == 2, x / 3 == -1),
        z3.Implies(x > 0, z3.If(x < 3, -x, x * x) > 10) == z3.Xor(x > 1, x > 4),
        z3.Exists([k], z3.And(x == 2 * k, z3.ForAll([y], z3.Implies(y > k, y > 0)))),
        z3.ToInt(z3.ToReal(x) / 2) + z3.Abs(x) >= z3.Q(5, 2),
    ],
)
def test_a_z3_formula_is_the_set_of_its_solutions(formula):
    def holds(value):
        return z3.Solver().check(z3.substitute(formula, (x, z3.IntVal(value)))) == z3.sat

    assert Set(formula, domain=Z) & range(-7, 8) == set(filter(holds, range(-7, 8)))


def test_the_variables_are_the_coordinates_in_the_order_of_their_names():
    assert Set(y == x + 1, domain="{0..2}^2") == {(0, 1), (1, 2)}
    assert Set(z3.And(x > 0, x < 3), domain="R") == {1, 2}


@pytest.mark.parametrize(
    ("item", "cause"),
    [
        (x + 1, "no condition"),
        (x < y, "2 variables"),
        (z3.BitVec("b", 8) > 0, "cannot be read"),
        (z3.Or(z3.Bool("p"), x > 0), "cannot be read"),
    ],
)
def test_a_z3_object_that_is_not_understood_is_refused(item, cause):
    with pytest.raises(InputError, match=cause):
        Set(item, domain=Z)


def test_a_matrix_has_a_hypothesis_in_each_row():
    rows = np.array([[1, 0, 0], [1, 1, 0], [0, 0, 0]])
    assert HypothesisClass(rows) == HypothesisClass("{ {0}, {0, 1}, {} }", domain="{0..2}")
    assert HypothesisClass(rows == 1, domain="{5, 7, 9}") == HypothesisClass(
        "{ {5}, {5, 7}, {} }", domain="{5, 7, 9}"
    )
    assert {"a", "b"} in HypothesisClass(pd.DataFrame(rows, columns=list("abc")))
    assert VC(np.tri(6)) == 1 and HypothesisClass(rows.tolist()) == HypothesisClass(rows)
    assert {3, 4} in HypothesisClass(np.array([[0, 1], [3, 4]]))


@pytest.mark.parametrize(("rows", "domain"), [([[0, 1]], "{1..3}"), ([[0, 1]], "N")])
def test_a_matrix_that_is_no_class_on_the_domain_is_refused(rows, domain):
    with pytest.raises(InputError, match="matrix"):
        HypothesisClass(np.array(rows), domain=domain)


@pytest.mark.parametrize(
    "method",
    ["union", "intersection", "difference", "symmetric_difference", "issubset", "issuperset", "isdisjoint"],
)
@pytest.mark.parametrize("other", [(2, 5), [1, 2, 3, 4], {1: "a"}, range(7, 9)])
def test_the_methods_are_those_of_a_frozenset(method, other):
    assert getattr(Set({1, 2, 3}, domain=N), method)(other) == getattr(frozenset({1, 2, 3}), method)(other)
