"""Sets keep their meaning on the way to and from Python, sympy and SMT-LIB."""

from __future__ import annotations

from fractions import Fraction

import pytest
import sympy as sp
import z3

from setalg import Set
from setalg.api.exchange import class_from, domain_from, point_from, point_to_python, subset_from
from setalg.api.exchange.into_smtlib import to_smtlib
from setalg.api.exchange.into_sympy import to_sympy
from setalg.errors import InputError, Undecided
from setalg.language.printing import show
from setalg.language.reading import read_domain, read_set
from setalg.subjects.sets.decide import equal

S = sp.S
x, y, n, a, b = sp.symbols("x y n a b")
k = sp.Symbol("k", integer=True, positive=True)


@pytest.mark.parametrize(
    ("given", "domain", "text"),
    [
        ({3, 1}, "N", "{1, 3}"),
        ([0.1, Fraction(1, 3)], "Q", "{1/10, 1/3}"),
        (range(10**30, 0, -5), "Z", "{5, 10, ..., 10^30}"),
        (range(0), "Z", "{}"),
        ({(1, "a")}, "N x {a, b}", "{(1, a)}"),
        (sp.FiniteSet(1, sp.sqrt(2), sp.Float("0.5")), "R", "{1, sqrt(2), 1/2}"),
        (sp.Range(10, -sp.oo, -3), "Z", "{..., 4, 7, 10}"),
        (sp.Range(-sp.oo, 4, 2), "R", "{..., -2, 0, 2}"),
        (sp.Interval.Lopen(0, 1) + sp.Interval(3, sp.oo), "R", "(0, 1] union [3, oo)"),
        (sp.ImageSet(sp.Lambda(n, 2 * n + 1), S.Naturals0), "Z", "{1, 3, 5, ...}"),
        (sp.ImageSet(sp.Lambda((a, b), 4 * a + 6 * b), S.Integers, S.Integers), "Z", "2Z"),
        (sp.ConditionSet(x, sp.Eq(sp.Mod(x, 3), 1) & (x < 9), S.Naturals), "Z", "{1, 4, 7}"),
        (sp.Complement(S.Reals, S.Integers), "R", "R minus Z"),
        (sp.Intersection(S.Rationals, sp.Interval(0, 1)), "Q", "[0, 1]"),
        (sp.ProductSet(S.Naturals, sp.FiniteSet(0, 1)), "Z^2", "N+ x {0, 1}"),
        (
            (sp.Abs(x) <= y) & sp.Implies(x > 0, sp.Max(x, y) < 3),
            "Z^2",
            "{(x,y) : |x| <= y and (x <= 0 or y < 3)}",
        ),
        (1 / x < 1, "R", "(-oo, 0) union (1, oo)"),
        (k < 4, "Z", "{1..3}"),
        (sp.FiniteSet(a), "{b, a}", "{a}"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_python_or_sympy_set_is_read_by_its_meaning(given, domain, text):
    domain = read_domain(domain)
    assert equal(subset_from(given, domain), read_set(text, domain)).answer


@pytest.mark.parametrize(
    ("domain", "text", "expected"),
    [
        ("N", "N", S.Naturals0),
        ("N", "{}", S.EmptySet),
        ("N", "{x : x % 2 == 1}", sp.Range(1, sp.oo, 2)),
        ("N", "{1, 5, 6}", sp.FiniteSet(1, 5, 6)),
        ("Z", "{x : x % 3 == 1}", sp.ImageSet(sp.Lambda(n, 3 * n + 1), S.Integers)),
        ("R", "[0, sqrt(2))", sp.Interval.Ropen(0, sp.sqrt(2))),
        ("Z^2", "{1..3} x N", sp.ProductSet(sp.Range(1, 4), S.Naturals0)),
        ("{a, b}", "{b}", sp.FiniteSet(b)),
        ("N", "N minus {4}", None),
        ("Z", "{x : x % 10 < 4 or x > 100}", None),
        ("Q", "(0, 1) union {3}", None),
        ("R", "{k/2 : k in Z} intersect (-oo, 3]", None),
        ("N^2", "{(x, y) : x + 2y <= 7 or x == y}", None),
        ("N x {a, b}", "{(x, s) : x > 2 or s == b}", None),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_set_goes_to_sympy_and_back(domain, text, expected):
    subset = read_set(text, read_domain(domain))
    exported = to_sympy(subset)
    assert expected is None or exported == expected
    assert equal(subset_from(exported, subset.domain), subset).answer


def test_sympy_agrees_on_the_points_of_an_exported_condition():
    exported = to_sympy(read_set("{(x, y) : x + 2y <= 7 and x % 2 == 1}", read_domain("Z^2")))
    assert [bool(exported.contains(point)) for point in [(1, 3), (2, 0), (3, 3), (-1, 4)]] == [
        True,
        False,
        False,
        True,
    ]
    assert to_sympy(read_set("{k^2 : k in N}", read_domain("N"))).has(sp.ImageSet)


def test_a_class_is_built_without_strings():
    naturals, prefixes = read_domain("N"), "{ {1..k} : k ≥ 1 }"
    assert show(class_from((x >= 1) & (x <= k), naturals, parameters=[k])) == prefixes
    assert show(class_from(sp.Range(1, k + 1), naturals)) == prefixes
    assert show(class_from(sp.ImageSet(sp.Lambda(k, sp.Range(1, k + 1)), S.Naturals), naturals)) == prefixes
    assert show(class_from(sp.Interval(a, b), where=a < b)) == "{ [a, b] : a, b ∈ ℝ, a < b }"
    assert show(class_from(sp.FiniteSet(sp.FiniteSet(1), sp.FiniteSet(2, 3)))) == "{ {1}, {2, 3} }"
    assert show(class_from([{"b"}, {"a", "b"}]).domain) == "{b, a}"


def test_a_domain_holds_exactly_the_given_points():
    given = (range(1, 6), ["up", "down"], S.Naturals0**2, [(0, 0), (1, 2)])
    assert [show(domain_from(item)) for item in given] == ["{1..5}", "{up, down}", "ℕ²", "{(0, 0), (1, 2)}"]


def test_points_go_both_ways():
    domain = read_domain("R x {a, b}")
    for point in [(Fraction(1, 2), "b"), (sp.sqrt(2), "a")]:
        assert point_to_python(point_from(point, domain), domain) == point
    assert [point_from(item, domain) for item in (1, (1, "z"), (1, 0), None)] == [None] * 4


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({-1}, "-1 is not in the domain"),
        ({"__import__('os')"}, "not in the domain"),
        ({(1, 2)}, r"\(1, 2\) is not in the domain"),
        ([float("nan")], "not a number"),
        ([None], "NoneType"),
        ({1: 2}, "dict"),
        (S.Complexes, "cannot be read"),
        (sp.FiniteSet(sp.I), "real number"),
        (sp.FiniteSet(-1), "-1 is not in the domain"),
        (sp.Interval(0, a), "a is free"),
        (x < y, "about x, y"),
        (x + 1, "condition"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_names_its_cause(given, cause):
    with pytest.raises(InputError, match=cause):
        subset_from(given, read_domain("N"))


def test_the_solutions_of_the_script_are_the_points():
    script = to_smtlib(read_set("{(x, y) : x + y == 5 and x % 2 == 1}", read_domain("N^2")))
    solver, found, (first, second) = z3.Solver(), set(), z3.Ints("x1 x2")
    solver.from_string(script)
    while solver.check() == z3.sat:
        point = solver.model()[first].as_long(), solver.model()[second].as_long()
        found.add(point)
        solver.add(z3.Or(first != point[0], second != point[1]))
    assert found == {(1, 4), (3, 2), (5, 0)}


@pytest.mark.parametrize("text", ["primes", "{2^k : k in N}", "[0, pi]"])
def test_a_set_that_the_solver_only_approximates_is_not_exported(text):
    with pytest.raises(Undecided, match="no exact way"):
        Set(text, domain="R").to_smtlib()


def test_a_set_can_be_exported_to_sympy_again_and_again():
    assert [Set({at}).to_sympy() for at in (1, 2)] == [sp.FiniteSet(1), sp.FiniteSet(2)]


def test_rows_of_labels_are_not_taken_for_sets():
    with pytest.raises(InputError, match="rows of labels"):
        class_from([[0, 1, 1], [1, 0]])


@pytest.mark.parametrize(
    ("assumption", "members"),
    [
        ({"noninteger": True}, [-0.5, 0.5]),
        ({"integer": False}, [-0.5, 0.5]),
        ({"zero": True}, [0]),
        ({"nonzero": True, "integer": True}, [-2, -1, 1, 2]),
        ({"nonnegative": True, "nonzero": True}, [0.5, 1, 2]),
        ({"positive": False}, [-2, -1, -0.5, 0]),
        ({"even": False, "nonpositive": True}, [-1, -0.5]),
        ({"odd": True, "negative": True}, [-1]),
        ({"irrational": True}, []),
    ],
    ids=str,
)
def test_each_assumption_on_a_symbol_restricts_it(assumption, members):
    t = sp.Symbol("t", **assumption)
    condition = sp.Le(t, 10, evaluate=False)
    for given in (condition, sp.ConditionSet(t, condition)):
        found = Set(given, domain="R")
        assert [value for value in (-2, -1, -0.5, 0, 0.5, 1, 2) if value in found] == members


@pytest.mark.parametrize(
    "assumption", ["prime", "composite", "transcendental", "algebraic", "imaginary", "infinite", "polar"]
)
def test_an_assumption_that_is_not_read_is_refused(assumption):
    with pytest.raises(InputError, match="does not read"):
        Set(sp.Eq(sp.Symbol("t", **{assumption: True}), 3, evaluate=False), domain="R")


def test_a_bound_symbol_may_not_disagree_with_its_base_set():
    for given in (sp.ConditionSet(k, k < 5, S.Integers), sp.ImageSet(sp.Lambda(k, 2 * k), S.Integers)):
        with pytest.raises(InputError, match="throughout its base set"):
            Set(given)
    assert Set(sp.ConditionSet(k, k < 3, S.Naturals)) == {1, 2}


@pytest.mark.parametrize("point", [k, x, k + 1, (k, 1), object(), z3.Int("k")], ids=range(6))
def test_membership_of_what_is_not_understood_is_refused(point):
    with pytest.raises(InputError):
        _ = point in Set("Z x Z" if isinstance(point, tuple) else "Z")


def test_a_complex_number_is_a_point_if_it_is_real():
    assert (complex(2, 0) in Set("N"), complex(2, 1) in Set("N")) == (True, False)
