"""The growth function row by row, beside 2^m and Sauer's bounds."""

from __future__ import annotations

from setalg.errors import InputError
from setalg.kernel.logic import budget
from setalg.kernel.records import record
from setalg.kernel.rules.vc.shattering import sauer_sum
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.solve.intervals import Real, exp
from setalg.solve.verdict import Verdict
from setalg.subjects.vc import work
from setalg.subjects.vc.bounds import bounds
from setalg.subjects.vc.decide import vc_dimension
from setalg.subjects.vc.growth import growth
from setalg.subjects.vc.sample_sizes import log_sauer

MOST_ROWS = 200


@record
class Row:
    """growth(H, size) lies from `low` to `high`. `binomial` is Σ C(m, i) and `power` is (em/d)^d, where they apply."""

    size: int
    low: int
    high: int
    binomial: int | None
    power: Real | None


def growth_rows(hypotheses: Hypotheses, last: int) -> tuple[Row, ...]:
    """The rows for m = 0, …, `last`. A row that is hard to settle keeps its bounds."""
    if not 0 <= last <= MOST_ROWS:
        raise InputError(f"a table ends at a number of points from 0 to {MOST_ROWS}, not {last}")
    unknown: Verdict[int | float] = Verdict(None, reason="the search reached its limit of work")
    dimension = budget.attempt(lambda: vc_dimension(hypotheses), 2 * work.TABLE_ROW) or unknown
    most = bounds(dimension.facts)[1]
    rows: list[Row] = []
    for size in range(last + 1):
        budget.progress("growth", size, last + 1)
        verdict = budget.attempt(lambda size=size: growth(hypotheses, size), work.TABLE_ROW) or unknown  # type: ignore[misc]
        budget.spend()
        low, high = bounds(verdict.facts)
        binomial = None if most is None else sauer_sum(size, most)
        power = exp(log_sauer(size, most)) if most is not None and 1 <= most <= size else None
        high = min(bound for bound in (high, binomial, 1 << size) if bound is not None)
        rows.append(Row(size, max(low, rows[-1].low if rows else 0), high, binomial, power))
    return tuple(rows)
