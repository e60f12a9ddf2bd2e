"""The VC dimension: shattered points from below, and the cheapest rule that meets them from above."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import partial
from itertools import chain, count
from typing import Any

from setalg.errors import Rejected, Undecided
from setalg.kernel.facts import prove
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import Formula, negate
from setalg.kernel.logic.terms import term
from setalg.kernel.rules.conditions import is_automatic_problem, is_linear_problem
from setalg.kernel.rules.vc.algebraic import (
    AtomByAtom,
    Polygons,
    Rank,
    Span,
    atom_ranks,
    product_count,
    sides,
    span_of,
)
from setalg.kernel.rules.vc.finite import FewHypotheses
from setalg.kernel.rules.vc.reductions import OneThreshold, without_threshold
from setalg.kernel.rules.vc.shattering import BreakPoint, Dimension, Forbidden, Growth, ShatteredSet, Shatters
from setalg.kernel.values.finite import stumps_of, whole
from setalg.kernel.values.hypotheses import Hypotheses, Subsets
from setalg.kernel.values.words import has_words
from setalg.solve.sampling import curve_points
from setalg.solve.verdict import Verdict, decision
from setalg.subjects.vc import work
from setalg.subjects.vc.algebraic import candidate_forms, candidate_pivots, encodings, linearised, waves
from setalg.subjects.vc.bounds import Bracket
from setalg.subjects.vc.configurations import shatter_or_forbid
from setalg.subjects.vc.finite import MOST_LISTED, exhaust_dimension, record_shattered
from setalg.subjects.vc.folding import folded
from setalg.subjects.vc.interpolation import shattered_by_rank
from setalg.subjects.vc.labellings import Labeller, pieces
from setalg.subjects.vc.subsets import count_dimension

MOST_SHATTERED = 16
"""The most points whose labellings are witnessed one by one."""

_SHOWN_POINTS = 4
"""Up to so many points, a reader sees the hypothesis for each labelling."""
_FEW_PIECES = 12
_FEW_ENTRIES = 50_000


def vc_dimension(hypotheses: Hypotheses) -> Verdict[int | float]:
    """The most points that the class shatters: infinite if there is no most, and −1 for the empty class."""
    return _decided(hypotheses, None)


def dimension_at_most(hypotheses: Hypotheses, limit: int) -> Verdict[bool]:
    """Whether the dimension is at most `limit`, which may be known long before the dimension is."""
    return _decided(hypotheses, limit) if limit >= -1 else Verdict(None)


def _decided(hypotheses: Hypotheses, limit: int | None) -> Verdict[Any]:
    if not any(isinstance(piece, Subsets) for piece in hypotheses.pieces):
        return _by_parameters(hypotheses, limit)
    counted = Bracket(Dimension(hypotheses, "=", None), limit=limit).verdict(count_dimension)
    if counted.answer is not None:
        return counted
    searched = _by_parameters(hypotheses, limit)
    return searched if searched.facts else Verdict(None, counted.facts, searched.reason)


@decision
def _by_parameters(hypotheses: Hypotheses, limit: int | None) -> Verdict[Any]:
    enough = MOST_SHATTERED if limit is None else min(limit + 1, MOST_SHATTERED)
    return Bracket(Dimension(hypotheses, "=", None), limit=limit).verdict(
        partial(narrow_dimension, enough=enough)
    )


def is_explicit(hypotheses: Hypotheses) -> bool:
    """Whether the class is best taken as a table: it lists its members, or it and the domain are small."""
    listed = whole(hypotheses.domain, MOST_LISTED)
    if all(not piece.parameters for piece in pieces(hypotheses)):
        return listed is not None or len(hypotheses.pieces) <= _FEW_PIECES
    return listed is not None and stumps_of(hypotheses, _FEW_ENTRIES // (len(listed.points) + 10)) is not None


def narrow_dimension(bracket: Bracket[Dimension], enough: int = MOST_SHATTERED) -> None:
    """Try the methods from the cheapest on. The lower bound is not pursued beyond `enough`."""
    hypotheses = bracket.subject.hypotheses
    bracket.run(partial(_count_hypotheses, bracket))
    if is_explicit(hypotheses):
        return exhaust_dimension(bracket)
    linear, small = is_linear_problem(hypotheses), whole(hypotheses.domain, MOST_LISTED) is not None
    if is_automatic_problem(hypotheses) and not small:
        bracket.run(
            partial(_by_automata, bracket), math.inf if has_words(hypotheses.domain) else work.CLIMB_NONLINEAR
        )
        if bracket.closed or has_words(hypotheses.domain):
            return None
    _by_form(bracket)
    if _SHOWN_POINTS < bracket.high < math.inf and not small:
        bracket.run(partial(_by_interpolation, bracket), work.INTERPOLATION)
    bracket.run(partial(_by_folding, bracket), work.FOLDING)
    if not linear:
        if bracket.high == math.inf and not small:
            bracket.run(partial(_by_encoding, bracket), work.ENCODINGS)
        bracket.run(partial(_by_thresholds, bracket), work.THRESHOLDS)
        bracket.run(partial(_by_sampling, bracket, enough, 3), work.SAMPLING_NONLINEAR)
        bracket.run(partial(_by_pullback, bracket, enough))
    elif len(hypotheses.domain.axes) > 2:
        bracket.run(partial(_by_sampling, bracket, enough, 2), work.SAMPLING_LINEAR)
    listed = small or stumps_of(hypotheses, MOST_LISTED) is not None
    bracket.run(
        partial(_climb, bracket, enough),
        work.CLIMB_LISTED if listed else math.inf if linear else work.CLIMB_NONLINEAR,
    )
    if listed and bracket.low < enough:
        bracket.run(partial(exhaust_dimension, bracket))
    if linear and len(hypotheses.domain.axes) == 1 and bracket.low == bracket.high <= _SHOWN_POINTS:
        budget.attempt(partial(_by_a_plainer_reason, bracket), work.GLANCE)
    return None


def _by_automata(bracket: Bracket[Dimension]) -> None:
    from setalg.subjects.words.dimension import bounds

    for fact in bounds(bracket.subject.hypotheses):
        if isinstance(claim := fact.statement, Dimension):
            record = bracket.at_most if claim.relation == "<=" else bracket.at_least
            record(math.inf if claim.value is None else claim.value, fact.rule, *fact.premises)
        if bracket.closed:
            return


def _by_a_plainer_reason(bracket: Bracket[Dimension]) -> None:
    """On a line, a labelling that never occurs is easier to follow than a count."""
    if bracket.upper and not isinstance(bracket.upper.rule, Forbidden):
        rule = shatter_or_forbid(bracket.subject.hypotheses, int(bracket.high) + 1)
        if isinstance(rule, Forbidden):
            bracket.upper = prove(bracket.claim("<=", bracket.high), rule)


def _by_form(bracket: Bracket[Dimension]) -> None:
    """The upper bounds that can be read from the form of the conditions."""
    if len(bracket.subject.hypotheses.pieces) <= _FEW_PIECES:
        bracket.run(partial(_by_rank, bracket), work.RANK)
    bracket.run(partial(_atom_by_atom, bracket))
    bracket.run(partial(_by_convexity, bracket))


def _by_interpolation(bracket: Bracket[Dimension]) -> None:
    for fact in shattered_by_rank(bracket.subject.hypotheses):
        if isinstance(fact.statement, Shatters) and len(fact.statement.points) > _SHOWN_POINTS:
            bracket.at_least(len(fact.statement.points), ShatteredSet(), fact)


def _by_thresholds(bracket: Bracket[Dimension]) -> None:
    try:
        rest = Bracket(Dimension(without_threshold(bracket.subject.hypotheses), "=", None))
    except Rejected:
        return
    _by_form(rest)
    _by_thresholds(rest)
    if rest.upper:
        bracket.at_most(rest.high + 1, OneThreshold(), rest.upper)


def _count_hypotheses(bracket: Bracket[Dimension]) -> None:
    hypotheses = bracket.subject.hypotheses
    if (stumps := stumps_of(hypotheses, 1 << MOST_SHATTERED)) is not None:
        size = len(stumps).bit_length()
        bracket.at_most(
            size - 1, BreakPoint(), prove(Growth(hypotheses, size, "<=", len(stumps)), FewHypotheses())
        )


def spans(hypotheses: Hypotheses) -> Iterator[tuple[tuple[tuple[Formula, ...], ...], Span]]:
    """The first guess at the class's comparisons that is right, if any is, with their span."""
    for forms in candidate_forms(hypotheses):
        try:
            span = budget.attempt(partial(span_of, hypotheses, forms), work.SPAN)
        except Rejected:
            continue
        if span:
            yield forms, span
            return


