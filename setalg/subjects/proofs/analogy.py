"""Arguments by analogy: "the other case is similar", and "without loss of generality"."""

from __future__ import annotations

from collections.abc import Iterable

from setalg.kernel.reading.nodes import Expression
from setalg.kernel.rules.general.building import implies
from setalg.subjects.proofs.context import Kind
from setalg.subjects.proofs.goals import normal, pieces
from setalg.subjects.proofs.rewriting import Terms, shape
from setalg.subjects.proofs.state import State


def is_like(formula: Expression, models: Iterable[Expression], state: State) -> bool:
    """Whether the formula differs from one of the models only in its letters."""
    terms = Terms(state.claim.domain)
    return shape(terms.term(formula)) in {shape(terms.term(model)) for model in models}


def like_earlier_case(state: State) -> bool:
    """Settle a case that has just begun, if it is like one that has reached the goal, and true."""
    case = state.top
    if case.kind is not Kind.CASE or case.known or (goal := case.goal) is None:
        return False
    done = [hypothesis for hypothesis, _ in state.blocks[-2].cases if state.stated(implies(hypothesis, goal))]
    found = state.derived(goal, state.known, small=False) if is_like(case.hypothesis, done, state) else None
    case.known += filter(None, [found])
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
