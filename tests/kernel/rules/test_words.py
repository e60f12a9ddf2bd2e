"""The rules that the automata check: true steps, and a forgery for each condition."""

from dataclasses import replace
from fractions import Fraction

import pytest

from setalg.errors import Rejected, Undecided
from setalg.kernel.facts import Fact, prove
from setalg.kernel.logic.formulas import FALSE, TRUE, all_of, eq, le
from setalg.kernel.logic.terms import Sort, Var, apply
from setalg.kernel.logic.words import code
from setalg.kernel.rules.conditions import is_linear_problem
from setalg.kernel.rules.families.atoms import Atoms
from setalg.kernel.rules.families.inclusion import AllLimits, SameFamily, Subfamily
from setalg.kernel.rules.membership.depth import Misses
from setalg.kernel.rules.membership.trichotomy import ByTree, Hard, Member, Splitters, Unsplit
from setalg.kernel.rules.sets.relations import Extreme, NoneBeyond, Size
from setalg.kernel.rules.sets.rewriting import Holds
from setalg.kernel.rules.vc.shattering import Dimension
from setalg.kernel.rules.words.automatic import (
    AutomaticAtoms,
    AutomaticInclusion,
    AutomaticMember,
    AutomaticSize,
    Independent,
    PumpedLimits,
    PumpedPairs,
    PumpedTree,
    with_limits,
)
from setalg.kernel.rules.words.rescaling import Rescaled, Scale
from setalg.kernel.values.domain import Domain, Subset, WordAxis
from setalg.kernel.values.family import Algebra, Closure, Sigma
from setalg.kernel.values.hypotheses import Hypotheses, Piece, Subsets
from setalg.kernel.values.stump import Move, Ray, Split, Stump
from setalg.kernel.values.tree import Leaf, Node
from setalg.kernel.values.words import CLOCK, pumped, words_over
from tests.support.reading import pair
from tests.support.words import BRANCHES, CYLINDERS, WORDS, X, language

n = CLOCK.term
ZERO, PREFIXES = pair("N", "{ {1..k} : k >= 1 }", "{0}")
EVENS, SINGLETONS = pair("N", "{ {k} : k in N }", "{x : x is even}")
_, BITS = pair("N", "{ {x : floor(x / 2^i) is odd} : i in N }", "{}")
_, BLOCKS = pair("N", "{ {x : j*2^k <= x < (j+1)*2^k} : j, k in N }", "{}")
N = ZERO.domain
x = N.variables[0].term
ZEROS = language("0*")


def rejects(reason, statement, rule, *assumed):
    with pytest.raises(Rejected, match=reason):
        prove(statement, rule, *(Fact(premise, None, ()) for premise in assumed))


def limit(values, formula, piece=0):
    return Split(Stump(piece, Ray(values, (Move(True, (0,) * len(values)),))), formula)


def one_test(split):
    return PumpedTree(Node(split, Leaf(True), Leaf(False)))


@pytest.mark.parametrize(
    ("concept", "family", "holds"),
    [
        (ZERO, Sigma(PREFIXES), True),
        (ZERO, Algebra(PREFIXES), False),
        (ZERO, Closure(PREFIXES), False),
        (ZERO, Algebra(Closure(PREFIXES), 1), True),
        (ZERO, Algebra(PREFIXES, 2), False),
        (ZEROS, BRANCHES, False),
        (ZEROS, Closure(BRANCHES), True),
        (language(""), Algebra(CYLINDERS), True),
        (language(""), Algebra(CYLINDERS, 2), True),
        (language(""), Algebra(Closure(CYLINDERS), 1), False),
        (language(".*"), Algebra(CYLINDERS, 0), True),
    ],
)
def test_the_sentence_of_a_family_has_one_truth_value(concept, family, holds):
    prove(Member(concept, family, holds), AutomaticMember(()))
    rejects("other truth value", Member(concept, family, not holds), AutomaticMember(()))


def test_no_sentence_speaks_for_the_trees_over_the_closure():
    rejects("no sentence", Member(ZERO, Algebra(Closure(PREFIXES)), False), AutomaticMember(()))
    with pytest.raises(Undecided, match="depth 8 only"):
        prove(Member(ZERO, Algebra(PREFIXES, 10**9), False), AutomaticMember(()))


def test_limits_may_join_the_hypotheses_where_the_family_holds_them():
    positive, claim = limit((n,), le(1, x)), Member(ZERO, Algebra(Closure(PREFIXES)), True)
    rule = AutomaticMember((positive,))
    prove(claim, rule)
    rejects("where they are allowed", replace(claim, family=Algebra(PREFIXES)), rule)
    rejects("membership only", Member(EVENS, claim.family, False), rule)
    rejects("other truth value", replace(claim, concept=EVENS), rule)
    rejects("not the set", replace(claim, concept=EVENS), AutomaticMember((limit((n,), EVENS.formula),)))
    rejects("stray variable", claim, AutomaticMember((limit((n,), all_of([le(1, x), le(x, n)])),)))


