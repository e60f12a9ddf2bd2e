"""What Theorem 3 builds in cases 2 and 3: hard distributions, the mixture P*, and trees over H itself."""

from __future__ import annotations

import math
from collections.abc import Callable
from fractions import Fraction

from setalg import limits
from setalg.errors import InputError, Undecided
from setalg.kernel.facts import prove, steps
from setalg.kernel.logic import budget
from setalg.kernel.logic.terms import Rational, term
from setalg.kernel.records import record
from setalg.kernel.rules.loss import HALF, Component, ErrsAtLeast
from setalg.kernel.rules.membership.trichotomy import SparsePairs, Unsplit
from setalg.kernel.values.distribution import Distribution, listed
from setalg.kernel.values.domain import Point, Subset
from setalg.kernel.values.family import Algebra
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.values.levels import level
from setalg.kernel.values.stump import Split
from setalg.kernel.values.tree import Tree
from setalg.solve.sampling import close_pairs
from setalg.solve.verdict import Verdict, decision
from setalg.subjects.loss import work
from setalg.subjects.loss.decide import BY_SEARCH, tree_among, trees_over
from setalg.subjects.loss.depth import approximate_depth
from setalg.subjects.loss.distributions import caveat, mixture
from setalg.subjects.loss.trees import approaching
from setalg.subjects.loss.weighted_points import cut
from setalg.subjects.membership.decide import classify, tree_in
from setalg.subjects.proportions import check_advantage

BY_COUNTING = "the bound follows from the certified limit on split pairs, and was not recounted"

_RECOUNTED_PAIRS = 128
_MOST_PAIRS = 5_000


def _evenly(concept: Subset, pairs: list[tuple[Point, Point]]) -> Distribution:
    masses: dict[Point, Fraction] = {}
    for point in (point for pair in pairs for point in pair):
        masses[point] = masses.get(point, Fraction(0)) + Fraction(1, 2 * len(pairs))
    return listed(concept.domain, masses.items())


def _on_pairs(concept: Subset, rule: SparsePairs, count: int) -> Distribution:
    """Uniform on the first pairs of the certificate's sequence."""
    if count > _MOST_PAIRS or count * math.log10(rule.ratio) > limits.DIGITS:
        raise Undecided("the hard distribution for this depth has too many points to be written out")
    places = [at + 1 if rule.ratio == 1 else rule.ratio**at for at in range(count)]
    inside, outside = (
        [tuple(term(value).number for value in track.at(place, Fraction(1, place))) for place in places]
        for track in (rule.inside, rule.outside)
    )
    return _evenly(concept, list(zip(inside, outside, strict=True)))


def _if_hard(
    concept: Subset, family: Algebra, candidate: Distribution, advantage: Rational
) -> Verdict[Distribution] | None:
    """The candidate, if every member errs more than ½ − γ under it."""
    target = level(family)
    part = cut(concept, target.hypotheses, candidate, 0)
    if (error := part.view.best(target, part.weights)[1]) <= HALF - advantage:
        return None
    bound = part.lower_bound(family, error)
    return Verdict(candidate, (bound,)) if bound else Verdict(candidate, reason=BY_SEARCH)


def _across_the_boundary(concept: Subset, family: Algebra, advantage: Rational) -> Verdict[Distribution]:
    """Where the certificate names no pairs: ever more close ones, until recounting shows that they serve."""
    from setalg.solve.random_solutions import random_points

    points = random_points(level(family).hypotheses.domain, 400, 0)
    pairs, count = (
        close_pairs(concept, points, _RECOUNTED_PAIRS),
        1 + math.floor((family.depth or 0) / advantage),
    )
    while count <= len(pairs):
        if found := _if_hard(concept, family, _evenly(concept, pairs[:count]), advantage):
            return found
        count += 1 + count // 2
    raise Undecided(
        "no pairs of points across the concept were found for a hard distribution; try a smaller depth"
    )


