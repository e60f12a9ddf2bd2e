"""Numerals, arithmetic, tuples and their coordinates."""

from __future__ import annotations

from collections.abc import Sequence

from setalg.kernel.reading.nodes import (
    Apply,
    Expression,
    Numeral,
    Variable,
)
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.types import NumberType
from setalg.language.customs import INTERVALS
from setalg.language.printing.notation import digits
from setalg.language.printing.readings.writer import CALLED, Level, Writer, Written

_CONSTANTS = {
    Op.INFINITY: "∞",
    Op.NATURALS: "ℕ",
    Op.INTEGERS: "ℤ",
    Op.RATIONALS: "ℚ",
    Op.REALS: "ℝ",
    Op.PI: "π",
}


def numeral(writer: Writer, top: int, bottom: int) -> Written:
    sign, size = "-" * (top < 0), digits(abs(top))
    if bottom == 1:
        return sign + size, Level.SIGN if sign else Level.ATOM
    return sign + (
        rf"\frac{{{size}}}{{{digits(bottom)}}}" if writer.latex else f"{size}/{digits(bottom)}"
    ), Level.PRODUCT


def number(writer: Writer, node: Apply) -> Written | None:
    """A constant, or arithmetic that has a notation of its own. None for anything else."""
    match node.op, node.arguments:
        case op, () if op in _CONSTANTS:
            return writer.fill(_CONSTANTS[op]), Level.ATOM
        case Op.ADD, (first, *rest):
            return writer.at(first, Level.PRODUCT) + "".join(_summand(writer, one) for one in rest), Level.SUM
        case Op.NEGATE, (Apply(Op.MULTIPLY, factors) as part,) if len(factors) == 2 and _touches(factors):
            return "-" + writer.at(part, Level.PRODUCT), Level.PRODUCT
        case Op.NEGATE, (part,):
            return "-" + writer.at(part, Level.POWER), Level.SIGN
        case Op.MULTIPLY, factors:
            texts = [writer.at(factors[0], Level.SIGN), *(writer.at(one, Level.POWER) for one in factors[1:])]
            return writer.join(
                "·", [texts[0] + texts[1], *texts[2:]] if _touches(factors) else texts
            ), Level.PRODUCT
        case Op.DIVIDE, (top, bottom) if writer.latex:
            return rf"\frac{{{writer.loose(top)}}}{{{writer.loose(bottom)}}}", Level.POWER
        case Op.REMAINDER, (left, right) if writer.latex:
            return rf"({writer.at(left, Level.PRODUCT)} \bmod {writer.at(right, Level.POWER)})", Level.ATOM
        case Op.DIVIDE | Op.QUOTIENT | Op.REMAINDER as op, (left, right):
            sign = {Op.DIVIDE: "/", Op.QUOTIENT: " // ", Op.REMAINDER: " % "}[op]
            return writer.at(left, Level.PRODUCT if op is Op.DIVIDE else Level.SIGN) + sign + writer.at(
                right, Level.POWER
            ), Level.PRODUCT
        case Op.POWER, (base, Numeral(int(exponent))) if exponent > 1:
            return writer.power(writer.at(base, Level.ATOM), exponent), Level.POWER
        case Op.POWER, (base, exponent):
            raised = f"{{{writer.loose(exponent)}}}" if writer.latex else writer.at(exponent, Level.ATOM)
            # Before a slash, a bare 1 would look like the start of a fraction.
            raised = "(1)" if raised == "1" else raised
            return f"{writer.at(base, Level.ATOM)}^{raised}", Level.POWER
        case Op.SQRT, (part,) if writer.latex:
            return rf"\sqrt{{{writer.loose(part)}}}", Level.POWER
        case Op.ROOT, (part, degree) if writer.latex:
            return rf"\sqrt[{writer.loose(degree)}]{{{writer.loose(part)}}}", Level.POWER
        case Op.FLOOR | Op.CEIL as op, (part,):
            return writer.fill("⌊§⌋" if op is Op.FLOOR else "⌈§⌉", writer.loose(part)), Level.ATOM
        case Op.ABS | Op.SIZE | Op.LENGTH as op, (part,):
            text = writer.loose(part, Level.SETS)
            # Bars round an interval could give its length.
            has_bars = "|" not in text and not (isinstance(part, Apply) and part.op in INTERVALS)
            return (f"|{text}|" if has_bars else writer.call(CALLED.get(op, op), text)), Level.ATOM
        case Op.TUPLE, parts:
            is_pair = len(parts) == 2 and all(isinstance(one.type, NumberType) for one in parts)
            listed = ", ".join(writer.loose(one, Level.SETS) for one in parts)
            return writer.fill(
                "⟨§⟩" if is_pair and writer.dimension not in (None, 2) else "(§)", listed
            ), Level.ATOM
        case Op.COORDINATE | Op.LETTER_AT, (whole, index):
            return writer.subscripted(whole, index), Level.ATOM
    return None


def _summand(writer: Writer, node: Expression) -> str:
    match node:
        case Apply(Op.NEGATE, (part,)):
            return writer.fill(" − ") + writer.at(part, Level.PRODUCT)
        case Numeral(value) if value < 0:
            return writer.fill(" − ") + writer.at(Numeral(-value), Level.PRODUCT)
    return " + " + writer.at(node, Level.PRODUCT)


def _touches(factors: Sequence[Expression]) -> bool:
    """Whether the first two factors can stand side by side, as in `2k` and `3x²`."""
    number, other = factors[:2]
    other = (
        other.arguments[0] if isinstance(other, Apply) and other.op in (Op.POWER, Op.COORDINATE) else other
    )
    is_letter = isinstance(other, Variable) and len(other.name) == 1 and other.name not in "eEU"
    return isinstance(number, Numeral) and isinstance(number.value, int) and number.value > 1 and is_letter
