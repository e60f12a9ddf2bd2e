"""The parts of a graph: a panel with ticks, and a key."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import TypeAlias

from setalg.kernel.records import record
from setalg.render.pictures.lettering import fitted, height_of, width_of
from setalg.render.pictures.shapes import BLACK, GREY, Area, Label, Line, Picture, Shape, Spot, box

TICK = 8.5
"""The size of the labels on an axis."""

Ticks: TypeAlias = Mapping[float, str]
"""The label at each share of an axis."""
Sample: TypeAlias = Callable[[Spot], Shape]
"""What a key shows beside some words, for a spot."""


def crowded(ticks: Ticks, length: float) -> bool:
    """Whether the labels of a level axis would touch, unless they were turned."""
    placed = sorted((share * length, width_of(label, TICK) / 2) for share, label in ticks.items())
    return any(b - a < half + other + 0.03 for (a, half), (b, other) in pairwise(placed))


def room_below(ticks: Ticks, length: float) -> float:
    """The inches that the labels of a level axis take."""
    return 0.12 + (room_beside(ticks) - 0.1 if crowded(ticks, length) else 0.14 * bool(ticks))


def room_beside(ticks: Ticks) -> float:
    """The inches that the labels of an upright axis take."""
    return 0.1 + max((width_of(label, TICK) for label in ticks.values()), default=0)


@record
class Panel:
    """A rectangle of a picture that stands for the unit square, with the second coordinate upwards."""

    picture: Picture
    left: float
    top: float
    width: float
    height: float

    def at(self, across: float, up: float) -> Spot:
        """The spot on the paper for a point of the unit square."""
        return self.left + across * self.width, self.top + (1 - up) * self.height

    def frame(self, ink: str = BLACK) -> None:
        """Draw the four sides."""
        corners = box(*self.at(0, 1), *self.at(1, 0))
        self.picture.add(Line([[*corners, corners[0]]], ink, 0.7))

    def ticks_below(self, ticks: Ticks) -> None:
        """Label the bottom side. Dots stand for a gap, and get no tick."""
        turned, strokes = crowded(ticks, self.width), []
        for share, words in ticks.items():
            x, y = self.at(share, 0)
            strokes += [[(x, y), (x, y + 0.04)]] * (words != "⋯")
            if turned:
                self.picture.add(Label((x, y + 0.08), words, TICK, across="right", turned=True))
            else:
                self.picture.add(Label((x, y + 0.06), words, TICK, down="top"))
        self.picture.add(Line(strokes, width=0.7))

    def ticks_beside(self, ticks: Ticks) -> None:
        """Label the left side."""
        spots = {self.at(0, share): words for share, words in ticks.items()}
        self.picture.add(Line([[(x, y), (x - 0.04, y)] for x, y in spots], width=0.7))
        self.picture.add(
            *(Label((x - 0.07, y), words, TICK, across="right") for (x, y), words in spots.items())
        )


def patch(fill: str, ink: str, hatching: tuple[float, ...] = ()) -> Sample:
    """The sample of an area."""
    return lambda at: Area(
        [box(at[0] - 0.13, at[1] - 0.06, at[0] + 0.13, at[1] + 0.06)], fill, ink, 0.7, (), hatching
    )


def stroke(ink: str, dashes: tuple[float, ...] = ()) -> Sample:
    """The sample of a line."""
    return lambda at: Line([[(at[0] - 0.13, at[1]), (at[0] + 0.13, at[1])]], ink, 1.3, dashes)


def add_key(picture: Picture, entries: Sequence[tuple[Sample, str]]) -> None:
    """Add samples with their meanings at the bottom, in as many centred rows as they need."""
    rows: list[list[tuple[Sample, str, float]]] = [[]]
    for sample, meaning in entries:
        words = fitted(meaning, picture.width - 0.7, TICK)
        width = width_of(words, TICK) + 0.5
        if sum(taken for *_, taken in rows[-1]) + width > picture.width - 0.1:
            rows.append([])
        rows[-1].append((sample, words, width))
    for row in filter(None, rows):
        height = max(height_of(words, TICK) for _, words, _ in row)
        x, y = (
            (picture.width - sum(taken for *_, taken in row)) / 2,
            picture.reserve(height + 0.07) + height / 2,
        )
        for sample, words, width in row:
            picture.add(sample((x + 0.2, y)), Label((x + 0.39, y), words, TICK, GREY, "left"))
            x += width
