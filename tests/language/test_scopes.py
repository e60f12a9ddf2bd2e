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
        ("∀x ∈ Z : x >= 0 iff x + a = b for some b in N for all a in N", True),
        ("1 = 2 and x > 0 for all x in ∅", False),
        ("1 = 2 and 3 = 2k for no k in Z", False),
        ("x > 0 iff 2x > 0 for all x in R", True),
        ("x > 1 implies 1 = 2 for all x in N", False),
        ("(1 = 2 iff x = 0) for all x in N", False),
        ("(∀x ∈ A : x ∈ B) iff A ⊆ B", True),
        ("∀x ∈ A : (x ∈ B iff A ⊆ B)", False),
        ("∀x ∈ A : if x ∈ B then A ⊆ B", False),
        ("∀n ∈ Z : ∀k ∈ Z : n = 2k implies n is even", True),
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
    ],
)
def test_a_quantifier_that_may_end_before_an_arrow_is_refused(question, said):
    with pytest.raises(InputError) as caught:
        ask(question)
    assert said in str(caught.value)


def test_an_implication_may_conclude_about_a_declared_point():
    (verdict,) = prove("let n in Z; claim ∀k ∈ Z : n = 2k implies n is even").values()
    assert verdict.answer is True


def test_the_reach_that_is_shown_reads_back():
    verdict = ask("∀x ∈ N : (x > 0 iff 1 = 2)")
    assert ask(verdict.read_as).answer is verdict.answer is False
