"""VC dimension and growth of finite classes. Proofs: `docs/rules/vc.md`.

The search is exhaustive, over a 0/1 matrix whose rows are hypotheses and whose columns are points.
A column is the bit set of the rows with a 1. Chosen columns cut the rows into cells, one for each trace,
and r more columns turn a cell of n rows into at most min(n, 2^r) traces.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence

from setalg.kernel.facts import Rule, Statement, only, refute, require
from setalg.kernel.logic import budget
from setalg.kernel.records import record
from setalg.kernel.rules.families.listed import told_apart
from setalg.kernel.rules.membership.depth import Traces
from setalg.kernel.rules.vc.shattering import Bound, Growth, ceiling
from setalg.kernel.values.finite import refine, stumps_of, whole


def columns_of(rows: Collection[int], width: int) -> dict[int, int]:
    """The columns that are not constant, one for each way to split the rows, with their places."""
    text = "".join(f"{row:0{width}b}" for row in rows)
    everything, found = (1 << len(rows)) - 1, dict[int, int]()
    for at in range(width if rows else 0):
        budget.spend()
        column = int(text[width - 1 - at :: width], 2)
        found.setdefault(min(column, column ^ everything), at)
    found.pop(0, None)
    return found


def refined(cells: Sequence[int], column: int) -> list[int]:
    """The cells after one more column, smallest first."""
    return sorted(refine(cells, column), key=int.bit_count)


def shattered(cells: Sequence[int], columns: Sequence[int], more: int) -> list[int] | None:
    """`more` of the columns that show every labelling within each cell, or None if there are none."""
    if more == 0:
        return []
    half = 1 << (more - 1)
    for cell in cells:
        budget.spend(len(columns))
        most = cell.bit_count() - half
        columns = [column for column in columns if half <= (cell & column).bit_count() <= most]
        if len(columns) < more:
            return None
    for at, column in enumerate(columns[: len(columns) - more + 1]):
        if (rest := shattered(refined(cells, column), columns[at + 1 :], more - 1)) is not None:
            return [column, *rest]
    return None


def richer(cells: Sequence[int], columns: Sequence[int], more: int, count: int) -> list[int] | None:
    """At most `more` of the columns that cut the cells into over `count` parts, or None if there are none."""
    if len(cells) > count:
        return []
    more = min(more, len(columns))
    if more == 0:
        return None
    half, sizes = 1 << (more - 1), [cell.bit_count() for cell in cells]

    def capacity(column: int) -> int:
        budget.spend(3 * len(cells))
        ones = ((cell & column).bit_count() for cell in cells)
        return sum(min(half, some) + min(half, size - some) for some, size in zip(ones, sizes, strict=True))

    columns = [column for column in columns if capacity(column) > count]
    for at, column in enumerate(columns[: max(0, len(columns) - more + 1)]):
        if (rest := richer(refined(cells, column), columns[at + 1 :], more - 1, count)) is not None:
            return [column, *rest]
    return None


@record
class Exhaustive(Rule[Bound], name="exhaustive", proves=Bound):
    """Every point behaves like one of a sample whose traces are known, and the kernel searches the sample."""

    def check(self, claim: Bound, premises: tuple[Statement, ...]) -> None:
        bound, known, domain = ceiling(claim), only(premises, Traces), claim.hypotheses.domain
        require(known.hypotheses == claim.hypotheses, "the traces are those of another class")
        listed = whole(domain, len(known.points))
        if listed is None or not set(listed.points) <= set(known.points):
            new = (told_apart(claim.hypotheses, point, at) for at, point in enumerate(known.points))
            refute("a point behaves like none of the sample", domain.formula, *new)
        rows, columns = len(known.traces), list(columns_of(known.traces, len(known.points)))
        cells = [(1 << rows) - 1] if rows else []
        if isinstance(claim, Growth):
            require(richer(cells, columns, claim.size, bound) is None, "some points have more traces")
        elif bound + 1 < rows.bit_length():
            require(bound >= 0 and shattered(cells, columns, bound + 1) is None, "more points are shattered")


@record
class FewHypotheses(Rule[Growth], name="few-hypotheses", proves=Growth):
    """There are no more traces than choices of parameters."""

    def check(self, claim: Growth, premises: tuple[Statement, ...]) -> None:
        bound, stumps = ceiling(claim), stumps_of(claim.hypotheses)
        require(stumps is not None and len(stumps) <= bound, "there may be more choices of parameters")
