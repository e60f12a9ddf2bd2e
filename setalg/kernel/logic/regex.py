"""Regular expressions: `| * + ? ( )`, `.`, `[ab]`, `[^ab]`, `[a-f]`, `{m,n}`, `ε`, and `\\` before a sign.

An expression is parsed to a tree, and matched by its position automaton (Glushkov's construction).
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import TypeAlias

from setalg import limits
from setalg.errors import Undecided
from setalg.kernel.logic import budget
from setalg.kernel.records import record

SIGNS = frozenset("|*+?().[]{}\\ε")
"""These need a backslash to stand for themselves."""

_REPEATS: dict[str, tuple[int, int | None]] = {"*": (0, None), "+": (1, None), "?": (0, 1)}
_BOUNDS = re.compile(r"\{([0-9]{1,9})(,([0-9]{0,9}))?\}")


class Malformed(ValueError):
    """The text is no regular expression. `position` counts its characters from 0."""

    def __init__(self, message: str, position: int) -> None:
        super().__init__(message)
        self.position = position


@record
class Letters:
    """One letter from the `ranges`, or from outside them if `negated`."""

    ranges: tuple[tuple[str, str], ...]
    negated: bool = False

    def __contains__(self, letter: str) -> bool:
        return any(low <= letter <= high for low, high in self.ranges) != self.negated


@record
class Concatenation:
    """The parts, one after another. Without parts, the empty word."""

    parts: tuple[Expression, ...]


@record
class Alternatives:
    """One of the parts."""

    parts: tuple[Expression, ...]


@record
class Repetition:
    """From `least` to `most` copies of the part. None stands for any number."""

    part: Expression
    least: int
    most: int | None


Expression: TypeAlias = Letters | Concatenation | Alternatives | Repetition


class Parser:
    """Reads one expression. `named` then holds each letter that it names, with its position.

    >>> Parser("0|1(").expression()
    Traceback (most recent call last):
    setalg.kernel.logic.regex.Malformed: this bracket is not closed
    """

    def __init__(self, text: str) -> None:
        self._text, self._at = text, 0
        self.named: list[tuple[int, str]] = []

    def expression(self) -> Expression:
        """The whole text as a tree."""
        tree = self._alternatives(0)
        if self._peek():
            raise Malformed("this bracket closes nothing", self._at)
        return tree

    def _peek(self) -> str:
        return self._text[self._at : self._at + 1]

    def _takes(self, sign: str) -> bool:
        found = self._peek() == sign
        self._at += found
        return found

    def _alternatives(self, depth: int) -> Expression:
        parts = [Concatenation(tuple(self._factors(depth)))]
        while self._takes("|"):
            parts.append(Concatenation(tuple(self._factors(depth))))
        return Alternatives(tuple(parts))

    def _factors(self, depth: int) -> Iterator[Expression]:
        while self._peek() not in ("", "|", ")"):
            part = self._operand(depth)
            yield Repetition(part, *bounds) if (bounds := self._repeat()) else part

    def _repeat(self) -> tuple[int, int | None] | None:
        if (sign := self._peek()) in _REPEATS:
            self._at += 1
            return _REPEATS[sign]
        if sign != "{":
            return None
        if not (found := _BOUNDS.match(self._text, self._at)):
            raise Malformed("a count of repeats is written {2}, {2,} or {2,5}", self._at)
        least = int(found[1])
        most = least if not found[2] else int(found[3]) if found[3] else None
        if most is not None and most < least:
            raise Malformed("the first count of repeats exceeds the second", self._at)
        self._at = found.end()
        return least, most

    def _operand(self, depth: int) -> Expression:
        start = self._at
        if self._takes("("):
            if depth >= limits.NESTING // 2:
                raise Malformed(f"brackets are nested deeper than the limit of {limits.NESTING // 2}", start)
            inner = self._alternatives(depth + 1)
            if not self._takes(")"):
                raise Malformed("this bracket is not closed", start)
            return inner
        if self._takes("["):
            return self._listed(start)
        if self._takes("."):
            return Letters((), negated=True)
        if self._takes("ε"):
            return Concatenation(())
        if (sign := self._peek()) in "*+?{":
            raise Malformed(f"{sign} needs a letter or a bracket before it, to repeat", start)
        if sign in "]}":
            raise Malformed("this bracket closes nothing", start)
        letter = self._letter()
        return Letters(((letter, letter),))

    def _listed(self, start: int) -> Letters:
        negated, ranges = self._takes("^"), []
        while not self._takes("]"):
            if not self._peek():
                raise Malformed("this bracket is not closed", start)
            low = high = self._letter()
            if self._text[self._at + 1 : self._at + 2] not in ("", "]") and self._takes("-"):
                high = self._letter()
            if high < low:
                raise Malformed("this range of letters runs backwards", self._at - 1)
            ranges.append((low, high))
        if not ranges:
            raise Malformed("these brackets list no letter", start)
        return Letters(tuple(ranges), negated)

    def _letter(self) -> str:
        if self._takes("\\") and (not self._peek() or (self._peek().isalnum() and self._peek() != "ε")):
            raise Malformed("a backslash may only stand before a sign", self._at - 1)
        self.named.append((self._at, letter := self._peek()))
        self._at += 1
        return letter


def escaped(word: str) -> str:
    """The expression that matches this word alone."""
    return "".join("\\" + letter if letter in SIGNS else letter for letter in word)


class Matcher:
    """The position automaton. A state is the set of positions at which the letters read so far can end."""

    START = frozenset([0])

    def __init__(self, pattern: str) -> None:
        self._letters = [Letters(())]
        self._follow: list[set[int]] = [set()]
        self._size = 0
        self._final = self._after(self.START, Parser(pattern).expression())

    def _after(self, ends: frozenset[int], tree: Expression) -> frozenset[int]:
        """Add positions for the tree, to come after any of `ends`. Gives the positions where it can end."""
        self._grow(1 + len(ends) // 20)
        match tree:
            case Letters():
                for end in ends:
                    self._follow[end].add(len(self._letters))
                self._letters.append(tree)
                self._follow.append(set())
                return frozenset([len(self._letters) - 1])
            case Alternatives(parts):
                return frozenset().union(*(self._after(ends, part) for part in parts))
            case Concatenation(parts):
                for part in parts:
                    ends = self._after(ends, part)
                return ends
        for _ in range(tree.least):
            ends = self._after(ends, tree.part)
        if tree.most is None:
            return ends | self._looping(ends, tree.part)
        reached = set(ends)
        for _ in range(tree.most - tree.least):
            reached |= (ends := self._after(ends, tree.part))
        return frozenset(reached)

    def _looping(self, ends: frozenset[int], tree: Expression) -> frozenset[int]:
        """Add one or more copies. A position that no letter reaches collects those where a copy can start."""
        entry = len(self._letters)
        self._letters.append(Letters(()))
        self._follow.append(set())
        last = self._after(frozenset([entry]), tree) - {entry}
        self._grow(len(ends | last) * len(self._follow[entry]) // 20)
        for end in ends | last:
            self._follow[end] |= self._follow[entry]
        return last

    def _grow(self, amount: int) -> None:
        self._size += amount
        if self._size > limits.STATES:
            raise Undecided(f"a regular expression needs more than the limit of {limits.STATES:,} states")

    def step(self, state: frozenset[int], letter: str) -> frozenset[int]:
        """The state after one more letter."""
        following = set[int]().union(*(self._follow[position] for position in state))
        budget.spend(len(following))
        return frozenset(position for position in following if letter in self._letters[position])

    def accepts(self, state: frozenset[int]) -> bool:
        """Whether the letters that led to the state match."""
        return not self._final.isdisjoint(state)

    def matches(self, word: str) -> bool:
        """Whether the whole word matches.

        >>> matcher("(01)*").matches("0101"), matcher("(01)*").matches("010")
        (True, False)
        """
        state = self.START
        for letter in word:
            state = self.step(state, letter)
        return self.accepts(state)


@lru_cache(maxsize=64)
def matcher(pattern: str) -> Matcher:
    """The automaton of an expression. Raises `Malformed` if it is none."""
    return Matcher(pattern)
