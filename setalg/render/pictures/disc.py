"""Three problems side by side in the plane, as in Figure 1 of "A Theory of Interpretable Approximations"."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from setalg.errors import import_extra
from setalg.kernel.logic.formulas import differ
from setalg.kernel.values.domain import Subset
from setalg.render.pictures.canvas import GREY, INK, blank, literally
from setalg.render.pictures.sets.planes import Area, mark_pairs
from setalg.render.pictures.sets.rulers import rational
from setalg.render.pictures.sets.sketch import Pair, Tone, witness_style

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_REACH = Fraction(8, 5)


@dataclass(frozen=True)
class Panel:
    """A concept, the set that a tree labels 1, and witnesses that no tree is exact."""

    title: str
    verdict: str
    concept: Subset
    guess: Subset
    pairs: tuple[Pair, ...]


def _width(panel: Panel) -> Fraction:
    """Half the width of a window that holds the witnesses."""
    return max(
        [_REACH, *(abs(rational(point[0])) + Fraction(1, 4) for pair in panel.pairs for point in pair)]
    )


def disc_picture(panels: Sequence[Panel]) -> Figure:
    """In each panel the concept is shaded, and the points that the tree gets wrong are cross-hatched."""
    widths = [_width(panel) for panel in panels]
    figure = blank(float(sum(widths) / _REACH) * 2.4 + 0.3, 3.3)
    row = figure.subplots(1, len(panels), width_ratios=[float(width) for width in widths])
    for axes, panel, width in zip(row, panels, widths, strict=True):
        window = Area(panel.concept.domain, [(-width, width), (-_REACH, _REACH)])
        window.frame(axes)
        window.shade(axes, panel.concept.inside, Tone.MAIN)
        wrong = Subset(panel.concept.domain, differ(panel.concept.formula, panel.guess.formula))
        window.shade(axes, wrong.inside, Tone.ERROR)
        window.outline(axes, panel.concept, color=INK, linewidth=1)
        window.outline(axes, panel.guess, color="black", linewidth=1.5)
        mark_pairs(axes, window, panel.pairs)
        axes.set(box_aspect=float(_REACH / width), xticks=[], yticks=[])
        axes.spines[:].set(color="#999999")
        axes.set_title(panel.title, **literally(10))
        axes.set_xlabel(panel.verdict, **literally(9.5))
    patch = import_extra("matplotlib.patches", "plot").Patch
    line = import_extra("matplotlib.lines", "plot").Line2D
    areas = {"the disc c": Tone.MAIN, "errors": Tone.ERROR, "margin, outside X": Tone.ABSENT}
    handles = [patch(fc=tone.fill, ec=tone.ink, hatch=tone.hatch, label=name) for name, tone in areas.items()]
    handles.insert(1, line([], [], color="black", label="a tree"))
    handles += [
        line([], [], label=f"witness {side} c", **witness_style(side == "in")) for side in ("in", "outside")
    ]
    look: dict[str, Any] = {
        "frameon": False,
        "labelcolor": GREY,
        "fontsize": 8.5,
        "handletextpad": 0.5,
        "columnspacing": 1.5,
    }
    figure.legend(handles=handles, loc="outside lower center", ncols=len(handles), **look)
    return figure
