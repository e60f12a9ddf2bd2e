"""Questions about sets and classes that depend on parameters, as first-order conditions on those parameters.

A set or a class here may mention variables that a quantifier or a builder binds further out. Each function gives
the exact condition on them, or raises `Undecided` where no lemma gives one. Proofs: `docs/rules/questions.md`.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count, pairwise, product

from setalg.errors import Undecided
from setalg.kernel.logic.formulas import (
    FALSE,
    TRUE,
    Formula,
    all_of,
    any_of,
    conjuncts,
    differ,
    eq,
    exists,
    free_variables,
    is_linear,
    le,
    ne,
    negate,
    solved_for,
)
from setalg.kernel.logic.terms import Sort, Var
from setalg.kernel.logic.unfold import unfold
from setalg.kernel.rules.sets.relations import cases_of
from setalg.kernel.values.derived import AnyRay, any_ray, copies, copy_of, limits_of, renamed, trees_of
from setalg.kernel.values.domain import Domain, Point, Subset, in_order
from setalg.kernel.values.family import Family, generators
from setalg.kernel.values.hypotheses import Hypotheses, Piece, Subsets
from setalg.kernel.values.levels import Level, Reach, level

_MOST_POINTS = 12
"""The most points that a condition takes as unknowns."""

_MOST_SHATTERED = 5


def _nowhere(domain: Domain, condition: Formula) -> Formula:
    return negate(exists(domain.variables, all_of([domain.formula, condition])))


def _level(family: Family) -> Level:
    target = level(family)
    if target.hypotheses != generators(family):
        raise Undecided("trees of trees are not written out for a class that depends on a variable")
    return target


def _plain(piece: Piece) -> Piece:
    return Piece(piece.parameters, unfold(piece.guard), unfold(piece.body))


def _require_linear(formulas: Iterable[Formula]) -> None:
    if not all(map(is_linear, formulas)):
        raise Undecided("limits and unbounded trees need conditions that are linear in the variable too")


def _as_point(condition: Formula, domain: Domain) -> Point:
    """The point of a condition that is one equation for each coordinate."""
    equations, point = conjuncts(condition), []
    for x, equation in zip(domain.variables, equations, strict=False):
        value = solved_for(x, equation)
        if value is not None and value.sort.within(x.sort) and value.variables.isdisjoint(domain.variables):
            point.append(value)
    if not len(point) == len(equations) == len(domain.axes):
        raise Undecided("the set is not a list of points")
    return tuple(point)


class FirstOrder:
    """Writes the conditions. Each variable that it binds gets a name of its own, so that none is captured."""

    def __init__(self) -> None:
        self._tags = (f"bound{number}" for number in count())

    def member(self, concept: Subset, family: Family) -> Formula:
        """That the concept lies in the family."""
        target = _level(family)
        if target == Level(target.hypotheses):
            return any_of(self._in_piece(concept, piece) for piece in target.hypotheses.pieces)
        if target.reach <= Reach.DEPTH:
            return any_of(self._in_piece(concept, piece) for piece in self._members(target))
        if target.reach is Reach.ALGEBRA:
            tests = [_plain(piece) for piece in self._tests(target)]
            concept = Subset(concept.domain, unfold(concept.formula))
            return self._all_split(concept, tests, (self._ray(concept, tests), self._ray(concept, tests)))
        if not concept.domain.countable:
            raise Undecided("on the reals, no first-order condition says that a set is in a σ-algebra")
        variables = concept.domain.variables
        inside, outside = (AnyRay(variables, copies(variables, next(self._tags)), {}, {}) for _ in range(2))
        return self._all_split(concept, self._tests(Level(target.hypotheses)), (inside, outside))

    def included(self, small: Family, large: Family) -> Formula:
        """That every member of one family is a member of the other."""
        inner, outer = _level(small), _level(large)
        if inner.reach is Reach.DEPTH and (inner.depth == 0 or outer.reach <= Reach.DEPTH):
            pieces = self._members(inner)
        elif inner.reach <= outer.reach:
            # The larger family is closed under the operations that make the smaller one from its tests.
            pieces = self._tests(Level(inner.hypotheses) if outer.reach is Reach.APPROXIMABLE else inner)
        else:
            raise Undecided(
                "no first-order condition says that an algebra lies within a smaller kind of family"
            )
        domain = inner.hypotheses.domain
        strays = (
            exists(p.parameters, all_of([p.guard, negate(self.member(Subset(domain, p.body), large))]))
            for p in pieces
        )
        return negate(any_of(strays))

    def size_at_least(self, subset: Subset, size: int) -> Formula:
        """That the set has so many points."""
        points, ordered = self._points(subset.domain, size, _MOST_POINTS)
        inside = (renamed(subset.inside, subset.domain.variables, point) for point in points)
        return exists([v for point in points for v in point], all_of([ordered, *inside]))

    def infinite(self, subset: Subset) -> Formula:
        """That the set is unbounded, if its points are integers, and otherwise that it holds a ray that moves."""
        variables = subset.domain.variables
        if all(variable.sort is Sort.Z for variable in variables):
            bound = Var(f"#{next(self._tags)}", Sort.Z)
            beyond = any_of(le(bound.term, side * x.term) for x in variables for side in (1, -1))
            return negate(exists([bound], _nowhere(subset.domain, all_of([subset.formula, beyond]))))
        subset = Subset(subset.domain, unfold(subset.formula))
        ray = self._ray(subset, [])
        moves = any_of(ne(step.term, 0) for step in (*ray.far.values(), *ray.near.values()))
        return exists(ray.variables, all_of([moves, ray.settle(subset.inside)]))

    def dimension_at_least(self, family: Family, dimension: int) -> Formula:
        """That the family shatters so many points. A closure has the traces of its class."""
        if dimension < 0:
            return TRUE
        target = _level(family)
        if target.reach > Reach.DEPTH:
            raise Undecided("the VC dimension of an algebra is not written as a first-order condition")
        domain, pieces = target.hypotheses.domain, self._members(replace(target, closed=False))
        points, ordered = self._points(domain, dimension, _MOST_SHATTERED)

        def realised(piece: Piece, labels: Sequence[bool]) -> Formula:
            values = (renamed(piece.body, domain.variables, point) for point in points)
            wanted = (value if label else negate(value) for value, label in zip(values, labels, strict=True))
            return exists(piece.parameters, all_of([piece.guard, *wanted]))

        legal = [renamed(domain.formula, domain.variables, point) for point in points]
        labellings = product((False, True), repeat=dimension)
        shattered = [any_of(realised(piece, labels) for piece in pieces) for labels in labellings]
        return exists([v for point in points for v in point], all_of([ordered, *legal, *shattered]))

    def shatters(self, family: Family, subset: Subset) -> Formula:
        """That a set given as a list is shattered: each labelling is realised, unless it splits equal points."""
        target, domain = _level(family), subset.domain
        points = [_as_point(case, domain) for case in cases_of(subset.formula)]
        if target.reach > Reach.DEPTH or len(points) > _MOST_SHATTERED:
            raise Undecided("the labellings are not written out")
        pieces = self._members(replace(target, closed=False))

        def fine(labels: Sequence[bool]) -> Formula:
            ones, zeros = (
                [p for p, label in zip(points, labels, strict=True) if label is side]
                for side in (True, False)
            )
            clashes = (all_of(map(eq, one, zero)) for one in ones for zero in zeros)
            return any_of([*clashes, *(realised(piece, ones, zeros) for piece in pieces)])

        def realised(piece: Piece, ones: Sequence[Point], zeros: Sequence[Point]) -> Formula:
            sides = [
                *((point, piece.body) for point in ones),
                *((point, negate(piece.body)) for point in zeros),
            ]
            wanted = (domain.at(any_of([negate(domain.formula), side]), point) for point, side in sides)
            return exists(piece.parameters, all_of([piece.guard, *wanted]))

        return all_of(map(fine, product((False, True), repeat=len(points))))

    def _points(self, domain: Domain, size: int, most: int) -> tuple[list[tuple[Var, ...]], Formula]:
        """The variables of some points, and that each comes before the next."""
        if size > most:
            raise Undecided(f"a condition on more than {most} unknown points is not written out")
        points = [copies(domain.variables, next(self._tags)) for _ in range(size)]
        terms = [[variable.term for variable in point] for point in points]
        return points, all_of(in_order(before, after) for before, after in pairwise(terms))

    def _in_piece(self, concept: Subset, piece: Piece | Subsets) -> Formula:
        if isinstance(piece, Piece):
            piece = copy_of(piece, next(self._tags))
            equal = _nowhere(concept.domain, differ(piece.body, concept.formula))
            return exists(piece.parameters, all_of([piece.guard, equal]))
        if piece.sizes != TRUE:
            raise Undecided("subsets of given sizes have no first-order condition here")
        within = _nowhere(concept.domain, all_of([concept.formula, negate(piece.within)]))
        return within if piece.infinite else all_of([within, negate(self.infinite(concept))])

    def _tests(self, target: Level) -> list[Piece]:
        """The hypotheses, or all their limits if the level is closed."""
        pieces = [copy_of(p, next(self._tags)) for p in target.hypotheses.pieces if isinstance(p, Piece)]
        if len(pieces) < len(target.hypotheses.pieces):
            raise Undecided("a class of arbitrary subsets has no parameters to quantify over")
        if not target.closed:
            return pieces
        pieces = [_plain(piece) for piece in pieces]
        _require_linear(formula for piece in pieces for formula in (piece.guard, piece.body))
        if any(parameter.sort is Sort.Q for piece in pieces for parameter in piece.parameters):
            raise Undecided("the limits of a class with a rational parameter have no first-order form here")
        return [limits_of(piece) for piece in pieces]

    def _members(self, target: Level) -> list[Piece]:
        """The members of a level of bounded depth: its tests, or the constants and the complete trees."""
        tests = self._tests(target)
        if target.reach is Reach.MEMBERS:
            return tests
        trees = trees_of(Hypotheses(target.hypotheses.domain, tuple(tests)).merged, target.depth)
        return [Piece((), TRUE, FALSE), Piece((), TRUE, TRUE), copy_of(trees, next(self._tags))]

    def _ray(self, concept: Subset, tests: Sequence[Piece]) -> AnyRay:
        """An arbitrary ray of points. It may start at a rational only if nothing in the problem is irrational."""
        formulas = [concept.inside, concept.outside, *(f for test in tests for f in (test.guard, test.body))]
        _require_linear(formulas)
        variables = concept.domain.variables
        if all(variable.sort is not Sort.Q for variable in variables):
            return any_ray(variables, next(self._tags))
        mentioned = set(variables).union(*map(free_variables, formulas))
        if any(v.sort is Sort.R for v in mentioned) or not all(is_linear(f, rational=True) for f in formulas):
            raise Undecided("rational points beside real numbers have no first-order rays")
        return any_ray(variables, next(self._tags), Sort.Q)

    @staticmethod
    def _all_split(concept: Subset, tests: Sequence[Piece], pair: tuple[AnyRay, AnyRay]) -> Formula:
        """That some test splits each pair with one side in the concept and the other outside it."""
        inside, outside = pair
        split = any_of(
            exists(test.parameters, all_of([test.guard, differ(*(side.settle(test.body) for side in pair))]))
            for test in tests
        )
        unsplit = all_of([inside.settle(concept.inside), outside.settle(concept.outside), negate(split)])
        return negate(exists((*inside.variables, *outside.variables), unsplit))
