"""Each function's value follows from the right premises, and from no others."""

from dataclasses import replace
from fractions import Fraction

import pytest

import setalg
from setalg.api.wrapping import unwrap
from setalg.errors import Rejected
from setalg.kernel.facts import prove
from setalg.kernel.logic.terms import Sort, Var
from setalg.kernel.rules.questions.function_value import Meanings, TreeOfSets
from setalg.kernel.rules.questions.set_functions import SetFunction
from setalg.kernel.values.distribution import Distribution, empirical
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.family import Algebra, Closure
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.values.questions import Element, Infinity
from setalg.kernel.values.tree import Leaf, Node

X = "{0..3}"
THRESHOLDS, FLAT, SKEWED = "{ {x : x >= a} : a in Z }", "uniform(X)", "{0 -> 1/2, 1 -> 1/4, 3 -> 1/4}"
THIRD = Fraction(1, 3)

CALLS = {
    "size": ("{1, 2}",),
    "min": ("{1, 2}",),
    "max": ("{1, 2}",),
    "limit": ("{ {0..n} : n in N }",),
    "atoms": ("{ {0, 1} }",),
    "shapes": (f"Alg({THRESHOLDS}, 1)",),
    "case": ("{1}", THRESHOLDS),
    "depth": ("{1}", THRESHOLDS),
    "probability": ("{1}", FLAT),
    "loss": ("{1}", "{1, 2}", FLAT),
    "conditioned": (FLAT, "{1, 2}"),
    "balanced": (FLAT, "{2}"),
    "mixture": (FLAT, "uniform({1})", THIRD),
    "least_error": ("{1}", THRESHOLDS, 1, FLAT),
    "best_tree": ("{1, 3}", THRESHOLDS, 1, "{1 -> 1/8, 2 -> 3/8, 3 -> 1/2}"),
    "edge": ("{1, 3}", THRESHOLDS, 1),
    "majority_tree": ("{1, 3}", THRESHOLDS, 1),
    "hard_distribution": ("{1}", "{ {1, 2} }", 1, Fraction(1, 4)),
    "concrete_tree": ("{1}", THRESHOLDS, Fraction(1, 8), FLAT),
    "VC": (THRESHOLDS,),
    "dual_VC": (THRESHOLDS,),
    "growth": (THRESHOLDS, 2),
    "shatters": (THRESHOLDS, "{1..2}"),
    "traces": (THRESHOLDS, "{1..2}"),
    "dual": (THRESHOLDS,),
    "error_sets": (THRESHOLDS, "{1}"),
    "is_net": ("{1..3}", THRESHOLDS, THIRD, FLAT),
    "small_net": (THRESHOLDS, THIRD, FLAT),
    "is_representative": ("{1..2}", THRESHOLDS, THIRD, FLAT),
    "small_sample": (THRESHOLDS, THIRD, FLAT),
    "erm": ("{1, 2}", THRESHOLDS, "{0..2}"),
}

ODD_SET = unwrap(setalg.Set("{0, 2, 3}", X))
ODD_CLASS = unwrap(setalg.HypothesisClass("{ {0}, {1, 3}, {0, 2} }", X))
ODD_MASSES = unwrap(setalg.Distribution(SKEWED, X))


def last_step(name, *arguments, domain=X):
    verdict = getattr(setalg, name).decide(*(arguments or CALLS[name]), domain=domain)
    assert verdict.checked
    return unwrap(verdict).facts[-1]


def rejected(fact, message, premises=None, **changes):
    with pytest.raises(Rejected, match=message):
        prove(
            replace(fact.statement, **changes), fact.rule, *(fact.premises if premises is None else premises)
        )


def other(value):
    """A value of the same kind that no call above has."""
    if isinstance(value, bool):
        return not value
    if isinstance(value, TreeOfSets):
        return TreeOfSets(Node(value.tree.test, value.tree.no, value.tree.yes))
    kinds = {Subset: ODD_SET, Hypotheses: ODD_CLASS, Algebra: ODD_CLASS, Distribution: ODD_MASSES}
    return kinds.get(type(value)) or value + 1


@pytest.mark.parametrize("name", CALLS)
def test_no_other_value_follows(name):
    fact = last_step(name)
    assert fact.statement.function == name
    rejected(fact, "do not give", value=other(fact.statement.value))


@pytest.mark.parametrize("name", CALLS)
def test_the_value_does_not_follow_for_other_sets_classes_or_distributions(name):
    fact = last_step(name)
    arguments = fact.statement.arguments
    for at, argument in enumerate(arguments):
        if not isinstance(argument, (int, Fraction)):
            rejected(fact, "do not give", arguments=(*arguments[:at], other(argument), *arguments[at + 1 :]))


@pytest.mark.parametrize(
    ("name", "place", "number"),
    [
        ("mixture", 2, Fraction(1, 2)),
        ("mixture", 2, 2),
        ("least_error", 2, 2),
        ("least_error", 2, -1),
        ("best_tree", 2, 0),
        ("best_tree", 2, 2),
        ("edge", 2, 2),
        ("hard_distribution", 2, 2),
        ("hard_distribution", 3, 0),
        ("concrete_tree", 2, -1),
        ("growth", 1, 3),
        ("is_net", 2, 0),
        ("small_net", 1, 0),
        ("is_representative", 2, 0),
        ("small_sample", 1, 0),
    ],
)
def test_the_value_does_not_follow_for_another_number(name, place, number):
    fact = last_step(name)
    arguments = fact.statement.arguments
    rejected(fact, "do not give", arguments=(*arguments[:place], number, *arguments[place + 1 :]))


