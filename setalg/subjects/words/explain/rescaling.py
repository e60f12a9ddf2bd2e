"""Words for a change of parameters."""

from __future__ import annotations

from collections.abc import Iterator

from setalg.kernel.facts import Fact, Statement
from setalg.kernel.logic.terms import apply
from setalg.kernel.rules.words.rescaling import Rescaled
from setalg.render.text import Block, say
from setalg.subjects.wording import explains, reasons


@explains(Rescaled)
def _rescaled(rule: Rescaled, claim: Statement, premises: tuple[Fact, ...]) -> Iterator[Block]:
    for scale in rule.scales:
        old = scale.parameter.term
        yield say(
            "From here on {new} stands for {old}.",
            new=old,
            old=old * apply("power", scale.base, scale.exponent),
        )
    for premise in premises:
        yield from reasons(premise)
