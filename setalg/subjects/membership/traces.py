"""The labellings that a class gives a list of points, each with a hypothesis that gives it."""

from __future__ import annotations

from collections.abc import Sequence

from setalg import limits
from setalg.errors import Undecided
from setalg.kernel.facts import prove
from setalg.kernel.logic import budget
from setalg.kernel.logic.solver import Solver, values_of
from setalg.kernel.rules.membership.depth import EVALUATED, EveryTrace, Traces, differs_from
from setalg.kernel.values.domain import Point
from setalg.kernel.values.finite import Sample, solutions
from setalg.kernel.values.hypotheses import Hypotheses, Piece
from setalg.kernel.values.stump import Ray, Stump
from setalg.solve.verdict import Verdict, decision


def find_traces(
    hypotheses: Hypotheses, points: Sequence[Point], known: Sequence[Stump] = ()
) -> tuple[dict[int, Stump], tuple[Stump, ...]]:
    """Each trace with a stump, and the witnesses that the kernel needs. `known` hypotheses are tried first."""
    sample = Sample(hypotheses.domain, points)
    traces: dict[int, Stump] = {}
    witnesses: list[Stump] = []
    for at, piece in enumerate(hypotheses.pieces):
        if not isinstance(piece, Piece):
            raise Undecided("the traces of a class of arbitrary subsets are not listed")
        choices = solutions(piece.guard, piece.parameters, EVALUATED)
        starts = (
            [s for s in known if s.piece == at] if choices is None else [Stump(at, Ray(v)) for v in choices]
        )
        found = {sample.mask(stump.body(hypotheses)): stump for stump in reversed(starts)}
        if choices is None:
            _complete(found, at, hypotheses, sample)
            witnesses.extend(found.values())
        for trace, stump in found.items():
            traces.setdefault(trace, stump)
    return traces, tuple(witnesses)


def _complete(found: dict[int, Stump], at: int, hypotheses: Hypotheses, sample: Sample) -> None:
    piece = Stump(at, Ray(())).source(hypotheses)
    another = differs_from(piece, sample)
    solver = Solver(piece.guard, *map(another, found))
    while (model := solver.solve()) is not None:
        budget.progress("traces", len(found))
        stump = Stump(at, Ray(values_of(piece.parameters, model)))
        trace = sample.mask(stump.body(hypotheses))
        if trace in found:
            raise Undecided("a hypothesis needs parameters that cannot be written exactly")
        if len(found) >= limits.LISTED:
            raise Undecided(f"there are more than {limits.LISTED:,} traces")
        found[trace] = stump
        solver.add(another(trace))


@decision
def traces(hypotheses: Hypotheses, points: Sequence[Point]) -> Verdict[dict[int, Stump]]:
    """Every labelling that the class gives the points, with bit i for `points[i]`, and a hypothesis for each."""
    found, witnesses = find_traces(hypotheses, points)
    return Verdict(
        found, (prove(Traces(hypotheses, tuple(points), frozenset(found)), EveryTrace(witnesses)),)
    )
