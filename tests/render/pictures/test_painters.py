"""The two painters of a picture, and the geometry that they share."""

from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

from setalg.render.pictures.contours import contours, thinned
from setalg.render.pictures.figures import FORMATS, figure_of, rendered
from setalg.render.pictures.lettering import fitted, width_of
from setalg.render.pictures.shapes import BLACK, WHITE, Area, Label, Line, Marks, Picture, box
from setalg.render.pictures.svg import svg_file, svg_of
from tests.support.pictures import layout_faults
from tests.support.programs import NAMES


def sheet(*shapes):
    return Picture(2, 2, list(shapes))


def test_a_loop_within_a_loop_is_a_hole_whichever_way_it_runs():
    for inner in (box(0.6, 0.6, 1.4, 1.4), box(0.6, 0.6, 1.4, 1.4)[::-1]):
        canvas = FigureCanvasAgg(figure_of(sheet(Area([box(0.1, 0.1, 1.9, 1.9), inner], BLACK))))
        canvas.draw()
        assert [np.asarray(canvas.buffer_rgba())[100, x, 0] for x in (3, 35, 100)] == [255, 0, 255]


def test_hatching_fills_an_area_evenly_and_spares_its_hole():
    ring = Area([box(0, 0, 2, 2), box(0.5, 0.5, 1.5, 1.5)], WHITE, edge=0, hatching=(45,))
    (hatching,) = ring.lines()
    strokes = np.array(hatching.strokes)
    assert np.hypot(*(strokes[:, 1] - strokes[:, 0]).T).sum() * 0.06 == pytest.approx(3, rel=0.02)
    assert np.abs(strokes.mean(axis=1) - 1).max(axis=1).min() >= 0.5


def test_a_contour_of_a_circle_is_one_closed_loop_and_thinning_keeps_its_radius():
    across, down = np.meshgrid(np.arange(101.0), np.arange(101.0))
    (loop,) = contours(np.hypot(across - 50, down - 40) - 30.2)
    assert (loop[0] == loop[-1]).all()
    assert np.hypot(*(loop - (50, 40)).T) == pytest.approx(30.2, abs=0.05)
    few = thinned(loop)
    assert len(few) < len(loop) / 3
    assert np.hypot(*((few[1:] + few[:-1]) / 2 - (50, 40)).T) == pytest.approx(30.2, abs=0.15)


def test_higher_layers_are_painted_later():
    picture = sheet(Label((1, 1), "top"), Marks([(1, 1)]), Line([[(0, 0), (2, 2)]], layer=9))
    tags = [node.tag.partition("}")[2] for node in ElementTree.fromstring(svg_of(picture))]
    assert tags == ["rect", "path", "text", "path"]


@pytest.mark.parametrize("kind", FORMATS)
def test_a_file_is_the_same_every_time(kind):
    first, second = (rendered(figure_of(sheet(Label((1, 1), "A"))), kind) for _ in range(2))
    assert first == second
    assert first.startswith({"svg": b"<?xml", "png": b"\x89PNG", "pdf": b"%PDF"}[kind])


@pytest.mark.parametrize("name", [*NAMES, "--><script/>", "日本"])
def test_a_name_is_real_text_in_an_svg_and_is_never_markup(name):
    root = ElementTree.fromstring(svg_of(sheet(Label((1, 1), name)), name))
    assert root.get("aria-label") == name
    assert [node.text for node in root.iter()] == [None, None, name]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", [*NAMES, "$\\nonsense{$", "--><script/>", "日本\x1b[2J\ud800\uffff"])
def test_any_name_can_be_saved_by_both_painters(name):
    picture = sheet(Label((1, 1), name))
    for content in (rendered(figure_of(picture), "svg"), svg_file(picture).encode()):
        tags = {node.tag.partition("}")[2] for node in ElementTree.fromstring(content).iter()}
        assert tags <= {"svg", "defs", "style", "g", "path", "use", "clipPath", "rect", "text"}


@pytest.mark.parametrize(
    "words", ["{(x, y) : x² + y² ≤ 1} ∈ H", "Where c lies: case 3", "WWW mmm", "10^30 − 1"]
)
def test_the_width_of_a_text_is_a_close_upper_bound(words):
    figure = figure_of(sheet(Label((1, 1), words, 72)))
    measured = figure.axes[0].texts[0].get_window_extent(FigureCanvasAgg(figure).get_renderer()).width / 100
    assert measured <= width_of(words, 72) <= 1.1 * measured


def test_a_fitted_text_keeps_its_words_within_the_width():
    words = "a tree that exists only in the limit"
    assert fitted(words, 1.2, lines=4).split() == words.split()
    assert width_of(fitted(words, 1.2, lines=4)) <= 1.2 < width_of(words)


def test_the_check_of_layouts_notices_both_faults():
    picture = sheet(*(Label((x, 1), said) for x, said in ((1, "first"), (1.1, "second"), (2, "edge"))))
    assert layout_faults(lambda _: picture) == ["edge", ("first", "second")] * 2
