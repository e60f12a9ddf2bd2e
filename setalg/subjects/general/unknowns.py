"""Values that depend on unknown bits, and the operations of the language on them.

A value is a `Bit`, a point, a `frozenset`, a `Choice` among points, a `Count`, an `UnknownSet` or an `UnknownFunction`.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, reduce
from itertools import combinations, product
from typing import Any

from setalg.errors import Undecided
from setalg.kernel.logic.terms import Rational
from setalg.kernel.reading.operators import Op
from setalg.kernel.records import record
from setalg.kernel.rules.general.finite_sets import OPERATIONS, order
from setalg.kernel.rules.general.regions import BOOLEAN
from setalg.subjects.general.circuit import Bit, Circuit, flip

MOST_SUBSETS = 4096


class TooLarge(Undecided):
    """A quantifier would range over too many things."""


@dataclass(frozen=True, eq=False)
class Choice:
    """One of several points, each with the condition that it is the one."""

    cases: Sequence[tuple[Any, Bit]]


@record
class Count:
    """An integer that depends on the unknowns, as the solver's text."""

    text: str


class UnknownSet:
    """A set by the condition that something is in it, and by a list of all that may be."""

    def __init__(self, has: Callable[[Any], Bit], candidates: Callable[[], Iterable[Any]]) -> None:
        self.has = cache(has)
        self.candidates = cache(lambda: list(dict.fromkeys(candidates())))


@dataclass(frozen=True, eq=False)
class UnknownFunction:
    """A function by its domain and its value at each point."""

    source: UnknownSet
    at: Callable[[Any], Any]


def cases(value: Any) -> Sequence[tuple[Any, Bit]]:
    """What a point may be."""
    return value.cases if isinstance(value, Choice) else [(value, True)]


def as_set(value: Any) -> UnknownSet:
    """A set, known or not."""
    if isinstance(value, frozenset):
        return UnknownSet(lambda x: _known(x, value), lambda: sorted(value, key=order))
    if not isinstance(value, UnknownSet):
        raise Undecided("a set was expected")
    return value


def _known(x: Any, among: frozenset[Any]) -> Bit:
    if isinstance(x, (UnknownSet, UnknownFunction)):
        raise Undecided("an unknown set is looked up in a known family")
    return x in among


