"""A growing pool of tests, and the pairs across the concept that none of them splits.

Pairs that are left are pumped. Either few hypotheses split each such sequence, and the concept is hard, or a
test that splits its tail joins the pool. Once no pair is left, the pool holds a tree.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from operator import and_, eq

from setalg import limits
from setalg.errors import Undecided
from setalg.kernel.facts import Fact, prove
from setalg.kernel.logic import budget
from setalg.kernel.logic.automata import machine
from setalg.kernel.logic.automata.decide import satisfiable
from setalg.kernel.logic.automata.machine import Automaton
from setalg.kernel.logic.formulas import TRUE, Formula, all_of, negate
from setalg.kernel.rules.conditions import pieces_of
from setalg.kernel.rules.membership.trichotomy import Hard
from setalg.kernel.rules.words.automatic import STARTED, PumpedPairs, some, splits, splits_more, within
from setalg.kernel.values import tree as trees
from setalg.kernel.values.derived import copies, renamed
from setalg.kernel.values.domain import Point, Subset, listing
from setalg.kernel.values.hypotheses import Hypotheses, Piece
from setalg.kernel.values.stump import Ray, Split, Stump
from setalg.kernel.values.words import CLOCK
from setalg.solve.automata import Lasso, at_time, automaton_for, first, is_empty, lassos
from setalg.subjects.membership.fitting import good_tree
from setalg.subjects.words.limits import hypothesis_with, limit_with, point_tracks
from setalg.subjects.words.trees import tree_fact

Pair = tuple[Point, Point]

_AT_ONCE = 4
_TAILS = ((0, 1), (2, 1), (1, 2), (0, 2), (6, 6), (12, 12))
"""A test need only split the pairs at a + b·n, for one of these a and b."""
_COUNTS = (2, 3, 4, 8)


class Pool:
    """With `closed` the tests may be limits, and the concept may turn out to be hard."""

    def __init__(self, concept: Subset, hypotheses: Hypotheses, *, closed: bool) -> None:
        self._concept, self._hypotheses, self._closed = concept, hypotheses, closed
        self._here = concept.domain.variables
        self._there = copies(self._here, "other")
        self._tests: list[Split] = []
        tracks = point_tracks(hypotheses, concept.formula)
        self._tracks = tracks + [
            old._replace(variable=new) for old, new in zip(tracks, self._there, strict=True)
        ]
        self._unsplit = self._automaton(all_of([concept.inside, self._moved(concept.outside)]))

    def _moved(self, formula: Formula) -> Formula:
        return renamed(formula, self._here, self._there)

    def _automaton(self, formula: Formula) -> Automaton:
        return automaton_for(formula, (), self._tracks)

    def finish(self) -> Fact:
        """That the concept is a tree, or is hard. If the work runs out, another call goes on with the same pool."""
        while not is_empty(self._unsplit):
            budget.progress("tests", len(self._tests))
            if len(self._tests) >= limits.NESTING:
                raise Undecided(
                    f"{limits.NESTING} tests make no tree, and no hard sequence of pairs was found"
                )
            before, tried = len(self._tests), 0
            for lasso in lassos(self._unsplit):
                if tried < _AT_ONCE and self._is_open(lasso):
                    tried += 1
                    if hard := self._answer(self._pair(lasso.on([*self._here, *self._there]))):
                        return hard
            if len(self._tests) == before or not self._closed:
                nearest = first(self._unsplit, [*self._here, *self._there])
                if nearest:
                    self._add(hypothesis_with(self._hypotheses, partial(self._splits, self._pair(nearest))))
            if len(self._tests) == before:
                raise Undecided("no hypothesis splits one of the pairs")
        return self._tree()

    def _pair(self, values: Point) -> Pair:
        return values[: len(self._here)], values[len(self._here) :]

    def _splits(self, pair: Pair, piece: Piece) -> Formula:
        return splits(self._hypotheses, piece, *pair)

    def _is_open(self, lasso: Lasso) -> bool:
        """Whether a late pair of the lasso is still unsplit."""
        state = 0
        for column in (*lasso.head, *lasso.loop * 24, *lasso.tail):
            for symbol in column:
                state = self._unsplit.rows[state][symbol]
        return self._unsplit.accepting[state]

    def _answer(self, pair: Pair) -> Fact | None:
        """The fact that the sequence of pairs is hard. Failing that, a test that splits its tail is added."""
        if self._closed and (hard := self._hard(pair, [1])):
            return hard
        for start, step in _TAILS if self._closed else _TAILS[:2]:
            inside, outside = (at_time(point, CLOCK.term * step + start) for point in pair)

            def always(region: Formula, piece: Piece, late: Pair = (inside, outside)) -> Formula:
                return negate(some([CLOCK], STARTED, region, negate(self._splits(late, piece))))

            test = hypothesis_with(self._hypotheses, partial(always, TRUE))
            if test is None and self._closed:
                test = limit_with(self._hypotheses, partial(always, within([CLOCK])))
            if test:
                self._add(test)
                return None
            if self._closed and start == 0 and step == 1 and (hard := self._hard(pair, _COUNTS[:2])):
                return hard
        return self._hard(pair, _COUNTS[2:]) if self._closed else None

    def _hard(self, pair: Pair, counts: Iterable[int]) -> Fact | None:
        pieces = pieces_of(self._hypotheses)
        for count in counts:
            if not any(satisfiable(splits_more(count, piece, self._splits(pair, piece))) for piece in pieces):
                return prove(Hard(self._concept, self._hypotheses), PumpedPairs(*pair, count))
        return None

    def _add(self, test: Split | None) -> None:
        if test:
            inside = all_of([self._concept.domain.formula, test.formula])
            sides = self._automaton(inside), self._automaton(self._moved(inside))
            self._unsplit = machine.product(self._unsplit, machine.product(*sides, eq), and_)
            self._tests.append(test)

    def _tree(self) -> Fact:
        """A shallow tree over the pool, fitted to one point of each cell that the tests cut."""
        domain, tracks = self._concept.domain, self._tracks[: len(self._here)]
        cells = [(automaton_for(domain.formula, self._here, tracks), frozenset[int]())]
        for at, test in enumerate(self._tests):
            inside = automaton_for(all_of([domain.formula, test.formula]), self._here, tracks)
            halves = (
                (machine.product(cell, side, and_), passed | extra)
                for cell, passed in cells
                for side, extra in ((inside, {at}), (machine.complement(inside), set()))
            )
            cells = [(cell, passed) for cell, passed in halves if not is_empty(cell)]
        points = {first(cell, self._here) or (): passed for cell, passed in cells}

        def among_points(chosen: Iterable[Point]) -> Formula:
            return listing(domain, chosen).formula

        table = [among_points(p for p in points if at in points[p]) for at in range(len(self._tests))]
        positive = automaton_for(self._concept.inside, self._here, tracks)
        ones = (first(machine.product(cell, positive, and_), self._here) for cell, _ in cells)
        tree = good_tree(
            Subset(domain, among_points(filter(None, ones))),
            Hypotheses(domain, tuple(Piece((), TRUE, column) for column in table)),
            [Stump(at, Ray(())) for at in range(len(table))],
            list(points),
        )
        return tree_fact(
            self._concept, self._hypotheses, trees.map_tests(tree, lambda s: self._tests[s.piece])
        )
