import Changes

/-! ### Trees that halve the changes of a concept -/

section
open Classical
variable {X : Set Int} {c : Int → Prop}

/-- The set that starts outside and changes at the places of the list. -/
def Odd (x : Int) : List Int → Prop
  | [] => False
  | place :: rest => ¬ (place < x ↔ Odd x rest)

theorem Odd.iff {x : Int} : ∀ {l}, Odd x l ↔ l.countP (· < x) % 2 = 1
  | [] => by simp [Odd]
  | _ :: rest => by have := Odd.iff (x := x) (l := rest); simp only [Odd, List.countP_cons]; grind

/-- One test can change at any `K` of the concept's changes. -/
def Testable (X : Set Int) (H : Set (Set X)) (c : Int → Prop) (K : Nat) : Prop :=
  AllLists K fun l => Chain (· < ·) l → AllOf (Changes X c) l → subset X (Odd · l) ∈ AlgDepth H 1

theorem Testable.none {H : Set (Set X)} : Testable X H c 0 := fun _ _ => tree_leaf False

theorem passed {x : Int} {l r : List Int} (order : (l ++ r).Pairwise (· < ·)) :
    r.countP (· < x) = 0 ∨ l.countP (· < x) = l.length := by
  rw [List.countP_eq_zero, List.countP_eq_length]
  have := (List.pairwise_append.1 order).2.2
  grind

theorem Odd.halves {no first yes last : List Int} (order : (no ++ (first ++ (yes ++ last))).Pairwise (· < ·))
    (odd : first.length % 2 = 1) (even : last.length = 0 ∨ last.length = 1 ∧ yes.length % 2 = 0) (x : Int) :
    (Odd x (first ++ last) ∧ (Odd x yes ↔ no.length % 2 = 1)) ∨ (¬ Odd x (first ++ last) ∧ Odd x no) ↔
      Odd x (no ++ (first ++ (yes ++ last))) := by
  have a := passed (x := x) order
  have b := passed (x := x) (List.pairwise_append.1 order).2.1
  have c := passed (x := x) (List.pairwise_append.1 (List.pairwise_append.1 order).2.1).2.1
  have := List.countP_le_length (p := (· < x)) (l := last)
  simp only [Odd.iff, List.countP_append] at a b c ⊢
  arithmetic

/-- The root takes `K` of the places, and leaves half of the other groups to each branch: those before all of its own
to "no", and those after an odd number of its own to "yes". -/
theorem Testable.halve {H : Set (Set X)} {K : Nat} (positive : 0 < K) (full : Testable X H c K) (d : Nat) :
    ∀ q r (l : List Int), Testable X H c r → l.Pairwise (· < ·) → (∀ x ∈ l, Changes X c x) → l.length = q * K + r →
      q + min r 1 < 2 ^ d → subset X (Odd · l) ∈ AlgDepth H d := by
  induction d with
  | zero =>
    intro q r l _ _ _ length _
    obtain ⟨rfl, rfl⟩ : q = 0 ∧ r = 0 := by omega
    exact List.eq_nil_of_length_eq_zero (l := l) (by omega) ▸ tree_leaf False
  | succ d shallower =>
    intro q r l rest order changes length room
    rcases q with _ | q
    · exact AlgDepth.deeper (by omega) _ (rest.get l (by omega) (.ofPairwise order) (AllOf.iff.2 changes))
    have cut : ∀ (l : List Int) (n m : Nat), l.length = n + m → ∃ a b, l = a ++ b ∧ a.length = n ∧ b.length = m :=
      fun l n m _ => ⟨l.take n, l.drop n, by simp, by grind, by grind⟩
    obtain ⟨few, half, rfl, _, _⟩ : ∃ few half, q = few + half ∧ few + min r 1 < 2 ^ d ∧ half < 2 ^ d :=
      ⟨q / 2, q - q / 2, by omega, by omega, by omega⟩
    obtain ⟨odd, more, rfl, _, _⟩ : ∃ odd more, K = odd + more ∧ odd % 2 = 1 ∧ (more = 0 ∨ K % 2 = 0 ∧ more = 1) :=
      ⟨K - (K + 1) % 2, (K + 1) % 2, by omega, by omega, by omega⟩
    have even : more = 0 ∨ half * (odd + more) % 2 = 0 := by rw [Nat.mul_mod]; grind
    obtain ⟨no, l, rfl, noLength, length⟩ := cut l (few * (odd + more) + r) (odd + (half * (odd + more) + more)) (by grind)
    obtain ⟨first, l, rfl, firstLength, length⟩ := cut l _ _ length
    obtain ⟨yes, last, rfl, yesLength, lastLength⟩ := cut l _ _ length
    have subtest : (first ++ last).Sublist (no ++ (first ++ (yes ++ last))) :=
      ((List.sublist_append_right yes last).append_left first).trans (List.sublist_append_right ..)
    have subno := List.sublist_append_left no (first ++ (yes ++ last))
    have subyes : yes.Sublist (no ++ (first ++ (yes ++ last))) :=
      (List.sublist_append_left yes last).trans ((List.sublist_append_right ..).trans (List.sublist_append_right ..))
    have test := full.get (first ++ last) (by rw [List.length_append, firstLength, lastLength])
      (.ofPairwise (order.sublist subtest)) (AllOf.iff.2 fun x listed => changes x (subtest.subset listed))
    have toNo := shallower few r no rest (order.sublist subno) (fun x listed => changes x (subno.subset listed)) noLength ‹_›
    have toYes := shallower half 0 yes .none (order.sublist subyes) (fun x listed => changes x (subyes.subset listed))
      yesLength ‹_›
    have counts := Odd.halves order (firstLength ▸ ‹_›) (by rw [lastLength, yesLength]; omega)
    refine Set.mem_of_same (AlgDepth.graft test (AlgDepth.relabel (no.length % 2 = 1) toYes) toNo) fun x => counts x.val

