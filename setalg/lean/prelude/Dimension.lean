import Shattering
import Lists

/-! ### Bounds on the VC dimension -/

section
open Classical
variable {α β : Type} {X : Set α} {guard : β → Prop} {body : β → α → Prop}

theorem Labels.of_set (s : α → Prop) : ∀ points : List α,
    ∃ labelling < 2 ^ points.length, ∀ t, Labels t points labelling → ∀ x ∈ points, (t x ↔ s x)
  | [] => ⟨0, by simp⟩
  | x :: rest => by
    obtain ⟨m, _, determines⟩ := Labels.of_set s rest
    refine ⟨2 * m + if s x then 1 else 0, by grind, fun t ⟨first, others⟩ => ?_⟩
    have half : (2 * m + if s x then 1 else 0) / 2 = m := by grind
    exact List.forall_mem_cons.2 ⟨by grind, determines t (half ▸ others)⟩

/-- Points that get every labelling are distinct, and shattered. -/
theorem every_labelling (points : List α) (size : Nat) (length : points.length = size) (labellings : List Nat)
    (all : labellings = List.range (2 ^ size)) (inside : AllOf (· ∈ X) points)
    (each : AllOf (fun labelling => ∃ p, guard p ∧ Labels (body p) points labelling) labellings) :
    VCAtLeast (family X guard body) size := by
  subst all length
  have each := fun m small => AllOf.iff.1 each m (List.mem_range.2 small)
  have distinct : points.Nodup := List.pairwise_iff_getElem.2 fun i j a b less same => by
    obtain ⟨p, _, labels⟩ := each (2 ^ i) (Nat.pow_lt_pow_right (by decide) a)
    have := Labels.iff.1 labels i _ (List.getElem?_eq_getElem a)
    have := Labels.iff.1 labels j _ (List.getElem?_eq_getElem b)
    grind
  refine .inr ⟨points.attachWith _ (AllOf.iff.1 inside), ⟨?_, fun s => ?_⟩, by simp⟩
  · exact List.Pairwise.of_map Subtype.val (S := (· ≠ ·)) (fun _ _ => mt (congrArg _)) (by simpa [List.Nodup] using distinct)
  obtain ⟨m, small, determines⟩ := Labels.of_set (fun x => ∃ inside, ⟨x, inside⟩ ∈ s) points
  obtain ⟨p, legal, labels⟩ := each m small
  refine ⟨_, family.member p legal, fun x listed => ?_⟩
  exact (determines _ labels x ((List.mem_attachWith _ x).1 listed)).trans ⟨fun ⟨_, a⟩ => a, fun a => ⟨x.2, a⟩⟩

/-- A shattered set has shattered parts of each smaller size, in any order. -/
theorem forbidden_labellings (size : Nat) (before : α → α → Prop)
    (transitive : ∀ x y z, before x y → before y z → before x z) (total : ∀ x y, x = y ∨ before x y ∨ before y x)
    (none : AllLists size fun points => Chain before points → AllOf (· ∈ X) points →
      (∀ labelling, ∃ p, guard p ∧ Labels (body p) points labelling) → False) :
    VCAtMost (family X guard body) (size - 1) := by
  refine fun points ⟨distinct, shattered⟩ => byContradiction fun many => ?_
  obtain ⟨sorted, same, order⟩ := in_order (fun x y : X => before x y) (fun _ _ _ => transitive _ _ _)
    (fun x y => (total x y).imp Subtype.ext id) distinct
  have within : ∀ x ∈ sorted.take size, x ∈ points := fun _ listed => same.mem_iff.1 (List.mem_of_mem_take listed)
  have unique : (sorted.take size).Nodup := (same.nodup_iff.2 distinct).take
  have length : (sorted.take size).length = size := by rw [List.length_take, same.length_eq]; omega
  have order := order.take (i := size)
  generalize sorted.take size = part at order within unique length
  refine none.get (part.map Subtype.val) (by simpa) (.ofPairwise (List.pairwise_map.2 order))
    (AllOf.iff.2 (List.forall_mem_map.2 fun x _ => x.2)) fun labelling => ?_
  obtain ⟨_, ⟨p, legal, rfl⟩, agrees⟩ := shattered {x | ∃ i, part[i]? = some x ∧ labelling.testBit i}
  refine ⟨p, legal, Labels.iff.2 fun i _ mapped => ?_⟩
  obtain ⟨x, found, rfl⟩ := Option.map_eq_some_iff.1 (List.getElem?_map ▸ mapped)
  refine (agrees x (within x (List.mem_of_getElem? found))).trans ⟨fun ⟨j, again, bit⟩ => ?_, fun bit => ⟨i, found, bit⟩⟩
  exact List.getElem?_inj (List.getElem?_eq_some_iff.1 again).1 unique |>.1 (again.trans found.symm) ▸ bit

end
