"""Words for classes of arbitrary subsets."""

from __future__ import annotations

from setalg.kernel.facts import Fact, Statement
from setalg.kernel.rules.families.subsets import AllSubsets, PowerSet, SingletonsGenerate, SingletonsSplit
from setalg.render.text import Block, say
from setalg.subjects.wording import explains, reasons


@explains(SingletonsGenerate, SingletonsSplit)
def _singletons(rule: object, claim: Statement, premises: tuple[Fact, ...]) -> list[Block]:
    first = say("Each subset is the union of its singletons, so these can stand in for the subsets.")
    return [first, *(block for premise in premises for block in reasons(premise))]


@explains(PowerSet)
def _power_set(rule: PowerSet, claim: Statement, premises: tuple[Fact, ...]) -> list[Block]:
    return [say("The larger family holds every subset of the domain.")]


@explains(AllSubsets)
def _all_subsets(rule: AllSubsets, claim: Statement, premises: tuple[Fact, ...]) -> list[Block]:
    return [say("Every countable set is the limit of its first n points as $n → ∞$.")]
