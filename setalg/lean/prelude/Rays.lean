import Separation

/-! ### On ℤᵏ, rays reach every limit -/

/-- Tuples of integers. `shift m b k` is b + m·k. -/
class Lattice (α : Type) where
  shift : Int → α → α → α
  minus : α → α → α
  dot : α → α → Int
  dot_minus (s a b : α) : dot s (minus a b) = dot s a - dot s b
  shift_minus (m : Int) (r a b : α) : shift m r a = shift m (shift m r b) (minus a b)
  residue {ι : Type} (F : Filter ι) (u : ι → α) (m : Int) : 0 < m →
    ∃ G : Filter ι, G.Refines F ∧ ∃ (r : α) (k : ι → α), G.eventually fun i => u i = shift m r (k i)

section
variable {α β ι : Type}

/-- Along `F`, the integer `f` is constant or tends to +∞ or −∞. -/
def Tame (F : Filter ι) (f : ι → Int) : Prop :=
  (∃ v, F.eventually fun i => f i = v) ∨ (∀ B, F.eventually fun i => B < f i) ∨ ∀ B, F.eventually fun i => f i < B

theorem Tame.reach (F : Filter ι) (f : ι → Int) : ∃ G : Filter ι, G.Refines F ∧ Tame G f := by
  by_cases recurs : ∃ v, ¬ F.eventually fun i => ¬ f i = v
  · obtain ⟨v, often⟩ := recurs
    exact (F.restrict often).imp fun _ both => ⟨both.1, .inl ⟨v, both.2⟩⟩
  have leaves (B : Nat) : F.eventually fun i => B < (f i).natAbs :=
    F.mono (F.forall_mem (P := fun (n : Nat) i => ¬ f i = n - B) (List.range (2 * B + 1))
      fun _ _ => Classical.byContradiction fun often => recurs ⟨_, often⟩)
      fun i avoids => by have := avoids (f i + B).toNat; rw [List.mem_range] at this; omega
  obtain ⟨G, finer, positive, sign⟩ := F.decide fun i => 0 < f i
  have both (B : Int) := G.and sign (finer _ (leaves B.natAbs))
  by_cases positive
  · exact ⟨G, finer, .inr (.inl fun B => G.mono (both B) (by grind))⟩
  · exact ⟨G, finer, .inr (.inr fun B => G.mono (both B) (by grind))⟩

theorem Tame.reach_all (F : Filter ι) (f : β → ι → Int) :
    ∀ l : List β, ∃ G : Filter ι, G.Refines F ∧ ∀ s ∈ l, Tame G (f s)
  | [] => ⟨F, .rfl, by simp⟩
  | s :: rest => by
    obtain ⟨G, finer, others⟩ := Tame.reach_all F f rest
    obtain ⟨K, finest, first⟩ := Tame.reach G (f s)
    refine ⟨K, finest.trans finer, List.forall_mem_cons.2 ⟨first, fun t listed => ?_⟩⟩
    exact (others t listed).imp (Exists.imp fun _ => finest _)
      (Or.imp (fun grows B => finest _ (grows B)) fun falls B => finest _ (falls B))

instance : Lattice Int where
  shift m b k := b + m * k
  minus a b := a - b
  dot s k := s * k
  dot_minus := by grind
  shift_minus := by grind
  residue F u m positive := by
    have bounded i := And.intro (Int.emod_nonneg (u i) (Int.ne_of_gt positive)) (Int.emod_lt_of_pos (u i) positive)
    obtain ⟨G, finer, ⟨r, constant⟩ | grows | falls⟩ := Tame.reach F fun i => u i % m
    · exact ⟨G, finer, r, fun i => u i / m, G.mono constant fun i same => same ▸ (Int.emod_add_mul_ediv _ _).symm⟩
    · exact (G.witness (grows m)).elim fun i large => by have := bounded i; dsimp only at large; omega
    · exact (G.witness (falls 0)).elim fun i small => by have := bounded i; dsimp only at small; omega

open Lattice

instance [Lattice α] [Lattice β] : Lattice (α × β) where
  shift m b k := (shift m b.1 k.1, shift m b.2 k.2)
  minus a b := (minus a.1 b.1, minus a.2 b.2)
  dot s k := dot s.1 k.1 + dot s.2 k.2
  dot_minus _ _ _ := by simp only [dot_minus]; omega
  shift_minus m r a b := Prod.ext (shift_minus m r.1 a.1 b.1) (shift_minus m r.2 a.2 b.2)
  residue F u m positive :=
    have ⟨G, finer, r, k, first⟩ := residue F (fun i => (u i).1) m positive
    have ⟨K, finest, s, l, second⟩ := residue G (fun i => (u i).2) m positive
    ⟨K, finest.trans finer, (r, s), fun i => (k i, l i),
      K.mono (K.and (finest _ first) second) fun _ both => Prod.ext both.1 both.2⟩

/-- `value` is 0 with `slope`, and otherwise has its sign and outweighs `a`. -/
def Outweighs (value slope a : Int) : Prop :=
  (slope = 0 ∧ value = 0) ∨ (0 < slope ∧ a.natAbs < value) ∨ (slope < 0 ∧ a.natAbs < -value)

