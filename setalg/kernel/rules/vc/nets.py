"""ε-nets, ε-representative samples and empirical risk minimisers. Proofs: `docs/rules/vc.md`."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction

from setalg.kernel.facts import Rule, Statement, refute, require
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import Formula, all_of, any_of, differ, lt, negate
from setalg.kernel.logic.terms import Rational, Term
from setalg.kernel.records import record
from setalg.kernel.rules.conditions import check_points, check_stump, pieces_of
from setalg.kernel.rules.loss import masses, weighed
from setalg.kernel.rules.membership.depth import EVALUATED
from setalg.kernel.values.distribution import Distribution, mass
from setalg.kernel.values.domain import Domain, Point, Subset
from setalg.kernel.values.finite import Sample, solutions
from setalg.kernel.values.hypotheses import Hypotheses, Piece
from setalg.kernel.values.stump import Ray, Stump


@record
class Net(Statement, name="net"):
    """The sample meets every member of probability above `epsilon`; or does not, if `holds` is false."""

    hypotheses: Hypotheses
    distribution: Distribution
    sample: tuple[Point, ...]
    epsilon: Rational
    holds: bool


@record
class Representative(Statement, name="representative"):
    """Every member's frequency in the sample is within `epsilon` of its probability; or some member's is not."""

    hypotheses: Hypotheses
    distribution: Distribution
    sample: Distribution
    epsilon: Rational
    holds: bool


@record
class Minimiser(Statement, name="minimiser"):
    """`member` is a hypothesis whose loss on the sample is `loss`, and no hypothesis has less."""

    hypotheses: Hypotheses
    concept: Subset
    sample: Distribution
    member: Subset
    loss: Rational


def frequencies(sample: Distribution) -> dict[Point, Fraction]:
    """The share of each point in a sample."""
    require(not sample.series, "a sample is not finite")
    return masses(sample)


def weight_of(domain: Domain, formula: Formula, weights: Mapping[Point, Fraction]) -> tuple[Term, Formula]:
    """The total weight of the points that satisfy a formula, as `weighed` gives it."""
    return weighed((domain.at(formula, point), weight) for point, weight in weights.items())


def may_violate(claim: Net | Representative, body: Formula, terms: int) -> Formula:
    """That a set fails the claim, if all the mass past `terms` terms of a series is placed against it."""
    domain, weights = claim.hypotheses.domain, masses(claim.distribution, terms)
    rest = 1 - sum(weights.values())
    if isinstance(claim, Net):
        met = set(claim.sample)
        weight, meaning = weight_of(
            domain, body, {point: m for point, m in weights.items() if point not in met}
        )
        missed = (negate(domain.at(body, point)) for point in claim.sample)
        return all_of([*missed, meaning, lt(claim.epsilon, weight + rest)])
    for point, share in frequencies(claim.sample).items():
        weights[point] = weights.get(point, 0) - share
    excess, meaning = weight_of(domain, body, weights)
    return all_of([meaning, any_of([lt(claim.epsilon, excess + rest), lt(excess, -claim.epsilon)])])


def violates(claim: Net | Representative, formula: Formula) -> bool:
    """Whether one set fails the claim, by its exact probability."""
    budget.spend()
    if isinstance(claim, Net):
        missed = not Sample(claim.hypotheses.domain, claim.sample).mask(formula)
        return missed and mass(claim.distribution, formula) > claim.epsilon
    return abs(mass(claim.distribution, formula) - mass(claim.sample, formula)) > claim.epsilon


def listed_members(piece: Piece) -> dict[Point, Formula] | None:
    """The set for each choice of parameters, if the choices are few."""
    choices = solutions(piece.guard, piece.parameters, EVALUATED // 16)
    return None if choices is None else {v: Ray(v).settle(piece.body, piece.parameters) for v in choices}


def _check_sample(claim: Net | Representative, *, holds: bool) -> None:
    require(claim.holds == holds, "it proves the opposite only")
    masses(claim.distribution)
    if isinstance(claim, Net):
        check_points(claim.hypotheses.domain, claim.sample)
    else:
        frequencies(claim.sample)


@record
class Violator(Rule[Net | Representative], name="violator", proves=Net | Representative):
    """This member is heavy and missed, or its frequency is far from its probability."""

    stump: Stump

    def check(self, claim: Net | Representative, premises: tuple[Statement, ...]) -> None:
        _check_sample(claim, holds=False)
        check_stump(claim.hypotheses, self.stump)
        require(not self.stump.ray.moves, "a limit is not a member")
        require(
            violates(claim, self.stump.body(claim.hypotheses)), "the member does not violate the condition"
        )


@record
class NoViolator(Rule[Net | Representative], name="no-violator", proves=Net | Representative):
    """Few members are weighed exactly, and the parameters of the others have no violating values."""

    terms: int

    def check(self, claim: Net | Representative, premises: tuple[Statement, ...]) -> None:
        _check_sample(claim, holds=True)
        for piece in pieces_of(claim.hypotheses):
            if (members := listed_members(piece)) is None:
                violation = may_violate(claim, piece.body, self.terms)
                refute("a member may violate the condition", piece.guard, violation)
            else:
                violated = any(violates(claim, member) for member in members.values())
                require(not violated, "a member violates the condition")


def errs_less(piece: Piece, concept: Subset, sample: Distribution, loss: Rational) -> Formula:
    """That a member of the piece has less than this loss on the sample."""
    weight, meaning = weight_of(concept.domain, differ(piece.body, concept.formula), frequencies(sample))
    return all_of([piece.guard, meaning, lt(weight, loss)])


@record
class LeastRisk(Rule[Minimiser], name="least-risk", proves=Minimiser):
    """The member is this stump, and no parameters give a smaller loss."""

    stump: Stump

    def check(self, claim: Minimiser, premises: tuple[Statement, ...]) -> None:
        hypotheses, concept = claim.hypotheses, claim.concept
        check_stump(hypotheses, self.stump)
        require(not self.stump.ray.moves, "a limit is not a member")
        apart = differ(self.stump.body(hypotheses), claim.member.formula)
        refute("the member is not the stump", hypotheses.domain.formula, apart)
        frequencies(claim.sample)
        wrong = differ(claim.member.formula, concept.formula)
        require(mass(claim.sample, wrong) == claim.loss, "the loss is another")
        for piece in pieces_of(hypotheses):
            refute("a hypothesis has a smaller loss", errs_less(piece, concept, claim.sample, claim.loss))
