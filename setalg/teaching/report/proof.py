"""A write-up as a LaTeX document, in ASCII, for pdflatex."""

from __future__ import annotations

import re
import textwrap
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import replace

from setalg.api.answers import grounds, is_checked, seal, style_of
from setalg.kernel.values.tree import Leaf, Tree, depth, tests
from setalg.language.printing import escape
from setalg.render.symbols import math_to_latex
from setalg.render.text import Block, Drawing, Style, Text, say
from setalg.render.trees import answer_to, outline
from setalg.teaching.report.writeup import Classified, Given, Judged, Paragraph, WriteUp

_PREAMBLE = r"""\documentclass[11pt]{article}
\usepackage[T1]{fontenc}
\IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
\usepackage[margin=1.1in]{geometry}
\usepackage{amsmath,amssymb,amsthm,tikz}
\theoremstyle{definition}
\newtheorem{claim}{Claim}
\newtheorem*{theorem}{Theorem}
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.6ex}
\sloppy
"""
_CLOSING = (
    r"\par\bigskip{\footnotesize Written by setalg. Where a step says that a condition has no solution, "
    r"such as that no hypothesis splits a pair, the solver z3 or exact evaluation confirmed it. "
    r"The option \texttt{-{}-certificate} saves these steps, and \texttt{setalg check} checks them again.\par}"
)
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


def _literal(text: str) -> str:
    """Users' text, without the ligatures that would turn two signs into another."""
    return re.sub(r"([-<>,`'])(?=\1)|[!?](?=`)", r"\g<0>\\kern0pt{}", escape(text))


def _code(text: str) -> str:
    return rf"\texttt{{{_literal(text)}}}"


def _remark(words: str) -> str:
    return rf" \quad\emph{{{_literal(words)}}}" if words else ""


def _prose(paragraph: Paragraph) -> str:
    if paragraph.verbatim:
        return "\\par\n".join(_code(line).replace(" ", "~") for line in paragraph.text.split("\n"))
    words = "".join(_code(part) if code else _literal(part) for part, code in paragraph.spans)
    label = r"\(\bullet\)" if paragraph.bullet == "•" else paragraph.bullet
    return rf"{{\leftskip=2.5em \makebox[0pt][r]{{{label}\ }}{words}\par}}" if label else words


def _sentence(text: Text, style: Style) -> str:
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
            remark = rf" \quad({_sentence(note, style)})" if note else ""
            yield f"{start}{_sentence(test, style)}\\,?{remark}"


def _fits_the_page(tree: Tree[tuple[Text, Text | None]], style: Style) -> bool:
    """Whether the tree can be one drawing, which TeX breaks neither across lines nor across pages."""
    labels = [replace(style, latex=False).render(text) for test in tests(tree) for text in test if text]
    small = len(list(tests(tree))) <= _DRAWN_TESTS and depth(tree) <= _DRAWN_DEPTH
    return small and all(len(label) <= _DRAWN_LABEL for label in labels)


def _blocks(parts: Iterable[Block], style: Style) -> str:
    lines: list[str] = []
    for block in parts:
        if isinstance(block, Text):
            words = _sentence(block, style).strip()
            if block.template.startswith(" "):
                words = r"\par\hspace*{2em}" + words.replace("  ", r"\quad ") + r"\par"
            # Two formulas in a row would read as one.
            lines.append(rf"\par {words}" if lines and words.startswith(r"\(") else words)
        elif _fits_the_page(block.tree, style):
            lines.append(f"\\begin{{center}}\n{style.render(block)}\n\\end{{center}}")
        else:
            lines.append("".join(f"\\par {row}\n" for row in _listed(block.tree, style)) + r"\par")
    return "\n".join(lines)


def _proof(body: str, heading: str = "Proof") -> str:
    return f"\\begin{{proof}}[{heading}]\\leavevmode\n{body}\n\\end{{proof}}"


def _given(given: Given) -> str:
    written = _sentence(given.read, Style(latex=True)) if given.read else _code(given.typed)
    return rf"{{\raggedright\leftskip=2em {written}{_remark(given.remark)}\par}}"


def _claim(judged: Judged) -> str:
    result = judged.result
    head = (
        f"\\begin{{claim}}[{judged.outcome}]\n{_code(judged.typed)}{_remark(judged.remark)}\n\\end{{claim}}\n"
    )
    body = _blocks(grounds(result), style_of(result, latex=True))
    if result.answer is None:
        return f"{head}\\emph{{No answer: {escape(result.reason)}.}}\n{body}"
    caveat = "" if is_checked(result) else f"\n\\emph{{{escape(seal(result))}}}"
    return head + _proof(body + caveat, "Proof" if result.answer else "Refutation")


def _classification(found: Classified) -> str:
    statement = _blocks([*found.headline, say("{all}", all=found.memberships)], found.style)
    body = "\n\n".join(_blocks(part, found.style) for part in found.grounds)
    if found.grounds and isinstance(found.grounds[0][0], Drawing):
        body = f"This tree labels every point as \\(c\\) does.\n{body}"
    if found.case is None:
        return f"{statement}.\n\n{body}"
    return f"\\begin{{theorem}}\n{statement}.\n\\end{{theorem}}\n{_proof(body)}"


def proof(written: WriteUp) -> str:
    """The file's prose and definitions, each claim with its proof or refutation, and the trichotomy."""
    parts = [rf"\begin{{center}}\Large\bfseries {_literal(written.title)}\end{{center}}"]
    for item in written.items:
        if isinstance(item, Judged):
            parts.append(_claim(item))
        else:
            parts.append(_prose(item) if isinstance(item, Paragraph) else _given(item))
    if written.classified:
        parts += [r"\subsection*{The trichotomy}", _classification(written.classified)]
    body = re.sub(r"[^\0-\x7f]", lambda found: _in_ascii(found[0]), "\n\n".join([*parts, _CLOSING]))
    # TeX refuses a very long line, and nobody could edit it.
    body = "\n".join(_WRAPPER.fill(line) for line in body.split("\n"))
    return f"{_PREAMBLE}\\begin{{document}}\n{body}\n\\end{{document}}\n"
