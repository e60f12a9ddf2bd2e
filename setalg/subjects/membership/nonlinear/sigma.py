"""Whether a concept is in σ(H), or approximable at all, on real domains and under polynomial conditions."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import product

from setalg.kernel.facts import Fact, prove
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import all_of, is_quantified, negate
from setalg.kernel.logic.solver import Model
from setalg.kernel.rules.conditions import opened
from setalg.kernel.rules.membership.reals import (
    CountableUnion,
    EveryConcept,
    EveryPair,
    Separates,
    two_points,
)
from setalg.kernel.rules.membership.trichotomy import Member, Splitters, Unsplit
from setalg.kernel.values.derived import renamed
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.family import Algebra, Closure, Sigma
from setalg.kernel.values.hypotheses import Hypotheses, Piece
from setalg.kernel.values.stump import Ray, Stump
from setalg.solve.roots import changes
from setalg.solve.scheduler import accepted
from setalg.subjects.membership.nonlinear.boundary import boundary_curves
from setalg.subjects.membership.nonlinear.separation import Separation


def _across(concept: Subset, hypotheses: Hypotheses) -> Separation:
    variables, (left, right, _) = concept.domain.variables, two_points(concept.domain)
    sides = (renamed(concept.inside, variables, left), renamed(concept.outside, variables, right))
    return Separation(hypotheses, all_of(sides))


def _inapproximable(concept: Subset, hypotheses: Hypotheses) -> Member:
    return Member(concept, Closure(Algebra(hypotheses)), False)


def _unsplit(concept: Subset, search: Separation, pair: Model | None) -> Fact | None:
    rules = [] if pair is None else [Unsplit(*map(Ray, search.points(pair)))]
    return accepted(_inapproximable(concept, search.hypotheses), rules)


def by_indistinguishable_pair(concept: Subset, hypotheses: Hypotheses) -> Fact | None:
    """Case 1, by two points that give every atom of the class the same value."""
    search = _across(concept, hypotheses)
    return _unsplit(concept, search, budget.attempt(search.alike, budget.SECOND // 2))


def separates(hypotheses: Hypotheses) -> Fact | None:
    """The fact that countably many hypotheses split every two points, if they are found."""
    search = Separation(hypotheses, two_points(hypotheses.domain)[2])
    if budget.attempt(lambda: search.cover.counterexample() is None):
        return accepted(Separates(hypotheses), [EveryPair(tuple(search.cover.witnesses))])
    return None


def by_separation(concept: Subset, hypotheses: Hypotheses) -> Fact | None:
    """Membership in σ(H), whatever the concept."""
    fact = budget.attempt(partial(separates, hypotheses), 2 * budget.SECOND)
    return fact and accepted(Member(concept, Sigma(hypotheses), True), [EveryConcept()], fact)


def by_pairs(concept: Subset, hypotheses: Hypotheses) -> Fact | None:
    """Stumps that split every pair across the concept; or a pair, or a curve of pairs, that defeats them."""
    search, no = _across(concept, hypotheses), _inapproximable(concept, hypotheses)
    curved = concept.domain.countable
    while (pair := search.cover.counterexample()) is not None:
        if (stump := search.constant_stump(pair)) is None:
            return _unsplit(concept, search, pair)
        if not concept.domain.countable and (
            fact := budget.attempt(partial(accepted, no, search.curves(pair)))
        ):
            return fact
        if not curved and (fact := accepted(no, boundary_curves(concept, hypotheses))):
            return fact
        if stump in search.cover.witnesses:
            return None
        curved = True
        search.cover.add(stump, search.served_by(stump))
    return prove(Member(concept, Sigma(hypotheses), True), Splitters(tuple(search.cover.witnesses), False))


def by_countable_union(concept: Subset, hypotheses: Hypotheses) -> Fact | None:
    """Membership in σ(H) of a union of hypotheses over ℤ or ℚ, or of its complement."""
    if not is_quantified(concept.formula):
        return None

    def unions() -> Iterator[CountableUnion]:
        for complement in (False, True):
            piece, indices = opened(negate(concept.formula) if complement else concept.formula)
            ends = (root for variable in concept.domain.variables for root in changes(piece, variable))
            values = [*(index.term for index in indices), *(e for e in ends if e.variables <= set(indices))]
            for at, source in enumerate(hypotheses.pieces if indices else ()):
                if isinstance(source, Piece) and len(source.parameters) <= 4:
                    for choice in product(dict.fromkeys(values), repeat=len(source.parameters)):
                        yield CountableUnion(Stump(at, Ray(choice)), complement)

    return accepted(Member(concept, Sigma(hypotheses), True), unions())
