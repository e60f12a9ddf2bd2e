"""Comparison, closures, atoms and sizes, on textbook problems and against brute force."""

import random
from itertools import combinations, product

import pytest

from setalg.api.answers import describe, is_checked
from setalg.api.evaluator import Evaluator
from setalg.api.saving import to_json
from setalg.errors import InputError
from setalg.kernel.certificate import check_json
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.family import Algebra, Closure, Sigma
from setalg.language.documents import Document
from setalg.language.printing import show
from setalg.language.reading import read_class, read_domain, read_set
from setalg.subjects.families.atoms import atoms
from setalg.subjects.families.counting import family_size
from setalg.subjects.families.decide import same_family, subfamily
from setalg.subjects.families.expansion import written_out

PREFIXES = "{ {1..n} : n >= 1 }"
INTERVALS = "{ {a..b} : a, b in Z }"
POINTS = "{ {a} : a in Z }"
THRESHOLDS = "{ {x : x >= a} : a in Z }"
RAYS = "{ (-oo, a] : a in R }"
RATIONAL_RAYS = "{ [a, oo) : a in Q }"
FINITE = "{ A subset X : A is finite }"
SLIDING = "{ (-1/n, 2 - 1/n] : n in N+ }"


def ask(domain, hypotheses, question):
    return Evaluator(Document().overridden({"X": domain, "H": hypotheses})).ask(question)


