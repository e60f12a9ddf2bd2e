"""The kernel ties a question to its answer: a certificate of one question proves no other."""

import json
from dataclasses import replace

import pytest

import setalg
from setalg.api.wrapping import unwrap
from setalg.errors import Rejected
from setalg.kernel.facts import prove
from setalg.kernel.reading.embedding import given
from setalg.kernel.reading.nodes import FALSE, TRUE, Apply, Computed, Numeral, Reading
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.types import TRUTH
from setalg.kernel.rules.questions.answer import Answer, about
from setalg.kernel.rules.questions.lowered import Lowered
from setalg.kernel.rules.questions.restating import EveryMember, FirstValue, KnownPart

PROBLEM = {"X": "N", "H": "{ {x : x >= a} : a in Z }", "c": "{3}"}


def conclusion(question, **changes):
    verdict = setalg.ask(question, **PROBLEM | changes)
    assert verdict.checked
    return unwrap(verdict).conclusion


def reading(question, **changes):
    return conclusion(question, **changes).statement.reading


def rejected(fact, message, rule=None, premises=None, **changes):
    with pytest.raises(Rejected, match=message):
        prove(
            replace(fact.statement, **changes),
            rule or fact.rule,
            *(fact.premises if premises is None else premises),
        )


QUESTIONS = {
    "2^10 > 1000": True,
    "3 in c": True,
    "c subset X": True,
    "c == {4}": False,
    "c in Alg(H)": True,
    "c in H": False,
    "H subset Alg(H, 1)": True,
    "H < Alg(H, 1)": True,
    "H == Alg(H, 0)": False,
    "VC(H) == 1": True,
    "VC(H) + 1 == depth(c, H)": True,
    "depth(c, H) <= 1": False,
    "c in H or 3 in c": True,
    "c in Alg(H) and c in H": False,
    "forall x in N : x % 2 = 0 or x % 2 = 1": True,
    "loss(tree({1}, 0, 1), c, uniform({1..4})) == 1/2": True,
    "VC({}) == -1": True,
    "uniform({1, 2}) == {1 -> 1/2, 3 -> 1/2}": False,
    "probability(c, conditioned(uniform({0..9}), {2..5})) == 1/4": True,
}


@pytest.mark.parametrize("question", QUESTIONS)
def test_the_steps_give_this_answer_and_not_the_other(question):
    fact = conclusion(question)
    assert (fact.rule, fact.statement.truth) == (Lowered(), QUESTIONS[question])
    rejected(fact, "another answer", value=FALSE if QUESTIONS[question] else TRUE)


@pytest.mark.parametrize(
    "question", [question for question in QUESTIONS if not question.startswith(("2", "uni"))]
)
def test_a_question_about_sets_needs_its_premises(question):
    rejected(conclusion(question), "do not settle", premises=())


@pytest.mark.parametrize(
    ("question", "changes"),
    [
        ("c in Alg(H)", {"c": "{4}"}),
        ("c in Alg(H)", {"X": "Z"}),
        ("VC(H) == 1", {"H": "{ {a} : a in N }"}),
        ("depth(c, H) <= 1", {"c": "{5}"}),
    ],
)
def test_the_steps_for_one_problem_do_not_serve_another(question, changes):
    rejected(conclusion(question), "do not settle", reading=reading(question, **changes))


def test_a_definition_that_took_a_decision_needs_its_premise_in_each_step():
    rejected(conclusion("k + 1 == 2", k="VC(H) + 0"), "do not settle", premises=())


def test_a_bound_settles_only_what_it_implies():
    rejected(conclusion("depth(c, H) > 0"), "do not settle", reading=reading("depth(c, H) > 1"))


def test_a_value_is_the_one_that_was_proved():
    rejected(conclusion("1/2 + 1/3"), "another answer", value=Numeral(1))
    rejected(conclusion("depth(c, H)"), "another answer", value=Numeral(1))
    rejected(conclusion("c union {4}"), "another answer", value=given(unwrap(setalg.Set({3}, "N"))))
    rejected(conclusion("clos(H)"), "another answer", value=given(unwrap(setalg.HypothesisClass([{1}], "N"))))


