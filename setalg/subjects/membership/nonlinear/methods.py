"""Membership beyond linear problems on countable domains: sound rules, tried in turn, the cheapest first."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import TypeAlias

from setalg.kernel.facts import Fact
from setalg.kernel.logic.axioms import is_determined
from setalg.kernel.logic.formulas import Formula, all_of, is_quantified, terms_of
from setalg.kernel.logic.terms import Apply
from setalg.kernel.rules.conditions import is_linear_problem
from setalg.kernel.rules.membership.trichotomy import Hard, Member
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.family import Algebra, Closure, Family, Sigma
from setalg.kernel.values.hypotheses import Hypotheses, Piece, Subsets
from setalg.kernel.values.levels import Reach, level
from setalg.solve.scheduler import Method, Scheduler
from setalg.subjects.membership import work
from setalg.subjects.membership.nonlinear.restating import (
    rescaling,
    through_linear_concept,
    with_integer_parameters,
)
from setalg.subjects.membership.nonlinear.sigma import (
    by_countable_union,
    by_indistinguishable_pair,
    by_pairs,
    by_separation,
)
from setalg.subjects.membership.nonlinear.sparse import by_exceptions, has_sparse_part
from setalg.subjects.membership.nonlinear.trees import Trees
from setalg.subjects.membership.opaque import by_evaluation
from setalg.subjects.membership.subsets import Deciders

_Method: TypeAlias = tuple[Family, Callable[[], Fact | None]]
"""A method, with the family that has to be still open for it to be tried."""


def facts_about(
    concept: Subset, hypotheses: Hypotheses, known: Sequence[Fact], wanted: Family | None, deciders: Deciders
) -> Iterator[Fact]:
    """Facts that bear on `wanted`, or on the trichotomy if that is None."""
    facts, sparse = list(known), has_sparse_part(concept)

    def run(table: Iterable[_Method]) -> Iterator[Fact]:
        def is_open(family: Family) -> bool:
            return not _settled(facts, family)

        methods = (Method(method, work.NONLINEAR, partial(is_open, family)) for family, method in table)
        for fact in Scheduler().results(methods):
            facts.append(fact)
            yield fact

    closed, trees = Algebra(Closure(hypotheses)), Trees(concept, hypotheses)
    if sparse and (wanted is None or level(wanted).reach <= Reach.ALGEBRA):
        yield from run([(closed, partial(by_exceptions, concept, hypotheses))])
    if sparse and not _settled(facts, closed):
        facts += (found := through_linear_concept(concept, hypotheses, wanted, deciders))
        yield from found
    if not is_linear_problem(hypotheses, concept.formula) and (rule := rescaling(hypotheses)):
        # A tree with whole parameters reads best, so it is sought first.
        if _is_rational(concept.formula) and (wanted is None or level(wanted).reach is Reach.ALGEBRA):
            yield from run([(Algebra(hypotheses), partial(trees.from_boundary, limits=False))])
        rational, relaxed = rule.applied_to((hypotheses, wanted))
        if not _settled(facts, wanted or Algebra(hypotheses)):
            for fact in facts_about(concept, rational, (), relaxed, deciders):
                facts += (found := with_integer_parameters(fact, rule, hypotheses))
                yield from found
        if _settled(facts, wanted or closed) and _settled(facts, wanted or Sigma(hypotheses)):
            return
    yield from run(_methods(concept, hypotheses, trees, wanted))


def _methods(concept: Subset, hypotheses: Hypotheses, trees: Trees, wanted: Family | None) -> list[_Method]:
    """The methods that bear on a question, in the order in which to try them."""
    target = None if wanted is None else level(wanted)
    plain, closed, sigma = Algebra(hypotheses), Algebra(Closure(hypotheses)), Sigma(hypotheses)
    indistinguishable, separation, union, pairs, evaluation = (
        (sigma, partial(method, concept, hypotheses))
        for method in (by_indistinguishable_pair, by_separation, by_countable_union, by_pairs, by_evaluation)
    )
    if is_linear_problem(hypotheses, concept.formula):
        return [separation, pairs] if target is None or target.reach >= Reach.SIGMA else []
    if not _solver_reads(concept.inside):
        return [separation, union, evaluation, (closed, trees.along_sequence)]
    if wanted is not None and target is not None and target.reach <= Reach.DEPTH:
        bounded = [partial(trees.single, target), partial(trees.missed, wanted)]
        return [
            indistinguishable,
            *((wanted, method) for method in bounded),
            (wanted, trees.along_arc),
            (wanted, trees.polygon),
            (wanted, trees.along_branch),
            (wanted, trees.unsplit_branch),
        ]
    if target is not None and target.reach >= Reach.SIGMA:
        return [indistinguishable, separation, (sigma, trees.from_boundary), pairs, evaluation]
    quick: list[_Method] = [
        indistinguishable,
        (plain, partial(trees.from_boundary, limits=False)),
        (closed, trees.from_boundary),
        (closed, trees.curve_limits),
        (closed, trees.along_arc),
        (closed, trees.along_branch),
        (plain, trees.polygon),
        (closed, trees.along_multiples),
    ]
    slow: list[_Method] = [(closed, trees.far_limits), (closed, trees.along_sequence), (closed, trees.grown)]
    rays: list[_Method] = [(plain, trees.unsplit_rays), (plain, trees.unsplit_branch)]
    last: list[_Method] = [(plain, partial(trees.grown, limits=False))]
    if target is None:
        return [*quick, separation, pairs, evaluation, *slow, *rays, *last]
    return [*quick, pairs, *slow] if target.closed else [*quick, *rays, pairs, *slow, *last]


def _is_rational(formula: Formula) -> bool:
    """Whether the solver reads it, and it has no irrational constant."""
    constants = (f for value in terms_of(formula) for f in value.factors() if not f.term.variables)
    return _solver_reads(formula) and next(constants, None) is None


def _solver_reads(formula: Formula) -> bool:
    return not _unknown_functions(formula) and not is_quantified(formula)


def _unknown_functions(formula: Formula) -> list[str]:
    applied = {f for value in terms_of(formula) for f in value.factors() if isinstance(f, Apply)}
    return sorted({f.function for f in applied if not is_determined(f)})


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
    if has_sparse_part(concept):
        return (
            "the concept has a sparse part, such as the squares or the primes, and either the class is not linear "
            "or it is not known whether that part changes the concept at infinitely many points"
        )
    for name, formula in conditions:
        if unknown := _unknown_functions(formula):
            return f"{name} uses {', '.join(unknown)}, which is outside the conditions that setalg can decide"
    for name, formula in conditions:
        if is_quantified(formula):
            return (
                f"{name} is given as an image or by a quantifier, with a condition that setalg cannot solve"
            )
    if any(isinstance(piece, Subsets) for piece in hypotheses.pieces):
        return "none of the rules for classes of arbitrary subsets applies"
    if is_linear_problem(hypotheses, concept.formula):
        return (
            "neither countably many hypotheses that split every pair nor a curve of unsplit pairs was found"
        )
    return (
        "the problem is not linear, and no tree, unsplit pair or hard distribution that settles it was found"
    )
