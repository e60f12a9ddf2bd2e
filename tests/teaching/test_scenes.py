"""What each picture of a problem shows and says."""

from fractions import Fraction
from itertools import product
from math import ceil

import pytest

from setalg import InputError, N, Set, check, draw
from setalg.api.questions import evaluator_for
from setalg.api.saving import to_json
from setalg.render.pictures.shapes import NARROW, WHITE, WIDE, Area, Marks
from setalg.render.text import Style
from setalg.teaching.drawing import OWN_SCENES, SCENES
from setalg.teaching.problem import NoPicture, Problem
from setalg.teaching.scenes.specimens import some_members
from setalg.teaching.scenes.witnesses import witness
from tests.support.pictures import bar_heights, drawn, layout_faults, row_marks, scene, shapes, ticks, words

PREFIXES = "X = N; H = { {1..n} : n >= 1 }; c = {0}"
SINGLETONS = "X = N; H = { {i} : i >= 1 }; c = N+"
ANIMALS = "X = {cat, dog, emu, fox}; H = { {cat, dog}, {dog, emu, fox} }; c = {emu}"
REAL_POINTS = "X = R; H = { {a} : a in R }; c = [0, 1]"
DISC = "X = R^2; H = { {(x, y) : a*x + b*y >= d} : a, b, d in R }; c = {(x, y) : x^2 + y^2 <= 1}"
RECTANGLES = "X = R^2; H = { [a, b] x [p, q] : a, b, p, q in R }"
LAW = "let X be a set; let A, B, C subset X; claim (A ∩ B) ∪ C == A ∩ (B ∪ C)"
UNDECIDED = "X = R; H = { {x : sin(a*x) >= 0} : a in R }; c = {x : exp(x) > x + 2}"


def posed(text):
    return Problem(evaluator_for(text, {}))


def caption(shown):
    return Style().render(shown.caption)


def marked(figure, label):
    return {tick for tick, _, _ in row_marks(figure, label)}


@pytest.mark.parametrize("name", OWN_SCENES)
def test_every_picture_is_laid_out_cleanly_and_its_facts_check(name):
    shown = scene(name, LAW if name == "venn" else PREFIXES)
    for part in (shown, *shown.frames[-1:]):
        assert layout_faults(part.picture) == []
    assert not shown.facts or check(to_json(shown.facts))


@pytest.mark.parametrize(
    ("problem", "inside", "meaning"),
    [
        (ANIMALS, lambda x: x == 2, "holds both witnesses or neither"),
        (PREFIXES, lambda x: x == 0, "no tree over H is exactly c"),
        (SINGLETONS, lambda x: x >= 1, "no one depth serves"),
        (REAL_POINTS, lambda x: 0 <= x <= 1, "a continuum of such pairs"),
        (DISC, lambda x, y: x * x + y * y <= 1, "as close to the edge of c"),
    ],
)
def test_witnesses_lie_across_the_concept_and_the_caption_fits_their_proof(problem, inside, meaning):
    problem = posed(problem)
    pairs = witness(problem.findings, 4).pairs
    assert {(inside(*first), inside(*second)) for first, second in pairs} == {(True, False)}
    assert meaning in caption(SCENES["sets"](problem))


def test_a_concept_that_a_tree_equals_has_no_witness():
    assert "witnesses" not in words(drawn("sets", PREFIXES, c="{1, 2}"))


def test_the_members_that_are_shown_obey_the_conditions_on_the_parameters():
    members = some_members(posed("X = N; H = { {n} : n >= 1000, n % 7 == 0 }").hypotheses, 3)
    points = [[x for x in range(1100) if (x,) in member] for member in members]
    assert points == [[1001], [1008], [1015]]


def test_the_slider_of_a_limit_steps_through_the_sequence():
    frames = scene("limit", PREFIXES).frames
    assert [frame.value for frame in frames[:3]] == ["n = 1", "n = 2", "n = 3"]
    figure = frames[2].picture(WIDE)
    assert marked(figure, "n = 3") == {"1", "2", "3"}
    assert marked(figure, "limit") == {str(x) for x in range(1, 20)}


def test_a_limit_is_named_by_the_class_as_it_was_typed():
    problem = posed("X = R; H = { [1/n, 1 - 1/n] : n in N+ }; c = (0, 1)")
    for name in ("tree", "limit"):
        assert any("limit of [1/n, 1 − 1/n]" in said for said in words(SCENES[name](problem).picture(WIDE)))


def test_an_irrational_limit_is_reached_through_rational_hypotheses():
    frames = scene("limit", "X = Q; H = { (-oo, a] : a in Q }; c = {x : x < sqrt(2)}").frames
    ends = [Fraction(frame.value.removeprefix("a = ")) for frame in frames]
    assert abs(ends[-1] ** 2 - 2) < abs(ends[0] ** 2 - 2) / 4


