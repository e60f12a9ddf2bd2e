"""Exact arithmetic on terms, within the limits, with a risk recorded wherever a value may be undefined."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import reduce

from setalg import limits
from setalg.errors import InputError
from setalg.kernel.logic import formulas as logic
from setalg.kernel.logic import terms
from setalg.kernel.logic.budget import spend
from setalg.kernel.logic.enclosures import integer_root
from setalg.kernel.logic.formulas import FALSE, TRUE, Formula, all_of, eq, le, lt, negate
from setalg.kernel.logic.terms import Number, Sort, Term
from setalg.kernel.lowering.environment import Env, require_closed
from setalg.kernel.lowering.meanings import Cases, InfiniteSize, Meaning, NotConcrete, error, written
from setalg.kernel.lowering.regions import has_sort
from setalg.kernel.reading.nodes import Apply, Expression, Numeral
from setalg.kernel.reading.operators import Op
from setalg.kernel.values.questions import Infinity

_BITS = math.ceil(limits.DIGITS * math.log2(10))
_MONOMIALS = 100_000
"""The most products of monomials that one multiplication may expand to."""
_FACTORED = 10**12


def _too_long(node: Expression) -> InputError:
    return error(node, f"this number is longer than the limit of {limits.DIGITS:,} digits")


def _too_high(node: Expression) -> InputError:
    return error(node, f"the degree of this term is past the limit of {limits.DEGREE}")


def plain(value: Number, node: Expression) -> Number:
    """The value as an integer or a fraction where it is one, checked against the limits."""
    value = value.number if isinstance(value, Term) else value
    for monomial, coefficient in value.parts if isinstance(value, Term) else [((), value)]:
        if max(coefficient.numerator.bit_length(), coefficient.denominator.bit_length()) > _BITS:
            raise _too_long(node)
        if len(monomial) > limits.DEGREE:
            raise _too_high(node)
    return value.numerator if isinstance(value, Fraction) and value.denominator == 1 else value


def multiply(left: Number, right: Number, node: Expression) -> Number:
    if isinstance(left, Term) and isinstance(right, Term):
        spend()
        if len(left.parts) * len(right.parts) > _MONOMIALS:
            raise error(node, f"this product expands past the limit of {_MONOMIALS:,} summands")
    return plain(left * right, node)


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
    for factor in dict.fromkeys(filter(_is_positive_factor, value.parts[0][0])):
        if len(powers := [power for power in value.powers(factor) if power]) == 1:
            value = powers[0]
    return value


def _possibly(bad: Formula, *excuses: Number) -> Formula:
    """`bad`, unless one of `excuses` is plainly positive."""
    return FALSE if bad != FALSE and any(map(_is_positive, excuses)) else bad


def _divide(left: Number, right: Number, env: Env, node: Apply) -> Number:
    trouble = "the modulus is zero" if node.op is Op.REMAINDER else "division by zero"
    env.risk(_possibly(eq(_same_sign(right), 0), right, -right), node, trouble)
    return multiply(left, terms.inverse(right).number, node)


def _remainder(left: Number, right: Number, env: Env, node: Apply) -> Number:
    return plain(left - multiply(right, terms.floor(_divide(left, right, env, node)).number, node), node)


def _is_sum_of_squares(node: Expression) -> bool:
    match node:
        case Apply(Op.ADD, summands):
            return all(map(_is_sum_of_squares, summands))
        case Apply(Op.POWER, (_, Numeral(2))):
            return True
    return False


def _root(value: Number, env: Env, node: Apply) -> Number:
    if not _is_sum_of_squares(node.arguments[0]):
        env.risk(_possibly(lt(_same_sign(value), 0), value), node, "the square root of a negative number")
    return terms.sqrt(value).number


def _power(base: Number, exponent: Number, env: Env, node: Apply) -> Number:
    if isinstance(exponent, Fraction) and exponent.denominator == 2:
        return _power(_root(base, env, node), exponent.numerator, env, node)
    if isinstance(exponent, Fraction) and _has_exact_root(base, exponent.denominator):
        return _power(terms.radical(base, exponent.denominator).number, exponent.numerator, env, node)
    if not isinstance(exponent, int):
        return _general_power(base, exponent, env, node)
    if exponent < 0:
        base, exponent = _divide(1, base, env, node), -exponent
    if isinstance(base, Term):
        if exponent > limits.DEGREE:
            raise _too_high(node)
        return _product([1, *[base] * exponent], node)
    if base in (0, 1, -1):
        return plain(base ** min(exponent, 2 + exponent % 2), node)
    if exponent > _BITS or exponent * math.log2(max(abs(base.numerator), base.denominator)) > _BITS:
        raise _too_long(node)
    return plain(base**exponent, node)


def _has_exact_root(value: Number, degree: int) -> bool:
    """Whether the value is algebraic and not negative, and the degree within the limit or the root rational."""
    if degree <= limits.DEGREE:
        return terms.is_algebraic(terms.term(value)) and value >= 0
    if isinstance(value, Term) or value <= 0 or degree > _BITS:
        return False
    return all(integer_root(side, degree) ** degree == side for side in value.as_integer_ratio())


def _radical(value: Number, degree: Number, env: Env, node: Apply) -> Number:
    """The real root. One of odd degree has the sign of its radicand."""
    if not isinstance(degree, int) or degree < 2:
        raise error(node, "the degree of a root is an integer from 2 on")
    if degree % 2 == 0 or _is_positive(value):
        return _power(value, Fraction(1, degree), env, node)
    above, below = (_power(_largest([side, 0]), Fraction(1, degree), env, node) for side in (value, -value))
    return plain(above - below, node)


def _general_power(base: Number, exponent: Number, env: Env, node: Apply) -> Number:
    if _is_positive(base) and base != 1:
        return terms.apply("power", terms.term(base), terms.term(exponent)).number
    whole = has_sort(exponent, Sort.Z)
    env.risk(all_of([lt(base, 0), negate(whole)]), node, "a fractional power of a negative number")
    env.risk(all_of([eq(base, 0), lt(exponent, 0)]), node, "division by zero")
    if isinstance(base, (int, Fraction)) and base < 0:
        side = 1 - 2 * _remainder(exponent, 2, env, node)
        return multiply(side, _general_power(-base, exponent, env, node), node)
    return 1 if base == 1 else terms.apply("power", terms.term(base), terms.term(exponent)).number


def _product(values: Sequence[Number], node: Expression) -> Number:
    return reduce(lambda left, right: multiply(left, right, node), values)


def _largest(values: Sequence[Number]) -> Number:
    if len(values) == 1:
        return values[0]
    return terms.maximum(_largest(values[: len(values) // 2]), _largest(values[len(values) // 2 :])).number


def _logarithm(value: Number, env: Env, node: Apply) -> Number:
    trouble = "the logarithm of a number that is not positive"
    env.risk(_possibly(le(_same_sign(value), 0), value), node, trouble)
    return 0 if value == 1 else terms.apply("log", value)


def _transcendental(value: Number, env: Env, node: Apply) -> Number:
    return int(node.op in (Op.COS, Op.EXP)) if value == 0 else terms.apply(node.op.value, value)


def _tangent(value: Number, env: Env, node: Apply) -> Number:
    """The poles are the odd multiples of π/2. As π is transcendental, a + bπ with algebraic a ≠ 0 and b is none."""
    rest, turns, *_ = (*terms.term(value).powers(terms.PI), terms.term(0), terms.term(0))
    is_plain = not rest.parts or all(map(_is_algebraic_throughout, (rest, turns)))
    if is_plain and terms.term(value) == rest + turns * terms.apply("pi"):
        pole = all_of([eq(rest, 0), has_sort((turns - Fraction(1, 2)).number, Sort.Z)])
    else:
        pole = eq(terms.apply("cos", value), 0)
    env.risk(pole, node, "the tangent of an odd multiple of π/2")
    return _transcendental(value, env, node)


def _is_algebraic_throughout(value: Term) -> bool:
    """Whether it is an algebraic constant, or a rational for all values of its variables."""
    return terms.is_algebraic(value) or value.sort is not Sort.R


def _sign(value: Number, env: Env, node: Apply) -> Meaning:
    return Cases(((lt(value, 0), -1), (eq(value, 0), 0), (lt(0, value), 1)))


def _gcd(left: Number, right: Number, env: Env, node: Apply) -> Meaning:
    """With one constant, each of its divisors in the case that it is the greatest in common."""
    value, fixed = (left, right) if isinstance(left, Term) else (right, left)
    if not (isinstance(value, Term) and isinstance(fixed, int) and 0 < abs(fixed) <= _FACTORED):
        return _of_constants([left, right], env, node)
    from sympy import divisors, primefactors

    def exactly(common: int) -> Formula:
        larger = (logic.divides(common * p, value) for p in primefactors(fixed // common))
        return all_of([logic.divides(common, value), *map(negate, larger)])

    env.risk(negate(has_sort(value, Sort.Z)), node, "the gcd of a number that is no integer")
    return Cases(tuple((exactly(common), common) for common in divisors(fixed)))


def _factorial(value: Number, env: Env, node: Apply) -> Number:
    if not isinstance(value, Term):
        return _of_constants([value], env, node)
    natural = all_of([has_sort(value, Sort.Z), le(0, value)])
    env.risk(negate(natural), node, "the factorial of a number that is not natural")
    return terms.apply("factorial", value)


def _of_constants(values: Sequence[Number], env: Env, node: Apply) -> Number:
    """The factorial, the binomial coefficient, the gcd or the lcm of constants."""
    require_closed((one for value in values for one in terms.term(value).variables), node)
    if any(isinstance(value, Term) and not terms.is_exact(value) for value in values):
        raise NotConcrete(f"{node.op} is known for exact constants only, and not in {written(node)}")
    signed = node.op in (Op.GCD, Op.LCM)
    whole = [value for value in values if isinstance(value, int) and (value >= 0 or signed)]
    if len(whole) < len(values):
        env.risk(TRUE, node, f"{node.op} needs natural numbers")
        return 0
    if signed:
        return plain(math.gcd(*whole) if node.op is Op.GCD else math.lcm(*whole), node)
    factors = whole[0] if node.op is Op.FACTORIAL else min(whole[1], whole[0] - whole[1])
    if factors > 0 and factors * whole[0].bit_length() > 16 * _BITS:
        raise _too_long(node)
    return plain(math.factorial(*whole) if node.op is Op.FACTORIAL else math.comb(*whole), node)


_OF_SEVERAL: dict[Op, Callable[[Sequence[Number], Env, Apply], Meaning]] = {
    Op.PI: lambda values, env, node: terms.apply("pi"),
    Op.ADD: lambda values, env, node: plain(terms.total(values), node),
    Op.MULTIPLY: lambda values, env, node: _product(values, node),
    Op.MAX: lambda values, env, node: _largest(values),
    Op.MIN: lambda values, env, node: -_largest([-value for value in values]),
    Op.LCM: _of_constants,
    Op.BINOMIAL: _of_constants,
}
_OF_TWO: dict[Op, Callable[[Number, Number, Env, Apply], Meaning]] = {
    Op.DIVIDE: _divide,
    Op.QUOTIENT: lambda left, right, env, node: terms.floor(_divide(left, right, env, node)).number,
    Op.REMAINDER: _remainder,
    Op.POWER: _power,
    Op.ROOT: _radical,
    Op.GCD: _gcd,
}
_OF_ONE: dict[Op, Callable[[Number, Env, Apply], Meaning]] = {
    Op.NEGATE: lambda value, env, node: -value,
    Op.ABS: lambda value, env, node: _largest([value, -value]),
    Op.FLOOR: lambda value, env, node: terms.floor(value).number,
    Op.CEIL: lambda value, env, node: -terms.floor(-value).number,
    Op.SQRT: _root,
    Op.SIGN: _sign,
    Op.FACTORIAL: _factorial,
    Op.LOG: _logarithm,
    Op.TAN: _tangent,
    **dict.fromkeys((Op.SIN, Op.COS, Op.EXP), _transcendental),
}
OPERATORS = {*_OF_SEVERAL, *_OF_TWO, *_OF_ONE, Op.INFINITY}


def calculated(node: Apply, values: Sequence[Meaning], env: Env) -> Meaning:
    """The value of an arithmetical operator."""
    if node.op is Op.INFINITY:
        return Infinity(1)
    if any(isinstance(value, Infinity) for value in values):
        if (endless := _with_infinity(node, values, env)) is not None:
            return endless
        values = [
            value if not isinstance(value, Infinity) else env.number(value, node) + 1 for value in values
        ]
    numbers = [env.number(value, node) for value in values]
    if node.op in _OF_ONE:
        return _OF_ONE[node.op](numbers[0], env, node)
    if node.op in _OF_TWO:
        return _OF_TWO[node.op](numbers[0], numbers[1], env, node)
    return _OF_SEVERAL[node.op](numbers, env, node)


def _with_infinity(node: Apply, values: Sequence[Meaning], env: Env) -> Meaning | None:
    """∞ + 1, 2·∞, ∞² and the like, which keep the cardinality. None for the rest, such as ∞ − ∞ and 2^∞."""
    endless = [value for value in values if isinstance(value, Infinity)]
    finite = [env.number(value, node) for value in values if not isinstance(value, Infinity)]
    signs, first = {value.sign for value in endless}, endless[0].sign
    by_finite = bool(finite) and values[0] is endless[0]
    if node.op in (Op.NEGATE, Op.ABS):
        sign = 1 if node.op is Op.ABS else -first
    elif node.op in (Op.ADD, Op.FLOOR, Op.CEIL) and len(signs) == 1:
        sign = first
    elif node.op is Op.MULTIPLY or (node.op in (Op.DIVIDE, Op.QUOTIENT) and by_finite):
        require_closed((one for value in finite for one in terms.term(value).variables), node)
        sign = math.prod([*(value.sign for value in endless), *map(terms.sign, finite)])
    elif node.op is Op.SQRT and first > 0:
        sign = 1
    elif node.op is Op.POWER and by_finite and isinstance(finite[0], int) and finite[0] > 0:
        sign = first if finite[0] % 2 else 1
    elif node.op in (Op.MIN, Op.MAX):
        sign = 1 if node.op is Op.MAX else -1
        if sign not in signs:
            return _OF_SEVERAL[node.op](finite, env, node) if finite else None
        endless = [value for value in endless if value.sign == sign]
    else:
        return None
    sets = tuple(one for value in endless if isinstance(value, InfiniteSize) for one in value.sets)
    return None if not sign else InfiniteSize(sign, sets) if sets else Infinity(sign)
