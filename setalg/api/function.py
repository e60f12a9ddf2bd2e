"""A function that is written once, on lowered values, and serves both Python and the language."""

from __future__ import annotations

import functools
from collections.abc import Callable
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Generic, TypeVar, overload

from setalg.api.answers import Result, resting_on
from setalg.api.arguments import coerced, public_signature
from setalg.api.decision import Decide, Decision, ReadBounds
from setalg.api.verdicts import Verdict, default_names
from setalg.api.wrapping import limited
from setalg.errors import Undecided
from setalg.kernel.facts import Rule
from setalg.kernel.rules.questions.function_value import FunctionValue
from setalg.kernel.values.distribution import Distribution
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.values.tree import Tree
from setalg.solve import verdict as inert

if TYPE_CHECKING:
    from setalg.api import distributions, families, sets, trees

T = TypeVar("T", covariant=True)
U = TypeVar("U", bound=int | float | Fraction)


class Function(Generic[T]):
    """Calling it gives the answer, or raises `Undecided`. `decide` gives the whole verdict."""

    def __init__(self, decision: Decision) -> None:
        functools.update_wrapper(self, decision.body, ("__module__", "__name__", "__qualname__", "__doc__"))
        self._decision = decision
        self.__signature__ = public_signature(decision.parameters)

    @overload
    def __call__(self: Function[U], *arguments: Any, **named: Any) -> U: ...
    @overload
    def __call__(self: Function[Subset], *arguments: Any, **named: Any) -> sets.Set: ...
    @overload
    def __call__(self: Function[Hypotheses], *arguments: Any, **named: Any) -> families.HypothesisClass: ...
    @overload
    def __call__(
        self: Function[Distribution], *arguments: Any, **named: Any
    ) -> distributions.Distribution: ...
    @overload
    def __call__(self: Function[Tree[Subset]], *arguments: Any, **named: Any) -> trees.Tree: ...
    @overload
    def __call__(self, *arguments: Any, **named: Any) -> Any: ...
    def __call__(self, *arguments: Any, **named: Any) -> Any:
        return self.decide(*arguments, **named).value

    def decide(self, *arguments: Any, domain: Any = None, **named: Any) -> Verdict:
        """The answer with its evidence. `domain` is needed only if no argument brings one."""
        with limited():
            try:
                values, support = coerced(self._decision.parameters, arguments, named, domain)
            except Undecided as error:
                return Verdict(Result(None, reason=str(error)))
            given = list(values.values())
            return Verdict(resting_on(self._decision.applied(given), support), default_names(given))

    def __repr__(self) -> str:
        return f"<function {self._decision.parameters.usage}>"

    def __reduce__(self) -> str:
        return self._decision.name


def function(
    rule: Rule[FunctionValue] | None, *, bounds: ReadBounds | None = None, at_most: Decide | None = None
) -> Callable[[Callable[..., inert.Verdict[T]]], Function[T]]:
    """Make a search public, under its own name. Its annotations say what its arguments are turned into.

    `rule` holds the kernel's definition of the function. Without one, no answer counts as checked.
    `bounds(facts)` gives the proved interval of an undecided number; None as its upper end is no bound.
    `at_most(*arguments, limit=k)` decides whether the number is at most k.
    """
    return lambda body: Function(Decision(body, rule, bounds, at_most))