def _by_rank(bracket: Bracket[Dimension]) -> None:
    for forms, span in spans(bracket.subject.hypotheses):
        for pivot in [term(0)] if span.equations else candidate_pivots(span):
            bracket.guess(len(span.basis) - 1, Rank(forms, pivot))
        bracket.at_most(len(span.basis), Rank(forms, term(0)))


def _atom_by_atom(bracket: Bracket[Dimension]) -> None:
    hypotheses = bracket.subject.hypotheses
    found = [atom_ranks(piece, hypotheses.domain) for piece in pieces(hypotheses)]
    if len(ranks := [piece for piece in found if piece is not None]) == len(found):
        size = next(size for size in count() if product_count(ranks, size) < 1 << size)
        if size - 1 < bracket.high:
            fact = prove(Growth(hypotheses, size, "<=", product_count(ranks, size)), AtomByAtom())
            bracket.at_most(size - 1, BreakPoint(), fact)


def _by_convexity(bracket: Bracket[Dimension]) -> None:
    hypotheses = bracket.subject.hypotheses
    for flipped in (False, True) if len(hypotheses.domain.axes) == 2 else ():
        counts = [sides(negate(p.body) if flipped else p.body, hypotheses.domain) for p in pieces(hypotheses)]
        if None not in counts:
            bracket.at_most(2 * max(filter(None, counts), default=0) + 1, Polygons(flipped))


