"""A student's file, read as far as it can be: a slip in one answer does not cost the others."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import TypeAlias

from setalg.errors import InputError, Undecided
from setalg.language.documents import Definition, read_document
from setalg.language.proofs.blocks import ProofText
from setalg.language.scope import Scope
from setalg.language.source import source_of
from setalg.teaching.homework.forms import form
from setalg.teaching.homework.layout import HEAD, has_content, is_prose, undressed, without_remarks
from setalg.teaching.homework.proofs import cut_answers
from setalg.teaching.homework.sheet import Kind, Sheet, is_blank

_Entry: TypeAlias = tuple[str, Definition | InputError]

_SOURCE = "the answers"
_NOTES = 5
"""The most remarks that are kept about one file."""


@dataclass
class Submission:
    """The student's own definitions, the error of each that cannot be used, and remarks on the rest."""

    definitions: dict[str, Definition] = field(default_factory=dict)
    broken: dict[str, InputError] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    proofs: dict[str, ProofText | InputError] = field(default_factory=dict)


def brief(error: InputError) -> str:
    """An error in one line, with its place if that is in the student's file."""
    place = error.place
    where = f"Line {place.line}, column {place.column}: " if place and place.source == _SOURCE else ""
    message = where + error.message
    return f"{message[:1].upper()}{message[1:]}. {error.hint}".strip()


def read_submission(text: str, sheet: Sheet) -> Submission:
    """What a file gives for a sheet. Its claims, and its copies of the sheet's lines, count for nothing.

    Raises `InputError` if the file has text and no line of it is of use, as with rich text.
    """
    to_prove = [name for name, question in sheet.questions.items() if question.kind is Kind.PROOF]
    text, proofs = cut_answers(source_of(text, _SOURCE), to_prove)
    text = undressed(text, sheet.questions)
    text = without_remarks(text, {name: question.kind for name, question in sheet.questions.items()})
    submission, entries = Submission(proofs=proofs), list(_entries(text, sheet))
    if entries and not proofs and not any(name for name, _ in entries):
        raise InputError(
            "the file has no line of the form NAME = ...", None, "Save the answers as plain text."
        )
    told = [_line_of(error) for error in proofs.values() if isinstance(error, InputError)]
    for name, entry in entries:
        if name in sheet.given.definitions:
            _keep_out(name, entry, sheet, submission)
        elif isinstance(entry, Definition):
            _add(entry, submission)
        elif name:
            submission.broken[name] = entry
        elif _line_of(entry) not in told:
            submission.notes.append(f"{_line_of(entry)} was not read: {entry.message}.")
    if (more := len(submission.notes) - _NOTES) > 1:
        submission.notes[_NOTES:] = [f"There are {more:,} more such remarks."]
    return submission


def _line_of(error: InputError) -> str:
    return f"Line {error.place.line}" if error.place else "A part of the file"


def _keep_out(name: str, entry: Definition | InputError, sheet: Sheet, submission: Submission) -> None:
    if isinstance(entry, InputError) or not _is_copy(entry, sheet.given.definitions[name], sheet):
        submission.notes.append(f"The file defines {name} anew. The sheet's {name} was used.")
        message = f"{name} belongs to the sheet, and cannot be defined anew"
        submission.broken[name] = InputError(message, entry.place, "Remove the line, or choose another name.")


def _is_copy(entry: Definition, given: Definition, sheet: Sheet) -> bool:
    """Whether a student's line has the form of the sheet's, however it is spelled."""
    if entry.parameters or given.parameters:
        return "".join(entry.text.split()) == "".join(given.text.split())
    scope = Scope(sheet.given)
    try:
        own, sheets = (scope.reading(one.node) for one in (entry, given))
    except (InputError, Undecided):
        return False
    return form(own.expression, own) == form(sheets.expression, sheets)


def _add(definition: Definition, submission: Submission) -> None:
    if is_blank(definition):
        parts = definition.node.parts
        if not parts or parts[0].written in list(Kind):
            return
        # The student wrote between the brackets of the blank.
        definition = replace(definition, node=parts[0]) if len(parts) == 1 else definition
    if "answer" in definition.node.free:
        hint = "Write your answer in its place."
        submission.broken[definition.name] = definition.node.error("answer(...) is still there", hint)
    first = submission.definitions.setdefault(definition.name, definition)
    if first.text.split() != definition.text.split():
        message = f"{definition.name} is already given on line {first.place.line}"
        submission.broken[definition.name] = InputError(message, definition.place, "Keep one of the two.")


def _entries(text: str, sheet: Sheet) -> Iterator[_Entry]:
    """Each definition or error, with the name that it is for. A file with an error is read in pieces."""
    try:
        yield from read_document(text, _SOURCE).definitions.items()
    except InputError:
        lines = text.split("\n")
        heads = {at: head for at, line in enumerate(lines) if (head := HEAD.match(line))}
        starts = [at for at, head in heads.items() if not head["indent"] or head["name"] in sheet.questions]
        for start, end in pairwise(sorted({0, *starts, len(lines)})):
            head = heads.get(start)
            name, body = (head["name"], head["body"]) if head else ("", "")
            piece = lines[start:end]
            # A claim has no name, and `S =` with nothing after it is a blank that was left open.
            if name is not None and (has_content([body, *piece[1:]]) if name else has_content(piece)):
                yield from _piece(name, piece, start, sheet)


def _piece(name: str, lines: list[str], start: int, sheet: Sheet) -> list[_Entry]:
    """An answer, and the error of any prose after it."""
    found = _read(lines, start)
    if not isinstance(found, InputError):
        return found
    at = found.place.line - 1 - start if found.place else 0
    if name and 0 < at < len(lines) and is_prose(lines[at]):
        answer = _read(lines[:at], start)
        if not isinstance(answer, InputError):
            return [*answer, ("", found)]
    if name and at == 0:
        for mended in _mended(name, lines, sheet):
            if not isinstance(_read([mended], start), InputError):
                return _piece(name, [mended, *lines[1:]], start, sheet)
    return [(name, found)]


def _mended(name: str, lines: list[str], sheet: Sheet) -> Iterator[str]:
    """The first line without a closing comma, and then with braces round it. A list may not seem to go on below."""
    line = lines[0].partition("#")[0].rstrip()
    below = next((one.lstrip() for one in lines[1:] if has_content([one])), "")
    if "," not in line or (below and (line.endswith(",") or not below[0].isalpha())):
        return
    if line.endswith(","):
        yield (line := line.removesuffix(","))
    if name in sheet.questions and sheet.questions[name].kind in (Kind.SET, Kind.CLASS):
        head, _, body = line.partition("=")
        yield f"{head}={{{re.sub(r'^ |(?<![.])[.]$', '', body)}}}"


def _read(lines: list[str], start: int) -> list[_Entry] | InputError:
    try:
        return list(read_document("\n" * start + "\n".join(lines), _SOURCE).definitions.items())
    except InputError as error:
        return error
