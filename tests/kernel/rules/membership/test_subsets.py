"""The rules for classes of arbitrary subsets accept true evidence, and reject a forgery for each condition."""

import pytest

from setalg.errors import Rejected
from setalg.kernel.facts import prove
from setalg.kernel.logic.formulas import TRUE
from setalg.kernel.rules.membership.reals import Separates
from setalg.kernel.rules.membership.subsets import (
    AmongSubsets,
    Exhaustion,
    NotAmongSubsets,
    Singletons,
    with_singletons,
    without_subsets,
)
from setalg.kernel.rules.membership.trichotomy import Case, Hard, Member
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.family import Algebra, Closure, Sigma
from setalg.subjects.membership.decide import classify, member
from setalg.subjects.membership.nonlinear.sigma import separates
from setalg.subjects.sets.size import size
from tests.support.reading import pair

FINITE, ALL = "{ A subset X : A is finite }", "{ A : A subset X }"
SMALL, EVEN_SIZE = "{ A subset X : size(A) <= 20 }", "{ A subset X : size(A) % 2 == 0 }"
LATE, EVENS = "{ A subset {x : x > 3} : A is finite }", "{x : x % 2 == 0}"


def rejected(why, statement, rule, *premises):
    with pytest.raises(Rejected, match=why):
        prove(statement, rule, *premises)


def size_of(subset):
    return size(subset).facts[0]


def test_a_set_is_one_of_the_subsets_by_its_place_and_size():
    few, small = pair("N", SMALL, "{1..20}")
    many, rule = pair("N", SMALL, "{1..21}")[0], AmongSubsets(0, False)
    prove(Member(few, small, True), rule, size_of(few))
    rejected("no set of that size", Member(many, small, True), rule, size_of(many))
    rejected("another set", Member(many, small, True), rule, size_of(few))
    rejected("membership through", Member(few, small, False), rule, size_of(few))
    rejected("membership through", Member(few, small, True), AmongSubsets(1, False), size_of(few))
    rejected("no hypothesis", Member(few, Algebra(small, 0), True), rule, size_of(few))
    rejected("no complements", Member(few, small, True), AmongSubsets(0, True), size_of(few))
    rejected("cannot hold", Member(*pair("N", LATE, "{1..20}"), True), rule, size_of(few))
    evens, finite = pair("N", FINITE, EVENS)
    rejected("no set of that size", Member(evens, finite, True), rule, size_of(evens))


def test_only_a_countable_set_is_a_limit_of_finite_ones():
    rule = Exhaustion(0, False, 0)
    concept, finite = pair("Q", FINITE, "[0,1]")
    prove(Member(concept, Closure(finite), True), rule)
    rejected("no limits", Member(concept, Algebra(finite), True), rule)
    concept, finite = pair("R", FINITE, "[0,1]")
    rejected("countable", Member(concept, Closure(finite), True), rule)


def test_a_limit_of_subsets_needs_sizes_that_grow_and_room_to_pad():
    concept, small = pair("N", SMALL, EVENS)
    room = size_of(Subset(concept.domain, TRUE))
    rejected("do not grow", Member(concept, Closure(small), True), Exhaustion(0, False, 0), room)
    claim = Member(concept, Closure(pair("N", EVEN_SIZE, EVENS)[1]), True)
    prove(claim, Exhaustion(0, False, 0), room)
    rejected("do not grow", claim, Exhaustion(0, False, 1), room)
    rejected("premise", claim, Exhaustion(0, False, 0))


