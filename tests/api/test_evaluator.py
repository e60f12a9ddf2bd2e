"""Questions: three-valued logic, bounds, remembered answers, and what counts as checked."""

import itertools
import math
import operator
from fractions import Fraction

import pytest

from setalg import InputError, ask, check, probability, prove
from setalg.api.functions import function_named
from setalg.kernel.values.family import Algebra
from setalg.kernel.values.numbers import compare_bounds
from setalg.solve.verdict import Verdict
from setalg.subjects.membership import decide

PROBLEM = {"X": "N", "H": "{ {i} : i >= 1 }", "c": "{1, 5}"}
PARTS = {
    True: "(c in Alg(H))",
    False: "(c in H)",
    None: "(exists x in R : sin(x) * exp(x) == cos(x^2) + 1/7)",
}
ORDER = [False, None, True]


@pytest.mark.parametrize(("left", "right"), list(itertools.product(ORDER, repeat=2)))
def test_connectives_follow_kleenes_logic(left, right):
    assert ask(f"{PARTS[left]} and {PARTS[right]}", **PROBLEM).answer is min(left, right, key=ORDER.index)
    negation = None if left is None else not left
    assert ask(f"not {PARTS[left]} or {PARTS[right]}", **PROBLEM).answer is max(
        negation, right, key=ORDER.index
    )


@pytest.mark.parametrize("sign", ["<", "<=", "==", "!=", ">=", ">"])
def test_a_depth_of_two_compares_as_the_number_two(sign):
    compare = getattr(operator, {"<": "lt", "<=": "le", "==": "eq", "!=": "ne", ">=": "ge", ">": "gt"}[sign])
    limits = {"-1": -1, "1": 1, "3/2": 1.5, "2": 2, "5/2": 2.5, "oo": math.inf}
    verdicts = {text: ask(f"depth(c, H) {sign} {text}", **PROBLEM) for text in limits}
    assert {text: verdict.answer for text, verdict in verdicts.items()} == {
        text: compare(2, limit) for text, limit in limits.items()
    }
    assert all(verdict.checked for verdict in verdicts.values())


def test_intervals_settle_a_comparison_exactly_when_all_their_values_agree():
    spans = list(itertools.combinations_with_replacement([0, 1, 2, math.inf], 2))
    values = [0, 1, 2, 3, 4, math.inf]
    comparisons = {"<": operator.lt, "<=": operator.le, "==": operator.eq}
    for (sign, compare), left, right in itertools.product(comparisons.items(), spans, spans):
        pairs = itertools.product(*([v for v in values if low <= v <= high] for low, high in (left, right)))
        outcomes = {compare(*pair) for pair in pairs}
        assert compare_bounds(sign, left, right) is (outcomes.pop() if len(outcomes) == 1 else None)


def test_an_inequality_is_decided_where_the_value_is_out_of_reach():
    verdict = ask("depth(c, H) > 1", **PROBLEM | {"c": "{1..10^9}"})
    assert (verdict.answer, verdict.checked) == (True, True)


def test_proved_bounds_refute_an_equation_and_are_shown_when_they_do_not(monkeypatch):
    def gives_up(concept, family):
        facts = (decide.member(concept, Algebra(family, depth)).facts[0] for depth in (1, 5))
        return Verdict(None, tuple(facts), "it is too hard")

    monkeypatch.setattr(function_named("depth"), "body", gives_up)
    monkeypatch.setattr(function_named("depth"), "bounds", lambda _: (2, 5))
    assert ask("depth(c, H) == 7", **PROBLEM).answer is False
    assert ask("depth(c, H) == 3", **PROBLEM).answer is None
    assert "from 2 to 5" in ask("depth(c, H)", **PROBLEM).explain()


def test_a_repeated_question_is_decided_once(monkeypatch):
    calls, member = [], decide.member
    monkeypatch.setattr(decide, "member", lambda *pair: calls.append(pair) or member(*pair))
    verdicts = prove("\n".join(f"claim c in Alg(H) and {n} in X" for n in range(20)), **PROBLEM)
    assert (len(verdicts), all(verdicts.values()), len(calls)) == (20, True, 1)


def test_a_computed_definition_is_in_the_certificate_of_every_claim_that_uses_it():
    verdicts = prove("k = depth(c, H) + 1\nm = 2k\nclaim k == 3\nclaim m == 6\nclaim 3 in X", **PROBLEM)
    uses = [any("least depth" in line for line in check(one.certificate)) for one in verdicts.values()]
    assert (all(verdicts.values()), uses) == (True, [True, True, False])


