"""The statements of *A Theory of Interpretable Approximations*, with their checks and false twins."""

from __future__ import annotations

from fractions import Fraction
from functools import partial

from setalg.kernel.values.family import Algebra, Closure, Sigma
from setalg.subjects.theorems.framework import Check, Finding, Mode, Theorem
from setalg.subjects.theorems.ia import boosting, examples, finite, infinite
from setalg.subjects.theorems.ia import infinite as sequences
from setalg.subjects.theorems.ia.infinite import Pair, approached, on_definable_pairs, on_own_pair
from setalg.subjects.theorems.unknowns import every_instance

_EVERY_P = "for every H, c and P"
_NO_LIMITS = "infinite domains; on a finite one clos(H) = H, and case 2 is empty"
_GAMMA, _EPSILON = Fraction(1, 4), Fraction(49, 100)


def _in_closure_of_sigma(pair: Pair) -> Finding:
    return approached(pair, Closure(Sigma(pair.hypotheses)), "clos(σ(H))", Algebra(pair.hypotheses), "trees")


def _in_sigma(pair: Pair) -> Finding:
    return approached(pair, Sigma(pair.hypotheses), "σ(H)", Algebra(pair.hypotheses), "trees")


def _in_closure(pair: Pair) -> Finding:
    return approached(pair, Closure(pair.hypotheses), "clos(H)", pair.hypotheses, "hypotheses")


def _in_algebra(pair: Pair) -> Finding:
    return approached(pair, Algebra(pair.hypotheses), "Alg(H)", Algebra(pair.hypotheses), "trees")


def _stump_limit_in_algebra(pair: Pair) -> Finding:
    stumps = Algebra(pair.hypotheses, 1)
    return approached(pair, stumps, "Alg_1(H)", stumps, "trees of depth 1")


def _in_class(pair: Pair) -> Finding:
    return approached(pair, pair.hypotheses, "H", pair.hypotheses, "hypotheses")


