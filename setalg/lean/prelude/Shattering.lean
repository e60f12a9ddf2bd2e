import Sets

/-! ### Shattering -/

/-- The points are distinct, and `H` cuts every subset out of them. -/
def Shatters {X} (H : Set (Set X)) (points : List X) : Prop :=
  points.Nodup ∧ ∀ s : Set X, ∃ h ∈ H, ∀ x ∈ points, (x ∈ h ↔ x ∈ s)

/-- The bounds on the VC dimension of `H`, and its value. That of the empty class is −1. -/
def VCAtLeast {X} (H : Set (Set X)) (d : Int) : Prop := d < 0 ∨ ∃ points, Shatters H points ∧ points.length = d
def VCAtMost {X} (H : Set (Set X)) (d : Int) : Prop := ∀ points, Shatters H points → points.length ≤ d
def VC {X} (H : Set (Set X)) (d : Int) : Prop := VCAtLeast H d ∧ VCAtMost H d
