"""How the operators of a reading are written in Lean, and named in a refusal."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from typing import Literal

from setalg.kernel.reading.nodes import Apply, Expression
from setalg.kernel.reading.operators import Op

SET_OPERATIONS = {Op.UNION: "∪", Op.INTERSECTION: "∩", Op.DIFFERENCE: "\\", Op.SYMMETRIC_DIFFERENCE: "△"}
CONNECTIVES: dict[Op, Literal["∧", "∨", "→", "↔"]] = {Op.AND: "∧", Op.OR: "∨", Op.IMPLIES: "→", Op.IFF: "↔"}


def set_operation(node: Expression) -> tuple[str, Sequence[Expression]] | None:
    """The sign and the operands, if the set is made of others by a Boolean operation."""
    match node:
        case Apply(Op.COMPLEMENT, (part, whole)):
            return SET_OPERATIONS[Op.DIFFERENCE], (whole, part)
        case Apply(op, parts) if op in SET_OPERATIONS:
            return SET_OPERATIONS[op], parts
    return None


def chained(sign: str, texts: Sequence[str]) -> str:
    """Two or more operands, bracketed from the left."""
    return reduce(lambda left, right: f"({left}) {sign} {right}", texts[2:], f" {sign} ".join(texts[:2]))


def head(node: Expression) -> str:
    """The outermost operator or function, or else the kind of node."""
    return node.op if isinstance(node, Apply) else getattr(node, "function", type(node).__name__.lower())
