"""Sets of pairs, one panel for each: dots on a lattice, and shaded areas where a coordinate is dense."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any

import numpy as np

from setalg.errors import import_extra
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import FALSE, TRUE, Formula, free_variables, negate
from setalg.kernel.logic.terms import Number, Sort, Var
from setalg.kernel.values.domain import Domain, Point, Subset
from setalg.render.pictures.canvas import ALERT, GREY, blank, drawable, folded, literally, write
from setalg.render.pictures.sets.evaluation import FAR, THIN, Grid, Values, held
from setalg.render.pictures.sets.rulers import (
    box_for,
    columns,
    coordinate_label,
    in_turn,
    landmarks,
    rational,
    round_numbers,
)
from setalg.render.pictures.sets.sketch import POINTS_KEY, Pair, Sketch, Tone, witness_style

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_PIXELS, _STRIPS, _FINE = 241, 30, 300
_LATTICE, _PANEL, _ACROSS = 10, 2.45, 3
_NONE_HERE = "no point in this window"


def _remark(axes: Axes, words: str) -> None:
    backing = {"fc": "white", "ec": "none", "pad": 2}
    write(
        axes,
        0.5,
        0.88,
        words,
        8,
        color=GREY,
        style="italic",
        transform=axes.transAxes,
        bbox=backing,
        zorder=7,
    )


def _traced(field: Values, rim: int = 0) -> list[Values]:
    """The lines along which the field is zero, in the unit square."""
    lines = import_extra("contourpy", "plot").contour_generator(z=field).lines(0)
    return [(line - rim) / (_PIXELS - 1) for line in lines if len(line) > 1]


def _thinned(line: Values) -> Values:
    """The line without the vertices that make no visible difference, which keeps the files small."""
    path = import_extra("matplotlib.path", "plot").Path(line * _FINE)
    return np.asarray(path.cleaned(simplify=True).vertices[:-1] / _FINE)


class Lattice:
    """A window onto pairs of integers or names. Witnesses that would tear it into strips are left out."""

    key = POINTS_KEY

    def __init__(self, sketch: Sketch) -> None:
        self._domain = domain = sketch.domain
        through = sketch.anchors[:1] or ((0, 0),)
        for count in range(len(sketch.pairs) or 1, 0, -1):
            marks = (
                in_turn(landmarks(replace(sketch, pairs=sketch.pairs[:count]), at, through)) for at in (0, 1)
            )
            self._rulers = [
                columns(
                    domain, at, [*(p[at] for p in sketch.points[: 2 * count]), *row, through[0][at]], _LATTICE
                )
                for at, row in enumerate(marks)
            ]
            if all(ruler[1:-1].count(None) <= 1 for ruler in self._rulers):
                break

    def place(self, point: Point) -> tuple[float, ...] | None:
        """Where a point is drawn, if it is in the window."""
        places = [
            at
            for value, ruler in zip(point, self._rulers, strict=True)
            for at, n in enumerate(ruler)
            if n == value
        ]
        return tuple(places) if len(places) == len(point) else None

    def frame(self, axes: Axes) -> None:
        """Set the limits and the ticks, and grey the strips where integers are left out."""
        for at, (axis, ruler) in enumerate(zip((axes.xaxis, axes.yaxis), self._rulers, strict=True)):
            strip = axes.axhspan if at else axes.axvspan
            labels = [drawable(coordinate_label(self._domain, at, n)) for n in ruler]
            turned = at == 0 and max(map(len, labels)) * len(labels) > 30
            axis.set_ticks(range(len(ruler)), labels, rotation=90 * turned, **literally(7))
            for gap in (place for place in range(1, len(ruler) - 1) if ruler[place] is None):
                strip(gap - 0.25, gap + 0.25, color="#ececec", linewidth=0, zorder=0)
        axes.set(xlim=(-0.7, len(self._rulers[0]) - 0.3), ylim=(-0.7, len(self._rulers[1]) - 0.3))

    def draw(self, axes: Axes, subset: Subset, tone: Tone) -> None:
        """Mark each point of the window."""
        across, up = ([(at, n) for at, n in enumerate(ruler) if n is not None] for ruler in self._rulers)
        places: dict[bool | None, list[tuple[int, int]]] = {True: [], False: [], None: []}
        for (i, x), (j, y) in ((first, second) for first in across for second in up):
            if held(Subset(self._domain, TRUE), (x, y)) is not False:
                places[held(subset, (x, y))].append((i, j))
        looks = {True: (tone.marker, tone.ink, 6), False: (".", "#999999", 2), None: ("$?$", GREY, 6)}
        for state, (marker, ink, size) in looks.items():
            if places[state]:
                axes.plot(*zip(*places[state], strict=True), marker=marker, ls="", color=ink, ms=size)
        if not places[True] and not places[None] and subset.formula != FALSE:
            _remark(axes, _NONE_HERE)


class Area:
    """A window onto pairs with a rational or real coordinate, mapped onto the unit square.

    An integer coordinate is shown as strips, if few of its values are in the window.
    """

    def __init__(self, domain: Domain, box: Sequence[tuple[Fraction, Fraction]]) -> None:
        self._domain, self._box = domain, box
        self._cut = any(variable.sort is not Sort.Z for variable in free_variables(domain.formula))
        self.key = "A solid edge belongs to the set, and a dashed edge does not."
        self.key += " The ruled area is outside X." * self._cut
        steps = np.linspace(0, 1, _PIXELS)
        units = dict(zip(domain.variables, np.meshgrid(steps, steps), strict=True))
        moved: dict[Var, Number] = {}
        self._strips = np.full((_PIXELS, _PIXELS), -FAR)
        for variable, (low, high) in zip(domain.variables, box, strict=True):
            moved[variable] = variable.term * (high - low) + low
            if variable.sort is Sort.Z:
                offsets = units[variable] * float(min(high - low, Fraction(10**300))) + float(low % 1)
                units[variable], moved[variable] = np.round(offsets), variable.term + math.floor(low)
                if high - low < _STRIPS:
                    self._strips = (
                        np.abs(offsets - np.round(offsets)) / float(high - low) * _PIXELS - 1.6 * THIN
                    )
                else:
                    self.key += "\nThe integers are too close together to be drawn apart."
        self._grid = Grid(moved, units)

    def place(self, point: Point) -> tuple[float, ...] | None:
        """Where a point is drawn, if it is in the window."""
        shares = [(rational(v) - low) / (high - low) for v, (low, high) in zip(point, self._box, strict=True)]
        return tuple(map(float, shares)) if all(0 <= share <= 1 for share in shares) else None

    def frame(self, axes: Axes) -> None:
        """Set the limits and the ticks, and rule what is outside the domain."""
        for at, (axis, (low, high)) in enumerate(zip((axes.xaxis, axes.yaxis), self._box, strict=True)):
            ticks = round_numbers(low, high, whole=self._domain.axes[at].sort is Sort.Z)
            if names := self._domain.axes[at].names:
                ticks = [tick for tick in ticks if 0 <= tick < len(names)]
            labels = [drawable(coordinate_label(self._domain, at, tick)) for tick in ticks]
            turned = at == 0 and sum(map(len, labels)) > 26
            places = [float((tick - low) / (high - low)) for tick in ticks]
            axis.set_ticks(places, labels, rotation=90 * turned, **literally(7))
        axes.set(xlim=(0, 1), ylim=(0, 1))
        if self._cut:
            self.shade(axes, negate(self._domain.formula), Tone.ABSENT)

    def draw(self, axes: Axes, subset: Subset, tone: Tone) -> None:
        """Shade the set, and draw its edge."""
        if (field := self.shade(axes, subset.inside, tone)) is None:
            _remark(axes, "this set cannot be drawn")
        elif field.min() >= 0:
            if subset.formula != FALSE:
                _remark(axes, _NONE_HERE)
        elif field.max() > 0:
            belongs = np.sign(field - self._field(subset.inside, 1e-3))
            self._edges(axes, field, np.where(np.abs(field) < 1, belongs, 0), tone)

    def shade(self, axes: Axes, formula: Formula, tone: Tone) -> Values | None:
        """Fill the area of a condition, and give its distances. None if it cannot be drawn."""
        field = budget.attempt(lambda: self._field(formula))
        if field is not None and field.min() < 0:
            # With a rim of pixels outside the set, every edge is a closed loop.
            loops = _traced(np.pad(field, 1, constant_values=1e9), rim=1)
            path = import_extra("matplotlib.path", "plot").Path
            area = path.make_compound_path(*(path(_thinned(loop)) for loop in loops))
            look = {"fc": tone.fill, "ec": (tone.ink, 0.6), "hatch": tone.hatch, "lw": 0}
            axes.add_artist(import_extra("matplotlib.patches", "plot").PathPatch(area, **look))
        return field

    def outline(self, axes: Axes, subset: Subset, **style: Any) -> None:
        """Draw the edge of a set in one style, also where it runs outside the domain."""
        field = budget.attempt(lambda: self._field(subset.formula))
        for line in () if field is None else _traced(field):
            axes.plot(*_thinned(line).T, **style)

    def _field(self, formula: Formula, slack: float = 1e-6) -> Values:
        return np.asarray(np.maximum(self._grid.distances(formula, slack), self._strips))

    def _edges(self, axes: Axes, field: Values, belongs: Values, tone: Tone) -> None:
        """The edge, solid where `belongs` is 1, dashed where it is -1, and without a line where it is 0.

        A loop of a few pixels is a point, or a point left out.
        """
        for loop in _traced(field):
            across, up = np.round(loop.T * (_PIXELS - 1)).astype(int)
            centre = field[round(up.mean()), round(across.mean())]
            if max(np.ptp(across), np.ptp(up)) <= 3 * THIN and abs(centre) > THIN / 2:
                fill = tone.ink if centre < 0 else "white"
                axes.plot(*loop.mean(axis=0), "o", ms=5.5, mec=tone.ink, mfc=fill, zorder=4)
                continue
            kinds = belongs[up, across]
            starts = [0, *(np.flatnonzero(kinds[1:] != kinds[:-1]) + 1)]
            for start, end in zip(starts, [*starts[1:], len(loop)], strict=True):
                part, closed = loop[start : end + 1], kinds[start] > 0
                if kinds[start] and end - start <= 5 * THIN and self._strips.max() > 0:
                    # The end of a strip is too short to show dashes.
                    fill = tone.ink if closed else "white"
                    axes.plot(*part.mean(axis=0), "o", ms=6, mec=tone.ink, mfc=fill, zorder=4)
                elif kinds[start]:
                    axes.plot(*_thinned(part).T, color=tone.ink, lw=1.3, ls="-" if closed else (0, (3, 2)))


def mark_pairs(axes: Axes, window: Lattice | Area, pairs: Iterable[Pair]) -> None:
    """Draw the witnesses that are in the window, each pair joined by a line. They hide no dot of a lattice."""
    behind = isinstance(window, Lattice)
    for inside, outside in ([window.place(point) for point in pair] for pair in pairs):
        if inside and outside:
            axes.plot(
                *zip(inside, outside, strict=True), color=ALERT, linewidth=0.8, zorder=1 if behind else 5
            )
            for place, side in ((inside, True), (outside, False)):
                large = {"ms": 13, "zorder": 1.5, "mfc": "#e8b49a" if side else "white"}
                axes.plot(*place, **witness_style(side) | (large if behind else {"ms": 6}))


def plane_picture(sketch: Sketch) -> Figure:
    """A panel for each set. The witnesses are in each, and so is the outline of the main set, dotted."""
    whole = [axis.sort is Sort.Z for axis in sketch.domain.axes]
    window = Lattice(sketch) if all(whole) else Area(sketch.domain, box_for(sketch))
    rows = [(row.label, row.subset, row.tone) for row in sketch.rows if row.subset is not None]
    across = _ACROSS + (len(rows) in (4, 7, 8))
    down, across = math.ceil(len(rows) / across), min(across, len(rows))
    figure = blank(max(across, 2.6) * _PANEL, down * (_PANEL + 0.35) + 1.15)
    main = [row for row in rows if row[2] is Tone.MAIN] or [row for row in rows if row[2] is Tone.RESULT]
    outlined = main[0] if len(main) == 1 < len(rows) and not any(whole) else None
    for at, (label, subset, tone) in enumerate(rows):
        axes = figure.add_subplot(down, across, at + 1, box_aspect=1)
        window.frame(axes)
        window.draw(axes, subset, tone)
        if outlined and tone is not outlined[2] and isinstance(window, Area):
            window.outline(axes, outlined[1], color=Tone.MAIN.ink, linewidth=1, linestyle=":")
        mark_pairs(axes, window, sketch.pairs)
        axes.set_title(drawable(folded(label, 32)), **literally(9))
        axes.tick_params(length=2)
    name = outlined[0].partition(" = ")[0] if outlined else ""
    keys = [f"The dotted line is the edge of {'the limit' if name == 'limit' else name}." if name else ""]
    keys.append("▲ witness in c    ▽ witness outside c" if sketch.pairs else "")
    key = "\n".join(filter(None, [window.key, "    ".join(filter(None, keys))]))
    figure.suptitle(drawable(folded(sketch.title, 70)), **literally(11))
    figure.supxlabel(drawable(key), color=GREY, **literally(8))
    return figure
