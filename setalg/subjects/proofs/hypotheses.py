"""Where `let`, `assume` and `take` are allowed, and the blocks that they open."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain

from setalg.errors import InputError
from setalg.kernel.reading.nodes import FALSE, TRUE, Apply, Bind, Binder, Expression, Variable
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import conjuncts, free_variables
from setalg.kernel.reading.types import NOTHING
from setalg.kernel.rules.general.building import (
    all_of,
    any_of,
    implies,
    instance,
    member,
    negation,
    tuple_with,
)
from setalg.kernel.rules.general.unfolding import meaning
from setalg.language.proofs.formulas import canonical, reworded
from setalg.language.proofs.moves import Assume, Case, Contradiction, Formula, Let, Move, Step, Turn
from setalg.language.proofs.terms import NAME
from setalg.language.syntax import Node
from setalg.subjects.proofs.context import Block, Kind, Known
from setalg.subjects.proofs.goals import Opening, Part, normal, opened, parts_of, plain_name, step_from_below
from setalg.subjects.proofs.notation import pointwise
from setalg.subjects.proofs.state import State

_BUILT_IN = frozenset("NZQRPXℕℤℚℝπΩ𝒫℘")

Names = Sequence[Sequence[str]]


def new_names(state: State, formula: Formula) -> list[tuple[str, ...]]:
    """The letters of a formula that stand for nothing yet, in the order in which they are written."""
    hidden = {name for block in state.blocks for name, value in block.names.items() if value is None}
    taken = {*_BUILT_IN, *state.names, *(state.outer_names - hidden)}
    taken.update(letter for letter in "cC" if not re.search(rf"(?<![\^{{\w]){letter}\b", formula.text))
    taken.update(_names_in(formula.node) - formula.node.free)
    letters = {
        letter
        for name in formula.node.free
        for letter in ([name] if name.partition("_")[0] not in taken else name.split("_")[1:])
        if re.fullmatch(NAME, letter) and letter not in taken and name not in taken
    }

    def position(letter: str) -> int:
        found = re.search(rf"(?<![^\W_]){re.escape(letter)}(?![^\W_])", formula.text)
        return found.start() if found else len(formula.text)

    ordered = sorted(letters, key=lambda letter: (position(letter), letter))
    if ordered and re.match(r"\(+\s*" + r"\s*,\s*".join(map(re.escape, ordered)) + r"\s*\)", formula.text):
        return [tuple(ordered)]
    return [(letter,) for letter in ordered]


def _names_in(node: Node) -> frozenset[str]:
    """The names that are written somewhere in a node. Those that are not free in it are bound, as i in ⋃ A_i."""
    return node.free.union(*map(_names_in, node.parts))


def open_parts(state: State) -> list[Part]:
    """The parts of the goal, with those that are not yet shown first."""
    goal = state.top.goal
    found = [] if goal is None else list(parts_of(goal, state.reading(goal)))
    if (rule := state.top.induction) and isinstance(claim := state.top.aim, Bind):
        found.append(step_from_below(claim, rule))
    return sorted(found, key=lambda part: (state.stated(part.aim) is not None, not part.inclusion))


def introduce(state: State, names: Names, condition: Formula | None, move: Move) -> bool:
    """Start on a universal part of the goal, with arbitrary values that satisfy the condition."""
    for part in open_parts(state):
        # A condition that cannot be read with the types of this part is not meant for it.
        with suppress(InputError):
            if isinstance(part.formula, Bind) and _start_on(state, part, names, condition, move):
                return True
    match state.top.goal:
        case Apply(Op.IMPLIES, (hypothesis, conclusion)) as goal:
            restore = state.saved()
            state.blocks.append(Block(Kind.ASSUME, conclusion, goal, hypothesis=hypothesis, opener=move))
            if introduce(state, names, condition, move):
                return True
            restore()
    return False


def _start_on(state: State, part: Part, names: Names, condition: Formula | None, move: Move) -> bool:
    assert isinstance(part.formula, Bind)
    if not (opening := opened(part.formula, names, state.mark())) or (part.inclusion and condition is None):
        return False
    said = state.assertion(condition, opening.names) if condition else TRUE
    placed = all_of(*(member(tuple_with(one.variables), one.over) for one in opening.ranges))
    is_void = all(one.type == NOTHING for one in opening.names.values())
    if part.inclusion and not is_void and normal(placed) not in map(normal, conjuncts(said)):
        return False
    restore = state.saved()
    state.open(Kind.LET, opening, part.aim, move)
    if (
        rest := [one for one in conjuncts(said) if not state.entails(all_of(placed, opening.condition), one)]
    ) and not (suppose(state, all_of(*rest), move)):
        restore()
        return False
    for one in conjuncts(said):
        name_witnesses(state, one, condition, move)
    return True


def start_anyway(state: State, names: Names, condition: Formula, move: Move) -> bool:
    """After a faulty `let`, start on the goal as the right one would have, and admit its condition too."""
    for part in open_parts(state):
        with suppress(InputError):
            if isinstance(part.formula, Bind) and (opening := opened(part.formula, names, state.mark())):
                said = state.assertion(condition, opening.names)
                state.open(Kind.LET, opening, part.aim, move)
                state.admit(said)
                return True
    return False


def suppose(state: State, formula: Expression, move: Move) -> bool:
    """Assume the hypothesis of a part of the goal, the goal's negation, or what is assumed already."""
    if normal(formula) in map(normal, (*state.hypotheses, *conjuncts(all_of(*state.hypotheses)))):
        return True
    options = list(_suppositions(state))
    same = (option for option in options if normal(formula) == normal(option[0]))
    # The opposite of an inclusion or an equation may be said of one element.
    equivalent = (
        (hypothesis, goal, aim)
        for hypothesis, goal, aim in options
        if state.equivalent(
            formula, hypothesis, pointwise([hypothesis], state.defined) if goal == FALSE else ()
        )
    )
    for _, goal, aim in chain(same, equivalent):
        state.blocks.append(Block(Kind.ASSUME, goal, aim, hypothesis=formula, opener=move))
        return True
    restore = state.saved()
    if len(several := conjuncts(formula)) > 1 and all(suppose(state, one, move) for one in several):
        return True
    restore()
    return False


