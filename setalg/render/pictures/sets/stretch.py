"""Sets of rationals or reals, as bars over a stretch of the number line."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import groupby, islice, pairwise, takewhile

import numpy as np

from setalg.errors import InputError
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import Exists, Formula, map_atoms, truth
from setalg.kernel.logic.terms import Number, Var
from setalg.kernel.records import record
from setalg.kernel.values.domain import Point, Subset
from setalg.kernel.values.operations import is_rationality_test
from setalg.render.pictures import shapes
from setalg.render.pictures.lettering import width_of
from setalg.render.pictures.panels import TICK, Panel
from setalg.render.pictures.sets.evaluation import Grid, held
from setalg.render.pictures.sets.rulers import (
    Ruler,
    landmarks,
    number_label,
    rational,
    round_numbers,
    ruler_for,
)
from setalg.render.pictures.sets.sketch import Sketch, Tone
from setalg.render.pictures.shapes import GREY, PALE, WHITE, Label, Marker, Marks
from setalg.solve.iteration import members
from setalg.solve.line.form import BOTTOM, TOP, Cut, Line, Span
from setalg.solve.line.from_condition import line_of

_SAMPLES, _DOTS, _SPANS, _MARKS = 600, 60, 200, 20
_SHORT = 0.03
"""The share of the axis below which a bar gets small ends, so that they do not hide it."""


class Stretch:
    """The part of a dense axis where the sets of a sketch change."""

    def __init__(self, sketch: Sketch, length: float) -> None:
        witnesses, first, domain, *others = (group[:_MARKS] for group in landmarks(sketch, 0, [(0,)]))
        marks = [*first, *domain, *(value for group in others for value in group)]
        marks += [point[0] for point in sketch.sample]
        marks += [point[0] for point in sketch.anchors if len(set(marks)) < 2]
        witnesses = _near(witnesses, marks)
        self._ruler = ruler_for(marks, witnesses)
        self.ticks: dict[float, str] = {}
        fillers = round_numbers(*self._ruler.knots) if len(set(marks)) < 2 and self._ruler.to_scale else []
        for mark in dict.fromkeys([*first, *domain, *witnesses, *marks, *fillers]):
            place, label = self._ruler.place(mark), number_label(mark)
            if all(_apart(abs(place - at) * length, label, other) for at, other in self.ticks.items()):
                self.ticks[place] = label
        self.key = "A full end belongs to the set, and a hollow end does not."
        self.key += "" if self._ruler.to_scale else " The axis is not to scale."

    def place(self, point: Point) -> float | None:
        """The share of the axis that lies to the left of a point, if that is in the window."""
        return place if 0 <= (place := self._ruler.place(point[0])) <= 1 else None

    def draw(self, panel: Panel, subset: Subset, tone: Tone) -> None:
        """One row: exact if the set is a union of intervals, and otherwise with a remark on what it shows."""
        row = _Row(panel, self._ruler, subset, tone.ink)
        remark = next(
            (said for way in (row.exact, row.sampled, row.listed) if (said := way()) is not None), None
        )
        if remark is None:
            panel.picture.add(Label(panel.at(0.5, 0), "(this set cannot be drawn)", 8.5, GREY, face="italic"))
        else:
            row.baseline()
            x, y = panel.at(1, 0)
            panel.picture.add(Label((x, y + 0.14), remark, 8, GREY, "right"))


def _near(witnesses: list[Number], marks: Sequence[Number]) -> list[Number]:
    """The first pairs of witnesses, as long as they do not stretch the axis much further than the very first."""

    def span(count: int) -> Fraction:
        values = [rational(value) for value in (*marks, *witnesses[:count])]
        return max(values) - min(values)

    return witnesses[: max((n for n in range(2, len(witnesses) + 1, 2) if span(n) <= 3 * span(2)), default=0)]


def _apart(distance: float, label: str, other: str) -> bool:
    return distance > width_of(f"{label}    {other}", TICK) / 2


def _supposing(formula: Formula, variable: Var, *, rational: bool) -> Line | None:
    """The condition as it reads for the rational points, or for the irrational ones."""

    def settled(atom: Formula) -> Formula:
        if isinstance(atom, Exists) and is_rationality_test(atom, variable):
            return truth(atom.holds == rational)
        return atom

    return line_of(map_atoms(formula, settled), variable)


@record
class _Row:
    """The ways to draw one set. Each gives its remark, or None if it does not apply."""

    panel: Panel
    ruler: Ruler
    subset: Subset
    ink: str

    @property
    def _variable(self) -> Var:
        return self.subset.domain.variables[0]

    def _bar(self, start: float, end: float, dashes: tuple[float, ...] = ()) -> None:
        ends = [self.panel.at(start, 0), self.panel.at(end, 0)]
        self.panel.picture.add(shapes.Line([ends], self.ink, 4, dashes))

    def _dot(self, place: float, marker: Marker = "o", *, full: bool = True, size: float = 7) -> None:
        fill = self.ink if full else WHITE
        self.panel.picture.add(Marks([self.panel.at(place, 0)], marker, size, self.ink, fill, 3 + full))

    def _dots(self, place: float) -> None:
        self.panel.picture.add(Label(self.panel.at(place, 0), "⋯", 9, self.ink))

    def _spans(self, numbers: Line) -> Iterator[Span]:
        """The intervals in the window, cut to it."""
        start, end = Cut(0, self.ruler.knots[0]), Cut(0, self.ruler.knots[-1])
        for first, last in takewhile(lambda span: span[0] < end, numbers.spans(start)):
            yield first, min(last, end)

    def baseline(self) -> None:
        """A pale line where the domain lies."""
        numbers = line_of(self.subset.domain.formula, self._variable)
        spans = [] if numbers is None else islice(self._spans(numbers), _SPANS)
        places = [[self.ruler.place(cut.value) for cut in span] for span in spans] or [[0, 1]]
        strokes = [[self.panel.at(end, 0) for end in ends] for ends in places]
        self.panel.picture.add(shapes.Line(strokes, PALE, 0.7, layer=1))

    def exact(self) -> str | None:
        """Intervals. One that holds only its rationals, or only its irrationals, is broken up."""
        rationals, others = (
            _supposing(self.subset.inside, self._variable, rational=r) for r in (True, False)
        )
        if rationals is None or others is None:
            return None
        parts: dict[str, tuple[Line, tuple[float, ...]]] = {
            "": (rationals & others, ()),
            "dotted: rational points only": (rationals - others, (0.4, 0.6)),
            "dashed: irrational points only": (others - rationals, (2, 0.5)),
        }
        remarks = []
        for remark, (numbers, dashes) in parts.items():
            spans = list(islice(self._spans(numbers), _SPANS + 1))
            size = min(7, 180 / max(len(spans), 1))
            for first, last in spans[:_SPANS]:
                self._interval(numbers, (first.value, last.value), dashes, size)
            remarks += [remark] * any(first.value != last.value for first, last in spans)
            remarks += [f"only {_SPANS} of its pieces are drawn"] * (len(spans) > _SPANS)
        self._beyond(rationals | others)
        return "; ".join(filter(None, remarks))

    def _interval(
        self, numbers: Line, ends: tuple[Number, Number], dashes: tuple[float, ...], size: float
    ) -> None:
        first, last = ends
        if first == last and not held(self.subset, (first,)):
            return
        start, end = self.ruler.place(first), self.ruler.place(last)
        self._bar(start, end, dashes)
        low, high = self.ruler.knots[0], self.ruler.knots[-1]
        for value, place in ((first, start), (last, end)):
            if value not in (low, high):
                size = min(size, 4) if first != last and end - start < _SHORT else size
                self._dot(place, full=bool(held(self.subset, (value,))), size=size)
            elif value == low and (~numbers).last(Cut(0, low)) == BOTTOM:
                self._dot(0, "<")
            elif value == high and (~numbers).first(Cut(0, high)) == TOP:
                self._dot(1, ">")

    def _beyond(self, numbers: Line) -> None:
        """Dots on each side where the set goes on, but not as one ray."""
        low, high = Cut(0, self.ruler.knots[0]), Cut(0, self.ruler.knots[-1])
        if numbers.last(low) != BOTTOM != (~numbers).last(low):
            self._dots(-0.11 / self.panel.width)
        if numbers.first(high) != TOP != (~numbers).first(high):
            self._dots(1 + 0.11 / self.panel.width)

    def sampled(self) -> str | None:
        """Any condition without a quantifier, in floating point."""
        x, bars = self._variable, []
        for (low, high), (start, end) in zip(
            pairwise(self.ruler.knots), pairwise(self.ruler.places), strict=True
        ):
            units = np.linspace(0, 1, 2 + int(_SAMPLES * (end - start)))
            grid = Grid({x: x.term * (high - low) + low}, {x: units})
            if (field := budget.attempt(partial(grid.distances, self.subset.inside))) is None:
                return None
            pixels = zip(field < 0, float(start) + units * float(end - start), strict=True)
            bars += [[place for _, place in run] for inside, run in groupby(pixels, lambda p: p[0]) if inside]
        for places in bars:
            self._bar(places[0], places[-1] + 1 / _SAMPLES)
        return "approximate"

    def listed(self) -> str | None:
        """The first points of a countable set."""
        try:
            values = budget.attempt(lambda: list(islice(members(self.subset), _DOTS)), budget.SECOND)
        except InputError:
            return None
        for place in (self.ruler.place(value) for (value,) in values or ()):
            if 0 <= place <= 1:
                self._dot(place, size=4)
        return None if values is None else f"only its first {_DOTS} points" * (len(values) == _DOTS)
