"""A function of the language on lowered values: its search, and the kernel's confirmation of its value."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeAlias

from setalg.api.answers import Result, combined, result_of
from setalg.api.kinds import Parameters, domain_in, type_of_result
from setalg.errors import Rejected, Undecided
from setalg.kernel.facts import Fact, Rule, prove
from setalg.kernel.logic import budget
from setalg.kernel.reading.types import Type
from setalg.kernel.rules.questions.function_value import FunctionValue, stated
from setalg.kernel.values.domain import Domain
from setalg.solve.verdict import Verdict, reason_for

Decide: TypeAlias = Callable[..., Verdict[Any]]
ReadBounds: TypeAlias = Callable[[Sequence[Fact]], tuple[Any, Any]]


@dataclass
class Decision:
    """`body` finds the value, and `rule` confirms that its facts establish it. `api.function` has the rest."""

    body: Decide
    rule: Rule[FunctionValue] | None
    bounds: ReadBounds | None = None
    at_most: Decide | None = None

    def __post_init__(self) -> None:
        self.name, self.parameters = self.body.__name__, Parameters(self.body)

    @functools.cached_property
    def result_type(self) -> Type:
        """What the reader takes the value for."""
        return type_of_result(self.body)

    def applied(self, arguments: Sequence[Any], domain: Domain | None = None) -> Result:
        """The value at these arguments, or else the bounds that are proved on it."""
        domain = next(filter(None, map(domain_in, arguments)), domain)
        return replace(self._run(self._valued, arguments, domain), domain=domain)

    def within(self, arguments: Sequence[Any], limit: int) -> Result | None:
        """Whether the value is at most `limit`, if the function has a way to tell without finding it."""
        return self.at_most and self._run(
            functools.partial(self._limited, self.at_most, limit), arguments, None
        )

    def _run(
        self, task: Callable[[_Call], Result], arguments: Sequence[Any], domain: Domain | None
    ) -> Result:
        try:
            return task(_Call(self, *self.parameters.fitted(arguments, domain)))
        except (Undecided, Rejected) as error:
            return Result(None, reason=reason_for(error))

    def _valued(self, call: _Call) -> Result:
        result = call.outcome(self.body)
        if result.answer is not None:
            return result if result.reason else call.confirmed(result, "=", result.answer)
        if not (self.bounds and result.facts):
            return result
        low, high = (math.inf if bound is None else bound for bound in self.bounds(result.facts))
        return replace(call.confirmed(call.confirmed(result, ">=", low), "<=", high), bounds=(low, high))

    def _limited(self, at_most: Decide, limit: int, call: _Call) -> Result:
        result = call.outcome(functools.partial(at_most, limit=limit))
        if result.answer is None or result.reason:
            return result
        return (
            call.confirmed(result, "<=", limit) if result.answer else call.confirmed(result, ">=", limit + 1)
        )


@dataclass(frozen=True)
class _Call:
    """The arguments as the statement has them, as the search takes them, and why these are the same."""

    decision: Decision
    stated: Sequence[Any]
    taken: Sequence[Any]
    support: Sequence[Result]

    def outcome(self, search: Decide) -> Result:
        result = result_of(search(*self.taken))
        return replace(combined(result.answer, [result, *self.support]), headlines=result.headlines)

    def confirmed(self, result: Result, relation: Literal["=", "<=", ">="], value: Any) -> Result:
        if self.decision.rule is None:
            return replace(result, reason=result.reason or "the kernel has no definition of this function")
        arguments = tuple(stated(argument) for argument in self.stated if argument is not None)
        claim = FunctionValue(self.decision.name, arguments, relation, stated(value))
        with budget.grace():
            return replace(result, facts=(*result.facts, prove(claim, self.decision.rule, *result.facts)))
