"""Concepts that can be evaluated at a point but not reasoned about: the primes, or a Python function."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from itertools import count, islice

from setalg.errors import Rejected, Undecided
from setalg.kernel.facts import Fact, prove
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import TRUE
from setalg.kernel.logic.solver import Model
from setalg.kernel.logic.terms import Sort
from setalg.kernel.rules.membership.reals import Separates
from setalg.kernel.rules.membership.samples import ByTraces, Misfit
from setalg.kernel.rules.membership.subsets import with_singletons
from setalg.kernel.rules.membership.trichotomy import Member, Unsplit
from setalg.kernel.values.domain import Axis, Domain, Point, Subset
from setalg.kernel.values.family import Algebra, Closure
from setalg.kernel.values.hypotheses import Hypotheses, Subsets
from setalg.kernel.values.stump import Ray
from setalg.solve.iteration import members
from setalg.solve.scheduler import accepted
from setalg.solve.verdict import Verdict, decision
from setalg.subjects.membership import work
from setalg.subjects.membership.nonlinear.separation import Separation
from setalg.subjects.membership.nonlinear.sigma import separates
from setalg.subjects.membership.subsets import from_singletons
from setalg.subjects.membership.traces import traces

SAMPLED = 200
"""The number of points at which a concept is evaluated, unless others are given."""

_FIRST_SAMPLE = 4


def first_points(domain: Domain, most: int = SAMPLED) -> list[Point]:
    """The first points of a domain; on a real one, the first with rational coordinates."""
    axes = tuple(Axis(Sort.Q) if axis.sort is Sort.R else axis for axis in domain.axes)
    countable = Domain(axes)
    formula = domain.at(domain.formula, [variable.term for variable in countable.variables])
    return list(islice(members(Subset(countable, formula)), most))


def unsplit_pair(hypotheses: Hypotheses, labels: dict[Point, bool]) -> tuple[Point, Point] | None:
    """Two of the points, the first labelled 1 and the second 0, that no hypothesis splits."""
    search, domain, blocks = Separation(hypotheses, TRUE), hypotheses.domain, [list(labels)]
    while blocks:
        block = blocks.pop()
        sides = [[point for point in block if labels[point] is label] for label in (True, False)]
        if all(sides):
            pair = sides[0][0], sides[1][0]
            stump = search.constant_stump(Model(zip(search.pair, (*pair[0], *pair[1]), strict=True)))
            if stump is None:
                return pair
            body = stump.body(hypotheses)
            halves = [
                [point for point in block if domain.satisfies(body, point) is side] for side in (True, False)
            ]
            blocks += halves if all(halves) else []
    return None


def by_evaluation(concept: Subset, hypotheses: Hypotheses) -> Fact | None:
    """Case 1, by an unsplit pair among the first points of the domain."""
    pair = unsplit_pair(hypotheses, {point: point in concept for point in first_points(concept.domain)})
    return pair and accepted(Member(concept, Closure(Algebra(hypotheses)), False), [Unsplit(*map(Ray, pair))])


@decision
def splits_all_points(hypotheses: Hypotheses) -> Verdict[bool]:
    """Yes, if countably many hypotheses are found that split every two points; otherwise undecided."""
    if any(isinstance(piece, Subsets) for piece in hypotheses.pieces):
        known = separates(with_singletons(hypotheses))
        fact = known and from_singletons(Separates(hypotheses), hypotheses, known)
    else:
        fact = separates(hypotheses)
    return (
        Verdict(True, (fact,))
        if fact
        else Verdict(None, reason="countably many hypotheses that split every two points were not found")
    )


@decision
def misfit(hypotheses: Hypotheses, *, labels: dict[Point, bool]) -> Verdict[bool]:
    """Yes, with the strongest `Misfit` found: an unsplit pair, or the greatest depth that is too small."""
    if pair := budget.attempt(partial(unsplit_pair, hypotheses, labels), work.PAIR_IN_SAMPLE):
        known = traces(hypotheses, pair)
        claim = Misfit(Closure(Algebra(hypotheses)), pair[:1], pair[1:])
        if known.answer is not None and (fact := accepted(claim, [ByTraces()], known.facts[0])):
            return Verdict(True, (fact,))
    found: list[Fact] = []
    budget.attempt(partial(_deepen, hypotheses, labels, found), work.DEPTH_ON_SAMPLE)
    return (
        Verdict(True, (found[-1],))
        if found
        else Verdict(
            None,
            reason="the concept has one label at all the points that were tried; give points with both labels",
        )
    )


def _deepen(hypotheses: Hypotheses, labels: dict[Point, bool], found: list[Fact]) -> None:
    """Rule out one depth after another, on ever more points of each label."""
    sides: Sequence[list[Point]] = [[p for p in labels if labels[p] is label] for label in (True, False)]
    size, known = _FIRST_SAMPLE // 2, None
    for depth in count():
        while True:
            inside, outside = (tuple(side[:size]) for side in sides)
            if (known := known or traces(hypotheses, inside + outside)).answer is None:
                raise Undecided(known.reason)
            try:
                found.append(
                    prove(
                        Misfit(Algebra(Closure(hypotheses), depth), inside, outside),
                        ByTraces(),
                        known.facts[0],
                    )
                )
                break
            except Rejected:
                if size >= max(map(len, sides)):
                    return
                size, known = size * 3 // 2, None
