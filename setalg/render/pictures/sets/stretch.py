"""Sets of rationals or reals, as bars over a stretch of the number line."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import groupby, islice, pairwise, takewhile
from typing import TYPE_CHECKING, Any

import numpy as np

from setalg.errors import InputError
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import Exists, Formula, map_atoms, truth
from setalg.kernel.logic.terms import Number, Var
from setalg.kernel.values.domain import Point, Subset
from setalg.kernel.values.operations import is_rationality_test
from setalg.render.pictures.canvas import GREY, PALE, width_of, write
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
from setalg.solve.iteration import members
from setalg.solve.line.form import BOTTOM, TOP, Cut, Line, Span
from setalg.solve.line.from_condition import line_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes

LENGTH, TICK = 5.6, 8.5
"""The inches of an axis, and the points of its labels."""
_SAMPLES, _DOTS, _SPANS, _MARKS = 600, 60, 200, 20
_SHORT = 0.03
"""The share of the axis below which a bar gets small ends, so that they do not hide it."""


class Stretch:
    """The part of a dense axis where the sets of a sketch change."""

    upright = True

    def __init__(self, sketch: Sketch) -> None:
        witnesses, first, domain, *others = (group[:_MARKS] for group in landmarks(sketch, 0, [(0,)]))
        marks = [*first, *domain, *(value for group in others for value in group)]
        marks += [point[0] for point in sketch.anchors if len(set(marks)) < 2]
        witnesses = _near(witnesses, marks)
        self._ruler = ruler_for(marks, witnesses)
        self.ticks: dict[float, str] = {}
        fillers = round_numbers(*self._ruler.knots) if len(set(marks)) < 2 and self._ruler.to_scale else []
        for mark in dict.fromkeys([*first, *domain, *witnesses, *marks, *fillers]):
            place, label = self._ruler.place(mark), number_label(mark)
            if all(_apart(place, label, *other) for other in self.ticks.items()):
                self.ticks[place] = label
        self.key = "A full end belongs to the set, and a hollow end does not."
        self.key += "" if self._ruler.to_scale else " The axis is not to scale."

    def place(self, point: Point) -> float | None:
        """The share of the axis that lies to the left of a point, if that is in the window."""
        return place if 0 <= (place := self._ruler.place(point[0])) <= 1 else None

    def draw(self, axes: Axes, paper: Callable[[float], float], y: float, subset: Subset, tone: Tone) -> None:
        """One row: exact if the set is a union of intervals, and otherwise with a remark on what it shows."""
        row = _Row(axes, paper, y, self._ruler, subset, tone.ink)
        remark = next(
            (said for way in (row.exact, row.sampled, row.listed) if (said := way()) is not None), None
        )
        if remark is None:
            write(axes, paper(0.5), y, "(this set cannot be drawn)", 8.5, color=GREY, style="italic")
        else:
            row.baseline()
            write(axes, paper(1), y - 0.14, remark, 7.5, color=GREY, ha="right")


def _near(witnesses: list[Number], marks: Sequence[Number]) -> list[Number]:
    """The first pairs of witnesses, as long as they do not stretch the axis much further than the very first."""

    def span(count: int) -> Fraction:
        values = [rational(value) for value in (*marks, *witnesses[:count])]
        return max(values) - min(values)

    return witnesses[: max((n for n in range(2, len(witnesses) + 1, 2) if span(n) <= 3 * span(2)), default=0)]


def _apart(place: float, label: str, other_place: float, other_label: str) -> bool:
    return abs(place - other_place) * LENGTH > width_of(f"{label}    {other_label}", TICK) / 2


def _supposing(formula: Formula, variable: Var, *, rational: bool) -> Line | None:
    """The condition as it reads for the rational points, or for the irrational ones."""

    def settled(atom: Formula) -> Formula:
        if isinstance(atom, Exists) and is_rationality_test(atom, variable):
            return truth(atom.holds == rational)
        return atom

    return line_of(map_atoms(formula, settled), variable)


@dataclass(frozen=True)
class _Row:
    """The ways to draw one set. Each gives its remark, or None if it does not apply."""

    axes: Axes
    paper: Callable[[float], float]
    y: float
    ruler: Ruler
    subset: Subset
    ink: str

    @property
    def _variable(self) -> Var:
        return self.subset.domain.variables[0]

    def _bar(self, start: float, end: float, **look: Any) -> None:
        look = {"color": self.ink, "lw": 4, "solid_capstyle": "butt", **look}
        self.axes.plot([self.paper(start), self.paper(end)], [self.y] * 2, **look)

    def _dot(self, place: float, marker: str = "o", *, full: bool = True, size: float = 7) -> None:
        fill = self.ink if full else "white"
        self.axes.plot(self.paper(place), self.y, marker, mec=self.ink, mfc=fill, ms=size, zorder=4 + full)

    def _spans(self, numbers: Line) -> Iterator[Span]:
        """The intervals in the window, cut to it."""
        start, end = Cut(0, self.ruler.knots[0]), Cut(0, self.ruler.knots[-1])
        for first, last in takewhile(lambda span: span[0] < end, numbers.spans(start)):
            yield first, min(last, end)

    def baseline(self) -> None:
        """A pale line where the domain lies."""
        numbers = line_of(self.subset.domain.formula, self._variable)
        spans = [] if numbers is None else islice(self._spans(numbers), _SPANS)
        for ends in [[self.ruler.place(cut.value) for cut in span] for span in spans] or [[0, 1]]:
            self._bar(*ends, color=PALE, lw=0.7, zorder=1)

    def exact(self) -> str | None:
        """Intervals. One that holds only its rationals, or only its irrationals, is broken up."""
        rationals, others = (
            _supposing(self.subset.inside, self._variable, rational=r) for r in (True, False)
        )
        if rationals is None or others is None:
            return None
        parts = {
            "": (rationals & others, "-"),
            "dotted: rational points only": (rationals - others, (0, (0.4, 0.6))),
            "dashed: irrational points only": (others - rationals, (0, (2, 0.5))),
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

    def _interval(self, numbers: Line, ends: tuple[Number, Number], dashes: Any, size: float) -> None:
        first, last = ends
        if first == last and not held(self.subset, (first,)):
            return
        start, end = self.ruler.place(first), self.ruler.place(last)
        self._bar(start, end, linestyle=dashes)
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
            write(self.axes, self.paper(-0.018), self.y, "⋯", 9, color=self.ink)
        if numbers.first(high) != TOP != (~numbers).first(high):
            write(self.axes, self.paper(1.022), self.y, "⋯", 9, color=self.ink)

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
