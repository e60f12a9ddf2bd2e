import Operations

/-! ### Systems of subsets of `X` -/

section
variable {α : Type} (X : Set α) (F : Set (Set α))

def ClosedUnderCountableUnions : Prop := ∀ E, E ∈ Maps ℕ F → {x | ∃ n, n ∈ ℕ ∧ x ∈ E n} ∈ F
def ClosedUnderCountableDisjointUnions : Prop :=
  ∀ E, E ∈ Maps ℕ F ∧ (∀ m n, m ∈ ℕ ∧ n ∈ ℕ ∧ m < n → E m ∩ E n = ∅) → {x | ∃ n, n ∈ ℕ ∧ x ∈ E n} ∈ F
def ClosedUnderIncreasingUnions : Prop :=
  ∀ E, E ∈ Maps ℕ F ∧ (∀ n, n ∈ ℕ → E n ⊆ E (n + 1)) → {x | ∃ n, n ∈ ℕ ∧ x ∈ E n} ∈ F
def ClosedUnderDecreasingIntersections : Prop :=
  ∀ E, E ∈ Maps ℕ F ∧ (∀ n, n ∈ ℕ → E (n + 1) ⊆ E n) → {x | ∀ n, n ∈ ℕ → x ∈ E n} ∈ F

def IsAlgebra : Prop := X ∈ F ∧ (∀ A, A ∈ F → X \ A ∈ F) ∧ ∀ A B, A ∈ F ∧ B ∈ F → A ∪ B ∈ F
def IsSigmaAlgebra : Prop :=
  X ∈ F ∧ (∀ A, A ∈ F → X \ A ∈ F) ∧ (∀ A B, A ∈ F ∧ B ∈ F → A ∪ B ∈ F) ∧ ClosedUnderCountableUnions F
def IsDynkinSystem : Prop := X ∈ F ∧ (∀ A, A ∈ F → X \ A ∈ F) ∧ ClosedUnderCountableDisjointUnions F
def IsMonotoneClass (_ : Set α) (F : Set (Set α)) : Prop :=
  ClosedUnderIncreasingUnions F ∧ ClosedUnderDecreasingIntersections F

/-- The least system of the `kind` on `X` that holds the members of `F`. -/
def generated (kind : Set α → Set (Set α) → Prop) (X : Set α) (F : Set (Set α)) : Set (Set α) :=
  {s | s ⊆ X ∧ ∀ G, G ⊆ 𝒫 X → F ∩ 𝒫 X ⊆ G → kind X G → s ∈ G}

end
