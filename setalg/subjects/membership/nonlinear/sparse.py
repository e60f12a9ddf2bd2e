"""Concepts made of linear sets and sparse ones, such as the squares, the factorials or the primes.

Away from the sparse sets such a concept is linear. With finitely many exceptions it is linear throughout, and
with infinitely many it is hard.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import count, islice, product
from typing import NamedTuple

from setalg.errors import Undecided
from setalg.kernel.facts import Fact, prove
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import (
    TRUE,
    Exists,
    Formula,
    all_of,
    any_of,
    choose,
    differ,
    is_linear,
    is_quantified,
    le,
    map_atoms,
    negate,
    truth,
)
from setalg.kernel.logic.growth import sparse_form, unexplained_by
from setalg.kernel.logic.primes import DECIDED, is_prime
from setalg.kernel.logic.rays import period
from setalg.kernel.logic.solver import impossible
from setalg.kernel.logic.terms import Sort, Var, evaluate, term
from setalg.kernel.rules.conditions import opened, pieces_of
from setalg.kernel.rules.membership.sparse import (
    SparseExceptions,
    has_few_changes,
    is_multiple,
    section,
)
from setalg.kernel.rules.membership.trichotomy import Hard
from setalg.kernel.rules.sets.relations import STEP
from setalg.kernel.values.domain import Point, Subset, listing
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.solve.iteration import members
from setalg.solve.progressions import past_constants, progressions, sparse_atoms, usual_condition
from setalg.solve.scheduler import Scheduler, accepted
from setalg.solve.simplify import simplify, simplify_formula
from setalg.subjects.membership import work
from setalg.subjects.sets.decide import contains, equal
from setalg.subjects.sets.size import finite

_LINES = (0, 1, 2, 6)
_SHOWN = 4
_MOST_STEPS = 40
_MOST_EXCEPTIONS = 2000


class _Shown(NamedTuple):
    """A pair across the concept, with the facts that say so."""

    pair: tuple[Point, Point]
    facts: tuple[Fact, ...]


def has_sparse_part(concept: Subset) -> bool:
    """Whether the concept's condition mentions a sparse set."""
    coordinates, point = section([None] * len(concept.domain.axes))
    return bool(sparse_atoms(concept.domain.at(concept.formula, point), coordinates))


def _sections(dimension: int) -> Iterator[tuple[int | None, ...]]:
    """The whole lattice, and then lines along the axes."""
    yield (None,) * dimension
    for value, free in product(_LINES if dimension > 1 else (), range(dimension)):
        yield tuple(None if at == free else value for at in range(dimension))


def _evidence(concept: Subset, hypotheses: Hypotheses) -> Iterator[SparseExceptions]:
    domain = concept.domain
    for fixed in _sections(len(domain.axes)):
        coordinates, point = section(fixed)
        formula, within = domain.at(concept.formula, point), domain.at(domain.formula, point)
        bodies = (domain.at(piece.body, point) for piece in pieces_of(hypotheses))
        if not is_linear(within) or not all(has_few_changes(body, coordinates) for body in bodies):
            continue
        found = {
            atom: form
            for atom in sparse_atoms(formula, coordinates)
            if (form := sparse_form(atom, coordinates))
        }
        groups = {tuple(a for a in found if is_multiple(found[a], form)): None for form in found.values()}
        for sparse, side in product(groups, (1, -1)):
            usual = usual_condition(formula, list(found), coordinates, side)
            for region in _regions(formula, sparse, usual, within, coordinates, side):
                condition, indices = opened(all_of([all_of([within, region]), differ(formula, usual)]))
                for exceptions in progressions([*coordinates, *indices], condition):
                    yield SparseExceptions(fixed, region, usual, sparse, exceptions)


def _regions(
    formula: Formula,
    sparse: tuple[Formula, ...],
    usual: Formula,
    within: Formula,
    free: Sequence[Var],
    side: int,
) -> list[Formula]:
    """The largest of a few regions on which the sparse atoms account for every exception, if there is one."""
    far = (all_of(le(bound, x.term * side) for x in free) for bound in (1, past_constants(formula)))
    unexplained = all_of([within, unexplained_by(sparse, formula, usual)])
    for region in (TRUE, *far):
        if budget.attempt(partial(impossible, all_of([region, unexplained])), work.PROBE):
            return [region]
    return []


