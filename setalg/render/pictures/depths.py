"""The least depth against the error that is allowed."""

from __future__ import annotations

import math
from collections.abc import Mapping
from fractions import Fraction
from typing import TYPE_CHECKING

from setalg.errors import import_extra
from setalg.render.pictures.canvas import ALERT, INK, TINT, blank, chart, drawable, folded, literally, write

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_FILLS = ("white", TINT, INK)
"""From light to dark, which tells the distributions apart in grey too."""


def depth_picture(curves: Mapping[str, Mapping[Fraction, int | float]], ceiling: int | None) -> Figure:
    """A bar for each distribution and error, and none between, where nothing was computed.

    `ceiling` is a depth that serves every distribution.
    """
    figure = blank(7, 4)
    axes, patch = chart(figure), import_extra("matplotlib.patches", "plot").Patch
    errors = sorted({error for curve in curves.values() for error in curve}, reverse=True)
    depths = [depth for curve in curves.values() for depth in curve.values()]
    top = int(max(2, ceiling or 0, *(depth for depth in depths if depth != math.inf)))
    step, width = math.ceil(top / 8), min(0.45, 0.78 / len(curves))
    endless, handles = 1.25 * top + step / 2, []
    for at, ((label, curve), fill) in enumerate(zip(curves.items(), _FILLS[-len(curves) :], strict=True)):
        handles.append(patch(fc=fill, ec=INK, label=drawable(folded(label, 44, 1))))
        for place, depth in enumerate(map(curve.get, errors)):
            x, height = place + (at - (len(curves) - 1) / 2) * width, min(depth or 0, endless)
            if depth == math.inf:
                axes.arrow(
                    x,
                    0,
                    0,
                    height,
                    width=width * 0.55,
                    head_width=width,
                    head_length=height / 12,
                    length_includes_head=True,
                    fc=fill,
                    ec=INK,
                )
            elif depth is not None:
                axes.bar(x, height, width, color=fill, edgecolor=INK, linewidth=0.8, zorder=2)
            words = "?" if depth is None else "∞" if depth == math.inf else str(depth)
            write(axes, x, height + 0.015 * top, words, 8.5, va="bottom")
    if ceiling is not None:
        label = f"depth {ceiling} serves every distribution and every ε > 0"
        handles.append(axes.axhline(ceiling, color=ALERT, linestyle="--", linewidth=1.2, label=label))
    axes.set_xticks(range(len(errors)), [str(error) for error in errors])
    axes.set_yticks(range(0, top + 1, step))
    axes.set(xlabel="error allowed, ε (smaller to the right)", ylabel="least depth of a tree over H")
    title = "Depth against ε" + " (∞: no tree errs so little)" * (math.inf in depths)
    axes.set(
        title=title, xlim=(-0.6, len(errors) - 0.4), ylim=(0, 1.15 * (endless if math.inf in depths else top))
    )
    for text in figure.legend(
        handles=handles, loc="outside lower center", ncols=2, frameon=False
    ).get_texts():
        text.set(**literally(9))
    return figure
