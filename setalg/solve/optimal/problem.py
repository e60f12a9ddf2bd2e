"""Weighted rows in the form that the search works on, and the parts into which tests cut them.

Rows that pass the same tests are merged into one with a signed weight s: positive mass minus
negative mass. The lighter mass is an error that every tree makes. Beyond it, the best leaf on a
set of rows errs by (Σ|s| − |Σs|)/2.

Floats appear only as a fast way to add integers, where every partial sum is exactly representable.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from numbers import Rational
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from setalg.errors import InputError

Integers: TypeAlias = NDArray[Any]
"""Exact integers: int64 when all sums fit in `EXACT_BITS`, and otherwise Python's own."""
Booleans: TypeAlias = NDArray[np.bool_]
Indices: TypeAlias = NDArray[np.intp]
Weights: TypeAlias = Sequence[int | Fraction] | Integers | None

EXACT_BITS = 51
"""A float64 holds four times any integer of this many bits."""
BLOCK_CELLS = 1 << 22
"""A matrix is turned into floats this many cells at a time."""
_BIT_VALUES = np.array([1 << bit for bit in range(8)], np.uint8)


@dataclass(frozen=True, eq=False)
class Problem:
    """Distinct rows with integer signed weights. An error e here is (forced + e·factor)/scale as given."""

    passes: Booleans
    signed: Integers
    factor: int
    forced: int
    scale: int

    def as_given(self, error: int) -> Fraction:
        """An error on the rows and weights as they were given."""
        return Fraction(self.forced + error * self.factor, self.scale)

    @cached_property
    def columns(self) -> list[int]:
        """The rows that pass each test, as the bits of an integer."""
        words = pack_columns(self.passes)
        data, size = words.tobytes(), 8 * words.shape[1]
        return [int.from_bytes(data[test * size : (test + 1) * size], "little") for test in range(len(words))]

    @cached_property
    def sides(self) -> tuple[int, int]:
        """The negative rows and the positive rows, as bits."""
        return _bits(self.signed < 0), _bits(self.signed > 0)

    @cached_property
    def _limbs(self) -> tuple[NDArray[np.float64], Integers]:
        """Digits of the signed and of the absolute weights whose sums are exact, and each digit's value."""
        sizes = np.abs(self.signed)
        if self.signed.dtype != object:
            return np.array([self.signed, sizes], np.float64), np.ones(1, np.int64)
        width = EXACT_BITS - len(sizes).bit_length()
        shifts = range(0, sizes.max().bit_length(), width)
        digits = np.array([(sizes >> shift) & ((1 << width) - 1) for shift in shifts], np.float64)
        signs = np.where(self.signed < 0, -1.0, 1.0)
        return np.vstack([digits * signs, digits]), np.array([1 << shift for shift in shifts], object)

    def column_sums(self, rows: Indices, passes: Booleans) -> Integers:
        """Σs and Σ|s| over those of `rows` that pass each column of `passes`."""
        digits, values = self._limbs
        sums = np.zeros((len(digits), passes.shape[1]))
        for block in blocks(*passes.shape):
            sums += digits[:, rows[block]] @ passes[block].astype(np.float64)
        if self.signed.dtype != object:
            return sums.astype(np.int64)
        return np.asarray(values @ sums.astype(np.int64).astype(object).reshape(2, len(values), -1))

    def whole(self) -> Part:
        """The part that holds every row."""
        rows, tests = self.passes.shape
        return Part(self, (1 << rows) - 1, np.arange(tests))


