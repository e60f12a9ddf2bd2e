"""A reading evaluated on a small world whose sets and functions are unknown bits.

Nothing here is trusted, and infinite sets are only sampled. What it finds is put to the kernel.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from setalg.errors import Undecided
from setalg.kernel.logic import budget
from setalg.kernel.logic.terms import Rational
from setalg.kernel.reading.nodes import (
    Apply,
    Bind,
    Binder,
    Carrier,
    Definition,
    Expression,
    Given,
    Letter,
    Named,
    Numeral,
    Range,
    Variable,
)
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import free_variables, unfolded
from setalg.kernel.reading.types import INTEGER, TRUTH, SetType
from setalg.kernel.rules.general.axioms import when_finite
from setalg.kernel.rules.general.finite import Values, with_element
from setalg.kernel.rules.general.finite_sets import OPERATIONS, NotListed, given_set, listed
from setalg.kernel.rules.general.unfolding import COUNTABLE_CLOSURES
from setalg.kernel.values.domain import Subset
from setalg.subjects.general.circuit import Bit
from setalg.subjects.general.unknowns import (
    MOST_SUBSETS,
    Operations,
    TooLarge,
    UnknownFunction,
    UnknownSet,
    as_set,
)

_NODE_COST = 40
_NUMBER_SETS = (
    *(Op.NATURALS, Op.INTEGERS, Op.RATIONALS, Op.REALS),
    *(Op.RANGE, Op.CLOSED, Op.OPEN, Op.LEFT_OPEN, Op.RIGHT_OPEN),
)


class World(Operations):
    """The values of the declared names, and the evaluation of expressions in terms of them.

    `samples` stand for the numbers. Sequences repeat within `horizon` places, so a quantifier over the integers
    looks that much further than the integers around it.
    """

    def __init__(self, defined: Mapping[str, Definition], samples: Sequence[Rational], horizon: int) -> None:
        super().__init__()
        self.declared, self.carriers = dict[str, Any](), dict[str, Any]()
        self._defined, self._samples, self._horizon = defined, samples, horizon
        self._values: dict[tuple[Expression, tuple[Any, ...]], Any] = {}

    def value(self, node: Expression, values: Values) -> Any:
        """The value of an expression, given those of its bound variables."""
        match node:
            case Variable(name):
                return values[name] if name in values else self.declared[name]
            case Carrier(name):
                return self.carriers[name]
            case Numeral(number):
                return number
            case Letter():
                return node
        used = sorted(variable.name for variable in free_variables(node) if variable.name in values)
        key = (node, (*(values[name] for name in used), self._reach(values)))
        if key not in self._values:
            budget.spend(_NODE_COST)
            self._values[key] = self._computed(node, values)
        return self._values[key]

    def _reach(self, values: Values) -> int:
        """How far a quantifier over the integers must look."""
        around = (value for value in values.values() if type(value) is int)
        return max([0, *around]) + self._horizon if self._horizon else 0

    def choices(
        self, ranges: Sequence[Range], condition: Expression, values: Values
    ) -> Iterator[tuple[Values, Bit]]:
        """Each choice of values for the variables, with the condition that it is admissible."""
        if not ranges:
            if (admitted := self.value(condition, values)) is not False:
                yield values, admitted
            return
        for element, inside in self.members(self.value(ranges[0].over, values)):
            for inner, admitted in self.choices(
                ranges[1:], condition, with_element(values, ranges[0], element)
            ):
                yield inner, self.circuit.all([inside, admitted])

    def _computed(self, node: Expression, values: Values) -> Any:
        circuit = self.circuit
        match node:
            case Named(key, _, arguments):
                names = (parameter.name for parameter in self._defined[key].parameters)
                given = [self.value(argument, values) for argument in arguments]
                return self.value(self._defined[key].body, dict(zip(names, given, strict=True)))
            case Bind():
                return self._bound(node, values)
            case Given(Subset() as subset):
                return self._given(given_set(subset))
            case Apply(Op.AND | Op.OR as op, parts):
                return (circuit.all if op is Op.AND else circuit.any)(
                    self.value(part, values) for part in parts
                )
            case Apply(op, (family,)) if op in COUNTABLE_CLOSURES:
                return self.value(when_finite(op, family), values)
            case Apply(Op.LIMSUP | Op.LIMINF as op, (sequence,)):
                return self._limit(op, unfolded(sequence, self._defined), values)
            case Apply(op, arguments):
                given = [self.value(argument, values) for argument in arguments]
                if op in _NUMBER_SETS:
                    return self._numbers(op, given, values)
                if op in (Op.IF, Op.VALUE):
                    return self._selected(op, given, truth=node.type == TRUTH)
                if isinstance(node.type, SetType) or op is Op.COMPOSE:
                    return self._set(op, given)
                return self._scalar(op, given, truth=node.type == TRUTH)
        raise Undecided("a small counterexample cannot be sought for this kind of question")

    def _bound(self, node: Bind, values: Values) -> Any:
        circuit, first = self.circuit, node.ranges[0]

        def results() -> Iterator[tuple[Any, Bit]]:
            choices = self.choices(node.ranges, node.condition, values)
            return ((self.value(node.body, inner), admitted) for inner, admitted in choices)

        if node.binder is Binder.FORALL:
            return circuit.all(circuit.implies(admitted, holds) for holds, admitted in results())
        if node.binder is Binder.EXISTS:
            return circuit.any(circuit.all([admitted, holds]) for holds, admitted in results())
        source = as_set(self.value(first.over, values))
        if node.binder is Binder.FUNCTION:
            return UnknownFunction(source, lambda x: self.value(node.body, with_element(values, first, x)))
        if node.binder is not Binder.SET:
            raise Undecided("a small counterexample cannot be sought for a sum")
        if (node.body,) != node.variables:
            return self.listing(results)
        return UnknownSet(
            lambda x: (
                (inside := source.has(x))
                and circuit.all([inside, self.value(node.condition, with_element(values, first, x))])
            ),
            source.candidates,
        )

    def _limit(self, op: Op, sequence: Expression, values: Values) -> UnknownSet:
        if not (
            isinstance(sequence, Bind) and [variable.type for variable in sequence.variables] == [INTEGER]
        ):
            raise Undecided("a limit needs a sequence with one integer index")
        start = self._reach(values) + 1
        places = (
            with_element(values, sequence.ranges[0], n) for n in range(start, start + self._horizon + 1)
        )
        tail = [self.value(sequence.body, inner) for inner in places]
        combine = self.circuit.any if op is Op.LIMSUP else self.circuit.all
        return UnknownSet(
            lambda x: combine(self.has(one, x) for one in tail),
            lambda: (x for one in tail for x in as_set(one).candidates()),
        )

    def _numbers(self, op: Op, ends: Sequence[Any], values: Values) -> UnknownSet:
        options = [(OPERATIONS[op](*chosen), bit) for chosen, bit in self._combinations(ends)]
        numbers = sorted({*self._samples, *range(self._reach(values))})
        if op is Op.RANGE and all(type(end) is int for end in ends):
            if ends[1] - ends[0] > MOST_SUBSETS:
                raise TooLarge("a range is too long")
            numbers = list(range(ends[0], ends[1] + 1))
        return UnknownSet(
            lambda x: self.circuit.any(x in one and bit for one, bit in options), lambda: numbers
        )

    def _given(self, known: Any) -> Any:
        try:
            return listed(known)
        except NotListed:
            return UnknownSet(lambda x: x in known, lambda: self._samples)
