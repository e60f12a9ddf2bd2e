"""Each way to word a move is read as that move."""

import contextlib

import pytest

from setalg.errors import InputError
from setalg.language.documents import read_document
from setalg.language.proofs.grammar import read_moves


def moves(text):
    return read_moves(read_document(f"claim true\nproof\n{text}\nqed").claims[0].proof)


def summary(text):
    found = []
    for move in moves(text):
        formula = getattr(move, "formula", None) or getattr(move, "condition", None)
        reason = getattr(move, "reason", None)
        words = [type(move).__name__, formula and formula.text, reason and f"by {reason.text}"]
        found.append(" ".join(filter(None, words)))
    return "; ".join(found)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Let x be an arbitrary element of A.", "Let x in A"),
        (r"Fix $x \in A$, and suppose that $x \notin B$.", r"Let x \in A; Assume x \notin B"),
        ("Since x ∈ A, we get x ∈ B.", "Step x ∈ A; Step x ∈ B"),
        ("So x ∈ B, because A ⊆ B.", "Step A ⊆ B; Step x ∈ B"),
        ("Thus x lies in A but not in B", "Step x in A but x not in B"),
        ("By De Morgan's law, S = T.", "Step S = T by De Morgan's law"),
        ("S = T = U (distributivity)", "Step S = T by distributivity; Step T = U by distributivity"),
        ("S = T by difference\n  ⊆ U", "Step S = T by difference; Step T ⊆ U"),
        ("Case 2: x ∈ C. Then x ∈ D.", "Case x ∈ C; Step x ∈ D"),
        ("If x ∈ A then x ∈ B, and otherwise x ∈ C.", "Case x ∈ A; Step x ∈ B; Case; Step x ∈ C"),
        ("Hence x ∈ A, which contradicts x ∉ A.", "Step x ∈ A; Step x ∉ A; Contradiction"),
        ("We must show that\n  A ⊆ B.", "Show A ⊆ B"),
        ("1. Choose a ∈ A with f(a) = y.  # a witness", "Let a ∈ A and (f(a) = y)"),
        ("We proceed by induction on n. This completes the proof.", "Induction"),
        ("We can rewrite this as m = 4(3k).", "Step m = 4(3k)"),
        ("Adding 1 to both sides gives x + 1 = 3.", "Step x + 1 = 3"),
        ("The distributive law now tells us that S = T.", "Step S = T by distributive"),
        ("By 2, 3 and 4, x ∈ C.", "Step x ∈ C by 2, 3 and 4"),
        ("x ∈ A by assumption and x ∈ B (A ⊆ B)", "Step x ∈ A by assumption; Step A ⊆ B; Step x ∈ B"),
        ("x ∈ A      Assumption", "Step x ∈ A by Assumption"),
        ("It follows from A ⊆ B that x ∈ B.", "Step A ⊆ B; Step x ∈ B"),
        ("We cannot have x ∈ A.", "Step not (x ∈ A)"),
        ("Either x is in C or it isn't.", "Step (x in C) or not (x in C)"),
        ("x lies outside both A and B.", "Step (x ∉ A and x ∉ B)"),
        ("x can't be in both A and B.", "Step not (x ∈ A and x ∈ B)"),
        ("x is in none of the A_i.", "Step (not exists i : x in A_i)"),
        ("Every element of S is in A and in B.", "Step forall z ∈ S : z in A and z in B"),
        ("Then x = 2k, k ∈ ℤ.", "Step x = 2k for some k ∈ ℤ"),
        ("x ∈ S = T", "Step x ∈ S; Step S = T; Step x ∈ T"),
        ("g injective so a = b", "Step g is injective; Step a = b"),
        ("We must find x ∈ X with f(x) = y.", "Show there is x ∈ X such that f(x) = y"),
        ("Goal: A ⊆ B. We are to show that x ∈ B.", "Show A ⊆ B; Show x ∈ B"),
        ("We assumed x ∉ A, so we get a contradiction.", "Step x ∉ A; Contradiction"),
    ],
)
def test_wordings(text, expected):
    assert summary(text) == expected


@pytest.mark.parametrize("line", ["= T", "then x ∈", "Trust me, this works!?", "x ∈ A by"])
def test_a_line_that_cannot_be_read_never_passes(line):
    with pytest.raises(InputError) as caught:
        moves(f"\n  {line}")
    assert (caught.value.place.line, caught.value.place.text) == (4, f"  {line}")


@pytest.mark.parametrize(
    "words", ["It is wrong to say that", "I doubt that", "We hope that", "Nobody can deny that"]
)
def test_words_that_change_the_sense_are_not_dropped(words):
    with contextlib.suppress(InputError):
        assert summary(f"{words} x ∈ A") != "Step x ∈ A"


def test_an_unreadable_line_lists_the_forms():
    with pytest.raises(InputError, match="`take a in A with P`"):
        moves("and so on, for the rest")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("claim true\nproof\n  then true", "never closed"),
        ("claim true\nproof\nclaim true\nproof\nqed", "never closed"),
        ("X = N\nproof\nqed", "follows no claim"),
        ("claim true\nproof\nqed\nproof\nqed", "follows no claim"),
    ],
)
def test_a_proof_needs_a_claim_and_an_end(text, message):
    with pytest.raises(InputError, match=message):
        read_document(text)


def test_proof_is_still_a_name():
    assert set(read_document("proof = {1}\nqed = 2").definitions) == {"proof", "qed"}
