import Levels
import Lists

/-! ### Membership by trees, and by the pairs that a class splits -/

section
variable {α β ι : Type} {X : Set α} {H : Set (Set X)} {c : α → Prop} {guard : β → Prop} {body : β → α → Prop}

theorem limit_member [Countable α] {limit : α → Prop} {legal : Prop} (F : Filter β) (toLegal : F.Settles guard legal)
    (toLimit : ∀ x, F.Settles (fun p => body p x) (limit x)) (known : legal) :
    subset X limit ∈ clos (family X guard body) :=
  clos.along F (fun p => subset X (body p)) (F.mono (toLegal.holds known) family.member) fun x => toLimit x.val

theorem tree_leaf {d} (label : Prop) : subset X (fun _ => label) ∈ AlgDepth H d := AlgDepth.leaf label

theorem tree_node {d} {test yes no : α → Prop} (a : subset X test ∈ H) (b : subset X yes ∈ AlgDepth H d)
    (c : subset X no ∈ AlgDepth H d) :
    subset X (fun x => (test x ∧ yes x) ∨ (¬ test x ∧ no x)) ∈ AlgDepth H (d + 1) := AlgDepth.node a b c

theorem same_member {s : α → Prop} (known : subset X s ∈ H) (same : ∀ x, x ∈ X → (s x ↔ c x)) : subset X c ∈ H :=
  subset_eq_iff.2 same ▸ known

theorem not_constant (inside : ∃ x, x ∈ X ∧ c x) (outside : ∃ y, y ∈ X ∧ ¬ c y) : subset X c ∉ AlgDepth H 0 :=
  have ⟨x, a, b⟩ := inside
  have ⟨y, p, q⟩ := outside
  fun leaf => q (AlgDepth.constant_iff.1 leaf ⟨x, a⟩ ⟨y, p⟩ b)

theorem unsplit_points (x y : α) (inside : x ∈ X ∧ c x) (outside : y ∈ X ∧ ¬ c y)
    (alike : ∀ p, guard p → (body p x ↔ body p y)) : subset X c ∉ σ (family X guard body) := fun member =>
  outside.2 ((σ.respects_atoms (x := ⟨x, inside.1⟩) (y := ⟨y, outside.1⟩) member
    fun _ ⟨p, legal, same⟩ => same ▸ alike p legal).1 inside.2)

/-- The sets that end with the same value along two filters form an algebra. -/
theorem unsplit_rays {left right : β → Prop} (F G : Filter α) (inside : F.eventually fun x => x ∈ X ∧ c x)
    (outside : G.eventually fun y => y ∈ X ∧ ¬ c y) (toLeft : ∀ p, F.Settles (body p) (left p))
    (toRight : ∀ p, G.Settles (body p) (right p)) (alike : ∀ p, guard p → (left p ↔ right p)) :
    subset X c ∉ Alg (family X guard body) := by
  let pairs := F.bind fun x => G.map fun y => (x, y)
  have agree : ∀ s ∈ Alg (family X guard body),
      pairs.eventually fun z => ∀ (a : z.1 ∈ X) (b : z.2 ∈ X), ⟨z.1, a⟩ ∈ s ↔ ⟨z.2, b⟩ ∈ s := fun s member => by
    induction member with
    | base known =>
      obtain ⟨p, legal, rfl⟩ := known
      exact F.mono (toLeft p) fun _ a => G.mono (toRight p) fun _ b _ _ => a.trans ((alike p legal).trans b.symm)
    | empty => exact pairs.all fun _ _ _ => .rfl
    | compl _ same => exact pairs.mono same fun _ same a b => not_congr (same a b)
    | union _ _ p q => exact pairs.mono (pairs.and p q) fun _ same a b => or_congr (same.1 a b) (same.2 a b)
  have across : pairs.eventually fun z => (z.1 ∈ X ∧ c z.1) ∧ z.2 ∈ X ∧ ¬ c z.2 :=
    F.mono inside fun _ a => G.mono outside fun _ b => ⟨a, b⟩
  intro member
  obtain ⟨_, same, a, b⟩ := pairs.witness (pairs.and (agree _ member) across)
  exact b.2 ((same a.1 b.1).1 a.2)

theorem split_points [Countable α]
    (split : ∀ x y, x ∈ X ∧ c x → y ∈ X ∧ ¬ c y → ∃ p, guard p ∧ ¬ (body p x ↔ body p y)) :
    subset X c ∈ σ (family X guard body) := by
  refine sigma_is_unions_of_atoms.2 ⟨subset X c, Set.ext fun y => ⟨fun a => ⟨y, a, fun _ _ => .rfl⟩, ?_⟩⟩
  refine fun ⟨x, inside, alike⟩ => Classical.byContradiction fun outside => ?_
  obtain ⟨p, legal, apart⟩ := split x y ⟨x.2, inside⟩ ⟨y.2, outside⟩
  exact apart (alike _ (family.member p legal))

end
