"""The step that makes an answer final: each term of the question has a value. Proofs: `docs/rules/general.md`.

`instances` and natural deduction give 1/0 and √−1 some value of their type. What they prove of a question
with such terms is provisional, and no certificate may end in it.
"""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from setalg.kernel.facts import Rule, Statement, need, require
from setalg.kernel.reading.nodes import TRUE, Expression, Reading
from setalg.kernel.reading.traversal import conjuncts, walk
from setalg.kernel.records import record
from setalg.kernel.rules.general.building import all_of
from setalg.kernel.rules.general.partial_terms import Demands, may_be_partial
from setalg.kernel.rules.general.preparation import with_targets
from setalg.kernel.rules.questions.answer import Answer, about


class Obligation(NamedTuple):
    """What shows that the `terms` in a `part` have values: a yes to the `question`, or else `any_answer` to it."""

    question: Reading
    part: Expression
    terms: tuple[Expression, ...]
    any_answer: bool = False


def obligations(reading: Reading) -> list[Obligation]:
    """All that makes the declared ranges, the assumptions and the expression defined, apart from what is plain."""
    bodies = (definition.body for definition in reading.definitions)
    roots = (reading.expression, *reading.assumptions, *(one.over for one in reading.declared), *bodies)
    if not any(may_be_partial(node) for root in roots for node in walk(root)):
        return []
    reading = with_targets(reading)
    declared, assumed, found = reading.declared, all_of(*reading.assumptions), list[Obligation]()

    def demand(node: Expression, count: int, assumptions: tuple[Expression, ...] | None) -> None:
        """For a node that stands after `count` declarations. A range has no assumptions of its own."""
        demands = Demands(reading.defined, declared[:count])
        if (condition := demands.of(node)) != TRUE:
            terms = tuple(demands.doubtful)
            if assumptions is None:
                assumptions = conjuncts(demands.guard(assumed, declared[count:]))
            context = replace(reading, declared=declared[:count], assumptions=assumptions)
            found.append(Obligation(about(context, condition), node, terms))
        alone = Reading(TRUE, None if reading.carriers else reading.domain, reading.definitions)
        found.extend(Obligation(about(alone, term), term, (term,), True) for term in demands.evaluated)

    for count, one in enumerate(declared):
        demand(one.over, count, None)
    demand(assumed, len(declared), ())
    demand(reading.expression, len(declared), reading.assumptions)
    return list(dict.fromkeys(found))


@record
class Defined(Rule[Answer], name="defined", proves=Answer):
    """The first premise is the claim, and the others meet its obligations."""

    def check(self, claim: Answer, premises: tuple[Statement, ...]) -> None:
        need(premises[:1], claim)
        answers = [premise for premise in premises if isinstance(premise, Answer)]
        for question, _, _, any_answer in obligations(claim.reading):
            require(
                any(one.reading == question and (any_answer or one.truth) for one in answers),
                "no premise shows that a term of the question has a value",
            )
