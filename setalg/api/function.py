"""A function that is written once, on inert values, and serves both Python and the language."""

from __future__ import annotations

import functools
import inspect
import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Generic, TypeAlias, TypeVar, get_type_hints, overload

from setalg.api.answers import Result, combined, result_of
from setalg.api.arguments import coerced
from setalg.api.kinds import domain_in, fitted, kinds_in
from setalg.api.relations import written_out
from setalg.api.verdicts import Verdict, default_names
from setalg.api.wrapping import limited
from setalg.errors import InputError, Rejected, Undecided
from setalg.kernel.facts import Fact
from setalg.kernel.values.distribution import Distribution
from setalg.kernel.values.domain import Domain, Subset
from setalg.kernel.values.family import Algebra, Closure, Sigma
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.values.tree import Tree
from setalg.solve import verdict as inert

if TYPE_CHECKING:
    from setalg.api import distributions, families, sets, trees

T = TypeVar("T", covariant=True)
U = TypeVar("U", bound=int | float | Fraction)

Decide: TypeAlias = Callable[..., inert.Verdict[Any]]
ReadBounds: TypeAlias = Callable[[Sequence[Fact]], tuple[Any, Any]]


class Decision:
    """A function on inert values. Its annotations say what its arguments are turned into."""

    def __init__(self, body: Decide, bounds: ReadBounds | None, at_most: Decide | None) -> None:
        self.name, self.signature = body.__name__, inspect.signature(body)
        self._body, self._bounds, self._at_most = body, bounds, at_most
        self.kinds = {name: kinds_in(hint) for name, hint in get_type_hints(body).items() if name != "return"}

    def applied(self, arguments: Sequence[Any], domain: Domain | None = None) -> Result:
        """The result for inert arguments."""
        domain = next(filter(None, map(domain_in, arguments)), domain)
        result = self._run(self._body, arguments, domain)
        if result.answer is None and self._bounds and result.facts:
            low, high = self._bounds(result.facts)
            result = replace(
                result, bounds=(math.inf if low is None else low, math.inf if high is None else high)
            )
        return replace(result, domain=domain)

    def within(self, arguments: Sequence[Any], limit: int) -> Result | None:
        """Whether the value is at most `limit`, if the function has a way to tell without finding it."""
        if self._at_most is None:
            return None
        return self._run(functools.partial(self._at_most, limit=limit), arguments, None)

    def _run(self, body: Decide, arguments: Sequence[Any], domain: Domain | None) -> Result:
        try:
            self.signature.bind(*arguments)
        except TypeError:
            count = f"{len(arguments)} argument{'s' * (len(arguments) != 1)}"
            raise InputError(f"{self.name} cannot take {count}", None, f"Write {self.usage}.") from None
        values, support = [], []
        try:
            for value, (name, kinds) in zip(arguments, self.kinds.items(), strict=False):
                if (
                    isinstance(value, (Algebra, Closure, Sigma))
                    and Hypotheses in kinds
                    and Closure not in kinds
                ):
                    support.append(written_out(value))
                    value = support[-1].value
                values.append(fitted(value, kinds, f"the argument {name} of {self.usage}", domain))
            result = result_of(body(*values))
        except (Undecided, Rejected) as error:
            return Result(None, reason=inert.reason_for(error))
        return replace(combined(result.answer, [result, *support]), headlines=result.headlines)

    @functools.cached_property
    def usage(self) -> str:
        """How a call is written."""
        parameters = self.signature.parameters.values()
        needed = ", ".join(one.name for one in parameters if one.default is one.empty)
        optional = "".join(f", {one.name}" for one in parameters if one.default is not one.empty)
        return f"{self.name}({needed}{f'[{optional}]' if optional else ''})"


class Function(Generic[T]):
    """Calling it gives the answer, or raises `Undecided`. `decide` gives the whole verdict."""

    def __init__(self, body: Decide, bounds: ReadBounds | None, at_most: Decide | None) -> None:
        functools.update_wrapper(self, body, ("__module__", "__name__", "__qualname__", "__doc__"))
        self._decision = Decision(body, bounds, at_most)
        # The body's annotations name inert types, which are not what a caller passes.
        own = [one.replace(annotation=one.empty) for one in self._decision.signature.parameters.values()]
        domain = inspect.Parameter("domain", inspect.Parameter.KEYWORD_ONLY, default=None)
        self.__signature__ = inspect.Signature([*own, domain])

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
        decision = self._decision
        try:
            given = decision.signature.bind(*arguments, **named)
        except TypeError as error:
            raise TypeError(f"{decision.usage}: {error}") from None
        given.apply_defaults()
        with limited():
            try:
                values = coerced(list(zip(given.args, decision.kinds.values(), strict=True)), domain)
            except Undecided as error:
                return Verdict(inert.Verdict(None, reason=str(error)))
            return Verdict(decision.applied(values), default_names(values))

    def __repr__(self) -> str:
        return f"<function {self._decision.usage}>"

    def __reduce__(self) -> str:
        return self._decision.name


def function(
    *, bounds: ReadBounds | None = None, at_most: Decide | None = None
) -> Callable[[Callable[..., inert.Verdict[T]]], Function[T]]:
    """Make a decision public, under its own name.

    `bounds(facts)` gives the proved interval of an undecided number; None as its upper end is no bound.
    `at_most(*arguments, limit=k)` decides whether the number is at most k.
    """
    return lambda body: Function(body, bounds, at_most)
