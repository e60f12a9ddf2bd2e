"""The growth function: a sample with many traces from below, and a counting bound that meets it from above."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial
from itertools import pairwise

from setalg.errors import InputError, Rejected, Undecided
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import TRUE, all_of, any_of, eq, holds, le, negate, substitute
from setalg.kernel.logic.solver import Solver, solve
from setalg.kernel.logic.terms import Sort, Term, Var, evaluate, term
from setalg.kernel.rules.conditions import fits, is_linear_problem
from setalg.kernel.rules.vc.algebraic import Cover, cover_count
from setalg.kernel.rules.vc.finite import FewHypotheses
from setalg.kernel.rules.vc.reductions import PieceByPiece, Pullback, with_constants
from setalg.kernel.rules.vc.runs import Patterns, Runs, Shape, avoiding, with_shapes
from setalg.kernel.rules.vc.shattering import (
    MOST_POINTS,
    MOST_UNKNOWN,
    AllLabellings,
    Dimension,
    EveryLabelling,
    Growth,
    ManyTraces,
    Sauer,
    Shatters,
    Shortfall,
    sauer_sum,
)
from setalg.kernel.rules.vc.subsets import ground_set
from setalg.kernel.values.derived import copy_of
from setalg.kernel.values.domain import Domain, Subset
from setalg.kernel.values.finite import stumps_of, whole
from setalg.kernel.values.hypotheses import Hypotheses, Piece
from setalg.kernel.values.stump import Ray, Stump
from setalg.solve.sampling import spread_points
from setalg.solve.verdict import Verdict, decision, reason_for
from setalg.subjects.sets.size import size as size_of
from setalg.subjects.vc import work
from setalg.subjects.vc.algebraic import linearised
from setalg.subjects.vc.bounds import Bracket
from setalg.subjects.vc.configurations import forbidden_patterns, richer_or_short
from setalg.subjects.vc.decide import MOST_SHATTERED, is_explicit, narrow_dimension, spans
from setalg.subjects.vc.finite import MOST_LISTED, exhaust_growth
from setalg.subjects.vc.folding import folded
from setalg.subjects.vc.labellings import Labeller, pieces
from setalg.subjects.vc.subsets import count_growth

_ROUNDS = 60


def _menu(ends: list[Term], sort: Sort) -> list[Term]:
    """The ends, their neighbours, the middles and the distances between them, and three constants."""
    steps = [value for a, b in pairwise(ends) for value in ((a + b) / 2, b - a, (b - a) / 2)]
    options = [*ends, *(end + step for end in ends for step in (-1, 1)), *steps, *map(term, (0, 1, -1))]
    return [option for option in options if fits(option, sort)]


def _terms(piece: Piece, shape: Shape, domain: Domain) -> tuple[Term, ...] | None:
    """Choose from the menu what serves every placement so far, and add a placement that the choice fails."""
    ends = [end for pair in shape.ends(domain) for end in pair]
    menus = [_menu([end.term for end in ends], parameter.sort) for parameter in piece.parameters]
    picks = [
        [le(1, Var(f"#pick{at}~{place}", Sort.Q).term) for place in range(len(menu))]
        for at, menu in enumerate(menus)
    ]
    solver = Solver(*map(any_of, picks))
    for turn in range(_ROUNDS):
        if (model := solver.solve()) is None:
            return None
        chosen = tuple(
            next(option for option, pick in zip(menu, row, strict=True) if holds(pick, model))
            for menu, row in zip(menus, picks, strict=True)
        )
        guard, body = (Ray(chosen).settle(part, piece.parameters) for part in (piece.guard, piece.body))
        if (
            failure := solve(shape.placed(domain), any_of([negate(guard), shape.mislabelled(domain, body)]))
        ) is None:
            return chosen
        own, placement = copy_of(piece, turn), {end: failure[end] for end in ends}
        wrong = substitute(shape.mislabelled(domain, own.body), placement)
        points = dict.fromkeys([*placement.values(), failure[domain.variables[0]]])
        solver.add(own.guard, *(negate(domain.at(wrong, [point])) for point in points))
        for parameter, menu, row in zip(own.parameters, menus, picks, strict=True):
            values = (eq(parameter.term, evaluate(option, placement)) for option in menu)
            solver.add(all_of(any_of([negate(pick), value]) for pick, value in zip(row, values, strict=True)))
    return None


def stump_for(hypotheses: Hypotheses, shape: Shape) -> Stump | None:
    """A hypothesis that realises the shape wherever the runs lie, if simple terms give one."""
    for at, piece in enumerate(pieces(hypotheses)):
        if (values := _terms(piece, shape, hypotheses.domain)) is not None:
            return Stump(at, Ray(tuple(value.number for value in values)))
    return None


_MOST_BY_CASES = 10
_LONGEST_PATTERN = 14
_MOST_SAMPLED = 2000


def growth(hypotheses: Hypotheses, size: int) -> Verdict[int]:
    """The most traces that the class has on a set of at most `size` points."""
    if not 0 <= size <= MOST_POINTS:
        raise InputError(f"the number of points must be a whole number from 0 to 10^18, not {size}")
    if (ground := ground_set(hypotheses)) is None:
        return _by_parameters(hypotheses, size)
    try:
        return count_growth(hypotheses, ground, size)
    except (Undecided, Rejected) as error:
        return Verdict(None, reason=reason_for(error))


@decision
def _by_parameters(hypotheses: Hypotheses, size: int) -> Verdict[int]:
    return Bracket(Growth(hypotheses, size, "=", 0)).verdict(_narrow)


def growth_ceiling(hypotheses: Hypotheses, size: int) -> Verdict[int]:
    """The best upper bound that counting gives, without the search for a sample that attains it."""
    if size > MOST_POINTS:
        raise Undecided(
            "growth is counted on at most 10^18 points; closed_sample_size needs only the VC dimension"
        )
    return growth(hypotheses, size) if ground_set(hypotheses) else _ceiling(hypotheses, size)


@decision
def _ceiling(hypotheses: Hypotheses, size: int) -> Verdict[int]:
    bracket = Bracket(Growth(hypotheses, size, "=", 0))
    _count(bracket)
    if is_linear_problem(hypotheses) and len(hypotheses.pieces) <= _MOST_BY_CASES:
        bracket.run(partial(_by_patterns, bracket), work.PATTERNS)
    if bracket.upper is None:
        raise Undecided(bracket.scheduler.obstacle)
    return Verdict(int(bracket.high), (bracket.upper,))


def _count(bracket: Bracket[Growth]) -> None:
    """The upper bounds that are formulas in m."""
    hypotheses, size = bracket.subject.hypotheses, bracket.subject.size
    bracket.at_least(0, ManyTraces((), ()))
    bracket.run(lambda: bracket.at_most(sauer_sum(size, size), Sauer()))
    if (stumps := stumps_of(hypotheses, 1 << MOST_SHATTERED)) is not None:
        bracket.at_most(len(stumps), FewHypotheses())
    linear, small = is_linear_problem(hypotheses), whole(hypotheses.domain, MOST_LISTED) is not None
    bracket.run(partial(_by_cover, bracket), work.COVER)
    bracket.run(
        partial(_by_dimension, bracket),
        work.DIMENSION_SMALL if small else work.DIMENSION_LINEAR if linear else work.DIMENSION_NONLINEAR,
    )


def _narrow(bracket: Bracket[Growth]) -> None:
    hypotheses, size = bracket.subject.hypotheses, bracket.subject.size
    linear, small = is_linear_problem(hypotheses), whole(hypotheses.domain, MOST_LISTED) is not None
    _count(bracket)
    if is_explicit(hypotheses) or whole(
        hypotheses.domain, max(_MOST_BY_CASES * linear, min(size, MOST_LISTED))
    ):
        return bracket.run(partial(exhaust_growth, bracket))
    bracket.run(partial(_by_pullback, bracket, folded), work.FOLDING)
    if len(hypotheses.domain.axes) == 1 and size > _MOST_BY_CASES // 2:
        bracket.run(partial(_by_runs, bracket), work.RUNS_LINEAR if linear else work.RUNS_NONLINEAR)
    if size <= 3 * _MOST_BY_CASES:
        bracket.run(partial(_by_sampling, bracket, 0))
    if not linear:
        bracket.run(partial(_by_pullback, bracket, linearised), work.LINEARISING)
    else:
        bracket.run(partial(_by_patterns, bracket), work.PATTERNS)
    for seed in range(4):
        bracket.run(
            partial(_by_sampling, bracket, seed, complete=True),
            work.FIRST_SAMPLE if seed == 0 else work.LATER_SAMPLE,
        )
    if 1 < len(hypotheses.pieces) <= _MOST_BY_CASES and all(piece.parameters for piece in pieces(hypotheses)):
        bracket.run(partial(_by_pieces, bracket), work.PIECES)
    if not small:
        bracket.run(
            partial(exhaust_growth, bracket),
            work.EXHAUSTING if stumps_of(hypotheses, MOST_LISTED) is None else work.EXHAUSTING_LISTED,
        )
    if size <= _MOST_BY_CASES:
        bracket.run(
            partial(_by_cases, bracket),
            work.CASES_SMALL if small else math.inf if linear else work.CASES_NONLINEAR,
        )
    if small:
        bracket.run(partial(exhaust_growth, bracket))
    return None


def _record(bracket: Bracket[Growth], labeller: Labeller) -> None:
    bracket.at_least(len(labeller.found), ManyTraces(labeller.points, labeller.witnesses()))


def _by_cover(bracket: Bracket[Growth]) -> None:
    for forms, span in spans(bracket.subject.hypotheses):
        for extra in (0, 1):
            bracket.guess(cover_count(bracket.subject.size, len(span.basis)) + extra, Cover(forms))


def _by_dimension(bracket: Bracket[Growth]) -> None:
    """A shattered set settles every size up to its own, and Sauer's lemma bounds the others."""
    size, dimension = bracket.subject.size, Bracket(Dimension(bracket.subject.hypotheses, "=", None))
    dimension.run(
        partial(narrow_dimension, dimension, min(size, MOST_SHATTERED)),
        budget.work_left() / 2,
    )
    if dimension.upper:
        bracket.at_most(sauer_sum(size, int(dimension.high)), Sauer(), dimension.upper)
    if dimension.lower and dimension.low == math.inf:
        bracket.at_least(sauer_sum(size, size), AllLabellings(), dimension.lower)
    for fact in dimension.lower.premises if dimension.lower else ():
        if isinstance(fact.statement, Shatters) and isinstance(fact.rule, EveryLabelling):
            points = fact.statement.points[:size]
            bracket.at_least(1 << len(points), ManyTraces(points, fact.rule.witnesses[: 1 << len(points)]))


