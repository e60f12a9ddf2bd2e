"""The families, trees and depths."""

import math
from fractions import Fraction
from functools import partial
from itertools import product

from setalg.kernel.values.tree import Leaf, Node
from setalg.render.pictures.depths import depth_picture
from setalg.render.pictures.families import FAMILIES, families_picture, places
from setalg.render.pictures.shapes import NARROW, Label
from setalg.render.pictures.tree import tree_picture
from tests.support.pictures import bar_heights, layout_faults, shapes, words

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
    layout = partial(families_picture, member, "", countable=True)
    assert words(layout()).count("c?") == 2
    assert layout_faults(layout) == []


def test_the_regions_are_not_called_cases_on_an_uncountable_domain():
    figure = families_picture(dict.fromkeys(FAMILIES, False), "", countable=False)
    assert not any("case" in said for said in words(figure))


def test_a_large_tree_is_cut_off_and_accounts_for_every_test():
    layout = partial(tree_picture, full_tree(6), "")
    said = words(layout())
    assert said.count("x ≤ 1 ?") + 3 * said.count("3 more tests") == 2**6 - 1
    assert layout_faults(layout) == []


def test_yes_leads_to_the_left():
    picture = tree_picture(Node(("x ≤ 1", ""), Leaf(True), Leaf(False)), "")
    across = {label.words: label.spot[0] for label in shapes(picture, Label)}
    assert across["1"] < across["yes"] < across["x ≤ 1 ?"] < across["no"] < across["0"]


def test_a_depth_is_a_bar_and_an_infinite_or_missing_one_is_not():
    half, third = Fraction(1, 2), Fraction(1, 3)
    layout = partial(depth_picture, {"P": {half: 2, third: math.inf}, "Q": {half: 1}}, None)
    assert bar_heights(layout()) == [2, 1]
    assert [one.words for one in shapes(layout(), Label) if one.down == "bottom"] == ["2", "∞", "1", "?"]
    assert layout_faults(layout) == []


def test_a_narrow_tree_folds_its_tests_and_loses_no_word():
    test = "x + y ≤ 1 and x − y ≤ 1 and −x + y ≤ 1"
    picture = tree_picture(full_tree(2, test), "", NARROW)
    assert picture.width <= NARROW + 0.3
    assert words(picture).count(f"{test} ?") == 3
