"""Simulated failure rates against their bounds."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from setalg.render.pictures.canvas import GREY, INK, blank, chart, drawable, folded, literally

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from setalg.subjects.vc.simulation import Rates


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


def failure_curves(rates: Sequence[Rates], trials: int, title: str) -> Figure:
    """One panel for each kind of failure: the observed share as dots, and its bound, cut at 1, as a dashed line."""
    figure = blank(7.5, 3.6)
    sizes = [row.size for row in rates]
    ticks = _spaced(sizes)
    panels = (
        ("not ε-representative", [(row.unrepresentative, row.representative_bound) for row in rates]),
        ("not an ε-net", [(row.not_nets, row.net_bound) for row in rates]),
    )
    for at, (name, pairs) in enumerate(panels):
        axes = chart(figure, 1, len(panels), at + 1)
        axes.plot(sizes, [min(1, bound) for _, bound in pairs], "--", color=GREY, label="bound")
        axes.plot(
            sizes, [failed / trials for failed, _ in pairs], "o-", color=INK, markersize=4, label="simulated"
        )
        axes.set(title=name, xlabel="sample size", xscale="log", ylim=(-0.03, 1.05))
        axes.set_xticks(ticks, [f"{size:,}" for size in ticks])
        axes.set_xticks([], minor=True)
    figure.axes[0].set_ylabel("share of samples")
    figure.axes[1].legend(frameon=False)
    figure.suptitle(drawable(folded(title, 76)), **literally(11))
    return figure
