"""Calls: the built-in functions, the user's own, and those that are left to the evaluator."""

from __future__ import annotations

from dataclasses import replace

from setalg.errors import Undecided
from setalg.kernel.logic import formulas as logic
from setalg.kernel.logic import terms
from setalg.kernel.logic.terms import Sort
from setalg.kernel.values import tree
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.family import Algebra, Closure, Family, Sigma
from setalg.kernel.values.questions import Call, Infinity, as_class
from setalg.language.meaning import arithmetic, classes, conditions, operations, quantifiers, regions
from setalg.language.meaning.environment import (
    Condition,
    Env,
    Meaning,
    Sized,
    Want,
    as_number,
    as_region,
    as_sets,
    interval,
    is_number,
)
from setalg.language.meaning.naming import ALIASES, FAMILIES, FUNCTIONS, factors_of, unknown
from setalg.language.meaning.regions import Region
from setalg.language.parsing.spellings import OF_NUMBERS, OF_SETS
from setalg.language.syntax import CONDITIONS, Node, ungrouped

_COUNTED = 1_000
"""The most points that are counted one by one where a condition asks for a size."""

_OF_CLASSES = {
    "union": classes.union,
    "intersection": classes.intersection,
    "limsup": classes.limsup,
    "liminf": classes.liminf,
}


def read_call(node: Node, env: Env, want: Want) -> Meaning:
    if len(factors := factors_of(node, env)) > 1:
        return env.value(node.derived("adjacent", *factors), want)
    # A mark such as |x| or a bar makes a call that no definition can hide.
    typed = (
        node.source.text.startswith(node.text[0], node.start)
        or not node.text.isascii()
        or node.text not in FUNCTIONS
    )
    if typed and (node.text in env.bound or env.reader.defined(node.text)):
        return _applied(node, env, want)
    name = ALIASES.get(node.text, node.text)
    if name.startswith("Alg_"):
        depth = name.removeprefix("Alg_")
        index = node.derived("number" if depth.isascii() and depth.isdigit() else "name", text=depth)
        node, name = replace(node, parts=(*node.parts, index)), "Alg"
    if name == "set" and not node.parts:
        return regions.EMPTY
    if name in FAMILIES:
        return _family(name, node, env)
    if name in ("|", "size", "abs") and len(node.parts) == 1:
        value = env.value(node.parts[0])
        if isinstance(value, Sized):
            return value.size
        if name == "abs" or (name == "|" and is_number(value)):
            return arithmetic.absolute(as_number(value, node.parts[0]))
        if isinstance(value, tuple) and name == "|":
            raise node.error("the bars hold a tuple", "For its length write norm(...).")
        if isinstance(value, Region) and env.bound:
            points = classes.points_of(classes.cut(value, env), _COUNTED)
            if points is not None:
                return len(points)
        return _left_to_evaluator("size", [value], node, env)
    if name in ("min", "max") and node.parts:
        values = [env.value(part) for part in node.parts]
        if len(values) == 1 and isinstance(values[0], Region):
            if node.parts[0].kind != "braces" or len(values[0].listed) != len(node.parts[0].parts):
                return _left_to_evaluator(name, values, node, env)
            values = [point[0] if len(point) == 1 else point for point, _ in values[0].listed]
        sign = 1 if name == "max" else -1
        numbers = [sign * as_number(value, node) for value in values]
        return (
            sign * arithmetic.largest(numbers)
            if numbers
            else _left_to_evaluator(name, [regions.EMPTY], node, env)
        )
    if name in FUNCTIONS:
        return _built_in(name, node, env, want)
    if name not in env.reader.functions:
        raise unknown(node, env)
    return _left_to_evaluator(name, [env.value(part) for part in node.parts], node, env)


def _left_to_evaluator(name: str, values: list[Meaning], node: Node, env: Env) -> Call:
    if name not in env.reader.functions:
        raise node.error(f"{name} cannot be computed here", "Ask for it in a question or a claim.")
    export = env.reader.exported if name in ("size", "min", "max") else env.as_concept
    arguments = (export(value, part) for value, part in zip(values, node.parts, strict=True))
    return Call(name, tuple(arguments), node.place)


def _arity(node: Node, *counts: int) -> None:
    if len(node.parts) not in counts:
        wanted = " or ".join(map(str, counts))
        raise node.error(
            f"{node.text} takes {wanted} argument{'s' * (counts != (1,))}, not {len(node.parts)}"
        )


def _applied(node: Node, env: Env, want: Want) -> Meaning:
    """`A(n)` for a definition with parameters, and `h(x)` for the label that a set gives a point."""
    definition = None if node.text in env.bound else env.reader.definitions.get(node.text)
    head = node.derived("name", text=node.text)
    if definition and definition.parameters:
        return env.reader.expanded(head, [env.value(part) for part in node.parts], env, want)
    region = as_region(env.value(head), head)
    return Condition(
        regions.contains(region, tuple(value for part in node.parts for value in env.point(part)))
    )


