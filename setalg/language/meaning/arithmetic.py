"""Exact arithmetic on terms, within the limits, with a risk recorded wherever a value may be undefined."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from fractions import Fraction

from setalg import limits
from setalg.errors import InputError, Undecided
from setalg.kernel.logic import terms
from setalg.kernel.logic.budget import spend
from setalg.kernel.logic.formulas import FALSE, TRUE, Formula, all_of, eq, le, lt, negate
from setalg.kernel.logic.terms import Number, Sort, Term
from setalg.language.meaning.environment import Env, Meaning, as_number
from setalg.language.meaning.regions import has_sort
from setalg.language.syntax import Node

_BITS = math.ceil(limits.DIGITS * math.log2(10))
_MONOMIALS = 100_000
"""The most products of monomials that one multiplication may expand to."""


class InfiniteSize(Exception):
    """A condition such as `size(A) % 2 == 0` has no meaning for an infinite set, so none satisfies it."""


def _too_long(node: Node) -> InputError:
    return node.error(f"this number is longer than the limit of {limits.DIGITS:,} digits")


def literal(node: Node) -> Number:
    """The exact value of digits such as `12`, `0.1` or `1e9`."""
    text = node.text
    if len(text) > limits.DIGITS:
        raise _too_long(node)
    if text[0] == "0" and text[1:2].isdigit():
        raise node.error(
            f"{text} starts with a zero", "Write a large number without commas, as in 10000 or 10^4."
        )
    if text.isdigit():
        return int(text)
    if abs(int(text.lower().partition("e")[2] or 0)) > limits.DIGITS:
        raise _too_long(node)
    return plain(Fraction(text), node)


def plain(value: Number, node: Node) -> Number:
    """The value as an integer or a fraction where it is one, checked against the limits."""
    value = value.number if isinstance(value, Term) else value
    for monomial, coefficient in value.parts if isinstance(value, Term) else [((), value)]:
        if max(coefficient.numerator.bit_length(), coefficient.denominator.bit_length()) > _BITS:
            raise _too_long(node)
        if len(monomial) > limits.DEGREE:
            raise node.error(f"the degree of this term is past the limit of {limits.DEGREE}")
    return value.numerator if isinstance(value, Fraction) and value.denominator == 1 else value


def multiply(left: Number, right: Number, node: Node) -> Number:
    if isinstance(left, Term) and isinstance(right, Term):
        spend()
        if len(left.parts) * len(right.parts) > _MONOMIALS:
            raise node.error(f"this product expands past the limit of {_MONOMIALS:,} summands")
    return plain(left * right, node)


def require(bad: Formula, env: Env, node: Node, trouble: str) -> None:
    """Refuse at once what is always undefined, and record the rest."""
    if bad == TRUE:
        raise node.error(trouble)
    env.risk(bad, node, trouble)


def _is_positive_factor(factor: terms.Factor) -> bool:
    if isinstance(factor, terms.Var):
        return False
    inherits = factor.function in ("power", "sqrt", "inverse") and _is_positive(factor.arguments[0])
    return inherits or factor.function in ("pi", "exp", "factorial")


def _is_positive(value: Number) -> bool:
    """Whether the value is plainly positive, as π, 2ⁿ and 1 + exp(x) are. The solver cannot tell."""
    parts = terms.term(value).parts
    return bool(parts) and all(
        scale > 0 and all(map(_is_positive_factor, monomial)) for monomial, scale in parts
    )


def _same_sign(value: Number) -> Number:
    """The value without the positive factors that all its summands share: π²n² has the sign of n²."""
    if not isinstance(value, Term) or not value.parts:
        return value
    for factor in set(filter(_is_positive_factor, value.parts[0][0])):
        if len(powers := [power for power in value.powers(factor) if power]) == 1:
            value = powers[0]
    return value


def _possibly(bad: Formula, *excuses: Number) -> Formula:
    """`bad`, unless one of `excuses` is plainly positive."""
    return FALSE if bad != FALSE and any(map(_is_positive, excuses)) else bad


def divide(left: Number, operator: str, right: Number, env: Env, node: Node) -> Number:
    """`/`, `//` and `%` as in Python: the quotient rounds down, and the remainder has the divisor's sign."""
    require(
        _possibly(eq(_same_sign(right), 0), right, -right),
        env,
        node,
        "the modulus is zero" if operator == "%" else "division by zero",
    )
    quotient = multiply(left, terms.inverse(right).number, node)
    if operator == "/":
        return quotient
    whole = terms.floor(quotient).number
    return whole if operator == "//" else plain(left - multiply(right, whole, node), node)


def root(value: Number, env: Env, node: Node) -> Number:
    require(_possibly(lt(_same_sign(value), 0), value), env, node, "the square root of a negative number")
    return terms.sqrt(value).number


