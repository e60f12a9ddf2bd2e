"""The rules for σ(H) and approximability on ℝ accept true evidence, and reject a forgery for each condition."""

from fractions import Fraction

import pytest

from setalg.errors import Rejected
from setalg.kernel.facts import prove
from setalg.kernel.logic.formulas import TRUE, Exists, eq
from setalg.kernel.logic.terms import Sort, Var, sqrt
from setalg.kernel.rules.membership.reals import (
    TIME,
    CountableUnion,
    CurveOfPairs,
    EveryConcept,
    EveryPair,
    Separates,
    two_points,
)
from setalg.kernel.rules.membership.samples import ByTraces, Misfit
from setalg.kernel.rules.membership.trichotomy import Member, Splitters
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.family import Algebra, Closure, Sigma
from setalg.kernel.values.hypotheses import Hypotheses, Piece
from setalg.kernel.values.stump import Move, Ray, Stump
from setalg.subjects.membership.traces import traces
from tests.support.reading import pair

POINTS, RAYS = "{ {a} : a in R }", "{ (-oo,a] : a in R }"
ABOVE = (Move(False, (1,)),)
t = TIME.term


def rejected(why, statement, rule, *premises):
    with pytest.raises(Rejected, match=why):
        prove(statement, rule, *premises)


def at_each_point(hypotheses, moves=()):
    left, right, _ = two_points(hypotheses.domain)
    return tuple(Stump(0, Ray((side[0].term,), moves)) for side in (left, right))


def test_the_countable_rule_for_sigma_holds_on_the_rationals_and_is_refused_on_the_reals():
    concept, singletons = pair("Q", "{ {a} : a in Q }", "[0,1]")
    prove(Member(concept, Sigma(singletons), True), Splitters(at_each_point(singletons), False))
    prove(Separates(singletons), EveryPair(at_each_point(singletons)))
    concept, singletons = pair("R", POINTS, "[0,1]")
    rejected(
        "uncountably", Member(concept, Sigma(singletons), True), Splitters(at_each_point(singletons), False)
    )
    rejected("uncountably", Separates(singletons), EveryPair(at_each_point(singletons)))


def test_moving_parameters_must_still_split_every_pair():
    _, singletons = pair("R", POINTS, "{}")
    rejected("none of the stumps", Separates(singletons), EveryPair(at_each_point(singletons, ABOVE)))
    _, rays = pair("R", RAYS, "{}")
    prove(Separates(rays), EveryPair(at_each_point(rays, ABOVE)))
    rejected("none of the stumps", Separates(rays), EveryPair(at_each_point(rays, ABOVE)[:1]))
    _, positive = pair("R", "{ (-oo,a] : a in R, a > 0 }", "{}")
    rejected("none of the stumps", Separates(positive), EveryPair(at_each_point(positive, ABOVE)))


def test_stumps_must_be_well_sorted_and_borel():
    _, whole = pair("R", "{ (-oo,a] : a in Z }", "{}")
    rejected("sort", Separates(whole), EveryPair(at_each_point(whole)))
    a, y, x = Var("a", Sort.R), Var("y", Sort.R), whole.domain.variables[0].term
    projected = Hypotheses(whole.domain, (Piece((a,), TRUE, Exists(y, eq(y.term**3, x - a.term))),))
    rejected("Borel", Separates(projected), EveryPair(at_each_point(projected)))


def test_a_separating_class_generates_borel_sets_and_only_in_a_sigma_algebra():
    concept, rays = pair("R", RAYS, "Q")
    fact = prove(Separates(rays), EveryPair(at_each_point(rays, ABOVE)))
    prove(Member(concept, Sigma(rays), True), EveryConcept(), fact)
    rejected("σ-algebra only", Member(concept, Algebra(Closure(rays)), True), EveryConcept(), fact)
    rejected("σ-algebra only", Member(concept, Sigma(rays), False), EveryConcept(), fact)
    rejected("premise", Member(concept, Sigma(pair("R", POINTS, "Q")[1]), True), EveryConcept(), fact)
    y = Var("y", Sort.R)
    projection = Subset(concept.domain, Exists(y, eq(y.term**3, concept.domain.variables[0].term)))
    rejected("Borel", Member(projection, Sigma(rays), True), EveryConcept(), fact)
    prove(Member(pair("R", RAYS, "{x : sin(x) > 0}")[0], Sigma(rays), True), EveryConcept(), fact)


