"""Venn diagrams of up to four sets, side by side, with some regions shaded and some hatched."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from setalg.kernel.records import record
from setalg.render.pictures.contours import Values, contours, thinned
from setalg.render.pictures.lettering import fitted
from setalg.render.pictures.panels import add_key, patch
from setalg.render.pictures.shapes import (
    ALERT,
    GREY,
    INK,
    PALE,
    TINT,
    WHITE,
    WIDE,
    Area,
    Label,
    Line,
    Picture,
    Spot,
    box,
)


class _Oval(NamedTuple):
    """An ellipse in a panel of 4 by 3, with the spot for its name."""

    centre: Spot
    long: float
    short: float
    degrees: float
    label: Spot


_OVALS = {
    1: [_Oval((2, 1.5), 1, 1, 0, (1.1, 0.55))],
    2: [_Oval((1.45, 1.5), 1, 1, 0, (0.55, 0.55)), _Oval((2.55, 1.5), 1, 1, 0, (3.45, 0.55))],
    3: [
        _Oval((1.55, 1.1), 0.85, 0.85, 0, (0.6, 0.5)),
        _Oval((2.45, 1.1), 0.85, 0.85, 0, (3.4, 0.5)),
        _Oval((2, 1.88), 0.85, 0.85, 0, (3, 2.55)),
    ],
    4: [
        _Oval((1.52, 1.78), 1.18, 0.72, 42, (0.35, 1)),
        _Oval((1.85, 1.44), 1.18, 0.72, 42, (1.1, 0.33)),
        _Oval((2.15, 1.44), 1.18, 0.72, -42, (2.9, 0.33)),
        _Oval((2.48, 1.78), 1.18, 0.72, -42, (3.65, 1)),
    ],
}
MOST_SETS = max(_OVALS)
_PIXELS = 60
"""To a unit of the panel."""


@record
class Venn:
    """Region r lies in just those sets whose bits are set in r. A set of regions is a bit set."""

    names: Sequence[str]
    whole: str
    panels: Sequence[tuple[str, int]]
    """A title, and the regions to shade."""
    failing: int
    impossible: int


def _depth_in(oval: _Oval, x: Values, y: Values) -> Values:
    """Negative inside the oval, and roughly the distance to its edge."""
    cos, sin = math.cos(math.radians(oval.degrees)), math.sin(math.radians(oval.degrees))
    x, y = x - oval.centre[0], y - oval.centre[1]
    return np.asarray(
        (np.hypot((x * cos + y * sin) / oval.long, (y * cos - x * sin) / oval.short) - 1) * oval.short
    )


def venn_picture(venn: Venn, room: float = WIDE) -> Picture:
    """One diagram for each panel, in a row if there is room."""
    ovals, picture = _OVALS[len(venn.names)], Picture(room)
    across = len(venn.panels) if room >= 2.2 * len(venn.panels) else 1
    unit = min(room / across - 0.3, 3.6) / 4
    y, x = (np.mgrid[-1 : 3 * _PIXELS + 1, -1 : 4 * _PIXELS + 1] + 0.5) / _PIXELS
    frame = np.maximum(abs(x - 2) - 2, abs(y - 1.5) - 1.5)
    fields = [_depth_in(oval, x, y) for oval in ovals]

    def loops(field: Values, corner: Spot) -> list[list[Spot]]:
        lines = ((thinned(line) - 0.5) * (unit / _PIXELS) + corner for line in contours(field))
        return [[(u, v) for u, v in line.tolist()] for line in lines]

    def region(number: int) -> Values:
        sides = (field if number >> at & 1 else -field for at, field in enumerate(fields))
        return np.asarray(np.maximum.reduce([frame, *sides]))

    top = 0.0
    for at, (title, shaded) in enumerate(venn.panels):
        top = picture.reserve(3 * unit + 0.55) if at % across == 0 else top
        left, upper = corner = ((at % across + 0.5) * room / across - 2 * unit, top + 0.42)
        picture.add(Label((left + 2 * unit, upper - 0.05), fitted(title, 4 * unit, 10, 2), down="bottom"))
        for number in range(2 ** len(ovals)):
            fill = PALE if venn.impossible >> number & 1 else TINT if shaded >> number & 1 else WHITE
            hatching = (45.0,) if venn.failing >> number & 1 else ()
            if fill != WHITE or hatching:
                picture.add(Area(loops(region(number), corner), fill, ALERT, edge=0, hatching=hatching))
        outline = box(left, upper, left + 4 * unit, upper + 3 * unit)
        picture.add(Line([[*outline, outline[0]]], GREY))
        picture.add(
            Label(
                (left + 0.08, upper + 3 * unit - 0.05),
                venn.whole,
                across="left",
                down="bottom",
                face="italic",
            )
        )
        for oval, field, name in zip(ovals, fields, venn.names, strict=True):
            spot = (left + oval.label[0] * unit, upper + oval.label[1] * unit)
            picture.add(Line(loops(field, corner), INK), Label(spot, name, 11, face="italic"))
    key = [(patch(TINT, INK), "in the set")]
    key += [(patch(WHITE, ALERT, (45,)), "a point here refutes it")] * bool(venn.failing)
    key += [(patch(PALE, GREY), "empty by assumption")] * bool(venn.impossible)
    add_key(picture, key)
    return picture
