"""The growth function as a table, beside Sauer's bounds."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from setalg.api.arguments import public
from setalg.api.coercion import coerce
from setalg.api.kinds import fitted
from setalg.errors import Undecided
from setalg.kernel.logic.terms import term
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.language.scope import Scope
from setalg.render.pictures.charts import GrowthPoint, growth_curve
from setalg.render.text import aligned
from setalg.subjects.vc.growth_table import Row, growth_rows

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True, repr=False)
class GrowthTable:
    """The growth function from 0 on. Printing it gives the table."""

    _hypotheses: Hypotheses
    _rows: tuple[Row, ...]

    @property
    def bounds(self) -> list[tuple[int, int]]:
        """For each m, the least and the greatest value that growth(H, m) can have. They are equal where it is known."""
        return [(row.low, row.high) for row in self._rows]

    @property
    def break_point(self) -> int | None:
        """The least m with fewer than 2^m traces, if the table shows it."""
        first = next((row for row in self._rows if row.low < 1 << row.size), None)
        return first.size if first and first.high < 1 << first.size else None

    def first_failure(self, formula: str | Callable[[int], Any], start: int = 1) -> int | None:
        """The first m from `start` on at which a formula in m is not the growth; None if it fits the whole table."""
        for row in self._rows[max(start, 0) :]:
            if callable(formula):
                (value,) = coerce([(formula(row.size), Fraction)])
            else:
                names = dict.fromkeys("mn", term(row.size))
                value = Scope(domain=self._hypotheses.domain, values=names).read(formula, "formula")
            value = fitted(value, (Fraction,), "the value of a formula in m")
            if not row.low <= value <= row.high or value != math.floor(value):
                return row.size
            if row.low < row.high:
                raise Undecided(
                    f"at m = {row.size} the growth is only known to be from {row.low} to {row.high}"
                )
        return None

    def plot(self) -> Figure:
        """The table as a matplotlib figure."""
        points = [
            GrowthPoint(
                row.size, row.low, row.high, row.binomial, None if row.power is None else float(row.power)
            )
            for row in self._rows
        ]
        return growth_curve(points, self.break_point)

    def __repr__(self) -> str:
        cells = [["m", "growth", "2^m", "Σ C(m, i)", "(em/d)^d"]]
        for row in self._rows:
            value = str(row.low) if row.low == row.high else f"{row.low} to {row.high}"
            binomial = "-" if row.binomial is None else str(row.binomial)
            power = "-" if row.power is None else f"{math.ceil(10 * row.power) / Decimal(10):.1f}"
            cells.append([str(row.size), value, str(1 << row.size), binomial, power])
        lines = aligned(cells)
        if self.break_point is not None:
            lines[self.break_point + 1] += "  break point"
        return "\n".join(lines)


@public
def growth_table(hypotheses: Hypotheses, m: int) -> GrowthTable:
    """The growth function up to m, beside 2^m and both forms of Sauer's bound.

    >>> table = growth_table("{ [a, b] : a, b in R }", 5, domain="R")
    >>> table.break_point, table.first_failure("m*(m+1)/2 + 1"), table.first_failure("2m")
    (3, None, 3)
    """
    return GrowthTable(hypotheses, growth_rows(hypotheses, m))
