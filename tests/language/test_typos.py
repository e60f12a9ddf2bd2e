"""A slip in a real input gives an error of setalg's own, and never a crash."""

from tests.support import typos


def test_a_mistyped_input_is_read_or_refused():
    outcomes = {typos.is_read(text) for text in typos.mistyped(typos.inputs(), count=500, seed=1)}
    assert outcomes == {True, False}
