"""The least depth against the error that is allowed."""

from __future__ import annotations

import math
from collections.abc import Mapping
from fractions import Fraction

from setalg.render.pictures.panels import TICK, Panel, add_key, patch, room_below, room_beside, stroke
from setalg.render.pictures.shapes import (
    ALERT,
    DASHED,
    INK,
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

_FILLS = (WHITE, TINT, INK)
"""From light to dark, which tells the distributions apart in grey too."""


def depth_picture(
    curves: Mapping[str, Mapping[Fraction, int | float]], ceiling: int | None, room: float = WIDE
) -> Picture:
    """A bar for each distribution and error, and none between, where nothing was computed.

    `ceiling` is a depth that serves every distribution.
    """
    errors = sorted({error for curve in curves.values() for error in curve}, reverse=True)
    depths = [depth for curve in curves.values() for depth in curve.values()]
    top = int(max(2, ceiling or 0, *(depth for depth in depths if depth != math.inf)))
    step = math.ceil(top / 8)
    endless = 1.25 * top + step / 2
    scale = 1.15 * (endless if math.inf in depths else top)

    picture = Picture(min(room, 7))
    picture.paragraph("Depth against ε" + " (∞: no tree errs so little)" * (math.inf in depths), 11)
    panel = _axes(picture, errors, {depth / scale: str(depth) for depth in range(0, top + 1, step)})
    share, key = min(0.45, 0.84 / len(curves)) / len(errors), []
    for at, ((name, curve), fill) in enumerate(zip(curves.items(), _FILLS[-len(curves) :], strict=True)):
        key.append((patch(fill, INK), name))
        for place, depth in enumerate(map(curve.get, errors)):
            across = (place + 0.5) / len(errors) + (at - (len(curves) - 1) / 2) * share
            x, y = panel.at(across, min(depth or 0, endless) / scale)
            if depth is not None:
                outline = _bar((x, y), panel.at(0, 0)[1], share * panel.width / 2, arrow=depth == math.inf)
                picture.add(Area([outline], fill, edge=0.8))
            words = "?" if depth is None else "∞" if depth == math.inf else str(depth)
            picture.add(Label((x, y - 0.01), words, TICK, down="bottom"))
    if ceiling is not None:
        picture.add(Line([[panel.at(0, ceiling / scale), panel.at(1, ceiling / scale)]], ALERT, 1.2, DASHED))
        key.append((stroke(ALERT, DASHED), f"depth {ceiling} serves every distribution and every ε > 0"))
    add_key(picture, key)
    return picture


def _axes(picture: Picture, errors: list[Fraction], depths: dict[float, str]) -> Panel:
    left = 0.25 + room_beside(depths)
    panel = Panel(picture, left, picture.reserve(2.6), picture.width - left - 0.08, 2.6)
    ticks = {(at + 0.5) / len(errors): str(error) for at, error in enumerate(errors)}
    panel.ticks_below(ticks)
    panel.ticks_beside(depths)
    picture.add(Line([[panel.at(0, 1), panel.at(0, 0), panel.at(1, 0)]], width=0.8))
    picture.add(Label((0.13, panel.at(0, 0.5)[1]), "least depth of a tree over H", 9.5, turned=True))
    picture.reserve(room_below(ticks, panel.width))
    picture.paragraph("error allowed, ε (smaller to the right)", 9.5)
    return panel


def _bar(tip: Spot, base: float, half: float, *, arrow: bool) -> list[Spot]:
    x, y = tip
    if not arrow:
        return box(x - half, y, x + half, base)
    side = [(0.55 * half, base), (0.55 * half, y + 0.18), (half, y + 0.18)]
    return [*((x + out, down) for out, down in side), tip, *((x - out, down) for out, down in side[::-1])]