@pytest.mark.parametrize(
    ("domain", "hypotheses", "question", "answer"),
    [
        ("N", PREFIXES, "clos(H) == H union {N+}", True),
        ("N", PREFIXES, "clos(H) == H", False),
        ("N", PREFIXES, "Alg(H) == sigma(H)", False),
        ("N", PREFIXES, "Alg(H, 1) < Alg(H, 2)", True),
        ("N", PREFIXES, "Alg(H) == Alg(H, 2)", False),
        ("N", PREFIXES, f"sigma(H) == sigma({POINTS})", True),
        ("N", PREFIXES, f"Alg(clos(H)) == Alg({POINTS})", True),
        ("N", PREFIXES, f"Alg(H) == Alg({POINTS})", False),
        ("Z", INTERVALS, f"H <= Alg({THRESHOLDS}, 2)", True),
        ("Z", INTERVALS, f"H <= Alg({THRESHOLDS}, 1)", False),
        ("Z", INTERVALS, "H == { {m..m + k - 1} : m in Z, k in N }", True),
        ("Z", INTERVALS, "H == { {m..m + k} : m in Z, k in N }", False),
        ("R", RAYS, "sigma(H) == sigma({ (a, b) : a, b in Q })", True),
        ("R", RAYS, "sigma(H) == sigma({ {a} : a in R })", False),
        ("R", RAYS, "H == { (-oo, a] : a in Q }", False),
        ("Q", RATIONAL_RAYS, "clos(H) == H union { (a, oo) : a in R } union { {}, Q }", True),
        ("Q", RATIONAL_RAYS, "clos(H) == H union { (a, oo) : a in Q } union { {}, Q }", False),
        ("[0, 1] ∩ Q", RATIONAL_RAYS, "Alg(H) == sigma(H)", False),
        ("R", "{ {a} : a in Q }", "clos(H) == H union { {} }", True),
        ("R", SLIDING, "clos(H) == { (-1/m, 2 - 1/m] : m in N+ } union { [0, 2) }", True),
        ("R", SLIDING, "size(H)", float("inf")),
        ("R", "{ [0, 1], [1, 2] }", "size(sigma(H))", 16),
        ("R", "{ (-20, sqrt(2)), (-15, oo) }", "size(atoms(H))", 4),
        ("R^2", "{ {(x, y) : x^2 + y^2 <= 1}, {(x, y) : x >= 0} }", "size(Alg(H))", 16),
        ("R^2", "{ {(x, y) : x^2 + y^2 <= r} : r in R }", "size(Alg(H, 1))", float("inf")),
        ("Z", "{ {x : x % 3 == a} : a in Z }", "size(clos(H))", 4),
        ("{1..4}", "{ {1, 2} }", "Alg(H) == { {}, X, {1, 2}, {3, 4} }", True),
        ("{1..4}", "{ {1, 2} }", "Alg(H) == { {}, X, {1, 2} }", False),
        ("{0..10^12}", THRESHOLDS, "size(H)", 10**12 + 2),
        ("{0..10^12}", POINTS, "Alg(H) == sigma(H)", True),
        ("{0..1000}", THRESHOLDS, "size(Alg(H)) == 2^1001", True),
        ("{1..20}", "{ A subset X : size(A) <= 10 }", "size(H)", (2**20 + 184756) // 2),
        ("N", FINITE, "clos(H) == sigma(H)", True),
        ("N", FINITE, f"{INTERVALS} <= H", True),
        ("N", FINITE, f"{THRESHOLDS} <= H", False),
        ("N", FINITE, "atoms(H) == { {n} : n in N }", True),
        ("N", "{}", "atoms(H) == {X}", True),
    ],
)
def test_answers_are_right_explained_and_survive_saving(domain, hypotheses, question, answer):
    result = ask(domain, hypotheses, question)
    assert (result.answer, is_checked(result)) == (answer, True)
    assert "Certificate checked" in describe(result)
    assert check_json(to_json(result.facts))


@pytest.mark.parametrize(
    ("domain", "hypotheses", "added"),
    [
        ("N", PREFIXES, 1),
        ("Z", INTERVALS, 3),
        ("N", "{ {2k, 2k + 1} : k in N }", 1),
        ("Q", RATIONAL_RAYS, 3),
        ("{0..9}", THRESHOLDS, 0),
        ("Z", "{ {x : (x + a) % 2 == 0} : a in N }", 0),
        ("R", "{ (1/n, 1) : n in N+, n odd } union { (-1/n, 1) : n in N+, n even }", 2),
        ("Z^2", "{ {(x, y) : x <= a and y <= b} : a, b in Z }", 4),
    ],
)
def test_a_closure_is_the_class_and_just_the_new_kinds(domain, hypotheses, added):
    given = read_class(hypotheses, read_domain(domain))
    closure = written_out(Closure(given)).value
    assert closure.pieces[: len(given.pieces)] == given.pieces
    assert len(closure.pieces) == len(given.pieces) + added


def test_each_new_kind_comes_with_its_sequence():
    assert "is the limit of {1..n} as n → ∞" in describe(ask("N", PREFIXES, "clos(H)"))


def test_a_false_comparison_shows_a_member():
    assert "∅ is in H and not in" in describe(ask("Z", INTERVALS, "H <= { {a..b} : a, b in Z, a <= b }"))


@pytest.mark.parametrize(
    ("domain", "hypotheses", "expected"),
    [
        ("N", "{ {0..2n + 1} : n in N }", "{ {2k, 2k + 1} : k in N }"),
        ("N", "{ {0..3n} : n in N }", "{ {0} } union { {3k + 1..3k + 3} : k in N }"),
        ("Z", "{ {x : x >= 2a} : a <= 4 }", "{ {x : x >= 8} } union { {2k, 2k + 1} : k <= 3 }"),
        ("R", "{ [n, oo) : n in N }", "{ (-oo, 0) } union { [k, k + 1) : k in N }"),
        ("Z", "{ {-r..r} : r in N }", "{ {-k, k} : k in N }"),
        ("N", "{ {i} : i >= 5 }", "{ {0..4} } union { {i} : i >= 5 }"),
        ("R^2", "{ {(x, y) : y >= b} : b in Q }", "{ {(x, y) : y = b} : b in R }"),
        (
            "[0, 6]",
            "{ [0, 3], [1, 2], [4, 5] }",
            "{ [0, 1) union (2, 3], [1, 2], (3, 4) union (5, 6], [4, 5] }",
        ),
    ],
)
def test_atoms_read_back_as_the_known_ones(domain, hypotheses, expected):
    space = read_domain(domain)
    found = atoms(read_class(hypotheses, space)).value
    assert same_family(read_class(show(found), space), read_class(expected, space)).value


def test_a_member_of_sigma_is_a_union_of_atoms_and_another_set_is_refused():
    space = read_domain("N")
    blocks = read_class("{ {2k, 2k + 1} : k in N }", space)
    assert show(atoms(blocks, read_set("{x : x % 4 < 2}", space)).value) == "{ {4k, 4k + 1} : k ∈ ℕ }"
    with pytest.raises(InputError, match="holds 0 but not 1"):
        atoms(blocks, read_set("{0}", space))


def test_a_family_too_large_to_list_gives_its_count_and_the_limit():
    reason = written_out(Algebra(read_class(POINTS, read_domain("{1..30}")))).reason
    assert "1,073,741,824 members" in reason
    assert "4,096" in reason


def brute_levels(sets, points):
    """Alg_0, Alg_1, … until nothing is added, straight from the definition."""
    levels = [{frozenset(), points}]
    while True:
        level = levels[-1] | {(s & h) | (t - h) for h in sets for s, t in product(levels[-1], repeat=2)}
        if level == levels[-1]:
            return levels
        levels.append(level)


@pytest.mark.parametrize("seed", range(6))
def test_explicit_families_agree_with_brute_force(seed):
    rng = random.Random(seed)
    # On ℕ, the point 5 stands for all the points that no set lists.
    points, space = frozenset(range(6)), read_domain("{0..5}" if seed % 3 else "N")
    families = []
    for _ in range(2):
        sets = {frozenset(rng.sample(range(5), rng.randint(0, 4))) for _ in range(rng.randint(1, 4))}
        given = read_class("{" + ", ".join(str(set(s) or "{}") for s in sets) + "}", space)
        levels = brute_levels(sets, points)
        families += [(given, sets), (Closure(given), sets), (Sigma(given), levels[-1])]
        families += [(Algebra(given, d), levels[min(d, len(levels) - 1)]) for d in range(3)]
        least = {min((s for s in levels[-1] if x in s), key=len) for x in points}
        found = [Subset(space, piece.body) for piece in atoms(given).value.pieces]
        assert sorted(sorted(x for x in points if (x,) in atom) for atom in found) == sorted(
            map(sorted, least)
        )
    for family, members in families:
        assert family_size(family).value == len(members)
    for (left, small), (right, large) in rng.sample(list(combinations(families, 2)), 20):
        assert subfamily(left, right).value == (small <= large)
        assert same_family(left, right).value == (small == large)
