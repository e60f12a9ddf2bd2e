"""What the text of a cell means: a number, a truth value, a category, or nothing."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction

from setalg.errors import InputError
from setalg.subjects.tables.columns import Column, Number, Table, listing, spelled
from setalg.subjects.tables.times import as_times

_MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "?", "<na>", "\\n"}
_MISSING_NUMBER = {"-", "--", "–", "—", ".", "..", "none", "n.a.", "missing"}
_TRUTHS = {"yes": True, "no": False, "true": True, "false": False, "1": True, "0": False}
_INITIALS = ({"y": True, "n": False}, {"t": True, "f": False})
_LONGEST_NUMBER = 1000
_UNIT = re.compile(r"([+-]?) ?([$€£¥]?) ?(.*?) ?([$€£¥%]?)", re.DOTALL)
_FRACTION = re.compile(r"[+-]?[0-9]+/[0-9]*[1-9][0-9]*")
_PLAIN = re.compile(r"-?[0-9]+(?:\.[0-9]+)?")
_GROUPING = {".": ", '’", ",": ". '’"}
_NUMBER = {
    mark: re.compile(
        rf"(?:(?:[0-9]+|[1-9][0-9]{{0,2}}([{grouping}])[0-9]{{3}}(?:\1[0-9]{{3}})*)(?:[{mark}][0-9]*)?|[{mark}][0-9]+)"
        r"(?:e[+-]?[0-9]{1,3})?|inf|infinity",
        re.IGNORECASE | re.ASCII,
    )
    for mark, grouping in _GROUPING.items()
}


def clean(cell: str) -> str:
    """A cell without the differences that the eye does not see."""
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", cell).replace("\ufeff", "").replace("\u200b", "")
    return " ".join(cell.split())


def is_missing(cell: str) -> bool:
    """Whether a clean cell is one of the usual marks for no value."""
    return cell.casefold() in _MISSING


def looks_numeric(cell: str) -> bool:
    """Whether a clean cell is a number under either decimal mark."""
    return any(read_number(cell, mark) for mark in _NUMBER)


def read_number(cell: str, mark: str) -> tuple[Decimal, str] | None:
    """The exact value of a clean cell whose decimal mark is `mark`, and its unit such as % or €."""
    if len(cell) > _LONGEST_NUMBER:
        return None
    if mark == "." and _PLAIN.fullmatch(cell):
        return Decimal(cell), ""
    parts = _UNIT.fullmatch(cell.replace("−", "-"))
    if parts is None:
        return None
    sign, before, digits, after = parts.groups()
    if before and not sign and digits.startswith("-"):
        sign, digits = "-", digits[1:]
    if not _NUMBER[mark].fullmatch(digits):
        return None
    return Decimal(sign + re.sub(f"[{_GROUPING[mark]}]", "", digits).replace(mark, ".")), before + after


def decimal_mark(columns: Iterable[Column], delimiter: str) -> str | None:
    """The mark that the file's unambiguous numbers agree on, or else the one that goes with its separator."""
    marks = set()
    for column in columns:
        for cell in column.values[:200]:
            if len(readable := [mark for mark in _NUMBER if read_number(cell, mark)]) == 1:
                marks.update(readable)
    if marks:
        return marks.pop() if len(marks) == 1 else None
    return {",": ".", ";": ","}.get(delimiter)


def truths(words: Sequence[str]) -> list[bool] | None:
    """The truth values of `words`, if they are all yes or no in one of the usual spellings."""
    for initials in _INITIALS:
        meanings = _TRUTHS | initials
        if all(word.casefold() in meanings for word in words):
            return [meanings[word.casefold()] for word in words]
    return None


def settle(column: Column, table: Table, notes: list[str], categorical: bool = False) -> Column:
    """A column as numbers, dates or categories. One that is mostly numbers, but not wholly, is an error."""
    if column.kind != "cells":
        if categorical:
            return column.recoded("categories", [spelled(value) for value in column.values])
        return as_times(column, notes) if column.kind == "categories" else column
    if not categorical and (numbers := as_numbers(column, table, notes)):
        return numbers
    _note_missing(column, [cell for cell in column.values if is_missing(cell)], notes)
    words = column.recoded("categories", [None if is_missing(cell) else cell for cell in column.values])
    if (meanings := truths(list(words.values))) is not None:
        return merge_spellings(words, meanings, notes)
    spellings = defaultdict(list)
    for word in words.values:
        spellings[word.casefold()].append(word)
    if alike := next((group for group in spellings.values() if len(group) > 1), None):
        notes.append(f"In {column.name!r}, {listing(alike)} differ only in case and are kept apart.")
    return words if categorical else as_times(words, notes)


