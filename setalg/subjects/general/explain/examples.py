"""Words for an example: what the statement comes to there."""

from __future__ import annotations

from collections.abc import Sequence

from setalg.errors import Undecided
from setalg.kernel.facts import Fact
from setalg.kernel.rules.general.examples import Example
from setalg.kernel.rules.general.finite import Evaluator
from setalg.kernel.rules.questions.answer import Answer, Connectives
from setalg.render.text import Block
from setalg.subjects.general.explain.finite import Why
from setalg.subjects.general.opening import names_of, opened
from setalg.subjects.wording import explains, reasons


@explains(Example)
def _example(rule: Example, claim: Answer, premises: Sequence[Fact]) -> list[Block]:
    question = opened(claim.reading, bool(claim.truth))
    names = names_of(question)
    try:
        values = [Evaluator({}).value(one, {}) for one in (*rule.sets, *rule.values)]
        if len(values) == len(names):
            return [*Why(question, dict(zip(names, values, strict=True))).of(question.expression, {})]
    except Undecided:
        pass  # The example is infinite, and another subject has the reasons.
    # That the values lie in their ranges, which comes first, goes without saying.
    (premise,) = premises[-1:]
    return reasons(premise.premises[-1] if isinstance(premise.rule, Connectives) else premise)