variable [Lattice α]

/-- Along `F` the point is b + m·k, and each of the linear `forms` in k behaves as it does along the direction `d`. -/
def Approaches (F : Filter α) (m : Int) (forms : List α) (b d : α) : Prop :=
  ∀ a, F.eventually fun x => ∃ k, x = shift m b k ∧ ∀ s ∈ forms, Outweighs (dot s k) (dot s d) a

/-- Fix the residues, make each form tame, and draw the ray through an early point and a late one. -/
theorem ray_through (F : Filter ι) (u : ι → α) (m : Int) (positive : 0 < m) (forms : List α) :
    ∃ G : Filter ι, G.Refines F ∧ ∃ b d, Approaches (G.map u) m forms b d := by
  obtain ⟨K, finer, r, k, shape⟩ := residue F u m positive
  obtain ⟨G, finest, tame⟩ := Tame.reach_all K (fun s i => dot s (k i)) forms
  have each : ∀ s ∈ forms, G.eventually fun early => G.eventually fun late => ∀ a, G.eventually fun i =>
      Outweighs (dot s (k i) - dot s (k early)) (dot s (k late) - dot s (k early)) a := fun s listed => by
    unfold Outweighs
    rcases tame s listed with ⟨v, constant⟩ | grows | falls
    · exact G.mono constant fun _ _ => G.mono constant fun _ _ _ => G.mono constant (by grind)
    · exact G.all fun early => G.mono (grows (dot s (k early))) fun _ _ a =>
        G.mono (grows (dot s (k early) + a.natAbs)) (by grind)
    · exact G.all fun early => G.mono (falls (dot s (k early))) fun _ _ a =>
        G.mono (falls (dot s (k early) - a.natAbs)) (by grind)
  obtain ⟨early, each⟩ := G.witness (G.forall_mem forms each)
  obtain ⟨late, each⟩ := G.witness (G.forall_mem forms each)
  refine ⟨G, finest.trans finer, shift m r (k early), minus (k late) (k early), fun a => ?_⟩
  refine G.mono (G.and (finest _ shape) (G.forall_mem forms fun s listed => each s listed a)) fun i both => ?_
  exact ⟨minus (k i) (k early), both.1.trans (shift_minus ..), by simpa only [dot_minus] using both.2⟩

namespace Approaches
variable {F : Filter α} {m : Int} {forms : List α} {b d : α}

theorem periodic (ray : Approaches F m forms b d) (P : α → Prop) (same : ∀ k, P (shift m b k) ↔ P b) :
    F.Settles P (P b) := F.mono (ray 0) fun _ ⟨k, shape, _⟩ => shape ▸ same k

variable (ray : Approaches F m forms b d) (e : α → Int) (slope : Int) (s : α) (listed : s ∈ forms)
  (linear : slope = dot s d ∧ ∀ k, e (shift m b k) = e b + dot s k)
include ray listed linear

theorem outweighs : F.eventually fun x => Outweighs (e x - e b) slope (e b) :=
  F.mono (ray (e b)) fun _ ⟨k, shape, each⟩ => by
    have := each s listed
    grind

theorem le : F.Settles (fun x => e x ≤ 0) (slope < 0 ∨ (slope ≤ 0 ∧ e b ≤ 0)) :=
  F.mono (ray.outweighs e slope s listed linear) fun _ => by unfold Outweighs; omega
theorem eq : F.Settles (fun x => e x = 0) (slope = 0 ∧ e b = 0) :=
  F.mono (ray.outweighs e slope s listed linear) fun _ => by unfold Outweighs; omega
theorem ne : F.Settles (fun x => e x ≠ 0) (slope ≠ 0 ∨ e b ≠ 0) :=
  F.mono (ray.outweighs e slope s listed linear) fun _ => by unfold Outweighs; omega

end Approaches

/-- Each limit of a linear class is its limit along a ray of parameters. -/
theorem limits_along_rays {X : Set β} {guard : α → Prop} {body : α → β → Prop} {legal : α × α → Prop}
    {limit : α × α → β → Prop} (m : Int) (positive : 0 < m) (forms : List α)
    (settles : ∀ F b d, Approaches F m forms b d →
      F.Settles guard (legal (b, d)) ∧ ∀ x, F.Settles (fun p => body p x) (limit (b, d) x)) :
    clos (family X guard body) ⊆ family X legal limit := by
  intro c ⟨h, members, converges⟩
  obtain ⟨p, each⟩ := Classical.axiomOfChoice members
  obtain ⟨G, finer, b, d, ray⟩ := ray_through Filter.atTop p m positive forms
  obtain ⟨toLegal, toLimit⟩ := settles _ b d ray
  refine ⟨(b, d), toLegal.value (G.all fun n => (each n).1), Set.ext fun x => ?_⟩
  obtain ⟨n, a, b⟩ := G.witness (G.and (finer _ (converges x)) (toLimit x.val))
  exact a.symm.trans ((each n).2 ▸ b)

end

