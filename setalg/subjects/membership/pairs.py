"""Is every pair across the concept split by some stump? One loop serves σ(H), Alg(H) and Alg(clos(H))."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cached_property

from setalg.errors import Rejected, Undecided
from setalg.kernel.facts import Fact, prove
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import (
    Compare,
    Formula,
    all_of,
    atoms,
    differ,
    eq,
    holds,
    le,
    negate,
    substitute,
)
from setalg.kernel.logic.rays import period
from setalg.kernel.logic.solver import Model
from setalg.kernel.logic.terms import Apply, Number, Rational, Term, floor, term
from setalg.kernel.rules.membership.trichotomy import Hard, SparsePairs, Track, ray_pair, serves
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.hypotheses import SELECTOR, Hypotheses
from setalg.kernel.values.stump import Ray, Stump
from setalg.solve.instantiation import Cover, extend
from setalg.solve.minimise import Find, preferring, smallest_model
from setalg.solve.projection import project, well_sorted
from setalg.subjects.membership.unknown_stump import Unknown, ray_in, standing_still, unknown_stump

_PROBES = 10
_LONG = 4


class Pairs:
    """The pairs of points, or of rays, with one side in the concept and one outside it."""

    def __init__(self, concept: Subset, hypotheses: Hypotheses, *, rays: bool) -> None:
        self.concept, self.hypotheses = concept, hypotheses
        self.inside, self.outside = ray_pair(concept, hypotheses, moving=rays)
        self.across = all_of([self.inside.settle(concept.inside), self.outside.settle(concept.outside)])
        self.base = (*self.inside.base, *self.outside.base)
        self.directions = tuple(
            v for side in (self.inside, self.outside) for v in side.variables[len(side.base) :]
        )

    def splits(self, body: Formula) -> Formula:
        """That a set holds exactly one side of the pair."""
        return differ(self.inside.settle(body), self.outside.settle(body))

    def served_by(self, stump: Stump, *, limits: bool) -> Formula:
        """That a stump, whose parameters are terms in the pair, is legal and splits it."""
        return serves(stump, self.hypotheses, (self.inside, self.outside), limit=limits)

    def splitter(self, *, limits: bool) -> tuple[Unknown, Formula]:
        """An unknown stump, and the condition that it is legal and splits the pair."""
        return self._over_limits if limits else self._over_hypotheses

    @cached_property
    def _over_hypotheses(self) -> tuple[Unknown, Formula]:
        unknown = unknown_stump(self.hypotheses, limits=False)
        return unknown, all_of([unknown.piece.guard, self.splits(unknown.piece.body)])

    @cached_property
    def _over_limits(self) -> tuple[Unknown, Formula]:
        unknown = unknown_stump(self.hypotheses, limits=True)
        return unknown, all_of([unknown.piece.guard, self.splits(unknown.piece.body)])

    @cached_property
    def _along_rays(self) -> tuple[Unknown, Formula]:
        unknown = self._over_limits[0]
        return unknown, unknown.ray.settle(self._over_hypotheses[1])

    def rays_in(self, model: Model) -> tuple[Ray, Ray]:
        """The pair in a model."""
        variables = self.concept.domain.variables
        inside, outside = (ray_in(model, side, variables) for side in (self.inside, self.outside))
        return self._on_side(inside, self.concept.inside), self._on_side(outside, self.concept.outside)

    def _on_side(self, ray: Ray, side: Formula) -> Ray:
        variables = self.concept.domain.variables
        options = well_sorted(ray, variables)
        return next((option for option in options if holds(option.settle(side, variables), {})), ray)

    def loop(self, known: Iterable[Stump] = (), *, limits: bool = False) -> Cover[Stump]:
        """The loop of instantiation, started with stumps that an earlier one found.

        A stump that moves can do the work of many that stand still, so a long loop asks for those first.
        """

        def respond(pair: Model) -> tuple[Stump, Formula] | None:
            long = len(loop.witnesses) >= _LONG
            for moving in (True, False) if long else (False, True) if limits else (False,):
                if stump := self.stump_for(pair, moving=moving, limits=limits):
                    return stump, self.served_by(stump, limits=limits)
            return None

        loop = Cover(self.across, respond)
        for stump in known:
            loop.add(stump, self.served_by(stump, limits=limits))
        return loop

    def stump_for(self, pair: Model, *, moving: bool, limits: bool) -> Stump | None:
        """A stump that splits this pair, with parameters as general as can be."""
        unknown, condition = self._along_rays if moving and not limits else self.splitter(limits=moving)
        wanted = all_of([condition, negate(standing_still(unknown.directions))]) if moving else condition
        if (model := extend(wanted, unknown.piece.parameters, pair)) is None:
            return None
        chosen = (v for v, old in zip(unknown.ray.base, unknown.ray.original, strict=True) if old == SELECTOR)
        fixed = {variable: model[variable] for variable in (*unknown.directions, *chosen)}
        free = [variable for variable in unknown.ray.base if variable not in fixed]
        terms = project(substitute(condition, fixed), free, model)
        for values in (Model({**model, **dict(zip(free, terms, strict=True))}), model):
            for stump in unknown.stumps_in(values):
                if holds(self.served_by(stump, limits=limits), pair):
                    return stump
        if moving != limits:
            return None
        raise Undecided(
            "two points are split only at irrational parameters, and those of the class are rational; "
            "try parameters in R"
        )

    def simplest(self, find: Find, model: Model) -> Model:
        """A counterexample that moves as little as it can, and starts near the origin."""
        sides = [side.variables[len(side.base) :] for side in (self.outside, self.inside)]
        wishes = [standing_still(side) for side in sides] + [eq(step.term, 0) for step in self.directions]
        find, model = preferring(
            find, [*wishes, all_of(le(0, variable.term) for variable in self.base)], model
        )
        return smallest_model(find, self.base, model, _PROBES)


_MOST = 16
_FINE = 10**9


def hard(concept: Subset, hypotheses: Hypotheses, pair: tuple[Ray, Ray], *, minimise: bool) -> Fact:
    """The fact that the concept is hard. With `minimise`, small steps and ratios are tried first."""
    piece = hypotheses.merged
    conditions = all_of([concept.inside, piece.guard, piece.body])
    if concept.domain.countable:
        pair = _from_rationals(pair[0]), _from_rationals(pair[1])
    step, scale = period(conditions), _scale(conditions, pair)

    def attempts() -> Iterator[tuple[int, int, int]]:
        if minimise:
            yield from ((1, ratio, count) for ratio, count in ((1, 1), (1, 2), (4, 2)))
        ratio = _power_of_ten(_spread(conditions, pair))
        for count in range(1 if minimise else 2, _MOST):
            yield scale, ratio ** (1 + count // 6), count

    for start, ratio, count in attempts():
        inside, outside = (_track(ray, step * start, max(start, 2)) for ray in pair)
        try:
            return prove(Hard(concept, hypotheses), SparsePairs(inside, outside, ratio, count))
        except Rejected:
            budget.spend()
    raise Undecided(
        "the concept seems to be hard, but no hard distribution was found; try smaller constants and moduli"
    )


def _from_rationals(ray: Ray) -> Ray:
    """A sequence of rational points cannot start at an irrational one, so start just ahead of it."""
    pairs = zip(ray.values, _direction(ray, far=False), strict=True)
    values = (
        ((floor(value * _FINE) + (step > 0)) / _FINE).number if isinstance(value, Term) else value
        for value, step in pairs
    )
    return Ray(tuple(values), ray.moves)


def _direction(ray: Ray, *, far: bool) -> tuple[Rational, ...]:
    return next((move.direction for move in reversed(ray.moves) if move.far == far), (0,) * len(ray.values))


def _track(ray: Ray, stride: int, shrink: int) -> Track:
    far = tuple(step * stride for step in _direction(ray, far=True))
    return Track(
        ray.values, far, tuple((term(step) / shrink).constant for step in _direction(ray, far=False))
    )


def _power_of_ten(bound: int) -> int:
    """A power of ten above the bound."""
    return int(10 ** (bound.bit_length() * 302 // 1000 + 1))


def _magnitude(value: Number) -> int:
    return abs(int(floor(value).constant)) + 1


def _weight(value: Term) -> int:
    """A bound on the term's coefficients taken together."""
    applied = (factor for factor in value.factors() if isinstance(factor, Apply))
    inner = (
        _weight(factor.arguments[0]) if factor.arguments else _magnitude(factor.term) for factor in applied
    )
    return sum(math.ceil(abs(Fraction(coefficient))) for _, coefficient in value.parts) * math.prod(inner)


def _speed(pair: tuple[Ray, Ray]) -> int:
    """The length of the longest direction."""
    return max(
        (sum(abs(int(step)) for step in move.direction) for ray in pair for move in ray.moves), default=1
    )


def _spread(conditions: Formula, pair: tuple[Ray, Ray]) -> int:
    """Roughly the largest ratio between the places where two atoms change along the rays."""
    slopes = [
        _weight(atom.term - atom.term.constant) for atom in atoms(conditions) if isinstance(atom, Compare)
    ]
    return int(max(slopes, default=1) ** 2 * _speed(pair))


def _scale(conditions: Formula, pair: tuple[Ray, Ray]) -> int:
    """A power of ten beyond which the rays have passed every constant, and come nearer than every gap."""
    weights = [_weight(atom.term) for atom in atoms(conditions) if isinstance(atom, Compare)]
    sizes = [_magnitude(value) * term(value).denominator for ray in pair for value in ray.values]
    bound = max(weights, default=1) * math.prod(sizes) * _speed(pair)
    return _power_of_ten(bound)
