"""Limits along curves, boundaries that cannot be solved for a coordinate, and parameters that act by their ratios."""

import random
from fractions import Fraction

import pytest

from setalg import HypothesisClass, ask, classify
from setalg.subjects.membership import decide
from tests.support.reading import pair, rows

DISCS = "{ {(x,y) : (x-a)^2 + (y-b)^2 <= r} : a, b, r in R }"
RATIONAL_DISCS = "{ {(x,y) : (x-a)^2 + (y-b)^2 <= r^2} : a, b, r in Q }"
ELLIPSES = "{ {(x,y) : (x-a)^2/p^2 + (y-b)^2/q^2 <= 1} : a, b, p, q in R, p > 0, q > 0 }"
HALF_PLANES = "{ {(x,y) : a*x + b*y + t >= 0} : a, b, t in R }"
INTEGER = HALF_PLANES.replace("in R", "in Z")


@pytest.mark.parametrize(
    "row", [r for r in rows("nonlinear") if not r.get("stretch")], ids=lambda r: r["name"]
)
def test_the_case_file(row):
    if "question" in row:
        assert (
            ask(row["question"], **{name: row[name] for name in "XHc" if name in row}).answer is row["answer"]
        )
    else:
        assert decide.classify(*pair(**row), minimise=False).answer == row["case"]


@pytest.mark.parametrize("seed", range(6))
def test_the_discs_far_along_the_curve_agree_with_the_half_plane_on_a_grid(seed):
    rng = random.Random(seed)
    u, v, w, strict = rng.choice([-2, -1, 1, 2]), rng.randint(-2, 2), rng.randint(-3, 3), seed % 2
    half_plane = f"{{(x,y) : ({u})*x + ({v})*y {'<' if strict else '<='} {w}}}"
    tree = decide.tree_in(decide.classify(*pair("R^2", DISCS, half_plane), minimise=False).facts)
    ray = tree.test.stump.ray
    (move,) = ray.moves
    a, b, r = (start + added for start, added in zip(ray.values, move.added(Fraction(10**6)), strict=True))
    for x, y in ((x, y) for x in range(-4, 5) for y in range(-4, 5)):
        leaf = tree.yes if (x - a) ** 2 + (y - b) ** 2 <= r else tree.no
        assert leaf.label == (u * x + v * y <= w - strict)


@pytest.mark.parametrize(
    ("hypotheses", "concept", "question", "answer"),
    [
        (RATIONAL_DISCS, "{(x,y) : x + y >= 1}", "c in clos(H)", True),
        (ELLIPSES, "{(x,y) : y > x^2 + 1}", "c in clos(H)", True),
        ("{ {(x,y) : y >= a*x^3 + b} : a, b in R }", "{(x,y) : x >= 2}", "c in Alg(clos(H))", True),
        (INTEGER, "{(x,y) : y >= sqrt(2)*x + 1}", "c in clos(H)", True),
        (INTEGER, "{(x,y) : y >= sqrt(2)*x + 1}", "c in Alg(H)", False),
        (DISCS, "{(x,y) : x^3 + y^3 <= 3*x*y}", "c in Alg(clos(H))", False),
        (HALF_PLANES, "{(x,y) : x^5 + y^5 + x*y^2 + y <= 3}", "c in Alg(clos(H))", False),
        (HALF_PLANES, "{(x,y) : x^2 + y^2 <= 10^30}", "c in Alg(clos(H))", False),
    ],
)
def test_membership(hypotheses, concept, question, answer):
    assert ask(question, X="R^2", H=hypotheses, c=concept).answer is answer


def test_the_explanation_says_that_integer_parameters_were_rescaled():
    assert (
        "Only the ratios"
        in classify("{(x,y) : x^2 + y^2 <= 1}", HypothesisClass(INTEGER, domain="R^2")).explain()
    )
