"""Losses, least errors, depth under a distribution, and the edge. Proofs: `docs/rules/loss.md`."""

from __future__ import annotations

import heapq
import math
from collections.abc import Iterable
from fractions import Fraction
from functools import cache

from setalg import limits
from setalg.errors import InputError, Rejected
from setalg.kernel.facts import Rule, Statement, need, only, refute, require
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import Formula, all_of, choose, differ, le, lt, negate
from setalg.kernel.logic.solver import impossible
from setalg.kernel.logic.terms import Rational, Sort, Term, Var, total
from setalg.kernel.records import record
from setalg.kernel.rules.membership.depth import Traces, rival
from setalg.kernel.rules.membership.trichotomy import Hard, Member
from setalg.kernel.values.distribution import Distribution, check, head, mass
from setalg.kernel.values.domain import Point, Subset
from setalg.kernel.values.family import Algebra, Closure, Family
from setalg.kernel.values.finite import Sample, refine, stumps_of
from setalg.kernel.values.levels import Reach, level


def masses(distribution: Distribution, terms: int = 0) -> dict[Point, Fraction]:
    """Require a distribution, and give its listed masses with so many terms of each series."""
    require(0 <= terms <= limits.LISTED, "the number of terms is out of range")
    try:
        check(distribution)
    except InputError as error:
        raise Rejected(error.message) from None
    return head(distribution, terms)


def weighed(conditions: Iterable[tuple[Formula, Rational]]) -> tuple[Term, Formula]:
    """The total weight of the conditions that hold, as a term in new variables, and their definition."""
    shares, meanings = [], []
    for at, (condition, weight) in enumerate(conditions):
        budget.spend()
        share = Var(f"#share{at}", Sort.Q).term
        shares.append(share * weight)
        meanings += [le(0, share), le(share, 1), choose(condition, le(1, share), le(share, 0))]
    return total(shares), all_of(meanings)


HALF = Fraction(1, 2)


@record
class Probability(Statement, name="probability"):
    """P(subset) = value."""

    subset: Subset
    distribution: Distribution
    value: Rational


@record
class Achieves(Statement, name="achieves"):
    """Some member of `family` has a loss of at most `error`."""

    concept: Subset
    family: Family
    distribution: Distribution
    error: Rational


@record
class ErrsAtLeast(Statement, name="errs-at-least"):
    """Every member of `family` has a loss of at least `error`."""

    concept: Subset
    family: Family
    distribution: Distribution
    error: Rational


@record
class ApproximateDepth(Statement, name="approximate-depth"):
    """The least depth of a tree over `family` with a loss of at most `error`. None stands for no tree."""

    concept: Subset
    family: Family
    distribution: Distribution
    error: Rational
    depth: int | None


@record
class Edge(Statement, name="edge"):
    """The supremum over distributions of the least error in `family` is ½ − `edge`."""

    concept: Subset
    family: Family
    edge: Rational


@record
class Summation(Rule[Probability], name="summation", proves=Probability):
    """The listed masses are added, and each series is summed in closed form."""

    def check(self, claim: Probability, premises: tuple[Statement, ...]) -> None:
        masses(claim.distribution)
        require(mass(claim.distribution, claim.subset.formula) == claim.value, "the masses have another sum")


@record
class Approximation(Rule[Achieves], name="approximation", proves=Achieves):
    """A member's loss is summed exactly; or, given `terms`, the rest of each series counts as lost."""

    terms: int | None

    def check(self, claim: Achieves, premises: tuple[Statement, ...]) -> None:
        member = only(premises, Member).concept
        need(premises, Member(member, claim.family, True))
        wrong, head = (
            differ(member.formula, claim.concept.formula),
            masses(claim.distribution, self.terms or 0),
        )
        right = (weight for point, weight in head.items() if not member.domain.satisfies(wrong, point))
        loss = mass(claim.distribution, wrong) if self.terms is None else 1 - sum(right)
        require(loss <= claim.error, "the member's loss is larger")


def _weighted(
    claim: ErrsAtLeast, premises: tuple[Statement, ...], terms: int
) -> tuple[Sample, frozenset[int], list[int], int]:
    """The head's points, the traces on them, and their masses and the claimed error in a common unit."""
    known, head = only(premises, Traces), masses(claim.distribution, terms)
    require(known.hypotheses == level(claim.family).hypotheses, "the traces are those of another class")
    require(known.points == tuple(head), "the traces are on other points")
    unit = math.lcm(*(weight.denominator for weight in head.values()))
    weights = [int(weight * unit) for weight in head.values()]
    return Sample(claim.concept.domain, head), known.traces, weights, math.ceil(claim.error * unit)


