"""The values of direct evaluation, and the operations on them.

A number is an `int` or a `Fraction`, a letter is its node, a tuple is a flat tuple, and a set is a `frozenset`.
A set that is large or infinite stays `Described` until its elements are needed.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, reduce
from itertools import chain, combinations, islice, product
from typing import Any, TypeAlias

from setalg import limits
from setalg.errors import Undecided
from setalg.kernel.logic import budget
from setalg.kernel.logic.terms import Rational
from setalg.kernel.reading.nodes import Letter
from setalg.kernel.reading.operators import Op
from setalg.kernel.records import record
from setalg.kernel.values.domain import Axis, Subset
from setalg.kernel.values.finite import solutions

_ELEMENT_COST = 10


class NotListed(Undecided):
    """A set is infinite, or too large to list."""


def _endless() -> Iterable[Any]:
    raise NotListed("a set that may be infinite cannot be listed")


@dataclass(frozen=True, eq=False)
class Described:
    """A set by its test of membership, with ways to list it without repeats and to count it."""

    holds: Callable[[Any], bool]
    elements: Callable[[], Iterable[Any]] = _endless
    count: Callable[[], int] | None = None

    def __contains__(self, element: Any) -> bool:
        return self.holds(element)

    def __iter__(self) -> Iterator[Any]:
        for element in self.elements():
            budget.spend(_ELEMENT_COST)
            yield element


@record
class Function:
    """A function with a finite graph."""

    graph: frozenset[tuple[Any, Any]]

    @cached_property
    def table(self) -> dict[Any, Any]:
        """The values by argument."""
        return dict(self.graph)

    def __call__(self, argument: Any) -> Any:
        if (argument := settled(argument)) not in self.table:
            raise Undecided("a function is applied outside its domain")
        return self.table[argument]


Set: TypeAlias = frozenset[Any] | Described


def listed(elements: Iterable[Any]) -> frozenset[Any]:
    """The set of the elements."""
    if isinstance(elements, frozenset):
        return elements
    first = list(islice(elements, limits.LISTED + 1))
    if len(first) > limits.LISTED:
        raise NotListed(f"a set has more than the limit of {limits.LISTED:,} listed elements")
    return frozenset(first)


def settled(value: Any) -> Any:
    """The value in the form in which it is compared, and is an element of other sets."""
    return listed(value) if isinstance(value, Described) else value


def _is_set(value: Any) -> bool:
    return isinstance(value, (frozenset, Described))


def _is_number(value: Any) -> bool:
    return type(value) in (int, Fraction)


def has(of: Set, element: Any) -> bool:
    """Whether the element, which may itself be a described set, is in the set."""
    return (settled(element) if isinstance(of, frozenset) else element) in of


def _included(inner: Set, outer: Set) -> bool:
    return all(element in outer for element in inner)


def size(of: Set) -> int:
    """The number of elements."""
    return of.count() if isinstance(of, Described) and of.count else len(listed(of))


def _combined(test: Callable[[list[bool]], bool], sets: tuple[Set, ...], *covers: tuple[Set, ...]) -> Set:
    """The elements whose memberships pass the test. The sets of any one of the `covers` hold them all."""

    def holds(element: Any) -> bool:
        return test([has(one, element) for one in sets])

    def elements() -> Iterable[Any]:
        ordered = sorted(covers, key=lambda cover: sum(isinstance(one, Described) for one in cover))
        for cover in ordered:
            try:
                return [element for element in frozenset().union(*map(listed, cover)) if holds(element)]
            except NotListed:
                if cover is ordered[-1]:
                    raise
        return _endless()

    described = Described(holds, elements)
    return listed(described) if all(isinstance(one, frozenset) for one in sets) else described


def _intersection(*sets: Set) -> Set:
    return _combined(all, sets, *((one,) for one in sets))


def _difference(first: Set, *others: Set) -> Set:
    return _combined(lambda inside: inside[0] and not any(inside[1:]), (first, *others), (first,))


def _tuple(*parts: Any) -> tuple[Any, ...]:
    return tuple(inner for part in parts for inner in (part if isinstance(part, tuple) else [settled(part)]))


def _product(*factors: Set) -> Set:
    def holds(point: Any, factors: tuple[Set, ...] = factors) -> bool:
        if len(factors) == 1:
            return point in factors[0]
        cuts = range(1, len(point)) if isinstance(point, tuple) else ()
        return any(_alone(point[:at]) in factors[0] and holds(_alone(point[at:]), factors[1:]) for at in cuts)

    def elements() -> Iterable[Any]:
        return listed(_tuple(*parts) for parts in product(*map(listed, factors)))

    return Described(holds, elements)


def _alone(parts: tuple[Any, ...]) -> Any:
    return parts[0] if len(parts) == 1 else parts


def _power(base: Rational, exponent: Rational) -> Rational:
    bits = max(abs(base.numerator), base.denominator).bit_length() - 1
    if (
        exponent.denominator != 1
        or (not base and exponent < 0)
        or abs(exponent.numerator) * bits > 4 * limits.DIGITS
    ):
        raise Undecided("a power is not a rational number within the limit of digits")
    result = Fraction(base) ** int(exponent)
    return result.numerator if result.denominator == 1 else result


def _unions(blocks: Callable[[], Iterable[frozenset[Any]]], holds: Callable[[Set], bool]) -> Set:
    """All unions of disjoint, non-empty blocks, the shortest first."""

    def elements() -> Iterator[frozenset[Any]]:
        pool = sorted(blocks(), key=order)
        for count in range(len(pool) + 1):
            yield from (frozenset().union(*chosen) for chosen in combinations(pool, count))

    return Described(
        lambda one: _is_set(one) and holds(one), elements, lambda: int(_power(2, len(list(blocks()))))
    )


def _power_set(whole: Set) -> Set:
    return _unions(lambda: (frozenset([x]) for x in listed(whole)), lambda one: _included(one, whole))


def _generators(family: Set, whole: Set) -> frozenset[Any]:
    if not _included(family, _power_set(whole)):
        raise Undecided("a family's members are not subsets of the domain")
    return listed(family)


def _algebra(family: Set, whole: Set, depth: object = None) -> Set:
    if depth is not None:
        raise Undecided("the question is not about finite sets alone")
    atoms = [listed(whole)] if listed(whole) else []
    for one in _generators(family, whole):
        budget.spend(_ELEMENT_COST * len(atoms))
        atoms = [part for atom in atoms for part in (atom & one, atom - one) if part]

    def holds(one: Set) -> bool:
        return _included(one, whole) and all(len({x in one for x in atom}) == 1 for atom in atoms)

    return _unions(lambda: atoms, holds)


def _dynkin(family: Set, whole: Set) -> Set:
    whole = listed(whole)
    members = list(_generators(family, whole) | {whole})
    seen = set(members)
    for at, one in enumerate(members):  # the list grows on the way
        budget.spend(_ELEMENT_COST * at)
        new = {whole - one, *(one | other for other in members[:at] if one.isdisjoint(other))} - seen
        seen |= new
        members += new
    return frozenset(members)


def _functions(source: Set, target: Set) -> Set:
    def holds(f: Any) -> bool:
        return (
            isinstance(f, Function)
            and f.table.keys() == listed(source)
            and all(y in target for _, y in f.graph)
        )

    def elements() -> Iterator[Function]:
        points = sorted(listed(source), key=order)
        for values in product(sorted(listed(target), key=order), repeat=len(points)):
            yield Function(frozenset(zip(points, values, strict=True)))

    return Described(holds, elements, lambda: int(_power(size(target), size(source))))


def _range(low: Any, high: Any) -> Set:
    def elements() -> Iterable[int]:
        return _endless() if math.inf in (-low, high) else range(math.ceil(low), math.floor(high) + 1)

    return Described(lambda x: _is_number(x) and x.denominator == 1 and low <= x <= high, elements)


def _interval(above: Callable[[Any, Any], bool], below: Callable[[Any, Any], bool]) -> Callable[..., Set]:
    return lambda low, high: Described(lambda x: _is_number(x) and above(low, x) and below(x, high))


def given_set(subset: Subset) -> Set:
    """A set that is given by a condition on its coordinates."""
    axes = subset.domain.axes
    if any(type(axis) is not Axis for axis in axes):
        raise Undecided("the question is not about finite sets alone")

    def holds(element: Any) -> bool:
        parts = element if isinstance(element, tuple) else (element,)
        codes = [{Letter(name): at for at, name in enumerate(axis.names)} for axis in axes]
        point: list[Any] = [own.get(part) if own else part for own, part in zip(codes, parts, strict=False)]
        return len(parts) == len(axes) and all(map(_is_number, point)) and tuple(point) in subset

    def elements() -> Iterator[Any]:
        points: list[Any] | None = solutions(subset.inside, subset.domain.variables)
        for point in _endless() if points is None or not all(map(_is_number, chain(*points))) else points:
            named = (Letter(axis.names[x]) if axis.names else x for axis, x in zip(axes, point, strict=True))
            yield _alone(tuple(named))

    return Described(holds, elements)


def _exact(function: Callable[..., Any]) -> Callable[..., Any]:
    """The function, on rational numbers only and where it is defined."""

    def applied(*numbers: Any) -> Any:
        if not all(map(_is_number, numbers)):
            raise Undecided("arithmetic is applied to something that is not a rational number")
        try:
            return function(*numbers)
        except (ZeroDivisionError, ValueError):
            raise Undecided("a division by zero, or the least of no numbers") from None

    return applied


def order(value: Any) -> tuple[Any, ...]:
    """A key that sorts values of all kinds: numbers, letters, tuples, then sets by size."""
    if isinstance(value, (tuple, frozenset, Function)):
        parts = [*map(order, value.graph if isinstance(value, Function) else value)]
        return (2, 0, parts) if isinstance(value, tuple) else (3, len(parts), sorted(parts))
    return (0, value) if isinstance(value, (int, Fraction, float)) else (1, repr(value))


OPERATIONS: dict[Op, Callable[..., Any]] = {
    Op.TRUE: lambda: True,
    Op.FALSE: lambda: False,
    Op.NOT: operator.not_,
    Op.IFF: operator.eq,
    Op.EQUAL: lambda left, right: _is_set(left) == _is_set(right) and settled(left) == settled(right),
    Op.LESS: operator.lt,
    Op.AT_MOST: operator.le,
    Op.IN: lambda element, of: has(of, element),
    Op.SUBSET: _included,
    Op.PROPER_SUBSET: lambda inner, outer: _included(inner, outer) and not _included(outer, inner),
    Op.DIVIDES: _exact(lambda divisor, value: value % divisor == 0 if divisor else value == 0),
    Op.EVEN: _exact(lambda value: value % 2 == 0),
    Op.ODD: _exact(lambda value: value % 2 == 1),
    Op.FINITE: lambda of: size(of) >= 0,
    Op.COUNTABLE: lambda of: size(of) >= 0,
    Op.INFINITY: lambda: math.inf,
    Op.ADD: _exact(lambda *summands: sum(summands)),
    Op.NEGATE: operator.neg,
    Op.MULTIPLY: _exact(lambda *factors: math.prod(factors)),
    Op.DIVIDE: _exact(Fraction),
    Op.QUOTIENT: _exact(operator.floordiv),
    Op.REMAINDER: _exact(operator.mod),
    Op.POWER: _exact(_power),
    Op.ABS: _exact(abs),
    Op.FLOOR: _exact(math.floor),
    Op.CEIL: _exact(math.ceil),
    Op.MIN: _exact(min),
    Op.MAX: _exact(max),
    Op.TUPLE: _tuple,
    Op.COORDINATE: lambda point, at: dict(enumerate(point if isinstance(point, tuple) else [point], 1))[at],
    Op.NATURALS: lambda: _range(0, math.inf),
    Op.INTEGERS: lambda: _range(-math.inf, math.inf),
    Op.RATIONALS: lambda: Described(_is_number),
    Op.REALS: lambda: Described(_is_number),
    Op.RANGE: _range,
    Op.CLOSED: _interval(operator.le, operator.le),
    Op.OPEN: _interval(operator.lt, operator.lt),
    Op.LEFT_OPEN: _interval(operator.lt, operator.le),
    Op.RIGHT_OPEN: _interval(operator.le, operator.lt),
    Op.LIST: lambda *items: frozenset(map(settled, items)),
    Op.UNION: lambda *sets: _combined(any, sets, sets),
    Op.INTERSECTION: _intersection,
    Op.DIFFERENCE: _difference,
    Op.SYMMETRIC_DIFFERENCE: lambda *sets: _combined(lambda inside: reduce(operator.xor, inside), sets, sets),
    Op.COMPLEMENT: lambda inner, whole: _difference(whole, inner),
    Op.PRODUCT: _product,
    Op.POWER_SET: _power_set,
    Op.SIZE: size,
    Op.LEAST: lambda of: _exact(lambda *numbers: min(numbers))(*listed(of)),
    Op.GREATEST: lambda of: _exact(lambda *numbers: max(numbers))(*listed(of)),
    Op.BIG_UNION: lambda family: frozenset().union(*family),
    Op.BIG_INTERSECTION: lambda family, whole: _intersection(*(listed(family) or [whole])),
    Op.ALGEBRA: _algebra,
    Op.SIGMA: _algebra,
    Op.DYNKIN: _dynkin,
    Op.MONOTONE: _generators,
    Op.FUNCTIONS: _functions,
    Op.VALUE: lambda f, x: f(x),
    Op.IMAGE: lambda f, points: frozenset(y for x, y in f.graph if x in points),
    Op.PREIMAGE: lambda f, values: frozenset(x for x, y in f.graph if y in values),
    Op.COMPOSE: lambda g, f: Function(frozenset((x, g(y)) for x, y in f.graph)),
    Op.SOURCE: lambda f: frozenset(f.table),
}
