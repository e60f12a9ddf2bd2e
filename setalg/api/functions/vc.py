"""VC theory, for Python and the language. `docs/vc.md` is its manual."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from typing import Any, TypeVar

from setalg import limits
from setalg.api.function import function
from setalg.errors import InputError, Undecided
from setalg.kernel.facts import Fact
from setalg.kernel.rules.questions.vc_functions import VCFunction
from setalg.kernel.rules.vc.reductions import Assouad
from setalg.kernel.values import derived
from setalg.kernel.values.distribution import Distribution, empirical
from setalg.kernel.values.domain import Point, Subset, listing
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.render.text import say
from setalg.solve.iteration import members
from setalg.solve.verdict import Verdict
from setalg.subjects.explanation import explain
from setalg.subjects.proportions import check_share
from setalg.subjects.sets.decide import equal
from setalg.subjects.sets.size import size
from setalg.subjects.vc import shattering
from setalg.subjects.vc.bounds import bounds
from setalg.subjects.vc.decide import dimension_at_most, vc_dimension
from setalg.subjects.vc.growth import growth as growth_function
from setalg.subjects.vc.growth import growth_ceiling
from setalg.subjects.wording import sentence

T = TypeVar("T")

_ROUNDED = "the rounding is by interval arithmetic, outside the kernel"


def _points(subset: Subset) -> list[Point]:
    if (count := size(subset).value) > limits.LISTED:
        found = "infinite" if count == math.inf else f"a set of {count:,} points"
        raise InputError(f"a sample has at most {limits.LISTED:,} points, and this is {found}")
    return sorted(members(subset))


def _on_sample(
    sample: Subset | Distribution, decide: Callable[[Any], Verdict[T]], *, weighed: bool = False
) -> Verdict[T]:
    """Decide on the points of a set, or if `weighed` on their frequencies, and prove that these are its points."""
    if isinstance(sample, Distribution):
        return decide(sample)
    points = _points(sample)
    verdict = decide(empirical(sample.domain, points) if weighed else points)
    if verdict.answer is None or (listed := listing(sample.domain, points)) == sample:
        return verdict
    same = equal(sample, listed)
    return (
        replace(verdict, facts=verdict.facts + same.facts)
        if same.answer
        else Verdict(None, reason=same.reason)
    )


@function(VCFunction(), bounds=bounds, at_most=dimension_at_most)
def VC(hypotheses: Hypotheses) -> Verdict[int | float]:
    """The VC dimension: the most points that the class shatters. It may be infinite; the empty class has −1.

    >>> VC("{ [a, b] : a, b in R }", domain="R")
    2
    """
    return vc_dimension(hypotheses)


@function(VCFunction(), bounds=bounds)
def growth(hypotheses: Hypotheses, m: int) -> Verdict[int]:
    """The most traces that the class has on a set of at most m points.

    >>> growth("{ [a, b] : a, b in R }", 5, domain="R")
    16
    """
    return growth_function(hypotheses, m)


@function(VCFunction())
def shatters(hypotheses: Hypotheses, points: Subset) -> Verdict[bool]:
    """Whether the class gives a finite set every labelling. The evidence for no is a missing labelling.

    >>> shatters("{ [a, b] : a, b in R }", {1, 2, 3}, domain="R")
    False
    """
    return _on_sample(points, partial(shattering.shatters, hypotheses))


@function(VCFunction())
def traces(hypotheses: Hypotheses, points: Subset) -> Verdict[Hypotheses]:
    """The class of the members' intersections with a finite set.

    >>> print(traces("{ {0..n} : n in N }", {3, 5}, domain="N"))
    { ∅, {3}, {3, 5} }
    """
    return _on_sample(points, partial(shattering.restriction, hypotheses))


@function(VCFunction())
def dual(hypotheses: Hypotheses) -> Verdict[Hypotheses]:
    """The dual class. Its points are the parameters, and each x gives the set of those whose hypothesis holds x.

    >>> VC(dual("{ [a, b] : a, b in R }", domain="R"))
    2
    """
    return Verdict(derived.dual(hypotheses))


@function(VCFunction(), bounds=bounds)
def dual_VC(hypotheses: Hypotheses) -> Verdict[int | float]:
    """The VC dimension of the dual class. Assouad's bound 2^(d + 1) − 1 is proved too, and stands if no better does.

    >>> dual_VC("{ {x : x <= t} : t in R }", domain="R")
    1
    """
    verdict = shattering.dual_dimension(hypotheses)
    assouad = [fact for fact in verdict.facts if isinstance(fact.rule, Assouad)]
    notes = [
        say(
            "Assouad's bound $2^(d+1) − 1$ is {most}, since {own}.",
            most=bounds([fact])[1],
            own=sentence(fact.premises[0].statement),
        )
        for fact in assouad
    ]
    return Verdict(verdict.answer, verdict.facts, verdict.reason, verdict.facts[:1], notes=tuple(notes))


@function(VCFunction())
def error_sets(hypotheses: Hypotheses, concept: Subset | None = None) -> Verdict[Hypotheses]:
    """The sets on which the hypotheses err: h △ concept, or without a concept {(x, y) : y ≠ h(x)} in X × {0, 1}.

    A sample is an ε-net, or ε-representative, for a class of classifiers when it is so for these sets.

    >>> VC(error_sets("{ {0..n} : n in N }", {0, 1}, domain="N"))
    1
    """
    return Verdict(derived.error_sets(hypotheses, concept))


@function(VCFunction())
def is_net(
    sample: Subset, hypotheses: Hypotheses, epsilon: Fraction, distribution: Distribution
) -> Verdict[bool]:
    """Whether the sample meets every member of probability above ε. The evidence for no is such a member.

    >>> is_net({3, 6, 9}, "{ {a..b} : a, b in Z }", 0.2, "uniform(X)", domain="{1..10}")
    True
    """
    from setalg.subjects.vc import nets

    return _on_sample(sample, lambda points: nets.is_net(points, hypotheses, distribution, epsilon))


@function(VCFunction())
def is_representative(
    sample: Subset | Distribution, hypotheses: Hypotheses, epsilon: Fraction, distribution: Distribution
) -> Verdict[bool]:
    """Whether each member's frequency in the sample is within ε of its probability.

    A sample with repeats is a Python list, or the distribution of its frequencies.

    >>> is_representative({3, 8}, "{ {1..b} : b in Z }", 0.2, "uniform(X)", domain="{1..10}")
    True
    """
    from setalg.subjects.vc import nets

    return _on_sample(
        sample, lambda drawn: nets.is_representative(drawn, hypotheses, distribution, epsilon), weighed=True
    )


@function(VCFunction())
def small_net(hypotheses: Hypotheses, epsilon: Fraction, distribution: Distribution) -> Verdict[Subset]:
    """An ε-net from which no point can be dropped. A smaller one may exist.

    >>> len(list(small_net("{ {a..b} : a, b in Z }", 0.2, "uniform(X)", domain="{1..10}")))
    3
    """
    from setalg.subjects.vc import nets

    return nets.small_net(hypotheses, distribution, epsilon)


@function(VCFunction())
def small_sample(
    hypotheses: Hypotheses, epsilon: Fraction, distribution: Distribution
) -> Verdict[Distribution]:
    """A small ε-representative sample, given by its frequencies. A smaller one may exist.

    >>> print(small_sample("{ {1..b} : b in Z }", 0.2, "uniform(X)", domain="{1..10}"))
    {3 -> 1/2, 8 -> 1/2}
    """
    from setalg.subjects.vc import nets

    return nets.small_sample(hypotheses, distribution, epsilon)


@function(VCFunction())
def erm(concept: Subset, hypotheses: Hypotheses, sample: Subset | Distribution) -> Verdict[Subset]:
    """A hypothesis with the least loss on a sample that the concept labels. `loss` gives its true loss.

    >>> print(erm({1, 2, 4}, "{ {1..b} : b in Z }", [2, 3, 6], domain="{1..10}"))
    {1, 2}
    """
    from setalg.subjects.vc import nets

    return _on_sample(sample, partial(nets.minimiser, hypotheses, concept), weighed=True)


def _dimension(given: Hypotheses | int, epsilon: Fraction, delta: Fraction) -> tuple[int, tuple[Fact, ...]]:
    """The number itself, or the best proved bound on a class's dimension."""
    check_share("ε", epsilon)
    check_share("δ", delta)
    if isinstance(given, int):
        return given, ()
    verdict = vc_dimension(given)
    if verdict.answer == math.inf:
        raise InputError("the class has infinite VC dimension, so no sample size serves every distribution")
    if verdict.answer == -1:
        raise InputError("the class is empty, so there is nothing to learn")
    if (most := bounds(verdict.facts)[1]) is None:
        raise Undecided(verdict.reason)
    return most, verdict.facts[-1:]


