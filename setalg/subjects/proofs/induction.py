"""Induction on an integer: its base, its step, and the ways to announce them."""

from __future__ import annotations

from setalg.kernel.reading.nodes import Bind, Expression, Numeral
from setalg.kernel.rules import proofs as rules
from setalg.kernel.rules.general.building import all_of
from setalg.language.proofs.moves import (
    Formula,
    Induction,
    InductionHypothesis,
    Move,
)
from setalg.subjects.proofs import hypotheses
from setalg.subjects.proofs.context import Block, Kind
from setalg.subjects.proofs.goals import by_induction
from setalg.subjects.proofs.review import Outcome
from setalg.subjects.proofs.walk import Fault, Walk


def begin(walk: Walk, move: Induction) -> Fault | None:
    state = walk.state
    goal = state.top.goal
    name = move.name
    if goal is None or not (found := by_induction(goal, name, state.reading(goal), state.mark())):
        what = f"all integers {name}" if name else "all integers"
        return Outcome.FALSE_STEP, f"Induction needs a goal about {what} from some number on."
    claim, start, name = found
    both = all_of(*rules.base_and_step(claim, start, strong=move.strong))
    rule = rules.Induction(start, move.strong)
    state.blocks.append(Block(Kind.INDUCTION, both, claim, names={name: None}, opener=move, induction=rule))
    return None


def is_base(walk: Walk, name: str, value: Formula | str) -> bool:
    block, text = walk.induction_block(), value if isinstance(value, str) else value.text
    return bool(
        block and block.induction and name in block.names and text.strip() == str(block.induction.start)
    )


def base(walk: Walk, move: Move) -> None:
    if not walk.induction_block():
        begin(walk, Induction("", place=move.place, indent=move.indent))
    if (block := walk.induction_block()) and block.induction and isinstance(block.aim, Bind):
        walk.close_above(block)
        base, _ = rules.base_and_step(block.aim, block.induction.start, strong=False)
        names: dict[str, Expression | None] = dict.fromkeys(block.names, Numeral(block.induction.start))
        walk.push(Block(Kind.BASE, base, names=names), move)


def as_case(walk: Walk, move: Move, formula: Formula) -> bool:
    """`case n = 0:` is the base, and `case n + 1:` or `case n = k + 1:` the step."""
    if not (block := walk.induction_block()):
        return False
    (name,), (left, _, right) = block.names, formula.text.replace(" ", "").partition("=")
    if is_base(walk, left if right else name, right.lstrip("=") or left):
        base(walk, move)
        return True
    before, plus, one = (right.lstrip("=") if left == name else left).partition("+")
    if not (plus and one == "1" and before.isalpha()):
        return False
    if before not in walk.state.names or walk.state.innermost.kind is Kind.BASE:
        hypothesis(walk, InductionHypothesis(before, place=move.place, indent=move.indent))
    return True


def awaits_step(walk: Walk) -> bool:
    """Whether an induction has begun, and its step has not."""
    return walk.induction_block() is not None and walk.state.innermost.kind in (Kind.INDUCTION, Kind.BASE)


def hypothesis(walk: Walk, move: InductionHypothesis) -> Fault | None:
    if not (block := walk.induction_block()):
        return Outcome.FALSE_STEP, "This assumes the goal. Begin with `induction on n`."
    if walk.state.innermost.kind is not Kind.LET or move.name not in walk.state.names:
        walk.close_above(block)
        hypotheses.introduce(walk.state, [[move.name]], None, move)
    walk.said = walk.state.innermost.hypothesis
    return None
