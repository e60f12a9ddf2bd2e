import Separation

/-! ### Bounds on depth by counting -/

section
open Classical
variable {α β : Type}

/-- Just `n` things have the property. -/
def Count (P : α → Prop) (n : Nat) : Prop := ∃ l : List α, l.Nodup ∧ l.length = n ∧ ∀ x, x ∈ l ↔ P x

theorem Count.none : Count (fun _ : α => False) 0 := ⟨[], by simp⟩

/-- Add the run `point 0`, …, `point (n − 1)`. -/
theorem Count.run {P : α → Prop} {m : Nat} (earlier : Count P m) (point : Int → α) (index : α → Int) (n total : Nat)
    (sum : n + m = total) (new : ∀ k : Int, 0 ≤ k ∧ k < n → index (point k) = k ∧ ¬ P (point k)) :
    Count (fun x => (0 ≤ index x ∧ index x < n ∧ point (index x) = x) ∨ P x) total := by
  obtain ⟨l, distinct, rfl, members⟩ := earlier
  have new := fun (k : Nat) (small : k ∈ List.range n) => new k (by have := List.mem_range.1 small; omega)
  refine ⟨(List.range n).map (fun k : Nat => point k) ++ l, List.nodup_append.2 ⟨?_, distinct, ?_⟩, by simpa, fun x => ?_⟩
  · exact List.pairwise_map.2 (List.nodup_range.imp_of_mem fun a b _ _ => by have := new _ a; have := new _ b; grind)
  · exact List.forall_mem_map.2 fun k small x listed same => (new k small).2 (same ▸ (members x).1 listed)
  · rw [List.mem_append, List.mem_map, members]
    refine or_congr_left ⟨fun ⟨k, small, same⟩ => ?_, fun ⟨_, _, same⟩ => ⟨(index x).toNat, ?_, ?_⟩⟩
    · have := new k small
      have := List.mem_range.1 small
      grind
    · exact List.mem_range.2 (by omega)
    · rwa [Int.toNat_of_nonneg ‹_›]

theorem Count.congr {P Q : α → Prop} {n : Nat} (count : Count P n) (same : ∀ x, P x ↔ Q x) : Count Q n :=
  count.imp fun _ ⟨distinct, length, members⟩ => ⟨distinct, length, fun x => (members x).trans (same x)⟩

/-- At least `n` things have the property. -/
def Many (P : α → Prop) (n : Nat) : Prop := ∃ l : List α, l.Nodup ∧ l.length = n ∧ ∀ x ∈ l, P x

theorem Count.many {P Q : α → Prop} {n : Nat} (count : Count P n) (within : ∀ x, P x → Q x) : Many Q n :=
  count.imp fun _ ⟨distinct, length, members⟩ => ⟨distinct, length, fun x listed => within x ((members x).1 listed)⟩

variable {X : Set α} {c : α → Prop} {guard : β → Prop} {body : β → α → Prop}

theorem Many.inside {P : α → Prop} {n : Nat} (many : Many (fun x => x ∈ X ∧ P x) n) :
    ∃ l : List X, (l.map Subtype.val).Nodup ∧ l.length = n ∧ ∀ x ∈ l, P x.val :=
  have ⟨l, distinct, length, all⟩ := many
  ⟨l.attachWith _ fun x listed => (all x listed).1, by simpa, by simpa,
    fun x listed => (all x ((List.mem_attachWith _ x).1 listed)).2⟩