def _by_sampling(bracket: Bracket[Growth], seed: int, *, complete: bool = False) -> None:
    """Points in general position, or those that a pool of hypotheses favours, with the pool's traces on them.

    With `complete`, local search and then the solver add the traces that the pool missed.
    """
    from setalg.solve.random_solutions import random_points
    from setalg.subjects.vc.random_search import Pool

    hypotheses, size = bracket.subject.hypotheses, bracket.subject.size
    if size > _MOST_SAMPLED:
        raise Undecided(f"a sample of more than {_MOST_SAMPLED} points has too many traces to witness")
    if seed % 2 == 0:
        points = spread_points(hypotheses.domain, size, seed)
        rows = int(min(40 * bracket.high + 500, 20_000_000 // (size + 100)))
        pool = Pool(hypotheses, points, rows, seed)
        if complete:
            budget.attempt(partial(pool.explore, int(bracket.high)), budget.work_left() / 2)
        labeller = pool.labeller(range(len(points)))
    elif size <= 3 * _MOST_BY_CASES:
        pool = Pool(hypotheses, random_points(hypotheses.domain, 60 + 2 * size, seed), 6000, seed)
        labeller = pool.rich(size, int(bracket.high), seed)
    else:
        return

    def finish() -> None:
        for _ in labeller.further() if len(labeller.found) < bracket.high else ():
            budget.progress("traces", len(labeller.found), int(bracket.high))
            if len(labeller.found) >= bracket.high:
                return

    if complete:
        budget.attempt(finish, budget.work_left() * 0.9)
    _record(bracket, labeller)


def _by_runs(bracket: Bracket[Growth]) -> None:
    hypotheses, size = bracket.subject.hypotheses, bracket.subject.size
    points = size_of(Subset(hypotheses.domain, TRUE))
    size, found = int(min(size, points.value)), dict[Shape, Stump]()
    for runs in range(1, min(size, MOST_UNKNOWN) + 1):
        before = len(found)
        for shape in (Shape(True, runs), Shape(False, runs)):
            if not bracket.closed and (stump := stump_for(hypotheses, shape)):
                found[shape] = stump
                bracket.at_least(with_shapes(found, size), Runs(tuple(found.items())), points.facts[0])
        if len(found) == before:
            return


def _by_patterns(bracket: Bracket[Growth]) -> None:
    hypotheses, size = bracket.subject.hypotheses, bracket.subject.size
    longest = _LONGEST_PATTERN if len(hypotheses.domain.axes) == 1 else 5
    points = size_of(Subset(hypotheses.domain, TRUE))
    size = int(min(size, points.value))
    for patterns in forbidden_patterns(hypotheses, min(size, longest)):
        bracket.at_most(avoiding(patterns, size), Patterns(patterns), points.facts[0])
        if bracket.closed:
            return


def _by_pullback(bracket: Bracket[Growth], change: Callable[[Hypotheses], Pullback | None]) -> None:
    if rule := change(bracket.subject.hypotheses):
        image = Bracket(Growth(rule.target, bracket.subject.size, "=", 0))
        image.run(partial(_narrow, image), budget.work_left() * 0.8)
        if image.upper:
            bracket.at_most(image.high, rule, image.upper)


def _by_pieces(bracket: Bracket[Growth]) -> None:
    hypotheses, size = bracket.subject.hypotheses, bracket.subject.size
    parts = [_ceiling(with_constants(hypotheses, piece), size) for piece in pieces(hypotheses)]
    counts = tuple(part.value for part in parts)
    total = 2 + sum(max(0, count - 2) for count in counts)
    bracket.at_most(total, PieceByPiece(counts), *(part.facts[0] for part in parts))


def _by_cases(bracket: Bracket[Growth]) -> None:
    for found in richer_or_short(bracket.subject.hypotheses, bracket.subject.size, int(bracket.low)):
        if isinstance(found, Shortfall):
            bracket.at_most(bracket.low, found)
        else:
            _record(bracket, found)
        if bracket.closed:
            return
