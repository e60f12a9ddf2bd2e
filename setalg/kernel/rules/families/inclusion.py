"""Inclusion and equality of classes and families. Proofs: `docs/rules/classes.md`."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from setalg import limits
from setalg.errors import Rejected
from setalg.kernel.facts import Rule, Statement, need, only, refute, require
from setalg.kernel.logic.formulas import (
    TRUE,
    Formula,
    all_of,
    any_of,
    differ,
    free_variables,
    is_linear,
    le,
    ne,
    negate,
)
from setalg.kernel.logic.solver import impossible
from setalg.kernel.logic.terms import Sort, Var
from setalg.kernel.records import record
from setalg.kernel.rules.conditions import check_stump, pieces_of, refute_on
from setalg.kernel.rules.families.forms import (
    changing,
    completed,
    constants,
    grown,
    limit_forms,
    of_sort,
    runs,
    variants,
)
from setalg.kernel.rules.families.listed import (
    Table,
    generating,
    is_whole_algebra,
    level_masks,
    sample_for,
    table,
)
from setalg.kernel.rules.membership.trichotomy import Member, Splitters
from setalg.kernel.values.derived import any_ray
from setalg.kernel.values.domain import Domain, Point, Subset
from setalg.kernel.values.family import Algebra, Closure, Family
from setalg.kernel.values.finite import positions, stumps_of
from setalg.kernel.values.hypotheses import SIZE, Hypotheses, Piece, Subsets
from setalg.kernel.values.levels import Reach, level
from setalg.kernel.values.stump import Stump
from setalg.kernel.wellformed import check_values


@record
class Subfamily(Statement, name="subfamily"):
    """Every member of `small` is one of `large`; or some member is not, if `holds` is false."""

    small: Family
    large: Family
    holds: bool = True


@record
class SameFamily(Statement, name="same-family"):
    """The two families have the same members; or do not, if `holds` is false."""

    left: Family
    right: Family
    holds: bool = True


def _class_in(claim: Subfamily) -> Hypotheses:
    """The left side of a true inclusion of a plain class."""
    require(claim.holds, "it proves an inclusion only")
    require(isinstance(claim.small, Hypotheses), "the smaller family is not a plain class")
    return level(claim.small).hypotheses


@record
class BothWays(Rule[SameFamily], name="both-ways", proves=SameFamily):
    """Equal families include each other."""

    def check(self, claim: SameFamily, premises: tuple[Statement, ...]) -> None:
        ways = (
            Subfamily(claim.left, claim.right, claim.holds),
            Subfamily(claim.right, claim.left, claim.holds),
        )
        require((all if claim.holds else any)(way in premises for way in ways), "an inclusion is missing")


@record
class Chain(Rule[Subfamily], name="chain", proves=Subfamily):
    """The premises lead from the smaller family to the larger; between them, form alone shows each step."""

    def check(self, claim: Subfamily, premises: tuple[Statement, ...]) -> None:
        require(claim.holds, "it proves an inclusion only")
        reached = level(claim.small)
        for link in premises:
            steps = []
            if isinstance(link, Subfamily) and link.holds:
                steps = [(link.small, link.large)]
            elif isinstance(link, SameFamily) and link.holds:
                steps = [(link.left, link.right), (link.right, link.left)]
            ends = [end for start, end in steps if reached.within(level(start))]
            require(bool(ends), "a premise does not continue the chain")
            reached = level(ends[0])
        require(reached.within(level(claim.large)), "the chain does not end in the larger family")


@record
class Monotone(Rule[Subfamily], name="monotone", proves=Subfamily):
    """clos, Alg and σ keep inclusions."""

    def check(self, claim: Subfamily, premises: tuple[Statement, ...]) -> None:
        known = only(premises, Subfamily)
        require(claim.holds and known.holds, "it passes on a true inclusion only")
        small = claim.small
        alike = (
            not isinstance(small, Hypotheses)
            and small.base == known.small
            and replace(small, base=known.large) == claim.large
        )
        require(alike, "the two sides are not one operation applied to the sides of the premise")


@record
class Counterexample(Rule[Subfamily], name="counterexample", proves=Subfamily):
    """A set is in the one family and not in the other."""

    member: Subset

    def check(self, claim: Subfamily, premises: tuple[Statement, ...]) -> None:
        require(not claim.holds, "it refutes an inclusion only")
        need(premises, Member(self.member, claim.small, True))
        need(premises, Member(self.member, claim.large, False))


@record
class EachMember(Rule[Subfamily], name="each-member", proves=Subfamily):
    """The class can be listed, and a premise puts each member in the family."""

    def check(self, claim: Subfamily, premises: tuple[Statement, ...]) -> None:
        small = _class_in(claim)
        stumps, known = stumps_of(small), set(premises)
        require(stumps is not None, "the class cannot be listed")
        wanted = (
            Member(Subset(small.domain, stump.body(small)), claim.large, True) for stump in stumps or ()
        )
        require(all(member in known for member in wanted), "no premise speaks for one of the members")


def missing(small: Family, large: Family, left: Table, right: Table) -> frozenset[Point] | None:
    """The points of a member of `small` that is not in `large`, given both on one sample; None if none is."""
    inner, outer, points = level(small), level(large), left.sample.points
    if inner.reach is outer.reach is Reach.MEMBERS:
        known = set(right.sets)
        return next((member for member in left.sets if member not in known), None)
    if is_whole_algebra(outer, right):
        atom_of = {points[at]: number for number, atom in enumerate(right.atoms) for at in atom}
        for member in left.sets:
            if sum(len(right.atoms[atom]) for atom in {atom_of[point] for point in member}) != len(member):
                return member
        return None
    allowed, more = set[int](), level_masks(outer, right)
    for mask in level_masks(inner, left):
        while mask not in allowed:
            if (other := next(more, None)) is None:
                return frozenset(points[at] for at in positions(mask))
            allowed.add(other)
    return None


@record
class ListedFamilies(Rule[Subfamily], name="listed-families", proves=Subfamily):
    """The `points` meet every atom of both classes together, so sets are compared on them.

    None stands for the whole domain. `member` is the set that refutes an inclusion.
    """

    points: tuple[Point, ...] | None
    member: Subset | None

    def check(self, claim: Subfamily, premises: tuple[Statement, ...]) -> None:
        classes = generating(claim.small), generating(claim.large)
        sample = sample_for(classes, self.points)
        odd = missing(claim.small, claim.large, *(table(each, sample, premises) for each in classes))
        require(claim.holds == (odd is None) == (self.member is None), "the lists say the opposite")
        if self.member is not None:
            check_values(Member(self.member, claim.small, True))
            shown = Hypotheses(sample.domain, (Piece((), TRUE, self.member.formula),))
            sample_for([*classes, shown], self.points)
            require(table(shown, sample, ()).sets == [odd], "the set shown is not the one that is missing")


@record
class Match:
    """Where the parameters satisfy `when`, their set is `stump`, whose parameters are terms in them."""

    when: Formula
    stump: Stump


@record
class Matches:
    """The matches for one piece: a list for each of its `variants` by the real parameters `split`."""

    split: tuple[Var, ...]
    lists: tuple[tuple[Match, ...], ...]


@record
class FewChanges:
    """On a line of integers, every member is among the `runs` for one of these pairs (first, changes)."""

    shapes: tuple[tuple[bool, int], ...]

    def exceptions(self, piece: Piece, domain: Domain) -> Iterator[Formula]:
        """For each way to start and end, that a member changes sides more often than a shape allows."""
        for first, last in product((False, True), repeat=2):
            fitting = (count for start, count in self.shapes if (start, count % 2) == (first, first != last))
            yield changing(piece, domain, first, last, max(fitting, default=-1) + 1)

    def check(self, piece: Piece, large: Hypotheses) -> None:
        """Require that the class has those shapes, and that no member is an exception."""
        require(
            [axis.sort for axis in large.domain.axes] == [Sort.Z], "the points are not integers on a line"
        )
        for first, count in self.shapes:
            listed = 0 <= count <= limits.DIMENSION and runs(large.domain, first, count) in large.pieces
            require(listed, "the larger class lacks a shape")
        for exception in self.exceptions(piece, large.domain):
            refute("a member changes sides too often", exception)


@record
class Matched(Rule[Subfamily], name="matched", proves=Subfamily):
    """Each member of each piece is a hypothesis of the larger class, or for a closure a limit of them.

    None stands for a piece that the larger class has too, or that a piece of its subsets holds.
    """

    pieces: tuple[Matches | FewChanges | None, ...]

    def check(self, claim: Subfamily, premises: tuple[Statement, ...]) -> None:
        small, target = _class_in(claim), level(claim.large)
        require(target.reach is Reach.MEMBERS, "the larger family is not a class or its closure")
        require(len(self.pieces) == len(small.pieces), "the evidence is for another number of pieces")
        large, shared = target.hypotheses, set(target.hypotheses.pieces)
        if target.closed:
            full = (completed(p, large.domain) if isinstance(p, Piece) else p for p in large.pieces)
            large = Hypotheses(large.domain, tuple(full))
        for piece, matches in zip(small.pieces, self.pieces, strict=True):
            if matches is None or not isinstance(piece, Piece):
                require(piece in shared or among_subsets(piece, large), "a piece has no match")
                continue
            if isinstance(matches, FewChanges):
                matches.check(piece, large)
                continue
            require(set(matches.split) <= set(of_sort(piece, Sort.R)), "a split names no real parameter")
            require(len(matches.lists) == 2 ** len(matches.split), "a variant has no list of matches")
            for (variant, apart), listed in zip(variants(piece, matches.split), matches.lists, strict=True):
                refute("a member has no match", variant.guard, *(negate(match.when) for match in listed))
                for match in listed:
                    require(target.closed or not match.stump.ray.moves, "the family holds no limits")
                    _check_match(match, variant, apart, large)


def among_subsets(piece: Piece | Subsets, large: Hypotheses) -> bool:
    """Whether a piece of arbitrary subsets in the class holds all members of `piece`."""
    own = piece if isinstance(piece, Subsets) else _as_subsets(piece, large.domain)
    return any(
        own.infinite <= other.infinite
        and impossible(all_of([le(0, SIZE.term), own.sizes, negate(other.sizes)]))
        and impossible(all_of([large.domain.formula, own.within, negate(other.within)]))
        for other in large.pieces
        if isinstance(other, Subsets)
    )


def _as_subsets(piece: Piece, domain: Domain) -> Subsets:
    """Subsets that include the piece's members. A linear set of integers is finite if it holds no ray."""
    inside, ray = all_of([piece.guard, domain.formula, piece.body]), any_ray(domain.variables, "end")
    whole = is_linear(inside) and all(axis.sort is Sort.Z for axis in domain.axes)
    moving = any_of(ne(step.term, 0) for step in ray.far.values())
    return Subsets(inside, TRUE, not (whole and impossible(all_of([moving, ray.settle(inside)]))))


