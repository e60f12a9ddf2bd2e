"""Short ways to build and take apart the expressions of a reading."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

from setalg.kernel.reading.nodes import (
    EMPTY,
    FALSE,
    TRUE,
    Apply,
    Bind,
    Binder,
    Expression,
    Numeral,
    Range,
    Variable,
)
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import conjunction, free_variables, substitute, unused
from setalg.kernel.reading.types import (
    NOTHING,
    ElementType,
    FunctionType,
    NumberType,
    SetType,
    TupleType,
    Type,
    coordinates,
    element_of,
)

NATURALS = Apply(Op.NATURALS)


def call(op: Op, *arguments: Expression) -> Apply:
    """The operator, applied."""
    return Apply(op, arguments)


def applies(node: Expression, *ops: Op) -> bool:
    """Whether the node is one of the operators, applied."""
    return isinstance(node, Apply) and node.op in ops


def member(element: Expression, of: Expression) -> Apply:
    """element ∈ of."""
    return call(Op.IN, element, of)


def subset(inner: Expression, outer: Expression) -> Apply:
    """inner ⊆ outer."""
    return call(Op.SUBSET, inner, outer)


def equal(left: Expression, right: Expression) -> Apply:
    """left = right."""
    return call(Op.EQUAL, left, right)


def negation(formula: Expression) -> Expression:
    """The opposite, without a double negation."""
    if isinstance(formula, Apply) and formula.op is Op.NOT:
        return formula.arguments[0]
    return call(Op.NOT, formula)


def implies(premise: Expression, conclusion: Expression) -> Expression:
    """If the premise holds, so does the conclusion."""
    return conclusion if premise == TRUE else call(Op.IMPLIES, premise, conclusion)


def all_of(*formulas: Expression) -> Expression:
    """The conjunction."""
    return conjunction(formulas)


def any_of(*formulas: Expression) -> Expression:
    """The disjunction."""
    return FALSE if not formulas else formulas[0] if len(formulas) == 1 else Apply(Op.OR, formulas)


def joined(op: Op, sets: Sequence[Expression]) -> Expression:
    """The union or intersection of the sets, or the only one. The union of none is empty."""
    return EMPTY if not sets else sets[0] if len(sets) == 1 else Apply(op, tuple(sets))


def tuple_with(parts: Sequence[Expression]) -> Expression:
    """The tuple of the parts, or the only part."""
    return parts[0] if len(parts) == 1 else Apply(Op.TUPLE, tuple(parts))


def components(point: Expression) -> tuple[Expression, ...]:
    """The coordinates of a tuple. Anything else is its own only coordinate."""
    if isinstance(point, Apply) and point.op is Op.TUPLE:
        return tuple(inner for part in point.arguments for inner in components(part))
    if isinstance(point.type, TupleType):
        return tuple(call(Op.COORDINATE, point, Numeral(at + 1)) for at in range(len(point.type.parts)))
    return (point,)


def ranging(over: Expression, *beside: Expression, name: str = "") -> tuple[Range, Expression]:
    """Variables for an element of a set, and that element. They are not free in the set or `beside` it."""
    taken = {variable.name for node in (over, *beside) for variable in free_variables(node)}
    types, variables = coordinates(element_of(over.type)), []
    for at, of in enumerate(types):
        usual = "S" if isinstance(of, SetType) else "xyz"[at % 3]
        variables.append(Variable(unused(name or usual, taken), of))
        taken.add(variables[-1].name)
    return Range(tuple(variables), over), tuple_with(variables)


def forall(ranges: Iterable[Range], body: Expression, condition: Expression = TRUE) -> Bind:
    """The body holds for all values that satisfy the condition."""
    return Bind(Binder.FORALL, tuple(ranges), condition, body)


def exists(ranges: Iterable[Range], body: Expression, condition: Expression = TRUE) -> Bind:
    """The body holds for some values that satisfy the condition."""
    return Bind(Binder.EXISTS, tuple(ranges), condition, body)


def set_of(ranges: Iterable[Range], body: Expression, condition: Expression = TRUE) -> Bind:
    """The set of the body's values."""
    return Bind(Binder.SET, tuple(ranges), condition, body)


def function_of(each: Range, body: Expression) -> Bind:
    """The function that has the body as its value."""
    return Bind(Binder.FUNCTION, (each,), TRUE, body)


def apart(bind: Bind, *beside: Expression) -> Bind:
    """The same binder, with variables that are not free in the expressions `beside` it."""
    free = {variable.name for node in beside for variable in free_variables(node)}
    if free.isdisjoint(variable.name for variable in bind.variables):
        return bind
    taken = free | {variable.name for variable in (*bind.variables, *free_variables(bind))}
    renamed: dict[Variable, Expression] = {}
    ranges = []
    for one in bind.ranges:
        over, variables = substitute(one.over, renamed), []
        for variable in one.variables:
            name = unused(variable.name, taken) if variable.name in free else variable.name
            taken.add(name)
            variables.append(replace(variable, name=name))
        renamed.update(zip(one.variables, variables, strict=True))
        ranges.append(Range(tuple(variables), over))
    return Bind(
        bind.binder, tuple(ranges), substitute(bind.condition, renamed), substitute(bind.body, renamed)
    )


def instance(bind: Bind, terms: Sequence[Expression]) -> tuple[Expression, Expression]:
    """The condition that the terms are admissible values of the variables, and the body at these values."""
    given, values, conditions = iter(terms), dict[Variable, Expression](), []
    for one in bind.ranges:
        over = substitute(one.over, values)
        values.update((variable, next(given)) for variable in one.variables)
        conditions.append(member(tuple_with([values[variable] for variable in one.variables]), over))
    return all_of(*conditions, substitute(bind.condition, values)), substitute(bind.body, values)


def fits(narrow: Type, wide: Type) -> bool:
    """Whether a term of the first type may stand for a variable of the second. All carriers count as one."""
    match narrow, wide:
        case NumberType(), NumberType():
            return narrow.sort.within(wide.sort)
        case ElementType(), ElementType():
            return True
        case SetType(), SetType():
            return narrow.element == NOTHING or fits(narrow.element, wide.element)
        case TupleType(), TupleType():
            return len(narrow.parts) == len(wide.parts) and all(map(fits, narrow.parts, wide.parts))
        case FunctionType(), FunctionType():
            return fits(narrow.argument, wide.argument) and fits(narrow.result, wide.result)
    return narrow == wide


def all_fit(terms: Sequence[Expression], variables: Sequence[Variable]) -> bool:
    """Whether there is one term of a fitting type for each variable."""
    return len(terms) == len(variables) and all(
        fits(term.type, variable.type) for term, variable in zip(terms, variables, strict=True)
    )
