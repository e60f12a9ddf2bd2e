"""Words for a question with its answer."""

from __future__ import annotations

from setalg.kernel.rules.questions.answer import Answer
from setalg.language.printing.readings import show_expression
from setalg.render.read_as import typeset
from setalg.render.text import Math, Text, say
from setalg.subjects.wording import states


@states(Answer)
def _answer(claim: Answer) -> Text:
    question = typeset(claim.reading)
    if claim.truth is None:
        value = Math.of(show_expression, claim.value)
        return say("The value of {question} is {value}", question=question, value=value)
    return say(f"It is {'true' if claim.truth else 'false'} that {{question}}", question=question)
