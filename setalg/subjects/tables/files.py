"""Reading a text table as people save it. Python's `csv` module parses; this finds the layout."""

from __future__ import annotations

import csv
import io
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, count, islice
from pathlib import Path
from typing import TypeAlias

import numpy as np

from setalg.errors import InputError
from setalg.kernel.logic.budget import progress, spend
from setalg.language.encoding import WINDOWS, encoding_of
from setalg.language.source import standard_input
from setalg.subjects.tables.cells import clean, decimal_mark, is_missing, looks_numeric
from setalg.subjects.tables.columns import Codes, Column, Table, code_type, listing

Record: TypeAlias = tuple[int, list[str]]
"""The line on which a row starts, and its cells."""

_DELIMITERS = ("\t", ";", ",", "|", " ")
_SAMPLE_ROWS = 200
_TITLE_ROWS = 3
_BATCH_CELLS = 100_000
_OTHER_FORMATS = {
    b"PK\x03\x04": "a workbook or a zip archive",
    b"\xd0\xcf\x11\xe0": "an Excel workbook",
    b"\x1f\x8b": "compressed with gzip",
    b"PAR1\x15": "a Parquet file",
    b"%PDF-": "a PDF document",
}


def read_table(path: Path, landmark: str | None = None, header: bool | None = None) -> Table:
    """The cells of a delimited file. `landmark` is a column's name, which helps to find the header.

    With `header` unset, a first row of numbers is data and any other names the columns.
    """
    try:
        data = standard_input().read() if str(path) == "-" else path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    notes: list[str] = []
    encoding = _encoding(data, path, notes)
    landmark = None if landmark is None or header is False else clean(landmark).casefold()
    delimiter = max(_DELIMITERS, key=lambda mark: _plausibility(_sample(data, encoding, mark), landmark))
    sample = _sample(data, encoding, delimiter)
    start = _first_row(sample, landmark)
    records = _records(data, encoding, delimiter)
    titles = list(islice(records, start))
    first = next(records, None)
    if first is None:
        raise InputError(f"{path} is empty")
    if titles:
        lines = "line " + str(titles[0][0]) if start == 1 else f"lines {titles[0][0]} to {titles[-1][0]}"
        notes.append(f"Skipped {lines} as a title: {listing([_text(titles[0][1], delimiter)])}.")
    named = _is_header(first[1]) if header is None else header
    if header is None and not named:
        notes.append(f"Line {first[0]} holds only numbers, so it is read as a row and not as a header.")
    if named and delimiter in " \t" and _lacks_index_name(sample[start:]):
        first = first[0], ["", *first[1]]
    names = [clean(cell) if named else "" for cell in first[1]]
    rows = _even_rows(records if named else chain([first], records), first, named)
    columns, starts = _encode(rows, len(names))
    if not len(starts):
        raise InputError(f"{path} has a header on line {first[0]} but no rows")
    kept = _name_columns(names, columns, named, notes)
    return Table(kept, len(starts), named, starts, decimal_mark(kept, delimiter), tuple(notes))


def _encoding(data: bytes, path: Path, notes: list[str]) -> str:
    for magic, kind in _OTHER_FORMATS.items():
        if data.startswith(magic):
            raise InputError(f"{path} is {kind}, not a text table", hint="Save the table as CSV in UTF-8.")
    encoding = encoding_of(data, str(path))
    if encoding == WINDOWS:
        notes.append("The file is not UTF-8, so it is read as Windows-1252.")
    return encoding


def _records(data: bytes, encoding: str, delimiter: str, strict: bool = True) -> Iterator[Record]:
    """The rows that hold anything."""
    lines: Iterable[str] = io.TextIOWrapper(io.BytesIO(data), encoding)
    if delimiter == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for cells in reader:
            if any(cell.strip(" \t\xa0\x1a") for cell in cells):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        if "field limit" in str(error):
            raise InputError(
                f"a cell in the row on line {line} is longer than the limit of {csv.field_size_limit():,} characters",
                hint="Shorten it or drop its column. If no cell is so long, a quote there is never closed.",
            ) from error
        hint = 'A quoted cell must close just before the next cell, and a quote inside it is written "".'
        raise InputError(
            f"the row on line {line} has a stray or unclosed quote ({error})", hint=hint
        ) from error


def _sample(data: bytes, encoding: str, delimiter: str) -> list[list[str]]:
    try:
        return [cells for _, cells in islice(_records(data, encoding, delimiter, False), _SAMPLE_ROWS)]
    except InputError:
        return []


def _usual_width(sample: list[list[str]]) -> int:
    widths = Counter(map(len, sample))
    return max(widths, key=lambda width: (widths[width], width), default=0)


def _holds(cells: list[str], landmark: str | None) -> bool:
    return landmark is not None and any(clean(cell).casefold() == landmark for cell in cells)


