"""What follows `by`: laws and lemmas, plain words, or evidence."""

from __future__ import annotations

import re

from setalg.errors import InputError
from setalg.language.proofs import phrases
from setalg.language.proofs.formulas import formula
from setalg.language.proofs.layout import Span
from setalg.language.proofs.moves import Evidence, EvidenceKind, Reason
from setalg.language.proofs.patterns import NAME

_EVIDENCE = re.compile(
    r"(?:the |an? )?(?:(?P<tree>tree)|(?P<limit>limit (?:along|of|with|at))|(?P<pairs>(?:hard )?pairs)"
    r"|(?P<pair>(?:unsplit )?pair)|(?P<shattered>shattering|shattered set))\b",
    re.IGNORECASE,
)
_CLOCK = re.compile(
    rf"[\s,]+(?:as\s+(?P<moving>{NAME})\s*(?:->|→|\\to)\s*(?:(?P<near>0\+?)|∞|oo|inf\w*|\\infty)"
    rf"|for\s+(?P<counting>{NAME})\s*(?:=\s*1,\s*2,.*|(?:>=|≥|\\geq?)\s*1|(?:in|∈)\s*[Nℕ]\+))$"
)
_USAGE = {
    EvidenceKind.TREE: "by the tree if x in A then 1 else 0",
    EvidenceKind.LIMIT: "by the limit along a = t^2, b = 0 as t -> oo",
    EvidenceKind.PAIR: "by the unsplit pair 2t and 2t + 1 as t -> oo",
    EvidenceKind.PAIRS: "by the hard pairs 2n and 2n + 1 for n >= 1",
    EvidenceKind.SHATTERED: "by shattering {1, 2, 3}",
}
_LAW_WORDS = re.compile(
    r"\b(?:the|laws?|rules?|property|properties|lemma|theorem|twice|again|for sets)\b|['’]s?\b"
)


def key_of(name: str) -> str:
    """The form in which the names of laws and lemmas are compared.

    >>> key_of("De Morgan's laws") == key_of("de_morgan")
    True
    """
    return re.sub(r"[\W_]+", "", _LAW_WORDS.sub("", name.lower())) or name.lower()


def is_evidence(span: Span) -> bool:
    """Whether a reason is a piece of evidence, which takes the rest of its sentence."""
    return _EVIDENCE.match(span.text) is not None


def reason(span: Span) -> Reason:
    """The reason that a span gives. Whether its laws exist is found when the step is checked."""
    if not span:
        raise InputError("no reason follows", span.place, "Name a law or a lemma, or write `by setalg`.")
    if found := _EVIDENCE.match(span.text):
        return Reason(
            span.text, span.place, evidence=_evidence(EvidenceKind(str(found.lastgroup)), span, found.end())
        )
    text = " ".join(span.text.split())
    if phrases.DEFINITION.fullmatch(text):
        return Reason(text, span.place, definition=True)
    parts = [
        part
        for part in re.split(r",? and (?:then )?(?:by )?|, ", text)
        if not phrases.PLAIN_REASON.fullmatch(part)
    ]
    names = tuple(
        part for part in parts if part.lower() != "setalg" and not phrases.DEFINITION.fullmatch(part)
    )
    automatic = any(part.lower() == "setalg" for part in parts)
    return Reason(
        text, span.place, names, automatic, definition=any(map(phrases.DEFINITION.fullmatch, parts))
    )


def _evidence(kind: EvidenceKind, whole: Span, start: int) -> Evidence:
    if kind is EvidenceKind.TREE and whole.text[start : start + 1] == "(":
        start -= len("tree")
    span = whole.cut(start)
    clock = _CLOCK.search(span.text) if kind not in (EvidenceKind.TREE, EvidenceKind.SHATTERED) else None
    span = span.cut(0, clock.start()) if clock else span
    cuts = (
        []
        if kind in (EvidenceKind.TREE, EvidenceKind.SHATTERED)
        else list(re.finditer(r",|\band\b", span.outer))
    )
    starts, ends = [0, *(cut.end() for cut in cuts)], [*(cut.start() for cut in cuts), len(span.text)]
    parts = [part for part in map(span.cut, starts, ends) if part]
    paired = kind in (EvidenceKind.PAIR, EvidenceKind.PAIRS)
    if (
        not parts
        or (paired and len(parts) != 2)
        or (kind in (EvidenceKind.LIMIT, EvidenceKind.PAIRS) and not clock)
    ):
        raise InputError("this evidence is not complete", whole.place, f"Write it as in `{_USAGE[kind]}`.")
    name = (clock["moving"] or clock["counting"]) if clock else ""
    return Evidence(
        kind, tuple(formula(part, prose=False) for part in parts), name, not (clock and clock["near"])
    )
