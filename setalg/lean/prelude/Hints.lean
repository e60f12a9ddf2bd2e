import Basic

/-! ### What `arithmetic` has to be told -/

section
open Lean.Grind Std
attribute [local instance] Ring.intCast

/-- An integer has the same sign in an ordered field, and is not between 0 and 1 there. -/
theorem whole_number (K : Type) [Field K] [LE K] [LT K] [IsLinearOrder K] [LawfulOrderLT K] [OrderedRing K] (e : Int) :
    (e ≤ 0 ∧ (e : K) ≤ 0) ∨ (1 ≤ e ∧ 1 ≤ (e : K)) := by
  by_cases small : e ≤ 0
  · exact .inl ⟨small, OrderedRing.nonpos_intCast_of_nonpos e small⟩
  · have := OrderedRing.nonneg_intCast_of_nonneg (R := K) (e - 1) (by omega)
    exact .inr ⟨by omega, by grind⟩

end

theorem floor_bounds (q : Rat) : (q.floor : Rat) ≤ q ∧ q < (q.floor : Rat) + 1 :=
  ⟨Rat.floor_le q, by simpa using Rat.lt_floor_add_one q⟩

theorem floor_is {q : Rat} {k : Int} (low : k ≤ q) (high : q < k + 1) : q.floor = k := by
  have := Rat.le_floor_iff.2 low
  have : q.floor < k + 1 := Rat.floor_lt_iff.2 (by simpa using high)
  omega

/-- Prove that a floor has the given value. -/
macro "by_bounds" : tactic => `(tactic| (apply floor_is <;> (try push_cast) <;> arithmetic))

theorem dvd_iff_remainder {d n : Int} : d ∣ n ↔ n - n.fdiv d * d = 0 := by
  rw [Int.dvd_iff_fmod_eq_zero, Int.fmod_def, Int.mul_comm]

/-- The `count` integers from `first` on. -/
def integers (first : Int) (count : Nat) : List Int := (List.range count).map fun k : Nat => first + k

theorem mem_integers {first x : Int} {count : Nat} : x ∈ integers first count ↔ first ≤ x ∧ x < first + count := by
  simp only [integers, List.mem_map, List.mem_range]
  exact ⟨by omega, fun _ => ⟨(x - first).toNat, by omega⟩⟩

/-- Go on with `x` in the list. Arithmetic proves the goal for all other values. -/
macro "confine " x:term ", " values:term : tactic => `(tactic| (
  refine Classical.byCases (p := $x ∈ $values) (fun _ => ?_) fun outside => by
    simp only [mem_integers, List.mem_cons, List.not_mem_nil] at outside
    arithmetic))
