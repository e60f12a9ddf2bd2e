import Sparse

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

/-! On the integers, a set changes at x if it holds just one of x and x + 1. -/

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
    have test := full.get (first ++ last) (by grind) (.ofPairwise (order.sublist (by grind))) (AllOf.iff.2 (by grind))
    have toNo := shallower few r no rest (order.sublist (by grind)) (by grind) noLength (by omega)
    have toYes := shallower half 0 yes .none (order.sublist (by grind)) (by grind) yesLength (by omega)
    have counts (x : Int) : (Odd x (first ++ last) ∧ (Odd x yes ↔ no.length % 2 = 1)) ∨ (¬ Odd x (first ++ last) ∧ Odd x no) ↔
        Odd x (no ++ (first ++ (yes ++ last))) := by
      have a := passed (x := x) order
      have b := passed (x := x) (List.pairwise_append.1 order).2.1
      have c := passed (x := x) (List.pairwise_append.1 (List.pairwise_append.1 order).2.1).2.1
      have := List.countP_le_length (p := (· < x)) (l := last)
      simp only [Odd.iff, List.countP_append] at a b c ⊢
      omega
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
    induction l <;> simp only [Odd] <;> grind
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
