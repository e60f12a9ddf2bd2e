"""A picture as a matplotlib figure, the blank figures of the charts, and saving either."""

from __future__ import annotations

import functools
import io
import os
import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal

from setalg.errors import InputError, import_extra
from setalg.render.pictures.lettering import FONT, printable
from setalg.render.pictures.shapes import Area, Label, Line, Marks, Picture, Shape, Spot
from setalg.render.symbols import to_ascii

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_UNDATED: dict[str, dict[str, None]] = {
    "svg": {"Date": None, "Creator": None, "Format": None, "Type": None},
    "png": {"Software": None},
    "pdf": {"CreationDate": None, "Creator": None, "Producer": None},
}
FORMATS = tuple(_UNDATED)
_SAVING = threading.Lock()
"""matplotlib's settings are global, and a program may draw in several threads."""


@functools.cache
def _figure_class() -> type[Figure]:
    base = import_extra("matplotlib.figure", "plot").Figure
    settings = import_extra("matplotlib", "plot").rc_context

    class Repeatable(base):  # type: ignore[misc,valid-type]
        """A figure that shows itself in a notebook, and whose files hold no date and no random name."""

        def savefig(self, fname: Any, **options: Any) -> None:
            suffix = os.path.splitext(fname)[1] if isinstance(fname, (str, os.PathLike)) else ""
            if undated := _UNDATED.get((options.get("format") or suffix[1:] or "png").lower()):
                options.setdefault("metadata", undated)
            with _SAVING, settings({"svg.hashsalt": "setalg", "svg.fonttype": "path"}):
                super().savefig(fname, **{"dpi": 150, **options})

        def _repr_png_(self) -> bytes:
            return rendered(self, "png", dpi=100)

    return Repeatable


def blank(width: float, height: float, *, layout: Literal["constrained"] | None = "constrained") -> Figure:
    """An empty figure of a size in inches."""
    return _figure_class()(figsize=(width, height), layout=layout, facecolor="white")


def chart(figure: Figure, *place: int, **options: Any) -> Axes:
    """Axes for a graph, open at the top and on the right."""
    axes: Axes = figure.add_subplot(*place, **options)
    axes.spines[["top", "right"]].set_visible(False)
    return axes


def format_of(path: str | os.PathLike[str]) -> str:
    """The kind of picture that a file's name asks for."""
    if (kind := os.path.splitext(path)[1][1:].lower()) not in FORMATS:
        raise InputError(
            f"cannot tell the format of {os.fspath(path)}", hint="End the name with .png, .svg or .pdf."
        )
    return kind


def rendered(figure: Figure, kind: str, **options: Any) -> bytes:
    """The figure as the content of a file of one of the `FORMATS`."""
    content = io.BytesIO()
    figure.savefig(content, format=kind, **options)
    return content.getvalue()


@functools.cache
def _glyphs() -> frozenset[int]:
    path = import_extra("matplotlib.font_manager", "plot").findfont(FONT)
    return frozenset(import_extra("matplotlib.ft2font", "plot").FT2Font(path).get_charmap())


def drawable(words: str) -> str:
    """Any text, with a stand-in for each character that the font lacks."""
    return "".join(one if one == "\n" or ord(one) in _glyphs() else to_ascii(one) for one in printable(words))


def literally(size: float = 10) -> dict[str, Any]:
    """The options under which matplotlib reads no mathematics and no TeX into a text."""
    return {"parse_math": False, "usetex": False, "fontfamily": FONT, "fontsize": size}


def figure_of(picture: Picture) -> Figure:
    """The picture on one pair of hidden axes, whose coordinates are those of the sheet."""
    figure = blank(picture.width, picture.height, layout=None)
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, picture.width), ylim=(picture.height, 0))
    axes.set_axis_off()
    for order, shape in enumerate(picture.painted()):
        _paint(axes, shape, order)
    return figure


def _paint(axes: Axes, shape: Shape, order: int) -> None:
    path = import_extra("matplotlib.path", "plot").Path
    patch = import_extra("matplotlib.patches", "plot").PathPatch
    look: dict[str, Any] = {"zorder": order}
    match shape:
        case Area():
            outline = path.make_compound_path(
                *(path([*one, one[0]], closed=True) for one in _wound(shape.loops))
            )
            axes.add_artist(patch(outline, fc=shape.fill, alpha=shape.opacity, lw=0, **look))
        case Line():
            strokes = path.make_compound_path(*(path(stroke) for stroke in shape.strokes if stroke))
            look |= {"ls": (0, shape.dashes) if shape.dashes else "-", "joinstyle": "round"}
            axes.add_artist(patch(strokes, fill=False, ec=shape.ink, lw=shape.width, **look))
        case Marks() if shape.spots:
            look |= {
                "marker": shape.marker,
                "ms": shape.size,
                "mec": shape.ink,
                "mfc": shape.fill or shape.ink,
            }
            axes.plot(*zip(*shape.spots, strict=True), ls="", **look)
        case Label():
            look |= {"normal": {}, "bold": {"weight": "bold"}, "italic": {"style": "italic"}}[shape.face]
            look |= {"rotation": 90 * shape.turned, "rotation_mode": "anchor", **literally(shape.size)}
            for spot, line in shape.lines():
                axes.text(*spot, drawable(line), ha=shape.across, va="baseline", color=shape.ink, **look)


def _wound(loops: Sequence[Sequence[Spot]]) -> list[Sequence[Spot]]:
    """The loops, each running against the one round it, which is how matplotlib tells a hole."""
    paths = [import_extra("matplotlib.path", "plot").Path(loop) for loop in loops]
    wound = []
    for loop, own in zip(loops, paths, strict=True):
        hole = sum(other.contains_point(loop[0]) for other in paths if other is not own) % 2 == 1
        turning = sum(a[0] * b[1] - a[1] * b[0] for a, b in zip(loop, [*loop[1:], loop[0]], strict=True))
        wound.append(loop[::-1] if (turning > 0) == hole else loop)
    return wound
