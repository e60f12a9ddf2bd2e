"""From sentences to moves. A sentence is a run of clauses, and the first words of a clause say what it does."""

from __future__ import annotations

import re

from setalg.errors import InputError
from setalg.language.proofs import phrases
from setalg.language.proofs.asides import split_reason
from setalg.language.proofs.assertions import Assertions
from setalg.language.proofs.blocks import ProofText
from setalg.language.proofs.clauses import ASSERTS, NAMES, QUANTIFIER, first_clause, statements
from setalg.language.proofs.declarations import SUCH_THAT, declaration, existential
from setalg.language.proofs.formulas import canonical, formula
from setalg.language.proofs.layout import Sentence, Span, sentences
from setalg.language.proofs.moves import (
    Assume,
    Case,
    Contradiction,
    Define,
    Formula,
    Induction,
    InductionHypothesis,
    Let,
    Move,
    Reason,
    Show,
    Step,
    Turn,
)
from setalg.language.proofs.narration import is_remark, points_back
from setalg.language.proofs.patterns import NAME, WORD

_ARTICLE = re.compile(
    r"(?:(?:an?|any|some|the|two|arbitrary|fixed|such an?|elements?|points?|sets?|pair|index|member|subset"
    r"|ordered|(?P<kind>integer"
    r"|natural number|real number)s?)\s+)+"
    r"(?!\\?in\b|\\notin|be\b|and\b|with\b|such that)(?=[^\W\d]|[(\\])"
)
_DEFINED = re.compile(rf"({NAME}|[^\W\d]\w*)\s*(?::?=(?!=)|==|≔|be the set(?=\s*\\?\{{))")
_AND_DEFINED = re.compile(rf"\sand\s+(?={NAME}\s*=)")
_DECLARES = re.compile(rf"{NAMES.pattern}\s*(?:∈|\\?in\b)[^,=]+?\s(?:satisf(?:y|ies)|(?:is|are) such that)\s")
_FOR_GOAL = re.compile(
    r"[Ff]or (?:the \w+ )?(?=[^,]+(?:⊆|⊇|\\su[bp]seteq)[^,]+[,:] *(?:let|take|suppose|assume|pick|fix)\b)"
)


def read_moves(proof: ProofText) -> tuple[Move, ...]:
    """The moves of a proof, in order. A line that cannot be read raises `InputError`."""
    reader = _Reader()
    written = [sentence for sentence in sentences(proof) if sentence.span]
    if written and phrases.FILLER.fullmatch(written[-1].span.text):
        raise InputError("nothing follows this", written[-1].span.place, phrases.FORMS)
    for sentence in written:
        reader.read(sentence)
    return tuple(reader.moves)


