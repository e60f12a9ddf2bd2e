"""A normal form for sets of numbers, found without the solver at a cost that ignores the size of constants.

A linear condition on one variable cuts the line into finitely many segments, and is periodic on each.
"""

from __future__ import annotations

import math
import operator
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

from setalg.errors import Undecided
from setalg.kernel.logic import budget
from setalg.kernel.logic.terms import Number, Rational, Term, floor, is_algebraic, rational_value, sign
from setalg.kernel.records import record

MOST_CUTS = 5000
"""The most changes of membership that one period may have."""

Operation: TypeAlias = Callable[[bool, bool], bool]


class Cut(NamedTuple):
    """The place just before `value`, or just `after` it. Among integers every cut is before one."""

    tier: int
    value: Number
    after: bool = False


class _IrrationalCut(Cut):
    """It is compared by value, since √6 and √2·√3 differ in form."""

    def _order(self, other: Any) -> int:
        return int(self.tier - other.tier or sign(self.value - other.value) or self.after - other.after)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Cut) and self._order(other) == 0

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __lt__(self, other: Any) -> bool:
        return self._order(other) < 0

    def __le__(self, other: Any) -> bool:
        return self._order(other) <= 0

    def __gt__(self, other: Any) -> bool:
        return self._order(other) > 0

    def __ge__(self, other: Any) -> bool:
        return self._order(other) >= 0

    def __hash__(self) -> int:
        return hash((quotient(self.value * 2**32, 1), self.after))


BOTTOM, TOP = Cut(-1, 0), Cut(1, 0)
Span: TypeAlias = tuple[Cut, Cut]


def plain(value: Number) -> Number:
    """A number in the one form that compares and hashes as it should."""
    if isinstance(value, Term):
        rational = rational_value(value) if is_algebraic(value) else None
        return value.number if rational is None else rational
    return value.numerator if value.denominator == 1 else value


def quotient(value: Number, divisor: Rational) -> int:
    """⌊value/divisor⌋."""
    return int(floor(value / divisor).constant) if isinstance(value, Term) else value // divisor


def cut(value: Number, after: bool, whole: bool) -> Cut:
    """The cut beside a number, on the integers if `whole`."""
    if whole:
        return Cut(0, quotient(value, 1) + 1 if after else -quotient(-value, 1))
    value = plain(value)
    return (_IrrationalCut if isinstance(value, Term) else Cut)(0, value, after)


class Pattern(NamedTuple):
    """A periodic set: `initial` just before 0, and changing at each of `cuts` in [0, period)."""

    initial: bool
    cuts: tuple[Cut, ...] = ()
    period: Rational = 1

    def rank(self, place: Cut, *, strictly: bool = False) -> int:
        """The number of the first change past `place`; or at it or past it, if `strictly` before are counted."""
        turns = quotient(place.value, self.period)
        within = Cut(0, plain(place.value - turns * self.period), place.after)
        return turns * len(self.cuts) + (bisect_left if strictly else bisect_right)(self.cuts, within)

    def change(self, index: int) -> Cut:
        """The change with a number."""
        turns, at = divmod(index, len(self.cuts))
        return Cut(0, plain(self.cuts[at].value + turns * self.period), self.cuts[at].after)

    def before(self, index: int) -> bool:
        """Whether the stretch that ends at a change is in the set."""
        return self.initial != bool(index % 2)

    def __invert__(self) -> Pattern:
        return Pattern(not self.initial, self.cuts, self.period)


NOWHERE, EVERYWHERE = Pattern(False), Pattern(True)


def pattern(initial: bool, cuts: Sequence[Cut], period: Rational) -> Pattern:
    """The pattern, with its least period."""
    if not cuts:
        return Pattern(initial)
    for length in range(2, len(cuts), 2):
        if len(cuts) % length == 0:
            step = Fraction(period * length, len(cuts))
            pairs = zip(cuts, cuts[length:], strict=False)
            if all(a.after == b.after and plain(a.value + step) == b.value for a, b in pairs):
                return Pattern(
                    initial, tuple(cuts[:length]), step.numerator if step.denominator == 1 else step
                )
    return Pattern(initial, tuple(cuts), period)


