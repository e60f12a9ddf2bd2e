"""Minimal deterministic automata that read several values in step.

Each value is spelled on a track, and then padded with the symbol 0. An automaton reads the first symbol of each
track in turn, then the second of each, and so on. One such round is a column. More columns of padding never
change whether it accepts.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import repeat
from typing import Any, TypeVar

from setalg import limits
from setalg.errors import Undecided
from setalg.kernel.logic import budget
from setalg.kernel.logic.automata.tracks import Track
from setalg.kernel.records import record

Key = TypeVar("Key", bound=Hashable)

_ENTRIES = 40
"""The transitions and the members of subsets that are allowed for each state of the limit."""


@record
class Automaton:
    """`rows[s][a]` is the state after the symbol a. State 0 starts, and `accepting` counts between columns."""

    tracks: tuple[Track, ...]
    rows: tuple[tuple[int, ...], ...]
    accepting: tuple[bool, ...]

    def after_column(self, state: int, choices: Sequence[Iterable[int]] | None = None) -> set[int]:
        """The states that one column leads to, with any symbols or with the `choices` for each track."""
        states = {state}
        for symbols in choices or [range(len(track.symbols)) for track in self.tracks]:
            states = {self.rows[each][symbol] for each in states for symbol in symbols}
        return states


def always(value: bool) -> Automaton:
    """The automaton without tracks, which is a truth value."""
    return Automaton((), ((),), (value,))


def explore(
    tracks: Sequence[Track],
    start: Key,
    successors: Callable[[int, Key], Iterable[Key]],
    accepts: Callable[[Key], bool],
) -> Automaton:
    """The automaton whose states are the keys that `successors(place of a track, key)` gives, symbol by symbol."""
    if not tracks:
        return always(accepts(start))
    numbers: list[dict[Key, int]] = [{} if place else {start: 0} for place in range(len(tracks))]
    found, rows, entries = [(0, start)], list[list[int]](), 0
    for place, key in found:
        following = (place + 1) % len(tracks)
        known, row = numbers[following], []
        for successor in successors(place, key):
            if (number := known.get(successor)) is None:
                number = known[successor] = len(found)
                found.append((following, successor))
                entries += _weight(successor)
            row.append(number)
        rows.append(row)
        entries += len(row)
        if len(found) > limits.STATES or entries > _ENTRIES * limits.STATES:
            raise Undecided(f"an automaton outgrew the limit of {limits.STATES:,} states")
        if len(rows) % 256 == 0:
            budget.spend(3000)
    budget.spend(100 + 12 * (len(rows) % 256) + entries)
    accepting = [place == 0 and accepts(key) for place, key in found]
    kinds = [place + 1 if place else accepted for (place, _), accepted in zip(found, accepting, strict=True)]
    return _quotient(tracks, rows, accepting, _equivalence(rows, [int(kind) for kind in kinds]))


def _weight(key: Any) -> int:
    inner = key[0] if isinstance(key, tuple) and key else key
    return len(inner) if isinstance(inner, (frozenset, str)) else 0


def _equivalence(rows: list[list[int]], block: list[int]) -> list[int]:
    """The coarsest refinement of the blocks that the transitions respect.

    Only states with a successor that has just moved to a new block need to be looked at again.
    """
    sizes, sources = [0] * (max(block) + 1), [list[int]() for _ in rows]
    for state, row in enumerate(rows):
        sizes[block[state]] += 1
        for successor in row:
            sources[successor].append(state)
    unsettled: Iterable[int] = range(len(rows))
    while unsettled:
        budget.spend()
        groups: dict[int, dict[tuple[int, ...], list[int]]] = {}
        for state in unsettled:
            signature = tuple([block[successor] for successor in rows[state]])
            groups.setdefault(block[state], {}).setdefault(signature, []).append(state)
        unsettled = moved = set[int]()
        for old, by_signature in groups.items():
            parts = sorted(by_signature.values(), key=len)
            for part in parts[:-1] if sum(map(len, parts)) == sizes[old] else parts:
                sizes[old] -= len(part)
                for state in part:
                    block[state] = len(sizes)
                    moved.update(sources[state])
                sizes.append(len(part))
    return block


def _quotient(
    tracks: Sequence[Track], rows: list[list[int]], accepting: list[bool], block: list[int]
) -> Automaton:
    first: dict[int, int] = {}
    for state, each in enumerate(block):
        first.setdefault(each, state)
    number = {each: at for at, each in enumerate(first)}
    merged = tuple(tuple([number[block[successor]] for successor in rows[state]]) for state in first.values())
    return Automaton(tuple(tracks), merged, tuple(accepting[state] for state in first.values()))


def product(left: Automaton, right: Automaton, combine: Callable[[bool, bool], bool]) -> Automaton:
    """Both automata side by side. Each passes over the tracks that it does not have."""
    tracks = sorted({*left.tracks, *right.tracks})
    readers = [(track in left.tracks, track in right.tracks) for track in tracks]

    def successors(place: int, pair: tuple[int, int]) -> Iterable[tuple[int, int]]:
        (first, second), (one, other) = readers[place], pair
        return zip(
            left.rows[one] if first else repeat(one),
            right.rows[other] if second else repeat(other),
            strict=False,
        )

    return explore(
        tracks, (0, 0), successors, lambda pair: combine(left.accepting[pair[0]], right.accepting[pair[1]])
    )


def complement(automaton: Automaton) -> Automaton:
    """The automaton that accepts what this one does not."""
    return Automaton(automaton.tracks, automaton.rows, tuple(not each for each in automaton.accepting))


def project(automaton: Automaton, track: Track) -> Automaton:
    """Accept if some string on the track is accepted, even one that runs on past all the others."""
    rows, gone = automaton.rows, automaton.tracks.index(track)
    padding = [range(len(each.symbols) if each == track else 1) for each in automaton.tracks]
    accepting = reaching(automaton, padding)

    def guessed(states: frozenset[int]) -> frozenset[int]:
        return frozenset([successor for state in states for successor in rows[state]])

    def successors(place: int, states: frozenset[int]) -> Iterable[frozenset[int]]:
        current = guessed(states) if gone == place == 0 else states
        following = map(frozenset, zip(*[rows[state] for state in current], strict=True))
        return map(guessed, following) if place + 1 == gone else following

    kept = [each for each in automaton.tracks if each != track]
    return explore(kept, frozenset([0]), successors, lambda states: not accepting.isdisjoint(states))


def between_columns(automaton: Automaton) -> list[int]:
    """The states in which a column starts."""
    places = {0: 0}
    for state, row in enumerate(automaton.rows):
        places.update(dict.fromkeys(row, (places[state] + 1) % max(1, len(automaton.tracks))))
    return [state for state, place in places.items() if place == 0]


def reaching(automaton: Automaton, choices: Sequence[Iterable[int]] | None = None) -> set[int]:
    """The states between columns from which further columns, of any symbols or of the `choices`, are accepted."""
    sources: dict[int, list[int]] = {state: [] for state in between_columns(automaton)}
    for state in sources:
        for successor in automaton.after_column(state, choices):
            sources[successor].append(state)
    found = {state for state in sources if automaton.accepting[state]}
    pending = list(found)
    while pending:
        fresh = set(sources[pending.pop()]) - found
        found |= fresh
        pending += fresh
    return found


def shortest(automaton: Automaton, start: int = 0) -> list[int] | None:
    """The first of the shortest strings that are accepted from a state between columns, or None."""
    width, steps, found = max(1, len(automaton.tracks)), {start: (start, 0)}, [(start, 0)]
    for state, length in found:
        if length % width == 0 and automaton.accepting[state]:
            string, here = [], state
            for _ in range(length):
                here, symbol = steps[here]
                string.append(symbol)
            return string[::-1]
        for symbol, successor in enumerate(automaton.rows[state]):
            if successor not in steps:
                steps[successor] = state, symbol
                found.append((successor, length + 1))
    return None


def count(automaton: Automaton) -> int | None:
    """How many strings are accepted, apart from their padding. None stands for infinitely many.

    As the automaton is minimal, at most one state accepts nothing but padding. Any other cycle can be pumped.
    """
    useful, edges = reaching(automaton), dict[int, Counter[int]]()
    for state in useful:
        ways = Counter([state])
        for _ in automaton.tracks:
            current, ways = ways, Counter()
            for each, number in current.items():
                for successor in automaton.rows[each]:
                    ways[successor] += number
        ways = Counter({each: number for each, number in ways.items() if each in useful})
        edges[state] = Counter() if ways == {state: 1} else ways
    totals: dict[int, int] = {}
    try:
        for state in TopologicalSorter(edges).static_order():
            totals[state] = sum(number * totals[each] for each, number in edges[state].items()) or 1
    except CycleError:
        return None
    return totals.get(0, 0)
