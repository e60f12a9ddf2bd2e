"""The search for a smallest example or counterexample, with a bit for each thing that may be in each set.

A sequence is eventually periodic. A set of numbers is made of some points and the gaps between them.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Any, TypeAlias

from setalg.errors import Undecided
from setalg.kernel.logic.terms import Rational
from setalg.kernel.reading.nodes import (
    TRUE,
    Apply,
    Bind,
    Binder,
    Expression,
    Letter,
    Numeral,
    Range,
    Reading,
    Variable,
    numeral,
)
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import unfolded, walk
from setalg.kernel.reading.types import (
    INTEGER,
    ElementType,
    FunctionType,
    NumberType,
    SetType,
    Type,
    coordinates,
    element_of,
)
from setalg.kernel.records import record
from setalg.kernel.rules.general.building import call, components, equal, joined
from setalg.kernel.rules.general.finite_sets import order
from setalg.kernel.rules.general.unfolding import has_rising_index
from setalg.subjects.general.circuit import flip
from setalg.subjects.general.opening import nodes_of, spelled_out
from setalg.subjects.general.symbolic import World
from setalg.subjects.general.unknowns import Choice, UnknownFunction, UnknownSet, as_set
from setalg.subjects.general.writing import Naming, by_cases, tabulated, written

_Reader: TypeAlias = Callable[[set[str], Naming], Expression]
"""Writes the value of an unknown, given the bits that are true."""

_MOST_CONSTANTS = 8
_ALPHABETS = ("abcdeghijklm", "pqrstuvwxyzo")


@record
class Candidate:
    """Sets for the carriers, and values for the variables."""

    sets: tuple[Expression, ...]
    values: tuple[Expression, ...]


@record
class Shape:
    """How many points there are, and after how many terms and with what period a sequence repeats."""

    points: int
    prefix: int = 0
    period: int = 0


def is_sequence(over: Expression, reading: Reading) -> bool:
    """Whether a variable over this set is a function on all integers from some point on."""
    match unfolded(over, reading.defined):
        case Apply(Op.FUNCTIONS, (source, _)):
            index = Variable("n", INTEGER)
            source = unfolded(source, reading.defined)
            return has_rising_index(Bind(Binder.SET, (Range((index,), source),), TRUE, index))
    return False


def shapes(reading: Reading, points: int) -> list[Shape]:
    """The shapes to try with this many points, the simplest first."""
    if not any(is_sequence(one.over, reading) for one in reading.declared):
        return [Shape(points)]
    repeats = [(0, 1), (1, 1), (0, 2), (1, 2), (2, 3)] if points else [(0, 1)]
    return [Shape(points, *repeat) for repeat in repeats]


class Finder:
    """Looks for values of one shape for which an opened question fails."""

    def __init__(self, reading: Reading, shape: Shape) -> None:
        self._reading, self._shape = reading, shape
        self._gaps = _gaps(reading, shape.points)
        points = _points(reading, shape.points) if self._gaps else []
        self._world = World(reading.defined, sorted([*points, *self._gaps]), shape.prefix + 2 * shape.period)
        self._world.stand_for_many = frozenset(self._gaps)
        self._unwanted: list[list[str]] = [[], [], []]
        """The bits of the carriers, of the gaps, and of the rest."""

    def candidates(self) -> Iterator[Candidate]:
        """The least solution, if there is one, written in one or two ways."""
        reading, world, circuit = self._reading, self._world, self._world.circuit
        universe = [Letter(f"{at:03}") for at in range(self._shape.points)]
        bits: dict[str, dict[Letter, Any]] = {}
        for carrier in reading.carriers:
            own = bits[carrier.name] = {x: len(reading.carriers) == 1 or circuit.unknown() for x in universe}
            unknown = UnknownSet(lambda x, own=own: own.get(x, False), lambda: universe)  # type: ignore[misc]
            world.carriers[carrier.name] = frozenset(universe) if len(reading.carriers) == 1 else unknown
            self._unwanted[0] += [bit for bit in reversed(own.values()) if isinstance(bit, str)]
        readers = []
        for one in reading.declared:
            value, read = self._unknown(one.over)
            circuit.require(world.has(world.value(one.over, {}), value))
            for at, variable in enumerate(one.variables):
                several = len(one.variables) > 1
                world.declared[variable.name] = (
                    Choice([(x[at], bit) for x, bit in value.cases]) if several else value
                )
            readers.append((read, len(one.variables) > 1))
        for assumption in reading.assumptions:
            circuit.require(world.value(assumption, {}))
        circuit.require(flip(world.value(reading.expression, {})))
        if (true := circuit.least([bit for group in self._unwanted for bit in group])) is None:
            return
        chosen = {
            name: [x for x, bit in own.items() if bit is True or bit in true] for name, own in bits.items()
        }
        for naming in self._namings(chosen, universe):
            sets = (written(frozenset(chosen[one.name]), one.type, naming) for one in reading.carriers)
            values = [(read(true, naming), several) for read, several in readers]
            flat = (part for value, several in values for part in (components(value) if several else [value]))
            yield Candidate(tuple(sets), tuple(flat))

    def _namings(self, chosen: Mapping[str, list[Letter]], universe: Sequence[Letter]) -> Iterator[Naming]:
        """Numbers for the first carrier and letters for the next, unless they have to share points."""
        taken = {variable.name for variable in self._reading.variables}
        letters = [[Letter(name) for name in alphabet if name not in taken] for alphabet in _ALPHABETS]
        names: list[Sequence[Expression]] = [[Numeral(at + 1) for at in range(len(universe))], *letters]
        shared = any(node.type == SetType(ElementType("")) for node in nodes_of(self._reading))
        if 1 < len(chosen) <= len(names) and len(universe) <= min(map(len, letters)) and not shared:
            tables = {
                name: dict(zip(points, own, strict=False))
                for (name, points), own in zip(chosen.items(), names, strict=False)
            }
            yield lambda x, of: tables.get(of.carrier, {}).get(x, Numeral(0))
        yield lambda x, _: Numeral(universe.index(x) + 1)

    def _unknown(self, over: Expression) -> tuple[Any, _Reader]:
        of, form = element_of(over.type), unfolded(over, self._reading.defined)
        if isinstance(form, Apply) and form.op is Op.FUNCTIONS:
            return (
                self._sequence(*form.arguments)
                if is_sequence(over, self._reading)
                else self._function(*form.arguments)
            )
        if isinstance(of, SetType):
            whole = (
                form.arguments[0]
                if isinstance(form, Apply) and form.op is Op.POWER_SET
                else call(Op.BIG_UNION, over)
            )
            return self._set(self._possible(whole), of)
        circuit = self._world.circuit
        bits = {x: circuit.unknown() for x in sorted(self._possible(over), key=_simplest)}
        self._unwanted[2] += reversed(bits.values())
        circuit.require(circuit.gate(f"((_ at-most 1) false {' '.join(bits.values())})"))

        def read(true: set[str], naming: Naming) -> Expression:
            return written(next(x for x, bit in bits.items() if bit in true), of, naming)

        return Choice(list(bits.items())), read

    def _possible(self, of: Expression) -> list[Any]:
        points = [x for x, _ in self._world.members(self._world.value(of, {}))]
        if any(isinstance(x, (UnknownSet, UnknownFunction)) for x in points):
            raise Undecided("a small counterexample cannot be sought for this kind of variable")
        return points

    def _set(self, points: Sequence[Any], of: SetType) -> tuple[UnknownSet, _Reader]:
        world = self._world
        bits = {x: world.circuit.unknown() for x in sorted(points, key=_simplest)}
        for x, bit in reversed(bits.items()):
            self._unwanted[1 if x in self._gaps else 2].append(bit)

        def has(x: Any) -> Any:
            if isinstance(x, UnknownSet):
                return world.circuit.any(
                    world.circuit.all([bit, world.equal(x, one)]) for one, bit in bits.items()
                )
            return bits.get(x, False) or bits.get(self._gap_of(x), False)

        def read(true: set[str], naming: Naming) -> Expression:
            inside = [x for x, bit in bits.items() if bit in true]
            listed = written(frozenset(x for x in inside if x not in self._gaps), of, naming)
            gaps = [self._gaps[x][2] for x in sorted(x for x in inside if x in self._gaps)]
            return joined(Op.UNION, [listed, *gaps] if len(gaps) < len(inside) else gaps)

        return UnknownSet(has, lambda: bits), read

    def _gap_of(self, x: Any) -> Rational | None:
        numbers = (sample for sample, (low, high, _) in self._gaps.items() if low < x < high)
        return next(numbers, None) if isinstance(x, (int, Fraction)) else None

    def _function(self, source: Expression, target: Expression) -> tuple[UnknownFunction, _Reader]:
        table = {x: self._unknown(target) for x in self._possible(source)}
        domain, of = as_set(self._world.value(source, {})), element_of(source.type)
        present = {x: self._world.circuit.unknown() for x in table}
        for x, bit in present.items():
            self._world.circuit.require(self._world.circuit.same(bit, domain.has(x)))
        nothing: Any = frozenset() if isinstance(element_of(target.type), SetType) else Choice([])

        def read(true: set[str], naming: Naming) -> Expression:
            values = {x: table[x][1](true, naming) for x, bit in present.items() if bit in true}
            if self._gaps.keys().isdisjoint(values):
                return tabulated(
                    [(written(x, of, naming), y) for x, y in values.items()], element_of(target.type)
                )
            t = Variable("t", of)
            tests = [
                call(Op.IN, t, self._gaps[x][2]) if x in self._gaps else equal(t, numeral(x)) for x in values
            ]
            body = by_cases(list(zip(tests, values.values(), strict=True))) or t
            return Bind(Binder.FUNCTION, (Range((t,), spelled_out(source, self._reading)),), TRUE, body)

        return UnknownFunction(domain, lambda x: table[x][0] if x in table else nothing), read

    def _sequence(self, source: Expression, target: Expression) -> tuple[UnknownFunction, _Reader]:
        form = spelled_out(source, self._reading)
        first = next((int(node.value) for node in walk(form) if isinstance(node, Numeral)), 0)
        settled, period = first + self._shape.prefix, self._shape.period
        early = {n: self._unknown(target) for n in range(first, settled)}
        late = [self._unknown(target) for _ in range(period)]

        def read(true: set[str], naming: Naming) -> Expression:
            n = Variable("n", INTEGER)
            tests = [equal(n, Numeral(at)) for at in early]
            for rest in range(period):
                remainder = call(Op.REMAINDER, n, Numeral(period))
                tests.append(call(Op.EVEN, n) if period == 2 else equal(remainder, Numeral(rest)))
            terms = [term(true, naming) for _, term in (*early.values(), *late)]
            return Bind(
                Binder.FUNCTION,
                (Range((n,), form),),
                TRUE,
                by_cases(list(zip(tests, terms, strict=True))) or n,
            )

        domain = as_set(self._world.value(source, {}))
        return UnknownFunction(domain, lambda n: (early.get(n) or late[int(n) % period])[0]), read


def _simplest(value: Any) -> tuple[Any, ...]:
    return (
        (0, value.denominator, abs(value), value < 0)
        if isinstance(value, (int, Fraction))
        else (1, order(value))
    )


def _is_dense(reading: Reading) -> bool:
    return any(
        isinstance(node.type, SetType)
        and node.type.element != INTEGER
        and isinstance(node.type.element, NumberType)
        for node in nodes_of(reading)
    )


def _points(reading: Reading, count: int) -> list[Rational]:
    """The numbers that the question mentions, and some more."""
    constants = {node.value for node in nodes_of(reading) if isinstance(node, Numeral)}
    points = sorted({*sorted(constants, key=_simplest)[:_MOST_CONSTANTS], *range(max(count, 1))})
    if not _is_dense(reading):
        return [point for point in points if point.denominator == 1]
    between = (Fraction(low + high, 2) for low, high in pairwise(points))
    return sorted({*points, *between}) if count > 1 else points


def _gaps(reading: Reading, count: int) -> dict[Rational, tuple[Any, Any, Expression]]:
    """A sample of each gap between the points, with its ends and the gap itself. There are none without numbers."""

    def has_numbers(of: Type) -> bool:
        if isinstance(of, FunctionType):
            return has_numbers(of.result)
        return (
            has_numbers(of.element)
            if isinstance(of, SetType)
            else any(isinstance(part, NumberType) for part in coordinates(of))
        )

    if reading.carriers and not any(has_numbers(element_of(one.over.type)) for one in reading.declared):
        return {}
    gaps: dict[Rational, tuple[Any, Any, Expression]] = {}
    ends: list[Any] = [-math.inf, *_points(reading, count), math.inf]
    dense = _is_dense(reading)
    for low, high in pairwise(ends):
        sample = math.ceil(high) - 1 if low == -math.inf else math.floor(low) + 1
        if dense:
            gap = call(Op.OPEN, written(low, INTEGER), written(high, INTEGER))
            gaps[sample if sample < high else Fraction(2 * low + high, 3)] = (low, high, gap)
        elif sample < high:
            gaps[sample] = (low, high, call(Op.RANGE, written(low + 1, INTEGER), written(high - 1, INTEGER)))
    return gaps
