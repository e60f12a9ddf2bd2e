"""Words for closed sentences."""

from __future__ import annotations

from setalg.kernel.logic.formulas import TRUE
from setalg.kernel.rules.sets.rewriting import Holds
from setalg.render.text import Text, say
from setalg.subjects.wording import states


@states(Holds)
def _holds(claim: Holds) -> Text:
    if claim.sentence == TRUE:
        return say("The bare statement “true” holds, which says nothing of any question")
    return say("It holds that {sentence}", sentence=claim.sentence)
