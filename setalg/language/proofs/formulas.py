"""The mathematics inside a sentence. Its errors point into the line from which it was taken."""

from __future__ import annotations

import re
from dataclasses import dataclass

from setalg.errors import Place
from setalg.language.parsing.parser import Parser
from setalg.language.proofs.layout import Span
from setalg.language.proofs.moves import Formula
from setalg.language.proofs.paraphrase import in_the_language
from setalg.language.proofs.patterns import NAME
from setalg.language.source import Source

_FOR_SOME = re.compile(
    rf"(?P<said>.+?),? for some (?:[a-z]{{2,}} )*(?P<range>{NAME}(?:, ?{NAME})*(?P<bound>.+)?)"
)
_UNRANGED = re.compile(
    r"(?P<binder>(?:[∀∃]|(?:\\|\b)(?:forall|exists)\s|\bthere (?:is|are|exists?)(?: no)? |\bfor (?:some|all"
    r"|every|each|no) )\s*"
    r"|(?:[⋃⋂]|\\bigc[ua]p)_)"
    rf"(?P<names>{NAME}(?:, ?{NAME})*)(?!(?:, ?{NAME})*\s*(?:[∈⊆<>≤≥]|\\?in\b|\\(?:subset|[lg]e)|subset))"
)


@dataclass(frozen=True, eq=False)
class _Excerpt(Source):
    """A formula's own text."""

    span: Span

    def place(self, start: int, end: int) -> Place:
        at = self.span.text.find(self.text)
        if at < 0:
            return self.span.place
        return self.span.source.place(self.span.start + at + start, self.span.start + at + end)


def formula(span: Span, text: str | None = None, *, prose: bool = True) -> Formula:
    """The formula that a span holds, or that `text` says in its place.

    >>> formula(Span(Source("proof", ""), 0, "x lies in A but not in B")).text
    'x in A but x not in B'
    """
    said = span.text if text is None else text
    said = in_the_language(said) if prose else said
    return Formula(said, Parser(_Excerpt(span.source.name, said, span)).whole_text(), span.place)


def with_range(original: Formula, over: str) -> Formula | None:
    """The formula with this range for each variable that is bound without one, if there is any."""

    def ranged(found: re.Match[str]) -> str:
        return (
            f"{found['binder']}{{{found['names']} ∈ {over}}}"
            if found["binder"].endswith("_")
            else f"{found[0]} ∈ {over} "
        )

    text = _UNRANGED.sub(ranged, original.text)
    return None if text == original.text else reworded(original, text)


def without_for_some(original: Formula) -> Formula | None:
    """What "P for some k ≥ 0" says of k, if the formula has that form."""
    if not (found := _FOR_SOME.fullmatch(original.text)):
        return None
    return reworded(
        original,
        in_the_language(found["range"]) + f" and ({found['said']})" if found["bound"] else found["said"],
    )


def canonical(name: str) -> str:
    """The spelling of a name that the parser gives it: x_1 for x₁."""
    node = Parser(Source("name", name)).whole_text()
    return node.text if node.kind == "name" else name


def reworded(original: Formula, text: str) -> Formula:
    """Another formula, whose errors point where those of `original` do."""
    source = original.node.source
    assert isinstance(source, _Excerpt)
    return Formula(text, Parser(_Excerpt(source.name, text, source.span)).whole_text(), original.place)
