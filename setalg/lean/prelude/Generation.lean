import Systems
import Meanings

/-! ### The properties of generated systems -/

namespace generated
variable {α : Type} {kind : Set α → Set (Set α) → Prop} {X s : Set α} {F : Set (Set α)}

theorem within : generated kind X F ⊆ 𝒫 X := fun _ => And.left
theorem holds : ∀ s, s ∈ F ∧ s ⊆ X → s ∈ generated kind X F := fun s known => ⟨known.2, fun _ _ all _ => all s known⟩
theorem least : ∀ G, G ∈ 𝒫 𝒫 X ∧ F ⊆ G ∧ kind X G → generated kind X F ⊆ G :=
  fun G ⟨inside, all, closed⟩ _ member => member.2 G inside (fun s known => all s known.1) closed

theorem of_all (inside : s ⊆ X) (each : ∀ G, kind X G → generated kind X F ⊆ G → s ∈ G) : s ∈ generated kind X F :=
  ⟨inside, fun G a b closed => each G closed fun _ member => member.2 G a b closed⟩

theorem whole (each : ∀ G, kind X G → X ∈ G) : X ∈ generated kind X F := of_all (fun _ => id) fun G closed _ => each G closed

theorem complement (each : ∀ G, kind X G → ∀ A, A ∈ G → X \ A ∈ G) (A) (a : A ∈ generated kind X F) :
    X \ A ∈ generated kind X F := of_all (fun _ => And.left) fun G closed within => each G closed A (within A a)

theorem pairs (each : ∀ G, kind X G → ∀ A B, A ∈ G ∧ B ∈ G → A ∪ B ∈ G) (A B)
    (both : A ∈ generated kind X F ∧ B ∈ generated kind X F) : A ∪ B ∈ generated kind X F :=
  of_all (fun x inside => inside.elim (both.1.1 x) (both.2.1 x))
    fun G closed within => each G closed A B ⟨within A both.1, within B both.2⟩

/-- A set that lies within the union of a sequence, and that every system of the kind holds with the sequence. -/
theorem limit {E : Map Int (Set α)} (terms : E ∈ Maps ℕ (generated kind X F)) (small : ∀ x ∈ s, ∃ n, n ∈ ℕ ∧ x ∈ E n)
    (each : ∀ G, kind X G → E ∈ Maps ℕ G → s ∈ G) : s ∈ generated kind X F :=
  of_all (fun x inside => have ⟨n, index, there⟩ := small x inside; (terms.2 n index).1 x there)
    fun G closed within => each G closed ⟨terms.1, fun n index => within _ (terms.2 n index)⟩

theorem IsAlgebra : IsAlgebra X (generated IsAlgebra X F) :=
  ⟨whole fun _ is => is.1, complement fun _ is => is.2.1, pairs fun _ is => is.2.2⟩

theorem IsSigmaAlgebra : IsSigmaAlgebra X (generated IsSigmaAlgebra X F) :=
  ⟨whole fun _ is => is.1, complement fun _ is => is.2.1, pairs fun _ is => is.2.2.1,
    fun E terms => limit terms (fun _ => id) fun _ is => is.2.2.2 E⟩

theorem IsDynkinSystem : IsDynkinSystem X (generated IsDynkinSystem X F) :=
  ⟨whole fun _ is => is.1, complement fun _ is => is.2.1,
    fun E terms => limit terms.1 (fun _ => id) fun _ is inside => is.2.2 E ⟨inside, terms.2⟩⟩

theorem IsMonotoneClass : IsMonotoneClass X (generated IsMonotoneClass X F) :=
  ⟨fun E terms => limit terms.1 (fun _ => id) fun _ is inside => is.1 E ⟨inside, terms.2⟩,
    fun E terms => limit terms.1 (fun _ inside => ⟨0, Int.le_refl 0, inside 0 (Int.le_refl 0)⟩) fun _ is inside => is.2 E ⟨inside, terms.2⟩⟩

end generated

