"""Each rule about losses accepts a true step, and rejects a forgery of each of its conditions."""

import random
from dataclasses import replace
from fractions import Fraction

import pytest

from setalg.errors import InputError, Rejected
from setalg.kernel.facts import prove, steps
from setalg.kernel.rules import loss as rules
from setalg.kernel.rules.membership.trichotomy import ByTree, Member
from setalg.kernel.values.distribution import Distribution
from setalg.kernel.values.family import Algebra
from setalg.kernel.values.tree import Leaf
from setalg.language.reading import read_class, read_domain, read_set
from setalg.language.scope import Scope
from setalg.subjects.loss.constructions import defeat
from setalg.subjects.loss.decide import least_error, probability
from setalg.subjects.loss.depth import approximate_depth
from setalg.subjects.loss.game import game
from setalg.subjects.loss.weighted_points import cut

N = read_domain("N")
TINY = Fraction(1, 10**9)
SINGLETONS, THRESHOLDS = read_class("{ {i} : i >= 1 }", N), read_class("{ {x : x >= a} : a in Z }", N)
POSITIVE, EVENS = read_set("N+", N), read_set("{2k : k in N}", N)
HALVING, FLAT = (Scope(domain=N).read(text) for text in ("{x -> 2^-(x+1) : x in N}", "uniform({0..7})"))


def step(verdict, kind):
    return next(fact for fact in steps(*verdict.facts) if isinstance(fact.rule, kind))


def rejected(fact, message, rule=None, premises=None, **changes):
    with pytest.raises(Rejected, match=message):
        prove(
            replace(fact.statement, **changes),
            rule or fact.rule,
            *(fact.premises if premises is None else premises),
        )


def test_a_sum_must_be_right_and_of_a_distribution():
    fact = step(probability(EVENS, HALVING), rules.Summation)
    assert fact.statement.value == Fraction(2, 3)
    rejected(fact, "another sum", value=Fraction(1, 2))
    rejected(fact, "sum to 2", distribution=Distribution(N, (((0,), 2),)), value=2)
    rejected(fact, "negative", distribution=Distribution(N, (((0,), 2), ((1,), -1))), value=2)
    rejected(fact, "outside X", distribution=Distribution(N, (((-2,), 1),)), value=1)
    (series,) = HALVING.series
    rejected(fact, "stray variable", distribution=Distribution(N, (), (replace(series, indices=()),)))
    rejected(
        fact, "outside X", distribution=Distribution(N, (), (replace(series, point=(series.point[0] - 1,)),))
    )


def test_an_approximation_needs_a_member_with_that_loss():
    fact = step(least_error(POSITIVE, Algebra(SINGLETONS, 2), HALVING), rules.Approximation)
    rejected(fact, "loss is larger", error=Fraction(1, 8) - TINY)
    rejected(fact, "premise", family=Algebra(SINGLETONS, 1))
    rejected(fact, "loss is larger", rule=rules.Approximation(2))
    rejected(fact, "out of range", rule=rules.Approximation(-1))
    prove(fact.statement, rules.Approximation(3), *fact.premises)


@pytest.mark.parametrize(
    ("family", "error"), [(THRESHOLDS, "1/2"), (Algebra(THRESHOLDS, 2), "1/4"), (Algebra(THRESHOLDS), "0")]
)
def test_a_recount_accepts_the_least_error_and_nothing_above(family, error):
    fact = step(least_error(EVENS, family, FLAT), rules.Recount)
    assert fact.statement.error == Fraction(error)
    rejected(fact, "errs less", error=Fraction(error) + TINY)
    rejected(fact, "another class", family=Algebra(SINGLETONS, 2))
    rejected(fact, "other points", distribution=HALVING, rule=rules.Recount(3))


def test_a_recount_agrees_with_plain_recursion():
    generator = random.Random(5)

    def plain(rows, depth):
        best = min(sum(weights[x] for x in rows & concept), sum(weights[x] for x in rows - concept))
        return min(
            [best, *(plain(rows & h, depth - 1) + plain(rows - h, depth - 1) for h in members if depth)]
        )

    for _ in range(25):
        weights = [generator.randint(1, 9) for _ in range(9)]
        concept, *members = (set(generator.sample(range(9), generator.randint(1, 5))) for _ in range(6))
        masses = Distribution(N, tuple(((x,), Fraction(w, sum(weights))) for x, w in enumerate(weights)))
        hypotheses = read_class("{" + ", ".join(map(str, members)) + "}", N)
        part = cut(read_set(str(concept), N), hypotheses, masses, 0)
        for depth in (1, 2, 3):
            fact = part.lower_bound(
                Algebra(hypotheses, depth), Fraction(plain(set(range(9)), depth), sum(weights))
            )
            rejected(fact, "errs less", error=fact.statement.error + TINY)


