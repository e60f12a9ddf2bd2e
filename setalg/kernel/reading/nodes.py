"""The nodes of a reading. Terms, sets, classes and questions are all expressions, told apart by type.

The meaning of a node depends only on its kind and on the meanings of its parts. Nothing is cut to the domain
implicitly: where the language cuts a set A, the reading says A ∩ X.
"""

from __future__ import annotations

from dataclasses import field
from enum import StrEnum, auto
from fractions import Fraction
from functools import cached_property
from typing import Protocol, TypeAlias

from setalg.errors import InputError, Place
from setalg.kernel.logic.terms import Rational, Term
from setalg.kernel.reading.operators import Op, result_type
from setalg.kernel.reading.types import (
    DISTRIBUTION,
    INTEGER,
    LETTER,
    MASSES,
    RATIONAL,
    REAL,
    TRUTH,
    WORD,
    ElementType,
    FunctionType,
    NumberType,
    SetType,
    Type,
    coordinates,
    tuple_of,
    within,
)
from setalg.kernel.records import record
from setalg.kernel.values.distribution import Distribution
from setalg.kernel.values.domain import Domain, Subset, WordAxis
from setalg.kernel.values.hypotheses import Hypotheses


class Origin(Protocol):
    """The text that a node was read from, at which an error can point."""

    @property
    def place(self) -> Place: ...
    @property
    def written(self) -> str: ...
    def error(self, message: str, hint: str = "") -> InputError: ...


@record
class _Located:
    origin: Origin | None = field(default=None, compare=False, repr=False, kw_only=True)
    """No part of the meaning, and not stored in a certificate."""

    def __getstate__(self) -> dict[str, object]:
        # A hash does not carry over to another process.
        return {name: value for name, value in self.__dict__.items() if name != "hash"}


def _kept_hash(node: Named | Apply | Bind, *parts: object) -> int:
    """The hash of the parts, which is worked out once."""
    known: dict[str, int] = node.__dict__
    if "hash" not in known:
        known["hash"] = hash(parts)
    return known["hash"]


@record
class Numeral(_Located):
    """A rational number."""

    value: Rational

    @property
    def type(self) -> Type:
        return INTEGER if self.value.denominator == 1 else RATIONAL


@record
class Letter(_Located):
    """A point that is only a name, such as `tea`. Letters with different names are unequal."""

    name: str

    @property
    def type(self) -> Type:
        return LETTER


@record
class Word(_Located):
    """A word, one character for each of its letters."""

    text: str

    @property
    def type(self) -> Type:
        return WORD


@record
class Variable(_Located):
    """A variable of a binder, a parameter of a definition, or a name that `let` declares."""

    name: str
    type: Type


@record
class Carrier(_Located):
    """The arbitrary set of `let X be a set`. It may be empty."""

    name: str

    @property
    def type(self) -> Type:
        return SetType(ElementType(self.name))


@record
class Given(_Located):
    """A value that was not written, such as an object passed from Python."""

    value: Term | Subset | Hypotheses | Distribution

    @property
    def type(self) -> Type:
        if isinstance(self.value, Term):
            return NumberType(self.value.sort)
        if isinstance(self.value, Distribution):
            return DISTRIBUTION
        points = SetType(point_type(self.value.domain))
        return points if isinstance(self.value, Subset) else SetType(points)


@record
class Named(_Located):
    """A use of the definition with this key: its body, with the arguments for its parameters."""

    key: str
    type: Type
    arguments: tuple[Expression, ...] = ()

    def __hash__(self) -> int:
        return _kept_hash(self, self.key, self.arguments)

    @property
    def name(self) -> str:
        """The name as the user writes it."""
        return self.key.partition("(")[0]


@record
class Apply(_Located):
    """A built-in operator, applied to arguments that fit its signature."""

    op: Op
    arguments: tuple[Expression, ...] = ()

    def __hash__(self) -> int:
        return _kept_hash(self, self.op, self.arguments)

    @cached_property
    def is_constant(self) -> bool:
        """Whether it is made of operators, numerals and letters alone, as a long list is."""
        return all(
            part.is_constant if isinstance(part, Apply) else isinstance(part, (Numeral, Letter))
            for part in self.arguments
        )

    @cached_property
    def type(self) -> Type:
        match self.op, self.arguments:
            case Op.COORDINATE, (whole, Numeral(int(at))) if 1 <= at <= len(coordinates(whole.type)):
                return coordinates(whole.type)[at - 1]
            case Op.POWER, (base, Numeral(int(exponent))) if exponent >= 0 and within(base.type, REAL):
                return base.type
        return result_type(self.op, [argument.type for argument in self.arguments])


