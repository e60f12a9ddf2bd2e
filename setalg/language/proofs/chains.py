"""Chains such as S = T ⊆ U or P ⇔ Q ⇔ R: their signs and their sides."""

from __future__ import annotations

import re

from setalg.errors import InputError
from setalg.language.proofs.clauses import QUANTIFIER
from setalg.language.proofs.layout import Span

ARROW = re.compile(
    r"<==?>|<->|==?>|[⇔⟺↔⇒⟹]|(?<=\s)(?:->|→)(?=\s)|\\(?:iff|implies|(?:Long)?[Ll]eftrightarrow|Rightarrow"
    r"|Longrightarrow)\b"
    r"|\b(?:iff|if and only if|(?:exactly|precisely) when)\b"
)
_FORWARDS = re.compile(r"==?>|->|[⇒⟹→]|\\(?:implies|Rightarrow|Longrightarrow)")
_RELATION = re.compile(
    r"(?<![!/<>=:])(?:==?|<=?|>=?)(?![<>=])|[⊆⊇⊊≤≥]|\\(?:su[bp]seteq|[lg]eq?)\b|\bsubset(?:eq)?\b"
)
_LAST_TERM = re.compile(rf"(?:{_RELATION.pattern})\s*|\bis a subset of ")
_MEMBERSHIP = re.compile(r"[∈∉]|\\(?:not)?in\b")
_LOGIC = re.compile(
    r"[∧∨¬]|\\(?:l?and|l?or|wedge|vee|neg|not)\b|\b(?:and|or|not|but|implies|if|is|are|as|nor|being|whenever)\b"
)


def signs_in(span: Span) -> list[re.Match[str]]:
    """The relations of a chain: its arrows, or else the comparisons of a statement without connectives."""
    arrows, quantifier = list(ARROW.finditer(span.outer)), QUANTIFIER.search(span.outer)
    if arrows:
        return [] if quantifier and quantifier.start() == 0 else arrows
    if quantifier or _LOGIC.search(span.outer):
        return []
    return sorted([*_RELATION.finditer(span.outer), *_MEMBERSHIP.finditer(span.outer)], key=re.Match.start)


def joined_chains(span: Span) -> list[Span]:
    """The parts of "S = T = U and V = W", or nothing if the span is not of that form."""
    parts = [span.cut(*part.span(1)) for part in re.finditer(r"(.+?)(?:\sand\s|$)", span.outer)]
    counts = [len(signs_in(part)) for part in parts]
    return (
        parts
        if len(parts) > 1 and min(counts) > 0 and max(counts) > 1 and not ARROW.search(span.outer)
        else []
    )


def means_therefore(sign: re.Match[str], before: str) -> bool:
    """Whether a line begins with an arrow, and follows a plain statement."""
    return sign.start() == 0 and _FORWARDS.fullmatch(sign[0]) is not None and not ARROW.search(before)


def last_side(before: str, span: Span, *, logical: bool) -> str:
    """The end of the assertion `before`, from which the chain in `span` goes on."""
    signs = list((ARROW if logical else _RELATION).finditer(Span(span.source, 0, before).outer))
    if not before or not (signs or logical):
        raise InputError(
            "this line continues no chain", span.place, "Begin a chain with both sides, as in `S = T by LAW`."
        )
    return before[signs[-1].end() :].strip() if signs else before


def last_term(text: str) -> str:
    """What stands after the last comparison, to which a "which" refers. Without one it is empty."""
    *before, last = _LAST_TERM.split(text)
    return last if before else ""


def passes_on(signs: list[re.Match[str]]) -> bool:
    """Whether a chain such as "x ∈ S = T" also says of x and its last set what its first link says."""
    written = " ".join(sign[0] for sign in signs)
    return bool(re.fullmatch(r"(?:∈|\\in)(?: (?:==?|⊆|\\?subset(?:eq)?))+|(?:∉|\\notin)(?: ==?)+", written))
