"""The types of expressions. Things whose types have no common value are unequal."""

from __future__ import annotations

from collections.abc import Iterable
from functools import reduce
from typing import Literal, TypeAlias

from setalg.kernel.logic.terms import Sort, widest
from setalg.kernel.records import record


@record
class NumberType:
    """Numbers that have the sort, unless they are infinite."""

    sort: Sort


@record
class TupleType:
    """Tuples of two or more parts. They are flat: no part is a tuple."""

    parts: tuple[Type, ...]


@record
class SetType:
    """Sets. A class or a family is a set of sets."""

    element: Type


@record
class FunctionType:
    """Functions. A sequence of sets is a function whose results are sets."""

    argument: Type
    result: Type


@record
class ElementType:
    """The elements of the arbitrary set that is declared as `carrier`, or with "" of any such set.

    Two arbitrary sets may share elements, and an element may be a thing of any other type.
    """

    carrier: str


@record
class BasicType:
    """A type without parts."""

    name: Literal["truth", "letter", "word", "tree", "distribution", "masses", "nothing", "anything"]


Type: TypeAlias = NumberType | TupleType | SetType | FunctionType | ElementType | BasicType

INTEGER, RATIONAL, REAL = NumberType(Sort.Z), NumberType(Sort.Q), NumberType(Sort.R)
TRUTH, LETTER, WORD = BasicType("truth"), BasicType("letter"), BasicType("word")
TREE, DISTRIBUTION, MASSES = BasicType("tree"), BasicType("distribution"), BasicType("masses")
NOTHING: Type = BasicType("nothing")
"""The type of the elements of ∅."""
ANYTHING = BasicType("anything")
"""The type of the elements of a set that mixes kinds, such as {1, {1}}."""


def coordinates(of: Type) -> tuple[Type, ...]:
    """The parts of a tuple. Any other type is its own only coordinate."""
    return of.parts if isinstance(of, TupleType) else (of,)


def tuple_of(parts: Iterable[Type]) -> Type:
    """The type of the flat tuple with these parts."""
    flat = tuple(coordinate for part in parts for coordinate in coordinates(part))
    return NOTHING if NOTHING in flat else flat[0] if len(flat) == 1 else TupleType(flat)


def join(types: Iterable[Type]) -> Type:
    """The least type that holds the values of each.

    >>> join([SetType(NOTHING), SetType(INTEGER), SetType(REAL)]) == SetType(REAL)
    True
    """
    return reduce(_join, dict.fromkeys(types), NOTHING)


def _join(left: Type, right: Type) -> Type:
    match left, right:
        case NumberType(), NumberType():
            return NumberType(widest([left.sort, right.sort]))
        case SetType(), SetType():
            return SetType(_join(left.element, right.element))
        case ElementType(), ElementType():
            return left if left == right else ElementType("")
        case FunctionType(), FunctionType() if left.argument == right.argument:
            return FunctionType(left.argument, _join(left.result, right.result))
        case TupleType(), TupleType() if len(left.parts) == len(right.parts):
            parts = tuple(map(_join, left.parts, right.parts))
            return ANYTHING if ANYTHING in parts else TupleType(parts)
    return left if right in (left, NOTHING) else right if left == NOTHING else ANYTHING


def meet(left: Type, right: Type) -> Type:
    """A type that holds the values common to both."""
    match left, right:
        case NumberType(), NumberType():
            return left if left.sort.within(right.sort) else right
        case SetType(), SetType():
            return SetType(meet(left.element, right.element))
        case TupleType(), TupleType() if len(left.parts) == len(right.parts):
            return tuple_of(map(meet, left.parts, right.parts))
        case FunctionType(), FunctionType():
            return left
    if NOTHING not in (left, right) and (isinstance(left, ElementType) or isinstance(right, ElementType)):
        return right if left == ANYTHING else left
    return left if right in (left, ANYTHING) else right if left == ANYTHING else NOTHING


def within(narrow: Type, wide: Type) -> bool:
    """Whether each value of the first type has the second."""
    return _join(narrow, wide) == wide


def alike(left: Type, right: Type) -> bool:
    """Whether the types are of one kind, so that they differ at most in sorts and in empty sets."""
    return not is_mixed(_join(left, right))


def is_mixed(of: Type) -> bool:
    """Whether the type, at some depth, holds things of different kinds."""
    return is_mixed(of.element) if isinstance(of, SetType) else of == ANYTHING


def is_point(of: Type) -> bool:
    """Whether the values are numbers, letters, words, elements of an arbitrary set, or tuples of these."""
    return all(
        isinstance(part, (NumberType, ElementType)) or part in (LETTER, WORD) for part in coordinates(of)
    )


def is_class(of: Type) -> bool:
    """Whether the values are sets of sets."""
    return isinstance(of, SetType) and isinstance(of.element, SetType)


def element_of(of: Type) -> Type:
    """The type of a set's elements."""
    if not isinstance(of, SetType):
        raise TypeError("a set was expected")
    return of.element
