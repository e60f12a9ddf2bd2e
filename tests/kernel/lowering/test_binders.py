"""A builder over all subsets keeps its own size apart, and never drops the infinite sets in silence."""

import pytest

from setalg import InputError, ask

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


@pytest.mark.parametrize(
    ("condition", "inside"),
    [
        ("size(A)^2 >= 4", True),
        ("size(A) // 2 >= 4", True),
        ("floor(sqrt(size(A))) >= 4", True),
        ("(1 - size(A))^3 >= 0", False),
        ("size(A) % 2 = 0 or size(A)^2 > 3", True),
        ("size(A) = 1 or size(A) is odd", False),
        ("size(A) % 2 != 0", False),
        ("A is finite and 2^size(A) > 3", False),
    ],
)
def test_an_infinite_size_has_its_usual_value_in_a_builder(condition, inside):
    assert ask(f"N in {{A subset N : {condition}}}", X="N").answer is inside


@pytest.mark.parametrize(
    "condition",
    ["2^size(A) >= 4", "1/(1 + size(A)) < 1/2", "not size(A) is even", "size(A) < 3 iff size(A) % 2 = 0"],
)
def test_a_condition_without_a_value_for_infinite_sets_is_refused_where_there_are_some(condition):
    with pytest.raises(InputError, match="A is finite"):
        ask(f"N in {{A subset N : {condition}}}", X="N")
    assert ask(f"{{1..3}} in {{A subset {{1..50}} : {condition}}}", X="N").answer is True
