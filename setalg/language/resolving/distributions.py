"""Distributions: `{0 -> 1/2, 1 -> 1/2}` and `{x -> 2^-(x+1) : x in N}`, and sums of these."""

from __future__ import annotations

from setalg.kernel.reading.nodes import Bind, Binder, Expression
from setalg.kernel.reading.operators import Op
from setalg.language.resolving.context import Env, built
from setalg.language.resolving.ranges import bind
from setalg.language.resolving.variables import builder_variables
from setalg.language.syntax import Node, pattern


def gives_masses(node: Node) -> bool:
    return node.kind in ("braces", "builder") and bool(node.parts) and node.parts[0].kind == "->"


def read_masses(node: Node, env: Env) -> Expression:
    """A list or a series of masses, or a sum of these."""
    env.universe(node)
    if node.kind == "sum" and "-" in node.operators:
        raise node.error("masses can be added, but not subtracted")
    masses = []
    for part in node.parts if node.kind == "sum" else (node,):
        masses += (
            [_series(part, env)] if part.kind == "builder" else [_mass(item, env) for item in part.parts]
        )
    return built(Op.DISTRIBUTION, node, *masses)


def _mass(item: Node, env: Env) -> Expression:
    if item.kind != "->":
        raise item.error(f"{item.written} has no mass", "Write each item as in 0 -> 1/2.")
    return built(Op.MASS, item, env.point(item.parts[0]), env.number(item.parts[1]))


def _series(node: Node, env: Env) -> Expression:
    head, *clauses = node.parts
    place, mass = head.parts
    names = builder_variables(place, clauses, env, also=mass.free)
    if not names:
        raise node.error("this series has no variable", "Write it as in {n -> 2^-n : n in N+}.")
    points = [name.text for name in pattern(place) if name.text in names]
    ranges, condition, inner = bind(node, names, points, clauses, env)
    return Bind(Binder.SERIES, ranges, condition, _mass(head, inner), origin=node)