@decision
def hard_distribution(
    concept: Subset, hypotheses: Hypotheses, depth: int, advantage: Rational
) -> Verdict[Distribution]:
    """P_d: a distribution under which every tree of the depth errs more than ½ − γ.

    It is uniform on pairs across the concept. If a hypothesis splits at most K of them, then
    K(2^d − 1)/(2γ) pairs are enough; fewer are used when recounting shows that they serve.
    """
    family = trees_over(hypotheses, depth)
    check_advantage(advantage)
    case = classify(concept, hypotheses)
    if case.value == 3:
        raise InputError("the concept is in case 3, where one depth serves every distribution")
    for fact in steps(*case.facts):
        if isinstance(rule := fact.rule, Unsplit) and not (rule.inside.moves or rule.outside.moves):
            pair = _evenly(concept, [(rule.inside.values, rule.outside.values)])
            if hard := _if_hard(concept, family, pair, advantage):
                return hard
    sparse = next((fact for fact in steps(*case.facts) if isinstance(fact.rule, SparsePairs)), None)
    if sparse is None or not isinstance(rule := sparse.rule, SparsePairs):
        return _across_the_boundary(concept, family, advantage)
    enough = math.floor(rule.count * (2 ** min(depth, 64) - 1) / (2 * advantage)) + 1

    def fewer() -> Verdict[Distribution] | None:
        count = min(enough, math.floor(depth / (2 * advantage)) + 1)
        while count <= min(enough, _RECOUNTED_PAIRS):
            if hard := _if_hard(concept, family, _on_pairs(concept, rule, count), advantage):
                return hard
            count = count + 1 if count == enough else min(enough, 2 * count)
        return None

    found = budget.attempt(fewer, work.FEWER_PAIRS)
    return found or Verdict(_on_pairs(concept, rule, enough), (sparse,), BY_COUNTING)


@record
class Defeat:
    """Under `distribution`, depth(ε | P*) exceeds d for each (ε, d) in `steps`, where d is the rate at ε."""

    distribution: Distribution
    steps: tuple[tuple[Fraction, int], ...]


@decision
def defeat(
    concept: Subset, hypotheses: Hypotheses, rate: Callable[[Fraction], int], advantage: Rational, terms: int
) -> Verdict[Defeat]:
    """P* = Σ 2⁻ⁿ·P_{d_n} of equation (3), with d_n = rate(2⁻ⁿ(½ − γ)). The last term takes the rest."""
    check_advantage(advantage)
    if terms < 1:
        raise InputError(f"the mixture needs at least one term, not {terms}")
    shares = [Fraction(1, 2**n) for n in range(1, terms + 1)]
    wanted = tuple((error, rate(error)) for error in (share * (HALF - advantage) for share in shares))
    parts = [hard_distribution(concept, hypotheses, depth, advantage) for _, depth in wanted]
    shares[-1] *= 2
    mixed = mixture([(share, part.value) for share, part in zip(shares, parts, strict=True)])
    facts = []
    for share, part in zip(shares, parts, strict=True):
        if not part.facts:
            continue
        if isinstance(known := (fact := part.facts[0]).statement, ErrsAtLeast):
            fact = prove(
                ErrsAtLeast(concept, known.family, mixed, share * known.error), Component(share), fact
            )
        facts.append(fact)
    return Verdict(Defeat(mixed, wanted), tuple(facts), max(part.reason for part in parts))


@decision
def concrete_tree(
    concept: Subset, hypotheses: Hypotheses, error: Rational, distribution: Distribution
) -> Verdict[Tree[Split]]:
    """In case 3, a tree over H itself with a loss of at most `error`, no deeper than the limit tree.

    Each limit of hypotheses is replaced by a hypothesis ever further along its ray.
    """
    if not 0 < error <= 1:
        raise InputError(f"ε must be above 0 and at most 1, not {error}")
    case = classify(concept, hypotheses)
    if case.value != 3:
        raise InputError(f"the concept is in case {case.value}, where no one tree over clos(H) gives it")
    if (limit := tree_in(case.facts)) and (
        near := approaching(limit, concept, hypotheses, error, distribution)
    ):
        return Verdict(near[0], (near[1],), caveat(distribution))
    searched = approximate_depth(concept, hypotheses, error, distribution)
    if searched.answer is None or (found := tree_among(searched.facts)) is None:
        raise Undecided(searched.reason)
    return Verdict(found, searched.facts, searched.reason)