/-- On an interval, a set is determined by its changes and by one label. -/
theorem split_changes {H : Set (Set X)} (K q r d : Nat) {n : Nat} (count : Count (Changes X c) n)
    (room : 0 < K ∧ n = q * K + r ∧ q + min r 1 < 2 ^ d) (interval : ∀ x y z, x ∈ X → z ∈ X → x < y ∧ y < z → y ∈ X)
    (full : Testable X H c K) (rest : Testable X H c r) : subset X c ∈ AlgDepth H d := by
  obtain ⟨unsorted, distinct, rfl, members⟩ := count
  obtain ⟨l, same, order⟩ := in_order (α := Int) (· < ·) (by omega) (by omega) distinct
  have members := fun x => same.mem_iff.trans (members x)
  have tree := full.halve room.1 d q r l rest order (fun x => (members x).1) (same.length_eq.trans room.2.1) room.2.2
  have step : ∀ x (l : List Int), l.Nodup → ((Odd x l ↔ Odd (x + 1) l) ↔ x ∉ l) := fun x l => by
    induction l <;> simp only [Odd, List.nodup_cons, List.mem_cons, List.not_mem_nil] <;> grind (ematch := 0)
  have agree : ∀ x ∈ X, ∀ k : Nat, x + k ∈ X → ((Odd x l ↔ c x) ↔ (Odd (x + k) l ↔ c (x + k))) := fun x inside k => by
    induction k with
    | zero => simp
    | succ k earlier =>
      have := step (x + k) l (same.nodup_iff.2 distinct)
      have := members (x + k)
      have := interval x (x + k) (x + k + 1) inside
      simp only [Changes, Int.natCast_add, ← Int.add_assoc] at *
      grind (splits := 50) (ematch := 0)
  refine Set.mem_of_same (AlgDepth.relabel (∃ x ∈ X, Odd x l ↔ c x) tree) fun ⟨y, inside⟩ => ?_
  change (Odd y l ↔ _) ↔ c y
  have label : (∃ x ∈ X, Odd x l ↔ c x) ↔ (Odd y l ↔ c y) := by
    refine ⟨fun ⟨x, there, same⟩ => ?_, fun same => ⟨y, inside, same⟩⟩
    rcases Int.le_total x y with less | less <;> obtain ⟨k, rfl⟩ := Int.le.dest less
    · exact (agree x there k inside).1 same
    · exact (agree y inside k there).2 same
  rw [label]
  grind (ematch := 0)

end
