import Generated

/-! ### The general theorems, for every class on a countable domain -/

section
variable {X : Type} {H : Set (Set X)} {c : Set X} {d : Nat}

/-- The atom of `x`: the points that no member of `H` tells from it. -/
def atom (H : Set (Set X)) (x : X) : Set X := {y | ∀ h ∈ H, (x ∈ h ↔ y ∈ h)}

theorem σ.respects_atoms {x y : X} (member : c ∈ σ H) (alike : y ∈ atom H x) : x ∈ c ↔ y ∈ c := by
  induction member with
  | base known => exact alike _ known
  | empty => exact .rfl
  | compl _ same => exact not_congr same
  | union _ each => exact exists_congr each

theorem σ.atom [Countable X] (x : X) : atom H x ∈ σ H := by
  have separated : ∀ y, ∃ s ∈ σ H, _root_.atom H x ⊆ s ∧ (y ∈ s → y ∈ _root_.atom H x) := fun y => by
    by_cases split : ∃ h ∈ H, ¬ (x ∈ h ↔ y ∈ h)
    · obtain ⟨h, known, apart⟩ := split
      by_cases inside : x ∈ h
      · exact ⟨h, σ.base known, fun _ alike => (alike h known).1 inside, by grind⟩
      · exact ⟨hᶜ, (σ.base known).compl, fun _ alike => mt (alike h known).2 inside, by grind⟩
    · exact ⟨∅ᶜ, σ.empty.compl, fun _ _ => id, fun _ h _ => by grind⟩
  obtain ⟨s, each⟩ := Classical.axiomOfChoice separated
  exact σ.same (σ.forall fun y => (each y).1) fun z =>
    ⟨fun inside => (each z).2.2 (inside z), fun alike y => (each y).2.1 z alike⟩

/-- **σ(H) consists of the unions of atoms.** -/
theorem sigma_is_unions_of_atoms [Countable X] : c ∈ σ H ↔ ∃ S : Set X, c = {y | ∃ x ∈ S, y ∈ atom H x} := by
  constructor
  · exact fun member => ⟨c, Set.ext fun y =>
      ⟨fun inside => ⟨y, inside, fun _ _ => .rfl⟩, fun ⟨_, inside, alike⟩ => (σ.respects_atoms member alike).1 inside⟩⟩
  · rintro ⟨S, rfl⟩
    exact σ.same (σ.exists fun x : S => σ.atom x.val) (by simp)

/-- **clos(H) ⊆ σ(H).** -/
theorem clos_within_sigma : clos H ⊆ σ H := by
  intro c ⟨h, members, converges⟩
  refine σ.same (σ.exists fun N => σ.forall fun n => σ.base (members (N + n))) fun x => ?_
  obtain ⟨M, settled⟩ := converges x
  exact ⟨fun ⟨N, inside⟩ => (settled (N + M) (by omega)).1 (inside M),
    fun inside => ⟨M, fun n => (settled _ (by omega)).2 inside⟩⟩

theorem clos.matches (member : c ∈ clos H) (part : List X) : ∃ h ∈ H, ∀ x ∈ part, (x ∈ h ↔ x ∈ c) :=
  have ⟨h, members, converges⟩ := member
  have ⟨n, agrees⟩ := Filter.atTop.witness (Filter.atTop.forall_mem part fun x _ => converges x)
  ⟨h n, members n, agrees⟩

/-- **A set lies in the closure just if a member of the class matches each finite part of it.** -/
theorem clos_is_finite_matching [Countable X] :
    c ∈ clos H ↔ ∀ part : List X, ∃ h ∈ H, ∀ x ∈ part, (x ∈ h ↔ x ∈ c) := by
  refine ⟨clos.matches, fun matched => ?_⟩
  obtain ⟨part, exhausts⟩ := Countable.exhausted X
  obtain ⟨h, each⟩ := Classical.axiomOfChoice fun n => matched (part n)
  exact ⟨h, fun n => (each n).1, fun x => (exhausts x).imp fun _ inside n late => (each n).2 x (inside n late)⟩