THEOREMS = (
    Theorem(
        "IA",
        "Theorem 3",
        "For a VC class, c is not approximable, or has no rate of depth, or has one depth for all P and ε.",
        (
            every_instance(finite.neither_case, _EVERY_P, _NO_LIMITS),
            on_definable_pairs(infinite.trichotomy),
            Check(Mode.EXAMPLE, examples.singletons_depth),
            Check(Mode.EXAMPLE, examples.prefix_losses),
            Check(Mode.EXAMPLE, examples.margins),
            every_instance(finite.deeper_than_weak, twin="the depth that has an edge also has no error"),
            on_definable_pairs(infinite.one_tree_serves, "in case 3 a single tree over H serves every ε"),
            on_own_pair(infinite.trichotomy),
        ),
        ("trichotomy",),
    ),
    Theorem(
        "IA",
        "Theorem 4",
        "If depth d has the edge γ, then depth(ε | P) ≤ d·max(0, ⌈ln(1/(2ε))/(2γ²)⌉).",
        (
            every_instance(
                finite.slow_boosting,
                "for every H, c, P, γ and ε, with d = 1; any other d follows with Alg_d(H) as the class",
                "larger domains, where more phases matter",
            ),
            every_instance(
                partial(finite.beyond_depth, _GAMMA, _EPSILON, boosting.printed_depth(_GAMMA, _EPSILON)),
                twin="the bound holds without rounding up, as d·ln(1/(2ε))/(2γ²)",
                correction=True,
            ),
            Check(Mode.INSTANCE, boosting.own_boosting, needs=("H", "c")),
        ),
        ("boosting",),
    ),
    Theorem(
        "IA",
        "Theorem 6",
        "c is approximable exactly if c ∈ clos(σ(H)).",
        (
            every_instance(finite.approximable_apart_from_sigma, _EVERY_P, _NO_LIMITS),
            on_definable_pairs(_in_closure_of_sigma),
            every_instance(finite.approximable_under_one, twin="it is enough to be approximable under one P"),
            on_own_pair(_in_closure_of_sigma),
        ),
    ),
    Theorem(
        "IA",
        "Theorem 7",
        "For a VC class, c is uniformly interpretable exactly if c ∈ clos(Alg_d(H)) for some d.",
        (
            every_instance(finite.constant_depth_apart_from_trees, "for every H, c, P and d", _NO_LIMITS),
            on_definable_pairs(infinite.by_depth),
            every_instance(finite.deeper_than_one, twin="d = 1 always serves"),
            on_own_pair(infinite.by_depth),
        ),
    ),
    Theorem(
        "IA",
        "Theorem 8",
        "For a VC class and countable X, approximable means c ∈ σ(H), and interpretable c ∈ Alg(clos(H)).",
        (
            every_instance(finite.interpretable_apart_from_algebra, _EVERY_P, _NO_LIMITS),
            on_definable_pairs(infinite.trichotomy),
            on_definable_pairs(infinite.never_case_two, "every c in σ(H) is interpretable"),
            on_own_pair(infinite.trichotomy, countable=True),
        ),
    ),
    Theorem(
        "IA",
        "Lemma 10",
        "clos(σ(H)) = clos(Alg(H)).",
        (
            every_instance(finite.sigma_closer_than_trees, _EVERY_P, _NO_LIMITS),
            on_definable_pairs(_in_closure_of_sigma),
            every_instance(finite.sigma_closer_than_class, twin="clos(σ(H)) = clos(H)"),
            on_own_pair(_in_closure_of_sigma),
        ),
    ),
    Theorem(
        "IA",
        "Lemma 11",
        "On a countable domain, clos(Alg(H)) = σ(H).",
        (
            every_instance(finite.limit_outside_sigma, "for every H, c, P and σ-algebra over H", _NO_LIMITS),
            on_definable_pairs(_in_sigma),
            every_instance(finite.limit_outside_unions, twin="unions of hypotheses give all of clos(Alg(H))"),
            on_definable_pairs(_in_algebra, "clos(Alg(H)) = Alg(H)"),
            on_own_pair(_in_sigma, countable=True),
        ),
    ),
    Theorem(
        "IA",
        "Proposition 13",
        "On a countable domain, every sequence of sets has a subsequence that converges pointwise.",
        (
            every_instance(
                finite.no_repeated_set,
                "for every m, among 2^|X|·m + 1 sets one occurs more than m times",
                "infinite domains",
            ),
            Check(Mode.INFINITE, lambda _: sequences.on_examples(subsequence=True)),
            Check(
                Mode.INFINITE,
                lambda _: sequences.on_examples(subsequence=False),
                "the sequence itself converges",
            ),
            Check(Mode.INSTANCE, sequences.on_own_sequence, needs=("H",)),
        ),
    ),
    Theorem(
        "IA",
        "Lemma 14",
        "On a countable domain, clos(H) is the set of pointwise limits of sequences in H.",
        (
            every_instance(finite.closure_apart_from_limits, "for every H, c, P and ε", _NO_LIMITS),
            on_definable_pairs(_in_closure),
            every_instance(finite.close_under_one, twin="a limit under one P is a pointwise limit"),
            on_definable_pairs(_in_class, "clos(H) = H"),
            on_own_pair(_in_closure, countable=True),
        ),
    ),
    Theorem(
        "IA",
        "Lemma 15",
        "On a countable domain, clos(Alg_d(H)) = Alg_d(clos(H)).",
        (
            every_instance(finite.constant_depth_apart_from_trees, "for every H, c, P and d", _NO_LIMITS),
            on_definable_pairs(infinite.by_depth),
            on_definable_pairs(_stump_limit_in_algebra, "the limit of the roots lies in H", correction=True),
            every_instance(
                finite.stump_outside_class,
                twin="clos(H) is all that trees of depth 1 approximate (Section 6)",
                correction=True,
            ),
            on_own_pair(infinite.by_depth, countable=True),
        ),
    ),
    Theorem(
        "IA",
        "Theorem 17",
        "The trichotomy holds for a graded measure Γ, if each level {f : Γ(f) ≤ k} is a VC class.",
        (
            every_instance(
                partial(finite.dearer_than_translation, True),
                "for every H, c and graded Γ, a tree of depth d gives Γ(c) ≤ 6·2^d − 4",
                _NO_LIMITS,
            ),
            Check(Mode.FINITE, examples.depth_less_one_is_graded),
            every_instance(
                partial(finite.dearer_than_translation, False),
                twin="Definition 16 needs no condition on complements",
            ),
            Check(
                Mode.EXAMPLE,
                lambda _: examples.on_singletons(lambda algebra: algebra.depth, strong=False),
                "depth is a graded measure (Appendix C)",
                correction=True,
            ),
            Check(
                Mode.EXAMPLE,
                lambda _: examples.on_singletons(lambda algebra: algebra.depth, strong=True),
                "depth satisfies (30) (Appendix E)",
                correction=True,
            ),
            Check(
                Mode.EXAMPLE,
                lambda _: examples.on_singletons(examples.depth_less_one, strong=True),
                "max(depth − 1, 0) satisfies (30)",
                correction=True,
            ),
            Check(Mode.EXAMPLE, examples.blocks, "case (3) holds for every graded Γ", correction=True),
            Check(Mode.INSTANCE, examples.own_measures, needs=("H", "c")),
        ),
        ("graded", "blocks"),
    ),
    Theorem(
        "IA",
        "Lemma 18",
        "Under a balanced P, an advantage γ lowers the surrogate loss by the factor 1 − 2γ².",
        (
            Check(Mode.PROOF, lambda _: boosting.lemma_18(2)),
            Check(Mode.PROOF, lambda _: boosting.lemma_18(3), "the factor is 1 − 3γ²"),
            Check(Mode.PROOF, lambda _: boosting.lemma_18(2, Fraction(1, 5)), "P need not be balanced"),
            Check(Mode.INSTANCE, boosting.own_lemma_18, needs=("H", "c")),
        ),
    ),
    Theorem(
        "IA",
        "Lemma 19",
        "A split that lowers the surrogate loss by the factor 1 − β under the balanced P′ does so under P.",
        (
            Check(Mode.PROOF, lambda _: boosting.lemma_19(1)),
            Check(Mode.PROOF, lambda _: boosting.lemma_19(2), "under P the factor is 1 − 2β"),
            Check(Mode.INSTANCE, boosting.own_lemma_19, needs=("H", "c")),
        ),
    ),
)
