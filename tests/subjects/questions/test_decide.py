"""Any question may stand under a quantifier or in a builder, and an example settles it where one does."""

import json
import random
from itertools import combinations
from pathlib import Path

import pytest

import setalg
from setalg import ask
from setalg.api.functions import RESULT_TYPES
from setalg.language.documents import read_document
from setalg.language.scope import Scope
from setalg.subjects.explanation import CONTRADICTORY
from tests.support.general import judged
from tests.support.interpreter import interpret

CASES = json.loads((Path(__file__).parents[2] / "cases/parameters.json").read_text(encoding="utf-8"))
THRESHOLDS = {"X": "N", "H": "{ {x : x >= a} : a in Z }"}
INTERVALS = {"X": "R", "H": "{ [a, b] : a, b in R }"}


def checked(question, **problem):
    verdict = ask(question, **problem)
    assert verdict.checked, verdict.reason
    assert setalg.check(verdict.certificate)
    return verdict


@pytest.mark.parametrize(
    "case", [one for one in CASES if not one.get("stretch")], ids=lambda case: case["name"]
)
def test_a_question_with_a_parameter_has_its_known_answer(case):
    assert (
        checked(case["question"], **{name: case[name] for name in "XH" if name in case}).answer
        == case["answer"]
    )


@pytest.mark.parametrize(
    ("question", "problem", "answer"),
    [
        ("forall n in N+ : depth({n}, H) = 2", THRESHOLDS, True),
        ("forall n in N : size({0..n}) = n + 1 and {0..n} is finite", THRESHOLDS, True),
        ("forall A in H : complement(A) in Alg(H, 1)", THRESHOLDS, True),
        ("forall k in {1..3} : VC({A subset X : size(A) <= k}) = k", THRESHOLDS, True),
        ("{n in N : {n} in Alg(H, 1)} == {0}", THRESHOLDS, True),
        ("max({n in {0..9} : growth(H, n) = 2^n})", INTERVALS, 2),
        ("min({m in N : growth(H, m) < 2^m})", INTERVALS, 3),
        ("forall a, b in R : (a, b) in sigma(H)", INTERVALS, True),
        ("{t in R : shatters(H, {0, 1, t})} == {0, 1}", INTERVALS, True),
        ("forall F subset P(X) : VC(F) <= 1 implies size(F) <= 5", {"X": "{1..4}"}, True),
        ("forall F, G subset P(X) : F subset G implies VC(F) <= VC(G)", {"X": "{1..4}"}, True),
        ("forall F subset P(X) : size(Alg(F)) = 2^size(atoms(F))", {"X": "{1..3}"}, True),
        ("size({F subset P(X) : VC(F) = 1})", {"X": "{1, 2}"}, 10),
    ],
)
def test_other_questions_under_a_binder(question, problem, answer):
    assert checked(question, **problem).answer == answer


@pytest.mark.parametrize(
    ("question", "problem", "answer", "witness"),
    [
        ("forall x in N : x % 8 != 7", {}, False, {"x": 7}),
        ("exists x, y in Z : 2x = 6 and y > x", {}, True, {"x": 3, "y": 4}),
        ("forall n in N : {n} in Alg(H, 1)", THRESHOLDS, False, {"n": 1}),
        ("exists d in N : {1, 3} in Alg(H, d)", THRESHOLDS, True, {"d": 3}),
        ("forall m in N : growth(H, m) = 2^m", INTERVALS, False, {"m": 3}),
        ("forall A subset X : size(A) < 2", {"X": "{tea, milk}"}, False, {"A": {"tea", "milk"}}),
        ("forall x in N : x >= 0", {}, True, None),
    ],
)
def test_the_smallest_example_comes_first(question, problem, answer, witness):
    verdict = checked(question, **problem)
    assert (verdict.answer, verdict.witness) == (answer, witness)
    assert (witness is not None) == ("example with" in "".join(verdict.explain().splitlines()[:3]))


def test_a_false_conjecture_on_classes_is_refuted_by_classes_that_are_not_empty():
    found = checked("forall F, G subset P(X) : VC(F union G) <= VC(F) + VC(G)", X="{1..3}").witness

    def dimension(family):
        parts = (set(part) for size in range(4) for part in combinations((1, 2, 3), size))
        return max(
            len(part) for part in parts if len({frozenset(part & one) for one in family}) == 2 ** len(part)
        )

    assert dimension(found["F"] | found["G"]) > dimension(found["F"]) + dimension(found["G"])


