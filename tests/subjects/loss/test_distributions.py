"""Mixtures, conditioning, partial concepts and samples."""

from collections import Counter
from fractions import Fraction

import pytest

from setalg import (
    Distribution,
    HypothesisClass,
    InputError,
    Set,
    ask,
    balanced,
    case,
    conditioned,
    mixture,
    probability,
    restrict,
)

HALVING = Distribution("{x -> 2^-(x+1) : x in N}", domain="N")


def test_conditioning_and_balancing_rescale_the_masses():
    odd = conditioned(HALVING, "{x : odd(x)}")
    assert (odd[0], odd[1], odd[3]) == (0, Fraction(3, 4), Fraction(3, 16))
    even = balanced(HALVING, {0, 1})
    assert (even[0], even[1], even[2]) == (Fraction(1, 3), Fraction(1, 6), Fraction(1, 4))
    assert conditioned(HALVING, {0, 1}) == Distribution({0: "2/3", 1: Fraction(1, 3)}, domain="N")
    assert odd != HALVING


def test_a_mixture_adds_masses_and_reads_back():
    mixed = mixture(HALVING, "uniform({0, 5})", 0.5)
    assert (mixed[0], probability("{x : x >= 5}", mixed)) == (Fraction(1, 2), Fraction(17, 64))
    assert Distribution(repr(mixed), domain="N")[5] == mixed[5]
    assert mixed.support == Set("N", domain="N")


def test_decimals_are_exact():
    assert Distribution({"a": 0.1, "b": 0.2, "c": 0.7})["a"] == Fraction(1, 10)


@pytest.mark.parametrize(
    ("question", "message"),
    [
        ("conditioned(P, {9})", "probability 0"),
        ("balanced(P, N)", "both labels"),
        ("mixture(P, P, 2)", "between"),
    ],
)
def test_impossible_constructions_are_refused(question, message):
    with pytest.raises(InputError, match=message):
        ask(question, X="N", P="uniform({0..3})")


def test_a_partial_concept_is_total_on_its_natural_domain():
    prefixes, natural = HypothesisClass("{ {0..n} : n in N }", domain="N"), "{x : x = 0 or odd(x)}"
    assert case("{x : odd(x)}", prefixes) == 2
    assert case("{x : odd(x)}", restrict(prefixes, natural)) == 3
    assert restrict(HALVING, natural)[0] == Fraction(3, 5)


@pytest.mark.parametrize("text", ["{x -> 2^-(x+1) : x in N}", "{0 -> 1/2, 1 -> 1/4, 9 -> 1/4}"])
def test_samples_are_seeded_and_follow_the_masses(text):
    distribution = Distribution(text, domain="N")
    drawn = distribution.sample(4000, seed=7)
    assert drawn == distribution.sample(4000, seed=7) != distribution.sample(4000, seed=8)
    counts = Counter(drawn)
    assert abs(counts[0] - 2000) < 130
    assert abs(counts[1] - 1000) < 110
    assert max(drawn) >= 9


def test_a_huge_uniform_distribution_is_sampled_all_over():
    drawn = Distribution("uniform({x : x < 10^30 and odd(x)})", domain="N").sample(50, seed=1)
    assert all(point % 2 == 1 for point in drawn)
    assert 10**29 < max(drawn) < 10**30
