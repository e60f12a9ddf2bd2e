"""A growing pool of tests, and the pairs across the concept that none of them splits.

First come the sequences of pairs that need ever longer hypotheses. Either few pairs of one are split at a time, and
the concept is hard, or a limit that splits them all joins the pool. Once none is left, finitely many hypotheses
split the other pairs, and make a tree with those limits.
"""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from itertools import islice
from operator import and_, eq
from typing import TypeAlias

from setalg import limits
from setalg.errors import Undecided
from setalg.kernel.facts import Fact, prove
from setalg.kernel.logic import budget
from setalg.kernel.logic.automata import machine
from setalg.kernel.logic.automata.decide import satisfiable
from setalg.kernel.logic.automata.machine import Automaton
from setalg.kernel.logic.formulas import TRUE, Formula, all_of, le, negate
from setalg.kernel.rules.conditions import pieces_of
from setalg.kernel.rules.membership.trichotomy import Hard, Member
from setalg.kernel.rules.words.automatic import AutomaticMember, PumpedPairs
from setalg.kernel.rules.words.sentences import (
    BOUND,
    STARTED,
    some,
    split_by_some,
    splits,
    splits_more,
    within,
)
from setalg.kernel.values import tree as trees
from setalg.kernel.values.derived import copies, renamed
from setalg.kernel.values.domain import Point, Subset, listing
from setalg.kernel.values.family import Algebra, Closure
from setalg.kernel.values.hypotheses import Hypotheses, Piece
from setalg.kernel.values.stump import Ray, Split, Stump
from setalg.kernel.values.words import CLOCK
from setalg.solve.automata import AutomaticCells, Lasso, at_time, automaton_for, first, lassos
from setalg.subjects.membership.fitting import good_tree
from setalg.subjects.words.limits import hypothesis_with, limit_with, point_tracks
from setalg.subjects.words.trees import tree_fact

Pair: TypeAlias = tuple[Point, Point]

_AT_ONCE = 4
_TURNS = ((1, 0, 1), (2, 2, 1), (3, 0, 2), (4, 1, 2), (8, 12, 12))
"""In each turn: whether no hypothesis splits more than K pairs, then whether a limit splits those at a + b·n."""


class Pool:
    """The search for one concept that no two unsplit points keep out of σ(H). Each method can be resumed."""

    def __init__(self, concept: Subset, hypotheses: Hypotheses) -> None:
        self._concept, self._hypotheses = concept, hypotheses
        self._here = concept.domain.variables
        self._there = copies(self._here, "other")
        self._tests: list[Split] = []
        tracks = point_tracks(hypotheses, concept.formula)
        self._tracks = tracks + [
            old._replace(variable=new) for old, new in zip(tracks, self._there, strict=True)
        ]
        across = all_of([concept.inside, self._moved(concept.outside)])
        self._unsplit = self._automaton(across)
        beyond = negate(split_by_some(hypotheses, self._there, bounded=True))
        self._escaping = self._automaton(all_of([across, le(0, BOUND.term), beyond]))

    def _moved(self, formula: Formula) -> Formula:
        return renamed(formula, self._here, self._there)

    def _automaton(self, formula: Formula) -> Automaton:
        return automaton_for(formula, (), self._tracks)

    def _pair(self, values: Point) -> Pair:
        return values[: len(self._here)], values[len(self._here) :]

    def _splits(self, pair: Pair, piece: Piece) -> Formula:
        return splits(self._hypotheses, piece, *pair)

    def _add(self, test: Split) -> None:
        inside = all_of([self._concept.domain.formula, test.formula])
        alike = machine.product(self._automaton(inside), self._automaton(self._moved(inside)), eq)
        if test.stump.ray.moves:
            self._escaping = machine.product(self._escaping, alike, and_)
        self._unsplit = machine.product(self._unsplit, alike, and_)
        self._tests.append(test)

    def over_the_class(self) -> Fact:
        """Whether the concept is in Alg(H). This is to be asked before any limit is added."""
        claim = Member(self._concept, Algebra(self._hypotheses), True)
        for lasso in lassos(self._escaping, BOUND)[:1]:
            pair = self._pair(lasso.on([*self._here, *self._there]))
            return prove(replace(claim, holds=False), PumpedPairs(*pair, None))
        return prove(claim, AutomaticMember(()))

    def over_the_closure(self) -> Fact:
        """That the concept is in Alg(clos(H)), or that it is hard."""
        claim = Member(self._concept, Algebra(Closure(self._hypotheses)), True)
        return self._add_limits() or prove(claim, AutomaticMember(tuple(self._tests)))

    def _add_limits(self) -> Fact | None:
        """Add limits until no sequence of pairs escapes them, unless one shows that the concept is hard."""
        while escaping := lassos(self._escaping, BOUND):
            before = len(self._tests)
            budget.progress("limits", before)
            for lasso in islice(filter(self._escapes, escaping), _AT_ONCE):
                if hard := self._answer(self._pair(lasso.on([*self._here, *self._there]))):
                    return hard
            if not before < len(self._tests) <= limits.NESTING:
                raise Undecided("a sequence of pairs is neither split by a limit nor shown to be hard")
        return None

    def _escapes(self, lasso: Lasso) -> bool:
        """Whether a late pair of the lasso is still unsplit."""
        state = 0
        for column in (*lasso.head, *lasso.loop * 24, *lasso.tail):
            for symbol in column:
                state = self._escaping.rows[state][symbol]
        return self._escaping.accepting[state]

    def _answer(self, pair: Pair) -> Fact | None:
        """The fact that the sequence of pairs is hard. Failing that, a limit that splits its tail is added."""

        def split_so_far(late: Pair, piece: Piece) -> Formula:
            return negate(some([CLOCK], STARTED, within([CLOCK]), negate(self._splits(late, piece))))

        pieces = pieces_of(self._hypotheses)
        for count, start, step in _TURNS:
            if not any(satisfiable(splits_more(count, piece, self._splits(pair, piece))) for piece in pieces):
                return prove(Hard(self._concept, self._hypotheses), PumpedPairs(*pair, count))
            inside, outside = (at_time(point, CLOCK.term * step + start) for point in pair)
            if limit := limit_with(self._hypotheses, partial(split_so_far, (inside, outside))):
                self._add(limit)
                break
        return None

    def tree(self, *, closed: bool) -> Fact | None:
        """That the concept is a tree over the class, or over its closure if `closed`; None if there is none."""
        if self._add_limits() if closed else lassos(self._escaping, BOUND):
            return None
        while nearest := first(self._unsplit, [*self._here, *self._there]):
            budget.progress("tests", len(self._tests))
            test = hypothesis_with(self._hypotheses, partial(self._splits, self._pair(nearest)))
            if test is None:
                return None
            self._add(test)
        return self._fitted()

    def _fitted(self) -> Fact:
        """A shallow tree over the pool, fitted to one point of each cell that the tests cut."""
        domain = self._concept.domain
        cells = AutomaticCells(domain, self._tracks[: len(self._here)])
        for test in self._tests:
            cells.cut(test.formula)
        conditions = [*(test.formula for test in self._tests), self._concept.formula]
        *table, positive = (listing(domain, cells.inside(condition)).formula for condition in conditions)
        stumps = [Stump(at, Ray(())) for at in range(len(table))]
        listed = Hypotheses(domain, tuple(Piece((), TRUE, column) for column in table))
        tree = good_tree(Subset(domain, positive), listed, stumps, cells.points)
        return tree_fact(
            self._concept, self._hypotheses, trees.map_tests(tree, lambda s: self._tests[s.piece])
        )
