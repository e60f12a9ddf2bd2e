"""What a notebook shows for sets, classes, trees and verdicts."""

import re

from setalg import HypothesisClass, N, Set, ask, classify, draw
from setalg.render.notebook import notebook_formula, notebook_latex
from setalg.render.text import Style, say
from tests.support.programs import NAMES, compiled

PREFIXES = "{ {1..n} : n >= 1 }"


def test_a_set_and_a_class_show_as_formulas():
    assert Set("{x : x < 2}", domain=N)._repr_latex_() == r"$\{0, 1\}$"
    assert r"n \ge 1" in HypothesisClass(PREFIXES, domain=N)._repr_latex_()


def test_a_classification_shows_its_case_its_tree_and_its_limit():
    result = classify({0}, HypothesisClass(PREFIXES, domain=N))
    assert "Case 3" in result._repr_latex_()
    assert r"\to  \infty" in result._repr_latex_()
    assert re.search(r"yes\} \\to 0.*no\} \\to 1", result.tree._repr_latex_())


def test_special_characters_leave_the_text_where_mathjax_would_print_their_backslashes():
    written = notebook_formula(r"\text{a\_b\textbackslash{}c\%}")
    assert written == r"$\text{a}\_\text{b}\backslash \text{c}\%\text{}$"


def test_a_very_long_explanation_is_cut_off_and_says_so():
    latex = notebook_latex([say("line")] * 1000, Style(latex=True))
    assert latex.count("{line}") == 150
    assert "850 more lines" in latex


def test_a_picture_shows_itself_without_pyplot():
    assert draw("sets", X="N", A="{1}")._repr_png_().startswith(b"\x89PNG")


def test_each_display_is_one_formula_that_compiles_whatever_the_names(tmp_path):
    hostile = classify({NAMES[1]}, [set(NAMES[:2]), set(NAMES[1:3])], domain=set(NAMES))
    shown = [
        hostile,
        hostile.tree,
        hostile.tree.test,
        classify("N+", "{ {i} : i >= 1 }", domain=N),
        ask("VC(my_class)", X="R", my_class="{ [a, b] : a, b in R }"),
        ask("exists x in R : sin(x) * exp(x) == cos(x^2) + 1/7"),
    ]
    formulas = [item._repr_latex_() for item in shown]
    for latex in formulas:
        assert re.sub(r"[^$]", "", re.sub(r"\\.", "", latex)) == "$$"
        assert latex[0] == latex[-1] == "$"
        assert r"\(" not in latex
    body = "\n\n".join(formulas)
    compiled(
        rf"\documentclass{{article}}\usepackage{{amsmath,amssymb}}\begin{{document}}{body}\end{{document}}",
        tmp_path,
    )


def test_names_stay_within_their_quotes_in_dot():
    dot = classify({'a"];x['}, [{'a"];x['}], domain={'a"];x[', "b", "c"}).tree.to_dot()
    assert re.sub(r'"(?:\\.|[^"\\])*"', "", dot).count("];") == 5
