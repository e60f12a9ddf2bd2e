"""What is known and what is left to show, where a block ends without reaching its goal."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from setalg.kernel.reading.nodes import FALSE, Apply, Expression
from setalg.kernel.reading.operators import Op
from setalg.subjects.proofs.context import Block, Kind
from setalg.subjects.proofs.goals import pieces
from setalg.subjects.proofs.state import State
from setalg.subjects.proofs.work import NEAR_LINES


@dataclass(frozen=True)
class Shortfall:
    """What is `left` and what is `known` where the argument breaks off, and the same in sentences."""

    left: tuple[str, ...]
    known: tuple[str, ...]
    message: str
    lacks_a_part: bool
    """Whether a whole direction or case is missing."""


def shortfall(state: State, moments: Sequence[list[Block]]) -> Shortfall:
    """`moments` are the open blocks at each failure to reach a goal. The last is the block's own."""
    present = state.blocks
    try:
        state.blocks = moments[-1]
        half = _half(state)
        is_half_written = bool(half) and any(
            map(state.stated, pieces(state.top.goal or FALSE, state.defined))
        )
        state.blocks = _breaking_off(state, moments)
        left, case = _left(state), _missing_case(state)
        placed = [state.placement(one) for block in state.blocks for one in block.ranges]
        lines = [line.formula for line in state.known if not line.is_summary]
        known = tuple(
            dict.fromkeys(map(state.shown, [*placed, *[*state.hypotheses, *lines][-2 * NEAR_LINES :]]))
        )
        said = [
            half,
            f"The case {case} is missing." if case else "",
            "No contradiction has been reached."
            if state.top.goal == FALSE
            else f"Left to show: {'; '.join(left)}.",
            f"Known: {'; '.join(known)}." if known else "",
        ]
        return Shortfall(left, known, " ".join(filter(None, said)), is_half_written or bool(case))
    finally:
        state.blocks = present


def _breaking_off(state: State, moments: Sequence[list[Block]]) -> list[Block]:
    """Go from a block that fell short to the last one inside it that did."""
    current = moments[-1]
    for earlier in reversed(moments[:-1]):
        state.blocks = current
        is_inside = len(earlier) == len(current) + 1 and earlier[-2].opener is current[-1].opener
        if is_inside and not (earlier[-1].kind is Kind.CASE and _missing_case(state)):
            current = earlier
    return current


def _unproved(state: State, goal: Expression) -> list[Expression]:
    several = pieces(goal, state.defined)
    left = [piece for piece in several if not state.small(piece)] if len(several) > 1 else []
    return left if 0 < len(left) < len(several) else [goal]


def _left(state: State) -> tuple[str, ...]:
    return tuple(map(state.shown, _unproved(state, state.top.goal))) if state.top.goal else ()


def _half(state: State) -> str:
    match state.top.goal:
        case Apply(Op.EQUAL | Op.IFF as op) as goal if _unproved(state, goal) != [goal]:
            return f"Only one {'inclusion' if op is Op.EQUAL else 'direction'} is shown."
    return ""


def _missing_case(state: State) -> str:
    return " or ".join(map(state.shown, state.cases_left()))
