import Basic

/-! ### Conditions on lists, in forms that unfold on a written list -/

section
variable {α : Type}

def AllOf (P : α → Prop) : List α → Prop
  | [] => True
  | x :: rest => P x ∧ AllOf P rest

theorem AllOf.iff {P : α → Prop} : ∀ {l}, AllOf P l ↔ ∀ x ∈ l, P x
  | [] => by simp [AllOf]
  | _ :: rest => by simp [AllOf, AllOf.iff (l := rest)]

def AnyOf (P : α → Prop) : List α → Prop
  | [] => False
  | x :: rest => P x ∨ AnyOf P rest

theorem AnyOf.iff {P : α → Prop} : ∀ {l}, AnyOf P l ↔ ∃ x ∈ l, P x
  | [] => by simp [AnyOf]
  | _ :: rest => by simp [AnyOf, AnyOf.iff (l := rest)]

/-- Each entry is related to the next. -/
def Chain (R : α → α → Prop) : List α → Prop
  | x :: y :: rest => R x y ∧ Chain R (y :: rest)
  | _ => True

theorem Chain.ofPairwise {R : α → α → Prop} : ∀ {l}, l.Pairwise R → Chain R l
  | [], _ | [_], _ => trivial
  | _ :: _ :: _, .cons first rest => ⟨first _ (.head _), Chain.ofPairwise rest⟩

/-- Every list of `n` entries satisfies `P`. -/
def AllLists : Nat → (List α → Prop) → Prop
  | 0, P => P []
  | n + 1, P => ∀ x, AllLists n fun rest => P (x :: rest)

theorem AllLists.get : ∀ {n} {P : List α → Prop} (l : List α), AllLists n P → l.length = n → P l
  | _, _, [], all, rfl => all
  | _, P, x :: rest, all, rfl => AllLists.get (P := fun rest => P (x :: rest)) rest (all x) rfl

/-- The condition `s` gives point number i the label that is bit i of `labelling`. -/
def Labels (s : α → Prop) : (points : List α) → (labelling : Nat) → Prop
  | [], _ => True
  | x :: rest, labelling => (bif labelling % 2 == 1 then s x else ¬ s x) ∧ Labels s rest (labelling / 2)

theorem Labels.iff {s : α → Prop} : ∀ {points labelling},
    Labels s points labelling ↔ ∀ i x, points[i]? = some x → (s x ↔ labelling.testBit i)
  | [], _ => by simp [Labels]
  | x :: rest, labelling => by
    rw [Labels, Labels.iff (points := rest)]
    refine ⟨fun ⟨first, others⟩ i y found => ?_, fun all => ⟨?_, fun i y found => ?_⟩⟩
    · cases i with
      | zero => grind
      | succ i => simpa [Nat.testBit_succ] using others i y found
    · have := all 0 x rfl
      grind
    · simpa [Nat.testBit_succ] using all (i + 1) y found

end

open Classical in
/-- In a total order, distinct things can be put in order. -/
theorem in_order {α : Type} (before : α → α → Prop) (transitive : ∀ x y z, before x y → before y z → before x z)
    (total : ∀ x y, x = y ∨ before x y ∨ before y x) {l : List α} (distinct : l.Nodup) :
    ∃ sorted : List α, sorted.Perm l ∧ sorted.Pairwise before := by
  let order (x y : α) : Bool := x = y ∨ before x y
  have sorted := List.pairwise_mergeSort (le := order) (by grind) (by grind) l
  have same := List.mergeSort_perm l order
  exact ⟨_, same, (sorted.and (same.nodup_iff.2 distinct)).imp (by grind)⟩

/-- If no `size` things in order have a property, fewer than `size` distinct things have it. -/
theorem few_in_order {α : Type} {P : α → Prop} (size : Nat) (before : α → α → Prop)
    (transitive : ∀ x y z, before x y → before y z → before x z) (total : ∀ x y, x = y ∨ before x y ∨ before y x)
    (none : AllLists size fun l => Chain before l → AllOf P l → False) {l : List α} (distinct : l.Nodup)
    (all : ∀ x ∈ l, P x) : l.length < size := Nat.lt_of_not_le fun many => by
  obtain ⟨sorted, same, order⟩ := in_order before transitive total distinct
  exact none.get (sorted.take size) (by rw [List.length_take, same.length_eq]; omega) (.ofPairwise order.take)
    (AllOf.iff.2 fun x listed => all x (same.mem_iff.1 (List.mem_of_mem_take listed)))
