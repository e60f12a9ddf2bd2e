"""Arithmetic with infinite sizes keeps the right cardinality."""

from setalg import ask


def test_an_infinite_size_of_the_other_sign_plays_no_part_in_a_maximum():
    assert ask("max(-size(R), size(N), 1) > size(N)", X="R").answer is False
    assert ask("min(-size(N), size(R), 0) < -size(N)", X="R").answer is False
    assert ask("max(size(R), size(N), 1) > size(N)", X="R").answer is True


def test_a_square_and_a_maximum_of_infinite_sizes_keep_their_cardinality():
    assert ask("size(N)^2 = size(N) and size(R)^2 > size(N)", X="R").answer is True
    assert ask("max(size(N), size(R)) = size(N)", X="R").answer is False
