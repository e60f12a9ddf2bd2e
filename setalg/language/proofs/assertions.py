"""The clauses that assert something: single steps, their reasons, and chains."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import pairwise
from typing import Any

from setalg.errors import InputError
from setalg.language.proofs import phrases
from setalg.language.proofs.clauses import ASSERTS, NAMES, QUANTIFIER, first_clause, statements
from setalg.language.proofs.formulas import formula
from setalg.language.proofs.layout import Span
from setalg.language.proofs.moves import (
    Formula,
    Move,
    Reason,
    Step,
)
from setalg.language.proofs.reasons import is_evidence, reason

_ARROW = re.compile(
    r"<==?>|<->|==?>|[⇔⟺↔⇒⟹]|\\(?:iff|implies|(?:Long)?[Ll]eftrightarrow|Rightarrow|Longrightarrow)\b"
    r"|\b(?:iff|if and only if)\b"
)
_FORWARDS = re.compile(r"==?>|[⇒⟹]|\\(?:implies|Rightarrow|Longrightarrow)")
_RELATION = re.compile(
    r"(?<![!/<>=:])(?:==?|<=?|>=?)(?![<>=])|[⊆⊇⊊≤≥]|\\(?:su[bp]seteq|[lg]eq?)\b|\bsubset(?:eq)?\b"
)
_MEMBERSHIP = re.compile(r"[∈∉]|\\(?:not)?in\b")
_LOGIC = re.compile(r"[∧∨¬]|\\(?:l?and|l?or|wedge|vee|neg|not)\b|\b(?:and|or|not|but|implies|if|is|are)\b")
_LABEL = re.compile(r"\s{2,}\((?:\d+|[*∗†]+|[ivx]+)\)$|\s\([*∗†]+\)$")
_ASIDE = re.compile(r"\s[(\[]\s*(?=[^\W\d]{2})(?!not\b|mod\b|exists\b|forall\b)")


class Assertions:
    """Collects the moves. Each method takes the clause that a span begins with, and gives what is left."""

    def __init__(self) -> None:
        self.moves: list[Move] = []
        self.indent = 0
        self._reason: Reason | None = None
        """One that was given before its step, as in "By De Morgan, ..."."""
        self._heading: dict[str, Any] | None = None
        """A case whose condition is still to come, as after "Case 1."."""
        self._asserted = ""
        """The last assertion, which a line that starts with a relation continues."""

    def _add(self, kind: Any, span: Span, *fields: Any, **more: Any) -> None:
        self.moves.append(kind(*fields, place=span.place, indent=self.indent, **more))
        self._heading = None

    def _formula(self, span: Span, text: str | None = None) -> Formula:
        try:
            return formula(span, text)
        except InputError as error:
            raise phrases.with_forms(error, span.text) from None

    def _assertion(self, span: Span) -> Span:
        if found := phrases.SINCE.match(span.text) or phrases.BY.match(span.text):
            return self._justification(span.cut(found.end()))
        by = phrases.LATER_BY.search(span.outer)
        head, rest = first_clause(span)
        if by and by.start() <= len(head.text) + 1 and is_evidence(span.cut(by.end())):
            self._reason = reason(span.cut(by.end()))
            head, rest = span.cut(0, by.start()), span.cut(len(span.text))
        first, *others = statements(head)
        self._justified(first)
        return span.cut(others[0].start - span.start) if others else rest

    def _justification(self, span: Span) -> Span:
        """What follows "since" or "by" at the start of a clause, up to the statement that it supports."""
        span = span.cut(known.end()) if (known := phrases.FILLER.match(span.text)) else span
        head, rest = first_clause(span)
        comma = head.outer.find(",")
        words = head.cut(0, comma) if comma > 0 else head
        if phrases.is_remark(words.text) and not phrases.DEFINITION.fullmatch(words.text):
            return span.cut(len(words.text))
        if phrases.DEFINITION.fullmatch(words.text) or not ASSERTS.search(
            head.text if NAMES.fullmatch(words.text) else words.text
        ):
            self._reason = reason(words)
            return span.cut(len(words.text))
        if bare := re.match(
            r"(?:the |our )?(?:induct\w+ )?(?:definition|assumption|hypothesis|IH|induction)\s+(?!of\b|that\b|hyp)",
            head.text,
        ):
            self._reason = reason(head.cut(0, bare.end()))
            return span.cut(bare.end())
        head = head.cut(fact.end()) if (fact := phrases.THE_FACT.match(head.text)) else head
        first, *others = statements(head, cited=not rest)
        waiting, self._reason = self._reason, None
        self._justified(first, cited=True)
        self._reason = waiting
        return span.cut(others[0].start - span.start) if others else rest

    def _justified(self, span: Span, *, cited: bool = False) -> None:
        """A statement with any reason after it. What "since" cites is a step of its own, and comes first."""
        span = span.cut(0, label.start()) if (label := _LABEL.search(span.text)) else span
        aside = next(
            (one for one in _ASIDE.finditer(span.text) if self._is_aside(span, one.start() + 1)), None
        )
        later = phrases.LATER_SINCE.search(span.outer) or phrases.LATER_BY.search(span.outer)
        if aside and not (later and later.start() < aside.start()):
            span, why = span.cut(0, aside.start()), span.cut(aside.end(), -1)
        elif later:
            span, why = span.cut(0, later.start()), span.cut(later.start())
        else:
            self._steps(span, cited=cited)
            return
        why = (
            why.cut(word.end())
            if (word := phrases.SINCE.match(why.text) or phrases.BY.match(why.text))
            else why
        )
        if phrases.PLAIN_REASON.fullmatch(why.text):
            self._reason = Reason(why.text, why.place)
        elif phrases.SIMILARLY.fullmatch(f"by {why.text}"):
            self._reason = Reason(why.text, why.place, analogy=True)
        elif phrases.DEFINITION.fullmatch(why.text) or not (
            ASSERTS.search(why.text) or phrases.is_remark(why.text)
        ):
            self._reason = reason(why)
        elif not phrases.is_remark(why.text):
            waiting, self._reason, asserted = self._reason, None, self._asserted
            why = why.cut(fact.end()) if (fact := phrases.THE_FACT.match(why.text)) else why
            for part in statements(why):
                self._justified(
                    part.cut(filler.end()) if (filler := phrases.FILLER.match(part.text)) else part,
                    cited=True,
                )
            self._reason, self._asserted = waiting, asserted
        self._steps(span, cited=cited)

    @staticmethod
    def _is_aside(span: Span, at: int) -> bool:
        """Whether the bracket here runs to the end and holds words, as in "(by De Morgan)"."""
        inside = span.text[at + 1 : -1].strip()
        worded = (
            phrases.PLAIN_REASON.fullmatch(inside)
            or phrases.SINCE.match(inside)
            or phrases.BY.match(inside)
            or phrases.DEFINITION.fullmatch(inside)
        )
        last = span.outer[at] != "\0" and not span.outer[at + 1 : -1].strip("\0")
        return last and bool(
            worded or (re.fullmatch(r"[^\W\d]{2}[\w\s'’.,-]*", inside) and not ASSERTS.search(inside))
        )

    def _steps(self, span: Span, *, cited: bool = False) -> None:
        """One assertion, or the links of a chain."""
        given, self._reason = self._reason, None
        if phrases.is_remark(span.text):
            if given and (given.automatic or given.evidence or given.names):
                self._add(Step, span, None, given)
            return
        signs, before = self._signs(span), self._asserted
        if which := re.match(r"which (?=is|lies|belongs)", span.text):
            subject = self._last_side(before, span, logical=False)
            self._add(Step, span, self._formula(span, f"{subject} {span.text[which.end() :]}"), given, cited)
            return
        self._asserted = span.text
        if not signs or (len(signs) == 1 and signs[0].start() > 0):
            self._add(Step, span, self._formula(span), given, cited)
            return
        logical = signs[0].re is _ARROW
        ends = [*(sign.start() for sign in signs[1:]), len(span.text)]
        sides = [
            span.cut(0, signs[0].start()),
            *(span.cut(sign.end(), end) for sign, end in zip(signs, ends, strict=True)),
        ]
        continued = not sides[0]
        if continued and _FORWARDS.fullmatch(signs[0][0]) and not _ARROW.search(before):
            # After a plain statement an arrow means "therefore".
            self._reason, rest = given, span.cut(signs[0].end())
            while rest:
                rest = self.clause(rest)
            return
        texts = [
            self._last_side(before, span, logical=logical) if continued else sides[0].text,
            *(side.text for side in sides[1:]),
        ]
        self._asserted = f"{texts[-2]} {signs[-1][0]} {texts[-1]}"
        for at, (sign, (left, right)) in enumerate(zip(signs, pairwise(texts), strict=True)):
            if logical:
                left, right = (f"({self._formula(span, side).text})" for side in (left, right))
            link = (sign[0], self._formula(sides[at + 1])) if at or continued else None
            shared = replace(given, shared=True) if given and len(signs) > 1 else given
            where = span if at == 0 else span.cut(sign.start(), ends[at])
            self._add(Step, where, self._formula(where, f"{left} {sign[0]} {right}"), shared, cited, link)

    @staticmethod
    def _signs(span: Span) -> list[re.Match[str]]:
        """The relations of a chain: its arrows, or else the comparisons of a statement without connectives."""
        arrows, quantifier = list(_ARROW.finditer(span.outer)), QUANTIFIER.search(span.outer)
        if arrows:
            return [] if quantifier and quantifier.start() == 0 else arrows
        if quantifier or _LOGIC.search(span.outer):
            return []
        return sorted(
            [*_RELATION.finditer(span.outer), *_MEMBERSHIP.finditer(span.outer)],
            key=lambda sign: sign.start(),
        )

    @staticmethod
    def _last_side(before: str, span: Span, *, logical: bool) -> str:
        outer = Span(span.source, 0, before).outer
        signs = list((_ARROW if logical else _RELATION).finditer(outer))
        if not before or not (signs or logical):
            raise InputError(
                "this line continues no chain",
                span.place,
                "Begin a chain with both sides, as in `S = T by LAW`.",
            )
        return before[signs[-1].end() :].strip() if signs else before

    def clause(self, span: Span) -> Span:
        """Read a clause of any kind."""
        return self._assertion(span)
