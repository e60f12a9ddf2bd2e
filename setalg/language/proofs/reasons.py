"""What follows `by`: laws and lemmas, words that point back at the proof, or evidence."""

from __future__ import annotations

import re

from setalg.language.proofs.cursor import tentative
from setalg.language.proofs.evidence import evidence
from setalg.language.proofs.layout import Span
from setalg.language.proofs.lexicon import roles_of
from setalg.language.proofs.moves import EvidenceKind, Reason
from setalg.language.proofs.statements import Statements
from setalg.language.proofs.terms import is_number

_ENDS_A_REASON = (
    "concludes",
    "goal",
    "suppose",
    "since",
    "contradiction",
    "contradicts",
    "if",
    "exists",
    "forall",
)
_PLAIN = {"premise", "hypothesis", "direction", "remark", "named set", "adverb"}
"""Words that point back at the proof itself. A step with such a reason must still be small."""
_DOUBTFUL = {"not", "or", "no"}
"""Words that may turn a reason into a claim of its own."""
_LAW_WORDS = r"\b(?:the|laws?|rules?|property|properties|lemma|theorem|twice|again|for sets)\b|['’]s?\b"


def key_of(name: str) -> str:
    """The form in which the names of laws and lemmas are compared.

    >>> key_of("De Morgan's laws") == key_of("de_morgan")
    True
    """
    return re.sub(r"[\W_]+", "", re.sub(_LAW_WORDS, "", name.lower())) or name.lower()


def points_back(reason: str) -> bool:
    """Whether a reason only points to a definition or to what the proof has said.

    >>> points_back("the injectivity of g ∘ f"), points_back("magic")
    (True, False)
    """
    roles = [roles_of(word) for word in re.findall(r"(?<![\\\w])[a-z]{2,}(?!\w)", reason.lower())]
    return bool(roles) and all(one and one.isdisjoint(_DOUBTFUL) for one in roles)


class Reasons(Statements):
    """Reads the words of a reason. Whether its laws exist is found when the step is checked."""

    def reason(self) -> Reason | None:
        """The reason that comes next. It ends where a statement or another clause begins."""
        start = self.at
        if found := self._evidence():
            return found
        if not (first := self._part()):
            return None
        parts, span = [first, *iter(self._further_part, None)], self.since(start)
        return Reason(
            " ".join(span.text.split()),
            span.place,
            names=tuple(name for part in parts for name in part.names),
            automatic=any(part.automatic for part in parts),
            definition=any(part.definition for part in parts),
            analogy=any(part.analogy for part in parts),
        )

    @tentative
    def _evidence(self) -> Reason | None:
        """Evidence takes the rest of its sentence."""
        start = self.at
        self.accept("the", "a", "an")
        if self.token.word.startswith("tree("):
            kind, end = "tree", self.token.start + len("tree")
        elif kind := self.take("evidence"):
            end = self.peek(-1).end
        else:
            return None
        self.at = len(self.tokens) - 1
        span = self.since(start)
        found = evidence(EvidenceKind(kind), span, end - self.tokens[start].start)
        return Reason(span.text, span.place, evidence=found)

    @tentative
    def _further_part(self) -> Reason | None:
        """After a comma it must be a name or a number that ends as an item of a list does."""
        if (separator := self.separator()) == "and":
            self.accept("then")
            self.accept("by")
            return self._part()
        is_listed = self.sees("law", "definition") or self._is_number() or not self.phrase().length
        is_listed = self.token.word in ("twice", "again") or (is_listed and not self.begins_statement())
        part = self._part() if separator and (is_listed or self._is_number()) else None
        return part if self.ended or self.token.word in (",", "and") else None

    def _part(self) -> Reason | None:
        """One law, lemma or reference."""
        start, phrases = self.at, list[frozenset[str]]()
        while not self.pauses or (self.token.word == "." and self.follows("definition")):
            length, roles, _ = self.phrase()
            if self.token.kind not in ("word", "mark") and not self.is_little_word():
                if not self._mention(is_first=self.at == start):
                    break
            elif self._ends_part(is_first=self.at == start):
                break
            else:
                phrases += [roles] if self.token.word not in (".", "and", "the") else []
                self.at += length or 1
        return _classified(self.since(start), phrases) if self.at > start else None

    def _ends_part(self, *, is_first: bool) -> bool:
        word, roles = self.token.word, self.phrase().roles
        if word == "and":
            # It goes on in "with A and B swapped".
            return not (self.peek(-1).kind == self.peek().kind == "math" and self.peek(2).kind != "sign")
        if is_first:
            return "premise" not in roles and not roles.isdisjoint(_ENDS_A_REASON)
        if self.follows("preposition") or self.peek(-1).word in ("the", "our", "what"):
            return False
        if word in ("that", "it", "we", "I", "which", "this") or (
            "define" in roles and self.peek(2).word == "=="
        ):
            return True
        is_named = not roles or not roles.isdisjoint({"law", "definition"})
        return not is_named and (not roles.isdisjoint(_ENDS_A_REASON) or bool(self.foresee(self.statement)))

    def _is_number(self) -> bool:
        return is_number(self.token) and self.peek().kind not in ("sign", "math")

    def _mention(self, *, is_first: bool) -> bool:
        """Pass the number of a line, the f of "the definition of f", or the sign in "the definition of ⊆"."""
        token, after = self.token, self.peek()
        is_governed = not is_first and self.follows(
            "preposition", "definition", "similar", "operation", "and"
        )
        if token.kind == "sign" or (token.opens and token.dangles and after.kind != "math"):
            is_alone = self.peek(-1).word == "of" or (is_governed and after.kind in ("end", "mark"))
        else:
            is_alone = self._is_number()
        if is_alone or (token.dangles and after.kind == "word"):
            self.at += 1
            return True
        if is_governed and not self.follows("definition") and self._term_alone():
            return True
        return not self.foresee(self.statement) and bool(self.expression())

    @tentative
    def _term_alone(self) -> bool:
        return bool(self.expression(short=True)) and not self.has_verb()


def _classified(span: Span, phrases: list[frozenset[str]]) -> Reason:
    """The reason that some words give, by the roles of each phrase in them."""
    text, roles = " ".join(span.text.split()), frozenset().union(*phrases)
    if text.lower() == "setalg":
        return Reason(text, span.place, automatic=True)
    if "definition" in roles or ("similar" in roles and all(phrases)):
        return Reason(text, span.place, definition="definition" in roles, analogy="similar" in roles)
    is_named = not all(phrases) or "law" in roles or not roles.isdisjoint(_DOUBTFUL)
    is_plain = not is_named and (not phrases or not roles.isdisjoint(_PLAIN))
    return Reason(text, span.place, () if is_plain else (text,))
