"""A condition on a variable holds at a value just if the question about that value is true."""

import math
import random
from fractions import Fraction
from itertools import combinations

import pytest

from setalg.errors import Undecided
from setalg.kernel.logic.formulas import TRUE, holds
from setalg.kernel.logic.terms import Sort, Term, Var, evaluate
from setalg.kernel.parameters.questions import cases, compared, relation_holds
from setalg.kernel.values.domain import Subset, listing
from setalg.kernel.values.family import Algebra, Closure, Sigma
from setalg.kernel.values.hypotheses import Hypotheses, Piece
from setalg.kernel.values.questions import Call, Relation
from setalg.language.reading import read_class, read_domain
from setalg.solve.elimination import quantifier_free

K = Var("k", Sort.Z)


def class_in_k(text, domain):
    """A class whose parameter k is left free."""
    pieces = read_class(text, read_domain(domain)).pieces
    free = (Piece(tuple(one for one in p.parameters if one != K), p.guard, p.body) for p in pieces)
    return Hypotheses(read_domain(domain), tuple(free))


def set_in_k(text, domain):
    family = class_in_k(f"{{ {text} : k in Z }}", domain)
    return Subset(family.domain, family.pieces[0].body)


def good_values(condition):
    plain = quantifier_free(condition)
    return [k for k in range(6) if holds(plain, {K: k})]


THRESHOLDS, PREFIXES = "{ {x : x >= a} : a in Z }", "{ {1..n} : n in N+ }"
EVERY = list(range(6))


@pytest.mark.parametrize(
    ("domain", "concept", "generate", "hypotheses", "expected"),
    [
        ("N", "{x : x >= k}", Sigma, "{ {2a, 2a + 1} : a in N }", [0, 2, 4]),
        ("N", "{k}", Algebra, PREFIXES, EVERY[1:]),
        ("N", "{k}", lambda base: Algebra(Closure(base)), PREFIXES, EVERY),
        ("N", "{k}", lambda base: Algebra(base, 1), THRESHOLDS, [0]),
        ("N", "{k}", lambda base: Algebra(base, 0), THRESHOLDS, []),
        ("N", "{x : x < k}", lambda base: Algebra(base, 1), "{ {a} : a in N, a < 0 }", [0]),
        ("N", "{x : x >= k}", Closure, PREFIXES, [1]),
        ("N", "{1..k}", lambda base: base, PREFIXES, EVERY[1:]),
        ("N", "{x : x >= k}", Algebra, "{ {a} : a in N, a != 2 }", EVERY[:3]),
        ("R", "[0, k]", Algebra, "{ (-oo, a] : a in R }", []),
        ("R", "(0, k]", Algebra, "{ (-oo, a] : a in R }", EVERY),
        ("R", "[0, k]", lambda base: Algebra(Closure(base)), "{ (-oo, a] : a in R }", EVERY),
        ("Q", "(k, 3]", Algebra, "{ (-oo, a] : a in Q, a != 1 }", [0, 2, 3, 4, 5]),
    ],
)
def test_membership_holds_for_the_right_values(domain, concept, generate, hypotheses, expected):
    question = Relation("in", set_in_k(concept, domain), generate(class_in_k(hypotheses, domain)))
    assert good_values(relation_holds(question)) == expected


def test_inclusion_holds_for_the_right_values():
    windows, pairs = (
        class_in_k("{ {a..a + k} : a in Z, k in Z }", "Z"),
        class_in_k("{ {a, a + 1} : a in Z }", "Z"),
    )
    assert good_values(relation_holds(Relation("==", windows, pairs))) == [1]
    assert good_values(relation_holds(Relation("<=", Algebra(windows), Algebra(pairs)))) == EVERY
    assert good_values(relation_holds(Relation("<", windows, Algebra(pairs, 1)))) == [1]


def test_a_dimension_and_a_size_are_compared_with_constants():
    windows = Call("VC", (class_in_k("{ {a..a + k - 1} : a in Z, k in Z }", "Z"),))
    assert [good_values(compared(windows, "==", value)) for value in (0, 1, 2)] == [[0], [1], EVERY[2:]]
    size = Call("size", (set_in_k("{x : k < x <= 3}", "R"),))
    assert good_values(compared(size, "==", math.inf)) == EVERY[:3]
    size = Call("size", (set_in_k("{x : x = k or x = 2 or (x > 9 and k = 5)}", "Z"),))
    assert [good_values(compared(size, "==", value)) for value in (1, 2, math.inf)] == [
        [2],
        [0, 1, 3, 4],
        [5],
    ]