@dataclass(frozen=True, eq=False)
class Part:
    """The rows that reach a node, as the bits of `mask`. Every way to split them is among `offered`."""

    problem: Problem
    mask: int
    offered: Indices

    @property
    def is_pure(self) -> bool:
        """Whether some leaf makes no error here."""
        negative, positive = self.problem.sides
        return not (self.mask & negative and self.mask & positive)

    @cached_property
    def members(self) -> NDArray[np.uint8]:
        """The mask as bytes."""
        return np.frombuffer(self.mask.to_bytes(len(self.problem.signed) // 8 + 1, "little"), np.uint8)

    @cached_property
    def rows(self) -> Indices:
        """The numbers of the rows."""
        return np.unpackbits(self.members, bitorder="little").nonzero()[0]

    @cached_property
    def signed(self) -> Integers:
        """The signed weight of each row."""
        return self.problem.signed[self.rows]

    @cached_property
    def balance(self) -> int:
        """Σs."""
        return int(self.signed.sum())

    @cached_property
    def weight(self) -> int:
        """Σ|s|."""
        return int(np.abs(self.signed).sum())

    @cached_property
    def splits(self) -> list[list[int]]:
        """The offered tests that cut the rows in two, grouped by the cut that they make."""
        mask, columns, first = self.mask, self.problem.columns, self.mask & -self.mask
        groups: dict[int, list[int]] = {}
        for test in self.offered.tolist():
            side = columns[test] & mask
            groups.setdefault(side ^ mask if side & first else side, []).append(test)
        groups.pop(0, None)
        return list(groups.values())

    @cached_property
    def tests(self) -> Indices:
        """The first test for each cut."""
        return np.array([group[0] for group in self.splits], np.intp)

    @cached_property
    def passes(self) -> Booleans:
        """The matrix of these rows and `tests`."""
        return self.problem.passes.take(self.rows, axis=0).take(self.tests, axis=1)

    @cached_property
    def sums(self) -> Integers:
        """Σs and Σ|s| on the passing side of each of `tests`."""
        return self.problem.column_sums(self.rows, self.passes)

    def leaf_error(self, label: bool) -> int:
        """The error of giving every row `label`."""
        return (self.weight - self.balance if label else self.weight + self.balance) // 2

    def side(self, test: int, passing: bool, offered: Indices | None = None) -> Part:
        """The rows that pass `test`, or those that fail it."""
        mask = self.mask & self.problem.columns[test]
        return Part(
            self.problem, mask if passing else self.mask ^ mask, self.tests if offered is None else offered
        )


def blocks(length: int, width: int) -> Iterator[slice]:
    """Cut `length` lines of `width` cells into stretches of bounded size."""
    step = max(1, BLOCK_CELLS // max(1, width))
    return (slice(start, start + step) for start in range(0, length, step))


def pack_columns(passes: Booleans) -> NDArray[np.uint64]:
    """Each column as a line of 64-bit words. This is several times faster than `packbits` down an axis."""
    rows, width = passes.shape
    words = -(-rows // 64)
    padded = np.zeros((64 * words, width), np.uint8)
    padded[:rows] = passes
    octets = np.einsum("wbc,b->wc", padded.reshape(8 * words, 8, width), _BIT_VALUES)
    return np.ascontiguousarray(octets.T).view("<u8")


def make_problem(passes: ArrayLike, labels: ArrayLike, weights: Weights = None) -> Problem:
    """Check the input, scale the weights to integers and merge equal rows, in linear time."""
    truth, matrix = _booleans(labels, "labels"), _booleans(passes, "tests")
    if matrix.shape == (0,):
        matrix = matrix.reshape(len(truth), 0)
    if truth.ndim != 1 or matrix.ndim != 2 or len(matrix) != len(truth):
        raise InputError(f"tests of shape {matrix.shape} do not give one row for each of {truth.size} labels")
    masses, scale = whole_weights(weights, len(truth))
    merged_into, kept = merge_rows(matrix)
    signed, forced = np.where(truth, masses, -masses), 0
    if len(kept) < len(matrix):
        matrix, separate, signed = matrix.take(kept, axis=0), signed, np.zeros(len(kept), masses.dtype)
        np.add.at(signed, merged_into, separate)
        forced = (int(masses.sum()) - int(np.abs(signed).sum())) // 2
    factor = 1
    if weights is not None:
        factor = int(np.gcd.reduce(signed, initial=0)) or 1
        signed = _narrowed(signed // factor)
    return Problem(np.ascontiguousarray(matrix), signed, factor, forced, scale)


def whole_weights(weights: Weights, rows: int) -> tuple[Integers, int]:
    """The weights times their common denominator, and that denominator."""
    if weights is None:
        return np.ones(rows, np.int64), 1
    if (
        isinstance(weights, np.ndarray)
        and weights.shape == (rows,)
        and weights.dtype.kind in "iu"
        and weights.min(initial=0) >= 0
        and (rows * int(weights.max(initial=0))).bit_length() <= EXACT_BITS
    ):
        return weights.astype(np.int64), 1
    given = weights.tolist() if isinstance(weights, np.ndarray) else weights
    if len(given) != rows:
        raise InputError(f"there are {len(given)} weights for {rows} rows")
    for kind in set(map(type, given)):
        if not issubclass(kind, Rational):
            raise InputError(f"a weight must be an integer or a fraction, not a {kind.__name__}")
    scale = math.lcm(*{int(weight.denominator) for weight in given})
    whole = [int(weight.numerator) * (scale // int(weight.denominator)) for weight in given]
    if min(whole, default=0) < 0:
        raise InputError(f"the weight {min(given)} is negative")
    return _narrowed(np.array(whole, object)), scale


def _narrowed(numbers: Integers) -> Integers:
    return numbers.astype(np.int64) if int(np.abs(numbers).sum()).bit_length() <= EXACT_BITS else numbers


def _booleans(values: ArrayLike, name: str) -> Booleans:
    try:
        array = np.asarray(values)
    except ValueError as error:
        raise InputError(f"the rows of the {name} differ in length") from error
    if array.dtype == bool:
        return array
    ones: Booleans = array == 1
    if np.count_nonzero(ones) + np.count_nonzero(array == 0) != array.size:
        raise InputError(f"the {name} must be Booleans, or 0 and 1")
    return ones


def merge_rows(matrix: Booleans) -> tuple[Indices, Indices]:
    """The number of each row among the distinct rows, and a row as given for each of those."""
    if not matrix.size:
        return np.zeros(len(matrix), np.intp), np.zeros(min(1, len(matrix)), np.intp)
    packed = np.ascontiguousarray(np.packbits(matrix, axis=1))
    keys, rows = packed.view(f"V{packed.shape[1]}").ravel().tolist(), np.arange(len(matrix))
    last_rows = dict(zip(keys, range(len(keys)), strict=True))
    if len(last_rows) == len(keys):
        return rows, rows
    last = np.fromiter(map(last_rows.__getitem__, keys), np.intp, len(keys))
    kept = last == rows
    return kept.cumsum()[last] - 1, kept.nonzero()[0]


def _bits(flags: Booleans) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")
