"""LaTeX as MathML."""

from xml.etree import ElementTree

import pytest

from setalg.render.mathml import formula, typeset
from setalg.render.text import Style, say
from tests.support.programs import NAMES


def parsed(html):
    return ElementTree.fromstring(f"<p>{html.replace('<wbr>', '')}</p>")


def read(html):
    return "".join(parsed(html).itertext()).replace("\N{NO-BREAK SPACE}", " ")


def test_fractions_powers_and_symbols_become_elements():
    root = parsed(formula(r"\frac{1}{2} \le x^{2}"))
    assert [child.tag for child in root[0]] == ["mfrac", "mo", "msup"]
    assert "".join(root.itertext()) == "12≤x2"


@pytest.mark.parametrize("name", [*NAMES, "0", "&lt;", "\\href{javascript:alert(1)}{x}"])
def test_text_comes_out_as_it_went_in_within_mathematics_and_without(name):
    html = typeset(Style(latex=True).render(say("{name} and $x = {name}$", name=name)))
    assert read(html) == f"{name} and x={name}"
    assert {node.tag for node in parsed(html).iter()} == {"p", "math", "mi", "mo", "mtext"}


def test_mathematics_within_text_within_mathematics_is_typeset():
    sentence = say("$x = {inner}$", inner=say("at most δ here"))
    assert read(typeset(Style(latex=True).render(sentence))) == "x=at most δ here"


def test_a_difference_has_the_sign_that_fonts_know():
    assert read(formula(r"A \setminus B")) == "A\N{SET MINUS}B"


def test_a_long_formula_can_be_folded_after_a_comma_and_loses_nothing():
    listed = ",".join(map(str, range(40)))
    html = formula(listed)
    assert html.count("<mo>,</mo></math><wbr>") > 2
    assert read(html) == listed
