import Basic

/-! ### Filters: what it means for a condition to hold in the end -/

structure Filter (α : Type) where
  eventually : (α → Prop) → Prop
  all {P} : (∀ x, P x) → eventually P
  mono {P Q} : eventually P → (∀ x, P x → Q x) → eventually Q
  and {P Q} : eventually P → eventually Q → eventually fun x => P x ∧ Q x
  witness {P} : eventually P → ∃ x, P x

namespace Filter
variable {α β ι : Type}

/-- Staying at one point. -/
def pure (a : α) : Filter α where
  eventually P := P a
  all always := always a
  mono known imp := imp a known
  and := And.intro
  witness known := ⟨a, known⟩

/-- An iterated limit: `G` is the inner one. -/
def bind (F : Filter α) (G : α → Filter β) : Filter β where
  eventually P := F.eventually fun a => (G a).eventually P
  all always := F.all fun a => (G a).all always
  mono known imp := F.mono known fun a inner => (G a).mono inner imp
  and p q := F.mono (F.and p q) fun a both => (G a).and both.1 both.2
  witness known := (F.witness known).elim fun a inner => (G a).witness inner

def map (F : Filter α) (f : α → β) : Filter β := F.bind fun a => pure (f a)

/-- The filter of a directed system of sets that are not empty. -/
def ofBasis (basis : ι → α → Prop) (some : ι) (occupied : ∀ i, ∃ x, basis i x)
    (directed : ∀ i j, ∃ k, ∀ x, basis k x → basis i x ∧ basis j x) : Filter α where
  eventually P := ∃ i, ∀ x, basis i x → P x
  all always := ⟨some, fun x _ => always x⟩
  mono := fun ⟨i, known⟩ imp => ⟨i, fun x inside => imp x (known x inside)⟩
  and := fun ⟨i, p⟩ ⟨j, q⟩ => (directed i j).imp fun _ both x inside => ⟨p x (both x inside).1, q x (both x inside).2⟩
  witness := fun ⟨i, known⟩ => (occupied i).imp known

/-- n → ∞. -/
def atTop : Filter Nat :=
  ofBasis (fun N n => N ≤ n) 0 (fun N => ⟨N, Nat.le_refl N⟩) fun M N => ⟨M + N, by omega⟩

theorem forall_mem (F : Filter α) {P : ι → α → Prop} :
    ∀ l : List ι, (∀ i ∈ l, F.eventually (P i)) → F.eventually fun x => ∀ i ∈ l, P i x
  | [], _ => F.all (by simp)
  | i :: l, each =>
    have ⟨first, rest⟩ := List.forall_mem_cons.1 each
    F.mono (F.and first (forall_mem F l rest)) fun _ both => List.forall_mem_cons.2 both

/-- All that holds in the end along `F` does so along `G`. -/
def Refines (G F : Filter α) : Prop := ∀ P, F.eventually P → G.eventually P

theorem Refines.rfl {F : Filter α} : F.Refines F := fun _ known => known
theorem Refines.trans {F G K : Filter α} (a : K.Refines G) (b : G.Refines F) : K.Refines F :=
  fun P known => a P (b P known)

/-- A condition that does not end up false holds in the end along a finer filter. -/
theorem restrict (F : Filter α) {S : α → Prop} (often : ¬ F.eventually fun x => ¬ S x) :
    ∃ G : Filter α, G.Refines F ∧ G.eventually S := by
  refine ⟨⟨fun P => F.eventually fun x => S x → P x, ?_, ?_, ?_, ?_⟩, ?_, F.all fun _ => id⟩
  · exact fun always => F.all fun x _ => always x
  · exact fun known imp => F.mono known fun x p s => imp x (p s)
  · exact fun p q => F.mono (F.and p q) fun x both s => ⟨both.1 s, both.2 s⟩
  · exact fun known => Classical.byContradiction fun none => often (F.mono known fun x p s => none ⟨x, p s⟩)
  · exact fun P known => F.mono known fun _ p _ => p

/-- Along `F`, the condition `P` ends with the truth value of `A`. -/
def Settles (F : Filter α) (P : α → Prop) (A : Prop) : Prop := F.eventually fun x => P x ↔ A

theorem decide (F : Filter α) (P : α → Prop) : ∃ G : Filter α, G.Refines F ∧ ∃ A, G.Settles P A := by
  by_cases never : F.eventually fun x => ¬ P x
  · exact ⟨F, .rfl, False, F.mono never fun _ => iff_false_intro⟩
  · obtain ⟨G, finer, holds⟩ := F.restrict never
    exact ⟨G, finer, True, G.mono holds fun _ => iff_true_intro⟩

namespace Settles
variable {F : Filter α} {P Q : α → Prop} {A B : Prop}

theorem const (A : Prop) : F.Settles (fun _ => A) A := F.all fun _ => .rfl
theorem not (a : F.Settles P A) : F.Settles (fun x => ¬ P x) (¬ A) := F.mono a fun _ => not_congr
theorem and (a : F.Settles P A) (b : F.Settles Q B) : F.Settles (fun x => P x ∧ Q x) (A ∧ B) :=
  F.mono (F.and a b) fun _ both => and_congr both.1 both.2
theorem or (a : F.Settles P A) (b : F.Settles Q B) : F.Settles (fun x => P x ∨ Q x) (A ∨ B) :=
  F.mono (F.and a b) fun _ both => or_congr both.1 both.2
theorem iff (a : F.Settles P A) (b : F.Settles Q B) : F.Settles (fun x => P x ↔ Q x) (A ↔ B) :=
  F.mono (F.and a b) fun _ both => iff_congr both.1 both.2
theorem holds (a : F.Settles P A) (known : A) : F.eventually P := F.mono a fun _ same => same.2 known
theorem witness (a : F.Settles P A) (known : A) : ∃ x, P x := F.witness (a.holds known)
theorem value (a : F.Settles P A) (known : F.eventually P) : A :=
  (F.witness (F.and a known)).elim fun _ both => both.1.1 both.2

/-- An iterated limit settles from the inside out. -/
theorem move {T : Filter ι} {point : ι → α} {G : α → Filter α} (inner : ∀ a, (G a).Settles P (Q a))
    (outer : T.Settles (fun t => Q (point t)) A) : ((T.map point).bind G).Settles P A :=
  T.mono outer fun _ same => (G _).mono (inner _) fun _ ends => ends.trans same

end Settles
end Filter
