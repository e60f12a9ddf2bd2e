"""A general statement is proved only if its terms have values."""

import pytest

from setalg.api.saving import to_json
from setalg.errors import InputError
from setalg.kernel.certificate import check_json
from setalg.language.documents import read_document
from setalg.subjects.explanation import CONTRADICTORY
from setalg.teaching.homework.sheet import read_sheet
from tests.support.general import SEQUENCES, SETS, judged

NUMBERS = "let A subset R\nlet B subset N\n"
PARTIAL = "let X, Y be sets\nlet A subset X\nlet f : A -> Y\n"


def onto(domain, preimage):
    steps = [f"Let y ∈ {domain}", f"Then f({preimage}) = y", f"So there exists x ∈ {domain} with f(x) = y"]
    return "claim f is surjective\nproof\n" + "".join(f"  {step}.\n" for step in steps) + "qed"


def proof_of(formula, element):
    return f"claim forall {element} : {formula}\nproof\n  Let {element}.\n  Then {formula}.\nqed"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (NUMBERS + "claim forall n in B : 1/n in Q", r"division by zero at n = 0, if B = \{0\}"),
        (NUMBERS + "claim forall x in A : log(x) in R", "logarithm of a number that is not positive"),
        (NUMBERS + "g(t) = 1/t\nclaim {g(x) : x in A} ⊆ R", "division by zero"),
        (NUMBERS + "let x in A\nassume 1/x = 0\nclaim x in A", "division by zero"),
        (NUMBERS + "let x in A\nlet y in {1/x}\nclaim y in R", "division by zero"),
        (NUMBERS + proof_of("1/n in Q", "n in B"), "division by zero"),
        (PARTIAL + "claim forall x in X : f(x) = f(x)", "outside its domain"),
        (SEQUENCES + "claim forall n in N : A_(n-1) ⊆ A_(n-1)", "outside its domain at n = 0"),
        ("X = N\nf(n) = n - 1\n" + onto("N", "y + 1"), "a value outside X"),
        ("claim tan(pi/2) = tan(pi/2)", "odd multiple of π/2"),
        ("claim forall n in N : tan(n*pi/2) in R", "odd multiple of π/2 at n = 1"),
    ],
)
def test_a_term_without_a_value_is_an_error(text, cause):
    with pytest.raises(InputError, match=cause):
        judged(text)


def test_a_term_that_is_not_shown_to_have_a_value_leaves_the_claim_undecided():
    assert judged("claim forall x in R : tan(x) in R").answer is None
    verdict = judged(NUMBERS + proof_of("tan(x) in R", "x in A"))
    assert (verdict.answer, verdict.proof.outcome, verdict.proof.fact) == (None, "undecided", None)
    assert "tan(x) may have no value" in verdict.reason


@pytest.mark.parametrize(
    "text",
    [
        NUMBERS + "claim {sqrt(x) : x in A, x >= 0} ⊆ R",
        NUMBERS + "claim forall n in B : 1/n! in Q",
        NUMBERS + "claim forall n in B : n = 0 or 1/n in Q",
        NUMBERS + "claim forall x in A : 1/(x^2 + 1) in R",
        NUMBERS + "let x in A\nlet y in {1/x}\nassume x > 0\nclaim y in R",
        NUMBERS + proof_of("1/(n + 1) in Q", "n in B"),
        SEQUENCES + "claim forall n in N : n > 0 implies A_(n-1) ⊆ X",
        "let X be a finite set\nlet A, B subset X\nclaim |A ∪ B| = |A| + |B| - |A ∩ B|",
        "X = Z\nf(n) = 7 - n\n" + onto("Z", "7 - y"),
        "X = N\nf(n) = n div 2\n" + onto("N", "2y"),
        "claim forall n in N : tan(n) in R and tan(n*pi + pi/4) in R",
    ],
)
def test_a_term_that_has_a_value_is_no_obstacle(text):
    verdict = judged(text)
    assert verdict.answer is True
    assert verdict.proof is None or verdict.proof.outcome == "accepted"
    assert check_json(to_json(verdict.facts))


def test_a_sheet_cannot_ask_to_prove_a_claim_with_an_undefined_term():
    with pytest.raises(InputError, match="division by zero"):
        read_sheet(read_document(NUMBERS + "p = answer(proof)\nclaim forall n in B : 1/n in Q\n"))


@pytest.mark.parametrize("claim", ["claim x in X", "claim A ⊆ X\nproof\n  Let y ∈ A.\n  Then y ∈ X.\nqed"])
@pytest.mark.parametrize(("assumed", "warned"), [("A ∩ B == {}", True), ("A ⊆ B", False)])
def test_contradictory_assumptions_are_pointed_out_and_certified(claim, assumed, warned):
    verdict = judged(f"{SETS}let x in A\nassume x in B\nassume {assumed}\n{claim}")
    assert (verdict.answer, CONTRADICTORY in verdict.notes) == (True, warned)
    assert len(check_json(to_json(verdict.facts))) == 1 + warned
