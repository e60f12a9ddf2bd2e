"""The game, boosting, the constructions of Theorem 3, and sizes, against reference values and definitions."""

import math
from fractions import Fraction
from itertools import product

import pytest

import setalg
from setalg import HypothesisClass, InputError, Set, boost, defeat, depth, edge, game, least_error, loss
from setalg.subjects.loss import matrix_game
from setalg.subjects.membership.decide import least_depth
from setalg.subjects.theorems.ia.examples import block

HALVING = "{x -> 2^-(x+1) : x in N}"
THRESHOLDS = "{ {x : x >= a} : a in Z }"
SINGLETONS = "{ {i} : i >= 1 }"


def cube(bits, label):
    points = list(product((0, 1), repeat=bits))
    coordinates = [{point for point in points if point[at]} for at in range(bits)]
    return {point for point in points if label(sum(point))}, HypothesisClass(
        coordinates, domain=f"{{0,1}}^{bits}"
    )


def odd_points(last):
    return set(range(1, last + 1, 2)), HypothesisClass(THRESHOLDS, domain=f"{{0..{last}}}")


@pytest.mark.parametrize(
    ("build", "edges", "least", "size"),
    [
        (lambda: cube(3, lambda ones: ones >= 2), ("1/6", "1/6"), 3, 4),
        (lambda: cube(3, lambda ones: ones == 3), ("1/10", "1/4"), 3, 2),
        (lambda: cube(3, lambda ones: ones % 2), ("0", "0"), 3, 11),
        (lambda: cube(2, lambda ones: ones % 2), ("0", "1/2"), 2, 4),
        (lambda: odd_points(3), ("1/6", "1/2"), 2, 3),
        (lambda: odd_points(4), ("1/10", "3/10"), 3, 5),
        (lambda: odd_points(7), ("1/14", "3/14"), 3, 9),
    ],
)
def test_reference_edges_depths_and_sizes(build, edges, least, size):
    concept, hypotheses = build()
    verdicts = [edge.decide(concept, hypotheses, level) for level in (1, 2)]
    assert [(verdict.answer, verdict.checked) for verdict in verdicts] == [(Fraction(e), True) for e in edges]
    assert depth(concept, hypotheses, 0, "uniform(X)") == least
    assert setalg.formula_size(concept, hypotheses) == size


@pytest.mark.parametrize("highs", [True, False])
def test_both_strategies_attain_the_value_with_and_without_highs(highs, monkeypatch):
    if not highs:
        monkeypatch.setattr(matrix_game, "find_spec", lambda name: None)
    concept, hypotheses = odd_points(7)
    solved = game(concept, hypotheses, 2)
    value = Fraction(1, 2) - Fraction(3, 14)
    assert least_error(concept, hypotheses, 2, solved.hardest) == value
    wrong = [sum(share for share, tree in solved.mixture if tree(x) != (x in concept)) for x in range(8)]
    assert (max(wrong), solved.checked) == (value, True)
    setalg.check(solved.certificate)


@pytest.mark.parametrize(
    ("concept", "hypotheses", "value"),
    [("{1, 3}", THRESHOLDS, "1/10"), ("{0}", "{ {1..n} : n >= 1 }", "1/2"), ("N+", SINGLETONS, "0")],
)
def test_the_edge_on_an_infinite_domain(concept, hypotheses, value):
    verdict = edge.decide(concept, hypotheses, 1, domain="N")
    assert (verdict.answer, verdict.checked) == (Fraction(value), True)


