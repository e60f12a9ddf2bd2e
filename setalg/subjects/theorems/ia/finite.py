"""What a counterexample to each statement of IA would be, on a finite domain.

There a limit of sets is one of the sets, so clos(F) = F by Lemma 14. The learning side of each
statement is about errors under an unknown P; the algebraic side is about sets alone.
"""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, pairwise

from setalg.kernel.logic.formulas import Formula, all_of, any_of, eq, le, lt, negate
from setalg.kernel.logic.terms import Sort, Term, Var, total
from setalg.kernel.rules.loss import HALF
from setalg.solve.circuits import flag
from setalg.subjects.theorems.unknowns import Unknowns, implies

Conditions = Iterator[Formula]

_ADVANTAGES = [Fraction(step, 8) for step in range(5)]


def neither_case(u: Unknowns) -> Conditions:
    """Theorem 3. Either the uniform distribution forces an error, or depth |X| − 1 has none under any P.

    Weak learning, alternative (b) of the proof, must lead to the second.
    """
    advantage = u.real("gamma")
    yield all_of([negate(u.is_tree(None)), u.uniform, u.errs_less(None, Fraction(1, u.size))])
    yield all_of([u.is_tree(None), u.errs_more(u.size - 1, 0)])
    yield all_of([lt(0, advantage), u.weak_learning(advantage), negate(u.is_tree(None))])


def deeper_than_weak(u: Unknowns) -> Conditions:
    """Stumps have an edge, yet under some P every stump errs."""
    advantage = u.real("gamma")
    yield all_of([lt(0, advantage), u.weak_learning(advantage), u.errs_more(1, 0)])


def slow_boosting(u: Unknowns) -> Conditions:
    """Theorem 4 in the form (29): after m levels the error is above ½(1 − 2γ²)^m.

    For γ ≤ b that bound is at least ½(1 − 2b²)^m, and at least ½ − m·b·γ by Bernoulli's inequality.
    Both are linear in γ. From |X| − 1 levels on the error stays the same, so there it must be 0.
    """
    advantage = u.real("gamma")
    weak = u.weak_learning(advantage)
    yield all_of([lt(0, advantage), weak, u.errs_more(None, 0)])
    for levels in range(u.size - 1):
        yield all_of(
            [
                weak,
                any_of(
                    all_of(
                        [
                            lt(low, advantage),
                            le(advantage, high),
                            u.errs_more(levels, (1 - 2 * high**2) ** levels / 2),
                            u.errs_more(levels, HALF - advantage * levels * high),
                        ]
                    )
                    for low, high in pairwise(_ADVANTAGES)
                ),
            ]
        )


def beyond_depth(advantage: Fraction, error: Fraction, depth: int, u: Unknowns) -> Conditions:
    """Stumps have the edge γ, yet depth(ε | P) exceeds `depth`."""
    yield all_of(
        [
            eq(u.real("gamma"), advantage),
            eq(u.real("eps"), error),
            u.weak_learning(advantage),
            u.errs_more(depth, error),
        ]
    )


def approximable_apart_from_sigma(u: Unknowns) -> Conditions:
    """Theorem 6. c ∈ σ(H), yet some P forces an error; or c ∉ σ(H), yet trees err on no point."""
    yield all_of([negate(u.unsplit_pair), u.errs_more(None, 0)])
    yield all_of([u.unsplit_pair, u.uniform, u.errs_less(None, Fraction(1, u.size))])


def approximable_under_one(u: Unknowns) -> Conditions:
    """c ∉ σ(H), yet under one P a tree has no error."""
    yield all_of([u.unsplit_pair, le(u.ceiling(u.everything, u.size - 1), 0)])


def constant_depth_apart_from_trees(u: Unknowns) -> Conditions:
    """Theorem 7 and Lemma 15, for each d: depth d serves every P and ε exactly if c ∈ Alg_d(H)."""
    for depth in range(u.size):
        yield all_of([u.is_tree(depth), u.errs_more(depth, 0)])
        yield all_of([negate(u.is_tree(depth)), u.uniform, u.errs_less(depth, Fraction(1, u.size))])


def interpretable_apart_from_algebra(u: Unknowns) -> Conditions:
    """Theorem 8(2) and (3). c ∈ Alg(H), yet depth |X| − 1 errs; or c ∈ σ(H) \\ Alg(H)."""
    yield from approximable_apart_from_sigma(u)
    yield all_of([u.is_tree(None), u.errs_more(u.size - 1, 0)])
    yield all_of([negate(u.unsplit_pair), negate(u.is_tree(None))])


def stump_outside_class(u: Unknowns) -> Conditions:
    """c has depth 1 and is not in H."""
    yield all_of([u.is_tree(1), negate(u.is_tree(0)), negate(u.concept_among(u.in_class))])


