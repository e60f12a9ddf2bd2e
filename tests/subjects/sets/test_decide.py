"""Set questions with known answers."""

from __future__ import annotations

import math
from fractions import Fraction
from itertools import islice

import pytest

from setalg.errors import InputError
from setalg.kernel.logic.terms import sqrt
from setalg.kernel.values.domain import listing
from setalg.kernel.values.operations import difference, intersection, product, union
from setalg.language.printing import show
from setalg.language.reading import read_class, read_domain, read_set
from setalg.solve.iteration import members
from setalg.subjects.sets.decide import contains, empty, equal, extreme, limit, related, simplified, witness
from setalg.subjects.sets.size import finite, size

P, M = 10**9 + 7, 10**9


def read(domain, text):
    return read_set(text, read_domain(domain))


@pytest.mark.parametrize(
    ("domain", "left", "relation", "right", "answer", "point"),
    [
        ("N", "{2k : k in N}", "=", "N minus {2k+1 : k in N}", True, None),
        ("N", "{2k : k in N}", "=", "{4k : k in N}", False, (2,)),
        ("Z", "{x : x < -10^30}", "<=", "{x : x % 2 == 1}", False, (-(10**30) - 2,)),
        ("Z", "{6k : k in Z}", "<", "{3k : k in Z}", True, (3,)),
        ("Z", "[1,2] union [3,4)", "<", "{1..3}", False, None),
        ("Z", "{1..4}", "<", "{1..3}", False, (4,)),
        ("R", "[-5,10]", "<=", "[-9,1] union [8,10]", False, (2,)),
        ("R", "(0.3, 0.4)", "=", "{}", False, (Fraction(1, 3),)),
        ("R", "{x : x^2 == 2}", "<=", "(-oo, 1]", False, (sqrt(2),)),
        ("R", "N+ minus ([0,1] union [2,3])", "=", "{x in N : x >= 4}", True, None),
        ("R", "union({ [2k,2k+1] : k in Z })", "=", "{x : x % 2 <= 1}", True, None),
        ("R", "{6k : k in Z}", "<", "{x : x % 3 == 0}", True, (3,)),
        ("R", "Z", "<", "Q", True, (Fraction(1, 2),)),
        ("R", "(R minus Q) union Q", "=", "R", True, None),
        ("R", "[0, 1]", "<=", "Q", False, (sqrt(2) / 10,)),
        ("R", "R", "<=", "Q", False, (sqrt(2),)),
        ("Q", "{x : x^2 == 2}", "=", "{}", True, None),
        ("N^2", "{(x,y) : x <= y}", "<=", "{(x,y) : x < y + 1 and y < 3}", False, (0, 3)),
        ("{a, b, c}", "{a, b}", "=", "complement({b, c})", False, (1,)),
    ],
)
def test_sets_compare_by_meaning_with_the_simplest_witness(domain, left, relation, right, answer, point):
    verdict = related(read(domain, left), relation, read(domain, right))
    assert (verdict.answer, witness(verdict.facts)) == (answer, point)


@pytest.mark.parametrize(
    ("domain", "text", "point", "answer"),
    [
        ("N", "N", -1, False),
        ("N", "N", Fraction(1, 2), False),
        ("R", "union({ [2k,2k+1] : k in Z })", Fraction(1, 2), True),
        ("R", "Q", sqrt(2), False),
        ("Z", "{k^2 : k in Z}", 49, True),
        ("Z", "{k^2 : k in Z}", 50, False),
        ("R", "{x : sin(x) > 0}", 7, None),
    ],
)
def test_membership_of_a_point(domain, text, point, answer):
    assert contains(read(domain, text), (point,)).answer is answer


@pytest.mark.parametrize(
    ("domain", "text", "count"),
    [
        ("Z", f"{{x in {{1..{P * M}}} : x % {P} == 1 or x % {M} == 2}}", P + M - 1),
        ("Z", f"{{x in {{1..{7 * M}}} : x % {M} < 500 and x % 7 != 1}}", 500 * 6),
        (
            "N",
            "{x in {1..30030*10^20} : x%2 != 0 and x%3 != 0 and x%5 != 0 and x%7 != 0 and x%11 != 0}",
            480 * 13 * 10**20,
        ),
        ("N", "{x : x // 10^9 == 3}", 10**9),
        ("N", "{x : x <= 10^3000}", 10**3000 + 1),
        ("Z", "{x : x % 2 == 0 and x < 0}", math.inf),
        ("Z", "{k^2 : k in Z}", math.inf),
        ("Z", "{k^2 : k in {-3..3}}", 4),
        ("Q", "(0, 10^-9)", math.inf),
        ("R", "{x in [0, 10^20] : x % 5 == 3}", 2 * 10**19),
        ("R", "{x : x^2 == 2} union {5}", 3),
        ("R", "Z intersect [0.2, 0.8]", 0),
        ("R", "{1/k : k in N+}", math.inf),
        ("Z^2", "({1..10^9} x {1..10^9}) minus ({5..10^6} x {0..77})", 10**18 - (10**6 - 4) * 77),
        ("N^2", "{(x, y) : x + y <= 10^9}", math.comb(10**9 + 2, 2)),
        ("Z^2", "{(x, y) : x^2 + y^2 == 25}", 12),
        ("Z^2", "{(x, y) : y == x^2}", math.inf),
        ("R^2", "{(x, y) : x + y == 1 and x - y == 1/3}", 1),
        ("R^2", "{(x, y) : x^2 + y^2 == 1}", math.inf),
        ("{0,1}^20", "X", 2**20),
        ("{a, b, c} x {1..4}", "{(s, n) : s != a or n == 1}", 9),
    ],
    ids=lambda value: str(value)[:30] if isinstance(value, str) else "",
)
def test_size_is_exact(domain, text, count):
    assert size(read(domain, text)).answer == count


