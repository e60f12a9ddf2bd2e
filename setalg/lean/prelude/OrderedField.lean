/-! ### The real numbers -/

open Lean.Grind Std in
/-- Lean without Mathlib has no ℝ. So the theorems are stated for any ordered field `𝕂`, of which ℝ is one. -/
class OrderedField where
  numbers : Type
  [field : Field numbers]
  [le : LE numbers]
  [lt : LT numbers]
  [linear : IsLinearOrder numbers]
  [strict : LawfulOrderLT numbers]
  [ordered : OrderedRing numbers]
notation "𝕂" => OrderedField.numbers
attribute [instance_reducible, instance] OrderedField.field OrderedField.le OrderedField.lt
attribute [instance] OrderedField.linear OrderedField.strict OrderedField.ordered
instance [OrderedField] : IntCast 𝕂 := OrderedField.field.intCast
open Classical in
noncomputable instance [OrderedField] : Max 𝕂 := maxOfLe
open Classical in
noncomputable instance [OrderedField] : Min 𝕂 := minOfLe
