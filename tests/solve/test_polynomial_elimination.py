"""Nonlinear quantifiers, and what the solver is told about rationals and about floors of reals."""

import random
from fractions import Fraction

import pytest

from setalg.kernel.logic.formulas import Exists, all_of, atoms, differ, eq, holds, le, lt, ne
from setalg.kernel.logic.rays import eventually
from setalg.kernel.logic.solver import satisfiable
from setalg.kernel.logic.terms import Sort, Var, evaluate, floor, sqrt
from setalg.language.reading import read_domain, read_set
from setalg.solve.elimination import quantifier_free
from setalg.solve.polynomial_elimination import witnesses
from setalg.solve.roots import roots

x, t = Var("x", Sort.R), Var("t", Sort.R)


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ("{t^2 : t in [0,1]}", "[0,1]"),
        ("{t^2 - t : t in [-1,3]}", "[-1/4,6]"),
        ("{1/t : t in (0,1]}", "[1,oo)"),
        ("{s*t : s, t in [1,2]}", "[1,4]"),
        ("{x : exists y in R: x^2 + y^2 < 2}", "(-sqrt(2),sqrt(2))"),
        ("union({ [1/n, 3 - 1/n] : n in N+ })", "(0,3)"),
        ("intersection({ (-1/n, 1 + 1/n) : n in N+ })", "[0,1]"),
        ("union({ (1/(n+1), 1/n] : n in N+ })", "(0,1]"),
        ("union({ [(-1)^n/n, 2] : n in N+ })", "[-1,2]"),
        ("union({ [2k,2k+1] : k in Z })", "{x : x % 2 <= 1}"),
    ],
)
def test_images_and_indexed_unions_lose_their_quantifier(given, expected):
    line = read_domain("R")
    result = quantifier_free(read_set(given, line).formula)
    assert not any(isinstance(atom, Exists) for atom in atoms(result))
    assert not satisfiable(differ(result, read_set(expected, line).formula))


@pytest.mark.parametrize("seed", range(8))
def test_the_image_of_an_interval_under_a_quadratic_is_between_its_extremes(seed):
    rng = random.Random(seed)
    a, b, low = rng.choice([-2, -1, 1, 2]), rng.randint(-3, 3), rng.randint(-3, 0)
    result = witnesses(
        t, all_of([le(low, t.term), le(t.term, 2), eq(x.term, a * t.term**2 + b * t.term)])
    ).result
    values = [a * u * u + b * u for u in (low, 2, Fraction(-b, 2 * a)) if low <= u <= 2]
    for probe in (value + Fraction(step, 100) for value in values for step in (-1, 0, 1)):
        assert holds(result, {x: probe}) == (min(values) <= probe <= max(values))


def test_a_cubic_that_rises_maps_the_half_line_onto_itself():
    assert witnesses(t, all_of([eq(x.term, t.term**3 + t.term), le(0, t.term)])).result == le(0, x.term)


@pytest.mark.parametrize("seed", range(5))
def test_the_image_of_an_interval_under_a_quartic_is_between_its_extremes_on_a_fine_grid(seed):
    rng = random.Random(seed)
    image = sum(rng.choice([-2, -1, 1, 2]) * t.term**power for power in (1, 3, 4))
    result = witnesses(t, all_of([le(-1, t.term), le(t.term, 2), eq(x.term, image)])).result
    values = [evaluate(image, {t: Fraction(k, 200)}) for k in range(-200, 401)]
    for end, outwards in ((min(values), -1), (max(values), 1)):
        assert holds(result, {x: end})
        assert not holds(result, {x: end + Fraction(outwards, 100)})


@pytest.mark.parametrize("factors", [(1, -2), (0, 3, 3), (1, -1, 2, -2), (Fraction(1, 2), 5, -4)])
def test_roots_are_those_of_the_factors(factors):
    polynomial = x.term**0
    for root in factors:
        polynomial *= x.term - root
    assert {root.number for root in roots(polynomial, x)} == set(factors)


def test_a_rational_is_never_a_square_root_but_a_real_can_be():
    a, b = (Var(name, Sort.Q).term for name in "ab")
    pinned = a * sqrt(2) + b * sqrt(3)
    assert not satisfiable(le(pinned, 0), le(0, pinned), ne(a, 0))
    assert satisfiable(le(pinned, 0), le(0, pinned))
    assert satisfiable(eq(x.term * sqrt(2), b), ne(b, 0))
    assert satisfiable(eq(a * sqrt(101**2 * 2), b * sqrt(2)), ne(a, 0))


@pytest.mark.parametrize("value", [Fraction(k, 4) for k in range(-9, 10, 2)] + [-3, 0, 3])
def test_the_solver_rounds_as_evaluation_does(value):
    k = Var("k", Sort.Z)
    for rounded in (floor(x.term * Fraction(-2, 3) + Fraction(1, 2)), floor(sqrt(k.term))):
        at = {x: value, k: int(4 * value)}
        fixed = all_of(eq(variable.term, at[variable]) for variable in at)
        assert satisfiable(fixed, eq(rounded, evaluate(rounded, at)))
        assert not satisfiable(fixed, ne(rounded, evaluate(rounded, at)))
    assert satisfiable(eq(x.term, value), lt(k.term, x.term), le(x.term - 1, k.term), le(0, k.term)) == (
        value > 0
    )


@pytest.mark.parametrize("side", [1, -1])
def test_a_remainder_settles_as_its_modulus_runs_off(side):
    k, n = Var("k", Sort.Z), Var("n", Sort.Z)
    condition = le(k.term - n.term * floor(k.term / n.term), 2)
    settled = eventually(condition, {n: side})
    for value in range(-5, 6):
        assert holds(settled, {k: value, n: 1}) == (value % (side * 1000) <= 2)
