"""The first of the points that a proof describes: places along a ray, and pairs across the concept."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from typing import Any

from setalg.kernel.facts import Rule, steps
from setalg.kernel.logic.formulas import (
    Formula,
    all_of,
)
from setalg.kernel.logic.rays import period
from setalg.kernel.logic.terms import Number, Var, term
from setalg.kernel.rules.membership.polynomial import ALONG, STEP, Arc, CurvedPairs
from setalg.kernel.rules.membership.reals import TIME, CurveOfPairs
from setalg.kernel.rules.membership.trichotomy import Member, SparsePairs, Unsplit
from setalg.kernel.rules.words.automatic import PumpedPairs
from setalg.kernel.values.domain import Point, Subset
from setalg.kernel.values.hypotheses import Piece
from setalg.kernel.values.levels import Reach, level
from setalg.kernel.values.stump import CurveMove, Move, Ray
from setalg.kernel.values.words import CLOCK
from setalg.render.pictures.sets.evaluation import held
from setalg.render.pictures.sets.rulers import rational
from setalg.render.pictures.sets.sketch import Pair
from setalg.subjects.membership.explain.classification import Findings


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