def test_the_sentences_need_integers_and_parameters():
    concept, real = pair("N", "{ {x : x <= t} : t in R }", "{0}")
    rejects("no integer", Member(concept, Sigma(real), True), AutomaticMember(()))
    subsets = Hypotheses(N, (Subsets(TRUE),))
    rejects("arbitrary subsets", Member(ZERO, Sigma(subsets), False), AutomaticMember(()))


def test_an_inclusion_holds_of_every_member():
    prove(Subfamily(PREFIXES, Algebra(SINGLETONS)), AutomaticInclusion())
    rejects("not in the larger", Subfamily(SINGLETONS, Algebra(PREFIXES)), AutomaticInclusion())
    rejects("inclusion only", Subfamily(PREFIXES, Algebra(SINGLETONS), False), AutomaticInclusion())
    rejects("plain class", Subfamily(Closure(PREFIXES), Algebra(SINGLETONS)), AutomaticInclusion())


def test_blocks_are_the_atoms_and_make_up_the_set():
    def blocks(text):
        return pair("N", text, "{}")[1]

    prove(Atoms(PREFIXES, SINGLETONS), AutomaticAtoms())
    prove(Atoms(PREFIXES, blocks("{ {2k} : k in N }"), EVENS), AutomaticAtoms())
    rejects("is empty", Atoms(PREFIXES, blocks("{ {k} : k in Z }")), AutomaticAtoms())
    rejects("not an atom", Atoms(PREFIXES, blocks("{ {2k, 2k + 1} : k in N }")), AutomaticAtoms())
    rejects("not an atom", Atoms(blocks("{X}"), SINGLETONS), AutomaticAtoms())
    rejects("make up", Atoms(PREFIXES, blocks("{ {2k} : k in N }")), AutomaticAtoms())
    rejects("make up", Atoms(PREFIXES, SINGLETONS, EVENS), AutomaticAtoms())


