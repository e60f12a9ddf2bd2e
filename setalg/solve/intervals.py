"""Irrational numbers that compare and round rigorously.

A number is a recipe for an enclosing interval at any precision. The precision grows until the
question is settled; an equality between irrational values never is, and raises `Undecided`.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from decimal import MAX_EMAX, MIN_EMIN, Context
from fractions import Fraction
from typing import Any, TypeAlias

from mpmath import libmp
from mpmath.libmp import libmpi

from setalg.errors import Undecided
from setalg.kernel.logic import budget
from setalg.kernel.logic.terms import Rational

Interval: TypeAlias = tuple[Any, Any]
"""The two ends, as mpmath's raw binary floats."""

_PRECISIONS = tuple(64 << step for step in range(10))
_EXACT_POWER_BITS = 1 << 16


@dataclass(frozen=True, eq=False)
class Real:
    """A real number. `exact` is its value while that is known to be rational.

    >>> math.ceil(ln(10**6) / (2 * Fraction(1, 6) ** 2)), exp(1) < Fraction(272, 100)
    (249, True)
    """

    interval: Callable[[int], Interval]
    exact: Fraction | None = None

    def __add__(self, other: Value) -> Real:
        return _binary(libmpi.mpi_add, Fraction.__add__, self, other)

    def __sub__(self, other: Value) -> Real:
        return _binary(libmpi.mpi_sub, Fraction.__sub__, self, other)

    def __mul__(self, other: Value) -> Real:
        if 0 in (self.exact, real(other).exact):
            return real(0)
        return _binary(libmpi.mpi_mul, Fraction.__mul__, self, other)

    def __truediv__(self, other: Value) -> Real:
        return self if self.exact == 0 else _binary(libmpi.mpi_div, Fraction.__truediv__, self, other)

    def __pow__(self, other: Value) -> Real:
        exponent = real(other).exact
        if exponent is None or exponent.denominator != 1:
            return exp(ln(self) * other)
        whole, base = exponent.numerator, self.exact
        if (
            base is not None
            and abs(whole) * (base.numerator * base.denominator).bit_length() <= _EXACT_POWER_BITS
        ):
            return real(base**whole)
        return Real(lambda bits: libmpi.mpi_pow_int(self.interval(bits), whole, bits))

    def __neg__(self) -> Real:
        return self * -1

    def __rsub__(self, other: Rational) -> Real:
        return real(other) - self

    def __rtruediv__(self, other: Rational) -> Real:
        return real(other) / self

    def __rpow__(self, other: Rational) -> Real:
        return real(other) ** self

    __radd__ = __add__
    __rmul__ = __mul__

    def __lt__(self, other: Value) -> bool:
        return (self - other).sign() < 0

    def __le__(self, other: Value) -> bool:
        return (self - other).sign() <= 0

    def __gt__(self, other: Value) -> bool:
        return (self - other).sign() > 0

    def __ge__(self, other: Value) -> bool:
        return (self - other).sign() >= 0

    def _narrowing(self) -> Iterator[Interval]:
        """Finite enclosures at growing precision. Whoever uses them all has met a tie."""
        for bits in _PRECISIONS:
            budget.spend()
            try:
                ends = self.interval(bits)
            except libmp.ComplexResult:
                continue
            if not {libmp.finf, libmp.fninf, libmp.fnan} & set(ends):
                yield ends
        raise Undecided(f"{_PRECISIONS[-1]} bits of interval arithmetic do not settle a comparison")

    def sign(self) -> int:
        """-1, 0 or 1."""
        if self.exact is not None:
            return (self.exact > 0) - (self.exact < 0)
        signs = ((libmp.mpf_sign(low), libmp.mpf_sign(high)) for low, high in self._narrowing())
        return next(int(low) for low, high in signs if low == high)

    def __floor__(self) -> int:
        if self.exact is not None:
            return math.floor(self.exact)
        floors = ([libmp.to_int(end, libmp.round_floor) for end in ends] for ends in self._narrowing())
        return next(int(low) for low, high in floors if low == high)

    def __ceil__(self) -> int:
        return -math.floor(-self)

    def enclosure(self, bits: int = 64) -> tuple[Fraction, Fraction]:
        """Rationals below and above the number, computed with `bits` binary digits."""
        if self.exact is not None:
            return self.exact, self.exact
        low, high = (Fraction(*map(int, libmp.to_rational(end))) for end in self.interval(bits))
        return low, high

    def decimal(self, digits: int = 4) -> str:
        """The number to `digits` significant digits, for display."""
        low, _ = self.interval(4 * digits + 256)
        context = Context(prec=digits, Emin=MIN_EMIN, Emax=MAX_EMAX)
        rounded = context.create_decimal(libmp.to_str(low, digits + 8)).normalize(context)
        return f"{rounded:f}" if -6 <= rounded.adjusted() < 12 else f"{rounded:e}"

    def __float__(self) -> float:
        return float(libmp.to_float(self.interval(256)[0]))


Value: TypeAlias = Real | Rational


def real(value: Value) -> Real:
    """`value` as a `Real`."""
    if isinstance(value, Real):
        return value
    top, bottom = value.numerator, value.denominator
    ways = (libmp.round_floor, libmp.round_ceiling)
    return Real(
        lambda bits: tuple(libmp.from_rational(top, bottom, bits, way) for way in ways), Fraction(value)
    )


def _binary(
    outward: Callable[[Interval, Interval, int], Interval],
    exact: Callable[[Fraction, Fraction], Fraction],
    left: Real,
    other: Value,
) -> Real:
    right = real(other)
    if left.exact is not None and right.exact is not None:
        return real(exact(left.exact, right.exact))
    return Real(lambda bits: outward(left.interval(bits), right.interval(bits), bits))


def _unary(outward: Callable[[Interval, int], Interval], value: Value) -> Real:
    return Real(lambda bits: outward(real(value).interval(bits), bits))


def ln(value: Value) -> Real:
    """The natural logarithm of a positive number."""
    return real(0) if real(value).exact == 1 else _unary(libmpi.mpi_log, value)


def exp(value: Value) -> Real:
    """e to the power of `value`."""
    return real(1) if real(value).exact == 0 else _unary(libmpi.mpi_exp, value)


def sqrt(value: Value) -> Real:
    """The square root of a number that is not negative."""
    if (square := real(value).exact) is not None:
        root = Fraction(math.isqrt(square.numerator), math.isqrt(square.denominator))
        if root * root == square:
            return real(root)
    return _unary(libmpi.mpi_sqrt, value)


def cos(value: Value) -> Real:
    """The cosine."""
    return _unary(libmpi.mpi_cos, value)


PI = Real(libmpi.mpi_pi)
