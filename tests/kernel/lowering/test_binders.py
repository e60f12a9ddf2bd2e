"""A builder over all subsets keeps its own size apart, and drops infinite sets only where it has no value."""

import pytest

from setalg import ask

AT_MOST_AS_LARGE = "size({B subset {1, 2, 3} : size(B) <= size(A)})"


def test_a_builder_within_a_builder_has_a_size_of_its_own():
    # Of the subsets of three points, four have at most one point. That is so for the three singletons A.
    assert ask(f"size({{A subset {{1, 2, 3}} : {AT_MOST_AS_LARGE} = 4}})", X="N").answer == 3


@pytest.mark.parametrize(("count", "wrong"), [(4, False), (8, True)])
def test_the_two_sizes_are_not_confused_among_the_subsets_of_an_infinite_set(count, wrong):
    assert ask(f"{{1}} in {{A subset N : {AT_MOST_AS_LARGE} = {count}}}", X="N").answer is not wrong


@pytest.mark.parametrize("quantifier", ["forall", "exists"])
def test_a_division_that_is_always_defined_does_not_drop_the_infinite_sets(quantifier):
    assert ask(f"N in {{A subset N : {quantifier} n in N+ : size(A) > 1/n}}", X="N").answer is True


def test_an_infinite_set_has_no_even_size():
    assert ask("N in {A subset N : size(A) % 2 = 0}", X="N").answer is False
