"""Least errors and depth(ε | P), against the list of all trees and against closed forms."""

import math
import random
from fractions import Fraction

import pytest

from setalg import (
    HypothesisClass,
    InputError,
    RashomonSet,
    ask,
    best_tree,
    check,
    depth,
    edge,
    least_error,
    loss,
)
from setalg.subjects.loss import work

HALVING = "{x -> 2^-(x+1) : x in N}"
SINGLETONS = "{ {i} : i >= 1 }"
PREFIXES = "{ {1..n} : n >= 1 }"
THRESHOLDS = "{ {x : x >= a} : a in Z }"
EVENS = "{2k : k in N}"


def levels(size, members):
    """Alg_0, Alg_1, … as sets of sets, until nothing changes."""
    everything = frozenset(range(size))
    found = [{frozenset(), everything}]
    while len(found) < 2 or found[-1] != found[-2]:
        last = found[-1]
        found.append(last | {(h & a) | (b - h) for h in members for a in last for b in last})
    return found


def instances(count, size=5):
    generator = random.Random(11)
    for _ in range(count):
        members = [
            frozenset(x for x in range(size) if generator.random() < 0.4)
            for _ in range(generator.randint(1, 4))
        ]
        concept = frozenset(x for x in range(size) if generator.random() < 0.5)
        weights = [generator.randint(0, 6) + (x == 0) for x in range(size)]
        masses = [Fraction(weight, sum(weights)) for weight in weights]
        text = "{" + ", ".join(f"{x} -> {mass}" for x, mass in enumerate(masses)) + "}"
        errors = [
            min(sum(masses[x] for x in tree ^ concept) for tree in level) for level in levels(size, members)
        ]
        yield set(concept), HypothesisClass(members, domain=f"{{0..{size - 1}}}"), text, errors


def test_errors_depths_and_best_trees_match_the_list_of_all_trees():
    for concept, hypotheses, masses, errors in instances(10):
        for level, error in enumerate(errors):
            verdict = least_error.decide(concept, hypotheses, level, masses)
            assert (verdict.answer, verdict.checked) == (error, True)
            assert (
                loss(best_tree(concept, hypotheses, level, masses), concept, masses, domain="{0..4}") == error
            )
        for bound in {*errors, errors[-1] / 2}:
            verdict = depth.decide(concept, hypotheses, bound, masses)
            assert verdict.answer == next((at for at, error in enumerate(errors) if error <= bound), math.inf)
            assert verdict.checked
            check(verdict.certificate)


def test_the_edge_bounds_the_error_under_every_distribution():
    for concept, hypotheses, _, errors in instances(10):
        verdict = edge.decide(concept, hypotheses, 1)
        assert verdict.checked
        assert errors[1] <= Fraction(1, 2) - verdict.answer


@pytest.mark.parametrize(("others", "gamma"), [(1, "1/4"), (7, "1/10"), (10, "1/4"), (30, "2/5")])
def test_singletons_need_a_depth_that_grows_with_the_support(others, gamma):
    masses = f"mixture(uniform({{0}}), uniform({{1..{others}}}), 1/2)"
    verdict = ask(f"depth(N+, H, 1/2 - {gamma}, P)", X="N", H=SINGLETONS, P=masses)
    assert (verdict.answer, verdict.checked) == (math.ceil(2 * Fraction(gamma) * others), True)


@pytest.mark.parametrize(
    ("question", "hypotheses", "answer"),
    [
        ("depth({0}, H, 10^-9, P)", PREFIXES, 1),
        ("depth({0}, H, 1/2, P)", PREFIXES, 0),
        ("loss(complement({1..9}), {0}, P)", PREFIXES, Fraction(1, 2**10)),
        ("least_error({0}, clos(H), 1, P)", PREFIXES, 0),
        # With d singletons the points 1 to d are right, which leaves 2^-(d+1).
        ("depth(N+, H, 1/16, P)", SINGLETONS, 3),
        ("depth(N+, H, 1/16 - 10^-6, P)", SINGLETONS, 4),
        ("least_error(N+, H, 3, P)", SINGLETONS, Fraction(1, 16)),
        # Three thresholds leave the even points from 4 on.
        (f"least_error({EVENS}, H, 2, P)", THRESHOLDS, Fraction(1, 24)),
        (f"depth({EVENS}, H, 1/4, P)", "{ {2k, 2k+1} : k in N }", math.inf),
        (f"depth({EVENS}, H, 1/3, P)", "{ {2k, 2k+1} : k in N }", 0),
        # In {0, 2, 4, …} the multiples of 6 outweigh the rest, and among the odd points they do not.
        ("least_error({3k : k in N}, H, 1, P)", "{ {2k : k in N} }", Fraction(2, 9)),
        ("depth({x : x >= 10^30}, H, 1/100, P)", THRESHOLDS, 0),
    ],
)
def test_answers_under_an_infinite_support_are_exact_and_checked(question, hypotheses, answer):
    verdict = ask(question, X="N", H=hypotheses, P=HALVING)
    assert (verdict.answer, verdict.checked) == (answer, True)
    check(verdict.certificate)
    assert "Certificate checked" in verdict.explain()


