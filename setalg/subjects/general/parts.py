"""A claim with several parts, proved one part at a time. Apart, each search has far fewer terms to try."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from setalg.kernel.facts import Fact
from setalg.kernel.reading.nodes import Apply, Bind, Expression, Reading
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import unfolded
from setalg.kernel.reading.types import SetType
from setalg.kernel.rules.general.axioms import GENERATED, closure_properties
from setalg.kernel.rules.general.building import apart, call, equal, forall, implies, member, set_of, subset
from setalg.kernel.rules.questions.answer import about
from setalg.subjects.general.countable import as_sequence
from setalg.subjects.general.opening import axioms_of, opened
from setalg.subjects.general.search import Oracle, Search


def parts_of(question: Reading) -> Iterator[Reading]:
    """Questions whose yeses give a yes: both directions, both inclusions, each axiom, and what leastness needs."""
    if len(axioms := axioms_of(question.expression, question.defined)) > 1:
        goals: list[Expression] = axioms
    else:
        match unfolded(question.expression, question.defined):
            case Apply(Op.IMPLIES, (premise, conclusion)):
                yield from parts_of(
                    replace(question, expression=conclusion, assumptions=(*question.assumptions, premise))
                )
                return
            case Apply(Op.IFF, (left, right)):
                goals = [implies(left, right), implies(right, left)]
            case Apply(Op.EQUAL, (left, right)) if isinstance(left.type, SetType):
                goals = [subset(left, right), subset(right, left)]
            case Apply(Op.SUBSET, (Apply(op, (generators, whole)), rival)) if op in GENERATED:
                yield about(question, subset(generators, rival))
                goals = [subset(rival, call(Op.POWER_SET, whole)), *closure_properties(op, rival, whole)]
                declared = question.variables
                for goal in goals:
                    yield about(question, apart(goal, *declared) if isinstance(goal, Bind) else goal)
                return
            case Apply(Op.IN, (Apply(Op.LIMSUP | Op.LIMINF) as limit, family)) if as_sequence(limit):
                yield from _by_tails(question, limit, family)
                return
            case _:
                yield about(question, question.expression)
                return
    for goal in goals:
        yield from parts_of(replace(question, expression=goal))


def _by_tails(question: Reading, limit: Apply, family: Expression) -> Iterator[Reading]:
    """A limit is made from the sequence's tails. They are in the family, and so is what is made from them."""
    found = as_sequence(limit, *question.variables)
    assert found is not None
    each, _, tail, is_union = found
    tails, all_terms = set_of([each], tail), call(Op.BIG_UNION, *limit.arguments)
    made = call(Op.BIG_UNION, tails) if is_union else call(Op.BIG_INTERSECTION, tails, all_terms)
    members = forall([each], member(tail, family))
    yield about(question, members)
    yield about(replace(question, assumptions=(*question.assumptions, members)), member(made, family))
    yield about(replace(question, assumptions=()), equal(made, limit))


class SearchByParts:
    """Like `Search`, it goes on from where its work ran out."""

    def __init__(self, reading: Reading, oracle: Oracle) -> None:
        self._reading, self._oracle = reading, oracle
        self._left = list(parts_of(opened(reading, False)))
        self._proved: list[Fact] = []
        self._search: Search | None = None

    @property
    def proved(self) -> int:
        """How many parts are done."""
        return len(self._proved)

    def run(self) -> Fact | None:
        """The proved claim, or None if it has only one part or one of them has no proof."""
        if len(self._left) + len(self._proved) < 2:
            return None
        while self._left:
            self._search = self._search or Search(self._left[0], oracle=self._oracle)
            if (fact := self._search.run()) is None:
                return None
            self._left, self._proved, self._search = self._left[1:], [*self._proved, fact], None
        self._search = self._search or Search(self._reading, self._proved)
        return self._search.run()
