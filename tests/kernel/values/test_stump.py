"""Limits along curves of parameters: what they come to, and which curves a class allows."""

import random
from fractions import Fraction

import pytest

from setalg.errors import Rejected
from setalg.kernel.facts import prove
from setalg.kernel.logic.formulas import compare, holds
from setalg.kernel.logic.terms import Sort, Var, sqrt, total
from setalg.kernel.rules.membership.trichotomy import ByTree, Member
from setalg.kernel.values.family import Closure
from setalg.kernel.values.stump import CurveMove, Move, Ray, Split, Stump
from setalg.kernel.values.tree import Leaf, Node
from tests.support.reading import pair

DISCS = "{ {(x,y) : (x-a)^2 + (y-b)^2 <= r} : a, b, r in %s }"
GROWING = CurveMove((4, 2, 1), ((0, 0, 1), (1, 0, 0), (0, 0, 1)))
"""The centre (t², 0) and the squared radius t⁴ + t."""
SLANTED = CurveMove((4, 2, 1), ((0, 0, 3), (1, sqrt(2), 0), (0, 0, 1)))
BESIDE = Move(False, (0, 1, 0))


def as_limit(sort, concept, *moves, family=Closure):
    concept, hypotheses = pair("R^2", DISCS % sort, concept)
    tree = Node(Split(Stump(0, Ray((0, 0, 0), moves)), concept.formula), Leaf(True), Leaf(False))
    return prove(Member(concept, family(hypotheses), True), ByTree(tree))


def test_a_half_plane_is_a_limit_of_discs():
    as_limit("R", "{(x,y) : x >= 0}", GROWING)
    as_limit("Z", "{(x,y) : x >= 0}", GROWING)
    as_limit("Q", "{(x,y) : x + sqrt(2)*y >= 0}", BESIDE, SLANTED)


@pytest.mark.parametrize(
    ("why", "sort", "moves"),
    [
        ("powers of a curve", "R", [CurveMove((), ())]),
        ("powers of a curve", "R", [CurveMove((0,), ((1, 0, 0),))]),
        ("powers of a curve", "R", [CurveMove((10**9,), ((1, 0, 0),))]),
        ("powers of a curve", "R", [CurveMove((1, 1), ((1, 0, 0), (-1, 0, 0)))]),
        ("powers of a curve", "R", [CurveMove((1, 2), ((1, 0, 0),))]),
        ("wrong length", "R", [CurveMove((1, 2), ((1, 0, 0), (1,)))]),
        ("not a constant", "R", [CurveMove((1,), ((Var("@1", Sort.R).term, 0, 0),))]),
        ("vanishing amount", "Z", [CurveMove((-1,), ((1, 0, 0),))]),
        ("leaves the rationals", "Z", [SLANTED]),
        ("leaves the rationals", "Q", [SLANTED]),
        ("leaves the rationals", "Q", [SLANTED, BESIDE]),
        ("not the set", "R", [CurveMove((2, 1), ((0, 0, 1), (1, 0, 0)))]),
    ],
)
def test_a_forged_curve_is_rejected(why, sort, moves):
    with pytest.raises(Rejected, match=why):
        as_limit(sort, "{(x,y) : x >= 0}", *moves)


def test_a_limit_is_no_hypothesis():
    with pytest.raises(Rejected, match="holds no limits"):
        as_limit("R", "{(x,y) : x >= 0}", GROWING, family=lambda hypotheses: hypotheses)


@pytest.mark.parametrize("seed", range(40))
def test_a_condition_settles_to_its_value_far_along_the_curve(seed):
    rng, (a, b, x) = random.Random(seed), (Var(name, Sort.R) for name in "abx")
    monomials = [a.term**i * b.term**j * x.term**k for i in range(3) for j in range(2) for k in range(2)]
    value = total(monomial * rng.randint(-2, 2) for monomial in rng.sample(monomials, 4))
    condition = compare(value, rng.choice(["<", "<=", "="]))
    powers = tuple(rng.sample([-2, -1, 1, 2], 2))
    move = CurveMove(powers, tuple((rng.randint(-1, 1), rng.randint(-1, 1)) for _ in powers))
    base, t = (rng.randint(-1, 1), rng.randint(-1, 1)), Fraction(10**9)
    late = [
        start + sum(t**k * d[at] for k, d in zip(powers, move.directions, strict=True))
        for at, start in enumerate(base)
    ]
    settled = Ray(base, (move,)).settle(condition, [a, b])
    for point in range(-3, 4):
        assert holds(settled, {x: point}) == holds(condition, {x: point, a: late[0], b: late[1]})
