"""Words for a question with its answer."""

from __future__ import annotations

from setalg.kernel.rules.questions.answer import Answer
from setalg.render.text import Text, say
from setalg.subjects.wording import states


@states(Answer)
def _answer(claim: Answer) -> Text:
    value = repr(claim.value) if claim.truth is None else "yes" if claim.truth else "no"
    return say("The answer to {question} is {value}", question=repr(claim.reading.expression), value=value)
