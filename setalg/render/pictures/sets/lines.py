"""Sets as rows over one axis: a number line, or points of any other domain side by side."""

from __future__ import annotations

from collections.abc import Sequence

from setalg.kernel.logic.formulas import TRUE
from setalg.kernel.logic.terms import Sort
from setalg.kernel.values.domain import Domain, Point, Subset
from setalg.kernel.values.finite import whole
from setalg.render.pictures.lettering import fitted, folded, height_of, width_of
from setalg.render.pictures.panels import Panel, add_key, room_below
from setalg.render.pictures.sets.evaluation import held
from setalg.render.pictures.sets.rulers import columns, coordinate_label, in_turn, landmarks, rational
from setalg.render.pictures.sets.sketch import (
    POINTS_KEY,
    SAMPLE_KEY,
    WITNESS_KEY,
    Sketch,
    Tone,
    sample_mark,
    witness_mark,
)
from setalg.render.pictures.sets.stretch import Stretch
from setalg.render.pictures.shapes import (
    ALERT,
    BLACK,
    DOTTED,
    GREY,
    WHITE,
    WIDE,
    Area,
    Label,
    Line,
    Marks,
    Picture,
    box,
)

MOST_COLUMNS = 32
_COLUMNS, _COLUMN, _ROW, _MARK = 20, 0.24, 0.38, 0.09
_LONGEST, _SHORTEST = 5.6, 3.8
"""The inches of an axis. If the labels beside the rows leave less, they go above them."""
_SIZE = 9.5


def _point_label(domain: Domain, point: Point | None) -> str:
    if point is None:
        return "⋯"
    words = ", ".join(coordinate_label(domain, at, value) for at, value in enumerate(point))
    return words if len(point) == 1 else folded(f"({words})", 44, 1)


class _Cells:
    """Single points side by side, with gaps where points are left out."""

    def __init__(self, sketch: Sketch, length: float) -> None:
        domain, self.key, most = sketch.domain, POINTS_KEY, min(_COLUMNS, int(length / _COLUMN))
        self._points: Sequence[Point | None]
        if (listed := whole(domain, MOST_COLUMNS)) is not None:
            self._points = listed.points
        elif len(domain.axes) > 1:
            chosen = list(dict.fromkeys([*sketch.points, *sketch.anchors]))[:most]
            self._points = [*sorted(chosen, key=lambda point: tuple(map(rational, point))), None]
            self.key = f"Only some points of X are shown. {POINTS_KEY}"
        else:
            marks = [point[0] for point in sketch.points] + in_turn(landmarks(sketch, 0, [(0,)]))
            marks = marks or [point[0] for point in sketch.anchors]
            self._points = [None if n is None else (n,) for n in columns(domain, 0, marks, most)]
        self._places = [(at + 0.5) / len(self._points) for at in range(len(self._points))]
        labels = [_point_label(domain, point) for point in self._points]
        self.ticks = dict(zip(self._places, labels, strict=True))
        self._size = min(8, 0.7 * 72 * length / len(labels))

    def place(self, point: Point) -> float | None:
        return self._places[self._points.index(point)] if point in self._points else None

    def draw(self, panel: Panel, subset: Subset, tone: Tone) -> None:
        inside, outside = [], []
        for place, point in zip(self._places, self._points, strict=True):
            spot = panel.at(place, 0)
            if point is None or (state := held(subset, point)) is None:
                panel.picture.add(Label(spot, "⋯" if point is None else "?", 9, GREY))
            elif state:
                inside.append(spot)
            elif held(Subset(subset.domain, TRUE), point):
                outside.append(spot)
        panel.picture.add(
            Marks(outside, "o", 1.2, "#999999"), Marks(inside, tone.marker, self._size, tone.ink)
        )


def line_picture(sketch: Sketch, room: float = WIDE) -> Picture:
    """One row for each set, below a row with the witnesses, each pair joined by an arc."""
    names = [*(row.label for row in sketch.rows), *sketch.offstage_labels, "witnesses"]
    left = 0.4 + max(width_of(fitted(name, 2.9, _SIZE), _SIZE) for name in names)
    if stacked := room - left - 0.25 < _SHORTEST:
        left = 0.25
    length = min(_LONGEST, room - left - 0.25)
    domain, picture = sketch.domain, Picture(left + length + 0.25)
    single = domain.axes[0].sort is Sort.Z or len(domain.axes) > 1 or whole(domain, MOST_COLUMNS) is not None
    scale = _Cells(sketch, length) if single else Stretch(sketch, length)

    def next_row(name: str, ink: str) -> Panel:
        words = fitted(name, length if stacked else 2.9, _SIZE)
        if stacked:
            top = picture.reserve(height_of(words, _SIZE) - 0.04)
            picture.add(Label((left, top + 0.04), words, _SIZE, ink, "left", "top"))
            if words and sketch.pairs:
                behind = box(left, top + 0.04, left + width_of(words, _SIZE), picture.height + 0.08)
                picture.add(Area([behind], WHITE, edge=0, layer=1.5))
        y = picture.reserve(_ROW) + _ROW / 2
        if not stacked:
            picture.add(Label((left - 0.25, y), words, _SIZE, ink, "right"))
        return Panel(picture, left, y, length, 0)

    picture.paragraph(sketch.title, 11, lines=3)
    picture.reserve(0.2 * bool(sketch.pairs and not stacked))
    above = next_row("" if stacked else "witnesses", ALERT) if sketch.pairs else None
    for row in sketch.rows:
        panel = next_row(row.label, BLACK if row.tone is Tone.OTHER else row.tone.ink)
        if row.subset is not None:
            scale.draw(panel, row.subset, row.tone)
            for point in sketch.sample:
                if (place := scale.place(point)) is not None:
                    picture.add(sample_mark(panel.at(place, 0), bool(held(row.subset, point))))
    axis = Panel(picture, left, picture.reserve(room_below(scale.ticks, length) + 0.15) + 0.07, length, 0)
    axis.ticks_below(scale.ticks)
    picture.add(Line([[axis.at(0, 0), axis.at(1, 0)]], width=0.8))
    if above:
        placed = ([scale.place(point) for point in pair] for pair in sketch.pairs)
        _pairs(above, [(a, b) for a, b in placed if a is not None and b is not None], axis.top)
    picture.paragraph(scale.key, ink=GREY)
    add_key(picture, WITNESS_KEY * bool(sketch.pairs) + SAMPLE_KEY * bool(sketch.sample))
    return picture


def _pairs(row: Panel, pairs: Sequence[tuple[float, float]], base: float) -> None:
    """A pair whose marks would cover those of an earlier one is left out."""
    y, taken = row.top, list[float]()
    bow = [step / 16 for step in range(17)]
    for pair in pairs:
        start, end = ends = [row.at(place, 0)[0] for place in pair]
        if any(0 < abs(one - other) < _MARK for one in ends for other in taken):
            continue
        taken += ends
        rise = min(0.26, 0.1 + abs(end - start) / 10)
        arc = [(start + (end - start) * share, y - 0.05 - 4 * rise * share * (1 - share)) for share in bow]
        row.picture.add(
            Line([arc], ALERT, 0.8),
            Line([[(x, y), (x, base)] for x in ends], ALERT, 0.5, DOTTED, layer=1),
            witness_mark((start, y), True),
            witness_mark((end, y), False),
        )
