"""The place reached in a proof. Blocks end with their indentation, or in prose where the argument leaves them."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from itertools import takewhile

from setalg.kernel.reading.nodes import Expression
from setalg.kernel.reading.traversal import free_variables
from setalg.language.proofs.moves import (
    Define,
    Formula,
    Let,
    Move,
    Step,
)
from setalg.subjects.proofs import hypotheses
from setalg.subjects.proofs.context import Block, Kind
from setalg.subjects.proofs.goals import normal, pieces
from setalg.subjects.proofs.justification import Judge, Setting
from setalg.subjects.proofs.review import Finding, Outcome
from setalg.subjects.proofs.state import State

Fault = tuple[Outcome, str]
"""What is wrong with a move, and what to tell the person."""


class Walk:
    """The moves, of which number `at` is being made. `said` is its formula, once that has been read."""

    def __init__(self, moves: Sequence[Move], state: State, setting: Setting) -> None:
        self.moves, self.state, self.judge = moves, state, Judge(state, setting)
        self.at = 0
        self.said: Expression | None = None
        self.findings: list[Finding] = []

    @property
    def false_line(self) -> int | None:
        """The line of the move before this one, if that was a false step."""
        return next((one.line for one in self.findings[-1:] if one.outcome is Outcome.FALSE_STEP), None)

    @property
    def later(self) -> list[Move]:
        """The moves after this one, up to the end of the indented block that it is in."""
        block = next(block for block in reversed(self.state.blocks) if block.indented)
        floor = block.opener.indent if block.opener else -1
        return list(takewhile(lambda move: move.indent > floor, self.moves[self.at + 1 :]))

    def push(self, block: Block, move: Move) -> None:
        """Open a block, which is indented if the next line is."""
        below = (later for later in self.moves[self.at + 1 :] if later.place.line > move.place.line)
        following = next(below, None)
        linked = isinstance(following, Step) and following.link is not None
        block.opener, block.indented = (
            move,
            following is not None and following.indent > move.indent and not linked,
        )
        self.state.blocks.append(block)

    def close_above(self, block: Block) -> None:
        depth = next(at for at, one in enumerate(self.state.blocks) if one is block)
        while len(self.state.blocks) > depth + 1:
            self.state.close()

    def close_through(self, block: Block) -> None:
        self.close_above(block)
        self.state.close()

    def loose(self) -> list[Block]:
        """The blocks inside the innermost indented one, the innermost first. Only the argument ends them."""
        return list(takewhile(lambda block: not block.indented, reversed(self.state.blocks)))

    def is_needed(self, block: Block) -> bool:
        """Whether a later step speaks of a name of the block, before anything has introduced that name anew."""
        names = set(block.names)
        for move in self.later:
            formula = move.condition if isinstance(move, Let) else getattr(move, "formula", None)
            if isinstance(move, Let):
                names -= {name for group in move.names for name in group}
            elif isinstance(move, Define):
                names.discard(move.name)
            if formula and isinstance(move, Step) and not names.isdisjoint(formula.node.free):
                return True
            if formula:
                names = {name for name in names if not re.search(rf"\b{re.escape(name)}\b", formula.text)}
        return False

    def outwards(self, fits: Callable[[], bool], may_leave: Callable[[Block], bool]) -> bool:
        """Try a move here, and then after leaving one loose block after another. Without success nothing changes."""
        state, restore = self.state, self.state.saved()
        while not fits():
            if state.top.indented or not may_leave(state.top):
                restore()
                return False
            state.close()
        return True

    def is_finished(self, block: Block) -> bool:
        """Whether the innermost block may be left for a new hypothesis."""
        passing = block.kind in (Kind.WITNESS, Kind.BASE, Kind.CASE)
        return passing or (block.kind is not Kind.INDUCTION and self.state.reached() is not None)

    def settle(self, formula: Expression) -> None:
        """Leave the loose blocks that a new goal or case has no part in."""
        state, used = self.state, free_variables(formula)
        for block in self.loose():
            if used.intersection(block.variables) or block.kind is Kind.INDUCTION:
                return
            around = state.blocks[-2 - self.above(block)].goal
            others = [
                one
                for one in (pieces(around, state.defined) if around else ())
                if one not in (block.aim, block.goal)
            ]
            is_done = (
                block.kind in (Kind.LET, Kind.SHOW)
                and block is state.innermost
                and state.top.known
                and state.reached()
            )
            if is_done or (
                block.kind not in (Kind.WITNESS, Kind.CASE) and normal(formula) in map(normal, others)
            ):
                self.close_through(block)

    def above(self, block: Block) -> int:
        """How many blocks are inside this one."""
        return next(at for at, one in enumerate(reversed(self.state.blocks)) if one is block)

    def induction_block(self) -> Block | None:
        return next((block for block in reversed(self.state.blocks) if block.kind is Kind.INDUCTION), None)

    def is_about_step(self, formula: Formula) -> bool:
        """Whether a formula has the variable of an induction, which the step has not yet introduced."""
        return self.induction_block() is self.state.innermost and bool(
            hypotheses.new_names(self.state, formula)
        )

    def introduced(self, names: hypotheses.Names, condition: Formula | None, move: Move) -> bool:
        state = self.state

        def fits() -> bool:
            return hypotheses.introduce(state, names, condition, move)

        done = self.outwards(
            fits,
            lambda block: (
                (isinstance(move, Let) and block.kind is not Kind.INDUCTION) or self.is_finished(block)
            ),
        ) or self.for_later(fits, move)
        self.said = hypotheses.readable(state, condition) if done else None
        return done

    def for_later(self, fits: Callable[[], bool], move: Move) -> bool:
        """Try a move against each later step that it may be meant to prove."""
        for goal in hypotheses.later_conclusions(self.state, self.later):
            restore = self.state.saved()
            self.settle(goal)
            self.state.blocks.append(Block(Kind.SHOW, goal, opener=move))
            if fits():
                return True
            restore()
        return False
