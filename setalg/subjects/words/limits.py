"""Hypotheses and limits of hypotheses that meet a condition, read off its automaton."""

from __future__ import annotations

from collections.abc import Callable

from setalg.errors import Undecided
from setalg.kernel.logic.automata.decide import Translation, satisfiable
from setalg.kernel.logic.automata.tracks import Track
from setalg.kernel.logic.formulas import (
    FALSE,
    TRUE,
    Atom,
    Formula,
    all_of,
    any_of,
    is_quantified,
    le,
    map_atoms,
    negate,
)
from setalg.kernel.rules.conditions import pieces_of
from setalg.kernel.rules.words.sentences import BOUND, along, often
from setalg.kernel.values.derived import copy_of
from setalg.kernel.values.domain import Domain, Point, Subset
from setalg.kernel.values.hypotheses import Hypotheses, Piece
from setalg.kernel.values.stump import Move, Ray, Split, Stump
from setalg.kernel.values.words import CLOCK
from setalg.solve.automata import at_time, automaton_for, first, lassos
from setalg.solve.simplify import automatic_form, simplify

_STEPS = (1, 2, 3, 4, 6, 12, 60)


def point_tracks(hypotheses: Hypotheses, *others: Formula) -> list[Track]:
    """The coordinates, spelled as the class and the other conditions need them."""
    domain, own = hypotheses.domain, (copy_of(piece, at) for at, piece in enumerate(pieces_of(hypotheses)))
    parts = [*others, *(all_of([piece.guard, piece.body]) for piece in own)]
    used = any_of(part for part in parts if part not in (TRUE, FALSE))
    tracks = Translation(
        all_of([domain.formula, TRUE if used == FALSE else used]), free=domain.variables
    ).tracks
    return [tracks[variable] for variable in domain.variables]


def hypothesis_with(hypotheses: Hypotheses, wanted: Callable[[Piece], Formula]) -> Split | None:
    """A simplest hypothesis whose parameters meet the condition that `wanted` gives for its piece."""
    for at, piece in enumerate(pieces_of(hypotheses)):
        own = copy_of(piece, "wanted")
        values = first(automaton_for(all_of([own.guard, wanted(own)]), own.parameters), own.parameters)
        if values is not None:
            stump = Stump(at, Ray(values))
            return Split(stump, stump.body(hypotheses))
    return None


def limit_with(hypotheses: Hypotheses, wanted: Callable[[Piece], Formula]) -> Split | None:
    """A limit of hypotheses that meet the condition for ever larger values of `BOUND`."""
    for at, piece in enumerate(pieces_of(hypotheses)):
        own = copy_of(piece, "wanted")
        condition = all_of([own.guard, le(0, BOUND.term), wanted(own)])
        for lasso in lassos(automaton_for(condition, [*own.parameters, BOUND]), BOUND)[:1]:
            return limit_along(hypotheses, at, lasso.on(own.parameters, eventually=True))
    return None


def limit_along(hypotheses: Hypotheses, at: int, sequence: Point) -> Split:
    """The limit of a sequence of parameters of one piece, or of every second or third term if that is needed."""
    piece, domain = pieces_of(hypotheses)[at], hypotheses.domain
    for step in _STEPS:
        values = at_time(sequence, CLOCK.term * step)
        inside = along(values, piece.parameters, piece.body)
        if values == at_time(values, 1):
            return Split(Stump(at, Ray(values)), simplify(Subset(domain, inside)).formula)
        if not satisfiable(all_of([domain.formula, often(inside), often(negate(inside))])):
            return Split(Stump(at, Ray(values, (Move(True, (0,) * len(values)),))), _settled(domain, inside))
    raise Undecided("a sequence of hypotheses has no short convergent subsequence")


def _settled(domain: Domain, inside: Formula) -> Formula:
    """The limit of a convergent condition, without a quantifier if the whole or each atom has such a form."""

    def in_the_end(part: Formula | Atom) -> Formula:
        return automatic_form(Subset(domain, often(part) if part != TRUE else part)).formula

    if not is_quantified(whole := in_the_end(inside)):
        return whole
    by_atoms = map_atoms(inside, in_the_end)
    wrong = all_of([domain.formula, by_atoms, negate(whole)])
    return whole if is_quantified(by_atoms) or satisfiable(wrong) else by_atoms
