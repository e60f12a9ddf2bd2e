import Filters
import Hints

/-! ### Limits along one move: far out, or ever nearer -/

namespace Filter

/-- t → ∞ through integers that every modulus divides in the end. -/
def far : Filter Int :=
  ofBasis (fun (i : {m : Int // 0 < m} × Int) t => i.1.val ∣ t ∧ i.2 < t) (⟨1, by decide⟩, 0)
    (fun ⟨⟨m, _⟩, N⟩ => ⟨m * (N.natAbs + 1), Int.dvd_mul_right _ _, by
      have := Int.mul_le_mul_of_nonneg_right (show 1 ≤ m by omega) (show (0 : Int) ≤ N.natAbs + 1 by omega)
      dsimp only; omega⟩)
    fun ⟨⟨m, p⟩, M⟩ ⟨⟨n, q⟩, N⟩ => ⟨(⟨m * n, Int.mul_pos p q⟩, max M N), fun _ ⟨divides, large⟩ =>
      ⟨⟨Int.dvd_trans (Int.dvd_mul_right m n) divides, by dsimp only at *; omega⟩,
        Int.dvd_trans (Int.dvd_mul_left m n) divides, by dsimp only at *; omega⟩⟩

theorem Settles.far (P : Int → Prop) (A : Prop) (m : Int) (positive : 0 < m) (bound : Int)
    (ends : ∀ k, bound < k → -bound < k → (P (m * k) ↔ A)) : far.Settles P A := by
  refine ⟨(⟨m, positive⟩, m * bound.natAbs), ?_⟩
  rintro _ ⟨⟨k, rfl⟩, large⟩
  have := Int.lt_of_mul_lt_mul_left large (Int.le_of_lt positive)
  exact ends k (by omega) (by omega)

/-- The rationals are Archimedean. -/
theorem Settles.farRational (P : Int → Prop) (A : Prop) (bound : Rat)
    (ends : ∀ t : Int, bound < t → (P t ↔ A)) : Filter.far.Settles P A :=
  ⟨(⟨1, by decide⟩, bound.floor), fun t large => ends t (Rat.floor_lt_iff.1 large.2)⟩

open Lean.Grind Std
variable (K : Type) [Field K] [LE K] [LT K] [IsLinearOrder K] [LawfulOrderLT K] [OrderedRing K]

/-- t → ∞ in an ordered field. -/
def large : Filter K :=
  ofBasis (fun (bound t : K) => bound < t) 0 (fun bound => ⟨bound + 1, by grind⟩) fun a b => by
    by_cases a < b
    · exact ⟨b, by grind⟩
    · exact ⟨a, by grind⟩

/-- t → 0 from above. -/
def near : Filter K :=
  ofBasis (fun (radius : {r : K // 0 < r}) t => 0 < t ∧ t < radius.val) ⟨1, by grind⟩
    (fun ⟨r, _⟩ => ⟨r / 2, by grind⟩) fun a b => by
    by_cases a.val < b.val
    · exact ⟨a, by grind⟩
    · exact ⟨b, by grind⟩

variable {K} (P : K → Prop) (A : Prop)

theorem Settles.large (bound : K) (ends : ∀ t, bound < t → (P t ↔ A)) : (Filter.large K).Settles P A := ⟨bound, ends⟩

/-- `root` is where the condition can change. -/
theorem Settles.near (root : K) (ends : ∀ t, 0 < t → (0 < root → t < root) → (P t ↔ A)) : (near K).Settles P A := by
  by_cases positive : 0 < root
  · exact ⟨⟨root, positive⟩, fun t small => ends t small.1 fun _ => small.2⟩
  · exact ⟨⟨1, by grind⟩, fun t small => ends t small.1 fun p => (positive p).elim⟩

end Filter

/-! A floor of a rational moves by whole numbers far out, and stays as it is nearby. -/

theorem with_cast {a b : Int} (same : a = b) : a = b ∧ (a : Rat) = b := ⟨same, same ▸ rfl⟩

theorem floor_moved {q u : Rat} {j : Int} (moved : q = u + j) : q.floor = u.floor + j :=
  moved ▸ Rat.floor_add_intCast

theorem Filter.Settles.farFloors (P : Int → Prop) (A : Prop) (m : Int) (positive : 0 < m) (bound : Rat)
    (ends : ∀ k : Int, bound < k → (P (m * k) ↔ A)) : Filter.far.Settles P A :=
  .far P A m positive bound.floor fun k large _ => ends k (Rat.floor_lt_iff.1 large)

theorem Filter.Settles.nearFloors {Q : Rat → Prop} (P : Rat → Prop) (A : Prop) (root : Rat)
    (known : (Filter.near Rat).eventually Q) (ends : ∀ t, 0 < t ∧ (0 < root → t < root) → Q t → (P t ↔ A)) :
    (Filter.near Rat).Settles P A :=
  have small := Filter.Settles.near (fun t => 0 < t ∧ (0 < root → t < root)) True root (by grind)
  Filter.mono _ (Filter.and _ (small.holds trivial) known) fun t both => ends t both.1 both.2

theorem near_small {s room : Rat} (rising : 0 ≤ s) (positive : 0 < room) :
    (Filter.near Rat).eventually fun t => 0 < t ∧ s * t < room :=
  ⟨⟨room / (s + 1), (Rat.lt_div_iff (by grind)).2 (by grind)⟩, fun t ⟨above, below⟩ =>
    have := (Rat.lt_div_iff (by grind)).1 below
    ⟨above, by grind⟩⟩

theorem floor_above (g : Rat → Rat) (u s : Rat) (k : Int) (linear : 0 ≤ s ∧ ∀ t, g t = u + s * t)
    (between : k ≤ u ∧ u < k + 1) : (Filter.near Rat).eventually fun t => (g t).floor = k :=
  Filter.mono _ (near_small (room := k + 1 - u) linear.1 (by grind)) fun t small =>
    have := Rat.mul_nonneg linear.1 (Rat.le_of_lt small.1)
    floor_is (by grind) (by grind)

theorem floor_below (g : Rat → Rat) (u s : Rat) (k : Int) (linear : 0 < -s ∧ ∀ t, g t = u + s * t)
    (between : k < u ∧ u ≤ k + 1) : (Filter.near Rat).eventually fun t => (g t).floor = k :=
  Filter.mono _ (near_small (room := u - k) (Rat.le_of_lt linear.1) (by grind)) fun t small =>
    have := Rat.mul_pos linear.1 small.1
    floor_is (by grind) (by grind)
