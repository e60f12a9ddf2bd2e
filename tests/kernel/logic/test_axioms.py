"""π, powers and primes: exact signs, true facts for the solver, and limits through powers."""

import random
from fractions import Fraction

import mpmath
import pytest
import sympy

from setalg.kernel.logic.axioms import compositeness, facts, remainders
from setalg.kernel.logic.formulas import TRUE, all_of, eq, holds, le, lt, ne
from setalg.kernel.logic.rays import eventually
from setalg.kernel.logic.solver import satisfiable, solve
from setalg.kernel.logic.terms import PI, Sort, Var, apply, enclosure, floor, has_sort, sign, sqrt
from setalg.kernel.logic.unfold import unfold

N, M, X = Var("n", Sort.Z), Var("m", Sort.Z), Var("x", Sort.R)
n, m, x, pi = N.term, M.term, X.term, PI.term


@pytest.mark.parametrize("bits", [1, 7, 64, 160, 1000])
def test_the_bounds_on_pi_hold_it(bits):
    low, high = enclosure(pi, 2**bits)
    with mpmath.workprec(bits + 50):
        assert low < mpmath.pi * 2**bits < high < low + bits + 20


def test_polynomials_in_pi_have_their_floors():
    chance = random.Random(0)
    for _ in range(50):
        a, b, c = (chance.randint(-(10**25), 10**25) for _ in range(3))
        with mpmath.workdps(100):
            expected = int(mpmath.floor(a * mpmath.pi**2 + b * mpmath.sqrt(2) * mpmath.pi + c))
        assert floor(a * pi**2 + b * sqrt(2) * pi + c).number == expected


def test_a_coefficient_of_pi_may_vanish_in_value_only():
    nothing = sqrt(2) * sqrt(3) - sqrt(6)
    assert [sign(nothing * pi + rest) for rest in (0, Fraction(-1, 10**60))] == [0, -1]
    assert not has_sort(pi / 2, Sort.Q)


def test_the_solver_finds_pi_and_knows_that_it_is_irrational():
    assert solve(eq(2 * x, pi + 1))[X] == (pi + 1) / 2
    assert not satisfiable(eq(n * pi, m), ne(n, 0))


@pytest.mark.parametrize("base", [2, Fraction(3, 2), Fraction(1, 3)])
def test_the_facts_about_powers_are_true(base):
    (first,), (second,) = (apply("power", base, exponent).parts[0][0] for exponent in (n, 1 - m))
    known = facts(first, [second])
    assert all(holds(known, {N: a, M: b}) for a in range(-40, 41, 3) for b in (-a - 1, -a, 1 - a, 2 - a, 5))


def test_the_facts_about_primes_are_true_and_exact_on_small_numbers():
    flag = apply("prime", n)
    known = facts(flag.parts[0][0][0], [])
    assert all(holds(known, {N: value}) for value in range(-5, 1800))
    for value in (1, 2, 91, 961, 1367):
        assert satisfiable(eq(n, value), eq(flag, 1)) == sympy.isprime(value)


def test_a_sum_of_powers_ends_as_it_is_far_out():
    chance = random.Random(1)
    for _ in range(60):
        summands = (
            chance.randint(-2, 2)
            * n ** chance.randint(0, 2)
            * apply("power", base, chance.choice((n, -n, n + 1)))
            for base in chance.choices((2, 3, Fraction(1, 2)), k=3)
        )
        atom = chance.choice((le, lt, eq))(sum(summands), chance.randint(-1, 1))
        assert holds(eventually(atom, {N: 1}), {N: 3}) == holds(atom, {N: 600})


@pytest.mark.parametrize(
    "atom",
    [le(n * n - 4 * floor(n * n / 4), 0), eq(n**3 - n, 6 * floor((n**3 - n) / 6)), le(floor(n * n / 3), 5)],
)
def test_unfolding_keeps_the_meaning_of_remainders_and_reciprocal_powers(atom):
    both = all_of([atom, lt(1 / (3 * apply("power", 2, n)), 9)])
    assert both != TRUE
    assert all(holds(unfold(both), {N: value}) == holds(both, {N: value}) for value in range(-15, 16))


@pytest.mark.parametrize("modulus", [2, 4, 7, 12, 41])
def test_the_facts_about_remainders_hold_at_every_small_index(modulus):
    k = Var("k", Sort.Z)
    sequences = [k.term**2, k.term**5, apply("factorial", k.term), apply("prime", k.term)]
    for sequence in [*sequences, apply("power", 2, k.term), apply("power", 6, 1 - k.term)]:
        ((monomial, _),) = sequence.parts
        known = remainders(monomial, modulus)
        assert all(holds(known, {k: index}) for index in range(-45, 90))


def test_the_facts_about_factorials_hold():
    k, m = Var("k", Sort.Z), Var("m", Sort.Z)
    (*_, one), (*_, other) = (apply("factorial", index.term).factors() for index in (k, m))
    known = facts(one, [other])
    assert all(holds(known, {k: i, m: j}) for i in range(-2, 24) for j in range(-2, 24, 3))


def test_the_facts_about_composite_powers_and_factorials_hold():
    ((test, _),) = apply("prime", m).parts
    for sequence in (
        n**2,
        n**3,
        apply("power", 2, n),
        apply("power", Fraction(3, 2), n),
        apply("factorial", n),
    ):
        known = compositeness(test, sequence.parts[0][0])
        assert known != TRUE or sequence == apply("power", Fraction(3, 2), n)
        assert all(holds(known, {N: i, M: j}) for i in range(-3, 6) for j in range(30))