def power(base: Number, exponent: Number, env: Env, node: Node) -> Number:
    if isinstance(exponent, Fraction) and exponent.denominator == 2:
        return power(root(base, env, node), exponent.numerator, env, node)
    if isinstance(exponent, Fraction) and (whole := _rational_root(base, exponent.denominator)):
        return power(whole, exponent.numerator, env, node)
    if not isinstance(exponent, int):
        return _general_power(base, exponent, env, node)
    if exponent < 0:
        base, exponent = divide(1, "/", base, env, node), -exponent
    if isinstance(base, Term):
        if exponent > limits.DEGREE:
            raise node.error(f"the degree of this term is past the limit of {limits.DEGREE}")
        result: Number = 1
        for _ in range(exponent):
            result = multiply(result, base, node)
        return result
    if base in (0, 1, -1):
        return plain(base ** min(exponent, 2 + exponent % 2), node)
    if exponent > _BITS or exponent * math.log2(max(abs(base.numerator), base.denominator)) > _BITS:
        raise _too_long(node)
    return plain(base**exponent, node)


def _rational_root(value: Number, degree: int) -> Number | None:
    """The root of a positive rational that is a perfect power, as 8 is a cube."""
    if isinstance(value, Term) or value <= 0:
        return None
    from sympy import integer_nthroot

    (top, exact), (bottom, also) = (integer_nthroot(side, degree) for side in value.as_integer_ratio())
    return terms.term(Fraction(int(top), int(bottom))).number if exact and also else None


def _general_power(base: Number, exponent: Number, env: Env, node: Node) -> Number:
    if _is_positive(base) and base != 1:
        return terms.apply("power", terms.term(base), terms.term(exponent)).number
    whole = has_sort(exponent, Sort.Z)
    require(all_of([lt(base, 0), negate(whole)]), env, node, "a fractional power of a negative number")
    require(all_of([eq(base, 0), lt(exponent, 0)]), env, node, "division by zero")
    if isinstance(base, (int, Fraction)) and base < 0:
        side = 1 - 2 * divide(exponent, "%", 2, env, node)
        return multiply(side, _general_power(-base, exponent, env, node), node)
    return 1 if base == 1 else terms.apply("power", terms.term(base), terms.term(exponent)).number


def inner_product(left: Meaning, right: Meaning, node: Node) -> Number | None:
    """w·x for two tuples of one length, of which one has a variable; None for anything else."""
    if not (isinstance(left, tuple) and isinstance(right, tuple) and len(left) == len(right)):
        return None
    if not any(isinstance(value, Term) and value.variables for value in (*left, *right)):
        return None
    pairs = zip(left, right, strict=True)
    return terms.total(multiply(as_number(a, node), as_number(b, node), node) for a, b in pairs).number


def largest(values: Sequence[Number]) -> Number:
    if len(values) == 1:
        return values[0]
    return terms.maximum(largest(values[: len(values) // 2]), largest(values[len(values) // 2 :])).number


def absolute(value: Number) -> Number:
    return largest([value, -value])


def _logarithm(value: Number, env: Env, node: Node) -> Number:
    require(
        _possibly(le(_same_sign(value), 0), value),
        env,
        node,
        "the logarithm of a number that is not positive",
    )
    return 0 if value == 1 else terms.apply("log", value)


def _opaque(name: str, at_zero: int) -> Callable[[Number, Env, Node], Number]:
    return lambda value, env, node: at_zero if value == 0 else terms.apply(name, value)


UNARY: dict[str, Callable[[Number, Env, Node], Number]] = {
    "abs": lambda value, env, node: absolute(value),
    "floor": lambda value, env, node: terms.floor(value).number,
    "ceil": lambda value, env, node: -terms.floor(-value).number,
    "ceiling": lambda value, env, node: -terms.floor(-value).number,
    "sqrt": root,
    "log": _logarithm,
    "ln": _logarithm,
    **{name: _opaque(name, int(name in ("cos", "exp"))) for name in ("sin", "cos", "tan", "exp")},
}
COUNTING = {"factorial": 1, "binomial": 2, "gcd": 2, "lcm": 2}


def count(name: str, values: Sequence[Number], env: Env, node: Node) -> Number:
    """A function of `COUNTING`. All but the factorial are known at constant integers only."""
    if name == "factorial" and isinstance(values[0], Term):
        natural = all_of([has_sort(values[0], Sort.Z), le(0, values[0])])
        require(negate(natural), env, node, "the factorial of a number that is not natural")
        return terms.apply(name, values[0])
    if any(isinstance(value, Term) for value in values):
        raise Undecided(f"{name} is known for constants only, and not in {node.written}")
    whole = [value for value in values if isinstance(value, int) and (value >= 0 or name in ("gcd", "lcm"))]
    if len(whole) < len(values):
        raise node.error(f"{name} needs natural numbers")
    if name in ("gcd", "lcm"):
        return plain(math.gcd(*whole) if name == "gcd" else math.lcm(*whole), node)
    factors = whole[0] if name == "factorial" else min(whole[1], whole[0] - whole[1])
    if factors > 0 and factors * whole[0].bit_length() > 16 * _BITS:
        raise _too_long(node)
    return plain(math.factorial(*whole) if name == "factorial" else math.comb(*whole), node)
