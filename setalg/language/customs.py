"""What a mathematician would take a text to suggest. The reader does not guess, and the printer avoids it."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from setalg.kernel.logic.terms import Number
from setalg.kernel.reading.operators import Op

INDICES = frozenset("ijkmn")
"""The letters that custom keeps for integers."""
TOLERANCES = frozenset({"ε", "δ", "eps", "epsilon", "delta"})
"""The names that it keeps for small real numbers."""
INTERVALS = (Op.CLOSED, Op.OPEN, Op.LEFT_OPEN, Op.RIGHT_OPEN)
"""The sets that have a length, which is also written with bars."""


def are_powers(values: Sequence[Number | None]) -> bool:
    """Whether the items are squares or cubes and the first two are neighbours, as in {1, 4, ..., 100}."""
    for degree in (2, 3):
        roots = {root**degree: root for root in range(1, 101)}
        found = [roots.get(value, 0) if isinstance(value, int) else 0 for value in values]
        if all(found) and found[1] == found[0] + 1:
            return True
    return False


def are_fractions_in_step(values: Sequence[Number | None]) -> bool:
    """Whether numerator and denominator grow together, at first by one, as in {1/2, 2/3, ..., 9/10}."""
    found = [value for value in values if isinstance(value, Fraction)]
    if len(found) < len(values) or found[1].denominator != found[0].denominator + 1:
        return False
    return len({value.denominator - value.numerator for value in found}) == 1


def may_be_geometric(first: int, second: int, last: int) -> bool:
    """Whether a constant ratio leads to the last item as well, as in {2, 4, ..., 1024} and {3, 6, ..., 96}.

    A step of 1 only counts. Dots hardly stand for a single item, unless all are powers of the ratio.
    """
    if not 0 < first < second - 1 or second % first:
        return False
    ratio, item, steps = second // first, second, 1
    while item < last:
        item, steps = item * ratio, steps + 1
    return item == last and steps >= (3 if first in (1, ratio, ratio**2) else 4)


def grow_by_digits(first: int, second: int, last: int) -> bool:
    """Whether each item may be the one before with a digit added, as in {1, 11, ..., 1111} and {1, 5, ..., 625}.

    The digit is any in base ten, or 0 in another base above four.
    """
    for base, digit in ((10, second - 10 * first), divmod(second, first)):
        if 0 <= digit < (10 if base == 10 else 1) and base > 4:
            item = second
            while item < last:
                item = base * item + digit
            if item == last:
                return True
    return False