def test_a_sequence_without_a_limit_shows_its_lim_sup_and_lim_inf():
    shown = scene("limit", "X = N; H = { {0, 1 + n % 2} : n in N }")
    assert "has no limit" in caption(shown)
    assert (marked(shown.picture(WIDE), "limsup"), marked(shown.picture(WIDE), "liminf")) == (
        {"0", "1", "2"},
        {"0"},
    )


def test_the_atom_that_the_concept_cuts_is_marked():
    said = words(drawn("atoms", ANIMALS))
    assert {"The atoms of H", "{cat}", "{dog}", "c cuts {emu, fox}"} <= set(said)


def test_infinitely_many_atoms_are_not_called_all():
    assert "Some atoms of H" in words(drawn("atoms", SINGLETONS))


def test_the_depths_of_the_singletons_are_those_of_the_paper():
    """With half the mass on 0 and half on n other points, the error ½ − γ needs the depth ⌈2γn⌉."""
    picture = drawn("depth", SINGLETONS)
    errors = [Fraction(tick) for tick in ticks(picture) if "/" in tick]
    expected = [ceil((1 - 2 * error) * n) for n in (2, 4, 8) for error in errors]
    assert bar_heights(picture) == expected


def test_the_files_own_distribution_is_used_even_if_a_function_gives_it():
    picture = drawn("depth", SINGLETONS, P="mixture(uniform({0}), uniform({1..3}), 1/2)")
    assert max(bar_heights(picture)) == 3


def test_case_one_on_the_reals_does_not_blame_a_finite_distribution():
    assert "no tree of any depth" in caption(scene("depth", ANIMALS))
    assert "is not among these" in caption(scene("depth", REAL_POINTS))


def test_the_families_place_a_limit_of_hypotheses_in_the_closure_and_not_in_the_algebra():
    said = caption(scene("families", PREFIXES.replace("c = {0}", "c = limit(H)")))
    assert said == "c ∉ H, c ∉ Alg(H), c ∈ clos(H), c ∈ Alg(clos(H)), c ∈ σ(H)."


def test_an_undecided_case_is_drawn_as_undecided():
    said = words(drawn("families", UNDECIDED))
    assert "c?" in said
    assert "Where c lies: the case is undecided" in said


def test_figure_one_has_the_three_cases_in_order():
    layout = scene("figure-1").picture
    picture = layout(WIDE)
    assert [said[:6] for said in words(picture) if said.startswith("Case")] == ["Case 1", "Case 2", "Case 3"]
    errors = [area for area in shapes(picture, Area) if len(area.hatching) == 2 and not area.edge]
    assert [max(x for loop in area.loops for x, _ in loop) < 0.7 * WIDE for area in errors] == [True, True]
    assert layout_faults(layout) == []


def test_a_shattered_set_comes_with_every_labelling_by_a_rectangle_with_an_inside():
    shown = scene("shattered", RECTANGLES)
    picture = shown.picture(WIDE)
    labels = [marks.fill != WHITE for marks in shapes(picture, Marks) if marks.marker == "D"][:64]
    assert {tuple(labels[at : at + 4]) for at in range(0, 64, 4)} == set(product((False, True), repeat=4))
    assert not any(" = " in said for said in words(picture))
    assert "No larger set is shattered" in caption(shown)
    assert layout_faults(shown.picture) == []
    assert check(to_json(shown.facts))


def test_the_members_shown_of_a_class_of_rectangles_are_no_segments():
    for member in some_members(posed(RECTANGLES).hypotheses, 3):
        points = [(Fraction(x, 2), Fraction(y, 2)) for x in range(-3, 12, 2) for y in range(-3, 12, 2)]
        assert any(point in member for point in points)


@pytest.mark.parametrize("problem", [PREFIXES, DISC, RECTANGLES])
def test_a_narrow_picture_keeps_to_its_room(problem):
    assert scene("sets", problem).picture(NARROW).width <= NARROW + 1e-9


@pytest.mark.parametrize(
    ("name", "problem", "why"),
    [
        ("tree", SINGLETONS, "c is in case 2"),
        ("tree", "X = N; A = {1}", "needs a concept c and a class H"),
        ("limit", ANIMALS, "no class is a sequence"),
        ("atoms", "X = N; A = {1}", "there is no class"),
        ("sets", "X = N; k = 3", "there is no set"),
        ("sets", "X = {x in Q : x < 0 and x > 0}; A = {}", "X is empty"),
    ],
)
def test_a_picture_that_does_not_exist_is_refused_with_the_reason(name, problem, why):
    with pytest.raises(NoPicture, match=why):
        draw(name, problem)


def test_a_misspelt_picture_is_refused_with_the_likely_name():
    with pytest.raises(InputError, match="families"):
        draw("familes", PREFIXES)


def test_python_values_can_be_drawn():
    (axes,) = draw("sets", X=N, A=Set("{1..3}", domain=N) - {2}).axes
    places = {text.get_position()[0]: text.get_text() for text in axes.texts}
    assert [places[x] for x in axes.lines[-1].get_xdata()] == ["1", "3"]
