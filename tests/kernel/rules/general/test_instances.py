"""Listed instances prove what is true, and no forged step proves what is false."""

from dataclasses import replace

import pytest

from setalg.errors import Rejected, Undecided
from setalg.kernel.facts import Fact, prove
from setalg.kernel.logic import cvc5_backend
from setalg.kernel.logic.formulas import TRUE as ALWAYS
from setalg.kernel.logic.solver import checking_with
from setalg.kernel.reading.nodes import Carrier, Computed, Numeral, Range, Reading, Variable
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.types import INTEGER, ElementType, SetType
from setalg.kernel.rules.general.building import NATURALS, call, equal, exists, forall, member, set_of
from setalg.kernel.rules.general.instances import (
    Cases,
    Choice,
    Instance,
    Instances,
    LeastElement,
    Rearrangement,
    Regions,
    Witness,
    consequence,
)
from setalg.kernel.rules.general.unfolding import meaning
from setalg.kernel.rules.questions.answer import Answer, holds
from setalg.kernel.rules.sets.rewriting import Holds
from setalg.subjects.general.search import derive
from tests.support.general import FUNCTIONS, SEQUENCES, SETS, read

POINT = ElementType("X")
X, x = Carrier("X"), Variable("x", POINT)
A, B, C = (Variable(name, SetType(POINT)) for name in "ABC")


def assumed(reading, truth=True):
    return Fact(holds(reading, truth), None, ())


def inclusion(text, context=SETS):
    """The quantified formula that an inclusion means."""
    return meaning(read(text, context).expression, {})


def refused(why, reading, *steps, premises=(), truth=True):
    with pytest.raises(Rejected, match=why):
        prove(holds(reading, truth), Instances(steps), *premises)


TRANSITIVE = read("A ⊆ C", SETS + "assume A ⊆ B and B ⊆ C")
CHASE = (
    Witness(inclusion("A ⊆ C"), ("x",)),
    *(Instance(inclusion(text), (x,)) for text in ("A ⊆ B", "B ⊆ C")),
)


def test_a_witness_and_two_instances_show_that_inclusion_is_transitive():
    assert prove(holds(TRANSITIVE), Instances(CHASE))
    with checking_with(cvc5_backend.checker()):
        assert prove(holds(TRANSITIVE), Instances(CHASE))


def test_each_step_is_needed():
    for at in (1, 2):
        refused("do not contradict", TRANSITIVE, *CHASE[:at], *CHASE[at + 1 :])


def test_one_name_cannot_be_the_witness_of_two_formulas():
    claim = read("A ∩ B != {}", SETS + "assume A != {} and B != {}")
    steps = [Witness(inclusion(f"{name} ⊆ {{}}"), ("x",)) for name in "AB"]
    refused("name is not new", claim, *steps, Instance(inclusion("A ∩ B ⊆ {}"), (x,)))


def test_a_declared_name_is_no_witness():
    refused("name is not new", read("A ⊆ B", SETS + "let x in B"), Witness(inclusion("A ⊆ B"), ("x",)))


def test_a_witness_cannot_occur_before_it_is_named():
    diagonal = exists([Range((y := Variable("y", POINT),), X)], call(Op.NOT, equal(y, x)))
    refused("not in scope", read("false", SETS), Witness(diagonal, ("x",)))


def test_a_term_must_fit_its_variable():
    reading = read("forall n in Z : n <= 0 or n >= 1")
    refused("does not fit", reading, Instance(reading.expression, (Numeral(0), Numeral(1))))
    refused("does not fit", reading, Instance(reading.expression, (read("1/2 = 0").expression.arguments[0],)))


def test_a_builder_is_no_quantifier():
    refused("no quantifier", TRANSITIVE, Witness(set_of([Range((x,), A)], member(x, B)), ("y",)))


def test_a_general_statement_is_not_refuted_by_instances():
    refused("only by an example", read("false", "let x in {1} ∩ {2}"), truth=False)


def test_a_number_is_no_answer_of_this_rule():
    with pytest.raises(Rejected, match="not true or false"):
        prove(Answer(Reading(Numeral(1)), Numeral(2)), Instances(()))


