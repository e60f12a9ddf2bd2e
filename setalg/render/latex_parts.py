"""The LaTeX that setalg writes, taken apart for programs that know its mathematics but not its text mode."""

from __future__ import annotations

import re
from collections.abc import Iterator

TEXT = re.compile(r"\\text(?P<shape>it)?\{(?P<words>(?:\\[a-z]+\{\}|\\.|[^{}\\])*)\}")
"""Words within mathematics."""
ESCAPE = re.compile(r"\\(textbackslash|textasciitilde|textasciicircum)\{\}|\\([_%&#${}])")
"""A character that LaTeX would otherwise act on."""
_NAMED = {"textbackslash": "\\", "textasciitilde": "~", "textasciicircum": "^"}


def unescaped(latex: str) -> str:
    """LaTeX text as the characters that it stands for."""
    return ESCAPE.sub(lambda found: found[2] or _NAMED[found[1]], latex)


def segments(latex: str) -> Iterator[tuple[str, bool]]:
    """The stretches of text and of mathematics, each with whether it is mathematics."""
    start = level = 0
    for found in re.finditer(r"\\.", latex):
        if found[0] == r"\(" and (level := level + 1) == 1:
            yield latex[start : found.start()], False
            start = found.end()
        elif found[0] == r"\)" and (level := level - 1) == 0:
            yield latex[start : found.start()], True
            start = found.end()
    yield latex[start:], False


def without_nesting(math: str) -> str:
    r"""Mathematics in which no `\text` holds mathematics of its own.

    >>> print(without_nesting(r"x \text{ if \(\delta \) is small}"))
    x \text{ if }\delta \text{ is small}
    """
    written, shapes = [], list[str]()
    for token in re.findall(r"\\text(?:it)?\{|\\.|[{}]|[^\\{}]+", math):
        if token.endswith("{") and token != r"\{":
            shapes.append(token)
        elif token == "}":
            shapes.pop()
        written.append("}" if token == r"\(" else shapes[-1] if token == r"\)" else token)
    return "".join(written)
