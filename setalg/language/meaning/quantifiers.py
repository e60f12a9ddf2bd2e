"""Quantifiers, and conditions on the unnamed point x, as in `1[x >= 3]`."""

from __future__ import annotations

import re

from setalg.kernel.logic import formulas as logic
from setalg.kernel.logic.formulas import all_of, any_of, negate
from setalg.language.meaning import regions
from setalg.language.meaning.binding import Binding, bind
from setalg.language.meaning.environment import Condition, Env, Meaning, Want
from setalg.language.meaning.regions import Region
from setalg.language.meaning.variables import is_new, mentions
from setalg.language.syntax import Node, declared_by, walk


def read_quantifier(node: Node, env: Env, want: Want) -> Meaning:
    variables, restriction, body = node.parts
    names, clauses = [variable.text for variable in variables.parts], list(restriction.parts)
    if node.kind == "exists" and body.kind == "and":
        clauses, body = [*clauses, *body.parts], body.derived("truth", text="true")
    # In `∃a ∈ ℕ, b ∈ ℕ, x = a + b` only the second clause says that b is a variable.
    for name in (name.text for clause in clauses for name in declared_by(clause)):
        if name not in names and is_new(name, env, names, names):
            names.append(name)
    if node.kind == "forall" and node.text == "trailing":
        for clause in clauses:
            if mentions(clause, env).isdisjoint(names):
                raise clause.error(
                    "this does not restrict the quantifier before it", "Put it first, or add brackets."
                )
    ranged = {name.text for clause in restriction.parts for name in declared_by(clause)}
    for variable in variables.parts:
        if variable.text not in ranged and _is_point(variable.text, node, env):
            clauses.insert(
                0, variable.derived("compare", variable, node.derived("universe"), operators=("in",))
            )
    cases = []
    for binding in bind(node, names, (), clauses, env):
        holds = binding.env.condition(body)
        witness = all_of([binding.guard, holds if node.kind == "exists" else negate(holds)])
        cases.append(logic.exists(binding.variables, witness))
    return Condition(any_of(cases) if node.kind == "exists" else negate(any_of(cases)))


def _is_point(name: str, node: Node, env: Env) -> bool:
    """Whether a variable without a range is a point of X: it is called x, or is looked up in a named set."""
    tests = [inner.parts for inner in walk(node.parts[2]) if inner.operators in (("in",), ("not in",))]
    sources = [source for tested, source in tests if tested.kind == "name" and tested.text == name]
    universe = env.reader.universe
    if universe is None or any(source.kind == "name" and not env.knows(source.text) for source in sources):
        return False
    return any(source.kind == "name" for source in sources) or (name == "x" and len(universe.axes) == 1)


def speaks_of_point(node: Node, env: Env) -> bool:
    """Whether the node has x, y, z or x_1 free, standing for a point of X."""
    spoken = (name for name in node.free if re.fullmatch(r"[xyz]|x_?\d+|[a-w]x", name) and name != "max")
    return any(not env.knows(name) and not env.knows("x" if "x" in name else name) for name in spoken)


def event(condition: Node, env: Env) -> Region:
    """The points that satisfy a condition on x, or on the coordinates x, y and z."""
    universe = env.universe(condition)
    as_tuple = {
        inner.parts[0]
        for inner in walk(condition)
        if inner.operators in (("in",), ("not in",))
        or (inner.kind == "call" and inner.parts and env.knows(inner.text))
    }
    as_number = any(
        inner.kind == "name" and inner.text == "x" and inner not in as_tuple for inner in walk(condition)
    )
    by_letters = as_number or any(name in condition.free and not env.knows(name) for name in "yz")
    names = list("xyz"[: len(universe.axes)]) if by_letters and len(universe.axes) <= 3 else ["x"]
    if taken := next((name for name in names if env.knows(name) and name in condition.free), None):
        raise condition.error(f"{taken} already has a meaning here", "Name the point, as in {t : t >= 3}.")
    binding = Binding(env).over(names, universe, condition)
    start = len(env.risks)
    holds = binding.env.condition(condition)
    env.assume(binding.guard, start)
    return regions.image(binding.variables, binding.where(holds).guard, binding.point(names, condition))
