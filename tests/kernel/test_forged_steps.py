"""Forged steps for side conditions that cut across the rules: sorts, domains, ranges and distributions.

Each fails one condition only, so that the kernel without that condition would accept it, or crash.
"""

from dataclasses import replace
from fractions import Fraction

import pytest

from setalg import limits
from setalg.errors import Rejected, Undecided
from setalg.kernel.certificate import check_json
from setalg.kernel.facts import Fact, Rule, prove
from setalg.kernel.logic.formulas import FALSE, TRUE, Exists, le
from setalg.kernel.logic.terms import Sort, Var, floor, sqrt
from setalg.kernel.rules.families.atoms import Atoms, Blocks
from setalg.kernel.rules.families.counting import (
    Drift,
    FamilySize,
    FirstOnes,
    ListedCount,
    Uncountable,
    step_variable,
)
from setalg.kernel.rules.families.inclusion import ListedFamilies, Matched, Subfamily
from setalg.kernel.rules.loss import ErrsAtLeast, Unimprovable
from setalg.kernel.rules.membership.depth import Misses, Traces
from setalg.kernel.rules.membership.polynomial import ALONG
from setalg.kernel.rules.membership.reals import CountableUnion, Separates
from setalg.kernel.rules.membership.subsets import NotAmongSubsets, Singletons, with_singletons
from setalg.kernel.rules.membership.trichotomy import ByTree, Hard, Member, SparsePairs, Splitters, Track
from setalg.kernel.rules.sets.relations import Confined, Converges, Counted, Finite, Grid, Limit, Size
from setalg.kernel.rules.sets.rewriting import Holds
from setalg.kernel.rules.vc.nets import LeastRisk, Minimiser, Net, Representative, Violator
from setalg.kernel.rules.vc.shattering import Dimension, Growth, Shatters
from setalg.kernel.rules.vc.subsets import SubsetsDimension, SubsetsGrowth, SubsetsShatter, just_these_extend
from setalg.kernel.values.distribution import Distribution
from setalg.kernel.values.domain import Axis, Domain, Subset
from setalg.kernel.values.family import Algebra, Closure, Sigma
from setalg.kernel.values.hypotheses import SIZE, Hypotheses, Subsets
from setalg.kernel.values.stump import Move, Ray, Stump
from setalg.kernel.values.tree import Leaf
from tests.support.fixtures import FIXTURES, certificates, opposite
from tests.support.reading import pair

EVERYTHING, THRESHOLDS = pair("N", "{ {x : x <= t} : t in N }", "N")
N = EVERYTHING.domain
ONWARDS = (Move(True, (1,)),)
AT_ZERO = Distribution(N, (((0,), 1),))


def real(rule):
    """A fact that the rule really proves."""
    return check_json((FIXTURES / f"v1/certificates/{rule}.json").read_bytes())[0]


def rejects(reason, statement, rule, *assumed):
    with pytest.raises(Rejected, match=reason):
        prove(statement, rule, *(Fact(premise, None, ()) for premise in assumed))


def premises(fact):
    return [premise.statement for premise in fact.premises]


def subsets(most, infinite):
    return Hypotheses(N, (Subsets(TRUE, le(SIZE.term, most), infinite),))


def test_a_rule_without_a_check_accepts_nothing():
    with pytest.raises(Rejected):
        Rule().check(Holds(TRUE), ())


def test_a_wrong_tree_is_rejected_on_a_listed_domain_too():
    concept, hypotheses = pair("{1..3}", "{ {1} }", "{2}")
    rejects("not the concept", Member(concept, Algebra(hypotheses), True), ByTree(Leaf(True)))


def test_an_infinite_domain_is_not_counted_as_a_list():
    _, two = pair("N", "{ {1}, {2} }", "{}")
    rejects("the domain cannot be listed", FamilySize(two, 1), ListedCount(None))


def test_a_list_of_trees_stops_at_its_limit(monkeypatch):
    _, hypotheses = pair("{1..6}", "{ {1}, {2}, {3}, {4}, {5} }", "{}")
    monkeypatch.setattr(limits, "LISTED", 8)
    with pytest.raises(Undecided, match="limit for a list"):
        prove(FamilySize(Algebra(hypotheses, 1), 12), ListedCount(None))


def test_a_match_does_not_refute_an_inclusion():
    rejects("inclusion only", Subfamily(THRESHOLDS, THRESHOLDS, False), Matched((None,)))


