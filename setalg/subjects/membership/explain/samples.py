"""Words for what a labelled sample shows."""

from __future__ import annotations

from setalg.kernel.rules.membership.samples import Misfit
from setalg.kernel.values.family import generators
from setalg.kernel.values.levels import Reach, level
from setalg.render.text import At, Text, say
from setalg.subjects.wording import states


@states(Misfit)
def _misfit(claim: Misfit) -> Text:
    domain = generators(claim.family).domain
    inside, outside = ([At(point, domain) for point in side] for side in (claim.inside, claim.outside))
    if level(claim.family).reach is Reach.APPROXIMABLE and len(inside) == len(outside) == 1:
        return say(
            "No member of {H} splits {inside} from {outside}",
            H=generators(claim.family),
            inside=inside,
            outside=outside,
        )
    return say(
        "No member of {F} holds {inside} and omits {outside}", F=claim.family, inside=inside, outside=outside
    )
