"""Words as integers, and the functions on words and digits that a term may apply.

The code of a word is its UTF-32 bytes read as one number. So the empty word is 0, and codes ascend by length and
then in dictionary order. A test gives 1 or 0. Every function gives 0 where a word is wanted and an argument
codes none, or where a number is not whole.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

from setalg import limits
from setalg.errors import Undecided
from setalg.kernel.logic import budget


def code(word: str) -> int:
    """The integer that stands for a word.

    >>> code("") < code("1") < code("00") < code("01")
    True
    """
    return int.from_bytes(word.encode("utf-32-be"))


def decoded(number: object) -> str | None:
    """The word that a number stands for, if any. The character NUL is no letter."""
    if not isinstance(number, int) or number < 0:
        return None
    try:
        word = number.to_bytes(4 * -(-number.bit_length() // 32)).decode("utf-32-be")
    except UnicodeDecodeError:
        return None
    return None if "\0" in word else word


def _matches(word: str, pattern: str) -> bool:
    from setalg.kernel.logic import regex

    try:
        return regex.matcher(pattern).matches(word)
    except regex.Malformed:
        return False


def _pumped(head: str, loop: str, tail: str, times: int) -> int:
    if len(loop) * times > limits.STATES:
        raise Undecided(f"a word is longer than the limit of {limits.STATES:,} letters")
    return code(head + loop * times + tail)


def _digit_sum(number: int, base: int) -> int:
    total, rest = 0, abs(number)
    while rest and base > 1:
        budget.spend()
        rest, digit = divmod(rest, base)
        total += digit
    return total


FUNCTIONS: dict[str, tuple[str, Callable[..., int]]] = {
    "word": ("ww", lambda word, letters: set(word) <= set(letters)),
    "matches": ("ww", _matches),
    "prefix": ("ww", lambda part, word: word.startswith(part)),
    "suffix": ("ww", lambda part, word: word.endswith(part)),
    "infix": ("ww", lambda part, word: part in word),
    "precedes": ("ww", lambda left, right: left <= right),
    "length": ("w", len),
    "occurrences": ("ww", lambda word, letter: sum(each == letter for each in word)),
    "letter": ("wn", lambda word, place: code(word[place - 1 : place]) if place >= 1 else 0),
    "pumped": ("wwwn", _pumped),
    "digitsum": ("nn", _digit_sum),
}
"""Each function with its arguments' kinds: `w` for a word and `n` for an integer."""

TESTS = frozenset({"word", "matches", "prefix", "suffix", "infix", "precedes"})
WORD_VALUED = frozenset({"letter", "pumped"})


def value(function: str, arguments: Sequence[int | Fraction]) -> int:
    """A function's value at constants."""
    kinds, compute = FUNCTIONS[function]
    given: list[Any] = [decoded(n) if kind == "w" else n for kind, n in zip(kinds, arguments, strict=True)]
    return int(compute(*given)) if all(isinstance(each, (str, int)) for each in given) else 0
