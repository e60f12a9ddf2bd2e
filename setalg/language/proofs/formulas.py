"""The mathematics inside a sentence. Its errors point into the line from which it was taken."""

from __future__ import annotations

import re
from dataclasses import dataclass

from setalg.errors import InputError, Place
from setalg.language.parsing.parser import Parser
from setalg.language.parsing.spellings import PHRASES, PROPERTIES, SYMBOLS
from setalg.language.proofs.layout import Span, outside_brackets
from setalg.language.proofs.moves import Formula
from setalg.language.proofs.terms import NAME
from setalg.language.source import Source

FORMS = (
    "A line of a proof is one of: `let x in A`, `assume P`, `then P`, `then P by REASON`, `take a in A with P`, "
    "`case P:`, `show P:`, `contradiction`, `induction on n`, or a link of a chain such as `= T by LAW`. "
    "A comment starts with #."
)

_UNRANGED = (
    r"(?P<binder>\b(?:forall|exists) (?:[^:]*, )??|[∀∃]\s*|(?:[⋃⋂]|\\bigc[ua]p)_)"
    rf"(?P<names>{NAME}(?:, ?{NAME})*)(?!(?:, ?{NAME})*\s*(?:[∈⊆<>≤≥]|\\?in\b|\\(?:subset|[lg]e)|subset))"
)
_BETWEEN_SETS = r"(?<=[A-Z)}'ᶜc]) %s (?=\(*(?:[A-Z{]|[fgh][(^⁻]))"
_SHORTHAND = (
    (" u ", _BETWEEN_SETS % "u", " ∪ "),
    (" n ", _BETWEEN_SETS % "n", " ∩ "),
    (" o ", r"(?<=\b[a-z]) o (?=[a-z]\b)", " ∘ "),
    ("_{", r"\b([A-Z])_\{([a-z]_\{?\d\}?)\}", r"\1(\2)"),
    ("_", r"(⋃|⋂|\\bigc[ua]p) ?(?=(?:\([^()]*?)?[A-Z]_\{?([a-z])\b)", r"\1_\2 "),
)
"""Letters for operators, an index with an index, and a ⋃ A_i with none: a mark of each, and its mending."""


@dataclass(frozen=True, eq=False)
class _Excerpt(Source):
    """A formula's own text."""

    span: Span

    def place(self, start: int, end: int) -> Place:
        at = self.span.text.find(self.text)
        if at < 0:
            return self.span.place
        return self.span.source.place(self.span.start + at + start, self.span.start + at + end)


def formula(span: Span, text: str | None = None) -> Formula:
    """The formula that a span holds, or that `text` says in its place."""
    said = span.text if text is None or text.split() == span.text.split() else text
    for mark, pattern, replacement in _SHORTHAND:
        said = re.sub(pattern, replacement, said) if mark in said else said
    try:
        return Formula(said, Parser(_Excerpt(span.source.name, said, span)).whole_text(), span.place)
    except InputError as error:
        raise with_forms(error, said) from None


def with_forms(error: InputError, text: str) -> InputError:
    """An error in a formula. If that looks like a sentence, the error lists the forms that a line can have."""
    known = {*SYMBOLS, *PROPERTIES, *(word for phrase in PHRASES for word in phrase.split())}
    runs = re.findall(r"\b[^\W\d_]{2,}(?:\s+[^\W\d_]{2,})+\b|^[^\W\d_]{2,}$", text)
    if all(word in known for run in runs for word in run.split()):
        return error
    return InputError(f"this cannot be read: {error.message}", error.place, FORMS)


def with_range(original: Formula, among: str) -> Formula | None:
    """The formula with this range for each variable that is bound without one, if there is any."""

    def ranged(found: re.Match[str]) -> str:
        over = f"P({among})" if found["names"].isupper() else among
        return (
            f"{found['binder']}{{{found['names']} ∈ {over}}}"
            if found["binder"].endswith("_")
            else f"{found[0]} ∈ {over} "
        )

    text = re.sub(_UNRANGED, ranged, original.text)
    text = re.sub(rf"\b(forall|exists) ({NAME}) (?=[<>≤≥]|\\[lg]e)", rf"\1 \2 ∈ {among}, \2 ", text)
    return None if text == original.text else reworded(original, text)


def without_for_some(original: Formula) -> Formula | None:
    """What "P for some k ≥ 0" says of k, if the formula has that form."""
    outer = outside_brackets(original.text)
    if not outer.startswith("exists ") or " : " not in outer:
        return None
    colon = outer.index(" : ")
    items = (
        original.text[slice(*item.span())]
        for item in re.compile("[^,]+").finditer(outer, len("exists"), colon)
    )
    ranges = [item.strip() for item in items if " " in item.strip()]
    return reworded(original, " and ".join([*ranges, f"({original.text[colon + len(' : ') :]})"]))


def canonical(name: str) -> str:
    """The spelling of a name that the parser gives it: x_1 for x₁."""
    node = Parser(Source("name", name)).whole_text()
    return node.text if node.kind == "name" else name


def reworded(original: Formula, text: str) -> Formula:
    """Another formula, whose errors point where those of `original` do."""
    source = original.node.source
    assert isinstance(source, _Excerpt)
    return Formula(text, Parser(_Excerpt(source.name, text, source.span)).whole_text(), original.place)
