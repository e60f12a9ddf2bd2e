"""σ(H) and approximability where the domain may be uncountable. Proofs: `docs/rules/reals.md`."""

from __future__ import annotations

from setalg.kernel.facts import Rule, Statement, need, refute, require
from setalg.kernel.logic.formulas import Formula, all_of, any_of, differ, lt, ne, negate
from setalg.kernel.logic.rays import eventually
from setalg.kernel.logic.terms import Sort, Var
from setalg.kernel.logic.unfold import unfold
from setalg.kernel.records import record
from setalg.kernel.rules.conditions import (
    check_countable,
    check_ray,
    check_stump,
    is_borel,
    opened,
    pieces_of,
)
from setalg.kernel.rules.membership.trichotomy import Member
from setalg.kernel.values.derived import copies, renamed
from setalg.kernel.values.domain import Domain, Point
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.values.levels import Reach, level
from setalg.kernel.values.stump import Ray, Stump

TIME = Var("#t", Sort.R)
"""The position on a curve, between 0 and 1."""


@record
class Separates(Statement, name="separates"):
    """Countably many Borel hypotheses together split every two points of the domain."""

    hypotheses: Hypotheses


def two_points(domain: Domain) -> tuple[tuple[Var, ...], tuple[Var, ...], Formula]:
    """The variables of two points, and the condition that they lie in the domain and differ."""
    left, right = (copies(domain.variables, side) for side in ("in", "out"))
    apart = any_of(ne(a.term, b.term) for a, b in zip(left, right, strict=True))
    return (
        left,
        right,
        all_of([*(renamed(domain.formula, domain.variables, s) for s in (left, right)), apart]),
    )


@record
class EveryPair(Rule[Separates], name="every-pair", proves=Separates):
    """Any two points are split by one of the stumps, whose parameters are terms in the two."""

    stumps: tuple[Stump, ...]

    def check(self, claim: Separates, premises: tuple[Statement, ...]) -> None:
        hypotheses, domain = claim.hypotheses, claim.hypotheses.domain
        left, right, distinct = two_points(domain)
        unsplit = [distinct]
        for stump in self.stumps:
            check_stump(hypotheses, stump, (*left, *right))
            if not domain.countable:
                check_countable(hypotheses, stump)
            sides = (renamed(stump.body(hypotheses), domain.variables, side) for side in (left, right))
            unsplit.append(negate(all_of([stump.guard(hypotheses), differ(*sides)])))
        refute("two points are split by none of the stumps", *unsplit)


@record
class EveryConcept(Rule[Member], name="every-concept", proves=Member):
    """Countably many Borel sets that split all points generate every Borel set."""

    def check(self, claim: Member, premises: tuple[Statement, ...]) -> None:
        target, concept = level(claim.family), claim.concept
        require(claim.holds and target.reach >= Reach.SIGMA, "it proves membership in a σ-algebra only")
        require(concept.domain.countable or is_borel(concept.inside), "the concept is not known to be Borel")
        need(premises, Separates(target.hypotheses))


@record
class CountableUnion(Rule[Member], name="countable-union", proves=Member):
    """The concept, or its complement, is {x : ∃ q. φ(x, q)}, and each slice that is not empty is stump(q)."""

    stump: Stump
    complement: bool

    def check(self, claim: Member, premises: tuple[Statement, ...]) -> None:
        target, concept, domain = level(claim.family), claim.concept, claim.concept.domain
        require(claim.holds and target.reach >= Reach.SIGMA, "it proves membership in a σ-algebra only")
        piece, indices = opened(negate(concept.formula) if self.complement else concept.formula)
        require(all(index.sort is not Sort.R for index in indices), "the union is not countable")
        check_stump(target.hypotheses, self.stump, indices)
        inhabited = renamed(all_of([domain.formula, piece]), domain.variables, copies(domain.variables, "in"))
        refute("a slice has no legal stump", inhabited, negate(self.stump.guard(target.hypotheses)))
        gap = differ(piece, self.stump.body(target.hypotheses))
        refute("a slice is not its stump", inhabited, domain.formula, gap)


@record
class CurveOfPairs(Rule[Member], name="curve-of-pairs", proves=Member):
    """A pair across the concept for each t in (0, 1), of which no hypothesis splits a whole interval.

    Then each splits countably many. With t uniform and a fair coin for the side, every tree errs ½.
    """

    inside: Point
    outside: Point

    def check(self, claim: Member, premises: tuple[Statement, ...]) -> None:
        target, concept, domain = level(claim.family), claim.concept, claim.concept.domain
        require(not claim.holds, "it proves non-membership only")
        between = all_of([lt(0, TIME.term), lt(TIME.term, 1)])
        for curve, side in ((self.inside, concept.inside), (self.outside, concept.outside)):
            check_ray(Ray(curve), domain.variables, [TIME])
            refute("a curve leaves its side", between, negate(domain.at(side, curve)))
        for piece in pieces_of(target.hypotheses):
            split = unfold(differ(domain.at(piece.body, self.inside), domain.at(piece.body, self.outside)))
            lasting = eventually(split, {TIME: 1}, far=False)
            refute("a hypothesis splits an interval of the pairs", piece.guard, between, lasting)
