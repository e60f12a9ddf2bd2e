"""What an expression can mean while it is lowered, and the errors of lowering."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import field, replace
from fractions import Fraction
from typing import TypeAlias

from setalg.errors import InputError, Place, Undecided
from setalg.kernel.logic import formulas as logic
from setalg.kernel.logic.formulas import Formula
from setalg.kernel.logic.terms import Number, Term, Var
from setalg.kernel.lowering.regions import Coded, Coordinates, Region, Spelled
from setalg.kernel.reading.nodes import Expression
from setalg.kernel.records import record
from setalg.kernel.values import tree
from setalg.kernel.values.distribution import Distribution
from setalg.kernel.values.domain import Domain
from setalg.kernel.values.family import Algebra, Closure, Sigma
from setalg.kernel.values.questions import Infinity


class NotConcrete(Undecided):
    """The reading speaks of something that has no value here, such as an arbitrary set."""


class DependsOnVariable(NotConcrete):
    """A part can be worked out only once these variables have values."""

    def __init__(self, message: str, variables: Iterable[Var] = ()) -> None:
        super().__init__(message)
        self.variables = frozenset(variables)


@record
class Member:
    """The things `value`, one for each choice of the parameters that satisfies `guard`."""

    parameters: tuple[Var, ...]
    guard: Formula
    value: Meaning


@record
class AllSubsets:
    """The subsets of `within`: the finite ones of the given sizes, and perhaps all the infinite ones."""

    within: Region
    sizes: Formula
    infinite: bool


@record
class Collection:
    """A set of anything but points of one kind. `home` is the domain of a class that was computed."""

    members: tuple[Member | AllSubsets, ...]
    home: Domain | None = None


@record
class Sized:
    """The variable of `{A ⊆ S : ...}`, of which a condition may ask only the size."""

    size: Number | Infinity


@record
class InfiniteSize(Infinity):
    """The size of the largest of these sets, which is infinite."""

    sets: tuple[Meaning, ...] = field(default=(), compare=False)


@record
class Condition:
    """A formula, as the meaning of a node."""

    formula: Formula


@record
class Cases:
    """A point that is given by cases. Exactly one of the conditions holds."""

    cases: tuple[tuple[Formula, Meaning], ...]


@record
class Function:
    """A function on the set `source`. Its `rule` takes all that may hold a variable from the `captured` meanings."""

    source: Meaning
    captured: tuple[Meaning, ...]
    rule: Callable[..., Meaning]

    def at(self, point: Meaning, caller: object) -> Meaning:
        """The value at a point, in the surroundings in which it is asked for."""
        return self.rule(point, caller, *self.captured)


GENERATED = (Algebra, Closure, Sigma)
Generated: TypeAlias = Algebra | Closure | Sigma
Meaning: TypeAlias = (
    "Number | Infinity | str | Coded | Spelled | tuple[Meaning, ...] | Region | Collection | Generated | Sized"
    " | Condition | Cases | Function | tree.Tree[Region] | Distribution"
)


def written(node: Expression) -> str:
    """The node as it was typed, for a message."""
    return node.origin.written if node.origin else "this"


def place_of(node: Expression) -> Place | None:
    return node.origin.place if node.origin else None


def error(node: Expression, message: str, hint: str = "") -> InputError:
    return node.origin.error(message, hint) if node.origin else InputError(message, None, hint)


def is_set(meaning: Meaning) -> bool:
    return isinstance(meaning, (Region, Collection, Sized, *GENERATED))


def as_point(meaning: Meaning) -> Coordinates | None:
    """The coordinates of a number, a letter or a tuple of these. Anything else is no point."""
    parts = meaning if isinstance(meaning, tuple) else (meaning,)
    point = tuple(part for part in parts if isinstance(part, (int, Fraction, Term, str, Coded, Spelled)))
    return point if len(point) == len(parts) else None


def from_point(point: Coordinates) -> Meaning:
    return point if len(point) > 1 else point[0]


def substituted(meaning: Meaning, values: Mapping[Var, Number]) -> Meaning:
    """The meaning with free variables replaced. None of the `parameters_within` it may occur in the values."""
    match meaning:
        case Term():
            return meaning.substitute(values).number
        case Coded(code, axis):
            at = code.substitute(values)
            listed = isinstance(at.number, int) and 0 <= at.number < len(axis.listed)
            return axis.listed[int(at.constant)] if listed else Coded(at, axis)
        case Spelled(code, letters):
            return Spelled(code.substitute(values), letters)
        case tuple():
            return tuple(substituted(part, values) for part in meaning)
        case Region():
            return meaning.substitute(values)
        case Condition(formula):
            return Condition(logic.substitute(formula, values))
        case Sized(Term() as size):
            return Sized(size.substitute(values).number)
        case Cases(cases):
            return Cases(tuple((logic.substitute(t, values), substituted(v, values)) for t, v in cases))
        case Collection(members):
            return replace(meaning, members=tuple(_member_with(one, values) for one in members))
        case tree.Node():
            return tree.map_tests(meaning, lambda test: test.substitute(values))
        case Function(source, captured, rule):
            return Function(
                substituted(source, values), tuple(substituted(one, values) for one in captured), rule
            )
    return meaning


def parameters_within(meaning: Meaning) -> Iterator[Var]:
    """The parameters of the members of all the sets in a meaning, at any depth."""
    inner: Iterable[Meaning] = ()
    match meaning:
        case tuple():
            inner = meaning
        case Cases(cases):
            inner = (value for _, value in cases)
        case Function(source, captured):
            inner = (source, *captured)
        case Collection(members):
            listed = [member for member in members if isinstance(member, Member)]
            yield from (parameter for member in listed for parameter in member.parameters)
            inner = (member.value for member in listed)
    for part in inner:
        yield from parameters_within(part)


def _member_with(member: Member | AllSubsets, values: Mapping[Var, Number]) -> Member | AllSubsets:
    if isinstance(member, AllSubsets):
        return replace(member, within=member.within.substitute(values))
    free = {variable: value for variable, value in values.items() if variable not in member.parameters}
    return Member(member.parameters, logic.substitute(member.guard, free), substituted(member.value, free))
