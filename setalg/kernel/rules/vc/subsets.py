"""VC dimension and growth of classes of arbitrary subsets. Proofs: `docs/rules/vc.md`."""

from __future__ import annotations

from setalg.errors import Rejected
from setalg.kernel.facts import Rule, Statement, need, only, require
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import (
    TRUE,
    Formula,
    all_of,
    among,
    any_of,
    differ,
    exists,
    forall,
    le,
    negate,
    truth,
)
from setalg.kernel.logic.terms import Sort, Var
from setalg.kernel.records import record
from setalg.kernel.rules.conditions import check_distinct
from setalg.kernel.rules.sets.relations import Size
from setalg.kernel.rules.sets.rewriting import Holds
from setalg.kernel.rules.vc.shattering import Dimension, Growth, Shatters, ceiling, check_size
from setalg.kernel.values.domain import Point, Subset
from setalg.kernel.values.hypotheses import SIZE, Hypotheses, Subsets

ONES = Var("j", Sort.Z)
"""The number of ones in a labelling."""


def subsets_within(hypotheses: Hypotheses, within: Formula) -> list[Subsets]:
    """The pieces that are arbitrary subsets of one set."""
    return [piece for piece in hypotheses.pieces if isinstance(piece, Subsets) and piece.within == within]


def extends(pieces: list[Subsets], available: int | None, chosen: int | None) -> Formula:
    """That j ones among `chosen` of the `available` points extend to a member. None stands for infinity.

    A member of size s fits when j ≤ s and its other s − j points find room outside the chosen ones.
    """
    ones, size = ONES.term, SIZE.term
    room = TRUE if available is None or chosen is None else le(size - ones, available - chosen)
    fitting = all_of([any_of(piece.sizes for piece in pieces), le(ones, size), room])
    unbounded = available is None and any(piece.infinite for piece in pieces)
    return any_of([truth(unbounded), exists([SIZE], fitting)])


def all_extend(pieces: list[Subsets], available: int | None, chosen: int | None) -> Formula:
    """The sentence that `chosen` of the `available` points are shattered."""
    if available is not None and (chosen is None or chosen > available):
        return truth(False)
    possible = all_of([le(0, ONES.term), TRUE if chosen is None else le(ONES.term, chosen)])
    return forall([ONES], any_of([negate(possible), extends(pieces, available, chosen)]))


def just_these_extend(
    pieces: list[Subsets], available: int | None, chosen: int, ones: frozenset[int]
) -> Formula:
    """The sentence that the traces on `chosen` points are those whose numbers of ones are listed."""
    possible = all_of([le(0, ONES.term), le(ONES.term, chosen), extends(pieces, available, chosen)])
    return forall([ONES], negate(differ(possible, among([ONES.term], [(count,) for count in ones]))))


def binomial_sum(chosen: int, ones: frozenset[int]) -> int:
    """The number of labellings of `chosen` points whose numbers of ones are listed."""
    result, binomial = 0, 1
    for count in range(min(chosen, max(ones, default=-1)) + 1):
        budget.spend()
        result += binomial * (count in ones)
        binomial = binomial * (chosen - count) // (count + 1)
    return result


def _ground(
    hypotheses: Hypotheses, premises: tuple[Statement, ...], *, every: bool
) -> tuple[list[Subsets], Size]:
    known = only(premises, Size)
    require(known.subset.domain == hypotheses.domain, "the size is that of a set in another domain")
    pieces = subsets_within(hypotheses, known.subset.formula)
    require(not every or len(pieces) == len(hypotheses.pieces), "the class has other members")
    return pieces, known


@record
class SubsetsDimension(Rule[Dimension], name="subsets-dimension", proves=Dimension):
    """Among subsets that are chosen by size, d points are shattered if each number of ones extends to a member."""

    def check(self, claim: Dimension, premises: tuple[Statement, ...]) -> None:
        pieces, ground = _ground(claim.hypotheses, premises, every=claim.relation != ">=")
        if claim.relation == ">=":
            require(claim.value is None or claim.value >= 0, "the bound is negative")
            need(premises, Holds(all_extend(pieces, ground.count, claim.value)))
        else:
            need(premises, Holds(negate(all_extend(pieces, ground.count, ceiling(claim) + 1))))


@record
class SubsetsGrowth(Rule[Growth], name="subsets-growth", proves=Growth):
    """Among subsets that are chosen by size, a labelling is a trace if its number of ones is one of `ones`."""

    ones: frozenset[int]

    def check(self, claim: Growth, premises: tuple[Statement, ...]) -> None:
        check_size(claim)
        pieces, ground = _ground(claim.hypotheses, premises, every=True)
        chosen = claim.size if ground.count is None else min(claim.size, ground.count)
        need(premises, Holds(just_these_extend(pieces, ground.count, chosen, self.ones)))
        require(binomial_sum(chosen, self.ones) == claim.value, "the count is another")


@record
class SubsetsShatter(Rule[Shatters], name="subsets-shatter", proves=Shatters):
    """Subsets that are chosen by size shatter any distinct points of their ground set, up to the dimension."""

    def check(self, claim: Shatters, premises: tuple[Statement, ...]) -> None:
        hypotheses, points, known = claim.hypotheses, claim.points, only(premises, Dimension)
        require(known.hypotheses == hypotheses and known.relation == "=", "it needs the class's dimension")
        ground = ground_set(hypotheses)
        if ground is None:
            raise Rejected("the class has other members")
        check_distinct(hypotheses.domain, points)
        require(claim.holds == fits_ground(ground, points, known.value), "the answer is the other one")


def ground_set(hypotheses: Hypotheses) -> Subset | None:
    """The one set whose subsets make up the whole class, if there is one."""
    first = next(iter(hypotheses.pieces), None)
    if isinstance(first, Subsets) and len(subsets_within(hypotheses, first.within)) == len(hypotheses.pieces):
        return Subset(hypotheses.domain, first.within)
    return None


def fits_ground(ground: Subset, points: tuple[Point, ...], dimension: int | None) -> bool:
    """Whether the points lie in `ground` and number at most `dimension`."""
    return (dimension is None or len(points) <= dimension) and all(point in ground for point in points)
