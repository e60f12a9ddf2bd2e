"""What the functions on distributions mean: probabilities, least errors, and the trees that have them."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from setalg.kernel.facts import Rule, Statement
from setalg.kernel.logic.formulas import TRUE, Formula, differ, negate
from setalg.kernel.logic.terms import Rational
from setalg.kernel.records import record
from setalg.kernel.rules.loss import HALF, Achieves, Edge, ErrsAtLeast, Probability, masses
from setalg.kernel.rules.membership.trichotomy import Member, tree_as_set
from setalg.kernel.rules.questions.function_value import FunctionValue, Meanings, Step, TreeOfSets
from setalg.kernel.values import tree as trees
from setalg.kernel.values.distribution import Distribution, combined, mass
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.family import Algebra, Closure, Family
from setalg.kernel.values.hypotheses import Hypotheses

_meaning = Meanings()


@record
class LossFunction(Rule[FunctionValue], name="loss-function", proves=FunctionValue):
    """The premises are what the definition of a function on distributions asks for."""

    def check(self, claim: FunctionValue, premises: tuple[Statement, ...]) -> None:
        _meaning.check(claim, premises)


def _probabilities(step: Step, subset: Subset, distribution: Distribution) -> Iterator[Rational]:
    return (
        one.value for one in step.of(Probability) if (one.subset, one.distribution) == (subset, distribution)
    )


def _losses(step: Step, guess: Subset, concept: Subset, distribution: Distribution) -> Iterator[Rational]:
    return _probabilities(step, Subset(concept.domain, differ(guess.formula, concept.formula)), distribution)


def _errors(
    step: Step, concept: Subset, family: Family, distribution: Distribution
) -> tuple[Rational, Rational]:
    """The proved bounds on the least error in a family."""

    def proved(kind: type[Achieves] | type[ErrsAtLeast]) -> Iterator[Rational]:
        for one in step.premises:
            if isinstance(one, kind) and (one.concept, one.family, one.distribution) == about:
                yield one.error

    about = (concept, family, distribution)
    return max(proved(ErrsAtLeast), default=0), min(proved(Achieves), default=1)


def _is_over(step: Step, *families: Family) -> bool:
    """Whether each test of the claimed tree is in one of the families."""
    tests = trees.tests(step.value(TreeOfSets).tree)
    return all(any(step.proves(Member(test, family, True)) for family in families) for test in tests)


def _labelled(step: Step, concept: Subset) -> Subset:
    return tree_as_set(step.value(TreeOfSets).tree, concept.domain)


@_meaning
def _probability(step: Step, subset: Subset, distribution: Distribution) -> bool:
    return any(step.between(value, value) for value in _probabilities(step, subset, distribution))


@_meaning
def _loss(step: Step, guess: Subset, concept: Subset, distribution: Distribution) -> bool:
    return any(step.between(value, value) for value in _losses(step, guess, concept, distribution))


def _is_rescaled(step: Step, distribution: Distribution, sides: list[Formula]) -> bool:
    """Whether the value gives each side the same mass, and is proportional to the distribution within it."""
    masses(distribution)
    shares = [mass(distribution, side) * len(sides) for side in sides]
    if not all(shares):
        return False
    parts = [(Fraction(1) / share, distribution, side) for share, side in zip(shares, sides, strict=True)]
    return step.value(Distribution) == combined(distribution.domain, parts)


@_meaning
def _conditioned(step: Step, distribution: Distribution, event: Subset) -> bool:
    return _is_rescaled(step, distribution, [event.formula])


@_meaning
def _balanced(step: Step, distribution: Distribution, concept: Subset) -> bool:
    return _is_rescaled(step, distribution, [concept.formula, negate(concept.formula)])


@_meaning
def _mixture(step: Step, first: Distribution, second: Distribution, weight: Rational) -> bool:
    for part in (first, second):
        masses(part)
    parts = [(share, part, TRUE) for share, part in ((weight, first), (1 - weight, second)) if share]
    return 0 <= weight <= 1 and step.value(Distribution) == combined(first.domain, parts)


@_meaning
def _least_error(step: Step, concept: Subset, family: Family, depth: int, distribution: Distribution) -> bool:
    masses(distribution)
    return depth >= 0 and step.between(*_errors(step, concept, Algebra(family, depth), distribution))


@_meaning
def _best_tree(step: Step, concept: Subset, family: Family, depth: int, distribution: Distribution) -> bool:
    least, _ = _errors(step, concept, Algebra(family, depth), distribution)
    legal = _is_over(step, family) and trees.depth(step.value(TreeOfSets).tree) <= depth
    return legal and any(
        loss <= least for loss in _losses(step, _labelled(step, concept), concept, distribution)
    )


@_meaning
def _edge(step: Step, concept: Subset, family: Family, depth: int) -> bool:
    edges = (
        one.edge for one in step.of(Edge) if (one.concept, one.family) == (concept, Algebra(family, depth))
    )
    return any(step.between(edge, edge) for edge in edges)


@_meaning
def _majority_tree(step: Step, concept: Subset, hypotheses: Hypotheses, _depth: int) -> bool:
    return _is_over(step, hypotheses, Closure(hypotheses)) and step.equates(_labelled(step, concept), concept)


@_meaning
def _hard_distribution(
    step: Step, concept: Subset, hypotheses: Hypotheses, depth: int, gamma: Rational
) -> bool:
    masses(hard := step.value(Distribution))
    return _errors(step, concept, Algebra(hypotheses, depth), hard)[0] > HALF - gamma


@_meaning
def _concrete_tree(
    step: Step, concept: Subset, hypotheses: Hypotheses, error: Rational, distribution: Distribution
) -> bool:
    losses = _losses(step, _labelled(step, concept), concept, distribution)
    return _is_over(step, hypotheses) and any(loss <= error for loss in losses)