def test_an_unimprovable_tree_needs_both_halves_of_the_argument():
    fact = step(least_error(POSITIVE, Algebra(SINGLETONS, 2), HALVING), rules.Unimprovable)
    rejected(fact, "given tree errs less", error=Fraction(1, 8) + TINY)
    rejected(fact, "better somewhere", rule=replace(fact.rule, fixed=1))
    rejected(fact, "may err less", family=Algebra(SINGLETONS, 3))
    rejected(fact, "about trees", family=Algebra(SINGLETONS))
    rejected(fact, "out of range", rule=replace(fact.rule, fixed=1000))


def test_a_component_needs_its_share_at_every_point():
    fact = step(defeat(POSITIVE, SINGLETONS, lambda error: 1, Fraction(1, 4), 2), rules.Component)
    rejected(fact, "does not hold that share", rule=rules.Component(2))
    rejected(fact, "does not hold that share", rule=rules.Component(-1))
    rejected(fact, "share of the error", error=fact.statement.error + TINY)
    rejected(fact, "something else", family=Algebra(SINGLETONS, 2))


def test_cells_must_have_the_same_masses():
    few = read_class("{ {x : x >= 2} }", N)
    fact = step(least_error(EVENS, Algebra(few, 1), HALVING), rules.SameCells)
    rejected(fact, "different masses", distribution=FLAT)
    rejected(fact, "error is smaller", error=fact.statement.error + TINY)
    listed = step(least_error(EVENS, Algebra(THRESHOLDS, 1), FLAT), rules.Recount)
    rejected(listed, "cannot be listed", rule=rules.SameCells(), premises=[listed])


def test_a_depth_needs_both_bounds_for_its_own_question():
    fact = step(approximate_depth(EVENS, THRESHOLDS, Fraction(1, 4), FLAT), rules.Shallowest)
    assert fact.statement.depth == 2
    for change in (
        {"depth": 1},
        {"depth": 3},
        {"depth": None},
        {"distribution": HALVING},
        {"concept": POSITIVE},
    ):
        rejected(fact, "something else", **change)
    rejected(fact, "does not reach", error=Fraction(1, 5))
    rejected(fact, "may reach", error=Fraction(3, 8))
    rejected(fact, "exactly one premise", premises=fact.premises[:1])


def test_an_edge_needs_a_mixture_and_a_distribution_that_meet():
    fact = step(game(read_set("{1, 3}", N), Algebra(THRESHOLDS, 1)), rules.Minimax)
    weights = fact.rule.weights
    rejected(fact, "errs more at some point", edge=Fraction(1, 10) + TINY)
    rejected(fact, "does not force", edge=Fraction(1, 10) - TINY)
    rejected(fact, "not in the family", family=Algebra(THRESHOLDS, 0))
    rejected(fact, "something else", family=Algebra(THRESHOLDS, 2))
    rejected(fact, "one weight", rule=rules.Minimax(weights[1:]))
    rejected(fact, "not a mixture", rule=rules.Minimax(tuple(weight / 2 for weight in weights)))
    rejected(fact, "not a mixture", rule=rules.Minimax((2, -1, *[0] * (len(weights) - 2))))


def test_an_empty_domain_has_no_edge():
    nowhere = read_domain("{x in Z : exists k in Z : x = 2k and x % 2 = 1}")
    concept, family = read_set("{}", nowhere), Algebra(read_class("{ {i} : i in Z }", nowhere), 1)
    with pytest.raises(InputError, match="the domain is empty"):
        game(concept, family)
    nowhere = read_domain("{x in R : x^2 < 0}")
    concept, family = read_set("{}", nowhere), Algebra(read_class("{ {i} : i in Z }", nowhere), 1)
    constant = prove(Member(concept, family, True), ByTree(Leaf(False)))
    with pytest.raises(Rejected, match="no distribution"):
        prove(rules.Edge(concept, family, rules.HALF), rules.Minimax((1,)), constant)


def test_hard_distributions_give_the_edge_zero_at_a_bounded_depth_only():
    fact = step(game(POSITIVE, Algebra(SINGLETONS, 2)), rules.Minimax)
    rejected(fact, "edge 0", edge=Fraction(-1, 4))
    rejected(fact, "exactly one premise", family=Algebra(SINGLETONS))
