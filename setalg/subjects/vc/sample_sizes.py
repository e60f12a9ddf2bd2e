"""How many samples suffice, rounded by interval arithmetic. The bounds are those of the VC notes, Theorem 9."""

from __future__ import annotations

import math
from collections.abc import Callable
from fractions import Fraction

from setalg.errors import InputError
from setalg.kernel.logic.terms import Rational
from setalg.solve.intervals import Real, ln, real
from setalg.subjects.proportions import check_share


def _checked(dimension: int, epsilon: Rational, delta: Rational) -> Fraction:
    """8/ε², the scale of every bound on representative samples."""
    check_share("ε", epsilon)
    check_share("δ", delta)
    if dimension < 0:
        raise InputError(f"a sample size needs a VC dimension of at least 0, not {dimension}")
    return 8 / Fraction(epsilon) ** 2


def log_sauer(size: int, dimension: int) -> Real:
    """The logarithm of (em/d)^d, which is taken as 1 for d = 0."""
    return dimension * (1 + ln(Fraction(size, dimension))) if dimension else real(0)


def satisfies_bound(size: int, dimension: int, epsilon: Rational, delta: Rational) -> bool:
    """Bound (10): 2m ≥ d and 4·(2em/d)^d·exp(−ε²m/8) ≤ δ."""
    scale = _checked(dimension, epsilon, delta)
    return (
        2 * size >= dimension and scale * (log_sauer(2 * size, dimension) + ln(4 / Fraction(delta))) <= size
    )


def closed_form(dimension: int, epsilon: Rational, delta: Rational) -> int:
    """Claim III: m ≥ a·ln m + b holds from 2a·ln a on if b ≤ 0, and otherwise from 4a·ln 2a + 4b on.

    >>> closed_form(1, Fraction(1, 10), Fraction(1, 20))
    43050
    """
    scale = _checked(dimension, epsilon, delta)
    a, b = scale * dimension, scale * (log_sauer(2, dimension) + ln(4 / Fraction(delta)))
    if b <= 0:
        return math.ceil(2 * a * ln(a))
    return math.ceil(4 * b + (4 * a * ln(2 * a) if a else 0))


def _least_fixed_point(start: int, needed: Callable[[int], Real]) -> int:
    """The least m ≥ start with needed(m) ≤ m. As `needed` never falls, no m below needed(start) can serve."""
    size = start
    while (more := math.ceil(needed(size))) > size:
        size = more
    return size


def least_by_bound(dimension: int, epsilon: Rational, delta: Rational) -> int:
    """The least m ≥ d/2 that satisfies bound (10).

    >>> least_by_bound(1, Fraction(1, 10), Fraction(1, 20))
    12401
    """
    scale, confidence = _checked(dimension, epsilon, delta), ln(4 / Fraction(delta))
    return _least_fixed_point(max(1, dimension), lambda m: scale * (log_sauer(2 * m, dimension) + confidence))


def least_by_growth(growth: Callable[[int], int], epsilon: Rational, delta: Rational) -> int:
    """The least m with 4·τ(2m)·exp(−ε²m/8) ≤ δ, for a τ that never falls and grows like a polynomial."""
    scale = _checked(0, epsilon, delta)
    return _least_fixed_point(0, lambda m: scale * ln(4 * (growth(2 * m) if m else 1) / Fraction(delta)))


def _log2(value: Fraction) -> Real:
    whole = value.numerator.bit_length() - 1
    return real(whole) if value == 1 << whole else ln(value) / ln(2)


def net_size(dimension: int, epsilon: Rational, delta: Rational) -> int:
    """(4·log₂(2/δ) + 8d·log₂(13/ε))/ε, from Blumer, Ehrenfeucht, Haussler and Warmuth (1989).

    >>> net_size(2, Fraction(1, 10), Fraction(1, 20))
    1337
    """
    _checked(dimension, epsilon, delta)
    return math.ceil(
        (4 * _log2(2 / Fraction(delta)) + 8 * dimension * _log2(13 / Fraction(epsilon))) / epsilon
    )
