"""The things of which a sentence speaks: expressions, and descriptions such as "the complement of A"."""

from __future__ import annotations

import re
from collections.abc import Iterable

from setalg.language.parsing.spellings import NAMED
from setalg.language.proofs.cursor import Cursor, tentative
from setalg.language.proofs.layout import Span
from setalg.language.proofs.lexicon import roles_of
from setalg.language.proofs.templates import (
    MEMBERSHIP,
    bracketed,
    filled,
    is_set,
    letters_of,
    mentions,
    operand,
    split,
)
from setalg.language.proofs.tokens import Token, tokens_of

NAME = r"(?:[^\W\d_](?:_?\d+|_\{\d+\}|[₀-₉]+)?'*|\\(?:var)?(?:epsilon|delta|omega|alpha|beta))(?![\w(])"
"""A letter that a proof can introduce."""

_SPELLINGS = {"∪": ("∪", "\\cup", " U ", " u ", " union "), "∩": ("∩", "\\cap", "&", " intersect ", " n ")}
_CLAIM = r"^[ \t]*(?:claim|lemma [^:\n]+:) *([^#\n]+)"
_BETWEEN_SIDES = (" == ", " = ", "⊆", " subset ", "\\subseteq")
_AFTER_A_NAME = {
    *(
        "auxiliary",
        "has",
        "holds",
        "not",
        "can not",
        "relation",
        "operator",
        "preposition",
        "such that",
        "adverb",
    ),
    *("and", "or", "arrow", "forall", "for some", "if", "concludes", "since", "by", "after cases"),
}


def is_label(token: Token) -> bool:
    """Whether a token is the number of a line, such as (2) or (*)."""
    inner = token.word[1:-1]
    return token.kind == "group" and (inner.rstrip("abcd").isdigit() or not inner.strip("*∗†iv"))


def is_number(token: Token) -> bool:
    """Whether a token may be the number of a line, with or without brackets."""
    return token.word.isdigit() or is_label(token)


def _has_operator(term: str, spellings: Iterable[str]) -> bool:
    return any(split(term, sign)[1:] for sign in spellings)


def _two_operands(term: str, signs: Iterable[str]) -> tuple[str, ...]:
    for sign in signs:
        if len(operands := split(term, sign)) == 2:
            return tuple(map(str.strip, operands))
    return ()