def test_a_premise_shares_the_declarations_that_it_starts_with():
    lemma = assumed(read("A ⊆ B", SETS))
    assert prove(holds(read("A ⊆ B", SETS + "let y in A")), Instances(()), lemma)
    narrower = assumed(read("A ⊆ B", "let X be a set\nlet B subset X\nlet A subset B"))
    refused("do not contradict", read("A ⊆ B", SETS), premises=[narrower])


def test_the_assumptions_of_a_premise_are_conditions():
    refused("do not contradict", read("A ⊆ C", SETS), premises=[assumed(TRANSITIVE)])


def test_a_counterexample_is_no_premise():
    refused("is not a yes", read("not (A ⊆ B)", SETS), premises=[assumed(read("A ⊆ B", SETS), False)])


def test_a_premise_must_be_an_answer():
    refused("not a question", TRANSITIVE, *CHASE, premises=[Fact(Holds(ALWAYS), None, ())])


def test_a_premise_cannot_define_a_name_otherwise():
    lemma = assumed(read("D ⊆ A", SETS + "D = A ∩ B"))
    refused("two ways", read("D ⊆ A", SETS + "D = A ∪ B"), premises=[lemma])


def test_a_definition_of_a_premise_cannot_mention_its_own_variables():
    lemma = assumed(read("D ⊆ A", SETS + "let E subset A\nD = E ∩ B"))
    refused("does not declare", read("D ⊆ A", SETS + "let E subset B\nD = E ∩ B"), premises=[lemma])


def test_a_computed_value_stays_on_its_domain():
    node = equal(Computed("VC", (call(Op.LIST, NATURALS),), INTEGER), Numeral(0))
    assert prove(holds(Reading(node, NATURALS)), Instances(()), assumed(Reading(node, NATURALS)))
    refused("another domain", Reading(node, call(Op.INTEGERS)), premises=[assumed(Reading(node, NATURALS))])


def test_induction_is_for_integers_only():
    reading = read("S == {}", "X = R\nlet S subset X")
    refused("set of integers", reading, LeastElement(reading.expression.arguments[0], 0))


def test_a_choice_needs_a_range_that_does_not_move():
    moving = read("forall x in X : exists y in {x} : x = y", SETS)
    guarded = read("forall x in X, x in A : exists y in B : x = y", SETS)
    for reading in (moving, guarded, read("forall x in X : x in A", SETS)):
        refused("a choice needs", reading, Choice(reading.expression))


def test_only_a_family_has_sequences_to_rearrange():
    refused("family of sets", TRANSITIVE, Rearrangement(A, "losses"))


@pytest.mark.parametrize(
    ("way", "given", "pairs", "wanted"),
    [
        ("partial unions", "increasing unions", "A ∪ B in F", "countable unions"),
        ("new points", "countable disjoint unions", "A \\ B in F", "countable unions"),
        ("increments", "countable disjoint unions", "A \\ B in F", "increasing unions"),
        ("losses", "increasing unions", "A \\ B in F", "decreasing intersections"),
    ],
)
def test_a_rearrangement_needs_both_of_its_operations(way, given, pairs, wanted):
    nested = ", B ⊆ A" * (way in ("increments", "losses"))
    both = [f"assume F is closed under {given}\n", f"assume forall A, B in F{nested} : {pairs}\n"]
    context, claim = "let X be a set\nlet F subset P(X)\n", f"F is closed under {wanted}"
    step = Rearrangement(Variable("F", SetType(SetType(POINT))), way)
    assert prove(holds(read(claim, context + "".join(both))), Instances((step,)))
    for one in both:
        refused("do not contradict", read(claim, context + one), step)


def test_a_diagram_has_a_few_sets():
    refused("from 1 to", TRANSITIVE, Regions(()))
    refused("from 1 to", TRANSITIVE, Regions((A,) * 15))
    refused("ill-typed", TRANSITIVE, Regions((Numeral(1),)))


