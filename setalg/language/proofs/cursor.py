"""A place in a sentence, from which words are taken by their roles. A reading that fails leaves no trace."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Concatenate, NamedTuple, ParamSpec, TypeVar

from setalg.language.proofs.layout import Span
from setalg.language.proofs.lexicon import Phrase, phrase_at, roles_of
from setalg.language.proofs.templates import MEMBERSHIP, is_set
from setalg.language.proofs.tokens import Token, tokens_of

_Found = TypeVar("_Found")
_Cursor = TypeVar("_Cursor", bound="Cursor")
_Options = ParamSpec("_Options")


class Referents(NamedTuple):
    """What words such as "it", "which", "both" and "the former" stand for."""

    subject: str = ""
    relation: str = ""
    objects: tuple[str, ...] = ()
    """What has stood after a relation so far, the latest last."""
    subjects: tuple[str, ...] = ()
    """What has been a subject so far."""
    plural: tuple[str, ...] = ()
    """The last subject, if it was two things."""
    said_of: tuple[tuple[str, str], ...] = ()
    """Each subject so far with each of its objects."""
    outside: frozenset[str] = frozenset()
    """The objects whose last mention was a denial."""
    predicate: str = ""
    """The last one, as a template."""
    alternatives: tuple[str, ...] = ()
    """Those of the last "or"."""

    @property
    def last_set(self) -> str:
        """The last object. After "S ∩ T ∈ F" it is the subject, as F is no set of that kind."""
        is_in_family = self.relation in MEMBERSHIP and is_set(self.subject) and self.objects[-1].isalpha()
        return self.subject if is_in_family else self.objects[-1]

    def with_objects(self, relation: str, *terms: str) -> Referents:
        """What they are once the subject stands in a relation to these terms."""
        said_of = (*self.said_of, *((self.subject, term) for term in terms))
        return self._replace(relation=relation, objects=(*self.objects, *terms), said_of=said_of)


class Cursor:
    """The tokens of a sentence, of which number `at` comes next."""

    def __init__(self, span: Span) -> None:
        self.referents = Referents()
        self.begin(span)

    def begin(self, span: Span) -> None:
        """Go to the start of a sentence."""
        self.span = span
        self._load(0, len(span.text))

    def _load(self, start: int, end: int) -> None:
        self.tokens, self.at = tokens_of(self.span.text, start, end), 0
        self._words = [token.word for token in self.tokens[:-1]]
        self._phrases: dict[int, Phrase] = {}

    @contextmanager
    def inside(self) -> Iterator[None]:
        """Read what the next token has between its brackets, and then go on after it."""
        group, outer = self.token, (self.tokens, self.at + 1, self._words, self._phrases)
        width = 2 if group.word.startswith("``") else 1
        self._load(group.start + width, max(group.end - width, group.start + width))
        try:
            yield
        finally:
            self.tokens, self.at, self._words, self._phrases = outer

    @property
    def token(self) -> Token:
        return self.tokens[self.at]

    def peek(self, ahead: int = 1) -> Token:
        """A later token, or with a negative number an earlier one. Outside the sentence it is the end."""
        at = self.at + ahead
        return self.tokens[at if 0 <= at < len(self.tokens) else -1]

    @property
    def ended(self) -> bool:
        return self.token.kind == "end"

    @property
    def pauses(self) -> bool:
        """Whether a mark such as a comma comes next, or the end."""
        return self.token.kind in ("mark", "end")

    def phrase(self, ahead: int = 0) -> Phrase:
        """What the lexicon says of the words that begin here."""
        at = self.at + ahead
        if at not in self._phrases:
            self._phrases[at] = phrase_at(self._words, at)
        return self._phrases[at]

    def take_here(self, *roles: str) -> str:
        """Pass the longest phrase with one of the roles. Give its meaning, or else ""."""
        readings = self.phrase().readings
        if readings.keys().isdisjoint(roles):
            return ""
        length, meaning = max(readings[role] for role in roles if role in readings)
        self.at += length
        return meaning

    def take(self, *roles: str, after_comma: bool = False) -> str:
        """As `take_here`, but adverbs may come first, and with `after_comma` also a comma."""
        start = self.at
        self.at += after_comma and self.token.word == ","
        while (phrase := self.phrase()).readings.keys().isdisjoint(roles):
            if "adverb" not in phrase.roles:
                self.at = start
                return ""
            self.at += phrase.length
        return self.take_here(*roles)

    def sees(self, *roles: str) -> bool:
        """Whether `take` would succeed."""
        start = self.at
        found, self.at = self.take(*roles), start
        return bool(found)

    def skip(self, *roles: str) -> None:
        """Pass all the phrases with these roles that come next."""
        while self.take(*roles):
            pass

    def accept(self, *words: str) -> str:
        """Pass the next token if it is one of these."""
        word = self.token.word
        self.at += word in words
        return word if word in words else ""

    def separator(self) -> str:
        """Pass the comma or the "and" between two items of a list, or both. Give the last."""
        comma = self.accept(",")
        return self.accept("and") or comma

    def follows(self, *roles: str) -> bool:
        """Whether the word before this place has one of the roles."""
        return not roles_of(self.peek(-1).word).isdisjoint(roles)

    def has_passed(self, *words: str, start: int = 0) -> bool:
        """Whether one of the words stands between token number `start` and this place."""
        return any(token.word in words for token in self.tokens[start : self.at])

    def attempt(self, read: Callable[[], _Found]) -> _Found:
        """Try a reading, and come back here if it finds nothing."""
        before = self.at, self.referents
        found = read()
        if not found:
            self.at, self.referents = before
        return found

    def foresee(self, read: Callable[[], _Found]) -> _Found:
        """What a reading would find, without moving on."""
        before = self.at, self.referents
        found = self.attempt(read)
        self.at, self.referents = before
        return found

    def since(self, at: int) -> Span:
        """The text from token number `at` up to this place."""
        start = self.tokens[at].start
        return self.span.cut(start, self.peek(-1).end if self.at > at else start)

    def written(self, token: Token) -> str:
        return self.span.text[token.start : token.end]


def tentative(
    read: Callable[Concatenate[_Cursor, _Options], _Found],
) -> Callable[Concatenate[_Cursor, _Options], _Found]:
    """Make a reading leave the cursor where it was if it finds nothing."""

    @wraps(read)
    def attempted(cursor: _Cursor, /, *given: _Options.args, **named: _Options.kwargs) -> _Found:
        before = cursor.at, cursor.referents
        found = read(cursor, *given, **named)
        if not found:
            cursor.at, cursor.referents = before
        return found

    return attempted
