/-! ### Numbers

Lean's `/` on integers rounds down if the divisor is positive, and `%` is the remainder that goes with it. -/

def abs {K} [Max K] [Neg K] (x : K) : K := max x (-x)
abbrev IsPrime (n : Int) : Prop := 2 ≤ n ∧ ∀ d ∈ List.range n.toNat, 2 ≤ d → n.toNat % d ≠ 0
