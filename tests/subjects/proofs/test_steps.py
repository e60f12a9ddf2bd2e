"""What a step may leave unsaid, what it may not, and that each fault is told once."""

import pytest

from setalg.errors import InputError
from tests.subjects.proofs.test_checker import SETS, judged

FAMILY = "let X, I be sets\nlet A_i, B_i subset X for i in I\nlet C subset X\n"
RISING = "let X be a set\nlet A_n subset X for n in N\nassume forall n in N : A_n ⊆ A_{n+1}\n"
ALGEBRA = "let X be a set\nlet F subset P(X)\nassume F is a sigma-algebra\n"


def faults(head, claim, *lines):
    """The outcome of each faulty line, by its place in the proof."""
    text = "\n".join([f"{head}claim {claim}", "proof", *lines, "qed"])
    return [(one.line - head.count("\n") - 2, str(one.outcome)) for one in judged(text).proof.faults]


@pytest.mark.parametrize(
    "proof",
    [
        (SETS, "A ∩ B == B ∩ A", "let x in X", "x ∈ A ∩ B", "⇔ x ∈ A and x ∈ B", "⇔ x ∈ B ∩ A"),
        (SETS, "P(A ∩ B) ⊆ P(A)", "let S ⊆ X", "S ∈ P(A ∩ B) ⇔ S ⊆ A ∩ B", "⇔ S ⊆ A and S ⊆ B"),
        (SETS + "assume A ⊆ B ∪ C\n", "A \\ B ⊆ C", "Let x ∈ A \\ B. Since A ⊆ B ∪ C, x ∈ B or x ∈ C."),
        (SETS + "assume P(A) ⊆ P(B)\n", "A ⊆ B", "Let a ∈ A. Then {a} ∈ P(A), so {a} ∈ P(B)."),
        (SETS, "A ∩ B and A \\ B are disjoint", "Suppose some x is in both A ∩ B and A \\ B. Contradiction."),
        (SETS, "(A^c ∪ B)^c == A \\ B", "By De Morgan, (A^c ∪ B)^c = A ∩ B^c = A \\ B."),
        (SETS, "C ∩ (X \\ (A^c ∪ (X \\ B))) == C ∩ A ∩ B", "LHS = C ∩ A ∩ B by De Morgan"),
        (FAMILY, "C ∩ (⋃_{j ∈ I} A_j)^c == C ∩ (⋂_{i ∈ I} A_i^c)", "LHS = RHS by De Morgan"),
        (
            FAMILY,
            "(⋂_{i ∈ I} A_i) ∩ C ⊆ C",
            "Suppose x ∈ (⋂_{i ∈ I} A_i) ∩ C. Then x ∈ C.",
        ),
        (ALGEBRA + "let A in F\n", "X \\ A ∈ F", "then X \\ A ∈ F"),
        (
            SETS,
            "C ∪ (A ∩ (C ∩ B)) ⊆ C",
            "Let x ∈ C ∪ (A ∩ (C ∩ B)). If x ∈ C there is nothing more to prove. "
            "If x ∈ A ∩ (C ∩ B), then x ∈ C ∩ B, so x ∈ C.",
        ),
        (SETS, "A ∩ B ⊆ (A ∪ C) ∩ B", "then A ∩ B ⊆ A ∪ C", "then A ∩ B ⊆ B", "then A ∩ B ⊆ (A ∪ C) ∩ B"),
        (
            RISING,
            "forall n in N : A_0 ⊆ A_n",
            "induction on n",
            "Let n ≥ 1 and assume A_0 ⊆ A_{n-1}.",
            "Then A_{n-1} ⊆ A_n, so A_0 ⊆ A_n.",
        ),
        (SETS, "A ∩ B == B ∩ A", "let x ∈ A ∩ B", "show B ∩ A ⊆ A ∩ B:", "  This is the same by symmetry."),
        (SETS + "lemma twice: (A^c)^c == A\n", "((B^c)^c ∪ C)^c == (B ∪ C)^c", "LHS = RHS by twice"),
        (SETS + "assume A ∩ B ≠ ∅\n", "B ≠ ∅", "Then there is some x ∈ A with x ∈ B."),
        (
            FAMILY + "let k in I\n",
            "C ∩ A_k ⊆ C ∩ (⋃_{i ∈ I} A_i)",
            "then A_k ⊆ ⋃_{i ∈ I} A_i",
            "let x ∈ C ∩ A_k",
        ),
        (SETS, "C ∪ (A ∩ B^c) ⊆ C ∪ (A \\ B)", "then A ∩ B^c = A \\ B"),
    ],
    ids=lambda proof: proof[1],
)
def test_what_any_marker_allows_is_accepted(proof):
    assert faults(*proof) == []


