"""Sequences of pairs across a concept, for hard distributions that no arc and no straight ray gives."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import partial
from itertools import islice, permutations, product

from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import (
    FALSE,
    Divides,
    Formula,
    all_of,
    atoms,
    choose,
    differ,
    is_quantified,
    le,
    negate,
)
from setalg.kernel.logic.rays import eventually, period
from setalg.kernel.logic.solver import satisfiable, values_of
from setalg.kernel.logic.terms import Number, Sort, Var, evaluate, sqrt, term
from setalg.kernel.rules.conditions import fits
from setalg.kernel.rules.membership.polynomial import STEP, CoprimeMultiples, CurvedPairs
from setalg.kernel.values.domain import Point, Subset
from setalg.kernel.values.hypotheses import Hypotheses, Piece
from setalg.solve.minimise import smallest_in
from setalg.solve.roots import changes, counted_roots, simple_solution, varying_moduli
from setalg.subjects.membership import work
from setalg.subjects.membership.nonlinear.boundary import far_pairs

_MOST_PAIRS = 4
_MOST_FACTORS = 12


def curved_pairs(concept: Subset, hypotheses: Hypotheses) -> Iterator[CurvedPairs]:
    """Two neighbouring sequences, or a sequence and a fixed point, on the two sides of the concept."""
    variables, domain = concept.domain.variables, concept.domain
    sides = (concept.inside, concept.outside)

    def stays(point: Point, side: Formula) -> bool:
        first = (tuple(evaluate(term(value), {STEP: step}) for value in point) for step in (1, 2, 3, 30))
        return (
            all(fits(value, variable.sort) for value, variable in zip(point, variables, strict=True))
            and all(domain.at(side, start) != FALSE for start in first)
            and not satisfiable(le(1, STEP.term), negate(domain.at(side, point)))
        )

    models = (budget.attempt(partial(simple_solution, side, variables), work.PROBE) for side in sides)
    fixed = [values_of(variables, model) for model in models if model is not None]
    pairs: list[tuple[Point, Point]] = []
    for group in (*_along_concept(concept), *_along_class(hypotheses)):
        inside, outside = (
            [point for point in [*group, *fixed] if budget.attempt(partial(stays, point, side), work.PROBE)]
            for side in sides
        )
        pairs += [pair for pair in product(inside[:2], outside[:2]) if not set(pair) <= set(fixed)]
    options = product((1, 2, 4), dict.fromkeys(pairs))
    likely = (option for option in options if _splits_few(hypotheses, option[1], option[0]))
    for count, (one, other) in islice(likely, _MOST_PAIRS):
        yield CurvedPairs(one, other, count)


def _splits_few(hypotheses: Hypotheses, pair: tuple[Point, Point], count: int) -> bool:
    """A cheap trial at fixed places: that no hypothesis splits more than `count` of the pairs there."""
    piece, at = hypotheses.merged, hypotheses.domain.at
    for first, ratio in ((1, 4), (100, 10)):
        steps = (first * ratio**power for power in range(count + 1))
        points = ([[evaluate(term(v), {STEP: step}) for v in point] for point in pair] for step in steps)
        splits = [differ(at(piece.body, one), at(piece.body, other)) for one, other in points]
        if budget.attempt(partial(satisfiable, piece.guard, *splits), work.PROBE):
            return False
    return True


def _along_concept(concept: Subset) -> Iterator[list[Point]]:
    """Groups of sequences that stay near each other and near the concept's boundary."""
    variables, stride, step = concept.domain.variables, period(concept.inside), STEP.term
    for pair in far_pairs(concept):
        courses = (zip(ray.values, ray.moves[0].direction, strict=True) for ray in pair)
        yield [tuple(step * (pace * stride) + start for start, pace in course) for course in courses]
    for (free, bound), side in product(permutations(variables), (1, -1)) if len(variables) == 2 else ():
        for root in changes(concept.formula, bound):
            run = step * (side * root.denominator)
            height = root.substitute({free: run})
            values: list[dict[Var, Number]] = [{free: run, bound: height + gap} for gap in (0, 1, -1)]
            yield [tuple(point[variable] for variable in variables) for point in values]
    if len(variables) > 1:
        return
    for root in counted_roots(concept.formula, variables[0], step + 1):
        yield [(root,), (root + 1,), ((root + root.substitute({STEP: step + 1})) / 2,)]
    if is_quantified(concept.formula):
        # A rational beside an irrational, far out or closing in on an endpoint.
        beside = (step + 1, step + sqrt(2))
        yield [(value,) for value in beside]
        for end in changes(concept.inside, variables[0]):
            yield [(end + gap / (step + 2),) for gap in (term(1), sqrt(2), term(-1), -sqrt(2))]


def _along_class(hypotheses: Hypotheses) -> Iterator[list[Point]]:
    """Groups of sequences among the endpoints of a sequence of sets."""
    variables = hypotheses.domain.variables
    for piece in hypotheses.pieces if len(variables) == 1 else ():
        if isinstance(piece, Piece) and len(piece.parameters) == 1:
            for root in changes(piece.body, variables[0]):
                indices = [STEP.term + 1, *(2 * STEP.term + at for at in range(3))]
                ends = [root.substitute({piece.parameters[0]: index}) for index in indices]
                yield [(end,) for end in [*ends, ends[0] + 1, (ends[1] + ends[2]) / 2]]


def coprime_multiples(concept: Subset, hypotheses: Hypotheses) -> Iterator[CoprimeMultiples]:
    """Integers whose far multiples have the other label, for a class that has a parameter as a modulus."""
    variables = concept.domain.variables
    bodies = [piece.body for piece in hypotheses.pieces if isinstance(piece, Piece)]
    if [variable.sort for variable in variables] != [Sort.Z] or not any(map(varying_moduli, bodies)):
        return
    fixed = [[term(atom.modulus) for atom in atoms(body) if isinstance(atom, Divides)] for body in bodies]
    moduli = tuple((*varying_moduli(body), *more) for body, more in zip(bodies, fixed, strict=True))
    (x,), cycle = variables, period(concept.inside)
    units = (factor for factor in range(1, cycle + 1) if math.gcd(factor, cycle) == 1)
    for factor, sign in product(islice(units, _MOST_FACTORS), (1, -1)):
        far_inside, far_outside = (
            concept.domain.at(eventually(side, {x: sign}), [x.term * factor])
            for side in (concept.inside, concept.outside)
        )
        changing = all_of([choose(concept.formula, far_outside, far_inside), le(1, x.term * sign)])
        if (point := smallest_in(concept.domain, changing)) and isinstance(point[0], int):
            yield CoprimeMultiples(point[0], factor, moduli)
