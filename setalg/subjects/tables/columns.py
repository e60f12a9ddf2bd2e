"""A table as named columns. A column holds its distinct values once, and for each row a number among them."""

from __future__ import annotations

import difflib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from setalg.errors import InputError

Number: TypeAlias = int | Decimal | Fraction
Codes: TypeAlias = NDArray[np.integer[Any]]
Kind: TypeAlias = Literal["cells", "numbers", "dates", "categories"]

MISSING = -1
FLAG = (0, 1)
"""The values of a column that is known to hold 0 or 1 in every row."""


@dataclass(frozen=True, eq=False)
class Column:
    """Row i holds `values[codes[i]]`, or nothing if its code is `MISSING`.

    Cells are a file's text, whose type is not yet settled. The other kinds are sorted. Dates, which
    include times of day and durations, are text of the form 2024-01-31 or 9:30, in the order of time.
    """

    name: str
    kind: Kind
    values: Sequence[Any] | NDArray[Any]
    codes: Codes

    def counts(self) -> NDArray[np.intp]:
        """How many rows hold each value."""
        return np.bincount(self.codes[self.codes != MISSING], minlength=len(self.values))

    def first_row(self, code: int) -> int:
        """The first row that has `code`."""
        return int(np.argmax(self.codes == code))

    def recoded(self, kind: Kind, meanings: Sequence[Any]) -> Column:
        """The column with each value replaced by its meaning, where None means missing."""
        values = sorted({meaning for meaning in meanings if meaning is not None})
        places = {value: place for place, value in enumerate(values)}
        codes = [*(places.get(meaning, MISSING) for meaning in meanings), MISSING]
        return Column(self.name, kind, values, np.array(codes, code_type(len(values)))[self.codes])

    def take(self, rows: NDArray[Any]) -> Column:
        """The column on some of the rows."""
        part = replace(self, codes=self.codes[rows])
        kept = part.recoded(self.kind, [code if count else None for code, count in enumerate(part.counts())])
        return replace(kept, values=[self.values[code] for code in kept.values])


@dataclass(frozen=True, eq=False)
class Table:
    """Columns of equal length, with what the reader wants the user to know."""

    columns: tuple[Column, ...]
    rows: int
    named: bool = True
    """Whether the names come from the data."""
    lines: Codes | None = None
    """For a file, the line on which each row starts."""
    decimal: str | None = None
    """For a file, the decimal mark to assume where a cell could be read either way."""
    notes: tuple[str, ...] = ()
    flags: NDArray[np.bool_] | None = None
    """The whole table as one matrix, if it came as one of zeros and ones."""

    def where(self, row: int) -> str:
        """A row as the user would look it up."""
        return f"row {row}" if self.lines is None else f"line {self.lines[row]}"

    def take(self, chosen: NDArray[np.bool_]) -> Table:
        """The table on some of its rows."""
        columns = tuple(column.take(chosen) for column in self.columns)
        return Table(columns, int(chosen.sum()), self.named)

    def find(self, name: object) -> Column:
        """The column called `name`. Where the columns have no names, its number will do."""
        wanted = str(name).strip()
        spellings = [wanted] if self.named else [wanted, f"column {wanted}", f"x{wanted}"]
        exact = [column for column in self.columns if column.name in (str(name), *spellings)]
        found = exact or [column for column in self.columns if column.name.casefold() == wanted.casefold()]
        if len(found) == 1:
            return found[0]
        names = [column.name for column in self.columns]
        if not self.named:
            hint = (
                f"The table has no header, so its columns are {names[0]!r} to {names[-1]!r}." if names else ""
            )
        elif wanted.isdecimal() and self.lines is not None:
            hint = f"The columns are {listing(names)}. If that line is a row of data, pass --no-header."
        else:
            hint = suggestion(wanted, names) or f"The columns are {listing(names)}."
        raise InputError(f"there is no column {wanted!r}", hint=hint)


def code_type(count: int) -> np.dtype[Any]:
    """The smallest signed type that numbers `count` values."""
    return np.min_scalar_type(-count - 1)


def exact(number: Any) -> Number:
    """A number's exact value. A float stands for the shortest decimal that prints it, so 0.1 is 1/10."""
    if isinstance(number, float | np.floating):
        return Decimal(str(number))
    return number if isinstance(number, Decimal | Fraction) else int(number)


def spelled(value: Any) -> str:
    """A number or a category as text. Equal numbers get equal text."""
    if isinstance(value, str):
        return value
    number = exact(value)
    if not isinstance(number, Decimal):
        return str(number)
    text = format(number, "f")
    return text.rstrip("0").rstrip(".") if "." in text else text


def listing(values: Iterable[Any], most: int = 8) -> str:
    """The first few values, quoted."""
    items = list(values)
    shown = ", ".join(repr(spelled(value)[:40]) for value in items[:most])
    return shown if len(items) <= most else f"{shown} and {len(items) - most} more"


def suggestion(wanted: str, names: Sequence[str]) -> str:
    """A question that offers the nearest name, if one is near."""
    folded = {name.casefold(): name for name in names}
    near = difflib.get_close_matches(wanted.casefold(), folded, n=1)
    return f"Did you mean {folded[near[0]]!r}?" if near else ""
