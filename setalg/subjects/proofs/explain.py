"""The rules of natural deduction in words."""

from __future__ import annotations

from collections.abc import Iterator

from setalg.kernel.facts import Fact
from setalg.kernel.rules.proofs import Choose, Cut, Discharge, Induction
from setalg.kernel.rules.questions.answer import Answer
from setalg.render.text import Text, say
from setalg.subjects.wording import explains


@explains(Cut)
def _cut(rule: Cut, claim: Answer, premises: tuple[Fact, ...]) -> Iterator[Text]:
    yield say("It follows from the lines before it in the proof.")


@explains(Discharge)
def _discharge(rule: Discharge, claim: Answer, premises: tuple[Fact, ...]) -> Iterator[Text]:
    under = "for arbitrary values that satisfy the condition" if rule.names else "under the hypothesis"
    yield say("The conclusion is proved {under}.", under=under)


@explains(Choose)
def _choose(rule: Choose, claim: Answer, premises: tuple[Fact, ...]) -> Iterator[Text]:
    yield say("It follows from a witness that is known to exist, and it does not mention that witness.")


@explains(Induction)
def _induction(rule: Induction, claim: Answer, premises: tuple[Fact, ...]) -> Iterator[Text]:
    passes = "from all integers up to $n$ to $n + 1$" if rule.strong else "from each $n$ to $n + 1$"
    yield say(f"By induction: it holds at {{start}}, and it passes {passes}.", start=rule.start)
