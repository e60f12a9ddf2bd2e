"""Sentences and trees in each format. Users' text must stay text."""

import re

import pytest

from setalg import HypothesisClass, N, Set, Tree, classify
from setalg.kernel.facts import STATEMENTS
from setalg.kernel.values.tree import Leaf, Node
from setalg.render.symbols import math_to_latex
from setalg.render.text import Style, say
from setalg.render.trees import to_dot
from setalg.subjects.wording import wording_for
from tests.support.index import load_rules

HOSTILE = "\\input{x} $ % & # _ ^ ~ <b> {d} \\) \x1b[2J"


@pytest.mark.parametrize(
    ("math", "latex"),
    [
        ("c ∉ σ(H)", r"c\notin\sigma(H)"),
        ("2^(n+1) − x₁²", "2^{n+1}-x_{1}^{2}"),
        ("VC({1, 2})", r"\text{VC}(\{1,2\})"),
    ],
)
def test_unicode_mathematics_becomes_latex(math, latex):
    assert math_to_latex(math).replace(" ", "") == latex


def test_only_given_names_are_fields_and_values_are_not_templates():
    assert Style().render(say("${n} ∈ {d}$ {text}", d=2, text="{d} $x$")) == "{n} ∈ 2 {d} $x$"


def test_users_text_holds_no_latex_command_and_no_control_character():
    latex = Style(latex=True).render(say("{text}", text=HOSTILE))
    bare = re.sub(r"\\text[a-z]+\{\}|\\[$%&#_{}]", "", latex)
    assert not set(bare) & set("\\$%&#_^~{}\x1b")


def test_a_label_cannot_leave_its_quotes_in_dot():
    dot = to_dot(Node('a\\"]; evil [x="\n', Leaf(True), Leaf(False)))
    assert "evil" not in re.sub(r'"(\\.|[^"\\])*"', "", dot)
    assert dot.count("->") == 2


def test_a_hostile_point_stays_text_in_tikz():
    name = "\\input{x}%"
    tikz = Tree(Set({name}, domain={name, "b"}), 1, 0).to_tikz()
    assert "\\input" not in tikz
    assert "%" not in tikz.replace("\\%", "")
    assert tikz.count("\\node") == 3


def test_mathematics_is_not_folded_across_lines():
    page = Style().page([say("word " * 18 + "$a + b + c + d + e$")])
    assert page.splitlines()[1] == "a + b + c + d + e"


@pytest.mark.parametrize("concept", ["{0}", "{2k : k in N}"])
def test_a_classification_is_one_formula_for_a_notebook(concept):
    latex = classify(concept, HypothesisClass("{ {1..n} : n >= 1 }", domain=N))._repr_latex_()
    braces = re.sub(r"\\[{}]", "", latex)
    assert (latex.count("$"), braces.count("{")) == (2, braces.count("}"))
    assert r"\notin" in latex


def test_every_statement_has_words():
    load_rules()
    assert [name for name, kind in STATEMENTS.items() if wording_for(kind) is None] == []
