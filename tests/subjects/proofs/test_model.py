"""A model proof is one that the checker accepts."""

import random

import pytest

from setalg.api.evaluator import Evaluator
from setalg.errors import Undecided
from setalg.language.documents import read_document
from setalg.language.scope import Scope
from setalg.subjects.proofs.laws import law, law_names
from setalg.subjects.proofs.model import model_proof
from tests.support.mutation import holds_on_small_sets

SETS = "let X be a set\nlet A, B, C subset X\n"


def reading(text):
    document = read_document(SETS + text)
    return Scope(document).reading(document.claims[0].node)


def accepted(text):
    proof = model_proof(reading(text))
    evaluator = Evaluator(read_document(f"{SETS}{text}\n{proof}"))
    review = evaluator.review(evaluator.scope.document.claims[0])
    assert review.outcome == "accepted", (proof, review.faults)
    return proof


@pytest.mark.parametrize(
    "text",
    [
        "claim A ∩ (B ∪ C) == (A ∩ B) ∪ (A ∩ C)",
        "claim A ∪ B == B ∪ A",
        "claim A ⊆ B iff A ∩ B^c == ∅",
        "assume A ⊆ B\nclaim C \\ B ⊆ C \\ A",
        "claim A △ B ⊆ (A △ C) ∪ (C △ B)",
        "claim forall S subset X : S \\ (S \\ A) ⊆ A",
    ],
)
def test_a_law_is_proved_by_chasing_an_element(text):
    assert " by " not in accepted(text)


def test_a_short_chain_is_preferred_if_its_laws_are_allowed():
    text = "claim (A \\ B) \\ C == A \\ (B ∪ C)"
    assert "by De Morgan" in accepted(text)
    assert " by " not in model_proof(reading(text), laws=[])


def test_a_false_law_has_none():
    with pytest.raises(Undecided):
        model_proof(reading("claim A ∪ B ⊆ A"))


def term(chance, depth):
    if not depth:
        return chance.choice("ABC")
    left, right = term(chance, depth - 1), term(chance, chance.randrange(depth))
    return chance.choice(
        [f"({left} ∪ {right})", f"({left} ∩ {right})", f"({left} \\ {right})", f"({left})^c"]
    )


def test_random_true_laws_are_proved():
    chance = random.Random(1)
    claims = (f"claim {term(chance, 2)} {chance.choice(['⊆', '=='])} {term(chance, 2)}" for _ in range(60))
    true = [text for text in claims if holds_on_small_sets(reading(text))]
    assert len(true) >= 5 and all(map(accepted, true))


@pytest.mark.parametrize("name", law_names())
def test_each_named_law_is_true(name):
    context = reading("let I be a set\nlet S_i subset X for i in I\nclaim true")
    assert law(name).statements
    for statement in law(name).statements:
        assert holds_on_small_sets(
            type(context)(statement, context.domain, (), context.carriers, context.declared)
        )
