"""The statement that a question, as it was read, has an answer. Proofs: `docs/rules/questions.md`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from setalg.errors import Rejected
from setalg.kernel.facts import Rule, Statement, require
from setalg.kernel.reading.nodes import FALSE, TRUE, Apply, Expression, Given, Reading
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import check_types, needed, unfolded, walk
from setalg.kernel.reading.types import TRUTH
from setalg.kernel.records import record
from setalg.kernel.wellformed import check_values

CONNECTIVES = (Op.NOT, Op.AND, Op.OR, Op.IMPLIES, Op.IFF)


@record
class Answer(Statement, name="answer"):
    """The reading's expression has this value.

    A question about arbitrary sets or declared variables is true if it holds for all of them, and otherwise false.
    """

    reading: Reading
    value: Expression

    @property
    def truth(self) -> bool | None:
        """Yes or no; None if the value is of another kind."""
        return True if self.value == TRUE else False if self.value == FALSE else None

    def check_form(self) -> None:
        try:
            check_types(self.reading)
            check_types(replace(self.reading, expression=self.value))
        except TypeError as error:
            raise Rejected(f"the question is ill-typed: {error}") from None
        is_question = self.reading.expression.type == TRUTH
        require(is_question == (self.truth is not None), "the answer is of another kind than the question")
        for node in (self.reading.expression, self.value, *_context(self.reading), *_bodies(self.reading)):
            for part in walk(node, constants=False):
                if isinstance(part, Given):
                    check_values((part.value,))


def _context(reading: Reading) -> list[Expression]:
    ranges = (one.over for one in reading.declared)
    return [*filter(None, [reading.domain]), *ranges, *reading.assumptions]


def _bodies(reading: Reading) -> list[Expression]:
    return [definition.body for definition in reading.definitions]


def holds(reading: Reading, truth: bool = True) -> Answer:
    """That the answer to a question is yes; or no, if `truth` is false."""
    return Answer(reading, TRUE if truth else FALSE)


def about(reading: Reading, expression: Expression) -> Reading:
    """Another expression in the same context, with just the definitions that it needs."""
    definitions = needed([*_context(reading), expression], reading.defined)
    return replace(reading, expression=expression, definitions=definitions)


def is_closed(reading: Reading) -> bool:
    """Whether nothing is arbitrary or assumed, so that a no is the same as a yes to the negation."""
    return not (reading.carriers or reading.declared or reading.assumptions)


def connected(op: Op, parts: Sequence[bool | None]) -> bool | None:
    """Kleene's logic: the value of a connective, if the parts that are known settle it.

    >>> connected(Op.IMPLIES, [None, True]), connected(Op.AND, [None, True])
    (True, None)
    """
    if op in (Op.NOT, Op.IFF):
        return None if None in parts else not parts[0] if op is Op.NOT else parts[0] == parts[1]
    if op is Op.IMPLIES:
        parts = [connected(Op.NOT, parts[:1]), parts[1]]
    decisive = op is not Op.AND
    return decisive if decisive in parts else None if None in parts else not decisive


@record
class Connectives(Rule[Answer], name="connectives", proves=Answer):
    """The answers to the parts of a closed question settle its connective."""

    def check(self, claim: Answer, premises: tuple[Statement, ...]) -> None:
        require(
            is_closed(claim.reading), "the question has arbitrary sets, declared variables or assumptions"
        )
        node = unfolded(claim.reading.expression, claim.reading.defined)
        if not (isinstance(node, Apply) and node.op in CONNECTIVES):
            raise Rejected("the question is not made of parts by a connective")
        known = {premise.reading: premise.truth for premise in premises if isinstance(premise, Answer)}
        parts = [known.get(part) for part in map(partial(about, claim.reading), node.arguments)]
        require(connected(node.op, parts) is claim.truth, "the answers to the parts do not give this answer")
