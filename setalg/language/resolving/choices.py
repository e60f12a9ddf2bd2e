"""Indicators, `if ... then ... else ...`, and the decision trees that are written with these."""

from __future__ import annotations

from setalg.kernel.reading.nodes import FALSE, TRUE, Expression, Numeral
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import free_variables
from setalg.kernel.reading.types import TREE, TRUTH, alike, is_class
from setalg.language.resolving import quantifiers
from setalg.language.resolving.context import (
    Env,
    Want,
    built,
    check_arity,
    describe,
    is_number,
    is_set,
    mismatch,
)
from setalg.language.syntax import CONDITIONS, Node, ungrouped


def read_indicator(node: Node, env: Env, want: Want) -> Expression:
    """`1[x >= 3]` is a set where x is free, and a condition where x is bound."""
    inner = ungrouped(node.parts[0])
    if quantifiers.speaks_of_point(inner, env):
        return quantifiers.event(inner, env)
    return env.condition(inner) if inner.kind in CONDITIONS else env.read(inner, want)


def read_choice(node: Node, env: Env, want: Want) -> Expression:
    """`if ... then ... else ...`: a tree if it tests the unnamed point, and otherwise a plain choice."""
    test, *branches = node.parts
    if quantifiers.speaks_of_point(test, env) and branches[1:]:
        return quantifiers.event(node, env) if env.ranges else read_tree(node, env)
    holds, values = env.condition(test), [env.read(part, want) for part in branches]
    if any(map(is_set, values)):
        values = [env.as_set(value, part) for value, part in zip(values, branches, strict=True)]
    elif any(value.type == TRUTH for value in values):
        values = [_as_truth(value, part, env) for value, part in zip(values, branches, strict=True)]
    if len(values) == 1:
        return built(Op.ONLY_IF, node, holds, values[0])
    if not alike(values[0].type, values[1].type):
        raise mismatch(branches[1], values[1], describe(values[0].type))
    return built(Op.IF, node, holds, *values)


def _as_truth(found: Expression, node: Node, env: Env) -> Expression:
    if found in (Numeral(0), Numeral(1)):
        return TRUE if found == Numeral(1) else FALSE
    return env.as_condition(found, node)


def read_tree(node: Node, env: Env) -> Expression:
    """`if x in A then 1 else ...`, or `tree(A, 1, ...)`."""
    node = ungrouped(node)
    if node.kind == "call" and node.text == "tree":
        check_arity(node, 3)
    elif node.kind != "if" or len(node.parts) < 3:
        found = env.read(node)
        if found.type == TREE:
            return found
        if is_number(found) and (label := env.value(found)) in (0, 1):
            return built(Op.LEAF, node, TRUE if label else FALSE)
        if found.type == TRUTH:
            return built(Op.LEAF, node, found)
        if is_number(found) and free_variables(found):
            env.constant(node)
        raise node.error(f"a leaf of a tree is 0 or 1, and not {node.written}")
    test, yes, no = node.parts
    found = quantifiers.event(test, env) if node.kind == "if" else env.set(test)
    if is_class(found.type):
        raise test.error("a tree tests a set")
    return built(Op.BRANCH, node, found, read_tree(yes, env), read_tree(no, env))
