"""What the patterns for prose are made of."""

from __future__ import annotations

import re

NAME = r"(?:[^\W\d_](?:_?\d+|_\{\d+\}|[₀-₉]+)?'*|\\(?:var)?(?:epsilon|delta|omega|alpha|beta))(?![\w(])"
"""A letter that a proof can introduce."""

WORD = r"(?:[A-Za-z]{2,}(?:['’-][a-z]+)*|I(?:['’][a-z]+)?(?= [a-z]{2})(?! is| in| and))(?![\w(])"

RELATION = (
    r"[=<>∈∉⊆⊇⊂⊃⊊⊋⊈⊄≠≤≥≡|∣∤∋]|\\(?:(?:not)?in|n?su[bp]set\w*|[lgn]eq?|n?mid|equiv|ni)\b|\b(?:notin|su[bp]set"
    r"(?:n?eq)?)\b"
)


def phrase(*forms: str) -> re.Pattern[str]:
    """Any of the forms, as whole words. Capitals make no difference, and a space stands for any run of spaces."""
    either = "|".join(forms).replace(" ?", r"\s*").replace(" ", r"\s+").replace("'s", "['’]s")
    return re.compile(rf"(?:{either})(?:(?<![^\W\d])|(?![\w']))", re.IGNORECASE)


def vocabulary(words: str) -> frozenset[str]:
    """The words of a text."""
    return frozenset(words.split())
