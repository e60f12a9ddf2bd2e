"""The compiled search at depths three and four, on bit sets. `depth_two.py` states the mathematics.

`bits[word, column]` holds up to 64 rows of one weight, `weights[groups[word]]`; groups g and g ^ 1
have opposite weights. Column 0 is the test that every row passes, so it marks the bits in use, and
its correlations are the cⱼ. Matrices are filled up to the diagonal, in strips of 8 columns.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba.extending import intrinsic
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
F = TypeVar("F", bound=Callable[..., Any])

_ONE = np.uint64(1)
_CACHED_WORDS = 32


def _entry_point(function: F) -> F:
    return cast(F, numba.njit(cache=True, nogil=True, error_model="numpy", no_cfunc_wrapper=True)(function))


def _helper(function: F) -> F:
    return cast(F, numba.njit(error_model="numpy", no_cpython_wrapper=True, no_cfunc_wrapper=True)(function))


def _count_bits(context: Any, word: Any) -> Any:
    return numba.int64(numba.uint64), lambda context, builder, signature, arguments: builder.ctpop(
        arguments[0]
    )


_popcount: Callable[[Any], int] = intrinsic(_count_bits)


@_helper
def _append(
    source: Array, word: Any, mask: Any, group: Any, bits: Array, groups: Array, state: Array
) -> None:
    """Squeeze the rows `mask` of one word together, and add them to the open word of `group`.

    `state` holds each group's open word, and last the number of words. The last line of `bits` is scratch.
    """
    width, spare, gaps, size = bits.shape[1], len(bits) - 1, ~mask << _ONE, _popcount(mask)
    for column in range(width):
        bits[spare, column] = source[word, column] & mask
    # In round r, the bits that have an odd multiple of 2^r gaps below them move down by 2^r.
    for power in range(6):
        odd = gaps
        for reach in range(6):
            odd ^= odd << np.uint64(1 << reach)
        moving, distance = odd & mask, np.uint64(1 << power)
        mask, gaps = (mask ^ moving) | (moving >> distance), gaps & ~odd
        if moving:
            for column in range(width):
                moved = bits[spare, column] & moving
                bits[spare, column] = (bits[spare, column] ^ moved) | (moved >> distance)
    target = state[group]
    used = _popcount(bits[target, 0]) if target >= 0 else 64
    if used < 64:
        for column in range(width):
            bits[target, column] |= bits[spare, column] << np.uint64(used)
    if used + size > 64:
        target = state[group] = state[-1]
        state[-1] += 1
        groups[target] = group
        for column in range(width):
            bits[target, column] = bits[spare, column] >> np.uint64(64 - used)


@_helper
def _correlate(
    matrix: Array, keep: Any, bits: Array, groups: Array, weights: Array, words: int, line: Array
) -> None:
    """Set `matrix` to `keep` times itself plus the correlations of the first `words` words."""
    for first in range(0, max(words, 1), _CACHED_WORDS):
        last, balance = min(words, first + _CACHED_WORDS), 0
        for word in range(first, last):
            balance += weights[groups[word]] * _popcount(bits[word, 0])
        kept = matrix.dtype.type(-1 if keep or first else 0)
        for i in range(len(matrix)):
            width = (i | 7) + 1
            for j in range(width):
                line[j] = 0
            for word in range(first, last):
                own, weight = bits[word, i], weights[groups[word]]
                for j in range(width):
                    line[j] += weight * _popcount(own ^ bits[word, j])
            for j in range(width):
                matrix[i, j] = (matrix[i, j] & kept) + balance - 2 * line[j]


@_helper
def _gain(matrix: Array, lines: Array) -> int:
    """The greatest maxⱼ |cⱼ + cᵢⱼ| + maxⱼ |cⱼ − cᵢⱼ| over all i. `lines[1:]` is left with the maxima."""
    narrow, size = matrix.dtype.type, len(matrix)
    single, plus, minus = lines[0], lines[1], lines[2]
    for j in range(size):
        single[j], plus[j], minus[j] = matrix[j, 0], 0, 0
    for i in range(size):
        own, most_plus, most_minus = single[i], narrow(0), narrow(0)
        for j in range((i | 7) + 1):
            pair = matrix[i, j]
            most_plus = max(most_plus, narrow(abs(narrow(single[j] + pair))))
            most_minus = max(most_minus, narrow(abs(narrow(single[j] - pair))))
            plus[j] = max(plus[j], narrow(abs(narrow(own + pair))))
            minus[j] = max(minus[j], narrow(abs(narrow(own - pair))))
        plus[i], minus[i] = max(plus[i], most_plus), max(minus[i], most_minus)
    gain = 0
    for i in range(size):
        gain = max(gain, plus[i] + minus[i])
    return gain


@_helper
def _distances(bits: Array, groups: Array, weights: Array, column: Any, out: Array) -> None:
    """The weight of the rows on which each column differs from `column`."""
    for j in range(len(out)):
        out[j] = 0
    for word in range(len(bits)):
        own, weight = bits[word, column], abs(weights[groups[word]])
        for j in range(len(out)):
            out[j] += weight * _popcount(own ^ bits[word, j])


@_helper
def _spread(
    bits: Array, groups: Array, weights: Array, total: int, failing: Array, column: int, no: int, yes: int,
    lower: Array, line: Array,
) -> None:  # fmt: skip
    """Raise the bounds of all sides from those of one column's. `failing` is the weight that fails each column.

    The least error on S′ is at least that on S minus the weight of S ∖ S′.
    """
    _distances(bits, groups, weights, column, line)
    no_weight = failing[column]
    for j in range(lower.shape[1]):
        neither = (no_weight + failing[j + 1] - line[j + 1]) >> 1
        only_other, only_this = no_weight - neither, failing[j + 1] - neither
        lower[0, j] = max(lower[0, j], no - only_other, yes - (total - no_weight - only_this))
        lower[1, j] = max(lower[1, j], no - neither, yes - only_this)


@_entry_point
def masks_of(owners: Array, members: Array) -> Array:
    """The bits of each word that stand for rows in `members`. `owners[word, bit]` is the row of a bit."""
    masks = np.empty(len(owners), np.uint64)
    for word in range(len(owners)):
        mask = np.uint64(0)
        for bit in range(64):
            row = owners[word, bit]
            mask |= np.uint64((members[row >> 3] >> (row & 7)) & 1) << np.uint64(bit)
        masks[word] = mask
    return masks


@_entry_point
def prepare(
    source: Array, source_groups: Array, weights: Array, masks: Array, offered: Array
) -> tuple[Array, Array, Array, Array, Array, int, Array]:
    """Pack the rows in `masks`, keep the first of the offered columns for each cut, and solve depth two.

    Returns the bits, their groups, the matrix, each column's place in `offered`, the column 2c or the
    opposite 2c + 1 that each offered test equals, the total weight, and the least error under each root.
    """
    width = len(offered) + 1
    wide = np.empty((len(source) + 1, width), np.uint64)
    groups = np.empty(len(source), np.int64)
    picked = np.empty((1, width), np.uint64)
    state = np.empty(len(weights) + 1, np.int64)
    for group in range(len(weights)):
        state[group] = -1
    state[-1] = 0
    for word in range(len(source)):
        mask = masks[word]
        if mask:
            picked[0, 0] = mask
            for j in range(1, width):
                picked[0, j] = source[word, offered[j - 1]]
            _append(picked, np.int64(0), mask, source_groups[word], wide, groups, state)
    words = state[-1]

    # Equal and opposite columns get equal hashes once each is flipped to fail on the first row.
    hashes = np.empty(width, np.uint64)
    kept, twins = np.empty(width, np.int64), np.empty(width, np.int64)
    for j in range(width):
        hashes[j] = 0
    for word in range(words):
        for j in range(width):
            flipped = wide[word, j] ^ (wide[word, 0] * (wide[0, j] & _ONE))
            hashes[j] = (hashes[j] ^ (hashes[j] >> np.uint64(29)) ^ flipped) * np.uint64(0x9E3779B97F4A7C15)
    count = 0
    for j in range(width):
        twins[j] = 2 * count
        for column in range(count):
            if hashes[column] == hashes[j]:
                opposite, differ = (wide[0, j] ^ wide[0, kept[column]]) & _ONE, np.uint64(0)
                for word in range(words):
                    differ |= wide[word, j] ^ wide[word, kept[column]] ^ (wide[word, 0] * opposite)
                if not differ:
                    twins[j] = 2 * column + np.int64(opposite)
                    break
        if twins[j] == 2 * count:
            hashes[count], kept[count] = hashes[j], j
            count += 1

    size = ((count - 1) | 7) + 1
    bits = np.empty((words, size), np.uint64)
    total = 0
    for word in range(words):
        total += abs(weights[groups[word]]) * _popcount(wide[word, 0])
        for column in range(size):
            bits[word, column] = wide[word, kept[column] if column < count else 0]
    matrix = np.empty((size, size), weights.dtype)
    _correlate(matrix, np.int64(0), bits, groups, weights, words, np.empty(size, np.int64))
    lines = np.empty((3, size), weights.dtype)
    _gain(matrix, lines)
    errors = np.empty(count, np.int64)
    for column in range(count):
        errors[column] = (2 * total - lines[1, column] - lines[2, column]) // 4
    return bits, groups, matrix, kept[1:count], twins[1:], total, errors


@_entry_point
def report(lower: Array, twins: Array, whole_error: int, known: Array) -> None:
    """Write the bounds for the sides of every offered test into `known`. A test that cuts nothing has one side."""
    for place in range(len(twins)):
        column, opposite = twins[place] >> 1, twins[place] & 1
        for side in range(2):
            known[side ^ opposite, place] = lower[side, column - 1] if column else side * whole_error


@_entry_point
def scan(
    bits: Array, groups: Array, weights: Array, whole: Array, total: int, lower: Array, start: int, stop: int,
    limit: int, floor: int,
) -> tuple[int, int]:  # fmt: skip
    """The least error below `limit` at depth three with a root in `start..stop`, and the first such root.

    Raises the bounds `lower[side, column − 1]`. The matrix of one side is built afresh or from that
    of the last side solved, whichever adds fewer rows; the other side's is the rest of the whole.
    """
    words, size = bits.shape
    near, far = np.empty((size, size), whole.dtype), np.empty((size, size), whole.dtype)
    lines = np.empty((3, size), whole.dtype)
    line, failing = np.empty(size, np.int64), np.empty(size, np.int64)
    change = np.empty((words + len(weights) + 1, size), np.uint64)
    change_groups, state = np.empty(len(change), np.int64), np.empty(len(weights) + 1, np.int64)
    held = np.empty(words, np.uint64)
    rows = 0
    for word in range(words):
        held[word] = 0
        rows += _popcount(bits[word, 0])
    _distances(bits, groups, weights, np.int64(0), failing)
    best = 0
    for column in range(start, stop):
        if limit <= floor:
            break
        if lower[0, column - 1] + lower[1, column - 1] >= limit:
            continue
        passing = moved = 0
        for word in range(words):
            passing += _popcount(bits[word, column])
            moved += _popcount(bits[word, column] ^ held[word])
        keep = np.int64(min(moved, rows - moved) < min(passing, rows - passing))
        side = np.int64(2 * (moved if keep else passing) <= rows)
        for group in range(len(weights)):
            state[group] = -1
        state[-1] = 0
        for word in range(words):
            old = held[word] if keep else np.uint64(0)
            new = held[word] = bits[word, column] if side else bits[word, column] ^ bits[word, 0]
            for leaving in range(2):
                if mask := (old & ~new if leaving else new & ~old):
                    _append(bits, word, mask, groups[word] ^ leaving, change, change_groups, state)
        _correlate(near, keep, change, change_groups, weights, state[-1], line)
        for i in range(size):
            for j in range((i | 7) + 1):
                far[i, j] = whole[i, j] - near[i, j]
        no_weight = failing[column]
        yes_weight = total - no_weight
        yes = (2 * yes_weight - _gain(near if side else far, lines)) // 4
        no = (2 * no_weight - _gain(far if side else near, lines)) // 4
        if yes + no < limit:
            limit, best = yes + no, column
        _spread(bits, groups, weights, total, failing, column, no, yes, lower, line)
    return limit, best


@_helper
def _at_depth_three(
    source: Array, source_groups: Array, weights: Array, masks: Array, offered: Array, known: Array,
    upper: int, floor: int,
) -> int:  # fmt: skip
    """The least error on the rows in `masks` if it is below `upper`, and otherwise a bound of at least that."""
    bits, groups, matrix, kept, twins, total, errors = prepare(source, source_groups, weights, masks, offered)
    lower, shallower = np.empty((2, len(kept)), np.int64), errors[0]
    for j in range(len(kept)):
        lower[0, j], lower[1, j] = known[0, kept[j] - 1], known[1, kept[j] - 1]
        shallower = min(shallower, errors[j + 1])
    first: Any = np.int64(1)  # For a literal, numba would compile `scan` a second time.
    limit = min(upper, shallower)
    error, _ = scan(bits, groups, weights, matrix, total, lower, first, len(errors), limit, floor)
    report(lower, twins, shallower, known)
    bound = shallower
    for j in range(len(kept)):
        bound = min(bound, lower[0, j] + lower[1, j])
    return error if error < upper else max(upper, bound)


@_entry_point
def try_root(
    bits: Array, groups: Array, weights: Array, total: int, lower: Array, pairs: Array, column: int, limit: int
) -> int:  # fmt: skip
    """The least error at depth four under one root if it is below `limit`, and otherwise a bound of at least that.

    Raises `lower`, and the bounds `pairs[side, column − 1, side′, column′ − 1]` at depth two.
    """
    count, own = lower.shape[1], column - 1
    line, failing = np.empty(bits.shape[1], np.int64), np.empty(bits.shape[1], np.int64)
    offered, masks, errors = np.empty(count, np.int64), np.empty(len(bits), np.uint64), np.empty(2, np.int64)
    _distances(bits, groups, weights, np.int64(0), failing)
    errors[0], errors[1] = lower[0, own], lower[1, own]
    heavier = np.int64(2 * failing[column] < total)
    for side in (heavier, 1 - heavier):
        if errors[0] + errors[1] >= limit:
            break
        known = pairs[side, own]
        for j in range(count):
            offered[j] = j + 1
            for other in range(2):
                known[other, j] = max(known[other, j], pairs[other, j, side, own])
        for word in range(len(bits)):
            masks[word] = bits[word, column] if side else bits[word, column] ^ bits[word, 0]
        room = limit - errors[1 - side]
        errors[side] = _at_depth_three(bits, groups, weights, masks, offered, known, room, errors[side])
    _spread(bits, groups, weights, total, failing, column, errors[0], errors[1], lower, line)
    return int(errors[0] + errors[1])
