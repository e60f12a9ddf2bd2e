"""Ties the parts of a reading to the steps of its certificate, by lowering them as the kernel does."""

from __future__ import annotations

from collections.abc import Iterator

from setalg.kernel.facts import Fact, Statement, steps
from setalg.kernel.lowering.lower import Lowering
from setalg.kernel.reading.nodes import Computed, Expression, Reading
from setalg.kernel.reading.traversal import parts, unfolded
from setalg.kernel.rules.membership.depth import Depth
from setalg.kernel.rules.membership.trichotomy import Case, Member
from setalg.kernel.rules.questions.function_value import FunctionValue
from setalg.kernel.rules.vc.shattering import Dimension
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.family import Algebra, Family
from setalg.kernel.values.questions import Call, as_class
from setalg.lean.formulas import Unsupported
from setalg.lean.steps import exporting
from setalg.subjects.membership.decide import member


def _not_computed(asked: object) -> object:
    raise Unsupported("it uses the value of a function within a set")


class Evidence:
    """With `afresh`, a membership that no step decides is decided again."""

    def __init__(self, fact: Fact, reading: Reading, *, afresh: bool) -> None:
        self._afresh = afresh
        self._known, self._reading = {step.statement: step for step in steps(fact)}, reading
        self._lowering = Lowering(reading.defined, reading.domain, _not_computed)

    def __call__(self, node: Expression) -> list[Fact]:
        """The steps that decide a membership in a class, or that give a function its value or bounds."""
        if isinstance(node, Computed) and isinstance(call := self._lowering.value(node), Call):
            return self._of_function(call)
        concept, family = map(self._lowering.value, parts(node))
        members = (Member(concept, as_class(family) or family, truth) for truth in (True, False))  # type: ignore[arg-type]
        found = [self._known[claim] for claim in members if claim in self._known]
        if found or not self._afresh or not isinstance(concept, Subset) or not isinstance(family, Family):
            return found
        return list(member(concept, family).facts[:1])

    def _of_function(self, call: Call) -> list[Fact]:
        arguments = (*call.arguments[:-1], as_class(call.arguments[-1]) or call.arguments[-1])
        values = [
            step
            for said, step in self._known.items()
            if isinstance(said, FunctionValue)
            and (said.function, said.arguments) == (call.name, call.arguments)
        ]
        premises = dict.fromkeys(premise for step in values for premise in step.premises)
        found = [premise for premise in premises if _about(premise.statement) == (call.name, arguments)]
        for step in [] if found else [*premises, *values][:1]:
            with exporting(step):
                raise Unsupported(f"it gives the value of {call.name}")
        exact = [
            step
            for step in found
            if isinstance(step.statement, Depth) or getattr(step.statement, "relation", "") == "="
        ]
        return exact[:1] or found

    def written(self) -> Iterator[tuple[object, Expression]]:
        """The lowered values of a function's arguments, each with its expression."""
        if isinstance(node := unfolded(self._reading.expression, self._reading.defined), Computed):
            call = self._lowering.value(node)
            yield from zip(call.arguments if isinstance(call, Call) else (), node.arguments, strict=False)


def _about(statement: Statement) -> tuple[str, tuple[object, ...]] | None:
    """The function and the arguments that a statement bears on."""
    match statement:
        case Case(concept, hypotheses):
            return "case", (concept, hypotheses)
        case Depth(concept, family) | Member(concept, Algebra(family)):
            return "depth", (concept, family)
        case Dimension(hypotheses):
            return "VC", (hypotheses,)
    return None