def _guarantee(
    count: int, kind: str, epsilon: Fraction, delta: Fraction, source: str, facts: tuple[Fact, ...]
) -> Verdict[int]:
    promise = say(
        "With probability at least {chance}, {m} independent draws from any distribution are {kind}, "
        "for $ε = {epsilon}$. That is by {source}.",
        chance=1 - delta,
        m=count,
        kind=kind,
        epsilon=epsilon,
        source=source,
    )
    return Verdict(count, facts, _ROUNDED, notes=(promise, *explain(facts)))


@function(None)
def sample_size(hypotheses: Hypotheses | int, epsilon: Fraction, delta: Fraction) -> Verdict[int]:
    """The least m at which the VC notes' Theorem 9(a) makes a sample ε-representative with probability 1 − δ.

    For a VC dimension d, the growth function is bounded by (2em/d)^d. For a class, its own is used.

    >>> sample_size(1, 0.1, 0.05), sample_size("{ {x : x <= t} : t in R }", 0.1, 0.05, domain="R")
    (12401, 11544)
    """
    from setalg.subjects.vc import sample_sizes

    dimension, facts = _dimension(hypotheses, epsilon, delta)
    if isinstance(hypotheses, int):
        count, source = sample_sizes.least_by_bound(dimension, epsilon, delta), "bound (10) of the VC notes"
    else:
        ceiling = cache(partial(growth_ceiling, hypotheses))
        count = sample_sizes.least_by_growth(lambda m: ceiling(m).value, epsilon, delta)
        facts = ceiling(2 * count).facts
        source = "Theorem 9(a) of the VC notes with the class's growth function"
    return _guarantee(count, "ε-representative", epsilon, delta, source, facts)


