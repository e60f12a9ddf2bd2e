"""Renaming the parameters of a member apart from the variables in use never changes the member."""

import pytest

from setalg import ask

FROM_A_ON = "{ {a + a'} : a' in N }"


@pytest.mark.parametrize(
    ("member", "inner"), [(f"(0, {FROM_A_ON})", "t_2"), (f"{{ {FROM_A_ON} }}", "union(t)")]
)
def test_a_parameter_deep_inside_a_member_does_not_capture_the_new_name(member, inner):
    # From any number on there are odd ones. If a' captured the renamed a, only the even 2a' would be left.
    question = f"forall a in N : forall t in T : exists n in N : {{2n + 1}} in {inner}"
    assert ask(question, X="N", T=f"{{ {member} : a in N }}").answer is True


@pytest.mark.parametrize(("claim", "truth"), [("f(a) is even", False), ("f(a) = f(0) + a", True)])
def test_renaming_the_parameter_of_a_function_leaves_its_argument_alone(claim, truth):
    question = f"forall a in N : forall f in F : {claim}"
    assert ask(question, X="N", F="{ (x ↦ x + a) : a in N }").answer is truth
