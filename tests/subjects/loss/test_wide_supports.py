"""Wide supports, games on infinite domains, and classes beyond linear conditions, against known values."""

import itertools
import random
import re
from fractions import Fraction

import pytest

import setalg
from setalg import HypothesisClass, InputError, Tree, ask, check, depth, game, majority_tree
from setalg.subjects.loss.matrix_game import solve_game

PREFIXES = HypothesisClass("{ {0..n} : n in N }", domain="N")


@pytest.mark.parametrize(
    ("size", "wrong", "expected"), [(1000, 10, 2), (140, 13, 2), (140, 14, 1), (140, 56, 0)]
)
def test_a_wide_support_needs_the_depth_that_its_runs_give(size, wrong, expected):
    # The runs hold 10%, 60% and 30% of the points. One threshold gives up the first, and a leaf the last too.
    concept = f"{{{size // 10 + 1}..{7 * size // 10}}}"
    verdict = depth.decide(concept, PREFIXES, Fraction(wrong, size), f"uniform({{1..{size}}})")
    assert (verdict.answer, verdict.checked) == (expected, True)


def test_a_heavy_tail_is_met_by_a_stump_far_along_its_limit():
    assert depth({0}, "{ {1..n} : n >= 1 }", 1e-6, "{x -> 1/((x+1)*(x+2)) : x in N}", domain="N") == 1


@pytest.mark.parametrize(
    ("domain", "hypotheses", "concept", "edge"),
    [
        # A threshold errs on one of three alternating labels, and an interval on one of four.
        ("R", "{ {x : x >= a} : a in R }", "[3, 7]", Fraction(1, 6)),
        ("N", "{ {1..n} : n >= 1 }", "{0, 5}", Fraction(1, 6)),
        ("Z", "{ {a..b} : a, b in Z }", "{x : x >= 0 or x = -5}", Fraction(1, 4)),
        ("N", "{ {1..n} : n >= 1 }", "{0}", Fraction(1, 2)),
    ],
)
def test_a_best_mixture_may_need_limits(domain, hypotheses, concept, edge):
    solved = game(concept, hypotheses, 1, domain=domain)
    assert (solved.edge, solved.checked) == (edge, True)
    assert majority_tree(concept, hypotheses, 1, domain=domain).to_set() == setalg.Set(concept, domain)


def test_a_game_whose_value_has_a_long_denominator_is_solved_exactly():
    pytest.importorskip("highspy")
    chance, size = random.Random(0), 90
    columns = [chance.getrandbits(size) for _ in range(size)]
    value, masses, shares = solve_game(columns, size)
    assert value.denominator > 10**6
    assert value == min(sum(m for row, m in enumerate(masses) if column >> row & 1) for column in columns)
    assert value == max(
        sum(s for s, c in zip(shares, columns, strict=True) if c >> row & 1) for row in range(size)
    )


def test_the_disc_has_a_hard_distribution_for_half_planes():
    planes = HypothesisClass("{ {(x, y) : a*x + b*y <= t} : a, b, t in R }", domain="R^2")
    disc = "{(x, y) : x^2 + y^2 <= 1}"
    assert setalg.least_error(disc, planes, 1, setalg.hard_distribution(disc, planes, 1, 0.25)) > 0.25


def test_the_formula_that_is_shown_has_the_size_and_gives_the_concept():
    thresholds = HypothesisClass("{ {x : x >= a} : a in Z }", domain="{0..4}")
    verdict = setalg.formula_size.decide({1, 3}, thresholds)
    formula = re.search(r"formula is (.*), where", verdict.explain())[1]
    tests = dict(re.findall(r"(h\d) = (.*)", verdict.explain()))
    assert len(re.findall("∪|∩|complement", formula)) == verdict.answer == 5
    assert Tree.from_formula(formula, domain="{0..4}", **tests).to_set() == {1, 3}


