"""The automaton of each basic atom. It is right on strings that spell values, and may say anything on others."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from operator import add
from typing import Any, NamedTuple, TypeAlias, TypeVar

from setalg.errors import Undecided
from setalg.kernel.logic import regex, words
from setalg.kernel.logic.automata.flatten import Basic, as_fraction
from setalg.kernel.logic.automata.machine import Automaton, always, complement, explore
from setalg.kernel.logic.automata.tracks import Kind, Track, variable_in
from setalg.kernel.logic.formulas import Compare, Divides
from setalg.kernel.logic.terms import Apply, Factor, Term, Var, apply

State = TypeVar("State", bound=Hashable)

Input: TypeAlias = Sequence[tuple[Track, Callable[[int], int]]]
"""A number that each column gives: the sum, over some tracks, of a function of the symbol."""

_NOT_AUTOMATIC = (
    "automata cannot multiply variables, add up lengths or exponents, compare digit sums, "
    "or use a length or an exponent as a number"
)


def _machine(
    inputs: Sequence[Input], start: Any, step: Callable[..., State], accepts: Callable[[State], bool]
) -> Automaton:
    """The automaton that goes to `step(state, *inputs)` at the end of each column."""
    tracks = sorted({track for summands in inputs for track, _ in summands})
    shares = [
        [
            [sum(share(symbol) for own, share in each if own == track) for each in inputs]
            for symbol in track.symbols
        ]
        for track in tracks
    ]
    nothing = (0,) * len(inputs)

    def successors(place: int, key: tuple[State, tuple[int, ...]]) -> Iterator[tuple[State, tuple[int, ...]]]:
        for share in shares[place]:
            sums = tuple(map(add, key[1], share))
            yield (key[0], sums) if place + 1 < len(tracks) else (step(key[0], *sums), nothing)

    return explore(tracks, (start, nothing), successors, lambda key: accepts(key[0]))


def _each(*tracks: Track) -> list[Input]:
    """Each track's symbol as an input of its own."""
    return [[(track, int)] for track in tracks]


def _sign(number: float) -> int:
    return (number > 0) - (number < 0)


def spelled(track: Track) -> Automaton:
    """The strings that spell a value: signs do not mix, letters and strokes leave no gap, and a tally is whole."""

    def step(state: tuple[int, bool, int] | None, symbol: int) -> tuple[int, bool, int] | None:
        if state is None or state[0] * symbol < 0 or (symbol and state[1]):
            return None
        if track.kind is Kind.DIGITS:
            return state[0] or _sign(symbol), False, 0
        return (_sign(symbol), False, (state[2] + 1) % track.scale) if symbol else (0, True, state[2])

    return _machine(_each(track), (0, False, 0), step, lambda state: state is not None and not state[2])


class _Summand(NamedTuple):
    """The total of `share` over the symbols of a track, divided by `scale`. With `positional`, each column
    weighs as a digit does. A `steady` share stays the same until it becomes 0 for good."""

    track: Track
    share: Callable[[int], int]
    scale: int = 1
    positional: bool = False
    steady: bool = False


