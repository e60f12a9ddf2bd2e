"""A write-up as a LaTeX document, in ASCII, for pdflatex."""

from __future__ import annotations

import re

from setalg.api.answers import grounds, is_checked, seal, style_of
from setalg.language.printing import escape
from setalg.render import latex
from setalg.render.text import Drawing, Style, say
from setalg.teaching.report import proofs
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


def _proof(body: str, heading: str = "Proof") -> str:
    return f"\\begin{{proof}}[{heading}]\\leavevmode\n{body}\n\\end{{proof}}"


def _given(given: Given) -> str:
    written = latex.sentence(given.read, Style(latex=True)) if given.read else _code(given.typed)
    return rf"{{\raggedright\leftskip=2em {written}{_remark(given.remark)}\par}}"


def _claim(judged: Judged) -> str:
    result = judged.result
    claim = latex.sentence(judged.read, Style(latex=True)) if judged.read else _code(judged.typed)
    head = f"\\begin{{claim}}[{judged.outcome}]\n{claim}{_remark(judged.remark)}\n\\end{{claim}}\n"
    if review := result.proof:
        head += _proof(proofs.as_latex(review), "Attempted proof" if review.faults else "Proof") + "\n"
        if not review.faults:
            return head
    body = latex.paragraph(grounds(result), style_of(result, latex=True))
    if result.answer is None:
        return f"{head}\\emph{{No answer: {escape(result.reason)}.}}\n{body}"
    caveat = "" if is_checked(result) else f"\n\\emph{{{escape(seal(result))}}}"
    return head + _proof(body + caveat, "Proof" if result.answer else "Refutation")


def _classification(found: Classified) -> str:
    statement = latex.paragraph([*found.headline, say("{all}", all=found.memberships)], found.style)
    body = "\n\n".join(latex.paragraph(part, found.style) for part in found.grounds)
    if found.grounds and isinstance(found.grounds[0][0], Drawing):
        body = f"This tree labels every point as \\(c\\) does.\n{body}"
    if found.case is None:
        return f"{statement}.\n\n{body}"
    return f"\\begin{{theorem}}\n{statement}.\n\\end{{theorem}}\n{_proof(body)}"


def article(written: WriteUp) -> str:
    """The file's prose and definitions, each claim with its proof or refutation, and the trichotomy."""
    parts = [rf"\begin{{center}}\Large\bfseries {_literal(written.title)}\end{{center}}"]
    for item in written.items:
        if isinstance(item, Judged):
            parts.append(_claim(item))
        else:
            parts.append(_prose(item) if isinstance(item, Paragraph) else _given(item))
    if written.classified:
        parts += [r"\subsection*{The trichotomy}", _classification(written.classified)]
    body = latex.portable("\n\n".join([*parts, _CLOSING]))
    return f"{_PREAMBLE}\\begin{{document}}\n{body}\n\\end{{document}}\n"
