"""The optimal trees of a table, by the solver that suits its tests and its weights."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import dropwhile
from typing import TypeAlias

import numpy as np

from setalg.kernel.values.tree import map_tests
from setalg.solve.optimal.engine import Engine
from setalg.solve.optimal.problem import EXACT_BITS, Integers, whole_weights
from setalg.solve.optimal.solver import Optimum, check_count, optimal_trees
from setalg.solve.optimal.sweep import swept_trees
from setalg.subjects.tables.conflicts import find_conflicts
from setalg.subjects.tables.examples import Examples
from setalg.subjects.tables.targets import RowWeights

_Solver: TypeAlias = Callable[[Integers, int | None], Iterator[Optimum]]

_MANY_TESTS, _MANY_PER_GROUP = 2000, 200
"""Past both, sweeping the columns is faster than a matrix of rows and tests, and far smaller."""


def optima(examples: Examples, depth: int | None, engine: Engine, jobs: int | None) -> Iterator[Optimum]:
    """The best tree of each depth, with errors in the table's own weights. An interruption loses nothing found."""
    truth, weights = examples.labels.truth, examples.weights
    if depth is not None:
        check_count("depth", depth, 0)

    def solve(whole: Integers, depth: int | None) -> Iterator[Optimum]:
        if examples.groups and len(examples.tests) > max(_MANY_TESTS, _MANY_PER_GROUP * len(examples.groups)):
            weighted = replace(examples, weights=RowWeights(whole, 1))
            forced = find_conflicts(weighted).forced_error * weighted.total
            return swept_trees(examples.groups, truth, depth, whole, int(forced))
        given = None if examples.weight_name is None else whole
        return optimal_trees(examples.matrix, truth, depth, given, anytime=True, engine=engine, jobs=jobs)

    if weights.are_fractions:
        return _by_rounding(examples, depth, solve)
    return (_divided(best, weights.scale) for best in solve(weights.whole, depth))


def _divided(best: Optimum, scale: int | Fraction) -> Optimum:
    return replace(best, error=best.error / scale, lower_bound=best.lower_bound / scale)


def _by_rounding(examples: Examples, depth: int | None, solve: _Solver) -> Iterator[Optimum]:
    """Search with the weights rounded down, and prove each tree optimal for the exact ones.

    Round up just the rows that the tree gets wrong. That makes every other tree look better beside it than it is,
    so if it is still optimal, it is so exactly. Where it is not, two trees are too close, and nothing is rounded.
    """
    exact = examples.weights.whole
    scale = Fraction(2) ** (EXACT_BITS - 1 - len(exact).bit_length()) / max(exact)
    low, high = (
        np.array([rounded(w * scale) for w in exact], np.int64) for rounded in (math.floor, math.ceil)
    )
    forced, unsettled = find_conflicts(examples).forced_error * examples.total, 0
    for best in solve(low, depth):
        wrong = examples.wrong_rows(map_tests(best.tree, examples.tests.__getitem__))
        found = replace(_divided(best, scale), error=examples.weights.of(wrong))
        if not best.stopped:
            rival = deque(solve(np.where(wrong, high, low), best.depth), maxlen=1)[0]
            if rival.lower_bound == int(high[wrong].sum()):
                found = replace(found, lower_bound=found.error)
            elif not rival.stopped:
                break
            found = replace(found, stopped=rival.stopped)
        yield found
        unsettled += 1
        if found.depth == depth or found.error == forced:
            return
    else:
        if best.stopped:
            return
    whole, common = whole_weights(exact, len(exact))
    yield from (
        _divided(best, common) for best in dropwhile(lambda b: b.depth < unsettled, solve(whole, depth))
    )
