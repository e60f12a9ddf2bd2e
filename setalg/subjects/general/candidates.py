"""The terms at which a quantifier is worth trying, each with a cost: the age of its parts, and more if it is made up.

A set about which nothing is known may be as small as the branch allows, so only its known members are tried.
Subsets and functions have to be invented, from a few patterns that proofs in a first course use.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, cycle, permutations, product
from typing import TypeAlias

from setalg.kernel.logic import budget
from setalg.kernel.reading.nodes import (
    EMPTY,
    TRUE,
    Apply,
    Bind,
    Binder,
    Carrier,
    Expression,
    Numeral,
    Range,
    Variable,
)
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import free_variables, substitute, unfolded
from setalg.kernel.reading.types import (
    NOTHING,
    FunctionType,
    NumberType,
    SetType,
    TupleType,
    Type,
    element_of,
    is_class,
)
from setalg.kernel.rules.general.axioms import GENERATED
from setalg.kernel.rules.general.building import (
    NATURALS,
    all_fit,
    all_of,
    call,
    components,
    fits,
    function_of,
    member,
    negation,
    ranging,
    set_of,
    tuple_with,
)
from setalg.kernel.rules.general.preparation import infinite_sign
from setalg.subjects.general.branch import Branch, is_connective

Priced: TypeAlias = tuple[Expression, int]

_GUESS = 4
"""What a made-up term costs, in instances at terms that are there."""

_CHOICE_COST = 30
_LONGEST_RANGE = 12
_BIG = (Op.BIG_UNION, Op.BIG_INTERSECTION, Op.LIMSUP, Op.LIMINF)


class Candidates:
    """The candidates on one branch that cost at most `limit`. Without `invent`, only terms that are there."""

    def __init__(self, branch: Branch, limit: int, *, invent: bool, inductive: bool) -> None:
        self._branch, self.limit, self._invent, self._inductive = branch, limit, invent, inductive
        self._known: dict[Expression, list[Priced]] = {}
        self.held_back = False
        """Whether a higher limit would give more."""

    def choices(
        self, ranges: Sequence[Range], about: Expression = TRUE
    ) -> Iterator[tuple[tuple[Expression, ...], int]]:
        """Terms for all the variables, with their cost. The formula `about` them may suggest some."""
        if not ranges:
            yield (), 0
            return
        first = ranges[0]
        suggested = (
            self._suggested(first.variables[0], about) if self._invent and is_class(first.over.type) else ()
        )
        for element, cost in (*(() if is_opaque(first.over) else suggested), *self.elements(first.over)):
            terms = components(element) if len(first.variables) > 1 else (element,)
            if all_fit(terms, first.variables):
                values = dict(zip(first.variables, terms, strict=True))
                rest = [Range(one.variables, substitute(one.over, values)) for one in ranges[1:]]
                for others, more in self.choices(rest, substitute(about, values) if rest else TRUE):
                    budget.spend(_CHOICE_COST)
                    if (total := max(cost, more) + min(cost, more) // 4) <= self.limit:
                        yield (*terms, *others), total
                    else:
                        self.held_back = True

    def _suggested(
        self, wanted: Variable, formula: Expression, outer: tuple[Range, ...] = ()
    ) -> Iterator[Priced]:
        """Sets that the formula defines the variable to be, as in `S = A ∩ T` or `forall x : x ∈ S iff …`."""
        if wanted not in free_variables(formula):
            return
        for term in _solutions(wanted, formula):
            variables = [variable for one in outer for variable in one.variables]
            ranges = outer if free_variables(term) & set(variables) else ()
            if all(self._is_closed(node, variables) for node in (term, *(one.over for one in ranges))):
                for terms, cost in self.choices(ranges):
                    yield substitute(term, dict(zip(variables, terms, strict=False))), cost
        match formula:
            case Apply(Op.IN, (Apply(Op.COMPLEMENT, (inner, whole)), family)) if inner == wanted:
                if self._is_closed(call(Op.LIST, whole), ()) and self._is_closed(family, ()):
                    yield from (
                        (call(Op.COMPLEMENT, one, whole), cost) for one, cost in self.elements(family)
                    )
            case Bind(_, ranges, condition, body):
                yield from self._suggested(wanted, all_of(condition, body), (*outer, *ranges))
            case Apply(_, arguments) if is_connective(formula):
                for part in arguments:
                    yield from self._suggested(wanted, part, outer)

    def _is_closed(self, node: Expression, bound: Sequence[Variable]) -> bool:
        return all(variable in self._branch.age or variable in bound for variable in free_variables(node))

    def elements(self, of: Expression) -> list[Priced]:
        """Terms that may be in the set, one of each class."""
        if of not in self._known:
            found: dict[object, Priced] = {}
            said = self._aged(self._branch.members(of))
            offered = [*said, *self._by_form(unfolded(of, self._branch.ground.defined))]
            for term, cost in sorted(offered, key=lambda priced: priced[1]):
                budget.spend(_CHOICE_COST)
                if cost > self.limit:
                    self.held_back = True
                elif self._invent or term in self._branch.age:
                    found.setdefault((self._branch.class_of(term), term.type), (term, cost))
            self._known[of] = list(found.values())
        return self._known[of]

    def _aged(self, terms: Sequence[Expression], most: int | None = None) -> list[Priced]:
        priced = [(term, self._branch.age.get(term, 0)) for term in terms]
        self.held_back |= most is not None and any(cost > most for _, cost in priced)
        return [(term, cost) for term, cost in priced if most is None or cost <= most]

    def _dearer(self, offers: Iterable[Priced], more: int) -> Iterator[Priced]:
        """The offers at a higher cost. They are not even made while that alone is past the limit."""
        more *= self._invent
        self.held_back |= more > self.limit
        return ((term, cost + more) for term, cost in (offers if more <= self.limit else ()))

    def _pool(self, of: Type, spare: int = 0) -> list[Priced]:
        """The terms of a type that leave `spare` of the limit unused."""
        return self._aged(self._branch.pool(of), self.limit - spare)

    def _by_form(self, of: Expression) -> Iterator[Priced]:
        element = element_of(of.type)
        match of:
            case Carrier() | Apply(Op.SOURCE) if not self._invent:
                yield from self._pool(element)
            case _ if is_opaque(of):
                pass
            case Apply(Op.LIST, items):
                yield from self._aged(items)
            case Apply(Op.UNION | Op.SYMMETRIC_DIFFERENCE | Op.INTERSECTION, sets):
                for one in sets:
                    yield from self.elements(one)
            case Apply(Op.DIFFERENCE, (whole, *_)) | Apply(Op.COMPLEMENT, (_, whole)):
                yield from self.elements(whole)
            case Apply(Op.PRODUCT, factors):
                for chosen in product(*map(self.elements, factors)):
                    point = [part for term, _ in chosen for part in components(term)]
                    yield tuple_with(point), max(cost for _, cost in chosen)
            case Apply(Op.IMAGE, (f, points)):
                yield from ((call(Op.VALUE, f, x), cost) for x, cost in self.elements(points))
            case Bind(Binder.SET, ranges, _, body):
                for terms, cost in self.choices(ranges, of.condition):
                    yield substitute(body, dict(zip(of.variables, terms, strict=True))), cost
            case Apply(Op.POWER_SET, (whole,)):
                yield from self._dearer(self._pool(element), _GUESS // 2)
                yield from self._dearer(self._subsets(whole), _GUESS)
            case Apply(Op.FUNCTIONS, (source, target)):
                yield from self._pool(element)
                yield from self._dearer(self._functions(source, target), _GUESS)
            case Apply(_, ends) if isinstance(element, NumberType) and not ends[2:] and of.op not in _BIG:
                yield from self._numbers(of, element)
            case _:
                yield from self._pool(element)
                if isinstance(element, TupleType):
                    for chosen in product(*map(self._pool, element.parts)):
                        yield tuple_with([term for term, _ in chosen]), max(cost for _, cost in chosen)

    def _numbers(self, of: Apply, element: NumberType) -> Iterator[Priced]:
        ends = [end for end in of.arguments if isinstance(end.type, NumberType) and not infinite_sign(end)]
        yield from self._aged(ends or [Numeral(0)])
        yield from self._pool(element)
        match of:
            case Apply(Op.RANGE, (Numeral(int(low)), Numeral(int(high)))) if high - low < _LONGEST_RANGE:
                yield from ((Numeral(k), 1) for k in range(low, high))
        for number, cost in self._pool(element):
            if isinstance(number, Variable):
                yield _shifted(number, -1), cost + (1 if self._inductive else _GUESS)
            yield (
                _shifted(number, 1),
                cost + (2 if self._inductive and isinstance(number, Variable) else _GUESS),
            )

    def _subsets(self, whole: Expression) -> Iterator[Priced]:
        yield from ((EMPTY, 0), (whole, 0))
        element = element_of(whole.type)
        for family, cost in self._pool(SetType(whole.type), _GUESS):
            if isinstance(family, Variable):
                yield from (
                    (call(Op.BIG_UNION, family), cost),
                    (call(Op.BIG_INTERSECTION, family, whole), cost),
                )
        yield from ((call(Op.LIST, point), cost) for point, cost in self._pool(element, _GUESS))
        yield from (
            (call(Op.COMPLEMENT, one, whole), cost + _GUESS)
            for one, cost in self._pool(whole.type, 2 * _GUESS)
        )
        for (point, cost), (other, more) in combinations(self._pool(element, 2 * _GUESS), 2):
            yield call(Op.LIST, point, other), max(cost, more) + _GUESS
        for (one, cost), (other, more) in permutations(self._pool(whole.type, 3 * _GUESS), 2):
            for op in (Op.UNION, Op.INTERSECTION, Op.DIFFERENCE):
                yield call(op, one, other), cost + more + 2 * _GUESS
        for f, kind, cost in self._maps():
            if fits(kind.result, SetType(element)) and fits(kind.argument, element):
                each, x = ranging(call(Op.SOURCE, f))
                yield set_of([each], x, negation(member(x, call(Op.VALUE, f, x)))), cost
            for op, start, end in (
                (Op.IMAGE, kind.argument, kind.result),
                (Op.PREIMAGE, kind.result, kind.argument),
            ):
                sets = self._pool(SetType(start), 2 * _GUESS) if fits(end, element) else ()
                yield from ((call(op, f, one), max(cost, more) + _GUESS) for one, more in sets)
        if isinstance(element, SetType):
            yield from self._families(whole, element)

    def _families(self, whole: Expression, element: SetType) -> Iterator[Priced]:
        for one, cost in self._pool(element, _GUESS):
            if element_of(one.type) != NOTHING:
                each, x = ranging(one)
                yield set_of([each], call(Op.LIST, x)), cost
                yield call(Op.POWER_SET, one), cost + _GUESS
        for family, _ in self._pool(whole.type):
            if isinstance(family, Apply) and family.op in GENERATED:
                yield from self._good_sets(family, whole)

    def _good_sets(self, family: Expression, whole: Expression) -> Iterator[Priced]:
        """The sets that have what some member of a generated family is said to lack."""
        for one in self._branch.members(family):
            for atom, truth in self._branch.atoms.items():
                match atom:
                    case Apply(Op.IN, (made, _)) if not truth and made != one and one in free_variables(made):
                        each, good = ranging(whole, atom)
                        if isinstance(one, Variable) and fits(good.type, one.type):
                            yield (
                                set_of([each], good, substitute(atom, {one: good})),
                                self._branch.age[atom] - 1,
                            )

    def _maps(self) -> Iterator[tuple[Expression, FunctionType, int]]:
        for term in self._branch.terms:
            if isinstance(term.type, FunctionType):
                yield term, term.type, self._branch.age[term]

    def _functions(self, source: Expression, target: Expression) -> Iterator[Priced]:
        if element_of(source.type) == NOTHING:
            return
        each, x = ranging(source, target)
        yield from ((function_of(each, value), 0) for value in (x, call(Op.LIST, x)))
        element = element_of(target.type)
        for value, cost in () if isinstance(element, SetType) else self._pool(element, 2 * _GUESS):
            yield function_of(ranging(source, value)[0], value), cost + _GUESS
        for (f, first, cost), (g, second, more) in product(self._maps(), repeat=2):
            if fits(first.result, second.argument):
                yield call(Op.COMPOSE, g, f), cost + more + _GUESS
        if source == NATURALS and isinstance(element, SetType) and isinstance(element.element, NumberType):
            yield from (
                (sequence, 0) for sequence in _sequences(unfolded(target, self._branch.ground.defined))
            )


def _sequences(family: Expression) -> Iterator[Expression]:
    """Sequences whose limits tend to leave a family: its own members, or the even numbers bit by bit."""
    each, n = ranging(NATURALS, family, name="n")
    match family:
        case Bind(Binder.SET, _, _, body) if all(
            isinstance(one.type, NumberType) for one in family.variables
        ):
            for places in product((n, call(Op.NEGATE, n), Numeral(0)), repeat=min(2, len(family.variables))):
                values = zip(family.variables, cycle(places))
                yield function_of(each, substitute(body, dict(values)))
        case _:
            earlier, k = ranging(call(Op.RANGE, Numeral(0), n), name="k")
            yield function_of(each, call(Op.LIST, _even(n)))
            yield function_of(each, set_of([earlier], _even(k)))


def _even(number: Expression) -> Expression:
    return call(Op.ADD, call(Op.MULTIPLY, Numeral(2), number), Numeral(2))


def _solutions(wanted: Variable, formula: Expression) -> Iterator[Expression]:
    match formula:
        case Apply(Op.EQUAL, sides) if wanted in sides:
            yield from (side for side in sides if wanted not in free_variables(side))
        case Bind(Binder.FORALL, (each,), condition, Apply(Op.IFF, sides)) if len(each.variables) == 1:
            for one, other in permutations(sides):
                if one == member(each.variables[0], wanted) and wanted not in free_variables(other):
                    yield set_of([each], each.variables[0], all_of(condition, other))


def is_opaque(of: Expression) -> bool:
    """Whether membership in the set has no meaning that could be unfolded."""
    match of:
        case Apply(Op.SOURCE, (f,)):
            return isinstance(f, Variable)
        case Apply(op):
            return op in (*GENERATED, Op.CLOS, Op.VALUE)
    return isinstance(of, (Variable, Carrier))


def _shifted(number: Expression, by: int) -> Expression:
    match number:
        case Numeral(value):
            return Numeral(value + by)
        case Apply(Op.ADD, (rest, Numeral(value))):
            return call(Op.ADD, rest, Numeral(value + by)) if value + by else rest
    return call(Op.ADD, number, Numeral(by))
