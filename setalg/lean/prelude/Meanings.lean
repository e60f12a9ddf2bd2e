import Operations
import Lists

/-! ### What the operations mean, and reasoning about arbitrary sets -/

section
variable {α β : Type} {s t : Set α} {x a : α} {F : Set (Set α)}

instance : Nonempty (Set α) := ⟨∅⟩
instance [nonempty : Nonempty β] : Nonempty (Map α β) := nonempty.elim fun b => ⟨∅, fun _ => b⟩

theorem Set.eq_iff_within : s = t ↔ s ⊆ t ∧ t ⊆ s :=
  ⟨fun same => same ▸ ⟨fun _ => id, fun _ => id⟩, fun both => Set.antisymm both.1 both.2⟩
@[simp] theorem mem_naturals {n : Int} : n ∈ ℕ ↔ 0 ≤ n := .rfl
@[simp] theorem Set.mem_singleton : x ∈ ({a} : Set α) ↔ x = a := .rfl
@[simp] theorem Set.mem_insert : x ∈ insert a s ↔ x = a ∨ x ∈ s := .rfl
@[simp] theorem Set.mem_symmDiff : x ∈ s △ t ↔ (x ∈ s ∧ x ∉ t) ∨ (x ∈ t ∧ x ∉ s) := .rfl
@[simp] theorem Set.mem_powerset : s ∈ 𝒫 t ↔ s ⊆ t := .rfl
@[simp] theorem Set.mem_product {t : Set β} {p : α × β} : p ∈ s ×ˢ t ↔ p.1 ∈ s ∧ p.2 ∈ t := .rfl
@[simp] theorem Set.mem_sUnion : x ∈ ⋃₀ F ↔ ∃ s, s ∈ F ∧ x ∈ s := .rfl
@[simp] theorem Set.mem_sInter : x ∈ ⋂[t] F ↔ (∀ s, s ∈ F → x ∈ s) ∧ (x ∈ t ∨ ∃ s, s ∈ F) := .rfl
@[simp] theorem Map.mem_image {f : Map α β} {y : β} : y ∈ f.image s ↔ ∃ x, (x ∈ s ∧ x ∈ f.domain) ∧ f x = y := .rfl
@[simp] theorem Map.mem_preimage {f : Map α β} {t : Set β} : x ∈ f.preimage t ↔ x ∈ f.domain ∧ f x ∈ t := .rfl
@[simp] theorem mem_maps {f : Map α β} {t : Set β} : f ∈ Maps s t ↔ f.domain = s ∧ ∀ x, x ∈ s → f x ∈ t := .rfl

@[simp] theorem exists_natural : ∃ n : Int, 0 ≤ n := ⟨0, Int.le_refl 0⟩
theorem multiple_iff {d n : Int} : d ∣ n ↔ ∃ k : Int, True ∧ n = d * k := by simp [Int.dvd_def]
theorem odd_iff {n : Int} : 2 ∣ n + 1 ↔ ∃ k : Int, True ∧ n = 2 * k + 1 :=
  ⟨fun _ => ⟨n / 2, trivial, by omega⟩, fun ⟨_, _, _⟩ => by omega⟩

theorem imp_forall_swap {A : Prop} {P : α → Prop} : (A → ∀ x, P x) ↔ ∀ x, A → P x := ⟨fun f x a => f a x, fun f a x => f x a⟩

/-- Something has the property, if anything does. -/
theorem some_witness [nonempty : Nonempty α] (P : α → Prop) : ∃ w, (∃ x, P x) → P w := by
  by_cases some : ∃ x, P x
  · exact some.imp fun _ p _ => p
  · exact nonempty.elim fun w => ⟨w, fun found => (some found).elim⟩

theorem integer_induction {on : Set Int} {P : Int → Prop} (start : Int) (onwards : ∀ n, n ∈ on ↔ start ≤ n)
    (base : P start) (step : ∀ n, n ∈ on → (∀ m, m ∈ on ∧ m ≤ n → P m) → P (n + 1)) (n : Int) (inside : n ∈ on) : P n := by
  suffices ∀ k : Nat, ∀ m, m ∈ on ∧ m ≤ start + k → P m from this (n - start).toNat n ⟨inside, by omega⟩
  intro k
  induction k with
  | zero => exact fun m ⟨inside, _⟩ => have := (onwards m).1 inside; (by omega : start = m) ▸ base
  | succ k earlier =>
    intro m ⟨inside, _⟩
    by_cases small : m ≤ start + k
    · exact earlier m ⟨inside, small⟩
    · exact (by omega : start + k + 1 = m) ▸ step _ ((onwards _).2 (by omega)) earlier

