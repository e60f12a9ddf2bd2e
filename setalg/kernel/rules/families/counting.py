"""How many members a family has, and what follows from that. Proofs: `docs/rules/classes.md`."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace

from setalg import limits
from setalg.errors import Rejected, Undecided
from setalg.kernel.facts import Rule, Statement, need, only, require
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import TRUE, Formula, all_of, differ, exists, holds, negate, substitute
from setalg.kernel.logic.terms import Number, Sort, Var, maximum
from setalg.kernel.logic.unfold import unfold
from setalg.kernel.records import record
from setalg.kernel.rules.conditions import check_ray, pieces_of
from setalg.kernel.rules.families.forms import of_sort
from setalg.kernel.rules.families.inclusion import Subfamily
from setalg.kernel.rules.families.listed import (
    Table,
    generating,
    is_whole_algebra,
    level_masks,
    sample_for,
    table,
)
from setalg.kernel.rules.sets.relations import Size
from setalg.kernel.values.derived import copies, copy_of, renamed
from setalg.kernel.values.domain import Axis, Domain, Point, Subset, in_order
from setalg.kernel.values.family import Family
from setalg.kernel.values.hypotheses import SIZE, Hypotheses, Subsets
from setalg.kernel.values.levels import Level, Reach, level
from setalg.kernel.values.stump import Move, Ray

_EXPONENT = 3 * limits.LISTED
_POINTS = 20_000


@record
class FamilySize(Statement, name="family-size"):
    """The family has exactly `count` members. None stands for infinitely many."""

    family: Family
    count: int | None


def unions(atoms: int) -> int:
    """The number of unions of so many atoms."""
    if atoms > _EXPONENT:
        raise Undecided(f"it has 2^{atoms} members, and counts are written out up to 2^{_EXPONENT} only")
    return 1 << atoms


def listed_size(target: Level, known: Table) -> int:
    """The number of members of a level with finitely many atoms."""
    if target.reach is Reach.MEMBERS:
        return len(set(known.sets))
    if is_whole_algebra(target, known):
        return unions(len(known.atoms))
    return sum(1 for _ in level_masks(target, known))


@record
class ListedCount(Rule[FamilySize], name="listed-count", proves=FamilySize):
    """The `points` meet every atom, so members are counted on them. None stands for the whole domain."""

    points: tuple[Point, ...] | None

    def check(self, claim: FamilySize, premises: tuple[Statement, ...]) -> None:
        hypotheses = generating(claim.family)
        known = table(hypotheses, sample_for([hypotheses], self.points), premises)
        require(claim.count == listed_size(level(claim.family), known), "the count is another")


def step_variable(far: bool) -> Var:
    """The variable t of a drift: an integer that grows, or a rational that falls to 0."""
    return Var("#step", Sort.Z if far else Sort.Q)


@record
class Drift(Rule[FamilySize], name="drift", proves=FamilySize):
    """The hypotheses p(t) are legal in the end, and p(t) differs at the point x(t) from p(s), for all s far
    ahead of t or for all s far behind. So infinitely many of them differ."""

    piece: int
    parameters: tuple[Number, ...]
    point: tuple[Number, ...]
    far: bool

    def check(self, claim: FamilySize, premises: tuple[Statement, ...]) -> None:
        hypotheses, step = generating(claim.family), step_variable(self.far)
        require(claim.count is None, "it proves that a family is infinite only")
        require(0 <= self.piece < len(hypotheses.pieces), "it names no piece of the class")
        check_ray(Ray(self.point), hypotheses.domain.variables, [step])
        check_ray(Ray(self.parameters), pieces_of(hypotheses)[self.piece].parameters, [step])
        require(self.drifts(hypotheses), "the hypotheses are not legal, or do not keep changing")

    def drifts(self, hypotheses: Hypotheses) -> bool:
        """Whether the condition holds, for well-sorted terms."""
        piece, domain, step = pieces_of(hypotheses)[self.piece], hypotheses.domain, step_variable(self.far)
        (other,), onwards = copies([step], "other"), Ray((0,), (Move(self.far, (1,)),))

        def in_the_end(formula: Formula, *order: Var) -> bool:
            formula = unfold(formula)
            for variable in order:
                formula = onwards.settle(formula, [variable])
            return holds(formula, {})

        values = dict(zip(piece.parameters, self.parameters, strict=True))
        body = substitute(piece.body, values)
        legal = all_of([substitute(piece.guard, values), domain.at(domain.formula, self.point)])
        gap = differ(domain.at(body, self.point), domain.at(renamed(body, [step], [other]), self.point))
        return in_the_end(legal, step) and (in_the_end(gap, step, other) or in_the_end(gap, other, step))


def simpler(before: Sequence[Var], after: Sequence[Var]) -> Formula:
    """The first tuple comes earlier, when each place is ordered 0, 1, −1, 2, −2, … This well-orders ℤ^k."""

    def key(variables: Sequence[Var]) -> list[Number]:
        return [part for v in variables for part in (maximum(v.term, -v.term), -v.term)]

    return in_order(key(before), key(after))


def unsplit(hypotheses: Hypotheses, others: Sequence[Var]) -> Formula:
    """That no hypothesis splits the point from the point `others`."""
    coordinates = hypotheses.domain.variables
    tests = (copy_of(piece, "test") for piece in pieces_of(hypotheses))
    return all_of(
        negate(exists(t.parameters, all_of([t.guard, differ(t.body, renamed(t.body, coordinates, others))])))
        for t in tests
    )


def first_ones(target: Level) -> Subset:
    """A set of integers with a point for each member of a class, or for each atom of an algebra."""
    hypotheses, domain = target.hypotheses, target.hypotheses.domain
    coordinates = domain.variables
    if target.reach is not Reach.MEMBERS:
        require(all(v.sort is Sort.Z for v in coordinates), "the points are not integers")
        others = copies(coordinates, "other")
        mate = [renamed(domain.formula, coordinates, others), simpler(others, coordinates)]
        return Subset(domain, negate(exists(others, all_of([*mate, unsplit(hypotheses, others)]))))
    own, rival = copy_of(hypotheses.merged, "own"), copy_of(hypotheses.merged, "rival")
    require(
        bool(own.parameters) and own.parameters == tuple(of_sort(own, Sort.Z)), "a parameter is no integer"
    )
    points = copies(coordinates, "point")
    gap = renamed(all_of([domain.formula, differ(own.body, rival.body)]), coordinates, points)
    earlier = all_of([rival.guard, simpler(rival.parameters, own.parameters), negate(exists(points, gap))])
    choices = Domain((Axis(Sort.Z),) * len(own.parameters), TRUE)
    first = all_of([own.guard, negate(exists(rival.parameters, earlier))])
    return Subset(choices, renamed(first, own.parameters, choices.variables))


@record
class FirstOnes(Rule[FamilySize], name="first-ones", proves=FamilySize):
    """Each member has one simplest choice of parameters, and each atom one simplest point. Count those."""

    def check(self, claim: FamilySize, premises: tuple[Statement, ...]) -> None:
        target, known = level(claim.family), only(premises, Size)
        require(target.reach is not Reach.DEPTH, "it does not count trees of one depth")
        require(known.subset == first_ones(target), "the premise counts another set")
        listed = target.reach is Reach.MEMBERS or known.count is None
        require(claim.count == (known.count if listed else unions(known.count or 0)), "the count is another")


def subsets_size(subsets: Subsets, points: int | None, size: int) -> int | None:
    """The number of such subsets of so many points. Of infinitely many, `size` must be an allowed one."""
    if points is None:
        require(
            subsets.infinite or (size > 0 and holds(subsets.sizes, {SIZE: size})), "the size is not allowed"
        )
        return None
    if subsets.sizes == TRUE:
        return unions(points)
    if points > _POINTS:
        raise Undecided(f"subsets of given sizes are counted among at most {_POINTS:,} points")
    count = 0
    for chosen in range(points + 1):
        budget.spend()
        count += math.comb(points, chosen) if holds(subsets.sizes, {SIZE: chosen}) else 0
    return count


@record
class Binomial(Rule[FamilySize], name="binomial", proves=FamilySize):
    """A piece of arbitrary subsets is counted by binomial coefficients, or makes the family infinite."""

    piece: int
    size: int

    def check(self, claim: FamilySize, premises: tuple[Statement, ...]) -> None:
        hypotheses, known = generating(claim.family), only(premises, Size)
        subsets = hypotheses.pieces[self.piece] if 0 <= self.piece < len(hypotheses.pieces) else None
        if not isinstance(subsets, Subsets):
            raise Rejected("it names no piece of arbitrary subsets")
        require(known.subset == Subset(hypotheses.domain, subsets.within), "the premise counts another set")
        require(claim.count == subsets_size(subsets, known.count, self.size), "the count is another")
        alone = level(claim.family).reach is Reach.MEMBERS and len(hypotheses.pieces) == 1
        require(claim.count is None or alone, "the family has other members")


@record
class Collapse(Rule[Subfamily], name="collapse", proves=Subfamily):
    """Over a finite class, limits add nothing and σ is Alg."""

    def check(self, claim: Subfamily, premises: tuple[Statement, ...]) -> None:
        small, known = level(claim.small), only(premises, FamilySize)
        require(known.count is not None, "the class is not known to be finite")
        require(generating(known.family) == small.hypotheses, "the premise counts another class")
        finite = replace(small, closed=False, reach=min(small.reach, Reach.ALGEBRA))
        require(claim.holds and finite.within(level(claim.large)), "the families are not nested that way")


@record
class Uncountable(Rule[Subfamily], name="uncountable", proves=Subfamily):
    """An infinite σ-algebra is uncountable, and there are countably many trees over a countable class."""

    def check(self, claim: Subfamily, premises: tuple[Statement, ...]) -> None:
        large = level(claim.large)
        require(not claim.holds and level(claim.small).reach >= Reach.SIGMA, "it is for a σ-algebra only")
        need(premises, FamilySize(claim.small, None))
        real = any(of_sort(piece, Sort.R) for piece in pieces_of(large.hypotheses))
        require(not real and not large.holds_limits, "the other family may be uncountable")
