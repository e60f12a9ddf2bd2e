"""Each way of typing a set gives the points that plain Python finds."""

from fractions import Fraction
from itertools import product
from math import gcd

import pytest

from setalg.kernel.logic.formulas import (
    FALSE,
    TRUE,
    Exists,
    any_of,
    eq,
    holds,
    is_linear,
    map_atoms,
    substitute,
    truth,
)
from setalg.kernel.logic.terms import Sort
from setalg.kernel.values.hypotheses import SIZE
from setalg.language.documents import read_document
from setalg.language.reading import read_class, read_domain, read_set
from setalg.language.scope import Scope

WINDOW = range(-12, 13)
FILE = """
X = Z
A = {1..5}
B = {4..9}
m = 3
f(n) = 2n + 1
S_n = {n..2n}
g(x) = 1[x >= 3]
H = { {1..n} : n >= 1 }
"""


def true(formula):
    """The value of a closed formula whose quantifiers have their witnesses among the small integers."""

    def value(atom):
        if not isinstance(atom, Exists):
            return atom
        tried = range(100, 104) if atom.often else range(-30, 31)
        found = any(true(substitute(atom.body, {atom.variable: k})) for k in tried)
        return truth(found == atom.holds)

    result = map_atoms(formula, value)
    assert result in (TRUE, FALSE)
    return result == TRUE


def members(subset, window=WINDOW):
    domain = subset.domain
    points = product(window, repeat=len(domain.axes))
    found = {point for point in points if true(domain.at(subset.inside, point))}
    return found if len(domain.axes) > 1 else {x for (x,) in found}


def where(test):
    return {x for x in WINDOW if test(x)}


