import Counting
import Sparse

/-! ### Lower bounds on depth by counting changes

On the integers, a set changes at x if it holds just one of x and x + 1. -/

section
open Classical
variable {β : Type} {X : Set Int} {c : Int → Prop} {guard : β → Prop} {body : β → Int → Prop}

def Changes (X : Set Int) (s : Int → Prop) (x : Int) : Prop := x ∈ X ∧ x + 1 ∈ X ∧ ¬ (s x ↔ s (x + 1))

/-- A tree changes only where one of its tests does. -/
theorem too_many_changes (K d : Nat) {n : Nat} (many : Many (Changes X c) n) (large : K * 2 ^ d < n + K)
    (few : ∀ p, guard p → AllLists (K + 1) fun l => Chain (· < ·) l → AllOf (Changes X (body p)) l → False) :
    subset X c ∉ AlgDepth (clos (family X guard body)) d := fun member => by
  obtain ⟨l, distinct, rfl, changes⟩ := many
  let pair (x : {x // x ∈ l}) : X × X := (⟨x, (changes x x.2).1⟩, ⟨x + 1, (changes x x.2).2.1⟩)
  obtain ⟨t, tree, agrees⟩ := clos.matches (AlgDepth.of_limits _ member)
    (l.attach.map (fun x => (pair x).1) ++ l.attach.map fun x => (pair x).2)
  have bound := splits_few (K := K) (l.attach.map pair) (t := t) ?_ tree
  · rw [List.countP_eq_length.2, List.length_map, List.length_attach] at bound
    · omega
    refine List.forall_mem_map.2 fun x listed => decide_eq_true fun same => (changes x x.2).2.2 ?_
    exact (agrees _ (List.mem_append_left _ (List.mem_map_of_mem listed))).symm.trans
      (same.trans (agrees _ (List.mem_append_right _ (List.mem_map_of_mem listed))))
  rintro _ ⟨p, legal, rfl⟩
  rw [List.countP_map, List.countP_eq_length_filter, ← List.length_map Subtype.val]
  refine Nat.le_of_lt_succ (few_in_order (K + 1) (· < ·) (by omega) (by omega) (few p legal) ?_ ?_)
  · exact List.Nodup.sublist (List.filter_sublist.map _) (by simpa using distinct)
  · refine List.forall_mem_map.2 fun x listed => ⟨(pair x).1.2, (pair x).2.2, ?_⟩
    have kept := (List.mem_filter.1 listed).2
    simp only [Function.comp, decide_eq_true_eq] at kept
    exact kept

end
