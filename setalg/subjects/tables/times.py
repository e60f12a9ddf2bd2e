"""Columns of dates, times of day and durations. They stay text, and are ordered by the time that they stand for."""

from __future__ import annotations

import re
import warnings
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from decimal import Decimal

from setalg.subjects.tables.columns import Column

_ISO_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")
_DURATION = re.compile(
    r"(?=.)(?:(-?[0-9]+) days?,? ?)?(?:\+?([0-9]+):([0-5][0-9])(?::([0-5][0-9](?:\.[0-9]+)?))?)?"
)
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_DEFAULTS = datetime(2000, 1, 1, 0, 0), datetime(2004, 3, 2, 1, 1)
"""A field that a cell does not give comes out differently under these two."""


def seconds(text: str) -> Decimal:
    """The place in time of a date in the standard form, a time of day or a duration. No zone means UTC.

    >>> seconds("1970-01-01 01:00+01:00"), seconds("1 day, 0:00:01.5")
    (Decimal('0'), Decimal('86401.5'))
    """
    if duration := _DURATION.fullmatch(text):
        days, hours, minutes, rest = (Decimal(part or 0) for part in duration.groups())
        return ((days * 24 + hours) * 60 + minutes) * 60 + rest
    moment = datetime.fromisoformat(text)
    whole = (moment.replace(tzinfo=moment.tzinfo or UTC) - _EPOCH) // timedelta(seconds=1)
    # Data frames have nanoseconds, which `datetime` drops.
    return whole + Decimal(fraction[0] if (fraction := re.search(r"\.[0-9]+", text)) else 0)


def as_times(column: Column, notes: list[str]) -> Column:
    """A column of categories as dates, times or durations, if all its cells are one of these."""
    cells = list(column.values)
    if not cells or not all(any(map(str.isdigit, cell)) for cell in cells):
        return column
    if all(map(_DURATION.fullmatch, cells)):
        return _ordered(column, cells, notes)
    if all(map(_is_standard, cells)):
        return _ordered(column, [cell.replace("T", " ") for cell in cells], notes)
    ways = list(dict.fromkeys(filter(None, (_read_all(cells, day_first) for day_first in (True, False)))))
    if len(ways) == 1:
        notes.append(f"In {column.name!r}, {cells[-1]!r} is read as {ways[0][-1]}.")
        return _ordered(column, ways[0], notes)
    if ways or all(re.match(r"[0-9]{1,4}[-/.]\w{1,9}[-/.][0-9]", cell) for cell in cells):
        doubt = ", since day and month could be either way round" if ways else ""
        notes.append(
            f"{column.name!r} is read as categories{doubt}. Dates get thresholds if written as 2024-01-31."
        )
    return column


def _is_standard(cell: str) -> bool:
    try:
        return bool(_ISO_DATE.match(cell) and datetime.fromisoformat(cell))
    except ValueError:
        return False


def _ordered(column: Column, texts: Sequence[str], notes: list[str]) -> Column:
    zoned = {datetime.fromisoformat(text).tzinfo is not None for text in texts if _ISO_DATE.match(text)}
    if len(zoned) > 1:
        notes.append(f"Only some times in {column.name!r} have a zone. The others are read as UTC.")
    places = list(map(seconds, texts))
    spelling = dict(zip(places, texts, strict=True))
    by_time = column.recoded("dates", places)
    return Column(column.name, "dates", [spelling[place] for place in by_time.values], by_time.codes)


def _read_all(cells: Sequence[str], day_first: bool) -> tuple[str, ...] | None:
    """The cells in the standard form, if all are whole dates with this order, or all are times of day."""
    texts = []
    for cell in cells:
        if (text := _read(cell, day_first)) is None:
            return None
        texts.append(text)
    return tuple(texts) if len({bool(_ISO_DATE.match(text)) for text in texts}) == 1 else None


def _read(cell: str, day_first: bool) -> str | None:
    from dateutil import parser

    numbers = re.findall("[0-9]+", cell)
    year_first = len(numbers[0]) == 4 if numbers else False
    try:
        with warnings.catch_warnings(action="error"):
            moment, other = (
                parser.parse(cell, default=day, dayfirst=day_first and not year_first) for day in _DEFAULTS
            )
    except (ValueError, OverflowError, Warning):
        return None
    timed = moment.hour == other.hour
    if moment.date() == _DEFAULTS[0].date() and other.date() == _DEFAULTS[1].date():
        return moment.time().isoformat() if timed and moment.tzinfo is None else None
    # The parser guesses a century, and swaps day and month where only that fits. Neither may happen.
    by_number = not year_first and re.match(r"\D*[0-9]+[-/. ]+[0-9]+[-/. ]+[0-9]{4}", cell)
    swapped = by_number and int(numbers[0]) != (moment.day if day_first else moment.month)
    if moment.date() != other.date() or str(moment.year) not in numbers or swapped:
        return None
    return str(moment if timed else moment.date())
