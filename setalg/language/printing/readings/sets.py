"""Sets, trees, distributions and functions, and whatever is written as a call."""

from __future__ import annotations

import re
from itertools import groupby

from setalg.kernel.reading.nodes import (
    Apply,
    Bind,
    Binder,
    Numeral,
    Variable,
    Word,
)
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.types import SetType
from setalg.language.printing.readings.binders import clauses
from setalg.language.printing.readings.writer import CALLED, Level, Writer, Written

_INFINITY = Apply(Op.INFINITY)
_BELOW_ALL = Apply(Op.NEGATE, (_INFINITY,))
_BOOLEAN = {Op.UNION: " ∪ ", Op.INTERSECTION: " ∩ ", Op.DIFFERENCE: " \\ ", Op.SYMMETRIC_DIFFERENCE: " △ "}
_INTERVALS = {Op.CLOSED: "[§, §]", Op.OPEN: "(§, §)", Op.LEFT_OPEN: "(§, §]", Op.RIGHT_OPEN: "[§, §)"}
_INDEXED = {
    Op.BIG_UNION: ("⋃", r"\bigcup"),
    Op.BIG_INTERSECTION: ("⋂", r"\bigcap"),
    Op.LIMSUP: ("limsup", r"\limsup"),
    Op.LIMINF: ("liminf", r"\liminf"),
}
_WITH_WHOLE = (Op.BIG_INTERSECTION, Op.ALGEBRA, Op.SIGMA, Op.CLOS, Op.DYNKIN, Op.MONOTONE)


def collection(writer: Writer, node: Apply) -> Written | None:
    """A set, a leaf or a distribution that has a notation of its own. None for anything else."""
    match node.op, node.arguments:
        case Op.LIST, items:
            listed = ", ".join(writer.loose(one, Level.SETS) for one in items)
            return (writer.braced(listed, node) if items else writer.fill("∅")), Level.ATOM
        case Op.RANGE, (Numeral(1), Apply(Op.INFINITY)):
            return writer.fill("ℕ⁺"), Level.POWER
        case Op.RANGE, (low, high):
            start = "" if low == _BELOW_ALL and high != _INFINITY else writer.at(low, Level.SUM)
            end = "" if high == _INFINITY else writer.at(high, Level.SUM)
            return writer.fill("{§ … §}" if writer.latex else "{§..§}", start, end), Level.ATOM
        case op, ends if op in _INTERVALS:
            return writer.fill(_INTERVALS[op], *(writer.at(end, Level.SUM) for end in ends)), Level.ATOM
        case op, parts if op in _BOOLEAN:
            return writer.join(_BOOLEAN[op], (writer.at(one, Level.POWER) for one in parts)), Level.SETS
        case Op.COMPLEMENT, (part, _):
            return writer.at(part, Level.ATOM) + ("^{c}" if writer.latex else "ᶜ"), Level.POWER
        case Op.PRODUCT, (first, *rest) if all(one == first for one in rest):
            return writer.power(writer.at(first, Level.ATOM), len(rest) + 1), Level.POWER
        case Op.PRODUCT, parts:
            return writer.join(" × ", (writer.at(one, Level.POWER) for one in parts)), Level.PRODUCT
        case op, (Bind(Binder.SET) as family, *_) if op in _INDEXED:
            body = writer.at(family.body, Level.POWER)
            return f"{_INDEXED[op][writer.latex]}_{{{clauses(writer, family)}}} {body}", Level.SETS
        case Op.WORDS, (alphabet,):
            letters = [one.text for one in getattr(alphabet, "arguments", ()) if isinstance(one, Word)]
            is_plain = letters and all(re.fullmatch("[0-9a-z]", letter) for letter in letters)
            listed = writer.fill("{§}", ",".join(letters)) if is_plain else writer.at(alphabet, Level.ATOM)
            return listed + ("^{*}" if writer.latex else "^*"), Level.POWER
        case Op.ACCEPTED, (part, _):
            return writer.written(part)
        case Op.LEAF, (Apply(Op.TRUE | Op.FALSE as label),):
            return str(int(label is Op.TRUE)), Level.ATOM
        case Op.LEAF, (label,):
            return writer.written(label)
        case Op.MASS, (point, mass):
            return writer.fill(
                "§ ↦ §", writer.at(point, Level.SUM), writer.at(mass, Level.SUM)
            ), Level.IMPLIES
        case Op.DISTRIBUTION, parts:
            texts = [
                text
                for is_series, run in groupby(parts, lambda one: isinstance(one, Bind))
                for listed in [[writer.loose(one) for one in run]]
                for text in (listed if is_series else [writer.fill("{§}", ", ".join(listed))])
            ]
            return " + ".join(texts), Level.SUM if texts[1:] else Level.ATOM
    return None


def mapping(writer: Writer, node: Apply) -> Written | None:
    """A set of functions, or a use of one. None for anything else."""
    match node.op, node.arguments:
        case Op.FUNCTIONS, parts:
            return writer.fill("(§ → §)", *(writer.at(one, Level.SETS) for one in parts)), Level.ATOM
        case Op.VALUE, (Variable() as sequence, index) if isinstance(node.type, SetType):
            return writer.subscripted(sequence, index), Level.ATOM
        case Op.VALUE | Op.IMAGE, (function, argument):
            return writer.applied(writer.at(function, Level.ATOM), [argument]), Level.ATOM
        case Op.PREIMAGE, (function, argument):
            inverse = writer.at(function, Level.ATOM) + ("^{-1}" if writer.latex else "⁻¹")
            return writer.applied(inverse, [argument]), Level.POWER
        case Op.COMPOSE, parts:
            return writer.join(" ∘ ", (writer.at(one, Level.ATOM) for one in parts)), Level.PRODUCT
    return None


def called(writer: Writer, node: Apply) -> str:
    """Any operator as a call by its name."""
    arguments = node.arguments[:1] + node.arguments[2:] if node.op in _WITH_WHOLE else node.arguments
    power_set = r"\mathcal{P}" if writer.latex else "P"
    signs = {Op.SIGMA: writer.fill("σ"), Op.POWER_SET: writer.fill("℘") if "P" in writer.taken else power_set}
    return writer.applied(signs.get(node.op) or writer.call(CALLED.get(node.op, node.op)), arguments)
