"""Whether a concept lies in a family, its least depth, and which case of the trichotomy holds."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Literal

from setalg.errors import Rejected, Undecided
from setalg.kernel.facts import Fact, prove
from setalg.kernel.logic import budget
from setalg.kernel.rules.membership.depth import Depth, LeastDepth
from setalg.kernel.rules.membership.trichotomy import ByTree, Case, Member, Trichotomy
from setalg.kernel.values import tree as trees
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.family import Algebra, Closure, Family, Sigma
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.values.levels import Reach, level
from setalg.kernel.values.stump import Split
from setalg.kernel.values.tree import Tree
from setalg.solve.verdict import INFINITE, Verdict, decision, reason_for, underlying
from setalg.subjects.membership.bounded_depth import Bounded, depth_bounds
from setalg.subjects.membership.known_facts import Inquiry, holds_in
from setalg.subjects.membership.unbounded_depth import Generated, depth_zero

TREE_WORK = 2 * budget.SECOND
"""The work that is spent on a tree, and on proving it least, where the answer does not depend on it."""


def decide(inquiry: Inquiry, family: Family, *, with_tree: bool = True) -> Fact | None:
    """The fact that the concept is in the family or is not, or None with the reason in the inquiry."""
    target = level(family)
    generated, bounded = Generated(inquiry), Bounded(inquiry, closed=target.closed)
    if target.reach >= Reach.ALGEBRA:
        fact = generated.answer(family)
        if with_tree and holds_in(fact) and target.reach is Reach.ALGEBRA:
            with budget.optional(TREE_WORK // 2):
                tree = inquiry.gather(filter(holds_in, bounded.bounds(brief=True)), most=1)
            return inquiry.answer(family) if tree else fact
        return fact
    if target.reach is Reach.DEPTH and target.depth == 0:
        return inquiry.pursue(family, depth_zero(inquiry))
    if target.depth > 2:
        generated.answer(Algebra(family))
    elif not inquiry.linear and not inquiry.listed:
        inquiry.pursue(family, generated.beyond(family))
    return inquiry.pursue(
        family, bounded.single() if target.reach is Reach.MEMBERS else bounded.bounds(target.depth)
    )


__all__ = ["depth_bounds", "least_depth", "narrow", "tree_in"]


@decision
def least_depth(concept: Subset, family: Family) -> Verdict[int | float]:
    """The least depth over `family`, or `INFINITE`. When undecided, the facts hold the proved bounds."""
    target = level(family)
    inquiry = Inquiry(concept, target.hypotheses)
    anywhere = decide(inquiry, Algebra(family), with_tree=False)
    if anywhere and anywhere.statement == Member(concept, Algebra(family), False):
        return Verdict(INFINITE, (prove(Depth(concept, family, None), LeastDepth(), anywhere), anywhere))
    if target.reach is Reach.MEMBERS:
        return narrow(inquiry, family, Bounded(inquiry, closed=target.closed).bounds())
    # The stumps are themselves combinations, so ask about one depth after another.
    facts: list[Fact] = []
    while not facts or facts[-1].statement != Member(concept, Algebra(family, len(facts) - 1), True):
        trees_over = Algebra(family, len(facts))
        inquiry = Inquiry(concept, level(trees_over).hypotheses)
        if (fact := decide(inquiry, trees_over)) is None:
            return Verdict(None, reason=f"{inquiry.reason}; the depth is at least {len(facts)}")
        facts.append(fact)
    bounds = facts[:-3:-1]
    return Verdict(
        len(facts) - 1, (prove(Depth(concept, family, len(facts) - 1), LeastDepth(), *bounds), *bounds)
    )


def narrow(inquiry: Inquiry, family: Family, source: Iterable[Fact]) -> Verdict[int | float]:
    """Draw bounds from `source`, and give the depth if they meet."""
    found = inquiry.gather(source)
    with budget.grace():
        low, high = depth_bounds(found)
        upper = None if high is None else inquiry.answer(Algebra(family, high))
        lower = inquiry.answer(Algebra(family, low - 1)) if low else None
        bounds = tuple(fact for fact in (upper, lower) if fact)
        if low == high:
            return Verdict(low, (prove(Depth(inquiry.concept, family, low), LeastDepth(), *bounds), *bounds))
    known = f"at least {low}" if high is None else f"from {low} to {high}"
    return Verdict(None, bounds, f"{inquiry.reason}; the depth is {known}")


def tree_in(facts: Sequence[Fact]) -> Tree[Split] | None:
    """The shallowest tree in the facts' evidence."""
    rules = (underlying(fact).rule for fact in facts)
    return min((rule.tree for rule in rules if isinstance(rule, ByTree)), key=trees.depth, default=None)


@decision
def member(concept: Subset, family: Family, *, neat: bool = True) -> Verdict[bool]:
    """Whether the concept lies in the family. With `neat`, the evidence is made as readable as is quick."""
    inquiry = Inquiry(concept, level(family).hypotheses, neat=neat)
    if (fact := decide(inquiry, family, with_tree=neat)) is None:
        return Verdict(None, tuple(inquiry.facts), inquiry.reason)
    return Verdict(holds_in(fact), (fact,))


@decision
def classify(concept: Subset, hypotheses: Hypotheses, *, neat: bool = True) -> Verdict[int]:
    """The case, with facts for σ(H), Alg(clos(H)) and Alg(H), as far as they are proved.

    With `neat`, witnesses are made small, and in case 3 a tree is built and proved least if that is quick.
    """
    inquiry = Inquiry(concept, hypotheses, neat=neat)
    generated, closure = Generated(inquiry, for_case=True), Closure(hypotheses)
    families = (Algebra(hypotheses), Algebra(closure), Sigma(hypotheses))
    for family in families:
        generated.answer(family)
    try:
        case = _case(inquiry, generated)
    except (Undecided, Rejected) as error:
        case, inquiry.reason = None, reason_for(error)
    depth: tuple[Fact, ...] = ()
    if neat and holds_in(inquiry.answer(Algebra(closure))):
        with budget.optional(TREE_WORK):
            depth = narrow(inquiry, closure, Bounded(inquiry, closed=True).bounds(brief=True)).facts
    with budget.grace():
        members = [fact for family in reversed(families) if (fact := inquiry.answer(family))]
    facts = (*members, *filter(None, [inquiry.hardness()]), *depth)
    if case is None or not isinstance(case.statement, Case):
        return Verdict(None, facts, inquiry.reason)
    return Verdict(case.statement.case, (case, *facts))


def _case(inquiry: Inquiry, generated: Generated) -> Fact | None:
    def case(number: Literal[1, 2, 3], *premises: Fact) -> Fact:
        return prove(Case(inquiry.concept, inquiry.hypotheses, number), Trichotomy(), *premises)

    if (tree := inquiry.answer(Algebra(Closure(inquiry.hypotheses)))) and holds_in(tree):
        return case(3, tree)
    if (approximable := generated.answer(Closure(Algebra(inquiry.hypotheses)))) is None:
        return None
    if not holds_in(approximable):
        return case(1, approximable)
    hard = generated.harden()
    return hard and case(2, approximable, hard)
