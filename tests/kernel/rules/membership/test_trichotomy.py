"""Each rule accepts true evidence, and rejects a forgery for each of its side conditions."""

from dataclasses import replace
from fractions import Fraction

import pytest

from setalg.errors import Rejected
from setalg.kernel.facts import prove
from setalg.kernel.logic.formulas import TRUE, among, le
from setalg.kernel.logic.terms import Sort, Var, sqrt
from setalg.kernel.rules.membership.depth import Depth, EveryTrace, LeastDepth, Misses, NoTreeOnSample, Traces
from setalg.kernel.rules.membership.trichotomy import (
    ByTree,
    Case,
    Hard,
    Inclusion,
    Member,
    Partition,
    SparsePairs,
    Splitters,
    Track,
    Trichotomy,
    Uninterpretable,
    Unsplit,
    ray_pair,
)
from setalg.kernel.values.derived import copies, limits_of
from setalg.kernel.values.domain import Axis, Domain, Subset
from setalg.kernel.values.family import Algebra, Closure, Sigma
from setalg.kernel.values.hypotheses import Hypotheses, Piece, Subsets
from setalg.kernel.values.stump import Move, Ray, Split, Stump
from setalg.kernel.values.tree import Leaf, Node
from tests.support.reading import pair

HALF = Fraction(1, 2)
UP, DOWN, ABOVE = Move(True, (1,)), Move(True, (-1,)), Move(False, (1,))
PREFIXES, SINGLETONS = "{ {1..n} : n >= 1 }", "{ {i} : i in N+ }"
ZERO, PREFIX = pair("N", PREFIXES, "{0}")
POSITIVE, SINGLE = pair("N", SINGLETONS, "N+")
N = ZERO.domain
x = N.variables[0].term


def rejected(why, statement, rule, *premises):
    with pytest.raises(Rejected, match=why):
        prove(statement, rule, *premises)


def point(*values):
    return Ray(values)


def stump(value, *moves):
    return Stump(0, Ray((value,), moves))


def one_test(test, formula, label=True):
    return ByTree(Node(Split(test, formula), Leaf(label), Leaf(not label)))


LIMIT_TREE = one_test(stump(1, UP), le(1, x), False)


def limit_fact():
    return prove(Member(ZERO, Algebra(Closure(PREFIX), 1), True), LIMIT_TREE)


def not_constant(concept, hypotheses, inside, outside):
    return prove(Member(concept, Algebra(hypotheses, 0), False), Unsplit(point(inside), point(outside)))


def test_statements_must_be_well_formed():
    stray, n = Var("stray", Sort.Z), Var("n", Sort.Z)
    leaf = ByTree(Leaf(True))

    def about(*pieces, domain=N):
        return Member(Subset(domain, TRUE), Algebra(Hypotheses(domain, pieces)), True)

    assert prove(about(), leaf).statement.holds
    rejected("cannot prove", Hard(ZERO, PREFIX), leaf)
    rejected("two domains", Member(Subset(Domain(N.axes), TRUE), Algebra(PREFIX), True), leaf)
    rejected("unbound", Member(Subset(N, le(0, stray.term)), Algebra(PREFIX), True), leaf)
    rejected("unbound", about(Piece((), TRUE, le(0, stray.term))), leaf)
    rejected("unbound", about(Piece((n,), le(0, x), TRUE)), leaf)
    rejected("unbound", about(Subsets(le(0, stray.term))), leaf)
    rejected("unbound", about(Subsets(TRUE, le(0, x))), leaf)
    rejected("unbound", about(domain=Domain(N.axes, le(0, stray.term))), leaf)
    rejected("reserved", about(Piece((n, n), TRUE, TRUE)), leaf)
    rejected("reserved", about(Piece((Var("@1#in", Sort.Z),), TRUE, TRUE)), leaf)
    rejected("coordinates", about(domain=Domain(())), leaf)
    rejected("names", about(domain=Domain((Axis(Sort.Z, ("a", "a")),))), leaf)
    rejected("negative", Member(Subset(N, TRUE), Algebra(PREFIX, -1), True), leaf)
    rejected("negative", Member(Subset(N, TRUE), Closure(Algebra(Algebra(PREFIX, 0), -1)), True), leaf)
    for values in (TRUE, le(0, x), among([x], [(0,), (1,), (2,)])):
        rejected("has no name", about(domain=Domain((Axis(Sort.Z, ("a", "b")),), values)), leaf)


