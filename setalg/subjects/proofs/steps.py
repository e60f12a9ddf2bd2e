"""The moves that assert something, set a goal, or turn to another part of it."""

from __future__ import annotations

from dataclasses import replace
from itertools import takewhile

from setalg.kernel.reading.nodes import FALSE, Bind, Expression
from setalg.kernel.reading.traversal import free_variables, parts, substitute
from setalg.language.proofs.moves import (
    Assume,
    Case,
    Contradiction,
    Formula,
    Let,
    Move,
    Reason,
    Show,
    Step,
    Turn,
)
from setalg.subjects.proofs import feedback, hypotheses, induction
from setalg.subjects.proofs.analogy import by_analogy, like_earlier_block
from setalg.subjects.proofs.context import Block, Kind
from setalg.subjects.proofs.goals import normal, opened, pieces, plain_name
from setalg.subjects.proofs.review import Outcome
from setalg.subjects.proofs.walk import Fault, Walk


def show(walk: Walk, move: Show) -> None:
    _start_showing(walk, _statement(walk, move.formula, move), move)


def _start_showing(walk: Walk, goal: Expression, move: Move) -> None:
    walk.said = goal
    if goal != walk.state.top.goal:
        walk.settle(goal)
    walk.push(Block(Kind.SHOW, goal), move)


def turn(walk: Walk, move: Turn) -> Fault | None:
    """End the part of the argument that the words leave."""
    if move.to == "reverse" and any(isinstance(one, (Let, Assume)) for one in walk.later[:1]):
        # "Now we go backwards" only announces the other direction.
        move = replace(move, to="direction")
    if move.to == "reverse":
        return _reverse(walk)
    if move.to == "similar" and like_earlier_block(walk.state):
        return None
    case = next((one for one in walk.loose() if one.kind is Kind.CASE), None)
    if move.to == "base":
        induction.base(walk, move)
    elif move.to == "step" and (block := walk.induction_block()):
        walk.close_above(block)
    elif move.to in ("after cases", "similar") and case:
        walk.close_through(case)
    elif move.to in ("direction", "obvious") or (move.to == "similar" and not walk.state.cases_left()):
        walk.outwards(lambda: _has_parts_left(walk), lambda _: True)
    if move.to == "obvious":
        _obvious_part(walk)
    if move.to == "similar" and not by_analogy(walk.state):
        return Outcome.GAP, "What is left is not the same argument with other letters. Write it out."
    return None


def _obvious_part(walk: Walk) -> None:
    """With "the other inclusion is clear" one inclusion that is left is shown, if it would pass as a step."""
    state = walk.state
    left = (
        part.aim for part in hypotheses.open_parts(state) if part.inclusion and not state.stated(part.aim)
    )
    walk.judge.premises = ()
    if known := next(filter(None, (walk.judge.follows(aim, None) for aim in left)), None):
        state.add(known)


def _reverse(walk: Walk) -> Fault | None:
    """Show the other inclusion by the steps of the first, from the last one back."""
    state = walk.state
    element = state.last_introduced
    steps = [one for one in walk.judge.earlier if not free_variables(one).isdisjoint(element)]
    if not walk.outwards(lambda: _has_parts_left(walk), lambda _: True):
        return None
    part = hypotheses.open_parts(state)[0]
    names = [[plain_name(one) for one in element]]
    opening = (
        opened(part.formula, names, state.mark()) if isinstance(part.formula, Bind) and element else None
    )
    if opening and [one.type for one in opening.names.values()] == [one.type for one in element]:
        state.open(Kind.LET, opening, part.aim)
        for one in reversed(steps):
            if free_variables(one) <= {*element, *free_variables(part.aim)}:
                turned = substitute(one, dict(zip(element, opening.names.values(), strict=True)))
                state.top.known += filter(None, [state.small(turned)])
        if state.close():
            return None
    state.admit(part.aim)
    return (
        Outcome.GAP,
        f"The steps do not give {state.shown(part.aim)} when they are taken backwards. Write it out.",
    )


