"""Optimal trees over very many tests on few columns, in memory that is linear in the table.

One sweep along a column gives the error of each of its stumps. At a greater depth, the least error of the rows
below a threshold grows with the threshold and that of the rows above it falls. So the two ends of a range of
thresholds bound all those between, and most ranges are never tried.
"""

from __future__ import annotations

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import TypeAlias

import numpy as np

from setalg.errors import Undecided
from setalg.kernel.logic import budget
from setalg.kernel.values.tree import Leaf, Node, Tree
from setalg.solve.optimal.problem import Booleans, Indices, Integers
from setalg.solve.optimal.solver import DEEPEST, Optimum

_Best: TypeAlias = tuple[int, Tree[int]]


@dataclass(frozen=True, eq=False)
class TestGroup:
    """The tests numbered from `first`, on one column. A row that passes none has the rank `count`.

    A row passes test `first + j` if its rank is at most j where the tests are `nested`, and otherwise if it is j.
    """

    first: int
    count: int
    ranks: Integers
    nested: bool

    def passing(self, rank: int, rows: Indices | slice) -> Booleans:
        """Which of the rows pass the test with this rank."""
        return np.asarray(self.ranks[rows] <= rank if self.nested else self.ranks[rows] == rank)


class _Sweeps:
    def __init__(self, groups: Sequence[TestGroup], signed: Integers) -> None:
        self._groups, self._signed = groups, signed

    def least(self, rows: Indices, depth: int) -> _Best:
        """The shallowest tree of least error."""
        best = self.leaf(rows)
        for level in range(1, depth + 1):
            best = min([best, *self.improvements(rows, level, best[0])], key=lambda found: found[0])
        return best

    def leaf(self, rows: Indices) -> _Best:
        signed = self._signed[rows]
        balance = int(signed.sum())
        return (int(np.abs(signed).sum()) - abs(balance)) // 2, Leaf(balance > 0)

    def improvements(self, rows: Indices, depth: int, error: int) -> Iterator[_Best]:
        """Ever better trees of the depth, each with less than `error`. The last is optimal."""
        for group in self._groups:
            if error > 0:
                search = self._stump(group, rows) if depth == 1 else self._roots(group, rows, depth, error)
                for found in search:
                    if found[0] < error:
                        error = found[0]
                        yield found

    def _stump(self, group: TestGroup, rows: Indices) -> Iterator[_Best]:
        signed = self._signed[rows]
        sums = np.zeros(group.count + 1, signed.dtype)
        np.add.at(sums, group.ranks[rows], signed)
        balance, passing = sums.sum(), (sums.cumsum() if group.nested else sums)[:-1]
        scores = np.abs(passing) + np.abs(balance - passing)
        at = int(scores.argmax())
        tree = Node(group.first + at, Leaf(bool(passing[at] > 0)), Leaf(bool(balance > passing[at])))
        yield (int(np.abs(signed).sum()) - int(scores[at])) // 2, tree

    def _roots(self, group: TestGroup, rows: Indices, depth: int, error: int) -> Iterator[_Best]:
        ranks = np.unique(group.ranks[rows]).tolist()
        ranks = ranks[:-1] if group.nested else [rank for rank in ranks if rank < group.count]

        @cache
        def sides(at: int) -> tuple[_Best, _Best]:
            budget.spend(len(rows))
            passing = group.passing(ranks[at], rows)
            return self.least(rows[passing], depth - 1), self.least(rows[~passing], depth - 1)

        # Each entry is a bound, a range of tests, and the bounds on the two sides that it comes from.
        ranges = [(0, 0, len(ranks), 0, 0)]
        while ranges and ranges[0][0] < error:
            _, start, end, below, above = heapq.heappop(ranges)
            if start < end:
                middle = (start + end) // 2
                yes, no = sides(middle)
                error = min(error, yes[0] + no[0])
                yield yes[0] + no[0], Node(group.first + ranks[middle], yes[1], no[1])
                low, high = (yes[0], no[0]) if group.nested else (0, 0)
                heapq.heappush(ranges, (below + high, start, middle, below, high))
                heapq.heappush(ranges, (low + above, middle + 1, end, low, above))


def swept_trees(
    groups: Sequence[TestGroup], labels: Booleans, depth: int | None, weights: Integers, forced: int
) -> Iterator[Optimum]:
    """The optimum at each depth, up to `depth` or down to the error `forced` that no tree avoids.

    The time limit and Ctrl-C end the search with the best tree so far.
    """
    sweeps, rows = _Sweeps(groups, np.where(labels, weights, -weights)), np.arange(len(labels))
    error, tree = sweeps.leaf(rows)
    for level in range(DEEPEST + 1):
        try:
            for found in sweeps.improvements(rows, level, error) if level else ():
                error, tree = found
        except (Undecided, KeyboardInterrupt) as interruption:
            stopped = str(interruption) or "the search was interrupted"
            for reached in sorted({level, depth or level}):
                yield Optimum(reached, tree, Fraction(error), Fraction(forced), stopped)
            return
        yield Optimum(level, tree, Fraction(error), Fraction(error))
        if error == forced or level == depth:
            return
    raise Undecided(f"trees deeper than {DEEPEST} levels are not searched")
