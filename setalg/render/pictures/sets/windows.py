"""Windows onto sets of pairs: dots on a lattice, and shaded areas where a coordinate is dense."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

import numpy as np

from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import FALSE, TRUE, Formula, free_variables, negate
from setalg.kernel.logic.terms import Number, Sort, Var
from setalg.kernel.values.domain import Domain, Point, Subset
from setalg.render.pictures.contours import Values, contours, thinned
from setalg.render.pictures.lettering import fitted
from setalg.render.pictures.panels import Panel
from setalg.render.pictures.sets.evaluation import FAR, THIN, Grid, held
from setalg.render.pictures.sets.rulers import (
    columns,
    coordinate_label,
    in_turn,
    landmarks,
    rational,
    round_numbers,
)
from setalg.render.pictures.sets.sketch import POINTS_KEY, Sketch, Tone
from setalg.render.pictures.shapes import DASHED, GREY, WHITE, Area, Label, Line, Marks, Spot, backed, box

_PIXELS, _STRIPS, _LATTICE = 241, 30, 10
_NONE_HERE = "no point in this window"


def _remark(panel: Panel, words: str) -> None:
    words = fitted(words, panel.width - 0.1, 8.5, 3)
    panel.picture.add(*backed(Label(panel.at(0.5, 0.8), words, 8.5, GREY, face="italic")))


def _on_paper(panel: Panel, line: Values) -> list[Spot]:
    """The spots of a line through pixels."""
    return [panel.at(*vertex) for vertex in (thinned(line) / (_PIXELS - 1)).tolist()]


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

    def _share(self, axis: int, column: float) -> float:
        return (column + 0.7) / (len(self._rulers[axis]) + 0.4)

    def place(self, point: Point) -> tuple[float, ...] | None:
        """Where in the unit square a point is drawn, if it is in the window."""
        places = [
            self._share(axis, column)
            for axis, ruler in enumerate(self._rulers)
            for column, n in enumerate(ruler)
            if n == point[axis]
        ]
        return tuple(places) if len(places) == len(point) else None

    def ticks(self, axis: int) -> dict[float, str]:
        """The label at each share of an axis."""
        ruler = enumerate(self._rulers[axis])
        return {self._share(axis, column): coordinate_label(self._domain, axis, n) for column, n in ruler}

    def background(self, panel: Panel) -> None:
        """Grey the strips where integers are left out."""
        for axis, ruler in enumerate(self._rulers):
            for gap in (column for column in range(1, len(ruler) - 1) if ruler[column] is None):
                low, high = self._share(axis, gap - 0.25), self._share(axis, gap + 0.25)
                first, last = ((0, high), (1, low)) if axis else ((low, 1), (high, 0))
                panel.picture.add(Area([box(*panel.at(*first), *panel.at(*last))], "#ececec", edge=0))

    def draw(self, panel: Panel, subset: Subset, tone: Tone) -> None:
        """Mark each point of the window."""
        across, up = ([(at, n) for at, n in enumerate(ruler) if n is not None] for ruler in self._rulers)
        spots: dict[bool | None, list[Spot]] = {True: [], False: [], None: []}
        for (i, x), (j, y) in ((first, second) for first in across for second in up):
            if held(Subset(self._domain, TRUE), (x, y)) is not False:
                spots[held(subset, (x, y))].append(panel.at(self._share(0, i), self._share(1, j)))
        size = min(6, 3 * panel.width)
        panel.picture.add(
            Marks(spots[True], tone.marker, size, tone.ink), Marks(spots[False], "o", 1, "#999999")
        )
        panel.picture.add(*(Label(spot, "?", 8.5, GREY) for spot in spots[None]))
        if not spots[True] and not spots[None] and subset.formula != FALSE:
            _remark(panel, _NONE_HERE)


class Plane:
    """A window onto pairs with a rational or real coordinate, mapped onto the unit square.

    An integer coordinate is shown as strips, if few of its values are in the window.
    """

    def __init__(self, domain: Domain, ranges: Sequence[tuple[Fraction, Fraction]]) -> None:
        self._domain, self._box = domain, ranges
        self._cut = any(variable.sort is not Sort.Z for variable in free_variables(domain.formula))
        self.key = "A solid edge belongs to the set, and a dashed edge does not."
        self.key += " The ruled area is outside X." * self._cut
        steps = np.linspace(0, 1, _PIXELS)
        units = dict(zip(domain.variables, np.meshgrid(steps, steps), strict=True))
        moved: dict[Var, Number] = {}
        self._strips = np.full((_PIXELS, _PIXELS), -FAR)
        for variable, (low, high) in zip(domain.variables, ranges, strict=True):
            moved[variable] = variable.term * (high - low) + low
            if variable.sort is Sort.Z:
                offsets = units[variable] * float(min(high - low, Fraction(10**300))) + float(low % 1)
                units[variable], moved[variable] = np.round(offsets), variable.term + math.floor(low)
                if high - low < _STRIPS:
                    self._strips = (
                        np.abs(offsets - np.round(offsets)) / float(high - low) * _PIXELS - 1.6 * THIN
                    )
                else:
                    self.key += " The integers are too close together to be drawn apart."
        self._grid = Grid(moved, units)

    def place(self, point: Point) -> tuple[float, ...] | None:
        """Where in the unit square a point is drawn, if it is in the window."""
        shares = [(rational(v) - low) / (high - low) for v, (low, high) in zip(point, self._box, strict=True)]
        return tuple(map(float, shares)) if all(0 <= share <= 1 for share in shares) else None

    def ticks(self, axis: int) -> dict[float, str]:
        """The label at each share of an axis."""
        (low, high), own = self._box[axis], self._domain.axes[axis]
        values = round_numbers(low, high, whole=own.sort is Sort.Z)
        return {
            float((value - low) / (high - low)): coordinate_label(self._domain, axis, value)
            for value in values
            if not own.names or 0 <= value < len(own.names)
        }

    def background(self, panel: Panel) -> None:
        """Rule what is outside the domain."""
        if self._cut:
            self.shade(panel, negate(self._domain.formula), Tone.ABSENT)

    def draw(self, panel: Panel, subset: Subset, tone: Tone) -> None:
        """Shade the set, and draw its edge."""
        if (field := self.shade(panel, subset.inside, tone)) is None:
            _remark(panel, "this set cannot be drawn")
        elif field.min() >= 0:
            if subset.formula != FALSE:
                _remark(panel, _NONE_HERE)
        elif field.max() > 0:
            belongs = np.sign(field - self._field(subset.inside, 1e-3))
            self._edges(panel, field, np.where(np.abs(field) < 1, belongs, 0), tone)

    def shade(self, panel: Panel, formula: Formula, tone: Tone) -> Values | None:
        """Fill the area of a condition, and give its distances. None if it cannot be drawn."""
        field = budget.attempt(lambda: self._field(formula))
        if field is not None and field.min() < 0:
            # With a rim of pixels outside the set, every edge is a closed loop.
            loops = [_on_paper(panel, loop - 1) for loop in contours(np.pad(field, 1, constant_values=1e9))]
            # A pale strip would be too thin to see.
            fill = tone.ink if self._strips.max() > 0 and tone is not Tone.ABSENT else tone.fill
            panel.picture.add(Area(loops, fill, tone.ink, edge=0, hatching=tone.hatching))
        return field

    def outline(
        self, panel: Panel, subset: Subset, ink: str, width: float = 1, dashes: tuple[float, ...] = ()
    ) -> None:
        """Draw the edge of a set in one style, also where it runs outside the domain."""
        if (field := budget.attempt(lambda: self._field(subset.formula))) is not None:
            panel.picture.add(Line([_on_paper(panel, line) for line in contours(field)], ink, width, dashes))

    def _field(self, formula: Formula, slack: float = 1e-6) -> Values:
        return np.asarray(np.maximum(self._grid.distances(formula, slack), self._strips))

    def _edges(self, panel: Panel, field: Values, belongs: Values, tone: Tone) -> None:
        """The edge, solid where `belongs` is 1, dashed where it is -1, and without a line where it is 0.

        A loop of a few pixels is a point, or a point left out.
        """

        def dot(pixels: Values, *, full: bool) -> None:
            spot = panel.at(*(pixels.mean(axis=0) / (_PIXELS - 1)).tolist())
            panel.picture.add(Marks([spot], "o", 5.5, tone.ink, tone.ink if full else WHITE))

        for loop in contours(field):
            across, up = np.round(loop.T).astype(int)
            centre = field[round(up.mean()), round(across.mean())]
            if max(np.ptp(across), np.ptp(up)) <= 3 * THIN and abs(centre) > THIN / 2:
                dot(loop, full=centre < 0)
                continue
            kinds = belongs[up, across]
            starts = [0, *(np.flatnonzero(kinds[1:] != kinds[:-1]) + 1)]
            for start, end in zip(starts, [*starts[1:], len(loop)], strict=True):
                part, closed = loop[start : end + 1], kinds[start] > 0
                if kinds[start] and end - start <= 5 * THIN and self._strips.max() > 0:
                    # The end of a strip is too short to show dashes.
                    dot(part, full=closed)
                elif kinds[start]:
                    panel.picture.add(Line([_on_paper(panel, part)], tone.ink, 1.3, () if closed else DASHED))
