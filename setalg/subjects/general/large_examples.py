"""Examples that are too large for a search with a bit for each point: from the sizes of regions, or on ℕ."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby, islice, product
from typing import Any

from setalg.errors import Undecided
from setalg.kernel.reading.nodes import EMPTY, Apply, Carrier, Expression, Numeral, Range, Reading, Variable
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import free_variables
from setalg.kernel.reading.types import (
    INTEGER,
    REAL,
    FunctionType,
    NumberType,
    SetType,
    Type,
    element_of,
    is_class,
)
from setalg.kernel.rules.general.building import NATURALS, applies, call, equal, function_of, joined, set_of
from setalg.kernel.rules.general.examples import on_sets
from setalg.kernel.rules.general.finite import Evaluator
from setalg.kernel.rules.general.finite_sets import NotListed, listed, order
from setalg.subjects.general.models import Candidate
from setalg.subjects.general.opening import idle, nodes_of, spelled_out
from setalg.subjects.general.search import Search
from setalg.subjects.general.writing import written

_N = Variable("n", INTEGER)
_ZERO, _ONE, _TWO, _INFINITY = Numeral(0), Numeral(1), Numeral(2), Apply(Op.INFINITY)
_MOST_GUESSES = 200
_LARGEST = 10**6


def counts_regions(question: Reading) -> bool:
    """Whether it is about the sizes of sets of points, so that an example may be read off a Venn diagram."""
    nodes = list(nodes_of(question))
    has_sizes = any(applies(node, Op.SIZE, Op.FINITE, Op.COUNTABLE) for node in nodes)
    has_families = any(is_class(node.type) and not applies(node, Op.POWER_SET) for node in nodes)
    return has_sizes and not has_families and all(isinstance(one.type, SetType) for one in question.variables)


def from_regions(question: Reading, search: Search) -> Iterator[Candidate]:
    """Sets whose regions have the sizes of the search's last open branch. An infinite region is a residue class."""
    if search.branch is None or not search.tableau.diagrams:
        return
    regions, diagram = max(search.tableau.diagrams.items(), key=lambda item: len(item[0].sets))
    sizes = {
        r: [int(search.branch.values.get(symbol, "0")) for symbol in pair]
        for r, pair in diagram.sizes.items()
    }
    endless = [r for r, (_, level) in sizes.items() if level]
    if sum(size for size, level in sizes.values() if not level) > _LARGEST:
        return
    fixed = {at: one for at, one in enumerate(regions.sets) if not isinstance(one, (Variable, Carrier))}
    evaluator = Evaluator(question.defined)
    try:
        concrete = {at: evaluator.value(one, {}) for at, one in fixed.items()}
        pool = _points(concrete)
    except (Undecided, KeyError):
        return
    points: dict[int, list[Any]] = {r: [] for r in sizes}
    for x in pool:
        wanted = (r for r, (size, level) in sizes.items() if not level and len(points[r]) < size)
        if r := next(
            (r for r in wanted if all(r >> at & 1 == (x in one) for at, one in concrete.items())), None
        ):
            points[r].append(x)
        elif all(level or len(points[r]) == size for r, (size, level) in sizes.items()):
            break
    start = 1 + max((x for own in points.values() for x in own if isinstance(x, int)), default=-1)

    def value(name: Expression) -> Expression:
        if name not in regions.sets and not isinstance(name, Carrier):
            return EMPTY
        inside = [r for r in sizes if name not in regions.sets or r >> regions.sets.index(name) & 1]
        classes = [endless.index(r) for r in inside if r in endless]
        onwards = call(Op.RANGE, Numeral(start), _INFINITY)
        residues = (equal(call(Op.REMAINDER, _N, Numeral(len(endless))), Numeral(rest)) for rest in classes)
        tails = (
            [onwards]
            if classes and len(classes) == len(endless)
            else [set_of([Range((_N,), onwards)], _N, one) for one in residues]
        )
        return joined(Op.UNION, [*_runs([x for r in inside for x in points[r]], name.type), *tails])

    yield Candidate(tuple(map(value, question.carriers)), tuple(map(value, question.variables)))


