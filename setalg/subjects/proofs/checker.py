"""Checks a proof move by move, and goes on after a fault."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from setalg.errors import Rejected, Undecided
from setalg.kernel.reading.nodes import Reading
from setalg.language.proofs.blocks import ProofText
from setalg.language.proofs.grammar import read_moves
from setalg.language.proofs.moves import (
    Assume,
    Case,
    Contradiction,
    Define,
    Induction,
    InductionHypothesis,
    Let,
    Move,
    Show,
    Step,
    Turn,
)
from setalg.solve.verdict import reason_for
from setalg.subjects.proofs import cases, induction, introductions, steps
from setalg.subjects.proofs.context import Block, Kind
from setalg.subjects.proofs.goals import for_display
from setalg.subjects.proofs.justification import Setting
from setalg.subjects.proofs.lines import Read
from setalg.subjects.proofs.review import Finding, Outcome, Review
from setalg.subjects.proofs.state import State
from setalg.subjects.proofs.unfinished import Shortfall, shortfall
from setalg.subjects.proofs.walk import Fault, Walk

_MAKERS: dict[type, Callable[[Walk, Any], Fault | None]] = {
    Let: introductions.let,
    Define: introductions.define,
    Assume: introductions.assume,
    Case: cases.case,
    Show: steps.show,
    Step: steps.step,
    Turn: steps.turn,
    Contradiction: steps.contradiction,
    Induction: induction.begin,
    InductionHypothesis: induction.hypothesis,
}


def check_proof(
    proof: ProofText, claim: Reading, read: Read, setting: Setting, defined_names: Iterable[str] = ()
) -> Review:
    """The review of a proof. A line that cannot be read raises `InputError`."""
    state = State(claim, read, defined_names)
    return _Checker(read_moves(proof, state.outer_names), state, setting).run(proof.closing.line)


class _Checker(Walk):
    def __init__(self, moves: Sequence[Move], state: State, setting: Setting) -> None:
        super().__init__(moves, state, setting)
        self.broken_off: Shortfall | None = None

    def run(self, closing: int) -> Review:
        state, fact = self.state, None
        try:
            for at, move in enumerate(self.moves):
                self.at = at
                self._end_indented(move.indent)
                self._make(move)
            self.at = len(self.moves)
            self._end_indented(-1)
            self.close_above(state.blocks[0])
            if goal := state.reached():
                fact = None if state.faulty else state.concluded(goal)
            else:
                self._unfinished(closing, [*state.shortfalls, state.snapshot()])
        except (Undecided, Rejected) as error:
            line = self.moves[self.at].place.line if self.at < len(self.moves) else closing
            self.findings.append(
                Finding(line, "", Outcome.UNDECIDED, f"setalg could not go on: {reason_for(error)}.")
            )
        left, known = (self.broken_off.left, self.broken_off.known) if self.broken_off else ((), ())
        return Review(tuple(self.findings), fact, left, known, state.claim.assumptions)

    def _make(self, move: Move) -> None:
        state, self.said = self.state, None
        depth = sum(block.indented for block in state.blocks) - 1
        outcome, message = _MAKERS[type(move)](self, move) or (Outcome.ACCEPTED, "")
        state.faulty |= outcome is not Outcome.ACCEPTED
        said, goal = (node and for_display(node, state.names) for node in (self.said, state.top.goal))
        place = move.place
        text = place.text[place.column - 1 : place.column - 1 + place.width]
        self.findings.append(Finding(place.line, text, outcome, message, move, said, goal, depth))

    def _end_indented(self, indent: int) -> None:
        state = self.state
        move = self.moves[self.at] if self.at < len(self.moves) else None
        for block in reversed(state.blocks[1:]):
            opener = block.opener
            if not (block.indented and opener and indent <= opener.indent):
                continue
            if move and (move.place.line == opener.place.line or (isinstance(move, Step) and move.link)):
                continue
            self.close_above(block)
            if not state.close() and block.kind in (Kind.SHOW, Kind.BASE) and block.goal:
                self._unfinished(self.moves[self.at - 1].place.line, state.shortfalls)
                state.admit(block.goal)
                state.shortfalls = []

    def _unfinished(self, line: int, moments: Sequence[list[Block]]) -> None:
        found = shortfall(self.state, moments)
        self.broken_off = self.broken_off or found
        # A faulty last step was meant to reach the goal, so that its fault is not told twice.
        is_echo = any(one.move and one.outcome is not Outcome.ACCEPTED for one in self.findings[-1:])
        if found.lacks_a_part or not is_echo:
            self.findings.append(Finding(line, "", Outcome.UNFINISHED, found.message))