def _suppositions(state: State) -> Iterator[tuple[Expression, Expression, Expression]]:
    """Each thing that may be assumed here, with the goal that it leaves and what reaching that goal gives."""
    if (goal := state.top.goal) is None:
        return
    implications = [part for part in open_parts(state) if isinstance(part.formula, Apply)]
    for part in implications:
        assert isinstance(part.formula, Apply)
        hypothesis, conclusion = part.formula.arguments
        yield hypothesis, conclusion, part.aim
        for one in conjuncts(hypothesis) if len(conjuncts(hypothesis)) > 1 else ():
            yield (
                one,
                implies(all_of(*(other for other in conjuncts(hypothesis) if other != one)), conclusion),
                part.aim,
            )
    yield negation(goal), FALSE, goal
    for part in implications:
        assert isinstance(part.formula, Apply)
        hypothesis, conclusion = part.formula.arguments
        yield negation(conclusion), negation(hypothesis), part.aim
        yield negation(part.formula), FALSE, part.aim
    match meaning(goal, state.defined) or goal:
        case Apply(Op.OR, options):
            for one in options:
                yield negation(one), any_of(*(other for other in options if other != one)), goal
        case Apply(Op.AND, wanted):
            yield from ((negation(one), FALSE, one) for one in wanted)


def readable(state: State, formula: Formula | None) -> Expression | None:
    """A later formula of the proof, if it can be read here."""
    with suppress(InputError):
        return state.assertion(formula) if formula else None
    return None


def is_refuted(later: Sequence[Move]) -> bool:
    """Whether the lines after an assumption lead to a contradiction of their own."""
    pending = 0
    for move in later:
        pending += isinstance(move, Assume) - isinstance(move, Contradiction)
        if pending < 0:
            return True
    return False


