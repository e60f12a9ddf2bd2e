"""The values of direct evaluation, written as expressions."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from setalg.kernel.reading.nodes import EMPTY, Apply, Bind, Expression, Range, Variable, numeral
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.types import (
    INTEGER,
    ElementType,
    FunctionType,
    SetType,
    Type,
    coordinates,
    element_of,
)
from setalg.kernel.rules.general.building import call, equal, function_of, tuple_with
from setalg.kernel.rules.general.finite_sets import Function, order

Naming: TypeAlias = Callable[[Any, ElementType], Expression]
"""Writes a point of an arbitrary set."""

INFINITY = Apply(Op.INFINITY)


def written(value: Any, of: Type, naming: Naming | None = None) -> Expression:
    """A value of direct evaluation as an expression."""
    if isinstance(value, bool):
        return Apply(Op.TRUE if value else Op.FALSE)
    if isinstance(value, frozenset):
        element = of.element if isinstance(of, SetType) else of
        return Apply(Op.LIST, tuple(written(one, element, naming) for one in sorted(value, key=order)))
    if isinstance(value, tuple):
        types = coordinates(of) if len(coordinates(of)) == len(value) else [of] * len(value)
        return tuple_with([written(part, kind, naming) for part, kind in zip(value, types, strict=True)])
    if isinstance(value, Function):
        kinds = (of.argument, of.result) if isinstance(of, FunctionType) else (of, of)
        pairs = sorted(value.graph, key=order)
        return tabulated(
            [(written(x, kinds[0], naming), written(y, kinds[1], naming)) for x, y in pairs], kinds[1]
        )
    if naming and isinstance(of, ElementType):
        return naming(value, of)
    if isinstance(value, float):
        return INFINITY if value > 0 else call(Op.NEGATE, INFINITY)
    return value if isinstance(value, Expression) else numeral(value)


def tabulated(pairs: Sequence[tuple[Expression, Expression]], result: Type) -> Bind:
    """The function with this table, whose values have the type `result`."""
    source = Apply(Op.LIST, tuple(x for x, _ in pairs))
    x = Variable("t", element_of(source.type) if pairs else INTEGER)
    unused = EMPTY if isinstance(result, SetType) else x
    return function_of(Range((x,), source), by_cases([(equal(x, at), y) for at, y in pairs]) or unused)


def by_cases(options: Sequence[tuple[Expression, Expression]]) -> Expression | None:
    """The value whose test holds first. The last needs no test."""
    result = options[-1][1] if options else None
    for test, value in reversed(options[:-1]):
        assert result is not None
        result = value if value == result else call(Op.IF, test, value, result)
    return result
