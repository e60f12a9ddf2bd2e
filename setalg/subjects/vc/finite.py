"""VC dimension and growth by exhaustive and local search, where finitely many points stand for the whole domain."""

from __future__ import annotations

import random
from collections.abc import Sequence
from functools import reduce

from setalg.errors import Rejected, Undecided
from setalg.kernel.facts import Fact, prove
from setalg.kernel.logic import budget
from setalg.kernel.logic.solver import Solver, values_of
from setalg.kernel.records import record
from setalg.kernel.rules.families.listed import told_apart
from setalg.kernel.rules.vc.finite import Exhaustive, columns_of, refined, richer, shattered
from setalg.kernel.rules.vc.shattering import (
    Dimension,
    EveryLabelling,
    Growth,
    ManyTraces,
    ShatteredSet,
    Shatters,
)
from setalg.kernel.values.domain import Point
from setalg.kernel.values.finite import whole
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.values.stump import Stump
from setalg.subjects.membership.traces import traces
from setalg.subjects.vc.bounds import Bracket


def cells_of(rows: int, columns: Sequence[int]) -> list[int]:
    """The sets of rows that agree on the columns."""
    return reduce(refined, columns, [(1 << rows) - 1] if rows else [])


def rich_columns(
    rows: int, columns: Sequence[int], size: int, enough: int, swaps: int, seed: int = 0
) -> list[int]:
    """Up to `size` columns with many traces: add the best one each time, then swap until there are `enough`.

    The best column splits most cells; among equals, in the first pass the earliest, and later a random one.
    """
    chance, chosen, order = random.Random(seed), list[int](), list(columns)

    def add_best(cells: Sequence[int]) -> list[int]:
        def splits(column: int) -> int:
            budget.spend(len(cells))
            return sum(0 != cell & column != cell for cell in cells)

        chosen.append(max((column for column in order if column not in chosen), key=splits))
        return refined(cells, chosen[-1])

    cells = cells_of(rows, [])
    if seed:
        chance.shuffle(order)
    for _ in range(min(size, len(order))):
        cells = add_best(cells)
    best, count = list(chosen), len(cells)
    for _ in range(swaps if 0 < size < len(order) else 0):
        if count >= enough:
            break
        chance.shuffle(order)
        chosen.pop(chance.randrange(size))
        if len(cells := add_best(cells_of(rows, chosen))) > count:
            best, count = list(chosen), len(cells)
    return best


MOST_LISTED = 5000
_MOST_KINDS = 200
_SWAPS = 20


def representatives(hypotheses: Hypotheses) -> tuple[Point, ...]:
    """All of a small domain, and otherwise one point from each atom of the class, if those are few."""
    domain = hypotheses.domain
    if listed := whole(domain, MOST_LISTED):
        return listed.points
    solver, points = Solver(domain.formula), list[Point]()
    while (model := solver.solve()) is not None:
        point = values_of(domain.variables, model)
        if len(points) == _MOST_KINDS or point not in domain or point in points:
            raise Undecided("the class tells too many points apart for an exhaustive search")
        solver.add(told_apart(hypotheses, point, len(points)))
        points.append(point)
    return tuple(sorted(points))


@record
class Table:
    """The class as a matrix: a row for each trace on `points`, and `columns` with their places."""

    points: tuple[Point, ...]
    rows: dict[int, Stump]
    columns: dict[int, int]
    fact: Fact

    def restricted(self, chosen: list[int]) -> tuple[tuple[Point, ...], tuple[Stump, ...]]:
        """The points of the chosen columns, and a witness for each of their traces, in order."""
        places, found = sorted(self.columns[column] for column in chosen), dict[int, Stump]()
        for row, stump in self.rows.items():
            found.setdefault(sum((row >> place & 1) << at for at, place in enumerate(places)), stump)
        return tuple(self.points[place] for place in places), tuple(found[trace] for trace in sorted(found))


def table_of(hypotheses: Hypotheses) -> Table:
    """The checked matrix of a class."""
    points = representatives(hypotheses)
    verdict = traces(hypotheses, points)
    return Table(points, verdict.value, columns_of(verdict.value, len(points)), verdict.facts[0])


def record_shattered(
    bracket: Bracket[Dimension], points: tuple[Point, ...], witnesses: tuple[Stump, ...]
) -> None:
    """Raise the lower bound by a shattered set, whose witnesses are in the order of their labellings."""
    if len(points) > bracket.low:
        fact = prove(Shatters(bracket.subject.hypotheses, points, True), EveryLabelling(witnesses))
        bracket.at_least(len(points), ShatteredSet(), fact)


def exhaust_dimension(bracket: Bracket[Dimension]) -> None:
    """Local search finds large shattered sets. The kernel's own search then fails only if it missed one."""
    table = table_of(bracket.subject.hypotheses)
    rows, columns = len(table.rows), list(table.columns)
    best: list[int] | None = [] if rows else None
    while best is not None:
        size = len(best) + 1
        chosen = rich_columns(rows, columns, size, 1 << size, _SWAPS) if 1 << size <= rows else []
        if len(cells_of(rows, chosen)) == 1 << size:
            best = chosen
            continue
        record_shattered(bracket, *table.restricted(best))
        try:
            return bracket.at_most(len(best), Exhaustive(), table.fact)
        except Rejected:
            if (best := shattered(cells_of(rows, []), columns, size)) is None:
                raise
    return bracket.at_most(-1, Exhaustive(), table.fact)


def exhaust_growth(bracket: Bracket[Growth]) -> None:
    """Local search, then branch and bound for anything better."""
    table, size = table_of(bracket.subject.hypotheses), bracket.subject.size
    rows, columns = len(table.rows), list(table.columns)
    enough = int(min(bracket.high, rows))
    chosen: list[int] | None = (
        columns if size >= len(columns) else rich_columns(rows, columns, size, enough, _SWAPS)
    )
    while chosen is not None:
        points, witnesses = table.restricted(chosen)
        bracket.at_least(len(witnesses), ManyTraces(points, witnesses))
        chosen = None if bracket.closed else richer(cells_of(rows, []), columns, size, int(bracket.low))
    bracket.at_most(bracket.low, Exhaustive(), table.fact)
