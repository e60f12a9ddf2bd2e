"""Cases. In prose a case ends where its alternative begins."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from itertools import takewhile

from setalg.errors import InputError
from setalg.kernel.reading.nodes import Apply, Expression
from setalg.kernel.reading.traversal import free_variables, parts
from setalg.kernel.rules.general.building import any_of, negation
from setalg.language.proofs.moves import (
    Case,
    Let,
)
from setalg.subjects.proofs import hypotheses, induction
from setalg.subjects.proofs.analogy import by_analogy
from setalg.subjects.proofs.context import Block, Kind, Known
from setalg.subjects.proofs.goals import alternatives, normal
from setalg.subjects.proofs.walk import Walk

_WRITE_IT_OUT = "Write the case out, as in `case x ∉ A:`."


def case(walk: Walk, move: Case) -> None:
    """Open a case. An "if" may also start on the goal, as `let` and `assume` do."""
    state, formula = walk.state, move.formula
    if formula and induction.as_case(walk, move, formula):
        return
    if (
        formula
        and hypotheses.readable(state, formula) is None
        and (names := hypotheses.new_names(state, formula))
    ):
        if not walk.introduced(names, formula, move):
            _arbitrary(walk, Let(tuple(map(tuple, names)), formula, place=move.place, indent=move.indent))
        return
    said = state.assertion(formula) if formula else _alternative(walk, move) if move.number else None
    if said is not None and move.passing and _starts_on_goal(walk, said, move):
        return
    if said is not None:
        walk.settle(said)
    leave_cases(walk, said, move)
    if said is None:
        if not state.top.cases:
            raise InputError("no case comes before this", move.place, _WRITE_IT_OUT)
        said = negation(any_of(*(hypothesis for hypothesis, _ in state.top.cases)))
    walk.said = said
    walk.push(
        Block(
            Kind.CASE,
            state.top.goal,
            hypothesis=said,
            afterwards=partial(by_analogy, state) if move.symmetric else None,
        ),
        move,
    )
    hypotheses.name_witnesses(state, said, formula, move)


def _starts_on_goal(walk: Walk, said: Expression, move: Case) -> bool:
    """Whether the condition is just the hypothesis of an implication that is to be shown."""
    state = walk.state

    def fits() -> bool:
        wanted = (
            parts(part.formula)[0] for part in hypotheses.open_parts(state) if isinstance(part.formula, Apply)
        )
        return normal(said) in map(normal, wanted) and hypotheses.suppose(state, said, move)

    walk.said = said
    used = free_variables(said)
    return walk.outwards(fits, lambda block: used.isdisjoint(block.variables) and walk.is_finished(block))


def _alternative(walk: Walk, move: Case) -> Expression:
    """The first or a later alternative of the last "or" before the cases."""
    if move.number > 1:
        leave_cases(walk, None, move)
    for options in walk.state.either_ors():
        if move.number <= len(options):
            return options[move.number - 1]
    raise InputError('no "or" comes before this', move.place, _WRITE_IT_OUT)


def _arbitrary(walk: Walk, move: Let) -> None:
    """ "If x ∈ A then ..." speaks of every x, whatever the goal is."""
    some = hypotheses.existence(walk.state, move)
    hypotheses.take(walk.state, Known(some), move.names, move)
    block = walk.state.top
    block.kind, block.goal, block.existence = Kind.LET, None, None
    walk.said = hypotheses.readable(walk.state, move.condition)


def leave_cases(walk: Walk, said: Expression | None, move: Case) -> None:
    """End the loose cases to which a new case is an alternative, and not a part."""
    used = free_variables(said) if said is not None else frozenset()
    while True:
        loose = walk.loose()
        inner = list(takewhile(lambda block: block.kind is not Kind.CASE, loose))
        if len(inner) == len(loose) or any(used.intersection(block.variables) for block in inner):
            return
        block = loose[len(inner)]
        if _is_part_of(walk, block, inner, said, move):
            return
        walk.close_through(block)
        if said is None:
            return


def _is_part_of(
    walk: Walk, block: Block, inner: Sequence[Block], said: Expression | None, move: Case
) -> bool:
    opener = block.opener
    headed = isinstance(opener, Case) and not opener.passing
    if not move.passing and (not headed or (isinstance(opener, Case) and opener.nested and not move.nested)):
        return False
    if isinstance(opener, Case) and (
        (move.nested and not opener.nested) or (move.passing and headed and said is not None)
    ):
        return True
    lines = [block.hypothesis, *(line.formula for one in (block, *inner) for line in one.known)]
    if said is None or opener is None:
        return False
    options = {
        normal(one) for line in lines for each in alternatives(line, walk.state.defined) for one in each
    }
    options |= {normal(negation(hypothesis)) for one in (block, *inner) for hypothesis, _ in one.cases}
    # In "if P, if Q" the second is within the first, unless the two are alternatives.
    both = {normal(said), normal(block.hypothesis)}
    rivals = ([block.hypothesis, negation(block.hypothesis)], *walk.state.either_ors())
    is_rival = any(both <= set(map(normal, each)) for each in rivals)
    return normal(said) in options or (
        len(lines) == 1 and opener.place.line == move.place.line and not is_rival
    )