def merge_spellings(column: Column, meanings: Sequence[object], notes: list[str]) -> Column:
    """Replace the categories of one meaning by the commonest of them."""
    groups = defaultdict(list)
    for code in (-column.counts()).argsort(kind="stable"):
        groups[meanings[code]].append(column.values[code])
    for usual, *others in groups.values():
        if others:
            notes.append(f"In {column.name!r}, {listing(others)} and {usual!r} are read as the same.")
    return column.recoded("categories", [groups[meaning][0] for meaning in meanings])


def as_numbers(column: Column, table: Table, notes: list[str], fractions: bool = False) -> Column | None:
    """A column of cells as exact numbers, or None if most of its cells are text."""
    absent = [cell for cell in column.values if is_missing(cell) or cell.casefold() in _MISSING_NUMBER]
    cells = set(column.values).difference(absent)
    ratios = {
        cell for cell in cells if fractions and len(cell) <= _LONGEST_NUMBER and _FRACTION.fullmatch(cell)
    }
    cells -= ratios
    if not cells and not ratios:
        return None
    readings = {".": {cell: number for cell in cells if (number := read_number(cell, "."))}}
    if table.decimal == "," or any("," in cell for cell in cells):
        readings[","] = {cell: number for cell in cells if (number := read_number(cell, ","))}
    whole = {mark: reading for mark, reading in readings.items() if len(reading) == len(cells)}
    if not whole:
        _refuse_mixture(column, table, cells, list(readings.values()))
        return None
    mark = _choose_mark(column, table, whole)
    units = {unit for _, unit in whole[mark].values()}
    if len(units) > 1:
        examples = {unit: cell for cell, (_, unit) in sorted(whole[mark].items())}
        message = f"the column {column.name!r} mixes units, as in {listing(examples.values())}"
        raise InputError(message, hint="Write all its numbers in one unit.")
    if unit := "".join(units):
        notes.append(f"The numbers in {column.name!r} are in {unit}.")
    if marked := [cell for cell in cells if "," in cell or (mark == "," and "." in cell)]:
        example = min(marked)
        notes.append(f"In {column.name!r}, {example!r} is read as {spelled(whole[mark][example][0])}.")
    _note_missing(column, absent, notes)
    values: dict[str, Number] = {cell: number for cell, (number, _) in whole[mark].items()}
    values |= {cell: Fraction(cell) for cell in ratios}
    return column.recoded("numbers", [values.get(cell) for cell in column.values])


def _choose_mark(column: Column, table: Table, readings: dict[str, dict[str, tuple[Decimal, str]]]) -> str:
    first, *others = readings
    unclear = [
        cell for mark in others for cell in readings[mark] if readings[mark][cell] != readings[first][cell]
    ]
    if not unclear:
        return first
    if table.decimal is None:
        cell = min(unclear)
        place = table.where(column.first_row(list(column.values).index(cell)))
        ways = " or ".join(spelled(reading[cell][0]) for reading in readings.values())
        hint = "Say which mark is the decimal one: --decimal point or --decimal comma."
        raise InputError(f"{place}: {cell!r} in the column {column.name!r} could be {ways}", hint=hint)
    return table.decimal


def _refuse_mixture(
    column: Column, table: Table, cells: set[str], readings: list[dict[str, tuple[Decimal, str]]]
) -> None:
    """Raise if at least half of the filled rows hold numbers."""
    counted = list(zip(column.values, column.counts().tolist(), strict=True))
    numbers = sum(count for cell, count in counted if any(cell in reading for reading in readings))
    if 2 * numbers < sum(count for cell, count in counted if cell in cells):
        return
    if truths(list(cells)) is not None:
        return
    best = max(readings, key=len)
    code = next(code for code, (cell, _) in enumerate(counted) if cell in cells and cell not in best)
    cell = counted[code][0]
    fault = "has another decimal mark than" if looks_numeric(cell) else "is not a number, unlike"
    place = table.where(column.first_row(code))
    raise InputError(
        f"{place}: {listing([cell])} {fault} most of the column {column.name!r}",
        hint=f"Correct or empty the cell, or read the column as text with --categorical {column.name!r}.",
    )


def _note_missing(column: Column, cells: list[str], notes: list[str]) -> None:
    if marks := sorted(set(cells) - {""}):
        notes.append(f"In {column.name!r}, {listing(marks)} is read as missing.")
