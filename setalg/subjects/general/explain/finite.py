"""Words for direct evaluation: the part of a statement that decides it, with the values that are involved."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from setalg.kernel.facts import Fact
from setalg.kernel.reading.nodes import (
    Apply,
    Bind,
    Binder,
    Carrier,
    Expression,
    Letter,
    Named,
    Numeral,
    Reading,
    Variable,
)
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import closed, unfolded, walk
from setalg.kernel.reading.types import SetType, element_of
from setalg.kernel.rules.general.axioms import when_finite
from setalg.kernel.rules.general.building import applies, equal, negation
from setalg.kernel.rules.general.finite import DirectEvaluation, Evaluator, Values
from setalg.kernel.rules.general.finite_sets import NotListed, order, settled
from setalg.kernel.rules.general.preparation import with_targets
from setalg.kernel.rules.general.unfolding import COUNTABLE_CLOSURES
from setalg.kernel.rules.questions.answer import Answer
from setalg.render.text import Block, Text, say
from setalg.subjects.general.explain.remarks import all_hold, axiom_fails, listing, shown
from setalg.subjects.general.opening import axioms_of
from setalg.subjects.general.writing import written
from setalg.subjects.wording import explains

_MOST_LISTED = 16


@explains(DirectEvaluation)
def _evaluated(rule: DirectEvaluation, claim: Answer, premises: Sequence[Fact]) -> list[Block]:
    reading = with_targets(claim.reading)
    found = [] if claim.truth is None or reading.declared else list(Why(reading, {}).of(closed(reading), {}))
    return [*found] or [say("The sets are finite, and were worked out in full.")]


class Why(Evaluator):
    """Says why a formula has its value, given the values of the arbitrary sets and the declared names."""

    def __init__(self, reading: Reading, given: Values) -> None:
        super().__init__(reading.defined, given)

    def value(self, node: Expression, values: Values) -> Any:
        return self._declared[node.name] if isinstance(node, Carrier) else super().value(node, values)

    def of(self, node: Expression, values: Values) -> Iterator[Text]:
        """The sentences, from the outermost part inwards."""
        truth = self.value(node, values)
        match node:
            case Named():
                yield from self._of_word(node, values, truth)
            case Apply(Op.NOT, (denied,)):
                yield from self.of(denied, values)
            case Apply(Op.AND, parts) if not truth:
                yield from self.of(next(part for part in parts if not self.value(part, values)), values)
            case Apply(Op.OR, parts) if truth:
                yield from self.of(next(part for part in parts if self.value(part, values)), values)
            case Apply(Op.IMPLIES | Op.IFF, (first, second)) if not truth:
                holds, fails = (first, second) if self.value(first, values) else (second, first)
                yield say(
                    "Here {holds}, but it is not true that {fails}.", holds=shown(holds), fails=shown(fails)
                )
                yield from self.of(fails, values)
            case Apply(Op.AND | Op.OR, parts):
                yield from (line for part in parts for line in self.of(part, values))
            case Apply(op, (family,)) if op in COUNTABLE_CLOSURES and not truth:
                yield from self.of(when_finite(op, family), values)
            case Apply(Op.IN | Op.EQUAL | Op.SUBSET | Op.PROPER_SUBSET | Op.LESS | Op.AT_MOST):
                yield from self._of_relation(node, values, truth)
            case Bind(binder, ranges, condition, body) if truth == (binder is Binder.EXISTS):
                admitted = (inner for inner in self.choices(ranges, values) if self.value(condition, inner))
                deciding = (inner for inner in admitted if self.value(body, inner) == truth)
                inner = min(
                    islice(deciding, 100),
                    key=lambda inner: [order(inner[one.name]) for one in node.variables],
                )
                chosen = [equal(one, written(inner[one.name], one.type)) for one in node.variables]
                yield say("Take {chosen}.", chosen=listing(chosen))
                yield from self.of(body, inner)

    def _of_word(self, node: Named, values: Values, truth: bool) -> Iterator[Text]:
        if len(axioms := axioms_of(node, self._defined)) == 1:
            yield from self.of(unfolded(node, self._defined), values)
        elif truth:
            yield all_hold(axioms)
        else:
            yield axiom_fails(failing := next(axiom for axiom in axioms if not self.value(axiom, values)))
            if not applies(failing, Op.IN, Op.NOT):
                yield from self.of(failing, values)

    def _of_relation(self, node: Apply, values: Values, truth: bool) -> Iterator[Text]:
        listed: list[tuple[Expression, Any]] = []
        for side in node.arguments:
            with contextlib.suppress(NotListed):
                listed += [] if applies(side, Op.FUNCTIONS) else [(side, settled(self.value(side, values)))]
        sides, found = [side for side, _ in listed], [value for _, value in listed]
        worked_out = [
            equal(side, written(value, side.type))
            for side, value in listed
            if not _is_plain(side) and not (isinstance(value, frozenset) and len(value) > _MOST_LISTED)
        ]
        outcome = shown(node if truth else negation(node))
        if node.op is Op.IN or not worked_out:
            template = "Then {sides}, and {outcome}." if worked_out else "Then {outcome}."
            yield say(template, sides=listing(worked_out or node.arguments), outcome=outcome)
            return
        yield say("Then {sides}.", sides=listing(worked_out))
        if len(found) == 2 and all(isinstance(value, frozenset) for value in found) and not truth:
            for (here, there), side, name in zip((found, found[::-1]), sides, ("left", "right"), strict=True):
                if here - there and isinstance(side.type, SetType):
                    point = written(min(here - there, key=order), element_of(side.type))
                    yield say("So {point} lies only in the {name} side.", point=shown(point), name=name)
                    return


def _is_plain(node: Expression) -> bool:
    """Whether it is a name, or already a value."""
    if isinstance(node, (Variable, Carrier)) or (isinstance(node, Named) and not node.arguments):
        return True
    return all(isinstance(part, (Numeral, Letter)) or applies(part, Op.LIST, Op.TUPLE) for part in walk(node))
