"""Tables from NumPy arrays, nested lists, data frames and mappings of columns. Their types are kept."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from setalg.errors import InputError
from setalg.subjects.tables.columns import FLAG, MISSING, Column, Table, code_type, exact, listing, spelled

_TRANSPOSED_CELLS = 1 << 16


def table_from(data: Any, names: Sequence[str] | None = None) -> Table:
    """The table that `data` holds. Columns without names are x0, x1, …, unless `names` are given."""
    own = list(data) if isinstance(data, Mapping) else list(getattr(data, "columns", []))
    if repeated := [
        name for name, times in Counter(map(str, own if names is None else names)).items() if times > 1
    ]:
        raise InputError(f"two columns are called {repeated[0]!r}", hint="Rename one of them.")
    matrix = None if own and not _is_uniform(data) else _matrix(data)
    width = len(own) if matrix is None else matrix.shape[1]
    if names is not None and len(names) != width:
        raise InputError(f"there are {len(names)} names for {width} columns")
    given = list(map(str, own if names is None else names))
    titles = given or [f"x{place}" for place in range(width)]
    if matrix is not None and (flags := _flags(matrix)) is not None:
        columns = tuple(
            [
                Column(title, "numbers", FLAG, codes)
                for title, codes in zip(titles, flags.view(np.int8).T, strict=True)
            ]
        )
        return Table(columns, len(flags), bool(given), flags=flags)
    vectors = [data[name] for name in own] if matrix is None else _transposed(matrix)
    columns = tuple(map(column_from, titles, vectors))
    lengths = {len(column.codes) for column in columns}
    if len(lengths) > 1:
        raise InputError(f"the columns differ in length: {sorted(lengths)}")
    return Table(columns, lengths.pop(), bool(given))


def column_from(name: str, data: Any) -> Column:
    """One column. None, NaN and a data frame's own marks are missing values; Booleans are 0 and 1."""
    vector = _array(data)
    if vector.ndim == 2 and vector.shape[1] == 1:
        vector = vector[:, 0]
    if vector.ndim != 1:
        raise InputError(f"{name!r} must hold one value for each row, but has the shape {vector.shape}")
    absent = np.asarray(data.isna()).ravel() if hasattr(data, "isna") else np.zeros(len(vector), bool)
    column = _numbers(name, vector, absent) if vector.dtype.kind in "biuf" else _objects(name, vector, absent)
    if str(getattr(data, "dtype", "")) == "category":
        return column.recoded("categories", [spelled(value) for value in column.values])
    return column


def _is_uniform(frame: Any) -> bool:
    """Whether a data frame's columns all have one of NumPy's numeric types."""
    first, *others = set(getattr(frame, "dtypes", [None]))
    return not others and isinstance(first, np.dtype) and first.kind in "biuf"


def _matrix(data: Any) -> NDArray[Any]:
    matrix = _array(data.toarray() if hasattr(data, "toarray") and not hasattr(data, "columns") else data)
    if matrix.ndim != 2 or not matrix.shape[1]:
        hint = "Give rows of equal length, with at least one column."
        raise InputError(f"a table cannot have the shape {matrix.shape}", hint=hint)
    return matrix


def _flags(numbers: NDArray[Any]) -> NDArray[np.bool_] | None:
    """The numbers as Booleans, if they are all 0 or 1."""
    if numbers.dtype.kind not in "biuf":
        return None
    ones: NDArray[np.bool_] = numbers == 1
    return ones if np.count_nonzero(ones) + np.count_nonzero(numbers == 0) == numbers.size else None


def _array(data: Any) -> NDArray[Any]:
    # Lists go through objects, or NumPy would turn numbers beside text into text and round long integers.
    if isinstance(data, list | tuple):
        return np.array(data, object)
    if type(data).__name__ == "MaskedArray":
        return np.array(data.tolist(), object)
    # NumPy would round a data frame's integers to floats if one of them is missing.
    nullable = not isinstance(kind := getattr(data, "dtype", None), np.dtype) and getattr(
        kind, "kind", ""
    ) in ("i", "u")
    return np.asarray(data, object if nullable else None)


def _transposed(matrix: NDArray[Any]) -> NDArray[Any]:
    """The columns as contiguous lines, copied in pieces that stay in the processor's cache."""
    if matrix.flags.f_contiguous:
        return matrix.T
    lines, step = np.empty(matrix.shape[::-1], matrix.dtype), 1 + _TRANSPOSED_CELLS // matrix.shape[1]
    for start in range(0, len(matrix), step):
        lines[:, start : start + step] = matrix[start : start + step].T
    return lines


def _numbers(name: str, vector: NDArray[Any], absent: NDArray[np.bool_]) -> Column:
    if not absent.any() and (ones := _flags(vector)) is not None and 0 < np.count_nonzero(ones) < len(ones):
        return Column(name, "numbers", (False, True) if vector.dtype == bool else FLAG, ones.view(np.int8))
    present = ~absent & (vector == vector)
    values, places = np.unique(vector[present], return_inverse=True)
    codes = np.full(len(vector), MISSING, code_type(len(values)))
    codes[present] = places
    return Column(name, "numbers", values, codes)


def _objects(name: str, vector: NDArray[Any], absent: NDArray[np.bool_]) -> Column:
    numbers: dict[Any, int] = {}
    if vector.dtype.kind == "M":
        absent, vector = np.isnat(vector), np.datetime_as_string(vector, "auto")
    elif vector.dtype.kind == "m":
        absent, vector = np.isnat(vector), vector.astype("m8[us]")
    items = (vector.astype(str) if vector.dtype.kind == "S" else vector).astype(object)
    items[absent] = None
    hint = "Convert the column to numbers or to text, or leave it out."
    try:
        codes = np.array([numbers.setdefault(item, len(numbers)) for item in items], np.int64)
    except TypeError as error:
        raise InputError(f"the column {name!r} holds collections, not single values", hint=hint) from error
    meanings = [_meaning(item) for item in numbers]
    words = [meaning for meaning in meanings if isinstance(meaning, str)]
    if words and len(words) < len(meanings) - meanings.count(None):
        raise InputError(
            f"the column {name!r} mixes numbers with text such as {listing(words, 3)}", hint=hint
        )
    return Column(name, "cells", meanings, codes).recoded("categories" if words else "numbers", meanings)


def _meaning(item: Any) -> Any:
    if item is None or type(item).__name__ in ("NAType", "NaTType") or item != item:
        return None
    return exact(item) if isinstance(item, Real | Decimal | np.bool_) else str(item)
