"""What all forms of a reading share: how tightly each binds, and where it gets brackets."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable
from enum import IntEnum
from typing import TypeAlias

from setalg.kernel.reading.nodes import (
    Apply,
    Carrier,
    Expression,
    Named,
)
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.types import is_class
from setalg.kernel.records import record
from setalg.language.printing.notation import Notation

Level = IntEnum("Level", "BINDER IFF IMPLIES OR AND NOT COMPARE SETS SUM PRODUCT SIGN POWER ATOM")
"""How tightly a form binds, from the loosest to the tightest."""
Written: TypeAlias = tuple[str, Level]

CALLED = {
    Op.BIG_UNION: "union",
    Op.BIG_INTERSECTION: "intersection",
    Op.ALGEBRA: "Alg",
    Op.LEAST: "min",
    Op.GREATEST: "max",
    Op.SOURCE: "dom",
    Op.TARGET: "codomain",
    Op.BRANCH: "tree",
    Op.LENGTH: "size",
}
"""The operators that are called by another name than their own."""


def is_whole(node: Expression) -> bool:
    """Whether it is X or an arbitrary set, which goes without saying as the set around others."""
    return isinstance(node, Carrier) or (isinstance(node, Named) and node.key in ("X", "Ω", "Omega"))


@record
class Writer(Notation, ABC):
    """Writes expressions. `taken` holds the names in use, and `dimension` is that of X."""

    taken: frozenset[str] = frozenset()
    dimension: int | None = None

    @abstractmethod
    def written(self, node: Expression) -> Written:
        """The text of a node, and how tightly it binds."""

    def at(self, node: Expression, least: Level) -> str:
        """The node, in brackets if it binds less tightly than `least`."""
        text, level = self.written(node)
        return text if level >= least else f"({text})"

    def loose(self, node: Expression, least: Level = Level.BINDER) -> str:
        """The node in a place that takes a pair as well as a set, so that an open interval must tell."""
        if isinstance(node, Apply) and node.op is Op.OPEN and self.dimension in (None, 2):
            return self.fill("]§, §[", *(self.at(end, Level.SUM) for end in node.arguments))
        return self.at(node, least)

    def applied(self, function: str, arguments: Iterable[Expression]) -> str:
        listed = ", ".join(self.loose(argument, Level.IFF) for argument in arguments)
        return f"{function}({listed})" if listed else function

    def subscripted(self, base: Expression, index: Expression) -> str:
        below, whole = self.loose(index), self.at(base, Level.ATOM)
        whole = f"({whole})" if "_" in whole or whole.endswith(("'", ")")) else whole
        is_plain = not self.latex and re.fullmatch(r"[a-z]|[0-9]+", below)
        return f"{whole}_{below}" if is_plain else f"{whole}_{{{below}}}"

    def braced(self, text: str, node: Expression) -> str:
        return self.fill("{ § }" if is_class(node.type) and not text.isalpha() else "{§}", text)
