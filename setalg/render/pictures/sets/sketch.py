"""What a picture of sets shows: labelled sets, and pairs of points across the concept."""

from __future__ import annotations

from enum import Enum
from typing import TypeAlias

from setalg.kernel.records import record
from setalg.kernel.values.domain import Domain, Point, Subset
from setalg.render.pictures.panels import Sample
from setalg.render.pictures.shapes import ALERT, BLACK, GREY, INK, TINT, WHITE, Marker, Marks, Spot

Pair: TypeAlias = tuple[Point, Point]
"""A point in the concept, and one outside it."""

POINTS_KEY = "A large mark is a point of the set, and a small dot is a point outside it."


class Tone(Enum):
    """The part that a set plays: its ink, the fill of its area, its hatching and its marker."""

    MAIN = (INK, TINT, (), "o")
    OTHER = (GREY, "#d9d9d9", (), "o")
    RESULT = (INK, WHITE, (45,), "s")
    ERROR = (ALERT, "#fbe3d6", (45, 135), "X")
    CUT = (ALERT, "#fbe3d6", (), "D")
    ABSENT = (GREY, WHITE, (0,), "o")

    def __init__(self, ink: str, fill: str, hatching: tuple[float, ...], marker: Marker) -> None:
        self.ink, self.fill, self.hatching, self.marker = ink, fill, hatching, marker


@record
class Row:
    """A set with its label. Without a set it is a gap, which stands for rows that are left out."""

    label: str
    subset: Subset | None
    tone: Tone = Tone.OTHER


@record
class Sketch:
    """Sets of one domain. The window onto it is fitted to the rows, the pairs and the `anchors`.

    Sketches that differ only in which of their sets are rows and which are `offstage` share their window.
    Room is kept for the `offstage_labels`, so that the axis stays in place under a slider.
    The points of the `sample` are marked on every set.
    """

    domain: Domain
    title: str
    rows: tuple[Row, ...]
    pairs: tuple[Pair, ...] = ()
    anchors: tuple[Point, ...] = ()
    offstage: tuple[Subset, ...] = ()
    offstage_labels: tuple[str, ...] = ()
    sample: tuple[Point, ...] = ()

    @property
    def subsets(self) -> list[Subset]:
        """All the sets that the window should suit, the most important first."""
        return list(dict.fromkeys([*self.offstage, *(row.subset for row in self.rows if row.subset)]))

    @property
    def points(self) -> list[Point]:
        """The points of the pairs and of the sample."""
        return [*(point for pair in self.pairs for point in pair), *self.sample]


def witness_mark(spot: Spot, inside: bool) -> Marks:
    """A full triangle for a witness in the concept, and a hollow one for a witness outside."""
    return Marks([spot], "^", 7, ALERT, layer=4.5) if inside else Marks([spot], "v", 7, BLACK, WHITE, 4.5)


def sample_mark(spot: Spot, inside: bool) -> Marks:
    """A full diamond for a point of the sample that a set holds, and a hollow one for any other."""
    return Marks([spot], "D", 5.5, ALERT, ALERT if inside else WHITE, 4.5)


WITNESS_KEY: list[tuple[Sample, str]] = [
    (lambda spot: witness_mark(spot, True), "witness in c"),
    (lambda spot: witness_mark(spot, False), "witness outside c"),
]
SAMPLE_KEY: list[tuple[Sample, str]] = [
    (lambda spot: sample_mark(spot, True), "labelled 1"),
    (lambda spot: sample_mark(spot, False), "labelled 0"),
]
