"""Hypotheses that give concrete points a wanted labelling."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from functools import cache

from setalg.errors import Undecided
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import Formula, all_of, any_of, differ, eq, holds, le, negate
from setalg.kernel.logic.solver import Model, Solver, values_of
from setalg.kernel.logic.terms import Sort, Var, has_sort
from setalg.kernel.rules.membership.depth import EVALUATED
from setalg.kernel.values.domain import Point
from setalg.kernel.values.finite import Sample, solutions
from setalg.kernel.values.hypotheses import Hypotheses, Piece
from setalg.kernel.values.stump import Ray, Stump

_QUERIES_PER_SOLVER = 32
"""A solver keeps each extra condition, and so slows down."""


def pieces(hypotheses: Hypotheses) -> list[Piece]:
    """The pieces. Raises `Undecided` for a class that also has arbitrary subsets."""
    found = [piece for piece in hypotheses.pieces if isinstance(piece, Piece)]
    if len(found) < len(hypotheses.pieces):
        raise Undecided("the class has too many arbitrary subsets to list them")
    return found


def trace_of(hypotheses: Hypotheses, sample: Sample, stump: Stump) -> int | None:
    """The stump's labelling of the sample, or None if its parameters are not legal."""
    sorted_well = all(map(has_sort, stump.ray.values, (p.sort for p in stump.source(hypotheses).parameters)))
    return sample.mask(stump.body(hypotheses)) if sorted_well and holds(stump.guard(hypotheses), {}) else None


@cache
def hardest_first(size: int) -> tuple[int, ...]:
    """All labellings of points in order: those that alternate, then those with a lone label, then by changes."""

    def ease(labelling: int) -> tuple[int, int]:
        changes = ((labelling ^ labelling >> 1) & ((1 << size) - 1) >> 1).bit_count()
        ones = labelling.bit_count()
        return (0 if changes == size - 1 else 1 if ones == size - 1 else 2 if ones == 1 else 3), -changes

    return tuple(sorted(range(1 << size), key=ease))


class Labeller:
    """The traces of a class on a list of points, as far as they have been asked for."""

    def __init__(self, hypotheses: Hypotheses, points: Sequence[Point]) -> None:
        self.hypotheses, self.points = hypotheses, tuple(points)
        self.found: dict[int, Stump] = {}
        self._sample = Sample(hypotheses.domain, points)
        self._labels = [le(1, Var(f"#label{at}", Sort.Q).term) for at in range(len(points))]
        self._open: dict[int, Formula] = {}
        self._solvers: dict[int, Solver] = {}
        self._queries = 0
        for at, piece in enumerate(pieces(hypotheses)):
            if (choices := solutions(piece.guard, piece.parameters, EVALUATED)) is not None:
                for values in choices:
                    self.offer(Stump(at, Ray(values)))
            else:
                inside = (hypotheses.domain.at(piece.body, point) for point in points)
                meanings = (negate(differ(*pair)) for pair in zip(self._labels, inside, strict=True))
                self._open[at] = all_of([piece.guard, *meanings])

    def offer(self, stump: Stump) -> int | None:
        """Record a stump's trace, if the stump is legal."""
        if (trace := trace_of(self.hypotheses, self._sample, stump)) is not None:
            self.found.setdefault(trace, stump)
        return trace

    def _labelled(self, labelling: int) -> Formula:
        return all_of(
            label if labelling >> at & 1 else negate(label) for at, label in enumerate(self._labels)
        )

    def _stump(self, piece: int, model: Model) -> Stump:
        return Stump(piece, Ray(values_of(pieces(self.hypotheses)[piece].parameters, model)))

    def realises(self, labelling: int) -> bool:
        """Whether some hypothesis gives the labelling; `found` then holds one."""
        if labelling in self.found:
            return True
        self._queries += 1
        wanted = self._labelled(labelling)
        for at, formula in self._open.items():
            if at not in self._solvers or self._queries % _QUERIES_PER_SOLVER == 0:
                self._solvers[at] = Solver(formula)
            if (model := self._solvers[at].solve(wanted)) is not None:
                if self.offer(self._stump(at, model)) != labelling:
                    raise Undecided(
                        "a labelling needs parameters that setalg cannot write exactly; try linear conditions"
                    )
                return True
        return False

    def missing(self, first: Collection[int] = ()) -> int | None:
        """A labelling that no hypothesis gives, trying `first` first; None if the points are shattered."""
        for done, labelling in enumerate([*first, *hardest_first(len(self.points))]):
            budget.progress("labellings", done, 1 << len(self.points))
            if not self.realises(labelling):
                return labelling
        return None

    def witnesses(self) -> tuple[Stump, ...]:
        """The hypotheses found, in the order of their labellings."""
        return tuple(self.found[labelling] for labelling in sorted(self.found))

    def tidied(self) -> Labeller:
        """The same traces, where possible by non-empty sets whose parameters are the points' own coordinates."""
        tidy, own = (
            Labeller(self.hypotheses, self.points),
            {value for point in self.points for value in point},
        )
        values = [*own, 0, *(value + 1 for value in own)]
        for at, formula in self._open.items():
            piece = pieces(self.hypotheses)[at]
            simple = (any_of(eq(parameter.term, value) for value in values) for parameter in piece.parameters)
            solver = Solver(formula, self.hypotheses.domain.formula, piece.body, *simple)
            for labelling in self.found:
                if (
                    labelling not in tidy.found
                    and (model := solver.solve(self._labelled(labelling))) is not None
                ):
                    tidy.offer(self._stump(at, model))
        tidy.found = self.found | tidy.found
        return tidy

    def further(self) -> Iterator[int]:
        """Each trace that is not yet in `found`, as it is added."""
        for at, formula in self._open.items():
            solver = Solver(formula, *(negate(self._labelled(trace)) for trace in self.found))
            while (model := solver.solve()) is not None:
                known = len(self.found)
                trace = self.offer(self._stump(at, model))
                if trace is None or len(self.found) == known:
                    raise Undecided(
                        "a labelling needs parameters that setalg cannot write exactly; try linear conditions"
                    )
                solver.add(negate(self._labelled(trace)))
                yield trace