def test_tree():
    claim = limit_fact().statement
    rejected("membership only", replace(claim, holds=False), LIMIT_TREE)
    rejected("no limits", replace(claim, family=Algebra(PREFIX)), LIMIT_TREE)
    rejected("one stump", replace(claim, family=Closure(PREFIX)), LIMIT_TREE)
    rejected("too deep", replace(claim, family=Algebra(Closure(PREFIX), 0)), LIMIT_TREE)
    rejected("not the concept", claim, one_test(stump(1, UP), le(1, x), True))
    rejected("not the set", claim, one_test(stump(10**9), le(1, x), False))
    rejected("not legal", claim, one_test(stump(1, DOWN), le(1, x), False))
    rejected("no piece", claim, one_test(Stump(-1, Ray((1,), (UP,))), le(1, x), False))
    rejected("wrong length", claim, one_test(stump(1, Move(True, (1, 1))), le(1, x), False))
    rejected("sort", claim, one_test(stump(HALF, UP), le(1, x), False))
    rejected("vanishing", claim, one_test(stump(1, UP, ABOVE), le(1, x), False))
    rejected("may not depend", claim, one_test(stump(x), le(1, x), False))
    rejected("stray variable", claim, one_test(stump(1, UP), le(Var("k", Sort.Z).term, x), False))


def test_a_rational_parameter_may_approach_an_irrational_but_not_stand_on_it():
    concept, hypotheses = pair("R", "{ (-oo, a] : a in Q }", "(-oo, sqrt(2)]")
    claim = Member(concept, Closure(hypotheses), True)
    assert prove(claim, one_test(stump(sqrt(2), ABOVE), concept.formula)).statement == claim
    rejected("sort", claim, one_test(stump(sqrt(2)), concept.formula))


def inside_point(concept, hypotheses, *, moving):
    return ray_pair(concept, hypotheses, moving=moving)[0].base[0].term


def test_splitters():
    at_point = Splitters((stump(inside_point(POSITIVE, SINGLE, moving=False)),), False)
    at_base = Splitters((stump(inside_point(POSITIVE, SINGLE, moving=True)),), True)
    claim = prove(Member(POSITIVE, Sigma(SINGLE), True), at_point).statement
    rejected("membership only", replace(claim, holds=False), at_point)
    rejected("too small", replace(claim, family=Algebra(Closure(SINGLE))), at_point)
    rejected("split by none", replace(claim, family=Algebra(SINGLE)), at_base)
    rejected("split by none", claim, Splitters((stump(1),), False))
    rejected("split by none", claim, Splitters((stump(0),), False))
    rejected("may not depend", claim, Splitters((stump(Var("i", Sort.Z).term),), False))
    rejected("sort", claim, Splitters((stump(inside_point(POSITIVE, SINGLE, moving=False) / 2),), False))
    few = Member(pair("N", SINGLETONS, "{1..10^9}")[0], Algebra(SINGLE), True)
    assert prove(few, at_base).statement == few
    rejected("too small", replace(few, family=Algebra(SINGLE, 5)), at_base)
    by_limit = Splitters((stump(1, UP),), True, True)
    assert prove(Member(ZERO, Algebra(Closure(PREFIX)), True), by_limit).statement.holds
    rejected("no limits", Member(ZERO, Algebra(PREFIX), True), by_limit)
    rejected("split by none", Member(ZERO, Algebra(PREFIX), True), replace(by_limit, limits=False))


def test_rays_do_not_reach_everywhere_in_a_polynomial_problem():
    concept, hypotheses = pair("Z^2", "{}", "{(x, y) : y == x^2}")
    rejected("linear", Member(concept, Algebra(hypotheses), True), Splitters((), True))


def test_the_countable_rule_for_sigma_fails_on_the_reals():
    for numbers in "QR":
        concept, hypotheses = pair(numbers, f"{{ {{a}} : a in {numbers} }}", "[0, 1]")
        rule = Splitters((stump(inside_point(concept, hypotheses, moving=False)),), False)
        if numbers == "Q":
            assert prove(Member(concept, Sigma(hypotheses), True), rule).statement.holds
        else:
            rejected("uncountabl", Member(concept, Sigma(hypotheses), True), rule)


