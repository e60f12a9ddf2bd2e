"""Explanations as LaTeX in ASCII, for pdflatex with amsmath, amssymb and tikz."""

from __future__ import annotations

import re
import textwrap
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import replace

from setalg.kernel.values.tree import Leaf, Tree, depth, tests
from setalg.render.symbols import math_to_latex
from setalg.render.text import Block, Style, Text
from setalg.render.trees import answer_to, outline

_ACCENTS = {
    chr(0x300 + at): command
    for at, command in zip((0, 1, 2, 3, 4, 6, 7, 8, 10, 11, 12, 39, 40), "`'^~=u.\"rHvck", strict=True)
}
"""The command for each combining mark."""
_LETTERS = dict(zip("ßæÆœŒøØłŁ§", ("ss", "ae", "AE", "oe", "OE", "o", "O", "l", "L", "S"), strict=True))
_PUNCTUATION = {"“": "``", "”": "''", "‘": "`", "’": "'", "–": "--", "—": "---", "\N{NO-BREAK SPACE}": "~"}
_WRAPPER = textwrap.TextWrapper(110, break_long_words=False, break_on_hyphens=False)
_DRAWN_TESTS, _DRAWN_DEPTH, _DRAWN_LABEL, _MOST_INDENT = 7, 3, 60, 12


def _in_ascii(symbol: str) -> str:
    """A character as LaTeX that works in text and in mathematics; its code point if there is none."""
    letter, *marks = list(unicodedata.normalize("NFD", symbol))
    if symbol in _PUNCTUATION:
        return _PUNCTUATION[symbol]
    if (known := math_to_latex(symbol).strip()).isascii():
        return rf"\ensuremath{{{'{}' * (known[0] in '^_')}{known}}}"
    if symbol in "ζινξυχψωΛΞΨ":
        name = unicodedata.name(symbol).split()[-1].lower().replace("lamda", "lambda")
        return rf"\ensuremath{{\{name.title() if symbol.isupper() else name}}}"
    if fraction := re.fullmatch("([0-9]+)\N{FRACTION SLASH}([0-9]+)", unicodedata.normalize("NFKC", symbol)):
        return rf"\ensuremath{{\tfrac{{{fraction[1]}}}{{{fraction[2]}}}}}"
    if symbol in _LETTERS:
        return rf"\text{{\{_LETTERS[symbol]}}}"
    if letter.isascii() and letter.isalpha() and len(marks) == 1 and marks[0] in _ACCENTS:
        return rf"\text{{\{_ACCENTS[marks[0]]}{{{letter}}}}}"
    return rf"\text{{[U+{ord(symbol):04X}]}}"


def sentence(text: Text, style: Style) -> str:
    """TeX folds no formula at a comma by itself."""
    return re.sub(r"\\\(.*?\\\)", lambda found: found[0].replace(", ", r",\allowbreak "), style.render(text))


def _listed(tree: Tree[tuple[Text, Text | None]], style: Style) -> Iterator[str]:
    """A tree as indented lines, which can run over several pages. Past the widest indent, levels are counted."""
    counted = depth(tree) >= _MOST_INDENT
    for path, part in outline(tree):
        start = rf"\hspace*{{{min(len(path) + 1, _MOST_INDENT)}em}}"
        if path:
            start += f"test {len(path)}: " * counted + rf"{answer_to(path)} \(\to\) "
        if isinstance(part, Leaf):
            yield f"{start}{int(part.label)}"
        else:
            test, note = part.test
            remark = rf" \quad({sentence(note, style)})" if note else ""
            yield f"{start}{sentence(test, style)}\\,?{remark}"


def _fits_the_page(tree: Tree[tuple[Text, Text | None]], style: Style) -> bool:
    """Whether the tree can be one drawing, which TeX breaks neither across lines nor across pages."""
    labels = [replace(style, latex=False).render(text) for test in tests(tree) for text in test if text]
    small = len(list(tests(tree))) <= _DRAWN_TESTS and depth(tree) <= _DRAWN_DEPTH
    return small and all(len(label) <= _DRAWN_LABEL for label in labels)


def paragraph(parts: Iterable[Block], style: Style) -> str:
    """Sentences in a row, with trees and indented sentences set apart."""
    lines: list[str] = []
    for block in parts:
        if isinstance(block, Text):
            words = sentence(block, style).strip()
            if block.template.startswith(" "):
                words = r"\par\hspace*{2em}" + words.replace("  ", r"\quad ") + r"\par"
            # Two formulas in a row would read as one.
            lines.append(rf"\par {words}" if lines and words.startswith(r"\(") else words)
        elif _fits_the_page(block.tree, style):
            lines.append(f"\\begin{{center}}\n{style.render(block)}\n\\end{{center}}")
        else:
            lines.append("".join(f"\\par {row}\n" for row in _listed(block.tree, style)) + r"\par")
    return "\n".join(lines)


def portable(latex: str) -> str:
    """LaTeX in ASCII, and in short lines: TeX refuses a very long one, and nobody could edit it."""
    latex = re.sub(r"[^\0-\x7f]", lambda found: _in_ascii(found[0]), latex)
    return "\n".join(_WRAPPER.fill(line) for line in latex.split("\n"))
