"""One statement about several things, as in `A and B are disjoint` and `1, 2 in A`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from setalg.language.parsing.clauses import refuse_shared_bounds
from setalg.language.parsing.spellings import SYSTEMS
from setalg.language.syntax import CONDITIONS, Node, compared, joined


def is_plural(node: Node) -> bool:
    return is_plural(node.parts[0]) if node.kind == "and" else node.operators == ("are",)


def with_shared_subjects(parts: Sequence[Node]) -> list[Node]:
    """The parts, with the `A and B` of `A and B are disjoint` taken into what is said."""
    found: list[Node] = []
    for part in parts:
        subjects: list[Node] = []
        while is_plural(part) and found and found[-1].kind not in CONDITIONS:
            subjects.insert(0, found.pop())
        found += _also_of(subjects, part)
    return found


def statements_of(items: Sequence[Node]) -> list[Node]:
    """The conditions in a list such as `A, B ⊆ C, C is finite`. Its last item is a condition."""
    ends = [at for at, item in enumerate(items) if item.kind in CONDITIONS]
    for start, end in pairwise(ends):
        refuse_shared_bounds(items[start], items[start + 1 : end], items[end], ())
    return [
        one for start, end in pairwise([-1, *ends]) for one in _also_of(items[start + 1 : end], items[end])
    ]


def _subject(said: Node) -> Node | None:
    """What a condition, or the first of a conjunction, is said of."""
    if said.kind == "and":
        return _subject(said.parts[0])
    if said.kind == "is" or (said.kind == "compare" and len(said.parts) == 2):
        return said.parts[0]
    return said.parts[1] if said.kind == "property" else None


def _also_of(others: Sequence[Node], said: Node) -> list[Node]:
    """Conditions that say of the others too what this one says of its subject."""
    if not others:
        return [said]
    subject = _subject(said)
    if subject is None:
        raise others[0].error(
            f"it is not clear what is said of {others[0].written}", "Say it of each in turn."
        )
    if said.kind == "and":
        parts = (_also_of(others if _subject(part) is subject else (), part) for part in said.parts)
        return [one for part in parts for one in part]
    if said.kind == "property":
        listed = joined("list", *others, *(subject.parts if subject.kind == "list" else (subject,)))
        return [joined("property", said.parts[0], listed, *said.parts[2:], text=said.text)]
    return [*(replace(said, parts=(other, *said.parts[1:])) for other in others), said]


def said_of(subject: Node, word: Node) -> Node:
    """That the subject has the property of the word, such as `odd` or `integer`."""
    if word.text in SYSTEMS:
        return compared(subject, "in", word.derived("name", text=SYSTEMS[word.text]))
    return replace(joined("is", subject, word, text=word.text), parts=(subject,))
