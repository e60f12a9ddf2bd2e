import Families
import Countable

/-! ### The closure properties of the generated families, and the inclusions between them -/

section
variable {X ι : Type} {H G : Set (Set X)} {c s t test yes no : Set X} {d e : Nat}

theorem Alg.same (known : s ∈ Alg H) (same : ∀ x, x ∈ s ↔ x ∈ t) : t ∈ Alg H := Set.mem_of_same known same
theorem Alg.holds : H ⊆ Alg H := fun _ => Alg.base
theorem Alg.univ : Set.univ ∈ Alg H := Alg.same Alg.empty.compl (by simp)
theorem Alg.inter (a : s ∈ Alg H) (b : t ∈ Alg H) : s ∩ t ∈ Alg H :=
  Alg.same ((Alg.compl a).union (Alg.compl b)).compl (by grind)

theorem Alg.least (within : H ⊆ Alg G) : Alg H ⊆ Alg G := fun _ member => by
  induction member with
  | base known => exact within _ known
  | empty => exact Alg.empty
  | compl _ a => exact Alg.compl a
  | union _ _ a b => exact Alg.union a b

theorem Alg.mono (within : H ⊆ G) : Alg H ⊆ Alg G := Alg.least fun _ known => Alg.base (within _ known)

theorem σ.same (known : s ∈ σ H) (same : ∀ x, x ∈ s ↔ x ∈ t) : t ∈ σ H := Set.mem_of_same known same

theorem σ.exists [known : Countable ι] {s : ι → Set X} (each : ∀ i, s i ∈ σ H) : {x | ∃ i, x ∈ s i} ∈ σ H := by
  obtain ⟨number, distinct⟩ := known.numbered
  refine σ.same (σ.union (s := fun n => {x | ∃ i, number i = n ∧ x ∈ s i}) fun n => ?_) (by simp; grind)
  by_cases taken : ∃ i, number i = n
  · obtain ⟨i, rfl⟩ := taken
    exact σ.same (each i) fun x => ⟨fun p => ⟨i, rfl, p⟩, fun ⟨j, equal, p⟩ => distinct j i equal ▸ p⟩
  · exact σ.same σ.empty (by simp; grind)

theorem σ.forall [Countable ι] {s : ι → Set X} (each : ∀ i, s i ∈ σ H) : {x | ∀ i, x ∈ s i} ∈ σ H :=
  σ.same (σ.compl (σ.exists fun i => σ.compl (each i))) (by simp)

theorem σ.least (within : H ⊆ σ G) : σ H ⊆ σ G := fun _ member => by
  induction member with
  | base known => exact within _ known
  | empty => exact σ.empty
  | compl _ a => exact σ.compl a
  | union _ each => exact σ.union each

theorem σ.or (a : s ∈ σ H) (b : t ∈ σ H) : s ∪ t ∈ σ H :=
  σ.same (σ.union (s := fun | 0 => s | _ + 1 => t) fun | 0 => a | _ + 1 => b) fun _ =>
    ⟨fun | ⟨0, p⟩ => .inl p | ⟨_ + 1, p⟩ => .inr p, fun | .inl p => ⟨0, p⟩ | .inr p => ⟨1, p⟩⟩

theorem Alg.within_σ (within : H ⊆ σ G) : Alg H ⊆ σ G := fun _ member => by
  induction member with
  | base known => exact within _ known
  | empty => exact σ.empty
  | compl _ a => exact σ.compl a
  | union _ _ a b => exact σ.or a b

theorem clos.base : H ⊆ clos H := fun s known => ⟨fun _ => s, fun _ => known, fun _ => ⟨0, fun _ _ => .rfl⟩⟩
theorem clos.mono (within : H ⊆ G) : clos H ⊆ clos G :=
  fun _ ⟨h, members, converges⟩ => ⟨h, fun n => within _ (members n), converges⟩

theorem AlgDepth.node (a : test ∈ H) (b : yes ∈ AlgDepth H d) (c : no ∈ AlgDepth H d) :
    (test ∩ yes) ∪ (testᶜ ∩ no) ∈ AlgDepth H (d + 1) := .inr ⟨_, a, _, b, _, c, rfl⟩

theorem AlgDepth.deeper (more : d ≤ e) : AlgDepth H d ⊆ AlgDepth H e := fun _ known => by
  induction more with
  | refl => exact known
  | step _ earlier => exact .inl earlier

theorem AlgDepth.leaf (label : Prop) : {_ | label} ∈ AlgDepth H d := by
  refine AlgDepth.deeper (Nat.zero_le d) _ ?_
  by_cases label
  · exact .inr (Set.ext (by grind))
  · exact .inl (Set.ext (by grind))

