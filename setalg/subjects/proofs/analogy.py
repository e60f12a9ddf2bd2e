"""Arguments by analogy: "the other case is similar", and "without loss of generality"."""

from __future__ import annotations

from collections.abc import Iterable

from setalg.kernel.reading.nodes import TRUE, Expression
from setalg.kernel.rules.general.building import implies
from setalg.subjects.proofs.context import Kind
from setalg.subjects.proofs.goals import normal, pieces
from setalg.subjects.proofs.rewriting import Terms, shape
from setalg.subjects.proofs.state import State


def is_like(formula: Expression, models: Iterable[Expression], state: State) -> bool:
    """Whether the formula differs from one of the models only in its letters."""
    terms = Terms(state.claim.domain)
    return shape(terms.term(formula)) in {shape(terms.term(model)) for model in models}


def like_earlier_block(state: State) -> bool:
    """Settle a case or a part that has just begun, if it is true, and like one that has reached its goal."""
    block = state.top
    if block.known or (goal := block.goal) is None or block.kind not in (Kind.CASE, Kind.SHOW):
        return False
    around = state.blocks[-2]
    if block.kind is Kind.CASE:
        own, done = block.hypothesis, [case for case, _ in around.cases if state.stated(implies(case, goal))]
    else:
        own, done = goal, [one for one in pieces(around.goal or TRUE, state.defined) if state.stated(one)]
    found = state.derived(goal, state.known, small=False) if is_like(own, done, state) else None
    block.known += filter(None, [found])
    return found is not None


def by_analogy(state: State) -> bool:
    """Settle the cases or the parts of the goal that are left, if each is like one that is done, and true."""
    goal, done = state.top.goal, [hypothesis for hypothesis, _ in state.top.cases]
    if goal is None:
        return False
    if left := state.cases_left():
        wanted = [implies(case, goal) for case in left]
        if not any(state.stated(implies(case, goal)) for case in done):
            # The cases end in a line from which the proof goes on.
            wanted = [implies(case, state.top.cases[-1][1] or goal) for case in left]
    else:
        done = [piece for piece in pieces(goal, state.defined) if state.stated(piece)]
        wanted = left = [
            piece for piece in pieces(goal, state.defined) if normal(piece) not in map(normal, done)
        ]
    if not all(is_like(one, done, state) for one in left):
        return False
    found = [state.derived(one, state.known, small=False) for one in wanted]
    state.top.known += filter(None, found)
    return None not in found
