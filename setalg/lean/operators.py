"""How the operators of a reading are written in Lean, and named in a refusal."""

from __future__ import annotations

from setalg.kernel.reading.nodes import Apply, Expression
from setalg.kernel.reading.operators import Op

SET_OPERATIONS = {Op.UNION: "∪", Op.INTERSECTION: "∩", Op.DIFFERENCE: "\\", Op.SYMMETRIC_DIFFERENCE: "△"}


def head(node: Expression) -> str:
    """The outermost operator or function, or else the kind of node."""
    return node.op if isinstance(node, Apply) else getattr(node, "function", type(node).__name__.lower())
