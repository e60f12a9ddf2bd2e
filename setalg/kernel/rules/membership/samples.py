"""What finitely many labelled points show about every concept that agrees with them."""

from __future__ import annotations

from setalg.kernel.facts import Rule, Statement, only, require
from setalg.kernel.records import record
from setalg.kernel.rules.membership.depth import NoTreeOnSample, Traces
from setalg.kernel.rules.membership.trichotomy import Member
from setalg.kernel.values.domain import Point, listing
from setalg.kernel.values.family import Family
from setalg.kernel.values.levels import Reach, level


@record
class Misfit(Statement, name="misfit"):
    """No member of `family` holds all the points `inside` and none of those `outside`."""

    family: Family
    inside: tuple[Point, ...]
    outside: tuple[Point, ...]


@record
class ByTraces(Rule[Misfit], name="by-traces", proves=Misfit):
    """No tree of the depth fits the labels; or, for any depth, the sample is a pair that no trace splits."""

    def check(self, claim: Misfit, premises: tuple[Statement, ...]) -> None:
        target, known = level(claim.family), only(premises, Traces)
        same = (known.hypotheses, known.points) == (target.hypotheses, claim.inside + claim.outside)
        require(same, "the traces are those of another class or sample")
        if target.reach <= Reach.DEPTH:
            concept = listing(target.hypotheses.domain, claim.inside)
            NoTreeOnSample().check(Member(concept, claim.family, False), premises)
        else:
            require(len(claim.inside) == len(claim.outside) == 1, "the sample is not one pair")
            require(known.traces <= {0b00, 0b11}, "a hypothesis splits the pair")
