"""Where a concept meets its complement: arcs of its boundary, and pairs of rays across it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import product

from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import Formula, all_of, lt, ne, negate, substitute
from setalg.kernel.logic.solver import satisfiable, values_of
from setalg.kernel.logic.terms import Apply, Rational, Sort, Term, evaluate, term
from setalg.kernel.records import record
from setalg.kernel.rules.conditions import fits
from setalg.kernel.rules.membership.polynomial import ALONG, ANALYTIC, Arc, polynomials, singular
from setalg.kernel.rules.membership.reals import TIME, CurveOfPairs
from setalg.kernel.values.domain import Point, Subset
from setalg.kernel.values.hypotheses import Hypotheses, Piece
from setalg.kernel.values.stump import Move, Ray
from setalg.solve.roots import along, changes, comparisons, integers_near, roots, simple_solution
from setalg.subjects.membership import work
from setalg.subjects.membership.nonlinear.separation import SCALES

_SIDES = ((0, 1), (0, -1), (1, 0), (-1, 0), (1, -1), (-1, 1))
_MOST_ATOMS = 24
_BOUND = 10**40
"""Large enough for an arc that is very short, far away or nearly straight."""


@record
class Crossing:
    """For 0 < t < `length`, the moves lead from the point `curve`(t) into the concept and out of it."""

    curve: Point
    length: Rational
    inside: tuple[Move, ...]
    outside: tuple[Move, ...]

    def positions(self, count: int) -> tuple[Rational, ...]:
        """Evenly spaced values of t."""
        return tuple(term(Fraction(at + 1, count + 1) * self.length).constant for at in range(count))

    def pairs(self, count: int) -> list[tuple[Ray, Ray]]:
        """Pairs of rays across the boundary."""
        points = (tuple(evaluate(term(v), {ALONG: t}) for v in self.curve) for t in self.positions(count))
        return [(Ray(point, self.inside), Ray(point, self.outside)) for point in dict.fromkeys(points)]


def crossings(concept: Subset, degree: int) -> Iterator[Crossing]:
    """An arc on each branch of the boundary. No polynomial of the `degree` ties its free coordinates."""
    variables = concept.domain.variables
    for atom in comparisons(concept.formula)[:_MOST_ATOMS]:
        solved = [(at, roots(atom.term, v)) for at, v in enumerate(variables) if v.sort is not Sort.Z]
        place, found = min(
            (option for option in reversed(solved) if option[1] and all(map(_is_smooth, option[1]))),
            key=lambda option: len(option[1]),
            default=(0, []),
        )
        for root, sides in product(found, _SIDES):
            if all(sides) or fits(root.number, variables[place].sort):
                search = partial(_crossing, concept, place, root, sides, degree)
                if crossing := budget.attempt(search, work.PROBE):
                    yield crossing


def _is_smooth(value: Term) -> bool:
    return all(f.function in ANALYTIC for f in value.factors() if isinstance(f, Apply))


def _crossing(concept: Subset, place: int, root: Term, sides: Sequence[int], degree: int) -> Crossing | None:
    variables = concept.domain.variables
    inside, outside = ((along(place, side, len(variables)),) if side else () for side in sides)

    def across(point: Point) -> Formula:
        rays = ((Ray(point, inside), concept.inside), (Ray(point, outside), concept.outside))
        return all_of([negate(singular(point)), *(ray.settle(side, variables) for ray, side in rays)])

    graph = tuple(root if at == place else v.term for at, v in enumerate(variables))
    others = [v for at, v in enumerate(variables) if at != place]
    elsewhere = [a for a in comparisons(concept.inside) if root not in roots(a.term, variables[place])]
    clear = concept.domain.at(all_of(ne(atom.term, 0) for atom in elsewhere), graph)
    if not satisfiable(across(graph)):
        return None
    base = simple_solution(all_of([across(graph), clear]), others)
    if base is None and (base := simple_solution(across(graph), others)) is None:
        return None
    dense = [variable for variable in others if variable.sort is not Sort.Z]
    moving = {v: ALONG.term ** ((degree + 1) ** at) + base[v] for at, v in enumerate(dense)}
    curve = tuple(value.substitute({v: moving.get(v, base[v]) for v in others}).number for value in graph)
    for length in SCALES:
        if not satisfiable(lt(0, ALONG.term), lt(ALONG.term, length), negate(across(curve))):
            return Crossing(curve, term(length).constant, inside, outside)
    return None


def _rows(hypotheses: Hypotheses) -> list[list[int]]:
    """For each polynomial atom of the class, the degrees of its monomials in the point."""
    bodies = (piece.body for piece in hypotheses.pieces if isinstance(piece, Piece))
    rows = (row for body in bodies for row in polynomials(body, hypotheses.domain.variables) or ())
    return [list(map(len, row)) for row in rows]


def degree_of(hypotheses: Hypotheses) -> int:
    """The highest degree in the point among the class's atoms."""
    return max((max(row) for row in _rows(hypotheses)), default=1)