def _points(concrete: dict[int, Any]) -> Iterator[Any]:
    known: set[Any] = set()
    for one in concrete.values():
        try:
            known |= listed(one)
        except NotListed:
            continue
    yield from sorted(known, key=order)
    yield from (x for x in range(1, _LARGEST) if x not in known)


def _runs(points: Sequence[Any], of: Type) -> list[Expression]:
    """The points as a list, with long runs of integers as ranges."""
    if not all(isinstance(x, int) for x in points):
        return [written(frozenset(points), of)]
    runs = [
        [x for _, x in run] for _, run in groupby(enumerate(sorted(points)), lambda pair: pair[1] - pair[0])
    ]
    short = [x for run in runs if len(run) < 5 for x in run]
    ranges: list[Expression] = [
        call(Op.RANGE, Numeral(run[0]), Numeral(run[-1])) for run in runs if len(run) >= 5
    ]
    return [written(frozenset(short), SetType(INTEGER)), *ranges] if short else ranges


def on_the_naturals(question: Reading) -> Iterator[Candidate]:
    """The usual suspects, with ℕ for each arbitrary set: the evens, the shift, the tails and the like."""
    sets = tuple(NATURALS for _ in question.carriers)
    concrete = on_sets(question, sets)
    options = [list(_usual(spelled_out(one.over, concrete))) for one in concrete.declared]
    for at in idle(question, (question.expression, *question.assumptions)):
        del options[at][1:]
    places = islice(product(*(range(len(own)) for own in options)), 100 * _MOST_GUESSES)
    for chosen in sorted(places, key=sum)[:_MOST_GUESSES]:
        yield Candidate(sets, tuple(own[at] for own, at in zip(options, chosen, strict=True)))


def _usual(over: Expression) -> Iterator[Expression]:
    each, positive = Range((_N,), NATURALS), call(Op.RANGE, _ONE, _INFINITY)
    evens, odds = (set_of([each], _N, call(op, _N)) for op in (Op.EVEN, Op.ODD))
    match element_of(over.type):
        case NumberType():
            yield from (_ZERO, _ONE, _TWO)
        case SetType(NumberType() as point):
            if point == REAL:
                yield from (call(op, _ZERO, _ONE) for op in (Op.CLOSED, Op.OPEN))
                yield from (call(op, _ONE, _TWO) for op in (Op.CLOSED, Op.OPEN))
                yield from (rationals := call(Op.RATIONALS), call(Op.DIFFERENCE, call(Op.REALS), rationals))
            yield from (NATURALS, evens, positive, odds, call(Op.LIST, _ZERO), EMPTY)
        case SetType(SetType(NumberType())):
            singletons, *others = (set_of([each], one) for one in _usual_terms(_N))
            yield singletons
            yield call(Op.ALGEBRA, singletons, NATURALS)
            yield from others
            yield from (call(Op.LIST, evens), EMPTY)
        case FunctionType(NumberType() as argument, result) if (
            isinstance(over, Apply) and over.op is Op.FUNCTIONS
        ):
            x = Variable("n" if argument == INTEGER else "x", argument)
            if not free_variables(source := over.arguments[0]):
                values = _usual_values(x) if isinstance(result, NumberType) else _usual_terms(x)
                yield from (function_of(Range((x,), source), value) for value in values)


def _usual_terms(n: Variable) -> list[Expression]:
    tail, double = call(Op.RANGE, n, _INFINITY), call(Op.MULTIPLY, _TWO, n)
    return [call(Op.LIST, n), tail, call(Op.RANGE, _ZERO, n), call(Op.LIST, double), NATURALS, EMPTY]


def _usual_values(x: Variable) -> list[Expression]:
    before = call(Op.MAX, call(Op.ADD, x, Numeral(-1)), _ZERO)
    return [
        call(Op.ADD, x, _ONE),
        before,
        x,
        _ZERO,
        call(Op.MULTIPLY, _TWO, x),
        call(Op.ABS, x),
        call(Op.NEGATE, x),
    ]