def test_partition():
    concept, hypotheses = pair("{1..4}", "{ {1,2}, {2,3} }", "{2, 4}")
    claim = prove(Member(concept, Algebra(hypotheses), True), Partition()).statement
    rejected("algebra only", replace(claim, holds=False), Partition())
    rejected("algebra only", replace(claim, family=Algebra(hypotheses, 1)), Partition())
    rejected(
        "cuts an atom", replace(claim, family=Algebra(pair("{1..4}", "{ {1,2} }", "{}")[1])), Partition()
    )
    rejected("cannot be listed", Member(ZERO, Algebra(PREFIX), True), Partition())


def test_unsplit():
    evens, blocks = pair("N", "{ {2k, 2k+1} : k in N }", "{2k : k in N}")
    claim = prove(Member(evens, Sigma(blocks), False), Unsplit(point(0), point(1))).statement
    rejected("non-membership", replace(claim, holds=True), Unsplit(point(0), point(1)))
    rejected("splits the pair", claim, Unsplit(point(0), point(3)))
    rejected("where it should be", claim, Unsplit(point(-2), point(-1)))
    rejected("where it should be", claim, Unsplit(point(1), point(0)))
    rejected("sort", claim, Unsplit(point(0), point(HALF)))
    rays = Unsplit(point(0), Ray((1,), (UP,)))
    assert not prove(Member(ZERO, Algebra(PREFIX), False), rays).statement.holds
    rejected("limit can split", Member(ZERO, Algebra(Closure(PREFIX)), False), rays)
    rejected("limit can split", Member(ZERO, Sigma(PREFIX), False), rays)
    rejected(
        "where it should be", Member(ZERO, Algebra(PREFIX), False), Unsplit(point(0), Ray((1,), (DOWN,)))
    )
    finite = Hypotheses(N, (Subsets(TRUE),))
    rejected("arbitrary subsets", Member(ZERO, Sigma(finite), False), Unsplit(point(0), point(1)))


SPARSE = SparsePairs(Track((0,), (1,), (0,)), Track((0,), (0,), (0,)), 1, 1)


def test_sparse_pairs():
    claim = prove(Hard(POSITIVE, SINGLE), SPARSE).statement
    rejected("too many", claim, replace(SPARSE, count=0))
    rejected("too many", Hard(POSITIVE, PREFIX), replace(SPARSE, ratio=1000, count=5))
    rejected("too many", claim, replace(SPARSE, inside=Track((1,), (0,), (0,))))
    rejected("out of range", claim, replace(SPARSE, count=-1))
    rejected("out of range", claim, replace(SPARSE, ratio=0))
    rejected("leaves its side", claim, replace(SPARSE, inside=Track((-5,), (1,), (0,))))
    rejected("leaves its side", claim, replace(SPARSE, outside=Track((0,), (-1,), (0,))))
    rejected("leaves its sort", claim, replace(SPARSE, inside=Track((1,), (HALF,), (0,))))
    rejected("leaves its sort", claim, replace(SPARSE, inside=Track((1,), (0,), (1,))))
    rejected("wrong length", claim, replace(SPARSE, inside=Track((0,), (1, 1), (0,))))


def test_what_follows_from_other_facts():
    hard, tree = prove(Hard(POSITIVE, SINGLE), SPARSE), limit_fact()
    outside = Member(POSITIVE, Algebra(Closure(SINGLE)), False)
    no = prove(outside, Uninterpretable(), hard)
    rejected("premise", outside, Uninterpretable())
    rejected("finite trees only", replace(outside, holds=True), Uninterpretable(), hard)
    rejected("finite trees only", replace(outside, family=Sigma(SINGLE)), Uninterpretable(), hard)
    yes = prove(Member(ZERO, Algebra(Closure(PREFIX)), True), Inclusion(), tree)
    assert not prove(replace(outside, family=SINGLE), Inclusion(), no).statement.holds
    for family in (Algebra(PREFIX), Closure(PREFIX), Algebra(Closure(PREFIX), 0), Sigma(SINGLE)):
        rejected("not nested", Member(ZERO, family, True), Inclusion(), tree)
    rejected("not nested", replace(outside, family=Sigma(SINGLE)), Inclusion(), no)
    rejected("something else", Member(POSITIVE, Sigma(PREFIX), True), Inclusion(), tree)
    rejected("something else", Member(ZERO, Closure(PREFIX), False), Inclusion(), tree)
    rejected("exactly one", yes.statement, Inclusion())
    at_point = Splitters((stump(inside_point(POSITIVE, SINGLE, moving=False)),), False)
    approximable = prove(Member(POSITIVE, Closure(Algebra(SINGLE)), True), at_point)
    assert prove(Case(ZERO, PREFIX, 3), Trichotomy(), yes).statement.case == 3
    assert prove(Case(POSITIVE, SINGLE, 2), Trichotomy(), approximable, hard).statement.case == 2
    for case, premises in (
        (1, [approximable, hard]),
        (2, [approximable, no]),
        (2, [hard]),
        (3, [approximable, no]),
    ):
        rejected("premise", Case(POSITIVE, SINGLE, case), Trichotomy(), *premises)