/-- The limit along any filter lies in the closure. -/
theorem clos.along [Countable X] {ι : Type} (F : Filter ι) (h : ι → Set X) (legal : F.eventually fun i => h i ∈ H)
    (converges : ∀ x, F.Settles (fun i => x ∈ h i) (x ∈ c)) : c ∈ clos H :=
  clos_is_finite_matching.2 fun part =>
    have ⟨i, both⟩ := F.witness (F.and legal (F.forall_mem part fun x _ => converges x))
    ⟨h i, both⟩

/-- Any sequence of sets converges along some finer filter. -/
theorem clos.cluster [Countable X] (F : Filter Nat) (h : Nat → Set X) (members : ∀ n, h n ∈ H) :
    ∃ G : Filter Nat, G.Refines F ∧ ∃ s ∈ clos H, ∀ x, G.Settles (fun n => x ∈ h n) (x ∈ s) := by
  obtain ⟨G, finer, settles⟩ := Countable.diagonal F fun x n => x ∈ h n
  obtain ⟨s, converges⟩ := Classical.axiomOfChoice settles
  exact ⟨G, finer, s, clos.along G h (G.all members) converges, converges⟩

theorem AlgDepth.of_limits : AlgDepth (clos H) d ⊆ clos (AlgDepth H d) := fun _ =>
  AlgDepth.induction (motive := fun d c => c ∈ clos (AlgDepth H d))
    (fun _ label => clos.base _ (AlgDepth.leaf label))
    fun _ _ _ _ ⟨_, tests, a⟩ ⟨_, yeses, b⟩ ⟨_, noes, c⟩ =>
      ⟨_, fun n => AlgDepth.node (tests n) (yeses n) (noes n), fun x =>
        have test : Filter.atTop.Settles _ _ := a x
        (test.and (b x)).or (test.not.and (c x))⟩

theorem clos.constant (member : c ∈ clos (AlgDepth H 0)) : c ∈ AlgDepth H 0 :=
  AlgDepth.constant_iff.2 fun x y => by
    obtain ⟨h, leaf, agrees⟩ := clos.matches member [x, y]
    have := AlgDepth.constant_iff.1 leaf x y
    grind

/-- **The limits of trees are the trees of limits, at each depth.** This is Lemma 15, corrected. -/
theorem clos_of_trees [Countable X] : clos (AlgDepth H d) = AlgDepth (clos H) d := by
  refine Set.antisymm ?_ AlgDepth.of_limits
  by_cases occupied : ∃ h, h ∈ H
  case neg =>
    exact fun c member => AlgDepth.deeper (Nat.zero_le d) c
      (clos.constant (H := H) (clos.mono (fun _ => AlgDepth.of_no_tests occupied) c member))
  obtain ⟨_, some⟩ := occupied
  induction d with
  | zero => exact fun _ => clos.constant
  | succ d shallower =>
    intro c ⟨tree, trees, converges⟩
    have parts := fun n => AlgDepth.root some (trees n)
    simp only [← exists_and_left, Classical.skolem, forall_and] at parts
    obtain ⟨tests, yeses, noes, areTests, areYeses, areNoes, shape⟩ := parts
    obtain ⟨F, finerF, test, isTest, toTest⟩ := clos.cluster Filter.atTop tests areTests
    obtain ⟨G, finerG, yes, isYes, toYes⟩ := clos.cluster F yeses areYeses
    obtain ⟨K, finerK, no, isNo, toNo⟩ := clos.cluster G noes areNoes
    refine Set.mem_of_same (AlgDepth.node isTest (shallower _ isYes) (shallower _ isNo)) fun x => ?_
    have toRoot : K.Settles _ _ := finerK.trans finerG _ (toTest x)
    have toTree := (toRoot.and (finerK _ (toYes x))).or (toRoot.not.and (toNo x))
    obtain ⟨n, a, b⟩ := K.witness (K.and toTree ((finerK.trans finerG).trans finerF _ (converges x)))
    exact a.symm.trans (by rw [← b, shape n]; rfl)

end
