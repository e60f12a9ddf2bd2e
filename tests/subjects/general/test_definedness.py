"""A general statement is proved only if its terms have values."""

import pytest

from tests.support.general import judged

CONTEXT = "let A subset R\nlet B subset N\n"


@pytest.mark.parametrize(
    "claim",
    [
        "{sqrt(x) : x in A} ⊆ R",
        "forall n in B : 1/n in Q",
        "forall n in B : n % 0 in Z",
        "forall n in B : n^(-1) in Q",
        "forall x in A : log(x) in R",
    ],
)
def test_a_term_that_may_be_undefined_leaves_the_claim_undecided(claim):
    verdict = judged(f"{CONTEXT}claim {claim}")
    assert verdict.answer is None
    assert "may have no value" in verdict.reason


@pytest.mark.parametrize(
    "claim",
    [
        "{sqrt(x) : x in A, x >= 0} ⊆ R",
        "forall n in B : 1/(n + 1) in Q",
        "forall n in B : 1/n! in Q",
        "forall n in B : n = 0 or 1/n in Q",
        "forall n in B : n > 0 implies 1/n in Q",
        "forall x in A : 1/(x^2 + 1) in R",
    ],
)
def test_a_term_that_has_a_value_is_no_obstacle(claim):
    assert judged(f"{CONTEXT}claim {claim}").answer is True


def test_an_accepted_proof_gives_no_term_a_value():
    proof = "proof\n  Let n ∈ B.\n  Then 1/n in Q.\nqed"
    assert judged(f"{CONTEXT}claim forall n in B : 1/n in Q\n{proof}").answer is None
