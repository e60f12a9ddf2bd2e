"""Each rule on families accepts a true claim, and rejects forgeries for the reason that it should."""

from dataclasses import replace

import pytest

from setalg.errors import Rejected, Undecided
from setalg.kernel.facts import prove
from setalg.kernel.logic.formulas import TRUE, le
from setalg.kernel.logic.terms import sqrt
from setalg.kernel.rules.families.atoms import Atoms, Blocks, Refined
from setalg.kernel.rules.families.counting import (
    Binomial,
    Collapse,
    Drift,
    FamilySize,
    FirstOnes,
    ListedCount,
    Uncountable,
    first_ones,
    step_variable,
)
from setalg.kernel.rules.families.forms import constants, grown, limit_forms, runs
from setalg.kernel.rules.families.inclusion import (
    AllLimits,
    BothWays,
    Chain,
    Counterexample,
    EachMember,
    EverySplit,
    FewChanges,
    ListedFamilies,
    Match,
    Matched,
    Matches,
    Monotone,
    OneMoreTest,
    SameFamily,
    Subfamily,
)
from setalg.kernel.rules.families.subsets import AllSubsets, PowerSet, SingletonsGenerate, SingletonsSplit
from setalg.kernel.rules.membership.subsets import with_singletons
from setalg.kernel.rules.membership.trichotomy import Member, across
from setalg.kernel.rules.sets.relations import Size
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.family import Algebra, Closure, Sigma
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.values.levels import level
from setalg.kernel.values.stump import Move, Ray, Stump
from setalg.language.reading import read_class, read_domain, read_set

N, Z, Q, R, FOUR = map(read_domain, ["N", "Z", "Q", "R", "{1..4}"])
PREFIXES, WHOLE = read_class("{ {1..n} : n >= 1 }", N), read_class("{N+}", N)
POINTS, BLOCKS = read_class("{ {k} : k in N }", N), read_class("{ {2k, 2k + 1} : k in N }", N)
PAIR, HALVES = read_class("{ {1, 2} }", FOUR), read_class("{ {1, 2}, {3, 4} }", FOUR)
RAY, INTERVALS = read_class("{ {x : x >= 5} }", N), read_class("{ {a..b} : a, b in Z }", Z)
REAL_POINTS, RATIONAL_POINTS = read_class("{ {a} : a in R }", R), read_class("{ {a} : a in Q }", R)
CLOSED, OPEN = (
    read_class("{ [a, oo) : a in R }", Q),
    read_class("{ [a, oo) : a in Q } union { (a, oo) : a in R }", Q),
)
FINITE, EVERY = read_class("{ A subset N : A is finite }", N), read_class("{ A : A subset N }", N)
EVEN_SIZED = read_class("{ A subset N : size(A) % 2 == 0 }", N)
ZERO, UP = read_set("{0}", N), (Move(True, (1,)),)
T, X = step_variable(True).term, N.variables[0].term
LIMITS = Hypotheses(N, tuple(form.piece for form in limit_forms(PREFIXES)))


def parameter(hypotheses, piece=0):
    return hypotheses.pieces[piece].parameters[0]


def stump(*values, piece=0, moves=()):
    return Stump(piece, Ray(values, moves))


def matched(*stumps, when=TRUE):
    return Matched((Matches((), (tuple(Match(when, one) for one in stumps),)),))


def first_point(small, large, *, rays=False):
    """The stump whose parameter is the first point of a pair."""
    (inside, _), _ = across(small.pieces[0], large, rays=rays)
    return stump(inside.base[0].term)


K, A = parameter(POINTS).term, parameter(CLOSED)
BY_KIND = ((Match(TRUE, stump(parameter(OPEN).term)),), (Match(TRUE, stump(A.term, piece=1)),))
BY_BLOCK = Blocks(((stump(K),),), ((Ray((2 * K,)),),), (stump(X / 2),))
ITSELF = Blocks(((stump(K),),), ((Ray((K,)),),), (stump(X),))
BY_FIRST = EverySplit(((first_point(PREFIXES, POINTS),),), rays=False)
TREES = (SameFamily(POINTS, POINTS), SameFamily(Algebra(POINTS, 0), constants(N)))
STUMPS = SameFamily(Algebra(POINTS, 1), grown(POINTS, constants(N)))
IN_RUNS = Subfamily(INTERVALS, Hypotheses(Z, (runs(Z, False, 2), runs(Z, False, 0))))

