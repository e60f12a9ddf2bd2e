"""What the variables of a concrete reading stand for while it is translated, and the Lean types of its points."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

from setalg.kernel.logic.terms import Sort
from setalg.kernel.reading.nodes import Expression
from setalg.kernel.reading.types import LETTER, NOTHING, NumberType, Type, coordinates
from setalg.lean.conditions import Condition
from setalg.lean.formulas import TYPES, Group, Unsupported
from setalg.lean.numbers import Number

Point: TypeAlias = tuple[Number, ...]
Sorts: TypeAlias = tuple[Sort, ...]


@dataclass(frozen=True)
class Context:
    """What the variables of the reading stand for, and the Lean names that are bound here."""

    values: Mapping[str, Point | Deferred] = field(default_factory=dict)
    bound: frozenset[str] = frozenset()

    def having(self, values: Mapping[str, Point | Deferred]) -> Context:
        return Context({**self.values, **values}, self.bound)

    def beside(self, other: Context) -> Context:
        """The same values, for use where the names of another context are bound."""
        return Context(self.values, self.bound | other.bound)


@dataclass(frozen=True)
class Deferred:
    """An expression for a set, a class or a condition, with the values of its variables."""

    node: Expression
    context: Context


@dataclass(frozen=True)
class Piece:
    """The sets `member`, for all values of the variables that satisfy the guard."""

    variables: tuple[Group, ...]
    guard: Condition
    member: Deferred


def sorts_of(of: Type) -> Sorts:
    """The Lean types of a point's coordinates. Letters are numbered."""
    parts = coordinates(of)
    if not all(isinstance(part, NumberType) or part in (LETTER, NOTHING) for part in parts):
        raise Unsupported("it has things other than numbers, letters and their tuples as elements")
    return tuple(part.sort if isinstance(part, NumberType) else Sort.Z for part in parts)


def set_type(sorts: Sorts) -> str:
    return (
        f"Set {TYPES[sorts[0]]}" if len(sorts) == 1 else f"Set ({' × '.join(TYPES[sort] for sort in sorts)})"
    )