@record
class Computed(_Located):
    """A function whose value takes a decision, such as `VC(H)` or `depth(c, H)`.

    Its sets are subsets of X, or of their own space if they are of another kind than X's.
    """

    function: str
    arguments: tuple[Expression, ...]
    type: Type


@record
class Range:
    """`x ∈ over`, or `(x, y) ∈ over` for a set of tuples. `A ⊆ S` is `A ∈ P(S)`."""

    variables: tuple[Variable, ...]
    over: Expression

    @property
    def subject(self) -> Expression:
        """The variable, or the tuple of the variables."""
        return self.variables[0] if len(self.variables) == 1 else Apply(Op.TUPLE, self.variables)


class Binder(StrEnum):
    """What is made of the body, as the variables take the values that satisfy the condition."""

    FORALL = auto()
    EXISTS = auto()
    SET = auto()  # the set of its values
    SUM = auto()
    FUNCTION = auto()  # the function that has it as its value. There is one range and no condition.
    SERIES = auto()  # the masses that it gives


@record
class Bind(_Located):
    """Variables with their ranges. A range may mention the variables of the ranges before it."""

    binder: Binder
    ranges: tuple[Range, ...]
    condition: Expression
    body: Expression

    def __hash__(self) -> int:
        return _kept_hash(self, self.binder, self.ranges, self.condition, self.body)

    @property
    def variables(self) -> tuple[Variable, ...]:
        return tuple(variable for one in self.ranges for variable in one.variables)

    @cached_property
    def type(self) -> Type:
        if self.binder is Binder.SET:
            return SetType(self.body.type)
        if self.binder is Binder.FUNCTION:
            return FunctionType(tuple_of(variable.type for variable in self.variables), self.body.type)
        wanted: Type = (
            REAL if self.binder is Binder.SUM else MASSES if self.binder is Binder.SERIES else TRUTH
        )
        if not within(self.body.type, wanted):
            raise TypeError(f"the body of {self.binder} has the wrong type")
        return self.body.type


Expression: TypeAlias = Numeral | Letter | Word | Variable | Carrier | Given | Named | Apply | Computed | Bind

TRUE, FALSE, EMPTY = Apply(Op.TRUE), Apply(Op.FALSE), Apply(Op.LIST)


@record
class Definition:
    """What a name stands for. Its body may mention earlier definitions and the names that `let` declares.

    The key of a plain definition is its name. One with parameters is read once for each choice of their
    types, and its key adds these in brackets, as in `f(Z)`.
    """

    key: str
    parameters: tuple[Variable, ...]
    body: Expression


def is_of_prelude(key: str) -> bool:
    """Whether a definition is the prelude's. Its key then ends in ".", or in ".X" if it also takes the whole set."""
    return key.endswith((".", ".X"))


@record
class Reading:
    """An expression with all that it depends on. Each definition comes after those that it uses.

    A question holds if it is true for all sets `carriers`, and all values of the `declared` variables that
    satisfy the `assumptions`. `domain` is X: a carrier, the definition `X`, or None if there is no domain.
    """

    expression: Expression
    domain: Expression | None = None
    definitions: tuple[Definition, ...] = ()
    carriers: tuple[Carrier, ...] = ()
    declared: tuple[Range, ...] = ()
    assumptions: tuple[Expression, ...] = ()

    @cached_property
    def defined(self) -> dict[str, Definition]:
        """The definitions by key."""
        return {definition.key: definition for definition in self.definitions}

    @property
    def variables(self) -> list[Variable]:
        """The declared variables."""
        return [variable for one in self.declared for variable in one.variables]


def point_type(domain: Domain) -> Type:
    """The type of a domain's points."""
    return tuple_of(
        WORD if isinstance(axis, WordAxis) else LETTER if axis.names else NumberType(axis.sort)
        for axis in domain.axes
    )


def numeral(value: Rational, origin: Origin | None = None) -> Numeral:
    """The numeral of a rational, which holds an `int` if the number is whole."""
    return Numeral(
        value.numerator if isinstance(value, Fraction) and value.denominator == 1 else value, origin=origin
    )
