"""Classes of arbitrary subsets, whose VC dimension may be infinite. Proofs: `docs/rules/reals.md`."""

from __future__ import annotations

from dataclasses import replace

from setalg.kernel.facts import Rule, Statement, need, only, refute, require
from setalg.kernel.logic.formulas import TRUE, all_of, divides, eq, holds, le, negate
from setalg.kernel.logic.terms import Sort, Var
from setalg.kernel.records import record
from setalg.kernel.rules.membership.reals import Separates
from setalg.kernel.rules.membership.trichotomy import Hard, Member
from setalg.kernel.rules.sets.relations import Size
from setalg.kernel.values.derived import renamed
from setalg.kernel.values.domain import Point, Subset
from setalg.kernel.values.family import Closure
from setalg.kernel.values.hypotheses import SIZE, Hypotheses, Piece, Subsets
from setalg.kernel.values.levels import Level, Reach, level
from setalg.kernel.values.stump import Move, Ray


def subsets_in(hypotheses: Hypotheses) -> list[Subsets]:
    """The pieces that have no parameters."""
    return [piece for piece in hypotheses.pieces if isinstance(piece, Subsets)]


def without_subsets(hypotheses: Hypotheses) -> Hypotheses:
    """The class of the other pieces."""
    return replace(hypotheses, pieces=tuple(p for p in hypotheses.pieces if isinstance(p, Piece)))


def with_singletons(hypotheses: Hypotheses) -> Hypotheses:
    """The class with the subsets of each set W replaced by the singletons of W."""
    variables = hypotheses.domain.variables
    point = tuple(Var(f"a{at + 1}", variable.sort) for at, variable in enumerate(variables))
    body = all_of(eq(x.term, a.term) for x, a in zip(variables, point, strict=True))
    guards = (all_of([hypotheses.domain.formula, piece.within]) for piece in subsets_in(hypotheses))
    singletons = (Piece(point, renamed(guard, variables, point), body) for guard in guards)
    return replace(hypotheses, pieces=(*without_subsets(hypotheses).pieces, *singletons))


def _side(claim: Member, piece: int, complement: bool) -> tuple[Level, Subsets, Subset]:
    """The level, the piece, and the concept or its complement, which must lie within the piece's set."""
    target, concept = level(claim.family), claim.concept
    pieces = subsets_in(target.hypotheses)
    require(claim.holds and 0 <= piece < len(pieces), "it proves membership through a piece of subsets only")
    require(target.reach is not Reach.DEPTH or target.depth > 0, "the family holds no hypothesis")
    require(not complement or target.reach is not Reach.MEMBERS, "the family holds no complements")
    side = Subset(concept.domain, negate(concept.formula)) if complement else concept
    if pieces[piece].within not in (TRUE, side.formula):
        refute("the set has a point that the subsets cannot hold", side.inside, negate(pieces[piece].within))
    return target, pieces[piece], side


def _allows(piece: Subsets, count: int | None) -> bool:
    return piece.infinite if count is None else holds(piece.sizes, {SIZE: count})


def _count(premises: tuple[Statement, ...], subset: Subset) -> int | None:
    known = only(premises, Size)
    require(known.subset == subset, "the size is that of another set")
    return known.count


@record
class AmongSubsets(Rule[Member], name="among-subsets", proves=Member):
    """The concept, or its complement, lies within the piece's set and has a size that the piece allows."""

    piece: int
    complement: bool

    def check(self, claim: Member, premises: tuple[Statement, ...]) -> None:
        _, piece, side = _side(claim, self.piece, self.complement)
        anything = piece.infinite and piece.sizes == TRUE
        require(anything or _allows(piece, _count(premises, side)), "the piece has no set of that size")


@record
class Exhaustion(Rule[Member], name="exhaustion", proves=Member):
    """A countable set is the limit of its first points, padded to the sizes `start` + t as t → ∞."""

    piece: int
    complement: bool
    start: int

    def check(self, claim: Member, premises: tuple[Statement, ...]) -> None:
        target, piece, side = _side(claim, self.piece, self.complement)
        require(target.holds_limits, "the family holds no limits")
        reals = [variable.term for variable in side.domain.variables if variable.sort is Sort.R]
        refute(
            "the set is not known to be countable", side.inside, negate(all_of(divides(1, x) for x in reals))
        )
        if piece.sizes != TRUE:
            large = Ray((self.start,), (Move(True, (1,)),)).settle(piece.sizes, [SIZE])
            require(holds(large, {}), "the sizes do not grow that way")
            need(premises, Size(Subset(side.domain, piece.within), None))


