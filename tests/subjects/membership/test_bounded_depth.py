import random

import pytest

from setalg.kernel.logic import budget
from setalg.kernel.rules.membership.depth import perfect_tree
from setalg.kernel.values import tree as trees
from setalg.kernel.values.family import Algebra, Closure, Sigma
from setalg.solve.verdict import INFINITE
from setalg.subjects.membership.bounded_depth import depth_bounds
from setalg.subjects.membership.decide import least_depth, tree_in
from tests.support.reading import pair

THRESHOLDS = "{ {x : x >= a} : a in Z }"
BITS = "{ {(x,y,z) : x == 1}, {(x,y,z) : y == 1}, {(x,y,z) : z == 1} }"


@pytest.mark.parametrize(
    ("X", "H", "c", "over_class", "over_closure"),
    [
        ("N", "{ {1..n} : n >= 1 }", "{0}", INFINITE, 1),
        ("N", "{ {1..n} : n >= 1 }", "{}", 0, 0),
        ("N", "{ {i} : i in N+ }", "N+", INFINITE, INFINITE),
        ("N", "{ {i} : i in N }", "{1, 5, 8, 13}", 4, 4),
        ("Z", "{ {x : x >= 0 and x != n} : n in N }", "{x : x >= 0}", 2, 1),
        ("{0..7}", THRESHOLDS, "{1, 3, 5, 7}", 3, 3),
        ("{0,1}^3", BITS, "{(x,y,z) : x + y + z >= 2}", 3, 3),
        # With thresholds a tree of depth d has 2^d intervals, so 9 intervals need depth 4.
        ("Z", THRESHOLDS, "{10^9, 3*10^9..4*10^9, 5*10^9, 7*10^9..8*10^9}", 4, 4),
        ("Z^2", "{ {(x,y) : x >= a} : a in Z } union { {(x,y) : y >= a} : a in Z }", "{0..10^9}^2", 4, 4),
        ("Q", "{ {x : x >= a} : a in Q }", "[0, 1) union [2, 3)", 3, 3),
        ("Q", "{ {x : x >= a} : a in Q }", "[0, 1] union {2}", INFINITE, 3),
    ],
)
def test_least_depth_over_a_class_and_over_its_closure(X, H, c, over_class, over_closure):
    concept, hypotheses = pair(X, H, c)
    assert least_depth(concept, hypotheses).answer == over_class
    assert least_depth(concept, Closure(hypotheses)).answer == over_closure


def test_depth_over_families_that_are_not_classes():
    concept, hypotheses = pair("N", "{ {i} : i in N }", "{1, 2, 3}")
    families = (Algebra(hypotheses), Sigma(hypotheses), Algebra(hypotheses, 0), Algebra(hypotheses, 2))
    assert [least_depth(concept, family).answer for family in families] == [1, 1, INFINITE, 2]


def depth_by_levels(size, members, target):
    everything = 2**size - 1
    level = {0, everything}
    for depth in range(size):
        if target in level:
            return depth
        level = {h & yes | ~h & no for h in members for yes in level for no in level} | level
    return INFINITE


@pytest.mark.parametrize("seed", range(25))
def test_explicit_depth_agrees_with_building_every_level(seed):
    rng = random.Random(seed)
    target, *members = (rng.getrandbits(6) for _ in range(6))

    def written(bits):
        return "{" + ", ".join(str(at) for at in range(6) if bits >> at & 1) + "}"

    concept, hypotheses = pair("{0..5}", "{" + ", ".join(map(written, members)) + "}", written(target))
    verdict = least_depth(concept, hypotheses)
    assert verdict.answer == depth_by_levels(6, members, target)
    if tree := tree_in(verdict.facts):
        passes = concept.domain.satisfies
        labels = [trees.label(tree, lambda split, x=x: passes(split.formula, (x,))) for x in range(6)]
        assert labels == [bool(target >> x & 1) for x in range(6)]


def test_a_search_that_is_cut_short_gives_the_proved_interval():
    concept, hypotheses = pair("N", "{ {i..i + 9} : i in N }", "{0..10^9}")
    with budget.allowance(budget.SECOND // 2):
        verdict = least_depth(concept, hypotheses)
    low, high = depth_bounds(verdict.facts)
    assert (verdict.answer, high) == (None, None)
    assert low >= 2
    assert f"at least {low}" in verdict.reason


def fits_by_exhaustion(rows, positive, tests, depth):
    if rows & positive in (0, rows):
        return True
    return depth > 0 and any(
        all(fits_by_exhaustion(side, positive, tests, depth - 1) for side in (rows & test, rows & ~test))
        for test in tests
    )


def test_the_counting_bounds_never_rule_out_a_tree_that_fits():
    rng = random.Random(0)
    for _ in range(400):
        runs = [((1 << rng.randint(1, 4)) - 1) << rng.randrange(10) for _ in range(rng.randint(0, 8))]
        tests = frozenset(run ^ rng.choice([0, 0, 4095]) for run in runs)
        rows, positive, depth = rng.getrandbits(12), rng.getrandbits(12), rng.randint(2, 4)
        found = perfect_tree(rows, positive, tests, depth)
        assert (found is not None) == fits_by_exhaustion(rows, positive, tests, depth)


@pytest.mark.parametrize(
    ("H", "c"), [("{ {i} : i in N }", "{1..14}"), ("{ {3a..3a+2} : a in N }", "{0..41}")]
)
def test_fourteen_disjoint_hypotheses_take_fourteen_tests(H, c):
    assert least_depth(*pair("N", H, c)).answer == 14


def test_a_union_of_stumps_gets_the_tree_that_tests_each_in_turn():
    concept, hypotheses = pair("Z", "{ {a..b} : a, b in Z }", "{8..24} union {26..32}")
    tests = trees.tests(tree_in(least_depth(concept, hypotheses).facts))
    assert [split.stump.ray.values for split in tests] == [(8, 24), (26, 32)]