def deeper_than_one(u: Unknowns) -> Conditions:
    """c is a tree, yet under some P every stump errs."""
    yield all_of([u.is_tree(None), u.errs_more(1, 0)])


def sigma_closer_than_trees(u: Unknowns) -> Conditions:
    """Lemma 10. Under some P a set of σ(H) is closer to c than every tree."""
    for mask in u.sets:
        yield all_of([u.in_sigma[mask], u.errs_more(None, u.loss(mask))])


def sigma_closer_than_class(u: Unknowns) -> Conditions:
    """c ∈ σ(H), yet under some P every hypothesis errs."""
    missed = (implies(member, lt(0, u.loss(mask))) for mask, member in enumerate(u.in_class))
    yield all_of([any_of(u.in_class), negate(u.unsplit_pair), *missed])


def _outside_an_algebra(u: Unknowns, *, complements: bool) -> Formula:
    """That some family with H and ∅ in it, closed under unions and perhaps complements, lacks c."""
    member = [flag(f"A{mask}") for mask in u.sets]
    demands = [member[0], negate(u.concept_among(member)), *map(implies, u.in_class, member)]
    demands += [implies(all_of([member[a], member[b]]), member[a | b]) for a, b in combinations(u.sets, 2)]
    demands += [implies(member[mask], member[u.everything ^ mask]) for mask in u.sets if complements]
    return all_of(demands)


def limit_outside_sigma(u: Unknowns) -> Conditions:
    """Lemma 11. Trees err on no point, yet a σ-algebra that holds H lacks c; or the converse."""
    yield all_of(
        [_outside_an_algebra(u, complements=True), u.uniform, u.errs_less(None, Fraction(1, u.size))]
    )
    yield all_of([negate(u.unsplit_pair), u.errs_more(None, 0)])


def limit_outside_unions(u: Unknowns) -> Conditions:
    """c is a tree that is not constant, yet no union of hypotheses."""
    yield all_of([_outside_an_algebra(u, complements=False), u.is_tree(None), negate(u.is_tree(0))])


def _hypothesis_within(u: Unknowns, error: Term | Fraction) -> Formula:
    return any_of(all_of([member, lt(u.loss(mask), error)]) for mask, member in enumerate(u.in_class))


def closure_apart_from_limits(u: Unknowns) -> Conditions:
    """Lemma 14. c ∉ H, yet a hypothesis errs less than any point's mass; or c ∈ H, yet all err."""
    error, member = u.real("eps"), u.concept_among(u.in_class)
    yield all_of([negate(member), *(le(error, mass) for mass in u.masses), _hypothesis_within(u, error)])
    yield all_of([member, lt(0, error), negate(_hypothesis_within(u, error))])


def close_under_one(u: Unknowns) -> Conditions:
    """c ∉ H, yet under one P a hypothesis has no error."""
    fits = any_of(all_of([member, le(u.loss(mask), 0)]) for mask, member in enumerate(u.in_class))
    yield all_of([negate(u.concept_among(u.in_class)), fits])


def no_repeated_set(u: Unknowns) -> Conditions:
    """Proposition 13. Among 2^|X|·m + 1 sets, none occurs more than m times."""
    most = u.shown["m"] = Var("m", Sort.Z).term
    counts = [Var(f"count{mask}", Sort.Z).term for mask in u.sets]
    u.shown["length of the sequence"] = total(counts)
    yield all_of(
        [
            le(1, most),
            eq(total(counts), most * len(counts) + 1),
            *(all_of([le(0, count), le(count, most)]) for count in counts),
            *(
                all_of([implies(m, lt(0, n)), implies(lt(0, n), m)])
                for m, n in zip(u.in_class, counts, strict=True)
            ),
        ]
    )


def _graded(u: Unknowns, *, complements: bool) -> tuple[list[Term], Formula]:
    """An unknown Γ with the conditions of Definition 16. Outside Alg(H) it can be as large as it likes."""
    cost = [u.real() for _ in u.sets]
    demands = [le(0, value) for value in cost]
    demands += [implies(member, le(value, 0)) for member, value in zip(u.in_class, cost, strict=True)]
    demands += [le(cost[u.everything ^ mask], 1 + cost[mask]) for mask in u.sets if complements]
    for a, b in combinations(u.sets, 2):
        demands += [le(cost[made], 1 + cost[a] + cost[b]) for made in (a | b, a & b) if made not in (a, b)]
    return cost, all_of(demands)


def dearer_than_translation(complements: bool, u: Unknowns) -> Conditions:
    """Theorem 17 by (22). c has depth d, yet Γ(c) > 6·2^d − 4: a leaf costs at most 2, and a node 4 more."""
    cost, graded = _graded(u, complements=complements)
    value = u.real("Gamma(c)")
    for depth in range(u.size):
        reached = u.concept_among(le(value, part) for part in cost)
        yield all_of([graded, any_of(u.in_class), u.is_tree(depth), reached, le(6 * 2**depth - 3, value)])
