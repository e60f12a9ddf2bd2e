"""The rule `defined` in words."""

from __future__ import annotations

from collections.abc import Sequence

from setalg.kernel.facts import Fact
from setalg.kernel.rules.general.definedness import Defined
from setalg.kernel.rules.questions.answer import Answer
from setalg.render.text import Block, say
from setalg.subjects.wording import explains, reasons


@explains(Defined)
def _defined(rule: Defined, claim: Answer, premises: Sequence[Fact]) -> list[Block]:
    return [*reasons(premises[0]), say("Each term has a value wherever that matters.")]
