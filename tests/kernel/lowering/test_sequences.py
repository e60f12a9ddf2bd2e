"""A limit of sets needs an endless sequence, at each value of the variables around it."""

import pytest

from setalg import InputError, ask


def test_a_sequence_that_an_outer_variable_cuts_short_has_no_limit_inferior():
    with pytest.raises(InputError, match="goes on for ever"):
        ask("forall m in N : 5 in liminf({ {0} : n in N, n <= m })", X="R")


@pytest.mark.parametrize("condition", ["n >= m", "n >= m, n + m is odd"])
def test_a_sequence_may_start_at_an_outer_variable(condition):
    assert ask(f"forall m in N : limsup({{ {{m, n}} : n in N, {condition} }}) = {{m}}", X="N").answer is True


def test_a_class_that_is_empty_for_some_value_has_no_limit_inferior():
    with pytest.raises(InputError, match="not empty"):
        ask("exists k in Z : 5 in liminf({ {0} : n in N, k > 0 })", X="R")
    assert ask("exists k in N+ : 5 in liminf({ {0} : n in N, k > 0 })", X="R").answer is False
