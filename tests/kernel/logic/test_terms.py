"""Real algebraic numbers, against mpmath at high precision and against identities."""

import random
from fractions import Fraction

import mpmath
import pytest

from setalg.errors import Undecided
from setalg.kernel.logic.formulas import eq, le, lt, ne
from setalg.kernel.logic.solver import satisfiable, solve
from setalg.kernel.logic.terms import PI, Sort, Var, floor, has_sort, inverse, radical, root, sign, sqrt, term

QUINTIC = root(1, 2, [-1, -1, 0, 0, 0, 1])
COSINES = [root(low, low + 1, [1, -3, 0, 1]) for low in (-2, 0, 1)]
"""2·cos of 160°, 80° and 40°."""


def random_number(rng, depth):
    """A number both exactly and as mpmath has it."""
    if not depth:
        k = rng.randint(2, 9)
        return rng.choice(
            [
                (term(Fraction(k, 3)), mpmath.mpf(k) / 3),
                (sqrt(k), mpmath.sqrt(k)),
                (radical(k, 3), mpmath.cbrt(k)),
                (COSINES[0], 2 * mpmath.cos(mpmath.pi * 8 / 9)),
            ]
        )
    (a, u), (b, v) = random_number(rng, depth - 1), random_number(rng, 0)
    options = [
        lambda: (a + b, u + v),
        lambda: (a - b, u - v),
        lambda: (a * b, u * v),
        lambda: (b / (a * a + 1), v / (u * u + 1)),
    ]
    return rng.choice([*options, lambda: (sqrt(a * a + 2), mpmath.sqrt(u * u + 2))])()


@pytest.mark.parametrize("seed", range(40))
def test_arithmetic_agrees_with_mpmath_to_forty_digits(seed):
    with mpmath.workdps(80):
        exact, near = random_number(random.Random(seed), 2)
        assert abs(floor(exact * 10**40).constant - near * 10**40) <= 1
    assert sign(exact) == 0 or sign(exact * inverse(exact) - 1) == 0


@pytest.mark.parametrize(
    "zero",
    [
        sqrt(5 + 2 * sqrt(6)) - sqrt(2) - sqrt(3),
        radical(2 + sqrt(5), 3) - radical(sqrt(5) - 2, 3) - 1,
        radical(radical(2, 3) - 1, 3)
        - radical(Fraction(1, 9), 3)
        + radical(Fraction(2, 9), 3)
        - radical(Fraction(4, 9), 3),
        radical(2, 4) - sqrt(sqrt(2)),
        sum(COSINES),
        COSINES[2] ** 2 - 2 - COSINES[1],
        root(0, 2, [-2, 0, 1]) - sqrt(2),
    ],
)
def test_an_identity_is_exactly_zero_and_a_hair_off_is_not(zero):
    hair = Fraction(1, 10**60)
    assert [sign(zero + gap) for gap in (-hair, 0, hair)] == [-1, 0, 1]
    assert has_sort(zero + Fraction(2, 7), Sort.Q)
    assert not has_sort(zero + PI.term, Sort.Q)


@pytest.mark.parametrize("value", [QUINTIC, radical(2, 3), sqrt(2) + sqrt(3), sqrt(1 + sqrt(2)) / 7])
def test_an_irrational_number_is_no_rational_and_no_rational_variable_equals_it(value):
    assert not has_sort(value, Sort.Q)
    rational, real = Var("a", Sort.Q).term, Var("a", Sort.R).term
    assert not satisfiable(le(rational, value), le(value, rational))
    assert satisfiable(le(real, value), le(value, real))


def test_a_number_whose_conjugate_is_zero_still_has_an_inverse():
    assert sign(inverse(sqrt(6) + sqrt(2) * sqrt(3)) - sqrt(6) / 12) == 0


@pytest.mark.parametrize("ends", [(-2, 2), (2, 3), (2, 1)])
def test_an_interval_that_isolates_no_root_gives_no_exact_value(ends):
    with pytest.raises(Undecided):
        sign(root(*ends, [1, -3, 0, 1]))


def test_the_solver_gives_and_takes_roots_exactly():
    x = Var("x", Sort.R)
    assert solve(eq(x.term**5, x.term + 1))[x] == QUINTIC
    assert solve(eq((x.term - 1) ** 3, -2))[x] == 1 - radical(2, 3)
    assert not satisfiable(eq(x.term**3 + 1, 3 * x.term), *(ne(x.term, cosine) for cosine in COSINES))
    assert not satisfiable(lt(x.term, radical(2, 3)), le(2, x.term**3))
