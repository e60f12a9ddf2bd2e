"""The theorems that the prelude proves for every class on a countable domain."""

from __future__ import annotations

from dataclasses import dataclass

from setalg.lean.layout import Claim, LeanFile

_DEFINITIONS = (
    "def IsCountable (X : Type) : Prop := ∃ number : X → Nat, ∀ x y, number x = number y → x = y",
    "def atom {X} (H : Set (Set X)) (x : X) : Set X := {y | ∀ h ∈ H, (x ∈ h ↔ y ∈ h)}",
)


@dataclass(frozen=True)
class GeneralTheorem:
    """`text` is about a class H on a countable X. `bears_on` is a name that `setalg theorems --list` shows."""

    bears_on: str
    words: str
    text: str
    proof: str

    @property
    def claim(self) -> Claim:
        return Claim(
            [f"{self.words}."],
            f"∀ (X : Type) (H : Set (Set X)), IsCountable X →\n    {self.text}",
            f"(fun X H countable => have : Countable X := ⟨countable⟩; {self.proof})",
        )


GENERAL = (
    GeneralTheorem(
        "ia-theorem-8",
        "σ(H) consists of the unions of atoms",
        "∀ c, c ∈ σ H ↔ ∃ S : Set X, c = {y | ∃ x ∈ S, y ∈ atom H x}",
        "fun _ => sigma_is_unions_of_atoms",
    ),
    GeneralTheorem("ia-theorem-8", "clos(H) ⊆ σ(H)", "clos H ⊆ σ H", "clos_within_sigma"),
    GeneralTheorem(
        "ia-lemma-10",
        "clos(σ(H)) = clos(Alg(H))",
        "clos (σ H) = clos (Alg H)",
        "Level.clos_σ.trans Level.clos_alg.symm",
    ),
    GeneralTheorem("ia-lemma-11", "clos(Alg(H)) = σ(H)", "clos (Alg H) = σ H", "Level.clos_alg"),
    GeneralTheorem(
        "ia-lemma-14",
        "c ∈ clos(H) exactly if H matches each finite part of c",
        "∀ c, c ∈ clos H ↔ ∀ part : List X, ∃ h ∈ H, ∀ x ∈ part, (x ∈ h ↔ x ∈ c)",
        "fun _ => clos_is_finite_matching",
    ),
    GeneralTheorem(
        "ia-lemma-15",
        "clos(Alg_d(H)) = Alg_d(clos(H)) for every d",
        "∀ d, clos (AlgDepth H d) = AlgDepth (clos H) d",
        "fun _ => clos_of_trees",
    ),
)


def general_file() -> LeanFile:
    """The file that states and proves them all."""
    claims = [theorem.claim for theorem in GENERAL]
    return LeanFile((), _DEFINITIONS, claims, (), frozenset({"Levels"}))
