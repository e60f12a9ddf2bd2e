"""Explanations as one formula, since a notebook typesets mathematics only: no paragraphs, and no TikZ."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterable, Iterator

from setalg.kernel.values.tree import Leaf, Tree
from setalg.render.latex_parts import ESCAPE, TEXT, segments, unescaped, without_nesting
from setalg.render.text import Block, Style, Text
from setalg.render.trees import answer_to, outline

_ROW, _MOST_ROWS = 110, 150
_SIGNS = {"\\": r"\backslash ", "~": r"{\sim}", "^": r"\hat{\ }"}


def notebook_formula(math: str) -> str:
    r"""Mathematics between dollar signs. Special characters go outside `\text`, where MathJax knows them.

    >>> print(notebook_formula(r"\{\text{my\_name}\}"))
    $\{\text{my}\_\text{name}\}$
    """

    def portable(found: re.Match[str]) -> str:
        opening = rf"\text{found['shape'] or ''}{{"
        words = ESCAPE.sub(
            lambda sign: f"}}{_SIGNS.get(unescaped(sign[0]), sign[0])}{opening}", found["words"]
        )
        return f"{opening}{words}}}"

    return f"${TEXT.sub(portable, without_nesting(math))}$"


def notebook_latex(blocks: Iterable[Block], style: Style) -> str:
    """The blocks as the rows of an array, cut off if they are very many. `style` must be one for LaTeX."""
    rows: list[str] = []
    for block in blocks:
        rows += _folded(style.render(block)) if isinstance(block, Text) else _tree_rows(block.tree, style)
    if len(rows) > _MOST_ROWS + 1:
        rows[_MOST_ROWS:] = [rf"\text{{({len(rows) - _MOST_ROWS} more lines; print it to see them all)}}"]
    return notebook_formula(r"\begin{array}{l}" + r" \\ ".join(rows) + r"\end{array}")


def _pieces(latex: str) -> Iterator[str]:
    """LaTeX text as short pieces of mathematics."""
    for part, math in segments(latex):
        if math:
            yield f"{part} "
        else:
            lines = textwrap.wrap(
                part, _ROW // 3, drop_whitespace=False, break_long_words=False, break_on_hyphens=False
            )
            yield from (rf"\text{{{line}}}" for line in lines)


def _folded(latex: str) -> list[str]:
    rows: list[str] = []
    for piece in _pieces(latex):
        if not rows or (len(rows[-1]) > 1.3 * _ROW and not re.match(r"\\text\{[.,:;)]", piece)):
            rows.append("{}")
        rows[-1] += piece
    return rows


def _tree_rows(tree: Tree[tuple[Text, Text | None]], style: Style) -> Iterator[str]:
    for path, part in outline(tree):
        start = r"\qquad " * (len(path) + 1) + (rf"\text{{{answer_to(path)}}} \to " if path else "")
        if isinstance(part, Leaf):
            yield f"{start}{int(part.label)}"
        else:
            test, note = ("".join(_pieces(style.render(text))) if text else "" for text in part.test)
            yield rf"{start}{test}\ ?\qquad {note}"
