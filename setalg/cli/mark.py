"""`setalg mark`."""

from __future__ import annotations

import os
import textwrap
from collections import Counter
from collections.abc import Sequence
from typing import Any

import click

from setalg.api.files import check_writable, write_whole
from setalg.cli.options import open_document, running
from setalg.cli.run import Run, Status
from setalg.errors import InputError
from setalg.kernel.logic import budget
from setalg.render.text import plural
from setalg.teaching.homework.gradebook import answer_files, as_csv, decimal, is_table
from setalg.teaching.homework.marking import Outcome
from setalg.teaching.homework.sheet import Sheet, read_sheet
from setalg.teaching.homework.worker import MarkedFile, Worker

_WRITING = 2.0
"""The seconds past the time limit in which the marks so far are still written."""


@click.command("mark")
@click.argument("sheet_file", metavar="SHEET")
@click.argument("answers", metavar="ANSWERS...", nargs=-1, required=True)
@click.option("-o", "--output", metavar="PATH", help="Write the marks as CSV, one row for each file.")
@click.option(
    "--each",
    type=float,
    default=20,
    metavar="SECONDS",
    help="The time limit for each answer.  [default: 20]",
)
@running(certificate=False, seconds=None)
def command(sheet_file: str, answers: tuple[str, ...], output: str | None, each: float, run: Run) -> Status:
    """Mark answer files, or folders of them, against a SHEET.

    \b
    A sheet is a problem file with blanks:   S = answer(set)
    and claims about them:                   claim S == {x in N : x^2 < 10}
    An answer file fills them in:            S = {0..3}

    An answer that is not settled in time is undecided, and never wrong. For a sheet to start from, run
    `setalg examples sheet` or `setalg exercise`.
    """
    if not each > 0:
        raise InputError("--each must be a positive number of seconds, or inf")
    paths = _to_mark(answers, sheet_file, output)
    run.grace = _WRITING
    sheet = read_sheet(open_document(sheet_file, {}), each)
    files: list[MarkedFile] = []
    with Worker(sheet, each) as worker:
        for path in paths:
            budget.progress("files", len(files), len(paths))
            files.append(worker.mark(path))
            if output is None:
                run.say(_in_full(files[-1], sheet))
    if output is not None:
        write_whole(output, as_csv(sheet, files))
    return _finished(sheet, files, output, run)


def _is(path: str, other: str | None) -> bool:
    return other is not None and os.path.realpath(path) == os.path.realpath(other)


def _to_mark(answers: tuple[str, ...], sheet_file: str, output: str | None) -> list[str]:
    """The answer files, less the sheet and the table of an earlier run where they lie among them."""
    paths = [path for path in answer_files(answers) if not _is(path, sheet_file) or answers == (path,)]
    if output is not None:
        check_writable(output)
        paths = [path for path in paths if not (_is(path, output) and is_table(path))]
        if any(_is(path, output) for path in paths):
            raise InputError(f"the marks would replace {output}", None, "Choose a name such as marks.csv.")
    if not paths:
        raise InputError("there is no answer file to mark")
    return paths


def _score(file: MarkedFile, sheet: Sheet) -> str:
    score = f"{decimal(file.total(Outcome.CORRECT, sheet))} of {decimal(sheet.marks)}"
    still_open = file.total(Outcome.UNDECIDED, sheet)
    return f"{score}, with {decimal(still_open)} undecided" if still_open else score


def _one_line(path: str) -> str:
    return path.replace("\n", "?")


def _in_full(file: MarkedFile, sheet: Sheet) -> str:
    lines = [f"{_one_line(file.path)}: {_score(file, sheet)}"]
    width = max(map(len, file.marks)) + 2
    for name, mark in file.marks.items() if file.readable else ():
        lead = f"  {name:{width}}{mark.outcome:11}"
        remark = mark.remark if "\n" in mark.remark else textwrap.fill(mark.remark, 96)
        lines.append((lead + remark.replace("\n", "\n" + " " * len(lead))).rstrip())
    return "\n".join([*lines, *(f"  {note}" for note in file.notes), ""])


def _as_json(file: MarkedFile, sheet: Sheet) -> dict[str, Any]:
    return {
        "file": file.path,
        "score": decimal(file.total(Outcome.CORRECT, sheet)),
        "undecided": decimal(file.total(Outcome.UNDECIDED, sheet)),
        "answers": {name: {"outcome": one.outcome, "remark": one.remark} for name, one in file.marks.items()},
        "notes": file.notes,
    }


def _finished(sheet: Sheet, files: Sequence[MarkedFile], output: str | None, run: Run) -> Status:
    marks = [mark for file in files if file.readable for mark in file.marks.values()]
    counts = Counter(mark.outcome for mark in marks)
    unread = [file for file in files if not file.readable]
    waiting = [file for file in files if any(one.outcome is Outcome.UNDECIDED for one in file.marks.values())]
    tally = [f"{counts[outcome]} {outcome}" for outcome in Outcome if counts[outcome]]
    tally += [f"{plural(len(unread), 'file')} not read"] * bool(unread)
    lines = [f"Marked {plural(len(files), 'file')}: {', '.join(tally)}."]
    if output is not None:
        lines += [f"  {_one_line(file.path)}: {file.notes[0]}" for file in unread]
        lines += [f"  {_one_line(file.path)}: {_score(file, sheet)}" for file in waiting]
        lines.append(f"Wrote {output}.")
    settled = [mark for mark in marks if mark.outcome in (Outcome.CORRECT, Outcome.WRONG)]
    fields = {
        "answer": None if waiting else all(mark.outcome is Outcome.CORRECT for mark in marks) and not unread,
        "checked": bool(settled) and not waiting and all(mark.checked for mark in settled),
        "out_of": decimal(sheet.marks),
        "files": [_as_json(file, sheet) for file in files],
    }
    status = Status.BAD_INPUT if unread else Status.UNDECIDED if waiting else Status.ANSWERED
    return run.finish(fields, "\n".join(lines), status=status)
