"""A file that is being written, read as far as it can be. A mistake costs only the lines that depend on it."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from setalg.api.evaluator import Evaluator
from setalg.errors import InputError, Undecided
from setalg.language.documents import Document, Entry, Let, Prose, read_document
from setalg.language.parsing.parser import parse
from setalg.language.proofs.blocks import cut_proofs
from setalg.language.source import Source
from setalg.language.syntax import Node
from setalg.teaching.explorer.notation import FUNCTIONS
from setalg.teaching.homework.layout import has_content
from setalg.teaching.homework.sheet import is_blank

SOURCE, QUESTION = "the file", "question"
"""What the text is called in an error, and what a question in it is called."""

_OPENS = re.compile(r"[^\s#)\]}]")
_NEXT_CLAIM = re.compile(r"(?:claim|lemma)\b")
_DEFINES = re.compile(r"(?:^|;)\s*([^\W\d][\w']*)(?:_\{\w\})?(?:\([\w, ]*\))?\s*(?::?=|≔)(?!=)")
_EQUATES = re.compile(r"\s*([^\W\d][\w']*)(?:\([\w, ]*\))?\s*==")
_LETS = re.compile(r"(?:^|;)[ \t]*let\s+([\w']+(?:\s*,\s*[\w']+)*)")
_DECLARES = re.compile(r"(?:^|;)\s*(?:let|assume)\b")
_STATES = re.compile(r"\s*(?:claim|lemma|let|assume)\b")
_LONGEST = 30
"""The most unindented lines over which one statement is looked for, in a file that has a mistake."""


@dataclass(frozen=True)
class Passage:
    """Whole lines, from line number `first` on, that hold a statement or several with semicolons."""

    first: int
    text: str

    @property
    def last(self) -> int:
        """The number of its last line."""
        return self.first + self.text.count("\n")

    @property
    def in_place(self) -> str:
        """The text after enough empty lines to keep its line numbers."""
        return "\n" * (self.first - 1) + self.text

    @property
    def statements(self) -> str:
        """The text without a proof, whose lines define and declare nothing for the rest of the file."""
        lines = self.text.split("\n")
        return "\n".join(lines[: min(_proof_lines(lines), default=len(lines))])

    @cached_property
    def defined(self) -> set[str]:
        """The names that it sets out to define. `A_n` may define A."""
        names = _DEFINES.findall(self.statements)
        names += (name for listed in _LETS.findall(self.statements) for name in re.findall(r"[\w']+", listed))
        return {*names, *(name.partition("_")[0] for name in names if re.search(r"_[a-z]$", name))}


@dataclass
class Outline:
    """The `document` of the statements that can be used, and what became of each other passage."""

    passages: list[Passage]
    document: Document = field(default_factory=Document)
    questions: list[Passage] = field(default_factory=list)
    """Expressions that stand alone, and ask for their value."""
    blanks: list[Passage] = field(default_factory=list)
    """The lines `NAME = answer(...)` of a sheet."""
    mistakes: dict[Passage, InputError] = field(default_factory=dict)
    waiting: dict[Passage, Passage] = field(default_factory=dict)
    """Each passage that needs a mistake to be mended or a blank to be filled, with that other passage."""

    def passage_at(self, line: int) -> Passage:
        """The last passage that starts on the line or before it."""
        return next((one for one in reversed(self.passages) if one.first <= line), self.passages[0])


def outline_of(text: str) -> Outline:
    """Set aside one faulty passage after another, with all that depends on it, until the rest can be read.

    >>> found = outline_of("X = N\\nA = {1,, 2}\\nclaim 1 in A\\nclaim 1 in X\\nsize({3..7})")
    >>> [[passage.first for passage in group] for group in (found.mistakes, found.waiting, found.questions)]
    [[2], [3], [5]]
    """
    lines = text.split("\n")
    whole = _read(text) if has_content(lines) else Document()
    if isinstance(whole, Document):
        starts = sorted({entry.place.line - 1 for entry in whole.entries if not isinstance(entry, Prose)})
        found = Outline([_passage(lines, start, end) for start, end in pairwise([*starts, len(lines)])])
    else:
        found = _recovered(lines)
    found.questions += _equations(found.passages, found.mistakes)
    _mark_dependents(found)
    while _set_aside_one(found, lines):
        _mark_dependents(found)
    return found


def _read(text: str) -> Document | InputError:
    try:
        return read_document(text, SOURCE)
    except InputError as error:
        return error


def _passage(lines: Sequence[str], start: int, end: int) -> Passage:
    """The lines from one index to another, without the comments and the space at their end."""
    while end > start + 1 and not has_content([lines[end - 1]]):
        end -= 1
    return Passage(start + 1, "\n".join(lines[start:end]))


def _proof_lines(lines: Sequence[str]) -> set[int]:
    """The indices of the lines of proofs. One that is not closed reaches to the next claim."""
    rest, unclosed = list(lines), set[int]()
    while True:
        try:
            proofs = cut_proofs(Source(SOURCE, "\n".join(rest)))[1]
        except InputError as error:
            start = error.place.line - 1 if error.place else 0
            end = next((at for at in range(start + 1, len(rest)) if _NEXT_CLAIM.match(rest[at])), len(rest))
            rest[start:end] = [""] * (end - start)
            unclosed.update(range(start, end))
        else:
            return unclosed.union(*(range(one.place.line - 1, one.closing.line) for one in proofs))


def _starts(lines: Sequence[str]) -> Iterator[int]:
    """The lines that may start a statement. An indented one does so only if it cannot go on with the last."""
    start, in_proofs = None, _proof_lines(lines)
    for at, line in enumerate(lines):
        if not has_content([line]) or (start is not None and at in in_proofs):
            continue
        if start is None or _OPENS.match(line) or _follows(lines[start:at], line):
            yield (start := at)


def _follows(above: Sequence[str], line: str) -> bool:
    """Whether an indented line is no part of the statement above it."""
    text = "\n".join(above)
    balanced = text.count("{") == text.count("}")
    return bool(_STATES.match(line) or (balanced and _DEFINES.match(line))) or isinstance(
        _read(text), Document
    )


def _recovered(lines: Sequence[str]) -> Outline:
    """Split a file that does not parse into its statements, its questions and its mistakes."""
    starts = list(_starts(lines))
    bounds, found, at = [*starts, len(lines)], Outline([]), 0
    while at < len(starts):
        tries = [_passage(lines, starts[at], end) for end in bounds[at + 1 : at + 1 + _LONGEST]]
        alone = _read(tries[0].in_place)
        length = 0
        if isinstance(alone, Document):
            found.passages.append(tries[0])
        elif joined := _continued(found, lines, tries[0]):
            found.passages[-1] = joined
        elif not _STATES.match(tries[0].text) and not _DEFINES.match(tries[0].text):
            length = _add_question(found, tries, alone)
        else:
            length = next((n for n, one in enumerate(tries) if isinstance(_read(one.text), Document)), 0)
            found.passages.append(tries[length])
            if not length:
                found.mistakes[tries[0]] = alone
        at += length + 1
    return found


def _continued(found: Outline, lines: Sequence[str], passage: Passage) -> Passage | None:
    """The statement above together with the passage, if they are read as one."""
    if not found.passages or found.passages[-1] in found.questions:
        return None
    joined = _passage(lines, found.passages[-1].first - 1, passage.last)
    return joined if isinstance(_read(joined.text), Document) else None


def _add_question(found: Outline, tries: Sequence[Passage], as_statement: InputError) -> int:
    """Add the first of the passages that is an expression, or else a mistake. Give its index."""
    errors = []
    for length, passage in enumerate(tries):
        try:
            parse(passage.in_place, SOURCE)
        except InputError as error:
            errors.append(error)
        else:
            found.passages.append(passage)
            found.questions.append(passage)
            return length
    found.passages.append(tries[0])
    found.mistakes[tries[0]] = as_statement if "Did you mean claim" in as_statement.hint else errors[0]
    return 0


def _equations(passages: Sequence[Passage], faulty: Container[Passage]) -> Iterator[Passage]:
    """The lines such as `A == B` and `VC(H) == 2`, which ask and do not define, as their name has a meaning."""
    taken = {*FUNCTIONS, *(name for passage in passages for name in passage.defined)}
    for passage in passages:
        head = _EQUATES.match(passage.text)
        if head and head[1] in taken and passage not in faulty and isinstance(_read(passage.text), Document):
            yield passage


def usable_text(found: Outline, lines: Sequence[str]) -> str:
    """The file with an empty line in place of each line that is set aside."""
    aside = [*found.questions, *found.blanks, *found.mistakes, *found.waiting]
    gone = {line for passage in aside for line in range(passage.first, passage.last + 1)}
    return "\n".join("" if number in gone else line for number, line in enumerate(lines, 1))


def _set_aside_one(found: Outline, lines: Sequence[str]) -> bool:
    """Read what is left. Tell whether a further passage had to be set aside."""
    text, found.document = usable_text(found, lines), Document()
    if not has_content(text.split("\n")):
        return False
    try:
        found.document = read_document(text, SOURCE)
        if blanks := [one for one in found.document.definitions.values() if is_blank(one)]:
            found.blanks += (found.passage_at(blank.place.line) for blank in blanks)
            return True
        with suppress(Undecided):
            Evaluator(found.document).scope.check()
    except InputError as error:
        left = [one for one in found.passages if has_content(text.split("\n")[one.first - 1 : one.last])]
        named = found.passage_at(error.place.line) if error.place else None
        found.mistakes[named if named in left and named else left[0]] = error
        return True
    return False


def _mark_dependents(found: Outline) -> None:
    """Everything depends on X, and on the declarations and assumptions above it."""
    missing = [(passage, passage) for passage in (*found.mistakes, *found.blanks)]
    for passage, cause in missing:
        names = passage.defined
        for other in found.passages:
            if other in found.mistakes or other in found.blanks or any(other is one for one, _ in missing):
                continue
            below = other.first > passage.first and _DECLARES.search(passage.statements)
            if below or "X" in names or (names and not names.isdisjoint(names_in(other))):
                found.waiting[other] = cause
                missing.append((other, cause))
    found.questions = [passage for passage in found.questions if passage not in found.waiting]


def names_in(passage: Passage) -> Iterator[str]:
    """The names that a statement or a question defines or uses."""
    yield from passage.defined
    with suppress(InputError):
        document = _read(passage.text)
        if isinstance(document, InputError):
            nodes = [parse(passage.text, SOURCE)]
        else:
            nodes = [node for entry in document.entries for node in _nodes(entry)]
        for name in (name for node in nodes for name in node.free):
            yield from (name, name.partition("_")[0])


def _nodes(entry: Entry) -> list[Node]:
    if isinstance(entry, Let):
        return [*entry.names, *entry.conditions, *filter(None, [entry.over])]
    return [] if isinstance(entry, Prose) else [entry.node]