def test_no_counterexample_among_small_values_is_no_yes(monkeypatch):
    monkeypatch.setattr("setalg.subjects.questions.work.TRIED_VALUES", 3)
    monkeypatch.setattr("setalg.subjects.general.decide.decide", lambda *_: None)
    verdict = ask("forall m in N : growth(H, m) <= 10^6", **THRESHOLDS)
    assert verdict.answer is None
    assert all(words in verdict.reason for words in ("every value of m", "3 smallest values"))


def conjecture(rng):
    def family():
        return rng.choice(["F", "G", "(F union G)", "(F intersect G)", "(F minus G)", "Alg(F)", "Alg(G, 1)"])

    def number():
        return rng.choice(
            [f"VC({family()})", f"size({family()})", f"depth({{1}}, {family()})", str(rng.randint(0, 3))]
        )

    def atom():
        sign = rng.choice(["<=", "<", "=="])
        return rng.choice(
            [f"{number()} {sign} {number()}", f"{family()} subset {family()}", f"{{2}} in {family()}"]
        )

    first, second = (rng.choice(["forall", "exists"]) for _ in range(2))
    body = f"{atom()} {rng.choice(['or', 'and', 'implies'])} {atom()}"
    return f"{first} F subset P(X) : {second} G subset P(X) : ({body})"


@pytest.mark.parametrize("seed", range(25))
def test_a_conjecture_on_two_points_agrees_with_brute_force(seed):
    question = conjecture(random.Random(seed))
    reading = Scope(read_document("X = {1, 2}"), functions=RESULT_TYPES).reading(question)
    assert checked(question, X="{1, 2}").answer == interpret(reading), question


def question_in_k(rng):
    """A domain, and a question about linear sets and classes with the placeholder K."""
    domain, sort = rng.choice(
        [("N", "Z"), ("Z", "Z"), ("Z", "N"), ("R", "R"), ("Q", "Q"), ("Q", "Z"), ("R", "Z")]
    )

    def condition(*names):
        def atom():
            return f"{rng.choice(['x', 'x', '2x'])} {rng.choice(['<=', '<', '>=', '==', '!='])} {rng.choice(names)}"

        return rng.choice([atom(), f"{atom()} and {atom()}", f"{atom()} or {atom()}"])

    concept = f"{{x in X : {condition('K', 'K', '2', '2*K - 1')}}}"
    guard = rng.choice(["", "", ", a >= K", ", a != 2"])
    hypotheses = f"{{ {{x in X : {condition('a', 'a', 'a + K', '2*a')}}} : a in {sort}{guard} }}"
    family = rng.choice(["{}", "Alg({}, 1)", "Alg({})", "clos({})", "Alg(clos({}))", "sigma({})"]).format(
        hypotheses
    )
    questions = [f"{concept} in {family}"] * 3 + [f"VC({hypotheses}) >= 2", f"size({concept}) <= 2"]
    return domain, rng.choice(
        [*questions, f"shatters({hypotheses}, {{1, K}})", f"case({concept}, {hypotheses}) == 3"]
    )


def disagreements(seed):
    """How many values of k both routes decide, and those at which they differ."""
    domain, question = question_in_k(random.Random(seed))
    together = ask(f"{{k in N : {question.replace('K', 'k')}}}", X=domain).answer
    apart = {k: ask(question.replace("K", str(k)), X=domain).answer for k in range(4) if together is not None}
    decided = {k: answer for k, answer in apart.items() if answer is not None}
    return len(decided), [(domain, question, k) for k, answer in decided.items() if (k in together) != answer]


def test_the_set_of_good_values_agrees_with_the_decision_at_each_value():
    counts, faults = zip(*map(disagreements, range(3, 12)), strict=True)
    assert (sum(counts) >= 24, [fault for found in faults for fault in found]) == (True, [])


@pytest.mark.parametrize(
    ("right", "holds"), [("(S - T) - W", False), ("(S - T) union (S intersect W)", True)]
)
def test_a_law_is_decided_inside_a_connective(right, holds):
    verdict = ask(f"true iff (forall S, T, W subset X : S - (T - W) == {right})", X="{1..6}")
    assert verdict.answer is holds and verdict.checked


@pytest.mark.parametrize(("assumption", "warned"), [("c is empty", True), ("c is finite", False)])
def test_a_false_assumption_about_concrete_sets_is_pointed_out(assumption, warned):
    result = judged(f"X = N; c = {{0}}\nassume {assumption}\nclaim 0 in c")
    assert (result.answer, CONTRADICTORY in result.notes) == (True, warned)
