"""Formulas as automata: connectives are products, and a quantifier is a projection."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from operator import and_, or_

from setalg.kernel.logic import budget
from setalg.kernel.logic.automata.flatten import Flattener
from setalg.kernel.logic.automata.machine import Automaton, always, complement, product, project, shortest
from setalg.kernel.logic.automata.relations import Relations, spelled
from setalg.kernel.logic.automata.tracks import Kind, Track, spellings, track_for
from setalg.kernel.logic.formulas import (
    And,
    Compare,
    Divides,
    Exists,
    Formula,
    Or,
    atoms,
    conjuncts,
    exists,
    free_variables,
    substitute,
)
from setalg.kernel.logic.terms import Number, Sort, Var, evaluate

_SMALL = 60
_JOINTLY = 3
"""Up to so many variables are solved for in one automaton."""


class Translation:
    """One formula, with a track for each of its variables.

    A variable of the `given` tracks ranges over the values that its track spells. Any other ranges over ℤ.
    """

    def __init__(self, formula: Formula, given: Iterable[Track] = (), free: Iterable[Var] = ()) -> None:
        fixed = {track.variable: track for track in given}
        base = next((track.scale for track in fixed.values() if track.kind is Kind.DIGITS), None)
        flattener = Flattener(formula, base)
        self._free = sorted({*free_variables(formula), *free})
        for variable in self._free:
            if (track := fixed.get(variable)) is None:
                flattener.declare(variable, formula)
            elif track.kind is Kind.WORD:
                flattener.letters[variable] = "".join(map(chr, track.symbols[1:]))
            elif min(track.symbols) == 0:
                flattener.natural.add(variable)
        self._flat = flattener.flat(formula)
        chosen, self.tracks = spellings(self._flat, fixed), fixed
        for variable in flattener.variables:
            kind, scale = chosen.get(variable, (Kind.DIGITS, flattener.base))
            letters, natural = flattener.letters.get(variable), variable in flattener.natural
            self.tracks[variable] = track_for(variable, kind, scale, letters, natural=natural)
        self._relations = Relations(self.tracks, flattener.base)
        self._done: dict[Formula, Automaton] = {}

    def automaton(self) -> Automaton:
        """The automaton that accepts exactly the spellings of the solutions."""
        return spelling(self._of(self._flat), [self.tracks[variable] for variable in self._free])

    def _of(self, formula: Formula) -> Automaton:
        if formula not in self._done:
            if isinstance(formula, (And, Or)):
                combine = and_ if isinstance(formula, And) else or_
                self._done[formula] = joined([self._of(part) for part in formula.parts], combine)
            elif isinstance(formula, Exists):
                some = without(self._of(formula.body), self.tracks[formula.variable])
                self._done[formula] = some if formula.holds else complement(some)
            elif isinstance(formula, (Compare, Divides)):
                self._done[formula] = self._relations.of(formula)
        return self._done[formula]


def joined(parts: Sequence[Automaton], combine: Callable[[bool, bool], bool]) -> Automaton:
    """The product of all the parts under `and_` or `or_`, taken in pairs with the narrow ones first."""
    pending = sorted(parts, key=lambda part: (len(part.tracks), part.tracks)) or [always(combine is and_)]
    while len(pending) > 1:
        pairs = zip(pending[::2], pending[1::2], strict=False)
        pending = [*(product(*pair, combine) for pair in pairs), *pending[len(pending) // 2 * 2 :]]
    return pending[0]


def spelling(automaton: Automaton, tracks: Iterable[Track]) -> Automaton:
    """The automaton, held to strings that spell a value on each of these tracks."""
    own = sorted(tracks)
    shapes = tuple(track._replace(variable=Var(f"{at:03}", Sort.Z)) for at, track in enumerate(own))
    return product(automaton, replace(_spelled(shapes), tracks=tuple(own)), and_)


@lru_cache(maxsize=256)
def _spelled(tracks: tuple[Track, ...]) -> Automaton:
    # This work is not counted, so that no answer depends on what is in the cache.
    with budget.grace():
        return joined([spelled(track) for track in tracks], and_)


def without(automaton: Automaton, track: Track) -> Automaton:
    """That some value on the track is accepted."""
    if track not in automaton.tracks:
        return automaton
    # Strings that spell nothing on the other tracks do no harm, but they can swell a large automaton.
    return project(spelling(automaton, automaton.tracks if len(automaton.rows) > _SMALL else [track]), track)


def closed(formula: Formula, kept: Iterable[Var] = ()) -> Formula:
    """∃ over the free variables but those `kept`, innermost over those that meet the fewest others."""
    while left := sorted(free_variables(formula).difference(kept)):
        groups = [free_variables(part) for part in conjuncts(formula)]
        met = {v: len(frozenset[Var]().union(*(group for group in groups if v in group))) for v in left}
        formula = exists([min(left, key=met.__getitem__)], formula)
    return formula


def _halved(formula: Formula) -> dict[Var, Var]:
    """An integer j for each free variable that is only compared with integers, and so may be taken to be j/2."""

    def only_compared(variable: Var, part: Formula) -> bool:
        for atom in (atom for atom in atoms(part) if variable in free_variables(atom)):
            if isinstance(atom, Exists):
                fits = only_compared(variable, atom.body)
            else:
                rests = (
                    [atom.term + variable.term * sign for sign in (1, -1)]
                    if isinstance(atom, Compare)
                    else []
                )
                fits = any(rest.sort is Sort.Z and variable not in rest.variables for rest in rests)
            if not fits:
                return False
        return True

    dense = (v for v in free_variables(formula) if v.sort is not Sort.Z and only_compared(v, formula))
    return {variable: Var(f"(half){variable.name}~{variable.sort}", Sort.Z) for variable in dense}


def satisfiable(formula: Formula) -> bool:
    """Whether the formula has a solution. Raises `Undecided` if it is not automatic."""
    formula = substitute(formula, {old: new.term / 2 for old, new in _halved(formula).items()})
    return Translation(closed(formula)).automaton().accepting[0]


def values_in(automaton: Automaton, string: Sequence[int]) -> dict[Var, int]:
    """The values that a string spells."""
    width = len(automaton.tracks)
    return {track.variable: track.value(string[at::width]) for at, track in enumerate(automaton.tracks)}


def solution(formula: Formula) -> dict[Var, Number] | None:
    """A solution with a short spelling, or None."""
    halves = {old: new.term / 2 for old, new in _halved(formula).items()}
    if (found := _integer_solution(substitute(formula, halves))) is None:
        return None
    values = defaultdict(int, found)
    return {
        variable: evaluate(halves.get(variable, variable.term), values)
        for variable in free_variables(formula)
    }


def _integer_solution(formula: Formula) -> dict[Var, int] | None:
    """Of many variables, the most used ones are fixed first."""
    tracks, found = Translation(formula).tracks, dict[Var, int]()
    free = sorted(free_variables(formula))
    while True:
        groups = [free_variables(part) for part in conjuncts(formula)]
        free.sort(key=lambda variable: -sum(variable in group for group in groups))
        some, free = (free, []) if len(free) <= _JOINTLY else (free[:1], free[1:])
        automaton = Translation(closed(formula, some), [tracks[v] for v in some], some).automaton()
        if (string := shortest(automaton)) is None:
            return None
        found |= values_in(automaton, string)
        if not free:
            return found
        formula = substitute(formula, found)