@pytest.mark.parametrize(
    ("domain", "hypotheses", "question", "answer"),
    [
        ("R", "{ {x : sin(w*x) >= 0} : w in R }", "VC(H)", float("inf")),
        ("N+", "{ {x : cos(2*pi*w*x + b) < 0} : w, b in R, w > 0 }", "growth(H, 20)", 2**20),
        ("N+", "{ {x : n divides x} : n in N+ }", "growth(H, 4)", 16),
        (
            "R^2",
            "{ {(x,y) : x >= a and y >= b and c*x + d*y <= e} : a,b,c,d,e in R, c > 0, d > 0 }",
            "VC(H)",
            4,
        ),
        ("R", "{ [a, b] : a, b in R }", "VC(H) >= -5", True),
    ],
)
def test_textbook_classes_have_their_known_values(domain, hypotheses, question, answer):
    verdict = ask(question, X=domain, H=hypotheses)
    assert (verdict.answer, verdict.checked) == (answer, True)
    assert check(verdict.certificate)


def test_a_wave_that_only_shifts_is_not_taken_for_a_shattering_one():
    assert ask("VC(H)", X="R", H="{ {x : sin(x + w) >= 0} : w in R }").answer in (None, 2)


def test_a_float_means_the_simple_fraction_that_rounds_to_it():
    thirds = dict.fromkeys(range(3), 1 / 3)
    assert depth({0}, PREFIXES, 1 / 3, thirds) == 0
    assert depth({0}, PREFIXES, 0.3333, thirds) == 1
    assert setalg.fit({"x": [0, 1, 2], "y": [1, 0, 0]}, "y", error=1 / 3).depth == 0


def test_a_distribution_moves_to_the_domain_of_the_class_if_it_fits():
    small = HypothesisClass([{0}], domain=range(2))
    assert depth({0}, small, 0, setalg.uniform({0, 1})) == 1
    with pytest.raises(InputError, match="outside X"):
        depth({0}, small, 0, setalg.uniform({0, 9}))


def test_a_list_keeps_its_repeats_as_a_sample():
    assert setalg.is_representative([0, 0, 0, 1], PREFIXES, 0.01, {0: 0.75, 1: 0.25})
    assert not setalg.is_representative({0, 1}, PREFIXES, 0.01, {0: 0.75, 1: 0.25})


def test_a_rate_or_a_formula_that_gives_no_number_is_bad_input():
    with pytest.raises(InputError, match="a rate gives a depth"):
        setalg.defeat("N+", "{ {i} : i >= 1 }", lambda _: None, domain="N")
    with pytest.raises(InputError, match="must be a rational"):
        setalg.growth_table(PREFIXES, 1).first_failure(lambda _: None)


def test_an_instance_may_be_given_as_python_values():
    outcomes = setalg.verify("ia-theorem-8", X=range(4), H=[{0}, {1, 2}], c={1})
    assert [outcome.shown[:6] for outcome in outcomes] == ["case 1"]


@pytest.mark.parametrize("seed", range(4))
def test_the_dimension_and_growth_of_a_listed_class_are_those_of_a_plain_search(seed):
    chance = random.Random(seed)
    sets = [{at for at in range(7) if chance.random() < 0.4} for _ in range(6 + 12 * seed)]
    most = [
        max(
            len({frozenset(one.intersection(part)) for one in sets})
            for part in itertools.combinations(range(7), m)
        )
        for m in range(8)
    ]
    listed = HypothesisClass(sets, domain=range(7))
    assert [setalg.growth(listed, m) for m in range(8)] == most
    assert setalg.VC(listed) == max(m for m in range(8) if most[m] == 2**m)


def test_an_error_that_is_only_approached_is_said_to_be_so():
    verdict = setalg.least_error.decide({0}, "{ {1..n} : n >= 1 }", 1, "{x -> 2^-(x+1) : x in N}", domain="N")
    assert verdict.answer is None and verdict.bounds[0] == 0 and "tend to 0" in verdict.reason


def test_the_bound_for_prefixes_is_explained_by_labellings_that_never_occur():
    assert "from left to right" in setalg.VC.decide(PREFIXES).explain()