@record
class Recount(Rule[ErrsAtLeast], name="recount", proves=ErrsAtLeast):
    """On the listed masses and the first `terms` of each series, no use of the traces errs less."""

    terms: int

    def check(self, claim: ErrsAtLeast, premises: tuple[Statement, ...]) -> None:
        sample, traces, weights, wanted = _weighted(claim, premises, self.terms)
        target, count = level(claim.family), _Count(weights, sample.mask(claim.concept.formula))
        if target.reach is Reach.MEMBERS:
            least = min((count.weight(trace ^ count.positive) for trace in traces), default=wanted)
        elif target.reach is Reach.DEPTH:
            least = count.least(sample.everything, traces, target.depth, wanted)
        else:
            least = sum(map(count.leaf, refine([sample.everything], *traces)))
        require(least >= wanted, "a member of the family errs less")


@record
class Unimprovable(Rule[ErrsAtLeast], name="unimprovable", proves=ErrsAtLeast):
    """No tree beats a given one on an infinite support.

    One that differs from it at one of the first `fixed` points errs too much on the first `terms` already.
    One that does not is right nowhere that the given one is wrong.
    """

    terms: int
    fixed: int

    def check(self, claim: ErrsAtLeast, premises: tuple[Statement, ...]) -> None:
        sample, traces, weights, wanted = _weighted(claim, premises, self.terms)
        target, domain, best = level(claim.family), sample.domain, only(premises, Member).concept
        require(target.reach is Reach.DEPTH and bool(traces), "it is about trees over a class with members")
        require(best.domain == domain, "the tree lies in another domain")
        require(0 <= self.fixed <= len(weights), "the number of fixed points is out of range")
        wrong = differ(best.formula, claim.concept.formula)
        require(claim.error <= mass(claim.distribution, wrong), "the given tree errs less")
        positive, missed = sample.mask(claim.concept.formula), sample.mask(wrong)
        for at in range(self.fixed):
            flipped = ~missed & 1 << at
            count = _Count([*weights[:at], max(0, wanted), *weights[at + 1 :]], positive ^ flipped)
            rest = wanted - (weights[at] if flipped else 0)
            least = count.least(sample.everything, traces, target.depth, rest)
            require(least >= rest, "a tree that differs at a fixed point may err less")
        other = rival(target, limits=False)
        apart = differ(other.body, best.formula)
        agrees = (negate(domain.at(apart, point)) for point in sample.points[: self.fixed])
        better = all_of([domain.formula, wrong, apart])
        refute("a tree that agrees at the fixed points is better somewhere", other.guard, *agrees, better)


class _Count:
    """Errors of trees on weighted rows, with sets of rows as bits."""

    def __init__(self, weights: list[int], positive: int) -> None:
        alike: dict[int, int] = {}
        for at, weight in enumerate(weights):
            alike[weight] = alike.get(weight, 0) | 1 << at
        self.positive = positive
        self.weight = cache(lambda rows: sum(w * (rows & mask).bit_count() for w, mask in alike.items()))
        self._seen: dict[tuple[int, int], tuple[int, bool]] = {}

    def leaf(self, rows: int) -> int:
        """The error of the better leaf."""
        return min(self.weight(rows & self.positive), self.weight(rows & ~self.positive))

    def least(self, rows: int, tests: frozenset[int], depth: int, cap: int) -> int:
        """The least error of a tree of at most `depth`, or `cap` if that is smaller."""
        best = min(cap, self.leaf(rows))
        if depth == 0 or best <= 0:
            return best
        bound, exact = self._seen.get((rows, depth), (0, False))
        if exact or bound >= best:
            return min(bound, best)
        budget.spend(10 * len(tests))
        sides = frozenset(min(test & rows, ~test & rows, key=int.bit_count) for test in tests) - {0}
        if self._peeled(rows, sides, depth) < best:
            for side in sides:
                rest = self.least(rows ^ side, sides, depth - 1, best)
                best = rest + self.least(side, sides, depth - 1, best - rest)
        self._seen[rows, depth] = best, best < cap
        return best

    def _peeled(self, rows: int, sides: frozenset[int], depth: int) -> int:
        """A lower bound: the path that avoids every small side loses at most `depth` of them."""
        return min(
            self.weight(wrong) - sum(heapq.nlargest(depth, [self.weight(wrong & side) for side in sides]))
            for wrong in (rows & self.positive, rows & ~self.positive)
        )


