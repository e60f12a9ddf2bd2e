"""Trees that fit a sample of points, and samples that no tree fits."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from setalg import limits
from setalg.errors import Undecided
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import Formula, all_of, differ, le, negate
from setalg.kernel.rules.membership.depth import perfect_tree
from setalg.kernel.rules.membership.trichotomy import tree_formula
from setalg.kernel.values import tree as trees
from setalg.kernel.values.domain import Point, Subset
from setalg.kernel.values.finite import Sample
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.values.stump import Stump
from setalg.kernel.values.tree import Leaf, Node, Tree
from setalg.solve.minimise import norm, smallest_in
from setalg.subjects.membership import work
from setalg.subjects.membership.traces import find_traces

_PROBES = 2

INEXACT_MISTAKE = "a tree errs only at points whose coordinates setalg cannot write exactly"


def good_tree(
    concept: Subset, hypotheses: Hypotheses, stumps: Sequence[Stump], points: Sequence[Point]
) -> Tree[Stump]:
    """A shallow tree over `stumps` that is right on `points`: a greedy one, or a better one if that is quick."""
    sample = Sample(concept.domain, sorted(points))
    tests = {sample.mask(stump.body(hypotheses)): stump for stump in reversed(stumps)}
    positive, every = sample.mask(concept.formula), frozenset(tests)
    choices = (
        [every, _needed(sample.everything, positive, every)] if len(every) <= limits.NESTING else [every]
    )
    best = min(
        (_greedy(sample.everything, positive, some, limits.NESTING) for some in choices), key=trees.depth
    )
    while trees.depth(best) > 1:
        shallower = partial(perfect_tree, sample.everything, positive, every, trees.depth(best) - 1)
        if (better := budget.attempt(shallower, work.BETTER_TREE)) is None:
            break
        best = better
    return _with_stumps(best, sample.everything, tests)


def _needed(rows: int, positive: int, tests: frozenset[int]) -> frozenset[int]:
    """Tests that still split every pair of unlike points, none of which can be spared."""
    for spare in sorted(tests):
        mixed = [rows]
        for test in tests - {spare}:
            halves = (half for part in mixed for half in (part & test, part & ~test))
            mixed = [half for half in halves if half & positive not in (0, half)]
        tests = tests if mixed else tests - {spare}
    return tests


def _greedy(rows: int, positive: int, tests: frozenset[int], depth: int) -> Tree[int]:
    """Always take the test that leaves the fewest pairs of unlike points together in the worse half."""
    if rows & positive in (0, rows):
        return Leaf(bool(rows & positive))
    budget.spend(len(tests) * (3 + rows.bit_length() // 1000))
    sides = frozenset(test & rows for test in tests) - {0, rows}
    if not sides or not depth:
        raise Undecided(f"no tree of depth {limits.NESTING} or less was found")

    def mixed(side: int) -> tuple[int, int, int]:
        halves = [
            math.prod(((h & positive).bit_count(), (h & ~positive).bit_count())) for h in (side, rows ^ side)
        ]
        return max(halves), sum(halves), side

    side = min(sides, key=mixed)
    return Node(
        side, _greedy(side, positive, sides, depth - 1), _greedy(rows ^ side, positive, sides, depth - 1)
    )


def _with_stumps(tree: Tree[int], rows: int, tests: Mapping[int, Stump]) -> Tree[Stump]:
    if isinstance(tree, Leaf):
        return tree
    stump = next(stump for trace, stump in tests.items() if trace & rows == tree.test)
    return Node(
        stump, _with_stumps(tree.yes, tree.test, tests), _with_stumps(tree.no, rows ^ tree.test, tests)
    )


def exact_tree(
    concept: Subset,
    hypotheses: Hypotheses,
    fit: Callable[[], Tree[Stump] | None],
    add_mistake: Callable[[Formula], bool],
) -> Tree[Stump] | None:
    """Counterexample-guided synthesis: a tree that is the concept, or None once `fit` has none for its sample.

    `add_mistake` puts a point that satisfies a condition into that sample, and says whether there was one.
    """
    while (tree := fit()) is not None:
        formula = tree_formula(trees.map_tests(tree, lambda stump: stump.body(hypotheses)))
        if not add_mistake(differ(formula, concept.formula)):
            return tree
    return None


class GrowingSample:
    """Fit a tree to a sample, and add a point where it errs, until one is the concept or none fits."""

    def __init__(self, concept: Subset, hypotheses: Hypotheses) -> None:
        self._concept, self._hypotheses = concept, hypotheses
        self.points: list[Point] = []
        self.favoured: list[Stump] = []
        self.traces: dict[int, Stump] = {}
        self.witnesses: tuple[Stump, ...] = ()
        self._traced = -1

    def add(self, points: Sequence[Point]) -> None:
        """Take in those of the points that are new and lie in the domain."""
        domain = self._concept.domain
        # In this order neighbours are adjacent, which lets `perfect_tree` count changes of label.
        self.points = sorted({*self.points, *(point for point in points if point in domain)})

    def fit(self, depth: int | None) -> Tree[Stump] | None:
        """A tree of the depth that equals the concept, or None once none fits `points`.

        A depth of None asks for a single hypothesis.
        """
        return exact_tree(self._concept, self._hypotheses, partial(self._fitting, depth), self._add_mistake)

    def _fitting(self, depth: int | None) -> Tree[Stump] | None:
        hypotheses = self._hypotheses
        if self._traced != len(self.points):
            self.traces, self.witnesses = find_traces(hypotheses, self.points, self.witnesses)
            self._traced = len(self.points)
        sample = Sample(self._concept.domain, self.points)
        positive = sample.mask(self._concept.formula)
        tests = {sample.mask(stump.body(hypotheses)): stump for stump in self.favoured}
        tests |= {trace: stump for trace, stump in self.traces.items() if trace not in tests}
        found: Tree[int] | None
        if depth is None:
            found = Node(positive, Leaf(True), Leaf(False)) if positive in tests else None
        else:
            found = perfect_tree(sample.everything, positive, frozenset(tests), depth)
        return None if found is None else _with_stumps(found, sample.everything, tests)

    def _add_mistake(self, wrong: Formula) -> bool:
        domain = self._concept.domain
        if (point := smallest_in(domain, wrong, _PROBES)) is None:
            return False
        # A point further out keeps the sample from creeping towards a limit one step at a time.
        radius = max(norm(known).number for known in (point, *self.points))
        beyond = negate(le(norm([variable.term for variable in domain.variables]), 2 * radius))
        farther = smallest_in(domain, all_of([wrong, beyond]), _PROBES) if len(self.points) % 3 == 2 else None
        before = len(self.points)
        self.add([point] if farther is None else [point, farther])
        if len(self.points) == before:
            raise Undecided(INEXACT_MISTAKE)
        return True
