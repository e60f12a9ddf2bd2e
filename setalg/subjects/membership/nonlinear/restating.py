"""Answers by way of an easier problem that is the same: a linear concept, or a class with rational parameters."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import combinations

from setalg.errors import Rejected
from setalg.kernel.facts import Fact, prove
from setalg.kernel.logic.terms import Sort
from setalg.kernel.rules.membership.restating import EqualConcept, RationalParameters
from setalg.kernel.rules.membership.trichotomy import ByTree, Hard, Member
from setalg.kernel.rules.sets.relations import Related
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.family import Family, Sigma
from setalg.kernel.values.hypotheses import Hypotheses, Piece
from setalg.kernel.values.levels import level
from setalg.kernel.wellformed import map_values
from setalg.solve.scheduler import Scheduler
from setalg.subjects.membership import work
from setalg.subjects.membership.nonlinear.sparse import as_linear
from setalg.subjects.membership.subsets import Deciders

_MOST_PARAMETERS = 10


def through_linear_concept(
    concept: Subset, hypotheses: Hypotheses, wanted: Family | None, deciders: Deciders
) -> list[Fact]:
    """Facts about a concept whose sparse part comes to finitely many points."""
    equality = Scheduler().attempt(partial(as_linear, concept), work.NONLINEAR)
    if equality is None or not isinstance(equality.statement, Related):
        return []
    linear = equality.statement.right
    verdict = deciders.classify(linear, hypotheses) if wanted is None else deciders.member(linear, wanted)
    return [
        prove(replace(known, concept=concept), EqualConcept(linear), fact, equality)
        for fact in verdict.facts
        if isinstance(known := fact.statement, (Member, Hard))
    ]


def rescaling(hypotheses: Hypotheses) -> RationalParameters | None:
    """The most parameters, some of them integers, of which only the ratios matter."""
    pieces = [piece for piece in hypotheses.pieces if isinstance(piece, Piece)]
    parameters = list(dict.fromkeys(parameter for piece in pieces for parameter in piece.parameters))
    for size in range(len(parameters), 1, -1) if len(parameters) <= _MOST_PARAMETERS else ():
        for scaled in combinations(parameters, size):
            if any(parameter.sort is Sort.Z for parameter in scaled):
                with suppress(Rejected):
                    (rule := RationalParameters(scaled)).applied_to(hypotheses)
                    return rule
    return None


def with_integer_parameters(fact: Fact, rule: RationalParameters, hypotheses: Hypotheses) -> list[Fact]:
    """A fact about the class with rational parameters, restated. A tree also shows membership in σ(H)."""
    facts = [fact]
    if isinstance(known := fact.statement, Member) and isinstance(fact.rule, ByTree):
        facts.append(prove(replace(known, family=Sigma(level(known.family).hypotheses)), fact.rule))
    return [
        prove(map_values(one.statement, lambda v: hypotheses if isinstance(v, Hypotheses) else v), rule, one)
        for one in facts
    ]
