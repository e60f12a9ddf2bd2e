"""Domains of words, and the terms and conditions that speak of words and digits."""

from __future__ import annotations

from setalg.kernel.logic.formulas import TRUE, Formula, all_of, eq, le
from setalg.kernel.logic.terms import Number, Sort, Term, Var, apply
from setalg.kernel.logic.words import code
from setalg.kernel.values.domain import Domain, WordAxis

CLOCK = Var("#n", Sort.Z)
"""A sequence is a tuple of terms in this variable, which runs through 0, 1, 2, …"""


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


def has_words(domain: Domain) -> bool:
    """Whether some coordinate is a word."""
    return any(isinstance(axis, WordAxis) for axis in domain.axes)
