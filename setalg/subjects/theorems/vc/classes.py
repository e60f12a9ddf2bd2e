"""Sauer's lemma and Claim 3, on every class up to a size and on the user's own."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import combinations
from typing import Any

from setalg.kernel.logic import budget
from setalg.kernel.records import record
from setalg.kernel.rules.vc.shattering import sauer_sum
from setalg.kernel.values.finite import positions
from setalg.solve.intervals import ln
from setalg.solve.sampling import spread_points
from setalg.subjects.membership.traces import traces
from setalg.subjects.theorems.framework import Finding, Setting, holds, refuted
from setalg.subjects.vc.decide import vc_dimension
from setalg.subjects.vc.sample_sizes import log_sauer

_MOST_POINTS = 4
"""Five points have 2³² classes."""

_LONGEST = 60


def set_name(member: int) -> str:
    """A bit set as a set of the points 0, 1, …"""
    return "{" + ", ".join(map(str, positions(member))) + "}" if member else "∅"


def class_name(members: int) -> str:
    """A class, with bit k for the set k."""
    return "{" + ", ".join(map(set_name, positions(members))) + "}"


@record
class Census:
    """Arrays with entry k for the non-empty class k + 1 on some points: its members, shattered sets and dimension."""

    points: int
    members: Any
    shattered: Any
    dimension: Any


def _censuses(setting: Setting) -> Iterator[Census]:
    import numpy as np

    for points in range(min(setting.size, _MOST_POINTS) + 1):
        sets, classes = range(1 << points), np.arange(1, 1 << (1 << points))
        shattered, dimension = np.zeros_like(classes), np.zeros_like(classes)
        for part in sets:
            budget.spend()
            cells = (
                sum(1 << one for one in sets if one & part == trace)
                for trace in sets
                if trace & part == trace
            )
            everything = np.logical_and.reduce([classes & cell != 0 for cell in cells])
            shattered += everything
            dimension = np.maximum(dimension, everything * part.bit_count())
        yield Census(points, np.bitwise_count(classes), shattered, dimension)


def _every_class(setting: Setting, right: Callable[[Census], Any]) -> Finding:
    """The traces on a set A are a class on A, so all classes on the whole of their points cover every A."""
    count = 0
    for census in _censuses(setting):
        if not (fine := right(census)).all():
            at = int(fine.argmin())
            return refuted(
                f"on {set_name((1 << census.points) - 1)}, H = {class_name(at + 1)} has {census.members[at]} traces, "
                f"{census.shattered[at]} shattered sets and dimension {census.dimension[at]}"
            )
        count += len(fine)
    size = min(setting.size, _MOST_POINTS)
    return holds(
        f"all {count:,} non-empty classes on at most {size} points", f"sets of more than {size} points"
    )


def binomial_bound(shift: int, setting: Setting) -> Finding:
    """There are at most C(m, 0) + … + C(m, d + shift) traces. The twin counts dimensions from 1 on."""

    def right(census: Census) -> Any:
        sums = [sauer_sum(census.points, d + shift if d else 0) for d in range(census.points + 1)]
        return census.members <= census.dimension.choose(sums)

    return _every_class(setting, right)


def traces_at_most_shattered(setting: Setting) -> Finding:
    """Claim 3."""
    return _every_class(setting, lambda census: census.members <= census.shattered)


def traces_equal_shattered(setting: Setting) -> Finding:
    """Claim 3 with equality, which is false."""
    return _every_class(setting, lambda census: census.members == census.shattered)


def power_bounds(least: int, setting: Setting) -> Finding:
    """Σ C(m, i) ≤ (em/d)^d for 1 ≤ d ≤ m, and (em/d)^d ≤ m^d from d = `least` on."""
    for size in range(1, _LONGEST + 1):
        for dimension in range(1, size + 1):
            middle = log_sauer(size, dimension)
            if ln(sauer_sum(size, dimension)) > middle:
                return refuted(f"for m = {size} and d = {dimension} the sum exceeds (em/d)^d")
            if dimension >= least and middle > dimension * ln(size):
                return refuted(f"for m = {size} and d = {dimension}, (em/d)^d exceeds m^d")
    return holds(
        f"both later inequalities for all 1 ≤ d ≤ m ≤ {_LONGEST}, by interval arithmetic", "larger m"
    )


def on_own_class(setting: Setting) -> Finding:
    """Both bounds on samples from the user's domain, with the traces listed and not bounded by the lemma itself."""
    hypotheses = setting.hypotheses
    dimension, rows = vc_dimension(hypotheses).value, []
    for size in range(1, 2 * setting.size + 1):
        points = spread_points(hypotheses.domain, size, 0)
        found = traces(hypotheses, points).value
        parts = (
            sum(1 << at for at in part)
            for k in range(size + 1)
            for part in combinations(range(len(points)), k)
        )
        shattered = sum(len({trace & part for trace in found}) == 1 << part.bit_count() for part in parts)
        bound = sauer_sum(len(points), int(min(dimension, size)))
        if not len(found) <= shattered <= bound:
            return refuted(f"{len(points)} points have {len(found)} traces and {shattered} shattered sets")
        rows.append(f"{len(found)} ≤ {shattered} ≤ {bound}")
        budget.spend()
    return holds(
        f"traces ≤ shattered sets ≤ bound on samples of 1, 2, … points: {', '.join(rows)}", "other samples"
    )
