"""Sets of pairs, with a panel for each."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from setalg.kernel.logic.terms import Sort
from setalg.render.pictures.lettering import fitted, height_of
from setalg.render.pictures.panels import Panel, Ticks, add_key, room_below, room_beside
from setalg.render.pictures.sets.evaluation import held
from setalg.render.pictures.sets.rulers import box_for
from setalg.render.pictures.sets.sketch import (
    SAMPLE_KEY,
    WITNESS_KEY,
    Pair,
    Sketch,
    Tone,
    sample_mark,
    witness_mark,
)
from setalg.render.pictures.sets.windows import Lattice, Plane
from setalg.render.pictures.shapes import ALERT, DOTTED, GREY, WHITE, WIDE, Label, Line, Picture

_LARGEST, _SMALLEST, _GAP, _SIZE = 2.5, 1.45, 0.16, 9
_TICK_GAP = 0.14


def mark_pairs(panel: Panel, window: Lattice | Plane, pairs: Iterable[Pair]) -> None:
    """Draw the witnesses that are in the window, each pair joined by a line. They hide no dot of a lattice."""
    behind = isinstance(window, Lattice)
    for inside, outside in ([window.place(point) for point in pair] for pair in pairs):
        if inside and outside:
            ends = [panel.at(*inside), panel.at(*outside)]
            panel.picture.add(Line([ends], ALERT, 0.8, layer=1 if behind else 4))
            for spot, side in zip(ends, (True, False), strict=True):
                mark = witness_mark(spot, side)
                large = replace(
                    mark, size=min(13, 6.5 * panel.width), layer=1.5, fill="#e8b49a" if side else WHITE
                )
                panel.picture.add(large if behind else replace(mark, size=6))


def _sparse(ticks: Ticks, length: float) -> Ticks:
    """As many of the ticks as have room for a line of text each."""
    return dict(list(ticks.items())[:: max(1, math.ceil(len(ticks) * _TICK_GAP / length))])


def _panels(window: Lattice | Plane, titles: Sequence[str], heading: str, room: float) -> Iterator[Panel]:
    """Framed squares under their titles, in rows. Those of a row share the labels of their upright axis."""
    margin = 0.08 + room_beside(window.ticks(1))
    most = max(1, int((room - margin) / (_SMALLEST + _GAP)))
    across = min(len(titles), most, 4 if len(titles) in (4, 7, 8) or len(titles) > 9 else 3)
    across = 2 if (len(titles), across) == (4, 3) else across
    side = min(_LARGEST, (room - margin) / across - _GAP)
    used = margin + across * (side + _GAP)
    picture = Picture(max(used, min(room, 5.5)))
    picture.paragraph(heading, 11, lines=3)
    below, beside = (_sparse(window.ticks(axis), side) for axis in (0, 1))
    for start in range(0, len(titles), across):
        row = [fitted(title, side + _GAP / 2, _SIZE, 3) for title in titles[start : start + across]]
        picture.reserve(max(height_of(title, _SIZE) for title in row) + 0.08)
        top = picture.reserve(side + room_below(below, side))
        for at, title in enumerate(row):
            panel = Panel(picture, (picture.width - used) / 2 + margin + at * (side + _GAP), top, side, side)
            picture.add(Label((panel.at(0.5, 1)[0], top - 0.04), title, _SIZE, down="bottom"))
            panel.frame()
            panel.ticks_below(below)
            panel.ticks_beside(beside if at == 0 else dict.fromkeys(beside, ""))
            window.background(panel)
            yield panel


def plane_picture(sketch: Sketch, room: float = WIDE) -> Picture:
    """A panel for each set. The witnesses are in each, and so is the outline of the main set, dotted."""
    whole = [axis.sort is Sort.Z for axis in sketch.domain.axes]
    window = Lattice(sketch) if all(whole) else Plane(sketch.domain, box_for(sketch))
    rows = [(row.label, row.subset, row.tone) for row in sketch.rows if row.subset is not None]
    main = [row for row in rows if row[2] is Tone.MAIN] or [row for row in rows if row[2] is Tone.RESULT]
    outlined = main[0] if len(main) == 1 < len(rows) and not any(whole) else None
    panels = list(_panels(window, [label for label, _, _ in rows], sketch.title, room))
    for panel, (_, subset, tone) in zip(panels, rows, strict=True):
        window.draw(panel, subset, tone)
        if outlined and tone is not outlined[2] and isinstance(window, Plane):
            window.outline(panel, outlined[1], Tone.MAIN.ink, dashes=DOTTED)
        mark_pairs(panel, window, sketch.pairs)
        for point in sketch.sample:
            if place := window.place(point):
                panel.picture.add(sample_mark(panel.at(*place), bool(held(subset, point))))
    picture, name = panels[0].picture, outlined[0].partition(" = ")[0] if outlined else ""
    dotted = f" The dotted line is the edge of {'the limit' if name == 'limit' else name}." * bool(name)
    picture.paragraph(window.key + dotted, ink=GREY, lines=6)
    add_key(picture, WITNESS_KEY * bool(sketch.pairs) + SAMPLE_KEY * bool(sketch.sample))
    return picture
