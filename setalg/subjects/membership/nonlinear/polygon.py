"""A polygon or polytope in the margin between a convex set and the rest of the domain.

Floats only suggest the sides. Each is a linear term with rational coefficients, which the kernel checks.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import product

import numpy as np

from setalg import limits
from setalg.errors import Undecided
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import Formula, all_of, ne
from setalg.kernel.logic.terms import Term, Var, total
from setalg.kernel.values.domain import Subset
from setalg.solve import floats
from setalg.solve.floats import Array
from setalg.solve.roots import comparisons, simple_solution

_RAYS = 2048
_ANGLES = 1440
_SLACKS = (0.005, 0.1, 0.3)


def polygons(region: Subset, usable: Callable[[Term], bool]) -> Iterator[list[Term]]:
    """Sides g, with g < 0 on `region` and some g > 0 on each other point, in ever more cautious versions.

    `usable` says whether the class has a hypothesis with the boundary g = 0.
    """
    variables = region.domain.variables
    clear = all_of(ne(atom.term, 0) for atom in comparisons(region.inside))
    if (start := simple_solution(all_of([region.inside, clear]), variables)) is None:
        return
    with np.errstate(all="ignore"):
        centre, rays = np.array([floats.values(start[v], {}) for v in variables]), _rays(len(variables))
        centre = _inner(region, centre, rays).mean(axis=0)
        inner = _inner(region, centre, rays)
        outer = _outer(region, centre, inner)
        gaps = np.linalg.norm(outer - inner, axis=1)
    if np.isnan(gaps).all():
        return
    banned = [at for at, variable in enumerate(variables) if not usable(variable.term)]
    for slack in _SLACKS if len(variables) == 2 else _SLACKS[1:]:
        targets = outer if len(variables) == 2 else inner + (outer - inner) * (1 - slack * 1.5)
        bounds = (1, 3, 8, 24, 100) if len(variables) == 2 else (1, 2, 4)[: max(1, 6 - len(variables))]
        options = (
            _sides(_normals(len(variables), b, banned), inner, targets, slack * float(np.nanmin(gaps)))
            for b in bounds
        )
        if best := min(filter(None, options), key=len, default=None):
            yield [
                total(v.term * a for v, a in zip(variables, normal, strict=True)) - offset
                for normal, offset in best
            ]


def _holds(formula: Formula, variables: tuple[Var, ...], points: Array) -> Array:
    return np.broadcast_to(floats.holds(formula, dict(zip(variables, points.T, strict=True))), len(points))


def _rays(dimension: int) -> Array:
    if dimension == 2:
        angles = np.linspace(0, 2 * np.pi, _RAYS, endpoint=False)
        return np.column_stack([np.cos(angles), np.sin(angles)])
    rays = np.random.default_rng(0).normal(size=(4 * _RAYS, dimension))
    return np.asarray(rays / np.linalg.norm(rays, axis=1, keepdims=True))


def _first(passes: Callable[[Array], Array], steps: Array) -> Array:
    """For each ray, the least distance that passes, or NaN: first among `steps`, then by bisection."""
    count = len(passes(np.zeros(1)))
    low, high = np.zeros(count), np.full(count, np.nan)
    for step in steps:
        open_ = np.isnan(high)
        found = open_ & passes(np.full(count, step))
        high[found], low[open_ & ~found] = step, step
    for _ in range(40):
        middle = (low + high) / 2
        passed = passes(middle)
        low, high = np.where(passed, low, middle), np.where(passed, middle, high)
    return np.asarray(high)


def _inner(region: Subset, centre: Array, rays: Array) -> Array:
    """Where each ray from the centre leaves the region."""

    def left(distance: Array) -> Array:
        return ~_holds(region.inside, region.domain.variables, centre + rays * distance[:, None])

    distances = _first(left, 4.0 ** np.arange(-15, 20))
    if np.isnan(distances).any():
        raise Undecided("the region is not bounded")
    return np.asarray(centre + rays * distances[:, None])


def _outer(region: Subset, centre: Array, inner: Array) -> Array:
    """Where each ray goes on to meet the rest of the domain."""

    def met(stretch: Array) -> Array:
        return _holds(region.outside, region.domain.variables, inner + (inner - centre) * stretch[:, None])

    return np.asarray(inner + (inner - centre) * _first(met, 1.3 ** np.arange(-50, 30))[:, None])


def _normals(dimension: int, bound: int, banned: list[int]) -> Array:
    """Integer vectors with entries up to `bound`; in the plane, the shortest one at each of many angles."""
    vectors = np.array(list(product(range(-bound, bound + 1), repeat=dimension)))
    vectors = vectors[np.gcd.reduce(vectors, axis=1) == 1]
    for at in banned:
        vectors = vectors[np.abs(vectors).sum(axis=1) != np.abs(vectors[:, at])]
    vectors = vectors[np.argsort(np.abs(vectors).sum(axis=1), kind="stable")]
    if dimension == 2:
        angles = np.round(np.arctan2(*vectors.T) * _ANGLES / (2 * np.pi))
        vectors = vectors[np.sort(np.unique(angles, return_index=True)[1])]
    return np.asarray(vectors)


def _sides(normals: Array, inner: Array, outer: Array, slack: float) -> list[tuple[list[int], Fraction]]:
    """Few half-planes that hold the inner points, of which each outer point is outside one."""
    budget.spend()
    if not slack > 1e-9 * np.abs(inner - inner[0]).max():
        return []
    room = slack * np.linalg.norm(normals, axis=1)
    digits = np.ceil(-np.log10(room))
    offsets = np.ceil(((normals @ inner.T).max(axis=1) + room) * 10.0**digits)
    cuts = ~(normals @ outer.T <= (offsets / 10.0**digits + room)[:, None])
    if not cuts.any(axis=0).all():
        return []
    chosen = _around(cuts) if normals.shape[1] == 2 else _greedy(cuts)
    sides = [(normals[at].tolist(), int(offsets[at]) / Fraction(10) ** int(digits[at])) for at in chosen]
    return sides if len(sides) < limits.NESTING - 10 else []


def _around(cuts: Array) -> list[int]:
    """Going round once, take the side that reaches furthest from the last point cut off."""
    chosen, at = [], 0
    while at < _RAYS:
        able = np.flatnonzero(cuts[:, at])
        ahead = np.roll(cuts[able], -at, axis=1)
        reach = np.where(ahead.all(axis=1), _RAYS + 1, ahead.argmin(axis=1))
        if reach.max() < 2:
            return []
        chosen.append(int(able[reach.argmax()]))
        at += int(reach.max()) - 1
    return chosen


def _greedy(cuts: Array) -> list[int]:
    chosen = []
    while cuts.shape[1]:
        chosen.append(int(cuts.sum(axis=1).argmax()))
        cuts = cuts[:, ~cuts[chosen[-1]]]
    return chosen