section
variable {α : Type} {F : Set (Set α)}

theorem union_of_three (A B C : Set α) (small : C ⊆ A) :
    {x | ∃ n, n ∈ ℕ ∧ x ∈ (if n = 0 then A else if n = 1 then B else C)} = A ∪ B := Set.ext fun x =>
  ⟨fun ⟨n, _, inside⟩ => by have := small x; grind, fun | .inl a => ⟨0, by simp, a⟩ | .inr b => ⟨1, by simp, b⟩⟩

theorem ClosedUnderCountableUnions.pairs (closed : ClosedUnderCountableUnions F) (A B) (both : A ∈ F ∧ B ∈ F) : A ∪ B ∈ F :=
  union_of_three A B A (fun _ => id) ▸ closed ⟨ℕ, fun n => if n = 0 then A else if n = 1 then B else A⟩ ⟨rfl, by grind⟩

theorem ClosedUnderCountableDisjointUnions.pairs (closed : ClosedUnderCountableDisjointUnions F) (empty : ∅ ∈ F) (A B)
    (both : A ∈ F ∧ B ∈ F ∧ A ∩ B = ∅) : A ∪ B ∈ F :=
  union_of_three A B ∅ nofun ▸ closed ⟨ℕ, fun n => if n = 0 then A else if n = 1 then B else ∅⟩
    ⟨⟨rfl, by grind⟩, fun m n order => Set.ext fun x => by
      have := Set.eq_iff.1 both.2.2 x
      simp only [mem_naturals] at order
      grind⟩

end

/-- A sequence in a finite family has finitely many different terms. -/
theorem Covers.countable_unions {α : Type} {F : Set (Set α)} {l : List (Set α)} (covers : Covers l F) :
    ClosedUnderCountableUnions F ↔ ∀ A B, A ∈ F ∧ B ∈ F → A ∪ B ∈ F := by
  refine ⟨ClosedUnderCountableUnions.pairs, fun pairs E terms => ?_⟩
  have first : (0 : Int) ∈ ℕ := Int.le_refl 0
  have among : ∀ l : List (Set α), {x | x ∈ E 0 ∨ ∃ n, n ∈ ℕ ∧ E n ∈ l ∧ x ∈ E n} ∈ F := fun l => by
    induction l with
    | nil => exact Set.mem_of_same (terms.2 0 first) fun _ => ⟨.inl, fun either => either.resolve_right nofun⟩
    | cons s l shorter =>
      by_cases met : ∃ n, n ∈ ℕ ∧ E n = s
      · obtain ⟨n, index, rfl⟩ := met
        refine Set.mem_of_same (pairs _ _ ⟨shorter, terms.2 n index⟩) fun x => ⟨?_, ?_⟩
        · rintro ((inside | ⟨m, a, b, c⟩) | inside)
          · exact .inl inside
          · exact .inr ⟨m, a, .tail _ b, c⟩
          · exact .inr ⟨n, index, .head _, inside⟩
        · rintro (inside | ⟨m, a, b, c⟩)
          · exact .inl (.inl inside)
          · exact (List.mem_cons.1 b).elim (fun same => .inr (same ▸ c)) fun b => .inl (.inr ⟨m, a, b, c⟩)
      · exact Set.mem_of_same shorter fun x => or_congr_right (exists_congr fun m => and_congr_right fun a =>
          and_congr_left' ⟨.tail _, fun b => (List.mem_cons.1 b).resolve_left fun same => met ⟨m, a, same⟩⟩)
  refine Set.mem_of_same (among l) fun x => ⟨?_, fun ⟨n, index, inside⟩ => ?_⟩
  · exact fun | .inl inside => ⟨0, first, inside⟩ | .inr ⟨n, index, _, inside⟩ => ⟨n, index, inside⟩
  · obtain ⟨_, listed, rfl⟩ := AnyOf.iff.1 (covers _ (terms.2 n index))
    exact .inr ⟨n, index, listed, inside⟩