@record
class NotAmongSubsets(Rule[Member], name="not-among-subsets", proves=Member):
    """For each piece of subsets, the concept has a stray point or the wrong size; a premise covers the rest.

    A limit of sets with fewer than n points has fewer than n. `large` is such an n for an infinite concept.
    """

    strays: tuple[Point | None, ...]
    large: int

    def check(self, claim: Member, premises: tuple[Statement, ...]) -> None:
        target, concept = level(claim.family), claim.concept
        pieces, rest = subsets_in(target.hypotheses), without_subsets(target.hypotheses)
        require(not claim.holds and target.reach is Reach.MEMBERS, "it rules out single hypotheses only")
        require(len(self.strays) == len(pieces), "a piece has no reason")
        if rest.pieces:
            need(premises, Member(concept, Closure(rest) if target.closed else rest, False))
        for piece, stray in zip(pieces, self.strays, strict=True):
            if stray is not None:
                outside = stray in concept and not concept.domain.satisfies(piece.within, stray)
                require(outside, "a point is not a stray one")
            elif target.closed:
                count = _count(premises, concept)
                require(not piece.infinite, "the subsets can be that large")
                least = self.large if count is None else count
                refute("the subsets can be that large", piece.sizes, le(least, SIZE.term))
            else:
                require(not _allows(piece, _count(premises, concept)), "the piece has sets of that size")


@record
class Singletons(Rule[Hard | Separates | Member], name="singletons", proves=Hard | Separates | Member):
    """The statement holds with singletons in place of subsets, and these generate the same algebra.

    A finite set is a union of singletons. A singleton is a meet of subsets of any size ≥ 1 short of the
    whole; `sizes` names one for each piece. For hardness, each is a size that its piece stays below.
    """

    sizes: tuple[int, ...]

    def check(self, claim: Hard | Separates | Member, premises: tuple[Statement, ...]) -> None:
        if isinstance(claim, Hard):
            for piece, size in self._sized(claim.hypotheses):
                require(not piece.infinite, "the subsets are not bounded in size")
                refute("the subsets are not bounded in size", piece.sizes, le(size, SIZE.term))
            need(premises, Hard(claim.concept, with_singletons(claim.hypotheses)))
        elif isinstance(claim, Separates):
            self._check_generates(claim.hypotheses, premises)
            countable = claim.hypotheses.domain.countable
            require(countable, "singletons split all points of a countable domain only")
            need(premises, Separates(with_singletons(claim.hypotheses)))
        else:
            self._check_member(claim, premises)

    def _check_member(self, claim: Member, premises: tuple[Statement, ...]) -> None:
        target, known = level(claim.family), only(premises, Member)
        require(target.reach >= Reach.ALGEBRA, "singletons need deeper trees")
        same = level(known.family) == replace(target, hypotheses=with_singletons(target.hypotheses))
        require(same and known == replace(claim, family=known.family), "the premise says something else")
        if claim.holds:
            self._check_generates(target.hypotheses, premises)
            return
        widest = target.reach is Reach.APPROXIMABLE
        require(widest or not target.closed, "subsets have more limits than singletons")
        finite = not any(piece.infinite for piece in subsets_in(target.hypotheses))
        require(finite or (widest and claim.concept.domain.countable), "singletons do not give infinite sets")

    def _sized(self, hypotheses: Hypotheses) -> list[tuple[Subsets, int]]:
        require(len(self.sizes) == len(subsets_in(hypotheses)), "a piece has no size")
        return list(zip(subsets_in(hypotheses), self.sizes, strict=True))

    def _check_generates(self, hypotheses: Hypotheses, premises: tuple[Statement, ...]) -> None:
        for piece, size in self._sized(hypotheses):
            require(size >= 1 and _allows(piece, size), "a piece has no sets of the size named")
            within = Subset(hypotheses.domain, piece.within)
            counts = [known.count for known in premises if isinstance(known, Size) and known.subset == within]
            roomy = any(count is None or count > size for count in counts)
            require(size == 1 or roomy, "no premise shows that a piece's set is larger than the size named")
