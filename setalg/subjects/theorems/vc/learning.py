"""What instances and simulations can show of Theorems 8, 9, 13 and 14."""

from __future__ import annotations

import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import count, product

from setalg.kernel.logic import budget
from setalg.kernel.values.distribution import Distribution, uniform
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.finite import positions
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.language.reading import read_class, read_domain
from setalg.subjects.theorems.framework import Finding, Setting, Status, holds, illustrated, refuted
from setalg.subjects.theorems.vc.classes import class_name, set_name
from setalg.subjects.theorems.vc.probabilities import SYSTEMS, WEIGHTS, counts, within
from setalg.subjects.vc.decide import vc_dimension
from setalg.subjects.vc.sample_sizes import least_by_bound, net_size

_EPSILON, _DELTA = Fraction(1, 8), Fraction(1, 8)
_TRIALS = 200


def minimisers_are_good(factor: int, setting: Setting) -> Finding:
    """2 ⇒ 3: on an ε-representative sample, every empirical minimiser loses at most factor·ε more than the best."""
    cases = list(product(WEIGHTS, (hits for size in range(1, setting.size + 2) for hits in counts(size))))
    for (weights, hits), system in product(cases, SYSTEMS):
        budget.spend()
        members, scale = list(positions(system)), sum(weights) * sum(hits)
        true = {member: within(member, weights) * sum(hits) for member in members}
        seen = {member: within(member, hits) * sum(weights) for member in members}
        gap = max(abs(true[member] - seen[member]) for member in members)
        worst = max(members, key=lambda member: (-seen[member], true[member]))
        if (excess := true[worst] - min(true.values())) > factor * gap:
            return refuted(
                f"with error sets {class_name(system)}, weights {weights} and counts {hits}, the sample is "
                f"{Fraction(gap, scale)}-representative, and {set_name(worst)} loses {Fraction(excess, scale)} too much"
            )
    shown = f"2 ⇒ 3 for {len(cases) * len(SYSTEMS):,} classes, distributions and samples on 3 points"
    return holds(shown, "the equivalences themselves, which speak of all distributions and all learners")


def _unseen(points: int) -> Iterator[list[Fraction]]:
    """For m = 0, 1, …, the probability that exactly u of so many equally likely points are not among m draws."""
    chances = [Fraction(0)] * points + [Fraction(1)]
    while True:
        budget.spend()
        yield chances
        chances = [
            (chance * (points - left) + (chances[left + 1] * (left + 1) if left < points else 0)) / points
            for left, chance in enumerate(chances)
        ]


def _guessing_fails(chances: list[Fraction]) -> Fraction:
    """The probability that any learner errs more than ε on a random labelling: each unseen label is a coin."""
    allowed = math.floor(_EPSILON * (len(chances) - 1))
    wrong = (
        Fraction(sum(math.comb(u, k) for k in range(allowed + 1, u + 1)), 1 << u) for u in range(len(chances))
    )
    return sum((chance * share for chance, share in zip(chances, wrong, strict=True)), Fraction(0))


def no_free_lunch(share: int, setting: Setting) -> Finding:
    """6 ⇒ 1: with share·d/2 draws from d shattered points, every learner fails on some target."""
    sizes = range(2, 8 * setting.size + 1, 2)
    for points in sizes:
        size = share * points // 2
        chances = next(chances for m, chances in zip(count(), _unseen(points)) if m == size)
        if (chance := _guessing_fails(chances)) <= _DELTA:
            return refuted(
                f"for d = {points} and m = {size}, guessing errs over {_EPSILON} with probability {chance}"
            )
    shown = f"6 ⇒ 1: for even d ≤ {sizes.stop - 1} and m = d/2, every learner errs over 1/8 with probability over 1/8"
    return holds(shown, "larger d")


def _complexity(points: int) -> tuple[int, int]:
    """On equally likely shattered points: the least m that any learner needs, and the m that serves every ERM."""
    needed = next(m for m, chances in enumerate(_unseen(points)) if _guessing_fails(chances) <= _DELTA)
    allowed = math.floor(_EPSILON * points)
    return needed, next(
        m for m, chances in enumerate(_unseen(points)) if sum(chances[allowed + 1 :]) <= _DELTA
    )


def linear_in_dimension(setting: Setting) -> Finding:
    """Theorem 14(3) on the class of all subsets of d points."""
    rows = []
    for points in (8, 16, 32, 64):
        needed, enough = _complexity(points)
        if not points / 2 < needed <= enough <= net_size(points, _EPSILON, _DELTA):
            return refuted(f"for d = {points}, a learner needs {needed} draws and {enough} suffice")
        rows.append(f"{needed} to {enough} for d = {points}")
    shown = (
        f"on d equally likely shattered points with ε = δ = 1/8, the sample complexity is {', '.join(rows)}"
    )
    return illustrated(shown, "the constants, which the text does not give, and items 1 and 2")


def free_of_dimension(setting: Setting) -> Finding:
    """The false claim that what suffices for 8 points suffices for more."""
    enough = _complexity(8)[1]
    for points in (16, 32, 64):
        if (needed := _complexity(points)[0]) > enough:
            return refuted(
                f"with ε = δ = 1/8, {enough} draws serve for d = 8, and d = {points} needs {needed}"
            )
    return holds("d ≤ 64")


def own_class_learnable(setting: Setting) -> Finding:
    """Which side of Theorem 13 the user's class is on."""
    dimension = vc_dimension(setting.hypotheses).value
    if not isinstance(dimension, int):
        return illustrated(
            "VC(H) is infinite, so by the theorem H is not PAC learnable", "the theorem itself"
        )
    epsilon, delta = setting.number("eps", Fraction(1, 10)), setting.number("delta", Fraction(1, 20))
    size = least_by_bound(max(dimension, 0), Fraction(epsilon) / 2, delta)
    shown = (
        f"VC(H) = {dimension}, so with {size:,} draws every ERM is within {epsilon} of the best, "
        f"except with probability {delta}"
    )
    return illustrated(shown, "the theorem itself")


def _simulated(
    hypotheses: Hypotheses, distribution: Distribution, epsilon: Fraction, *, nets: bool
) -> Finding:
    from setalg.subjects.vc.simulation import failure_rates

    rows = []
    for row in failure_rates(hypotheses, distribution, epsilon, (10, 30, 100, 300, 1000, 3000), _TRIALS, 0):
        failed, bound = (
            (row.not_nets, row.net_bound) if nets else (row.unrepresentative, row.representative_bound)
        )
        rows.append(f"m = {row.size}: {failed / _TRIALS:.3g} (bound {min(bound, 1):.2g})")
    shown = (
        f"simulated failure rates for ε = {epsilon}, from {_TRIALS} seeded samples each: {'; '.join(rows)}"
    )
    return illustrated(shown, "anything certain: this is a simulation")


def simulated_intervals(setting: Setting, *, nets: bool) -> Finding:
    """Intervals on 20 equally likely points."""
    domain = read_domain("{1..20}")
    intervals = read_class("{ {a..b} : a, b in X }", domain)
    return _simulated(intervals, uniform(Subset(domain, domain.formula)), Fraction(1, 5), nets=nets)


def simulated_own(setting: Setting, *, nets: bool) -> Finding:
    """The user's H as a set system, under P."""
    if setting.distribution.series:
        return Finding(Status.SKIPPED, "a simulation needs a distribution that lists its points")
    epsilon = Fraction(setting.number("eps", Fraction(1, 5)))
    return _simulated(setting.hypotheses, setting.distribution, epsilon, nets=nets)