def progression(offset: Number, step: Rational, whole: bool) -> Pattern:
    """offset + step·ℤ."""
    offset = plain(offset - quotient(offset, step) * step)
    if whole and offset == step - 1:
        return pattern(True, [Cut(0, 0), Cut(0, offset)] if offset else [], step)
    return Pattern(False, (cut(offset, False, whole), cut(offset, True, whole)), step)


def _residue(given: Pattern) -> int | None:
    """r, if the pattern is the integers r + period·ℤ."""
    if len(given.cuts) == 2 and isinstance(given.period, int):
        start = given.cuts[given.initial].value
        if isinstance(start, int) and given == progression(start, given.period, True):
            return start
    return None


def _combined(left: Pattern, right: Pattern, operation: Operation, whole: bool) -> Pattern:
    if not left.cuts and not right.cuts:
        return EVERYWHERE if operation(left.initial, right.initial) else NOWHERE
    if not left.cuts or not right.cuts:
        varying = left if left.cuts else right
        options = (varying.initial, not varying.initial)
        start, other = (
            operation(v, right.initial) if left.cuts else operation(left.initial, v) for v in options
        )
        return Pattern(start, varying.cuts, varying.period) if start != other else Pattern(start)
    ratio = Fraction(left.period, right.period)
    counts = len(left.cuts) * ratio.denominator, len(right.cuts) * ratio.numerator
    if sum(counts) > MOST_CUTS:
        return _sparse(left, right, operation, whole)
    sides = [
        {side.change(at) for at in range(count)} for side, count in zip((left, right), counts, strict=True)
    ]
    a, b, cuts = left.initial, right.initial, []
    state = initial = operation(a, b)
    for place in sorted(sides[0] | sides[1]):
        a, b = a != (place in sides[0]), b != (place in sides[1])
        if operation(a, b) != state:
            state = not state
            cuts.append(place)
    return pattern(initial, cuts, left.period * ratio.denominator)


