"""Distributions: closed forms against plain sums, and bad input."""

import random
from fractions import Fraction

import pytest

from setalg.errors import InputError, Undecided
from setalg.kernel.logic.terms import Sort, Var
from setalg.kernel.values.derived import renamed
from setalg.kernel.values.distribution import head, mass
from setalg.kernel.values.series import runs
from setalg.language.printing.distributions import distribution_text
from setalg.language.reading import read_domain, read_set
from setalg.language.scope import Scope

HALVING = "{x -> 2^-(x+1) : x in N}"
CONDITIONS = [
    "x % {m} = {r}",
    "x >= {a} and x % {m} != {r}",
    "(x // {m}) % 2 = 0 or x = {a}",
    "x in {{{a}, {r}, 40}} or x*x > 30 + {a}",
    "abs(x - {a}) <= {m} and not x = {r}",
    "((x // 2) + x) // {m} > {a}",
]


def read(text, domain="N"):
    return Scope(domain=read_domain(domain)).read(text)


def random_sets(domain, count):
    generator = random.Random(4)
    for _ in range(count):
        values = {"m": generator.randint(2, 5), "r": generator.randint(0, 1), "a": generator.randint(-6, 12)}
        yield read_set("{x : " + generator.choice(CONDITIONS).format(**values) + "}", read_domain(domain))


def test_runs_are_disjoint_and_hold_exactly_the_solutions():
    index = Var("n", Sort.Z)
    for subset in random_sets("Z", 40):
        found = runs(renamed(subset.formula, subset.domain.variables, [index]), index)
        listed = [n for run in found for n, _ in zip(run, range(200), strict=False) if abs(n) <= 60]
        assert sorted(listed) == [n for n in range(-60, 61) if (n,) in subset]


@pytest.mark.parametrize(
    ("text", "weight"),
    [
        (HALVING, lambda x: Fraction(1, 2 ** (x + 1))),
        ("{x -> x/2^(x+1) : x in N}", lambda x: Fraction(x, 2 ** (x + 1))),
        (
            "{x -> 2^-(x+2) + (1/3)^(x+1) : x in N}",
            lambda x: Fraction(1, 2 ** (x + 2)) + Fraction(1, 3 ** (x + 1)),
        ),
        ("{2k -> 0.5^k : k in N+}", lambda x: Fraction(1, 2 ** (x // 2)) if x and x % 2 == 0 else 0),
    ],
)
def test_a_closed_form_lies_between_a_partial_sum_and_that_sum_with_the_tail(text, weight):
    distribution, weights = read(text), [weight(x) for x in range(150)]
    for subset in random_sets("N", 15):
        partial = sum(m for x, m in enumerate(weights) if (x,) in subset)
        assert partial <= mass(distribution, subset.formula) <= partial + 1 - sum(weights)


def test_a_huge_uniform_distribution_is_summed_and_not_listed():
    distribution = read("uniform({1..10^30})")
    assert mass(distribution, read_set("{x : x % 4 = 0}", distribution.domain).formula) == Fraction(1, 4)
    assert head(distribution, 2) == {(1,): Fraction(1, 10**30), (2,): Fraction(1, 10**30)}


def test_a_series_may_run_through_rational_points():
    distribution = read("{1/n -> 2^-n : n in N+}", "Q")
    assert mass(distribution, read_set("{x : x < 1/3}", distribution.domain).formula) == Fraction(1, 8)


def test_an_absolute_value_in_the_exponent_keeps_the_closed_form():
    distribution = read("{n -> 2^-abs(n) / 3 : n in Z}", "Z")
    assert mass(distribution, read_set("{-1..3}", distribution.domain).formula) == Fraction(19, 24)


@pytest.mark.parametrize(
    ("text", "domain", "size"), [("{0, sqrt(2), 2}", "R", 3), ("{(x, y) : x^2 + y^2 <= 4}", "Z^2", 13)]
)
def test_a_uniform_distribution_needs_no_explicit_bounds_on_a_small_set(text, domain, size):
    assert [weight for _, weight in read(f"uniform({text})", domain).masses] == [Fraction(1, size)] * size


def test_a_mass_with_too_many_digits_is_undecided():
    with pytest.raises(Undecided, match="digits"):
        mass(read(HALVING), read_set("{x : x >= 10^30}", read_domain("N")).formula)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{0 -> 0.5, 1 -> 0.6}", "sum to 11/10"),
        ("{0 -> -1, 1 -> 2}", "-1 at 0 is negative"),
        ("{-1 -> 1}", "outside X"),
        ("{0 -> 1/2, 0 -> 1/2}", "twice"),
        ("{x -> 2^-x : x in N}", "sum to 2"),
        ("{x -> 2^x : x in N}", "diverges"),
        ("{x -> (x - 1)/2^x : x in N}", "negative"),
        ("{k - 1 -> 2^-(k+1) : k in N}", "outside X"),
        ("{k/2 -> 2^-(k+1) : k in N}", "outside X"),
        ("uniform(N)", "uniform needs"),
        ("uniform({x : x*x > 5})", "uniform needs"),
        ("uniform({})", "empty"),
    ],
)
def test_what_is_no_distribution_is_refused_with_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize(
    "text", [HALVING, "{0 -> 0.1, 7 -> 0.9}", "uniform({2..29})", "{2k -> 3^-k * 2 : k in N+}"]
)
@pytest.mark.parametrize("latex", [False, True])
def test_a_printed_distribution_reads_back(text, latex):
    distribution = read(text)
    assert head(read(distribution_text(distribution, latex)), 40) == head(distribution, 40)
