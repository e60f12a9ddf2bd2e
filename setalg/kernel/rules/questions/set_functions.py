"""What `size`, `min`, `max` and `limit` mean."""

from __future__ import annotations

from setalg.kernel.facts import Rule, Statement
from setalg.kernel.records import record
from setalg.kernel.rules.questions.function_value import FunctionValue, Meanings, Step
from setalg.kernel.rules.sets.relations import Extreme, Limit, Size
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.family import Family
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.values.questions import Element
from setalg.kernel.values.words import has_words

_meaning = Meanings()


@record
class SetFunction(Rule[FunctionValue], name="set-function", proves=FunctionValue):
    """The premises are what the definition of a function on sets asks for."""

    def check(self, claim: FunctionValue, premises: tuple[Statement, ...]) -> None:
        _meaning.check(claim, premises)


@_meaning
def _size(step: Step, collection: Subset | Family) -> bool:
    if isinstance(collection, Subset):
        return step.counts(size.count for size in step.of(Size) if size.subset == collection)
    from setalg.kernel.rules.families.counting import FamilySize

    return step.counts(size.count for size in step.of(FamilySize) if size.family == collection)


def _is_extreme(step: Step, subset: Subset, *, greatest: bool) -> bool:
    axes = subset.domain.axes
    if len(axes) > 1 or axes[0].names or has_words(subset.domain):
        return step.proves(Extreme(subset, step.value(Element).coordinates, greatest))
    ends = (end.point[0] for end in step.of(Extreme) if (end.subset, end.greatest) == (subset, greatest))
    return any(step.between(end, end) for end in ends)


@_meaning
def _min(step: Step, subset: Subset) -> bool:
    return _is_extreme(step, subset, greatest=False)


@_meaning
def _max(step: Step, subset: Subset) -> bool:
    return _is_extreme(step, subset, greatest=True)


@_meaning
def _limit(step: Step, sequence: Hypotheses) -> bool:
    return step.proves(Limit(sequence, step.value(Subset)))