def is_case(state: State, formula: Expression, later: Sequence[Move]) -> bool:
    """Whether an assumption is one of several that together cover every case."""
    others = [move.formula for move in later if isinstance(move, (Assume, Case))]
    if None in others or any(isinstance(move, Turn) and move.to == "similar" for move in later):
        return (
            any(normal(formula) in map(normal, options) for options in state.either_ors()) or None in others
        )
    earlier = [hypothesis for hypothesis, _ in state.top.cases]
    options = [*earlier, *filter(None, (readable(state, other) for other in others))]
    return bool(options) and state.small(any_of(formula, *options)) is not None


def later_conclusions(state: State, later: Sequence[Move]) -> Iterator[Expression]:
    """The later steps that a `let` or an `assume` here may be meant to prove, as in "Hence A ⊆ B"."""
    converses = {
        Apply(form.op, form.arguments[::-1])
        for part in open_parts(state)
        if isinstance(form := part.aim, Apply) and form.op in (Op.SUBSET, Op.IMPLIES)
    }
    for move in later:
        said = readable(state, move.formula) if isinstance(move, Step) and not move.cited else None
        if said and said not in converses and next(parts_of(said, state.reading(said)), None):
            yield said


def existence(state: State, move: Let) -> Expression:
    """That there are values for the names of a `take`."""
    assert move.condition is not None
    names = [name for group in move.names for name in group]
    first, _, rest = move.condition.text.partition(" and (")
    attempts = (
        [f"exists {first} : ({rest}" if rest else f"exists {first} : true"]
        if (leading := re.match(rf"\(?({NAME})", first)) and canonical(leading[1]) == names[0]
        else []
    )
    attempts += [
        f"exists {', '.join(names)} in {carrier.name} : {move.condition.text}"
        for carrier in state.claim.carriers
    ]
    attempts += [f"exists {', '.join(names)} : {move.condition.text}"]
    errors = []
    for text in attempts:
        try:
            found = state.read(reworded(move.condition, text), hiding=names)
        except InputError as error:
            errors.append(error)
            continue
        if isinstance(found, Bind) and len(found.variables) == len(names):
            return found
    raise (
        errors[0]
        if errors
        else InputError("the names have no range", move.place, "Write it as in `take a in A with P`.")
    )


def take(state: State, known: Known, names: Names, move: Move) -> bool:
    """Name what a line says to exist."""
    assert isinstance(known.formula, Bind)
    opening = opened(known.formula, names, state.mark())
    if not opening or [len(one.variables) for one in opening.ranges] != [
        len(one.variables) for one in known.formula.ranges
    ]:
        return False
    hypothesis = all_of(opening.condition, opening.body)
    block = state.open(Kind.WITNESS, Opening(opening.ranges, hypothesis, TRUE, opening.names), None, move)
    block.goal, block.existence = state.blocks[-2].goal, known
    return True


def name_witnesses(state: State, said: Expression, formula: Formula | None, move: Move) -> None:
    """After "y = f(a) for some a ∈ A" the proof may go on to speak of a."""
    if formula is None or said == state.top.goal:
        return
    for part in conjuncts(said):
        if not (isinstance(some := part, Bind) and some.binder is Binder.EXISTS):
            continue
        names = [_as_written(variable, formula) for variable in some.variables]
        if _may_name(state, names, some) and (known := state.small(some)):
            groups, rest = [], iter(names)
            for one in some.ranges:
                groups.append([next(rest) for _ in one.variables])
            if take(state, known, groups, move):
                name_witnesses(state, state.top.hypothesis, formula, move)


def _as_written(variable: Variable, formula: Formula) -> str:
    name = plain_name(variable)
    return name if name in formula.text else name.rstrip("'")


def _may_name(state: State, names: Sequence[str], some: Bind) -> bool:
    """A name may pass from an earlier witness to a new one, unless the earlier one serves."""
    witnesses = {name for block in state.blocks if block.kind is Kind.WITNESS for name in block.names}
    if any(name in state.outer_names or (name in state.names and name not in witnesses) for name in names):
        return False
    old = [state.names[name] for name in names if name in state.names]
    if [one.type for one in old] != [one.type for one in some.variables] or any(
        one in free_variables(some) for one in old
    ):
        return True
    return state.small(all_of(*instance(some, old))) is None
