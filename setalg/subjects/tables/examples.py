"""Labelled, weighted rows with their tests, gathered from a file or from data in memory."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from numbers import Integral
from pathlib import Path
from typing import Any

import numpy as np

from setalg.errors import InputError
from setalg.kernel.values.tree import Leaf, Tree
from setalg.solve.optimal.problem import Booleans, Indices
from setalg.solve.optimal.sweep import TestGroup
from setalg.subjects.tables.arrays import column_from, table_from
from setalg.subjects.tables.cells import settle
from setalg.subjects.tables.column_tests import ColumnTest, Offer, Thresholds, matrix_of, offer_tests, passes
from setalg.subjects.tables.columns import Column, Table
from setalg.subjects.tables.files import read_table
from setalg.subjects.tables.targets import Labels, RowWeights, read_labels, read_weights

_DECIMAL_MARKS = {"point": ".", "comma": ","}
_IDENTIFIER_ROWS = 20


@dataclass(frozen=True, eq=False)
class Examples:
    """A concept, a class and a distribution, as a table gives them. `table` holds the settled features."""

    table: Table
    labels: Labels
    weights: RowWeights
    weight_name: str | None
    tests: tuple[ColumnTest, ...]
    offers: tuple[Offer, ...]
    groups: tuple[TestGroup, ...] = ()
    """Which rows pass the tests, column by column. It is empty where the matrix is at hand."""

    @cached_property
    def matrix(self) -> Booleans:
        """Which rows pass which tests."""
        return matrix_of(self.groups, self.table.rows) if self.table.flags is None else self.table.flags

    @cached_property
    def total(self) -> Fraction:
        """The weight of all rows."""
        return self.weights.of(slice(None))

    @cached_property
    def columns(self) -> dict[str, Column]:
        """The features by name."""
        return {column.name: column for column in self.table.columns}

    def wrong_rows(self, tree: Tree[ColumnTest]) -> Booleans:
        """The rows that `tree` gets wrong, judged by their values and not by the search's matrix."""
        return np.asarray(predict(tree, self.columns, self.table.rows) != self.labels.truth)


def load(
    data: Any,
    landmark: str | None = None,
    names: Sequence[str] | None = None,
    header: bool | None = None,
    decimal: str | None = None,
) -> Table:
    """The table in a file, an array, a data frame or a mapping of columns."""
    if decimal is not None and decimal not in _DECIMAL_MARKS:
        raise InputError(f"the decimal mark must be 'point' or 'comma', not {decimal!r}")
    if not isinstance(data, str | os.PathLike):
        return table_from(data, names)
    if names is not None:
        raise InputError("names are for arrays; a file's columns are named by its header")
    table = read_table(Path(data), landmark, header)
    return table if decimal is None else replace(table, decimal=_DECIMAL_MARKS[decimal])


def is_name(reference: object) -> bool:
    """Whether `reference` names a column, as opposed to holding a value for each row."""
    return isinstance(reference, str | Integral)


def gather(
    table: Table,
    label: Any,
    *,
    weight: Any = None,
    positive: object = None,
    thresholds: Thresholds = "auto",
    categorical: Sequence[str] = (),
    ignore: Sequence[str] = (),
    label_name: str = "label",
) -> Examples:
    """Take the labels and weights from `table` or as given, and draw tests from the other columns."""
    if not table.rows:
        raise InputError("the table has no rows")
    notes = list(table.notes)
    label_column = _column(table, label, "label", label_name)
    weight_column = None if weight is None else _column(table, weight, "weight", "weight")
    if weight_column is label_column:
        raise InputError(f"the column {label_column.name!r} cannot be both the label and the weight")
    labels = read_labels(label_column, table, positive, notes)
    weights = read_weights(weight_column, table, notes)
    left_out = [label_column, weight_column, *_columns(table, ignore)]
    as_categories = _columns(table, categorical)
    features = [
        settle(column, table, notes, column in as_categories)
        for column in table.columns
        if column not in left_out
    ]
    for column in features:
        if column.kind == "categories" and len(column.values) == table.rows >= _IDENTIFIER_ROWS:
            notes.append(f"{column.name!r} differs in every row. If it only names the rows, --ignore it.")
    flags = table.flags if len(features) == len(table.columns) and not as_categories else None
    table = replace(table, columns=tuple(features), notes=tuple(notes), flags=flags)
    weight_name = None if weight_column is None else weight_column.name
    return Examples(table, labels, weights, weight_name, *offer_tests(table, thresholds))


def match_columns(table: Table, features: Table) -> dict[str, Column]:
    """The columns of a new table that stand for `features`: by name, or in an array by place."""
    if table.lines is not None or (table.named and features.named):
        found = [table.find(feature.name) for feature in features.columns]
    elif len(table.columns) == len(features.columns):
        found = list(table.columns)
    else:
        raise InputError(
            f"the rows have {len(table.columns)} columns, but the tree was fitted on {len(features.columns)}"
        )
    return {
        feature.name: settle(column, table, [], feature.kind == "categories")
        for feature, column in zip(features.columns, found, strict=True)
    }


def leaves(
    tree: Tree[ColumnTest], columns: Mapping[str, Column], rows: int
) -> Iterator[tuple[Leaf, Indices]]:
    """Each leaf, `yes` before `no`, with the rows that reach it."""
    waiting = [(tree, np.arange(rows))]
    while waiting:
        part, reached = waiting.pop()
        if isinstance(part, Leaf):
            yield part, reached
        else:
            column = columns[part.test.column]
            passing = passes(part.test, column, column.codes[reached])
            waiting += (part.no, reached[~passing]), (part.yes, reached[passing])


def predict(tree: Tree[ColumnTest], columns: Mapping[str, Column], rows: int) -> Booleans:
    """The tree's label for each row."""
    labels = np.zeros(rows, bool)
    for leaf, reached in leaves(tree, columns, rows):
        if leaf.label:
            labels[reached] = True
    return labels


def _column(table: Table, reference: Any, role: str, name: str) -> Column:
    if is_name(reference):
        return table.find(reference)
    own_name = getattr(reference, "name", None)
    column = column_from(own_name if isinstance(own_name, str) else name, reference)
    if len(column.codes) != table.rows:
        raise InputError(f"there are {len(column.codes)} {role}s for {table.rows} rows")
    return column


def _columns(table: Table, names: Sequence[str]) -> list[Column]:
    return [table.find(name) for name in ([names] if is_name(names) else names)]
