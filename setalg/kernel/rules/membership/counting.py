"""Bounds on depth by counting a concept's changes along a line, or its points. No tree is written out.

Proofs: `docs/rules/membership.md`.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import pairwise

from setalg.kernel.facts import Rule, Statement, refute, require
from setalg.kernel.logic.formulas import (
    FALSE,
    Formula,
    all_of,
    any_of,
    choose,
    differ,
    eq,
    is_linear,
    le,
    lt,
    negate,
    substitute,
    truth,
)
from setalg.kernel.logic.rays import eventually
from setalg.kernel.logic.terms import Sort, Var
from setalg.kernel.records import record
from setalg.kernel.rules.conditions import check_stump, pieces_of
from setalg.kernel.rules.membership.trichotomy import Member
from setalg.kernel.rules.sets.relations import Size
from setalg.kernel.values.derived import copies
from setalg.kernel.values.domain import Domain, Subset, in_order
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.values.levels import Level, Reach, level
from setalg.kernel.values.stump import Stump

MOST_PER_TEST = 12
"""The most changes or points of one hypothesis that these rules count."""


def changes(concept: Subset) -> list[Subset]:
    """The points just after which the concept changes, and on a dense line also those just before which it does."""
    domain = concept.domain
    require(len(domain.axes) == 1, "the domain is not a line")
    (x,) = domain.variables
    linear = all(is_linear(formula, rational=True) for formula in (domain.formula, concept.formula))
    require(linear, "changes are counted for linear conditions with rational constants only")

    def beside(formula: Formula, step: int) -> Formula:
        if x.sort is Sort.Z:
            return substitute(formula, {x: x.term + step})
        return eventually(formula, {x: step}, far=False)

    return [
        Subset(
            domain,
            all_of([beside(domain.formula, step), differ(concept.formula, beside(concept.formula, step))]),
        )
        for step in ((1,) if x.sort is Sort.Z else (1, -1))
    ]


def _size(subset: Subset, premises: Iterable[Statement]) -> float:
    counts = [known.count for known in premises if isinstance(known, Size) and known.subset == subset]
    require(bool(counts), "no premise gives a size that it counts with")
    return math.inf if counts[0] is None else counts[0]


def _bounded(claim: Member, holds: bool, per_test: int) -> Level:
    target = level(claim.family)
    require(claim.holds == holds and target.reach is Reach.DEPTH, "it proves another kind of bound")
    require(1 <= per_test <= MOST_PER_TEST, "the number for one test is out of range")
    return target


def _has_room(depth: int, tests: int) -> bool:
    """Whether a tree of the depth can have so many tests: 2^depth − 1 at most."""
    return tests.bit_length() <= depth


def fresh_points(domain: Domain, count: int) -> list[tuple[Var, ...]]:
    """The coordinates of `count` points, in fresh variables."""
    return [copies(domain.variables, f"point{at}") for at in range(count)]


def _at(domain: Domain, formula: Formula, point: Sequence[Var]) -> Formula:
    return domain.at(formula, [variable.term for variable in point])


def labelled(hypotheses: Hypotheses, body: Formula, count: int, *, alternately: bool) -> Formula:
    """That `count` points in order all lie in the set, or else lie in it and outside it by turns."""
    domain = hypotheses.domain
    points = fresh_points(domain, count)
    labels = [_at(domain, body, point) for point in points]
    return all_of(
        [
            *(_at(domain, domain.formula, point) for point in points),
            *(in_order([v.term for v in a], [v.term for v in b]) for a, b in pairwise(points)),
            *([differ(a, b) for a, b in pairwise(labels)] if alternately else labels),
        ]
    )


@record
class TooManyChanges(Rule[Member], name="too-many-changes", proves=Member):
    """A tree changes only where one of its tests does, and each test changes at most `per_test` times."""

    per_test: int

    def check(self, claim: Member, premises: tuple[Statement, ...]) -> None:
        target = _bounded(claim, False, self.per_test)
        count = sum(_size(side, premises) for side in changes(claim.concept))
        for piece in pieces_of(target.hypotheses):
            more = labelled(target.hypotheses, piece.body, self.per_test + 2, alternately=True)
            refute("a hypothesis changes more often", piece.guard, more)
        enough = isinstance(count, int) and _has_room(target.depth, -(-count // self.per_test))
        require(not enough, "a tree of that depth can change so often")


@record
class TooManyPoints(Rule[Member], name="too-many-points", proves=Member):
    """On the path that always answers no, each test removes at most `per_test` points."""

    per_test: int

    def check(self, claim: Member, premises: tuple[Statement, ...]) -> None:
        target, concept = _bounded(claim, False, self.per_test), claim.concept
        for piece in pieces_of(target.hypotheses):
            more = labelled(target.hypotheses, piece.body, self.per_test + 1, alternately=False)
            refute("a hypothesis has more points", piece.guard, more)
        for side in (concept, Subset(concept.domain, negate(concept.formula))):
            require(_size(side, premises) > target.depth * self.per_test, "the tests can remove a whole side")


@record
class Template:
    """A set in terms of `variables`, for all their values that satisfy `placed`."""

    variables: tuple[Var, ...]
    placed: Formula
    body: Formula

    def gap(self, test: Formula, complement: bool) -> Formula:
        """That the set differs at the point from the test, or from its complement."""
        return differ(differ(test, truth(complement)), self.body)

    def check_tested(self, stumps: Sequence[tuple[Stump, bool]], target: Level) -> None:
        """Require that one of the stumps is legal and is the set, or its complement where that is marked."""
        hypotheses, domain, failures = target.hypotheses, target.hypotheses.domain, []
        for at, (stump, complement) in enumerate(stumps):
            require(not stump.ray.moves, "a limit is not a hypothesis")
            check_stump(hypotheses, stump, self.variables)
            gap = self.gap(stump.body(hypotheses), complement)
            wrong = _at(domain, all_of([domain.formula, gap]), copies(domain.variables, f"wrong{at}"))
            failures.append(any_of([negate(stump.guard(hypotheses)), wrong]))
        refute("no stump is the set that a test needs", self.placed, *failures)


def cut_at_changes(concept: Subset, count: int) -> Template:
    """The set that starts outside and changes at any `count` of the concept's changes.

    Each change has a point and, on a dense line, an integer that is 1 for just after it and 0 for just before.
    """
    sides, domain = changes(concept), concept.domain
    (x,) = domain.variables
    cuts, placed, passed = [], [], []
    for at, (point,) in enumerate(fresh_points(domain, count)):
        here = [_at(domain, side.inside, [point]) for side in sides]
        if len(sides) == 1:
            cuts.append([point])
            placed.append(here[0])
            passed.append(lt(point.term, x.term))
        else:
            after = Var(f"#after{at}", Sort.Z)
            cuts.append([point, after])
            placed.append(any_of(all_of([eq(after.term, 1 - k), side]) for k, side in enumerate(here)))
            passed.append(choose(eq(after.term, 1), lt(point.term, x.term), le(point.term, x.term)))
    ordered = (in_order([v.term for v in a], [v.term for v in b]) for a, b in pairwise(cuts))
    variables = tuple(variable for cut in cuts for variable in cut)
    return Template(variables, all_of([*placed, *ordered]), reduce(differ, passed, FALSE))


@record
class SplitChanges(Rule[Member], name="split-changes", proves=Member):
    """One of the `stumps` changes at any `per_test` of the concept's changes, and one of `rest` at the remainder.

    Each test then takes its changes from the middle, and leaves half of the others to either branch.
    """

    per_test: int
    stumps: tuple[tuple[Stump, bool], ...]
    rest: tuple[tuple[Stump, bool], ...]

    def check(self, claim: Member, premises: tuple[Statement, ...]) -> None:
        target, concept, domain = _bounded(claim, True, self.per_test), claim.concept, claim.concept.domain
        count = sum(_size(side, premises) for side in changes(concept))
        require(count < math.inf, "the concept changes infinitely often")
        refute("the domain is not an interval", _gap_in(domain))
        full, remainder = divmod(int(count), self.per_test)
        require(_has_room(target.depth, full + bool(remainder)), "the depth is too small for the tests")
        cut_at_changes(concept, self.per_test).check_tested(self.stumps, target)
        if remainder:
            cut_at_changes(concept, remainder).check_tested(self.rest, target)


def _gap_in(domain: Domain) -> Formula:
    low, middle, high = fresh_points(domain, 3)
    inside = [_at(domain, domain.formula, point) for point in (low, middle, high)]
    between = lt(low[0].term, middle[0].term), lt(middle[0].term, high[0].term)
    return all_of([inside[0], negate(inside[1]), inside[2], *between])


def any_points(side: Subset, count: int) -> Template:
    """The set of any `count` points of `side`, which need not differ."""
    domain, points = side.domain, fresh_points(side.domain, count)
    is_at = (
        all_of(eq(x.term, v.term) for x, v in zip(domain.variables, point, strict=True)) for point in points
    )
    placed = all_of(_at(domain, side.inside, point) for point in points)
    return Template(tuple(variable for point in points for variable in point), placed, any_of(is_at))


@record
class ListPoints(Rule[Member], name="list-points", proves=Member):
    """One of the stumps is any `per_test` points of the concept, or of its complement. A chain tests them all."""

    per_test: int
    complement: bool
    stumps: tuple[tuple[Stump, bool], ...]

    def check(self, claim: Member, premises: tuple[Statement, ...]) -> None:
        target, concept = _bounded(claim, True, self.per_test), claim.concept
        side = Subset(concept.domain, negate(concept.formula)) if self.complement else concept
        require(_size(side, premises) <= target.depth * self.per_test, "the depth is too small for the tests")
        any_points(side, self.per_test).check_tested(self.stumps, target)
