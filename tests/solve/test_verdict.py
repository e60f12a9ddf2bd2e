import pytest

from setalg import ask, check
from setalg.kernel.logic.formulas import TRUE
from setalg.kernel.rules.sets.rewriting import Elimination
from setalg.solve import elimination
from setalg.solve.verdict import Verdict, decision
from tests.support.reading import pair


def test_a_fact_names_both_arguments_when_they_have_one_plain_form():
    verdict = ask("{ A subset {1,2} : size(A) = 1 } == { {1}, {2} }", X="Z")
    (statement,) = check(verdict.certificate)
    assert "⊆" in statement and "{ {1}, {2} }" in statement


def test_an_elimination_is_checked_even_if_no_fact_holds_it(monkeypatch):
    concept, _ = pair("Z", "{X}", "{x : exists k in Z : 0 <= k <= x}")
    answer = decision(lambda _: Verdict(True))
    assert answer(concept).answer is True
    monkeypatch.setattr(
        elimination, "_eliminate", lambda variable, body: Elimination(variable, body, (), TRUE)
    )
    assert answer(concept).answer is None


@pytest.mark.parametrize("concept", ["Z", "[0, 1]"])
def test_sigma_of_rational_points_on_the_real_line(concept):
    assert ask("c in sigma(H)", X="R", H="{ {a} : a in Q }", c=concept).answer is (concept == "Z")
