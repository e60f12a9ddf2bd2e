"""The answers in which no certificate may end. Proofs: `docs/rules/general.md`."""

from __future__ import annotations

from functools import cache

from setalg.kernel.facts import Fact
from setalg.kernel.rules.questions.answer import Answer

_EVALUATING = (
    *("lowered", "direct-evaluation"),
    *("connectives", "example", "every-member", "first-value", "known-part"),
)
"""The rules that give no value to an undefined term, unless a premise does."""


def is_provisional(fact: Fact) -> bool:
    """Whether it is an answer that may owe something to the value of an undefined term."""

    @cache
    def provisional(step: Fact) -> bool:
        if not isinstance(step.statement, Answer) or step.rule.name == "defined":
            return False
        if step.rule.name in _EVALUATING and not any(map(provisional, step.premises)):
            return False
        from setalg.kernel.rules.general.definedness import obligations

        return bool(obligations(step.statement.reading))

    return provisional(fact)