/-! ### Compactness -/

section
variable {α X : Type}

/-- If finitely many members of `H` split every pair across `c` within `part`, they make that part of `c`. -/
theorem Alg.of_splitters {H : Set (Set X)} {c : Set X} (tests : List H) : ∀ part ∈ Alg H,
    (∀ x ∈ part ∩ c, ∀ y ∈ part \ c, ∃ h ∈ tests, ¬ (x ∈ h.val ↔ y ∈ h.val)) → part ∩ c ∈ Alg H := by
  induction tests with
  | nil =>
    intro part known split
    by_cases occupied : ∃ x, x ∈ part ∩ c
    · obtain ⟨x, inside⟩ := occupied
      exact Alg.same known fun y => by have := split x inside y; grind
    · exact Alg.same Alg.empty fun y => by have := not_exists.1 occupied y; grind
  | cons h rest fewer =>
    intro part known split
    have yes := fewer _ (Alg.inter known (Alg.base h.2)) fun x _ y _ => by have := split x (by grind) y; grind
    have no := fewer _ (Alg.inter known (Alg.base h.2).compl) fun x _ y _ => by have := split x (by grind) y; grind
    exact Alg.same (Alg.union yes no) (by grind)

/-- Outside the algebra there is a filter of pairs across `c` that no member of `H` splits in the end. -/
theorem Alg.unsplit_filter {H : Set (Set X)} {c : Set X} (outside : c ∉ Alg H) : ∃ F : Filter (X × X),
    (F.eventually fun z => z.1 ∈ c ∧ z.2 ∉ c) ∧ ∀ h ∈ H, F.eventually fun z => z.1 ∈ h ↔ z.2 ∈ h := by
  refine ⟨.ofBasis (fun (tests : List H) z => (z.1 ∈ c ∧ z.2 ∉ c) ∧ ∀ h ∈ tests, (z.1 ∈ h.val ↔ z.2 ∈ h.val)) []
    (fun tests => ?_) (fun a b => ⟨a ++ b, fun _ ⟨across, alike⟩ =>
      ⟨⟨across, (List.forall_mem_append.1 alike).1⟩, across, (List.forall_mem_append.1 alike).2⟩⟩),
    ⟨[], fun _ => And.left⟩, fun h known => ⟨[⟨h, known⟩], fun _ alike => alike.2 _ (.head _)⟩⟩
  refine Classical.byContradiction fun none => outside ?_
  refine Alg.same (Alg.of_splitters (c := c) tests _ Alg.univ fun x _ y _ => ?_) (by simp)
  exact Classical.byContradiction fun _ => none ⟨(x, y), by grind⟩

/-- A member of `H` has different values in the end along the two filters. -/
def Splits {X : Set α} (H : Set (Set X)) (F G : Filter α) : Prop :=
  ∃ h, subset X h ∈ H ∧ ∃ A B, F.Settles h A ∧ G.Settles h B ∧ ¬ (A ↔ B)

theorem Splits.of_parameters {β : Type} {X : Set α} {guard left right : β → Prop} {body : β → α → Prop} {F G : Filter α}
    (toLeft : ∀ p, F.Settles (body p) (left p)) (toRight : ∀ p, G.Settles (body p) (right p)) :
    (∃ p, guard p ∧ ¬ (left p ↔ right p)) → Splits (family X guard body) F G :=
  fun ⟨p, legal, apart⟩ => ⟨_, family.member p legal, _, _, toLeft p, toRight p, apart⟩

theorem split_rays [Lattice α] {X : Set α} {H : Set (Set X)} {c : α → Prop} (m : Int) (positive : 0 < m)
    (forms : List α)
    (split : ∀ F b d, Approaches F m forms b d → ∀ G b' d', Approaches G m forms b' d' →
      (F.eventually fun x => x ∈ X ∧ c x) → (G.eventually fun y => y ∈ X ∧ ¬ c y) → Splits H F G) :
    subset X c ∈ Alg H := Classical.byContradiction fun outside => by
  obtain ⟨F, across, unsplit⟩ := Alg.unsplit_filter outside
  obtain ⟨G, finer, b, d, first⟩ := ray_through F (fun z => z.1.val) m positive forms
  obtain ⟨K, finest, b', d', second⟩ := ray_through G (fun z => z.2.val) m positive forms
  have across := finest.trans finer _ across
  obtain ⟨h, known, A, B, left, right, apart⟩ := split (K.map _) b d (fun a => finest _ (first a)) _ b' d' second
    (K.mono across fun z sides => ⟨z.1.2, sides.1⟩) (K.mono across fun z sides => ⟨z.2.2, sides.2⟩)
  obtain ⟨_, same, a, b⟩ := K.witness (K.and (finest.trans finer _ (unsplit _ known)) (K.and left right))
  exact apart (a.symm.trans (same.trans b))

end

/-- Prove an identity between linear terms, or a periodic condition, on tuples of integers. -/
macro "linear" : tactic => `(tactic| (
  (try apply And.intro) <;> intros <;> dsimp only [Lattice.shift, Lattice.dot] <;> first | omega | arithmetic))