@pytest.mark.parametrize("length", [3, 4, 5, 6])
def test_the_depth_of_a_block(length):
    assert least_depth(*block(length)).value == 2 * (length // 3) + 1


def test_each_phase_of_boosting_stays_under_its_bound():
    concept, hypotheses = odd_points(7)
    run = boost(concept, hypotheses, "1/100", "uniform(X)", gamma="1/14")
    assert [phase.bound for phase in run.phases] == pytest.approx(
        [(1 - 2 / 14**2) ** m / 2 for m in range(len(run.phases))]
    )
    assert all(
        phase.error <= phase.surrogate <= phase.bound and phase.depth <= m
        for m, phase in enumerate(run.phases)
    )
    assert (run.tree.to_set(), run.checked) == (Set(concept, domain="{0..7}"), True)


def test_boosting_under_an_infinite_support_reaches_the_error():
    run = boost("{2k : k in N}", THRESHOLDS, "1/100", HALVING, domain="N")
    assert loss(run.tree, "{2k : k in N}", HALVING) == run.loss <= Fraction(1, 100)


def test_boosting_and_voting_need_an_edge():
    concept, hypotheses = cube(2, lambda ones: ones % 2)
    with pytest.raises(InputError, match="weak learning fails"):
        boost(concept, hypotheses, 0.1, "uniform(X)")
    with pytest.raises(InputError, match="edge at depth 1 is 0"):
        setalg.majority_tree(concept, hypotheses, 1)
    with pytest.raises(InputError, match="γ must"):
        boost(concept, hypotheses, 0.1, "uniform(X)", depth=2, gamma=0.5)


def test_the_majority_tree_is_the_concept():
    concept, hypotheses = cube(3, lambda ones: ones == 3)
    tree = setalg.majority_tree(concept, hypotheses, 1)
    assert {point for point in product((0, 1), repeat=3) if tree(point)} == concept


@pytest.mark.parametrize(
    ("concept", "hypotheses", "domain"),
    [
        ("N+", SINGLETONS, "N"),
        ("{2k : k in Z}", THRESHOLDS, "Z"),
        ("{x : 0 <= x <= 1}", "{ {q} : q in Q }", "Q"),
        ("{0}", "{ {0, 1} }", "N"),
    ],
)
def test_a_hard_distribution_defeats_its_depth(concept, hypotheses, domain):
    verdict = setalg.hard_distribution.decide(concept, hypotheses, 2, "1/4", domain=domain)
    assert verdict.checked
    assert depth(concept, hypotheses, "1/4", verdict.answer, domain=domain) > 2


def test_the_mixture_defeats_a_rate_at_each_of_its_errors():
    star = defeat("N+", SINGLETONS, lambda error: math.log2(1 / error), terms=2, domain="N")
    assert (star.steps, star.checked) == (((Fraction(1, 8), 3), (Fraction(1, 16), 4)), True)
    assert all(depth("N+", SINGLETONS, error, star.distribution) > rate for error, rate in star.steps)
    setalg.check(star.certificate)


@pytest.mark.parametrize(
    ("concept", "hypotheses", "domain", "masses"),
    [
        ("{0}", "{ {1..n} : n >= 1 }", "N", HALVING),
        ("{2k : k in N}", "{ {x : x <= n and (x - n) % 2 = 0} : n in N }", "N", HALVING),
        ("{x : x > 0}", "{ {x : x >= a} : a > 0 }", "Q", "{1/n -> 2^-n : n in N+}"),
    ],
)
def test_a_limit_tree_becomes_a_tree_over_the_class(concept, hypotheses, domain, masses):
    hypotheses = HypothesisClass(hypotheses, domain=domain)
    tree = setalg.concrete_tree(concept, hypotheses, "10^-12", masses)
    assert tree.depth == 1
    assert tree.test in hypotheses
    assert loss(tree, concept, masses) <= Fraction(1, 10**12)


def test_each_construction_names_the_case_that_it_needs():
    with pytest.raises(InputError, match="case 2"):
        setalg.concrete_tree("N+", SINGLETONS, 0.1, HALVING, domain="N")
    with pytest.raises(InputError, match="case 3"):
        setalg.hard_distribution({1}, SINGLETONS, 1, 0.25, domain="N")


def test_sizes_exactly_within_an_error_and_on_an_infinite_domain():
    concept, hypotheses = cube(2, lambda ones: ones % 2)
    assert setalg.circuit_size(concept, hypotheses) == 4
    assert setalg.circuit_size(concept, hypotheses, "1/4", "uniform(X)") == 1
    assert setalg.formula_size("{x : x % 6 = 1}", "{ {2k : k in Z}, {3k + 1 : k in Z} }", domain="Z") == 2
    assert setalg.formula_size({0}, [{0, 1}], domain="{0..2}") == math.inf


def test_graded_measures_pass_and_others_get_a_counterexample():
    singletons = HypothesisClass("{ {i} : i in X }", domain="{0..3}")
    assert setalg.find_violation("formula_size", singletons) is None
    assert setalg.find_violation("circuit_size", singletons) is None
    assert setalg.find_violation("depth", singletons).condition == "hypothesis"
    broken = setalg.find_violation(lambda subset: max(len(subset) - 1, 0), singletons)
    assert (broken.condition, len(broken.result), broken.value, broken.allowed) == ("complement", 4, 3, 1)
    union = setalg.find_violation("depth", "{ {i} : i in X }", strong=True, domain="{0..7}")
    assert ([len(part) for part in union.operands], union.value, union.allowed) == ([2, 2], 4, 3)
    assert setalg.least_complexity(len, {0, 1, 2}, singletons, "1/2", "uniform(X)") == 1
    with pytest.raises(InputError, match="natural numbers"):
        setalg.find_violation(lambda subset: -1, singletons)
