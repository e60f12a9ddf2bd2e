"""What `sup`, `inf` and `measure` mean."""

from __future__ import annotations

import math

from setalg.kernel.facts import Rule, Statement
from setalg.kernel.records import record
from setalg.kernel.rules.analysis.measure import Measure
from setalg.kernel.rules.analysis.suprema import Supremum
from setalg.kernel.rules.questions.function_value import FunctionValue, Meanings, Step
from setalg.kernel.values.domain import Subset

_meaning = Meanings()


@record
class AnalysisFunction(Rule[FunctionValue], name="analysis-function", proves=FunctionValue):
    """A premise gives the bound or the measure of the set, or of one that another premise equates with it."""

    def check(self, claim: FunctionValue, premises: tuple[Statement, ...]) -> None:
        _meaning.check(claim, premises)


def _is_bound(step: Step, subset: Subset, *, upper: bool) -> bool:
    bounds = (
        known for known in step.of(Supremum) if known.upper == upper and step.equates(subset, known.subset)
    )
    values = (bound.side * math.inf if bound.value is None else bound.value for bound in bounds)
    return any(step.between(value, value) for value in values)


@_meaning
def _sup(step: Step, subset: Subset) -> bool:
    return _is_bound(step, subset, upper=True)


@_meaning
def _inf(step: Step, subset: Subset) -> bool:
    return _is_bound(step, subset, upper=False)


@_meaning
def _measure(step: Step, subset: Subset) -> bool:
    values = (known.value for known in step.of(Measure) if step.equates(subset, known.subset))
    return any(step.between(*[math.inf if value is None else value] * 2) for value in values)
