"""Where a reason stands after its statement: in brackets, in a column of its own, or after a word such as "by"."""

from __future__ import annotations

import re

from setalg.language.proofs import phrases
from setalg.language.proofs.clauses import ASSERTS
from setalg.language.proofs.layout import Span
from setalg.language.proofs.paraphrase import in_the_language
from setalg.language.proofs.patterns import RELATION, WORD

_LABEL = re.compile(r"\s{2,}\((?:\d+|[*∗†]+|[ivx]+)\)$|\s\([*∗†]+\)$")
_BRACKETED = re.compile(r"(?<=\s)(?:\(\0+\)|\[\0+\])")
_COMPLETE = re.compile(
    r"(?:(?<![^\W\d])\w|[\d)\]}'’∅ᶜ]|empty(?:set)?|varnothing|ective|even|odd|HS)\s*,?\s*$"
)
_OPEN_RANGE = re.compile(r"(?:[∀∃⋃⋂]|forall|exists|\\bigc[ua]p)[^:,.]*$")
_COLUMN = re.compile(r"(?<=\S)(?:\s{2,}|\s+(?:--|[—–|])\s+)(?=[A-Za-z]{2})")


def split_reason(span: Span) -> tuple[Span, Span | None]:
    """A statement and the reason after it, if there is one."""
    span = span.cut(0, label.start()) if (label := _LABEL.search(span.text)) else span
    later = phrases.LATER_SINCE.search(span.outer) or phrases.LATER_BY.search(span.outer)
    if later:
        return span.cut(0, later.start()), span.cut(later.start())
    if start := next((start for start, end in _asides(span) if end == len(span.text)), 0):
        return span.cut(0, start), span.cut(start + 1, -1)
    for gap in _COLUMN.finditer(span.outer):
        words = span.cut(gap.end())
        named = (
            phrases.DEFINITION.match(words.text)
            or phrases.LAW.match(words.text)
            or phrases.PLAIN_REASON.match(words.text)
        )
        if named and _COMPLETE.search(span.text, 0, gap.start()):
            return span.cut(0, gap.start()), words
    return span, None


def end_of_inner_reason(span: Span) -> int:
    """Where the first reason ends in "P (why) and Q" or "P by assumption and Q", or 0."""
    for _, end in _asides(span):
        if re.match(r",?\s+(?:and|but|while)\s", span.text[end:]):
            return end
    by = phrases.LATER_BY.search(span.outer)
    words = by and re.compile(
        rf"(?:\s+(?:{WORD}|\S(?=[\s,])))+?(?=,?\s+(?:and|but)\s[^,]*(?:{RELATION}|\s(?:is|in)\s))"
    ).match(span.text, by.end())
    return words.end() if words and not re.search(RELATION, words[0]) else 0


def _asides(span: Span) -> list[tuple[int, int]]:
    """The brackets that follow a complete statement and hold a reason, as in "x ∈ B (by De Morgan)"."""
    found = []
    for brackets in _BRACKETED.finditer(span.outer):
        before, inside = (
            span.text[: brackets.start()],
            span.text[brackets.start() + 1 : brackets.end() - 1].strip(),
        )
        worded = re.match(rf"(?:\d+,\s*)*(?!(?:not|mod|exists|forall|or)\b){WORD}", inside)
        is_reason = (
            worded or phrases.PLAIN_REASON.fullmatch(inside) or ASSERTS.search(in_the_language(inside))
        )
        if is_reason and _COMPLETE.search(before) and (worded or not _OPEN_RANGE.search(before)):
            found.append(brackets.span())
    return found
