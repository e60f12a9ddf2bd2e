"""The VC dimension of a class on words or digits: a sequence that is shattered, or points that are."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import count, islice, takewhile
from operator import and_

from setalg.kernel.facts import Fact, prove
from setalg.kernel.logic import budget
from setalg.kernel.logic.automata import machine
from setalg.kernel.logic.automata.decide import Translation, closed
from setalg.kernel.logic.formulas import all_of, negate
from setalg.kernel.rules.conditions import pieces_of
from setalg.kernel.rules.vc.shattering import (
    Dimension,
    EveryLabelling,
    Forbidden,
    ShatteredSet,
    Shatters,
    realised,
    unknown_points,
)
from setalg.kernel.rules.words.automatic import Independent
from setalg.kernel.values.domain import Point
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.values.stump import Ray, Stump
from setalg.kernel.values.words import CLOCK
from setalg.solve.automata import at_time, automaton_for, first, lassos
from setalg.solve.scheduler import accepted
from setalg.subjects.words.limits import point_tracks

_SEQUENCES_AFTER = {0: (1, 1), 3: (4, 1), 4: (8, 2)}
"""Once so many points are shattered: how many short sequences to try, and every which term of them."""


def bounds(hypotheses: Hypotheses) -> Iterator[Fact]:
    """Rising lower bounds, and last the upper bound or the fact that the dimension is infinite."""
    for size in count():
        budget.progress(f"shattering {size} points")
        found = _shatter_or_forbid(hypotheses, size)
        if isinstance(found, Forbidden):
            yield prove(Dimension(hypotheses, "<=", size - 1), found)
            return
        shattered = prove(Shatters(hypotheses, found[0], True), EveryLabelling(found[1]))
        yield prove(Dimension(hypotheses, ">=", size), ShatteredSet(), shattered)
        guesses = _sequences(hypotheses, *_SEQUENCES_AFTER[size]) if size in _SEQUENCES_AFTER else ()
        if infinite := accepted(Dimension(hypotheses, ">=", None), guesses):
            yield infinite
            return


def _sequences(hypotheses: Hypotheses, most: int, step: int) -> Iterator[Independent]:
    domain = hypotheses.domain
    for at, piece in enumerate(pieces_of(hypotheses)):
        whole = all_of([domain.formula, piece.guard, piece.body])
        tracks = Translation(whole, free=[*domain.variables, *piece.parameters]).tracks
        roles = ((True, piece.parameters, piece.guard), (False, domain.variables, domain.formula))
        for dual, moving, legal in roles if piece.parameters else ():
            found = lassos(automaton_for(legal, moving, [tracks[variable] for variable in moving]))
            for values in islice(dict.fromkeys(lasso.on(moving) for lasso in found), most):
                yield Independent(at, at_time(values, CLOCK.term * step), dual)


def _witness(hypotheses: Hypotheses, points: tuple[Point, ...], labelling: int) -> Stump | None:
    for at, piece in enumerate(pieces_of(hypotheses)):
        inside = [hypotheses.domain.at(piece.body, point) for point in points]
        labels = (part if labelling >> place & 1 else negate(part) for place, part in enumerate(inside))
        values = first(automaton_for(all_of([piece.guard, *labels]), piece.parameters), piece.parameters)
        if values is not None:
            return Stump(at, Ray(values))
    return None


def _shatter_or_forbid(
    hypotheses: Hypotheses, size: int
) -> tuple[tuple[Point, ...], tuple[Stump, ...]] | Forbidden:
    """The shortest points that have the labellings required so far; one that they lack is required next."""
    domain, required = hypotheses.domain, list[int]()
    unknown, ordered = unknown_points(domain, size)
    variables = [min(coordinate.variables) for point in unknown for coordinate in point]
    spellings = point_tracks(hypotheses) * size
    tracks = [track._replace(variable=variable) for track, variable in zip(spellings, variables, strict=True)]
    candidates, width = automaton_for(ordered, variables, tracks), len(domain.axes)
    while (values := first(candidates, variables)) is not None:
        points = tuple(values[at : at + width] for at in range(0, len(values), width))
        witnesses = list(takewhile(bool, map(partial(_witness, hypotheses, points), range(1 << size))))
        if len(witnesses) == 1 << size:
            return points, tuple(filter(None, witnesses))
        required.append(len(witnesses))
        having = closed(realised(hypotheses, unknown, required[-1]), variables)
        candidates = machine.product(candidates, automaton_for(having, (), tracks), and_)
    return Forbidden(tuple(required))
