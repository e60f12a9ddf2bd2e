"""What the functions of VC theory mean."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence

from setalg.kernel.facts import Rule, Statement
from setalg.kernel.logic.formulas import TRUE
from setalg.kernel.logic.terms import Rational
from setalg.kernel.records import record
from setalg.kernel.rules.membership.depth import Traces
from setalg.kernel.rules.questions.function_value import FunctionValue, Meanings, Step
from setalg.kernel.rules.vc.nets import Minimiser, Net, Representative
from setalg.kernel.rules.vc.shattering import Dimension, Growth, Shatters
from setalg.kernel.values import derived
from setalg.kernel.values.distribution import Distribution, empirical
from setalg.kernel.values.domain import Point, Subset, listing
from setalg.kernel.values.finite import positions
from setalg.kernel.values.hypotheses import Hypotheses, Piece

_meaning = Meanings()


@record
class VCFunction(Rule[FunctionValue], name="vc-function", proves=FunctionValue):
    """The premises are what the definition of a function of VC theory asks for."""

    def check(self, claim: FunctionValue, premises: tuple[Statement, ...]) -> None:
        _meaning.check(claim, premises)


def _is_bounded(step: Step, bounds: Iterable[Dimension | Growth]) -> bool:
    low: float = -1
    high = math.inf
    for bound in bounds:
        value = math.inf if bound.value is None else bound.value
        low = low if bound.relation == "<=" else max(low, value)
        high = high if bound.relation == ">=" else min(high, value)
    return step.between(low, high)


def _lists(step: Step, subset: Subset, points: Sequence[Point]) -> bool:
    return step.equates(subset, listing(subset.domain, points))


def _is_sample(step: Step, sample: Subset | Distribution, frequencies: Distribution) -> bool:
    """A set stands for the sample that has each of its points once."""
    if isinstance(sample, Distribution):
        return sample == frequencies
    points = [point for point, _ in frequencies.masses]
    return _lists(step, sample, points) and frequencies == empirical(sample.domain, points)


@_meaning
def _VC(step: Step, hypotheses: Hypotheses) -> bool:
    return _is_bounded(step, (one for one in step.of(Dimension) if one.hypotheses == hypotheses))


@_meaning
def _dual_VC(step: Step, hypotheses: Hypotheses) -> bool:
    return _VC(step, derived.dual(hypotheses))


@_meaning
def _growth(step: Step, hypotheses: Hypotheses, size: int) -> bool:
    return _is_bounded(
        step, (one for one in step.of(Growth) if (one.hypotheses, one.size) == (hypotheses, size))
    )


@_meaning
def _shatters(step: Step, hypotheses: Hypotheses, subset: Subset) -> bool:
    wanted = (hypotheses, step.value(bool))
    return any(
        (one.hypotheses, one.holds) == wanted and _lists(step, subset, one.points)
        for one in step.of(Shatters)
    )


@_meaning
def _traces(step: Step, hypotheses: Hypotheses, subset: Subset) -> bool:
    def members(known: Traces) -> set[Piece]:
        parts = ((known.points[at] for at in positions(trace)) for trace in known.traces)
        return {Piece((), TRUE, listing(subset.domain, points).formula) for points in parts}

    value = step.value(Hypotheses)
    return value.domain == subset.domain and any(
        one.hypotheses == hypotheses
        and _lists(step, subset, one.points)
        and members(one) == set(value.pieces)
        for one in step.of(Traces)
    )


@_meaning
def _dual(step: Step, hypotheses: Hypotheses) -> bool:
    return step.value(Hypotheses) == derived.dual(hypotheses)


@_meaning
def _error_sets(step: Step, hypotheses: Hypotheses, concept: Subset | None = None) -> bool:
    return step.value(Hypotheses) == derived.error_sets(hypotheses, concept)


def _is_a_net(step: Step, sample: Subset, about: tuple[Hypotheses, Rational, Distribution, bool]) -> bool:
    nets = (
        one for one in step.of(Net) if (one.hypotheses, one.epsilon, one.distribution, one.holds) == about
    )
    return sample.domain == about[0].domain and any(_lists(step, sample, net.sample) for net in nets)


@_meaning
def _is_net(
    step: Step, sample: Subset, hypotheses: Hypotheses, epsilon: Rational, distribution: Distribution
) -> bool:
    return _is_a_net(step, sample, (hypotheses, epsilon, distribution, step.value(bool)))


@_meaning
def _small_net(step: Step, hypotheses: Hypotheses, epsilon: Rational, distribution: Distribution) -> bool:
    return _is_a_net(step, step.value(Subset), (hypotheses, epsilon, distribution, True))


@_meaning
def _is_representative(
    step: Step,
    sample: Subset | Distribution,
    hypotheses: Hypotheses,
    epsilon: Rational,
    distribution: Distribution,
) -> bool:
    about = (hypotheses, epsilon, distribution, step.value(bool))
    return any(
        (one.hypotheses, one.epsilon, one.distribution, one.holds) == about
        and _is_sample(step, sample, one.sample)
        for one in step.of(Representative)
    )


@_meaning
def _small_sample(step: Step, hypotheses: Hypotheses, epsilon: Rational, distribution: Distribution) -> bool:
    return step.proves(Representative(hypotheses, distribution, step.value(Distribution), epsilon, True))


@_meaning
def _erm(step: Step, concept: Subset, hypotheses: Hypotheses, sample: Subset | Distribution) -> bool:
    about = (concept, hypotheses, step.value(Subset))
    return any(
        (one.concept, one.hypotheses, one.member) == about and _is_sample(step, sample, one.sample)
        for one in step.of(Minimiser)
    )
