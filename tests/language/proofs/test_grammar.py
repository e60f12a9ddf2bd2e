"""Each way to word a move is read as that move."""

import random
from pathlib import Path

import pytest

from setalg.errors import InputError
from setalg.language.documents import read_document
from setalg.language.proofs.grammar import read_moves

TABLE = Path(__file__).with_name("wordings.txt").read_text(encoding="utf-8").splitlines()
WORDINGS = [row.split("  ==>  ") for row in TABLE if row and not row.startswith("#")]


def moves(text):
    return read_moves(read_document(f"claim true\nproof\n{text}\nqed").claims[0].proof)


def summary(text):
    """The moves in short, or "error"."""
    try:
        return "; ".join(map(described, moves(text))) or "nothing"
    except InputError:
        return "error"


def described(move):
    formulas = (getattr(move, field, None) for field in ("formula", "condition", "value"))
    reason = getattr(move, "reason", None)
    words = [
        "Take" if getattr(move, "witness", False) else type(move).__name__,
        *(str(getattr(move, field, "") or "") for field in ("to", "name", "number")),
        *(" ".join(formula.text.split()) for formula in formulas if formula),
        reason and f"by {reason.text}",
    ]
    return " ".join(filter(None, words))


@pytest.mark.parametrize(("text", "expected"), WORDINGS)
def test_wordings(text, expected):
    assert summary(text.replace("⏎", "\n")) == expected


@pytest.mark.parametrize("line", ["= T", "then x ∈", "Trust me, this works!?", "x ∈ A by"])
def test_a_line_that_cannot_be_read_never_passes(line):
    with pytest.raises(InputError) as caught:
        moves(f"\n  {line}")
    assert (caught.value.place.line, caught.value.place.text) == (4, f"  {line}")


@pytest.mark.parametrize("words", ["not", "never", "unless", "perhaps", "q ∈ W and"])
def test_what_changes_the_sense_is_never_dropped(words):
    chance = random.Random(words)
    for text, expected in WORDINGS:
        if expected != "error" and not {"#", "⏎"} & set(text):
            at = chance.choice([0, *(at + 1 for at, character in enumerate(text) if character == " ")])
            changed = f"{text[:at]}{words} {text[at:]}"
            assert summary(changed) != expected, changed


def test_a_name_of_the_file_may_be_a_word_of_the_lexicon():
    (step,) = read_moves(read_document("claim true\nproof\nSo base is empty.\nqed").claims[0].proof, ["base"])
    assert step.formula.text == "base is empty"


def test_a_deep_sentence_is_bad_input():
    with pytest.raises(InputError, match="nested too deeply"):
        moves("not " * 2000 + "x in A")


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


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("So x is in both unions.", "x in (A ∪ B) and x in (A ∪ C)"),
        ("x ∈ B ∩ C. So x ∈ A ∪ B and x ∈ A ∪ C. So x is in the intersection.", "x in (A ∪ B) ∩ (A ∪ C)"),
        ("x ∈ B ∩ C. So x ∈ B. So x is in the intersection.", None),
        ("f maps X onto Y.", "f is surjective"),
        ("As g is onto, w has a preimage.", "exists z : g(z) = w"),
        ("So w has a preimage.", None),
    ],
)
def test_a_description_is_read_in_view_of_the_file_or_refused(text, expected):
    file = f"let f : X -> Y\nlet g : Y -> W\nclaim A ⊆ (A ∪ B) ∩ (A ∪ C)\nproof\n{text}\nqed"
    proof = read_document(file).claims[0].proof
    if expected:
        assert read_moves(proof)[-1].formula.text == expected
    else:
        with pytest.raises(InputError, match="cannot be read"):
            read_moves(proof)
