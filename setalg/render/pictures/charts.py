"""The graphs that `plot()` gives. They are drawn on matplotlib's own axes, which a program can go on to change."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple, Protocol

from setalg.errors import import_extra
from setalg.render.pictures.figures import blank, chart, drawable, literally
from setalg.render.pictures.lettering import folded
from setalg.render.pictures.shapes import GREY, INK

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class GrowthPoint(NamedTuple):
    """The bounds on a growth function at one size, with Σ C(m, i) and (em/d)^d where they apply."""

    size: int
    low: int
    high: int
    binomial: int | None
    power: float | None


class Level(Protocol):
    """The least error found at one depth, the bound that was proved, and whether they meet."""

    @property
    def depth(self) -> int: ...
    @property
    def error(self) -> Fraction: ...
    @property
    def lower_bound(self) -> Fraction: ...
    @property
    def optimal(self) -> bool: ...


def growth_curve(rows: Sequence[GrowthPoint], break_point: int | None) -> Figure:
    """On a logarithmic scale: exact values as dots, and values that are only bounded as bars."""
    figure = blank(6, 3.8)
    axes = chart(figure)
    curves = (
        ("$2^m$", ":", {row.size: 2.0**row.size for row in rows}),
        ("$(em/d)^d$", "-.", {row.size: row.power for row in rows if row.power is not None}),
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


def _spaced(sizes: Sequence[int]) -> list[int]:
    """Those of the sizes whose labels have room on a logarithmic axis.

    >>> _spaced([4, 5, 16, 60, 64])
    [4, 16, 60]
    """
    least_ratio, kept = (max(sizes) / min(sizes)) ** (1 / 5), [min(sizes)]
    for size in sorted(sizes):
        if size > kept[-1] * least_ratio:
            kept.append(size)
    return kept


def failure_curves(
    sizes: Sequence[int], panels: Mapping[str, Sequence[tuple[float, float]]], title: str
) -> Figure:
    """One panel for each kind of failure: the observed share as dots, and its bound, cut at 1, as a dashed line."""
    figure = blank(7.5, 3.6)
    ticks = _spaced(sizes)
    for at, (name, pairs) in enumerate(panels.items()):
        axes = chart(figure, 1, len(panels), at + 1)
        axes.plot(sizes, [min(1, bound) for _, bound in pairs], "--", color=GREY, label="bound")
        axes.plot(sizes, [share for share, _ in pairs], "o-", color=INK, markersize=4, label="simulated")
        axes.set(title=name, xlabel="sample size", xscale="log", ylim=(-0.03, 1.05))
        axes.set_xticks(ticks, [f"{size:,}" for size in ticks])
        axes.set_xticks([], minor=True)
    figure.axes[0].set_ylabel("share of samples")
    figure.axes[1].legend(frameon=False)
    figure.suptitle(drawable(folded(title, 76)), **literally(11))
    return figure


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