def _built_in(name: str, node: Node, env: Env, want: Want) -> Meaning:
    parts = node.parts
    if name in _OF_CLASSES and not (name in ("union", "intersection") and len(parts) > 1):
        _arity(node, 1)
        return _OF_CLASSES[name](env.sets(parts[0]), env, node)
    if name in _OF_CLASSES:
        return operations.combine(
            "∪" if name == "union" else "∩", [env.value(part, want) for part in parts], parts, env, node
        )
    if name == "tree":
        return read_tree(node, env, want)
    if name == "range":
        return _range(node, env)
    if name == "norm":
        return _norm(node, env)
    _arity(node, arithmetic.COUNTING.get(name, 1))
    if name in arithmetic.COUNTING:
        return arithmetic.count(name, [env.number(part) for part in parts], env, node)
    if name in arithmetic.UNARY:
        return arithmetic.UNARY[name](env.number(parts[0]), env, node)
    if name in OF_NUMBERS or name in OF_SETS:
        return env.value(replace(node, kind="is", text=name), want)
    if name in ("indicator", "uniform"):
        return env.value(replace(node, kind=name), want)
    if name == "sum":
        return terms.total(as_number(value, parts[0]) for value in env.point(parts[0])).number
    region = env.region(parts[0])
    return (
        operations.power_set(region, node)
        if name == "powerset"
        else regions.difference(env.universe(node), [region])
    )


def _range(node: Node, env: Env) -> Region:
    """Python's `range`, with a step that is positive."""
    _arity(node, 1, 2, 3)
    start, stop = (0, *map(env.number, node.parts[:2]))[-2:]
    step = env.whole(node.parts[2], 1) if node.parts[2:] else 1
    on_step = logic.divides(step, regions.placeholders([Sort.Z])[0].term - start) if step > 1 else logic.TRUE
    return Region((Sort.Z,), logic.all_of([interval(start, stop, "[)", Sort.Z).formula, on_step]))


def _norm(node: Node, env: Env) -> terms.Number:
    """The Euclidean length, or with a second argument the norm of order 1 or ∞."""
    _arity(node, 1, 2)
    numbers = [as_number(value, node.parts[0]) for value in env.point(node.parts[0])]
    order = env.end(node.parts[1]) if node.parts[1:] else 2
    if order not in (1, 2, Infinity(1)):
        raise node.parts[1].error("the order of a norm is 1, 2 or ∞")
    if order == 2 and len(numbers) > 1:
        return terms.sqrt(terms.total(arithmetic.multiply(value, value, node) for value in numbers)).number
    lengths = list(map(arithmetic.absolute, numbers))
    return terms.total(lengths).number if order == 1 else arithmetic.largest(lengths)


def _family(name: str, node: Node, env: Env) -> Family:
    _arity(node, *((1, 2) if name == "Alg" else (1,)))
    part = node.parts[0]
    meaning = env.value(part, Want.CLASS)
    base: Family | None = meaning if isinstance(meaning, (Algebra, Closure, Sigma)) else None
    base = base or as_class(env.reader.exported(as_sets(meaning, part), part))
    if base is None:
        raise part.error(f"{name} needs a class")
    if name == "Alg":
        return Algebra(base, env.whole(node.parts[1]) if node.parts[1:] else None)
    return Closure(base) if name == "clos" else Sigma(base)


def read_indicator(node: Node, env: Env, want: Want) -> Meaning:
    """`1[x >= 3]` is a set where x is free, and a condition where x is bound."""
    inner = ungrouped(node.parts[0])
    if quantifiers.speaks_of_point(inner, env):
        return quantifiers.event(inner, env)
    return Condition(env.condition(inner)) if inner.kind in CONDITIONS else env.value(inner, want)


def read_choice(node: Node, env: Env, want: Want) -> Meaning:
    """`if ... then ... else ...`: a tree if it tests the unnamed point, and otherwise a plain choice."""
    test, yes, no = node.parts
    if quantifiers.speaks_of_point(test, env):
        return read_tree(node, env, want) if not env.live else quantifiers.event(node, env)
    holds = env.condition(test)
    values = []
    for part, assumed in ((yes, holds), (no, logic.negate(holds))):
        start = len(env.risks)
        values.append(env.value(part, want))
        env.assume(assumed, start)
    if holds in (logic.TRUE, logic.FALSE) and want is not Want.CONDITION:
        return values[holds == logic.FALSE]
    if any(isinstance(value, Region) for value in values):
        first, second = as_region(values[0], yes), as_region(values[1], no)
        axes = regions.common_axes([first, second])
        return Region(
            axes,
            logic.choose(holds, *(regions.contains(one, regions.generic(axes)) for one in (first, second))),
        )
    if (
        want is not Want.CONDITION
        and all(map(is_number, values))
        and not all(value in (0, 1) for value in values)
    ):
        raise Undecided(
            f"a choice between numbers is not supported in {node.written}; use cases joined by `or`"
        )
    return Condition(
        logic.choose(holds, conditions.as_truth(values[0], yes), conditions.as_truth(values[1], no))
    )


def read_tree(node: Node, env: Env, want: Want) -> tree.Tree[Subset]:
    """`if x in A then 1 else ...`, or `tree(A, 1, ...)`."""
    node = ungrouped(node)
    if node.kind == "call" and node.text == "tree":
        _arity(node, 3)
    elif node.kind != "if":
        value = env.value(node, Want.CONDITION if node.kind == "truth" else Want.ANYTHING)
        if isinstance(value, (tree.Leaf, tree.Node)):
            return value
        if value not in (0, 1, Condition(logic.TRUE), Condition(logic.FALSE)):
            raise node.error(f"a leaf of a tree is 0 or 1, and not {node.written}")
        return tree.Leaf(value in (1, Condition(logic.TRUE)))
    test, yes, no = node.parts
    region = quantifiers.event(test, env) if node.kind == "if" else env.region(test)
    subset = env.reader.exported(region, test)
    if not isinstance(subset, Subset):
        raise test.error("a tree tests a set")
    return tree.Node(subset, read_tree(yes, env, want), read_tree(no, env, want))
