"""Closures, atoms, inclusions, enumeration and the VC dimension of classes on words and digits."""

import itertools
import math

import pytest

from setalg import VC, Alg, HypothesisClass, ask, check
from tests.support.words import short_words

PATHS, CONES = "{ {x : x is a prefix of w} : w in X }", "{ {x : w is a prefix of x} : w in X }"
SHORT = "{ {x : |x| <= n} : n in N }"


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("clos(H) == H union { {} }", True),
        ("clos(G) == G", False),
        ("clos(L) == L union {X}", True),
        ("Alg(clos(H)) == Alg(H)", True),
        ("Alg(clos(G)) == Alg(G)", False),
        ("sigma(H) == sigma(G)", True),
        ("G subset Alg(H)", True),
        ("H subset Alg(G)", False),
        ("{ {w} : w in X } subset Alg(H, 3)", True),
        ("{ {w} : w in X } subset Alg(H, 2)", False),
        ("atoms(G) == { {w} : w in X }", True),
        ("atoms(L) == { {x : |x| = n} : n in N }", True),
        ("size(H)", math.inf),
        ("size(Alg({ {x : x_i = 1} : i in {1, 2} }))", 16),
        ("size({ {x : |x| % 3 = n % 3} : n in N })", 3),
    ],
)
def test_questions_about_families(question, answer):
    result = ask(question, X="{0,1}^*", H=CONES, G=PATHS, L=SHORT)
    assert result.answer == answer and check(result.certificate)


def test_an_uncountable_closure_is_not_written_out():
    assert "uncountable" in ask("clos(G)", X="{0,1}^*", G=PATHS).reason


def test_an_algebra_is_enumerated_without_repeats():
    members = list(itertools.islice(Alg(HypothesisClass(CONES, domain="{0,1}^*")), 12))
    words = short_words("01", 4)
    assert len({tuple(word in member for word in words) for member in members}) == 12


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        (CONES, str.startswith),
        (PATHS, lambda x, w: w.startswith(x)),
        ("{ {x : x <= w} : w in X }", lambda x, w: x <= w),
        ("{ {x : |x| = |w| and x != w} : w in X }", lambda x, w: len(x) == len(w) and x != w),
    ],
)
def test_the_dimension_is_that_on_the_short_words(text, holds):
    def shattered(points):
        return len({tuple(holds(x, w) for x in points) for w in short_words("01", 4)}) == 2 ** len(points)

    sizes = (
        size for size in range(4) if any(map(shattered, itertools.combinations(short_words("01", 3), size)))
    )
    assert VC(HypothesisClass(text, domain="{0,1}^*")) == max(sizes)


@pytest.mark.parametrize(
    ("domain", "text", "dimension"),
    [
        ("{0,1}^*", "{ {x : x_i = 1} : i in N+ }", math.inf),
        ("{0,1}^*", "{ {x : w_{|x|} = 1} : w in X }", math.inf),
        ("N", "{ {x : floor(x / 10^i) % 10 = d} : i in N, d in {0..9} }", math.inf),
        ("N", "{ {x : j*2^k <= x < (j+1)*2^k} : j, k in N }", 2),
    ],
)
def test_further_dimensions(domain, text, dimension):
    result = ask("VC(H)", X=domain, H=text)
    assert result.answer == dimension and check(result.certificate)
