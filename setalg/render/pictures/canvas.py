"""What all pictures share: the figure, its inks, text that stays text, and saving."""

from __future__ import annotations

import functools
import io
import os
import re
import textwrap
import threading
from typing import TYPE_CHECKING, Any, Literal

from setalg.errors import InputError, import_extra
from setalg.render.symbols import harmless, to_ascii

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.text import Text

INK, GREY, PALE = "#1f4e79", "#555555", "#c9c9c9"
TINT, ALERT = "#c5d9ed", "#9c2f00"
"""No meaning rests on colour alone: each ink comes with a shape, a hatching or a word."""

_UNDATED: dict[str, dict[str, None]] = {
    "svg": {"Date": None, "Creator": None, "Format": None, "Type": None},
    "png": {"Software": None},
    "pdf": {"CreationDate": None, "Creator": None, "Producer": None},
}
FORMATS = tuple(_UNDATED)
_FONT = "DejaVu Sans"
_SAVING = threading.Lock()
"""matplotlib's settings are global, and the explorer draws in several threads."""


@functools.cache
def _figure_class() -> type[Figure]:
    base = import_extra("matplotlib.figure", "plot").Figure
    settings = import_extra("matplotlib", "plot").rc_context

    class Picture(base):  # type: ignore[misc,valid-type]
        """A figure that shows itself in a notebook, and whose files hold no date and no random name."""

        def savefig(self, fname: Any, **options: Any) -> None:
            suffix = os.path.splitext(fname)[1] if isinstance(fname, (str, os.PathLike)) else ""
            if undated := _UNDATED.get((options.get("format") or suffix[1:] or "png").lower()):
                options.setdefault("metadata", undated)
            with _SAVING, settings({"svg.hashsalt": "setalg", "svg.fonttype": "path"}):
                super().savefig(fname, **{"dpi": 150, **options})

        def _repr_png_(self) -> bytes:
            return rendered(self, "png", dpi=100)

    return Picture


def blank(width: float, height: float, *, layout: Literal["constrained"] | None = "constrained") -> Figure:
    """An empty figure of a size in inches."""
    return _figure_class()(figsize=(width, height), layout=layout, facecolor="white")


def bare(width: float, height: float) -> tuple[Figure, Axes]:
    """A figure without axes, whose coordinates are inches from its top left corner."""
    figure = blank(width, height, layout=None)
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(height, 0))
    axes.set_axis_off()
    return figure, axes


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
def _font() -> Any:
    """A copy of the font for measuring, as matplotlib changes the size of its own."""
    path = import_extra("matplotlib.font_manager", "plot").findfont(_FONT)
    font = import_extra("matplotlib.ft2font", "plot").FT2Font(path)
    font.set_size(72, 72)
    return font


@functools.cache
def _advance(symbol: str) -> float | None:
    """A character's width in ems, or None if the font lacks it."""
    with _SAVING:
        if not _font().get_char_index(ord(symbol)):
            return None
        return float(_font().load_char(ord(symbol)).linearHoriAdvance / 65536 / 72)


def drawable(words: str) -> str:
    """Any text, with a stand-in for each character that the font lacks."""
    symbols = harmless(words).replace("\t", " ")
    return "".join(
        one if one == "\n" or (one.isprintable() and _advance(one) is not None) else to_ascii(one)
        for one in symbols
    )


def width_of(words: str, size: float = 10) -> float:
    """The inches that the longest line takes."""
    return max(sum(_advance(one) or 0 for one in line) for line in drawable(words).split("\n")) * size / 72


def folded(words: str, width: int, lines: int = 2) -> str:
    """The text in at most so many lines of `width` characters, cut if need be. Long numbers lose their middle.

    >>> folded("one two three four", 9, 1)
    'one […]'
    """
    words = re.sub(r"([0-9]{8})[0-9]{3,}([0-9]{8})", r"\1…\2", words)
    return "\n".join(textwrap.wrap(words, width, max_lines=lines, placeholder=" […]", break_on_hyphens=False))


def literally(size: float = 10) -> dict[str, Any]:
    """The options under which matplotlib reads no mathematics and no TeX into a text."""
    return {"parse_math": False, "usetex": False, "fontfamily": _FONT, "fontsize": size}


def write(axes: Axes, x: float, y: float, words: str, size: float = 10, **options: Any) -> Text:
    """Put text on the axes, centred on a place unless the options say otherwise."""
    return axes.text(x, y, drawable(words), **{"ha": "center", "va": "center", **literally(size), **options})