def _sparse(left: Pattern, right: Pattern, operation: Operation, whole: bool) -> Pattern:
    """Combine two progressions, or their complements, by the Chinese remainder theorem."""
    sides = [
        next(
            ((r, inside) for inside in (True, False) if (r := _residue(p if inside else ~p)) is not None),
            None,
        )
        for p in (left, right)
    ]
    if whole and sides[0] and sides[1]:
        (r, a), (s, b), m, n = sides[0], sides[1], int(left.period), int(right.period)
        common = math.gcd(m, n)
        meet, usual = (s - r) % common == 0, operation(not a, not b)
        only_left = operation(a, not b) != usual and not (meet and common == n)
        only_right = operation(not a, b) != usual and not (meet and common == m)
        both = operation(a, b) != usual
        found = None
        if not only_left and not only_right:
            start = r + m * ((s - r) // common * pow(m // common, -1, n // common))
            found = progression(start, m * n // common, True) if meet and both else NOWHERE
        elif only_left != only_right and (both or not meet):
            found = progression(r, m, True) if only_left else progression(s, n, True)
        if found:
            return ~found if usual else found
    raise Undecided("the set has too long a period")


@record
class Line:
    """A set of numbers: each segment begins at a cut and follows a pattern. `whole` sets hold integers only."""

    whole: bool
    segments: tuple[tuple[Cut, Pattern], ...]

    @cached_property
    def _starts(self) -> list[Cut]:
        return [*(start for start, _ in self.segments), TOP]

    def __and__(self, other: Line) -> Line:
        return self.combined(other, operator.and_)

    def __or__(self, other: Line) -> Line:
        return self.combined(other, operator.or_)

    def __sub__(self, other: Line) -> Line:
        return self.combined(other, operator.gt)

    def __invert__(self) -> Line:
        return Line(self.whole, tuple((start, ~shape) for start, shape in self.segments))

    def __bool__(self) -> bool:
        return next(self.spans(), None) is not None

    def combined(self, other: Line, operation: Operation) -> Line:
        """The numbers at which `operation` holds of the two memberships."""
        budget.spend()
        left, right = dict(self.segments), dict(other.segments)
        a, b, segments = NOWHERE, NOWHERE, []
        for start in sorted([*left, *(start for start in right if start not in left)]):
            a, b = left.get(start, a), right.get(start, b)
            segments.append((start, _combined(a, b, operation, self.whole)))
        return line(self.whole, segments)

    def stretches(self) -> Iterator[tuple[Cut, Cut, Pattern]]:
        """The segments, with both their ends."""
        for at, (start, shape) in enumerate(self.segments):
            yield start, self._starts[at + 1], shape

    def spans(self, start: Cut = BOTTOM) -> Iterator[Span]:
        """The intervals of the set from `start` upwards. An endless periodic beginning is one span from BOTTOM."""
        for at in range(bisect_right(self._starts, start) - 1, len(self.segments)):
            low, high, shape = max(start, self._starts[at]), self._starts[at + 1], self.segments[at][1]
            if not shape.cuts or low == BOTTOM:
                yield from [(low, high)] if shape != NOWHERE else []
                continue
            index = shape.rank(low)
            while low < high:
                end = min(shape.change(index), high)
                yield from [(low, end)] if shape.before(index) else []
                low, index = end, index + 1

    def first(self, start: Cut = BOTTOM) -> Cut:
        """Where the set begins, from `start` upwards; TOP if it does not."""
        return next(self.spans(start), (TOP, TOP))[0]

    def last(self, end: Cut = TOP) -> Cut:
        """Where the set ends, from `end` downwards; BOTTOM if it does not."""
        for at in reversed(range(bisect_left(self._starts, end))):
            low, high, shape = self._starts[at], min(end, self._starts[at + 1]), self.segments[at][1]
            if shape == NOWHERE:
                continue
            if not shape.cuts or high == TOP or shape.before(index := shape.rank(high, strictly=True)):
                return high
            if shape.change(index - 1) > low:
                return shape.change(index - 1)
        return BOTTOM

    def points(self, most: int) -> list[Number] | None:
        """The members in order, if they are at most `most`."""
        found: list[Number] = []
        for low, high in self.spans():
            width = plain(high.value - low.value)
            if low.tier or high.tier or (width and not self.whole):
                return None
            count = quotient(width, 1) if self.whole else 1
            if len(found) + count > most:
                return None
            found += [low.value + step for step in range(count)]
        return found


def line(whole: bool, segments: Iterable[tuple[Cut, Pattern]]) -> Line:
    """The set with these segments, without empty or repeated ones."""
    kept: list[tuple[Cut, Pattern]] = []
    for start, shape in segments:
        if kept and kept[-1][0] == start:
            kept.pop()
        if start != TOP and (not kept or kept[-1][1] != shape):
            kept.append((start, shape))
    return Line(whole, tuple(kept))


def covering(whole: bool, spans: Iterable[Span], shape: Pattern = EVERYWHERE) -> Line:
    """The part of a pattern within ascending, disjoint spans."""
    ends = (end for low, high in spans if low < high for end in ((low, shape), (high, NOWHERE)))
    return line(whole, [(BOTTOM, NOWHERE), *ends])


def folded(lines: Sequence[Line], operation: Operation) -> Line:
    """Combine several sets, half by half."""
    if len(lines) == 1:
        return lines[0]
    middle = len(lines) // 2
    return folded(lines[:middle], operation).combined(folded(lines[middle:], operation), operation)