@pytest.mark.parametrize(
    ("claim", "finite", "always"),
    [
        ("|A ∪ B| + |A ∩ B| = |A| + |B|", True, True),
        ("|A ∪ B| <= 2 * |A| or |A ∪ B| <= 2 * |B|", True, True),
        ("|A| < |A| + 1", True, False),
        ("|A| + |B| = |A| + |C| implies |B| = |C|", True, False),
        ("|A \\ B| = |A| - |A ∩ B|", True, False),
        ("|A| < infinity", True, False),
        ("|A ∪ B| = |A| + |B|", False, False),
    ],
)
def test_sizes_cancel_only_if_they_are_finite(claim, finite, always):
    context = SETS.replace("a set", "a finite set")
    assert (derive(read(claim, context)) is not None, derive(read(claim, SETS)) is not None) == (
        finite,
        always,
    )


@pytest.mark.parametrize(
    "claim",
    ["forall k in {|A|} : k < k + 1", "{1..|A|} is finite", "forall x in X : x != {x}"],
)
def test_an_infinite_element_or_a_mix_of_kinds_is_not_judged(claim):
    with pytest.raises(Undecided):
        prove(holds(read(claim, SETS)), Instances(()))


def test_a_function_says_nothing_outside_its_domain():
    assert derive(read("forall x in A : g(x) in Y", FUNCTIONS + "let g : A -> Y"))
    assert not derive(
        read("f(X) ⊆ g(X)", FUNCTIONS + "let g : A -> Y\nassume forall x in A : f(x) = g(x)"), work=300_000
    )


def test_bound_names_do_not_matter_but_their_places_do():
    context = SETS + "assume forall x in X : exists y in X : (x in A iff y in B)"
    assert prove(holds(read("forall u in X : exists v in X : (u in A iff v in B)", context)), Instances(()))
    refused("do not contradict", read("forall y in X : exists x in X : (x in A iff y in B)", context))


def test_a_step_may_bind_a_declared_name():
    context = SETS + "let x in X\nD = {x} ∩ A"
    assert derive(read("D ⊆ A", context))
    assert not derive(read("A ⊆ D", context))


@pytest.mark.parametrize(
    ("claim", "context", "kind"),
    [
        ("|A ∩ B| <= |A|", SETS, Regions),
        ("(forall n in N : A_n ⊆ A_{n+1}) implies (forall n in N : A_0 ⊆ A_n)", SEQUENCES, LeastElement),
        ("f is surjective implies (exists h : Y -> X : forall y in Y : f(h(y)) = y)", FUNCTIONS, Choice),
        ("forall F ⊆ P(X) : A ∪ B in F implies B ∪ A in F", SETS, Cases),
    ],
)
def test_each_kind_of_step_has_a_use_that_cannot_do_without_it(claim, context, kind):
    fact = derive(read(claim, context))
    assert any(isinstance(step, kind) for step in fact.rule.steps)
    with pytest.raises(Rejected):
        prove(
            fact.statement,
            replace(fact.rule, steps=tuple(one for one in fact.rule.steps if not isinstance(one, kind))),
        )


def test_an_instance_keeps_the_range_as_a_condition():
    formula = forall([Range((x,), A)], member(x, B))
    assert consequence(Instance(formula, (x,))).arguments[1] == call(Op.IMPLIES, member(x, A), member(x, B))


@pytest.mark.parametrize(
    "conclusion",
    ["limsup({0}) == limsup({1})", "liminf({0}) == liminf({1})", "vanishes({0}) iff vanishes({1})"],
)
def test_sequences_with_the_same_terms_need_not_have_the_same_limits(conclusion):
    """X, ∅, ∅, … and ∅, X, X, … have the same terms."""
    claim = f"{{0}} == {{1}} implies ({conclusion})".format("{A_n : n in N}", "{B_n : n in N}")
    with pytest.raises(Rejected, match="do not contradict"):
        prove(holds(read(claim, SEQUENCES + "vanishes(H) = limsup(H) == {}")), Instances(()))


@pytest.mark.parametrize(
    ("claim", "context", "reason"),
    [
        ("limsup(F) == limsup(F)", "let X be a set\nlet F subset P(X)", "needs a class with its index"),
        (
            "best_tree(c, H, D, 1) = best_tree(c, H, D, 1)",
            "X = {1, 2}\nH = {X}\nc = X\nD = uniform(X)",
            "several",
        ),
    ],
)
def test_a_term_without_one_meaning_is_refused(claim, context, reason):
    with pytest.raises(Undecided, match=reason):
        prove(holds(read(claim, context)), Instances(()))
