"""Looks words up in `lexicon.txt`, which gives each word or phrase its roles."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

MATHEMATICS = "_"
"""In a phrase, any one piece of mathematics."""

_ENDINGS = (
    ("s", ""),
    ("es", ""),
    ("ies", "y"),
    ("ed", ""),
    ("ed", "e"),
    ("ied", "y"),
    ("ing", ""),
    ("ing", "e"),
)


class Phrase(NamedTuple):
    """What begins at a place. `length` and `roles` are those of the phrase that hides the shorter ones."""

    length: int
    roles: frozenset[str]
    readings: dict[str, tuple[int, str]]
    """For each role that is not hidden, the number of words and their meaning."""


class _Entry(NamedTuple):
    role: str
    meaning: str
    inflected: bool
    hides: bool
    rest: list[str]
    """What must follow the first word."""


@cache
def _entries() -> dict[str, list[_Entry]]:
    """The entries, by their first word."""
    entries = defaultdict(list)
    heading = ""
    for line in Path(__file__).with_name("lexicon.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            heading = line
        elif line and not line.startswith("#"):
            role = heading.strip("[ ~?]")
            meaning, _, phrases = line.rpartition(" := ")
            for phrase in phrases.split(", "):
                first, *rest = phrase.split()
                entry = _Entry(role, meaning or role, "~" in heading, "?" not in heading, rest)
                for word in first.split("|"):
                    entries[word].append(entry)
    return dict(entries)


def _stems(word: str) -> list[str]:
    """What the word may be without its ending."""
    stems = [word.removesuffix(ending) + instead for ending, instead in _ENDINGS if word.endswith(ending)]
    undoubled = [stem[:-1] for stem in stems if stem[-1:] == stem[-2:-1]]
    return [stem for stem in (*stems, *undoubled) if len(stem) > 2]


def _beginning_with(word: str) -> Iterator[_Entry]:
    yield from _entries().get(word, ())
    for stem in _stems(word):
        yield from (entry for entry in _entries().get(stem, ()) if entry.inflected)


@lru_cache(maxsize=4096)
def roles_of(word: str) -> frozenset[str]:
    """The roles that a word has on its own.

    >>> "operation" in roles_of("cancelling"), roles_of("magic")
    (True, frozenset())
    """
    alone = (entry for entry in _beginning_with(word) if all(slot[0] == "[" for slot in entry.rest))
    return frozenset(entry.role for entry in alone)


@lru_cache(maxsize=4096)
def _fits(word: str, slot: str) -> bool:
    return any(
        option == word
        or (option == MATHEMATICS and is_mathematics(word))
        or (option[0] == "<" and option[1:-1] in roles_of(word))
        for option in slot.strip("[]").split("|")
    )


def is_mathematics(word: str) -> bool:
    """Whether this is a letter, a number or an expression, and neither a word nor a mark or a sign."""
    return any(map(str.isalnum, word)) and (len(word) == 1 or not word.replace(" ", "").isalpha())


def _end_of(slots: Sequence[str], words: Sequence[str], at: int) -> int:
    """Where the words from `at` on have filled the slots, or 0."""
    if not slots:
        return at
    ends = [_end_of(slots[1:], words, at)] if slots[0][0] == "[" else [0]
    while at < len(words):
        if _fits(words[at], slots[0]):
            ends.append(_end_of(slots[1:], words, at + 1))
            break
        if "adverb" not in roles_of(words[at]) and words[at] not in ("then", "thus", "therefore", "hence"):
            break
        at += 1
    return max(ends)


@lru_cache(maxsize=4096)
def _candidates(word: str) -> list[_Entry]:
    """The entries that begin with a word, or with a class that it is in."""
    classes = [f"<{role}>" for role in sorted(roles_of(word))] + [MATHEMATICS] * is_mathematics(word)
    return [*_beginning_with(word), *(entry for one in classes for entry in _entries().get(one, ()))]


def phrase_at(words: Sequence[str], at: int) -> Phrase:
    """The longest phrase that begins at a place.

    >>> phrase_at(["if", "and", "only", "if"], 0).readings
    {'arrow': (4, 'iff')}
    """
    if at >= len(words):
        return Phrase(0, frozenset(), {})
    word = words[at]
    found = [(end - at, entry) for entry in _candidates(word) if (end := _end_of(entry.rest, words, at + 1))]
    longest = max((length for length, entry in found if entry.hides or length == 1), default=0)
    found.sort(key=lambda one: one[0])
    return Phrase(
        longest,
        frozenset(entry.role for length, entry in found if length == longest),
        {entry.role: (length, entry.meaning) for length, entry in found if length >= longest},
    )