@pytest.mark.parametrize(
    "proof",
    [
        (SETS, "A ∩ B == B ∩ A", "then B ∩ A == A ∩ B"),
        (SETS, "A ∩ B == B ∩ A", "then A ∩ B ⊆ B ∩ A and B ∩ A ⊆ A ∩ B"),
        (SETS + "assume A ⊆ B\n", "A ∩ C ⊆ B ∩ C", "Since A ⊆ B, A ∩ C ⊆ B ∩ C."),
        (SETS + "assume A ⊆ B and A ⊆ C\n", "A ⊆ B ∩ C", "Since A ⊆ B and A ⊆ C, A ⊆ B ∩ C."),
        (SETS, "C ∪ (A ∩ B) == C ∪ (B ∩ A)", "then A ∩ B = B ∩ A by absorption"),
        (SETS, "A ∩ A^c == ∅", "then A ∩ A^c == ∅"),
        (SETS, "C ⊆ A ∩ B iff (C ⊆ A and C ⊆ B)", "then C ⊆ A ∩ B iff (C ⊆ A and C ⊆ B)"),
        (SETS + "assume A ⊆ B ∪ C\n", "A \\ B ⊆ C", "let x ∈ A \\ B. then x ∈ B or x ∈ C"),
        (SETS, "(A^c ∪ B)^c == A ∩ B^c", "LHS = RHS by De Morgan"),
        (SETS, "X \\ (A ∪ B) == (X \\ A) ∩ (X \\ B)", "LHS = RHS by De Morgan"),
        (FAMILY, "(⋃_{j ∈ I} A_j)^c == (⋂_{i ∈ I} A_i^c)", "LHS = RHS by De Morgan"),
    ],
    ids=lambda proof: proof[1],
)
def test_a_leap_and_a_law_that_proves_itself_are_gaps(proof):
    assert faults(*proof)[0] == (1, "gap")


@pytest.mark.parametrize(
    ("place", "proof"),
    [
        (1, ["A ∩ B ⊆ A ∪ C", "let x ∈ A ∩ C", "then x ∈ B and x ∈ A", "then x ∈ A ∪ C"]),
        (1, ["P(A ∩ B) ⊆ P(A)", "let S ∈ P(A)", "then S ⊆ A ∩ B", "then S ⊆ A"]),
        (1, ["A \\ A^c == A", "A \\ A^c = A ∩ A^c by difference", "= A by idempotence"]),
        (2, ["A \\ A == ∅", "A \\ A = A ∩ A^c by difference", "= X by complement"]),
    ],
)
def test_one_slip_is_one_fault(place, proof):
    assert faults(SETS, *proof) == [(place, "false step")]


@pytest.mark.parametrize(("other", "expected"), [("(B ∩ C) \\ A", []), ("(B \\ C) \\ A", [(5, "gap")])])
def test_a_case_may_be_similar_to_an_earlier_one(other, expected):
    both = f"((A ∩ C) \\ B) ∪ ({other})"
    cases = ["case x ∈ (A ∩ C) \\ B:", "  then x ∈ A ∩ C", f"case x ∈ {other}:", "  Similar to Case 1."]
    assert faults(SETS, f"{both} ⊆ A ∪ B", f"let x ∈ {both}", *cases) == expected


def test_a_let_may_not_introduce_a_name_twice():
    with pytest.raises(InputError, match="a name twice"):
        faults(SETS, "A × B ⊆ A × X", "let (y, y) ∈ A × B")


def test_a_missing_inclusion_is_told_beside_a_fault():
    found = faults(SETS, "A ∩ (A ∪ B) == A", "let x ∈ A ∩ (A ∪ B)", "then x ∈ A", "then x ∈ B")
    assert found == [(3, "false step"), (4, "unfinished")]


@pytest.mark.parametrize(("step", "is_shown"), [("x ∈ B", False), ("x ∈ B^c", True)])
def test_a_counterexample_shows_the_surrounding_set_only_if_it_matters(step, is_shown):
    (fault,) = judged(f"{SETS}claim A ⊆ A\nproof\nlet x ∈ A\nthen {step}\nqed").proof.faults
    assert ("X = " in fault.message) == is_shown