def size_of(hypotheses: Hypotheses) -> int:
    """The most monomials in the point that an atom of the class has."""
    return max(map(len, _rows(hypotheses)), default=1)


def arcs(found: Sequence[Crossing], hypotheses: Hypotheses) -> Iterator[Arc]:
    """The evidence that each crossing offers, with more samples than any atom has coefficients."""
    count = size_of(hypotheses) + 1
    curved = {c.curve: c for c in reversed(found) if any(term(value).variables for value in c.curve)}
    for crossing in reversed(curved.values()):
        moves = (crossing.inside, crossing.outside)
        yield Arc(crossing.curve, 0, crossing.length, *moves, crossing.positions(count), _BOUND)


def far_pairs(concept: Subset) -> Iterator[tuple[Ray, Ray]]:
    """Pairs of rays across the concept that run off along the axes."""
    variables = concept.domain.variables
    moves = [along(at, side, len(variables), far=True) for at in range(len(variables)) for side in (1, -1)]

    def ray(side: Formula, move: Move) -> Ray | None:
        settled = Ray(tuple(variable.term for variable in variables), (move,)).settle(side, variables)
        base = simple_solution(settled, variables)
        return None if base is None else Ray(values_of(variables, base), (move,))

    inside, outside = (
        [found for move in moves if (found := budget.attempt(partial(ray, side, move), work.PROBE))]
        for side in (concept.inside, concept.outside)
    )
    yield from sorted(product(inside, outside), key=lambda pair: pair[0].moves != pair[1].moves)


def point_pairs(concept: Subset) -> Iterator[tuple[Ray, Ray]]:
    """A point on one side that the other side approaches along an axis. An isolated point lies on no arc."""
    variables = concept.domain.variables
    generic = tuple(variable.term for variable in variables)
    dense = [at for at, variable in enumerate(variables) if variable.sort is not Sort.Z]
    for at, side, turn in product(dense[:1], (1, -1), (1, -1)):
        moves = ((), (along(at, side, len(variables)),))[::turn]
        sides = zip(moves, (concept.inside, concept.outside), strict=True)
        across = all_of(Ray(generic, move).settle(formula, variables) for move, formula in sides)
        if (model := budget.attempt(partial(simple_solution, across, variables), work.PROBE)) is not None:
            yield Ray(values_of(variables, model), moves[0]), Ray(values_of(variables, model), moves[1])


def boundary_curves(concept: Subset, hypotheses: Hypotheses) -> Iterator[CurveOfPairs]:
    """Pairs with one point on an arc of the boundary, and the other a short way off it."""
    for crossing in crossings(concept, degree_of(hypotheses)):
        if bool(crossing.inside) != bool(crossing.outside):
            (move,) = crossing.inside + crossing.outside
            on = tuple(
                term(value).substitute({ALONG: TIME.term * crossing.length}) for value in crossing.curve
            )
            for scale in SCALES[:4]:
                gap = (TIME.term**2 + 1) * scale
                off = tuple(value + gap * step for value, step in zip(on, move.direction, strict=True))
                pair = [tuple(value.number for value in side) for side in (on, off)]
                yield CurveOfPairs(*(pair if crossing.outside else pair[::-1]))


def edges(hypotheses: Hypotheses) -> Iterator[Ray]:
    """Points on and beside a hypothesis's own boundary, as terms in its parameters."""
    variables, body = hypotheses.domain.variables, hypotheses.merged.body
    for place, variable in enumerate(variables):
        section = substitute(body, {other: 0 for other in variables if other != variable})
        for root in changes(section, variable):
            whole = variable.sort is Sort.Z
            for value, side in product(
                integers_near(root) if whole else [root], (0,) if whole else (0, 1, -1)
            ):
                if side or fits(value.number, variable.sort):
                    point = tuple(value.number if at == place else 0 for at in range(len(variables)))
                    yield Ray(point, (along(place, side, len(variables)),) if side else ())
