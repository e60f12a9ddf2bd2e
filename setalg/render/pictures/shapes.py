"""The description of a picture: areas, lines, marks and labels on a sheet of paper.

Places are in inches from the top left corner. The sizes of marks and letters, and the widths of lines, are in
points. No meaning rests on colour alone: each ink comes with a shape, a hatching or a word.

>>> picture = Picture(NARROW)
>>> picture.paragraph("A square", 11)
>>> top = picture.reserve(2)
>>> picture.add(Area([box(1, top, 2.6, top + 1.6)], TINT, INK), Label((1.8, top + 1), "A"))
>>> [type(shape).__name__ for shape in picture.painted()]
['Area', 'Line', 'Label', 'Label']
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from setalg.kernel.records import record
from setalg.render.pictures.lettering import LEADING, fitted, height_of, printable, width_of

INK, GREY, PALE = "#1f4e79", "#555555", "#c9c9c9"
TINT, ALERT = "#c5d9ed", "#9c2f00"
BLACK, WHITE = "#000000", "#ffffff"

WIDE, NARROW = 8.2, 3.7
"""The room for a picture on a page, and on a telephone."""

Spot: TypeAlias = tuple[float, float]
Marker: TypeAlias = Literal["o", "s", "D", "X", "^", "v", "<", ">", "*"]
"""A circle, a square, a diamond, a cross, four triangles and a star."""

DASHED, DOTTED, DASH_DOTTED = (3.5, 2.0), (1.0, 1.7), (6.0, 1.6, 1.0, 1.6)
"""The lengths of strokes and gaps, in widths of the line."""

_HATCH_GAP = 0.06


@record
class Line:
    """Strokes in one style, each through its spots. Shapes of a higher `layer` are painted later."""

    strokes: Sequence[Sequence[Spot]]
    ink: str = BLACK
    width: float = 1
    dashes: tuple[float, ...] = ()
    layer: float = 2


@record
class Area:
    """What lies inside an odd number of the loops. It is hatched in `ink` at each of the angles, in degrees."""

    loops: Sequence[Sequence[Spot]]
    fill: str
    ink: str = INK
    edge: float = 1
    """The width of its outline, or 0 for none."""
    dashes: tuple[float, ...] = ()
    hatching: tuple[float, ...] = ()
    opacity: float = 1
    layer: float = 1

    def lines(self) -> Iterator[Line]:
        """Its hatching and its outline."""
        if self.hatching:
            strokes = [stroke for angle in self.hatching for stroke in _hatching(self.loops, angle)]
            yield Line(strokes, self.ink, 0.45)
        if self.edge:
            yield Line([[*loop, loop[0]] for loop in self.loops], self.ink, self.edge, self.dashes)


@record
class Marks:
    """The same mark at some spots. Its inside has the colour `fill`, or else that of its edge."""

    spots: Sequence[Spot]
    marker: Marker = "o"
    size: float = 7
    ink: str = INK
    fill: str | None = None
    layer: float = 3


@record
class Label:
    """Text, which is never read as markup. `across` and `down` say which part of it lies at the spot.

    A `turned` label reads upwards, and is aligned before it is turned.
    """

    spot: Spot
    words: str
    size: float = 10
    ink: str = BLACK
    across: Literal["left", "center", "right"] = "center"
    down: Literal["top", "center", "bottom"] = "center"
    face: Literal["normal", "bold", "italic"] = "normal"
    turned: bool = False
    layer: float = 5

    def lines(self) -> Iterator[tuple[Spot, str]]:
        """Each line, with the spot on its baseline."""
        (x, y), em = self.spot, self.size / 72
        start = -{"top": 0, "center": 0.5, "bottom": 1}[self.down] * height_of(self.words, self.size)
        for at, line in enumerate(printable(self.words).split("\n")):
            drop = start + (at * LEADING + 0.92) * em
            yield ((x + drop, y) if self.turned else (x, y + drop)), line


Shape: TypeAlias = Area | Line | Marks | Label


@dataclass
class Picture:
    """Shapes on a sheet, which grows downwards as room is reserved on it."""

    width: float
    height: float = 0.1
    shapes: list[Shape] = field(default_factory=list)

    def add(self, *shapes: Shape) -> None:
        """Put shapes on the sheet."""
        self.shapes += shapes

    def reserve(self, height: float) -> float:
        """Lengthen the sheet, and give the top of the new part."""
        self.height += height
        return self.height - height

    def paragraph(self, words: str, size: float = 8.5, ink: str = BLACK, lines: int = 4) -> None:
        """Add centred text at the bottom, folded to the sheet's width."""
        if words := fitted(words, self.width - 0.2, size, lines):
            top = self.reserve(height_of(words, size) + 0.08)
            self.add(Label((self.width / 2, top), words, size, ink, down="top"))

    def painted(self) -> Iterator[Shape]:
        """The shapes in the order of painting. An area is only to be filled, since its lines follow it."""
        for shape in sorted(self.shapes, key=lambda shape: shape.layer):
            yield shape
            if isinstance(shape, Area):
                yield from shape.lines()


Layout: TypeAlias = Callable[[float], Picture]
"""A picture for a width in inches, from `NARROW` to `WIDE`. One that cannot be folded may exceed it."""


def box(left: float, top: float, right: float, bottom: float, rounding: float = 0) -> list[Spot]:
    """The loop of a rectangle, whose corners may be rounded."""
    r = rounding
    centres = ((right - r, bottom - r), (left + r, bottom - r), (left + r, top + r), (right - r, top + r))
    return [
        (x + r * math.cos(turn), y + r * math.sin(turn))
        for corner, (x, y) in enumerate(centres)
        for turn in ((corner + step / 4) * math.pi / 2 for step in range(5 if r else 1))
    ]


def backed(label: Label) -> tuple[Area, Label]:
    """A centred label on a white patch, so that it can be read over other shapes."""
    (x, y), across = label.spot, width_of(label.words, label.size) / 2 + 0.03
    down = height_of(label.words, label.size) / 2 + 0.01
    return Area([box(x - across, y - down, x + across, y + down)], WHITE, edge=0, layer=label.layer), label


def _hatching(loops: Sequence[Sequence[Spot]], angle: float) -> Iterator[tuple[Spot, Spot]]:
    """Parallel strokes within the loops: along each line, its crossings with them are joined in pairs."""
    cos, sin = math.cos(math.radians(angle)), -math.sin(math.radians(angle))
    crossings: dict[int, list[float]] = {}
    for loop in loops:
        turned = [(x * cos + y * sin, (y * cos - x * sin) / _HATCH_GAP) for x, y in loop]
        for (u, v), (next_u, next_v) in zip(turned, [*turned[1:], turned[0]], strict=True):
            for line in range(math.ceil(min(v, next_v)), math.ceil(max(v, next_v))):
                crossings.setdefault(line, []).append(u + (next_u - u) * (line - v) / (next_v - v))
    for line, places in crossings.items():
        v = line * _HATCH_GAP
        spots = [(u * cos - v * sin, u * sin + v * cos) for u in sorted(places)]
        yield from zip(spots[::2], spots[1::2], strict=True)
