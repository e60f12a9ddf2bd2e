"""VC dimension and growth, against brute force and against values that are known by argument."""

import math
import random
from itertools import combinations, permutations, product

import pytest

from setalg.api.saving import to_json
from setalg.kernel.certificate import check_json
from setalg.kernel.logic import budget
from setalg.language.reading import read_class, read_domain
from setalg.render.text import Style
from setalg.subjects.explanation import explain
from setalg.subjects.vc.bounds import bounds
from setalg.subjects.vc.decide import dimension_at_most, vc_dimension
from setalg.subjects.vc.growth import growth
from setalg.subjects.vc.shattering import dual_dimension, shatters

INTERVALS = "{ [a, b] : a, b in R }"
SIGNED = INTERVALS + " union { {x : x < a or x > b} : a, b in R }"
RECTANGLES = "{ [a, b] x [c, d] : a, b, c, d in R }"
STUMPS = " union ".join(f"{{ {{(x, y) : {test} t}} : t in R }}" for test in ("x <=", "x >", "y <=", "y >"))


def given(domain, text):
    return read_class(text, read_domain(domain))


def checked(verdict):
    """The answer, once its certificate has been saved, read back and put into words."""
    assert verdict.reason == ""
    facts = check_json(to_json(verdict.facts))
    assert [fact.statement for fact in facts] == [fact.statement for fact in verdict.facts]
    assert "Hypotheses(" not in Style().page(explain(facts)) + Style(latex=True).page(explain(facts))
    return verdict.answer


def brute_growth(sets, points, size):
    parts = combinations(points, min(size, len(points)))
    return max(len({frozenset(one) & frozenset(part) for one in sets}) for part in parts)


def brute_dimension(sets, points):
    return max((k for k in range(len(points) + 1) if brute_growth(sets, points, k) == 2**k), default=-1)


@pytest.mark.parametrize(
    ("domain", "text", "dimension"),
    [
        ("R", "{ {x : s*(x - t) > 0} : t in R, s in {-1, 1} }", 2),
        ("R", SIGNED, 3),
        ("R", "{ [a, a + 1] union [a + 2, oo) : a in R }", 3),
        ("Z", "{ {x : a <= x <= a + 10^30} : a in Z }", 2),
        ("R", "{ {x : a*x^3 + b*x^2 + c*x + d >= 0} : a, b, c, d in R }", 4),
        ("R^2", "{ [a, a + s] x [b, b + s] : a, b, s in R }", 3),
        ("R^2", "{ {(x, y) : a*x + b*y >= 0} : a, b in R }", 2),
        ("R^2", "{ {(x, y) : a*x + b*y >= c} : a, b, c in R, b > 0 }", 2),
        ("R^3", "{ {(x, y, z) : (x-a)^2 + (y-b)^2 + (z-c)^2 <= r^2} : a, b, c, r in R }", 4),
        ("R^2", "{ {(x, y) : sqrt((x-a)^2 + (y-b)^2) <= r} : a, b, r in R }", 3),
        ("R^2", "{ {(x, y) : a^2 <= x^2 + y^2 <= b^2} : a, b in R }", 2),
        ("R^2", "{ {(x, y) : (x-c)^2/a^2 + (y-d)^2/b^2 <= 1} : a, b, c, d in R, a > 0, b > 0 }", 4),
        ("R^2", "{ {(x, y) : a*x + b*y >= c and d*x + e*y >= f} : a, b, c, d, e, f in R }", 5),
        ("R^2", "{ {(x, y) : y == a*x + b or y == c*x + d} : a, b, c, d in R }", 5),
        ("{0,1}^3", "{ {(x, y, z) : (a*x + b*y + c*z) % 2 == 1} : a, b, c in Z }", 3),
        ("Z", "{ {x : (x - a) % 7 <= b} : a, b in Z }", 3),
        ("{1..30}", "{ {x : x % n == 0} : n in N+ }", 3),
        ("N+", "{ {x : n divides x} : n in N+ }", math.inf),
        ("N", "{ {x : floor(x/n) % 3 != 0} : n in N+ }", math.inf),
        ("R", "{ A subset X : A is finite }", math.inf),
        ("{1..10^9}", "{ A subset X : |A| == 10^6 }", 10**6),
        ("N", "{ A subset X : |A| <= 2 } union {X}", 3),
        ("N", "{ {n} : n in N, n < 0 }", -1),
        ("N", "{X}", 0),
    ],
)
def test_dimension_is_the_known_one(domain, text, dimension):
    assert checked(vc_dimension(given(domain, text))) == dimension


