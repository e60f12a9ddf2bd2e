"""The tests that a table's columns offer: thresholds, equalities and "is missing"."""

from __future__ import annotations

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from setalg.errors import InputError
from setalg.solve.optimal.problem import Booleans
from setalg.solve.optimal.solver import check_count
from setalg.solve.optimal.sweep import TestGroup
from setalg.subjects.tables.cells import truths
from setalg.subjects.tables.columns import (
    FLAG,
    MISSING,
    Codes,
    Column,
    Kind,
    Number,
    Table,
    code_type,
    exact,
    listing,
    spelled,
)
from setalg.subjects.tables.times import seconds

Thresholds: TypeAlias = Literal["auto", "all"] | int
Relation: TypeAlias = Literal["<=", "=", "missing"]

_ALL_UP_TO = 1000
"""By default every threshold is offered when there are at most this many tests in all."""
_QUANTILE_TESTS = 400
"""Otherwise the columns share about this many."""
_LEAST_QUANTILES = 4
_MOST_CATEGORIES = 100
_DEFAULT_CELLS = 300_000_000
_MOST_CELLS = 3_000_000_000


@dataclass(frozen=True)
class ColumnTest:
    """A question about one column. A missing value fails every test but "is missing".

    >>> print(ColumnTest("age", "<=", 30))
    age ≤ 30
    """

    column: str
    relation: Relation
    value: Number | str | None = None

    def __str__(self) -> str:
        if self.relation == "missing":
            return f"{self.column} is missing"
        return f"{self.column} {'≤' if self.relation == '<=' else '='} {spelled(self.value)}"


class Offer(NamedTuple):
    """What one column offers: `used` of its `possible` thresholds or categories."""

    column: str
    kind: Kind
    used: int
    possible: int
    missing: int
    """The number of rows without a value."""


def passes(test: ColumnTest, column: Column, codes: Codes) -> Booleans:
    """Which of the rows with these `codes` pass `test`, judged by their values in `column`."""
    if column.values is FLAG and test.relation == "=" and test.value == 1:
        return codes.astype(bool)
    if test.relation == "missing" or not len(column.values):
        return np.asarray((codes == MISSING) & (test.relation == "missing"))
    if isinstance(test.value, str) and test.relation == "=":
        names = [spelled(value) for value in column.values]
        hits = [name == test.value for name in names]
        if not any(hits) and (meanings := truths([test.value, *names])):
            hits = [meaning == meanings[0] for meaning in meanings[1:]]
        return np.array([*hits, False])[codes]
    needed = "dates" if isinstance(test.value, str) else "numbers"
    if column.kind != needed:
        hint = "Write them as 2024-01-31." if needed == "dates" else ""
        raise InputError(
            f"the test {test} needs {needed}, but the column holds {listing(column.values, 3)}", hint=hint
        )
    if isinstance(test.value, str):
        return (codes >= 0) & (codes < bisect_right(column.values, seconds(test.value), key=seconds))
    value = exact(test.value)
    start = 0 if test.relation == "<=" else bisect_left(column.values, value, key=exact)
    return (codes >= start) & (codes < bisect_right(column.values, value, key=exact))


def offer_tests(
    table: Table, thresholds: Thresholds
) -> tuple[tuple[ColumnTest, ...], tuple[Offer, ...], tuple[TestGroup, ...]]:
    """The tests, what each column gave, and which rows pass them, column by column."""
    if thresholds not in ("auto", "all"):
        check_count("number of thresholds, unless it is 'auto' or 'all',", thresholds, 1)
    columns, rows = table.columns, table.rows
    if table.flags is not None:
        flags = tuple([ColumnTest(column.name, "=", 1) for column in columns])
        return flags, tuple([Offer(column.name, "numbers", 1, 1, 0) for column in columns]), ()
    quantiles = _default_quantiles(columns, rows) if thresholds == "auto" else thresholds
    tests, offers, groups = list[ColumnTest](), [], []
    for column in columns:
        relation, codes = _choose(column, quantiles, thresholds == "all")
        missing = int(np.count_nonzero(column.codes == MISSING))
        offers.append(Offer(column.name, column.kind, len(codes), _possible(column), missing))
        plans: list[tuple[Relation, list[int]]] = [
            (relation, codes),
            ("missing", [MISSING] * (0 < missing < rows)),
        ]
        for relation, codes in plans:
            if codes:
                groups.append(
                    TestGroup(len(tests), len(codes), _ranks(column, relation, codes), relation == "<=")
                )
                tests += [_test(column, relation, code) for code in codes]
    return tuple(tests), tuple(offers), tuple(groups)


