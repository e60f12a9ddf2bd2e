"""The review of a claim's proof, with all that the proof may call on."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from setalg.api.answering import Answerer
from setalg.api.answers import Result
from setalg.errors import Rejected, Undecided
from setalg.kernel.lowering.lower import Compute
from setalg.kernel.reading.nodes import Reading
from setalg.language.documents import Claim
from setalg.language.scope import Scope
from setalg.solve.verdict import reason_for
from setalg.subjects.proofs.checker import check_proof
from setalg.subjects.proofs.justification import Allowed, Lemma, Setting
from setalg.subjects.proofs.review import Finding, Outcome, Review


def review_of(
    claim: Claim, scope: Scope, judge: Callable[[Claim], Result], compute: Compute, allowed: Allowed | None
) -> Review:
    """Check a claim's proof. `judge` settles an earlier lemma that it cites."""
    assert claim.proof is not None

    def lemma(earlier: Claim) -> Lemma:
        verdict = judge(earlier)
        return Lemma(scope.reading(earlier.node), verdict.conclusion if verdict.answer else None)

    def answer(reading: Reading) -> Result:
        # Nothing is remembered: what was undecided may be settled once a step has given evidence.
        # Only the claim has to be final.
        return Answerer({}).provisional(reading)

    claims = scope.document.claims
    before = claims[: next(at for at, one in enumerate(claims) if one.node is claim.node)]
    lemmas = {one.name: partial(lemma, one) for one in before if one.name}
    setting = Setting(answer, compute, lemmas, allowed or Allowed())
    read = partial(scope.reading, at=claim)
    review = check_proof(claim.proof, scope.reading(claim.node), read, setting, scope.document.definitions)
    try:
        return replace(review, fact=review.fact and Answerer({}).final(review.fact))
    except (Undecided, Rejected) as error:
        message = f"The steps follow, but in the claim {reason_for(error)}."
        doubt = Finding(claim.proof.closing.line, "", Outcome.UNDECIDED, message)
        return replace(review, findings=(*review.findings, doubt), fact=None)
