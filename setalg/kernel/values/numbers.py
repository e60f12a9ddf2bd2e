"""Numbers as the values of functions, which may be infinite or known only within bounds."""

from __future__ import annotations

import math
from fractions import Fraction
from typing import Any, TypeAlias

from setalg.kernel.logic.formulas import eq, holds, le, lt
from setalg.kernel.logic.terms import Term
from setalg.kernel.values.questions import Infinity

Bounds: TypeAlias = tuple[Any, Any]
"""The least and the greatest value that a number can still have. Either may be infinite."""

_COMPARISONS = {"==": eq, "<=": le, "<": lt}


def bare(value: Any) -> Any:
    """A number as Python has it: a rational term as an int or a Fraction, and ∞ as a float."""
    if isinstance(value, Infinity):
        return value.sign * math.inf
    if isinstance(value, Fraction) and value.denominator == 1:
        return value.numerator
    return value.number if isinstance(value, Term) else value


def is_number(value: Any) -> bool:
    """Whether a bare value is a number, which may be infinite."""
    return type(value) in (int, Fraction, Term, float)


def compare_numbers(operator: str, left: Any, right: Any) -> bool:
    """An exact comparison. Raises `Undecided` for constants that cannot be evaluated exactly."""
    if isinstance(left, float) or isinstance(right, float):
        left, right = ((1 if side > 0 else -1) if isinstance(side, float) else 0 for side in (left, right))
    return holds(_COMPARISONS[operator](left, right), {})


def compare_bounds(operator: str, left: Bounds, right: Bounds) -> bool | None:
    """The comparison of two numbers that are known within intervals, if the intervals settle it.

    >>> compare_bounds("<=", (2, 2), (3, math.inf)), compare_bounds("<", (3, 3), (3, math.inf))
    (True, None)
    """
    if operator == "==":
        apart = compare_numbers("<", left[1], right[0]) or compare_numbers("<", right[1], left[0])
        return False if apart else True if len({*left, *right}) == 1 else None
    if compare_numbers(operator, left[1], right[0]):
        return True
    return None if compare_numbers(operator, left[0], right[1]) else False
