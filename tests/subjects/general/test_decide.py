"""Statements from first courses get their known answers, with examples and reasons that a student can read."""

import json
from pathlib import Path

import pytest

from setalg import InputError
from setalg.api.answers import describe
from setalg.api.evaluator import Evaluator
from setalg.language.documents import read_document
from setalg.subjects.general import work
from tests.support.general import FAMILIES, FUNCTIONS, SEQUENCES, SETS, judged


def rows(name):
    listed = json.loads((Path(__file__).parents[2] / f"cases/{name}.json").read_text(encoding="utf-8"))
    return [pytest.param(row, id=row["name"]) for row in listed if not row.get("stretch")]


def said(text):
    return " ".join(describe(judged(text)).split())


@pytest.mark.parametrize("row", [*rows("arbitrary"), *rows("course")])
def test_a_known_case_has_its_answer(row):
    if "text" in row:
        verdict = judged(row["text"])
    else:
        lines = [row.get("definitions", ""), *(f"{name} = {row[name]}" for name in "XHc" if name in row)]
        verdict = Evaluator(read_document("\n".join(lines)) if any(lines) else None).ask(row["question"])
    assert verdict.answer == row["answer"]
    assert verdict.conclusion


@pytest.mark.parametrize(
    ("context", "claim", "answer"),
    [
        (FAMILIES, "P(intersection(F)) == intersection({P(S) : S in F})", True),
        ("let F subset P(R)\n", "intersection(F) ⊆ union(F)", False),
        ("let F subset P(N)\n", "F == {} implies intersection(F) == N", True),
        (FAMILIES, "(⋃₀ F)ᶜ = ⋂₀ {s | sᶜ ∈ F}", True),
        (FUNCTIONS, "range(f) == Y iff f is surjective", True),
        (SETS, "exists f : X -> P(X) : f is injective", True),
        (
            FUNCTIONS,
            "f is injective and A != {} implies exists h : Y -> X : forall x in X : h(f(x)) = x",
            True,
        ),
        (FUNCTIONS, "f is injective implies exists h : Y -> X : forall x in X : h(f(x)) = x", False),
        (FAMILIES, "F is an algebra and F is a monotone class implies F is a sigma-algebra", True),
        (FAMILIES, "F is a sigma-algebra implies F is a monotone class", True),
        (FAMILIES, "F is a lambda-system implies F is a pi-system", False),
        (SETS, "A is finite implies A in Alg({{x} : x in X})", True),
        (
            SEQUENCES,
            "forall x in X : {n in N : x in A_n} is finite implies x notin limsup({A_n : n in N})",
            True,
        ),
        ("X = R\nlet A, B subset X\n", "A ⊆ B implies interior(A) ⊆ closure(B)", True),
    ],
)
def test_a_harder_statement_has_its_answer(context, claim, answer):
    verdict = judged(f"{context}claim {claim}")
    assert verdict.answer is answer
    assert verdict.conclusion


def test_an_intersection_of_perhaps_no_sets_needs_a_set_around_it():
    with pytest.raises(InputError, match="may be empty"):
        judged("let F subset P(N)\nlet G subset P(Z)\nclaim intersection(F ∪ G) ⊆ N")


def test_a_false_law_comes_with_its_condition():
    assert "just if C ⊆ A" in said(SETS + "claim (A ∩ B) ∪ C == A ∩ (B ∪ C)")


def test_a_proof_names_its_idea_and_passes_over_boolean_algebra():
    text = said(FAMILIES + "claim F is a pi-system and F is a lambda-system implies F is a sigma-algebra")
    assert "These sets are disjoint" in text
    assert "By the laws of Boolean algebra" in text


def test_without_a_proof_or_a_counterexample_it_says_how_far_it_looked(monkeypatch):
    monkeypatch.setattr(work, "ROUNDS", 1)
    verdict = judged(FAMILIES + "claim F is a pi-system implies dynkin(F) == sigma(F)")
    assert verdict.answer is None
    assert "no counterexample with at most 2 points" in verdict.reason


def test_a_membership_in_a_family_that_cannot_be_listed_is_explained():
    verdict = judged("X = N\nclaim {1} in {A subset N : 1 in A}")
    assert describe(verdict).startswith("yes\n\n  Then {1} ∈ ")
