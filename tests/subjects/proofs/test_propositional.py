"""Propositional logic settles a step just as the general search does."""

import random

import pytest

from setalg.kernel.facts import prove
from setalg.kernel.rules.general.building import member
from setalg.kernel.rules.general.instances import Instances
from setalg.kernel.rules.questions.answer import holds
from setalg.language.documents import read_document
from setalg.language.printing.readings import show_expression
from setalg.language.scope import Scope
from setalg.subjects.general.search import derive
from setalg.subjects.proofs.propositional import Clauses, Question

HEAD = "let X be a set\nlet A, B, C subset X\nlet x in A ∪ B\n"


def posed(given, step):
    scope = Scope(read_document(HEAD + "".join(f"assume {one}\n" for one in given) + f"claim {step}"))
    reading = scope.reading(scope.document.claims[0].node)
    *subsets, point = (member(one.variables[0], one.over) for one in reading.declared)
    clauses = Clauses(reading.defined)
    return reading, Question(clauses, reading.expression, (point, *reading.assumptions), (), subsets)


def random_set(chance, depth):
    if not depth or chance.random() < 0.3:
        return chance.choice("ABC")
    left, right = (random_set(chance, depth - 1) for _ in range(2))
    return chance.choice([f"({left} {sign} {right})" for sign in "∪∩\\△"] + [f"({left})^c"])


def random_formula(chance, depth):
    if not depth or chance.random() < 0.4:
        return f"x {chance.choice('∈∈∉')} {random_set(chance, 2)}"
    left, right = (random_formula(chance, depth - 1) for _ in range(2))
    return f"({left}) {chance.choice(['and', 'or', 'implies', 'iff'])} ({right})"


def compared(seed):
    chance = random.Random(seed)
    given = [
        random_formula(chance, 1),
        random_formula(chance, 0),
        f"{random_set(chance, 1)} ⊆ {random_set(chance, 1)}",
    ]
    reading, question = posed(given, random_formula(chance, 1))
    if needed := question.needed():
        prove(holds(reading), Instances(needed.instances))
    if needed or question.is_hopeless():
        assert bool(needed) == bool(derive(reading, small=True)), seed
        return bool(needed)
    return None


def test_random_steps_are_judged_as_the_search_judges_them():
    outcomes = list(map(compared, range(40)))
    assert outcomes.count(True) >= 5 and outcomes.count(False) >= 5


def test_only_the_formulas_that_serve_are_needed():
    _, question = posed(["A ⊆ C", "C ⊆ A ∩ B", "B ⊆ C"], "x ∈ C")
    needed = question.needed()
    assert {*map(show_expression, needed.given)} == {"x ∈ A ∪ B", "A ⊆ C", "B ⊆ C"}
    assert len(needed.instances) == 2


@pytest.mark.parametrize(
    ("given", "step"),
    [(["A == B", "x ∈ A ∩ C"], "x ∈ B ∩ (C ∪ A)"), (["A ⊆ B", "B ⊆ C"], "A ⊆ C"), (["X ⊆ C"], "x ∈ C ∩ C")],
)
def test_a_step_that_may_need_equality_or_a_witness_is_left_to_the_search(given, step):
    _, question = posed(given, step)
    assert not question.is_hopeless()
