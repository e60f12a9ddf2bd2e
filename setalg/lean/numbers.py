"""The numbers of a reading as Lean text, each with the kernel's term for it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce

from setalg.kernel.logic import formulas as kernel
from setalg.kernel.logic import terms
from setalg.kernel.logic.terms import Rational, Sort, Term, term, widest
from setalg.kernel.reading.operators import Op
from setalg.lean.formulas import RELATIONS, TYPES, Scope, Unsupported, floor_text, sort_of
from setalg.lean.props import Prop

SUM, PRODUCT, POWER, APPLIED, ATOM = range(5)
"""How tightly the text of a number binds."""


@dataclass(frozen=True)
class Number:
    """`show` gives the text, and how tightly it binds, in any sort that holds the least one, `sort`.

    A number is `bare` if its text is made of numerals alone, so that Lean needs to be told its type.
    """

    value: Term
    sort: Sort
    show: Callable[[Sort], tuple[str, int]]
    bare: bool = False

    def text(self, sort: Sort, binding: int = SUM) -> str:
        text, own = self.show(sort)
        return text if own >= binding else f"({text})"

    def typed(self, sort: Sort, binding: int = SUM) -> str:
        """Text from which Lean can tell the type."""
        return f"({self.text(sort)} : {TYPES[sort]})" if self.bare else self.text(sort, binding)

    @property
    def literal(self) -> Rational | None:
        return None if isinstance(value := self.value.number, Term) else value


def numeral(value: Rational) -> Number:
    binding = SUM if value < 0 else ATOM if value.denominator == 1 else PRODUCT
    return Number(term(value), sort_of(term(value)), lambda _: (str(value), binding), bare=True)


def fixed(text: str, value: Term, sort: Sort, binding: int = ATOM) -> Number:
    """A number whose text has one type, and is cast to any other."""

    def show(wanted: Sort) -> tuple[str, int]:
        if wanted is sort:
            return text, binding
        if sort is not Sort.Z:
            raise Unsupported("it mixes rational and real numbers")
        return f"(({text} : Int) : {TYPES[wanted]})", ATOM

    return Number(value, sort, show)


def _combined(
    value: Term, parts: Sequence[Number], show: Callable[[Sort], tuple[str, int]], least: Sort = Sort.Z
) -> Number:
    return Number(
        value, widest([least, *(part.sort for part in parts)]), show, all(part.bare for part in parts)
    )


def _negated(number: Number) -> Number:
    return _combined(-number.value, [number], lambda sort: (f"-{number.text(sort, POWER)}", SUM))


def _sum(left: Number, right: Number) -> Number:
    def show(sort: Sort) -> tuple[str, int]:
        second = right.text(sort)
        if second.startswith("-") and " + " not in second and " - " not in second:
            return f"{left.text(sort)} - {second[1:]}", SUM
        return f"{left.text(sort)} + {right.text(sort, PRODUCT)}", SUM

    return _combined(left.value + right.value, [left, right], show)


def _infix(sign: str, value: Term, left: Number, right: Number, least: Sort = Sort.Z) -> Number:
    def show(sort: Sort) -> tuple[str, int]:
        return f"{left.text(sort, PRODUCT)} {sign} {right.text(sort, POWER)}", PRODUCT

    return _combined(value, [left, right], show, least)


def _function(name: str, value: Term, *parts: Number) -> Number:
    def show(sort: Sort) -> tuple[str, int]:
        return " ".join([name, *(part.typed(sort, ATOM) for part in parts)]), APPLIED

    return Number(value, widest(part.sort for part in parts), show)


def _floor(number: Number, scope: Scope) -> Number:
    if number.sort is Sort.Z:
        return number
    return fixed(f"({floor_text(number.value, scope)} : Int)", terms.floor(number.value), Sort.Z)


def _division(op: Op, left: Number, right: Number, scope: Scope) -> Number:
    """The quotient, rounded down, or the remainder that goes with it."""
    quotient = terms.floor(left.value / right.value)
    if widest([left.sort, right.sort]) is not Sort.Z:
        whole = _floor(_infix("/", left.value / right.value, left, right, Sort.Q), scope)
        return (
            whole
            if op is Op.QUOTIENT
            else _sum(left, _negated(_infix("*", right.value * quotient, right, whole)))
        )
    sign, name, value = (
        ("/", "fdiv", quotient) if op is Op.QUOTIENT else ("%", "fmod", left.value - right.value * quotient)
    )
    if right.literal is not None and right.literal > 0:
        return fixed(
            f"{left.typed(Sort.Z, PRODUCT)} {sign} {right.text(Sort.Z, POWER)}", value, Sort.Z, PRODUCT
        )
    return fixed(f"Int.{name} {left.text(Sort.Z, ATOM)} {right.text(Sort.Z, ATOM)}", value, Sort.Z, APPLIED)


def _power(base: Number, exponent: Number) -> Number:
    if isinstance(count := exponent.literal, int) and count >= 0:
        return _combined(
            base.value**count, [base], lambda sort: (f"{base.text(sort, ATOM)} ^ {count}", POWER)
        )
    if exponent.sort is not Sort.Z or base.sort is Sort.R:
        raise Unsupported("it uses a real power")
    text = f"({base.text(Sort.Q)} : Rat) ^ ({exponent.text(Sort.Z)} : Int)"
    return fixed(text, terms.apply("power", base.value, exponent.value), Sort.Q, POWER)


def operation(op: Op, parts: Sequence[Number], scope: Scope) -> Number:
    """An arithmetic operator, applied."""
    first = parts[0] if parts else numeral(0)
    match op:
        case Op.ADD:
            return reduce(_sum, parts)
        case Op.NEGATE:
            return _negated(first)
        case Op.MULTIPLY:
            return reduce(lambda a, b: _infix("*", a.value * b.value, a, b), parts)
        case Op.DIVIDE:
            return _infix("/", first.value / parts[1].value, first, parts[1], Sort.Q)
        case Op.QUOTIENT | Op.REMAINDER:
            return _division(op, first, parts[1], scope)
        case Op.POWER:
            return _power(first, parts[1])
        case Op.ABS:
            return _function("abs", terms.maximum(first.value, -first.value), first)
        case Op.MAX:
            return reduce(lambda a, b: _function("max", terms.maximum(a.value, b.value), a, b), parts)
        case Op.MIN:
            return reduce(lambda a, b: _function("min", -terms.maximum(-a.value, -b.value), a, b), parts)
        case Op.FLOOR:
            return _floor(first, scope)
        case Op.CEIL:
            return _negated(_floor(_negated(first), scope))
    raise Unsupported(f"it uses {op}")


def comparison(left: Number, relation: kernel.Relation, right: Number) -> Prop:
    sort = widest([left.sort, right.sort])
    first = left.typed(sort) if right.bare else left.text(sort)
    text = f"{first} {RELATIONS[relation]} {right.text(sort)}"
    return Prop(text, kernel.compare(left.value - right.value, relation))


def as_multiple(op: Op, parts: Sequence[Number]) -> tuple[Number, Number] | None:
    """A divisor and a number, if the relation says that the number is a multiple of it."""
    match op:
        case Op.DIVIDES:
            return parts[0], parts[1]
        case Op.CONGRUENT:
            return parts[2], _sum(parts[0], _negated(parts[1]))
        case Op.EVEN | Op.ODD:
            return numeral(2), parts[0] if op is Op.EVEN else _sum(parts[0], numeral(1))
    return None


def divisibility(divisor: Number, multiple: Number) -> Prop:
    """For two integers."""
    text = f"{divisor.typed(Sort.Z) if multiple.bare else divisor.text(Sort.Z)} ∣ {multiple.text(Sort.Z)}"
    remainder = multiple.value - divisor.value * terms.floor(multiple.value / divisor.value)
    return Prop(text, kernel.eq(remainder, 0))


def primality(number: Number) -> Prop:
    if number.sort is not Sort.Z:
        raise Unsupported("it asks whether a fraction is prime")
    return Prop(f"IsPrime {number.text(Sort.Z, ATOM)}", kernel.eq(terms.apply("prime", number.value), 1))