def test_a_set_is_none_of_the_subsets_only_for_a_true_reason():
    evens, finite = pair("N", FINITE, EVENS)
    small, late, by_size = pair("N", SMALL, "{}")[1], pair("N", LATE, "{}")[1], NotAmongSubsets((None,), 21)
    known = size_of(evens)
    prove(Member(evens, finite, False), by_size, known)
    prove(Member(evens, Closure(small), False), by_size, known)
    prove(Member(evens, Closure(late), False), NotAmongSubsets(((2,),), 0))
    rejected("that large", Member(evens, Closure(finite), False), by_size, known)
    everything = pair("N", ALL, "{}")[1]
    rejected("that large", Member(evens, Closure(everything), False), by_size, known)
    rejected("sets of that size", Member(evens, everything, False), by_size, known)
    rejected("single hypotheses", Member(evens, Algebra(finite), False), by_size, known)
    rejected("single hypotheses", Member(evens, finite, True), by_size, known)
    rejected("no reason", Member(evens, finite, False), NotAmongSubsets((), 0), known)
    for point in ((1,), (4,), (-2,), (2, 2)):
        rejected("stray", Member(evens, late, False), NotAmongSubsets((point,), 0))
    both = pair("N", f"{FINITE} union {{ {EVENS} }}", "{}")[1]
    rejected("premise", Member(evens, both, False), by_size, known)
    rejected(
        "premise", Member(evens, both, False), by_size, known, member(evens, without_subsets(both)).facts[0]
    )


def test_singletons_have_the_same_algebra_but_fewer_limits():
    evens, finite = pair("N", FINITE, EVENS)
    simple, rule = with_singletons(finite), Singletons((1,))
    no_tree, no_limit = (member(evens, Algebra(base)).facts[0] for base in (simple, Closure(simple)))
    prove(Member(evens, Algebra(finite), False), rule, no_tree)
    rejected("more limits", Member(evens, Algebra(Closure(finite)), False), rule, no_limit)
    rejected("something else", Member(evens, Sigma(finite), False), rule, no_tree)
    rejected("something else", Member(evens, Algebra(finite), True), rule, no_tree)
    rejected("infinite sets", Member(evens, Algebra(pair("N", ALL, "{}")[1]), False), rule, no_tree)
    rejected(
        "deeper", Member(evens, Algebra(finite, 1), False), rule, member(evens, Algebra(simple, 1)).facts[0]
    )
    rejected("cannot prove", Case(evens, finite, 2), rule, no_tree)


def test_hardness_passes_from_singletons_to_subsets_of_bounded_size_only():
    evens, finite = pair("N", FINITE, EVENS)
    facts = classify(evens, with_singletons(finite), minimise=False).facts
    hard = next(fact for fact in facts if isinstance(fact.statement, Hard))
    small = pair("N", SMALL, "{}")[1]
    prove(Hard(evens, small), Singletons((21,)), hard)
    rejected("not bounded", Hard(evens, finite), Singletons((21,)), hard)
    rejected("not bounded", Hard(evens, pair("N", ALL, "{}")[1]), Singletons((21,)), hard)
    rejected("no size", Hard(evens, small), Singletons(()), hard)
    rejected("premise", Hard(evens, small), Singletons((21,)))


def test_the_whole_of_a_finite_set_gives_no_singleton():
    one, whole = pair("{1..100}", "{ A subset X : size(A) >= 100 }", "{1}")
    known, count = member(one, Algebra(with_singletons(whole))).facts[0], size_of(Subset(one.domain, TRUE))
    rejected("larger than", Member(one, Algebra(whole), True), Singletons((100,)), known, count)


def test_larger_subsets_give_singletons_only_inside_a_set_larger_still():
    zero, paired = pair("N", EVEN_SIZE, "{0}")
    simple, room = with_singletons(paired), size_of(Subset(zero.domain, TRUE))
    claim, known = Member(zero, Algebra(paired), True), member(zero, Algebra(simple)).facts[0]
    prove(claim, Singletons((2,)), known, room)
    prove(Separates(paired), Singletons((2,)), separates(simple), room)
    rejected("premise", claim, Singletons((2,)), known)
    rejected("premise", Separates(paired), Singletons((2,)), room)
    for wrong in (0, 1):
        rejected("size named", claim, Singletons((wrong,)), known, room)
    rejected("countable domain only", Separates(pair("R", FINITE, "{}")[1]), Singletons((1,)))
