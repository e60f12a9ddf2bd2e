"""Panels of the plane."""

import numpy as np
import pytest

from setalg.render.pictures.shapes import WHITE, Label, Marks
from tests.support.pictures import drawn, edges, layout_faults, plane_scales, scene, shade_at, shapes, words


def test_a_ring_is_shaded_between_its_circles_and_only_its_open_edge_is_dashed():
    picture = drawn("sets", X="R^2", A="{(x, y) : 1 < x^2 + y^2 <= 4}")
    assert shade_at(picture, (1.5, 0)) > 20
    assert shade_at(picture, (0, 0)) == shade_at(picture, (1.8, 1.8)) == 0
    inner, outer = (np.ptp(edges(picture, solid=solid)[:, 0]) for solid in (False, True))
    assert outer / inner == pytest.approx(2, rel=0.03)


def test_a_disc_far_from_the_origin_is_not_lost_to_rounding():
    picture = drawn("sets", X="R^2", A="{(x, y) : (x - 10^30)^2 + y^2 <= 1}")
    circle = edges(picture, solid=True)
    radii = np.hypot(*(circle - (circle.min(axis=0) + circle.max(axis=0)) / 2).T)
    assert radii.min() > 0.5
    assert radii.max() - radii.min() < 0.02
    assert "10^30" in words(picture)


def test_a_point_is_a_full_dot_and_a_missing_point_a_hollow_one():
    picture = drawn("sets", X="R^2", A="{(0, 0)}", B="X minus {(0, 0)}")
    assert [marks.fill == WHITE for marks in shapes(picture, Marks)] == [False, True]


def test_an_edge_at_a_jump_is_claimed_neither_open_nor_closed():
    picture = drawn("sets", X="R^2", A="{(x, y) : floor(x) % 2 == 0}")
    assert shade_at(picture, (0.5, 0)) > shade_at(picture, (1.5, 0)) == 0
    assert not edges(picture, solid=True).size + edges(picture, solid=False).size


def test_the_dots_of_a_lattice_are_the_points_of_the_set():
    picture = drawn("sets", X="{0..3}^2", A="{(x, y) : x + 1 <= y}")
    (marked,) = (marks for marks in shapes(picture, Marks) if marks.size > 2)
    across, up = plane_scales(picture)
    points = {(round(np.polyval(across, x), 6), round(np.polyval(up, y), 6)) for x, y in marked.spots}
    assert points == {(x, y) for y in range(4) for x in range(y)}


def test_a_set_outside_the_window_does_not_pass_for_the_empty_set():
    picture = drawn("sets", X="R^2", A="[0, 1] x [0, 1]", B="{(x, y) : x >= 1000}", C="{}")
    across = {label.words[:3]: label.spot[0] for label in shapes(picture, Label)}
    assert words(picture).count("no point in this window") == 1
    assert across["no "] == across["B ="]


@pytest.mark.parametrize(
    "problem",
    [
        "X = Z^2; H = { {(x, y) : x >= a} : a in Z } union { {(x, y) : y >= a} : a in Z }; c = {(x, y) : x <= y}",
        "X = {a, b} x R; A = {(p, x) : p == a and x > 0}",
        "X = Z x R; A = {(x, y) : x >= 10^25 and y < x}",
    ],
)
def test_no_text_overlaps_or_is_cut_off(problem):
    assert layout_faults(scene("sets", problem).picture) == []
