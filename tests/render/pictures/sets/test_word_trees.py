"""The top of the tree of words. What is drawn is read back, and compared with the set."""

import pytest

from setalg.render.pictures.shapes import Marks
from tests.support.pictures import drawn, layout_faults, scene, shapes, words
from tests.support.words import short_words


def test_the_large_marks_are_the_words_of_the_set():
    picture = drawn("sets", X="{0,1}^*", A='{x : x contains "11"}')
    inside, outside = (marks.spots for marks in shapes(picture, Marks))
    in_order = sorted([*inside, *outside], key=lambda spot: spot[::-1])
    marked = {word for word, spot in zip(short_words("01", 4), in_order, strict=True) if spot in inside}
    assert marked == {word for word in short_words("01", 4) if "11" in word}


@pytest.mark.parametrize("letters", ["01", "acm"])
def test_a_level_is_named_in_full_or_not_at_all(letters):
    given = {"X": f"{{{','.join(letters)}}}^*", "A": "{x : |x| is even}"}
    named = set(words(drawn("sets", **given))) & set(short_words(letters, 4))
    assert named == set(short_words(letters, max(map(len, named)))) - {""}
    assert not layout_faults(scene("sets", **given).picture)
