"""Points and labellings that answer each other: the solver proposes points, and each labelling that they
lack is required of the next proposal. What is left when there is no proposal is the upper bound."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

from setalg.errors import Undecided
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import Formula, any_of, negate
from setalg.kernel.logic.solver import Model, Solver, satisfiable
from setalg.kernel.logic.terms import Term, evaluate
from setalg.kernel.rules.vc.runs import Pattern
from setalg.kernel.rules.vc.shattering import Forbidden, Shortfall, realised, switch, unknown_points
from setalg.kernel.values.domain import Domain, Point
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.subjects.vc import work
from setalg.subjects.vc.labellings import Labeller, hardest_first

_MOST_PATTERNS = 3000


def _concrete(domain: Domain, unknown: Sequence[tuple[Term, ...]], model: Model) -> list[Point]:
    points = [tuple(evaluate(coordinate, model) for coordinate in point) for point in unknown]
    if not all(point in domain for point in points):
        raise Undecided(
            "the points that were found have coordinates that setalg cannot write exactly; try linear conditions"
        )
    return points


def _ranked(points: Sequence[Point]) -> list[Point]:
    """The points with each coordinate replaced by its rank, which reads better."""
    axes = [sorted(set(values)) for values in zip(*points, strict=True)]
    return [tuple(axis.index(value) + 1 for axis, value in zip(axes, point, strict=True)) for point in points]


def shatter_or_forbid(hypotheses: Hypotheses, size: int) -> Labeller | Forbidden:
    """`size` shattered points, or labellings that no such points have together."""
    domain = hypotheses.domain
    unknown, ordered = unknown_points(domain, size)
    required: dict[int, Formula] = {}
    solver = Solver(ordered)
    while (model := solver.solve()) is not None:
        points = _concrete(domain, unknown, model)
        ranked = _ranked(points)
        labeller = Labeller(hypotheses, ranked if all(point in domain for point in ranked) else points)
        missing = labeller.missing(required)
        if missing in required and list(labeller.points) != points:
            labeller = Labeller(hypotheses, points)
            missing = labeller.missing()
        if missing is None:
            return labeller
        if missing in required:
            raise Undecided(
                "the points that were found have coordinates that setalg cannot write exactly; try linear conditions"
            )
        required[missing] = realised(hypotheses, unknown, missing)
        solver.add(required[missing])
    budget.attempt(partial(_drop_idle, ordered, required), work.FEWER_LABELLINGS)
    return Forbidden(tuple(required))


def _drop_idle(ordered: Formula, required: dict[int, Formula]) -> None:
    """Remove the labellings that the contradiction does without."""
    for labelling in list(required)[:-1]:
        if not satisfiable(ordered, *(formula for other, formula in required.items() if other != labelling)):
            del required[labelling]


def richer_or_short(hypotheses: Hypotheses, size: int, count: int) -> Iterator[Labeller | Shortfall]:
    """Points with ever more than `count` traces, and last the proof that none have more still."""
    unknown, ordered = unknown_points(hypotheses.domain, size)
    solver, cases, defined = Solver(ordered), list[frozenset[int]](), set[int]()
    points: list[Point] = []
    while count < 1 << size and (model := solver.solve()) is not None:
        points = _concrete(hypotheses.domain, unknown, model)
        labeller = Labeller(hypotheses, points)
        lacking: list[int] = []
        for labelling in hardest_first(size):
            if len(lacking) + count < 1 << size and not labeller.realises(labelling):
                lacking.append(labelling)
        if len(lacking) + count < 1 << size:
            count = len(labeller.found)
            yield labeller
        if frozenset(lacking) in cases:
            raise Undecided(
                "the points that were found have coordinates that setalg cannot write exactly; try linear conditions"
            )
        cases.append(frozenset(lacking))
        solver.add(
            *(any_of([negate(switch(k)), realised(hypotheses, unknown, k)]) for k in cases[-1] - defined)
        )
        solver.add(any_of(map(switch, lacking)))
        defined.update(lacking)
    if count < 1 << size and len(points) == size:
        yield Shortfall(tuple(cases), tuple(points))


def forbidden_patterns(hypotheses: Hypotheses, longest: int) -> Iterator[tuple[Pattern, ...]]:
    """The minimal patterns that never occur, up to each length in turn at which there are new ones."""
    forbidden, possible = list[Pattern](), {0}
    for length in range(1, longest + 1):
        unknown, ordered = unknown_points(hypotheses.domain, length)
        extended = (shorter | label << length - 1 for shorter in sorted(possible) for label in (0, 1))
        candidates = [
            labelling
            for labelling in extended
            if all(labelling >> at + 1 << at | labelling % (1 << at) in possible for at in range(length))
        ]
        if len(candidates) > _MOST_PATTERNS or (forbidden and length > forbidden[-1].length + 2):
            return
        possible = {k for k in candidates if satisfiable(ordered, realised(hypotheses, unknown, k))}
        if len(possible) < len(candidates):
            forbidden += [Pattern(length, labelling) for labelling in candidates if labelling not in possible]
            yield tuple(forbidden)
