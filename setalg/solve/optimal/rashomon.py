"""All trees up to a depth whose error is within a bound: counted, listed and recognised.

For each part of the rows, the trees are counted by their error. A root's counts are the
convolution of those of its two sides, and the optimal-tree search says which roots can stay
within the bound.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from setalg.errors import Undecided
from setalg.kernel.logic.budget import progress, spend
from setalg.kernel.values.tree import Leaf, Node, Tree, tests
from setalg.kernel.values.tree import depth as depth_of
from setalg.solve.optimal.branch_and_bound import Search
from setalg.solve.optimal.depth_two import Correlations
from setalg.solve.optimal.problem import Part, Weights, make_problem
from setalg.solve.optimal.solver import DEEPEST, check_count


class Rashomon:
    """The trees of depth at most `depth` that err by at most `error`.

    A test is idle if all rows that reach it go one way, or if it leads to two equal leaves. Trees
    with idle tests are members, but are not counted or listed apart from the tree without them.

    >>> trees = Rashomon([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 1], depth=2, error=0)
    >>> trees.count(), Leaf(False) in trees
    (2, False)
    """

    def __init__(
        self, passes: ArrayLike, labels: ArrayLike, depth: int, error: int | Fraction, weights: Weights = None
    ) -> None:
        check_count("depth", depth, 0)
        problem = make_problem(passes, labels, weights)
        self._search = Search(problem)
        self._root = self._search.root
        self._depth = depth
        self._levels = max(0, min(depth, len(problem.signed) - 1, len(self._root.tests)))
        if self._levels > DEEPEST:
            raise Undecided(f"trees deeper than {DEEPEST} levels are not searched")
        self._budget = min(self._root.weight, (error * problem.scale - problem.forced) // problem.factor)
        self._cache: dict[tuple[int, int], tuple[int, Counter[int]]] = {}

    def count(self) -> int:
        """The number of trees, found without listing them."""
        return sum(self._counts(self._root, self._levels, self._budget).values())

    def __iter__(self) -> Iterator[Tree[int]]:
        """The trees in order of error. The better ones come without counting the worse."""
        done = self._search.least(self._root, self._levels, self._budget + 1) - 1
        step = 1 + (self._budget - done) // 1024
        while done < self._budget:
            reach = min(self._budget, done + step)
            for error in sorted(self._counts(self._root, self._levels, reach)):
                if error > done:
                    yield from self._trees(self._root, self._levels, error)
            done, step = reach, 2 * step

    def __contains__(self, tree: object) -> bool:
        if not isinstance(tree, Leaf | Node) or depth_of(tree) > self._depth:
            return False
        offered = range(len(self._root.offered))
        return all(test in offered for test in tests(tree)) and self._error(self._root, tree) <= self._budget

    def _error(self, part: Part, tree: Tree[int]) -> int:
        if isinstance(tree, Leaf):
            return part.leaf_error(tree.label)
        yes, no = self._sides(part, tree.test)
        return self._error(yes, tree.yes) + self._error(no, tree.no)

    def _sides(self, part: Part, test: int) -> tuple[Part, Part]:
        return part.side(test, True, part.offered), part.side(test, False, part.offered)

    def _counts(self, part: Part, depth: int, budget: int) -> Counter[int]:
        """How many trees have each error, up to `budget`."""
        depth = max(0, min(depth, part.mask.bit_count() - 1))
        reach, counts = self._cache.get((part.mask, depth), (-1, Counter[int]()))
        if reach < budget:
            spend(300)
            leaves = [part.leaf_error(label) for label in (False, True)]
            counts = Counter(leaves)
            if depth == 1:
                for group, errors in zip(part.splits, _stump_errors(part), strict=True):
                    for error in errors:
                        counts[error] += len(group)
            elif depth > 1:
                for group, yes, no in self._roots(part, depth, budget):
                    for error, number in _convolve(yes, no, budget).items():
                        counts[error] += len(group) * (number - leaves.count(error))
            counts = Counter({error: number for error, number in counts.items() if error <= budget})
            self._cache[part.mask, depth] = budget, counts
        if reach <= budget:
            return counts
        return Counter({error: number for error, number in counts.items() if error <= budget})

    def _roots(
        self, part: Part, depth: int, budget: int
    ) -> Iterator[tuple[list[int], Counter[int], Counter[int]]]:
        """Each cut that can stay within `budget`: its tests, and the counts on the two sides of the first."""
        if not part.splits:
            return
        floors = Correlations(part).root_errors().tolist() if depth == 2 else [0] * len(part.splits)
        for column, group in enumerate(part.splits):
            if part is self._root:
                progress("Counting trees", column, len(floors))
            if floors[column] > budget:
                continue
            yes, no = self._sides(part, group[0])
            least_yes = self._search.least(yes, depth - 1, budget + 1)
            least_no = self._search.least(no, depth - 1, budget + 1 - least_yes)
            if least_yes + least_no <= budget:
                yield (
                    group,
                    self._counts(yes, depth - 1, budget - least_no),
                    self._counts(no, depth - 1, budget - least_yes),
                )

    def _trees(self, part: Part, depth: int, error: int) -> Iterator[Tree[int]]:
        """The trees with exactly this error."""
        yield from (Leaf(label) for label in (False, True) if part.leaf_error(label) == error)
        if depth == 1:
            for group, errors in zip(part.splits, _stump_errors(part), strict=True):
                for label in (False, True):
                    if errors[label] == error:
                        yield from self._rooted(part, group, Leaf(label), Leaf(not label))
        elif depth > 1:
            for group, yes_counts, no_counts in self._roots(part, depth, error):
                yes_part, no_part = self._sides(part, group[0])
                for share in sorted(share for share in yes_counts if error - share in no_counts):
                    for yes in self._trees(yes_part, depth - 1, share):
                        for no in self._trees(no_part, depth - 1, error - share):
                            if not (isinstance(yes, Leaf) and yes == no):
                                yield from self._rooted(part, group, yes, no)

    def _rooted(self, part: Part, group: list[int], yes: Tree[int], no: Tree[int]) -> Iterator[Tree[int]]:
        """The same tree under each test of a cut. A test opposite to the first swaps the sides."""
        spend(10)
        columns = part.problem.columns
        for test in group:
            opposite = (columns[test] ^ columns[group[0]]) & part.mask
            yield Node(test, no, yes) if opposite else Node(test, yes, no)


def _stump_errors(part: Part) -> list[tuple[int, int]]:
    """For each cut, the error of the stump whose passing side gets label 0, and of that where it gets 1."""
    if not part.splits:
        return []
    balances = part.sums[0]
    errors = np.array([part.leaf_error(True) + balances, part.leaf_error(False) - balances])
    return list(zip(*errors.tolist(), strict=True))


def _convolve(first: Counter[int], second: Counter[int], budget: int) -> Counter[int]:
    sums: Counter[int] = Counter()
    ascending = sorted(second.items())
    for error, number in first.items():
        spend(len(ascending))
        for other, times in ascending:
            if error + other > budget:
                break
            sums[error + other] += number * times
    return sums
