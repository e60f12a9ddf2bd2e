"""The tree of least weighted error at a given depth, over the columns of a Boolean matrix."""

from __future__ import annotations

import os
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextvars import Context
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from threadpoolctl import ThreadpoolController

from setalg.errors import InputError, Undecided
from setalg.kernel.records import record
from setalg.kernel.values.tree import Leaf, Node, Tree
from setalg.solve.optimal.branch_and_bound import Search, peeling_bound
from setalg.solve.optimal.engine import Engine
from setalg.solve.optimal.problem import Part, Weights, make_problem


class _OneThread:
    """The limit is the whole process's, so the first search to enter sets it and the last to leave lifts it."""

    def __init__(self) -> None:
        self._lock, self._searches = threading.Lock(), 0
        self._limit: Any = None

    @cached_property
    def _libraries(self) -> Any:
        return ThreadpoolController().select(user_api="blas")

    def __enter__(self) -> None:
        with self._lock:
            if not self._searches:
                self._limit = self._libraries.limit(limits=1)
            self._searches += 1

    def __exit__(self, *exception: object) -> None:
        with self._lock:
            self._searches -= 1
            if not self._searches:
                self._limit.restore_original_limits()


ONE_BLAS_THREAD = _OneThread()


def grow(part: Part, tree: Tree[int], depth: int, deadline: float) -> tuple[int, Tree[int]]:
    """The error and the tree once its leaves are split down to `depth` by Gini impurity, where it helps."""
    if isinstance(tree, Node):
        yes_error, yes = grow(part.side(tree.test, True), tree.yes, depth - 1, deadline)
        no_error, no = grow(part.side(tree.test, False), tree.no, depth - 1, deadline)
        return yes_error + no_error, Node(tree.test, yes, no)
    leaf = Leaf(part.balance > 0)
    error = part.leaf_error(leaf.label)
    if depth == 0 or error == 0 or time.monotonic() > deadline:
        return error, leaf
    balances, weights = (part.sums / part.weight).astype(np.float64)
    if depth == 1:
        scores = np.abs(balances) + np.abs(part.balance / part.weight - balances)
    else:
        rest = part.balance / part.weight - balances
        scores = balances**2 / np.maximum(weights, 1e-12) + rest**2 / np.maximum(1 - weights, 1e-12)
    grown = grow(part, Node(int(part.tests[scores.argmax()]), leaf, leaf), depth, deadline)
    return grown if grown[0] < error else (error, leaf)


DEEPEST = 150
"""The search recurses through the levels of a tree, and Python's stack is finite."""
_GROWING_SECONDS = 0.3


@record
class Optimum:
    """The best tree found of at most `depth` levels. No tree of that depth errs less than `lower_bound`."""

    depth: int
    tree: Tree[int]
    error: Fraction
    lower_bound: Fraction
    stopped: str = ""
    """Why the search ended early, if it did."""

    @property
    def optimal(self) -> bool:
        """Whether no tree of this depth does better."""
        return self.error == self.lower_bound


def optimal_tree(
    passes: ArrayLike,
    labels: ArrayLike,
    depth: int,
    weights: Weights = None,
    *,
    anytime: bool = False,
    engine: Engine = "auto",
    jobs: int | None = None,
) -> Optimum:
    """The shallowest tree of least error among those of depth at most `depth`.

    `passes[row][test]` says whether a row passes a test. With `anytime`, the time limit and Ctrl-C
    end the search with the best tree so far instead of raising.

    >>> parity = optimal_tree([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0], 1, [1, 1, 1, Fraction(1, 3)])
    >>> parity.error
    Fraction(4, 3)
    """
    steps = optimal_trees(passes, labels, depth, weights, anytime=anytime, engine=engine, jobs=jobs)
    return replace(deque(steps, maxlen=1)[0], depth=depth)


def optimal_trees(
    passes: ArrayLike,
    labels: ArrayLike,
    depth: int | None = None,
    weights: Weights = None,
    *,
    anytime: bool = False,
    engine: Engine = "auto",
    jobs: int | None = None,
) -> Iterator[Optimum]:
    """The optimum at depths 0, 1, 2, …, up to `depth` or until no deeper tree can do better.

    After an interruption under `anytime`, the remaining depths are filled in greedily.

    >>> [int(best.error) for best in optimal_trees([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0])]
    [2, 2, 0]
    """
    if depth is not None:
        check_count("depth", depth, 0)
    if jobs is not None:
        check_count("number of jobs", jobs, 1)
    problem = make_problem(passes, labels, weights)
    search = Search(problem, engine, jobs or _cores())
    root, tree = search.root, search.tree(search.root, 0)
    for level in range(DEEPEST + 1):
        try:
            with ONE_BLAS_THREAD:
                if level == 1 and depth is not None and depth > 1:
                    search.least(root, 2, root.weight)  # This settles depth 1 at no further cost.
                error = search.solve_root(level)
                tree = search.tree(root, level)
        except (Undecided, KeyboardInterrupt) as interruption:
            if not anytime:
                raise
            yield from _salvage(search, level, depth, tree, str(interruption) or "the search was interrupted")
            return
        least = problem.as_given(error)
        yield Optimum(level, tree, least, least)
        if error == 0 or level == depth:
            return
    raise Undecided(f"trees deeper than {DEEPEST} levels are not searched")


def check_count(name: str, value: object, least: int) -> None:
    """Insist on a whole number of at least `least`."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise InputError(f"the {name} must be a whole number of at least {least}, not {value!r}")


def _salvage(
    search: Search, level: int, depth: int | None, tree: Tree[int], stopped: str
) -> Iterator[Optimum]:
    """What a search interrupted at `level` has reached, then a moment of greedy growth towards `depth`."""
    root, contest = search.root, search.contest
    error, tree = grow(root, tree, level, time.monotonic() + _GROWING_SECONDS)
    bound = peeling_bound(root, level)
    if contest is not None:
        found, _, test = contest.best
        bound = max(bound, contest.bound())
        if test is not None and found < error:
            # An empty context has no deadline. All but the last levels of this tree are in the cache.
            error, tree = found, Context().run(search.tree_with_root, root, level, test)
    deadline = time.monotonic() + _GROWING_SECONDS
    while True:
        yield Optimum(level, tree, root.problem.as_given(error), root.problem.as_given(bound), stopped)
        if error == 0 or level == depth:
            return
        level += 1
        if time.monotonic() > deadline or level > DEEPEST:
            if depth is None:
                return
            level = depth
        (error, tree), bound = grow(root, tree, level, deadline), peeling_bound(root, level)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
