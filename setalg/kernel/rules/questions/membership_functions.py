"""What `case` and `depth` mean."""

from __future__ import annotations

import math

from setalg.kernel.facts import Rule, Statement
from setalg.kernel.logic.terms import Rational
from setalg.kernel.records import record
from setalg.kernel.rules.membership.depth import Depth
from setalg.kernel.rules.membership.trichotomy import Case, Member
from setalg.kernel.rules.questions.function_value import FunctionValue, Meanings, Step
from setalg.kernel.values.distribution import Distribution
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.family import Algebra, Family
from setalg.kernel.values.hypotheses import Hypotheses

_meaning = Meanings()


@record
class MembershipFunction(Rule[FunctionValue], name="membership-function", proves=FunctionValue):
    """The premises are what the definition of the case or of a depth asks for."""

    def check(self, claim: FunctionValue, premises: tuple[Statement, ...]) -> None:
        _meaning.check(claim, premises)


@_meaning
def _case(step: Step, concept: Subset, hypotheses: Hypotheses) -> bool:
    return step.counts(case for case in (1, 2, 3) if step.proves(Case(concept, hypotheses, case)))


@_meaning
def _depth(
    step: Step,
    concept: Subset,
    family: Family,
    error: Rational | None = None,
    distribution: Distribution | None = None,
) -> bool:
    if error is not None:
        from setalg.kernel.rules.loss import ApproximateDepth

        return step.counts(
            known.depth
            for known in step.of(ApproximateDepth)
            if (known.concept, known.family, known.error, known.distribution)
            == (concept, family, error, distribution)
        )
    low: float = 0
    high = math.inf
    for known in step.of(Member):
        if known.concept == concept and isinstance(known.family, Algebra) and known.family.base == family:
            depth = math.inf if known.family.depth is None else known.family.depth
            low, high = (low, min(high, depth)) if known.holds else (max(low, depth + 1), high)
    exact = (known.depth for known in step.of(Depth) if (known.concept, known.family) == (concept, family))
    return step.counts(exact) or step.between(low, high)