def test_a_countable_union_needs_countable_indices_and_exact_legal_slices():
    concept, singletons = pair("R", POINTS, "R minus Q")
    index = Var("#index0", Sort.Q).term
    claim, stump = Member(concept, Sigma(singletons), True), Stump(0, Ray((index,)))
    prove(claim, CountableUnion(stump, True))
    rejected("not its stump", claim, CountableUnion(Stump(0, Ray((index + 1,))), True))
    rejected("σ-algebra only", Member(concept, Algebra(singletons), True), CountableUnion(stump, True))
    rejected("σ-algebra only", Member(concept, Sigma(singletons), False), CountableUnion(stump, True))
    _, positive = pair("R", "{ {a} : a in R, a > 0 }", "{}")
    rejected("no legal stump", Member(concept, Sigma(positive), True), CountableUnion(stump, True))
    y, x = Var("y", Sort.R), concept.domain.variables[0].term
    everything = Member(Subset(concept.domain, Exists(y, eq(y.term, x))), Sigma(singletons), True)
    real_index = Stump(0, Ray((Var("#index0", Sort.R).term,)))
    rejected("not countable", everything, CountableUnion(real_index, False))


def test_a_curve_of_pairs_rules_out_approximation():
    concept, singletons = pair("R", POINTS, "[0,1]")
    claim = Member(concept, Closure(Algebra(singletons)), False)
    prove(claim, CurveOfPairs((t,), (t + 2,)))
    rejected("non-membership", Member(concept, Sigma(singletons), True), CurveOfPairs((t,), (t + 2,)))
    rejected("leaves its side", claim, CurveOfPairs((2 * t,), (t + 2,)))
    rejected("leaves its side", claim, CurveOfPairs((t,), (t + Fraction(1, 2),)))
    rejected("splits an interval", claim, CurveOfPairs((t,), (2,)))
    rejected("wrong length", claim, CurveOfPairs((t, t), (t + 2,)))
    rejected("may not depend", claim, CurveOfPairs((t,), (Var("a", Sort.R).term,)))
    _, rays = pair("R", RAYS, "{}")
    rejected("splits an interval", Member(concept, Sigma(rays), False), CurveOfPairs((t,), (t + 2,)))


def test_a_curve_is_refused_on_the_rationals_and_for_arbitrary_subsets():
    concept, singletons = pair("Q", "{ {a} : a in Q }", "[0,1]")
    rejected("sort", Member(concept, Sigma(singletons), False), CurveOfPairs((t,), (t + 2,)))
    concept, subsets = pair("R", "{ A : A subset X }", "[0,1]")
    rejected("arbitrary subsets", Member(concept, Sigma(subsets), False), CurveOfPairs((t,), (t + 2,)))


def test_only_real_parameters_reach_an_irrational_point():
    concept, rational = pair("R", "{ {a} : a in Q }", "{sqrt(2)}")
    curve = CurveOfPairs((sqrt(2),), (t,))
    prove(Member(concept, Sigma(rational), False), curve)
    real = pair("R", POINTS, "{}")[1]
    rejected("splits an interval", Member(concept, Sigma(real), False), curve)


def test_a_sample_rules_out_exactly_what_its_traces_do():
    _, thresholds = pair("N", "{ {x : x >= a} : a in N, a <= 5 }", "{}")
    inside, outside = ((1,), (3,)), ((0,), (2,))
    known = traces(thresholds, inside + outside).facts[0]
    prove(Misfit(Algebra(thresholds, 1), inside, outside), ByTraces(), known)
    rejected("a tree fits", Misfit(Algebra(thresholds, 2), inside, outside), ByTraces(), known)
    rejected("another class or sample", Misfit(Algebra(thresholds, 1), outside, inside), ByTraces(), known)
    other = Hypotheses(thresholds.domain, (Piece((), eq(0, 0), eq(0, 0)),))
    rejected("another class or sample", Misfit(Algebra(other, 1), inside, outside), ByTraces(), known)
    rejected("not one pair", Misfit(Sigma(thresholds), inside, outside), ByTraces(), known)
    prove(Misfit(Sigma(thresholds), ((7,),), ((8,),)), ByTraces(), traces(thresholds, [(7,), (8,)]).facts[0])
    near = traces(thresholds, [(4,), (8,)]).facts[0]
    rejected("splits the pair", Misfit(Sigma(thresholds), ((4,),), ((8,),)), ByTraces(), near)
