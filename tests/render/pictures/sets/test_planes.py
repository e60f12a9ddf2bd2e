"""Panels of the plane."""

import numpy as np
import pytest

from setalg import draw
from tests.support.pictures import layout_faults, shade_at, words


def edges(figure, *, solid):
    """The points of the solid or the dashed lines of the first panel, in the unit square."""
    lines = [line for line in figure.axes[0].lines if (line.get_linestyle() == "-") == solid]
    return np.concatenate([line.get_xydata() for line in lines])


def test_a_ring_is_shaded_between_its_circles_and_only_its_open_edge_is_dashed():
    figure = draw("sets", X="R^2", A="{(x, y) : 1 < x^2 + y^2 <= 4}")
    assert shade_at(figure, 0, (1.5, 0)) > 20
    assert shade_at(figure, 0, (0, 0)) == shade_at(figure, 0, (1.8, 1.8)) == 0
    inner, outer = (np.ptp(edges(figure, solid=solid)[:, 0]) for solid in (False, True))
    assert outer / inner == pytest.approx(2, rel=0.03)


def test_a_disc_far_from_the_origin_is_not_lost_to_rounding():
    figure = draw("sets", X="R^2", A="{(x, y) : (x - 10^30)^2 + y^2 <= 1}")
    circle = edges(figure, solid=True)
    radii = np.hypot(*(circle - (circle.min(axis=0) + circle.max(axis=0)) / 2).T)
    assert radii.min() > 0.2
    assert radii.max() - radii.min() < 0.01
    assert "10^30" in words(figure)


def test_a_point_is_a_full_dot_and_a_missing_point_a_hollow_one():
    figure = draw("sets", X="R^2", A="{(0, 0)}", B="X minus {(0, 0)}")
    dots = [[line.get_markerfacecolor() == "white" for line in axes.lines] for axes in figure.axes]
    assert dots == [[False], [True]]


def test_an_edge_at_a_jump_is_claimed_neither_open_nor_closed():
    figure = draw("sets", X="R^2", A="{(x, y) : floor(x) % 2 == 0}")
    assert shade_at(figure, 0, (0.5, 0)) > shade_at(figure, 0, (1.5, 0)) == 0
    assert not figure.axes[0].lines


def test_the_dots_of_a_lattice_are_the_points_of_the_set():
    (axes,) = draw("sets", X="{0..3}^2", A="{(x, y) : x + 1 <= y}").axes
    (marked,) = (line for line in axes.lines if line.get_marker() == "o")
    assert {tuple(point) for point in marked.get_xydata()} == {(x, y) for y in range(4) for x in range(y)}


def test_a_set_outside_the_window_does_not_pass_for_the_empty_set():
    figure = draw("sets", X="R^2", A="[0, 1] x [0, 1]", B="{(x, y) : x >= 1000}", C="{}")
    assert [len(axes.texts) for axes in figure.axes] == [0, 1, 0]
    assert "no point in this window" in words(figure)


@pytest.mark.parametrize(
    "problem",
    [
        "X = Z^2; H = { {(x, y) : x >= a} : a in Z } union { {(x, y) : y >= a} : a in Z }; c = {(x, y) : x <= y}",
        "X = {a, b} x R; A = {(p, x) : p == a and x > 0}",
        "X = Z x R; A = {(x, y) : x >= 10^25 and y < x}",
    ],
)
def test_no_text_overlaps_or_is_cut_off(problem):
    assert layout_faults(draw("sets", problem)) == []
