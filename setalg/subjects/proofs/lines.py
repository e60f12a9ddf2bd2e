"""The reading of a line of a proof, which may leave out the range of a variable."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress

from setalg.errors import InputError
from setalg.kernel.reading.nodes import Apply, Carrier, Expression, Reading, Variable
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import walk
from setalg.kernel.reading.types import FunctionType
from setalg.language.proofs.formulas import with_forms, with_range
from setalg.language.proofs.moves import Formula
from setalg.language.syntax import Node

Read = Callable[[Node, tuple[Variable, ...]], Reading]
"""Reads a formula where the claim stands, with some more names in scope."""


def reading_of(
    formula: Formula, scope: tuple[Variable, ...], read: Read, carriers: Sequence[Carrier]
) -> Reading:
    """A variable without a range takes the one arbitrary set that fits, and else is an index or an integer."""
    try:
        return read(formula.node, scope)
    except InputError as error:
        for ranges in ([carrier.name for carrier in carriers], ["ℕ" if carriers else "ℤ"]):
            readings = []
            for over in ranges:
                with suppress(InputError):
                    if ranged := with_range(formula, over):
                        readings.append(read(ranged.node, scope))
            if len(fitting := [one for one in readings if _keeps_to_sources(one.expression)]) == 1:
                return fitting[0]
        raise with_forms(error, formula.text) from None


def _keeps_to_sources(formula: Expression) -> bool:
    """Whether each function is applied only to things of the type on which it is defined."""
    values = (node.arguments for node in walk(formula) if isinstance(node, Apply) and node.op is Op.VALUE)
    return all(x.type == f.type.argument for f, x in values if isinstance(f.type, FunctionType))