/-- Each test has at most `K` points, so all but d·K points reach the leaf at the end of the path of noes. -/
theorem too_many_points (K d : Nat) (before : α → α → Prop) (transitive : ∀ x y z, before x y → before y z → before x z)
    (total : ∀ x y, x = y ∨ before x y ∨ before y x)
    (few : ∀ p, guard p → AllLists (K + 1) fun l => Chain before l → AllOf (fun x => x ∈ X ∧ body p x) l → False)
    (inside : Many (fun x => x ∈ X ∧ c x) (d * K + 1)) (outside : Many (fun x => x ∈ X ∧ ¬ c x) (d * K + 1)) :
    subset X c ∉ AlgDepth (clos (family X guard body)) d := fun member => by
  obtain ⟨ones, distinctOnes, manyOnes, areOnes⟩ := inside.inside
  obtain ⟨zeros, distinctZeros, manyZeros, areZeros⟩ := outside.inside
  obtain ⟨t, tree, agrees⟩ := clos.matches (AlgDepth.of_limits _ member) (ones ++ zeros)
  let others (t : Set X) (label : Prop) (l : List X) := l.countP fun x => ¬ (x ∈ t ↔ label)
  obtain ⟨label, usual⟩ : ∃ label, ∀ l : List X, (l.map Subtype.val).Nodup → others t label l ≤ d * K := by
    refine AlgDepth.induction (motive := fun d t => ∃ label, ∀ l : List X, (l.map Subtype.val).Nodup →
      others t label l ≤ d * K) (fun _ label => ⟨label, by simp [others]⟩) ?_ tree
    rintro d _ yes no ⟨p, legal, rfl⟩ - ⟨label, usual⟩
    refine ⟨label, fun l distinct => ?_⟩
    have small := few_in_order (K + 1) before transitive total (few p legal)
      (distinct.sublist ((List.filter_sublist (p := fun x => x ∈ subset X (body p))).map _))
      (List.forall_mem_map.2 fun x listed => ⟨x.2, show x ∈ subset X (body p) by simpa using (List.mem_filter.1 listed).2⟩)
    rw [List.length_map, ← List.countP_eq_length_filter] at small
    generalize subset X (body p) = test at small
    have sum : ∀ l, others ((test ∩ yes) ∪ (testᶜ ∩ no)) label l ≤ l.countP (· ∈ test) + others no label l := fun l => by
      induction l with
      | nil => simp [others]
      | cons x l _ => simp only [others, List.countP_cons] at *; grind (splits := 50)
    have := sum l
    have := usual l distinct
    rw [Nat.succ_mul]
    omega
  have all : ∀ l : List X, (∀ x ∈ l, ¬ (x ∈ t ↔ label)) → others t label l = l.length := fun l wrong =>
    List.countP_eq_length.2 (by simpa using wrong)
  have agrees : ∀ x ∈ ones ++ zeros, x ∈ t ↔ c x.val := agrees
  by_cases label
  · have := usual zeros distinctZeros
    have := all zeros fun x listed => by have := agrees x (List.mem_append_right _ listed); have := areZeros x listed; grind
    omega
  · have := usual ones distinctOnes
    have := all ones fun x listed => by have := agrees x (List.mem_append_left _ listed); have := areOnes x listed; grind
    omega

/-- Unless a hypothesis is illegal or errs at some point, it makes `s` by one test. `flip` takes its complement. -/
theorem one_test [Nonempty α] {s : α → Prop} (p : β) (flip : Prop)
    (otherwise : ∀ x, ¬ guard p ∨ (x ∈ X ∧ ¬ ((body p x ↔ ¬ flip) ↔ s x)) → subset X s ∈ AlgDepth (family X guard body) 1) :
    subset X s ∈ AlgDepth (family X guard body) 1 := byContradiction fun no => by
  have legal : guard p := byContradiction fun illegal => no (otherwise ofNonempty (.inl illegal))
  refine no (same_member (tree_node (family.member p legal) (tree_leaf ¬ flip) (tree_leaf flip)) fun x inside => ?_)
  have := mt (otherwise x) no
  grind

/-- A chain of d tests lists d·K points. -/
theorem list_points {H : Set (Set X)} {side : α → Prop} {n : Nat} (K d : Nat) (count : Count (fun x => x ∈ X ∧ side x) n)
    (enough : n ≤ d * K)
    (tests : AllLists K fun l => AllOf (fun x => x ∈ X ∧ side x) l → subset X (fun x => AnyOf (x = ·) l) ∈ AlgDepth H 1) :
    subset X side ∈ AlgDepth H d := by
  obtain ⟨l, -, rfl, members⟩ := count
  suffices ∀ d (l : List α), l.length ≤ d * K → (∀ x ∈ l, x ∈ X ∧ side x) → subset X (· ∈ l) ∈ AlgDepth H d from
    same_member (this d l enough fun x => (members x).1) fun x _ => by have := members x; grind
  intro d
  induction d with
  | zero => exact fun l _ _ => same_member (tree_leaf False) fun _ _ => by grind
  | succ d shallower =>
    rintro (_ | ⟨a, rest⟩) short all
    · exact same_member (tree_leaf False) (by simp)
    -- Short of K points, the first is repeated.
    have first := tests.get ((a :: rest ++ List.replicate K a).take K) (by grind)
      (AllOf.iff.2 fun x listed => all x (by have := List.mem_of_mem_take listed; grind))
    have later := shallower ((a :: rest).drop K) (by rw [Nat.succ_mul] at short; grind)
      fun x listed => all x (List.mem_of_mem_drop listed)
    refine Set.mem_of_same (AlgDepth.graft first (AlgDepth.leaf True) later) fun ⟨x, _⟩ => ?_
    change (AnyOf _ _ ∧ True) ∨ (¬ AnyOf _ _ ∧ x ∈ (a :: rest).drop K) ↔ x ∈ a :: rest
    have split : x ∈ a :: rest ↔ x ∈ (a :: rest).take K ∨ x ∈ (a :: rest).drop K := by
      rw [← List.mem_append, List.take_append_drop]
    simp only [AnyOf.iff, exists_eq_right', List.take_append, List.mem_append, List.take_replicate, List.mem_replicate]
    grind

end
