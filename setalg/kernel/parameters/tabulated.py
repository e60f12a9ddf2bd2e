"""On a domain of a few points, a question about sets and classes is a Boolean combination of memberships.

A set of points is a bit set, and a family is a table with one condition for each set: that it is a member.
Proofs: `docs/rules/questions.md`.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache, reduce
from itertools import combinations

from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import (
    FALSE,
    TRUE,
    And,
    Compare,
    Formula,
    Or,
    all_of,
    any_of,
    exists,
    le,
    negate,
    substitute,
    truth,
)
from setalg.kernel.logic.terms import Sort, Term, maximum, term, total
from setalg.kernel.values.domain import Domain, Point, Subset, listing
from setalg.kernel.values.family import Algebra, Closure, Family
from setalg.kernel.values.finite import positions
from setalg.kernel.values.hypotheses import SIZE, Hypotheses, Piece, Subsets

MOST_POINTS = 5
"""The most points of a domain whose families are tabulated."""


_COUNTED_BY_HALVES = 8


def _indicator(condition: Formula) -> Term | None:
    """A term that is 1 where the condition holds and otherwise 0, if it is made of inequalities of integers."""
    if isinstance(condition, (And, Or)):
        parts, sign = [_indicator(part) for part in condition.parts], 1 if isinstance(condition, Or) else -1
        signed = [part * sign for part in parts if part is not None]
        if len(signed) < len(parts):
            return None
        return reduce(maximum, signed) * sign if signed else term(int(sign < 0))
    if isinstance(condition, Compare) and condition.relation == "<=" and condition.term.sort is Sort.Z:
        return maximum(0, -maximum(-1, condition.term - 1))
    return None


def at_least(conditions: Sequence[Formula], count: int) -> Formula:
    """That `count` or more of the conditions hold.

    Of a few, so many hold in the first half and the rest in the second. Many are summed as indicators.
    """
    if len(conditions) > _COUNTED_BY_HALVES:
        indicators = [one for one in map(_indicator, conditions) if one is not None]
        if len(indicators) == len(conditions):
            return le(count, total(indicators))

    @cache
    def within(start: int, end: int, wanted: int) -> Formula:
        if wanted <= 0 or wanted > end - start:
            return truth(wanted <= 0)
        if end - start == 1:
            return conditions[start]
        budget.spend()
        middle = (start + end) // 2
        shares = range(wanted + 1)
        return any_of(
            all_of([within(start, middle, own), within(middle, end, wanted - own)]) for own in shares
        )

    return within(0, len(conditions), count)


def is_set(members: Sequence[Formula], mask: int) -> Formula:
    """That the conditions hold at just the points of a bit set."""
    return all_of(member if mask >> at & 1 else negate(member) for at, member in enumerate(members))


class Tabulated:
    """The conditions, for a domain whose points are all listed."""

    def __init__(self, domain: Domain, points: Sequence[Point]) -> None:
        self.domain, self.points = domain, points
        self.masks, self._everything = range(1 << len(points)), (1 << len(points)) - 1
        self.table, self.cut, self.fits = cache(self._table), cache(self._cut_by), cache(self._tree_fits)

    def subset(self, mask: int) -> Subset:
        """The set that a bit set stands for."""
        return listing(self.domain, (self.points[at] for at in positions(mask)))

    def members(self, condition: Formula) -> list[Formula]:
        """For each point, that it satisfies a condition in the coordinates."""
        return [self.domain.at(condition, point) for point in self.points]

    def as_class(self, table: Sequence[Formula]) -> Hypotheses:
        """The class that has each set under its condition in the table."""
        rows = ((mask, row) for mask, row in enumerate(table) if row != FALSE)
        return Hypotheses(self.domain, tuple(Piece((), row, self.subset(mask).formula) for mask, row in rows))

    def member(self, concept: Subset, family: Family) -> Formula:
        """That the concept lies in the family."""
        members, table = self.members(concept.formula), self.table(family)
        return any_of(all_of([is_set(members, mask), table[mask]]) for mask in self.masks)

    def included(self, small: Family, large: Family) -> Formula:
        """That every member of one family is a member of the other."""
        pairs = zip(self.table(small), self.table(large), strict=True)
        return all_of(any_of([negate(inner), outer]) for inner, outer in pairs)

    def size_at_least(self, collection: Subset | Family, size: int) -> Formula:
        """That a set has so many points, or a family so many sets."""
        if isinstance(collection, Subset):
            return at_least(self.members(collection.formula), size)
        return at_least(self.table(collection), size)

    def dimension_at_least(self, family: Family, dimension: int) -> Formula:
        """That the family shatters so many points."""
        if dimension < 0:
            return TRUE
        return any_of(all_of(self._traces(family, part)) for part in self._parts(dimension))

    def growth_at_least(self, family: Family, size: int, count: int) -> Formula:
        """That the family has `count` traces or more on some set of at most `size` points."""
        parts = self._parts(min(size, len(self.points)))
        return any_of(at_least(self._traces(family, part), count) for part in parts)

    def shatters(self, family: Family, subset: Subset) -> Formula:
        """That the family gives the set every labelling."""
        members = self.members(subset.formula)
        return any_of(all_of([is_set(members, part), *self._traces(family, part)]) for part in self.masks)

    def traces(self, family: Family, subset: Subset) -> Hypotheses:
        """The members' intersections with the set."""
        members, table = self.members(subset.formula), self.table(family)
        parts = [(part, is_set(members, part)) for part in self.masks]
        return self.as_class(
            [
                any_of(
                    all_of([is_part, table[h]])
                    for part, is_part in parts
                    for h in self.masks
                    if h & part == trace
                )
                for trace in self.masks
            ]
        )

    def atoms(self, family: Family) -> Hypotheses:
        """The least members of the algebra that are not empty: no member splits two of their points."""
        algebra = self.table(Algebra(family))

        def is_atom(mask: int) -> Formula:
            pairs = combinations(positions(mask), 2)
            return all_of([algebra[mask], *(negate(self._split(family, x, y)) for x, y in pairs)])

        return self.as_class([FALSE, *map(is_atom, self.masks[1:])])

    def _parts(self, size: int) -> Iterator[int]:
        return (mask for mask in self.masks if mask.bit_count() == size)

    def _traces(self, family: Family, part: int) -> list[Formula]:
        """For each subset of a part, that it is the trace of a member."""
        table = self.table(family)
        labellings = (mask for mask in self.masks if mask & part == mask)
        return [any_of(table[h] for h in self.masks if h & part == trace) for trace in labellings]

    def _table(self, family: Family) -> list[Formula]:
        budget.spend()
        if isinstance(family, Hypotheses):
            tables = [self._piece(piece) for piece in family.pieces]
            return [any_of(table[mask] for table in tables) for mask in self.masks]
        if isinstance(family, Closure):
            return self.table(family.base)
        if isinstance(family, Algebra) and family.depth is not None and family.depth < len(self.points) - 1:
            return [self.fits(family.base, self._everything, mask, family.depth) for mask in self.masks]
        return [
            all_of(
                self._split(family.base, x, y)
                for x in positions(mask)
                for y in positions(self._everything ^ mask)
            )
            for mask in self.masks
        ]

    def _piece(self, piece: Piece | Subsets) -> list[Formula]:
        if isinstance(piece, Piece):
            members = self.members(piece.body)
            return [
                exists(piece.parameters, all_of([piece.guard, is_set(members, mask)])) for mask in self.masks
            ]
        within = self.members(piece.within)
        return [
            all_of(
                [substitute(piece.sizes, {SIZE: mask.bit_count()}), *(within[at] for at in positions(mask))]
            )
            for mask in self.masks
        ]

    def _split(self, family: Family, first: int, second: int) -> Formula:
        return self.cut(family, 1 << first | 1 << second, 1 << min(first, second))

    def _cut_by(self, family: Family, region: int, side: int) -> Formula:
        """That some member cuts a region into this side and the rest."""
        table = self.table(family)
        return any_of(table[h] for h in self.masks if h & region in (side, region ^ side))

    def _tree_fits(self, family: Family, region: int, labels: int, depth: int) -> Formula:
        """That a tree of at most `depth` gives the label 1 to just these points of a region."""
        if labels in (0, region) or depth <= 0:
            return truth(labels in (0, region))
        budget.spend()
        sides = (side for side in self.masks if side & region == side and 0 < side < region ^ side)
        return any_of(
            all_of(
                [
                    self.cut(family, region, side),
                    *(self.fits(family, half, labels & half, depth - 1) for half in (side, region ^ side)),
                ]
            )
            for side in sides
        )
