"""Integer bounds on π, on radicals and on the roots of polynomials, at any scale. No float is used.

A polynomial is the sequence of its rational coefficients, from the constant upwards.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import pairwise
from typing import TypeAlias

from setalg.kernel.logic import budget

Rational: TypeAlias = int | Fraction


@cache
def around_pi(scale: int) -> tuple[int, int]:
    """Machin's π = 16·arctan(1/5) − 4·arctan(1/239). Each summand, and each series' rest, errs by less than 1."""
    count = scale.bit_length() // 4 + 2
    near = sum(
        (-1) ** at * weight * scale // ((2 * at + 1) * base ** (2 * at + 1))
        for weight, base in ((16, 5), (-4, 239))
        for at in range(count)
    )
    return near - 2, near + 2 * count + 2


def integer_root(number: int, degree: int) -> int:
    """The greatest integer whose power `degree` is at most `number`, by Newton's method; 0 below 0.

    >>> integer_root(26, 3), integer_root(27, 3)
    (2, 3)
    """
    if number <= 0 or degree == 2:
        return math.isqrt(max(number, 0))
    guess = 1 << -(-number.bit_length() // degree)
    while (better := ((degree - 1) * guess + number // guess ** (degree - 1)) // degree) < guess:
        budget.spend()
        guess = better
    return guess


def value_at(polynomial: Sequence[Rational], point: Rational) -> Rational:
    """The polynomial's value, by Horner's rule."""
    result: Rational = 0
    for coefficient in reversed(polynomial):
        result = result * point + coefficient
    return result


def shifted(polynomial: Sequence[Rational], step: Rational) -> list[Rational]:
    """p(x + step)."""
    result = list(polynomial)
    for done in range(len(result)):
        budget.spend()
        for at in reversed(range(done, len(result) - 1)):
            result[at] += step * result[at + 1]
    return result


def isolates(polynomial: Sequence[Rational], low: Rational, high: Rational) -> bool:
    """Whether Descartes' rule of signs shows that [low, high] holds just one root: a simple one, inside it.

    The roots in the open interval are the positive roots of (1 + x)ⁿ·p(low + (high − low)/(1 + x)).

    >>> isolates((-1, -1, 0, 0, 0, 1), 1, 2), isolates((-2, 0, 1), -2, 2)
    (True, False)
    """
    if low >= high or value_at(polynomial, low) * value_at(polynomial, high) >= 0:
        return False
    stretched = [a * (high - low) ** power for power, a in enumerate(shifted(polynomial, low))]
    signs = [a > 0 for a in shifted(stretched[::-1], 1) if a]
    return sum(before != after for before, after in pairwise(signs)) == 1


@lru_cache(maxsize=1024)
def around_root(
    polynomial: tuple[Rational, ...], low: Rational, high: Rational, scale: int
) -> tuple[int, int]:
    """Integers around scale times the root that the interval isolates, by bisection."""
    common, degree = math.lcm(*(a.denominator for a in polynomial)), len(polynomial) - 1
    scaled = [int(a * common) * scale ** (degree - power) for power, a in enumerate(polynomial)]
    below, above, rising = math.floor(low * scale), math.ceil(high * scale), value_at(polynomial, low) < 0
    while above - below > 1:
        budget.spend()
        middle = (below + above) // 2
        below, above = (middle, above) if (value_at(scaled, middle) < 0) == rising else (below, middle)
    return below, above
