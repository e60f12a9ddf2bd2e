"""The moves that bring in a name or a hypothesis: `let`, `take` and `assume`."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from functools import partial

from setalg.errors import InputError
from setalg.kernel.reading.nodes import FALSE, TRUE, Apply
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import free_variables, parts
from setalg.kernel.rules.general.building import equal, negation
from setalg.language.proofs.formulas import reworded, without_for_some
from setalg.language.proofs.moves import (
    Assume,
    Case,
    Define,
    Formula,
    Let,
    Step,
)
from setalg.subjects.proofs import cases, feedback, hypotheses, induction
from setalg.subjects.proofs.context import Block, Kind, Known
from setalg.subjects.proofs.review import Outcome
from setalg.subjects.proofs.walk import Fault, Walk


def let(walk: Walk, move: Let) -> Fault | None:
    state = walk.state
    names = {name for group in move.names for name in group}
    if len(names) < sum(map(len, move.names)):
        raise InputError("this introduces a name twice", move.place, "Give each thing a name of its own.")
    if not names - state.outer_names and not walk.induction_block() and not move.witness:
        said = hypotheses.readable(state, move.condition) if move.condition else TRUE
        if said is not None and (
            state.small(said)
            or walk.outwards(lambda: hypotheses.suppose(state, said, move), walk.is_finished)
        ):
            walk.said = said if move.condition else None
            return None
    named_before = (
        hypotheses.readable(state, move.condition) if move.witness and names <= state.names.keys() else None
    )
    if named_before and (known := state.small(named_before)):
        walk.said = state.add(known).formula
        return None
    # After "since A is not empty" any verb names a witness. Elsewhere "pick" may also start on the goal.
    before = walk.moves[walk.at - 1] if walk.at else None
    justified = (
        isinstance(before, Step) and before.place.line == move.place.line and (before.cited or move.witness)
    )
    if justified and _taken(walk, move):
        return None
    if move.witness and hypotheses.introduce(state, move.names, move.condition, move):
        walk.said = hypotheses.readable(state, move.condition)
        return None
    if move.witness and _taken(walk, move):
        return None
    if walk.introduced(move.names, move.condition, move) or (
        not _starts_on_converse(walk, move) and _taken(walk, move)
    ):
        return None
    return None if _one_by_one(walk, move) else _refused_let(walk, move)


def _starts_on_converse(walk: Walk, move: Let) -> bool:
    """Whether the goal is A ⊆ B, and this is `let x ∈ B`. That is a slip, also if B is known to have an element."""
    goal = walk.state.top.goal
    with suppress(InputError):
        if move.condition and isinstance(goal, Apply) and goal.op is Op.SUBSET:
            return parts(hypotheses.existence(walk.state, move))[0] == goal.arguments[1]
    return False


def _one_by_one(walk: Walk, move: Let) -> bool:
    """Read "let x ∈ A and S ∈ F" as two moves, of which the second starts on the goal that the first leaves."""
    conditions = move.condition.text.split(" and ") if move.condition else []
    if move.condition is None or len(conditions) != len(move.names) or len(conditions) < 2:
        return False
    restore = walk.state.saved()
    with suppress(InputError):
        each = (reworded(move.condition, text) for text in conditions)
        if all(walk.introduced([names], one, move) for names, one in zip(move.names, each, strict=True)):
            walk.said = hypotheses.readable(walk.state, move.condition)
            return True
    restore()
    return False


def _taken(walk: Walk, move: Let) -> bool:
    state = walk.state
    try:
        known = move.condition and state.small(hypotheses.existence(state, move))
    except InputError:
        return False
    if not known or not hypotheses.take(state, known, move.names, move):
        return False
    walk.said = hypotheses.readable(state, move.condition)
    hypotheses.name_witnesses(state, state.top.hypothesis, move.condition, move)
    return True


def _refused_let(walk: Walk, move: Let) -> Fault:
    """Say what is wrong, and name the variables all the same, so that the later lines can be read."""
    state = walk.state
    if move.condition is None:
        raise InputError(
            "the goal does not say what this ranges over", move.place, "Write it as in `let x in A`."
        )
    some, wanted = hypotheses.existence(state, move), hypotheses.open_parts(state)
    verdict = feedback.diagnosis(walk.judge, some, None) if move.witness else None
    restore = state.saved()
    hypotheses.take(state, Known(some), move.names, move)
    walk.said = hypotheses.readable(state, move.condition)
    if verdict and not any(part.inclusion for part in wanted):
        return verdict[0], f"A witness can be taken only if {state.shown(some)} is known. {verdict[1]}"
    fault = feedback.refusal(state, walk.said, wanted, let=True)
    as_witness = state.saved()
    restore()
    if not hypotheses.start_anyway(state, move.names, move.condition, move):
        as_witness()
    return fault


def define(walk: Walk, move: Define) -> Fault | None:
    state = walk.state
    if induction.is_base(walk, move.name, move.value):
        induction.base(walk, move)
        return None
    walk.said = value = state.read(move.value)
    arbitrary = {one.name for one in free_variables(state.claim.expression)} - state.names.keys()
    state.top.names = state.top.names | {move.name: value}
    if known := state.derived(equal(value, value), []):
        state.add(replace(known, is_summary=True))
    if move.name in arbitrary and not free_variables(value):
        return Outcome.FALSE_STEP, f"The claim is about any {move.name}, so an example does not prove it."
    return None


def assume(walk: Walk, move: Assume) -> Fault | None:
    state, formula = walk.state, move.formula
    if formula is None:
        if state.top.goal is None or state.top.goal == FALSE:
            return Outcome.FALSE_STEP, "There is no goal here whose opposite could be assumed."
        walk.said = negation(state.top.goal)
        hypotheses.suppose(state, walk.said, move)
        return None

    def fits(formula: Formula = formula) -> bool:
        if (said := hypotheses.readable(state, formula)) is None or walk.is_about_step(formula):
            names = hypotheses.new_names(state, formula)
            fitting = bool(names) and hypotheses.introduce(state, names, formula, move)
        elif fitting := hypotheses.suppose(state, said, move):
            hypotheses.name_witnesses(state, said, formula, move)
        walk.said = hypotheses.readable(state, formula) if fitting else None
        return fitting

    # "Suppose that P for some k" may also name an arbitrary k, as it does at the start of an inductive step.
    about_any = without_for_some(formula)
    readings = [formula, about_any] if about_any else [formula]
    if induction.awaits_step(walk) and not hypotheses.new_names(state, formula):
        readings.reverse()
    if any(walk.outwards(partial(fits, one), walk.is_finished) for one in readings):
        return None
    if not _as_aside(walk, move) and walk.for_later(fits, move):
        return None
    if state.innermost.opener is move:
        return None
    return _refused_assumption(walk, move, formula)


def _as_aside(walk: Walk, move: Assume) -> bool:
    """Allow an assumption that the next lines refute, or that is one of several cases."""
    state, later = walk.state, walk.later
    if (said := hypotheses.readable(state, move.formula)) is None:
        return False
    restore = state.saved()
    cases.leave_cases(walk, said, Case(move.formula, passing=True, place=move.place, indent=move.indent))
    if hypotheses.is_case(state, said, later):
        walk.push(Block(Kind.CASE, state.top.goal, hypothesis=said), move)
    else:
        restore()
        if not hypotheses.is_refuted(later):
            return False
        state.blocks.append(Block(Kind.ASSUME, FALSE, negation(said), hypothesis=said, opener=move))
    walk.said = said
    hypotheses.name_witnesses(state, said, move.formula, move)
    return True


def _refused_assumption(walk: Walk, move: Assume, formula: Formula) -> Fault:
    state = walk.state
    if hypotheses.readable(state, formula) is None and (names := hypotheses.new_names(state, formula)):
        return _refused_let(
            walk, Let(tuple(map(tuple, names)), formula, place=move.place, indent=move.indent)
        )
    walk.said = state.assertion(formula)
    fault = feedback.refusal(state, walk.said, hypotheses.open_parts(state), let=False)
    state.admit(walk.said)
    return fault
