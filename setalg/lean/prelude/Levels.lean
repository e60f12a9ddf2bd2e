import Theorems

/-! ### Every nesting of clos, Alg and σ is one of a few families -/

namespace Level
variable {X : Type} {H : Set (Set X)} {d e : Nat}

theorem alg_within_σ : Alg H ⊆ σ H := Alg.within_σ fun _ => σ.base
theorem limits_within_σ : Alg (clos H) ⊆ σ H := Alg.within_σ clos_within_sigma

theorem σ_σ : σ (σ H) = σ H := Set.antisymm (σ.least fun _ => id) fun _ => σ.base
theorem σ_between {G : Set (Set X)} (below : H ⊆ G) (above : G ⊆ σ H) : σ G = σ H :=
  Set.antisymm (σ.least above) (σ.least fun s known => σ.base (below s known))
theorem σ_clos : σ (clos H) = σ H := σ_between clos.base clos_within_sigma
theorem σ_alg : σ (Alg H) = σ H := σ_between (fun _ => Alg.base) alg_within_σ
theorem σ_trees (positive : 0 < d) : σ (AlgDepth H d) = σ H :=
  σ_between (AlgDepth.base positive) fun s known => alg_within_σ s (AlgDepth.within_alg s known)

theorem alg_alg : Alg (Alg H) = Alg H := Set.antisymm (Alg.least fun _ => id) fun _ => Alg.base
theorem alg_σ : Alg (σ H) = σ H := Set.antisymm (Alg.within_σ fun _ => id) fun _ => Alg.base
theorem alg_trees (positive : 0 < d) : Alg (AlgDepth H d) = Alg H :=
  Set.antisymm (Alg.least AlgDepth.within_alg) (Alg.mono (AlgDepth.base positive))

theorem trees_alg (positive : 0 < d) : AlgDepth (Alg H) d = Alg H :=
  Set.antisymm (fun s known => alg_alg ▸ AlgDepth.within_alg s known) (AlgDepth.base positive)
theorem trees_σ (positive : 0 < d) : AlgDepth (σ H) d = σ H :=
  Set.antisymm (fun s known => alg_σ ▸ AlgDepth.within_alg s known) (AlgDepth.base positive)

theorem trees_within : AlgDepth (AlgDepth H e) d ⊆ AlgDepth H (e * d) := fun _ =>
  AlgDepth.induction (motive := fun d c => c ∈ AlgDepth H (e * d)) (fun _ => AlgDepth.leaf)
    fun _ _ _ _ => AlgDepth.graft
theorem trees_stumps : AlgDepth (AlgDepth H 1) d = AlgDepth H d :=
  Set.antisymm (by simpa using trees_within (H := H) (e := 1) (d := d)) (AlgDepth.mono (AlgDepth.base Nat.one_pos))
theorem stumps_trees : AlgDepth (AlgDepth H e) 1 = AlgDepth H e :=
  Set.antisymm (by simpa using trees_within (H := H) (e := e) (d := 1)) (AlgDepth.base Nat.one_pos)

theorem clos_σ : clos (σ H) = σ H := Set.antisymm (fun s known => σ_σ ▸ clos_within_sigma s known) clos.base

theorem clos_clos [Countable X] : clos (clos H) = clos H := by
  refine Set.antisymm (fun c member => clos_is_finite_matching.2 fun part => ?_) clos.base
  obtain ⟨limit, known, agrees⟩ := clos.matches member part
  obtain ⟨h, known, matched⟩ := clos.matches known part
  exact ⟨h, known, fun x inside => (matched x inside).trans (agrees x inside)⟩

theorem clos_alg [Countable X] : clos (Alg H) = σ H := by
  refine Set.antisymm (fun s known => σ_alg ▸ clos_within_sigma s known) fun c member => ?_
  -- The union, over the points of the part within c, of a set that holds the point and none outside c.
  have around : ∀ x ∈ c, ∀ part : List X, ∃ s ∈ Alg H, x ∈ s ∧ ∀ y ∈ part, y ∈ s → y ∈ c := fun x inside part => by
    induction part with
    | nil => exact ⟨_, Alg.univ, trivial, by simp⟩
    | cons y _ earlier =>
      obtain ⟨s, known, holds, avoids⟩ := earlier
      by_cases split : ∃ h ∈ H, ¬ (x ∈ h ↔ y ∈ h)
      · obtain ⟨h, test, _⟩ := split
        by_cases x ∈ h
        · exact ⟨_, Alg.inter known (Alg.base test), by grind⟩
        · exact ⟨_, Alg.inter known (Alg.base test).compl, by grind⟩
      · have := σ.respects_atoms (x := x) (y := y) member fun h _ => by grind
        exact ⟨s, known, by grind⟩
  refine clos_is_finite_matching.2 fun part => ?_
  suffices ∀ l : List X, ∃ s ∈ Alg H, (∀ x ∈ l, x ∈ c → x ∈ s) ∧ ∀ y ∈ part, y ∈ s → y ∈ c from
    (this part).imp fun _ _ => by grind
  intro l
  induction l with
  | nil => exact ⟨∅, Alg.empty, by simp⟩
  | cons x _ earlier =>
    obtain ⟨s, known, _⟩ := earlier
    by_cases inside : x ∈ c
    · obtain ⟨t, other, _⟩ := around x inside part
      exact ⟨_, Alg.union known other, by grind⟩
    · exact ⟨s, known, by grind⟩

/-- The trees of depth 0, over whatever class. -/
def constants : Set (Set X) := AlgDepth ∅ 0
theorem leaves : AlgDepth H 0 = constants := rfl
theorem σ_constants : σ constants = (constants : Set (Set X)) :=
  Set.antisymm (fun _ member => AlgDepth.constant_iff.2 fun x y => (σ.respects_atoms member fun _ leaf =>
    ⟨AlgDepth.constant_iff.1 leaf x y, AlgDepth.constant_iff.1 leaf y x⟩).1) fun _ => σ.base
theorem clos_constants : clos constants = (constants : Set (Set X)) := by rw [← σ_constants, clos_σ]
theorem alg_constants : Alg constants = (constants : Set (Set X)) := by rw [← σ_constants, alg_σ]
theorem trees_constants (positive : 0 < d) : AlgDepth constants d = (constants : Set (Set X)) := by
  rw [← σ_constants, trees_σ positive]

end Level

/-- Write each family in the goal and in the given fact as its level, and conclude. -/
macro "by_levels " known:term : tactic => `(tactic| (
  have known := $known
  try simp (disch := decide) only [Level.σ_σ, Level.σ_clos, Level.σ_alg, Level.σ_trees, Level.alg_alg, Level.alg_σ,
    Level.alg_trees, Level.trees_alg, Level.trees_σ, Level.trees_stumps, Level.stumps_trees, Level.clos_σ,
    Level.clos_clos, Level.clos_alg, clos_of_trees, Level.leaves, Level.σ_constants, Level.clos_constants,
    Level.alg_constants, Level.trees_constants] at known ⊢
  exact known))
