"""Good and faulty proofs have the right outcome, at the right line and with the right words."""

import json

import pytest

from setalg.api.evaluator import Evaluator
from setalg.api.saving import to_json
from setalg.errors import InputError
from setalg.kernel.certificate import check_json
from setalg.kernel.facts import steps
from setalg.language.documents import read_document
from setalg.language.printing.readings import show_expression
from tests.support import mutation

ROWS = json.loads(mutation.CASES.read_text(encoding="utf-8"))
SETS = "let X be a set\nlet A, B, C subset X\n"


def judged(text):
    evaluator = Evaluator(read_document(text))
    return evaluator.judge(evaluator.scope.document.claims[-1])


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["name"])
def test_outcome_line_and_feedback(row):
    result = judged(row["text"])
    review = result.proof
    assert review.outcome == row["proof"], review.faults
    assert result.answer is row.get("answer", result.answer)
    if "line" in row:
        assert review.line == row["line"]
    if "says" in row:
        assert row["says"] in review.faults[0].message
    assert (review.fact is not None) == (row["proof"] == "accepted")


def test_the_certificate_has_the_lines_of_the_proof_and_states_the_claim():
    result = judged(ROWS[0]["text"])
    (fact,) = check_json(to_json(result.facts))
    assert fact.statement.reading == result.reading and fact.statement.truth
    said = {show_expression(step.statement.reading.expression).replace("x.1", "x") for step in steps(fact)}
    assert {"x ∈ B or x ∈ C", "x ∈ A ∩ B", "x ∈ A ∩ C"} <= said


def test_the_lines_after_a_fault_are_still_checked():
    proof = "proof\nlet x in A\nthen x in B\nthen x in A ∩ B\nthen x in C\nqed"
    review = judged(SETS + "claim A ⊆ C\n" + proof).proof
    assert [(one.line, one.outcome) for one in review.findings] == [
        (5, "accepted"),
        (6, "false step"),
        (7, "accepted"),
        (8, "false step"),
    ]


def test_a_false_step_has_a_counterexample_in_concrete_sets():
    (fault, *_) = judged(SETS + "claim A ⊆ B\nproof\nlet x in A\nthen x in B\nqed").proof.faults
    assert "A = {1}, B = ∅" in fault.message and "x = 1" in fault.message


def test_an_unfinished_proof_says_what_is_known_and_what_is_left():
    fields = judged(SETS + "claim A ⊆ A ∩ (A ∪ B)\nproof\nlet x in A\nqed").proof.fields
    assert (fields["left"], fields["known"]) == (["x ∈ A ∩ (A ∪ B)"], ["x ∈ A"])
    assert fields["steps"][0]["goal"] == "x ∈ A ∩ (A ∪ B)"


def test_an_accepted_proof_names_its_assumptions():
    text = (
        "X = N; H = { {x : x % m == 0} : m in N+ }; c = {x : x is prime}\nassume c in H\nclaim c in Alg(H)\n"
    )
    review = judged(text + "proof\nthen c in Alg(H)\nqed").proof
    assert (review.outcome, review.assumed) == ("accepted", ["c ∈ H"])


def test_a_lemma_that_is_false_justifies_nothing():
    text = SETS + "lemma wrong: A ∪ B == A\nclaim A ∪ (A ∩ C) == A\nproof\nA ∪ (A ∩ C) = A by wrong\nqed"
    (fault,) = judged(text).proof.faults
    assert fault.outcome == "gap" and "has not been proved" in fault.message


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("then x in A by magic", "magic is no law"),
        ("then x in A by later", "later is no law"),
        ("then z in A", "unknown name z"),
        ("then A ∪ B", "no statement"),
        ("the rest is left to the reader", "cannot be read"),
        ("Trust me", "`take a in A with P`"),
    ],
)
def test_a_line_that_cannot_be_used_is_an_error_at_its_place(line, message):
    text = f"{SETS}claim A ⊆ A\nproof\n  let x in A\n  {line}\nqed\nlemma later: A ⊆ A"
    evaluator = Evaluator(read_document(text))
    with pytest.raises(InputError, match=message) as caught:
        evaluator.judge(evaluator.scope.document.claims[0])
    assert (caught.value.place.line, caught.value.place.text) == (6, f"  {line}")


def test_no_mutant_with_a_false_claim_is_accepted():
    tally, unsound = mutation.run(30)
    assert not unsound and not any(outcome == "a crash" for outcome, _ in tally)
    assert sum(count for (_, truth), count in tally.items() if truth == "a false claim") >= 5


@pytest.mark.parametrize("example", ["Let A = {1, 2}.", "Let A = {1, 2} and B = {2}.", "Take B = ∅."])
def test_an_example_is_named_as_the_slip(example):
    review = judged(f"{SETS}claim A ∩ B ⊆ A\nproof\n{example}\nqed").proof
    assert (review.outcome, review.line) == ("false step", 5)
    assert "an example does not prove it" in review.faults[0].message


@pytest.mark.parametrize("names", ["S = A ∩ B and T = A", "C = ∅ and S = A ∩ B and T = A"])
def test_one_let_may_name_several_expressions(names):
    proof = f"Let {names}. Let x ∈ A ∩ B. Then x ∈ S, so x ∈ T."
    assert judged(f"{SETS}claim A ∩ B ⊆ A\nproof\n{proof}\nqed").proof.outcome == "accepted"


@pytest.mark.parametrize(
    ("claim", "proof", "outcome"),
    [
        ("A × ∅ = ∅", "Suppose (x, y) ∈ A × ∅. Then y ∈ ∅, which is absurd.", "accepted"),
        ("A × ∅ = ∅", "Suppose not. Then there is (x, y) ∈ A × ∅. So y ∈ ∅, contradiction.", "accepted"),
        ("A ∪ ∅ = A", "Let x ∈ A ∪ ∅. Then x ∈ A. The other inclusion is clear.", "accepted"),
        ("A ∩ B = A", "Let x ∈ A ∩ B. Then x ∈ A. The other inclusion is clear.", "unfinished"),
    ],
)
def test_an_empty_product_and_a_clear_inclusion(claim, proof, outcome):
    assert judged(f"{SETS}claim {claim}\nproof\n{proof}\nqed").proof.outcome == outcome