theorem least_element {on S : Set Int} (start : Int) (onwards : ∀ n, n ∈ on ↔ start ≤ n) :
    (∃ n, n ∈ on ∧ n ∈ S) → ∃ n, (n ∈ on ∧ n ∈ S) ∧ ∀ k, k ∈ on ∧ k < n → ¬ k ∈ S :=
  fun ⟨n, inside, member⟩ => Classical.byContradiction fun none =>
    integer_induction (P := (¬ · ∈ S)) start onwards
      (fun first => none ⟨start, ⟨(onwards _).2 (by omega), first⟩, fun k ⟨a, _⟩ => by have := (onwards k).1 a; omega⟩)
      (fun m a earlier next => none ⟨m + 1, ⟨(onwards _).2 (by have := (onwards m).1 a; omega), next⟩,
        fun k ⟨b, _⟩ => earlier k ⟨b, by omega⟩⟩) n inside member

/-! A quantifier over a set that has few elements is a conjunction or a disjunction. -/

/-- The list holds each element of the set. -/
def Covers (l : List α) (s : Set α) : Prop := ∀ x, x ∈ s → AnyOf (x = ·) l

def subsetsOf : List α → List (Set α)
  | [] => [∅]
  | a :: rest => (subsetsOf rest).map ({a} ∪ ·) ++ subsetsOf rest

theorem Covers.powerset : ∀ {l : List α} {s : Set α}, Covers l s → Covers (subsetsOf l) (𝒫 s)
  | [], _, covers, t, within => .inl (Set.ext fun x => ⟨fun inside => covers x (within x inside), nofun⟩)
  | a :: rest, s, covers, t, within => by
    have smaller : Covers rest (t \ {a}) := fun x inside => (covers x (within x inside.1)).resolve_left inside.2
    obtain ⟨_, listed, rfl⟩ := AnyOf.iff.1 (smaller.powerset _ fun _ => id)
    by_cases a ∈ t
    · exact AnyOf.iff.2 ⟨_, List.mem_append_left _ (List.mem_map_of_mem listed), Set.ext (by simp; grind)⟩
    · exact AnyOf.iff.2 ⟨_, List.mem_append_right _ listed, Set.ext (by simp; grind)⟩

theorem Covers.union {l r : List α} (a : Covers l s) (b : Covers r t) : Covers (l ++ r) (s ∪ t) := fun x inside => by
  have := a x
  have := b x
  simp only [AnyOf.iff] at *
  grind

theorem Covers.forall {l : List α} (covers : Covers l s) (P : α → Prop) :
    (∀ x, x ∈ s → P x) ↔ AllOf (fun x => x ∈ s → P x) l :=
  ⟨fun all => AllOf.iff.2 fun x _ => all x, fun all x inside =>
    have ⟨_, listed, same⟩ := AnyOf.iff.1 (covers x inside)
    AllOf.iff.1 all x (same ▸ listed) inside⟩

theorem Covers.exists {l : List α} (covers : Covers l s) (P : α → Prop) :
    (∃ x, x ∈ s ∧ P x) ↔ AnyOf (fun x => x ∈ s ∧ P x) l :=
  ⟨fun ⟨x, found⟩ => have ⟨_, listed, same⟩ := AnyOf.iff.1 (covers x found.1); AnyOf.iff.2 ⟨x, same ▸ listed, found⟩,
    fun some => (AnyOf.iff.1 some).imp fun _ => And.right⟩

end

/-- Prove that two ways to say the same thing agree. -/
macro "meaning" : tactic => `(tactic| first
  | exact Iff.rfl
  | exact Set.eq_iff_within
  | exact and_iff_left trivial
  | exact multiple_iff
  | exact odd_iff
  | (simp only [and_assoc, or_assoc, and_imp, exists_and_left]; done)
  | (simp [Set.subset_iff, and_assoc, or_assoc] <;> grind (splits := 1000))
  | grind (splits := 1000))

/-- Refute facts by logic, equality and arithmetic, without looking into any definition. -/
macro "ground" : tactic => `(tactic| grind -ext (splits := 100000) (ematch := 0))

/-- Prove that a quantifier over several variables is one over each in turn. -/
macro "regroup" : tactic => `(tactic| first
  | (simp only [and_imp, and_assoc, exists_and_left, ← imp_forall_swap]; done)
  | grind (splits := 1000))
