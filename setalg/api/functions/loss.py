"""Losses, least errors, the edge, and the constructions of the trichotomy."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from setalg.api.function import function
from setalg.errors import InputError
from setalg.kernel.logic.terms import Number, Rational
from setalg.kernel.rules.membership.trichotomy import tree_as_set
from setalg.kernel.rules.questions.loss_functions import LossFunction
from setalg.kernel.values.distribution import Distribution
from setalg.kernel.values.domain import Domain, Subset
from setalg.kernel.values.family import Closure, Family
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.values.stump import Split
from setalg.kernel.values.tree import Tree, map_tests, tests
from setalg.solve.verdict import Verdict
from setalg.subjects.loss import boosting, complexity, constructions, decide, distributions
from setalg.subjects.loss import decide as losses
from setalg.subjects.loss.complexity import formula_blocks
from setalg.subjects.loss.game import game
from setalg.subjects.membership.decide import member
from setalg.subjects.proportions import check_error
from setalg.subjects.sets.decide import equal


def over_sets(tree: Tree[Split], domain: Domain) -> Tree[Subset]:
    """A tree with the sets that its stumps stand for."""
    return map_tests(tree, lambda split: Subset(domain, split.formula))


def _with_tree(
    verdict: Verdict[Any],
    tree: Tree[Split] | None,
    concept: Subset,
    families: Sequence[Family],
    distribution: Distribution | None,
) -> Verdict[Tree[Subset]]:
    """The tree as the answer, with the facts that its tests are legal, and its loss or that it is exact."""
    shown = None if tree is None else over_sets(tree, concept.domain)
    if shown is None or verdict.reason:
        return replace(verdict, answer=shown)

    def legal(test: Subset) -> Verdict[bool]:
        found = (member(test, family, minimise=False) for family in families)
        return next((one for one in found if one.answer), Verdict(None))

    labelled = tree_as_set(shown, concept.domain)
    parts: list[Verdict[Any]] = [*map(legal, dict.fromkeys(tests(shown)))]
    parts.append(
        equal(labelled, concept) if distribution is None else losses.loss(labelled, concept, distribution)
    )
    if any(part.answer is None or part.reason for part in parts):
        return replace(
            verdict, answer=shown, reason="the kernel checked the tree's set, but not the tree as shown"
        )
    return replace(
        verdict, answer=shown, facts=(*verdict.facts, *(fact for part in parts for fact in part.facts))
    )


@function(LossFunction())
def probability(subset: Subset, distribution: Distribution) -> Verdict[Number]:
    """The probability of a set, exactly.

    >>> from setalg import probability
    >>> probability("{2k : k in N}", "{x -> 2^-(x+1) : x in N}", domain="N")
    Fraction(2, 3)
    """
    return losses.probability(subset, distribution)


@function(LossFunction())
def loss(guess: Subset, concept: Subset, distribution: Distribution) -> Verdict[Number]:
    """The probability that a set or a tree differs from the concept.

    >>> from setalg import loss
    >>> loss("complement({1..3})", {0}, "{x -> 2^-(x+1) : x in N}", domain="N")
    Fraction(1, 16)
    """
    return losses.loss(guess, concept, distribution)


@function(LossFunction())
def conditioned(distribution: Distribution, event: Subset) -> Verdict[Distribution]:
    """The distribution given that the point lies in a set.

    >>> from setalg import conditioned
    >>> conditioned("uniform({1..6})", "{x : x > 4}", domain="N")
    {5 -> 1/2, 6 -> 1/2}
    """
    return Verdict(distributions.conditioned(distribution, event), reason=distributions.caveat(distribution))


@function(LossFunction())
def balanced(distribution: Distribution, concept: Subset) -> Verdict[Distribution]:
    """The distribution rescaled so that the concept has the probability ½.

    >>> from setalg import balanced
    >>> balanced("uniform({0..2})", {0}, domain="N")
    {0 -> 1/2, 1 -> 1/4, 2 -> 1/4}
    """
    return Verdict(distributions.balanced(distribution, concept), reason=distributions.caveat(distribution))


@function(LossFunction())
def mixture(first: Distribution, second: Distribution, weight: Fraction) -> Verdict[Distribution]:
    """The first distribution with the probability `weight`, and otherwise the second.

    >>> from setalg import mixture
    >>> mixture("uniform({0})", "uniform({1, 2})", 0.2, domain="N")
    {0 -> 1/5, 1 -> 2/5, 2 -> 2/5}
    """
    if not 0 <= weight <= 1:
        raise InputError(f"the weight of a mixture must lie between 0 and 1, not at {weight}")
    mixed = distributions.mixture([(weight, first), (1 - weight, second)])
    return Verdict(mixed, reason=distributions.caveat(first) or distributions.caveat(second))


@function(LossFunction(), bounds=decide.error_bounds)
def least_error(concept: Subset, family: Family, depth: int, distribution: Distribution) -> Verdict[Rational]:
    """The least loss of a tree over the family of at most that depth.

    >>> from setalg import least_error
    >>> least_error("N+", "{ {i} : i >= 1 }", 2, "uniform({0..9})", domain="N")
    Fraction(1, 10)
    """
    verdict = decide.least_error(concept, decide.trees_over(family, depth), distribution)
    return Verdict(verdict.answer, verdict.facts, verdict.reason, headlines=verdict.facts)


@function(LossFunction())
def best_tree(
    concept: Subset, family: Family, depth: int, distribution: Distribution
) -> Verdict[Tree[Subset]]:
    """A tree over the family of at most that depth with the least loss.

    >>> from setalg import best_tree
    >>> best_tree({1, 2}, "{ {i} : i >= 1 }", 1, "{0 -> 1/2, 1 -> 1/3, 2 -> 1/6}", domain="N")
    tree({1}, 1, 0)
    """
    verdict = decide.least_error(concept, decide.trees_over(family, depth), distribution)
    tree = None if verdict.answer is None else decide.tree_among(verdict.facts[:1])
    reason = verdict.reason or ("" if tree else "the least error is 0, but no tree with it was built")
    return _with_tree(
        replace(verdict, reason=reason, headlines=verdict.facts), tree, concept, [family], distribution
    )


@function(LossFunction())
def edge(concept: Subset, family: Family, depth: int) -> Verdict[Rational]:
    """The largest γ such that, under every distribution, trees of the depth come down to the error ½ − γ.

    >>> from setalg import edge
    >>> edge({1, 3}, "{ {x : x >= a} : a in Z }", 1, domain="{0..3}")
    Fraction(1, 6)
    """
    verdict = game(concept, decide.trees_over(family, depth))
    return Verdict(None if verdict.answer is None else verdict.answer.edge, verdict.facts, verdict.reason)


@function(LossFunction())
def majority_tree(concept: Subset, hypotheses: Hypotheses, depth: int) -> Verdict[Tree[Subset]]:
    """The tree that takes the vote of the best mixture of trees of a depth. It equals the concept.

    >>> from setalg import majority_tree
    >>> majority_tree({1, 3}, "{ {x : x >= a} : a in Z }", 1, domain="{0..3}").to_set()
    {1, 3}
    """
    verdict = boosting.majority_tree(concept, hypotheses, depth)
    return _with_tree(verdict, verdict.answer, concept, [hypotheses, Closure(hypotheses)], None)


@function(LossFunction())
def hard_distribution(
    concept: Subset, hypotheses: Hypotheses, depth: int, gamma: Fraction
) -> Verdict[Distribution]:
    """In case 1 or 2, a distribution under which every tree of the depth errs more than ½ − γ.

    >>> from setalg import HypothesisClass, depth, hard_distribution
    >>> H = HypothesisClass("{ {i} : i >= 1 }", domain="N")
    >>> depth("N+", H, 1 / 4, hard_distribution("N+", H, 5, 1 / 4))
    6
    """
    return constructions.hard_distribution(concept, hypotheses, depth, gamma)


@function(LossFunction())
def concrete_tree(
    concept: Subset, hypotheses: Hypotheses, epsilon: Fraction, distribution: Distribution
) -> Verdict[Tree[Subset]]:
    """In case 3, a tree over the class itself with a loss of at most ε, as shallow as the tree of limits.

    >>> from setalg import concrete_tree
    >>> concrete_tree({0}, "{ {1..n} : n >= 1 }", 1e-9, "{x -> 2^-(x+1) : x in N}", domain="N").depth
    1
    """
    verdict = constructions.concrete_tree(concept, hypotheses, epsilon, distribution)
    return _with_tree(verdict, verdict.answer, concept, [hypotheses], distribution)


def _least_size(
    concept: Subset,
    hypotheses: Hypotheses,
    epsilon: Fraction | None,
    distribution: Distribution | None,
    *,
    circuits: bool,
) -> Verdict[int | float]:
    if (epsilon is None) != (distribution is None):
        raise InputError("give both an error and a distribution, or neither")
    check_error(epsilon or 0)
    found = complexity.smallest(concept, hypotheses, epsilon or 0, distribution, circuits).value
    notes = tuple(formula_blocks(found.formula)) if found.formula else ()
    return Verdict(found.size, reason="the size rests on an exhaustive search", notes=notes)


@function(None)
def formula_size(
    concept: Subset,
    hypotheses: Hypotheses,
    epsilon: Fraction | None = None,
    distribution: Distribution | None = None,
) -> Verdict[int | float]:
    """The fewest ∪, ∩ and complements in a formula for the concept; with ε and P, for a set that close to it.

    >>> from setalg import formula_size
    >>> formula_size({1, 3}, "{ {x : x >= a} : a in Z }", domain="{0..3}")
    3
    """
    return _least_size(concept, hypotheses, epsilon, distribution, circuits=False)


@function(None)
def circuit_size(
    concept: Subset,
    hypotheses: Hypotheses,
    epsilon: Fraction | None = None,
    distribution: Distribution | None = None,
) -> Verdict[int | float]:
    """As `formula_size`, where the result of an operation may be used many times.

    >>> from setalg import circuit_size
    >>> circuit_size({1, 2}, [{1, 3}, {2, 3}], domain="{0..3}")
    4
    """
    return _least_size(concept, hypotheses, epsilon, distribution, circuits=True)