SPELLINGS = [
    (
        {1, 2, 3, 4, 5},
        r"""
        \{1,\ldots,5\}
        [5]
        {1 ... 5}
        {1,2,…,5}
        {1, 2, 3...5}
        [1..5]
        ⟦1,5⟧
        ]0,6[
        [1,6[
        [1,1[U{1..5}
        (0;6)
        {5, 4, ..., 1}
        { 3, 1, 2, 2, 5, 4, }
        {1..2, 3, 4..5}
        1_A
        $\{1,\dots,5\}$.
        \left\{ x \;\middle\vert\; |x-3| \leq 2 \right\}
        {x||x-3|<3}
        {x : 2|x-3| < 5}
        {k : k = 1..5}
        \bigcup_{n=1}^{5} \{n\}
        {k + 1 for k in range(5)}
        \left(\frac12, \tfrac{11}{2}\right)
        Z_5 + 1
        {x in N such that x is positive and x is at most 5}
        {x : 0 < x < 2m}
        {x : A(x) = 1}
        """,
    ),
    (
        where(lambda x: x % 2 == 0 and x >= 0),
        r"""
        {0,2,4,...}
        {0,2,4...}
        {x : x is even and nonnegative}
        {x in N : x not odd}
        \{2n \mid n \in \mathbb N\}
        2N
        2\mathbb{N}_0
        evens ∩ ℕ
        {x : x = 2n for some n in N}
        {x : x = 2n, n >= 0}
        {x : x = 2n where n ∈ ℕ}
        {x ∈ ℕ | 2 | x}
        \{n\in\Bbb N : 2\mid n\}
        \{x \in \N : x \text{ is even}\}
        {x in N : even(x)}
        {x in N : x is not odd}
        {x : ∃k ∈ ℕ, x = 2k}
        {x : ∃k∈ℕ x=2k}
        \{x : \exists k \in \mathbb{N}\ (x = 2k)\}
        {x : ∃a∈N, b∈N, x=2a+4b}
        {x : there exists a natural number k such that x = 2k}
        {x : ∃k ∈ ℤ, x = 2k, k >= 0}
        {f(n) - 1 : n in N}
        \bigcup_{n=0}^\infty \{2n\}
        union({2k} for k in N)
        {x : x is a multiple of 2, x is nonnegative}
        """,
    ),
    (
        where(lambda x: x % 3 == 1),
        r"""
        3Z+1
        \{x : 4x \equiv 4 \pmod 12\}
        1 + 3ℤ
        {…, -2, 1, 4, …}
        {x ∈ ℤ | x ≡ 1 (mod 3)}
        \{x : x \equiv 1 \pmod{3}\}
        \{x : x \equiv 4\ (\text{mod}\ 3)\}
        {x : x = 1 mod 3}
        {x : x mod 3 = 1}
        {x : x % -3 == -2}
        \{x : \exists k\,(x=3k+1)\}
        {x : 3 divides x - 1}
        {x : (x - 1)/3 in Z}
        {x : x ≢ 0 (mod 3) ∧ x ≢ 2 (mod 3)}
        {x : x - 3⌊x/3⌋ = 1}
        \{x : x - 3\left\lfloor{\frac{x}{3}}\right\rfloor = 1\}
        """,
    ),
    (
        where(lambda x: x >= 3),
        r"""
        1[x >= 3]
        1[ x >= 3 ]
        I(x >= 3)
        \mathbb{1}_{\{x \geq 3\}}
        \chi_{[3, \infty)}
        x ↦ 1[x >= 3]
        lambda t: t >= 3
        ℤ≥3
        \Set{x | x > 2}
        \bigcup^{\infty}_{n=3} \{n\}
        ⋃ₙ₌₃^∞ {n}
        \{n + 2\}_{n=1}^\infty
        \mathbb{1}\{x \geq 3\}
        \mathbf{1}_{x \ge 3}
        [x ≥ 3]
        {x >= 3}
        x >= 3
        g
        {3..}
        [3, ∞)
        \mathbb{Z}_{\geq 3}
        (−∞, 2]^c
        \overline{(-\infty, 2]}
        ~(-oo, 2]
        N \ {0,1,2}
        N+\{1,2}
        ℕ⁺ ∖ {1, 2}
        N+ - {1} - {2}
        {x : ¬(x < 3)}
        {x : x > y for all y in [2]}
        {x : ∀y (y in [2] → x > y)}
        if x < 3 then 0 else 1
        tree({..2}, 0, 1)
        limsup({ {3..n} : n in N })
        \liminf_{n\to\infty} \{3,\dots,n\}
        """,
    ),
    (
        {1, 2, 3},
        r"""
        A \ B
        A\B
        A - B
        A minus B
        A ∩ B'
        A & ~B
        A ∩ Bᶜ
        A ∩ Z \ B
        {1,2} U {3}
        """,
    ),
    (
        set(range(1, 10)),
        r"""
        A ∪ B
        A | B
        A U B
        A u B
        A \cup B
        union(A, B)
        ⋃{A, B}
        S_1 ∪ S_2 ∪ S(3) ∪ B
        """,
    ),
    (
        {1, 2, 3, 6, 7, 8, 9},
        r"""
        A △ B
        A xor B
        A Δ B
        A \oplus B
        {x : not (x in A iff x in B)}
        """,
    ),
    (
        set(),
        r"""
        {}
        ∅
        \varnothing
        \{\,\}
        {5..1}
        (1, 2)
        {x : false}
        {1/2}∩X
        """,
    ),
    (
        {1},
        r"""
        intersection(H)
        \bigcap_{n \ge 1} [n]
        {min{1, 2}}
        {(-1)^(2n) : n in Z}
        {3! - \binom{5}{1}}
        """,
    ),
    (
        where(lambda x: x % 3 == 0),
        r"""
        {0, ±3, ±6, ...}
        {x : x is divisible by 3}
        {x : x = 3k for some integer k}
        """,
    ),
    (
        {0, 1, 4, 9},
        r"""
        squares
        {k² : k ∈ ℤ}
        {x : x is a perfect square}
        {n**2 : n = 0, 1, ..., 3}
        """,
    ),
    (
        where(lambda x: x % 6 == 0),
        r"""
        {x : x = 2k for some k and x = 3k for some k}
        {x : ∃k (x = 2k) ∧ ∃k (x = 3k)}
        """,
    ),
    (
        where(lambda x: x >= 3 or x == 0),
        r"""
        {x : ∃k∈{1..x}(k > 2) ∨ x = 0}
        {x : x > 2 || x == 0}
        """,
    ),
    (
        {-6, -3, -2, -1, 1, 2, 3, 6},
        r"""
        {x : x | 6}
        {x : x != 0 and 6 % x = 0}
        {x : 6/x in Z, x ≠ 0}
        """,
    ),
]


