"""The numbers between 0 and 1 that a user gives: errors, advantages and confidences."""

from __future__ import annotations

import math
from fractions import Fraction

from setalg.errors import InputError
from setalg.kernel.logic.terms import Rational

_DENOMINATOR = 10**6


def as_meant(value: object) -> object:
    """A float that is the rounding of a simple fraction, as that fraction. Anything else is returned as it is.

    >>> as_meant(1 / 3), as_meant(0.1), as_meant(0.3333333333)
    (Fraction(1, 3), Fraction(1, 10), 0.3333333333)
    """
    if not (isinstance(value, float) and math.isfinite(value) and abs(value) <= 1):
        return value
    simple = Fraction(value).limit_denominator(_DENOMINATOR)
    return simple if float(simple) == value else value


def check_error(error: Rational) -> None:
    """Insist on an error from 0 to 1."""
    if not 0 <= error <= 1:
        raise InputError(f"ε must lie between 0 and 1, not {error}")


def check_advantage(advantage: Rational) -> None:
    """Insist on a γ strictly between 0 and ½."""
    if not 0 < advantage < Fraction(1, 2):
        raise InputError(f"γ must lie strictly between 0 and 1/2, not {advantage}")


def check_share(name: str, value: Rational) -> None:
    """Refuse an ε or a δ outside (0, 1)."""
    if not 0 < value < 1:
        raise InputError(f"{name} must lie strictly between 0 and 1, not {value}")