def test_a_value_that_its_facts_do_not_establish_is_no_answer(monkeypatch):
    found = function_named("depth").body
    monkeypatch.setattr(function_named("depth"), "body", lambda *given: Verdict(3, found(*given).facts))
    assert "did not pass the kernel" in ask("depth(c, H) == 3", **PROBLEM).reason


def test_an_answer_is_unchecked_if_any_part_lacks_a_fact(monkeypatch):
    def guess(*_) -> Verdict[int]:
        return Verdict(3, reason="it is a guess")

    monkeypatch.setattr(function_named("case"), "body", guess)
    for question in ("case(c, H)", "case(c, H) == 3 and c in Alg(H)", "c in Alg(H, case(c, H))"):
        verdict = ask(question, **PROBLEM)
        assert (bool(verdict), verdict.checked) == (True, False)
        assert "Certificate checked" not in verdict.explain()


@pytest.mark.parametrize("question", ["H in Alg(H)", "depth(c, H) == c", "depth(c, H, 1/2)", "case(c, 3)"])
def test_values_of_the_wrong_kind_are_bad_input_with_a_place(question):
    with pytest.raises(InputError) as caught:
        ask(question, **PROBLEM)
    assert caught.value.place is not None


def test_a_false_universal_sentence_shows_its_least_counterexample():
    assert "counterexample with x = 7" in ask("forall x in N : x % 8 != 7").explain()


def test_a_claim_must_be_true_or_false():
    with pytest.raises(InputError, match="a claim is true or false"):
        prove("claim depth(c, H)", **PROBLEM)


def test_families_combine_as_classes():
    join = "sigma({ {1} }) union sigma({ {2} })"
    assert ask(f"size({join})", X="{1..3}").answer == 6
    assert ask(f"{join} == sigma({{ {{1}}, {{2}} }})", X="{1..3}").answer is False
    assert ask("clos(H) minus H == {N+}", X="N", H="{ {1..n} : n >= 1 }").answer is True


def test_truth_values_may_be_compared():
    assert [ask(f"{value} == (c in H)", **PROBLEM).answer for value in ("true", "false")] == [False, True]


FLAT, SQUARES = "uniform({0..9})", "{n -> 1/(n*(n + 1)) : n in N+}"


@pytest.mark.parametrize(
    ("derived", "expected"),
    [
        (f"conditioned({FLAT}, {{0..3}})", Fraction(1, 4)),
        (f"balanced({FLAT}, {{1, 2}})", Fraction(1, 4)),
        (f"mixture({FLAT}, uniform({{1}}), 1/2)", Fraction(11, 20)),
    ],
)
def test_the_kernel_sees_how_a_distribution_was_derived(derived, expected):
    built = ask(derived, X="N").answer
    by_object, by_text = (probability.decide({1}, given, domain="N") for given in (built, derived))
    for verdict in (ask(f"probability({{1}}, {derived})", X="N"), by_object, by_text):
        assert (verdict.answer, verdict.checked) == (expected, True)
        assert f'"function":"{derived.partition("(")[0]}"' in str(verdict.certificate)


def test_a_probability_is_unchecked_if_its_distribution_was_derived_outside_the_kernel():
    derived = f"conditioned({SQUARES}, {{1, 2}})"
    verdicts = [ask(f"probability({{1}}, {derived})", X="N"), probability.decide({1}, derived, domain="N")]
    verdicts.append(probability.decide({1}, ask(derived, X="N").answer))
    assert [(one.answer, one.checked, "sympy" in one.reason) for one in verdicts] == [
        (Fraction(3, 4), False, True)
    ] * 3


def test_objects_and_verdicts_are_written_as_latex():
    verdict = ask("best_tree({1}, H, 1, uniform({0, 1}))", X="N", H="{ {1} }")
    assert verdict.answer.to_latex() == r"\operatorname{tree}(\{1\}, 1, 0)"
    assert verdict.answer.test.to_latex() == r"\{1\}"
    assert ask("H", X="N", H="{ {1} }").answer.to_latex().replace(" ", "") == r"\{\{1\}\}"
    assert ask("1 < 2").to_latex().startswith("yes\n")