@pytest.mark.parametrize(
    ("subset", "count"),
    [
        (Subset(N, le(x, 40)), 41),
        (EVENS, None),
        (Subset(N, FALSE), 0),
        (pair("Z", "{X}", "{-5..2}")[0], 8),
        (language("(0|11){3}"), 8),
        (language("1|0*"), None),
        (Subset(words_over("abc", 0, 40), TRUE), (3**41 - 1) // 2),
    ],
)
def test_paths_are_counted(subset, count):
    prove(Size(subset, count), AutomaticSize())
    rejects("another", Size(subset, 7 if count is None else None), AutomaticSize())


def test_a_pumped_word_gives_a_limit():
    good = limit((pumped("", "0", ""),), ZEROS.formula)
    claim = Member(ZEROS, Closure(BRANCHES), True)
    prove(claim, one_test(good))
    prove(Member(Subset(N, le(1, x)), Closure(PREFIXES), True), one_test(limit((n - 5,), le(1, x))))
    rejects("no limits", replace(claim, family=BRANCHES), one_test(good))
    unmarked = Split(Stump(0, Ray(good.stump.ray.values)), good.formula)
    rejects("not marked", replace(claim, family=BRANCHES), one_test(unmarked))
    rejects("may not depend on", claim, ByTree(one_test(good).tree))
    rejects("no piece", claim, one_test(limit(good.stump.ray.values, good.formula, -1)))
    rejects("wrong length", claim, one_test(limit((), good.formula)))
    rejects("stray variable", claim, one_test(limit((X,), good.formula)))
    rejects("not legal", claim, one_test(limit((pumped("", "0", "2"),), good.formula)))
    rejects("not the set", claim, one_test(limit((pumped("", "01", ""),), good.formula)))


def test_a_limit_needs_integers_that_converge():
    _, residues = pair("N", "{ {x : x % 2 == k % 2} : k in N }", "{}")
    rejects("not the set", Member(EVENS, Closure(residues), True), one_test(limit((n,), EVENS.formula)))
    nothing = Member(Subset(N, FALSE), Closure(residues), True)
    rejects("not legal", nothing, one_test(limit((Fraction(1, 2),), FALSE)))


def test_a_closure_has_no_limits_but_those_listed():
    def claim(hypotheses, *limits):
        return SameFamily(Closure(hypotheses), with_limits(hypotheses, limits)), PumpedLimits(limits)

    positive, empty = limit((n,), le(1, x)), limit((pumped("", "0", ""),), FALSE)
    prove(*claim(PREFIXES, positive))
    prove(*claim(CYLINDERS, empty))
    rejects("another limit", *claim(PREFIXES))
    rejects("another limit", *claim(BRANCHES, limit((pumped("", "0", ""),), ZEROS.formula)))
    rejects("not the set", *claim(PREFIXES, positive, limit((n,), TRUE)))
    rejects("proves only", SameFamily(Closure(PREFIXES), PREFIXES), PumpedLimits((positive,)))


def test_few_split_pairs_make_a_concept_hard():
    rule, claim = PumpedPairs((2 * n,), (2 * n + 1,), 1), Hard(EVENS, SINGLETONS)
    prove(claim, rule)
    prove(Hard(ZEROS, CYLINDERS), PumpedPairs((pumped("", "0", ""),), (pumped("", "0", "1"),), 1))
    rejects("too many", claim, replace(rule, count=0))
    rejects("too many", claim, replace(rule, outside=(1,)))
    rejects("out of range", claim, replace(rule, count=-1))
    rejects("out of range", claim, replace(rule, count=10**6))
    rejects("leaves its side", claim, replace(rule, outside=(n,)))
    rejects("leaves its side", claim, replace(rule, inside=(2 * n - 4,)))


def test_finitely_many_split_pairs_rule_out_trees_over_the_class_only():
    rule = PumpedPairs((0,), (n,), None)
    prove(Member(ZERO, Algebra(PREFIXES), False), rule)
    rejects("one count", Hard(ZERO, PREFIXES), rule)
    rejects("over the class only", Member(ZERO, Algebra(Closure(PREFIXES)), False), rule)
    rejects("over the class only", Member(ZERO, Algebra(PREFIXES), True), rule)
    rejects("too many", Member(ZERO, Algebra(SINGLETONS), False), rule)


def test_an_independent_sequence_gives_an_infinite_dimension():
    rule, claim = Independent(0, (n,), True), Dimension(BITS, ">=", None)
    prove(claim, rule)
    _, digits_of = pair("N", "{ {x : floor(a / 2^x) is odd} : a in N }", "{}")
    prove(Dimension(digits_of, ">=", None), Independent(0, (n,), False))
    rejects("infinite dimension only", Dimension(BITS, "<=", None), rule)
    rejects("no piece", claim, replace(rule, piece=-1))
    rejects("not legal", claim, replace(rule, values=(n - 2,)))
    rejects("both ways", claim, replace(rule, values=(3,)))
    rejects("both ways", Dimension(PREFIXES, ">=", None), Independent(0, (n,), False))
    empty = Hypotheses(N, (replace(PREFIXES.pieces[0], guard=FALSE),))
    rejects("no labelling", Dimension(empty, ">=", None), Independent(0, (n,), False))


def test_a_block_number_is_traded_for_the_blocks_start():
    (piece,) = BLOCKS.pieces
    j, k = piece.parameters
    scale, claim = Scale(piece, j, 2, k.term), Member(EVENS, Sigma(BLOCKS), True)
    rule = Rescaled((scale,))
    prove(claim, rule, prove(rule.applied_to(claim), AutomaticMember(())))
    rejects("premise", claim, rule, replace(rule.applied_to(claim), holds=False))
    rejects("may depend on the parameters", Holds(TRUE), rule, Holds(TRUE))
    for reason, forged in [
        ("no integer parameter", replace(scale, parameter=Var("z", Sort.Z))),
        ("other parameters", replace(scale, exponent=j.term)),
        ("whole power", replace(scale, base=0)),
        ("whole power", replace(scale, exponent=k.term / 2)),
        ("negative", replace(scale, exponent=k.term - 1)),
    ]:
        rejects(reason, claim, Rescaled((forged,)), claim)
    real = Piece((a := Var("a", Sort.R), k), le(0, k.term), eq(x, a.term))
    rejects("no integer", Member(EVENS, Hypotheses(N, (real,)), True), Rescaled((Scale(real, a, 2, k.term),)))


def test_a_coordinate_of_words_holds_words_only():
    axis = WORDS.axes[0]
    for domain in (
        Domain((axis,), words_over("012").formula),
        Domain((WordAxis(Sort.Z, (), "01\n"),), words_over("01\n").formula),
        Domain((WordAxis(Sort.Z, ("a",), "01"),), Subset(WORDS, eq(X, 0)).inside),
    ):
        rejects("no word", Size(Subset(domain, FALSE), 0), AutomaticSize())


def test_the_least_word_is_the_first_in_the_dictionary():
    two = language("1|00")
    prove(Extreme(two, (code("00"),), False), NoneBeyond())
    rejects("beyond", Extreme(two, (code("1"),), False), NoneBeyond())


@pytest.mark.parametrize(
    "hypotheses",
    [
        BRANCHES,
        BITS,
        Hypotheses(WORDS, (Piece((k := Var("k", Sort.Z),), TRUE, le(apply("length", X), k.term)),)),
        Hypotheses(WORDS, (Piece((k,), TRUE, eq(X, k.term)),)),
    ],
)
def test_no_rule_for_linear_conditions_applies_to_words_or_digits(hypotheses):
    concept = Subset(hypotheses.domain, FALSE)
    point = hypotheses.domain.variables[0].term
    assert not is_linear_problem(hypotheses)
    rejects("linear", Member(concept, Algebra(hypotheses), True), Splitters((), True))
    rejects("linear", Member(concept, Closure(hypotheses), False), Misses((Ray((point,)),)))


def test_rays_are_not_followed_through_words():
    moving = Ray((0,), (Move(True, (1,)),))
    with pytest.raises(Undecided, match="limits are not taken"):
        prove(Member(ZEROS, Algebra(BRANCHES), False), Unsplit(moving, moving))
    with pytest.raises(Undecided, match="limits are not taken"):
        prove(Subfamily(Closure(BRANCHES), BRANCHES), AllLimits())