class Relations:
    """The automata of basic atoms, for one choice of tracks and of the base."""

    def __init__(self, tracks: Mapping[Var, Track], base: int) -> None:
        self._tracks, self._base = tracks, base

    def of(self, atom: Basic) -> Automaton:
        """The automaton of the atom. Raises `Undecided` if it has none on these tracks."""
        if isinstance(atom, Divides):
            found = self._divides(atom)
            return found if atom.holds else complement(found)
        match [factor for monomial, _ in atom.term.parts for factor in monomial]:
            case [Apply() as test] if test.function in (*words.TESTS, "#letter", "#pumped", "#fits"):
                found = self._test(test.function, test.arguments)
            case factors if any(self._is_word(factor) for factor in factors):
                found = self._by_code(atom)
            case _:
                found = self._comparison(atom)
        return complement(found) if atom.relation == "!=" else found

    def _is_word(self, factor: Factor) -> bool:
        return isinstance(factor, Var) and self._tracks[factor].kind is Kind.WORD

    def _track(self, value: Term, kind: Kind | None, scale: int = 1) -> Track:
        track = self._tracks.get(variable) if (variable := variable_in(value)) else None
        if track is None or (kind and (track.kind, track.scale) != (kind, scale)):
            raise Undecided(_NOT_AUTOMATIC)
        return track

    def _test(self, name: str, given: tuple[Term, ...]) -> Automaton:
        texts = [words.decoded(argument.number) or "" for argument in given]
        if name == "#fits":
            inputs = _each(self._track(given[0], None), self._track(given[1], Kind.TALLY))
            return _machine(inputs, True, lambda ok, symbol, room: ok and (not symbol or room > 0), bool)
        if name == "#pumped":
            times = self._track(given[3], Kind.TALLY, max(1, len(texts[1])))
            return _pumped(texts[0], texts[1], texts[2], times, self._track(given[4], Kind.WORD))
        word = self._track(given[0], Kind.WORD)
        if name == "#letter":
            return _letter(word, self._track(given[1], Kind.TALLY), self._track(given[2], Kind.WORD))
        if name == "word":
            return _machine(_each(word), True, lambda ok, a: ok and (not a or chr(a) in texts[1]), bool)
        if name == "matches":
            return _matching(word, texts[1])
        inputs = _each(word, self._track(given[1], Kind.WORD))
        if name == "prefix":
            return _machine(inputs, True, lambda ok, a, b: ok and a in (0, b), bool)
        return _machine(inputs, 0, lambda order, a, b: order or _sign(a - b), lambda order: order <= 0)

    def _by_code(self, atom: Compare) -> Automaton:
        """Compare a word's code with another's, or with a constant: by length, and then from the first letter."""
        sides = {scale: Term(((monomial, 1),)) for monomial, scale in atom.term.parts if monomial}
        constant, letters = int(atom.term.constant), list[int]()
        signs = {scale > 0 for monomial, scale in atom.term.parts if monomial}
        if len(signs) == 1 and constant in (0, atom.relation == "<="):
            # This only asks whether the words are all empty, so their lengths will do.
            lengths = {word: apply("length", word.term) for word in atom.term.variables}
            return self._comparison(Compare(atom.term.substitute(lengths), atom.relation))
        if len(sides) + bool(constant) != len(atom.term.parts) or not sides.keys() <= {1, -1}:
            raise Undecided("a word is used as a number")
        if len(sides) == 1:
            (side,) = sides
            if (number := -int(side) * constant) < 0:
                return always(side < 0 and atom.relation == "<=")
            letters = [number >> shift & 0xFFFFFFFF for shift in range(0, number.bit_length(), 32)][::-1]
            constant = 0
        elif constant not in (0, atom.relation == "<="):
            raise Undecided("a word is used as a number")

        def step(state: tuple[int, int, int], left: int, right: int) -> tuple[int, int, int]:
            place, longer, order = state
            pair: list[tuple[bool, int]] = [(bool(left), left), (bool(right), right)]
            if place < len(letters):
                pair[1 in sides] = True, letters[place]
            (runs, a), (other_runs, b) = pair
            return min(place + 1, len(letters)), longer or runs - other_runs, order or _sign(a - b)

        def accepts(state: tuple[int, int, int]) -> bool:
            _, longer, order = step(state, 0, 0)
            return (longer or order) + constant <= 0 if atom.relation == "<=" else not (longer or order)

        inputs = [[(self._track(sides[side], Kind.WORD), int)] if side in sides else [] for side in (1, -1)]
        return _machine(inputs, (0, 0, 0), step, accepts)

    def _summand(self, factor: Factor) -> _Summand:
        """How a factor is read off a track. A power is 1 more than this: bⁿ − 1 has n digits b − 1."""
        if isinstance(factor, Var):
            if self._tracks[factor].kind is Kind.DIGITS:
                return _Summand(self._track(factor.term, Kind.DIGITS, self._base), int, positional=True)
            track = self._track(factor.term, Kind.TALLY, self._tracks[factor].scale)
            return _Summand(track, int, track.scale, steady=True)
        first, *others = factor.arguments or [factor.term]
        match factor.function:
            case "#power":
                (variable,) = first.variables
                track = self._track(variable.term, Kind.TALLY, int(first.coefficient(variable)))
                return _Summand(track, lambda stroke: stroke * (self._base - 1), positional=True)
            case "length":
                return _Summand(self._track(first, Kind.WORD), bool, steady=True)
            case "occurrences":
                return _Summand(self._track(first, Kind.WORD), lambda a: 0 < a == others[0].number)
            case "digitsum":
                return _Summand(self._track(first, Kind.DIGITS, self._base), abs)
        raise Undecided(f"{factor.function} is outside the conditions that automata decide")

    def _sum(self, value: Term) -> tuple[int, int, list[_Summand]]:
        """A number m > 0, with the constant and the summands of m·value, whose scales are all 1."""
        if any(len(monomial) > 1 for monomial, _ in value.parts):
            raise Undecided(_NOT_AUTOMATIC)
        parts = [(self._summand(monomial[0]), int(scale)) for monomial, scale in value.parts if monomial]
        ones = sum(scale for monomial, scale in value.parts if not monomial or monomial[0].name == "#power()")
        common = math.lcm(*(summand.scale for summand, _ in parts))

        def times(summand: _Summand, factor: int) -> _Summand:
            return summand._replace(share=lambda symbol: factor * summand.share(symbol), scale=1)

        return (
            common,
            common * int(ones),
            [times(each, scale * common // each.scale) for each, scale in parts],
        )

    def _comparison(self, atom: Compare) -> Automaton:
        _, constant, summands = self._sum(atom.term)
        base, equation = self._base, atom.relation != "<="
        total = [(summand.track, summand.share) for summand in summands]

        def accepts(rest: float) -> bool:
            return rest == 0 if equation else rest <= 0

        def carried(carry: float, digits: int) -> float:
            if carry == math.inf or (equation and (carry + digits) % base):
                return math.inf
            return -(-(carry + digits) // base)

        if all(summand.positional for summand in summands):
            return _machine([total], constant, carried, accepts)
        if any(summand.positional for summand in summands):
            raise Undecided(_NOT_AUTOMATIC)
        return _machine(
            [total, *(_may_move(summands, way) for way in (1, -1))], constant, _running_sum, accepts
        )

    def _divides(self, atom: Divides) -> Automaton:
        """Below the power, each digit of the sum has to be 0. From there on, its remainder is kept."""
        top, scale, power = as_fraction(atom.term)
        common, constant, summands = self._sum(top)
        base, modulus = self._base, atom.modulus * scale * common
        digits, counts = (
            [(summand.track, summand.share) for summand in summands if summand.positional == wanted]
            for wanted in (True, False)
        )
        if power and counts:
            raise Undecided(_NOT_AUTOMATIC)
        below = [(self._summand(power).track, int)] if power else []

        def step(state: tuple[int, int] | None, digit: int, count: int, low: int) -> tuple[int, int] | None:
            if state is None or (low and (state[0] + digit) % base):
                return None
            rest, weight = state
            if low:
                return (rest + digit) // base, weight
            return (rest + weight * digit + count) % modulus, weight * base % modulus if digits else 1

        return _machine(
            [digits, counts, below],
            (constant, 1),
            step,
            lambda end: end is not None and end[0] % modulus == 0,
        )


def _may_move(summands: Sequence[_Summand], way: int) -> Input:
    """How many of the summands may still move the sum up, for 1, or down, for −1."""

    def may(summand: _Summand) -> Callable[[int], int]:
        if summand.steady:
            return lambda symbol: way * summand.share(symbol) > 0
        return lambda _: any(way * summand.share(symbol) > 0 for symbol in summand.track.symbols)

    return [(summand.track, may(summand)) for summand in summands]


def _running_sum(total: float, more: int, rising: int, falling: int) -> float:
    """A running sum, which counts as infinite once it has passed 0 and cannot come back."""
    if rising and falling and more:
        raise Undecided(_NOT_AUTOMATIC)
    if total in (math.inf, -math.inf):
        return total
    total += more
    return math.inf if total > 0 and not falling else -math.inf if total < 0 and not rising else total


def _matching(word: Track, pattern: str) -> Automaton:
    try:
        matcher = regex.matcher(pattern)
    except regex.Malformed as error:
        raise Undecided(f"a regular expression is malformed: {error}") from None
    return _machine(
        _each(word),
        matcher.START,
        lambda state, a: matcher.step(state, chr(a)) if a else state,
        matcher.accepts,
    )


def _letter(word: Track, place: Track, result: Track) -> Automaton:
    """The result is the word's letter under the last stroke, or is empty if there is no such letter."""

    def step(state: Any, letter: int, stroke: int, wanted: int) -> tuple[int, bool] | None:
        if state is None or (state and wanted):
            return None
        wanted, agrees = state or (wanted, not wanted)
        return wanted, letter == wanted if stroke > 0 else agrees

    return _machine(_each(word, place, result), (), step, lambda end: end is not None and all(end[1:]))


def _pumped(head: str, loop: str, tail: str, times: Track, word: Track) -> Automaton:
    """Each stroke queues a letter of the loop behind the head, and the end of the tally queues the tail."""

    def step(state: tuple[str, int | None] | None, stroke: int, letter: int) -> tuple[str, int | None] | None:
        if state is None:
            return None
        queue, place = state
        if place is not None and stroke > 0 and loop:
            queue, place = queue + loop[place], (place + 1) % len(loop)
        elif place is not None:
            queue, place = queue + tail, None
        return (queue[1:], place) if ord(queue[:1] or "\0") == letter else None

    def accepts(state: tuple[str, int | None] | None) -> bool:
        return step(state, 0, 0) == ("", None)

    return _machine(_each(times, word), (head, 0), step, accepts)