def _ranks(column: Column, relation: Relation, codes: list[int]) -> Codes:
    """For each row, the first of the tests that it passes. The last entry of the lookup is for a missing value."""
    lookup = np.full(len(column.values) + 1, len(codes), code_type(len(codes)))
    if relation == "<=":
        lookup[:-1] = np.searchsorted(codes, np.arange(len(column.values)))
    else:
        lookup[codes] = np.arange(len(codes))
    return lookup[column.codes]


def matrix_of(groups: Sequence[TestGroup], rows: int) -> Booleans:
    """Which rows pass which tests."""
    tests = [(group, rank) for group in groups for rank in range(group.count)]
    if rows * len(tests) > _MOST_CELLS:
        hint = "Offer fewer with --thresholds N, or leave columns out with --ignore."
        raise InputError(f"{len(tests)} tests on {rows} rows would not fit in memory", hint=hint)
    matrix = np.empty((len(tests), rows), bool)
    for line, (group, rank) in zip(matrix, tests, strict=True):
        line[:] = group.passing(rank, slice(None))
    return np.ascontiguousarray(matrix.T)


def _possible(column: Column) -> int:
    """The number of different ways to cut the rows by comparing this column with a value."""
    count = len(column.values)
    if column.kind == "categories" and (count > 2 or (count == 2 and MISSING in column.codes)):
        return count
    return max(0, count - 1)


def _default_quantiles(columns: Sequence[Column], rows: int) -> Thresholds:
    cuts = [_possible(column) for column in columns if column.kind != "categories"]
    others = sum(
        min(_possible(column), _MOST_CATEGORIES) for column in columns if column.kind == "categories"
    )
    if sum(cuts) + others <= min(_ALL_UP_TO, _DEFAULT_CELLS // rows):
        return "all"
    room, quantiles = min(_QUANTILE_TESTS, _DEFAULT_CELLS // rows), _LEAST_QUANTILES
    while quantiles < room and sum(min(count, quantiles + 1) for count in cuts) <= room:
        quantiles += 1
    return quantiles


def _choose(column: Column, quantiles: Thresholds, every_category: bool) -> tuple[Relation, list[int]]:
    """The relation, and the codes of the values that the column is compared with."""
    possible, count = _possible(column), len(column.values)
    if column.kind == "categories":
        if possible > _MOST_CATEGORIES and not every_category:
            return "=", sorted(np.argsort(-column.counts(), kind="stable")[:_MOST_CATEGORIES].tolist())
        if possible == 1 and (meanings := truths(list(column.values))):
            return "=", [int(meanings[1])]
        return "=", list(range(count - possible, count))
    if count == 2 and list(column.values) == [0, 1] and MISSING not in column.codes:
        return "=", [1]
    if isinstance(quantiles, str) or possible <= quantiles:
        return "<=", list(range(possible))
    below = column.counts().cumsum()
    codes = np.searchsorted(below * (quantiles + 1), below[-1] * np.arange(1, quantiles + 1))
    return "<=", np.unique(np.minimum(codes, possible - 1)).tolist()


def _test(column: Column, relation: Relation, code: int) -> ColumnTest:
    if relation == "missing":
        return ColumnTest(column.name, relation)
    value = column.values[code]
    if isinstance(value, str):
        return ColumnTest(column.name, relation, value)
    if relation == "=":
        return ColumnTest(column.name, relation, int(value))
    return ColumnTest(column.name, relation, _between(exact(value), exact(column.values[code + 1])))


def _between(low: Number, high: Number) -> Number:
    """A threshold t with low ≤ t < high: their middle, to as few decimal places as will do."""
    if any(isinstance(end, Decimal) and end.is_infinite() for end in (low, high)):
        return low
    middle, places = (Fraction(low) + Fraction(high)) / 2, 0
    while True:
        scaled = middle * 10**places
        for digits in (round(scaled), math.floor(scaled)):
            if low <= (threshold := Decimal(f"{digits}e-{places}")) < high:
                return threshold if places else digits
        places += 1
