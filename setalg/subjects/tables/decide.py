"""The least error at each depth on a table, recounted, and the error that no tree avoids."""

from __future__ import annotations

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from setalg.errors import Undecided
from setalg.kernel.values.tree import Tree, map_tests
from setalg.kernel.values.tree import depth as depth_of
from setalg.solve.optimal.engine import Engine
from setalg.solve.optimal.solver import Optimum
from setalg.subjects.tables.column_tests import ColumnTest
from setalg.subjects.tables.conflicts import Conflicts, find_conflicts
from setalg.subjects.tables.examples import Examples
from setalg.subjects.tables.search import optima

DEFAULT_DEPTH = 3


@dataclass(frozen=True)
class Level:
    """The best tree found of at most `depth` levels. `error` and `lower_bound` are shares of the weight."""

    depth: int
    tree: Tree[ColumnTest]
    error: Fraction
    lower_bound: Fraction
    misclassified: int | Fraction
    """The number of misclassified rows, each counted by its weight."""

    @property
    def optimal(self) -> bool:
        """Whether no tree of this depth over the same tests does better."""
        return self.error == self.lower_bound


@dataclass(frozen=True, eq=False)
class Fitted:
    """The outcome of a search on `examples`, up to `depth` or down to the error `target`."""

    examples: Examples
    depth: int | None
    target: Fraction | None
    curve: tuple[Level, ...]
    stopped: str

    @cached_property
    def conflicts(self) -> Conflicts:
        """The rows that no test splits but whose labels differ."""
        return find_conflicts(self.examples)

    @property
    def forced_error(self) -> Fraction:
        """The error of the best tree of any depth."""
        return self.conflicts.forced_error

    def least_depth(self, error: Fraction) -> int | float:
        """depth(ε | P) for P the rows: the least depth of a tree with at most this error, or infinity."""
        if error < self.forced_error:
            return math.inf
        for depth, level in enumerate(self.curve):
            if level.depth == depth and level.error <= error:
                return depth
            # An interrupted search may have passed over some depths.
            if level.depth > depth or level.lower_bound <= error:
                raise Undecided(f"{self.stopped} before depth {depth} was settled")
        raise Undecided(
            self.stopped or f"no tree up to depth {self.curve[-1].depth} has that error; fit deeper"
        )

    @property
    def answer(self) -> int | Fraction | float | None:
        """The least depth for the target, or else the least misclassified weight; None if unproved."""
        if self.target is None:
            return self.curve[-1].misclassified if self.curve[-1].optimal else None
        try:
            return self.least_depth(self.target)
        except Undecided:
            return None

    @property
    def checked(self) -> bool:
        """Whether the recounted tree and conflicts prove the answer, without trust in the search."""
        if self.target is None:
            return self.curve[-1].error == self.forced_error
        return self.answer in (0, math.inf)


def fit_examples(
    examples: Examples,
    depth: int | None,
    target: Fraction | None,
    engine: Engine = "auto",
    jobs: int | None = None,
) -> Fitted:
    """Search ever deeper, to `depth` or an error of at most `target`. An interruption loses nothing found."""
    if depth is None and (target is None or target < find_conflicts(examples).forced_error):
        depth = DEFAULT_DEPTH
    curve, stopped = [], ""
    for best in optima(examples, depth, engine, jobs):
        curve.append(_recounted(examples, best))
        stopped = best.stopped
        if target is not None and curve[-1].error <= target:
            break
    return Fitted(examples, depth, target, tuple(curve), stopped)


def _recounted(examples: Examples, best: Optimum) -> Level:
    tree, weights = map_tests(best.tree, examples.tests.__getitem__), examples.weights
    wrong, total = weights.of(examples.wrong_rows(tree)), examples.total
    if wrong != best.error or depth_of(tree) > best.depth or best.lower_bound > wrong:
        raise RuntimeError(f"the recount at depth {best.depth} contradicts the search")
    misclassified = wrong.numerator if wrong.denominator == 1 else wrong
    return Level(best.depth, tree, wrong / total, best.lower_bound / total, misclassified)
