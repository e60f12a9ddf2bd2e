"""A proof earns its marks if it is accepted with the reasons that the sheet allows."""

import pickle

import pytest

from setalg.errors import InputError
from setalg.teaching.homework.submission import read_submission
from tests.support.homework import marks, outcomes, sheet_of

SETS = "let X be a set\nlet A, B subset X\n"
CLAIM = "claim A \\ B^c == A ∩ B\n"
CHAIN = "proof\nA \\ B^c = A ∩ (B^c)^c by difference\n = A ∩ B by double complement\nqed\n"
CHASE = "proof\nx ∈ A \\ B^c ⇔ x ∈ A and x ∉ B^c ⇔ x ∈ A ∩ B\nqed\n"
AUTOMATIC = "proof\nthen A \\ B^c == A ∩ B by setalg\nqed\n"


@pytest.mark.parametrize(
    ("options", "proof", "outcome"),
    [
        ("", CHASE, "correct"),
        ("", CHAIN, "wrong"),
        (", difference", CHAIN, "wrong"),
        (", difference, double complement, marks = 2", CHAIN, "correct"),
        (", laws", CHAIN, "correct"),
        (", laws", AUTOMATIC, "wrong"),
        (", setalg", AUTOMATIC, "correct"),
        (", laws", "proof\nthen this is clear to all\nqed", "invalid"),
        (", laws", "proof\nlet x in A", "invalid"),
        (", laws", "", "missing"),
    ],
)
def test_only_the_listed_reasons_count(options, proof, outcome):
    assert outcomes(f"{SETS}P = answer(proof{options})\n{CLAIM}", f"P:\n{proof}") == {"P": outcome}


def test_the_feedback_names_the_line_of_the_students_file():
    mark = marks(f"{SETS}P = answer(proof, difference)\n{CLAIM}", f"# Ada\nP = {CHAIN}")["P"]
    assert mark.remark.startswith("Line 4, gap") and "does not allow double complement" in mark.remark


def test_a_copy_of_the_sheet_will_do_and_its_claims_count_for_nothing():
    sheet = f"{SETS}P = answer(proof)\n{CLAIM}Q = answer(proof)\nclaim A ∩ B ⊆ A ∪ B\n"
    copy = f"{SETS}P = answer(proof)\n{CLAIM}{CHASE}Q = answer(proof)\nassume A ∩ B ⊆ A ∪ B\nclaim true\nproof\nqed"
    assert outcomes(sheet, copy) == {"P": "correct", "Q": "wrong"}


def test_proofs_and_values_share_a_sheet_with_its_lemmas():
    sheet = "X = N\nA = {2k : k in N}\nB = {4k : k in N}\nn = answer(number)\nclaim n == size({1..3})\n"
    sheet += "lemma half: B ⊆ A\nP = answer(proof)\nclaim A^c ⊆ B^c\n"
    proof = "Proof. Let x ∈ A^c. Then x ∉ A, so x ∉ B by half. QED"
    assert outcomes(sheet, f"{proof}\nn = 3") == {"n": "correct", "P": "correct"}
    assert list(pickle.loads(pickle.dumps(sheet_of(sheet))).questions) == ["n", "P"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("P = answer(proof)\nclaim A ⊆ B", "claim is false"),
        ("P = answer(proof)", "no claim says"),
        ("P = answer(proof, magic)\n" + CLAIM, "magic is no law"),
        ("P = answer(proof)\n" + CLAIM + "claim A ⊆ A", "no blank asks"),
    ],
)
def test_a_slip_in_the_sheet_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        sheet_of(SETS + text)


@pytest.mark.parametrize("proof", [CHAIN, AUTOMATIC])
def test_a_reason_that_is_not_allowed_is_not_said_to_fail(proof):
    remark = marks(f"{SETS}P = answer(proof)\n{CLAIM}", f"P:\n{proof}")["P"].remark
    assert "does not allow" in remark and "not by" not in remark


def test_an_argument_without_its_first_line_is_told_how_a_proof_starts():
    mark = marks(f"{SETS}P = answer(proof)\n{CLAIM}", "P:\nLet x be in A.\nm = 2")["P"]
    assert mark.outcome == "missing" and "a line `proof`" in mark.remark


def test_an_unclosed_proof_is_reported_once():
    submission = read_submission("P:\nproof\nLet x in A.", sheet_of(f"{SETS}P = answer(proof)\n{CLAIM}"))
    assert "never closed" in submission.proofs["P"].message and not submission.notes


def test_an_unknown_reason_is_answered_with_those_that_the_sheet_allows():
    remark = marks(f"{SETS}P = answer(proof, difference)\n{CLAIM}", "proof\nthen A ⊆ A by magic\nqed")[
        "P"
    ].remark
    assert remark.endswith("are: definition, assumption, an earlier lemma, difference.")
