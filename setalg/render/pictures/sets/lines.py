"""Sets as rows over one axis: a number line, or points of any other domain side by side."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from setalg.kernel.logic.formulas import TRUE
from setalg.kernel.logic.terms import Sort
from setalg.kernel.values.domain import Domain, Point, Subset
from setalg.kernel.values.finite import whole
from setalg.render.pictures.canvas import ALERT, GREY, bare, folded, width_of, write
from setalg.render.pictures.sets.evaluation import held
from setalg.render.pictures.sets.rulers import columns, coordinate_label, in_turn, landmarks, rational
from setalg.render.pictures.sets.sketch import POINTS_KEY, Sketch, Tone, witness_style
from setalg.render.pictures.sets.stretch import LENGTH, TICK, Stretch

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MOST_COLUMNS = 32
_COLUMNS, _ROW, _MARK = 20, 0.38, 0.09


def _point_label(domain: Domain, point: Point | None) -> str:
    if point is None:
        return "⋯"
    words = ", ".join(coordinate_label(domain, at, value) for at, value in enumerate(point))
    return words if len(point) == 1 else folded(f"({words})", 44, 1)


class _Cells:
    """Single points side by side, with gaps where points are left out."""

    def __init__(self, sketch: Sketch) -> None:
        domain, self.key = sketch.domain, POINTS_KEY
        self._points: Sequence[Point | None]
        if (listed := whole(domain, MOST_COLUMNS)) is not None:
            self._points = listed.points
        elif len(domain.axes) > 1:
            chosen = list(dict.fromkeys([*sketch.points, *sketch.anchors]))[:_COLUMNS]
            self._points = [*sorted(chosen, key=lambda point: tuple(map(rational, point))), None]
            self.key = f"Only some points of X are shown. {POINTS_KEY}"
        else:
            marks = [point[0] for point in sketch.points] + in_turn(landmarks(sketch, 0, [(0,)]))
            marks = marks or [point[0] for point in sketch.anchors]
            self._points = [None if n is None else (n,) for n in columns(domain, 0, marks, _COLUMNS)]
        self._places = [(at + 0.5) / len(self._points) for at in range(len(self._points))]
        labels = [_point_label(domain, point) for point in self._points]
        self.ticks = dict(zip(self._places, labels, strict=True))
        self.upright = all(width_of(label, TICK) < LENGTH / len(labels) - 0.03 for label in labels)

    def place(self, point: Point) -> float | None:
        return self._places[self._points.index(point)] if point in self._points else None

    def draw(self, axes: Axes, paper: Callable[[float], float], y: float, subset: Subset, tone: Tone) -> None:
        inside, outside = [], []
        for place, point in zip(self._places, self._points, strict=True):
            if point is None or (state := held(subset, point)) is None:
                write(axes, paper(place), y, "⋯" if point is None else "?", 9, color=GREY)
            elif state:
                inside.append(paper(place))
            elif held(Subset(subset.domain, TRUE), point):
                outside.append(paper(place))
        axes.plot(outside, [y] * len(outside), ".", color="#999999", ms=2.5)
        axes.plot(inside, [y] * len(inside), tone.marker, color=tone.ink, ms=8)


def line_picture(sketch: Sketch) -> Figure:
    """One row for each set, below a row with the witnesses, each pair joined by an arc."""
    domain = sketch.domain
    single = domain.axes[0].sort is Sort.Z or len(domain.axes) > 1 or whole(domain, MOST_COLUMNS) is not None
    scale = _Cells(sketch) if single else Stretch(sketch)
    labels = [folded(row.label, 44) for row in sketch.rows]
    left = 0.5 + max(width_of(label, 9.5) for label in [*labels, "witnesses", *sketch.offstage_labels])
    width = left + LENGTH + 0.4
    title = folded(sketch.title, int(9.5 * width))
    top = 0.5 + 0.2 * title.count("\n") + (0.7 if sketch.pairs else 0.15)
    base = top + _ROW * (len(labels) - 0.3)
    below = 0.25 if scale.upright else 0.15 + max(width_of(label, TICK) for label in scale.ticks.values())
    keys = [scale.key, *["▲ witness in c    ▽ witness outside c"] * bool(sketch.pairs)]
    figure, axes = bare(width, base + below + 0.3 + 0.15 * len(keys))

    def paper(place: float) -> float:
        return left + place * LENGTH

    write(axes, width / 2, 0.15, title, 11, va="top")
    for at, (row, label) in enumerate(zip(sketch.rows, labels, strict=True)):
        ink = "black" if row.tone is Tone.OTHER else row.tone.ink
        write(axes, left - 0.25, top + at * _ROW, label, 9.5, ha="right", color=ink, linespacing=1)
        if row.subset is not None:
            scale.draw(axes, paper, top + at * _ROW, row.subset, row.tone)
    _axis(axes, {paper(place): label for place, label in scale.ticks.items()}, base, upright=scale.upright)
    axes.plot([paper(0), paper(1)], [base, base], color="black", linewidth=0.8)
    if sketch.pairs:
        write(axes, left - 0.25, top - _ROW, "witnesses", 9.5, ha="right", color=ALERT)
        placed = ([scale.place(point) for point in pair] for pair in sketch.pairs)
        _pairs(axes, [(paper(a), paper(b)) for a, b in placed if a is not None and b is not None], top, base)
    write(axes, width / 2, base + below + 0.17, "\n".join(keys), 8, color=GREY, va="top")
    return figure


def _axis(axes: Axes, ticks: Mapping[float, str], base: float, *, upright: bool) -> None:
    for x, label in ticks.items():
        if label != "⋯":
            axes.plot([x, x], [base, base + 0.05], color="black", linewidth=0.8)
        write(axes, x, base + 0.09, label, TICK, va="top", rotation=0 if upright or label == "⋯" else 90)


def _pairs(axes: Axes, pairs: Iterable[tuple[float, float]], top: float, base: float) -> None:
    """A pair whose marks would cover those of an earlier one is left out."""
    y, taken = top - _ROW, list[float]()
    bow = [step / 24 for step in range(25)]
    for ends in pairs:
        if any(0 < abs(end - other) < _MARK for end in ends for other in taken):
            continue
        taken += ends
        rise = min(0.26, 0.1 + abs(ends[1] - ends[0]) / 10)
        xs = [ends[0] + (ends[1] - ends[0]) * share for share in bow]
        axes.plot(
            xs, [y - 0.05 - 4 * rise * share * (1 - share) for share in bow], color=ALERT, linewidth=0.8
        )
        for x, inside in zip(ends, (True, False), strict=True):
            guide: dict[str, Any] = {"color": ALERT, "linewidth": 0.5, "linestyle": ":", "zorder": 1}
            axes.plot([x, x], [y, base], **guide)
            axes.plot(x, y, **witness_style(inside))
