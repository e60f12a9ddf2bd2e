"""The least error against depth."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from setalg.errors import import_extra
from setalg.render.pictures.canvas import GREY, INK, blank, chart

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from setalg.subjects.tables.decide import Level


def error_curve(curve: Sequence[Level], forced: Fraction, target: Fraction | None = None) -> Figure:
    """Proved optima as full dots, and unproved ones as hollow dots with a bar down to their lower bound."""
    figure = blank(6, 3.8)
    ticker = import_extra("matplotlib.ticker", "plot")
    axes = chart(figure)
    proved = [level for level in curve if level.optimal]
    unproved = [level for level in curve if not level.optimal]
    axes.plot(*_points(curve), color=INK, linewidth=1.2)
    axes.plot(*_points(proved), "o", color=INK, label="least error", clip_on=False, zorder=3)
    if unproved:
        depths, errors = _points(unproved)
        bounds = [float(level.lower_bound) for level in unproved]
        axes.plot(depths, errors, "o", color=INK, markerfacecolor="white", label="best so far", zorder=3)
        axes.plot(depths, bounds, "^", color=GREY, label="lower bound", clip_on=False, zorder=3)
        axes.vlines(depths, bounds, errors, color=GREY, linewidth=0.7)
    if forced:
        axes.axhline(float(forced), color=GREY, linestyle="--", linewidth=1, label="forced at any depth")
    if target is not None:
        axes.axhline(float(target), color="black", linestyle=":", linewidth=1.4, label="target ε")
    top = float(max(curve[0].error, target or 0))
    axes.set(xlabel="depth of the tree", ylabel="error", ylim=(0, 1.1 * top or 1))
    axes.xaxis.set_major_locator(ticker.MaxNLocator(integer=True, min_n_ticks=1))
    axes.yaxis.set_major_formatter(ticker.PercentFormatter(1))
    axes.grid(axis="y", color="#e6e6e6")
    figure.legend(loc="outside upper center", ncols=3, frameon=False)
    return figure


def _points(levels: Sequence[Level]) -> tuple[list[int], list[float]]:
    return [level.depth for level in levels], [float(level.error) for level in levels]
