"""The LaTeX that setalg writes, as HTML with MathML, which a browser typesets without any script."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

from setalg.render.latex_parts import TEXT, segments, unescaped, without_nesting

_TAGS = frozenset(
    {"mi", "mn", "mo", "mtext", "mspace", "mrow", "mfrac", "msqrt", "mroot", "msub", "msup", "msubsup"}
    | {"munder", "mover", "munderover"}
)
_ATTRIBUTES = frozenset({"mathvariant", "width", "linethickness"})
_BRACKETS = frozenset("()[]{}|⌊⌋⌈⌉‖")
_BREAKS = frozenset(",:∪∩=≠≤≥∈∉⊆∧∨+×→")
_RUN = 5
"""A browser never folds a formula, so a long one is written as several, of at least this many parts each."""


def typeset(latex: str) -> str:
    r"""A sentence as `Style(latex=True)` renders it, as HTML.

    >>> typeset(r"a\_b <i> \(x\)")
    'a_b &lt;i&gt; <math><mi>x</mi></math>'
    """
    return "".join(formula(part) if math else html.escape(unescaped(part)) for part, math in segments(latex))


def formula(latex: str) -> str:
    """Mathematics as MathML. Text within it never reaches the converter, so nothing in it can be markup."""
    texts: list[str] = []

    def set_aside(found: re.Match[str]) -> str:
        texts.append(unescaped(found["words"]))
        return rf"\text{{{len(texts) - 1}}}"

    root = convert_to_element(TEXT.sub(set_aside, without_nesting(latex)))
    runs: list[list[str]] = [[]]
    for part in _grouped(list(root[0]), texts):
        runs[-1].append(part)
        if len(runs[-1]) >= _RUN and re.fullmatch(f"<mo[^>]*>[{''.join(_BREAKS)}]</mo>", part):
            runs.append([])
    return "<wbr>".join(f"<math>{''.join(run)}</math>" for run in runs if run)


def _grouped(elements: Sequence[Element], texts: Sequence[str]) -> Iterator[str]:
    """The parts of a row. A sign that follows no operand is marked as a prefix, so that it sits close."""
    after_operand = False
    for element in elements:
        symbol = html.unescape(element.text or "")
        if symbol in ("−", "-") and not after_operand:
            yield '<mo form="prefix">−</mo>'
        elif element.tag == "mtext" and not after_operand:
            yield _written(element, texts).replace(">\N{NO-BREAK SPACE}", ">", 1)
        else:
            yield _written(element, texts)
        after_operand = element.tag != "mo" or symbol in set(")]}|⌋⌉∞…")


def _written(element: Element, texts: Sequence[str]) -> str:
    tag = element.tag if element.tag in _TAGS else "mrow"
    options = {name: value for name, value in element.attrib.items() if name in _ATTRIBUTES}
    content = html.unescape(element.text or "")
    if tag == "mtext" and content.isdecimal() and int(content) < len(texts):
        content = texts[int(content)].replace(" ", "\N{NO-BREAK SPACE}")
    elif content in _BRACKETS:
        tag, options = "mo", {"stretchy": "false", "lspace": "0", "rspace": "0"}
    elif content == "\N{REVERSE SOLIDUS OPERATOR}":
        # Few fonts show the converter's choice for a difference of sets.
        tag, content = "mo", "\N{SET MINUS}"
    elif content == ":":
        tag, options = "mo", {"lspace": "0.28em", "rspace": "0.28em"}
    elif tag == "mo" and (content.isalpha() or content in ("∞", "∅", "…", ".")):
        tag, options = "mi", {"mathvariant": "normal"}
    children = _grouped(list(element), texts) if tag == "mrow" else (_written(one, texts) for one in element)
    written = "".join(f' {name}="{html.escape(value)}"' for name, value in options.items())
    return f"<{tag}{written}>{html.escape(content)}{''.join(children)}</{tag}>"
