"""Where a sentence comes apart: at words such as "so", and at commas between whole statements."""

from __future__ import annotations

import re

from setalg.language.proofs import phrases
from setalg.language.proofs.layout import Span
from setalg.language.proofs.narration import is_remark
from setalg.language.proofs.patterns import NAME, RELATION

ASSERTS = re.compile(rf"{RELATION}|\b(?:in|is|are|subset|divides|belongs|lies)\b")
QUANTIFIER = re.compile(
    r"[∀∃]|\b(?:forall|exists?|there (?:is|are)|for (?:all|every|each|any|some))\b", re.IGNORECASE
)
GROUP = rf"(?:{NAME}|\(\s*{NAME}(?:\s*,\s*{NAME})+\s*\))"
NAMES = re.compile(rf"{GROUP}(?:\s*(?:,|\band\b)\s*{GROUP})*")


def first_clause(span: Span) -> tuple[Span, Span]:
    """The first clause and the rest. A "then" that belongs to an "if" inside the clause does not end it."""
    for found in phrases.CONNECTOR.finditer(span.outer, 1):
        before = span.outer[: found.start()].lower()
        if found[0].lower() == "then" and len(
            re.findall(r"(?<!only )\bif\b(?! and only)", before)
        ) > before.count(" then "):
            continue
        if re.match(r"\s*if\b", found[0]) and QUANTIFIER.match(before):
            continue
        return span.cut(0, found.start()), span.cut(found.start())
    return span, span.cut(len(span.text))


def statements(span: Span, *, cited: bool = False) -> list[Span]:
    """The statements that commas separate. Those in `x, y ∈ A` and after a quantifier separate none."""
    found, start = list[Span](), 0
    commas = [comma.start() for comma in re.finditer(",", span.outer)]
    for at in commas:
        before, after = span.outer[start:at], span.outer[at + 1 :]
        complete = ASSERTS.search(before) or is_remark(before.strip())
        bound = QUANTIFIER.search(before) and not (cited and at == commas[-1] and not found)
        if (
            complete
            and not bound
            and not re.match(r"\s*(?:or|since|because|as|by|from|where|with|for|but not|say|call it)\b", after)
        ):
            found.append(span.cut(start, at))
            start = at + 1
    return [*found, span.cut(start)]