def _has_parts_left(walk: Walk) -> bool:
    """Whether the innermost goal has two directions, and is not yet reached."""
    state, block = walk.state, walk.state.top
    if (
        block.goal is None
        or block.kind is Kind.CASE
        or (block.kind is Kind.WITNESS and not walk.is_needed(block))
        or len(pieces(block.goal, state.defined)) < 2
    ):
        return False
    return block.indented or not state.reached()


def _statement(walk: Walk, formula: Formula, move: Move) -> Expression:
    """A step may use the goal's own variables without a `let`, as in a chain of equivalences."""
    state = walk.state
    said = hypotheses.readable(state, formula)
    if (said is None or walk.is_about_step(formula)) and (names := hypotheses.new_names(state, formula)):
        goal = state.top.goal
        bound = isinstance(goal, Bind) or walk.induction_block() is not None
        if bound or formula.node.kind in ("iff", "implies") or formula.node.text == "->":
            walk.outwards(lambda: hypotheses.introduce(state, names, None, move), walk.is_finished)
            said = None
        elif _may_open_a_chase(walk, move) and walk.introduced(names, formula, move):
            said = None
    return state.assertion(formula) if said is None else said


def _may_open_a_chase(walk: Walk, move: Move) -> bool:
    """A bare "x ∈ A" may stand for a `let`. Inside one, a new letter is more likely a slip."""
    is_inside = any(block.kind is Kind.LET for block in walk.state.blocks)
    return isinstance(move, Step) and not move.cited and not is_inside


def contradiction(walk: Walk, move: Contradiction) -> Fault | None:
    state = walk.state
    before = next((one for one in reversed(walk.moves[: walk.at]) if not isinstance(one, Turn)), None)
    if isinstance(before, Contradiction) and state.top.goal != FALSE and not state.small(FALSE):
        # It repeats one that has already ended its block.
        return None
    verdict = _assert(walk, FALSE, None, move, leaving=False)
    closed = False
    while (block := state.innermost).kind in (Kind.ASSUME, Kind.CASE, Kind.LET) and not block.indented:
        if (
            block.kind is not Kind.CASE
            and closed
            and any(map(walk.is_needed, walk.loose()[: walk.above(block) + 1]))
        ):
            break
        closed = True
        walk.close_through(block)
        is_last = not any(isinstance(one, (Case, Assume)) for one in walk.later[:1])
        if block.kind is not Kind.CASE or not is_last or not (known := state.small(FALSE)):
            break
        state.add(known)
    return verdict


def step(walk: Walk, move: Step) -> Fault | None:
    state = walk.state
    if move.formula and _is_before_colon(move) and induction.as_case(walk, move, move.formula):
        return None
    if move.formula is None and move.reason and move.reason.analogy and like_earlier_block(state):
        return None
    if move.formula and _starts_chain(walk, move, move.formula):
        return None
    said = _statement(walk, move.formula, move) if move.formula else state.top.goal
    if said is None:
        return None
    if not move.cited:
        _end_finished_part(walk, said)
    if _is_heading(walk, said, move):
        _start_showing(walk, said, move)
        return None
    walk.judge.premises = _cited_for(walk, move)
    verdict = _assert(walk, said, move.reason, move, cited=move.cited)
    walk.judge.earlier.append(said)
    _after(walk, said)
    hypotheses.name_witnesses(state, said, move.formula, move)
    return verdict


def _starts_chain(walk: Walk, move: Step, formula: Formula) -> bool:
    """Whether a statement is only the left side of the ⇔ that follows it, and is not asserted."""
    following = next(iter(walk.later), None)
    if move.link or move.reason or not (isinstance(following, Step) and following.link and following.formula):
        return False
    if following.formula.node.kind != "iff" or formula.node.kind == "iff":
        return False
    walk.said = parts(_statement(walk, following.formula, move))[0]
    walk.state.top.known += filter(None, [walk.state.small(walk.said)])
    return True


