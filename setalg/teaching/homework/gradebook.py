"""The files that a class handed in, and the table of their marks."""

from __future__ import annotations

import contextlib
import csv
import io
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from setalg.errors import InputError
from setalg.language.source import read_file
from setalg.render.symbols import harmless
from setalg.teaching.homework.marking import Outcome
from setalg.teaching.homework.sheet import Sheet
from setalg.teaching.homework.worker import MarkedFile

_LITTER = re.compile(r"\..*|~\$.*|__MACOSX|Thumbs\.db|desktop\.ini", re.IGNORECASE | re.DOTALL)
"""What operating systems and editors leave in a folder."""
_FORMULA = re.compile(r"""(^|;)(?=[\s"]*[-+=@－＋＝＠])""")
"""Where a formula could start. In some countries a spreadsheet splits at semicolons, even within quotes."""
_HEADS = ("file", "score", "out of", "undecided")
_LONGEST_REMARK = 400


def answer_files(paths: Iterable[str]) -> list[str]:
    """The files that are named, and those in and below the folders, in the order of their names."""
    files = []
    for path in paths:
        found = list(_below(path)) if os.path.isdir(path) else [path]
        if not found:
            raise InputError(f"the folder {path} holds no file")
        files += found
    return list(dict.fromkeys(files))


def _below(folder: str) -> Iterator[str]:
    for name in sorted(os.listdir(folder), key=lambda name: (name.casefold(), name)):
        path = os.path.join(folder, name)
        if _LITTER.fullmatch(name):
            continue
        # A folder that cannot be entered is handed on as a file, and so gets a row that says so.
        if os.path.isdir(path) and not os.path.islink(path) and os.access(path, os.R_OK | os.X_OK):
            yield from _below(path)
        else:
            yield path


def decimal(marks: Fraction) -> int | float:
    """Marks as a spreadsheet reads them: 1/2 would be a date there."""
    return marks.numerator if marks.denominator == 1 else round(float(marks), 4)


def as_csv(sheet: Sheet, files: Sequence[MarkedFile]) -> str:
    """One row for each file. The byte-order mark tells a spreadsheet that the text is UTF-8."""
    table = io.StringIO()
    writer = csv.writer(table)
    writer.writerow([*_HEADS, *map(_cell, sheet.questions), "feedback"])
    for file in files:
        totals = (file.total(Outcome.CORRECT, sheet), sheet.marks, file.total(Outcome.UNDECIDED, sheet))
        outcomes = [mark.outcome for mark in file.marks.values()]
        remarks = [
            *file.notes,
            *(f"{name}: {mark.remark}" for name, mark in file.marks.items() if mark.remark),
        ]
        feedback = " ".join(_shortened(" ".join(remark.split())) for remark in remarks)
        writer.writerow([_cell(file.path), *map(decimal, totals), *outcomes, _cell(feedback)])
    return "\ufeff" + table.getvalue()


def is_table(path: str) -> bool:
    """Whether a file is the table of an earlier run, and so no student's work."""
    with contextlib.suppress(InputError):
        return os.path.isfile(path) and read_file(path).lstrip("\ufeff").startswith(",".join(_HEADS))
    return False


def _shortened(remark: str) -> str:
    return remark if len(remark) <= _LONGEST_REMARK else remark[:_LONGEST_REMARK] + "…"


def _cell(text: str) -> str:
    """Text that stays text in a spreadsheet.

    >>> _cell("=1+1;@A1")
    "'=1+1;'@A1"
    """
    return _FORMULA.sub(r"\1'", re.sub("[\t\n]", " ", harmless(text)))