def _filled(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _plausibility(sample: list[list[str]], landmark: str | None) -> tuple[bool, bool, float]:
    """A delimiter should cut the rows at all, set the landmark apart, and give rows of one width."""
    width = _usual_width(sample)
    if width < 2:
        return False, False, 0
    body = sample[_first_row(sample, landmark) :]
    marked = _holds(body[0], landmark) and not looks_numeric(landmark or "")
    return True, marked, sum(len(cells) == width for cells in body) / max(len(body), len(sample) / 2)


def _first_row(sample: list[list[str]], landmark: str | None) -> int:
    """How many rows of title stand above the table."""
    width = _usual_width(sample)
    fullest = max(map(_filled, sample), default=0)
    full = [place for place, cells in enumerate(sample) if 2 * _filled(cells) > min(fullest, width)]
    if landmark is not None and not looks_numeric(landmark):
        # Below the first complete row, a cell that equals the landmark is data.
        complete = (place for place in full if len(sample[place]) == width <= _filled(sample[place]))
        last = next(complete, len(sample))
        holding = [place for place in full if _holds(sample[place], landmark)]
        if marked := [place for place in holding if place <= last]:
            return min(marked, key=lambda place: len(sample[place]) != width)
        # A title may happen to hold as many separators as the header.
        if len(holding) == 1 and holding[0] <= _TITLE_ROWS and _looks_like_heading(sample, holding[0]):
            return holding[0]
    for place, cells in enumerate(sample):
        if (place in full and len(cells) == width) or (_filled(cells) > 1 and _is_numeric(cells)):
            return place
    return 0


def _looks_like_heading(sample: list[list[str]], place: int) -> bool:
    """Whether the numbers begin just below this row."""
    numeric = [any(looks_numeric(clean(cell)) for cell in cells) for cells in sample[: place + 2]]
    return numeric == [False] * (place + 1) + [True]


def _is_numeric(cells: list[str]) -> bool:
    return all(looks_numeric(cell) or is_missing(cell) for cell in map(clean, cells))


def _is_header(cells: list[str]) -> bool:
    """A row with a word in it is a header. So is 0, 1, 2, …, which data frames write for unnamed columns."""
    if not _is_numeric(cells):
        return True
    names = [cell.strip() for cell in cells if cell.strip()]
    return len(names) > 2 and names == [str(place) for place in range(len(names))]


def _lacks_index_name(sample: list[list[str]]) -> bool:
    """Whether each row starts with a name of its own, for which the header has no cell, as R writes tables."""
    header, *rows = sample or [[]]
    names = {cells[0] for cells in rows if len(cells) == len(header) + 1}
    return len(names) == len(rows) > 1 and any(cells[-1].strip() for cells in rows)


def _text(cells: list[str], delimiter: str) -> str:
    return delimiter.join(cell for cell in cells if cell.strip())


def _even_rows(records: Iterator[Record], first: Record, named: bool) -> Iterator[Record]:
    """The rows, each as wide as the first. Only empty cells past the last column are let go."""
    top, model = first
    width = len(model)
    least = max(place + 1 for place, cell in enumerate(model) if cell.strip()) if named else width
    for line, cells in records:
        if len(cells) < least or (len(cells) > width and _filled(cells[width:])):
            hint = (
                "Quote any cell that holds the separator."
                if len(cells) > width
                else "Keep the separator of an empty cell, and remove notes below the table."
            )
            found = f"{len(cells)} cell{'s' * (len(cells) != 1)} ({listing(cells, 4)})"
            raise InputError(f"line {line} has {found}, but line {top} has {least}", hint=hint)
        if named and cells == model and not _is_numeric(model):
            raise InputError(f"line {line} repeats the header", hint="Remove that line.")
        yield line, cells if len(cells) == width else [*cells, *[""] * width][:width]


def _encode(rows: Iterator[Record], width: int) -> tuple[list[Column], Codes]:
    """The columns and each row's line. Rows are taken in batches, so that their text is never all held."""
    numbers: list[dict[str, int]] = [defaultdict(count().__next__) for _ in range(width)]
    pieces: list[list[Codes]] = [[np.zeros(0, np.int8)] for _ in range(width)]
    starts: list[int] = []
    while batch := list(islice(rows, 1 + _BATCH_CELLS // width)):
        spend()
        progress("Reading the table", len(starts))
        starts += (line for line, _ in batch)
        for known, piece, cells in zip(
            numbers, pieces, zip(*(cells for _, cells in batch), strict=True), strict=True
        ):
            codes = np.fromiter(map(known.__getitem__, cells), np.int64, len(cells))
            piece.append(codes.astype(code_type(len(known))))
    columns = [
        Column("", "cells", [clean(cell) for cell in known], np.concatenate(piece))
        for known, piece in zip(numbers, pieces, strict=True)
    ]
    return columns, np.array(starts, np.int64)


def _name_columns(
    names: list[str], columns: list[Column], named: bool, notes: list[str]
) -> tuple[Column, ...]:
    if repeated := [name for name, times in Counter(names).items() if name and times > 1]:
        hint = "Rename one of them. If the first line is a row of data, pass --no-header."
        raise InputError(f"two columns are called {repeated[0]!r}", hint=hint)
    kept = []
    for place, (name, column) in enumerate(zip(names, columns, strict=True), 1):
        if named and not name:
            if not any(column.values):
                continue
            if place == 1 and len(column.values) == len(column.codes):
                notes.append(
                    "The first column has no name and differs in every row, so it is left out as an index."
                )
                continue
            notes.append(f"Column {place} has no name, so it is called 'column {place}'.")
        kept.append(Column(name or f"column {place}", "cells", column.values, column.codes))
    return tuple(kept)