class Operations:
    """Applies operations to values, and writes the gates that this takes into one circuit."""

    def __init__(self) -> None:
        self.circuit = Circuit()
        self.stand_for_many: frozenset[Rational] = frozenset()
        """The samples that stand for infinitely many numbers."""

    def has(self, of: Any, element: Any) -> Bit:
        """element ∈ of."""
        if isinstance(of, frozenset) and isinstance(element, UnknownSet):
            return self.circuit.any(self.equal(element, one) for one in sorted(of, key=order))
        test = of.__contains__ if isinstance(of, frozenset) else as_set(of).has
        return self.circuit.any(self.circuit.all([chosen, test(point)]) for point, chosen in cases(element))

    def members(self, of: Any) -> Iterator[tuple[Any, Bit]]:
        """All that may be in the set, each with the condition that it is."""
        of = as_set(of)
        return ((x, inside) for x in of.candidates() if (inside := of.has(x)) is not False)

    def subset(self, inner: Any, outer: Any) -> Bit:
        """inner ⊆ outer."""
        return self.circuit.all(
            self.circuit.implies(inside, self.has(outer, x)) for x, inside in self.members(inner)
        )

    def equal(self, left: Any, right: Any) -> Bit:
        """left = right."""
        if left is right:
            return True
        if isinstance(left, UnknownSet) or isinstance(right, UnknownSet):
            return self.circuit.all(self.subset(*pair) for pair in ((left, right), (right, left)))
        if isinstance(left, UnknownFunction) and isinstance(right, UnknownFunction):
            agree = (
                self.circuit.implies(inside, self.equal(left.at(x), right.at(x)))
                for x, inside in self.members(left.source)
            )
            return self.circuit.all([self.equal(left.source, right.source), *agree])
        return self._pointwise(Op.EQUAL, [left, right], truth=True)  # type: ignore[no-any-return]

    def listing(self, entries: Callable[[], Iterable[tuple[Any, Bit]]]) -> UnknownSet:
        """The set of those entries whose conditions hold."""

        @cache
        def flat() -> list[tuple[Any, Bit]]:
            return [
                (x, self.circuit.all([bit, chosen])) for entry, bit in entries() for x, chosen in cases(entry)
            ]

        def has(x: Any) -> Bit:
            plain = not isinstance(x, (UnknownSet, UnknownFunction, frozenset))
            return self.circuit.any(
                (x == other and bit) if plain else self.circuit.all([bit, self.equal(x, other)])
                for other, bit in flat()
            )

        return UnknownSet(has, lambda: (x for x, _ in flat()))

    def _set_of(self, items: Sequence[Any]) -> UnknownSet:
        return self.listing(lambda: ((item, True) for item in items))

    def merged(self, options: Sequence[tuple[Any, Bit]]) -> Any:
        """The value whose condition holds."""
        if len(options) == 1:
            return options[0][0]
        if any(isinstance(value, (UnknownSet, frozenset)) for value, _ in options):
            return self._union(lambda: options)
        conditions: dict[Any, list[Bit]] = {}
        for value, bit in options:
            for point, chosen in cases(value):
                conditions.setdefault(point, []).append(self.circuit.all([bit, chosen]))
        return Choice([(point, self.circuit.any(bits)) for point, bits in conditions.items()])

    def _union(self, sets: Callable[[], Iterable[tuple[Any, Bit]]]) -> UnknownSet:
        return UnknownSet(
            lambda x: self.circuit.any(self.circuit.all([bit, self.has(one, x)]) for one, bit in sets()),
            lambda: (x for one, _ in sets() for x in as_set(one).candidates()),
        )

    def _combinations(self, points: Sequence[Any]) -> Iterator[tuple[list[Any], Bit]]:
        if any(isinstance(point, (Count, UnknownSet, UnknownFunction)) for point in points):
            raise Undecided("a small counterexample cannot be sought for this use of a size or a set")
        for chosen in product(*map(cases, points)):
            yield [point for point, _ in chosen], self.circuit.all(bit for _, bit in chosen)

    def _pointwise(self, op: Op, points: Sequence[Any], *, truth: bool) -> Any:
        if any(isinstance(point, Count) for point in points):
            return self._counted(op, points)
        if op not in OPERATIONS:
            raise Undecided("a small counterexample cannot be sought for this kind of question")
        options = [(OPERATIONS[op](*chosen), bit) for chosen, bit in self._combinations(points)]
        return self.circuit.any(holds and bit for holds, bit in options) if truth else self.merged(options)

    def _counted(self, op: Op, numbers: Sequence[Any]) -> Any:
        def written(number: Any) -> str:
            if isinstance(number, Count):
                return number.text
            summands = [
                f"(ite {str(bit).lower() if isinstance(bit, bool) else bit} {_numeral(point)} 0)"
                for point, bit in cases(number)
            ]
            return _numeral(number) if not isinstance(number, Choice) else f"(+ 0 0 {' '.join(summands)})"

        texts = [written(number) for number in numbers]
        if op in (relations := {Op.EQUAL: "=", Op.LESS: "<", Op.AT_MOST: "<="}):
            return self.circuit.gate(f"({relations[op]} {' '.join(texts)})")
        if op in (Op.EVEN, Op.ODD):
            return self.circuit.gate(f"(= (mod {texts[0]} 2) {int(op is Op.ODD)})")
        if op in (signs := {Op.ADD: "+", Op.NEGATE: "-", Op.MULTIPLY: "*", Op.DIVIDE: "/", Op.ABS: "abs"}):
            return Count(f"({signs[op]} {' '.join(texts)})")
        if op in (Op.MIN, Op.MAX):
            sign = "<" if op is Op.MIN else ">"
            return Count(reduce(lambda a, b: f"(let ((a {a}) (b {b})) (ite ({sign} a b) a b))", texts))
        values = [
            Choice([(k, self.circuit.gate(f"(= {text} {k})")) for k in range(17)])
            if isinstance(n, Count)
            else n
            for n, text in zip(numbers, texts, strict=True)
        ]
        return self._pointwise(op, values, truth=op is Op.DIVIDES)

    def _selected(self, op: Op, given: Sequence[Any], *, truth: bool) -> Any:
        if op is Op.IF:
            test, yes, no = given
            options = [(value, bit) for value, bit in ((yes, test), (no, flip(test))) if bit is not False]
        else:
            options = [(given[0].at(x), chosen) for x, chosen in cases(given[1])]
        return self.circuit.any(map(self.circuit.all, options)) if truth else self.merged(options)

    def _scalar(self, op: Op, given: Sequence[Any], *, truth: bool) -> Any:
        circuit = self.circuit
        match op, given:
            case Op.NOT, (inner,):
                return flip(inner)
            case Op.IMPLIES | Op.IFF, (left, right):
                return (circuit.implies if op is Op.IMPLIES else circuit.same)(left, right)
            case Op.EQUAL, (left, right):
                return self.equal(left, right)
            case Op.IN, (element, of):
                return self.has(of, element)
            case Op.SUBSET, (inner, outer):
                return self.subset(inner, outer)
            case Op.PROPER_SUBSET, (inner, outer):
                return circuit.all([self.subset(inner, outer), flip(self.subset(outer, inner))])
            case Op.FINITE, (of,):
                return flip(circuit.any(bit for x, bit in self.members(of) if x in self.stand_for_many))
            case Op.COUNTABLE, _:
                return True
            case Op.SIZE, (of,):
                return self._size(of)
        return self._pointwise(op, given, truth=truth)

    def _size(self, of: Any) -> Count:
        members, summands = list(self.members(of)), ["0", "0"]
        for at, (x, bit) in enumerate(members):
            if isinstance(x, (UnknownSet, UnknownFunction, frozenset)):
                again = (self.circuit.all([had, self.equal(x, other)]) for other, had in members[:at])
                bit = self.circuit.all([bit, flip(self.circuit.any(again))])
            weight = 1000 if x in self.stand_for_many else 1
            summands.append(f"(ite {bit} {weight} 0)" if isinstance(bit, str) else str(weight * bit))
        return Count(f"(+ {' '.join(summands)})")

    def _set(self, op: Op, given: Sequence[Any]) -> Any:
        circuit, has = self.circuit, self.has

        def combined(
            test: Callable[[list[Bit]], Bit], sets: Sequence[Any], cover: Sequence[Any]
        ) -> UnknownSet:
            return UnknownSet(
                lambda x: test([has(one, x) for one in sets]),
                lambda: (x for one in cover for x in as_set(one).candidates()),
            )

        match op, given:
            case _ if op in BOOLEAN and all(isinstance(one, frozenset) for one in given):
                return OPERATIONS[op](*given)
            case Op.LIST, _:
                return self._set_of(given)
            case Op.UNION, _:
                return combined(circuit.any, given, given)
            case Op.INTERSECTION, _:
                return combined(circuit.all, given, given[:1])
            case (Op.DIFFERENCE, (whole, *others)) | (Op.COMPLEMENT, (*others, whole)):
                return combined(
                    lambda bits: circuit.all([bits[0], *map(flip, bits[1:])]), [whole, *others], [whole]
                )
            case Op.SYMMETRIC_DIFFERENCE, _:
                return combined(
                    lambda bits: reduce(lambda a, b: flip(circuit.same(a, b)), bits), given, given
                )
            case Op.PRODUCT, _:
                return self.listing(lambda: self._tuples(given))
            case Op.POWER_SET, (whole,):
                return UnknownSet(lambda one: self.subset(one, whole), lambda: self._subsets(whole))
            case Op.BIG_UNION, (family,):
                return self._union(lambda: self.members(family))
            case Op.BIG_INTERSECTION, (family, whole):
                return self._meet(family, whole)
            case Op.ALGEBRA | Op.SIGMA, (family, whole):
                return UnknownSet(
                    lambda one: self._measurable(one, family, whole), lambda: self._subsets(whole)
                )
            case Op.DYNKIN, (family, whole):
                return self._dynkin(family, whole)
            case Op.MONOTONE | Op.CLOS, (family, _):
                return family
            case Op.IMAGE, (f, points):
                inside = combined(circuit.all, [f.source, points], [points])
                return self.listing(lambda: ((f.at(x), bit) for x, bit in self.members(inside)))
            case Op.PREIMAGE, (f, image):
                return self._preimage(f, image)
            case Op.SOURCE, (f,):
                return f.source
            case Op.COMPOSE, (g, f):
                return UnknownFunction(
                    self._preimage(f, g.source), lambda x: self._selected(Op.VALUE, [g, f.at(x)], truth=False)
                )
            case Op.FUNCTIONS, (source, target):
                return UnknownSet(
                    lambda f: self._maps(f, source, target), lambda: self._functions(source, target)
                )
        raise Undecided("a small counterexample cannot be sought for this kind of question")

    def _meet(self, family: Any, whole: Any) -> UnknownSet:
        circuit, members = self.circuit, list(self.members(family))
        cover = self._union(lambda: [*members, (whole, flip(circuit.any(bit for _, bit in members)))])
        return UnknownSet(
            lambda x: circuit.all(
                [cover.has(x), *(circuit.implies(bit, self.has(one, x)) for one, bit in members)]
            ),
            cover.candidates,
        )

    def _preimage(self, f: UnknownFunction, image: Any) -> UnknownSet:
        return UnknownSet(
            lambda x: (inside := f.source.has(x)) and self.circuit.all([inside, self.has(image, f.at(x))]),
            f.source.candidates,
        )

    def _tuples(self, factors: Sequence[Any]) -> Iterator[tuple[Any, Bit]]:
        for chosen in product(*(list(self.members(factor)) for factor in factors)):
            point = self._pointwise(Op.TUPLE, [x for x, _ in chosen], truth=False)
            yield point, self.circuit.all(bit for _, bit in chosen)

    def _subsets(self, whole: Any) -> Iterator[Any]:
        points = [x for x, _ in self.members(whole)]
        if 2 ** len(points) > MOST_SUBSETS:
            raise TooLarge("a quantifier ranges over too many subsets")
        for size in range(len(points) + 1):
            for chosen in combinations(points, size):
                known = not any(isinstance(x, (UnknownSet, UnknownFunction)) for x in chosen)
                yield frozenset(chosen) if known else self._set_of(chosen)

    def _measurable(self, one: Any, family: Any, whole: Any) -> Bit:
        """On a finite set, a set is in the generated algebra if a generator splits each pair that it splits."""
        circuit = self.circuit

        def splits(by: Any, x: Any, y: Any) -> Bit:
            return flip(circuit.same(self.has(by, x), self.has(by, y)))

        pairs = (
            circuit.implies(
                circuit.all([first, second, splits(one, x, y)]),
                circuit.any(circuit.all([bit, splits(other, x, y)]) for other, bit in self.members(family)),
            )
            for (x, first), (y, second) in combinations(self.members(whole), 2)
        )
        return circuit.all([self.subset(one, whole), *pairs])

    def _dynkin(self, family: Any, whole: Any) -> UnknownSet:
        circuit = self.circuit
        bits = {
            one: circuit.any([self.has(family, one), self.equal(whole, one)]) for one in self._subsets(whole)
        }
        for _ in range(2 * len(as_set(whole).candidates())):
            ways: dict[Any, list[Bit]] = {one: [bit] for one, bit in bits.items()}
            for small, large in product(bits, repeat=2):
                if small <= large:
                    ways[large - small].append(circuit.all([bits[small], bits[large]]))
            bits = {one: circuit.any(options) for one, options in ways.items()}
        return self.listing(bits.items)

    def _maps(self, f: UnknownFunction, source: Any, target: Any) -> Bit:
        into = (self.circuit.implies(bit, self.has(target, f.at(x))) for x, bit in self.members(source))
        return self.circuit.all([self.equal(f.source, source), *into])

    def _functions(self, source: Any, target: Any) -> Iterator[UnknownFunction]:
        points, values = ([x for x, _ in self.members(one)] for one in (source, target))
        if len(values) ** len(points) > MOST_SUBSETS:
            raise TooLarge("a quantifier ranges over too many functions")
        for chosen in product(values or [Choice([])], repeat=len(points)):
            table = dict(zip(points, chosen, strict=True))
            yield UnknownFunction(as_set(source), lambda x, table=table: table.get(x, Choice([])))  # type: ignore[misc]


def _numeral(number: Any) -> str:
    if number in (math.inf, -math.inf):
        return _numeral(1000 if number > 0 else -1000)
    if number < 0:
        return f"(- {_numeral(-number)})"
    return (
        str(number.numerator) if number.denominator == 1 else f"(/ {number.numerator} {number.denominator})"
    )