@pytest.mark.parametrize(("expected", "texts"), SPELLINGS, ids=range(len(SPELLINGS)))
def test_every_spelling_of_a_set_has_its_points(expected, texts):
    scope = Scope(read_document(FILE))
    for text in texts.strip().splitlines():
        assert members(scope.subset(text.strip())) == expected, text


@pytest.mark.parametrize(
    ("text", "test"),
    [
        (r"\{0,1\}\times\{0,1\}", lambda x, y: x in (0, 1) and y in (0, 1)),
        ("{(x, y) : x ≥ 0 ∧ ¬(y ≠ 0)}", lambda x, y: x >= 0 and y == 0),
        ("{(x,y) in N x N : x <= y}", lambda x, y: 0 <= x <= y),
        ("(0,3)x(0,2)", lambda x, y: 0 < x < 3 and y == 1),
        ("]0,3[ x [0,2[", lambda x, y: 0 < x < 3 and 0 <= y < 2),
        ("NxZ", lambda x, y: x >= 0),
        ("{t : t > 0} x 2Z", lambda x, y: x > 0 and y % 2 == 0),
        ("{p : p_1 < p_2}", lambda x, y: x < y),
        ("1[x < y]", lambda x, y: x < y),
        ("{(k, 2k) : k in Z}", lambda x, y: y == 2 * x),
        ("{(y, x) : x > 0, y in {1, 2}}", lambda x, y: y > 0 and x in (1, 2)),
        ("{p : ‖p‖ <= 2}", lambda x, y: x * x + y * y <= 4),
        ("{(x,y) : x, y > 0}", lambda x, y: x > 0 and y > 0),
    ],
)
def test_sets_of_pairs(text, test):
    window = range(-3, 4)
    expected = {point for point in product(window, window) if test(*point)}
    assert members(read_set(text, read_domain("ℤ²")), window) == expected


def sets_of(hypotheses, parameters, window):
    """The members whose parameters lie in a range, cut to a window."""
    found = set()
    domain = hypotheses.domain
    for piece in hypotheses.pieces:
        for values in product(parameters, repeat=len(piece.parameters)):
            chosen = dict(zip(piece.parameters, values, strict=True))
            if true(substitute(piece.guard, chosen)):
                body = substitute(piece.body, chosen)
                points = (point for point in product(window, repeat=len(domain.axes)) if point in domain)
                found.add(frozenset(point for point in points if true(domain.at(body, point))))
    return found


SMALL = range(-2, 4)


@pytest.mark.parametrize(
    ("domain", "text", "expected"),
    [
        ("N", "{ {x : x >= a} : a in {-1, 2} }", [range(4), range(2, 4)]),
        ("N", "{ {a..b} : a, b in Z, a <= b <= 1 }", [[], [0], [1], [0, 1]]),
        ("N", "{ {lo..hi} : 2 <= lo <= hi }", [[2], [3], [2, 3]]),
        ("N", "{ {x : ax = 2} : a in {1, 2} }", [[1], [2]]),
        ("N", "{ {x : ax in {2}} : a in {1, 2} }", [[1], [2]]),
        ("N", "{ {ax : x in N} : a in {2, 3} }", [[0, 2], [0, 3]]),
        ("N", "{ {x : a(x-1)^2 = 2} : a = 2 }", [[0, 2]]),
        ("N", "{ {n, 2n, ...} : n in {2, 3} }", [[2], [3]]),
        ("N", "{ {n : n > 2} : n in N }", [[3]]),
        ("N", "{ {x : x = a*k for some k in N and a > 2} : a in {2, 3} }", [[], [0, 3]]),
        ("N", "{ A union B : A, B in { {k} : k in {1, 2} } }", [[1], [2], [1, 2]]),
        ("N", "{ A in { [n] : n in N } : 2 in A }", [[1, 2], [1, 2, 3]]),
        ("N", "{ [n] : n in {0..2} } \\ { {1}, {} }", [[1, 2]]),
        ("N", "{ A ⊆ {1,2,3} : 1 in A, |A| = 2 }", [[1, 2], [1, 3]]),
        ("N", "{X, ∅} ∪ { (0, 2) }", [range(4), [], [1]]),
        ("N", r"\{[n]\}_{n \le 1}", [[], [1]]),
        ("N", r"\{x \mapsto \mathbb{1}[x \ge a] : a = 2, 3\}", [[2, 3], [3]]),
        ("N", "{}", []),
    ],
)
def test_classes_have_their_members(domain, text, expected):
    hypotheses = read_class(text, read_domain(domain))
    assert sets_of(hypotheses, SMALL, SMALL) == {frozenset((x,) for x in member) for member in expected}


