"""The things of which a sentence speaks: expressions, and descriptions such as "the complement of A"."""

from __future__ import annotations

import re
from collections.abc import Iterable

from setalg.language.parsing.spellings import NAMED
from setalg.language.proofs.cursor import Cursor
from setalg.language.proofs.layout import Span
from setalg.language.proofs.lexicon import roles_of
from setalg.language.proofs.templates import (
    mentions,
)
from setalg.language.proofs.tokens import Token, tokens_of

NAME = r"(?:[^\W\d_](?:_?\d+|_\{\d+\}|[₀-₉]+)?'*|\\(?:var)?(?:epsilon|delta|omega|alpha|beta))(?![\w(])"
"""A letter that a proof can introduce."""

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
    return token.word.isdigit() or is_label(token) or is_range_of_lines(token)


def is_range_of_lines(token: Token) -> bool:
    return re.fullmatch(r"\(\d+\)[-–]+\(\d+\)", token.word) is not None


class Terms(Cursor):
    """Each reading gives the mathematics that comes next, as text in the language, or else ""."""

    def __init__(self, span: Span, names: Iterable[str]) -> None:
        super().__init__(span)
        self.names = set(names)
        """Those that the file or the proof defines. They may also be words of the lexicon."""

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
