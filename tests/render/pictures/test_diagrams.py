"""The families, trees and depths, and what all pictures share."""

import math
from fractions import Fraction
from itertools import product
from xml.etree import ElementTree

import pytest

from setalg.kernel.values.tree import Leaf, Node
from setalg.render.pictures.canvas import FORMATS, bare, rendered, write
from setalg.render.pictures.depths import depth_picture
from setalg.render.pictures.families import FAMILIES, families_picture, places
from setalg.render.pictures.tree import tree_picture
from tests.support.pictures import layout_faults, words
from tests.support.programs import NAMES

INCLUSIONS = [
    ("H", "Alg(H)"),
    ("H", "clos(H)"),
    ("Alg(H)", "Alg(clos(H))"),
    ("clos(H)", "Alg(clos(H))"),
    ("Alg(clos(H))", "σ(H)"),
]


def full_tree(depth, test="x ≤ 1"):
    return Node((test, ""), *[full_tree(depth - 1, test)] * 2) if depth else Leaf(True)


def test_each_consistent_list_of_memberships_has_one_place_and_no_other_has_any():
    for answers in product((False, True), repeat=len(FAMILIES)):
        member = dict(zip(FAMILIES, answers, strict=True))
        assert len(places(member)) == all(member[small] <= member[large] for small, large in INCLUSIONS)


def test_an_undecided_concept_is_marked_in_every_region_that_is_still_possible():
    member = dict.fromkeys(FAMILIES) | {"Alg(clos(H))": False}
    figure = families_picture(member, "", countable=True)
    assert words(figure).count("c?") == 2
    assert layout_faults(figure) == []


def test_the_regions_are_not_called_cases_on_an_uncountable_domain():
    figure = families_picture(dict.fromkeys(FAMILIES, False), "", countable=False)
    assert not any("case" in said for said in words(figure))


def test_a_large_tree_is_cut_off_and_accounts_for_every_test():
    figure = tree_picture(full_tree(6), "")
    said = words(figure)
    assert said.count("x ≤ 1 ?") + 3 * said.count("3 more tests") == 2**6 - 1
    assert layout_faults(figure) == []


def test_yes_leads_to_the_left():
    (axes,) = tree_picture(Node(("x ≤ 1", ""), Leaf(True), Leaf(False)), "").axes
    across = {text.get_text(): text.get_position()[0] for text in axes.texts}
    assert across["1"] < across["yes"] < across["x ≤ 1 ?"] < across["no"] < across["0"]


def test_a_depth_is_a_bar_and_an_infinite_or_missing_one_is_not():
    half, third = Fraction(1, 2), Fraction(1, 3)
    figure = depth_picture({"P": {half: 2, third: math.inf}, "Q": {half: 1}}, None)
    assert [bar.get_height() for bars in figure.axes[0].containers for bar in bars] == [2, 1]
    assert [text.get_text() for text in figure.axes[0].texts] == ["2", "∞", "1", "?"]
    assert layout_faults(figure) == []


@pytest.mark.parametrize("kind", FORMATS)
def test_a_file_is_the_same_every_time(kind):
    first, second = (rendered(tree_picture(full_tree(1), "A tree"), kind) for _ in range(2))
    assert first == second
    assert first.startswith({"svg": b"<?xml", "png": b"\x89PNG", "pdf": b"%PDF"}[kind])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", [*NAMES, "$\\nonsense{$", "--><script/>", "日本\x1b[2J\ud800"])
def test_a_name_is_drawn_as_glyphs_and_is_never_markup(name):
    for figure in (tree_picture(full_tree(1, name), name), depth_picture({name: {Fraction(1, 2): 1}}, None)):
        tags = {node.tag.partition("}")[2] for node in ElementTree.fromstring(rendered(figure, "svg")).iter()}
        assert tags <= {"svg", "defs", "style", "g", "path", "use", "clipPath", "rect"}


def test_the_check_of_layouts_notices_both_faults():
    figure, axes = bare(2, 1)
    for x, said in ((1, "first"), (1.1, "second"), (2, "edge")):
        write(axes, x, 0.5, said)
    assert layout_faults(figure) == ["edge", ("first", "second")]
