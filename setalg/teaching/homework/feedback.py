"""Why an answer is wrong: one point, member or labelling, and where possible not the solution."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from setalg.api.answers import Result, grounds, style_of
from setalg.api.evaluator import Evaluator
from setalg.errors import Undecided
from setalg.kernel.facts import Fact, steps
from setalg.kernel.rules.families.inclusion import Counterexample, ListedFamilies
from setalg.kernel.rules.sets.relations import Size
from setalg.kernel.rules.vc.shattering import Dimension, Growth
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.values.numbers import compare_numbers, is_number
from setalg.kernel.values.questions import Element
from setalg.render.text import At, Block, Spelled, Text, say
from setalg.solve.verdict import underlying
from setalg.subjects.sets.decide import contains, empty, equal, witness
from setalg.subjects.wording import reasons, sentence
from setalg.teaching.homework.sheet import Condition


def refutation(name: str, value: Any, condition: Condition, result: Result, evaluator: Evaluator) -> str:
    """The words for a condition that `result` refutes."""
    try:
        blocks = _against_target(name, value, condition, result, evaluator) if condition.target else []
    except Undecided:
        blocks = []
    general = [say("It fails {claim}.", claim=" ".join(condition.claim.text.split())), *_grounds(result)]
    return style_of(replace(result, names=evaluator.named("Hc") | dict(result.names))).page(blocks or general)


def _grounds(result: Result) -> list[Block]:
    """Where two computed numbers are compared, their values say enough."""
    claims = [fact.statement for fact in result.headlines]
    if len(claims) > 1 and all(isinstance(claim, (Size, Dimension, Growth)) for claim in claims):
        return [say("{fact}.", fact=sentence(claim)) for claim in claims]
    return grounds(result)


def _function_of(condition: Condition) -> str:
    return condition.target.text if condition.target and condition.target.kind == "call" else ""


def _against_target(
    name: str, value: Any, condition: Condition, result: Result, evaluator: Evaluator
) -> list[Block]:
    if isinstance(value, Hypotheses):
        return _about_class(name, value, condition, result, evaluator)
    if is_number(value):
        return _about_number(value, result) if _function_of(condition) in ("VC", "growth") else []
    if (point := witness(result.headlines[-1:])) is None:
        return []
    own = evaluator.scope.subset(name)
    inside, at = contains(own, point).value, At(point, own.domain)
    if isinstance(value, Subset):
        words = "holds ${x}$, and should not" if inside else "lacks ${x}$"
        return [say(f"Your set {words}.", x=at)]
    return [say("Your tree labels ${x}$ with {own}, and not {right}.", x=at, own=+inside, right=1 - inside)]


def _about_number(value: Any, result: Result) -> list[Block]:
    """Of the two bounds on a dimension or a growth, only the one that the answer breaks."""
    for bound in underlying(result.headlines[0]).premises if result.headlines else ():
        claim = bound.statement
        if isinstance(claim, (Dimension, Growth)) and claim.value is not None:
            if claim.relation == "<=" and compare_numbers("<", claim.value, value):
                return [say("It is too large."), *reasons(bound)]
            if claim.relation == ">=" and compare_numbers("<", value, claim.value):
                return [say("It is too small."), *reasons(bound)]
    return []


def _counterexample(result: Result) -> tuple[Subset, Fact] | None:
    """The set that lies in one of two classes only, with the step that says so."""
    for fact in reversed(steps(*result.headlines[-1:])):
        if isinstance(fact.rule, (Counterexample, ListedFamilies)) and fact.rule.member is not None:
            return fact.rule.member, fact
    return None


def _about_class(
    name: str, value: Hypotheses, condition: Condition, result: Result, evaluator: Evaluator
) -> list[Block]:
    if (found := _counterexample(result)) is None:
        return []
    member, fact = found
    surplus = Evaluator(values={"A": member, "F": value}).ask("A in F").value
    if condition.target and _function_of(condition) == "atoms" and not condition.target.parts[1:]:
        return [_about_atom(member, surplus, evaluator.decide(condition.target).value)]
    words = "holds ${A}$, and should not" if surplus else "lacks ${A}$"
    return [say(f"Your class {words}.", A=Spelled(member)), *reasons(fact)[1:]]


def _about_atom(member: Subset, surplus: bool, atoms: Hypotheses) -> Text:
    if (point := witness(empty(member).facts)) is None:
        return say("Your class holds $∅$, and an atom is never empty.")
    first = At(point, member.domain)
    if not surplus:
        return say("Your class lacks the atom that holds ${x}$.", x=first)
    scope = Evaluator(values={"F": atoms, "p": Element(point)}).scope
    if (other := witness(equal(member, scope.subset("union({A in F : p in A})")).facts)) is None:
        raise Undecided("no second point was found")
    words = (
        "it holds ${x}$ and ${y}$, which a hypothesis tells apart"
        if contains(member, other).value
        else "it holds ${x}$ and lacks ${y}$, but no hypothesis tells them apart"
    )
    return say(f"${{A}}$ is no atom: {words}.", A=Spelled(member), x=first, y=At(other, member.domain))
