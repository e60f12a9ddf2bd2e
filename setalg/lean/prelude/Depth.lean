import Separation

/-! ### Lower bounds on depth -/

section
variable {α β : Type} {X : Set α} {c : α → Prop} {guard : β → Prop} {body : β → α → Prop}

theorem LeastDepth.zero {H : Set (Set X)} {c : Set X} (tree : c ∈ AlgDepth H 0) : LeastDepth H c 0 := ⟨tree, by omega⟩

theorem LeastDepth.succ {H : Set (Set X)} {c : Set X} {d : Nat} (tree : c ∈ AlgDepth H (d + 1))
    (none : c ∉ AlgDepth H d) : LeastDepth H c (d + 1) :=
  ⟨tree, fun _ less member => none (AlgDepth.deeper (by omega) c member)⟩

theorem refute_member (member : subset X c ∈ family X guard body)
    (errs : ∀ p, guard p → ∃ x, x ∈ X ∧ ¬ (body p x ↔ c x)) : False :=
  have ⟨p, legal, same⟩ := member
  have ⟨x, inside, wrong⟩ := errs p legal
  wrong (subset_eq_iff.1 same x inside).symm

/-- The parameters of a complete tree: those of its tests, and for each leaf an integer that is positive for "yes". -/
def CompleteTree (β : Type) : Nat → Type
  | 0 => Int
  | d + 1 => β × CompleteTree β d × CompleteTree β d

def CompleteTree.Legal (guard : β → Prop) : ∀ d, CompleteTree β d → Prop
  | 0, _ => True
  | d + 1, t => guard t.1 ∧ CompleteTree.Legal guard d t.2.1 ∧ CompleteTree.Legal guard d t.2.2

def CompleteTree.Accepts (body : β → α → Prop) : ∀ d, CompleteTree β d → α → Prop
  | 0, (label : Int), _ => 0 < label
  | d + 1, t, x => (body t.1 x ∧ CompleteTree.Accepts body d t.2.1 x) ∨ (¬ body t.1 x ∧ CompleteTree.Accepts body d t.2.2 x)

theorem CompleteTree.reaches {d : Nat} (some : d = 0 ∨ ∃ h, h ∈ family X guard body) :
    AlgDepth (family X guard body) d ⊆ family X (CompleteTree.Legal guard d) (CompleteTree.Accepts body d) := by
  induction d with
  | zero =>
    rintro _ (rfl | rfl)
    · exact ⟨(0 : Int), trivial, Set.ext fun _ => ⟨nofun, Int.lt_irrefl 0⟩⟩
    · exact ⟨(1 : Int), trivial, Set.ext fun _ => ⟨fun _ => Int.one_pos, fun _ => trivial⟩⟩
  | succ d shallower =>
    intro t member
    obtain ⟨h, known⟩ := some.resolve_left (by omega)
    obtain ⟨_, ⟨p, a, rfl⟩, yes, isYes, no, isNo, rfl⟩ := AlgDepth.root known member
    obtain ⟨q, b, rfl⟩ := shallower (.inr ⟨h, known⟩) yes isYes
    obtain ⟨r, c, rfl⟩ := shallower (.inr ⟨h, known⟩) no isNo
    exact ⟨(p, q, r), ⟨a, b, c⟩, rfl⟩

theorem refute_tree {H : Set (Set X)} (d : Nat) (varies : d = 0 ∨ subset X c ∉ AlgDepth H 0)
    (member : subset X c ∈ AlgDepth (family X guard body) d)
    (errs : ∀ t, CompleteTree.Legal guard d t → ∃ x, x ∈ X ∧ ¬ (CompleteTree.Accepts body d t x ↔ c x)) : False :=
  refute_member (CompleteTree.reaches (varies.imp id fun varies => Classical.byContradiction fun none =>
    varies (AlgDepth.of_no_tests (H := family X guard body) none member)) _ member) errs

/-! A sample is a list of points. A part of it, and a labelling of it, are the bits of a number. -/

/-- The part holds a point of each label. -/
def mixed (size positive part : Nat) : Bool :=
  [true, false].all fun label => (List.range size).any fun i => part.testBit i && positive.testBit i == label

/-- Parts on which no tree fits, for each depth from the greatest down to 0: each is mixed, and each trace leaves one
of the next depth whole on one of its sides. -/
def unfit (size positive : Nat) (traces : List Nat) : List Nat → List (List Nat) → Bool
  | parts, [] => parts.all (mixed size positive)
  | parts, next :: rest => unfit size positive traces next rest && parts.all fun part => mixed size positive part &&
    traces.all fun trace => next.any fun small => small &&& part == small && (small &&& trace == small || small &&& trace == 0)

variable {points : List α} {positive : Nat} {traces : List Nat} (inside : AllOf (· ∈ X) points)
  (labels : Labels c points positive) (every : ∀ p, guard p → AnyOf (Labels (body p) points) traces)
include inside labels every

