"""Python's signs for sets, `~A`, `A & B` and `A | B`, which are also the signs for not, and and divides.

The parser gives them the loose binding of the logical signs. Between sets they bind more tightly than any
comparison, as they do in Python, so there the syntax is regrouped.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from setalg.language.parsing.clauses import joins_operands
from setalg.language.resolving import quantifiers
from setalg.language.resolving.context import Env, is_set
from setalg.language.syntax import CONDITIONS, Node, joined


def regrouped(node: Node, env: Env) -> Node:
    """The node with these signs as set operations where their operands are sets. Otherwise the node itself."""
    if node.kind == "not" and node.text == "~":
        inner = regrouped(node.parts[0], env)
        if _is_set(_end(inner, 0, operands=True), env):
            return _with_end(inner, 0, lambda one: node.derived("call", one, text="∁"), operands=True)
    elif node.kind == "compare" and "|" in node.operators:
        return _merged(node, "|", [regrouped(part, env) for part in node.parts], env)
    elif node.kind == "and" and joins_operands(node):
        return _merged(node, "&", [regrouped(part, env) for part in node.parts], env)
    elif node.kind == "compare" and node.parts[-1].text == "~":
        last = regrouped(node.parts[-1], env)
        if last is not node.parts[-1] and last.kind == "compare":
            return replace(
                node, parts=(*node.parts[:-1], *last.parts), operators=(*node.operators, *last.operators)
            )
    return node


def _is_set(node: Node, env: Env) -> bool:
    if node.kind in (*CONDITIONS, "number") or quantifiers.speaks_of_point(node, env):
        return False
    found = env.read(node)
    return is_set(found) or env.as_interval(found) is not None


def _place(node: Node, side: int, operands: bool) -> int | None:
    """Which part stands at the left (0) or right (-1) end of a comparison, or also of a set operation."""
    if node.kind == "compare" or (operands and node.kind in ("sets", "sum")):
        return side % len(node.parts)
    return {"is": 0, "property": 1}.get(node.kind) if side == 0 else None


def _end(node: Node, side: int, operands: bool = False) -> Node:
    at = _place(node, side, operands)
    return node if at is None else _end(node.parts[at], side, operands)


def _with_end(node: Node, side: int, change: Callable[[Node], Node], operands: bool = False) -> Node:
    at = _place(node, side, operands)
    if at is None:
        return change(node)
    parts = (*node.parts[:at], _with_end(node.parts[at], side, change, operands), *node.parts[at + 1 :])
    return replace(
        node,
        parts=parts,
        start=min(part.start for part in (node, *parts)),
        end=max(part.end for part in (node, *parts)),
    )


def _merged(node: Node, sign: str, parts: list[Node], env: Env) -> Node:
    kept, operators = parts[:1], list[str]()
    for operator, right in zip(node.operators, parts[1:], strict=True):
        left = kept[-1]
        bare = left.kind not in CONDITIONS or right.kind not in CONDITIONS
        if operator == sign and bare and _is_set(_end(left, -1), env) and _is_set(_end(right, 0), env):
            kept[-1] = _spliced(left, "∩" if sign == "&" else "∪", right)
        else:
            kept.append(right)
            operators.append(operator)
    if len(kept) == len(parts):
        return node
    return replace(node, parts=tuple(kept), operators=tuple(operators)) if operators else kept[0]


def _spliced(left: Node, operator: str, right: Node) -> Node:
    def operation(first: Node, second: Node) -> Node:
        one, other = (
            (side.parts, side.operators) if side.kind == "sets" else ((side,), ()) for side in (first, second)
        )
        return joined("sets", *one[0], *other[0], operators=(*one[1], operator, *other[1]))

    if right.kind in CONDITIONS:
        return _with_end(right, 0, lambda second: operation(left, second))
    return _with_end(left, -1, lambda first: operation(first, right))
