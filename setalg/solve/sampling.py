"""Points of a domain in general position, as far as chance gives it."""

from __future__ import annotations

import random
from collections.abc import Sequence
from fractions import Fraction

from setalg.kernel.logic import budget
from setalg.kernel.logic.solver import Model, solve
from setalg.kernel.logic.terms import Sort, floor, term
from setalg.kernel.values.domain import Domain, Point, Subset
from setalg.kernel.values.finite import whole

_HALVINGS = 14


def curve_points(domain: Domain, size: int) -> list[Point]:
    """The points (t, t², t³, …) for t about 0 that lie in the domain. They are in general and in convex position."""
    places = range(-(size // 2), size - size // 2)
    curve = (tuple(at ** (power + 1) for power in range(len(domain.axes))) for at in places)
    return [point for point in curve if point in domain]


def spread_points(domain: Domain, size: int, seed: int) -> list[Point]:
    """At most `size` points. On a line, seed 0 takes consecutive ones; elsewhere they are drawn from a box."""
    chance = random.Random(seed)
    if listed := whole(domain, 20 * size):
        return sorted(chance.sample(listed.points, min(size, len(listed.points))))
    centre, found = solve(domain.formula) or Model(), dict[Point, None]()
    corner = [floor(centre[variable]).constant for variable in domain.variables]
    width = size if len(corner) == 1 and not seed else 3 * size * size
    steps: list[int | Fraction] = [1]
    if all(axis.sort is not Sort.Z for axis in domain.axes):
        steps.append(Fraction(1, 1 << (2 * width).bit_length()))
    for step in steps:
        for turn in range(40 * size):
            budget.spend()
            if width == size:
                shifts = [turn + 1 if turn < 20 * size else 20 * size - turn]
            else:
                shifts = [chance.randint(-width, width) for _ in corner]
            point = tuple(start + shift * step for start, shift in zip(corner, shifts, strict=True))
            if len(found) < size and point in domain:
                found[tuple(value.numerator if value.denominator == 1 else value for value in point)] = None
    return sorted(found)


def close_pairs(concept: Subset, points: Sequence[Point], count: int) -> list[tuple[Point, Point]]:
    """At most `count` pairs across the concept's boundary, by halving segments between the given points."""
    chance, found = random.Random(0), dict[tuple[Point, Point], None]()
    sides = [[point for point in points if (point in concept) == label] for label in (True, False)]
    for _ in range(2 * count if all(sides) else 0):
        inside, outside = map(chance.choice, sides)
        for _ in range(_HALVINGS):
            budget.spend()
            middle = tuple((term(a + b) / 2).number for a, b in zip(inside, outside, strict=True))
            if middle not in concept.domain:
                break
            inside, outside = (middle, outside) if middle in concept else (inside, middle)
        found[inside, outside] = None
    return list(found)[:count]
