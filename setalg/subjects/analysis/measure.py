"""Lebesgue measure: a set is cut into intervals, or by vertical lines into trapezoids."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import combinations, pairwise

from setalg.errors import InputError, Rejected, Undecided
from setalg.kernel.facts import Fact, prove
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import Compare, atoms, is_linear, is_quantified, root_in, terms_of
from setalg.kernel.logic.terms import Number, Sort, Term, term, total
from setalg.kernel.logic.unfold import unfold
from setalg.kernel.rules.analysis.measure import Cell, Cells, Measure, Translates, almost, is_null
from setalg.kernel.values.domain import Subset
from setalg.solve.line.form import BOTTOM, TOP, Cut
from setalg.solve.line.from_condition import line_of
from setalg.solve.scheduler import accepted
from setalg.solve.verdict import Verdict, reason_for
from setalg.subjects.sets.decide import simplified

_MOST_CELLS = 1000


def measure(subset: Subset) -> Verdict[Number | float]:
    """The length of a set of reals, or the area of a linear set in the plane."""
    sorts = [axis.sort for axis in subset.domain.axes]
    if set(sorts) != {Sort.R}:
        raise InputError("measure needs a real domain", None, "Give X = R or X = R^2.")
    try:
        if len(sorts) > 2:
            raise Undecided("measure is computed on the line and in the plane only")
        same: tuple[Fact, ...] = ()
        if is_quantified(almost(subset)):
            shorter = simplified(subset)
            subset, same = shorter.value, shorter.facts[:1]
        fact = _length(subset) if len(sorts) == 1 else _area(subset)
    except (Undecided, Rejected) as error:
        return Verdict(None, reason=reason_for(error))
    value = fact.statement.value if isinstance(fact.statement, Measure) else None
    return Verdict(math.inf if value is None else value, (fact, *same))


def _check_count(pieces: int) -> None:
    if pieces > _MOST_CELLS:
        raise Undecided(f"the set falls into more than {_MOST_CELLS:,} pieces")


def _of_cells(subset: Subset, cells: list[Cell], null: list[Term]) -> Fact:
    _check_count(len(cells))
    value = total(cell.measure for cell in cells).number
    return prove(Measure(subset, value), Cells(tuple(cells), tuple(dict.fromkeys(null))))


def _length(subset: Subset) -> Fact:
    (x,) = subset.domain.variables
    if (numbers := line_of(almost(subset), x)) is None:
        raise Undecided("the set is not known to be a finite or a periodic union of intervals")
    cells, null = list[Cell](), list[Term]()
    for start, end, shape in numbers.stretches():
        if start == BOTTOM or end == TOP:
            # One period past the last irregular cut shows what repeats for ever.
            way = 1 if end == TOP else -1
            edge = term((start if way > 0 else end).value) + way * shape.period
            low, high = sorted([edge.number, (edge + way * shape.period).number])
            for first, last in numbers.spans(Cut(0, low, True)):
                if first >= Cut(0, high):
                    break
                if first.value != last.value or last.tier:
                    cell = Cell(first.value, min(last, Cut(0, high)).value)
                    return prove(Measure(subset, None), Translates(cell, (way * shape.period,)))
            if shape.cuts:
                raise Undecided("the set has infinitely many isolated points")
    for first, last in numbers.spans():
        budget.spend()
        if first.value == last.value:
            null.append(x.term - first.value)
        else:
            cells.append(Cell(first.value, last.value))
        _check_count(len(cells) + len(null))
    return _of_cells(subset, cells, null)


def _area(subset: Subset) -> Fact:
    domain, condition = subset.domain, unfold(almost(subset))
    x, y = domain.variables
    sides = list(dict.fromkeys(terms_of(condition)))
    if not (is_linear(condition) and all(is_null(side, domain.variables) for side in sides)):
        curves = [
            atom.term for atom in atoms(condition) if isinstance(atom, Compare) and atom.relation == "="
        ]
        if fact := accepted(Measure(subset, 0), [Cells((), tuple(curves))]):
            return fact
        raise Undecided("area is computed for sets that are bounded by finitely many straight lines")
    graphs = [root for side in sides if (root := root_in(y, side)) is not None]
    walls = [root_in(x, side) for side in sides if y not in side.variables]
    walls += (root_in(x, first - second) for first, second in combinations(graphs, 2))
    cells = []
    for cell, is_outer in _decomposition([wall.number for wall in walls if wall is not None], graphs, subset):
        middle = (term(cell.low) + cell.high) / 2
        centre = total(middle * slope + height for slope, height in cell.edges) / 2
        if domain.satisfies(condition, (middle.number, centre.number)):
            cells.append(cell)
            if is_outer:
                return _endless(subset, cell, graphs)
    return _of_cells(subset, cells, sides)


def _decomposition(walls: list[Number], graphs: list[Term], subset: Subset) -> Iterator[tuple[Cell, bool]]:
    """The cells between the lines. One that stands for an unbounded part is cut off, and marked."""
    x = subset.domain.variables[0]
    walls = sorted(set(walls)) or [0]
    ends = [walls[0] - 1, *walls, walls[-1] + 1]
    for at, (low, high) in enumerate(pairwise(ends)):
        budget.spend()
        middle = (term(low) + high) / 2
        ordered = sorted(set(graphs), key=lambda graph: graph.substitute({x: middle}).number) or [term(0)]
        levels = [ordered[0] - 1, *ordered, ordered[-1] + 1]
        edges = [(level.coefficient(x), level.substitute({x: 0}).number) for level in levels]
        for row, pair in enumerate(pairwise(edges)):
            yield Cell(low, high, pair), at in (0, len(walls)) or row in (0, len(ordered))


def _endless(subset: Subset, cell: Cell, graphs: list[Term]) -> Fact:
    """An unbounded cell of the arrangement goes on along one of its lines, or along an axis."""
    x = subset.domain.variables[0]
    directions = [(0, 1), (1, 0), *((1, graph.coefficient(x)) for graph in graphs)]
    shifts = (Translates(cell, (way * a, way * b)) for a, b in dict.fromkeys(directions) for way in (1, -1))
    if fact := accepted(Measure(subset, None), shifts):
        return fact
    raise Undecided("the set is unbounded, but was not shown to have an infinite area")
