"""Walking over expressions: their parts, their free variables, and substitution."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from dataclasses import replace

from setalg.kernel.reading.nodes import (
    TRUE,
    Apply,
    Bind,
    Binder,
    Computed,
    Definition,
    Expression,
    Named,
    Range,
    Reading,
    Variable,
)
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.types import TRUTH, element_of, tuple_of, within


def parts(node: Expression) -> tuple[Expression, ...]:
    """The expressions directly below a node. The body of a definition is not among them."""
    if isinstance(node, Bind):
        return (*(one.over for one in node.ranges), node.condition, node.body)
    return node.arguments if isinstance(node, (Apply, Computed, Named)) else ()


def map_parts(node: Expression, change: Callable[[Expression], Expression]) -> Expression:
    """The same node with each part replaced."""
    if isinstance(node, Bind):
        ranges = tuple(Range(one.variables, change(one.over)) for one in node.ranges)
        return replace(node, ranges=ranges, condition=change(node.condition), body=change(node.body))
    if isinstance(node, (Apply, Computed, Named)):
        return replace(node, arguments=tuple(map(change, node.arguments)))
    return node


def walk(node: Expression, *, constants: bool = True) -> Iterator[Expression]:
    """The node and all below it, from left to right. Without `constants`, a constant's parts are left out."""
    pending = [node]
    while pending:
        yield (current := pending.pop())
        if constants or not (isinstance(current, Apply) and current.is_constant):
            pending += reversed(parts(current))


def free_variables(node: Expression) -> frozenset[Variable]:
    """The variables that no binder in the node binds. Those in the bodies of definitions do not count."""
    if isinstance(node, Variable):
        return frozenset([node])
    if not isinstance(node, (Apply, Bind, Computed, Named)):
        return frozenset()
    kept: dict[str, frozenset[Variable]] = node.__dict__
    if "free" not in kept:
        inner = (node.condition, node.body) if isinstance(node, Bind) else node.arguments
        found = frozenset[Variable]().union(*map(free_variables, inner))
        for one in reversed(node.ranges) if isinstance(node, Bind) else ():
            names = {variable.name for variable in one.variables}
            found = free_variables(one.over).union(other for other in found if other.name not in names)
        kept["free"] = found
    return kept["free"]


def substitute(node: Expression, values: Mapping[Variable, Expression]) -> Expression:
    """Replace free variables all at once, renaming bound ones so that none is captured."""
    if isinstance(node, Variable):
        return values.get(node, node)
    free = free_variables(node)
    if free.isdisjoint(values):
        return node
    if not isinstance(node, Bind):
        return map_parts(node, lambda part: substitute(part, values))
    inner = {variable: value for variable, value in values.items() if variable in free}
    incoming = {variable.name for value in inner.values() for variable in free_variables(value)}
    taken = incoming | {variable.name for variable in (*free, *node.variables)}
    ranges = []
    for one in node.ranges:
        over, variables = substitute(one.over, inner), []
        for variable in one.variables:
            name = unused(variable.name, taken) if variable.name in incoming else variable.name
            taken.add(name)
            variables.append(replace(variable, name=name))
            inner[variable] = variables[-1]
        ranges.append(Range(tuple(variables), over))
    condition, body = substitute(node.condition, inner), substitute(node.body, inner)
    return replace(node, ranges=tuple(ranges), condition=condition, body=body)


def unused(name: str, taken: Iterable[str]) -> str:
    """The name, with as many primes as make it differ from all that are taken."""
    names = set(taken)
    while name in names:
        name += "'"
    return name


def unfolded(node: Expression, defined: Mapping[str, Definition]) -> Expression:
    """What a use of a definition stands for, until it is none. Its parts stay as they are."""
    while isinstance(node, Named):
        definition = defined[node.key]
        node = substitute(definition.body, dict(zip(definition.parameters, node.arguments, strict=True)))
    return node


def needed(
    nodes: Iterable[Expression], defined: Mapping[str, Definition], known: Container[str] = ()
) -> tuple[Definition, ...]:
    """The definitions that the nodes use, directly or not, each after those that it uses.

    Those that are `known` are left out, with all that only they use.
    """

    def uses(within: Iterable[Expression]) -> Iterator[str]:
        below = (inner for node in within for inner in walk(node, constants=False))
        return (inner.key for inner in below if isinstance(inner, Named))

    order: list[Definition] = []
    seen: set[str] = set()
    pending = [("", uses(nodes))]
    while pending:
        key = next((key for key in pending[-1][1] if key not in seen and key not in known), None)
        if key is not None:
            seen.add(key)
            pending.append((key, uses([defined[key].body])))
        elif finished := pending.pop()[0]:
            order.append(defined[finished])
    return tuple(order)


