import Sizes
import Meanings

/-! ### The sizes of finite sets -/

section
open Classical
variable {α β : Type} {s t : Set α} {l : List α}

theorem Lists.size (lists : Lists l s) : size s = l.length := by
  have finite : Finite s := ⟨l, lists⟩
  have other := finite.choose_spec
  rw [_root_.size, dif_pos finite]
  exact congrArg _ ((List.perm_ext_iff_of_nodup other.1 lists.1).2 fun x => (other.2 x).trans (lists.2 x).symm).length_eq

theorem Lists.of_covers (distinct : l.Nodup) (same : ∀ x, x ∈ s ↔ AnyOf (x = ·) l) : Lists l s :=
  ⟨distinct, fun x => by simp [same, AnyOf.iff]⟩

theorem Lists.part (lists : Lists l s) (within : t ⊆ s) : Lists (l.filter (· ∈ t)) t :=
  ⟨lists.1.filter _, fun x => by have := lists.2 x; have := within x; grind⟩

theorem Finite.part (finite : Finite s) (within : t ⊆ s) : Finite t := finite.elim fun _ lists => ⟨_, lists.part within⟩

theorem Finite.union (a : Finite s) (b : Finite t) : Finite (s ∪ t) := by
  obtain ⟨⟨l, left⟩, r, right⟩ := And.intro a (b.part (t := t \ s) fun _ => And.left)
  refine ⟨l ++ r, List.nodup_append.2 ⟨left.1, right.1, fun x _ y _ => ?_⟩, fun x => ?_⟩
  · have := left.2 x; have := right.2 y; grind
  · have := left.2 x; have := right.2 x; grind

theorem size_nonneg (s : Set α) : 0 ≤ size s := by unfold size; split <;> omega

theorem Finite.size_zero (finite : Finite s) : size s = 0 ↔ s ⊆ ∅ := by
  obtain ⟨l, lists⟩ := finite
  simp [lists.size, Set.subset_iff, ← lists.2, List.eq_nil_iff_forall_not_mem]

theorem Finite.within_iff (finite : Finite s) : s ⊆ t ↔ size (s \ t) = 0 := by
  rw [(finite.part (t := s \ t) fun _ => And.left).size_zero]
  simp [Set.subset_iff]

theorem Finite.size_split (finite : Finite s) (t : Set α) : size s = size (s ∩ t) + size (s \ t) := by
  obtain ⟨l, lists⟩ := finite
  rw [lists.size, (lists.part (t := s ∩ t) fun _ => And.left).size, (lists.part (t := s \ t) fun _ => And.left).size]
  have inside := fun x => (lists.2 x).1
  clear lists
  induction l with
  | nil => rfl
  | cons x l shorter => have := shorter (by grind); have := inside x; grind

/-- The sets of the list are disjoint, and `s` is their union. -/
def Partitioned : Set α → List (Set α) → Prop
  | s, [] => ∀ x, x ∉ s
  | s, t :: rest => (∀ x, x ∈ t → x ∈ s) ∧ Partitioned (s \ t) rest

noncomputable def totalSize : List (Set α) → Int
  | [] => 0
  | t :: rest => size t + totalSize rest

theorem Finite.size_parts : ∀ (parts : List (Set α)) {s}, Finite s → Partitioned s parts → size s = totalSize parts
  | [], _, finite, empty => finite.size_zero.2 empty
  | t :: rest, s, finite, ⟨within, others⟩ => by
    rw [finite.size_split t, Finite.size_parts rest (finite.part (t := s \ t) fun _ => And.left) others,
      show s ∩ t = t from Set.ext (by grind), totalSize]

theorem Finite.product {t : Set β} : Finite s → Finite t → Finite (s ×ˢ t) ∧ size (s ×ˢ t) = size s * size t := by
  intro ⟨l, left⟩ ⟨r, right⟩
  have lists : Lists (l.flatMap fun x => r.map (x, ·)) (s ×ˢ t) := by
    refine ⟨List.pairwise_flatMap.2 ⟨fun _ _ => ?_, left.1.imp (by grind)⟩, fun ⟨x, y⟩ => ?_⟩
    · exact List.pairwise_map.2 (right.1.imp (by grind))
    · simp [← left.2, ← right.2]
  refine ⟨⟨_, lists⟩, ?_⟩
  simp [lists.size, left.size, right.size, List.map_const']

end

/-- Prove a goal about Boolean combinations of sets, point by point. -/
macro "pointwise" : tactic => `(tactic| (
  simp only [Partitioned, Set.subset_iff, Set.mem_powerset, Set.mem_symmDiff, Set.mem_union, Set.mem_inter,
    Set.mem_diff, Set.mem_empty, Set.mem_singleton, Set.mem_insert, Set.mem_setOf, Map.mem_image, Map.mem_preimage,
    mem_maps] at * <;> grind (splits := 1000)))
