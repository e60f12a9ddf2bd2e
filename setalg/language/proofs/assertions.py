"""The clauses that assert something: single steps, their reasons, and chains."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import pairwise
from typing import Any

from setalg.errors import InputError
from setalg.kernel.logic import budget
from setalg.language.proofs import chains, phrases
from setalg.language.proofs.asides import end_of_inner_reason, split_reason
from setalg.language.proofs.clauses import ASSERTS, NAMES, QUANTIFIER, first_clause, statements
from setalg.language.proofs.declarations import WHERE, for_some, ranges_over
from setalg.language.proofs.formulas import formula
from setalg.language.proofs.layout import Span
from setalg.language.proofs.memory import Memory
from setalg.language.proofs.moves import (
    Assume,
    Contradiction,
    Define,
    Formula,
    Move,
    Reason,
    Step,
)
from setalg.language.proofs.narration import is_remark, lead_in
from setalg.language.proofs.paraphrase import in_the_language
from setalg.language.proofs.patterns import NAME, RELATION, WORD
from setalg.language.proofs.reasons import is_evidence, reason

_WHICH = re.compile(
    r"which (?=is|lies|belongs|equals)|[Tt]his (?=equals|is (?:equal|in|an?|even|odd|divisible)\b)"
)
_INSTANCE = re.compile(rf"{NAME} ?= ?[^=]+")
"""The value for a bound name, in "applying it to A = {a}"."""
_THAT = re.compile(r"(?<!such)(?<!fact)(?<!tion)(?<!hypothesis)(?<!\bby)(?<!from)\sthat\s")
_NAMED_REASON = re.compile(
    rf"(?:(?!(?:it|there|every|each|any|some|for|either|both|we)\b){WORD}\s+)+?(?:(?<=\bof\s)"
    rf"(?:(?:the|an?)\s+)?\S+\s+(?:(?:difference|set|product)\s+)?)?"
    rf"(?<!\bof\s)(?=(?:it|there|every|each|any|some|for|either|both|we)\b|(?!{WORD}))"
)
"""A reason in words that runs on into its statement, as in "by injectivity a = b"."""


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
        self._memory = Memory()
        self._citing = False
        """Whether the clauses being read stand inside a reason."""

    def _add(self, kind: Any, span: Span, *fields: Any, **more: Any) -> None:
        self.moves.append(kind(*fields, place=span.place, indent=self.indent, **more))
        self._heading = None

    def _formula(self, span: Span, text: str | None = None) -> Formula:
        try:
            return formula(span, self._memory.completed(span.text if text is None else text))
        except InputError as error:
            raise phrases.with_forms(error, span.text) from None

    def _lead_in(self, span: Span) -> Span | None:
        """Words before a statement, as in "Adding 1 to both sides gives". What they cite is checked."""
        if phrases.DOING.match(span.text) and (
            result := phrases.RESULT.search(
                span.outer, span.text.find("with") + 4 if "with" in span.text[:20] else 0
            )
        ):
            words, rest = span.cut(0, result.start()), span.cut(result.end())
            for part in re.finditer(
                rf"(?:{WORD}[\s,]*)*(?P<cited>.*?)(?=$|\s(?:with|into|to|and|from)\s)", words.text
            ):
                if _INSTANCE.fullmatch(part["cited"]) and "to" in words.text[: part.start("cited")].split():
                    continue
                if re.search(RELATION, part["cited"]):
                    self._steps(words.cut(*part.span("cited")), cited=True)
        elif length := lead_in(span.text):
            words, rest = span.cut(0, length), span.cut(length)
        else:
            return None
        if laws := tuple(phrases.LAW.findall(words.text)):
            self._reason = Reason(" and ".join(laws), words.place, laws, optional=True)
        return rest

    def _assertion(self, span: Span) -> Span:
        if (rest := self._lead_in(span)) is not None:
            return rest
        if (found := phrases.BY.match(span.text)) and (
            that := _THAT.search(first_clause(span)[0].outer.partition(",")[0])
        ):
            # "It follows from P that Q."
            self._cite(span.cut(0, that.start()))
            return span.cut(that.end())
        if found and (rest := self._by(span.cut(found.end()))) is not None:
            return rest
        if found := phrases.SINCE.match(span.text) or found:
            return self._justification(span.cut(found.end()))
        by = phrases.LATER_BY.search(span.outer)
        head, rest = first_clause(span)
        if by and by.start() <= len(head.text) + 1 and is_evidence(span.cut(by.end())):
            self._reason = reason(span.cut(by.end()))
            head, rest = span.cut(0, by.start()), span.cut(len(span.text))
        if (later := phrases.LATER_SINCE.search(head.outer)) and (
            unless := phrases.UNLESS.match(span.text, later.start())
        ):
            self._unless(span.cut(0, later.start()), span.cut(unless.end()))
            return span.cut(len(span.text))
        if (
            (colon := head.outer.find(":")) > 0
            and not QUANTIFIER.search(head.outer, 0, colon)
            and head.text[colon : colon + 2] != ":="
        ):
            head, rest = head.cut(0, colon), span.cut(colon)
        if end := end_of_inner_reason(head):
            head, rest = head.cut(0, end), span.cut(end)
        first, *others = statements(head)
        if others and phrases.REFERENCES.fullmatch(head.cut(first.end - head.start).text):
            first, others = head, []
        if others and self._is_new(others[0], first):
            first, others = span.cut(0, others[0].end - span.start), others[1:]
        self._justified(first, cited=self._citing)
        return span.cut(others[0].start - span.start) if others else rest

    def _is_new(self, ranging: Span, statement: Span) -> bool:
        """Whether a statement has a new name, and the words after it give its range, as in "x = 2k, k ∈ ℤ"."""
        said = (getattr(move, field, None) for move in self.moves for field in ("formula", "condition"))
        is_old = not ranging.text.startswith("some") and any(
            one and ranges_over(ranging, one) for one in said
        )
        return ranges_over(ranging, statement) and not is_old

    def _unless(self, statement: Span, consequences: Span) -> None:
        """ "P, since otherwise Q" is a short proof by contradiction."""
        said, waiting, self._reason = self._formula(statement), self._reason, None
        self._add(Assume, statement, self._formula(statement, f"not ({said.text})"))
        self._clauses(consequences)
        if not isinstance(self.moves[-1], Contradiction):
            self._add(Contradiction, statement)
        self._add(Step, statement, said, waiting)

    def _by(self, span: Span) -> Span | None:
        """After "by", a list of earlier lines, or a reason that no comma ends."""
        ends = (comma.start() for comma in re.finditer(r",|\s+(?=we|it)", span.text))
        if listed := [end for end in ends if phrases.REFERENCES.fullmatch(span.text[:end])]:
            self._reason = Reason(span.text[: listed[-1]], span.cut(0, listed[-1]).place)
            return span.cut(listed[-1])
        head = first_clause(span)[0]
        words = _NAMED_REASON.match(head.text)
        if (
            not words
            or words[0].split()[-1] in ("that", "fact")
            or not ASSERTS.search(head.outer.partition(",")[0], words.end())
        ):
            return None
        if " of " in words[0] and ASSERTS.match(head.text, words.end()):
            return None
        self._reason = reason(head.cut(0, words.end()))
        return span.cut(words.end())

    def _justification(self, span: Span) -> Span:
        """What follows "since" or "by" at the start of a clause, up to the statement that it supports."""
        span = span.cut(known.end()) if (known := phrases.FILLER.match(span.text)) else span
        head, rest = first_clause(span)
        comma = head.outer.find(",")
        words = head.cut(0, comma) if comma > 0 else head
        if is_remark(words.text) and " " in words.text and not phrases.DEFINITION.fullmatch(words.text):
            return span.cut(len(words.text))
        if self._is_law(words):
            return span.cut(len(words.text))
        if phrases.DEFINITION.fullmatch(words.text) or not self._asserts(
            head if NAMES.fullmatch(words.text) else words
        ):
            self._reason = reason(words)
            return span.cut(len(words.text))
        head = head.cut(fact.end()) if (fact := phrases.THE_FACT.match(head.text)) else head
        first, *others = statements(head, cited=not rest)
        waiting, self._reason = self._reason, None
        self._justified(first, cited=True)
        self._reason = waiting
        return span.cut(others[0].start - span.start) if others else rest

    def _justified(self, span: Span, *, cited: bool = False) -> None:
        """A statement with any reason after it. What "since" cites is a step of its own, and comes first."""
        span, why = split_reason(span)
        if why and (unless := phrases.UNLESS.match(why.text)):
            self._unless(span, why.cut(unless.end()))
            return
        if why:
            self._cite(why)
        self._steps(span, cited=cited)

    def _cite(self, why: Span) -> None:
        """Take words as the reason for the next step, or else check the statements in them."""
        by = phrases.BY.match(why.text)
        why = why.cut(word.end()) if (word := phrases.SINCE.match(why.text) or by) else why
        if phrases.PLAIN_REASON.fullmatch(why.text):
            self._reason = Reason(why.text, why.place)
        elif phrases.SIMILARLY.fullmatch(f"by {why.text}"):
            self._reason = Reason(why.text, why.place, analogy=True)
        elif self._is_law(why):
            pass
        elif phrases.DEFINITION.fullmatch(why.text) or not (
            self._asserts(why) or (is_remark(why.text) and not by)
        ):
            self._reason = reason(why)
        else:
            waiting, self._reason, asserted, subject = (
                self._reason,
                None,
                self._asserted,
                self._memory.subject,
            )
            why = why.cut(fact.end()) if (fact := phrases.THE_FACT.match(why.text)) else why
            citing, self._citing = self._citing, True
            self._clauses(why)
            self._reason, self._asserted, self._memory.subject, self._citing = (
                waiting,
                asserted,
                subject,
                citing,
            )

    def _is_law(self, span: Span) -> bool:
        """Take words such as "union is commutative" as the reason that they name."""
        found = re.fullmatch(
            r"[\w∪∩△\\ ]+ (?:(?:is|are) (commutative|associative|idempotent)|(distributes) over \S+)",
            span.text,
        )
        if found:
            self._reason = Reason(span.text, span.place, (found[1] or found[2],))
        return found is not None

    def _asserts(self, span: Span) -> bool:
        """Tell a statement from the name of a reason."""
        return ASSERTS.search(in_the_language(self._memory.spelled_out(span.text))) is not None

    def _steps(self, span: Span, *, cited: bool = False) -> None:
        """One assertion, or the links of a chain."""
        given, self._reason = self._reason, None
        if is_remark(span.text):
            if given and (given.automatic or given.evidence or given.names):
                self._add(Step, span, None, given)
            return
        if self._qualified(span, given, cited=cited):
            return
        if several := chains.joined_chains(span):
            for chain in several:
                self._reason = given and replace(given, optional=True)
                self._steps(chain, cited=cited)
            return
        signs, before = chains.signs_in(span), self._asserted
        if which := _WHICH.match(span.text):
            subject = chains.last_term(before) or self._memory.subject
            said = self._formula(span, f"{subject} {span.text[which.end() :]}")
            self._add(Step, span, said, given, cited)
            self._asserted = said.text
            return
        self._asserted = span.text
        if not signs or (len(signs) == 1 and signs[0].start() > 0):
            self._add(Step, span, self._formula(span), given, cited)
        elif chains.means_therefore(signs[0], before):
            self._reason = given
            self._clauses(span.cut(signs[0].end()))
        else:
            self._chain(span, before, given, cited=cited)

    def _chain(self, span: Span, before: str, given: Reason | None, *, cited: bool) -> None:
        """A step for each link. The chain goes on from the assertion `before` if it has no first side."""
        signs = chains.signs_in(span)
        logical = signs[0].re is chains.ARROW
        ends = [*(sign.start() for sign in signs[1:]), len(span.text)]
        sides = [
            span.cut(0, signs[0].start()),
            *(span.cut(sign.end(), end) for sign, end in zip(signs, ends, strict=True)),
        ]
        continued = not sides[0]
        texts = [
            chains.last_side(before, span, logical=logical) if continued else sides[0].text,
            *(side.text for side in sides[1:]),
        ]
        self._asserted = f"{texts[-2]} {signs[-1][0]} {texts[-1]}"
        for at, (sign, (left, right)) in enumerate(zip(signs, pairwise(texts), strict=True)):
            if logical:
                left, right = (f"({self._formula(span, side).text})" for side in (left, right))
            link = (sign[0], self._formula(sides[at + 1])) if at or continued else None
            optional = replace(given, optional=True) if given and len(signs) > 1 else given
            where = span if at == 0 else span.cut(sign.start(), ends[at])
            self._add(Step, where, self._formula(where, f"{left} {sign[0]} {right}"), optional, cited, link)
        if not continued and chains.passes_on(signs):
            self._add(Step, span, self._formula(span, f"{texts[0]} {signs[0][0]} {texts[-1]}"), None, cited)

    def _qualified(self, span: Span, given: Reason | None, *, cited: bool) -> bool:
        """ "P, where ..." defines a name of P, says that there is a value for it, or adds a statement."""
        where = (
            None if QUANTIFIER.search(span.outer) else WHERE.search(span.outer) or re.search(", ", span.outer)
        )
        if not where:
            return False
        statement, rider = span.cut(0, where.start()), span.cut(where.end())
        if ranges_over(rider, statement) if where[0] != ", " else self._is_new(rider, statement):
            self._add(Step, span, self._formula(span, for_some(statement, rider)), given, cited)
        elif where[0] == ", ":
            return False
        else:
            if defined := re.match(rf"({NAME})\s*:?=(.+?)(?=$|∈|\\in\b|\bis\b|\bin\b)", rider.text):
                self._add(Define, rider, defined[1], formula(rider.cut(*defined.span(2)), prose=False))
            self._reason = given
            self._steps(statement, cited=cited)
            if not defined:
                self._steps(rider, cited=True)
            elif defined.end() < len(rider.text):
                self._steps(rider.cut(defined.start(2)), cited=True)
        return True

    def _clauses(self, span: Span) -> None:
        while span:
            budget.spend()
            span = self.clause(span)

    def clause(self, span: Span) -> Span:
        """Read a clause of any kind."""
        return self._assertion(span)
