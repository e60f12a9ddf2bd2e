"""Words for a question that was answered for all values of its variables at once."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from setalg.kernel.facts import Fact
from setalg.kernel.reading.nodes import Bind
from setalg.kernel.reading.traversal import closed, walk
from setalg.kernel.reading.types import is_class
from setalg.kernel.rules.questions.answer import Answer
from setalg.kernel.rules.questions.lowered import Lowered
from setalg.render.text import Block, say
from setalg.subjects.wording import explains, reasons


@explains(Lowered)
def _lowered(rule: Lowered, claim: Answer, premises: Sequence[Fact]) -> Iterator[Block]:
    if not rule.symbolic:
        yield from (block for premise in premises for block in reasons(premise))
        return
    binders = (node for node in walk(closed(claim.reading)) if isinstance(node, Bind))
    if any(is_class(variable.type) for binder in binders for variable in binder.variables):
        yield say("Every class is covered, with one unknown for each set that it may hold.")
        yield say("The question then comes to a condition on those unknowns, which the solver decided.")
    else:
        yield say("For all values of its variables at once, the question comes to a first-order condition.")
        yield say("Eliminating the quantifiers of that condition gives the answer.")