def test_a_call_must_fit_its_function():
    fact = last_step("size")
    rejected(fact, "does not define", function="VC")
    rejected(fact, "number of arguments", arguments=())
    rejected(fact, "number of arguments", arguments=fact.statement.arguments * 2)
    rejected(fact, "wrong kind", arguments=(3,))
    rejected(fact, "is a number", value=True)
    rejected(fact, "has a variable", value=Var("k", Sort.Z).term)
    rejected(last_step("limit"), "no such kind", value=2)
    rejected(last_step("limit"), "no such kind", relation="<=")
    rejected(last_step("loss"), "two domains", arguments=(unwrap(setalg.N), ODD_SET, ODD_MASSES))
    rejected(last_step("limit"), "unbound", value=replace(ODD_SET, formula=ODD_CLASS.merged.guard))


def test_bounds_follow_on_their_own_side_only():
    fact = last_step("VC")
    for relation, value in ((">=", 0), ("<=", 5), ("<=", Infinity())):
        assert prove(replace(fact.statement, relation=relation, value=value), fact.rule, *fact.premises)
    rejected(fact, "do not give", relation=">=", value=2)
    rejected(fact, "do not give", relation="<=", value=0)


def test_a_depth_is_bounded_by_memberships():
    fact = last_step("depth")
    upper, lower = (
        [one for one in fact.premises[1:] if one.statement.holds is side] for side in (True, False)
    )
    assert prove(replace(fact.statement, relation="<="), fact.rule, *upper)
    assert prove(replace(fact.statement, relation=">="), fact.rule, *lower)
    rejected(fact, "do not give", upper)
    rejected(fact, "do not give", lower)


def test_a_depth_under_a_distribution_is_for_that_error():
    fact = last_step("depth", "{1}", THRESHOLDS, Fraction(1, 4), FLAT)
    concept, family, _, masses = fact.statement.arguments
    assert fact.statement.value == 0
    rejected(fact, "do not give", arguments=(concept, family, 0, masses))
    rejected(fact, "do not give", arguments=(concept, family))


def test_the_size_of_a_family_is_for_that_family():
    fact = last_step("size", f"Alg({THRESHOLDS})")
    assert fact.statement.value == 16
    rejected(fact, "do not give", arguments=(Algebra(ODD_CLASS),))


def test_the_least_pair_is_not_the_greatest():
    fact = last_step("min", "{(0, 1), (1, 0)}", domain="N^2")
    assert (fact.statement.value, fact.rule) == (Element((0, 1)), SetFunction())
    rejected(fact, "do not give", function="max")
    rejected(last_step("min"), "do not give", function="max")


def test_a_family_counts_as_a_class_only_by_a_premise():
    fact = last_step("VC", setalg.Alg(THRESHOLDS, 1, domain=X))
    assert fact.statement.value == 2
    rejected(fact, "wrong kind", arguments=(Closure(ODD_CLASS),))


def test_a_tree_may_test_only_members():
    fact = last_step("concrete_tree")
    concept = fact.statement.arguments[0]
    cheat = TreeOfSets(Node(concept, Leaf(True), Leaf(False)))
    exact = unwrap(setalg.loss.decide(concept, concept, FLAT)).facts
    rejected(fact, "do not give", [*fact.premises, *exact], value=cheat)


def test_a_derived_distribution_needs_a_distribution_and_an_event_with_mass():
    fact = last_step("conditioned", SKEWED, "{1}")
    masses, event = fact.statement.arguments
    rejected(fact, "do not give", arguments=(masses, unwrap(setalg.Set({2}, X))))
    rejected(fact, "not to 1", arguments=(replace(masses, masses=masses.masses[1:]), event))


@pytest.mark.parametrize("name", ["mixture", "least_error", "hard_distribution"])
def test_masses_that_do_not_sum_to_one_are_no_distribution(name):
    def short(value):
        return replace(ODD_MASSES, masses=ODD_MASSES.masses[1:]) if isinstance(value, Distribution) else value

    fact = last_step(name)
    arguments, value = tuple(map(short, fact.statement.arguments)), short(fact.statement.value)
    rejected(fact, "not to 1", arguments=arguments, value=value)


def test_a_mixture_is_of_distributions_even_at_weight_zero():
    fact = last_step("mixture", FLAT, SKEWED, 1)
    first, second, weight = fact.statement.arguments
    rejected(fact, "not to 1", arguments=(first, replace(second, masses=second.masses[1:]), weight))


def test_arguments_at_which_the_function_has_no_value_are_rejected():
    meanings = Meanings()

    @meanings
    def _size(step, subset: Subset):
        return bool(empirical(subset.domain, []))

    with pytest.raises(Rejected, match="no frequencies"):
        meanings.check(last_step("size").statement, ())
