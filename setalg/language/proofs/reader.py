"""The state of the reading of a proof: the moves so far, and what the words before a statement have said of it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from typing import Any

from setalg.errors import InputError
from setalg.language.proofs.atoms import Statement
from setalg.language.proofs.formulas import FORMS, canonical, formula
from setalg.language.proofs.layout import Span
from setalg.language.proofs.moves import Induction, Let, Move, Reason, Turn
from setalg.language.proofs.reasons import Reasons
from setalg.language.proofs.templates import Declaration, letters_of, mentions


class Mood(Enum):
    """What the next statement is for."""

    ASSERTED = auto()
    CITED = auto()
    ASSUMED = auto()
    GOAL = auto()
    CASE = auto()


class Rule:
    """Reads one kind of thing, and says whether it did. That can begin with any `roles`, in one of the `moods`."""

    def __init__(self, read: Callable[[Reader], bool], *roles: str, moods: Iterable[Mood] = Mood) -> None:
        self.read, self.roles, self.moods = read, roles, frozenset(moods)

    def applies(self, reader: Reader) -> bool:
        may_begin = not self.roles or not reader.phrase().readings.keys().isdisjoint(self.roles)
        return may_begin and reader.mood in self.moods and self.read(reader)


class Reader(Reasons):
    """Goes through a sentence, and applies at each place the first of its `rules` that fits."""

    def __init__(self, span: Span, names: Iterable[str], rules: Sequence[Rule]) -> None:
        super().__init__(span, names)
        self.rules = rules
        self.moves: list[Move] = []
        self.indent = 0
        self.read_up_to = 0
        """Where in the source the words of the last move end."""
        self.mood = Mood.ASSERTED
        self.waiting: Reason | None = None
        """The reason for the next step, as after "By De Morgan, ..."."""
        self.given: list[Reason] = []
        """All the reasons so far, whether or not a step has taken them."""
        self.case: dict[str, bool] = {}
        """The kind of the case whose condition is still to come."""
        self.cases_follow = False
        """Whether cases have been announced, so that an item of a list is one."""
        self.last: Statement | None = None
        """The last assertion, which a line that starts with a relation continues."""
        self.for_all: Declaration | None = None
        """The quantifier with which this sentence began."""
        self.has_topic = False
        """Whether this sentence has a word about the proof."""

    def add(self, kind: Any, span: Span, *fields: Any, **more: Any) -> None:
        self.moves.append(kind(*fields, place=span.place, indent=self.indent, **more))
        self.read_up_to = self.peek(-1).end + self.span.start

    def let(self, bound: Declaration, span: Span, *, witness: bool = False) -> None:
        names = tuple(tuple(map(canonical, letters_of(name))) for name in bound.names)
        self.add(Let, span, names, formula(span, bound.said) if bound.said else None, witness=witness)

    def has_named(self, name: str) -> bool:
        """Whether the file or an earlier line speaks of a name."""
        said = (getattr(move, field, None) for move in self.moves for field in ("formula", "condition"))
        return name in self.names or any(one and mentions(one.text, name) for one in said)

    @property
    def has_induction(self) -> bool:
        return any(
            isinstance(one, Induction) or (isinstance(one, Turn) and one.to == "base") for one in self.moves
        )

    def rest_of_sentence(self, *, cited: bool = False) -> None:
        while not self.ended:
            if cited and self.mood is Mood.ASSERTED:
                self.mood = Mood.CITED
            self._apply_rule()
        if self.mood is Mood.CITED:
            self.mood = Mood.ASSERTED

    def grounds(self) -> None:
        """Read what follows a "since", up to the end of its statement or to a comma."""
        outer, self.mood = self.mood, Mood.CITED
        while self.mood is Mood.CITED and not self.ended and self.token.word != ",":
            self._apply_rule()
        self.mood = outer

    def _apply_rule(self) -> None:
        if not any(rule.applies(self) for rule in self.rules):
            raise self._unreadable()

    def _unreadable(self) -> InputError:
        """The error for this place. It names an unknown word if the clause has one."""
        start = self.at
        while not self.ended and (self.token.word != "," or self.at == start):
            word = self.written(self.token)
            if self.token.kind == "word" and not self.phrase().length and word not in self.names:
                place = self.span.cut(self.token.start, self.token.end).place
                return InputError(
                    f"this cannot be read: the word {word} is not understood here", place, FORMS
                )
            self.at += self.phrase().length or 1
        span = self.since(start)
        if any(token.kind == "word" and token.word != "in" for token in self.tokens[start : self.at]):
            return InputError("this cannot be read from here on", span.place, FORMS)
        # What is wrong with mere mathematics is best said by the parser of the language.
        formula(span)
        return InputError("this is no statement, as it is neither true nor false", span.place, FORMS)
