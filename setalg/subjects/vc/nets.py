"""ε-nets, ε-representative samples and empirical risk minimisation, for a class taken as a set system.

A sample with repeats is the distribution of its frequencies.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import count

from setalg.errors import InputError, Undecided
from setalg.kernel.facts import prove
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import differ
from setalg.kernel.logic.solver import solve, values_of
from setalg.kernel.logic.terms import Rational
from setalg.kernel.rules.vc.nets import (
    LeastRisk,
    Minimiser,
    Net,
    NoViolator,
    Representative,
    Violator,
    errs_less,
    listed_members,
    may_violate,
    violates,
)
from setalg.kernel.values.distribution import Distribution, check, empirical, head, mass
from setalg.kernel.values.domain import Point, Subset, listing
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.values.stump import Ray, Stump
from setalg.solve.simplify import simplify
from setalg.solve.verdict import Verdict, decision
from setalg.subjects.loss.distributions import quantiles
from setalg.subjects.loss.distributions import sample as draw
from setalg.subjects.proportions import check_share
from setalg.subjects.vc.labellings import pieces
from setalg.subjects.vc.shattering import check_inside

_TERMS = (16, 64, 256, 1024)


def _check_finite(sample: Distribution) -> None:
    if sample.series:
        raise InputError(
            "a sample must list its points", hint="Write uniform({1, 4, 7}) or {1 -> 2/3, 4 -> 1/3}."
        )


def _search(claim: Net | Representative) -> Violator | NoViolator:
    """A member that violates the claim, or enough terms of the distribution to show that none does."""
    check(claim.distribution)
    enough = 0
    for at, piece in enumerate(pieces(claim.hypotheses)):
        if (members := listed_members(piece)) is not None:
            if (values := next((v for v, one in members.items() if violates(claim, one)), None)) is not None:
                return Violator(Stump(at, Ray(values)))
            continue
        for terms in _TERMS:
            if (model := solve(piece.guard, may_violate(claim, piece.body, terms))) is None:
                enough = max(enough, terms)
                break
            if violates(
                claim, (stump := Stump(at, Ray(values_of(piece.parameters, model)))).body(claim.hypotheses)
            ):
                return Violator(stump)
        else:
            raise Undecided(f"some member is too close to ε for the first {_TERMS[-1]} masses to tell")
    return NoViolator(enough)


def _decided(claim: Net | Representative) -> Verdict[bool]:
    rule = _search(claim)
    return Verdict(holds := isinstance(rule, NoViolator), (prove(replace(claim, holds=holds), rule),))


@decision
def is_net(
    points: Sequence[Point], hypotheses: Hypotheses, distribution: Distribution, epsilon: Rational
) -> Verdict[bool]:
    """Whether the points meet every member of probability above ε. The evidence for no is such a member."""
    check_share("ε", epsilon)
    check_inside(hypotheses.domain, points)
    return _decided(Net(hypotheses, distribution, tuple(points), epsilon, True))


@decision
def is_representative(
    sample: Distribution, hypotheses: Hypotheses, distribution: Distribution, epsilon: Rational
) -> Verdict[bool]:
    """Whether every member's frequency in the sample is within ε of its probability."""
    check_share("ε", epsilon)
    _check_finite(sample)
    return _decided(Representative(hypotheses, distribution, sample, epsilon, True))


def _sweep(weights: dict[Point, Fraction], epsilon: Rational) -> list[Point]:
    """The points at which the weight since the one before passes ε, in lexicographic order."""
    chosen, since = list[Point](), Fraction(0)
    for point in sorted(weights):
        since += weights[point]
        if since > epsilon:
            chosen, since = [*chosen, point], Fraction(0)
    return chosen


def _bulk(distribution: Distribution, epsilon: Rational) -> dict[Point, Fraction]:
    """Points that hold all the mass but less than ε/4."""
    heads = (head(distribution, 1 << step) for step in count(3))
    return next(weights for weights in heads if 1 - sum(weights.values()) < epsilon / Fraction(4))


@decision
def small_net(hypotheses: Hypotheses, distribution: Distribution, epsilon: Rational) -> Verdict[Subset]:
    """An ε-net from which no point can be dropped: add the median of a missed heavy member until there is none."""
    check_share("ε", epsilon)
    domain, weights = hypotheses.domain, _bulk(distribution, epsilon)

    def claim(points: Sequence[Point]) -> Net:
        return Net(hypotheses, distribution, tuple(sorted(points)), epsilon, True)

    def completed(points: list[Point]) -> list[Point]:
        while isinstance(rule := _search(claim(points)), Violator):
            body = rule.stump.body(hypotheses)
            points += quantiles(
                {point: m for point, m in weights.items() if domain.satisfies(body, point)}, 1
            )
            budget.progress("points of the net", len(points))
        for point in list(points):
            if isinstance(_search(claim([other for other in points if other != point])), NoViolator):
                points.remove(point)
        return points

    best = min(completed([]), completed(_sweep(weights, epsilon)), key=len)
    return Verdict(listing(domain, best), _decided(claim(best)).facts)


@decision
def small_sample(
    hypotheses: Hypotheses, distribution: Distribution, epsilon: Rational
) -> Verdict[Distribution]:
    """A small ε-representative sample: the first that passes among quantiles and seeded draws of growing size."""
    check_share("ε", epsilon)
    weights, size = _bulk(distribution, epsilon), 0
    while True:
        size += 1 + size // 8
        budget.progress("points of the sample", size)
        for points in (quantiles(weights, size), draw(distribution, size, size)):
            sample = empirical(hypotheses.domain, sorted(points))
            if (verdict := _decided(Representative(hypotheses, distribution, sample, epsilon, True))).answer:
                return Verdict(sample, verdict.facts)


@decision
def minimiser(hypotheses: Hypotheses, concept: Subset, sample: Distribution) -> Verdict[Subset]:
    """A hypothesis with the least loss on a sample that the concept labels."""
    _check_finite(sample)
    best, loss = None, Fraction(2)
    for at, piece in enumerate(pieces(hypotheses)):
        while loss and (model := solve(errs_less(piece, concept, sample, loss))) is not None:
            best = Stump(at, Ray(values_of(piece.parameters, model)))
            before, loss = loss, mass(sample, differ(best.body(hypotheses), concept.formula))
            if loss >= before:
                raise Undecided(
                    "a member needs parameters that setalg cannot write exactly; try linear conditions"
                )
    if best is None:
        raise InputError("the class is empty, so no hypothesis minimises the loss")
    member = simplify(Subset(hypotheses.domain, best.body(hypotheses)))
    return Verdict(member, (prove(Minimiser(hypotheses, concept, sample, member, loss), LeastRisk(best)),))
