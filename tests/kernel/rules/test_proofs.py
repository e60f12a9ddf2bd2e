"""Each rule of natural deduction accepts a true step, and rejects a forgery of each of its conditions."""

from dataclasses import replace

import pytest

from setalg.errors import Rejected
from setalg.kernel.facts import prove
from setalg.kernel.reading.nodes import Carrier
from setalg.kernel.rules.proofs import Choose, Cut, Discharge, Induction
from setalg.kernel.rules.questions.answer import holds
from setalg.language.documents import read_document
from setalg.language.scope import Scope
from setalg.subjects.general.search import derive

SETS = "let X be a set; let A, B subset X\n"
SEQUENCE = "let X be a set; let A_n subset X for n in N\nassume forall n in N : A_n ⊆ A_{n+1}\n"
EXISTENCE = SETS + "assume A != ∅\n"


def reading(text):
    document = read_document(text)
    return Scope(document).reading(document.claims[-1].node)


def proved(text):
    fact = derive(reading(text))
    assert fact is not None
    return fact


def rejected(message, text, rule, *premises, truth=True):
    with pytest.raises(Rejected, match=message):
        prove(holds(reading(text), truth), rule, *premises)


def test_a_line_takes_the_place_of_an_assumption():
    step, line = proved(SETS + "assume A ∩ B ⊆ A\nclaim A ∩ B ⊆ A ∪ B"), proved(SETS + "claim A ∩ B ⊆ A")
    claim = holds(reading(SETS + "let C subset X\nclaim A ∩ B ⊆ A ∪ B"))
    assert prove(claim, Cut(), step, line).statement == claim


def test_a_cut_needs_each_line_in_the_context_of_its_claim():
    step, claim = proved(SETS + "assume A ⊆ B\nclaim A ∩ B == A"), SETS + "claim A ∩ B == A"
    rejected("assumes more", claim, Cut(), step)
    rejected("assumes more", claim, Cut(), step, proved(SETS + "assume A == B\nclaim A ⊆ B"))
    rejected("says something else", SETS + "assume A ⊆ B\nclaim A == B", Cut(), step)
    rejected("premise is missing", claim, Cut())


def test_no_name_is_declared_twice():
    step = proved(SETS + "claim A ⊆ A")
    twice = replace(step.statement.reading, declared=step.statement.reading.declared * 2)
    with pytest.raises(Rejected, match="twice"):
        prove(holds(twice), Cut(), step)


def test_an_arbitrary_element_gives_a_forall():
    inner = proved(SETS + "let y in A\nassume y in B\nclaim y in A ∩ B")
    claim = holds(reading(SETS + "claim forall x in A, x in B : x in A ∩ B"))
    assert prove(claim, Discharge(("y",)), inner).statement == claim


def test_a_hypothesis_gives_an_implication():
    inner = proved(SETS + "assume A ⊆ B\nclaim A ∩ B == A")
    claim = holds(reading(SETS + "claim A ⊆ B implies A ∩ B == A"))
    assert prove(claim, Discharge(()), inner).statement == claim


@pytest.mark.parametrize(
    ("message", "claim", "names"),
    [
        ("says something else", "claim forall x in A ∩ B : x not in B", ("y",)),
        ("declares something else", "claim forall x in A : x in B", ("y",)),
        ("one name for each", "claim forall x in A ∩ B : x in B", ()),
        ("no implication", "claim exists x in A ∩ B : x in B", ("y",)),
        ("not new", "let y in A ∩ B\nclaim forall x in B^c : y in B", ("y",)),
    ],
)
def test_discharge_needs_the_claim_of_its_premise(message, claim, names):
    rejected(message, SETS + claim, Discharge(names), proved(SETS + "let y in A ∩ B\nclaim y in B"))


def test_no_assumption_is_dropped():
    inner = proved(SETS + "assume A ⊆ B\nassume B ⊆ A\nclaim A == B")
    rejected("assumes more", SETS + "claim A ⊆ B implies A == B", Discharge(()), inner)


def test_only_a_yes_follows_and_only_from_a_yes():
    claim, inner = SETS + "claim A ⊆ B implies A ⊆ B", proved(SETS + "assume A ⊆ B\nclaim A ⊆ B")
    rejected("only that something holds", claim, Discharge(()), inner, truth=False)
    rejected("premise is missing", claim, Discharge(()))
    with pytest.raises(Rejected, match="premise is missing"):
        Discharge(()).check(holds(reading(claim)), (inner.statement, holds(inner.statement.reading, False)))


def test_the_premises_mean_the_same_by_each_name():
    inner = proved(SETS + "D = A ∩ B\nlet y in D\nclaim y in B")
    rejected("two ways", SETS + "D = A ∪ B\nclaim forall x in D : x in B", Discharge(("y",)), inner)
    claim = reading(SETS + "D = A ∩ B\nclaim forall x in D : x in B")
    with pytest.raises(Rejected, match="other sets"):
        prove(holds(replace(claim, carriers=(*claim.carriers, Carrier("Y")))), Discharge(("y",)), inner)


def test_a_witness_can_be_named():
    some = proved(EXISTENCE + "claim exists x in X : x in A")
    inner = proved(EXISTENCE + "let a in X\nassume a in A\nclaim A ∪ B != ∅")
    claim = holds(reading(EXISTENCE + "claim A ∪ B != ∅"))
    assert prove(claim, Choose(("a",)), some, inner).statement == claim


def test_a_witness_must_exist_here():
    inner = proved(SETS + "let a in X\nassume a in A\nclaim A != ∅")
    claim = SETS + "claim A != ∅"
    rejected("something exists", claim, Choose(("a",)), proved(SETS + "claim forall x in A : x in A"), inner)
    rejected("assumes more", claim, Choose(("a",)), proved(EXISTENCE + "claim exists x in X : x in A"), inner)


def test_a_witness_has_only_the_property_that_is_known():
    some = proved(EXISTENCE + "claim exists x in X : x in A")
    inner = proved(EXISTENCE + "let a in X\nassume a in B\nclaim B != ∅")
    rejected("assumes more", EXISTENCE + "claim B != ∅", Choose(("a",)), some, inner)


def base_and_step():
    step = "claim forall n in N, A_n ⊇ A_0 : A_0 ⊆ A_{n+1}"
    return proved(SEQUENCE + "claim A_0 ⊆ A_0"), proved(SEQUENCE + step)


def test_induction_joins_a_base_and_a_step():
    claim = holds(reading(SEQUENCE + "claim forall n in N : A_0 ⊆ A_n"))
    assert prove(claim, Induction(0, False), *base_and_step()).statement == claim


@pytest.mark.parametrize(
    ("message", "claim", "rule"),
    [
        ("one integer", "forall t in R : A_0 ⊆ A_0", Induction(0, False)),
        ("from the start on", "forall n in Z : A_0 ⊆ A_0", Induction(0, False)),
        ("from the start on", "exists n in N : A_0 ⊆ A_n", Induction(0, False)),
        ("says something else", "forall n in N : A_n ⊆ A_0", Induction(0, False)),
        ("says something else", "forall n in N : A_0 ⊆ A_n", Induction(0, True)),
    ],
)
def test_induction_needs_its_own_base_and_step(message, claim, rule):
    rejected(message, f"{SEQUENCE}claim {claim}", rule, *base_and_step())
