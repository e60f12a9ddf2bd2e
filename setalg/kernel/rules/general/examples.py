"""Examples and counterexamples: concrete sets and values in place of the arbitrary ones."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

from setalg.errors import Rejected
from setalg.kernel.facts import Rule, Statement, need, require
from setalg.kernel.reading.nodes import (
    Bind,
    Binder,
    Carrier,
    Computed,
    Definition,
    Expression,
    Named,
    Range,
    Reading,
    Variable,
)
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import check_types, map_parts, substitute, unfolded
from setalg.kernel.reading.types import (
    ANYTHING,
    INTEGER,
    NOTHING,
    ElementType,
    FunctionType,
    SetType,
    TupleType,
    Type,
    coordinates,
    element_of,
    join,
)
from setalg.kernel.records import record
from setalg.kernel.rules.general.building import all_of, call, forall, instance
from setalg.kernel.rules.general.preparation import with_targets
from setalg.kernel.rules.questions.answer import Answer, about, is_closed


def on_sets(reading: Reading, sets: Sequence[Expression]) -> Reading:
    """The reading with these sets for its carriers, and with the codomains of its functions written out."""
    reading = with_targets(reading)
    chosen = {carrier.name: one for carrier, one in zip(reading.carriers, sets, strict=True)}
    elements = {name: element_of(one.type) for name, one in chosen.items()}
    mixed = join(elements.values())

    def typed(of: Type) -> Type:
        match of:
            case ElementType(carrier):
                return next(one for one in (elements.get(carrier, mixed), mixed, INTEGER) if one != NOTHING)
            case SetType(element):
                return SetType(typed(element))
            case TupleType(parts):
                return TupleType(tuple(map(typed, parts)))
            case FunctionType(argument, result):
                return FunctionType(typed(argument), typed(result))
        return of

    def variables(given: Iterable[Variable]) -> tuple[Variable, ...]:
        return tuple(replace(variable, type=typed(variable.type)) for variable in given)

    def changed(node: Expression) -> Expression:
        if isinstance(node, Carrier):
            return chosen.get(node.name, node)
        node = map_parts(node, changed)
        if isinstance(node, Bind):
            return replace(
                node, ranges=tuple(Range(variables(one.variables), one.over) for one in node.ranges)
            )
        return replace(node, type=typed(node.type)) if isinstance(node, (Variable, Named, Computed)) else node

    concrete = Reading(
        changed(reading.expression),
        reading.domain and changed(reading.domain),
        tuple(
            Definition(one.key, variables(one.parameters), changed(one.body)) for one in reading.definitions
        ),
        declared=tuple(Range(variables(one.variables), changed(one.over)) for one in reading.declared),
        assumptions=tuple(map(changed, reading.assumptions)),
    )
    return about(concrete, concrete.expression)


def leading(reading: Reading, truth: bool) -> list[Bind]:
    """The quantifiers at the start that one example settles: `exists` for a yes, `forall` for a no."""
    found, node = [], unfolded(reading.expression, reading.defined)
    while isinstance(node, Bind) and node.binder is (Binder.EXISTS if truth else Binder.FORALL):
        found.append(node)
        node = unfolded(node.body, reading.defined)
    return found


def instance_of(
    reading: Reading, truth: bool, sets: Sequence[Expression], values: Sequence[Expression]
) -> Reading:
    """The question about an example. The `values` are for the declared variables, then for leading quantifiers.

    With no values at all, the declared variables stay.
    """
    reading = on_sets(reading, sets)
    if not values:
        return reading
    declared = forall(reading.declared, reading.expression, all_of(*reading.assumptions))
    chosen, values = values[: len(declared.variables)], values[len(declared.variables) :]
    require(len(chosen) == len(declared.variables), "a declared variable has no value")
    given = dict(zip(declared.variables, chosen, strict=True))
    definitions = tuple(replace(one, body=substitute(one.body, given)) for one in reading.definitions)
    admissible, node = instance(declared, chosen)
    reading = Reading(node, reading.domain and substitute(reading.domain, given), definitions)
    while values:
        binders = leading(replace(reading, expression=node), truth)
        require(
            bool(binders) and len(binders[0].variables) <= len(values),
            "the values do not fit the quantifiers",
        )
        chosen, values = values[: len(binders[0].variables)], values[len(binders[0].variables) :]
        condition, node = instance(binders[0], chosen)
        admissible = all_of(admissible, condition)
    return about(reading, call(Op.AND if truth else Op.IMPLIES, admissible, node))


def _have_one_dimension(sets: Sequence[Expression]) -> bool:
    """Tuples are flat, so otherwise two different pairs of points could make the same tuple."""
    types = {element_of(one.type) for one in sets} - {NOTHING}
    return ANYTHING not in types and len({len(coordinates(one)) for one in types}) <= 1


@record
class Example(Rule[Answer], name="example", proves=Answer):
    """A statement about all fails, or one about some holds, since it does so for these sets and values."""

    sets: tuple[Expression, ...]
    values: tuple[Expression, ...]

    def check(self, claim: Answer, premises: tuple[Statement, ...]) -> None:
        require(claim.truth is not None, "the answer is not true or false")
        require(not claim.truth or is_closed(claim.reading), "one example does not prove a general statement")
        require(len(self.sets) == len(claim.reading.carriers), "there is not one set for each arbitrary set")
        try:
            for one in (*self.sets, *self.values):
                check_types(Reading(one))
            example = instance_of(claim.reading, bool(claim.truth), self.sets, self.values)
        except TypeError as error:
            raise Rejected(f"the example is ill-typed or not concrete: {error}") from None
        require(_have_one_dimension(self.sets), "the points of the example's sets differ in dimension")
        need(premises, Answer(example, claim.value))