def test_finitely_many_powers_are_a_list():
    naturals = read_domain("N")
    assert read_set("{2^k : k in {0..3}}", naturals) == read_set("{1, 2, 4, 8}", naturals)


def test_a_parameter_in_a_pair_is_not_captured():
    lines = read_class("{ {(a, y) : y > a} : a in {0} }", read_domain("Z^2"))
    assert sets_of(lines, [0], range(3)) == {frozenset({(0, 1), (0, 2)})}


def test_a_subscript_picks_a_coordinate_of_a_bit_string():
    cube = read_domain("{0,1}^3")
    assert sets_of(read_class("{ {x : x_i = 1, x_j = 1} : 1 <= i < j <= 3 }", cube), [], [0, 1]) == {
        frozenset({(1, 1, 1), point}) for point in [(1, 1, 0), (1, 0, 1), (0, 1, 1)]
    }
    assert members(read_set("{000, 011}", cube), [0, 1]) == {(0, 0, 0), (0, 1, 1)}


@pytest.mark.parametrize(
    ("domain", "text", "sorts"),
    [
        ("N", "{ {x : x >= a} : a < 0 }", "Z"),
        ("N", "{ {a..b} : |b - 7| <= 2, abs(a) < |b| }", "ZZ"),
        ("Q", "{ [a, b] : a < b }", "QQ"),
        ("R", "{ (a, n) : a in Q, n in N }", "QZ"),
        ("R", "{ {1..n} union {t} : n >= 1, t > 0 }", "ZR"),
        ("R", "{ {a} : a in [0,1], a in Q }", "Q"),
        ("Q", "{ {a} : a in [0,1] }", "R"),
    ],
)
def test_parameters_get_their_sorts(domain, text, sorts):
    (piece,) = read_class(text, read_domain(domain)).pieces
    assert [parameter.sort for parameter in piece.parameters] == [Sort(letter) for letter in sorts]


@pytest.mark.parametrize(
    ("text", "sorts"),
    [
        ("N+", "Z"),
        ("[0,1]", "R"),
        ("[0,1] ∩ Q", "Q"),
        ("{0, 1/2}", "Q"),
        ("N x [0,1]^2", "ZRR"),
        ("(0,1)", "R"),
    ],
)
def test_domains_get_their_sorts(text, sorts):
    assert "".join(axis.sort for axis in read_domain(text).axes) == sorts


def test_integer_sets_stay_exact_among_the_reals():
    subset = read_set("{x in Z : x < 3} union {2k + 1/2 : k in N}", read_domain("R"))
    tried = [Fraction(k, 4) for k in range(-8, 21)]
    assert [x for x in tried if (x,) in subset] == [-2, -1, 0, 0.5, 1, 2, 2.5, 4.5]


def test_a_list_among_the_reals_needs_no_test_of_sort():
    reals = read_domain("R")
    assert is_linear(read_set("{0, 1/2} union {3}", reals).formula)
    (piece,) = read_class("{ {a, n} : a in Q, n in N }", reals).pieces
    x, (a, n) = reals.variables[0].term, (parameter.term for parameter in piece.parameters)
    assert piece.body == any_of([eq(x, a), eq(x, n)])


def test_names_are_points_where_the_domain_lists_them():
    scope = Scope(read_document('X = {a, c, "two words", true} x N \n c = {(c, 1), (true, 0)}'))
    assert scope.domain.axes[0].names == ("a", "c", "two words", "true")
    assert members(scope.subset("c"), range(4)) == {(1, 1), (3, 0)}
    assert members(scope.subset('{(k, n) : k = "two words", n < 1}'), range(4)) == {(2, 0)}
    assert members(scope.subset("{(a, n) : n > 2}"), range(4)) == {(0, 3)}