def by_exceptions(concept: Subset, hypotheses: Hypotheses) -> Fact | None:
    """That the concept is hard, by infinitely many sparse exceptions to a linear set."""
    claim, shown = Hard(concept, hypotheses), list[_Shown]()
    fact = accepted(claim, _evidence(concept, hypotheses))
    if fact is None or not isinstance(fact.rule, SparseExceptions):
        return None
    first = islice(_pairs(fact.rule, concept, hypotheses), _SHOWN)
    Scheduler().attempt(partial(shown.extend, first), work.SHOWN_PAIRS)
    rule = replace(fact.rule, pairs=tuple(one.pair for one in shown))
    return prove(claim, rule, *(premise for one in shown for premise in one.facts))


def _exceptions(rule: SparseExceptions) -> Iterator[Point]:
    """The points of the progression, in order."""
    coordinates, point = section(rule.fixed)
    modulus, residue = rule.exceptions.primes or (0, 2)
    for step in count():
        budget.spend(100)
        if modulus * step + residue >= DECIDED:
            raise Undecided("the primes are too large to list")
        if is_prime(modulus * step + residue):
            values = {
                x: evaluate(v, {STEP: step})
                for x, v in zip(coordinates, rule.exceptions.values, strict=False)
            }
            yield tuple(evaluate(value, values) for value in point)


def _direction(rule: SparseExceptions, stride: int) -> list[int]:
    """From the first exception towards a later one, in a step that keeps every residue."""
    first, later = islice(_exceptions(rule), 0, 2)
    gap = [int(term(b - a).constant) for a, b in zip(first, later, strict=True)]
    return [stride * entry // (math.gcd(*gap) or 1) for entry in gap]


def _pairs(rule: SparseExceptions, concept: Subset, hypotheses: Hypotheses) -> Iterator[_Shown]:
    """Exceptions, each with the next point in one direction that has its residues and the other label."""
    conditions = [rule.usual, concept.domain.formula, *(piece.body for piece in pieces_of(hypotheses))]
    direction = _direction(rule, math.lcm(*map(period, conditions)))
    sides = (concept, Subset(concept.domain, negate(concept.formula)))
    reached: Point | None = None
    for point in _exceptions(rule):
        if reached and any(
            d and (x - last) * d <= 0 for x, last, d in zip(point, reached, direction, strict=True)
        ):
            continue
        turn = 1 if contains(concept, point).value else -1
        for steps in range(1, _MOST_STEPS):
            reached = tuple(x + steps * pace for x, pace in zip(point, direction, strict=True))
            inside, outside = (point, reached)[::turn]
            verdicts = list(map(contains, sides, (inside, outside)))
            if all(verdict.value for verdict in verdicts):
                yield _Shown((inside, outside), tuple(verdict.facts[0] for verdict in verdicts))
                break


def _by_cases(formula: Formula, sparse: Sequence[Formula]) -> Formula:
    """The formula split on each quantified sparse atom, so that cases in which it cannot hold drop out."""
    quantified = [atom for atom in sparse if isinstance(atom, Exists)]
    if not quantified:
        return simplify_formula(formula) if is_linear(formula) else formula
    atom, *rest = quantified

    def given(value: bool) -> Formula:
        known = {atom: truth(value), negate(atom): truth(not value)}
        return _by_cases(map_atoms(formula, lambda one: known.get(one, one)), rest)

    return choose(atom, given(True), given(False))


def as_linear(concept: Subset) -> Fact | None:
    """The fact that a set of integers equals a linear one: its usual set, with finitely many points changed."""
    domain = concept.domain
    if any(axis.sort is not Sort.Z for axis in domain.axes):
        return None
    sparse = sparse_atoms(concept.formula, domain.variables)
    right, left = (usual_condition(concept.formula, sparse, domain.variables, side) for side in (1, -1))
    usual = right if left == right else choose(le(0, domain.variables[0].term), right, left)
    exceptions = Subset(domain, _by_cases(differ(concept.formula, usual), sparse))
    if not finite(exceptions).answer:
        return None
    points = list(islice(members(exceptions), _MOST_EXCEPTIONS))
    added = listing(domain, (point for point in points if not domain.satisfies(usual, point)))
    removed = listing(domain, (point for point in points if domain.satisfies(usual, point)))
    # The list is kept, since a quantifier is then decided point by point.
    linear = Subset(domain, any_of([added.formula, all_of([usual, negate(removed.formula)])]))
    verdict = equal(concept, linear if is_quantified(concept.formula) else simplify(linear))
    return verdict.facts[0] if verdict.answer else None