def test_traces_and_samples():
    concept, _ = pair("N", PREFIXES, "{2}")
    claim = Traces(PREFIX, ((1,), (2,), (3,)), frozenset({0b001, 0b011, 0b111}))
    witnesses = tuple(map(stump, (1, 2, 3)))
    traces = prove(claim, EveryTrace(witnesses))
    rejected("no witness has", replace(claim, traces=frozenset({0b001, 0b011})), EveryTrace(witnesses[:2]))
    rejected("not the ones", replace(claim, traces=claim.traces | {0}), EveryTrace(witnesses))
    rejected("not legal", replace(claim, traces=claim.traces | {0}), EveryTrace((*witnesses, stump(0))))
    rejected("in the domain", replace(claim, points=((-1,), (2,), (3,))), EveryTrace(witnesses))
    shallow = Member(concept, Algebra(Closure(PREFIX), 1), False)
    assert prove(shallow, NoTreeOnSample(), traces).statement == shallow
    rejected("tree fits", replace(shallow, family=Algebra(PREFIX, 2)), NoTreeOnSample(), traces)
    rejected("bounded depth", replace(shallow, family=Algebra(PREFIX)), NoTreeOnSample(), traces)
    rejected("bounded depth", replace(shallow, holds=True), NoTreeOnSample(), traces)
    rejected("another class", replace(shallow, family=SINGLE), NoTreeOnSample(), traces)
    rejected("hypothesis fits", Member(POSITIVE, Closure(PREFIX), False), NoTreeOnSample(), traces)


def test_misses():
    (n,) = PREFIX.merged.parameters
    claim = prove(Member(POSITIVE, PREFIX, False), Misses((point(n.term + 1),))).statement
    rejected("bounded depth", replace(claim, holds=True), Misses((point(n.term + 1),)))
    rejected("bounded depth", replace(claim, family=Algebra(PREFIX)), Misses((point(n.term + 1),)))
    rejected("right at all", claim, Misses((point(10**9),)))
    rejected("right at all", claim, Misses((point(-1),)))
    rejected("sort", claim, Misses((point(n.term + HALF),)))
    closed = replace(claim, family=Closure(PREFIX))
    rejected("may not depend", closed, Misses((point(n.term + 1),)))
    rejected("right at all", closed, Misses((point(limits_of(PREFIX.merged).parameters[0].term + 1),)))
    rejected("right at all", closed, Misses((Ray((0,), (UP,)),)))
    at_root = Misses((point(0), point(1), point(copies([n], 1)[0].term + 1)))
    stumps = Member(POSITIVE, Algebra(PREFIX, 1), False)
    assert prove(stumps, at_root, not_constant(POSITIVE, PREFIX, 1, 0)).statement == stumps
    nothing = Hypotheses(N, ())
    rejected("premise", Member(Subset(N, TRUE), Algebra(nothing, 1), False), Misses(()))
    concept, curved = pair("N", "{ {x : x <= a^2 - b} : a, b in N }", "{1}")
    rejected("linear", Member(concept, Closure(curved), False), Misses((Ray((0,), (UP,)),)))


def test_least_depth():
    closure = Closure(PREFIX)
    lower = prove(Member(ZERO, Algebra(closure, 0), False), Unsplit(point(0), point(1)))
    assert prove(Depth(ZERO, closure, 1), LeastDepth(), limit_fact(), lower).statement.depth == 1
    rejected("premise", Depth(ZERO, closure, 1), LeastDepth(), limit_fact())
    for depth in (0, 2, None):
        rejected("premise", Depth(ZERO, closure, depth), LeastDepth(), limit_fact(), lower)