def test_subsets_are_filtered_by_size():
    def sizes(text):
        (piece,) = read_class(text, read_domain("N")).pieces
        finite = [k for k in range(5) if holds(piece.sizes, {SIZE: k})]
        return finite, piece.infinite

    assert sizes("{ A subset X : size(A) <= 3 }") == ([0, 1, 2, 3], False)
    assert sizes("{ A ⊆ N : A is finite, A != {} }") == ([1, 2, 3, 4], False)
    assert sizes("{ A in P(X) : |A| + 1 > 3 }") == ([3, 4], True)
    assert sizes("{ A : |A| % 2 = 0 }") == ([0, 2, 4], False)
    assert sizes("2^X") == ([0, 1, 2, 3, 4], True)


@pytest.mark.parametrize(
    ("text", "test"),
    [
        ("{x : x > 1 xor x > 3}", lambda x: x in (2, 3)),
        ("{x : (x > 1) ⊕ (x > 3)}", lambda x: x in (2, 3)),
        ("{x : x is even xor x > 3}", lambda x: (x % 2 == 0) != (x > 3)),
        ("{x : x in A xor B}", lambda x: x in (1, 2, 3, 6, 7, 8, 9)),
        ("{x : x in A xor x in B}", lambda x: x in (1, 2, 3, 6, 7, 8, 9)),
        (r"{x : x > 1 /\ x < 4 \/ x = 7}", lambda x: x in (2, 3, 7)),
        (r"\{x : (\exists k \in \mathbb{N})(x = 2k)\}", lambda x: x in range(0, 13, 2)),
        ("{x : (∀k ∈ A)[k < x]}", lambda x: x > 5),
        ("{x in N; x < 2}", lambda x: x in (0, 1)),
        ("{x : x = ±3}", lambda x: abs(x) == 3),
        ("{x : x ≡ ±1 (mod 5)}", lambda x: x % 5 in (1, 4)),
        (r"{x : x \equiv_3 1}", lambda x: x % 3 == 1),
        ("{x : mod(x + 1, 3) = 0}", lambda x: x % 3 == 2),
        ("{x : x = #A}", lambda x: x == 5),
        ("[[1, 3]]", lambda x: 1 <= x <= 3),
        ("range(-3, 9, 4)", lambda x: x in range(-3, 9, 4)),
        ("A n B", lambda x: x in (4, 5)),
        ("odd numbers", lambda x: x % 2),
        ("{the positive even integers}", lambda x: x > 0 and x % 2 == 0),
        ("multiples of m", lambda x: x % 3 == 0),
        (r"\phi", lambda x: False),
    ],
)
def test_habits_from_logic_books_programs_and_prose(text, test):
    assert members(Scope(read_document(FILE)).subset(text)) == where(test)


@pytest.mark.parametrize(("order", "norm"), [("1", sum), (r"\infty", max)])
def test_a_norm_may_name_its_order(order, norm):
    ball = read_set(rf"\{{x : \|x\|_{order} \le 2\}}", read_domain("Z^2"))
    assert members(ball, SMALL) == {p for p in product(SMALL, repeat=2) if norm(map(abs, p)) <= 2}


def test_what_is_taken_out_of_a_domain_ranges_over_the_set_before_it():
    domain = read_domain("R^2 minus {(x, y) : 1 < x^2 + y^2 < 2}")
    assert [(x, 0) in domain for x in (1, Fraction(5, 4), Fraction(3, 2))] == [True, False, True]


def test_a_sign_may_be_compared():
    assert members(read_set("{x : sign(x - 2) = 1}", read_domain("Z"))) == where(lambda x: x > 2)
    assert members(read_set("{x : sgn(x) != sgn(x - 3)}", read_domain("Z"))) == {0, 1, 2, 3}


def test_a_builder_of_subsets_needs_no_condition():
    assert read_class("{ A subset X }", read_domain("N")) == read_class("P(X)", read_domain("N"))


def test_masses_may_count():
    masses = Scope(read_document("X = N")).read("{k -> binomial(2, k)/4 : k in {0..2}}")
    assert masses == Scope(read_document("X = N")).read("{0 -> 1/4, 1 -> 1/2, 2 -> 1/4}")


def test_a_gcd_with_a_constant_may_be_compared():
    assert members(read_set("{x : gcd(x, 12) = 1}", read_domain("Z"))) == where(lambda x: gcd(x, 12) == 1)
    assert members(read_set("{x : 2 < gcd(18, x + 1)}", read_domain("Z"))) == where(
        lambda x: gcd(18, x + 1) > 2
    )
