"""A quantifier reaches as far as its writer means, and is refused where that is not clear."""

import pytest

from setalg import ask, prove
from setalg.errors import InputError


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("A ⊆ B iff x ∈ B for all x ∈ A", True),
        ("A ∩ B ≠ ∅ iff x ∈ B for some x ∈ A", True),
        ("A ∩ B = ∅ iff x ∈ B for no x ∈ A", True),
        ("A ⊈ B xor x ∈ B for all x ∈ A", True),
        ("A ⊆ B ⇐ x ∈ B for all x ∈ A", True),
        ("∀x ∈ R : x <= 0 iff x < e for all e in R^+", True),
        ("∀n ∈ Z : n is odd iff n = 2k for some k in Z", False),
        ("∀n ∈ Z : n > 0 implies n is even iff n = 2k for some k in Z", False),
        ("∀x ∈ Z : x <= 0 iff x <= a + b for all a in N, b in N", True),
        ("∀x ∈ Z : x >= 0 iff (x + a = b for some b in N) for all a in N", True),
        ("1 = 2 and x > 0 for all x in ∅", False),
        ("1 = 2 and 3 = 2k for no k in Z", False),
        ("x > 0 iff 2x > 0 for all x in R", True),
        ("x > 1 implies 1 = 2 for all x in N", False),
        ("(1 = 2 iff x = 0) for all x in N", False),
        ("(∀x ∈ A : x ∈ B) iff A ⊆ B", True),
        ("∀x ∈ A : (x ∈ B iff A ⊆ B)", False),
        ("∀x ∈ A : if x ∈ B then A ⊆ B", False),
        ("∀n ∈ Z : ∀k ∈ Z : n = 2k implies n is even", True),
        ("A = B iff (∀x ∈ A : x ∈ B) and ∀x ∈ B : x ∈ A", True),
        ("∀x ∈ N : x >= 0 and ∃y ∈ N : y < 0", False),
        ("∃x ∈ A : x ∈ B and A = ∅", False),
        ("not ∃x ∈ N : (x < 0 and 1 = 2)", True),
        ("∀x ∈ R : ∃δ ∈ R^+ : |x| < δ implies |x| < 1", True),
        ("∀x ∈ R : (if x > 0 then |x| = x) and (if x < 0 then |x| = 0)", False),
    ],
)
def test_a_quantifier_reaches_what_has_its_variable(question, answer):
    assert ask(question).answer is answer


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("∀x ∈ A : x ∈ B iff A ⊆ B", "(∀x ∈ A : x ∈ B) iff A ⊆ B or ∀x ∈ A : (x ∈ B iff A ⊆ B)"),
        ("∃x : x ∈ A ⇔ A ≠ ∅", "(∃x : x ∈ A) iff A ≠ ∅"),
        ("∀x ∈ N, x >= 1 ⇒ ∀x ∈ N, x >= 2", "(∀x ∈ N, x >= 1) implies"),
        ("∀x ∈ R : ∀e ∈ R^+ : x < e iff x <= 0", "(∀e ∈ R^+ : x < e) iff x <= 0"),
        ("¬∃x ∈ N : x < 0 ∧ ¬∃x ∈ N : x > 5", "(¬∃x ∈ N : x < 0) and ¬∃x ∈ N : x > 5"),
        ("¬∀x ∈ N ∃y ∈ N : y < x or 1 = 1", "(¬∀x ∈ N ∃y ∈ N : y < x) or 1 = 1"),
        ("A = B iff ∀x ∈ A : x ∈ B and ∀x ∈ B : x ∈ A", "(∀x ∈ A : x ∈ B) and"),
        ("∃x ∈ A : x ∈ A or A = ∅", "(∃x ∈ A : x ∈ A) or A = ∅"),
        ("∀n ∈ Z : ∃k ∈ Z : n = 2k ⇒ n is odd", "(∃k ∈ Z : n = 2k) implies n is odd"),
        ("∀x ∈ R : ∀ε ∈ R^+ : |x| < ε ⇒ x = 0", "(∀ε ∈ R^+ : |x| < ε) implies x = 0"),
        ("x + y = 0 for some y in Z for all x in Z", "which quantifier is the outer one"),
        ("∀x ∈ R : if x > 0 then x > 1 and if x < 0 then x < 1", "(if x > 0 then x > 1) and (if"),
    ],
)
def test_an_unclear_reach_is_refused(question, said):
    with pytest.raises(InputError) as caught:
        ask(question)
    assert said in str(caught.value)


def test_an_implication_may_conclude_about_a_declared_point():
    (verdict,) = prove("let n in Z; claim ∀k ∈ Z : n = 2k implies n is even").values()
    assert verdict.answer is True


@pytest.mark.parametrize("question", ["∀x ∈ N : (x > 0 iff 1 = 2)", "∃x ∈ ∅ : (x > 0 or 1 = 1)"])
def test_the_reach_that_is_shown_reads_back(question):
    verdict = ask(question)
    assert ask(verdict.read_as).answer is verdict.answer is False


def test_a_range_that_holds_an_outer_variable_is_not_empty():
    (verdict,) = prove("let X be a set; let A ⊆ X; claim ∀x ∈ A : ∀y ∈ A : y ∈ X and x ∈ X").values()
    assert verdict.answer is True
    with pytest.raises(InputError, match="two ways"):
        prove("let X be a set; let A, B ⊆ X; claim ∀x ∈ A : ∀y ∈ B : y ∈ X and x ∈ B")
