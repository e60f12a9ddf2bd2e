import Sets

/-! ### More operations on sets -/

def ℕ : Set Int := {n | 0 ≤ n}
instance {α} : Singleton α (Set α) := ⟨fun a => {x | x = a}⟩
instance {α} : Insert α (Set α) := ⟨fun a s => {x | x = a ∨ x ∈ s}⟩
def Set.powerset {α} (s : Set α) : Set (Set α) := {t | t ⊆ s}
prefix:100 "𝒫 " => Set.powerset
def Set.product {α β} (s : Set α) (t : Set β) : Set (α × β) := {p | p.1 ∈ s ∧ p.2 ∈ t}
infixr:82 " ×ˢ " => Set.product
def Set.sUnion {α} (F : Set (Set α)) : Set α := {x | ∃ s, s ∈ F ∧ x ∈ s}
prefix:110 "⋃₀ " => Set.sUnion
/-- `⋂[X] F` is the intersection of the members of `F`, or `X` if there are none. -/
def Set.sInter {α} (X : Set α) (F : Set (Set α)) : Set α := {x | (∀ s, s ∈ F → x ∈ s) ∧ (x ∈ X ∨ ∃ s, s ∈ F)}
notation:110 "⋂[" X "] " F:110 => Set.sInter X F

/-- A function with its domain. `Maps A B` holds those from `A` to `B`. A sequence of sets is a function on ℕ. -/
structure Map (α β : Type) where
  domain : Set α
  value : α → β
instance {α β} : CoeFun (Map α β) fun _ => α → β := ⟨Map.value⟩
def Maps {α β} (A : Set α) (B : Set β) : Set (Map α β) := {f | f.domain = A ∧ ∀ x, x ∈ A → f x ∈ B}
def Map.image {α β} (f : Map α β) (A : Set α) : Set β := {y | ∃ x, (x ∈ A ∧ x ∈ f.domain) ∧ f x = y}
def Map.preimage {α β} (f : Map α β) (B : Set β) : Set α := {x | x ∈ f.domain ∧ f x ∈ B}
def Map.after {α β γ} (g : Map β γ) (f : Map α β) : Map α γ := ⟨f.preimage g.domain, fun x => g (f x)⟩