/-- The set `t` differs from `c` on the part. -/
def Errs (c : α → Prop) (points : List α) (part : Nat) (t : Set X) : Prop :=
  ∃ i, ∃ x : X, part.testBit i ∧ points[i]? = some x.val ∧ ¬ (x ∈ t ↔ c x)

omit every in
theorem Errs.leaf {part : Nat} {t : Set X} (both : mixed points.length positive part) (leaf : ∀ x y, x ∈ t → y ∈ t) :
    Errs c points part t := by
  simp only [mixed, List.all_cons, List.all_nil, List.any_eq_true, Bool.and_eq_true, List.mem_range] at both
  obtain ⟨⟨i, a, inPart, yes⟩, ⟨j, b, alsoInPart, no⟩, _⟩ := both
  let x : X := ⟨points[i], AllOf.iff.1 inside _ (List.getElem_mem a)⟩
  let y : X := ⟨points[j], AllOf.iff.1 inside _ (List.getElem_mem b)⟩
  have : c x ↔ _ := Labels.iff.1 labels i _ (List.getElem?_eq_getElem a)
  have : c y ↔ _ := Labels.iff.1 labels j _ (List.getElem?_eq_getElem b)
  by_cases holds : x ∈ t
  · exact ⟨j, y, alsoInPart, List.getElem?_eq_getElem b, by have := leaf x y holds; grind⟩
  · exact ⟨i, x, inPart, List.getElem?_eq_getElem a, by grind⟩

theorem Errs.tree : ∀ rest parts, unfit points.length positive traces parts rest →
    ∀ part ∈ parts, ∀ t ∈ AlgDepth (family X guard body) rest.length, Errs c points part t
  | [], _, checked, part, listed, t, tree =>
    Errs.leaf inside labels (List.all_eq_true.1 checked part listed) (AlgDepth.constant_iff.1 tree)
  | next :: rest, parts, checked, part, listed, t, tree => by
    simp only [unfit, Bool.and_eq_true, List.all_eq_true, List.any_eq_true, Bool.or_eq_true, beq_iff_eq] at checked
    obtain ⟨both, splits⟩ := checked.2 part listed
    by_cases occupied : ∃ h, h ∈ family X guard body
    case neg => exact Errs.leaf inside labels both (AlgDepth.constant_iff.1 (AlgDepth.of_no_tests occupied tree))
    obtain ⟨_, ⟨p, legal, rfl⟩, yes, isYes, no, isNo, rfl⟩ := occupied.elim fun _ some => AlgDepth.root some tree
    obtain ⟨trace, known, agrees⟩ := AnyOf.iff.1 (every p legal)
    obtain ⟨small, smaller, within, side⟩ := splits trace known
    have errs := Errs.tree rest next checked.1 small smaller
    rcases side with side | side
    case' inl => obtain ⟨i, x, _, found, _⟩ := errs yes isYes
    case' inr => obtain ⟨i, x, _, found, _⟩ := errs no isNo
    all_goals
      have test : x ∈ subset X (body p) ↔ _ := Labels.iff.1 agrees i x found
      have := congrArg (·.testBit i) within
      have := congrArg (·.testBit i) side
      exact ⟨i, x, by grind, found, by grind⟩

omit labels every in
theorem Errs.not_limit {F : Set (Set X)} {part : Nat} (errs : ∀ t ∈ F, Errs c points part t) :
    subset X c ∉ clos F := fun member => by
  obtain ⟨t, known, agrees⟩ := clos.matches member (points.attachWith _ (AllOf.iff.1 inside))
  obtain ⟨i, x, _, found, wrong⟩ := errs t known
  exact wrong (agrees x ((List.mem_attachWith _ x).2 (List.mem_of_getElem? found)))

theorem no_tree_on_sample (part : Nat) (rest : List (List Nat)) (size : Nat) (length : points.length = size)
    (checked : unfit size positive traces [part] rest) :
    subset X c ∉ AlgDepth (clos (family X guard body)) rest.length := fun member =>
  Errs.not_limit inside (Errs.tree inside labels every rest _ (length ▸ checked) part (.head _))
    (AlgDepth.of_limits _ member)

theorem no_member_on_sample (size : Nat) (length : points.length = size)
    (checked : traces.all fun trace => (List.range size).any fun i => trace.testBit i != positive.testBit i) :
    subset X c ∉ clos (family X guard body) := by
  subst length
  refine Errs.not_limit (part := 2 ^ points.length - 1) inside ?_
  rintro _ ⟨p, legal, rfl⟩
  obtain ⟨trace, known, agrees⟩ := AnyOf.iff.1 (every p legal)
  obtain ⟨i, listed, _⟩ := List.any_eq_true.1 (List.all_eq_true.1 checked trace known)
  have found := List.getElem?_eq_getElem (List.mem_range.1 listed)
  have := Labels.iff.1 agrees i _ found
  have := Labels.iff.1 labels i _ found
  refine ⟨i, ⟨_, AllOf.iff.1 inside _ (List.mem_of_getElem? found)⟩, by simpa using listed, found, ?_⟩
  change ¬ (body p _ ↔ _)
  grind

end
