"""Readings as text or LaTeX. Every range is shown, and the text reads back as the same tree."""

from __future__ import annotations

import re
from itertools import groupby

from setalg.kernel.reading.nodes import (
    Bind,
    Carrier,
    Computed,
    Definition,
    Expression,
    Given,
    Letter,
    Named,
    Numeral,
    Reading,
    Variable,
    Word,
)
from setalg.kernel.reading.types import SetType, coordinates
from setalg.kernel.records import record
from setalg.language.printing import show
from setalg.language.printing.readings import binders, conditions, numbers, sets
from setalg.language.printing.readings.writer import Level, Writer, Written


def show_expression(node: Expression, latex: bool = False, *, dimension: int | None = None) -> str:
    r"""An expression in the language. `dimension` is X's, which says whether `(a, b)` reads as a pair.

    >>> from setalg.language.scope import Scope
    >>> print(show_expression(Scope().reading("2Z + 1").expression))
    {2k + 1 : k ∈ ℤ}
    """
    return _Writer(latex, dimension=dimension).loose(node)


def show_reading(reading: Reading, latex: bool = False) -> str:
    """The expression of a reading. `show_declarations` and `show_definition` give what it depends on."""
    return _writer_for(reading, latex).loose(reading.expression)


def show_declarations(reading: Reading, latex: bool = False) -> list[str]:
    """The `let` and `assume` lines of a reading."""
    writer = _writer_for(reading, latex)
    lines = []
    if names := [writer.variable(carrier.name) for carrier in reading.carriers]:
        lines.append(
            writer.words("let ") + ", ".join(names) + writer.words(" be sets" if names[1:] else " be a set")
        )
    for over, same in groupby(reading.declared, lambda one: one.over):
        lines.append(
            writer.words("let ")
            + binders.declaration(writer, [v for one in same for v in one.variables], over)
        )
    return lines + [writer.words("assume ") + writer.loose(one) for one in reading.assumptions]


def show_definition(definition: Definition, reading: Reading, latex: bool = False) -> str:
    """One of a reading's definitions, as `name = ...` or `name(parameters) = ...`."""
    writer = _writer_for(reading, latex)
    head = writer.applied(writer.variable(definition.key.partition("(")[0]), definition.parameters)
    return f"{head} = {writer.loose(definition.body)}"


def _writer_for(reading: Reading, latex: bool) -> _Writer:
    of = reading.domain.type if reading.domain else None
    dimension = len(coordinates(of.element)) if isinstance(of, SetType) else None
    names = [*reading.defined, *(variable.name for variable in reading.variables)]
    return _Writer(latex, taken=frozenset(names), dimension=dimension)


@record
class _Writer(Writer):
    def written(self, node: Expression) -> Written:
        match node:
            case Numeral(value):
                return numbers.numeral(self, value.numerator, value.denominator)
            case Letter(name):
                return self.label(name), Level.ATOM
            case Word(text):
                return self.quoted(text), Level.ATOM
            case Variable(name) | Carrier(name):
                return self.variable(name), Level.ATOM
            case Given(value):
                text = show(value, self.latex)
                is_closed = re.fullmatch(r"\w+|\\?\{[^∪\\×+]*\}", text)
                return text, Level.ATOM if is_closed else Level.SETS
            case Named():
                return conditions.named(self, node)
            case Computed(function, arguments):
                return self.applied(self.call(function), arguments), Level.ATOM
            case Bind():
                return binders.bound(self, node)
        forms = (conditions.condition, numbers.number, sets.collection, sets.mapping)
        found = next(filter(None, (form(self, node) for form in forms)), None)
        return found or (sets.called(self, node), Level.ATOM)
