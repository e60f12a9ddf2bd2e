"""Words for a set that is shattered by one witness in terms of the labels."""

from __future__ import annotations

from collections.abc import Iterator

from setalg.kernel.facts import Fact
from setalg.kernel.rules.vc.interpolation import Interpolates
from setalg.kernel.rules.vc.shattering import Shatters
from setalg.render.text import Text, say
from setalg.subjects.wording import explains


@explains(Interpolates)
def _interpolates(rule: Interpolates, claim: Shatters, premises: tuple[Fact, ...]) -> Iterator[Text]:
    yield say(
        "At these {n} points the conditions on the parameters are independent. So one formula in the labels gives "
        "the parameters for every labelling.",
        n=len(claim.points),
    )