def _by_encoding(bracket: Bracket[Dimension]) -> None:
    hypotheses = bracket.subject.hypotheses
    for rule in chain(waves(hypotheses), encodings(hypotheses)):
        bracket.run(partial(bracket.at_least, math.inf, rule), work.ONE_ENCODING)
        if bracket.closed:
            return


def _by_sampling(bracket: Bracket[Dimension], enough: int, seeds: int) -> None:
    """Points that a random pool of hypotheses nearly shatters, with the solver supplying the other labellings."""
    from setalg.solve.random_solutions import random_points
    from setalg.subjects.vc.random_search import Pool

    hypotheses = bracket.subject.hypotheses
    for seed in range(seeds):
        pool = Pool(hypotheses, random_points(hypotheses.domain, 60 << seed, seed), 4000 << seed, seed)
        while (size := int(bracket.low) + 1) <= min(enough, bracket.high):
            if not (
                _completed(bracket, pool.rich(size, 1 << size))
                or (
                    seed == 0
                    and _completed(bracket, Labeller(hypotheses, curve_points(hypotheses.domain, size)))
                )
            ):
                break
        else:
            return


def _completed(bracket: Bracket[Dimension], labeller: Labeller) -> bool:
    """Whether the points turn out to be shattered, and raise the lower bound."""
    size = len(labeller.points)
    allowed = work.COMPLETION + (work.ONE_LABELLING << size)
    if better := size > bracket.low and budget.attempt(lambda: labeller.missing() is None, allowed):
        record_shattered(bracket, labeller.points, labeller.witnesses())
    return bool(better)


def _by_pullback(bracket: Bracket[Dimension], enough: int) -> None:
    if bracket.low < enough and (rule := linearised(bracket.subject.hypotheses)):
        image = Bracket(Dimension(rule.target, "=", None))
        narrow_dimension(image, enough)
        if image.upper:
            bracket.at_most(image.high, rule, image.upper)


def _by_folding(bracket: Bracket[Dimension]) -> None:
    if rule := folded(bracket.subject.hypotheses):
        image = Bracket(Dimension(rule.target, "=", None))
        exhaust_dimension(image)
        if image.upper:
            bracket.at_most(image.high, rule, image.upper)


def _climb(bracket: Bracket[Dimension], enough: int) -> None:
    """Shatter one more point each time, until some labellings are forbidden."""
    while not bracket.closed and (size := int(bracket.low) + 1) <= enough:
        budget.progress(f"shattering {size} points")
        found = shatter_or_forbid(bracket.subject.hypotheses, size)
        if isinstance(found, Forbidden):
            bracket.at_most(size - 1, found)
        else:
            if size <= _SHOWN_POINTS:
                found = budget.attempt(found.tidied, work.GLANCE) or found
            record_shattered(bracket, found.points, found.witnesses())
    if not bracket.closed:
        raise Undecided(f"the labellings of more than {enough} points are too many to witness")