def _cited_for(walk: Walk, move: Step) -> list[Expression]:
    """The steps just before this one in its line: what stands after its "since", or else the last."""
    before = reversed(walk.moves[: walk.at])
    steps = [*takewhile(lambda one: isinstance(one, Step) and one.place.line == move.place.line, before)]
    count = max(len(steps[:1]), len([*takewhile(lambda one: isinstance(one, Step) and one.cited, steps)]))
    return walk.judge.earlier[-count:] if count else []


def _end_finished_part(walk: Walk, said: Expression) -> None:
    """A step that states a part of the goal leaves the `let` that has reached its own goal."""
    state = walk.state
    block = next((one for one in walk.loose() if one.kind not in (Kind.WITNESS, Kind.CASE)), None)
    if block is None or block.kind is not Kind.LET:
        return
    around = state.blocks[-2 - walk.above(block)].goal
    wanted = (block.aim, around, *(pieces(around, state.defined) if around else ()))
    if normal(said) in map(normal, filter(None, wanted)):
        restore = state.saved()
        walk.close_above(block)
        if not state.close():
            restore()


def _is_before_colon(move: Step) -> bool:
    place = move.place
    return place.text[place.column - 1 + place.width :].lstrip("$ ").startswith(":")


def _is_heading(walk: Walk, said: Expression, move: Step) -> bool:
    """Whether a step only announces a part of the goal, on which the next move starts."""
    state = walk.state
    opens = not walk.at or isinstance(walk.moves[walk.at - 1], Turn) or _is_before_colon(move)
    if move.reason or not opens or not any(isinstance(one, (Let, Assume, Case)) for one in walk.later[:1]):
        return False
    wanted = (part for block in state.blocks if block.goal for part in pieces(block.goal, state.defined))
    return normal(said) in map(normal, wanted) and not walk.judge.follows(said, None)


def _assert(
    walk: Walk,
    said: Expression,
    reason: Reason | None,
    move: Move,
    *,
    cited: bool = False,
    leaving: bool = True,
) -> Fault | None:
    state, used = walk.state, free_variables(said)
    walk.said = said

    def fits() -> bool:
        known = walk.judge.follows(said, reason, cited=cited)
        return known is not None and state.add(known) is known

    def may_leave(block: Block) -> bool:
        return leaving and used.isdisjoint(block.variables)

    if leaving and not cited and _after_if(walk, move) and may_leave(state.top):
        restore = state.saved()
        state.close()
        if fits():
            return None
        restore()
    slow = reason is not None and (reason.automatic or reason.evidence is not None)
    if fits() if slow else walk.outwards(fits, may_leave):
        return None
    verdict = feedback.diagnosis(walk.judge, said, reason, walk.false_line)
    state.admit(said)
    return verdict


def _after_if(walk: Walk, move: Move) -> bool:
    """Whether the innermost block is an "if" of an earlier line, which this step may no longer be under."""
    opener = walk.state.top.opener
    passing = isinstance(opener, Case) and opener.passing and walk.state.top.kind is Kind.CASE
    return (
        passing and not walk.state.top.indented and opener is not None and opener.place.line < move.place.line
    )


def _after(walk: Walk, said: Expression) -> None:
    """A step that states what a loose block was for ends that block."""
    state = walk.state
    block = state.innermost
    if block.indented or any(
        free_variables(said).intersection(one.variables) for one in walk.loose()[: walk.above(block) + 1]
    ):
        return
    around = state.blocks[len(state.blocks) - walk.above(block) - 2]
    if block.kind is Kind.CASE and around.cases and around.cases[-1][1] == said:
        restore = state.saved()
        walk.close_through(block)
        if known := state.small(said):
            state.add(known)
        else:
            restore()
    elif (block.kind is Kind.SHOW and said == block.goal) or (
        block.goal == FALSE
        and said == block.aim
        and not any(isinstance(one, Contradiction) for one in walk.later[:2])
    ):
        walk.close_through(block)
