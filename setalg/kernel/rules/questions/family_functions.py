"""What `atoms` and `shapes` mean."""

from __future__ import annotations

from setalg.kernel.facts import Rule, Statement
from setalg.kernel.records import record
from setalg.kernel.rules.families.atoms import Atoms
from setalg.kernel.rules.families.inclusion import SameFamily
from setalg.kernel.rules.questions.function_value import FunctionValue, Meanings, Step
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.family import Family
from setalg.kernel.values.hypotheses import Hypotheses

_meaning = Meanings()


@record
class FamilyFunction(Rule[FunctionValue], name="family-function", proves=FunctionValue):
    """The premises are what the definition of a function on families asks for."""

    def check(self, claim: FunctionValue, premises: tuple[Statement, ...]) -> None:
        _meaning.check(claim, premises)


@_meaning
def _atoms(step: Step, family: Family, concept: Subset | None = None) -> bool:
    return step.proves(Atoms(family, step.value(Hypotheses), concept))


@_meaning
def _shapes(step: Step, family: Family) -> bool:
    return step.proves(SameFamily(family, step.value(Hypotheses)))