def test_a_question_without_a_value_has_no_answer():
    with pytest.raises(Rejected, match="no value"):
        prove(Answer(Reading(Apply(Op.DIVIDE, (Numeral(1), Numeral(0)))), Numeral(0)), Lowered())


def test_a_number_is_no_part_of_a_connective():
    fact = conclusion("VC(H)")
    asked = fact.statement.reading
    posing = Apply(Op.NOT, (Computed("VC", asked.expression.arguments, TRUTH),))
    rejected(fact, "no question", reading=about(asked, posing), value=FALSE)


def test_a_symbolic_step_is_for_that_condition():
    fact = conclusion("forall n in N : depth({n}, H) >= 1")
    assert fact.rule == Lowered(symbolic=True)
    rejected(fact, "do not settle", reading=reading("forall n in N : depth({n}, H) >= 2"))


def test_the_bare_statement_true_certifies_nothing():
    step = {"statement": {"kind": "holds", "sentence": ["and"]}, "rule": {"kind": "valid"}, "premises": []}
    document = {"format": "setalg-certificate", "version": 2, "proves": [0], "values": [], "steps": [step]}
    with pytest.raises(Rejected, match="proves nothing"):
        setalg.check(json.dumps(document))
    assert "says nothing" in setalg.check(json.dumps(document | {"version": 1}))[0]


def test_a_false_comparison_of_constants_is_rejected():
    text = str(setalg.ask("2^10 > 1000").certificate)
    assert setalg.check(text) == ["2¹⁰ > 1000: yes"]
    with pytest.raises(Rejected, match="another answer"):
        setalg.check(text.replace('"value":1000', '"value":2000'))


def test_every_member_needs_the_inclusion_in_a_fixed_family():
    fact = conclusion("forall n in N : {x : x < n} in Alg(H, 1)")
    assert fact.rule == EveryMember()
    rejected(fact, "missing", reading=reading("forall n in N : {n} in Alg(H, 1)"))
    rejected(fact, "missing", value=FALSE)
    for other in ("exists n in N : {x : x < n} in Alg(H, 1)", "forall n in {0..1} : c in Alg(H, n)"):
        rejected(fact, "not whether each", reading=reading(other))


def test_a_first_value_is_a_member_and_none_comes_before_it():
    fact = conclusion("min({d in N : c in Alg(H, d)})")
    assert (fact.rule, fact.statement.value) == (FirstValue(), Numeral(2))
    rejected(fact, "missing", premises=fact.premises[:1])
    rejected(fact, "missing", premises=fact.premises[1:])
    rejected(fact, "missing", value=Numeral(3))
    asked = fact.statement.reading
    rejected(fact, "missing", reading=about(asked, replace(asked.expression, op=Op.GREATEST)))
    rejected(fact, "of a builder only", reading=about(asked, replace(asked.expression, op=Op.SIZE)))


def test_a_part_is_replaced_by_its_own_value_only():
    fact = conclusion("min({d in N : c in Alg(H, d)}) + 1")
    assert (type(fact.rule), fact.statement.value) == (KnownPart, Numeral(3))
    rejected(fact, "missing", premises=fact.premises[:1])
    rejected(fact, "missing", premises=fact.premises[1:])
    rejected(fact, "ill-typed", rule=KnownPart(Apply(Op.NOT, (Numeral(1),)), Numeral(2)))
    rejected(fact, "no number", rule=KnownPart(TRUE, TRUE))
    rejected(fact, "assumptions", reading=replace(fact.statement.reading, assumptions=(FALSE,)))


def test_infinity_replaces_no_size_that_is_compared_with_an_uncountable_one():
    fact = conclusion("min({d in N : c in Alg(H, d)}) + 1")
    naturals, reals = (Apply(Op.SIZE, (Apply(op),)) for op in (Op.NATURALS, Op.REALS))
    asked = about(fact.statement.reading, Apply(Op.EQUAL, (naturals, reals)))
    rejected(fact, "cardinality", reading=asked, value=TRUE, rule=KnownPart(naturals, Apply(Op.INFINITY)))


def test_the_parts_of_a_connective_may_take_different_methods():
    fact = conclusion("(exists d in N : c in Alg(H, d)) and 3 in c")
    assert (fact.rule.name, [one.rule.name for one in fact.premises]) == (
        "connectives",
        ["example", "lowered"],
    )