# Each row: a claim, its rule, its premises; then forgeries, as what to change and the reason for rejecting it.
ROWS = [
    (
        SameFamily(PAIR, HALVES),
        BothWays(),
        [Subfamily(PAIR, HALVES), Subfamily(HALVES, PAIR)],
        [
            ({"premises": [Subfamily(PAIR, HALVES)]}, "missing"),
            ({"claim": SameFamily(PAIR, HALVES, False)}, "missing"),
        ],
    ),
    (
        Subfamily(PAIR, Algebra(HALVES)),
        Chain(),
        [Subfamily(PAIR, HALVES)],
        [
            ({"premises": [Subfamily(PAIR, HALVES, False)]}, "does not continue"),
            ({"premises": [Subfamily(HALVES, PAIR)]}, "does not continue"),
            ({"claim": Subfamily(PAIR, Algebra(HALVES, 0))}, "does not end"),
            ({"claim": Subfamily(PAIR, HALVES, False)}, "inclusion only"),
        ],
    ),
    (
        Subfamily(Algebra(PAIR, 2), Algebra(HALVES, 2)),
        Monotone(),
        [Subfamily(PAIR, HALVES)],
        [
            ({"claim": Subfamily(Algebra(PAIR, 2), Algebra(HALVES, 1))}, "one operation"),
            ({"premises": [Subfamily(PAIR, HALVES, False)]}, "true inclusion"),
        ],
    ),
    (
        Subfamily(POINTS, BLOCKS, False),
        Counterexample(ZERO),
        [Member(ZERO, POINTS, True), Member(ZERO, BLOCKS, False)],
        [
            ({"premises": [Member(ZERO, POINTS, True)]}, "missing"),
            ({"premises": [Member(ZERO, BLOCKS, False)]}, "missing"),
            ({"claim": Subfamily(POINTS, BLOCKS)}, "refutes"),
        ],
    ),
    (
        Subfamily(WHOLE, Closure(PREFIXES)),
        EachMember(),
        [Member(Subset(N, WHOLE.pieces[0].body), Closure(PREFIXES), True)],
        [
            ({"premises": []}, "no premise"),
            ({"claim": Subfamily(POINTS, Closure(PREFIXES))}, "cannot be listed"),
            ({"claim": Subfamily(Algebra(WHOLE), Closure(PREFIXES))}, "plain class"),
        ],
    ),
    (
        Subfamily(HALVES, Algebra(PAIR)),
        ListedFamilies(((1,), (3,)), None),
        [],
        [
            ({"claim": Subfamily(HALVES, PAIR)}, "opposite"),
            ({"claim": Subfamily(HALVES, PAIR), "rule": ListedFamilies(((1,),), None)}, "holds none"),
            ({"rule": ListedFamilies(((1,), (3,), (9,)), None)}, "not lie in the domain"),
            ({"rule": ListedFamilies(((1,), (3,), (3,)), None)}, "repeated"),
            (
                {
                    "claim": Subfamily(HALVES, PAIR, False),
                    "rule": ListedFamilies(None, read_set("{1}", FOUR)),
                },
                "not the one",
            ),
            ({"claim": Subfamily(POINTS, BLOCKS), "rule": ListedFamilies(None, None)}, "cannot be listed"),
        ],
    ),
    (
        Subfamily(WHOLE, Closure(PREFIXES)),
        matched(stump(0, moves=UP)),
        [],
        [
            ({"claim": Subfamily(WHOLE, PREFIXES)}, "holds no limits"),
            ({"claim": Subfamily(WHOLE, Algebra(PREFIXES, 0))}, "not a class or its closure"),
            ({"rule": matched(stump(7))}, "another set"),
            ({"rule": matched()}, "no match"),
            ({"rule": Matched((None,))}, "no match"),
            ({"rule": Matched(())}, "number of pieces"),
            (
                {
                    "rule": Matched(
                        (Matches((), ((Match(le(X, 7), stump(7)), Match(le(7, X), stump(0, moves=UP))),)),)
                    )
                },
                "more than the parameters",
            ),
        ],
    ),
    (
        Subfamily(RATIONAL_POINTS, REAL_POINTS),
        matched(stump(parameter(RATIONAL_POINTS).term)),
        [],
        [
            (
                {
                    "claim": Subfamily(REAL_POINTS, RATIONAL_POINTS),
                    "rule": matched(stump(parameter(REAL_POINTS).term)),
                },
                "sort",
            ),
            (
                {
                    "claim": Subfamily(read_class("{ {sqrt(2)} }", R), Closure(RATIONAL_POINTS)),
                    "rule": matched(stump(sqrt(2))),
                },
                "sort",
            ),
            (
                {"claim": Subfamily(POINTS, read_class("{ {k} : k >= 1 }", N)), "rule": matched(stump(K))},
                "not legal",
            ),
        ],
    ),
    (
        Subfamily(CLOSED, OPEN),
        Matched((Matches((A,), BY_KIND),)),
        [],
        [
            ({"rule": matched(stump(A.term, piece=1))}, "another set"),
            ({"rule": Matched((Matches((A,), BY_KIND[:1]),))}, "no list"),
            ({"rule": Matched((Matches((parameter(OPEN),), BY_KIND),))}, "no real parameter"),
            (
                {
                    "claim": Subfamily(
                        read_class("{ [a, oo) : a in R }", R),
                        read_class("{ [a, oo) : a in Q } union { (a, oo) : a in R }", R),
                    )
                },
                "another set",
            ),
        ],
    ),
    (
        IN_RUNS,
        Matched((FewChanges(((False, 2),)),)),
        [],
        [
            ({"rule": Matched((FewChanges(((False, 0),)),))}, "too often"),
            ({"rule": Matched((FewChanges(((False, 4),)),))}, "lacks a shape"),
            ({"claim": replace(IN_RUNS, small=read_class("{ {x : x % 2 == 1} }", Z))}, "too often"),
            ({"claim": Subfamily(CLOSED, OPEN)}, "not integers"),
        ],
    ),
    (
        Subfamily(PREFIXES, FINITE),
        Matched((None,)),
        [],
        [
            ({"claim": Subfamily(RAY, FINITE)}, "no match"),
            ({"claim": Subfamily(FINITE, EVEN_SIZED)}, "no match"),
            ({"claim": Subfamily(EVERY, FINITE)}, "no match"),
            ({"claim": Subfamily(POINTS, read_class("{ A subset N+ : A is finite }", N))}, "no match"),
        ],
    ),
    (
        Subfamily(Closure(PREFIXES), LIMITS),
        AllLimits(),
        [],
        [
            ({"claim": Subfamily(Closure(PREFIXES), PREFIXES)}, "not that of the limits"),
            ({"claim": Subfamily(Sigma(PREFIXES), LIMITS)}, "closure of a class"),
        ],
    ),
    (
        STUMPS,
        OneMoreTest(POINTS, constants(N)),
        TREES,
        [
            ({"premises": TREES[:1]}, "missing"),
            ({"premises": TREES[1:]}, "missing"),
            ({"claim": replace(STUMPS, right=POINTS)}, "not that of the trees"),
            ({"claim": replace(STUMPS, left=Algebra(POINTS, 0))}, "two constants"),
            ({"claim": replace(STUMPS, left=Algebra(POINTS))}, "one depth"),
        ],
    ),
    (
        Subfamily(PREFIXES, Sigma(POINTS)),
        BY_FIRST,
        [],
        [
            ({"claim": Subfamily(PREFIXES, Algebra(POINTS))}, "too small"),
            ({"claim": Subfamily(PREFIXES, Sigma(BLOCKS))}, "split by none"),
            ({"rule": EverySplit((), rays=False)}, "number of pieces"),
            (
                {
                    "claim": Subfamily(RAY, Algebra(POINTS)),
                    "rule": EverySplit(((first_point(RAY, POINTS, rays=True),),), rays=True),
                },
                "split by none",
            ),
            (
                {
                    "claim": Subfamily(WHOLE, Algebra(PREFIXES)),
                    "rule": EverySplit(((stump(0, moves=UP),),), rays=True),
                },
                "no limits",
            ),
            (
                {
                    "claim": Subfamily(read_class("{ {x : x^2 <= 9} }", N), Algebra(POINTS)),
                    "rule": EverySplit(((),), rays=True),
                },
                "linear",
            ),
            (
                {
                    "claim": Subfamily(read_class("{ [0, 1] }", R), Sigma(REAL_POINTS)),
                    "rule": EverySplit(((first_point(REAL_POINTS, REAL_POINTS),),), rays=False),
                },
                "uncountably many",
            ),
        ],
    ),
    (
        Atoms(PAIR, HALVES),
        Refined(),
        [],
        [
            ({"claim": Atoms(PAIR, PAIR)}, "not the ones"),
            ({"claim": Atoms(Algebra(PAIR, 0), HALVES)}, "not the ones"),
            ({"claim": Atoms(PAIR, PAIR, read_set("{1}", FOUR))}, "not the ones"),
        ],
    ),
    (
        Atoms(POINTS, POINTS),
        ITSELF,
        [],
        [
            ({"claim": Atoms(POINTS, BLOCKS)}, "cuts a block"),
            ({"claim": Atoms(BLOCKS, POINTS)}, "split by none"),
            ({"claim": Atoms(POINTS, POINTS, ZERO)}, "leaves the concept"),
            ({"claim": Atoms(POINTS, read_class("{ {k} : k in Z }", N))}, "empty"),
            ({"claim": Atoms(POINTS, read_class("{ {k} : k >= 1 }", N))}, "no block"),
            ({"claim": Atoms(BLOCKS, BLOCKS), "rule": BY_BLOCK}, "sort"),
            ({"rule": replace(ITSELF, points=())}, "other pieces"),
        ],
    ),
    (
        FamilySize(Algebra(RAY), 4),
        ListedCount(((0,), (5,))),
        [],
        [
            ({"claim": FamilySize(Algebra(RAY), 2), "rule": ListedCount(((0,),))}, "holds none"),
            ({"claim": FamilySize(Algebra(RAY), None)}, "another"),
            (
                {"claim": FamilySize(read_class("{ {x : x >= 5 and a > 0} : a in Z }", N), 2)},
                "cannot be listed",
            ),
        ],
    ),
    (
        FamilySize(POINTS, None),
        Drift(0, (T,), (T,), far=True),
        [],
        [
            ({"claim": FamilySize(POINTS, 3)}, "infinite only"),
            ({"claim": FamilySize(Algebra(POINTS, 0), None)}, "no piece"),
            ({"claim": FamilySize(read_class("{ {k} : k in {0..9} }", N), None)}, "not legal"),
            ({"claim": FamilySize(read_class("{ {k} : k in N }", FOUR), None)}, "not legal"),
            ({"rule": Drift(0, (T,), (0,), far=True)}, "keep changing"),
            ({"rule": Drift(0, (step_variable(False).term,), (0,), far=False)}, "sort"),
        ],
    ),
    (
        FamilySize(Algebra(PAIR), 4),
        FirstOnes(),
        [Size(first_ones(level(Algebra(PAIR))), 2)],
        [
            ({"claim": FamilySize(Algebra(PAIR), 2)}, "count is another"),
            ({"claim": FamilySize(Algebra(PAIR, 1), 4)}, "one depth"),
            ({"premises": [Size(read_set("{1, 2}", FOUR), 2)]}, "another set"),
            ({"claim": FamilySize(Algebra(CLOSED), 4)}, "not integers"),
            ({"claim": FamilySize(CLOSED, 4)}, "no integer"),
        ],
    ),
    (
        FamilySize(FINITE, None),
        Binomial(0, 1),
        [Size(Subset(N, FINITE.pieces[0].within), None)],
        [
            ({"rule": Binomial(0, 0)}, "not allowed"),
            ({"rule": Binomial(1, 1)}, "no piece"),
            ({"premises": [Size(ZERO, None)]}, "another set"),
            ({"claim": FamilySize(FINITE, 5)}, "count is another"),
            (
                {
                    "claim": FamilySize(Algebra(FINITE), 4),
                    "premises": [Size(Subset(N, FINITE.pieces[0].within), 2)],
                },
                "other members",
            ),
        ],
    ),
    (
        Subfamily(Sigma(RAY), Algebra(RAY)),
        Collapse(),
        [FamilySize(RAY, 1)],
        [
            ({"premises": [FamilySize(RAY, None)]}, "finite"),
            (
                {
                    "claim": Subfamily(Sigma(POINTS), Algebra(POINTS)),
                    "premises": [FamilySize(Algebra(POINTS, 0), 2)],
                },
                "another class",
            ),
            ({"claim": Subfamily(Sigma(RAY), RAY)}, "not nested"),
        ],
    ),
    (
        Subfamily(Sigma(POINTS), Algebra(POINTS), False),
        Uncountable(),
        [FamilySize(Sigma(POINTS), None)],
        [
            ({"premises": []}, "missing"),
            ({"claim": Subfamily(Sigma(POINTS), Sigma(PREFIXES), False)}, "may be uncountable"),
            ({"claim": Subfamily(Algebra(POINTS), Algebra(POINTS), False)}, "σ-algebra only"),
        ],
    ),
    (
        Subfamily(FINITE, Algebra(with_singletons(FINITE))),
        SingletonsGenerate(),
        [],
        [
            ({"claim": Subfamily(EVERY, Algebra(with_singletons(EVERY)))}, "singletons"),
            ({"claim": Subfamily(with_singletons(EVEN_SIZED), EVEN_SIZED)}, "singletons"),
        ],
    ),
    (
        Atoms(FINITE, POINTS),
        SingletonsSplit(),
        [Atoms(with_singletons(FINITE), POINTS)],
        [
            ({"claim": Atoms(EVEN_SIZED, POINTS)}, "does not hold singletons"),
            ({"premises": []}, "missing"),
        ],
    ),
    (
        Subfamily(Sigma(POINTS), EVERY),
        PowerSet(),
        [],
        [({"claim": Subfamily(Sigma(POINTS), FINITE)}, "all sets")],
    ),
    (
        SameFamily(Closure(FINITE), EVERY),
        AllSubsets(),
        [],
        [
            ({"claim": SameFamily(FINITE, EVERY)}, "all subsets"),
            (
                {
                    "claim": SameFamily(
                        Closure(read_class("{ A subset R : A is finite }", R)),
                        read_class("{ A : A subset R }", R),
                    )
                },
                "countable",
            ),
        ],
    ),
]


