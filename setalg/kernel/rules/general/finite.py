"""Direct evaluation of a reading on finite sets of anything: numbers, letters, tuples, functions and other sets."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from setalg.errors import Rejected, Undecided
from setalg.kernel.facts import Rule, Statement, require
from setalg.kernel.logic import budget
from setalg.kernel.reading.nodes import (
    Apply,
    Bind,
    Binder,
    Definition,
    Expression,
    Given,
    Letter,
    Named,
    Numeral,
    Range,
    Reading,
    Variable,
    Word,
)
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import free_variables
from setalg.kernel.reading.types import TRUTH
from setalg.kernel.records import record
from setalg.kernel.rules.general.axioms import when_finite
from setalg.kernel.rules.general.building import all_of, implies
from setalg.kernel.rules.general.finite_sets import (
    OPERATIONS,
    Described,
    Function,
    given_set,
    has,
    listed,
    settled,
)
from setalg.kernel.rules.general.preparation import with_targets
from setalg.kernel.rules.general.unfolding import COUNTABLE_CLOSURES
from setalg.kernel.rules.questions.answer import Answer
from setalg.kernel.values.domain import Subset

Values = Mapping[str, Any]

_NODE_COST = 30


class Evaluator:
    """Gives the value of an expression. It raises `Undecided` where it would have to list an infinite set."""

    def __init__(self, defined: Mapping[str, Definition], declared: Values | None = None) -> None:
        self._defined, self._declared = defined, declared or {}
        self._closed: dict[Expression, Any] = {}

    def value(self, node: Expression, values: Values) -> Any:
        """The value, given those of the free variables by name."""
        match node:
            case Variable(name):
                return values[name] if name in values else self._declared[name]
            case Numeral(number):
                return number
            case Letter() | Word():
                return node
        if free_variables(node):
            return self._computed(node, values)
        if node not in self._closed:
            self._closed[node] = self._computed(node, values)
        return self._closed[node]

    def _computed(self, node: Expression, values: Values) -> Any:
        budget.spend(_NODE_COST)

        def value(part: Expression) -> Any:
            return self.value(part, values)

        match node:
            case Named(key, _, arguments):
                names = (parameter.name for parameter in self._defined[key].parameters)
                return self.value(
                    self._defined[key].body, dict(zip(names, map(value, arguments), strict=True))
                )
            case Bind():
                return self._bound(node, values)
            case Given(Subset() as subset):
                return given_set(subset)
            case Apply(Op.AND, parts):
                return all(map(value, parts))
            case Apply(Op.OR, parts):
                return any(map(value, parts))
            case Apply(Op.IMPLIES, (premise, conclusion)):
                return not value(premise) or value(conclusion)
            case Apply(Op.IF, (test, yes, no)):
                return value(yes if value(test) else no)
            case Apply(Op.ONLY_IF, (test, inner)) if value(test):
                return value(inner)
            case Apply(op, (family,)) if op in COUNTABLE_CLOSURES:
                listed(value(family))
                return value(when_finite(op, family))
            case Apply(op, arguments) if op in OPERATIONS:
                return OPERATIONS[op](*map(value, arguments))
        raise Undecided("the question is not about finite sets alone")

    def choices(self, ranges: Sequence[Range], values: Values) -> Iterator[Values]:
        """Each choice of values for the variables."""
        if not ranges:
            yield values
            return
        for element in self.value(ranges[0].over, values):
            budget.spend(_NODE_COST)
            yield from self.choices(ranges[1:], with_element(values, ranges[0], element))

    def _bound(self, node: Bind, values: Values) -> Any:
        first, admitted = (
            node.ranges[0],
            (inner for inner in self.choices(node.ranges, values) if self.value(node.condition, inner)),
        )
        results = (self.value(node.body, inner) for inner in admitted)
        if node.binder in (Binder.FORALL, Binder.EXISTS):
            return all(results) if node.binder is Binder.FORALL else any(results)
        if node.binder is Binder.FUNCTION and len(node.ranges) == 1:
            source = self.value(first.over, values)
            pairs = ((x, settled(self.value(node.body, with_element(values, first, x)))) for x in source)
            return Function(frozenset(pairs))
        if node.binder is Binder.SUM:
            return OPERATIONS[Op.ADD](*results)
        if node.binder is not Binder.SET:
            raise Undecided("the question is not about finite sets alone")
        if (node.body,) != node.variables:
            return listed(map(settled, results))
        source = self.value(first.over, values)

        def holds(x: Any) -> bool:
            return bool(self.value(node.condition, with_element(values, first, x)))

        return Described(lambda x: has(source, x) and holds(settled(x)), lambda: filter(holds, source))


def with_element(values: Values, one: Range, element: Any) -> Values:
    """The values, with those that an element of a range gives its variables."""
    parts = element if len(one.variables) > 1 else (element,)
    return {**values, **{variable.name: part for variable, part in zip(one.variables, parts, strict=True)}}


def evaluated(reading: Reading) -> Any:
    """The value of a reading without arbitrary sets. A question must hold for all values of its declared variables."""
    reading = with_targets(reading)
    if reading.expression.type != TRUTH:
        return settled(Evaluator(reading.defined).value(reading.expression, {}))

    def holds(ranges: Sequence[Range], declared: Values) -> bool:
        evaluator = Evaluator(reading.defined, declared)
        if not ranges:
            return bool(evaluator.value(implies(all_of(*reading.assumptions), reading.expression), {}))
        return all(holds(ranges[1:], more) for more in evaluator.choices(ranges[:1], declared))

    return holds(reading.declared, {})


@record
class DirectEvaluation(Rule[Answer], name="direct-evaluation", proves=Answer):
    """The reading and the answer evaluate to the same thing."""

    def check(self, claim: Answer, premises: tuple[Statement, ...]) -> None:
        try:
            found, stated = evaluated(claim.reading), evaluated(Reading(claim.value))
        except (TypeError, KeyError):
            raise Rejected("a name has no value, or an operation does not take its argument") from None
        require(found == stated, "the value is another")
