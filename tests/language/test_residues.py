"""A term that may leave `Z_m` is refused where it could be meant modulo m."""

import pytest

from setalg import ask
from setalg.errors import InputError


def test_an_image_that_may_be_reduced_is_refused():
    with pytest.raises(InputError, match=r"\(x\^2\) % 5"):
        ask("|{x^2 : x in Z_5}|")


@pytest.mark.parametrize(
    ("question", "answer"),
    [("|{x^2 % 5 : x in Z_5}|", 3), ("|{x^2 : x in {0..4}}|", 5), ("|{2x : x in Z_6, x < 3}|", 3)],
)
def test_an_image_with_one_meaning_has_its_size(question, answer):
    assert ask(question).answer == answer


def test_a_member_that_may_be_reduced_is_refused():
    with pytest.raises(InputError, match=r"\(x \+ y\) % 6"):
        ask("forall x, y in Z_6 : x + y in Z_6")
