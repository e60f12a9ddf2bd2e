"""The answer to a concrete question, from proved statements about its sets and classes.

Proofs: `docs/rules/questions.md`.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable
from typing import Any

from setalg.errors import InputError, Rejected
from setalg.kernel.facts import Rule, Statement, require
from setalg.kernel.logic.formulas import FALSE, TRUE, negate
from setalg.kernel.lowering.lower import Compute, Lowering
from setalg.kernel.lowering.sharing import SharingLowering
from setalg.kernel.reading.embedding import given
from setalg.kernel.reading.nodes import Expression, Given, Reading
from setalg.kernel.reading.operators import Op
from setalg.kernel.records import record
from setalg.kernel.rules.membership.trichotomy import Member, tree_as_set
from setalg.kernel.rules.questions.answer import Answer, connected
from setalg.kernel.rules.questions.function_value import FunctionValue, stated
from setalg.kernel.rules.sets.relations import Contains, Related, SetRelation
from setalg.kernel.rules.sets.rewriting import Holds
from setalg.kernel.values.distribution import Distribution, mass
from setalg.kernel.values.domain import Domain, Subset, listing
from setalg.kernel.values.family import Family
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.values.numbers import Bounds, bare, compare_bounds, compare_numbers, is_number
from setalg.kernel.values.operations import aligned
from setalg.kernel.values.questions import Call, Connective, Element, Relation, Sentence, as_class
from setalg.kernel.values.tree import Leaf, Node
from setalg.kernel.wellformed import domain_of, values_in

_OF_SETS: dict[str, SetRelation] = {"==": "=", "<=": "<=", "<": "<"}


@record
class Lowered(Rule[Answer], name="lowered", proves=Answer):
    """The reading is lowered, and the premises give the value of each part that takes a decision.

    If `symbolic`, a part that depends on a variable is written as a condition on it, and not tried at each value.
    """

    symbolic: bool = False

    def lowering(self, reading: Reading, compute: Compute) -> Lowering:
        """The lowering that this step uses."""
        if not self.symbolic:
            return SharingLowering(reading.defined, reading.domain, compute)
        from setalg.kernel.parameters.symbolic import SymbolicLowering

        return SymbolicLowering(reading.defined, reading.domain, compute)

    def check(self, claim: Answer, premises: tuple[Statement, ...]) -> None:
        reading, known = claim.reading, _Known(premises)
        try:
            lowering = self.lowering(reading, known.needed)
            lowered = lowering.lowered(reading)
            value = known.needed(lowered)
            inner = values_in(lowered.arguments) if isinstance(lowered, Call) else []
            domain = domain_of(inner[0]) if inner else lowering.domain
            require(known.is_written(value, claim.value, domain), "the question has another answer")
        except InputError as error:
            raise Rejected(f"the question has no value: {error.message}") from None


class _Known:
    """What the premises say of lowered values. None stands for a value that they do not give."""

    def __init__(self, premises: tuple[Statement, ...]) -> None:
        self._premises = set(premises)
        self._functions = defaultdict[tuple[str, tuple[Any, ...]], list[FunctionValue]](list)
        for premise in premises:
            if isinstance(premise, FunctionValue):
                self._functions[premise.function, premise.arguments].append(premise)

    def needed(self, asked: object) -> Any:
        """The value, which the premises must give."""
        require((value := self._value(asked)) is not None, "the premises do not settle the question")
        return value

    def is_written(self, value: Any, written: Expression, domain: Domain | None) -> bool:
        """Whether the expression is the value, or a set or a class that a premise makes equal to it."""
        if given(value, domain) == written:
            return True
        other = written.value if isinstance(written, Given) else None
        if isinstance(value, Subset) and isinstance(other, Subset):
            return Related(value, "=", other, True) in self._premises
        return (
            isinstance(value, Family)
            and isinstance(other, Hypotheses)
            and bool(self._families("==", value, other))
        )

    def _value(self, asked: object) -> Any:
        match asked:
            case Connective(operator, parts):
                values = [self._value(part) for part in parts]
                require(
                    all(value is None or type(value) is bool for value in values), "a part is no question"
                )
                return connected(Op(operator), values)
            case Sentence(formula) if formula in (TRUE, FALSE):
                return formula == TRUE
            case Sentence(formula):
                return self._truth(lambda truth: Holds(formula if truth else negate(formula)))
            case Call():
                return next((one.result for one in self._about(asked) if one.relation == "="), None)
            case Relation():
                return self._relation(asked)
        return bare(asked)

    def _about(self, call: Call) -> list[FunctionValue]:
        """The premises on a call. A tree among its arguments stands for its set."""
        domain = next(map(domain_of, values_in(call.arguments)), None)
        arguments = (
            tree_as_set(one, domain) if domain and isinstance(one, (Leaf, Node)) else stated(one)
            for one in call.arguments
        )
        return self._functions[call.name, tuple(arguments)]

    def _truth(self, statement: Callable[[bool], Statement]) -> bool | None:
        return next((truth for truth in (True, False) if statement(truth) in self._premises), None)

    def _bounds(self, side: object, value: Any) -> Bounds | None:
        if is_number(value):
            return value, value
        if not (isinstance(side, Call) and value is None and (known := self._about(side))):
            return None
        lows, highs = ([one.result for one in known if one.relation == relation] for relation in (">=", "<="))
        return max(lows, default=-math.inf), min(highs, default=math.inf)

    def _relation(self, relation: Relation) -> bool | None:
        operator, left, right = relation.operator, self._value(relation.left), self._value(relation.right)
        if left is None or right is None:
            one, other = self._bounds(relation.left, left), self._bounds(relation.right, right)
            return compare_bounds(operator, one, other) if one and other and operator != "in" else None
        if operator == "in":
            return self._membership(left, right)
        if is_number(left) and is_number(right):
            return compare_numbers(operator, left, right)
        if isinstance(left, Subset) and isinstance(right, Subset):
            first, second = aligned(left, right)
            return self._truth(lambda truth: Related(first, _OF_SETS[operator], second, truth))
        small, large = (side if isinstance(side, Family) else as_class(side) for side in (left, right))
        if small is not None and large is not None:
            return self._families(operator, small, large)
        return _equal(left, right) if operator == "==" else None

    def _membership(self, element: Any, container: Any) -> bool | None:
        if isinstance(container, Subset) and (point := _as_point(element)):
            endless = isinstance(element, float)
            return False if endless else self._truth(lambda truth: Contains(container, point, truth))
        family = container if isinstance(container, Family) else as_class(container)
        if family is None or not isinstance(element, Subset):
            return None
        return self._truth(lambda truth: Member(element, family, truth))

    def _families(self, operator: str, left: Family, right: Family) -> bool | None:
        from setalg.kernel.rules.families.inclusion import SameFamily, Subfamily

        if operator == "==":
            return self._truth(lambda truth: SameFamily(left, right, truth))
        within = self._truth(lambda truth: Subfamily(left, right, truth))
        if operator == "<=":
            return within
        back = self._truth(lambda truth: Subfamily(right, left, truth))
        return connected(Op.AND, [within, connected(Op.NOT, [back])])


def _as_point(value: Any) -> tuple[Any, ...] | None:
    return value.coordinates if isinstance(value, Element) else (value,) if is_number(value) else None


def _equal(left: Any, right: Any) -> bool | None:
    """Equality of points, of truth values, and of distributions whose masses are listed."""
    if (one := _as_point(left)) and (other := _as_point(right)) and len(one) == len(other):
        return all(compare_numbers("==", *pair) for pair in zip(one, other, strict=True))
    if type(left) is bool and type(right) is bool:
        return left == right
    if not (isinstance(left, Distribution) and isinstance(right, Distribution)):
        return None
    if left == right or left.series or right.series or left.domain != right.domain:
        return True if left == right else None
    points = {point for point, _ in (*left.masses, *right.masses)}
    singles = (listing(left.domain, [point]).formula for point in points)
    return all(mass(left, single) == mass(right, single) for single in singles)
