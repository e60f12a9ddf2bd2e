"""The value of a function such as `VC` or `depth`, and what the rules that give it share.

Each function is defined by the statements that must be proved for it to have a value. `docs/rules/questions.md`
lists them.
"""

from __future__ import annotations

import inspect
import math
from collections.abc import Callable, Iterator
from typing import Any, Literal, TypeAlias, TypeVar, get_type_hints

from setalg.errors import InputError, Rejected
from setalg.kernel.codec import options
from setalg.kernel.facts import Statement, require
from setalg.kernel.logic.terms import Number
from setalg.kernel.records import record
from setalg.kernel.rules.sets.relations import Related
from setalg.kernel.values.distribution import Distribution
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.family import Algebra, Closure, Family, Sigma
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.values.numbers import bare, compare_numbers, is_number
from setalg.kernel.values.questions import Element, Infinity, as_class
from setalg.kernel.values.tree import Leaf, Node, Tree
from setalg.kernel.wellformed import check_values

T = TypeVar("T")
S = TypeVar("S", bound=Statement)
Meaning = TypeVar("Meaning", bound=Callable[..., bool])


@record
class TreeOfSets:
    """A decision tree as a value."""

    tree: Tree[Subset]


Argument: TypeAlias = Number | Infinity | Subset | Family | Distribution
Outcome: TypeAlias = bool | Argument | Element | TreeOfSets


@record
class FunctionValue(Statement, name="function-value"):
    """function(arguments) `relation` `value`. Where several values would serve, such as best trees, it is one."""

    function: str
    arguments: tuple[Argument, ...]
    relation: Literal["=", "<=", ">="]
    value: Outcome

    def check_form(self) -> None:
        # A dual class lives on another domain than its argument.
        check_values(self.arguments)
        check_values(self.value.coordinates if isinstance(self.value, Element) else (self.value,))

    @property
    def result(self) -> Any:
        """The value as the evaluator has it."""
        return self.value.tree if isinstance(self.value, TreeOfSets) else bare(self.value)


def stated(value: Any) -> Any:
    """An argument or a result in the form that a statement holds."""
    if isinstance(value := bare(value), float):
        return Infinity(1 if value > 0 else -1)
    return TreeOfSets(value) if isinstance(value, (Leaf, Node)) else value


@record
class Step:
    """A claimed value, with the premises that are to establish it."""

    claim: FunctionValue
    premises: tuple[Statement, ...]

    def of(self, kind: type[S]) -> Iterator[S]:
        """The premises of one kind."""
        return (premise for premise in self.premises if isinstance(premise, kind))

    def proves(self, statement: Statement) -> bool:
        return statement in self.premises

    def equates(self, left: Subset, right: Subset) -> bool:
        """Whether two sets are one, by their form or by a premise."""
        return left == right or self.proves(Related(left, "=", right, True))

    def value(self, kind: type[T]) -> T:
        """The claimed value, which must be exact and of this kind."""
        value = self.claim.value
        if self.claim.relation != "=" or not isinstance(value, kind):
            raise Rejected("the function has no such kind of value")
        return value

    def between(self, low: Any, high: Any) -> bool:
        """Whether the claim holds for each number from `low` to `high`."""
        value, relation = self.claim.result, self.claim.relation
        require(is_number(value), "the value of the function is a number")
        above = relation == "<=" or compare_numbers("<=", value, low)
        return above and (relation == ">=" or compare_numbers("<=", high, value))

    def counts(self, counts: Iterator[int | None]) -> bool:
        """Whether the claim holds for one of these proved values. None stands for infinity."""
        return any(self.between(*[math.inf if count is None else count] * 2) for count in counts)


class Meanings:
    """The functions of one rule. Each is `meaning(step, *arguments)`, and says whether the step establishes it."""

    def __init__(self) -> None:
        self._meanings: dict[str, Callable[..., bool]] = {}

    def __call__(self, meaning: Meaning) -> Meaning:
        self._meanings[meaning.__name__.removeprefix("_")] = meaning
        return meaning

    def check(self, claim: FunctionValue, premises: tuple[Statement, ...]) -> None:
        """Require that the arguments fit the function's annotations, and that its meaning holds."""
        require(claim.function in self._meanings, "it does not define this function")
        meaning, step = self._meanings[claim.function], Step(claim, premises)
        parameters = list(inspect.signature(meaning).parameters.values())[1:]
        needed = sum(parameter.default is parameter.empty for parameter in parameters)
        require(needed <= len(claim.arguments) <= len(parameters), "the number of arguments is wrong")
        hints = get_type_hints(meaning)
        pairs = zip(claim.arguments, parameters, strict=False)
        arguments = [_fitted(value, options(hints[parameter.name]), step) for value, parameter in pairs]
        try:
            require(meaning(step, *arguments), "the premises do not give the function this value")
        except InputError as error:
            raise Rejected(error.message) from None


def _fitted(value: Argument, kinds: tuple[Any, ...], step: Step) -> Any:
    """An argument as one of the kinds. `{}` is the empty class too, and a premise may write a family as a class."""
    if type(value) not in kinds and Hypotheses in kinds:
        if isinstance(value, (Algebra, Closure, Sigma)):
            from setalg.kernel.rules.families.inclusion import SameFamily

            equal = (same.right for same in step.of(SameFamily) if same.holds and same.left == value)
            value = next(equal, value)
        value = as_class(value) or value
    require(type(value) in kinds, "an argument is of the wrong kind")
    return value
