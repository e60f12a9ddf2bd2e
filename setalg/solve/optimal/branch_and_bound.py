"""Branch and bound over the root test, with a cache of the parts already solved.

The least error at depth d is that at depth d − 1, or the least sum over a test's two sides at depth
d − 1. Among equally good trees the shallowest wins, and then the first root in a fixed order, so
the tree does not depend on the engine, the number of threads or the bounds.
"""

from __future__ import annotations

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from setalg.kernel.logic.budget import progress, spend
from setalg.kernel.values.tree import Leaf, Node, Tree
from setalg.solve.optimal.depth_two import STORED_TESTS, Correlations, Shallow, best_stump
from setalg.solve.optimal.engine import Engine, EngineChoice
from setalg.solve.optimal.problem import Indices, Integers, Part, Problem

if TYPE_CHECKING:
    from setalg.solve.optimal.bitsets import PackedPart


def peeling_bound(part: Part, depth: int) -> int:
    """A bound for tests that each peel off few rows, such as singletons.

    Follow the larger side of each test down to a leaf. Of each label it keeps all but what
    `depth` smaller sides hold, and it errs on what it keeps of one label.
    """
    balances, weights = part.sums
    smaller = 2 * np.count_nonzero(part.passes, axis=0) <= len(part.rows)
    kept = []
    for label, passing in ((False, (weights + balances) // 2), (True, (weights - balances) // 2)):
        whole = part.leaf_error(label)
        kept.append(whole - int(np.sort(np.where(smaller, passing, whole - passing))[::-1][:depth].sum()))
    return max(0, min(kept))


def spread_bounds(part: Part, column: int, lower: Integers) -> None:
    """Raise the bounds `lower[side, test]` of all sides from those of the two sides of one test.

    If the least error on S is e, then that on S′ is at least e minus the weight of S ∖ S′.
    """
    weights, passing = part.sums[1], part.passes[:, column]
    light = bool(2 * np.count_nonzero(passing) <= len(passing))
    chosen = passing == light
    shared = part.problem.column_sums(part.rows[chosen], part.passes[chosen])[1]
    for side, common in ((light, shared), (not light, weights - shared)):
        error = lower[int(side), column]
        size = weights[column] if side else part.weight - weights[column]
        np.maximum(lower[0], error - common, out=lower[0])
        np.maximum(lower[1], common + (error - size), out=lower[1])


_CACHE_BYTES = 400_000_000
_ENTRY_BYTES = 300
_PAIRED_TESTS = 1024
"""The most tests for which a table of bounds on all pairs of sides is kept."""
_THREADED_CELLS = 300_000
"""Threads repay their cost once rows × tests² is at least this."""


class Entry(NamedTuple):
    """The least error if `exact`, and otherwise a lower bound."""

    error: int
    exact: bool
    choice: Tree[int] | int | None = None
    """The tree, or only its root test, or None when one level less does as well."""


@dataclass
class Contest:
    """The best root so far at one node. Only errors below the first `best` count."""

    best: tuple[int, int, int | None]
    """The error, the place in the order of trial, and the test."""
    floor: int = 0
    lower: Integers | None = None
    """Lower bounds for each test's failing and passing side."""
    lock: threading.Lock = field(default_factory=threading.Lock)

    def limit(self, place: int) -> int:
        """The error that the root tried at `place` must stay below."""
        error, holder, _ = self.best
        return error + (place < holder)

    def offer(self, error: int, place: int, test: int) -> None:
        """Take `test` as the root if it wins."""
        with self.lock:
            if error < self.limit(place):
                self.best = error, place, test

    def bound(self) -> int:
        """What is proved so far about the least error."""
        if self.lower is None or not self.lower.size:
            return self.floor
        return max(self.floor, int(self.lower.sum(axis=0).min()))


class _Abandoned(Exception):
    """Another thread has stopped the search."""


class Search:
    """The state of the search on one problem, shared by all depths."""

    def __init__(self, problem: Problem, engine: Engine = "auto", jobs: int = 1) -> None:
        self.root = problem.whole()
        self.contest: Contest | None = None
        """The contest at the root, for whoever interrupts it."""
        self._engine = EngineChoice(problem, engine)
        self._jobs = jobs
        self._cache: dict[tuple[int, int], Entry] = {}
        self._capacity = _CACHE_BYTES // (_ENTRY_BYTES + len(problem.signed) // 7)
        self._stopping = False
        self._root_depth = -1

    def solve_root(self, depth: int) -> int:
        """The least error on all rows, reporting progress."""
        self.contest, self._root_depth = None, depth
        try:
            return self.least(self.root, depth, self.root.weight + 1)
        finally:
            self._root_depth = -1

    def least(self, part: Part, depth: int, upper: int, known: Integers | None = None) -> int:
        """The least error if it is below `upper`, and otherwise a lower bound of at least `upper`.

        `known[side, i]` bounds the sides of the offered tests at one level less, and may be raised.
        """
        return self._entry(part, depth, upper, known).error

    def tree(self, part: Part, depth: int) -> Tree[int]:
        """The tree that attains the least error."""
        for level in range(depth, 0, -1):
            if (choice := self._entry(part, level, part.weight + 1).choice) is not None:
                return self.tree_with_root(part, level, choice) if isinstance(choice, int) else choice
        return Leaf(part.balance > 0)

    def tree_with_root(self, part: Part, depth: int, test: int) -> Tree[int]:
        """The best tree whose root is `test`."""
        yes, no = (self.tree(part.side(test, side, part.offered), depth - 1) for side in (True, False))
        return Node(test, yes, no)

    def _entry(self, part: Part, depth: int, upper: int, known: Integers | None = None) -> Entry:
        if part.is_pure:
            return Entry(0, True)
        if depth == 0:
            return Entry((part.weight - abs(part.balance)) // 2, True)
        entry = self._cache.get((part.mask, depth), Entry(0, False))
        if entry.exact or entry.error >= upper:
            return entry
        if depth == 1:
            gain, stump = best_stump(part.tests, part.balance, 2 * part.sums[0] - part.balance)
            entry = Entry((part.weight - gain) // 2, True, stump)
        elif depth == 2 and (shallow := self._shallow_trees(part)):
            self._cache[part.mask, 1], entry = (Entry(error, True, tree) for error, tree in shallow)
        else:
            self._spend(300)
            entry = self._branch(part, depth, upper, entry.error, known)
        if len(self._cache) >= self._capacity:
            self._cache = {key: kept for key, kept in self._cache.copy().items() if key[1] > 3 and kept.exact}
            self._capacity = max(self._capacity, 2 * len(self._cache))
        self._cache[part.mask, depth] = entry
        return entry

    def _shallow_trees(self, part: Part) -> Shallow | None:
        """The optima up to depth two, unless the weights are too long to read them off."""
        if rows := self._engine.compiled_for(part, 2):
            return rows.prepare(part, None).shallow_trees()
        correlations = Correlations(part)
        return None if correlations.shift else correlations.shallow_trees()

    def _branch(self, part: Part, depth: int, upper: int, floor: int, known: Integers | None) -> Entry:
        at_root = part is self.root and depth == self._root_depth
        if depth == 3 and (rows := self._engine.compiled_for(part, 3)):
            node = rows.prepare(part, known)
            shallower = Entry(int(node.root_errors.min()), True)
            contest = Contest((min(upper, shallower.error), -1, None), floor, node.lower)

            def attempt(place: int) -> None:
                self._spend(node.work)
                error, test = node.scan(place, contest.limit(place), contest.floor)
                contest.offer(error, place, test)

            self._run(contest, attempt, node.stretches, depth if at_root else None, threaded=True)
            node.report(shallower.error, known)
        else:
            if depth > 2 and (floor := max(floor, peeling_bound(part, depth))) >= upper:
                return Entry(floor, False)
            shallower = self._entry(part, depth - 1, upper)
            contest = Contest((min(upper, shallower.error), -1, None), floor)
            if contest.limit(0) > floor:
                if depth == 4 and (small := self._packed_if_small(part, known)):
                    self._try_packed_tests(small, contest, at_root)
                    small.report(shallower.error, known)
                else:
                    self._try_tests(part, depth, contest, known, at_root)
        error, _, test = contest.best
        if test is not None or shallower.error < upper:
            return Entry(error, True, test)
        return Entry(max(upper, contest.bound()), False)

    def _packed_if_small(self, part: Part, known: Integers | None) -> PackedPart | None:
        """The packed part, if compiled code can solve both sides of a test between two looks at the clock."""
        rows = self._engine.compiled_for(part, 3) if self._engine.is_compiled else None
        node = rows.prepare(part, known) if rows and len(part.offered) <= _PAIRED_TESTS else None
        return node if node and node.stretches == 1 else None

    def _try_packed_tests(self, node: PackedPart, contest: Contest, at_root: bool) -> None:
        """As `_try_tests` at depth four, where Python's own work would outweigh the search of the sides."""
        count, order = len(node.kept), np.argsort(node.root_errors, kind="stable").tolist()
        lower, pairs = node.lower, np.zeros((2, count, 2, count), np.int64)
        contest.lower, work = lower, 2 * node.work + 100

        def attempt(place: int) -> None:
            column, limit = order[place], contest.limit(place)
            if lower[0, column] + lower[1, column] < limit:
                self._spend(work)
                if (error := node.try_root(column, pairs, limit)) < limit:
                    contest.offer(error, place, node.test(column))

        threaded = 64 * len(node.bits) * count**2 >= _THREADED_CELLS
        self._run(contest, attempt, count, 4 if at_root else None, threaded)

    def _try_tests(
        self, part: Part, depth: int, contest: Contest, known: Integers | None, at_root: bool
    ) -> None:
        """Offer every test that the bounds do not rule out."""
        tests, correlations = part.tests, Correlations(part)
        if depth == 2:
            self._try_shallow_tests(part, contest, correlations)
            return
        count, places = len(tests), np.searchsorted(part.offered, tests)
        lower = contest.lower = np.zeros((2, count), part.signed.dtype) if known is None else known[:, places]
        # A part reached by tests a and b is also reached by b and a.
        pairs = (
            np.zeros((2, count, 2, count), lower.dtype)
            if depth in (4, 5) and count <= _PAIRED_TESTS
            else None
        )
        order = list(range(count)) if depth == 3 else _promising_first(correlations).tolist()

        def solve_sides(column: int, limit: int) -> None:
            if depth == 3 and count <= STORED_TESTS:
                lower[:, column] = np.maximum(
                    lower[:, column], np.array(correlations.side_errors(column), lower.dtype)
                )
                if not correlations.shift:
                    return
            heavier = int(2 * part.sums[1, column] > part.weight)
            for side in (heavier, 1 - heavier):
                room = limit - int(lower[1 - side, column])
                if lower[side, column] >= room:
                    return
                inner = None if pairs is None else pairs[side, column]
                if inner is not None and pairs is not None:
                    np.maximum(inner, pairs[:, :, side, column], out=inner)
                found = self._entry(part.side(tests[column], bool(side)), depth - 1, room, inner).error
                lower[side, column] = max(found, lower[side, column])
                if found >= room:
                    return

        def attempt(place: int) -> None:
            column, limit = order[place], contest.limit(place)
            if lower[0, column] + lower[1, column] < limit:
                self._spend(100)
                solve_sides(column, limit)
                if (error := int(lower[0, column] + lower[1, column])) < limit:
                    contest.offer(error, place, int(tests[column]))
                spread_bounds(part, column, lower)

        threaded = depth > 3 and self._engine.is_compiled and len(part.rows) * count**2 >= _THREADED_CELLS
        self._run(contest, attempt, count, depth if at_root else None, threaded)
        if known is not None:
            known[:, places] = lower

    def _try_shallow_tests(self, part: Part, contest: Contest, correlations: Correlations) -> None:
        """With long weights, the rounded correlations leave a few roots to be solved exactly."""
        errors = correlations.root_errors()
        contest.floor = max(contest.floor, int(errors.min()))
        for column in np.argsort(errors, kind="stable").tolist():
            if errors[column] >= contest.limit(column):
                break
            self._spend(300)
            test = int(part.tests[column])
            error = sum(self.least(part.side(test, side), 1, part.weight) for side in (False, True))
            contest.offer(error, column, test)

    def _run(
        self,
        contest: Contest,
        attempt: Callable[[int], None],
        count: int,
        root_depth: int | None,
        threaded: bool,
    ) -> None:
        """Make the attempts in order until none can win. At the root, several threads share them."""
        places = iter(range(count))

        def work(reporting: bool) -> None:
            for place in places:
                if contest.limit(place) <= contest.floor:
                    return
                if reporting:
                    progress(f"Searching the trees of depth {root_depth}", place, count)
                attempt(place)

        if root_depth is not None:
            self.contest = contest
        if root_depth is None or not threaded or min(self._jobs, count) == 1:
            work(root_depth is not None)
            return
        with ThreadPoolExecutor(self._jobs - 1) as pool:
            try:
                helpers = [pool.submit(copy_context().run, work, False) for _ in range(self._jobs - 1)]
                work(True)
                for helper in helpers:
                    helper.result()
            finally:
                self._stopping = True
                pool.shutdown()
                self._stopping = False

    def _spend(self, work: float) -> None:
        if self._stopping:
            raise _Abandoned
        spend(work)


def _promising_first(correlations: Correlations) -> Indices:
    return np.argsort(correlations.root_errors(), kind="stable")