class _Reader(Assertions):
    """Adds the clauses that begin with words of their own."""

    def __init__(self) -> None:
        super().__init__()
        self._cases_follow = False
        """Whether cases have been announced, so that an item of a list is one."""

    def read(self, sentence: Sentence) -> None:
        """Add the moves of one sentence."""
        self.indent, span = sentence.indent, sentence.span
        self._memory.begin_sentence()
        if re.fullmatch(r"\(\0+\)", span.outer) and re.match(rf"\({WORD} ", span.text):
            span = span.cut(1, len(span.text[:-1].rstrip(".")))
        if sentence.is_item and self._cases_follow and not phrases.FILLER.match(span.text):
            self._heading = {}
        self._cases_follow |= phrases.CASES_FOLLOW.search(span.text) is not None and not sentence.is_item
        self._clauses(span)

    def clause(self, span: Span) -> Span:
        readers = (
            self._predicate,
            self._comment,
            self._turn,
            self._contradiction,
            self._case,
            self._assume,
            self._remark,
        )
        for read in (*readers, self._filler, self._find, self._introduce, self._show):
            if (left := read(span)) is not None:
                return left
        return self._assertion(span)

    def _predicate(self, span: Span) -> Span | None:
        """ "Let P(n) be the statement ..." gives it a name."""
        if not (found := phrases.PREDICATE.match(span.text)) or found["name"] in self._memory.predicates:
            return None
        body = span.text[found.end() :].strip(" \"“”'`")
        if not ASSERTS.search(Span(span.source, 0, body).outer):
            return None
        self._formula(span, body)
        self._memory.predicates[found["name"]] = found["variable"], body
        return span.cut(len(span.text))

    def _find(self, span: Span) -> Span | None:
        if not (found := phrases.FIND.match(span.text)):
            return None
        head, rest = first_clause(span.cut(found.end()))
        self._add(Show, head, self._formula(head, f"there is {head.text}"))
        return rest

    def _comment(self, span: Span) -> Span | None:
        """Words about the argument that are moves all the same."""
        head, rest = first_clause(span)
        plain = head.text.rstrip(": ")
        if found := phrases.INDUCTION.fullmatch(plain):
            if not any(isinstance(move, Induction) for move in self.moves):
                self._add(Induction, head, found["name"] or "", bool(found["strong"]))
            return rest
        if found := phrases.CONTRAPOSITIVE.match(span.text):
            self._add(Show, span.cut(found.end()), self._formula(span.cut(found.end())))
            return span.cut(len(span.text))
        if found := phrases.REVERSIBLE.match(span.text):
            self._add(Turn, span.cut(0, found.end()), "reverse")
            return span.cut(found.end())
        if found := phrases.TRIVIAL_CASE.fullmatch(plain):
            self._add(Case, head, self._formula(head.cut(*found.span("condition"))), passing=True)
            self._add(Step, head, None)
            return rest
        if found := phrases.EQUIVALENT_FOR_ALL.match(span.text):
            # The quantifier reaches over the whole chain, so it is a `let`.
            end = found.end() + len(re.split(r"[,:]|\swe\b", span.outer[found.end() :])[0])
            self._let(span.cut(found.end(), end), witness=False)
            return span.cut(end + 1)
        if phrases.THE_REST_IS_SIMILAR.fullmatch(span.text):
            self._add(Turn, span, "similar")
            return span.cut(len(span.text))
        if phrases.OBVIOUS.fullmatch(plain):
            if not self.moves or not isinstance(self.moves[-1], Step):
                self._add(Step, head, None)
            return rest
        if found := phrases.WITHOUT_LOSS.search(span.text):
            self._heading = {"symmetric": True}
            blanked = span.text[: found.start()] + " " * len(found[0]) + span.text[found.end() :]
            return Span(span.source, span.start, blanked).cut()
        return None

    def _remark(self, span: Span) -> Span | None:
        show = phrases.SHOW.match(span.text)
        if phrases.SIMILARLY.match(span.text) or (show and span.cut(show.end()).text.startswith(":")):
            return None
        after = span
        while found := phrases.FILLER.match(after.text):
            after = after.cut(found.end())
        if after != span and self._absurd(after):
            return after
        if found := re.match(r"(?i)(?:now|next|finally|lastly),?\s", span.text):
            return span.cut(found.end())
        if (by := phrases.BY.match(span.text)) and (
            phrases.DEFINITION.match(why := span.cut(by.end()).text) or re.match(r"\w+,", why)
        ):
            return None
        head, rest = first_clause(span)
        comma = len(re.split("[,:]", span.outer)[0])
        for words, left in (
            (span, span.cut(len(span.text))),
            (head, rest),
            (span.cut(0, comma), span.cut(comma)),
        ):
            if is_remark(words.text.rstrip(": ")) and not phrases.BY.match(left.text):
                self._reason = None
                if (
                    phrases.CASES_FOLLOW.search(words.text)
                    and re.match(r":?[^,]+ and [^,]+$", left.text)
                    and " or " not in left.text
                ):
                    # "There are two cases, P and Q."
                    left = left.cut(left.text.startswith(":"))
                    self._add(Step, left, self._formula(left, left.text.replace(" and ", " or ")))
                    return span.cut(len(span.text))
                return left
        return None

    def _turn(self, span: Span) -> Span | None:
        for to, pattern in phrases.TURNS.items():
            if found := pattern.match(span.text):
                self._add(Turn, span.cut(0, found.end()), to)
                self._cases_follow = False
                rest = span.cut(found.end())
                value = re.match(
                    rf"[:(\s]*(?:is\s+)?(?:{NAME}\s*=\s*\d+\s*(?:\)|[:,]|$)|{NAME}\s*(?:->|→|\\to)[^:]*(?::|$))",
                    rest.text,
                )
                if value and to in ("base", "step"):
                    return rest.cut(value.end())
                if to == "step" and "hypothesis" in found[0].lower() and ASSERTS.search(rest.text):
                    rest = rest.cut(1)
                    return (
                        self._assume(rest)
                        if phrases.ASSUME.match(rest.text)
                        else self._hypothesis(rest, rest)
                    )
                return rest
        return None

    def _filler(self, span: Span) -> Span | None:
        if found := phrases.SIMILARLY.match(span.text):
            self._reason = Reason(found[0], span.cut(0, found.end()).place, analogy=True)
        elif (
            phrases.SHOW.match(span.text)
            or phrases.FIND.match(span.text)
            or (phrases.TAKE.match(span.text) and not ASSERTS.match(span.text) and self._names_follow(span))
        ):
            return None
        else:
            found = phrases.FILLER.match(span.text)
        return span.cut(found.end()) if found else None

    @staticmethod
    def _names_follow(span: Span) -> bool:
        """Tell "we obtain a ∈ A with ..." from "we obtain x ∈ B"."""
        return "obtain" not in span.text[:20].lower() or SUCH_THAT.search(span.outer) is not None

    def _contradiction(self, span: Span) -> Span | None:
        head, rest = (
            first_clause(span.cut(len(opening[0]))) if (opening := self._absurd(span)) else (span, span)
        )
        if not opening:
            return None
        cause = phrases.SINCE.match(head.text) or phrases.BY.match(head.text)
        if head and not cause and not phrases.CONTRADICTS.match(span.text):
            if not phrases.CONNECTOR.match(" " + head.text, 1):
                return None
            head, rest = head.cut(0, 0), span.cut(opening.end())
        head = head.cut(cause.end()) if cause else head
        head = head.cut(fact.end()) if (fact := phrases.THE_FACT.match(head.text)) else head
        if (
            head
            and not phrases.PLAIN_REASON.fullmatch(head.text)
            and not phrases.DEFINITION.fullmatch(head.text)
            and not is_remark(head.text)
            and (self._asserts(head) or not points_back(head.text))
        ):
            self._steps(head, cited=True)
        self._add(Contradiction, span.cut(0, opening.end()))
        return rest

    @staticmethod
    def _absurd(span: Span) -> re.Match[str] | None:
        return phrases.CONTRADICTS.match(span.text) or phrases.CONTRADICTION.match(span.text)

    def _case(self, span: Span) -> Span | None:
        if found := phrases.NUMBERED_CASE.match(span.text):
            self._add(Case, span.cut(0, found.end()), None, passing=True, number=found.lastindex or 1)
            return span.cut(found.end())
        if found := phrases.OTHERWISE.match(span.text):
            self._add(Case, span.cut(0, found.end()), None, passing=not found[0].lower().startswith("case"))
            return span.cut(found.end())
        if found := phrases.CASE.match(span.text):
            self._heading = {
                "nested": bool(found["sub"] or re.fullmatch(r"\d+(?:\.\d+|[a-z])", found["label"] or ""))
            }
            return span.cut(found.end())
        found = phrases.IF.match(span.text) or phrases.FOR_VALUE.match(span.text)
        if not found and self._heading is None:
            return None
        found = found or phrases.ASSUME.match(span.text) or phrases.LET.match(span.text)
        body = span.cut(found.end()) if found else span
        head = statements(first_clause(body)[0])[0] if self._heading is None else first_clause(body)[0]
        if value := re.match(rf"{NAME}\s*=\s*\d+(?=\s+(?!and\b|or\b){WORD})", head.text):
            head = head.cut(0, value.end())
        if (colon := head.outer.find(":")) > 0 and (
            colon == len(head.text) - 1 or not QUANTIFIER.search(head.text)
        ):
            head = head.cut(0, colon)
        condition = self._condition(head)
        self._add(
            Case,
            span.cut(0, head.start - span.start + len(head.text)),
            condition,
            **({"passing": True} if self._heading is None else self._heading),
        )
        return body.cut(len(head.text))

    def _without_reason(self, span: Span) -> Span:
        """A hypothesis or a choice, without any reason after it. What that cites is checked first."""
        statement, why = split_reason(span)
        if why and not phrases.UNLESS.match(why.text):
            self._cite(why)
            self._reason = None
        return statement

    def _condition(self, span: Span) -> Formula:
        """A hypothesis, in which a comma means "and"."""
        span = self._without_reason(span.cut(0, len(span.text.rstrip(":"))))
        if "=" in span.text and (text := existential(span)):
            return self._formula(span, text)
        parts = [re.sub(r"^(?:and|but)\s+(?:that\s+)?", "", part.text) for part in statements(span)]
        return self._formula(span, re.sub(r"\band that\b", "and", " and ".join(parts)))

    def _assume(self, span: Span) -> Span | None:
        found = phrases.ASSUME.match(span.text)
        return self._hypothesis(span, span.cut(found.end())) if found else None

    def _hypothesis(self, span: Span, body: Span) -> Span:
        if opposite := phrases.THE_OPPOSITE.match(body.text):
            after = body.cut(opposite.end())
            if not after or body.text[opposite.end()] in ",:" or phrases.FILLER.match(after.text):
                self._add(Assume, span, None)
                return after
        if span.text[:3].lower() == "say" and re.search(r"\b(?:with|where|for some)\b", body.text):
            return body
        if _DECLARES.match(body.text):
            head, rest = first_clause(body)
            self._let(head, witness=False)
            return rest
        why = phrases.ASSUMED_WHY.search(body.text)
        head, rest = first_clause(body.cut(0, why.start()) if why else body)
        if not head:
            self._add(Assume, span, None)
        elif holds := phrases.HOLDS_FOR.fullmatch(head.text):
            self._add(InductionHypothesis, head, holds["name"])
        else:
            self._add(Assume, head, self._condition(head))
        return rest

    def _all_but_last_definition(self, head: Span, defined: re.Match[str]) -> tuple[Span, re.Match[str]]:
        """Read "S = A and T = B" up to its last definition, which is returned."""
        while joint := _AND_DEFINED.search(head.outer, defined.end()):
            value, rest = head.cut(defined.end(), joint.start()), head.cut(joint.end())
            if ASSERTS.search(value.outer) or not (following := _DEFINED.match(rest.text)):
                break
            self._add(Define, head.cut(0, joint.start()), canonical(defined[1]), formula(value, prose=False))
            head, defined = rest, following
        return head, defined

    def _introduce(self, span: Span) -> Span | None:
        taken = phrases.TAKE.match(span.text)
        if not (found := taken or phrases.LET.match(span.text)):
            return None
        if found[0].endswith("find"):
            head, rest = first_clause(span.cut(found.end()))
            head, why = split_reason(head)
            if why:
                self._cite(why)
            self._add(Step, head, self._formula(head, f"there is {head.text}"), self._reason)
            self._reason = None
            return rest
        head, rest = first_clause(span.cut(found.end()))
        head = head if re.search(r"\bfrom\b", head.outer) else self._without_reason(head)
        article = _ARTICLE.match(head.text)
        arbitrary = re.search(r"\b(?:any|arbitrar)", head.text)
        head = head.cut(article.end() if article else 0, len(head.text.rstrip(":")))
        defined = _DEFINED.match(head.text)
        if defined and not QUANTIFIER.search(head.outer) and not SUCH_THAT.search(head.outer, defined.end()):
            head, defined = self._all_but_last_definition(head, defined)
            value, *more = statements(head)
            placed = re.compile(r"∈|\\in\b|\sin\s").search(value.outer, defined.end())
            self._add(
                Define,
                head,
                canonical(defined[1]),
                formula(value.cut(defined.end(), placed and placed.start()), prose=False),
            )
            self._memory.subject, self._asserted = defined[1], ""
            if placed:
                self._steps(value.cut(defined.end()))
            return span.cut(more[0].start - span.start) if more else rest
        if not (names := NAMES.match(head.text)) or re.match(
            r"\s*(?:[=∪∩△^≠]|\\(?!in|subset))", head.text[names.end() :]
        ):
            # "Write n = 2k with k in Z" asserts that there is such a k.
            if found[0].lower().endswith("write"):
                return span.cut(found.end())
            return self._hypothesis(span, head) or rest
        self._let(head, witness=bool(taken) and not arbitrary, kind=article["kind"] if article else None)
        return rest

    def _let(self, head: Span, *, witness: bool, kind: str | None = None) -> None:
        """Names with their ranges and conditions. `kind` is a word such as "integer" that stood before them."""
        names, said = declaration(head, kind)
        self._add(Let, head, names, self._formula(head, said) if said else None, witness=witness)

    def _show(self, span: Span) -> Span | None:
        if not (found := phrases.SHOW.match(span.text) or _FOR_GOAL.match(span.text)):
            return None
        self._cases_follow = False
        body = span.cut(found.end())
        body = body.cut(1) if body.text.startswith(":") else body
        if this := re.match(r"(?:this|it|that)\b\s*(?=,|$)", body.text):
            return body.cut(this.end())
        if (
            phrases.SHOW.match(body.text)
            or phrases.FILLER.match(body.text)
            or not body
            or self._remark(body) is not None
        ):
            return body
        head, rest = first_clause(body)
        if (colon := head.outer.find(":")) > 0 and not QUANTIFIER.search(head.text[:colon]):
            head, rest = head.cut(0, colon), body.cut(colon + 1)
        if method := re.search(
            r"\s+by (?:contradiction|contraposition|cases|induction.*):?$|\s+first$", head.text
        ):
            head, rest = (
                head.cut(0, method.start()),
                body.cut(method.start()) if "induction" in method[0] else rest,
            )
        self._add(Show, head, self._condition(head))
        # "We show P, that is, Q" goes on with the same goal in other words.
        if again := re.match(r"(?:i\.e\.?|that is|which means|meaning)[\s,]*(?:that\b)?", rest.text):
            head, rest = first_clause(rest.cut(again.end()))
            if phrases.SHOW.match(head.text):
                return body.cut(head.start - body.start)
            self._add(Show, head, self._condition(head))
        return rest
