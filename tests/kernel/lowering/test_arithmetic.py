"""Arithmetic with infinite sizes keeps the right cardinality."""

from setalg import ask


def test_an_infinite_size_of_the_other_sign_plays_no_part_in_a_maximum():
    assert ask("max(-size(R), size(N), 1) > size(N)", X="R").answer is False
    assert ask("min(-size(N), size(R), 0) < -size(N)", X="R").answer is False
    assert ask("max(size(R), size(N), 1) > size(N)", X="R").answer is True
