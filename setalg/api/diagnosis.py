"""What in the user's own text leaves a question undecided, and what to try."""

from __future__ import annotations

from collections.abc import Iterator

from setalg.kernel.reading.nodes import Apply, Expression, Numeral, Reading
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import free_variables, walk

_TRANSCENDENTAL = {Op.SIN, Op.COS, Op.TAN, Op.EXP, Op.LOG}
_DIVISIONS = {Op.DIVIDE, Op.QUOTIENT, Op.REMAINDER}
_LONGEST = 40


def with_advice(reason: str, reading: Reading) -> str:
    """The reason, followed by the part of the text that is beyond what is always decided, if there is one."""
    nodes = list(_written_nodes(reading))
    if part := next((text for node, text in nodes if node.op in _TRANSCENDENTAL), None):
        return f"{reason}; bound {part} by a polynomial, or state the condition without it"
    if "time limit" in reason:
        reason += "; allow more time, or try smaller moduli, depths and ranges"
    if part := next((text for node, text in nodes if _is_nonlinear(node)), None):
        return f"{reason}; {part} is not linear, so try a linear condition or a fixed value for a variable"
    return reason


def _written_nodes(reading: Reading) -> Iterator[tuple[Apply, str]]:
    """The operations on variables, each with the text that it was read from."""
    for root in (reading.expression, *(definition.body for definition in reading.definitions)):
        for node in walk(root):
            if (
                isinstance(node, Apply)
                and node.origin
                and len(node.origin.written) <= _LONGEST
                and _varies(node)
            ):
                yield node, node.origin.written


def _varies(node: Expression) -> bool:
    return bool(free_variables(node))


def _is_nonlinear(node: Apply) -> bool:
    if node.op is Op.MULTIPLY:
        return sum(map(_varies, node.arguments)) > 1
    if node.op in _DIVISIONS:
        return _varies(node.arguments[1])
    if node.op is Op.POWER:
        return node.arguments[0] != Numeral(-1) and node.arguments[1] not in (Numeral(0), Numeral(1))
    return node.op in (Op.SQRT, Op.FACTORIAL)