class Terms(Cursor):
    """Each reading gives the term that comes next, as text in the language, or else ""."""

    def __init__(self, span: Span, names: Iterable[str]) -> None:
        super().__init__(span)
        self.names = set(names)
        """Those that the file or the proof defines. They may also be words of the lexicon."""

    def term(self) -> str:
        return self._description() or self.expression()

    def expression(self, *, short: bool = False) -> str:
        """A run of mathematics. A `short` one ends where a second operand follows a first, as in "of f a = b"."""
        if self.is_little_word() or (
            self.is_aside() and not self.peek().opens and self.peek().kind != "sign"
        ):
            return ""
        start, complete = self.at, False
        while True:
            token = self.token
            if token.kind in ("math", "group"):
                if complete and not token.opens and (short or self._begins_prose()):
                    break
                complete = not token.dangles
            elif complete and self._is_operator():
                complete = False
            elif not complete and self._is_name():
                complete = token.word not in NAMED
            else:
                break
            self.at += 1
        return " ".join(self.since(start).text.split())

    def sees_name(self) -> bool:
        """Whether a word comes next that the file or the proof defines."""
        return self.token.kind == "word" and self.written(self.token) in self.names

    def _is_operator(self) -> bool:
        """Whether the next word, such as "union" or "minus", stands before an operand."""
        after = self.peek()
        is_operand = after.kind in ("math", "group") or self.written(after) in self.names
        return is_operand and "operator" in self.phrase().roles

    def _is_name(self) -> bool:
        """Whether the next word names something. One that is not known must not run into other mathematics."""
        token, after = self.token, self.peek()
        if token.kind != "word" or not token.word.isalpha() or self.phrase().length > 1:
            return False
        if self.sees_name() or token.word in NAMED:
            return True
        return not self.phrase().length and (after.kind != "math" or after.opens or after.word in ("U", "|"))

    def _begins_prose(self) -> bool:
        """Whether the next token, which looks like mathematics, belongs to the words after an expression."""
        return self.is_little_word() or self.is_aside() or self.sees("since", "contradiction", "remark")

    def is_little_word(self) -> bool:
        """Whether the next token is the article "a" or the pronoun "I", and no name."""
        token, after = self.token, self.peek()
        if token.word not in ("a", "I") or after.kind != "word" or self.peek(-1).kind == "sign":
            return False
        length, _, readings = self.phrase(1)
        roles = set(readings)
        if token.word == "I":
            is_verb = not roles.isdisjoint({"talk", "operation", "topic", "goal", "take", "let", "induction"})
            is_modal = after.word in (
                "will",
                "am",
                "must",
                "now",
                "first",
                "also",
                "just",
                "only",
                "need",
                "have",
            )
            return self.phrase().length > 1 or is_modal or (is_verb and roles.isdisjoint(_AFTER_A_NAME))
        if "noun" in roles and self.peek(length + 1).word == "of":
            return True
        return after.word[0] not in "aeio" and (roles.isdisjoint(_AFTER_A_NAME) or after.word == "value")

    def is_aside(self) -> bool:
        """Whether the next token is a bracket with a statement or with words, and no factor or argument."""
        token = self.token
        if token.kind != "group" or is_label(token):
            return is_label(token)
        inner = tokens_of(self.span.text, token.start + 1, token.end - 1)
        if inner[0].kind == "word" and not inner[1].opens and inner[1].word != ",":
            return not inner[0].word.startswith("mod")
        words = (roles_of(one.word) for one in inner if one.kind == "word")
        return any(one.kind == "sign" for one in inner) or any(one and "operator" not in one for one in words)

    def new_letter(self, *besides: str, capital: bool = False) -> str:
        """A letter that is neither in this sentence nor in what its pronouns may stand for."""
        used, letters = (
            " ".join([self.span.text, self.referents.subject, *besides]),
            "TUVWSED" if capital else "zwvutsr",
        )
        free = (letter for letter in letters if letter not in self.names and not mentions(used, letter))
        return next(free, f"{letters[0]}_{self.at}")

    @tentative
    def _description(self) -> str:
        if self.token.kind != "word":
            return ""
        if found := self._apposition() or self.take("named set"):
            return found
        if self.take("last expression"):
            return "".join(self.referents.objects[-1:])
        if self.take("composition"):
            return self.expression() or self._composition()
        if number := self.take("coordinate"):
            return self.expression() or self._coordinate(int(number))
        if self.take("pronoun"):
            return self._antecedent()
        owner = self.accept("the", "their", "its", "this", "that")
        if operation := self.take("operation on sets"):
            return self._operation(operation) if self.accept("of") else self._referred_to(operation, owner)
        if owner and self.accept("set"):
            return "LHS" if owner == "the" or not self.referents.objects else self.referents.objects[-1]
        return self.expression() if owner in ("the", "this") and self.token.kind != "word" else ""

    def _antecedent(self) -> str:
        """The last subject. In "x ∈ A. Since A ⊆ B, it is in B" that cannot be meant, as no set is in B."""
        subject, said_of = self.referents.subject, self.referents.said_of

        def holder() -> str:
            self.skip("auxiliary", "not", "can not")
            self.accept("a", "an")
            is_member = self.take("relation") == "in" or (self.take("noun") == "in" and self.take("of"))
            return self.expression() if is_member else ""

        among = self.foresee(holder) if is_set(subject) else ""
        is_peer = self.referents.relation not in MEMBERSHIP and (subject, among) in said_of
        elements = [owner for owner, _ in said_of if owner and not is_set(owner)]
        return elements[-1] if is_peer and elements else subject

    @tentative
    def _apposition(self) -> str:
        """As in "the set A" or "its image f(x)"."""
        is_described = self.accept("the", "its", "their", "this", "that", "our") and (
            self.take("noun", "operation on sets", "property", "arbitrary")
        )
        return self.expression() if is_described and self.token.kind != "word" else ""

    def _operation(self, operation: str) -> str:
        """The operands after "the union of" or "the image of"."""
        self.accept("all")
        if not (first := self.term()):
            return ""
        if operation == "$2($1)" and re.fullmatch(r"[fgh](?: ?(?:∘|o|\\circ) ?[fgh])*", first):
            return f"range({first})"
        if "$" in operation:
            return filled(filled(operation, first), self.function() if "$2" in operation else "", "$2")
        if second := self._second_operand():
            return f"{bracketed(first)} {operation} {bracketed(second)}"
        if index := re.fullmatch(r"[A-Z](?:_\{?|\()([a-z])[)}]?", first):
            return {"∪": f"⋃_{index[1]} {first}", "∩": f"⋂_{index[1]} {first}"}.get(operation, "")
        return {"∪": f"union({first})", "∩": f"intersection({first})"}.get(operation, "")

    def function(self) -> str:
        """The g of "under g". Without such words it is f."""
        return self.attempt(lambda: self.accept("under", "by") and self.expression()) or "f"

    @tentative
    def _second_operand(self) -> str:
        term = self.accept("and", "with") and self.term()
        return term if self.token.kind != "sign" else ""

    def _referred_to(self, operation: str, owner: str) -> str:
        """What a description without operands stands for: the last set of its kind, or a side of the goal."""
        subject, objects = self.referents.subject, self.referents.objects
        if owner == "its" and operation == "$2($1)":
            return f"f({subject})"
        if owner == "its" and operation == "complement($1)" and objects:
            return filled(operation, objects[-1])
        if not owner or "$" in operation:
            return ""
        if owner == "their":
            return f" {operation} ".join(map(bracketed, self._owners()))
        signs = _SPELLINGS.get(operation, (operation,))
        sides = [side for side in self._sides_of_claim() if _has_operator(side, signs)]
        side = "" if sides[1:] else "".join(sides)
        if self.sees("verb", "has"):
            # "The intersection is empty" is said of the whole, and not of a part that has come up since.
            spoken = (*self.referents.subjects, *objects)
            found = (one for one in spoken if _has_operator(one, signs))
            return max(found, key=len, default=side or "LHS")
        is_first_object = self.peek(-3).word in ("in", "of") and not objects
        earlier = (one for one in self._sets_of_subject() if _has_operator(one, signs))
        return next(earlier, "LHS" if is_first_object else side)

    def _sets_of_subject(self) -> list[str]:
        """Those that the subject has been related to, the latest first. A new subject takes over all."""
        subject, objects = self.referents.subject, self.referents.objects
        own = [term for owner, term in self.referents.said_of if owner == subject] or objects
        return [*dict.fromkeys(term for term in reversed(own) if is_set(term))]

    def last_pair(self, *, both: bool = False) -> tuple[str, ...]:
        """The two sets that "one of them" stands for, or none if that is in doubt.

        They are the operands of the last set, or else the last two sets of which the subject has been spoken.
        Nobody says "in `both`" of the operands of a union, or of a set that the subject is not in.
        """
        sets = self._sets_of_subject()
        signs = _SPELLINGS["∩"] if both else (*_SPELLINGS["∩"], *_SPELLINGS["∪"], "△")
        operands = _two_operands(sets[0], signs) if sets else ()
        if both and not self.referents.outside.isdisjoint(sets[: 1 if operands else 2]):
            return ()
        return operands or ((sets[1], sets[0]) if sets[1:] else ())

    def _owners(self) -> tuple[str, ...]:
        """The two sets that "their" stands for. In a subject it is the last two subjects, if they are sets."""
        subjects = self.referents.subjects[-2:]
        is_subject = self.token.kind == "sign" or self.sees("has", "auxiliary", "relation")
        if is_subject and len(set(subjects)) == 2 and all(map(is_set, subjects)):
            return subjects
        return self.last_pair(both=True) or self.last_pair()

    def _sides_of_claim(self) -> list[str]:
        """Those of the claim that is being proved, if it is one equation or inclusion."""
        claims = re.findall(_CLAIM, self.span.source.text[: self.span.start], re.MULTILINE)
        sides = (split(claim, sign) for claim in claims[-1:] for sign in _BETWEEN_SIDES)
        found = next((pair for pair in sides if len(pair) == 2), [])
        return [side.strip() for side in found] if all(operand(side) == side for side in found) else []

    def operands_in_claim(self, side: str) -> tuple[str, ...]:
        """The two sets "on the left" or "on the right" of the claim."""
        sides = self._sides_of_claim()
        return _two_operands(sides[side == "RHS"], (*_SPELLINGS["∩"], *_SPELLINGS["∪"])) if sides else ()

    def _composition(self) -> str:
        """The composite function that the file speaks of, if there is only one."""
        pairs = set(re.findall(r"\b([a-z]) ?(?:∘| o |\\circ) ?([a-z])\b", self.span.source.text))
        return " ∘ ".join(pairs.pop()) if len(pairs) == 1 else ""

    def _coordinate(self, number: int) -> str:
        """That of the last tuple that has been a subject."""
        subjects = (*self.referents.subjects, self.referents.subject)
        tuples = [one for one in subjects if re.fullmatch(rf"\({NAME}(?:, ?{NAME})+\)", one)]
        return letters_of(tuples[-1])[number - 1] if tuples else ""