def test_an_error_that_is_only_approached_is_enclosed_and_not_guessed():
    verdict = ask("least_error({0}, H, 1, P)", X="N", H=PREFIXES, P=HALVING)
    assert verdict.answer is None
    assert verdict.bounds[0] == 0 < verdict.bounds[1] < Fraction(1, 1000)
    assert ask("depth({0}, H, 0, P)", X="N", H=PREFIXES, P=HALVING).answer == math.inf
    assert ask("depth({0}, clos(H), 0, P)", X="N", H=PREFIXES, P=HALVING).answer == 1


@pytest.mark.parametrize(
    ("family", "answer"), [("H", 3), ("Alg(H, 2)", 2), ("sigma(H)", 1), ("Alg(H, 0)", math.inf)]
)
def test_the_tests_may_come_from_any_family(family, answer):
    verdict = ask(f"depth({EVENS}, {family}, 0, uniform({{0..7}}))", X="N", H=THRESHOLDS)
    assert (verdict.answer, verdict.checked) == (answer, True)


def test_a_long_list_of_masses_is_not_spelled_out():
    text = ask("probability({1}, {x -> x/5050 : x in {1..100}})", X="N").explain()
    assert "a distribution on 100 points" in " ".join(text.split())


def test_what_rests_on_sympy_says_so():
    # The tail past n is 1/(n + 2).
    verdict = ask("depth(N+, H, 1/4, P)", X="N", H=SINGLETONS, P="{n -> 1/((n+1)*(n+2)) : n in N}")
    assert (verdict.answer, verdict.checked, "sympy" in verdict.reason) == (2, False, True)
    plane = ask("probability({(x, y) : x = 0}, P)", X="N^2", P="{(x, y) -> 2^-(x+y+2) : x, y in N}")
    assert (plane.answer, plane.checked) == (Fraction(1, 2), False)
    with pytest.raises(InputError, match="not to 1"):
        ask("probability({1}, {n -> 1/n^2 : n in N+})", X="N")


def test_a_bound_that_was_not_recounted_says_so(monkeypatch):
    monkeypatch.setattr(work, "RECOUNT", 1)
    verdict = ask(f"depth({EVENS}, H, 0, uniform({{0..7}}))", X="N", H=THRESHOLDS)
    assert (verdict.answer, verdict.checked, "search" in verdict.reason) == (3, False, True)


@pytest.mark.parametrize(
    "question", ["depth(N+, H, 2, P)", "depth(N+, H, -0.1, P)", "least_error(N+, H, -1, P)"]
)
def test_numbers_out_of_range_are_refused(question):
    with pytest.raises(InputError, match="must"):
        ask(question, X="N", H=SINGLETONS, P=HALVING)


def test_the_rashomon_set_of_an_infinite_class():
    # Both leaves, and the stump on each of four cuts in both ways, err on 2, 3, 2, 3, … of the five points.
    trees = RashomonSet({1, 3}, THRESHOLDS, "2/5", "uniform({0..4})", depth=1, domain="N")
    assert trees.count() == len(list(trees)) == 5
    assert all(tree in trees for tree in trees)
    assert best_tree({1, 3}, THRESHOLDS, 2, "uniform({0..4})", domain="N") not in trees
    assert best_tree({1, 3}, SINGLETONS, 1, "uniform({0..4})", domain="N") not in trees
    assert best_tree({0, 2, 4}, THRESHOLDS, 1, "uniform({0..4})", domain="N") not in trees
