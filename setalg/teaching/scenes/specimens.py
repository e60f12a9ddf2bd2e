"""Concrete things to draw: simple points of a set, and a few members of a class."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice, product

from setalg.errors import InputError, OutOfTime, Undecided
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import (
    FALSE,
    TRUE,
    Among,
    Compare,
    Formula,
    conjuncts,
    holds,
    substitute,
)
from setalg.kernel.logic.terms import Number, Sort, Var
from setalg.kernel.values.domain import Axis, Domain, Point, Subset, listing
from setalg.kernel.values.hypotheses import SIZE, Hypotheses, Piece, Subsets
from setalg.solve.iteration import members
from setalg.solve.minimise import smallest_in
from setalg.subjects.sets.decide import simplified

_GLANCE = budget.SECOND // 2
_CANDIDATES = 40


def tidy(subset: Subset) -> Subset:
    """The set in its shortest form, if that is quick to find."""
    return budget.attempt(lambda: simplified(subset).value, _GLANCE) or subset


def simplest(subset: Subset) -> Point | None:
    """A simple point of the set, if it has one that is quick to find."""
    return budget.attempt(lambda: smallest_in(subset.domain, subset.formula), _GLANCE)


def anchors(subsets: Sequence[Subset]) -> tuple[Point, ...]:
    """A simple point of the first set that has one."""
    return tuple(islice(filter(None, map(simplest, subsets[:3])), 1))


def scattered(subsets: Sequence[Subset]) -> tuple[Point, ...]:
    """Points that show sets of many coordinates: some on each side of the first set, and one in each other."""
    sides = [Subset(subsets[0].domain, side) for side in (subsets[0].inside, subsets[0].outside)]
    others = filter(None, map(simplest, subsets[1:]))
    return tuple(dict.fromkeys([*(point for side in sides for point in first_points(side, 6)), *others]))


def first_points(subset: Subset, count: int) -> list[Point]:
    """Up to `count` simple points of a set. Of a real coordinate, rational values are taken."""
    axes = tuple(Axis(Sort.Q) if axis.sort is Sort.R else axis for axis in subset.domain.axes)
    countable, found = Domain(axes), list[Point]()
    formula = subset.domain.at(subset.inside, [variable.term for variable in countable.variables])
    try:
        with budget.allowance(2 * _GLANCE):
            found.extend(islice(members(Subset(countable, formula)), count))
    except OutOfTime:
        raise
    except (InputError, Undecided):
        pass
    return found


def first_parameters(piece: Piece, count: int) -> list[dict[Var, Number]]:
    """Up to `count` simple legal choices of a piece's parameters."""
    if not piece.parameters:
        return [{}] if piece.guard == TRUE else []
    space = Domain(tuple(Axis(parameter.sort) for parameter in piece.parameters))
    legal = substitute(
        piece.guard, {p: v.term for p, v in zip(piece.parameters, space.variables, strict=True)}
    )
    return [
        dict(zip(piece.parameters, row, strict=True)) for row in first_points(Subset(space, legal), count)
    ]


def _small_parameters(piece: Piece, count: int) -> list[dict[Var, Number]]:
    """The legal choices among a few small whole numbers, the smallest first and those with repeats last."""
    rows = islice(product((1, 2, 0, 3, 4, 5, -1), repeat=len(piece.parameters)), 2500)
    ordered = sorted(
        rows, key=lambda row: sum(value if value >= 0 else 3 for value in row) - 2 * len(set(row))
    )
    choices = (dict[Var, Number](zip(piece.parameters, row, strict=True)) for row in ordered)
    return list(islice((one for one in choices if substitute(piece.guard, one) == TRUE), count))


def _bodies(piece: Piece | Subsets, domain: Domain) -> Iterator[Formula]:
    if isinstance(piece, Piece):
        for choices in (_small_parameters, first_parameters):
            yield from (substitute(piece.body, values) for values in choices(piece, _CANDIDATES))
        return
    points = first_points(Subset(domain, piece.within), 12)
    sizes = [size for size in range(1, len(points) + 1) if holds(piece.sizes, {SIZE: size})]
    for at in range(4 if sizes else 0):
        size = sizes[min(at, len(sizes) - 1)]
        yield listing(domain, (points[at::2] + points[at + 1 :: 2] + points[:at])[:size]).formula


def some_members(hypotheses: Hypotheses, count: int) -> list[Subset]:
    """Up to `count` different members, taken from the pieces in turn. Thin ones, ∅ and X come last."""
    domain = hypotheses.domain
    streams = [_bodies(piece, domain) for piece in hypotheses.pieces[:_CANDIDATES]]
    found: dict[Subset, None] = {}
    dull: dict[Subset, None] = {}
    while streams and len(found) < count:
        stream = streams.pop(0)
        if (body := next(stream, None)) is not None:
            member = tidy(Subset(domain, body))
            (dull if member.formula in (TRUE, FALSE) or _is_thin(member) else found)[member] = None
            streams.append(stream)
    return [*found, *sorted(dull, key=lambda member: member.formula in (TRUE, FALSE))][:count]


def _is_thin(subset: Subset) -> bool:
    """Whether an equation holds the set to a point or a curve of a dense domain, as in a flat rectangle."""
    equations = (
        part for part in conjuncts(subset.formula) if isinstance(part, Compare) and part.relation == "="
    )
    dense = any(axis.sort is not Sort.Z for axis in subset.domain.axes)
    return dense and (isinstance(subset.formula, Among) or next(equations, None) is not None)