def conjuncts(node: Expression) -> tuple[Expression, ...]:
    """The parts of a conjunction. `true` has none, and any other condition is its own only part."""
    if isinstance(node, Apply) and node.op in (Op.AND, Op.TRUE):
        return tuple(inner for part in node.arguments for inner in conjuncts(part))
    return (node,)


def conjunction(conditions: Iterable[Expression]) -> Expression:
    """The condition that all hold."""
    flat = tuple(part for condition in conditions for part in conjuncts(condition))
    return TRUE if not flat else flat[0] if len(flat) == 1 else Apply(Op.AND, flat)


def conditions_and_conclusion(node: Bind) -> tuple[list[Expression], Expression]:
    """`∀x, C : P → Q` as the conditions C and P, and the conclusion Q."""
    conditions, body = [node.condition], node.body
    while isinstance(body, Apply) and body.op is Op.IMPLIES:
        conditions, body = [*conditions, body.arguments[0]], body.arguments[1]
    return conditions, body


def closed(reading: Reading) -> Expression:
    """A question with its declared variables quantified and its assumptions as conditions.

    Any other expression is as it stands.
    """
    node, assumed = reading.expression, conjunction(reading.assumptions)
    if node.type != TRUTH:
        return node
    if reading.declared:
        return Bind(Binder.FORALL, reading.declared, assumed, node, origin=node.origin)
    return Apply(Op.IMPLIES, (assumed, node), origin=node.origin) if reading.assumptions else node


def check_types(reading: Reading, further: Iterable[tuple[Expression, Iterable[Variable]]] = ()) -> None:
    """Raise `TypeError` unless each name is in scope with the type that it states, and each operator fits.

    Each of the `further` expressions is checked too, with more variables in scope. Its binders may hide any name.
    """
    defined: dict[str, Definition] = {}
    declared = {variable.name: variable for variable in reading.variables}
    reserved = set(declared)

    def require(holds: bool, trouble: str) -> None:
        if not holds:
            raise TypeError(trouble)

    def check_ranges(ranges: Iterable[Range], scope: dict[str, Variable]) -> dict[str, Variable]:
        for one in ranges:
            check(one.over, scope)
            stated = tuple_of(variable.type for variable in one.variables)
            require(within(element_of(one.over.type), stated), "a variable's type does not hold its range")
            scope = scope | {variable.name: variable for variable in one.variables}
        return scope

    def check(node: Expression, scope: dict[str, Variable]) -> None:
        if isinstance(node, Bind):
            bound = [variable.name for variable in node.variables]
            require(len(set(bound)) == len(bound), "a variable is bound twice")
            require(reserved.isdisjoint(bound), "a bound variable hides a declared one")
            require(node.condition.type == TRUTH, "a condition is not true or false")
            scope = check_ranges(node.ranges, scope)
        if not (isinstance(node, Apply) and node.is_constant):
            for part in (node.condition, node.body) if isinstance(node, Bind) else parts(node):
                check(part, scope)
        if isinstance(node, Variable):
            require(scope.get(node.name) == node, f"the variable {node.name} is not in scope")
        elif isinstance(node, Named):
            require(node.key in defined, f"{node.name} is not defined before it is used")
            own = defined[node.key]
            fits = len(node.arguments) == len(own.parameters) and all(
                within(argument.type, parameter.type)
                for argument, parameter in zip(node.arguments, own.parameters, strict=True)
            )
            require(fits and within(own.body.type, node.type), f"{node.name} is used with the wrong types")
        _ = node.type  # finding it checks the signature

    require(len(declared) == len(reading.variables), "a name is declared twice")
    for definition in reading.definitions:
        own = {parameter.name: parameter for parameter in definition.parameters}
        require(definition.key not in defined, f"{definition.key} is defined twice")
        require(declared.keys().isdisjoint(own), "a parameter hides a declared variable")
        check(definition.body, declared | own)
        defined[definition.key] = definition
    check_ranges(reading.declared, {})
    require(all(one.type == TRUTH for one in reading.assumptions), "an assumption is not true or false")
    for node in (reading.expression, *reading.assumptions, *filter(None, [reading.domain])):
        check(node, declared)
    reserved.clear()
    for node, variables in further:
        check(node, declared | {variable.name: variable for variable in variables})
