"""The search for the instances that prove a general statement.

The solver gives a solution of the steps so far. Each quantifier that the solution takes to have a witness gets one.
Each that it takes to hold everywhere is tried at the cheapest terms where the solution does not already satisfy it.
This goes on until no solution is left, and then only the steps that were needed are kept.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence

from setalg.kernel.facts import Fact
from setalg.kernel.logic import budget
from setalg.kernel.reading.nodes import (
    Bind,
    Expression,
    Reading,
)
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import free_variables
from setalg.kernel.rules.general.building import (
    call,
)
from setalg.kernel.rules.general.instances import (
    Instance,
    Step,
)
from setalg.kernel.rules.questions.answer import Answer, holds, is_closed
from setalg.subjects.general import work
from setalg.subjects.general.branch import Branch
from setalg.subjects.general.candidates import Candidates
from setalg.subjects.general.moves import Strategy
from setalg.subjects.general.pruning import proof
from setalg.subjects.general.tableau import GRANTED, Move, Tableau

Oracle = Callable[[Expression], Fact | None]
"""Gives the `Answer` for an atom or a size, if it has no arbitrary part and another subject can decide it."""

_MOVES_IN_A_ROUND = 60
_MOVE_COST = 2000
_MOST_ASKED = 60
_DEAREST, _DEAREST_IN_A_SMALL_STEP = 30, 3
_RECALL = 8
"""From this cost on, the declarations that nothing mentions count too."""


def derive(
    reading: Reading,
    premises: Sequence[Fact] = (),
    *,
    small: bool = False,
    hints: Iterable[Step] = (),
    work: float = work.PROOF,
) -> Fact | None:
    """The fact that the answer is yes, from some of the premises, or None if no proof is found within `work`.

    With `small`, the atoms that are written are unfolded only once, and no terms are made up.
    """
    return budget.attempt(lambda: Search(reading, premises, small=small, hints=hints).run(), work)


class Search:
    """The search for one proof. If it runs out of work, `run` may be called again and goes on from there."""

    def __init__(
        self,
        reading: Reading,
        premises: Sequence[Fact] = (),
        *,
        truth: bool = True,
        small: bool = False,
        hints: Iterable[Step] = (),
        oracle: Oracle | None = None,
    ) -> None:
        self._hints, self._oracle = tuple(hints), oracle
        self.tableau = Tableau(holds(reading, truth), premises, self._hints, small=small)
        self.branch: Branch | None = None
        """The last open branch."""
        self._strategy = Strategy(self.tableau)
        self._answers: dict[Expression, Fact | None] = {}
        self._limit = 0

    @property
    def instances(self) -> int:
        """How many instances have been tried."""
        return sum(isinstance(step, Instance) for step in self.tableau.steps)

    def run(self) -> Fact | None:
        """The proved claim, or None if there is nothing more to try."""
        if not self.refutes():
            return None
        with budget.grace():
            used = self.tableau.transcript.needed()
            if GRANTED not in used:
                return proof(self.tableau.claim, used, list(self.tableau.steps))
        # The step is small. What it took for granted is now proved too.
        premises = [source for source in used if isinstance(source, Fact)]
        return Search(self.tableau.claim.reading, premises, hints=self._hints).run()

    def refutes(self) -> bool:
        """Whether the denial of the claim leads to a contradiction."""
        while branch := self.tableau.open_branch():
            self.branch, moves = branch, self._new(self._known(branch)) or self._moves(branch)
            if not (moves or self.tableau.deferred):
                return False
            with budget.grace():  # a move that is made by half could not be taken up again
                for move in moves:
                    self.tableau.make(move)
                if not moves or self._limit > _RECALL:
                    self.tableau.recall(self._limit)
            budget.spend(_MOVE_COST * len(moves))
        return True

    def _new(self, moves: Iterable[Move]) -> list[Move]:
        return [move for move in moves if move[:2] not in self.tableau.made]

    def _moves(self, branch: Branch) -> list[Move]:
        """The urgent moves, and the cheapest of the others. Dearer ones are sought only if there is none."""
        small, strategy = self.tableau.small, self._strategy
        urgent, optional = (
            self._new(strategy.urgent(branch, self._limit)),
            self._new(strategy.optional(branch)),
        )
        while True:
            candidates = Candidates(branch, self._limit, invent=not small, inductive=strategy.inductive)
            offers = sorted(
                [*self._new(strategy.instances(branch, candidates)), *optional], key=lambda move: move.age
            )
            if offers and offers[0].age <= self._limit + 1:
                self._limit = min(self._limit, offers[0].age)
                cheap = [move for move in offers if move.age <= self._limit + 1]
                return [*urgent, *cheap[:_MOVES_IN_A_ROUND]]
            spent = self._limit >= (_DEAREST_IN_A_SMALL_STEP if small else _DEAREST)
            if urgent or spent or not (offers or candidates.held_back):
                return urgent
            self._limit += 1

    def _known(self, branch: Branch) -> Iterator[Move]:
        """What other subjects say of the sizes and the opaque atoms; or, in a concrete question, of all atoms."""
        if self._oracle is None:
            return
        concrete = is_closed(self.tableau.claim.reading)
        atoms = (
            atom
            for atom in branch.atoms
            if concrete or not (atom in self.tableau.unfolded or isinstance(atom, Bind))
        )
        for node in (*atoms, *(call(Op.SIZE, one) for one in branch.sized)):
            if node not in self._answers and len(self._answers) < _MOST_ASKED and not free_variables(node):
                self._answers[node] = self._oracle(node)
            if fact := self._answers.get(node):
                yield Move(fact, None, self.tableau.age[node])
                if (
                    node in branch.atoms
                    and isinstance(said := fact.statement, Answer)
                    and said.truth != branch.atoms[node]
                ):
                    return  # the branch is closed
