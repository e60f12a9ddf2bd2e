"""Finitely many stumps that together split every pair across the concept.

Take an unsplit pair, as close as can be, and add a stump for it. Where one stump splits all the pairs of
the same shape, take that one, so that the pool does not creep along a boundary.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import TypeAlias

from setalg.errors import Undecided
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import (
    TRUE,
    Compare,
    Formula,
    all_of,
    any_of,
    atoms,
    compare,
    eq,
    holds,
    le,
    negate,
    substitute,
)
from setalg.kernel.logic.rays import period
from setalg.kernel.logic.solver import Model, Solver, satisfiable, values_of
from setalg.kernel.logic.terms import Sort, Var
from setalg.kernel.values.domain import Point, Subset
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.values.stump import Stump
from setalg.solve.instantiation import cover
from setalg.solve.minimise import Find, minimised, norm, preferring, smallest_model, within
from setalg.solve.projection import implicant
from setalg.subjects.membership import work
from setalg.subjects.membership.pairs import Pairs
from setalg.subjects.membership.unknown_stump import Unknown, standing_still

_Flaw: TypeAlias = Callable[[Unknown, Formula], tuple[Formula, Sequence[Var]]]
"""From an unknown stump and the condition that it splits a pair: what would spoil it, and in which variables."""

_PROBES = 4


class Pool:
    """The stumps so far, and the points that called for them."""

    def __init__(self, concept: Subset, hypotheses: Hypotheses, *, limits: bool) -> None:
        self.stumps: list[Stump] = []
        self.points: list[Point] = []
        self._pairs, self._limits = Pairs(concept, hypotheses, rays=True), limits
        self._conditions = [self._pairs.across]
        self._solver = Solver(self._pairs.across)
        inside, outside = self._pairs.inside, self._pairs.outside
        self._gaps = [a.term - b.term for a, b in zip(inside.base, outside.base, strict=True)]
        far = [list(side.far.values()) for side in (inside, outside)]
        self._parallel = all_of(eq(a.term, b.term) for a, b in zip(*far, strict=True))
        self._finite = standing_still([*far[0], *far[1]])
        whole = any(variable.sort is Sort.Z for variable in inside.base)
        reach = period(all_of([concept.inside, hypotheses.merged.body])) if whole else 0
        self._near = le(norm(self._gaps), reach)

    def grow(self, most: int) -> bool:
        """Add stumps until no pair is unsplit, and say whether `most` were enough."""
        while (pair := self._closest()) is not None:
            if len(self.stumps) >= most:
                return False
            stump = self._stump_for(pair)
            self.stumps.append(stump)
            self._conditions.append(negate(self._pairs.served_by(stump, limits=True)))
            self._solver.add(self._conditions[-1])
            for side in (self._pairs.inside, self._pairs.outside):
                self.points.append(values_of(side.base, pair))
        return True

    def _closest(self) -> Model | None:
        """Neighbours at infinity first, then neighbours, then other rays, then the rest."""
        if self._solver.solve() is None:
            return None
        running = negate(self._finite)
        kinds = [
            all_of([running, self._parallel, self._near]),
            all_of([self._finite, self._near]),
            running,
            TRUE,
        ]
        for kind in kinds:
            if (pair := self._solver.solve(kind)) is not None:
                return minimised(within(self._solver.solve, kind), norm(self._gaps), pair, _PROBES)
        return None

    def _stump_for(self, pair: Model) -> Stump:
        pairs = self._pairs
        directions = {variable: pair[variable] for variable in pairs.directions}
        cell = substitute(all_of(implicant(all_of(self._conditions), pair)), directions)
        alike = all_of(eq(gap, gap.substitute({v: pair[v] for v in gap.variables})) for gap in self._gaps)
        flaws: list[_Flaw] = [partial(self._splitting_all, part) for part in (cell, all_of([cell, alike]))]
        if self._small_side is not None:
            flaws += [partial(self._untidy, apart=apart) for apart in (True, False)]
        for flaw in flaws:
            if stump := budget.attempt(partial(self._splitting, pair, flaw), work.WHOLE_CELL):
                return stump
        if stump := self._splitting(pair, None):
            return stump
        raise Undecided("no hypothesis was found to split two points across the concept")

    def _splitting_all(self, region: Formula, _: Unknown, splits: Formula) -> tuple[Formula, Sequence[Var]]:
        return all_of([region, negate(splits)]), self._pairs.base

    @cached_property
    def _small_side(self) -> Formula | None:
        """The concept or its complement, if that side does not reach to infinity."""
        concept, ray = self._pairs.concept, self._pairs.inside
        running = negate(standing_still(list(ray.far.values())))
        sides = (concept.inside, concept.outside)
        return next((side for side in sides if not satisfiable(running, ray.settle(side))), None)

    def _untidy(self, unknown: Unknown, _: Formula, *, apart: bool) -> tuple[Formula, Sequence[Var]]:
        """A point that keeps the stump from tiling the small side: off that side, or if `apart`, taken already."""
        domain, hypotheses = self._pairs.concept.domain, self._pairs.hypotheses
        taken = [stump.body(hypotheses) for stump in self.stumps if apart]
        spoilt = any_of([negate(self._small_side or TRUE), *taken])
        return all_of([domain.formula, unknown.piece.body, spoilt]), domain.variables

    def _splitting(self, pair: Model, flaw: _Flaw | None) -> Stump | None:
        """A simplest stump that splits the pair and does not have the flaw."""
        pairs = self._pairs
        unknown, condition = pairs.splitter(limits=self._limits)
        condition = substitute(condition, {variable: pair[variable] for variable in pairs.directions})
        here = substitute(condition, {variable: pair[variable] for variable in pairs.base})
        find: Find = (
            Solver(here).solve if flaw is None else cover(here, *flaw(unknown, condition)).counterexample
        )
        if (model := find(TRUE)) is None:
            return None
        find, model = preferring(find, [standing_still(unknown.directions)], model)
        model = smallest_model(find, unknown.ray.base, model, _PROBES)
        usable = (stump for stump in unknown.stumps_in(model) if self._limits or not stump.ray.moves)
        return next((stump for stump in usable if holds(pairs.served_by(stump, limits=True), pair)), None)


def cells(concept: Subset, bodies: Sequence[Formula], most: int) -> list[Point]:
    """One point from each part into which the sets and the concept cut the domain."""
    domain, points = concept.domain, list[Point]()
    solver = Solver(domain.formula)
    while (model := solver.solve()) is not None:
        if len(points) >= most:
            raise Undecided(
                "a tree needs too many tests to be built; ask whether c is in Alg(H), which needs no tree"
            )
        points.append(values_of(domain.variables, model))
        solver.add(negate(all_of(f if holds(f, model) else negate(f) for f in (concept.formula, *bodies))))
    return points


def landmarks(concept: Subset, most: int) -> list[Point]:
    """A point on, and on each side of, the boundaries that the concept's conditions draw."""
    boundaries = [atom.term for atom in atoms(concept.formula) if isinstance(atom, Compare)]
    return cells(concept, [compare(line, relation) for line in boundaries for relation in ("<", "<=")], most)
