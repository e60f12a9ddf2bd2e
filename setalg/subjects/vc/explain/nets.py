"""Words for ε-nets, ε-representative samples and empirical risk minimisers."""

from __future__ import annotations

from collections.abc import Iterator

from setalg.kernel.facts import Fact
from setalg.kernel.rules.vc.nets import LeastRisk, Minimiser, Net, NoViolator, Representative, Violator
from setalg.kernel.values.distribution import mass
from setalg.render.text import Block, Spelled, Text, say
from setalg.subjects.loss.explain import brief
from setalg.subjects.vc.explain.shattering import member_text, points_text
from setalg.subjects.wording import explains, states


@states(Net)
def _net(claim: Net) -> Text:
    article = "an" if claim.holds else "not an"
    return say(
        f"Under {{P}}, {{sample}} is {article} $ε$-net for ${{H}}$ with $ε = {{epsilon}}$",
        P=brief(claim.distribution),
        sample=points_text(claim.hypotheses, claim.sample),
        H=claim.hypotheses,
        epsilon=claim.epsilon,
    )


@states(Representative)
def _representative(claim: Representative) -> Text:
    verb = "is" if claim.holds else "is not"
    return say(
        f"Under {{P}}, the sample {{S}} {verb} $ε$-representative for ${{H}}$ with $ε = {{epsilon}}$",
        P=brief(claim.distribution),
        S=brief(claim.sample),
        H=claim.hypotheses,
        epsilon=claim.epsilon,
    )


@states(Minimiser)
def _minimiser(claim: Minimiser) -> Text:
    return say(
        "On the sample {S}, labelled by ${c}$, the least loss in ${H}$ is ${loss}$, and ${member}$ has it",
        S=brief(claim.sample),
        c=claim.concept,
        member=Spelled(claim.member),
        H=claim.hypotheses,
        loss=claim.loss,
    )


@explains(Violator)
def _violator(rule: Violator, claim: Net | Representative, premises: tuple[Fact, ...]) -> Iterator[Block]:
    body, member = rule.stump.body(claim.hypotheses), member_text(claim.hypotheses, rule.stump)
    weight = mass(claim.distribution, body)
    if isinstance(claim, Net):
        yield say("It misses the member {member}, whose probability is ${p}$.", member=member, p=weight)
    else:
        template = "The member {member} has the probability ${p}$ and the frequency ${f}$."
        yield say(template, member=member, p=weight, f=mass(claim.sample, body))


@explains(NoViolator)
def _no_violator(
    rule: NoViolator, claim: Net | Representative, premises: tuple[Fact, ...]
) -> Iterator[Block]:
    if isinstance(claim, Net):
        yield say("Every member that it misses has a probability of at most $ε$.")
    else:
        yield say("No member's frequency differs from its probability by more than $ε$.")


@explains(LeastRisk)
def _least_risk(rule: LeastRisk, claim: Minimiser, premises: tuple[Fact, ...]) -> Iterator[Block]:
    yield say(
        "It is the member {member}, and no parameters do better.",
        member=member_text(claim.hypotheses, rule.stump),
    )
