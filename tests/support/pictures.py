"""Reading a picture back, as its reader would."""

from fractions import Fraction
from itertools import combinations

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg

from setalg.api.questions import evaluator_for
from setalg.render.pictures.figures import figure_of
from setalg.render.pictures.panels import TICK
from setalg.render.pictures.shapes import BLACK, NARROW, WHITE, WIDE, Area, Label, Line, Marks
from setalg.teaching.drawing import SCENES
from setalg.teaching.problem import Problem


def scene(name, source=None, **definitions):
    return SCENES[name](Problem(evaluator_for(source, definitions)))


def drawn(name, source=None, **definitions):
    return scene(name, source, **definitions).picture(WIDE)


def shapes(picture, kind):
    return [shape for shape in picture.shapes if isinstance(shape, kind)]


def words(picture):
    """Every text of the picture that is not empty, on one line each."""
    return [label.words.replace("\n", " ") for label in shapes(picture, Label) if label.words]


def layout_faults(layout):
    """At both widths: the texts that the edge cuts off, and the pairs that overlap, as matplotlib measures them."""
    faults = []
    for room in (WIDE, NARROW):
        figure = figure_of(layout(room))
        renderer = FigureCanvasAgg(figure).get_renderer()
        texts = [text for text in figure.axes[0].texts if text.get_text().strip()]
        boxes = [(text.get_text(), text.get_window_extent(renderer).padded(-1.5)) for text in texts]
        faults += [said for said, box in boxes if not all(figure.bbox.contains(*at) for at in box.corners())]
        faults += [(a, b) for (a, first), (b, second) in combinations(boxes, 2) if first.overlaps(second)]
    return faults


def _level_ticks(picture):
    labels = (one for one in shapes(picture, Label) if one.size == TICK and one.ink == BLACK)
    return [one for one in labels if one.turned or one.down == "top"]


def ticks(picture):
    """The place of each label on the axis of a picture of rows."""
    return {label.words.replace("−", "-"): label.spot[0] for label in _level_ticks(picture)}


def row_marks(picture, start):
    """The large marks in the row whose label starts so: each is its tick, its shape and whether it is full."""
    places = ticks(picture)
    height = next(one for one in shapes(picture, Label) if one.words.startswith(start)).spot[1]
    return {
        (
            next((tick for tick, place in places.items() if abs(place - x) < 1e-9), None),
            marks.marker,
            marks.fill != WHITE,
        )
        for marks in shapes(picture, Marks)
        for x, y in marks.spots
        if y == height and marks.size > 2
    }


def bar_heights(picture):
    """The bars of a graph in order, measured on its upright axis."""
    scale = _scale([one for one in shapes(picture, Label) if one.across == "right" and not one.turned], 1)
    bars = (area.loops[0] for area in shapes(picture, Area) if area.edge == 0.8 and len(area.loops[0]) == 4)
    return [round(np.polyval(scale, min(y for _, y in bar)), 6) for bar in bars]


def _scale(labels, axis):
    """The linear map from the paper to the numbers on an axis."""
    values = [float(Fraction(label.words.replace("−", "-"))) for label in labels]
    return np.polyfit([label.spot[axis] for label in labels], values, 1)


def plane_scales(picture):
    """The maps from the paper to the two coordinates of a picture with one panel, by its own ticks."""
    beside = [one for one in shapes(picture, Label) if one.across == "right" and not one.turned]
    return _scale(_level_ticks(picture), 0), _scale(beside, 1)


def shade_at(picture, point):
    """How dark matplotlib paints a picture with one panel at a point, from 0 to 255."""
    figure = figure_of(picture)
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    x, y = (
        (value - start) / slope for value, (slope, start) in zip(point, plane_scales(picture), strict=True)
    )
    return 255 - int(
        np.asarray(canvas.buffer_rgba())[round(y * figure.dpi), round(x * figure.dpi), :3].mean()
    )


def edges(picture, *, solid):
    """The vertices of the solid or the dashed edges of the sets in a plane."""
    lines = [line for line in shapes(picture, Line) if line.width == 1.3 and bool(line.dashes) != solid]
    return np.array([spot for line in lines for stroke in line.strokes for spot in stroke])
