import Filters

/-! ### Countable types -/

class Countable (α : Type) : Prop where
  numbered : ∃ number : α → Nat, ∀ a b, number a = number b → a = b

namespace Countable
variable {α β ι : Type}

theorem ofInjection [known : Countable β] (f : α → β) (injective : ∀ a b, f a = f b → a = b) : Countable α :=
  have ⟨number, distinct⟩ := known.numbered
  ⟨fun a => number (f a), fun a b same => injective a b (distinct _ _ same)⟩

instance : Countable Nat := ⟨id, fun _ _ => id⟩
instance : Countable Int := ofInjection (fun z => 2 * z.natAbs + (if z < 0 then 1 else 0)) (by grind)
instance [Countable α] {p : α → Prop} : Countable (Subtype p) := ofInjection Subtype.val fun _ _ => Subtype.ext

instance [left : Countable α] [right : Countable β] : Countable (α × β) := by
  obtain ⟨f, distinctLeft⟩ := left.numbered
  obtain ⟨g, distinctRight⟩ := right.numbered
  have apart : ∀ s t : Nat, s < t → s * s + s < t * t := fun s t less => by
    have := Nat.mul_le_mul less less
    grind
  refine ⟨fun p => (f p.1 + g p.2) * (f p.1 + g p.2) + f p.1, fun p q same => ?_⟩
  have sums : f p.1 + g p.2 = f q.1 + g q.2 := by
    have := apart (f p.1 + g p.2) (f q.1 + g q.2)
    have := apart (f q.1 + g q.2) (f p.1 + g p.2)
    dsimp only at same
    omega
  simp only [sums] at same
  exact Prod.ext (distinctLeft _ _ (by omega)) (distinctRight _ _ (by omega))

instance : Countable Rat := ofInjection (fun q => (q.num, q.den)) fun _ _ same =>
  Rat.ext (congrArg Prod.fst same) (congrArg Prod.snd same)

/-- A countable type is the union of finite lists that hold each point from some step on. -/
theorem exhausted (α) [known : Countable α] :
    ∃ part : Nat → List α, ∀ x, ∃ N, ∀ n, N ≤ n → x ∈ part n := by
  obtain ⟨number, distinct⟩ := known.numbered
  have below : ∀ n, ∃ l : List α, ∀ x, number x < n → x ∈ l := by
    intro n
    induction n with
    | zero => exact ⟨[], by simp⟩
    | succ n earlier =>
      obtain ⟨l, holds⟩ := earlier
      by_cases taken : ∃ x, number x = n
      · obtain ⟨x, _⟩ := taken
        exact ⟨x :: l, fun y _ => by have := distinct y x; grind⟩
      · exact ⟨l, by grind⟩
  obtain ⟨part, holds⟩ := Classical.axiomOfChoice below
  exact ⟨part, fun x => ⟨number x + 1, fun n large => holds n x large⟩⟩

/-- The diagonal argument: countably many conditions all settle along some finer filter. -/
theorem diagonal [known : Countable ι] (F : Filter α) (P : ι → α → Prop) :
    ∃ G : Filter α, G.Refines F ∧ ∀ i, ∃ A, G.Settles (P i) A := by
  obtain ⟨number, distinct⟩ := known.numbered
  obtain ⟨next, step⟩ := Classical.axiomOfChoice fun (state : Nat × Filter α) =>
    state.2.decide fun x => ∃ i, number i = state.1 ∧ P i x
  let stage (n : Nat) : Filter α := Nat.rec F (fun n G => next (n, G)) n
  have finer : ∀ m n, m ≤ n → (stage n).Refines (stage m) := fun m n later => by
    induction later with
    | refl => exact .rfl
    | step _ earlier => exact (step _).1.trans earlier
  refine ⟨Filter.atTop.bind stage, fun Q holds => ⟨0, fun n later => finer 0 n later Q holds⟩, fun i => ?_⟩
  obtain ⟨A, settles⟩ := (step (number i, stage (number i))).2
  refine ⟨A, number i + 1, fun n later => (stage n).mono (finer _ n later _ settles) fun x same => ?_⟩
  exact Iff.trans ⟨fun p => ⟨i, rfl, p⟩, fun ⟨j, equal, p⟩ => distinct j i equal ▸ p⟩ same

end Countable
