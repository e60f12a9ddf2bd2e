"""Least depths that counting settles, against a search over all trees and against closed forms."""

import random

import pytest

from setalg import ask
from setalg.kernel.rules.membership.depth import perfect_tree

INTERVALS, THRESHOLDS = "{ {a..b} : a, b in Z }", "{ {x : x >= a} : a in Z }"
SIZE = 15
MASKS = {
    INTERVALS: frozenset((1 << high) - (1 << low) for high in range(SIZE + 1) for low in range(high)),
    THRESHOLDS: frozenset((1 << SIZE) - (1 << low) for low in range(SIZE)),
}


@pytest.mark.parametrize("hypotheses", MASKS)
@pytest.mark.parametrize("seed", range(4))
def test_the_depth_on_a_line_is_that_of_a_search_over_all_trees(hypotheses, seed):
    positive = random.Random(seed).getrandbits(SIZE - 1)
    concept = str({at for at in range(SIZE) if positive >> at & 1})
    least = next(d for d in range(9) if perfect_tree((1 << SIZE) - 1, positive, MASKS[hypotheses], d))
    assert ask("depth(c, H)", X="N", H=hypotheses, c=concept).answer == least


@pytest.mark.parametrize(
    ("domain", "hypotheses", "concept", "least"),
    [
        ("N", INTERVALS, "{x : 10 <= x < 1010 and x % 10 <= 3}", 7),
        ("N", THRESHOLDS, "{x : x < 10^6 and x is odd}", 20),
        ("Z", "{ {a..b} union {c..d} : a, b, c, d in Z }", "{x : 0 <= x < 600 and x % 10 <= 3}", 5),
        ("R", "{ [a, b) : a, b in R }", "{x : 0 <= x < 40 and floor(x) is even}", 5),
        ("Q", "{ {x : x >= a} : a in Q } union { {x : x > a} : a in Q }", "{1, 2, 3, 4, 5}", 4),
        ("N", "{ {a} : a in N }", "{1..200}", 200),
        ("N", "{ {a, b} : a, b in N }", "N - {1..99}", 50),
        ("Z^2", "{ {(a, b)} : a, b in Z }", "{1..10} × {1..10}", 100),
    ],
)
def test_a_large_depth_is_found_and_checked(domain, hypotheses, concept, least):
    verdict = ask("depth(c, H)", X=domain, H=hypotheses, c=concept)
    assert (verdict.answer, verdict.checked) == (least, True)