def test_the_missing_member_lies_in_the_same_domain():
    (_, small), (_, large) = (pair("{1, 2}", text, "{}") for text in ("{ {1} }", "{ {2} }"))
    foreign, _ = pair("N", "{ {1} }", "{1, 7}")
    rejects("two domains", Subfamily(small, large, False), ListedFamilies(None, foreign))


def test_a_point_of_the_wrong_sort_does_not_fill_an_empty_block():
    (_, constant), (_, blocks) = (pair("Z", text, "{}") for text in ("{X}", "{ X, {x : x*x == 2} }"))
    rule = Blocks(((), ()), ((Ray((0,)),), (Ray((sqrt(2),)),)), (Stump(0, Ray(())),))
    rejects("sort", Atoms(constant, blocks), rule)


def test_hypotheses_do_not_drift_at_points_of_the_wrong_sort():
    _, all_empty = pair("N", "{ {x : n*x == 1} : n >= 2 }", "{}")
    step = step_variable(True).term
    rejects("sort", FamilySize(all_empty, None), Drift(0, (step,), (1 / step,), True))


def test_sparse_pairs_may_not_dodge_each_hypothesis():
    concept, hypotheses = pair("N", "{ {a} : a in N }", "{0, 1}")
    a = hypotheses.pieces[0].parameters[0].term
    other_parity = a + 1 - 2 * floor((a + 1) / 2)
    inside, outside = (Track((other_parity + shift,), (0,), (0,)) for shift in (0, 2))
    rejects("may not depend on", Hard(concept, hypotheses), SparsePairs(inside, outside, 1, 0))


def test_a_slice_is_not_a_hypothesis_with_parameters_of_the_wrong_sort():
    concept, hypotheses = pair("R", "{ {a} : a in Z }", "{1/2}")
    rule = CountableUnion(Stump(0, Ray((Fraction(1, 2),))), False)
    rejects("sort", Member(concept, Sigma(hypotheses), True), rule)


def test_a_grid_may_not_list_a_variable():
    rejects("has a variable", Finite(EVERYTHING), Confined(Grid(1, -1, ((N.variables[0].term,),))))


def test_an_arc_has_no_floors():
    fact = real("arc")
    x, y = fact.rule.curve
    rejects("not analytic", fact.statement, replace(fact.rule, curve=(x + floor((ALONG.term + 50) / 100), y)))


def test_splitters_on_the_reals_need_a_borel_set():
    y, line = Var("y", Sort.R), Domain((Axis(Sort.R),))
    domain = Domain(line.axes, Exists(y, le(y.term * y.term, line.variables[0].term)))
    rejects("Borel", Member(Subset(domain, TRUE), Sigma(Hypotheses(domain, ())), True), Splitters((), False))


def test_rivals_are_not_taken_from_arbitrary_subsets():
    rejects("arbitrary subsets", Member(EVERYTHING, subsets(1, True), False), Misses((Ray((0,)),)))


def test_a_bound_on_finite_sizes_says_nothing_of_infinite_members():
    hypotheses, (evens, _) = subsets(1, True), pair("N", "{X}", "{2k : k in N}")
    claim = Member(evens, Closure(hypotheses), False)
    rejects("that large", claim, NotAmongSubsets((None,), 2), Size(evens, None))
    rejects(
        "not bounded", Hard(evens, hypotheses), Singletons((2,)), Hard(evens, with_singletons(hypotheses))
    )


def test_the_empty_set_does_not_separate_as_singletons_do():
    hypotheses = subsets(0, False)
    rejects(
        "no sets of the size", Separates(hypotheses), Singletons((1,)), Separates(with_singletons(hypotheses))
    )


def test_the_best_tree_lies_in_the_same_domain():
    fact = real("unimprovable")
    moved = [
        replace(known, concept=Subset(Domain(N.axes), known.concept.formula))
        if isinstance(known, Member)
        else known
        for known in premises(fact)
    ]
    rejects("another domain", fact.statement, fact.rule, *moved)


def test_a_series_does_not_pass_its_error_to_any_distribution():
    fact = real("same-cells")
    rejects("not listed", replace(fact.statement, distribution=AT_ZERO), fact.rule, fact.statement)


def test_masses_that_agree_on_the_cells_must_still_be_a_distribution():
    fact = real("same-cells")
    signed = replace(fact.statement.distribution, masses=(((100,), 1), ((102,), -1)))
    rejects("negative", replace(fact.statement, distribution=signed), fact.rule, *premises(fact))


