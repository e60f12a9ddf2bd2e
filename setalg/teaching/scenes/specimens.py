"""Concrete things to draw: a few members of a class, and the first of the points that a proof describes."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice, product
from typing import Any

from setalg.errors import InputError, OutOfTime, Undecided
from setalg.kernel.facts import Rule, steps
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import (
    FALSE,
    TRUE,
    Among,
    Compare,
    Formula,
    all_of,
    conjuncts,
    holds,
    substitute,
)
from setalg.kernel.logic.rays import period
from setalg.kernel.logic.terms import Number, Sort, Var, term
from setalg.kernel.rules.membership.polynomial import ALONG, STEP, Arc, CurvedPairs
from setalg.kernel.rules.membership.reals import TIME, CurveOfPairs
from setalg.kernel.rules.membership.trichotomy import Member, SparsePairs, Unsplit
from setalg.kernel.rules.words.automatic import PumpedPairs
from setalg.kernel.values.domain import Axis, Domain, Point, Subset, listing
from setalg.kernel.values.hypotheses import SIZE, Hypotheses, Piece, Subsets
from setalg.kernel.values.levels import Reach, level
from setalg.kernel.values.stump import CurveMove, Move, Ray
from setalg.kernel.values.words import CLOCK
from setalg.render.pictures.sets.evaluation import held
from setalg.render.pictures.sets.rulers import rational
from setalg.render.pictures.sets.sketch import Pair
from setalg.solve.iteration import members
from setalg.solve.minimise import smallest_in
from setalg.subjects.membership.explain.classification import Findings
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


def stride(ray: Ray, conditions: Iterable[Formula]) -> int:
    """A length of step along a ray that keeps integers whole and leaves every residue as it is."""
    denominators = (entry.denominator for move in ray.moves for entry in move.direction)
    return period(all_of(conditions)) * math.lcm(*denominators)


def along(ray: Ray, time: int, step: int = 1) -> Point:
    """The values on a ray at a time. An inner limit is taken further than an outer one."""
    values = ray.substitute({CLOCK: time}).values
    for at, move in enumerate(ray.moves):
        far = time ** (len(ray.moves) - at)
        values = _moved(values, move, step * far if move.far else Fraction(1, far))
    return values


def _moved(values: Point, move: Move | CurveMove, length: int | Fraction) -> Point:
    return tuple(term(value + entry).number for value, entry in zip(values, move.added(length), strict=True))


def _at(curve: Point, variable: Var, value: Number) -> Point:
    return tuple(term(coordinate).substitute({variable: value}).number for coordinate in curve)


def _described(rule: Rule[Any], step: int, count: int, closeness: int) -> Iterator[Pair]:
    """Pairs that the evidence describes. On a ray, the early ones may not yet lie across the concept."""
    shares = [Fraction(at + 1, count + 1) for at in range(count)]
    if isinstance(rule, Unsplit):
        for time in (
            *range(1, 3 * count),
            *(10**power + at for power in range(2, 40) for at in range(count)),
        ):
            yield along(rule.inside, time, step), along(rule.outside, time, step)
    elif isinstance(rule, SparsePairs):
        for place in (at + 1 if rule.ratio == 1 else rule.ratio**at for at in range(count)):
            inside, outside = (
                tuple(term(value).number for value in track.at(place, Fraction(1, place)))
                for track in (rule.inside, rule.outside)
            )
            yield inside, outside
    elif isinstance(rule, CurvedPairs):
        yield from ((_at(rule.inside, STEP, 4**at), _at(rule.outside, STEP, 4**at)) for at in range(count))
    elif isinstance(rule, PumpedPairs):
        yield from (
            (_at(rule.inside, CLOCK, at + 1), _at(rule.outside, CLOCK, at + 1)) for at in range(count)
        )
    elif isinstance(rule, CurveOfPairs):
        yield from ((_at(rule.inside, TIME, share), _at(rule.outside, TIME, share)) for share in shares)
    elif isinstance(rule, Arc):
        for share in shares:
            point = _at(rule.curve, ALONG, rule.low + (rule.high - rule.low) * share)
            near = tuple(term(rational(value).limit_denominator(100 * closeness)).number for value in point)
            # A side that is reached without moving holds the arc itself, which rounding may have left.
            inside = along(Ray(near, rule.inside or _reversed(rule.outside)), closeness)
            yield inside, along(Ray(near, rule.outside or _reversed(rule.inside)), closeness)


def _reversed(moves: Sequence[Move]) -> tuple[Move, ...]:
    return tuple(Move(move.far, tuple(-pace for pace in move.direction)) for move in moves)


@dataclass(frozen=True)
class Witness:
    """Pairs across the concept, and the step of a proof that describes them."""

    pairs: tuple[Pair, ...] = ()
    rule: Rule[Any] | None = None

    @property
    def is_one_pair(self) -> bool:
        """Whether this is two points that no hypothesis tells apart."""
        return isinstance(self.rule, Unsplit) and not self.rule.inside.moves and not self.rule.outside.moves


def witness(found: Findings, count: int, *, closeness: int = 10) -> Witness:
    """Up to `count` pairs, from the strongest proof that the concept is outside some family.

    Pairs across an arc are about 1/`closeness` from it.
    """
    concept, hypotheses, facts = found.concept, found.hypotheses, found.proved.values()
    pieces = [piece for piece in hypotheses.pieces if isinstance(piece, Piece)]
    conditions = [concept.inside, *(piece.body for piece in pieces)]
    outside = Subset(concept.domain, concept.outside)
    for fact in (step for given in facts for step in reversed(steps(given))):
        rule, claim, step = fact.rule, fact.statement, 1
        if isinstance(claim, Member) and level(claim.family).reach < Reach.ALGEBRA:
            continue
        if isinstance(rule, Unsplit):
            step = math.lcm(stride(rule.inside, conditions), stride(rule.outside, conditions))
        pairs = dict.fromkeys(_described(rule, step, count, closeness))
        across = (pair for pair in pairs if held(concept, pair[0]) and held(outside, pair[1]))
        if first := tuple(islice(across, count)):
            return Witness(first, rule)
    return Witness()
