import Sets

/-! ### Membership, and the tactics that close arithmetic goals -/

section
variable {α β : Type} {s t : Set α} {x : α}

theorem Set.ext (same : ∀ x, x ∈ s ↔ x ∈ t) : s = t := funext fun x => propext (same x)
theorem Set.eq_iff : s = t ↔ ∀ x, x ∈ s ↔ x ∈ t := ⟨fun same _ => same ▸ .rfl, Set.ext⟩
theorem Set.subset_iff : s ⊆ t ↔ ∀ x, x ∈ s → x ∈ t := .rfl
theorem Set.antisymm (up : s ⊆ t) (down : t ⊆ s) : s = t := Set.ext fun x => ⟨up x, down x⟩
@[simp, grind =] theorem Set.mem_setOf {p : α → Prop} : x ∈ setOf p ↔ p x := .rfl
@[simp, grind =] theorem Set.mem_empty : x ∈ (∅ : Set α) ↔ False := .rfl
@[simp, grind =] theorem Set.mem_univ : x ∈ (Set.univ : Set α) ↔ True := .rfl
@[simp, grind =] theorem Set.mem_union : x ∈ s ∪ t ↔ x ∈ s ∨ x ∈ t := .rfl
@[simp, grind =] theorem Set.mem_inter : x ∈ s ∩ t ↔ x ∈ s ∧ x ∈ t := .rfl
@[simp, grind =] theorem Set.mem_diff : x ∈ s \ t ↔ x ∈ s ∧ x ∉ t := .rfl
@[simp, grind =] theorem Set.mem_compl : x ∈ sᶜ ↔ x ∉ s := .rfl

theorem forall_iff_not_exists_of {P Q : α → Prop} (each : ∀ x, P x ↔ ¬ Q x) : (∀ x, P x) ↔ ¬ ∃ x, Q x := by
  simp only [each, not_exists]
theorem forall_iff_not_exists {P : α → Prop} : (∀ x, P x) ↔ ¬ ∃ x, ¬ P x := by simp

/-- A family that holds a set holds it however it is written. -/
theorem Set.mem_of_same {F : Set (Set α)} (known : s ∈ F) (same : ∀ x, x ∈ s ↔ x ∈ t) : t ∈ F :=
  Set.ext same ▸ known

/-- The subset of `X` that a condition defines. -/
def subset (X : Set α) (condition : α → Prop) : Set X := cut (setOf condition) X

/-- The class of the sets `body p` whose parameters `p` satisfy `guard`. -/
def family (X : Set α) (guard : β → Prop) (body : β → α → Prop) : Set (Set X) :=
  {h | ∃ p, guard p ∧ h = subset X (body p)}

variable {X : Set α} {P Q : α → Prop}

theorem subset_eq_iff : subset X P = subset X Q ↔ ∀ x, x ∈ X → (P x ↔ Q x) :=
  Set.eq_iff.trans ⟨fun same x inside => same ⟨x, inside⟩, fun same x => same x.1 x.2⟩

theorem family.member {guard : β → Prop} {body : β → α → Prop} (p : β) (legal : guard p) :
    subset X (body p) ∈ family X guard body := ⟨p, legal, rfl⟩

theorem cutEach_eq_family {H : Set (Set α)} {guard : β → Prop} {body : β → α → Prop}
    (forth : ∀ h ∈ H, ∃ p, guard p ∧ ∀ x, x ∈ X → (x ∈ h ↔ body p x))
    (back : ∀ p, guard p → ∃ h ∈ H, ∀ x, x ∈ X → (x ∈ h ↔ body p x)) : cutEach H X = family X guard body :=
  Set.antisymm
    (fun _ ⟨h, known, same⟩ => (forth h known).imp fun _ both => ⟨both.1, same.trans (subset_eq_iff.2 both.2)⟩)
    fun _ ⟨p, legal, same⟩ => (back p legal).imp fun _ both => ⟨both.1, same.trans (subset_eq_iff.2 both.2).symm⟩

/-- A statement passes from the forms that the proofs use to the sets as they were written. -/
theorem as_written {X' c : Set α} {H : Set (Set α)} {H' : Set (Set X')} {c' : Set X'}
    (statement : ∀ X : Set α, Set (Set X) → Set X → Prop) (domain : X = X') (class' : cutEach H X' = H')
    (concept : cut c X' = c') (known : statement X' H' c') : statement X (cutEach H X) (cut c X) := by
  subst domain class' concept
  exact known

end

macro "arithmetic" : tactic => `(tactic| grind (splits := 100000) (ematch := 0))
macro "atomic" : tactic => `(tactic| (intros; (try dsimp only); first | omega | arithmetic))
