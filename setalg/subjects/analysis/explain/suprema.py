"""Words for suprema and infima."""

from __future__ import annotations

from collections.abc import Iterator

from setalg.kernel.facts import Fact
from setalg.kernel.logic.terms import Sort, Var
from setalg.kernel.rules.analysis.suprema import Accumulates, Approaches, Attained, ByDefinition, Supremum
from setalg.kernel.rules.sets.relations import STEP
from setalg.render.text import Text, say
from setalg.subjects.wording import explains, states


@states(Supremum)
def _supremum(claim: Supremum) -> Text:
    if claim.value is None:
        return say(f"The set {{A}} has no {'upper' if claim.upper else 'lower'} bound", A=claim.subset)
    which = "least upper" if claim.upper else "greatest lower"
    return say(f"The {which} bound of {{A}} is {{s}}", A=claim.subset, s=claim.value)


def _past(claim: Supremum) -> str:
    return "above" if claim.upper else "below"


@explains(Attained)
def _attained(rule: Attained, claim: Supremum, premises: tuple[Fact, ...]) -> Iterator[Text]:
    yield say(f"It is a member, and no member lies {_past(claim)} it.")


@explains(Accumulates, ByDefinition)
def _approached(
    rule: Accumulates | ByDefinition, claim: Supremum, premises: tuple[Fact, ...]
) -> Iterator[Text]:
    if claim.value is None:
        yield say(f"Some member lies {_past(claim)} any given number.")
    else:
        yield say(f"No member lies {_past(claim)} it, and members come arbitrarily close.")


@explains(Approaches)
def _approaches(rule: Approaches, claim: Supremum, premises: tuple[Fact, ...]) -> Iterator[Text]:
    member = rule.values[0].substitute({STEP: Var("k", Sort.Z).term})
    if claim.value is None:
        yield say("The members {x} pass any bound as $k → ∞$.", x=member)
    else:
        yield say(f"No member lies {_past(claim)} it, and the members {{x}} tend to it as $k → ∞$.", x=member)
