"""Real domains, polynomials, sequences and infinite VC dimension. Each expected value is known by argument."""

import math
import random
from fractions import Fraction
from itertools import product

import pytest

from setalg.api.saving import to_json
from setalg.kernel.certificate import check_json
from setalg.kernel.rules.membership.trichotomy import Member
from setalg.kernel.values import tree as trees
from setalg.kernel.values.family import Algebra, Closure, Sigma
from setalg.render.text import Style
from setalg.subjects.explanation import explain
from setalg.subjects.membership.decide import classify, member, tree_in
from tests.support.reading import pair

HALF_PLANES = "{ {(x,y) : a*x + b*y + c >= 0} : a, b, c in R }"
RATIONAL = HALF_PLANES.replace("in R", "in Q")
UNIT_NORMALS = "{ {(x,y) : a*x + b*y <= c} : a, b, c in R, a^2 + b^2 = 1 }"
SLOPES = "{ {(x,y) : y >= m*x + b} : m, b in R }"
CONCENTRIC = "{ {(x,y) : x^2 + y^2 <= r^2} : r in R, r > 0 }"
DISCS = "{ {(x,y) : (x-a)^2 + (y-b)^2 <= r^2} : a, b, r in R, r > 0 }"
DISC, TRIANGLE = "{(x,y) : x^2 + y^2 <= 1}", "{(x,y) : x >= 0 and y >= 0 and x + y <= 1}"
BALL = "{(x,y,z) : x^2 + y^2 + z^2 <= 1}"
POINTS, FINITE = "{ {a} : a in R }", "{ A subset X : A is finite }"
MULTIPLES, NESTED = "{ {x : n divides x} : n in N+ }", "{ [0, 1 - 1/n] : n in N+ }"
ODD_EVEN = "{ (1/2 - 1/(2n), 1 + 1/(2n)) : n in N+, n % 2 == 1 } union { (1/(2n), 3/4 - 1/(2n)) : n in N+, n % 2 == 0 }"

# The domain, the class, the concept, the case, and whether the concept is in Alg(H).
CASES = {
    "disc, one axis": ("R^2", "{ {(x,y) : y >= b} : b in R }", DISC, 1, False),
    "disc, half-planes": ("R^2", HALF_PLANES, DISC, 2, False),
    "disc, unit normals": ("R^2", UNIT_NORMALS, DISC, 2, False),
    "disc with no rational point on its circle": ("Q^2", RATIONAL, "{(x,y) : x^2 + y^2 <= 3}", 2, False),
    "ellipse": ("R^2", RATIONAL, "{(x,y) : x^2/4 + y^2/3 <= 1}", 2, False),
    "parabola": ("R^2", HALF_PLANES, "{(x,y) : y >= x^2}", 2, False),
    "triangle": ("R^2", HALF_PLANES, TRIANGLE, 3, True),
    "triangle with a vertical side": ("R^2", SLOPES, TRIANGLE, 3, False),
    "two quadrants": ("R^2", HALF_PLANES, "{(x,y) : x*y >= 0}", 3, True),
    "closed ring": ("R^2", CONCENTRIC, "{(x,y) : 1 <= x^2 + y^2 <= 2}", 3, False),
    "half-open ring": ("R^2", CONCENTRIC, "{(x,y) : 1 < x^2 + y^2 <= 2}", 3, True),
    "ellipse, concentric discs": ("R^2", CONCENTRIC, "{(x,y) : x^2 + 4y^2 <= 1}", 1, False),
    "lens": ("R^2", DISCS, "{(x,y) : x^2 + y^2 <= 1 and (x-1)^2 + y^2 <= 2}", 3, True),
    "ball, one axis": ("R^3", "{ {(x,y,z) : z >= b} : b in R }", BALL, 1, False),
    "ball, half-spaces": ("R^3", "{ {(x,y,z) : a*x + b*y + c*z >= d} : a, b, c, d in R }", BALL, 2, False),
    "irrational half-plane": ("R^2", RATIONAL, "{(x,y) : x + y >= sqrt(2)}", 3, False),
    "circle, points": ("R^2", "{ {(a,b)} : a, b in R }", "{(x,y) : x^2 + y^2 = 1}", 1, False),
    "real interval, points": ("R", POINTS, "[0,1]", 1, False),
    "rational interval, points": ("Q", "{ {a} : a in Q }", "[0,1]", 2, False),
    "integers, points": ("R", POINTS, "Z", 2, False),
    "rationals, points": ("R", POINTS, "Q", 2, False),
    "rationals, intervals": ("R", "{ (a,b) : a, b in R }", "Q", 2, False),
    "half-line, mirrored": ("R", f"{{ [-r,r] : r in R }} union {POINTS}", "(0,oo)", 1, False),
    "steps": ("R", "{ [a,b] : a, b in Q }", "union({ [2k,2k+1] : k in Z })", 2, False),
    "diagonal": ("[0,1]^2", "{ [a,b] x [c,d] : a, b, c, d in R }", "{(x,y) : x = y}", 2, False),
    "between two ends": ("R", NESTED, "[0,1/3]", 1, False),
    "up to the limit": ("R", NESTED, "(1/2,1)", 3, False),
    "harmonic parts": ("R", "{ (1/(n+1), 1/n] : n in N+ }", "(0,1]", 2, False),
    "evens, finite sets": ("N", FINITE, "{2k : k in N}", 3, False),
    "cofinite, finite sets": ("N", FINITE, "{x : x > 5}", 3, True),
    "real interval, finite sets": ("R", FINITE, "[0,1]", 1, False),
    "evens, small sets": ("N", "{ A subset X : size(A) <= 20 }", "{2k : k in N}", 2, False),
    "middling subsets": ("{1..100}", "{ A subset X : 20 <= size(A) <= 80 }", "{1}", 3, True),
    "a point, multiples": ("N+", MULTIPLES, "{5}", 2, False),
    "a residue, multiples": ("N+", MULTIPLES, "{x : x % 3 == 1}", 2, False),
    "two moduli": ("N+", MULTIPLES, "{x : x % 6 == 0 and x % 4 != 0}", 3, True),
    "signs, multiples": ("Z", MULTIPLES, "{x : x > 0}", 1, False),
    "primes, residues": ("N", "{ {x : x % 3 == r} : r in {0..2} }", "{x : x is prime}", 1, False),
}


