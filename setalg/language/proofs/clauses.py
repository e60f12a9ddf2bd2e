"""Where a sentence comes apart: at words such as "so", and at commas between whole statements."""

from __future__ import annotations

import re

from setalg.language.proofs import phrases
from setalg.language.proofs.layout import Span
from setalg.language.proofs.narration import is_remark
from setalg.language.proofs.patterns import NAME, RELATION

ASSERTS = re.compile(rf"{RELATION}|\b(?:in|is|are|subset|divides?|belongs|lies)\b")
QUANTIFIER = re.compile(
    r"[∀∃]|\b(?:forall|exists?|there (?:is|are|must|has to|would|will|can)|there['’]s|for (?:all|every|each|any"
    r"|some))\b",
    re.IGNORECASE,
)
_BARE_QUANTIFIER = re.compile(
    r"(?:for (?:all|every|each|any|some)\b|[∀∃]|\\forall)[^,:]*(?:, ?\w\b[^,:]*)?,?\s*"
)
_TWO_EXISTENCES = re.compile(
    r"(?i)there (?:is|exists)\s(?:(?!\b(?:so|hence|thus|then)\b).)+?(?=,?\s+and there (?:is|exists)\b)"
)
GROUP = rf"(?:{NAME}|\(\s*{NAME}(?:\s*,\s*{NAME})+\s*\))"
NAMES = re.compile(rf"{GROUP}(?:\s*(?:,|\band\b)\s*{GROUP})*")


def first_clause(span: Span) -> tuple[Span, Span]:
    """The first clause and the rest. A "then" that belongs to an "if" inside the clause does not end it."""
    if both := _TWO_EXISTENCES.match(span.outer):
        return span.cut(0, both.end()), span.cut(both.end())
    for found in phrases.CONNECTOR.finditer(span.outer, 1):
        before = span.outer[: found.start()].lower()
        if found[0].lower() == "then" and len(
            re.findall(r"(?<!only )\bif\b(?! and only)", before)
        ) > before.count(" then "):
            continue
        if (
            re.search(r"\bthere (?:is|exists?|must)\b(?!.*\b(?:such that|with)\b)", before)
            and found[0].lower() == "which is"
        ):
            continue
        if _BARE_QUANTIFIER.fullmatch(before) and re.match(r"[\s,]*(?:we|it|one)\b", found[0]):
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
        in_a_list = re.search(rf"\b(?:with|where|and|or)\s+{NAME}$", before) and re.match(
            rf"\s*{NAME}\s*(?:,|∈|\\?in\b|are\b|integers)", after
        )
        complete = (
            (ASSERTS.search(before) or is_remark(before.strip()))
            and not in_a_list
            and not NAMES.fullmatch(after.strip())
        )
        bound = QUANTIFIER.search(before) and not (cited and at == commas[-1] and not found)
        if (
            complete
            and not bound
            and not re.match(
                r"\s*(?:or|since|because|as|by|from|where|with|for|but not|say|call it|namely|iff"
                r"|if and only if)\b",
                after,
            )
        ):
            found.append(span.cut(start, at))
            start = at + 1
    return [*found, span.cut(start)]
