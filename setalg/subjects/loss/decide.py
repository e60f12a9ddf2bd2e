"""The least error of a family under a distribution.

An infinite support is cut. Whatever errs on the part that is kept errs on the whole, so lower bounds
carry over; the loss of the tree that is found is then summed over the whole support.
"""

from __future__ import annotations

import contextlib
from collections.abc import Sequence
from functools import partial

from setalg.errors import InputError, Rejected
from setalg.kernel.facts import Fact, prove, steps
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import differ
from setalg.kernel.logic.terms import Number, Rational, Term
from setalg.kernel.rules.loss import (
    Achieves,
    Approximation,
    ErrsAtLeast,
    Probability,
    Summation,
    Unimprovable,
)
from setalg.kernel.rules.membership.trichotomy import ByTree
from setalg.kernel.values.distribution import Distribution
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.family import Algebra, Closure, Family
from setalg.kernel.values.levels import Reach, level
from setalg.kernel.values.stump import Split
from setalg.kernel.values.tree import Tree
from setalg.solve.verdict import Verdict, decision, underlying
from setalg.subjects.loss import work
from setalg.subjects.loss.distributions import caveat, mass
from setalg.subjects.loss.trees import achieved
from setalg.subjects.loss.weighted_points import Cut, cut
from setalg.subjects.membership.decide import member


@decision
def probability(subset: Subset, distribution: Distribution) -> Verdict[Number]:
    """P(subset). Only a sum that rests on sympy can be irrational."""
    value = mass(distribution, subset.formula)
    if caveat(distribution) or isinstance(value, Term):
        return Verdict(value, reason=caveat(distribution))
    return Verdict(value, (prove(Probability(subset, distribution, value), Summation()),))


def loss(guess: Subset, concept: Subset, distribution: Distribution) -> Verdict[Number]:
    """P(guess △ concept)."""
    return probability(Subset(concept.domain, differ(guess.formula, concept.formula)), distribution)


BY_SEARCH = "the lower bound rests on the exact search alone: recounting it in the kernel was too much work"

_NOT_SETTLED = "the first points of the support do not settle the least error"
_ERROR_LENGTH = 24
_FIXED = (4, 8, 12, 20)


def trees_over(family: Family, depth: int) -> Algebra:
    """Alg_depth(family), for a depth that the user gave."""
    if depth < 0:
        raise InputError(f"a depth must be at least 0, not {depth}")
    return Algebra(family, depth)


def tree_among(facts: Sequence[Fact]) -> Tree[Split] | None:
    """The tree that the facts of a least error or of a depth rest on."""
    rules = (underlying(step).rule for step in steps(*facts))
    return next((rule.tree for rule in rules if isinstance(rule, ByTree)), None)


def error_bounds(facts: Sequence[Fact]) -> tuple[Rational, Rational | None]:
    """What the facts prove of a least error."""
    claims = [fact.statement for fact in facts]
    low = max((claim.error for claim in claims if isinstance(claim, ErrsAtLeast)), default=0)
    return low, min((claim.error for claim in claims if isinstance(claim, Achieves)), default=None)


def _unimprovable(part: Cut, upper: Fact) -> Fact | None:
    """That no tree does better than the one in `upper`, if its first labels leave no room for that."""
    if not isinstance(known := upper.statement, Achieves) or level(known.family).reach is not Reach.DEPTH:
        return None
    claim = ErrsAtLeast(known.concept, known.family, known.distribution, known.error)
    for fixed in _FIXED:
        step = partial(prove, claim, Unimprovable(part.terms, fixed), part.view.fact, *upper.premises)
        with contextlib.suppress(Rejected):
            return budget.attempt(step, work.RECOUNT)
    return None


@decision
def least_error(concept: Subset, family: Family, distribution: Distribution) -> Verdict[Rational]:
    """The least loss of a member. On an infinite support the facts may only enclose it."""
    target = level(family)
    for terms in (_ERROR_LENGTH // 3, _ERROR_LENGTH):
        part = cut(concept, target.hypotheses, distribution, terms)
        tree, low = part.view.best(target, part.weights)
        high, upper = achieved(part.view.concrete(tree), concept, family, distribution, terms)
        if low == high:
            break
    if low == 0 < high and not caveat(distribution):
        exact = budget.attempt(lambda: member(concept, family), work.EXACT_TREE)
        if exact and exact.answer:
            high, upper = (
                0,
                prove(Achieves(concept, family, distribution, 0), Approximation(None), exact.facts[0]),
            )
    if low < high and (matched := _unimprovable(part, upper)):
        return Verdict(high, (upper, matched))
    if low == 0 < high:
        return Verdict(None, (upper,), _why_open(concept, family))
    lower = part.lower_bound(family, low)
    facts = (upper, lower) if lower else (upper,)
    if low == high:
        return Verdict(low, facts, caveat(distribution) or ("" if lower else BY_SEARCH))
    return Verdict(None, facts, _NOT_SETTLED)


def _why_open(concept: Subset, family: Family) -> str:
    limit = budget.attempt(lambda: member(concept, Closure(family)), work.LIMIT_TREE)
    if limit and limit.answer:
        return "the concept is a limit of such trees, so their errors tend to 0, but none was found that reaches it"
    return _NOT_SETTLED