@function(None)
def closed_sample_size(hypotheses: Hypotheses | int, epsilon: Fraction, delta: Fraction) -> Verdict[int]:
    """The closed form of the VC notes' Claim III, for a class or a VC dimension. It guarantees as `sample_size` does.

    >>> closed_sample_size(1, 0.1, 0.05)
    43050
    """
    from setalg.subjects.vc import sample_sizes

    dimension, facts = _dimension(hypotheses, epsilon, delta)
    count = sample_sizes.closed_form(dimension, epsilon, delta)
    return _guarantee(count, "ε-representative", epsilon, delta, "Claim III of the VC notes", facts)


@function(None)
def net_sample_size(hypotheses: Hypotheses | int, epsilon: Fraction, delta: Fraction) -> Verdict[int]:
    """(4·log₂(2/δ) + 8d·log₂(13/ε))/ε draws are an ε-net with probability 1 − δ (Blumer and others, 1989).

    >>> net_sample_size(2, 0.1, 0.05)
    1337
    """
    from setalg.subjects.vc import sample_sizes

    dimension, facts = _dimension(hypotheses, epsilon, delta)
    count = sample_sizes.net_size(dimension, epsilon, delta)
    return _guarantee(
        count, "an ε-net", epsilon, delta, "Blumer, Ehrenfeucht, Haussler and Warmuth (1989)", facts
    )
