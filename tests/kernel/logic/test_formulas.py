import itertools
import math
import pickle
import random
from fractions import Fraction
from functools import reduce

import pytest

from setalg.api.saving import Encoder
from setalg.kernel.codec import Decoder
from setalg.kernel.logic import terms
from setalg.kernel.logic.formulas import (
    Exists,
    Formula,
    all_of,
    among,
    any_of,
    compare,
    divides,
    eq,
    free_variables,
    holds,
    le,
    lt,
    negate,
    substitute,
)
from setalg.kernel.logic.rays import eventually
from setalg.kernel.logic.solver import Model, satisfiable, solve
from setalg.kernel.logic.terms import Sort, Var, sqrt
from setalg.kernel.logic.unfold import unfold
from setalg.solve.projection import generalise

X, Y, Q = Var("x", Sort.Z), Var("y", Sort.Z), Var("q", Sort.Q)
VARIABLES = (X, Y, Q)
GRID = list(itertools.product(range(-3, 4), (-2, 0, 5), (Fraction(-3, 2), 0, Fraction(1, 3), 1)))
TESTS = {"<=": lambda v: v <= 0, "<": lambda v: v < 0, "=": lambda v: v == 0, "!=": lambda v: v != 0}


def random_term(rng, depth, kinds):
    """A term, and the same as a function of plain Python numbers."""
    if depth == 0:
        at, scale, shift = rng.randrange(3), rng.choice([1, -1, 2, Fraction(1, 3)]), rng.randint(-2, 2)
        return VARIABLES[at].term * scale + shift, lambda p: p[at] * scale + shift
    (a, f), (b, g), m = random_term(rng, depth - 1, kinds), random_term(rng, 0, kinds), rng.randint(2, 4)
    return {
        "+": lambda: (a + b, lambda p: f(p) + g(p)),
        "floor": lambda: (terms.floor(a / m), lambda p: f(p) // m),
        "%": lambda: (a - m * terms.floor(a / m) - 1, lambda p: f(p) % m - 1),
        "*": lambda: (a * b, lambda p: f(p) * g(p)),
        "max": lambda: (terms.maximum(a, b), lambda p: max(f(p), g(p))),
        "/": lambda: (a / b, lambda p: Fraction(f(p)) / g(p) if g(p) else 0),
    }[rng.choice(kinds)]()


def random_formula(rng, kinds=("+", "floor", "%"), size=3):
    if size > 1:
        (a, f), (b, g) = random_formula(rng, kinds, size - 1), random_formula(rng, kinds, 1)
        if rng.random() < 0.5:
            return all_of([a, b]), lambda p: f(p) and g(p)
        return negate(any_of([a, b])), lambda p: not (f(p) or g(p))
    (value, f), relation = (
        random_term(rng, rng.randint(0, 2), kinds),
        rng.choice([*TESTS, "divides", "among"]),
    )
    if relation == "divides":
        return divides(6, value), lambda p: f(p) % 6 == 0
    if relation == "among":
        return among(
            [value], [(0,), (1,), (2,), (Fraction(1, 3),)]
        ), lambda p: f(p) in (0, 1, 2, Fraction(1, 3))
    return compare(value, relation), lambda p: TESTS[relation](f(p))


def at(point):
    return dict(zip(VARIABLES, point, strict=True))


@pytest.mark.parametrize("seed", range(60))
def test_normalising_unfolding_solving_and_saving_keep_the_meaning(seed):
    rng = random.Random(seed)
    formula, meaning = random_formula(rng, ("+", "floor", "%", "*", "max", "/"), 2)
    unfolded = unfold(formula)
    assert [holds(formula, at(p)) for p in GRID] == [meaning(p) for p in GRID]
    assert [holds(unfolded, at(p)) for p in GRID] == [meaning(p) for p in GRID]
    for point in rng.sample(GRID, 2):
        assert satisfiable(formula, *(eq(v.term, value) for v, value in at(point).items())) == meaning(point)
    assert Decoder().decode(Encoder().encode(unfolded), Formula) == unfolded
    assert pickle.loads(pickle.dumps(formula)) == formula


@pytest.mark.parametrize("seed", range(60))
def test_eventually_is_the_value_far_along_or_very_near(seed):
    rng = random.Random(seed)
    formula, meaning = random_formula(rng)
    direction, far = [rng.randint(-2, 2) for _ in VARIABLES], math.factorial(20)
    settled, nudged = eventually(formula, at(direction)), eventually(formula, {Q: direction[2]}, far=False)
    for point in GRID:
        assert holds(settled, at(point)) == meaning(
            [p + far * d for p, d in zip(point, direction, strict=True)]
        )
        assert holds(nudged, at(point)) == meaning([*point[:2], point[2] + Fraction(direction[2], far)])


@pytest.mark.parametrize("seed", range(60))
def test_generalised_terms_still_satisfy_the_formula(seed):
    rng = random.Random(seed)
    formula, meaning = random_formula(rng)
    inner = rng.sample(VARIABLES, 2)
    for point in [point for point in GRID if meaning(point)][::9]:
        ray, guard = generalise(formula, inner, Model(at(point)))
        values = at(point) | {
            v: terms.evaluate(terms.term(t), at(point)) for v, t in zip(inner, ray.values, strict=True)
        }
        assert meaning([values[variable] for variable in VARIABLES])
        assert free_variables(guard).isdisjoint(inner)


def test_square_roots_are_exact():
    assert terms.sign(sqrt(2) * sqrt(3) - sqrt(6)) == 0
    assert terms.sign(sqrt(3 + 2 * sqrt(2)) - 1 - sqrt(2)) == 0
    assert sqrt(10**40 + 1) > 10**20
    assert terms.floor(10**20 * sqrt(2)).number == math.isqrt(2 * 10**40)
    assert terms.sign(terms.inverse(sqrt(2) + sqrt(3)) - sqrt(3) + sqrt(2)) == 0
    assert not terms.has_sort(sqrt(2) + sqrt(3), Sort.Q)


@pytest.mark.parametrize("relation", TESTS)
def test_a_variable_root_unfolds_to_polynomials(relation):
    unfolded = unfold(compare(Y.term * sqrt(X.term) + Q.term, relation))
    for root, y, q in itertools.product(range(3), range(-2, 3), range(-4, 5)):
        assert holds(unfolded, at((root * root, y, q))) == TESTS[relation](y * root + q)


def test_substitution_does_not_capture():
    strictly_between = Exists(Y, all_of([lt(X.term, Y.term), lt(Y.term, 5)]))
    moved = substitute(strictly_between, {X: Y.term})
    assert free_variables(moved) == {Y}
    assert [satisfiable(moved, eq(Y.term, value)) for value in (3, 4)] == [True, False]


def test_integers_of_any_length_pass_through_the_solver():
    huge = 10**5000
    assert solve(le(huge, X.term), le(X.term, huge))[X] == huge


def test_signs_and_floors_of_roots_agree_with_integer_roots():
    rng = random.Random(0)
    for _ in range(200):
        radicand, scale = rng.randint(2, 99), 10 ** rng.choice([0, 3, 30, 3000])
        below = math.isqrt(radicand * scale * scale)
        assert terms.floor(sqrt(radicand) * scale).number == below
        assert terms.sign(sqrt(radicand) - Fraction(below + 1, scale)) == -1
        assert terms.floor(sqrt(sqrt(radicand)) * scale).number == math.isqrt(math.isqrt(radicand * scale**4))
    hidden_zero = sqrt(2) + sqrt(3) - sqrt(5 + 2 * sqrt(6))
    assert (terms.sign(hidden_zero), terms.floor(hidden_zero + 7).number) == (0, 7)


def test_a_maximum_of_many_terms_unfolds_to_as_many_comparisons():
    entries = [Var(f"x{at}", Sort.Z).term for at in range(30)]
    assert set(unfold(le(reduce(terms.maximum, entries), 3)).parts) == {le(entry, 3) for entry in entries}
