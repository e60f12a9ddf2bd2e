"""Membership beyond linear problems on countable domains: sound rules, tried in turn, the cheapest first."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeAlias

from setalg.kernel.facts import Fact
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import Exists, Formula, all_of, atoms, is_quantified, terms_of
from setalg.kernel.logic.terms import PI, Apply, exponential
from setalg.kernel.rules.conditions import is_linear_problem
from setalg.kernel.rules.membership.trichotomy import Hard, Member
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.family import Algebra, Closure, Family, Sigma
from setalg.kernel.values.hypotheses import Hypotheses, Piece, Subsets
from setalg.kernel.values.levels import Reach, level
from setalg.solve.scheduler import Method, Scheduler
from setalg.subjects.membership.nonlinear.sigma import by_countable_union, by_pairs, by_separation, by_twins
from setalg.subjects.membership.nonlinear.trees import Trees
from setalg.subjects.membership.opaque import by_evaluation

_Method: TypeAlias = tuple[Family, Callable[[], Fact | None]]
"""A method, with the family that has to be still open for it to be tried."""

_READ = frozenset({"floor", "sqrt", "inverse", "max"})
_WORK = 4 * budget.SECOND
_STEEP = 10**40
"""The bound for an arc that is very short, far away or nearly straight."""


def facts_about(
    concept: Subset, hypotheses: Hypotheses, known: Sequence[Fact], wanted: Family | None = None
) -> Iterator[Fact]:
    """Facts that bear on `wanted`, or on the trichotomy if that is None."""
    facts = list(known)

    def is_open(family: Family) -> bool:
        return not _settled(facts, family)

    table = _methods(concept, hypotheses, wanted)
    for fact in Scheduler().results(Method(run, _WORK, partial(is_open, family)) for family, run in table):
        facts.append(fact)
        yield fact


def _methods(concept: Subset, hypotheses: Hypotheses, wanted: Family | None) -> list[_Method]:
    """The methods that bear on a question, in the order in which to try them."""
    trees, target = Trees(concept, hypotheses), None if wanted is None else level(wanted)
    plain, closed, sigma = Algebra(hypotheses), Algebra(Closure(hypotheses)), Sigma(hypotheses)
    twins, separation, union, pairs, evaluation = (
        (sigma, partial(method, concept, hypotheses))
        for method in (by_twins, by_separation, by_countable_union, by_pairs, by_evaluation)
    )
    if is_linear_problem(hypotheses, concept.formula):
        return [separation, pairs] if target is None or target.reach >= Reach.SIGMA else []
    if not _solver_reads(concept.inside):
        return [separation, union, evaluation, (closed, trees.along_sequence)]
    if wanted is not None and target is not None and target.reach <= Reach.DEPTH:
        bounded = [partial(trees.single, target), partial(trees.missed, wanted)]
        return [
            twins,
            *((wanted, method) for method in bounded),
            (wanted, trees.along_arc),
            (wanted, trees.polygon),
            (wanted, partial(trees.along_arc, _STEEP)),
        ]
    if target is not None and target.reach >= Reach.SIGMA:
        return [twins, separation, (sigma, trees.following), pairs, evaluation]
    quick: list[_Method] = [twins, (plain, partial(trees.following, limits=False)), (closed, trees.following)]
    quick += [(closed, trees.along_arc), (plain, trees.polygon), (closed, trees.along_multiples)]
    slow: list[_Method] = [(closed, trees.far_limits), (closed, partial(trees.along_arc, _STEEP))]
    slow += [(closed, trees.along_sequence), (closed, trees.grown)]
    rays: list[_Method] = [(plain, trees.unsplit_rays)]
    last: list[_Method] = [(plain, partial(trees.grown, limits=False))]
    if target is None:
        return [*quick, separation, pairs, evaluation, *slow, *rays, *last]
    return [*quick, pairs, *slow] if target.closed else [*quick, *rays, pairs, *slow, *last]


def _solver_reads(formula: Formula) -> bool:
    return not _unknown_functions(formula) and not is_quantified(formula)


def _unknown_functions(formula: Formula) -> list[str]:
    applied = {f for value in terms_of(formula) for f in value.factors() if isinstance(f, Apply)}
    return sorted({f.function for f in applied if f != PI and not exponential(f)} - _READ)


def _settled(facts: Sequence[Fact], family: Family) -> bool:
    """Whether the facts say if the concept is in the family."""
    target = level(family)
    for fact in facts:
        known = fact.statement
        if isinstance(known, Hard) and target.reach <= Reach.ALGEBRA:
            return True
        if isinstance(known, Member):
            source = level(known.family)
            in_sigma = known.holds and target.reach >= Reach.SIGMA and source.reach <= Reach.SIGMA
            if in_sigma or (source.within(target) if known.holds else target.within(source)):
                return True
    return False


def obstacle(concept: Subset, hypotheses: Hypotheses) -> str:
    """The part of the problem that the rules do not reach."""
    conditions: list[tuple[str, Formula]] = [
        ("the concept", concept.formula),
        ("the domain", concept.domain.formula),
    ]
    conditions += [
        ("the class", all_of([p.guard, p.body])) for p in hypotheses.pieces if isinstance(p, Piece)
    ]
    for name, formula in conditions:
        if unknown := _unknown_functions(formula):
            return f"{name} uses {', '.join(unknown)}, which is outside the conditions that setalg can decide"
    for name, formula in conditions:
        if bound := [atom.variable.name for atom in atoms(formula) if isinstance(atom, Exists)]:
            return f"in {name}, the quantifier over {bound[0].partition('#')[0]} could not be eliminated"
    if any(isinstance(piece, Subsets) for piece in hypotheses.pieces):
        return "none of the rules for classes of arbitrary subsets applies"
    if is_linear_problem(hypotheses, concept.formula):
        return (
            "neither countably many hypotheses that split every pair nor a curve of unsplit pairs was found"
        )
    return (
        "the problem is not linear, and no tree, unsplit pair or hard distribution that settles it was found"
    )
