import itertools
import random
import re

import pytest

from setalg.api.saving import to_json
from setalg.kernel.certificate import check_json
from setalg.kernel.logic.budget import time_limit
from setalg.kernel.values import tree as trees
from setalg.kernel.values.family import Algebra, Closure, Sigma
from setalg.subjects.membership.bounded_depth import depth_bounds
from setalg.subjects.membership.decide import classify, member, tree_in
from tests.support import isl
from tests.support.problems import as_text, problem
from tests.support.reading import memberships, pair, rows

KNOWN = rows("trichotomy") + rows("rationals")
PREFIXES = "{ {1..n} : n >= 1 }"


def answers(row):
    concept, hypotheses = pair(**row)
    verdict = classify(concept, hypotheses, minimise=False)
    return {"case": verdict.answer, **memberships(verdict, hypotheses)}


@pytest.mark.parametrize("row", KNOWN, ids=lambda row: f"{row['X']}-{row['name']}")
def test_known_problems_are_explained_and_their_certificates_check(row):
    concept, hypotheses = pair(**row)
    verdict = classify(concept, hypotheses)
    found = {"case": verdict.answer, **memberships(verdict, hypotheses)}
    assert found == {key: row[key] for key in found}
    if "least_depth" in row:
        assert depth_bounds(verdict.facts) == (row["least_depth"],) * 2
    needs_a_billion_stumps = row["H"] == "{ {i} : i in Z }"
    assert (tree_in(verdict.facts) is not None) == (row["case"] == 3 and not needs_a_billion_stumps)
    assert [f.statement for f in check_json(to_json(verdict.facts))] == [f.statement for f in verdict.facts]


def test_generated_problems_with_known_answers():
    for row in rows("random"):
        found = answers(row)
        assert found == {key: row[key] for key in found}, row["name"]


@pytest.mark.parametrize("seed", range(40))
def test_sigma_and_plain_membership_agree_with_isl(seed):
    row = problem(seed)
    concept, hypotheses = pair(**row)
    assert member(concept, Sigma(hypotheses), minimise=False).answer is isl.in_sigma(row)
    assert member(concept, hypotheses).answer is isl.in_class(row)


def changed(row, parts, pattern, replacement):
    row = row | {part: re.sub(pattern, replacement, row[part]) for part in parts}
    return row | as_text(row)


@pytest.mark.parametrize("seed", range(100, 120))
def test_answers_survive_shifting_reflecting_complementing_and_renaming(seed):
    row = problem(seed) | {"numbers": "Z"}
    expected = answers(row | as_text(row))
    assert expected["case"] in (1, 2, 3)
    renamed = row | {"parameters": ["k" if name == "a" else name for name in row["parameters"]]}
    variants = [
        changed(row, ["body", "concept"], r"\bx\b", "(x + 1000000007)"),
        changed(row, ["body", "concept"], r"\bx\b", "(-x)"),
        changed(row, ["concept"], r"^(.*)$", r"not (\1)"),
        changed(renamed, ["body", "guard"], r"\ba\b", "k"),
    ]
    assert [answers(variant) for variant in variants] == [expected] * 4


def generated_by_brute_force(points, members):
    found = {frozenset(), frozenset(points), *members}
    while new := {s for a, b in itertools.product(found, repeat=2) for s in (a | b, a - b)} - found:
        found |= new
    return found


def written(points):
    return "{" + ", ".join(map(str, sorted(points))) + "}"


@pytest.mark.parametrize("seed", range(30))
def test_explicit_problems_agree_with_closing_under_union_and_difference(seed):
    rng, points = random.Random(seed), range(5)
    target, *members = (frozenset(p for p in points if rng.random() < 0.5) for _ in range(rng.randint(2, 5)))
    inside = target in generated_by_brute_force(points, members)
    row = {"X": written(points), "H": "{" + ", ".join(map(written, members)) + "}", "c": written(target)}
    assert list(answers(row).values()) == [3 if inside else 1, inside, inside, inside]