def assert_survives_saving(facts):
    assert [fact.statement for fact in check_json(to_json(facts))] == [fact.statement for fact in facts]
    for latex in (False, True):
        assert "#" not in Style(latex=latex).page(explain(facts))


@pytest.mark.parametrize("name", CASES)
def test_the_case_is_right_and_its_certificate_stands_alone(name):
    *problem, case, in_algebra = CASES[name]
    concept, hypotheses = pair(*problem)
    verdict = classify(concept, hypotheses, minimise=False)
    assert verdict.answer == case
    statements = [fact.statement for fact in verdict.facts]
    assert Member(concept, Algebra(hypotheses), in_algebra) in statements
    assert Member(concept, Sigma(hypotheses), case > 1) in statements
    assert_survives_saving(verdict.facts)


def itself(hypotheses):
    return hypotheses


@pytest.mark.parametrize(
    ("domain", "hypotheses", "concept", "family", "expected"),
    [
        ("R^2", RATIONAL, "{(x,y) : x + y >= sqrt(2)}", Closure, True),
        ("R^2", RATIONAL, "{(x,y) : x + y >= sqrt(2)}", itself, False),
        ("R^2", HALF_PLANES, "{(x,y) : x + y >= sqrt(2)}", itself, True),
        ("R^2", HALF_PLANES, DISC, Closure, False),
        ("R^2", HALF_PLANES, TRIANGLE, lambda h: Algebra(h, 2), False),
        ("R^2", DISCS, "{(x,y) : y > 0}", Closure, True),
        ("R", "{ [a,b] : a, b in R }", "{x : x^2 <= 2}", itself, True),
        ("R", POINTS, "R minus Q", Sigma, True),
        ("R", NESTED, "[0,1)", Closure, True),
        ("R", NESTED, "[0,1)", itself, False),
        ("R", NESTED, "[0,1]", Closure, False),
        ("R", NESTED, "[0,0.999999]", itself, True),
        ("R", "{ (0,1/n) : n in N+ }", "{}", itself, False),
        ("R", ODD_EVEN, "(0,1]", Closure, False),
        ("R", ODD_EVEN, "[1/2,1]", Closure, True),
        ("R", "{ {1/k : k in {1..n}} : n in N+ }", "{1/k : k in N+}", Closure, True),
        ("N", MULTIPLES, "{0}", Closure, True),
        ("N+", "{ {(n+1)*k : k in N+} : n in N+ }", "{x : x >= 2}", Sigma, True),
        ("N", FINITE, "{x : x is prime}", Closure, True),
        ("N", FINITE, "{2k : k in N}", itself, False),
        ("N", "{ {a..b} : a, b in N }", "{x : x is prime}", Sigma, True),
    ],
)
def test_membership(domain, hypotheses, concept, family, expected):
    concept, hypotheses = pair(domain, hypotheses, concept)
    verdict = member(concept, family(hypotheses), minimise=False)
    assert verdict.answer is expected
    assert_survives_saving(verdict.facts)