def _finite_premise(claim: ErrsAtLeast, premises: tuple[Statement, ...]) -> ErrsAtLeast:
    known = only(premises, ErrsAtLeast)
    require((known.concept, known.family) == (claim.concept, claim.family), "the premise says something else")
    require(not known.distribution.series, "the premise's distribution is not listed")
    return known


@record
class Component(Rule[ErrsAtLeast], name="component", proves=ErrsAtLeast):
    """If P ≥ share·Q at every point, every loss under P is at least `share` times the loss under Q."""

    share: Rational

    def check(self, claim: ErrsAtLeast, premises: tuple[Statement, ...]) -> None:
        known, head = _finite_premise(claim, premises), masses(claim.distribution)
        covered = all(head.get(point, 0) >= self.share * m for point, m in masses(known.distribution).items())
        require(self.share >= 0 and covered, "the distribution does not hold that share of the other")
        require(claim.error <= self.share * known.error, "the share of the error is smaller")


@record
class SameCells(Rule[ErrsAtLeast], name="same-cells", proves=ErrsAtLeast):
    """Losses depend only on the masses of the cells that a listed class and the concept cut out."""

    def check(self, claim: ErrsAtLeast, premises: tuple[Statement, ...]) -> None:
        known, hypotheses = _finite_premise(claim, premises), level(claim.family).hypotheses
        stumps, domain = stumps_of(hypotheses), hypotheses.domain
        require(stumps is not None, "the class cannot be listed")
        masses(claim.distribution)
        cuts = [claim.concept.formula, *(stump.body(hypotheses) for stump in stumps or ())]
        for point, _ in known.distribution.masses:
            cell = all_of(cut if domain.satisfies(cut, point) else negate(cut) for cut in cuts)
            same = mass(claim.distribution, cell) == mass(known.distribution, cell)
            require(same, "a cell has different masses")
        require(claim.error <= known.error, "the premise's error is smaller")


@record
class Shallowest(Rule[ApproximateDepth], name="shallowest", proves=ApproximateDepth):
    """A tree of the depth reaches the error, and every shallower one errs more."""

    def check(self, claim: ApproximateDepth, premises: tuple[Statement, ...]) -> None:
        def about(known: Achieves | ErrsAtLeast, depth: int | None) -> None:
            wanted = (claim.concept, Algebra(claim.family, depth), claim.distribution)
            require(
                (known.concept, known.family, known.distribution) == wanted, "a premise says something else"
            )

        if claim.depth is not None:
            about(upper := only(premises, Achieves), claim.depth)
            require(upper.error <= claim.error, "the tree does not reach the error")
        if claim.depth != 0:
            about(lower := only(premises, ErrsAtLeast), None if claim.depth is None else claim.depth - 1)
            require(lower.error > claim.error, "a shallower tree may reach the error")


def outvoted(concept: Subset, members: list[Formula], weights: list[Rational], value: Rational) -> Formula:
    """That at a point the members that err weigh more than `value`."""
    weight, meaning = weighed(
        zip((differ(member, concept.formula) for member in members), weights, strict=True)
    )
    return all_of([meaning, lt(value, weight)])


@record
class Minimax(Rule[Edge], name="minimax", proves=Edge):
    """A mixture of members, or of limits, errs nowhere more than one distribution makes them all err."""

    weights: tuple[Rational, ...]

    def check(self, claim: Edge, premises: tuple[Statement, ...]) -> None:
        concept, target, value = claim.concept, level(claim.family), HALF - claim.edge
        require(not impossible(concept.domain.formula), "an empty domain has no distribution")
        members = [premise for premise in premises if isinstance(premise, Member)]
        limit = level(Closure(claim.family))
        require(all(m.holds and level(m.family).within(limit) for m in members), "a set is not in the family")
        require(len(members) == len(self.weights), "each member needs one weight")
        require(sum(self.weights) == 1 and min(self.weights) >= 0, "the weights are not a mixture")
        formulas = [member.concept.formula for member in members]
        too_much = outvoted(concept, formulas, list(self.weights), value)
        refute("the mixture errs more at some point", concept.domain.formula, too_much)
        if Hard(concept, target.hypotheses) in premises and target.reach <= Reach.DEPTH:
            require(value == HALF, "a hard concept has the edge 0")
        elif value != 0:
            known = only(premises, ErrsAtLeast)
            require(
                (known.concept, known.family) == (concept, claim.family), "the premise says something else"
            )
            require(known.error >= value, "the distribution does not force that error")
