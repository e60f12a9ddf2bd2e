"""The picture of some sets, in the form that suits their domain."""

from __future__ import annotations

from setalg.kernel.logic.terms import Sort
from setalg.kernel.values.domain import Domain
from setalg.kernel.values.finite import whole
from setalg.kernel.values.words import has_words
from setalg.render.pictures.sets.lines import MOST_COLUMNS, line_picture
from setalg.render.pictures.sets.planes import plane_picture
from setalg.render.pictures.sets.sketch import Sketch
from setalg.render.pictures.sets.word_trees import word_picture
from setalg.render.pictures.shapes import WIDE, Picture


def is_plane(domain: Domain) -> bool:
    """Whether sets are drawn in panels: there are two coordinates, and more than a few scattered points."""
    dense = any(axis.sort is not Sort.Z for axis in domain.axes)
    return len(domain.axes) == 2 and not (dense and whole(domain, MOST_COLUMNS) is not None)


def sets_picture(sketch: Sketch, room: float = WIDE) -> Picture:
    """Panels for a plane, and rows for any other domain. Words are drawn on their tree."""
    if has_words(sketch.domain):
        return word_picture(sketch, room)
    return plane_picture(sketch, room) if is_plane(sketch.domain) else line_picture(sketch, room)
