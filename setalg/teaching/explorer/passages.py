"""A file that is being written, cut into its statements, its questions and its lines that do not parse."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise, takewhile

from setalg.errors import InputError
from setalg.language.documents import Document, Entry, Let, Prose, read_document
from setalg.language.parsing.parser import parse
from setalg.language.proofs.blocks import cut_proofs
from setalg.language.source import Source
from setalg.language.syntax import Node
from setalg.teaching.homework.layout import has_content

SOURCE, QUESTION = "the file", "question"
"""What the text is called in an error, and what a question in it is called."""

_OPENS = re.compile(r"[^\s#)\]}]")
_NEXT_CLAIM = re.compile(r"(?:claim|lemma)\b")
_DEFINES = re.compile(r"(?:^|;)\s*([^\W\d][\w']*)(?:_\{\w\})?(?:\([\w, ]*\))?\s*(?::?=|≔)(?!=)")
_LETS = re.compile(r"(?:^|;)[ \t]*(?i:let)\s+([\w']+(?:\s*,\s*[\w']+)*)")
_LEMMA = re.compile(r"\s*lemma\s+([^:\n]+):")
_STATES = re.compile(r"\s*(?:claim|lemma|let|assume)\b")
_FIRST_TOKEN = re.compile(r"\s*(\\?[^\W\d]+|[^\w\s({\[]+)")
_WORD = re.compile(r"[\w']+")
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

    @cached_property
    def statements(self) -> str:
        """The text without a proof, whose lines define and declare nothing for the rest of the file."""
        lines = self.text.split("\n")
        return "\n".join(lines[: min(_proof_lines(lines), default=len(lines))])

    @cached_property
    def defined(self) -> set[str]:
        """The names that it sets out to define. `A_n` may define A."""
        names = _DEFINES.findall(self.statements)
        names += (name for listed in _LETS.findall(self.statements) for name in _WORD.findall(listed))
        return {*names, *(name.partition("_")[0] for name in names if re.search(r"_[a-z]$", name))}

    @cached_property
    def names(self) -> set[str]:
        """The names that it defines, or that its statements or its question use."""
        nodes: list[Node] = []
        with suppress(InputError):
            document = read_or_error(self.text)
            if isinstance(document, InputError):
                nodes = [parse(self.text, SOURCE)]
            else:
                nodes = [node for entry in document.entries for node in _nodes(entry)]
        used = {name for node in nodes for name in node.free}
        return self.defined | used | {name.partition("_")[0] for name in used}

    def uses(self, other: Passage) -> bool:
        """Whether it, or its proof, has a name that the other defines, or cites the other as a lemma."""
        in_proof = _WORD.findall(self.text.removeprefix(self.statements))
        lemma = _LEMMA.match(other.text)
        if lemma and other.first < self.first and set(_WORD.findall(lemma[1])) <= set(in_proof):
            return True
        return not other.defined.isdisjoint([*self.names, *in_proof])


def _nodes(entry: Entry) -> list[Node]:
    if isinstance(entry, Let):
        return [*entry.names, *entry.conditions, *filter(None, [entry.over])]
    return [] if isinstance(entry, Prose) else [entry.node]


@dataclass
class Passages:
    """All the passages in order, with those that are no statements."""

    passages: list[Passage] = field(default_factory=list)
    questions: list[Passage] = field(default_factory=list)
    """Expressions that stand alone, and ask for their value."""
    mistakes: dict[Passage, InputError] = field(default_factory=dict)


def passages_of(text: str) -> Passages:
    """Cut a text by its syntax alone.

    >>> found = passages_of("A = {1,\\n2}\\nB = {1,, 2}\\nsize(A)")
    >>> [[passage.first for passage in group] for group in (found.passages, found.mistakes, found.questions)]
    [[1, 3, 4], [3], [4]]
    """
    lines = text.split("\n")
    whole = read_or_error(text) if has_content(lines) else Document()
    if isinstance(whole, InputError):
        return _recovered(lines)
    starts = sorted({entry.place.line - 1 for entry in whole.entries if not isinstance(entry, Prose)})
    passages = [_passage(lines, start, end) for start, end in pairwise([*starts, len(lines)])]
    return _recovered(lines) if any(map(_runs_on, passages)) else Passages(passages)


def _runs_on(passage: Passage) -> bool:
    """Whether an unfinished line is read on into the next statement, as if `assume` or `B = {1}` were a part of it."""
    lines = passage.statements.split("\n")
    return any(
        _STATES.match(line) or (_OPENS.match(line) and _DEFINES.match(line) and _is_balanced(lines[:at]))
        for at, line in enumerate(lines[1:], 1)
    )


def _is_balanced(lines: Sequence[str]) -> bool:
    return sum(line.count("{") - line.count("}") for line in lines) == 0


def read_or_error(text: str) -> Document | InputError:
    """The statements of a text, or why it has none."""
    try:
        return read_document(text, SOURCE)
    except InputError as error:
        return error


def _parses(text: str) -> bool:
    return isinstance(read_or_error(text), Document)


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
    is_new = _STATES.match(line) or (_is_balanced(above) and _DEFINES.match(line))
    return bool(is_new) or _parses("\n".join(above))


def _recovered(lines: Sequence[str]) -> Passages:
    """Cut a file that does not parse."""
    starts = list(_starts(lines))
    bounds, found, at = [*starts, len(lines)], Passages(), 0
    while at < len(starts):
        longer = (_passage(lines, starts[at], end) for end in bounds[at + 1 : at + 1 + _LONGEST])
        tries = [next(longer), *takewhile(lambda passage: not _runs_on(passage), longer)]
        alone = read_or_error(tries[0].in_place)
        length = 0
        if isinstance(alone, Document):
            found.passages.append(tries[0])
        elif joined := _continued(found, lines, tries[0]):
            _replace_last(found, joined)
        elif not _STATES.match(tries[0].text) and not _DEFINES.match(tries[0].text):
            length = _add_question(found, tries)
        else:
            length = next((n for n, one in enumerate(tries) if _parses(one.text)), 0)
            found.passages.append(tries[length])
            if not length:
                found.mistakes[tries[0]] = alone
        at += length + 1
    return found


def _continued(found: Passages, lines: Sequence[str], passage: Passage) -> Passage | None:
    """The statement above together with the passage, if that goes on with it, be it with a mistake.

    Otherwise the statement would be answered without its end.
    """
    if not found.passages or (above := found.passages[-1]) in found.questions:
        return None
    joined, start = _passage(lines, above.first - 1, passage.last), _FIRST_TOKEN.match(passage.text)
    starts_with_an_operator = start and _parses(f"{above.text}\n{start[1]} x")
    return joined if not _runs_on(joined) and (starts_with_an_operator or _parses(joined.text)) else None


def _replace_last(found: Passages, longer: Passage) -> None:
    found.mistakes.pop(found.passages.pop(), None)
    found.passages.append(longer)
    if isinstance(error := read_or_error(longer.in_place), InputError):
        found.mistakes[longer] = error


def _add_question(found: Passages, tries: Sequence[Passage]) -> int:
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
    found.mistakes[tries[0]] = errors[0]
    return 0