@pytest.mark.parametrize("margin", ["1", "0.25", "0.01"])
def test_a_margin_leaves_room_for_a_rational_polygon_with_few_sides(margin):
    domain = f"{{(x,y) in R^2 : x^2 + y^2 <= 1 or x^2 + y^2 > (1 + {margin})^2}}"
    concept, hypotheses = pair(domain, RATIONAL, DISC)
    tree = tree_in(classify(concept, hypotheses, minimise=False).facts)
    sides = [split.stump.ray.values for split in trees.tests(tree)]
    assert len(sides) <= math.ceil(math.pi / math.acos(1 / (1 + float(margin)))) + 1
    assert all(c * c >= a * a + b * b and Fraction(c) > 0 for a, b, c in sides)


def test_an_unsupported_function_is_named():
    verdict = classify(*pair("R", "{ (-oo,a] : a in R }", "{x : sin(x) > 0}"))
    assert verdict.answer is None
    assert "the concept uses sin" in verdict.reason


def either(point, conditions):
    return f"{{{point} : {' or '.join(conditions)}}}"


def cell(variable, at):
    """Cell `at` of the line cut at 1 and 2: three open intervals, and the two points between them."""
    return (
        f"{variable} < 1",
        f"{variable} = 1",
        f"1 < {variable} < 2",
        f"{variable} = 2",
        f"{variable} > 2",
    )[at]


def expected_against_points(cells, count, is_point):
    """With singletons on ℝᵏ: a tree if one side is finite, and otherwise two uncountable sides."""
    rest = set(range(count)) - set(cells)
    return 3 if all(map(is_point, cells)) or all(map(is_point, rest)) else 1


@pytest.mark.parametrize("seed", range(6))
def test_unions_of_cells_of_the_line_against_singletons(seed):
    rng = random.Random(seed)
    cells = rng.sample(range(5), rng.randint(1, 4))
    concept = either("x", (cell("x", at) for at in cells))
    verdict = classify(*pair("R", POINTS, concept), minimise=False)
    assert verdict.answer == expected_against_points(cells, 5, lambda at: at % 2 == 1)


@pytest.mark.parametrize("seed", range(6))
def test_unions_of_rings_against_closed_concentric_discs(seed):
    """A closed disc's radius can stop at a circle from outside only, so Alg(H) cannot cut just inside one."""
    rng = random.Random(seed)
    cells = rng.sample(range(5), rng.randint(1, 4))
    concept, hypotheses = pair("R^2", CONCENTRIC, either("(x,y)", (cell("x^2 + y^2", at) for at in cells)))
    verdict = classify(concept, hypotheses, minimise=False)
    exact = all((at in cells) == (at - 1 in cells) for at in (1, 3))
    assert verdict.answer == 3
    assert Member(concept, Algebra(hypotheses), exact) in [fact.statement for fact in verdict.facts]


@pytest.mark.parametrize("seed", range(6))
def test_the_tree_for_cells_of_the_plane_agrees_with_them_on_a_grid(seed):
    rng = random.Random(seed)
    lines = [(rng.randint(-2, 2), rng.randint(1, 2), rng.randint(-2, 2)) for _ in range(2)]
    signs = rng.sample(list(product((-1, 0, 1), repeat=2)), 3)
    relation = {-1: "<", 0: "=", 1: ">"}
    parts = (
        " and ".join(
            f"({a})*x + {b}*y + ({c}) {relation[s]} 0" for (a, b, c), s in zip(lines, row, strict=True)
        )
        for row in signs
    )
    concept, hypotheses = pair("R^2", HALF_PLANES, either("(x,y)", parts))
    tree = tree_in(classify(concept, hypotheses, minimise=False).facts)
    for x, y in product([Fraction(k, 2) for k in range(-6, 7)], repeat=2):

        def passes(split, x=x, y=y):
            a, b, c = split.stump.ray.values
            return a * x + b * y + c >= 0

        values = [a * x + b * y + c for a, b, c in lines]
        assert trees.label(tree, passes) == (tuple((v > 0) - (v < 0) for v in values) in signs)