def test_long_lists_in_an_infinite_domain_are_evaluated():
    naturals, first, second = read_domain("N"), set(range(0, 9000, 7)), {k * k for k in range(90)}
    left, right = (listing(naturals, ((value,) for value in values)) for values in (first, second))
    assert related(intersection(left, right), "<", left).answer
    assert witness(related(right, "<=", left).facts) == (1,)
    assert related(read("N", "{0, 7} union {x : 14 <= x < 15}"), "<=", left).answer
    assert size(difference(read("N", "{0..10^9}"), union(left, right))).answer == 10**9 + 1 - len(
        first | second
    )


def test_a_set_too_large_to_count_is_still_known_to_be_finite():
    assert finite(read("N^3", "{(x, y, z) : x + y + z <= 10^9}")).answer is True


@pytest.mark.parametrize(
    ("domain", "text", "least", "greatest"),
    [
        ("Z", "{x : 10^20 < x < 10^21 and x % 10 == 3}", (10**20 + 3,), (10**21 - 7,)),
        ("R", "{x : x^2 <= 2}", (-sqrt(2),), (sqrt(2),)),
        ("Q^2", "{(x, y) : 1/2 <= x <= y <= 1}", (Fraction(1, 2), Fraction(1, 2)), (1, 1)),
    ],
)
def test_least_and_greatest_points(domain, text, least, greatest):
    subset = read(domain, text)
    assert (extreme(subset).answer, extreme(subset, greatest=True).answer) == (least, greatest)


@pytest.mark.parametrize(
    ("domain", "text"), [("N", "{}"), ("Z", "Z"), ("R", "(0, 1]"), ("Q", "[sqrt(2), 2]")]
)
def test_a_set_without_a_least_point_says_so(domain, text):
    with pytest.raises(InputError, match="no least element"):
        extreme(read(domain, text))


@pytest.mark.parametrize(
    ("domain", "text", "wanted"),
    [
        ("Z", "Z", [(-7,), (7,)]),
        ("Z", "{x : x < -10^30}", [(-(10**30) - 5,)]),
        ("N^2", "{(x, y) : y == 10^12 or x == 10^12}", [(4, 10**12), (10**12, 3)]),
        ("Z^2", "X", [(-3, 2), (3, -3)]),
        ("Q", "Q", [(Fraction(-2, 3),), (4,)]),
        ("R", "{k/2 : k in N}", [(Fraction(7, 2),)]),
        ("R", "{1/k : k in N+}", [(Fraction(1, 9),)]),
        ("R^2", "Z x N", [(-2, 1)]),
    ],
)
def test_iteration_reaches_every_member_once(domain, text, wanted):
    found = list(islice(members(read(domain, text)), 150))
    assert set(wanted) <= set(found) and len(set(found)) == 150


@pytest.mark.parametrize(("domain", "text"), [("R", "[0, 1]"), ("R^2", "{(x, y) : x == y}")])
def test_an_uncountable_set_is_not_listed(domain, text):
    with pytest.raises(InputError, match="cannot be listed"):
        members(read(domain, text))


def test_a_limit_is_found_only_where_it_exists():
    reals = read_domain("R")
    assert show(limit(read_class("{ (-1/n, 2 - 1/n] : n in N+ }", reals)).value) == "[0, 2)"
    with pytest.raises(InputError, match="1 enters and leaves"):
        limit(read_class("{ [0, n % 2] : n in N }", reals))
    with pytest.raises(InputError, match="one integer parameter"):
        limit(read_class("{ [0, a] : a in R }", reals))
    with pytest.raises(InputError, match="does not go to infinity"):
        limit(read_class("{ [0, n] : n in {1..5} }", reals))


def test_sets_on_different_domains_meet_on_a_common_one():
    naturals, unit = read("N", "N"), read("R", "[0, 1]")
    assert equal(difference(naturals, unit), read("Z", "{x : x >= 2}")).answer
    assert show(simplified(union(read("{a, b}", "{b}"), read("{c, b}", "{c}"))).value) == "{b, c}"
    assert size(product(read("N", "{1..3}"), read("{a, b}", "X"))).answer == 6
    assert empty(product(naturals, read("R", "{}"))).answer
    with pytest.raises(InputError, match="names"):
        union(naturals, read("{a}", "{a}"))


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("{2^k % 7 : k in N}", [1, 2, 4]),
        ("{p % 6 : p in primes}", [1, 2, 3, 5]),
        ("{n! : n in N} intersect {x : x is odd}", [1]),
        ("squares intersect primes", []),
    ],
)
def test_a_sparse_set_with_a_few_points_is_listed(text, points):
    subset = read("N", text)
    assert show(simplified(subset).value) == show(listing(subset.domain, [(point,) for point in points]))
