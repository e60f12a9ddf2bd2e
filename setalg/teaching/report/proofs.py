"""A person's proof, set as prose and aligned chains: in LaTeX for a paper, and in HTML for a page."""

from __future__ import annotations

from setalg.render import latex
from setalg.render.mathml import typeset as as_mathml
from setalg.render.symbols import math_to_latex
from setalg.render.text import Math, Style, say
from setalg.subjects.proofs.prose import Chain, Passage, typeset
from setalg.subjects.proofs.review import Review

_STYLE = Style(latex=True)


def as_latex(review: Review) -> str:
    """The body of a `proof` environment."""
    return "\n".join(
        _latex_chain(part) if isinstance(part, Chain) else _latex_passage(part) for part in typeset(review)
    )


def _latex_passage(passage: Passage) -> str:
    words = " ".join(latex.sentence(sentence, _STYLE) for sentence in passage.sentences)
    words = rf"\emph{{{words}}}" if passage.fault else words
    return rf"\par{{\leftskip={2 * passage.depth}em {words}\par}}" if passage.depth else rf"\par {words}"


def _latex_chain(chain: Chain) -> str:
    rows = [
        f"&{math_to_latex(sign)} {side.latex}"
        + (rf" && \text{{{_STYLE.render(say('{why}', why=why))}}}" if why else "")
        for sign, side, why in chain.links
    ]
    return "\\begin{align*}\n" + chain.first.latex + " \\\\\n".join(rows) + "\n\\end{align*}"


def as_html(review: Review) -> str:
    """Paragraphs, with a table for each chain."""
    parts = (
        _html_chain(part) if isinstance(part, Chain) else _html_passage(part) for part in typeset(review)
    )
    return f'<div class="argument">{"".join(parts)}</div>'


def _indent(depth: int) -> str:
    return f' style="margin-left: {2 * depth}em"' if depth else ""


def _html_passage(passage: Passage) -> str:
    words = " ".join(as_mathml(_STYLE.render(sentence)) for sentence in passage.sentences)
    kind = ' class="fault"' if passage.fault else ""
    return f"<p{kind}{_indent(passage.depth)}>{words}</p>"


def _html_chain(chain: Chain) -> str:
    def cell(value: Math | str) -> str:
        return f"<td>{as_mathml(_STYLE.render(say('{value}', value=value)))}</td>"

    rows = (
        cell("" if at else chain.first) + cell(Math(sign, math_to_latex(sign))) + cell(side) + cell(why)
        for at, (sign, side, why) in enumerate(chain.links)
    )
    return f'<table class="chain"{_indent(chain.depth)}>{"".join(f"<tr>{row}</tr>" for row in rows)}</table>'
