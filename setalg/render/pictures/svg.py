"""A picture as SVG with real text. It has no script, link, style sheet or id, so it can stand within a page."""

from __future__ import annotations

import html
import math
from collections.abc import Iterable, Sequence

from setalg.render.pictures.lettering import FONT, printable
from setalg.render.pictures.shapes import BLACK, Area, Label, Line, Marker, Marks, Picture, Shape, Spot

PIXELS = 96
"""The pixels of an inch."""
_POINT = PIXELS / 72
_ANCHORS = {"left": "start", "center": "middle", "right": "end"}


def _round_the_centre(radii: Sequence[float], start: float = -90) -> list[Spot]:
    turns = (math.radians(start + 360 * at / len(radii)) for at in range(len(radii)))
    return [(r * math.cos(turn), r * math.sin(turn)) for r, turn in zip(radii, turns, strict=True)]


_OUTLINES: dict[Marker, list[Spot]] = {
    "s": [(-1, -1), (1, -1), (1, 1), (-1, 1)],
    "D": _round_the_centre([1.3] * 4),
    "X": _round_the_centre([0.5, 1.1, 1.1] * 4),
    "^": [(0, -1), (1, 1), (-1, 1)],
    "v": [(0, 1), (1, -1), (-1, -1)],
    "<": [(-1, 0), (1, 1), (1, -1)],
    ">": [(1, 0), (-1, 1), (-1, -1)],
    "*": _round_the_centre([1, 0.4] * 5),
}
"""The corners of each mark of size 2."""


def svg_of(picture: Picture, description: str = "") -> str:
    """The `svg` element of a picture. `description` is what a screen reader says in its place."""
    width, height = round(picture.width * PIXELS), round(picture.height * PIXELS)
    named = f' role="img" aria-label="{html.escape(printable(description))}"' if description else ""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
        f'{named} font-family="{FONT}, Verdana, sans-serif" font-style="normal" stroke-linejoin="round">'
        f'<rect width="{width}" height="{height}" fill="#fff"/>{"".join(map(_element, picture.painted()))}</svg>'
    )


def svg_file(picture: Picture) -> str:
    """The content of a file that holds the picture."""
    return f'<?xml version="1.0" encoding="utf-8"?>\n{svg_of(picture)}\n'


def _number(pixels: float) -> str:
    return f"{pixels:.1f}".removesuffix(".0")


def _pair(spot: Spot) -> str:
    return f"{_number(spot[0] * PIXELS)},{_number(spot[1] * PIXELS)}"


def _path(strokes: Iterable[Sequence[Spot]], *, closed: bool = False) -> str:
    return "".join(f"M{' '.join(map(_pair, stroke))}{'Z' * closed}" for stroke in strokes if stroke)


def _element(shape: Shape) -> str:
    match shape:
        case Area():
            opacity = f' fill-opacity="{shape.opacity}"' * (shape.opacity < 1)
            outline = _path(shape.loops, closed=True)
            return f'<path d="{outline}" fill="{shape.fill}" fill-rule="evenodd"{opacity}/>'
        case Line():
            width = shape.width * _POINT
            dashes = " ".join(_number(length * width) for length in shape.dashes)
            look = f'stroke="{shape.ink}" stroke-width="{_number(width)}"'
            look += f' stroke-dasharray="{dashes}"' * bool(dashes)
            return f'<path d="{path}" fill="none" {look}/>' if (path := _path(shape.strokes)) else ""
        case Marks():
            look = f'fill="{shape.fill or shape.ink}" stroke="{shape.ink}" stroke-width="1.3"'
            return f'<path d="{_marks(shape)}" {look}/>' if shape.spots else ""
        case Label():
            return "".join(_text(shape, spot, line) for spot, line in shape.lines() if line)


def _marks(marks: Marks) -> str:
    radius = marks.size / 72 / 2
    if marks.marker == "o":
        r = _number(radius * PIXELS)
        # An arc that all but closes is the shortest way to write a circle.
        return "".join(f"M{_pair((x, y - radius))}a{r},{r} 0 1 0 .01,0Z" for x, y in marks.spots)
    corners = _OUTLINES[marks.marker]
    outlines = ([(x + radius * u, y + radius * v) for u, v in corners] for x, y in marks.spots)
    return _path(outlines, closed=True)


def _text(label: Label, spot: Spot, line: str) -> str:
    look = f'font-size="{_number(label.size * _POINT)}" text-anchor="{_ANCHORS[label.across]}"'
    look += f' fill="{label.ink}"' * (label.ink != BLACK)
    look += {"normal": "", "bold": ' font-weight="bold"', "italic": ' font-style="italic"'}[label.face]
    look += f' transform="rotate(-90 {_pair(spot)})"' * label.turned
    x, y = _pair(spot).split(",")
    return f'<text x="{x}" y="{y}" {look}>{html.escape(line)}</text>'
