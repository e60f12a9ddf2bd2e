import Sets

/-! ### What a class `H` of subsets of `X` generates -/

/-- The algebra: the least family with `H` and `∅` that is closed under complements and unions of two sets. -/
inductive Alg {X} (H : Set (Set X)) : Set (Set X)
  | base {s} : s ∈ H → Alg H s
  | empty : Alg H ∅
  | compl {s} : Alg H s → Alg H sᶜ
  | union {s t} : Alg H s → Alg H t → Alg H (s ∪ t)

/-- The σ-algebra: the same with countable unions. -/
inductive σ {X} (H : Set (Set X)) : Set (Set X)
  | base {s} : s ∈ H → σ H s
  | empty : σ H ∅
  | compl {s} : σ H s → σ H sᶜ
  | union {s : Nat → Set X} : (∀ n, σ H (s n)) → σ H {x | ∃ n, x ∈ s n}

/-- The closure, on a countable `X`: the pointwise limits of sequences in `H`. -/
def clos {X} (H : Set (Set X)) : Set (Set X) :=
  {c | ∃ h : Nat → Set X, (∀ n, h n ∈ H) ∧ ∀ x, ∃ N, ∀ n, N ≤ n → (x ∈ h n ↔ x ∈ c)}

/-- The decision trees of depth at most `d` whose tests lie in `H`. -/
def AlgDepth {X} (H : Set (Set X)) : (d : Nat) → Set (Set X)
  | 0 => {t | t = ∅ ∨ t = Set.univ}
  | d + 1 => AlgDepth H d ∪
      {t | ∃ test ∈ H, ∃ yes ∈ AlgDepth H d, ∃ no ∈ AlgDepth H d, t = (test ∩ yes) ∪ (testᶜ ∩ no)}

/-- `d` is the least depth of a tree over `H` that equals `c`. -/
def LeastDepth {X} (H : Set (Set X)) (c : Set X) (d : Nat) : Prop :=
  c ∈ AlgDepth H d ∧ ∀ e < d, c ∉ AlgDepth H e

open Classical in
/-- For each depth and each γ > 0, every tree errs on more than a share ½ − γ of some sample. -/
def Hard {X} (H : Set (Set X)) (c : Set X) : Prop :=
  ∀ (d : Nat) (γ : Rat), 0 < γ → ∃ sample : List X, ∀ tree ∈ AlgDepth H d,
    (1 / 2 - γ) * sample.length < (sample.countP fun x => ¬ (x ∈ tree ↔ x ∈ c) : Nat)

/-- The three cases of the trichotomy on a countable `X`, in their algebraic form. -/
def Case {X} (H : Set (Set X)) (c : Set X) (case : Nat) : Prop :=
  (case = 1 ∧ c ∉ σ H) ∨ (case = 2 ∧ c ∈ σ H ∧ Hard H c) ∨ (case = 3 ∧ c ∈ Alg (clos H))
