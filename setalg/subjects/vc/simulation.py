"""Seeded simulations of how often a random sample fails to be ε-representative, or an ε-net. They prove nothing."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from setalg import limits
from setalg.errors import InputError
from setalg.kernel.logic import budget
from setalg.kernel.logic.terms import Rational
from setalg.kernel.records import record
from setalg.kernel.values.distribution import Distribution
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.solve.intervals import exp, real
from setalg.subjects.membership.traces import traces
from setalg.subjects.proportions import check_share


@record
class Rates:
    """At one sample size: how many of the trials failed each way, and the bound on each probability."""

    size: int
    unrepresentative: int
    representative_bound: float
    not_nets: int
    net_bound: float


def failure_rates(
    hypotheses: Hypotheses,
    distribution: Distribution,
    epsilon: Rational,
    sizes: Sequence[int],
    trials: int,
    seed: int,
) -> tuple[Rates, ...]:
    """The bounds are Theorem 9(a), 4τ·exp(−ε²m/8), and the union bound τ·(1 − ε)^m, for τ traces on the support."""
    check_share("ε", epsilon)
    if distribution.series:
        raise InputError("a simulation needs a distribution that lists its points")
    if not sizes or not all(1 <= number <= limits.LISTED for number in (*sizes, trials)) or seed < 0:
        raise InputError(f"sizes and trials must be from 1 to {limits.LISTED:,}, and the seed at least 0")
    points, masses = zip(*distribution.masses, strict=True)
    rows = list(traces(hypotheses, points).value)
    members = np.array([[row >> at & 1 for at in range(len(points))] for row in rows], float).reshape(
        -1, len(points)
    )
    exact = [sum(Fraction(m) for at, m in enumerate(masses) if row >> at & 1) for row in rows]
    heavy, chance = np.array([weight > epsilon for weight in exact], bool), np.random.default_rng(seed)
    found = []
    for size in sizes:
        least = np.array([math.ceil((weight - epsilon) * size) for weight in exact])
        most = np.array([math.floor((weight + epsilon) * size) for weight in exact])
        far = missed = 0
        for _ in range(trials):
            budget.spend()
            hits = members @ chance.multinomial(size, np.array(masses, float))
            far += bool(((hits < least) | (hits > most)).any())
            missed += bool((hits[heavy] == 0).any())
        bound = 4 * len(rows) * exp(-(Fraction(epsilon) ** 2) * size / 8)
        found.append(Rates(size, far, float(bound), missed, float(len(rows) * real(1 - epsilon) ** size)))
    return tuple(found)