/-- Induction on trees. -/
theorem AlgDepth.induction {motive : Nat → Set X → Prop} (leaf : ∀ d (label : Prop), motive d {_ | label})
    (node : ∀ d test yes no, test ∈ H → motive d yes → motive d no → motive (d + 1) ((test ∩ yes) ∪ (testᶜ ∩ no)))
    (member : c ∈ AlgDepth H d) : motive d c := by
  suffices ∀ e, d ≤ e → motive e c from this d (Nat.le_refl d)
  induction d generalizing c with
  | zero => rcases member with rfl | rfl <;> exact fun e _ => leaf e _
  | succ d shallower =>
    rintro (_ | e) more
    · omega
    rcases member with member | ⟨test, a, yes, b, no, c, rfl⟩
    · exact shallower member _ (by omega)
    · exact node e _ _ _ a (shallower b e (by omega)) (shallower c e (by omega))

theorem AlgDepth.base (positive : 0 < d) : H ⊆ AlgDepth H d := fun _ known =>
  AlgDepth.deeper positive _ (Set.mem_of_same (AlgDepth.node known (.inr rfl) (.inl rfl)) (by simp))

theorem AlgDepth.mono (within : H ⊆ G) : AlgDepth H d ⊆ AlgDepth G d := fun _ =>
  AlgDepth.induction (motive := fun d c => c ∈ AlgDepth G d) (fun _ => AlgDepth.leaf)
    fun _ _ _ _ known => AlgDepth.node (within _ known)

theorem AlgDepth.compl : c ∈ AlgDepth H d → cᶜ ∈ AlgDepth H d :=
  AlgDepth.induction (motive := fun d c => cᶜ ∈ AlgDepth H d) (fun _ label => AlgDepth.leaf ¬ label)
    fun _ _ _ _ a b c => Set.mem_of_same (AlgDepth.node a b c) (by grind)

theorem AlgDepth.relabel (keep : Prop) (tree : c ∈ AlgDepth H d) : {x | x ∈ c ↔ keep} ∈ AlgDepth H d := by
  by_cases keep
  · exact Set.mem_of_same tree (by grind)
  · exact Set.mem_of_same (AlgDepth.compl tree) (by grind)

/-- A tree may serve as a test. The depths then add up. -/
theorem AlgDepth.graft (a : test ∈ AlgDepth H d) (b : yes ∈ AlgDepth H e) (c : no ∈ AlgDepth H e) :
    (test ∩ yes) ∪ (testᶜ ∩ no) ∈ AlgDepth H (e + d) := by
  refine AlgDepth.induction (motive := fun d t => (t ∩ yes) ∪ (tᶜ ∩ no) ∈ AlgDepth H (e + d)) ?_ ?_ a
  · refine fun d label => AlgDepth.deeper (Nat.le_add_right e d) _ ?_
    by_cases label
    · exact Set.mem_of_same b (by grind)
    · exact Set.mem_of_same c (by grind)
  · exact fun _ _ _ _ a b c => Set.mem_of_same (AlgDepth.node a b c) (by grind)

theorem AlgDepth.within_alg : AlgDepth H d ⊆ Alg H := fun _ =>
  AlgDepth.induction (motive := fun _ c => c ∈ Alg H)
    (fun _ label => by
      by_cases label
      · exact Alg.same Alg.univ (by grind)
      · exact Alg.same Alg.empty (by grind))
    fun _ _ _ _ a b c => Alg.union (Alg.inter (Alg.base a) b) (Alg.inter (Alg.base a).compl c)

/-- Each member of the algebra is a tree. -/
theorem Alg.tree (member : c ∈ Alg H) : ∃ d, c ∈ AlgDepth H d := by
  induction member with
  | base known => exact ⟨1, AlgDepth.base Nat.one_pos _ known⟩
  | empty => exact ⟨0, .inl rfl⟩
  | compl _ a => exact a.imp fun _ => AlgDepth.compl
  | union _ _ a b =>
    obtain ⟨⟨d, a⟩, ⟨e, b⟩⟩ := And.intro a b
    exact ⟨e + d, Set.mem_of_same (AlgDepth.graft a (AlgDepth.leaf True) b) (by grind)⟩

/-- If the class has a member, a tree can be given a root. -/
theorem AlgDepth.root (some : s ∈ H) (member : c ∈ AlgDepth H (d + 1)) :
    ∃ test ∈ H, ∃ yes ∈ AlgDepth H d, ∃ no ∈ AlgDepth H d, c = (test ∩ yes) ∪ (testᶜ ∩ no) :=
  member.elim (fun known => ⟨s, some, c, known, c, known, Set.ext (by grind)⟩) id

theorem AlgDepth.constant_iff : c ∈ AlgDepth H 0 ↔ ∀ x y, x ∈ c → y ∈ c := by
  refine ⟨by rintro (rfl | rfl) <;> simp, fun constant => ?_⟩
  exact Set.mem_of_same (AlgDepth.leaf (∃ x, x ∈ c)) (by simp; grind)

/-- Over a class without members, every tree is a leaf. -/
theorem AlgDepth.of_no_tests (none : ¬ ∃ h, h ∈ H) : c ∈ AlgDepth H d → c ∈ AlgDepth H 0 :=
  AlgDepth.induction (motive := fun _ c => c ∈ AlgDepth H 0) (fun _ => AlgDepth.leaf)
    fun _ _ _ _ known => (none ⟨_, known⟩).elim

end
