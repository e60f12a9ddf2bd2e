"""Which values of an example are worth showing. A file may declare names that only its other claims use."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypeVar

from setalg.kernel.reading.nodes import Carrier, Expression, Reading, Variable
from setalg.kernel.reading.traversal import walk
from setalg.subjects.general.opening import names_of

T = TypeVar("T")


def relevant(
    witness: Iterable[tuple[str, T]], reading: Reading, also: Iterable[Expression] = ()
) -> list[tuple[str, T]]:
    """The named values, without those of declared names on which neither the question nor `also` depends."""
    bodies = (definition.body for definition in reading.definitions)
    used = _names_in([reading.expression, reading.domain, *reading.assumptions, *bodies, *also])
    for one in reversed(reading.declared):
        if any(variable.name in used for variable in one.variables):
            used |= _names_in([one.subject, one.over])
    unused = set(names_of(reading)) - used

    def is_shown(label: str) -> bool:
        """A function's values are labelled as `f(1)`, and a family's as `A_i`."""
        name = label.partition("(")[0]
        return name in used or unused.isdisjoint([name, name.rpartition("_")[0]])

    return [(label, value) for label, value in witness if is_shown(label)]


def _names_in(roots: Iterable[Expression | None]) -> set[str]:
    nodes = (node for root in roots if root is not None for node in walk(root))
    return {node.name for node in nodes if isinstance(node, (Variable, Carrier))}