@pytest.mark.parametrize(
    ("X", "H", "c", "case"),
    [
        ("N", "{}", "{}", 3),
        ("N", "{}", "N", 3),
        ("N", "{}", "{1}", 1),
        ("{}", "{}", "{}", 3),
        ("{x in Z : x < x}", "{ {n} : n in Z }", "X", 3),
        ("Z", "{ {n} : n in Z, n < n }", "{0}", 1),
        ("{a, b}", "{X}", "{a}", 1),
        ("N x {0, 1}", "{ {(x, y) : x <= n} : n in N }", "{(x, y) : y == 0}", 1),
        ("N", "{ {10^9 * k .. 10^9 * k + 10^9 - 1} : k in N }", "{x : (x // 10^9) % 2 == 0}", 2),
        ("Z", "{ {x : (x - a) % 10^9 == 0} : a in Z }", "{x : x % 2 == 0}", 3),
        ("Z", "{ {x : (x - a) % 10^9 == 0} : a in Z }", "{x : x % 3 == 0}", 1),
        ("Z", "{ {x : x >= a} : a in R }", "{x : x >= 3}", 3),
        ("Q", "{ {x : x >= a} : a in Z }", "{x : x >= 1/2}", 1),
        ("Q", "{ [k, k + 1) : k in Z }", "{x : x >= 0}", 2),
        ("Q", "{ {x : x <= a} : a in Q }", "{x : x < sqrt(2)}", 3),
        ("N", "{ {x : exists k in N : x == a + 3k or x == a + 5k} : a in N }", "{x : x % 2 == 0}", 2),
    ],
)
def test_edge_cases_and_mixed_sorts(X, H, c, case):
    assert classify(*pair(X, H, c)).answer == case


@pytest.mark.parametrize(
    ("c", "nest", "expected"),
    [
        ("N+", lambda H: H, False),
        ("{1..7}", lambda H: H, True),
        ("N+", Closure, True),
        ("{0}", Closure, False),
        ("{0}", lambda H: Closure(Algebra(H, 1)), True),
        ("{0}", lambda H: Algebra(H, 7), False),
        ("{2k : k in N}", lambda H: Closure(Algebra(H)), True),
        ("{2k : k in N}", lambda H: Algebra(Sigma(H), 1), True),
        ("{2k : k in N}", lambda H: Algebra(Closure(Algebra(H, 2))), False),
        ("{3..7}", lambda H: Algebra(Algebra(H, 1), 1), False),
        ("{3..7}", lambda H: Algebra(Algebra(H, 2), 1), True),
        ("{3..7}", lambda H: Sigma(Algebra(H, 0)), False),
        ("{2, 4, 6}", lambda H: Algebra(H, 2), False),
        ("{2, 4, 6}", lambda H: Algebra(H, 3), True),
    ],
)
def test_families_nest_in_any_order(c, nest, expected):
    concept, hypotheses = pair("N", PREFIXES, c)
    assert member(concept, nest(hypotheses)).answer is expected


def test_a_rational_threshold_only_approaches_an_irrational_one():
    concept, hypotheses = pair("R", "{ (-oo, a] : a in Q }", "(-oo, sqrt(2)]")
    families = (hypotheses, Algebra(hypotheses), Closure(hypotheses), Sigma(hypotheses))
    assert [member(concept, family).answer for family in families] == [False, False, True, True]


def test_the_tree_of_the_prefix_example_tests_the_limit():
    concept, hypotheses = pair("N", PREFIXES, "{0}")
    (split,) = trees.tests(tree_in(classify(concept, hypotheses).facts))
    assert [move.far for move in split.stump.ray.moves] == [True]
    assert [concept.domain.satisfies(split.formula, (x,)) for x in (0, 1, 10**50)] == [False, True, True]


def test_running_out_of_time_is_undecided_and_never_no():
    concept, hypotheses = pair("N", PREFIXES, "{0}")
    with time_limit(0):
        verdicts = [classify(concept, hypotheses), member(concept, Algebra(hypotheses))]
    assert [(v.answer, "time limit" in v.reason) for v in verdicts] == [(None, True)] * 2
