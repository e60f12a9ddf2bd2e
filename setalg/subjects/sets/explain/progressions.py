"""Words for an infinite set of powers, factorials or primes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from setalg.kernel.facts import Fact
from setalg.kernel.logic.terms import Apply, Factor, Sort, Term, Var, exponential
from setalg.kernel.rules.sets.progressions import AlmostAll, AlongProgression, Progression
from setalg.kernel.rules.sets.relations import STEP, Size
from setalg.kernel.values.domain import Domain
from setalg.render.text import At, Text, say
from setalg.subjects.wording import explains


def _without_rounding(value: Term) -> Term:
    """⌊2ˢ⌋ as 2ˢ: a floor goes if it only rounds whole multiples of whole powers."""
    exact: dict[Factor, Term] = {}
    for whole in value.factors():
        if (
            isinstance(whole, Apply)
            and whole.function == "floor"
            and (inner := whole.arguments[0]).denominator == 1
        ):
            powers = [exponential(factor) for factor in inner.factors() if isinstance(factor, Apply)]
            if all(
                power and power[0].denominator == 1 and all(a > 0 for _, a in power[1].parts)
                for power in powers
            ):
                exact[whole] = inner
    return value.substitute(exact)


def progression_words(progression: Progression, point: Sequence[Term], domain: Domain) -> Text:
    """The points of a progression. One over the primes is written in terms of the prime."""
    point = [_without_rounding(value) for value in point]
    if progression.primes is None:
        step = Var("s", Sort.Z).term
        return say(
            "${x}$ for $s = 0, 1, 2, …$", x=At(tuple(v.substitute({STEP: step}) for v in point), domain)
        )
    (modulus, residue), prime = progression.primes, Var("p", Sort.Z).term
    at = At(tuple(value.substitute({STEP: (prime - residue) / modulus}) for value in point), domain)
    lead = "each prime $p" if at.point == (prime,) else "${x}$ for each prime $p"
    if modulus == 1:
        return say(lead + " ≥ {r}$", x=at, r=residue)
    first = [residue + modulus * step for step in range(3)]
    return say(
        lead + "$ among ${first}, …$, of which there is no last by Dirichlet's theorem", x=at, first=first
    )


@explains(AlongProgression)
def _along_progression(rule: AlongProgression, claim: Size, premises: tuple[Fact, ...]) -> Iterator[Text]:
    domain = claim.subset.domain
    point = rule.progression.values[: len(domain.axes)]
    yield say("It holds {points}.", points=progression_words(rule.progression, point, domain))


@explains(AlmostAll)
def _almost_all(rule: AlmostAll, claim: Size, premises: tuple[Fact, ...]) -> Iterator[Text]:
    points = progression_words(Progression(rule.point), rule.point, claim.subset.domain)
    yield say("Apart from some that thin out, it holds all of {points}.", points=points)
