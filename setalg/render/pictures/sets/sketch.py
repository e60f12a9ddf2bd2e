"""What a picture of sets shows: labelled sets, and pairs of points across the concept."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum
from typing import Any, TypeAlias

from setalg.kernel.values.domain import Domain, Point, Subset
from setalg.render.pictures.canvas import ALERT, GREY, INK, TINT

Pair: TypeAlias = tuple[Point, Point]
"""A point in the concept, and one outside it."""

POINTS_KEY = "A large mark is a point of the set, and a small dot is a point outside it."


class Tone(Enum):
    """The part that a set plays: its ink, the fill of its area, its hatching and its marker."""

    MAIN = (INK, TINT, None, "o")
    OTHER = (GREY, "#d9d9d9", None, "o")
    RESULT = (INK, "white", "////", "s")
    ERROR = (ALERT, "#fbe3d6", "xxxx", "X")
    CUT = (ALERT, "#fbe3d6", None, "D")
    ABSENT = (GREY, "white", "-----", "")

    def __init__(self, ink: str, fill: str, hatch: str | None, marker: str) -> None:
        self.ink, self.fill, self.hatch, self.marker = ink, fill, hatch, marker


@dataclass(frozen=True)
class Row:
    """A set with its label. Without a set it is a gap, which stands for rows that are left out."""

    label: str
    subset: Subset | None
    tone: Tone = Tone.OTHER


@dataclass(frozen=True)
class Sketch:
    """Sets of one domain. The window onto it is fitted to the rows, the pairs and the `anchors`.

    Sketches that differ only in which of their sets are rows and which are `offstage` share their window.
    Room is kept for the `offstage_labels`, so that the axis stays in place under a slider.
    """

    domain: Domain
    title: str
    rows: tuple[Row, ...]
    pairs: tuple[Pair, ...] = ()
    anchors: tuple[Point, ...] = ()
    offstage: tuple[Subset, ...] = ()
    offstage_labels: tuple[str, ...] = ()

    @property
    def subsets(self) -> list[Subset]:
        """All the sets that the window should suit, the most important first."""
        return list(dict.fromkeys([*self.offstage, *(row.subset for row in self.rows if row.subset)]))

    @property
    def points(self) -> list[Point]:
        """The points of the pairs."""
        return [point for pair in self.pairs for point in pair]


def witness_style(inside: bool) -> dict[str, Any]:
    """A full triangle for a witness in the concept, and a hollow one for a witness outside."""
    shape = {"marker": "^", "mfc": ALERT} if inside else {"marker": "v", "mfc": "white"}
    return shape | {"mec": ALERT if inside else "black", "ms": 7, "linestyle": "", "zorder": 6}
