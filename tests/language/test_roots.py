"""Radicals and roots of polynomials: how they are typed, and that what is printed reads back."""

import pytest
import sympy

from setalg import InputError, Set, ask

QUINTIC = "root(x^5 - x - 1, [1, 2])"


@pytest.mark.parametrize(
    "question",
    [
        "∛8 == 2 and cbrt(-27) == -3 and root(32, 5) == 2 and 8^(2/3) == 4",
        r"\sqrt[3]{2 + \sqrt{5}} + \sqrt[3]{2 - \sqrt{5}} == 1",
        "{x : cbrt(x) >= -2} == [-8, oo)",
        "root(t^2 - 2, [-2, 2]) == -sqrt(2)",
        f"{{x : x^5 >= x + 1}} == {{x : x >= {QUINTIC}}}",
        f"1.1673 < {QUINTIC} < 1.1674",
        f"{QUINTIC} not in Q",
    ],
)
def test_a_root_has_its_value(question):
    assert ask(question, X="R").answer is True


@pytest.mark.parametrize("domain", ["R", "Q"])
@pytest.mark.parametrize("text", ["{x : x^5 >= x + 1}", "{x : x^3 - 3x + 1 < 0}", "{x : (x - 1)^3 > 4}"])
def test_a_set_with_algebraic_ends_reads_back_as_it_prints(text, domain):
    printed = ask(text, X=domain).answer
    assert Set(str(printed), domain=domain) == Set(text, domain=domain)


def test_a_root_is_a_constant_on_any_domain():
    assert ask(f"{{x : x <= 10 * {QUINTIC}}} == {{0..11}}", X="N").answer is True
    assert ask(f"(1, 2) in {{(x, y) : y >= {QUINTIC} * x}}", X="R^2").answer is True


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("root(-16, 4)", "negative"),
        ("root(a*b - 1, [0, 1])", "not clear"),
        ("root(x^2 + 1, [0, 1])", "empty"),
    ],
)
def test_a_root_that_does_not_exist_is_an_error(text, why):
    with pytest.raises(InputError, match=why):
        ask(text, X="R")


def test_a_root_goes_to_sympy_and_back():
    x = sympy.Symbol("x")
    ray, typed = sympy.Interval(sympy.CRootOf(x**5 - x - 1, 0), sympy.oo), Set(f"[{QUINTIC}, oo)", domain="R")
    assert typed.to_sympy() == ray
    assert Set(ray, domain="R") == typed
