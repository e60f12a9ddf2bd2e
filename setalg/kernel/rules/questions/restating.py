"""Rules that trade a question for others: an inclusion, a finite search, or a part's value.

Proofs: `docs/rules/questions.md`.
"""

from __future__ import annotations

from dataclasses import replace

from setalg.errors import Rejected
from setalg.kernel.facts import Rule, Statement, need, require
from setalg.kernel.reading.nodes import Apply, Bind, Binder, Computed, Expression, Numeral, Reading, Variable
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import (
    check_types,
    conditions_and_conclusion,
    conjunction,
    free_variables,
    map_parts,
    unfolded,
    walk,
)
from setalg.kernel.reading.types import (
    INTEGER,
    LETTER,
    RATIONAL,
    WORD,
    NumberType,
    Type,
    coordinates,
    element_of,
)
from setalg.kernel.records import record
from setalg.kernel.rules.questions.answer import Answer, about, holds, is_closed


def _target(reading: Reading) -> Expression | None:
    return unfolded(reading.expression, reading.defined) if is_closed(reading) else None


def as_inclusion(reading: Reading) -> Reading | None:
    """`{t : v ∈ S} ⊆ F`, for the question `∀v ∈ S : t ∈ F` in which F does not depend on v."""
    if not (isinstance(node := _target(reading), Bind) and node.binder is Binder.FORALL):
        return None
    conditions, body = conditions_and_conclusion(node)
    if not (isinstance(body, Apply) and body.op is Op.IN) or free_variables(body.arguments[1]):
        return None
    members = Bind(Binder.SET, node.ranges, conjunction(conditions), body.arguments[0])
    return about(reading, Apply(Op.SUBSET, (members, body.arguments[1])))


@record
class EveryMember(Rule[Answer], name="every-member", proves=Answer):
    """Each of some sets is in a family just if the class of them is part of it."""

    def check(self, claim: Answer, premises: tuple[Statement, ...]) -> None:
        if (inclusion := as_inclusion(claim.reading)) is None:
            raise Rejected("the question is not whether each of some sets is in one family")
        need(premises, Answer(inclusion, claim.value))


def as_extreme(reading: Reading, value: int) -> tuple[Reading, Reading] | None:
    """For `min {k ∈ S : P}` over integers: the questions whether `value` is in the set, and whether one below it is.

    For `max`, whether one above it is.
    """
    match _target(reading):
        case Apply(Op.LEAST | Op.GREATEST as op, (numbers,)):
            builder = unfolded(numbers, reading.defined)
        case _:
            return None
    if not (
        isinstance(builder, Bind) and isinstance(builder.body, Variable) and builder.body.type == INTEGER
    ):
        return None

    def some(op: Op, *sides: Expression) -> Reading:
        return about(
            reading,
            replace(builder, binder=Binder.EXISTS, condition=Apply(op, sides), body=builder.condition),
        )

    pair = (builder.body, Numeral(value))
    return some(Op.EQUAL, *pair), some(Op.LESS, *(pair if op is Op.LEAST else pair[::-1]))


@record
class FirstValue(Rule[Answer], name="first-value", proves=Answer):
    """An integer is the least that satisfies a condition if it does, and no smaller one does."""

    def check(self, claim: Answer, premises: tuple[Statement, ...]) -> None:
        value = claim.value.value if isinstance(claim.value, Numeral) else None
        if not isinstance(value, int) or (questions := as_extreme(claim.reading, value)) is None:
            raise Rejected("it gives the least or the greatest integer of a builder only")
        need(premises, holds(questions[0]))
        need(premises, holds(questions[1], False))


def with_value(reading: Reading, part: Expression, value: Expression) -> Reading:
    """The reading with the value in place of a part that has no free variable, also within its definitions."""

    def changed(node: Expression) -> Expression:
        return value if node == part else map_parts(node, changed)

    definitions = tuple(replace(one, body=changed(one.body)) for one in reading.definitions)
    return about(replace(reading, definitions=definitions), changed(reading.expression))


def _counted_types(reading: Reading) -> list[Type]:
    """The types of the elements of the sets whose size the reading takes."""
    roots = (reading.expression, *(one.body for one in reading.definitions))
    nodes = (node for root in roots for node in walk(root) if isinstance(node, Apply))
    return [element_of(node.arguments[0].type) for node in nodes if node.op is Op.SIZE]


def forgets_cardinality(reading: Reading, part: Expression, value: Expression) -> bool:
    """Whether ∞ would stand for a size that may be compared with an infinite one of another cardinality."""
    is_infinite = any(isinstance(node, Apply) and node.op is Op.INFINITY for node in walk(value))
    if not is_infinite or isinstance(part, Computed):
        return False
    own, others = _counted_types(about(reading, part)), _counted_types(with_value(reading, part, value))
    countable = (INTEGER, RATIONAL, LETTER, WORD)
    return bool(own and others) and any(
        one not in countable for of in own + others for one in coordinates(of)
    )


@record
class KnownPart(Rule[Answer], name="known-part", proves=Answer):
    """A number within a closed reading is replaced by its value."""

    part: Expression
    value: Expression

    def check(self, claim: Answer, premises: tuple[Statement, ...]) -> None:
        require(
            is_closed(claim.reading), "the question has arbitrary sets, declared variables or assumptions"
        )
        try:
            check_types(claim.reading, [(self.part, ()), (self.value, ())])
        except TypeError as error:
            raise Rejected(f"the part or its value is ill-typed: {error}") from None
        require(isinstance(self.part.type, NumberType), "the part is no number")
        require(
            not forgets_cardinality(claim.reading, self.part, self.value), "∞ does not tell the cardinality"
        )
        need(premises, Answer(about(claim.reading, self.part), self.value))
        need(premises, Answer(with_value(claim.reading, self.part, self.value), claim.value))
