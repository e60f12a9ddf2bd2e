"""Rows over a number line. What is drawn is read back, and compared with the mathematics."""

import pytest

from tests.support.pictures import drawn, layout_faults, row_marks, scene, ticks, words

FULL, HOLLOW = ("o", True), ("o", False)


def ends(picture, label):
    return {tick or shape: (shape, full) for tick, shape, full in row_marks(picture, label)}


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("{x : x % 3 == 1 and x > -5}", lambda x: x % 3 == 1 and x > -5),
        ("{k^2 : k in N}", lambda x: x in (0, 1, 4, 9, 16, 25)),
        ("{x : x % 1000 == 7}", lambda x: x % 1000 == 7),
    ],
)
def test_the_marked_integers_are_those_of_the_set(text, holds):
    picture = drawn("sets", X="Z", A=text)
    expected = {tick for tick in ticks(picture) if tick != "⋯" and holds(int(tick))}
    assert len(expected) > 1
    assert set(ends(picture, "A =")) == expected


def test_a_far_constant_is_shown_beside_a_near_one_with_a_gap_between():
    picture = drawn("sets", X="N", A="{3} union {10^30..10^30 + 1}")
    assert set(ends(picture, "A =")) == {"3", "10^30", "10^30 + 1"}
    assert ticks(picture)["3"] < ticks(picture)["10^30 - 1"]
    assert "⋯" in words(picture)


def test_an_end_is_full_exactly_if_it_belongs_to_the_set():
    picture = drawn("sets", X="R", A="(0, 1] union {2} union [3, oo)", B="R minus {1}")
    assert ends(picture, "A =") == {"0": HOLLOW, "1": FULL, "2": FULL, "3": FULL, ">": (">", True)}
    assert ends(picture, "B =") == {"<": ("<", True), "1": HOLLOW, ">": (">", True)}


def test_an_irrational_end_is_hollow_among_the_rationals_only():
    text = "{x : 0 <= x and x^2 <= 2}"
    assert ends(drawn("sets", X="Q", A=text), "A =")["√2"] == HOLLOW
    assert ends(drawn("sets", X="R", A=text), "A =")["√2"] == FULL


def test_a_periodic_set_goes_on_with_dots_and_not_with_an_arrow():
    picture = drawn("sets", X="R", A="{x : x % 2 < 19/10}")
    assert {shape for _, shape, _ in row_marks(picture, "A =")} == {"o"}
    assert words(picture).count("⋯") == 2


def test_a_short_interval_beside_a_huge_number_keeps_its_two_ends_apart():
    picture = drawn("sets", X="R", A="[1/1000, 1) union (10^20, oo)", B="{0..15}")
    assert ticks(picture)["1"] - ticks(picture)["1/1000"] > 0.1
    assert any("not to scale" in said for said in words(picture))


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        ("[0, 1] intersect Q", "dotted: rational points only"),
        ("[0, 1] minus Q", "dashed: irrational points only"),
        ("{x : sin(x) > 1/2}", "approximate"),
        ("{1/n : n in N+}", "only its first 60 points"),
        ("{x : exists y in R : sin(y) * y == x}", "(this set cannot be drawn)"),
    ],
)
def test_a_row_that_is_not_exact_says_so(text, remark):
    assert remark in words(drawn("sets", X="R", A=text))


def test_a_small_cube_is_shown_whole():
    picture = drawn("sets", X="{0, 1}^3", A="{x : sum(x) >= 2}")
    assert len(ticks(picture)) == 8
    assert set(ends(picture, "A =")) == {"(0, 1, 1)", "(1, 0, 1)", "(1, 1, 0)", "(1, 1, 1)"}


def test_a_large_space_is_shown_by_points_on_both_sides_of_the_set():
    picture = drawn("sets", X="Z^3", A="{(x, y, z) : x == 0}")
    shown = set(ticks(picture)) - {"⋯"}
    assert set() < set(ends(picture, "A =")) == {tick for tick in shown if tick.startswith("(0,")} < shown
    assert any(said.startswith("Only some points of X") for said in words(picture))


@pytest.mark.parametrize(
    "problem",
    [
        f"X = {{{'W' * 90}a, {'W' * 90}b, d}}; A = {{d, {'W' * 90}a}}",
        "X = Q; H = { [a, oo) : a in Q }; c = (3^400/7, 3^401)",
        "X = Q; A = {" + ", ".join(f"{k * k}/7" for k in range(300)) + "}",
        "X = N; " + "; ".join(f"A{k} = {{{100 * k}}}" for k in range(20)),
    ],
    ids=["long names", "long numbers", "many points", "many sets"],
)
def test_no_text_overlaps_or_is_cut_off(problem):
    assert layout_faults(scene("sets", problem).picture) == []
