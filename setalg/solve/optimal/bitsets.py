"""Rows as bit sets, and the calls into the compiled search. Importing this module imports numba."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from setalg.solve.optimal import compiled
from setalg.solve.optimal.compiled import Array
from setalg.solve.optimal.depth_two import Shallow, shallow_trees
from setalg.solve.optimal.problem import Indices, Integers, Part, Problem, pack_columns

_STRETCH_WORK = 50_000_000
"""The pairs of words compared in one call, which bounds the wait for Ctrl-C and the time limit."""
_MOST_COPIES = 8
"""With more bits than this for each row, NumPy's products are faster."""


@dataclass(frozen=True, eq=False)
class PackedPart:
    """One part, ready for the search at depth three in stretches of root tests, or at depth four root by root."""

    offered: Indices
    weights: Array
    bits: Array
    groups: Array
    matrix: Array
    kept: Array
    twins: Array
    weight: int
    root_errors: Integers
    """The least error at depth two under each root."""
    lower: Integers
    step: int

    @property
    def stretches(self) -> int:
        """The number of stretches."""
        return -(-len(self.kept) // self.step)

    @property
    def work(self) -> int:
        """The budget's units of work in one stretch."""
        return min(self.step, len(self.kept)) * self.matrix.size * (2 + len(self.bits)) // 4000

    def shallow_trees(self) -> Shallow:
        """The optima at depths 1 and 2."""
        root, count, matrix = 1 + int(self.root_errors.argmin()), len(self.kept) + 1, self.matrix
        pairs = np.concatenate([matrix[root, 1:root], matrix[root:count, root]])
        tests = self.offered[self.kept - 1]
        return shallow_trees(tests, self.weight, int(matrix[0, 0]), matrix[1:count, 0], root - 1, pairs)

    def scan(self, stretch: int, limit: int, floor: int) -> tuple[int, int]:
        """The least error in a stretch and its root, if that error is below `limit`."""
        start, stop = 1 + stretch * self.step, 1 + min(len(self.kept), (stretch + 1) * self.step)
        error, column = compiled.scan(
            self.bits,
            self.groups,
            self.weights,
            self.matrix,
            self.weight,
            self.lower,
            start,
            stop,
            limit,
            floor,
        )
        return error, self.test(column - 1)

    def test(self, place: int) -> int:
        """The test at a place among those that are kept."""
        return int(self.offered[self.kept[place] - 1])

    def try_root(self, place: int, pairs: Integers, limit: int) -> int:
        """The least error at depth four under one root, if that is below `limit`."""
        return compiled.try_root(
            self.bits, self.groups, self.weights, self.weight, self.lower, pairs, place + 1, limit
        )

    def report(self, whole_error: int, known: Integers | None) -> None:
        """Write the bounds for the sides of every offered test into `known`, given that for the whole part."""
        if known is not None:
            compiled.report(self.lower, self.twins, whole_error, known)


@dataclass(frozen=True, eq=False)
class PackedRows:
    """A problem's rows in the layout of `compiled`. A row has one bit for each term of its weight."""

    bits: Array
    groups: Array
    weights: Array
    owners: Array

    def prepare(self, part: Part, known: Integers | None) -> PackedPart:
        """Pack `part`, starting from the bounds `known` for the offered tests."""
        bits, groups, matrix, kept, twins, weight, errors = compiled.prepare(
            self.bits, self.groups, self.weights, compiled.masks_of(self.owners, part.members), part.offered
        )
        lower = np.zeros((2, len(kept)), np.int64) if known is None else known.take(kept - 1, axis=1)
        step = max(4, _STRETCH_WORK // (matrix.size * (2 + len(bits) // 8)))
        return PackedPart(
            part.offered, self.weights, bits, groups, matrix, kept, twins, weight, errors[1:], lower, step
        )

    def compile(self, part: Part) -> None:
        """Have all of the search compiled now, by a call that has nothing to find."""
        self.prepare(part, None).try_root(0, np.zeros((2, 0, 2, 0), np.int64), 0)


def pack(problem: Problem) -> PackedRows | None:
    """The packed rows, or None if the weights are so varied that bit sets do not pay."""
    terms = _terms(np.abs(problem.signed))
    if sum(len(rows) for _, rows in terms) > _MOST_COPIES * max(64, len(problem.signed)):
        return None
    absent = len(problem.signed)
    words, groups, owners = [], [], []
    weights: list[int] = []
    for size, rows in terms:
        for sign in (1, -1):
            chosen = rows[sign * problem.signed[rows] > 0]
            words.append(pack_columns(problem.passes.take(chosen, axis=0)).T)
            count = len(words[-1])
            owners.append(np.concatenate([chosen, np.full(64 * count - len(chosen), absent)]))
            groups += [len(weights)] * count
            weights.append(sign * size)
    return PackedRows(
        np.ascontiguousarray(np.concatenate(words), np.uint64),
        np.array(groups, np.int64),
        np.array(weights, _integer_type(problem)),
        np.concatenate(owners).astype(np.uint64).reshape(-1, 64),
    )


def is_ready() -> bool:
    """Whether the search has been compiled before, in this process or into numba's cache."""
    outermost: Any = compiled.try_root
    if outermost.signatures:
        return True
    written, cache = Path(compiled.__file__).stat().st_mtime, Path(outermost.stats.cache_path)
    return any(index.stat().st_mtime >= written for index in cache.glob("compiled.try_root-*.nbi"))


def _integer_type(problem: Problem) -> type[np.signedinteger[Any]]:
    return np.int32 if np.abs(problem.signed).sum() < 1 << 29 else np.int64


def _terms(sizes: Integers) -> list[tuple[int, Indices]]:
    """Write the weights as sums of few values: each value, with the rows that hold it, repeated as needed.

    The choices are the distinct weights themselves, and the lowest binary digits with copies of the
    next one for the rest. Each value costs about as much as 256 rows.
    """
    longest = int(sizes.max()).bit_length()
    if longest == 1:
        return [(1, sizes.nonzero()[0])]
    digits = [np.count_nonzero(sizes >> place & 1) for place in range(longest)]
    costs = [sum(digits[:low]) + int((sizes >> low).sum()) + 256 * (low + 1) for low in range(longest)]
    low = costs.index(min(costs))
    if len(sizes) + 512 < costs[low]:
        values = np.unique(sizes[sizes > 0]).tolist()
        if len(sizes) + 256 * len(values) < costs[low]:
            return [(value, np.flatnonzero(sizes == value)) for value in values]
    rest = np.repeat(np.arange(len(sizes)), sizes >> low)
    return [*((1 << place, np.flatnonzero(sizes >> place & 1)) for place in range(low)), (1 << low, rest)]
