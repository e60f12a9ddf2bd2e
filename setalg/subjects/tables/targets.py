"""The label and the weight of each row."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import accumulate
from typing import Any

import numpy as np

from setalg.errors import InputError
from setalg.solve.optimal.problem import Booleans, Integers, whole_weights
from setalg.subjects.proportions import as_meant
from setalg.subjects.tables.cells import as_numbers, clean, is_missing, merge_spellings, read_number, truths
from setalg.subjects.tables.columns import MISSING, Column, Number, Table, exact, listing, spelled, suggestion

_LONGEST_SCALE = 512
"""The most bits of a common denominator that every row's weight is multiplied by."""


@dataclass(frozen=True, eq=False)
class Labels:
    """Which rows are positive, and the values that stand for negative and for positive."""

    name: str
    truth: Booleans
    classes: tuple[Any, Any]


@dataclass(frozen=True, eq=False)
class RowWeights:
    """Row i weighs `whole[i]/scale`. Where a common denominator would be vast, `whole` holds the fractions."""

    whole: Integers
    scale: int

    def of(self, rows: Any) -> Fraction:
        """The total weight of some rows."""
        weights = self.whole[rows]
        return Fraction(
            exact_sum(weights.tolist()) if weights.dtype == object else int(weights.sum()), self.scale
        )

    @property
    def are_fractions(self) -> bool:
        """Whether the weights are kept as fractions."""
        return isinstance(self.whole[0], Fraction)


def exact_sum(numbers: Sequence[int | Fraction]) -> int | Fraction:
    """The sum by halves, so that few of the partial sums have long denominators."""
    half = len(numbers) // 2
    return exact_sum(numbers[:half]) + exact_sum(numbers[half:]) if half > 8 else sum(numbers)


def read_labels(column: Column, table: Table, positive: object, notes: list[str]) -> Labels:
    """The two labels of a column, or `positive` against the rest. Case and spelling of yes are free."""
    from_file = column.kind == "cells"
    if from_file:
        chosen = "" if positive is None else str(positive)
        words = [
            None if is_missing(cell) and (cell != chosen or not cell) else cell for cell in column.values
        ]
        column = column.recoded("categories", words)
    _insist_on_values(column, table, "label")
    if column.kind == "categories" and (from_file or len(column.values) > 2):
        folded = [_as_number(word).casefold() for word in column.values]
        column = merge_spellings(column, truths(folded) or folded, notes)
    values = list(column.values)
    names = [spelled(value) for value in values]
    meanings = truths([_as_number(name) for name in names]) if len(names) <= 2 else None
    if positive is not None:
        code = _find_label(column.name, names, meanings, positive)
    elif len(values) > 2:
        raise InputError(
            f"the column {column.name!r} has {len(values)} labels, not two: {listing(names)}",
            hint=f"Set one against the rest with --positive VALUE, such as --positive {names[-1]!r}.",
        )
    elif meanings == [False]:
        return Labels(column.name, np.zeros(table.rows, bool), (values[0], f"not {names[0]}"))
    else:
        code = meanings.index(True) if meanings and True in meanings else _greatest(names)
    other = values[1 - code] if len(values) == 2 else f"not {names[code]}"
    return Labels(column.name, column.codes == code, (other, values[code]))


def read_weights(column: Column | None, table: Table, notes: list[str]) -> RowWeights:
    """Exact weights from a column of numbers or fractions, or 1 for each row."""
    if column is None:
        return RowWeights(*whole_weights(None, table.rows))
    if column.kind == "cells":
        try:
            numbers = as_numbers(column, table, notes, fractions=True)
        except InputError as error:
            hint = error.hint if "--categorical" not in error.hint else "Write a weight as 3, 0.25 or 1/3."
            raise InputError(error.message, hint=hint) from error
        column = numbers or column
    if column.kind != "numbers":
        raise InputError(f"the weights in {column.name!r} must be numbers, not {listing(column.values, 3)}")
    _insist_on_values(column, table, "weight")
    values = [exact(value) for value in column.values]
    for code, fault in (
        (0, values[0] < 0 and "negative"),
        (len(values) - 1, _is_infinite(values[-1]) and "infinite"),
    ):
        if fault:
            raise InputError(
                f"{table.where(column.first_row(code))}: the weight {spelled(values[code])} is {fault}"
            )
    if values[-1] == 0:
        raise InputError(f"all weights in {column.name!r} are zero")
    fractions = [Fraction(value) for value in values]
    scales = accumulate({fraction.denominator for fraction in fractions}, math.lcm)
    if any(scale.bit_length() > _LONGEST_SCALE for scale in scales):
        return RowWeights(np.array(fractions, object)[column.codes], 1)
    whole, scale = whole_weights(fractions, len(values))
    return RowWeights(whole_weights(whole[column.codes], table.rows)[0], scale)


def read_share(value: object) -> Fraction:
    """An error between 0 and 1, exactly, from a number or from text such as 0.05, 1/20 or 5%."""
    hint = "Give a share of the rows, such as 0.05, 1/20 or 5%."
    try:
        if not isinstance(value, str):
            share = Fraction(exact(as_meant(value)))
        elif number := read_number(clean(value), "."):
            share = Fraction(number[0]) / {"": 1, "%": 100}[number[1]]
        else:
            numerator, denominator = value.split("/")
            share = Fraction(int(numerator), int(denominator))
    except (ValueError, TypeError, KeyError, ArithmeticError) as error:
        raise InputError(f"the error {value!r} is not a number", hint=hint) from error
    if not 0 <= share <= 1:
        raise InputError(f"the error {value} is not between 0 and 1", hint=hint)
    return share


def _is_infinite(number: Number) -> bool:
    return isinstance(number, Decimal) and number.is_infinite()


def _greatest(names: list[str]) -> int:
    """The place of the greatest label, if they are numbers such as -1 and +1, and otherwise the last."""
    numbers = [number[0] for name in names if (number := read_number(name, "."))]
    return numbers.index(max(numbers)) if len(numbers) == len(names) else len(names) - 1


def _as_number(word: str) -> str:
    """One spelling for equal numbers, such as 1, +1 and 1.0."""
    number = read_number(word, ".") or read_number(word, ",")
    return spelled(number[0]) + number[1] if number else word


def _insist_on_values(column: Column, table: Table, role: str) -> None:
    if absent := np.count_nonzero(column.codes == MISSING):
        more = f", nor have {absent - 1} more rows" if absent > 1 else ""
        raise InputError(
            f"{table.where(column.first_row(MISSING))} has no {role} in {column.name!r}{more}",
            hint=f"Fill in the {role} or remove the row."
            + " If a mark such as NA is a label, name it with --positive." * (role == "label"),
        )


def _find_label(column: str, names: list[str], meanings: list[bool] | None, positive: object) -> int:
    wanted = str(positive)
    if wanted in names:
        return names.index(wanted)
    wanted, folded = _as_number(clean(wanted)).casefold(), [_as_number(name).casefold() for name in names]
    if wanted in folded:
        return folded.index(wanted)
    if meanings and (meaning := truths([wanted])) and meaning[0] in meanings:
        return meanings.index(meaning[0])
    hint = suggestion(wanted, names) or f"Its labels are {listing(names)}."
    raise InputError(f"no row has the label {str(positive)!r} in {column!r}", hint=hint)
