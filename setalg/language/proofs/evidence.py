"""Evidence that a person gives as a reason: a tree, a limit, pairs of points or a shattered set."""

from __future__ import annotations

import re

from setalg.errors import InputError
from setalg.language.proofs.formulas import formula
from setalg.language.proofs.layout import Span
from setalg.language.proofs.moves import Evidence, EvidenceKind
from setalg.language.proofs.terms import NAME

_CLOCK = (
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


def evidence(kind: EvidenceKind, whole: Span, start: int) -> Evidence:
    """The evidence in a span, whose word for its kind ends at `start`."""
    if kind is EvidenceKind.TREE and whole.text[start : start + 1] == "(":
        start -= len("tree")
    span = whole.cut(start)
    clock = re.search(_CLOCK, span.text) if kind not in (EvidenceKind.TREE, EvidenceKind.SHATTERED) else None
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
    return Evidence(kind, tuple(formula(part) for part in parts), name, not (clock and clock["near"]))
