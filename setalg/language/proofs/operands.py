"""Finds the operators and the operands in the text of a set, for words such as "the union" to point to."""

from __future__ import annotations

import re
from collections.abc import Iterator

from setalg.language.proofs.layout import Span, outside_brackets
from setalg.language.proofs.templates import operand, split

_SPELLINGS = {
    "∪": ("∪", "\\cup", " U ", " u ", " union "),
    "∩": ("∩", "\\cap", "&", " intersect ", " n "),
    "\\": (" \\ ", "\\setminus", "∖", " - "),
    "×": ("×", "\\times"),
    "△": ("△", "Δ", "\\triangle"),
}
_LARGE = {"∪": ("⋃", "\\bigcup"), "∩": ("⋂", "\\bigcap")}
_FORMS = {
    "complement": r"(?:X ?(?:\\|-|∖|\\setminus) ?|complement\().*|.*(?:\^\{?c\}?|ᶜ|')",
    "image": r"[fgh][(\[]\0*[)\]]",
    "preimage": r"[fgh](?:\^|⁻)\S*",
}
_BETWEEN_SIDES = (" == ", " = ", "⊆", " subset ", "\\subseteq")
_CLAIM = r"^[ \t]*(?:claim|lemma [^:\n]+:) *([^#\n]+)"


def operands(term: str, *operators: str) -> list[str]:
    """What the first of these operators joins in a term, outside brackets.

    >>> operands("A ∩ (B ∪ C)", "∪", "∩"), operands("A ∩ (B ∪ C)", "∪")
    (['A', '(B ∪ C)'], [])
    """
    found = (split(term, sign) for operator in operators for sign in _SPELLINGS[operator])
    return next(([part.strip() for part in parts] for parts in found if parts[1:]), [])


def is_made_by(operator: str, term: str) -> bool:
    """Whether this is the outermost operation of a term, also in its large form."""
    if operator in _FORMS:
        return re.fullmatch(_FORMS[operator], outside_brackets(term)) is not None
    return bool(operands(term, operator)) or term.startswith(_LARGE.get(operator, ()))


def subterms(term: str) -> Iterator[str]:
    """The operands of a term, their operands and so on, without their brackets."""
    for part in operands(term, *_SPELLINGS):
        yield unbracketed(part)
        yield from subterms(unbracketed(part))


def unbracketed(term: str) -> str:
    return term[1:-1] if re.fullmatch(r"\(\0*\)", outside_brackets(term)) else term


def sides_of_claim(place: Span) -> list[str]:
    """Those of the last claim before a place, if it is one equation or inclusion."""
    claims = re.findall(_CLAIM, place.source.text[: place.start], re.MULTILINE)
    found = (split(claim, sign) for claim in claims[-1:] for sign in _BETWEEN_SIDES)
    sides = [side.strip() for side in next((pair for pair in found if len(pair) == 2), [])]
    return sides if all(operand(side) == side for side in sides) else []