def test_runs_keep_to_the_range_of_sizes_and_to_hypotheses():
    fact = real("runs")
    rejects("out of range", replace(fact.statement, size=10**19), fact.rule, *premises(fact))
    shapes = tuple(
        (shape, Stump(0, Ray(stump.ray.values, (Move(True, (0,)),)))) for shape, stump in fact.rule.shapes
    )
    rejects("a limit", fact.statement, replace(fact.rule, shapes=shapes), *premises(fact))


def test_subsets_keep_to_the_range_of_sizes():
    hypotheses, ground = subsets(1, False), Size(EVERYTHING, None)
    nothing = Holds(just_these_extend(list(hypotheses.pieces), None, -1, frozenset()))
    rejects("out of range", Growth(hypotheses, -1, "=", 0), SubsetsGrowth(frozenset()), ground, nothing)
    rejects("negative", Dimension(hypotheses, ">=", -1), SubsetsDimension(), ground, Holds(TRUE))


@pytest.mark.parametrize("path", certificates(), ids=lambda path: path.stem)
def test_no_evidence_serves_for_the_opposite_statement(path):
    for fact in check_json(path.read_bytes()):
        if (forged := opposite(fact.statement)) is not None:
            with pytest.raises(Rejected):
                prove(forged, fact.rule, *fact.premises)


def test_a_listed_set_has_no_other_size():
    three, _ = pair("N", "{X}", "{1, 2, 7}")
    rejects("another length", Size(three, 4), Counted(None))


def test_a_class_without_parameters_has_no_first_ones():
    _, single = pair("N", "{X}", "{}")
    rejects("no integer", FamilySize(single, 1), FirstOnes(), Size(EVERYTHING, None))


def test_trees_over_real_parameters_are_not_countable():
    (_, small), (_, large) = (pair("N", f"{{ {{x : x <= t}} : t in {sort} }}", "{}") for sort in "NR")
    claim = Subfamily(Sigma(small), Algebra(large), False)
    rejects("uncountable", claim, Uncountable(), FamilySize(Sigma(small), None))


def test_leaves_alone_are_not_completed_to_trees_over_an_empty_class():
    concept, empty = Subset(N, TRUE), Hypotheses(N, ())
    claim = ErrsAtLeast(concept, Algebra(empty, 1), AT_ZERO, 1)
    wrong = Member(Subset(N, FALSE), claim.family, True)
    rejects("with members", claim, Unimprovable(0, 0), Traces(empty, ((0,),), frozenset()), wrong)


def test_arbitrary_subsets_are_no_sequence():
    rejects("not a sequence", Limit(subsets(1, False), EVERYTHING), Converges())


def test_bounds_on_the_dimension_do_not_reach_below_the_empty_class():
    fact = real("polygons")
    empty = replace(fact.statement.hypotheses, pieces=())
    rejects("from 1 on", Dimension(empty, "<=", -2), fact.rule)
    for fact, reason in ((real("exhaustive"), "more points"), (real("assouad"), "bound is larger")):
        rejects(reason, replace(fact.statement, value=-100), fact.rule, *premises(fact))


def test_subsets_do_not_shatter_by_the_dimension_of_another_class():
    claim = Shatters(subsets(1, False), ((0,), (1,)), True)
    rejects("the class's dimension", claim, SubsetsShatter(), Dimension(subsets(2, False), "=", 2))


def test_a_violator_is_weighed_by_a_distribution_against_a_finite_sample():
    double, halving = Distribution(N, (((0,), 2),)), real("summation").statement.distribution
    rule = Violator(Stump(0, Ray((0,))))
    rejects("sum to 2", Net(THRESHOLDS, double, (), 1, False), rule)
    rejects("sum to 2", Representative(THRESHOLDS, AT_ZERO, double, 0, False), rule)
    rejects("not finite", Representative(THRESHOLDS, AT_ZERO, halving, 0, False), rule)


def test_a_minimiser_is_a_legal_hypothesis_on_a_real_sample():
    nothing, _ = pair("N", "{X}", "{}")
    rejects("not legal", Minimiser(THRESHOLDS, nothing, AT_ZERO, nothing, 0), LeastRisk(Stump(0, Ray((-1,)))))
    claim = Minimiser(THRESHOLDS, EVERYTHING, AT_ZERO, EVERYTHING, 0)
    rejects("a limit", claim, LeastRisk(Stump(0, Ray((0,), ONWARDS))))
    zero, _ = pair("N", "{X}", "{x : x <= 0}")
    pairs = Distribution(N, (((0, 0), 1),))
    rejects("outside X", Minimiser(THRESHOLDS, nothing, pairs, zero, 1), LeastRisk(Stump(0, Ray((0,)))))