def _check_match(match: Match, piece: Piece, apart: Formula, large: Hypotheses) -> None:
    require(free_variables(match.when) <= set(piece.parameters), "a case depends on more than the parameters")
    check_stump(large, match.stump, piece.parameters)
    legal, gap = all_of([piece.guard, match.when]), differ(piece.body, match.stump.body(large))
    refute("a match is not legal", legal, negate(match.stump.guard(large)))
    if piece.parameters:
        refute("a match is another set", legal, large.domain.formula, apart, gap)
    else:
        refute_on(large.domain, all_of([legal, gap]), "a match is another set")


@record
class AllLimits(Rule[Subfamily], name="all-limits", proves=Subfamily):
    """Every member of the closure is among the class's `limit_forms`."""

    def check(self, claim: Subfamily, premises: tuple[Statement, ...]) -> None:
        hypotheses = level(claim.small).hypotheses
        require(claim.holds and claim.small == Closure(hypotheses), "it bounds the closure of a class only")
        forms = Hypotheses(hypotheses.domain, tuple(form.piece for form in limit_forms(hypotheses)))
        require(claim.large == forms, "the larger class is not that of the limits")


@record
class OneMoreTest(Rule[SameFamily], name="one-more-test", proves=SameFamily):
    """A tree of depth d is one of depth d − 1, or a test with two of those below it."""

    tests: Hypotheses
    subtrees: Hypotheses

    def check(self, claim: SameFamily, premises: tuple[Statement, ...]) -> None:
        left, domain = claim.left, level(claim.left).hypotheses.domain
        if not (claim.holds and isinstance(left, Algebra) and left.depth is not None):
            raise Rejected("it writes out the trees of one depth only")
        if left.depth == 0:
            require(claim.right == constants(domain), "the trees of depth 0 are the two constants")
        else:
            need(premises, SameFamily(left.base, self.tests))
            need(premises, SameFamily(Algebra(left.base, left.depth - 1), self.subtrees))
            require(claim.right == grown(self.tests, self.subtrees), "the class is not that of the trees")


@record
class EverySplit(Rule[Subfamily], name="every-split", proves=Subfamily):
    """The rule `splitters` for all members of each piece at once: its parameters may occur in the stumps."""

    stumps: tuple[tuple[Stump, ...], ...]
    rays: bool

    def check(self, claim: Subfamily, premises: tuple[Statement, ...]) -> None:
        pieces, target = pieces_of(_class_in(claim)), level(claim.large)
        require(len(self.stumps) == len(pieces), "the evidence is for another number of pieces")
        for piece, stumps in zip(pieces, self.stumps, strict=True):
            moving = any(stump.ray.moves for stump in stumps)
            Splitters(stumps, self.rays, limits=moving).check_within(piece, target)
