import Sets

/-! ### Finite sets -/

/-- The list has each element of `s` once. -/
def Lists {α} (l : List α) (s : Set α) : Prop := l.Nodup ∧ ∀ x, x ∈ l ↔ x ∈ s
def Finite {α} (s : Set α) : Prop := ∃ l, Lists l s

open Classical in
/-- The number of elements. The theorems use it for finite sets only. -/
noncomputable def size {α} (s : Set α) : Int := if finite : Finite s then finite.choose.length else 0
