"""Theorems 8 and 9 by exact probabilities, for every set system on three points.

With all labels 0 the error sets are the hypotheses, so a set system is an instance of the 0-1 loss. A sample
matters only through how often it holds each point, and a family of sets is a bit set with bit k for the set k.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import product
from typing import TypeAlias

from setalg.kernel.logic import budget
from setalg.kernel.records import record
from setalg.kernel.values.finite import positions
from setalg.solve.intervals import Real, exp, ln
from setalg.subjects.theorems.framework import Finding, Setting, holds, refuted
from setalg.subjects.theorems.vc.classes import class_name
from setalg.subjects.vc.sample_sizes import closed_form, satisfies_bound

Weights: TypeAlias = tuple[int, int, int]

SETS = range(8)
SYSTEMS = range(1, 256)
WEIGHTS: tuple[Weights, ...] = ((1, 1, 1), (1, 2, 3), (1, 1, 6))
_SCALES = (
    (Fraction(1, 2), 1),
    (Fraction(1, 2), 6),
    (Fraction(1, 2), 45),
    (Fraction(1, 3), 100),
    (Fraction(3, 5), 100),
)
_OTHERS = "other distributions, larger domains, and losses other than 0-1"


def within(member: int, numbers: Sequence[int]) -> int:
    """The sum of the numbers of a set's points."""
    return sum(number for at, number in enumerate(numbers) if member >> at & 1)


def counts(size: int) -> Iterator[Weights]:
    """How often a sample can hold each of the three points."""
    return ((a, b, size - a - b) for a in range(size + 1) for b in range(size + 1 - a))


@cache
def far_sets(weights: Weights, size: int, epsilon: Fraction) -> dict[int, Fraction]:
    """The probability of each family being exactly the sets whose frequency is off by more than ε."""
    whole, found = sum(weights), Counter[int]()
    expected, allowed = (
        [size * within(member, weights) for member in SETS],
        math.floor(epsilon * size * whole),
    )
    for hits in counts(size):
        budget.spend()
        far = sum(
            (abs(whole * within(member, hits) - expected[member]) > allowed) << member for member in SETS
        )
        orders = math.comb(size, hits[0]) * math.comb(size - hits[0], hits[1])
        found[far] += orders * math.prod(map(pow, weights, hits))
    return {family: Fraction(ways, whole**size) for family, ways in found.items()}


@record
class Instance:
    """A set system, a distribution by its weights, an accuracy and a sample size."""

    system: int
    weights: Weights
    epsilon: Fraction
    size: int

    @property
    def growth(self) -> int:
        """τ(2m)."""
        parts = (part for part in SETS if part.bit_count() <= 2 * self.size)
        return max(len({member & part for member in positions(self.system)}) for part in parts)

    @property
    def first_event(self) -> Fraction:
        """P[E₁]: some member is off by more than ε."""
        far = far_sets(self.weights, self.size, self.epsilon)
        return sum((chance for family, chance in far.items() if family & self.system), Fraction(0))

    @property
    def second_event(self) -> Fraction:
        """P[E₂]: some member is off by more than ε, and by at most ε/2 on a second sample."""
        first, second = (
            far_sets(self.weights, self.size, gap).items() for gap in (self.epsilon, self.epsilon / 2)
        )
        return sum(
            (p * q for far, p in first for again, q in second if far & ~again & self.system), Fraction(0)
        )

    def tail(self, rate: Fraction) -> Real:
        """exp(−rate·ε²m)."""
        return exp(-rate * self.epsilon**2 * self.size)

    def __str__(self) -> str:
        masses = ", ".join(str(Fraction(weight, sum(self.weights))) for weight in self.weights)
        return f"H = {class_name(self.system)}, masses {masses}, ε = {self.epsilon}, m = {self.size}"


def _every_instance(
    sides: Callable[[Instance], tuple[Fraction, Real | Fraction]],
    applies: Callable[[Fraction, int], bool] | None = None,
) -> Finding:
    count = telling = 0
    for (epsilon, size), weights in product(_SCALES, WEIGHTS):
        for system in SYSTEMS if applies is None or applies(epsilon, size) else ():
            instance = Instance(system, weights, epsilon, size)
            chance, bound = sides(instance)
            if bound < chance:
                return refuted(
                    f"{instance}: the probability {float(chance):.3g} exceeds the bound by {float(chance - bound):.3g}"
                )
            count, telling = count + 1, telling + (chance > 0 and bound < 1)
    shown = (
        f"{count:,} instances on 3 points by exact probabilities; "
        f"in {telling:,} the event can happen and the bound is below 1"
    )
    return holds(shown, _OTHERS)


def deviation_bound(setting: Setting) -> Finding:
    """Theorem 9(a)."""
    return _every_instance(lambda one: (one.first_event, 4 * one.growth * one.tail(Fraction(1, 8))))


