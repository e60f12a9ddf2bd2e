"""Reading answers off an automaton: its members in order, and the sequences that its cycles give."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import compress, count
from operator import and_
from typing import TypeAlias

from setalg.kernel.logic import budget, words
from setalg.kernel.logic.automata import machine
from setalg.kernel.logic.automata.decide import Translation, values_in
from setalg.kernel.logic.automata.machine import Automaton
from setalg.kernel.logic.automata.tracks import Kind, Track
from setalg.kernel.logic.formulas import TRUE, Formula
from setalg.kernel.logic.terms import Number, Term, Var, apply, term
from setalg.kernel.records import record
from setalg.kernel.values.domain import Domain, Point, Subset
from setalg.kernel.values.words import CLOCK, pumped

Column: TypeAlias = tuple[int, ...]
Path: TypeAlias = tuple[Column, ...]
Edges: TypeAlias = dict[int, list[tuple[Column, int]]]

_PARALLEL = 3
"""The most columns that are kept between two states."""
_CYCLES = 24
"""The most states whose cycles are looked at."""


def automaton_for(formula: Formula, variables: Iterable[Var], given: Iterable[Track] = ()) -> Automaton:
    """The solutions of a formula, with a track for each of the variables."""
    return Translation(formula, given, variables).automaton()


def automaton_of(subset: Subset, given: Iterable[Track] = ()) -> Automaton:
    """The points of a set."""
    return automaton_for(subset.inside, subset.domain.variables, given)


def is_empty(automaton: Automaton) -> bool:
    """Whether nothing is accepted."""
    return machine.shortest(automaton) is None


def first(automaton: Automaton, variables: Sequence[Var]) -> Point | None:
    """The first of the `members`, or None."""
    return next(members(automaton, variables), None)


def members(automaton: Automaton, variables: Sequence[Var]) -> Iterator[Point]:
    """Each accepted tuple once, by the length of its spelling. Words of one length come in dictionary order,
    and numbers by size."""
    rows, width = automaton.rows, len(automaton.tracks)
    if not width:
        yield from [()] * automaton.accepting[0]
        return
    backwards = all(track.kind is Kind.DIGITS for track in automaton.tracks)
    starts = machine.between_columns(automaton)
    final, left = {state for state in starts if automaton.accepting[state]}, machine.count(automaton)
    steps = [[(symbol, successor) for symbol, successor in enumerate(row)] for row in rows]
    if backwards:
        sources: list[list[tuple[int, int]]] = [[] for _ in rows]
        for state, row in enumerate(steps):
            for symbol, successor in row:
                sources[successor].append((symbol, state))
        arrivals = [sorted(row) for row in sources]
    # `viable[k]` holds the states from which the walk can be finished with k more symbols.
    viable, walk = [{0} if backwards else final], arrivals if backwards else steps
    for length in count(0, width):
        if left == 0:
            return
        while len(viable) <= length:
            budget.spend(len(rows))
            viable.append({s for s, row in enumerate(walk) if any(other in viable[-1] for _, other in row)})
        pending = [((final if backwards else {0}) & viable[length], list[int]())]
        while pending:
            budget.spend(10)
            states, string = pending.pop()
            if states and len(string) < length:
                options: dict[int, set[int]] = {}
                for symbol, other in (step for state in states for step in walk[state]):
                    if other in viable[length - len(string) - 1]:
                        options.setdefault(symbol, set()).add(other)
                pending += [(options[symbol], [*string, symbol]) for symbol in sorted(options, reverse=True)]
            elif states:
                string = string[::-1] if backwards else string
                if not length or any(string[-width:]):
                    left = None if left is None else left - 1
                    yield tuple(map(values_in(automaton, string).__getitem__, variables))


class AutomaticCells:
    """The cells into which sets cut a domain, each as an automaton and with its first point."""

    def __init__(self, domain: Domain, given: Iterable[Track] = ()) -> None:
        self._domain, whole = domain, automaton_of(Subset(domain, TRUE), given)
        self._tracks, self._cells = whole.tracks, [] if is_empty(whole) else [whole]
        self.points = [self._first(cell) for cell in self._cells]

    def _first(self, cell: Automaton) -> Point:
        return first(cell, self._domain.variables) or ()

    def cut(self, test: Formula) -> list[tuple[int, Point, Point]]:
        """Split the cells. Gives the number of each that is cut, with its first points inside and outside the set.

        The half with the old point keeps the number, and the other goes to the end.
        """
        inside, found = automaton_of(Subset(self._domain, test), self._tracks), []
        for at, cell in enumerate(self._cells[:]):
            halves = [machine.product(cell, side, and_) for side in (inside, machine.complement(inside))]
            if not any(map(is_empty, halves)):
                yes, no = map(self._first, halves)
                kept = int(yes != self.points[at])
                self._cells[at] = halves[kept]
                self._cells.append(halves[1 - kept])
                self.points.append(yes if kept else no)
                found.append((at, yes, no))
        return found

    def inside(self, test: Formula) -> list[Point]:
        """The points of the cells that meet a set."""
        automaton = automaton_of(Subset(self._domain, test), self._tracks)
        met = (not is_empty(machine.product(cell, automaton, and_)) for cell in self._cells)
        return list(compress(self.points, met))


@record
class Lasso:
    """The strings head·loopⁿ·tail on some tracks."""

    tracks: tuple[Track, ...]
    head: Path
    loop: Path
    tail: Path

    def on(self, variables: Sequence[Var], *, eventually: bool = False) -> Point:
        """The variables' values as terms in `CLOCK`. From 1 on they are among the lasso's; or only `eventually`.

        Copies of the loop beside it are counted with it, so that 0·0ⁿ becomes 0ⁿ.
        """
        places = [[track.variable for track in self.tracks].index(variable) for variable in variables]
        head, loop, tail = (
            tuple(tuple(column[at] for at in places) for column in path)
            for path in (self.head, self.loop, self.tail)
        )
        while tail and not any(tail[-1]):
            tail = tail[:-1]
        while head and head[-1] == loop[-1]:
            head, loop, tail = head[:-1], (loop[-1], *loop[:-1]), (loop[-1], *tail)
        for _ in range(len(tail) if eventually else 1):
            tail = tail[len(loop) :] if tail[: len(loop)] == loop else tail
        return tuple(
            _sequence(self.tracks[at], *([column[own] for column in path] for path in (head, loop, tail)))
            for own, at in enumerate(places)
        )


def _sequence(track: Track, head: list[int], loop: list[int], tail: list[int]) -> Number:
    if track.kind is Kind.WORD:
        start, middle, end = (words.decoded(track.value(part)) or "" for part in (head, loop, tail))
        return pumped(start, middle, end).number
    if track.kind is Kind.TALLY:
        return (CLOCK.term * track.value(loop) + track.value(head + tail)).number
    ratio = track.scale ** len(loop)
    repeated, power = Fraction(track.value(loop), ratio - 1), apply("power", ratio, CLOCK.term)
    rest: Term = (power - 1) * repeated + power * track.value(tail)
    return (rest * int(track.scale ** len(head)) + track.value(head)).number


def _edges(automaton: Automaton) -> Edges:
    """For each state from which something is accepted, a few columns to each other such state."""
    useful, edges = machine.reaching(automaton), Edges()
    for state in sorted(useful):
        reached: dict[int, list[Column]] = {state: [()]}
        for _ in automaton.tracks:
            budget.spend(10 * len(reached))
            current, reached = reached, {}
            for each, columns in current.items():
                for symbol, successor in enumerate(automaton.rows[each]):
                    known = reached.setdefault(successor, [])
                    known += [(*column, symbol) for column in columns[: _PARALLEL - len(known)]]
        edges[state] = sorted((column, end) for end in useful & reached.keys() for column in reached[end])
    return edges


def _paths(edges: Edges, starts: Iterable[int], *, backwards: bool = False) -> dict[int, Path]:
    """A shortest path from the starts to each state. If the edges were turned round, so are the paths."""
    paths = dict.fromkeys(starts, Path())
    found = list(paths)
    for state in found:
        budget.spend(5)
        for column, other in edges.get(state, ()):
            if other not in paths:
                paths[other] = (column, *paths[state]) if backwards else (*paths[state], column)
                found.append(other)
    return paths


def _turned(edges: Edges) -> Edges:
    turned = Edges()
    for state, row in edges.items():
        for column, other in row:
            turned.setdefault(other, []).append((column, state))
    return turned


def lassos(automaton: Automaton, growing: Var | None = None) -> list[Lasso]:
    """Short lassos whose strings are all accepted and all different, the shortest first.

    With `growing`, a tally, those along which it grows. There is one if the automaton accepts infinitely many
    tuples, or arbitrarily large values of that tally.
    """
    edges, variables = _edges(automaton), [track.variable for track in automaton.tracks]
    looping = {
        state: [edge for edge in row if growing is None or edge[0][variables.index(growing)]]
        for state, row in edges.items()
    }
    tails = _paths(_turned(edges), [state for state in edges if automaton.accepting[state]], backwards=True)
    returning, found, cyclic = _turned(looping), dict[Lasso, None](), 0
    for state, head in _paths(edges, [0] if edges else []).items():
        back, before = _paths(returning, [state], backwards=True), len(found)
        ends = [tails[state], *((column, *tails[other]) for column, other in edges[state])]
        for loop in ((column, *back[other]) for column, other in looping[state] if other in back):
            moving = (tail for tail in ends if any(map(any, (*loop, *tail))))
            found.update(dict.fromkeys(Lasso(automaton.tracks, head, loop, tail) for tail in moving))
        if (cyclic := cyclic + (len(found) > before)) >= _CYCLES:
            break
    return sorted(found, key=lambda lasso: len(lasso.head) + 2 * len(lasso.loop) + len(lasso.tail))


def at_time(values: Point, time: Number) -> Point:
    """The sequence with another term in place of its clock, or one of its terms."""
    return tuple(term(value).substitute({CLOCK: time}).number for value in values)
