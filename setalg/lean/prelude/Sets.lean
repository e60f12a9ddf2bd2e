/-! ### Sets -/

/-- A set of things of type `α` is given by the condition for lying in it. -/
def Set (α : Type) := α → Prop
def setOf {α} (condition : α → Prop) : Set α := condition
macro "{" x:term " | " condition:term "}" : term => `(setOf fun $x => $condition)
instance {α} : Membership α (Set α) := ⟨fun s x => s x⟩
instance {α} : HasSubset (Set α) := ⟨fun s t => ∀ x, x ∈ s → x ∈ t⟩
instance {α} : HasSSubset (Set α) := ⟨fun s t => s ⊆ t ∧ ¬ t ⊆ s⟩
instance {α} : EmptyCollection (Set α) := ⟨{_ | False}⟩
instance {α} : Union (Set α) := ⟨fun s t => {x | x ∈ s ∨ x ∈ t}⟩
instance {α} : Inter (Set α) := ⟨fun s t => {x | x ∈ s ∧ x ∈ t}⟩
instance {α} : SDiff (Set α) := ⟨fun s t => {x | x ∈ s ∧ x ∉ t}⟩
def Set.univ {α} : Set α := {_ | True}
def Set.compl {α} (s : Set α) : Set α := {x | x ∉ s}
postfix:max "ᶜ" => Set.compl
def Set.symmDiff {α} (s t : Set α) : Set α := (s \ t) ∪ (t \ s)
infixl:65 " △ " => Set.symmDiff

/-- A set `X` can serve as a type, and `Set X` then holds its subsets. `↾ X` restricts a set, or a class, to `X`. -/
instance {α} : CoeSort (Set α) Type := ⟨fun X => {x // x ∈ X}⟩
def cut {α} (s X : Set α) : Set X := {x | x.val ∈ s}
def cutEach {α} (H : Set (Set α)) (X : Set α) : Set (Set X) := {s | ∃ h ∈ H, s = cut h X}
infixl:70 " ↾ " => cut
infixl:70 " ↾ " => cutEach