@pytest.mark.parametrize(
    ("domain", "text", "size", "count"),
    [
        ("R", INTERVALS, 0, 1),
        ("R", INTERVALS, 10**6, math.comb(10**6 + 1, 2) + 1),
        ("R", SIGNED, 40, 40 * 40 - 40 + 2),
        ("{1..3}", "{ {a..b} : a, b in N }", 5, 7),
        ("R", "{ [a, a + 1] : a in R }", 4, 8),
        ("R^2", "{ {(x, y) : a*x + b*y >= 0} : a, b in R }", 5, 11),
        ("R^3", "{ {(x, y, z) : a*x + b*y + c*z >= d} : a, b, c, d in R }", 6, 2 * (1 + 5 + 10 + 10)),
        ("R^2", "{ {(x, y) : (x-a)^2 + (y-b)^2 <= r^2} : a, b, r in R }", 4, 15),
        ("R^2", STUMPS, 6, 4 * 5 + 2),
        ("Z", "{ {x : x % 5 == r} : r in Z }", 20, 6),
        ("N", "{ A subset X : |A| <= 2 }", 1000, 1 + 1000 + math.comb(1000, 2)),
        ("N", "{ {n} : n in N, n < 0 }", 2, 0),
    ],
)
def test_growth_is_the_known_one(domain, text, size, count):
    assert checked(growth(given(domain, text), size)) == count


def test_growth_of_rectangles_is_that_of_the_best_order_of_five_points():
    spans = list(combinations(range(6), 2))
    best = max(
        len(
            {
                frozenset(x for x in range(a, b) if c <= order[x] < d)
                for (a, b), (c, d) in product(spans, spans)
            }
        )
        for order in permutations(range(5))
    )
    assert growth(given("R^2", RECTANGLES), 5).answer == best < 31


@pytest.mark.parametrize("seed", range(15))
def test_listed_classes_agree_with_brute_force(seed):
    chance, points = random.Random(seed), range(7)
    sets = [[x for x in points if chance.random() < 0.45] for _ in range(chance.randint(1, 30))]
    hypotheses = given("{0..6}", "{" + ", ".join("{" + ", ".join(map(str, one)) + "}" for one in sets) + "}")
    size, part = chance.randint(0, 8), chance.sample(points, 3)
    assert checked(vc_dimension(hypotheses)) == brute_dimension(sets, points)
    assert checked(growth(hypotheses, size)) == brute_growth(sets, points, size)
    assert checked(shatters(hypotheses, [(x,) for x in part])) == (brute_growth(sets, part, 3) == 8)


@pytest.mark.parametrize("seed", range(10))
def test_random_formulas_on_few_points_agree_with_brute_force(seed):
    chance, points = random.Random(seed), range(6)

    def atom():
        side = f"{chance.choice([1, 2, -1])}*x + {chance.choice('ab')}"
        return chance.choice(
            [f"({side}) % {chance.randint(2, 3)} == 0", f"{side} <= 0", f"{side} >= 2", f"{side} == 1"]
        )

    condition = f"({atom()} {chance.choice(['and', 'or'])} {atom()}) {chance.choice(['and', 'or'])} {atom()}"
    test = eval(f"lambda x, a, b: {condition}")
    # Past ±13 no comparison changes any more, and six more values show every remainder.
    sets = {tuple(x for x in points if test(x, a, b)) for a, b in product(range(-20, 21), repeat=2)}
    hypotheses = given("{0..5}", f"{{ {{x : {condition}}} : a, b in Z }}")
    assert vc_dimension(hypotheses).answer == brute_dimension(sets, points)
    assert growth(hypotheses, 4).answer == brute_growth(sets, points, 4)


@pytest.mark.parametrize("sizes", [(0,), (6,), (3,), (1, 5), (0, 1, 5, 6), (2, 3, 4), (0, 2, 4, 6)])
def test_subsets_by_size_agree_with_brute_force(sizes):
    points = range(6)
    sets = [one for size in sizes for one in combinations(points, size)]
    hypotheses = given("{0..5}", f"{{ A subset X : {' or '.join(f'|A| == {size}' for size in sizes)} }}")
    assert checked(vc_dimension(hypotheses)) == brute_dimension(sets, points)
    assert [growth(hypotheses, m).answer for m in range(8)] == [
        brute_growth(sets, points, m) for m in range(8)
    ]
    assert checked(shatters(hypotheses, [(0,), (4,)])) == (brute_growth(sets, [0, 4], 2) == 4)


def test_an_open_gap_is_reported_as_bounds():
    lenses = "{ {(x, y) : (x-a)^2 + (y-b)^2 <= r and (x-c)^2 + (y-d)^2 <= s} : a, b, c, d, r, s in R }"
    verdict = budget.attempt(lambda: vc_dimension(given("R^2", lenses)), budget.SECOND // 3)
    low, high = bounds(verdict.facts)
    assert verdict.answer is None and verdict.reason
    assert 3 <= low < high < 30
    assert checked(dimension_at_most(given("R^2", lenses), 2)) is False
    assert checked(dimension_at_most(given("R^2", lenses), 30)) is True


def test_a_function_that_cannot_be_evaluated_is_undecided_with_its_name():
    verdict = vc_dimension(given("Q", "{ {x : tan(w*x) >= 0} : w in Q }"))
    assert verdict.answer is None
    assert "tan" in verdict.reason


def test_the_dual_of_coordinates_has_exponentially_larger_dimension():
    verdict = dual_dimension(
        given("{0,1}^3", "{ {(x,y,z) : x == 1}, {(x,y,z) : y == 1}, {(x,y,z) : z == 1} }")
    )
    assert checked(verdict) == 3
    assert (verdict.facts[-1].rule.name, verdict.facts[-1].statement.value) == ("assouad", 2 ** (1 + 1) - 1)
