import Separation

/-! ### Hard concepts -/

section
open Classical
variable {α β ι X : Type}

theorem Hard.no_tree {H : Set (Set X)} {c : Set X} (hard : Hard H c) : c ∉ Alg (clos H) := fun member => by
  obtain ⟨d, tree⟩ := Alg.tree member
  obtain ⟨sample, errs⟩ := hard d (1 / 2) (by grind)
  obtain ⟨t, known, agrees⟩ := clos.matches (AlgDepth.of_limits _ tree) sample
  have := errs t known
  rw [List.countP_eq_zero.2 (by simpa using agrees)] at this
  grind

/-- If each test splits at most `K` of the pairs, a tree of depth d splits at most K·(2^d − 1). -/
theorem splits_few {H : Set (Set X)} {t : Set X} {d K : Nat} (pairs : List (X × X))
    (few : ∀ h ∈ H, (pairs.countP fun z => ¬ (z.1 ∈ h ↔ z.2 ∈ h)) ≤ K) :
    t ∈ AlgDepth H d → (pairs.countP fun z => ¬ (z.1 ∈ t ↔ z.2 ∈ t)) + K ≤ K * 2 ^ d := by
  let splits (s : Set X) (l : List (X × X)) := l.countP fun z => ¬ (z.1 ∈ s ↔ z.2 ∈ s)
  refine AlgDepth.induction (motive := fun d t => splits t pairs + K ≤ K * 2 ^ d) (fun d _ => ?_) ?_
  · simpa [splits] using Nat.le_mul_of_pos_right K (Nat.two_pow_pos d)
  · intro d test yes no known _ _
    have sum : ∀ l, splits ((test ∩ yes) ∪ (testᶜ ∩ no)) l ≤ splits test l + splits yes l + splits no l := fun l => by
      induction l with
      | nil => simp [splits]
      | cons z l _ => simp only [splits, List.countP_cons] at *; grind (splits := 50)
    have : splits test pairs ≤ K := few test known
    have := sum pairs
    rw [Nat.pow_succ, ← Nat.mul_assoc]
    omega

/-- Take n pairs across `c`, with n large. A tree errs on one point of each pair that it leaves unsplit. -/
theorem Hard.of_pairs {H : Set (Set X)} {c : Set X} (K : Nat) (pairs : ∀ n, ∃ l : List (X × X), l.length = n ∧
    (∀ z ∈ l, z.1 ∈ c ∧ z.2 ∉ c) ∧ ∀ h ∈ H, (l.countP fun z => ¬ (z.1 ∈ h ↔ z.2 ∈ h)) ≤ K) : Hard H c := by
  intro d γ positive
  obtain ⟨n, large⟩ : ∃ n : Nat, ((K * 2 ^ d : Nat) : Rat) < n * γ := by
    refine ⟨(((K * 2 ^ d : Nat) / γ : Rat).floor + 1).toNat, (Rat.div_lt_iff positive).1 ?_⟩
    rw [← Rat.intCast_natCast (Int.toNat _), ← Rat.floor_lt_iff]
    omega
  obtain ⟨l, rfl, across, few⟩ := pairs n
  refine ⟨l.map Prod.fst ++ l.map Prod.snd, fun t tree => ?_⟩
  have errors : l.length ≤ (l.countP fun z => ¬ (z.1 ∈ t ↔ z.2 ∈ t)) +
      (l.map Prod.fst ++ l.map Prod.snd).countP fun x => ¬ (x ∈ t ↔ x ∈ c) := by
    clear few large
    induction l with
    | nil => simp
    | cons z l fewer =>
      have ⟨_, rest⟩ := List.forall_mem_cons.1 across
      have := fewer rest
      simp only [List.map_cons, List.countP_append, List.countP_cons, List.length_cons] at this ⊢
      grind (splits := 50)
  have bound := splits_few l few tree
  generalize List.countP _ (l.map Prod.fst ++ l.map Prod.snd) = wrong at errors ⊢
  generalize K * 2 ^ d = most at large bound
  have enough : (l.length : Rat) ≤ most + wrong := by
    rw [← Rat.natCast_add, Rat.natCast_le_natCast]
    omega
  have : (0 : Rat) ≤ most := Rat.natCast_nonneg
  simp only [List.length_append, List.length_map, Rat.natCast_add]
  grind

/-- The pairs (x i, y i) lie across `c`, and no hypothesis splits `K` + 1 of them whose indices rise. -/
theorem sparse_pairs {X : Set α} {c : α → Prop} {guard : β → Prop} {body : β → α → Prop} (K : Nat) (x y : ι → α)
    (legal : ι → Prop) (before : ι → ι → Prop) (first : ι) (next : ι → ι) (start : legal first)
    (step : ∀ i, legal i → legal (next i) ∧ before i (next i))
    (transitive : ∀ i j k, legal i → legal j → before i j → before j k → before i k)
    (inside : ∀ i, legal i → x i ∈ X ∧ c (x i)) (outside : ∀ i, legal i → y i ∈ X ∧ ¬ c (y i))
    (sparse : ∀ p, guard p → AllLists (K + 1) fun l =>
      Chain before l → AllOf (fun i => legal i ∧ ¬ (body p (x i) ↔ body p (y i))) l → False) :
    Hard (family X guard body) (subset X c) := by
  have rising : ∀ n, ∀ i : Subtype legal, ∃ l : List (Subtype legal), l.length = n ∧
      (i :: l).Pairwise fun a b : Subtype legal => before a b := fun n => by
    induction n with
    | zero => exact fun _ => ⟨[], rfl, by simp⟩
    | succ n shorter =>
      intro ⟨i, ok⟩
      obtain ⟨l, rfl, order⟩ := shorter ⟨next i, (step i ok).1⟩
      refine ⟨_ :: l, rfl, .cons (List.forall_mem_cons.2 ⟨(step i ok).2, fun j listed => ?_⟩) order⟩
      exact transitive _ _ _ ok (step i ok).1 (step i ok).2 (List.rel_of_pairwise_cons order listed)
  refine Hard.of_pairs K fun n => ?_
  obtain ⟨l, length, order⟩ := rising n ⟨first, start⟩
  refine ⟨l.map fun i : Subtype legal => (⟨x i, (inside i i.2).1⟩, ⟨y i, (outside i i.2).1⟩), by simpa, ?_, ?_⟩
  · exact List.forall_mem_map.2 fun i _ => ⟨(inside i i.2).2, (outside i i.2).2⟩
  rintro _ ⟨p, ok, rfl⟩
  rw [List.countP_map, List.countP_eq_length_filter]
  generalize chosen : List.filter _ l = split
  refine Nat.le_of_not_lt fun many => (sparse p ok).get ((split.take (K + 1)).map Subtype.val)
    (by simp only [List.length_map, List.length_take]; omega) ?_ ?_
  · exact .ofPairwise (List.pairwise_map.2 (chosen ▸ order.of_cons.filter _).take)
  · refine AllOf.iff.2 (List.forall_mem_map.2 fun i listed => ⟨i.2, ?_⟩)
    have kept := (List.mem_filter.1 (chosen ▸ List.mem_of_mem_take listed)).2
    simp only [Function.comp, decide_eq_true_eq] at kept
    exact kept

end
