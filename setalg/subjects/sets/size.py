"""How many points a set has."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import chain

from setalg.errors import Undecided
from setalg.kernel.facts import Fact, prove
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import is_linear, is_quantified
from setalg.kernel.logic.solver import suits_automata
from setalg.kernel.logic.terms import Sort
from setalg.kernel.rules.sets.progressions import AlongProgression
from setalg.kernel.rules.sets.relations import (
    AlongRay,
    Confined,
    Counted,
    Curve,
    Finite,
    Grid,
    LimitPoint,
    Size,
    listed,
    opened,
)
from setalg.kernel.rules.sets.rewriting import Holds
from setalg.kernel.values.domain import Axis, Subset
from setalg.kernel.values.topology import beside
from setalg.kernel.values.words import has_words
from setalg.solve.minimise import smallest
from setalg.solve.points import curves, enclosing_grid, endless_ray
from setalg.solve.progressions import almost_all, progressions
from setalg.solve.scheduler import accepted
from setalg.solve.simplify import is_scattered
from setalg.solve.verdict import INFINITE, Verdict, decision
from setalg.subjects.sets import work
from setalg.subjects.sets.sentences import sentence


def _by_ray(subset: Subset) -> Fact | None:
    ray = budget.attempt(
        partial(endless_ray, subset), work.LINEAR_RAY if is_linear(subset.inside) else work.RAY
    )
    return None if ray is None else accepted(Size(subset, None), [AlongRay(ray)])


def _by_curve(subset: Subset) -> Fact | None:
    return budget.attempt(lambda: accepted(Size(subset, None), map(Curve, curves(subset))), work.CURVE)


def _by_limit_point(subset: Subset) -> Fact | None:
    """For a set of reals that keeps a quantifier, such as the irrationals."""
    if subset.domain.axes != (Axis(Sort.R),) or not is_quantified(subset.inside):
        return None
    (x,) = subset.domain.variables
    for above in (True, False):
        near = beside(subset.inside, x, 1 if above else -1)
        if not is_quantified(near) and (point := smallest(near, [x])) is not None:
            return accepted(Size(subset, None), [LimitPoint(point[0], above)])
    return None


def _by_progression(subset: Subset) -> Fact | None:
    rules = chain(almost_all(subset), map(AlongProgression, progressions(*opened(subset))))
    return budget.attempt(partial(accepted, Size(subset, None), rules), work.PROGRESSION)


def _evidence(subset: Subset) -> Fact | Grid:
    """The fact that the set is infinite, or a finite grid that holds it."""
    if not is_linear(subset.inside) and (fact := _by_progression(subset)):
        return fact
    if fact := _by_ray(subset) or budget.attempt(partial(_by_limit_point, subset), work.GLANCE):
        return fact
    if not is_linear(subset.inside):
        if grid := budget.attempt(partial(enclosing_grid, subset), work.GLANCE):
            return grid
        if fact := _by_curve(subset):
            return fact
    if grid := enclosing_grid(subset):
        return grid
    raise Undecided("the set was shown neither to be finite nor to be infinite")


def _memberships(subset: Subset, grid: Grid) -> Iterator[Fact]:
    """Where a quantifier is left, whether each listed point is a member."""
    if is_quantified(subset.inside):
        for point in grid.others:
            yield from sentence(Holds(subset.domain.at(subset.inside, point))).facts


def _by_automaton(subset: Subset) -> Verdict[int | float] | None:
    """The size of a set of words or digits, or of a set with powers if it has an automaton."""

    def counted() -> Verdict[int | float]:
        from setalg.kernel.logic.automata.machine import count
        from setalg.kernel.rules.words.automatic import AutomaticSize
        from setalg.solve.automata import automaton_of

        number = count(automaton_of(subset))
        return Verdict(
            INFINITE if number is None else number, (prove(Size(subset, number), AutomaticSize()),)
        )

    if has_words(subset.domain):
        return counted()
    return budget.attempt(counted, work.COUNTING) if suits_automata(subset.inside) else None


def count_of(subset: Subset) -> Verdict[int | float]:
    """`size`, for a set in plain form."""
    if (points := budget.attempt(partial(listed, subset))) is not None:
        return Verdict(len(points), (prove(Size(subset, len(points)), Counted(None)),))
    if verdict := _by_automaton(subset):
        return verdict
    grid = _evidence(subset)
    if isinstance(grid, Fact):
        return Verdict(INFINITE, (grid,))
    premises = tuple(_memberships(subset, grid))
    count = budget.attempt(
        partial(grid.count, subset, tuple(fact.statement for fact in premises)), work.COUNTING
    )
    if count is None:
        bounded = prove(Finite(subset), Confined(grid))
        return Verdict(None, (bounded,), "the set is finite, but too large to count in a shape like this")
    return Verdict(count, (prove(Size(subset, count), Counted(grid), *premises),))


def size(subset: Subset) -> Verdict[int | float]:
    """The number of points. If that is undecided, the facts may still hold that it is finite.

    >>> from setalg.language.reading import read_domain, read_set
    >>> size(read_set("{x in {1..10^30} : x % 7 == 3}", read_domain("Z"))).answer == (10**30 + 4) // 7
    True
    """
    if is_scattered(subset.inside):
        # The solver reads such a set better with its quantifier than with the roots that would replace it.
        verdict = budget.attempt(partial(count_of, subset), work.SIZE_AS_WRITTEN)
        if verdict and verdict.answer is not None:
            return verdict
    return decision(count_of)(subset)


@decision
def finite(subset: Subset) -> Verdict[bool]:
    """Whether the set is finite, without counting it."""
    if (points := budget.attempt(partial(listed, subset))) is not None:
        return Verdict(True, (prove(Size(subset, len(points)), Counted(None)),))
    if verdict := _by_automaton(subset):
        return Verdict(verdict.answer != INFINITE, verdict.facts)
    found = _evidence(subset)
    if isinstance(found, Fact):
        return Verdict(False, (found,))
    return Verdict(True, (prove(Finite(subset), Confined(found)),))