@pytest.mark.parametrize(("claim", "rule", "premises", "forgeries"), ROWS, ids=[row[1].name for row in ROWS])
def test_a_rule_accepts_the_true_claim_and_no_forgery(claim, rule, premises, forgeries):
    rule.check(claim, tuple(premises))
    for changes, reason in forgeries:
        forged = {"claim": claim, "rule": rule, "premises": premises} | changes
        with pytest.raises(Rejected, match=reason):
            forged["rule"].check(forged["claim"], tuple(forged["premises"]))


def test_on_the_reals_limits_pass_through_trees_only_for_tame_classes():
    """With hₙ = {x : ⌊2nx⌋ is even}, hₙ △ (hₙ △ [0, 1 + 1/n]) tends to [0, 1], but neither part has a limit."""
    wave, near = "even(floor(2*n*x))", "0 <= n*x <= n + 1"
    shifted = f"({wave} or {near}) and not ({wave} and {near})"
    wild = f"{{ {{x : {wave}}} : n in N+ }} union {{ {{x : {shifted}}} : n in N+ }}"

    def commutes(domain, text):
        hypotheses = read_class(text, read_domain(domain))
        return prove(Subfamily(Closure(Algebra(hypotheses, 2)), Algebra(Closure(hypotheses), 2)), Chain())

    for domain, text in (("Q", wild), ("R", "{ {x : |x - a| <= b*x^2 or even(floor(x - a))} : a, b in R }")):
        assert commutes(domain, text).statement.holds
    for text in (wild, "{ A subset R : A is finite }"):
        with pytest.raises(Undecided, match="limits of trees"):
            commutes("R", text)
    nested = Algebra(Algebra(Closure(read_class(wild, read_domain("R"))), 2), 2)
    with pytest.raises(Undecided, match="limits of trees"):
        prove(Subfamily(nested, nested), Chain())
