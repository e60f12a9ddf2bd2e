"""Domains of words, and the terms and conditions that speak of words and digits."""

from __future__ import annotations

from collections.abc import Iterable

from setalg.kernel.logic.formulas import FALSE, TRUE, Formula, all_of, any_of, eq, le, lt, negate
from setalg.kernel.logic.terms import Number, Sort, Term, Var, apply, term
from setalg.kernel.logic.words import code
from setalg.kernel.values.domain import Domain, Point, WordAxis

CLOCK = Var("#n", Sort.Z)
"""A sequence is a tuple of terms in this variable, which runs through 1, 2, 3, …"""


def passes(test: str, *arguments: Number) -> Formula:
    """That a test of `logic/words.py` holds, such as `prefix`."""
    return eq(apply(test, *arguments), 1)


def over(word: Number, letters: str, least: int = 0, most: int | None = None) -> Formula:
    """That the term is a word over the letters, with from `least` to `most` of them."""
    length = apply("length", word)
    bounds = [le(least, length) if least > 0 else TRUE, TRUE if most is None else le(length, most)]
    return all_of([passes("word", word, code("".join(sorted(set(letters))))), *bounds])


def matches(word: Number, pattern: str) -> Formula:
    """That the whole word matches a regular expression."""
    return passes("matches", word, code(pattern))


def pumped(head: str, loop: str, tail: str, times: Number = CLOCK.term) -> Term:
    """The word head·loopⁿ·tail."""
    return apply("pumped", code(head), code(loop), code(tail), times if loop else 0)


def words_over(letters: str, least: int = 0, most: int | None = None) -> Domain:
    """The domain of the words over the letters.

    >>> (code("0110"),) in words_over("01"), (code("012"),) in words_over("01")
    (True, False)
    """
    axes = (WordAxis(Sort.Z, (), "".join(sorted(set(letters)))),)
    return Domain(axes, over(Domain(axes).variables[0].term, letters, least, most))


def is_sequence(values: Iterable[Number]) -> bool:
    """Whether the values move with `CLOCK`."""
    return any(CLOCK in term(value).variables for value in values)


def comes_before(domain: Domain, before: Point, after: Point) -> Formula:
    """The first point comes strictly before the second, lexicographically and with words in dictionary order."""
    result = FALSE
    for axis, left, right in reversed(list(zip(domain.axes, before, after, strict=True))):
        if isinstance(axis, WordAxis):
            less, at_most = negate(passes("precedes", right, left)), passes("precedes", left, right)
        else:
            less, at_most = lt(left, right), le(left, right)
        result = any_of([less, all_of([at_most, result])])
    return result


def has_words(domain: Domain) -> bool:
    """Whether some coordinate is a word."""
    return any(isinstance(axis, WordAxis) for axis in domain.axes)