def single_bound(setting: Setting) -> Finding:
    """Hoeffding's bound for one hypothesis, wrongly applied to the class."""
    for size, epsilon in product(range(1, 10), (Fraction(step, 20) for step in range(1, 20))):
        instance = Instance(SYSTEMS[-1], WEIGHTS[0], epsilon, size)
        if (bound := 2 * instance.tail(Fraction(2))) < instance.first_event:
            return refuted(f"{instance}: the probability {instance.first_event} exceeds {bound.decimal(3)}")
    return holds("all subsets of 3 points, for m < 10")


def ghost_sample(factor: int, setting: Setting) -> Finding:
    """Claim I: P[E₁] ≤ factor·P[E₂], for m ≥ 8·ln 4/ε²."""
    return _every_instance(
        lambda one: (one.first_event, factor * one.second_event),
        lambda epsilon, size: 8 * ln(4) <= size * epsilon**2,
    )


def union_over_traces(rate: Fraction, setting: Setting) -> Finding:
    """Claim II: P[E₂] ≤ 2τ(2m)·exp(−rate·ε²m)."""
    return _every_instance(lambda one: (one.second_event, 2 * one.growth * one.tail(rate)))


def random_swaps(setting: Setting) -> Finding:
    """The step inside Claim II. If a hypothesis's losses differ in k pairs, the swaps give a sum of k random signs."""
    longest = 15 * setting.size
    for size, epsilon in product(range(1, longest + 1), (Fraction(1, 4), Fraction(1, 2), Fraction(9, 10))):
        bound, gap = 2 * exp(-(epsilon**2) * size / 8), math.ceil(epsilon * size / 2)
        ways = (
            sum(math.comb(k, up) for up in range(k + 1) if abs(2 * up - k) >= gap) for k in range(size + 1)
        )
        if bound < max(Fraction(count, 1 << k) for k, count in enumerate(ways)):
            return refuted(f"for m = {size} and ε = {epsilon}, swapping separates the two losses more often")
    return holds(
        f"the swapping bound for every double sample with m ≤ {longest} and three values of ε", "larger m"
    )


def closed_form_suffices(divisor: int, setting: Setting) -> Finding:
    """Claim III: the closed form, divided by `divisor`, satisfies bound (10)."""
    shares = [Fraction(9, 10), Fraction(1, 2), Fraction(1, 10), Fraction(1, 100), Fraction(1, 10**6)]
    cases = list(product((1, 2, 3, 5, 6, 10, 100, 10**4), shares, shares))
    for dimension, epsilon, delta in cases:
        size = closed_form(dimension, epsilon, delta) // divisor
        if not satisfies_bound(size, dimension, epsilon, delta):
            return refuted(f"for d = {dimension}, ε = {epsilon} and δ = {delta}, m = {size} fails bound (10)")
    return holds(
        f"{len(cases)} choices of d, ε and δ, by interval arithmetic",
        "other values, which Claims 16 and 19 cover",
    )


def _misses_heavy(system: int, weights: Weights, epsilon: Fraction, size: int) -> Fraction:
    """The probability of no ε-net. That of the sample holding exactly the points T is by inclusion and exclusion."""
    heavy = [member for member in positions(system) if within(member, weights) > epsilon * sum(weights)]
    ways = sum(
        (-1) ** (seen ^ part).bit_count() * within(part, weights) ** size
        for seen in SETS
        if any(not member & seen for member in heavy)
        for part in SETS
        if part & seen == part
    )
    return Fraction(ways, sum(weights) ** size)


def _dimension(system: int) -> int:
    members = list(positions(system))
    return max(
        part.bit_count() for part in SETS if len({one & part for one in members}) == 1 << part.bit_count()
    )


def one_set_size(dimension: int, epsilon: Fraction, delta: Fraction) -> int:
    """ln(1/δ)/ε draws, which meet any one heavy set with probability 1 − δ."""
    return math.ceil(ln(1 / delta) / epsilon)


def nets_are_likely(enough: Callable[[int, Fraction, Fraction], int], setting: Setting) -> Finding:
    """Theorem 8, with `enough(d, ε, δ)` as the sample size."""
    cases = list(
        product((Fraction(3, 10), Fraction(1, 10)), (Fraction(1, 2), Fraction(1, 20)), WEIGHTS, SYSTEMS)
    )
    sizes = cache(enough)
    for epsilon, delta, weights, system in cases:
        budget.spend()
        size = sizes(_dimension(system), epsilon, delta)
        if (chance := _misses_heavy(system, weights, epsilon, size)) > delta:
            instance = Instance(system, weights, epsilon, size)
            return refuted(f"{instance}: no ε-net with probability {float(chance):.3g}, above δ = {delta}")
    shown = f"{len(cases):,} instances on 3 points by exact probabilities, at the size of Blumer and others (1989)"
    return holds(shown, "the order of growth, which no instance can show")