@pytest.mark.parametrize(
    ("text", "belongs"),
    [
        ("{0..k}", lambda x, k: 0 <= x <= k),
        ("{x : k < 2x <= 3k - 2}", lambda x, k: k < 2 * x <= 3 * k - 2),
        ("{x : -k <= x <= 4 and x <= k and x % 3 = 1}", lambda x, k: -k <= x <= min(4, k) and x % 3 == 1),
        ("{x : 2x = k}", lambda x, k: 2 * x == k),
    ],
)
def test_the_size_of_a_stretch_is_a_formula(text, belongs):
    found = cases(Call("size", (set_in_k(text, "Z"),)))
    for k in range(-3, 8):
        (value,) = (value for condition, value in found if holds(condition, {K: k}))
        value = evaluate(value, {K: k}) if isinstance(value, Term) else value
        assert value == sum(belongs(x, k) for x in range(-30, 30))


POINTS = range(4)
SETS = [frozenset(part) for size in range(5) for part in combinations(POINTS, size)]


def trees(family, depth):
    """The sets that trees of a depth give, by the definition."""
    found = {frozenset(), frozenset(POINTS)}
    for _ in range(depth):
        found |= {(test & yes) | (no - test) for test in family for yes in found for no in found}
    return found


@pytest.mark.parametrize("seed", range(12))
def test_tables_agree_with_the_definitions_on_four_points(seed):
    rng, domain = random.Random(seed), read_domain("{0..3}")
    family, concept = set(rng.sample(SETS, seed % 7)), rng.choice(SETS)

    def lowered(subset):
        return listing(domain, ((x,) for x in subset))

    def value(name, *arguments):
        (found,) = (value for condition, value in cases(Call(name, arguments)) if holds(condition, {}))
        if isinstance(found, Hypotheses):
            bodies = (piece.body for piece in found.pieces if holds(piece.guard, {}))
            return {frozenset(x for x in POINTS if domain.satisfies(body, (x,))) for body in bodies}
        return found

    def traces(part):
        return {member & part for member in family}

    hypotheses, algebra = (
        Hypotheses(domain, tuple(Piece((), TRUE, lowered(h).formula) for h in family)),
        trees(family, 3),
    )
    shattered = [part for part in SETS if len(traces(part)) == 2 ** len(part)]
    depth = next((depth for depth in range(4) if concept in trees(family, depth)), math.inf)
    assert value("VC", hypotheses) == max(map(len, shattered), default=-1)
    assert value("growth", hypotheses, 3) == max(len(traces(part)) for part in SETS if len(part) == 3)
    assert value("shatters", hypotheses, lowered(concept)) is (concept in shattered)
    assert value("traces", hypotheses, lowered(concept)) == traces(concept)
    assert value("depth", lowered(concept), hypotheses) == depth
    assert value("case", lowered(concept), hypotheses) == (3 if concept in algebra else 1)
    assert value("size", Algebra(hypotheses, 2)) == len(trees(family, 2))
    assert value("size", Sigma(hypotheses)) == len(algebra)
    assert value("atoms", hypotheses) == {a for a in algebra if a and not any(b and b < a for b in algebra)}


@pytest.mark.parametrize("seed", range(8))
def test_the_bounds_and_the_measure_of_moving_intervals_are_those_on_a_grid(seed):
    """All ends are multiples of 1/2, so the odd multiples of 1/4 stand for the intervals between them."""
    chance, ends = random.Random(seed), ["0", "2", "k", "k/2", "k + 1", "3 - k"]
    first, second = (f"{chance.choice('[(')}{chance.choice(ends)}, {chance.choice(ends)}]" for _ in range(2))
    moving = set_in_k(f"({first} {chance.choice('∪△')} {second}) ∪ {{k}}", "R")
    found = {name: cases(Call(name, (moving,))) for name in ("sup", "inf", "measure")}
    (x,) = moving.domain.variables
    for k in range(-2, 5):
        quarters = [n for n in range(-20, 28) if holds(moving.formula, {K: k, x: Fraction(n, 4)})]
        expected = {
            "sup": Fraction((quarters[-1] + 1) // 2, 2),
            "inf": Fraction(quarters[0] // 2, 2),
            "measure": Fraction(sum(n % 2 for n in quarters), 2),
        }
        for name, options in found.items():
            (value,) = (value for condition, value in options if holds(condition, {K: k}))
            assert (evaluate(value, {K: k}) if isinstance(value, Term) else value) == expected[name]


@pytest.mark.parametrize("generate", [Closure, Algebra])
def test_limits_and_unbounded_trees_need_linear_conditions(generate):
    products = class_in_k("{ {x : x >= a * k} : a in Z, k in Z }", "Z")
    with pytest.raises(Undecided, match="linear in the variable"):
        relation_holds(Relation("in", set_in_k("{k}", "Z"), generate(products)))
