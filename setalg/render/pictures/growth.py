"""The growth function beside 2^m and Sauer's bounds."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from setalg.errors import import_extra
from setalg.render.pictures.canvas import GREY, INK, blank, chart

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from setalg.subjects.vc.growth_table import Row


def growth_curve(rows: Sequence[Row], break_point: int | None) -> Figure:
    """On a logarithmic scale: exact values as dots, and values that are only bounded as bars."""
    figure = blank(6, 3.8)
    axes = chart(figure)
    curves = (
        ("$2^m$", ":", {row.size: 2.0**row.size for row in rows}),
        ("$(em/d)^d$", "-.", {row.size: float(row.power) for row in rows if row.power is not None}),
        (r"$\sum_{i \leq d} C(m, i)$", "--", {row.size: float(row.binomial) for row in rows if row.binomial}),
    )
    for label, line, values in curves:
        if values:
            axes.plot(list(values), list(values.values()), line, color=GREY, linewidth=1.2, label=label)
    exact = {row.size: float(row.low) for row in rows if row.low == row.high and row.low}
    axes.plot(list(exact), list(exact.values()), "o", color=INK, markersize=5, label="growth function")
    if bounded := [row for row in rows if row.low < row.high]:
        lows, highs = [float(row.low) for row in bounded], [float(row.high) for row in bounded]
        axes.vlines(
            [row.size for row in bounded], lows, highs, color=INK, linewidth=3, label="proved interval"
        )
    if break_point is not None and break_point < len(rows):
        axes.axvline(break_point, color="black", linewidth=0.7)
        place = axes.get_xaxis_transform()
        axes.text(
            break_point, 0.02, f" break point {break_point}", transform=place, verticalalignment="bottom"
        )
    top = max(float(row.high if row.power is None else row.power) for row in rows)
    axes.set(xlabel="number of points, $m$", ylabel="traces", yscale="log", ylim=(0.7, 8 * max(top, 1)))
    axes.xaxis.set_major_locator(import_extra("matplotlib.ticker", "plot").MaxNLocator(integer=True))
    figure.legend(frameon=False, loc="outside upper center", ncols=4, columnspacing=1.2)
    return figure
