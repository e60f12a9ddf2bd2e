"""Properties of sets and families that a step may use without saying so. Each is proved before it is used."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import product

from setalg.kernel.reading.nodes import EMPTY, Apply, Bind, Binder, Carrier, Expression
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import conjuncts, parts, unfolded, walk
from setalg.kernel.rules.general.building import (
    all_of,
    applies,
    call,
    equal,
    forall,
    implies,
    member,
    ranging,
    subset,
)
from setalg.subjects.proofs.context import Known
from setalg.subjects.proofs.goals import BOOLEAN, atoms
from setalg.subjects.proofs.state import State
from setalg.subjects.proofs.work import NEAR_LINES


def properties(state: State, step: Expression) -> list[Known]:
    """Those that may serve this step."""
    said = [step, *(line.formula for line in state.known[-NEAR_LINES:])]
    hypotheses = state.hypotheses[-NEAR_LINES:]
    wanted = dict.fromkeys(
        [
            *_of_generated(state, step, said),
            *_of_sequences(step),
            *_of_bounds(state, step),
            *_of_complements([*said, *hypotheses]),
        ]
    )
    return list(filter(None, (state.derived(one, [], small=False) for one in wanted)))


def _of_generated(state: State, step: Expression, said: Sequence[Expression]) -> Iterator[Expression]:
    """An algebra is also closed under ∩, \\ and △, and holds ∅, though its axioms do not say so."""
    written = [
        side for one in said for atom in atoms(one) if isinstance(atom, Apply) for side in atom.arguments
    ]
    for atom in atoms(step):
        match atom:
            case Apply(Op.IN, (element, family)) if _is_generated(unfolded(family, state.defined)):
                yield from (
                    implies(all_of(*(member(part, family) for part in one.arguments)), member(one, family))
                    for one in written
                    if isinstance(one, Apply)
                    and (one == EMPTY or (one.op in BOOLEAN and one.type == element.type))
                )


def _is_generated(family: Expression) -> bool:
    return isinstance(family, Apply) and family.op in (Op.ALGEBRA, Op.SIGMA) and len(family.arguments) == 2


def _of_sequences(step: Expression) -> Iterator[Expression]:
    """Closure under countable unions speaks of all sequences, and so of the one whose union the step has."""
    for atom in atoms(step):
        match atom:
            case Apply(Op.IN, (Apply(Op.BIG_UNION, (Bind(Binder.SET) as terms,)), family)):
                yield implies(forall(terms.ranges, member(terms.body, family), terms.condition), atom)


def _of_bounds(state: State, step: Expression) -> Iterator[Expression]:
    """S ⊆ T ∩ U is S ⊆ T and S ⊆ U, and likewise for a union on the left, once the proof has shown each part."""
    match step:
        case Apply(Op.SUBSET, (inner, outer)):
            unions, meets = (
                parts(side) if applies(side, op) else [side]
                for side, op in ((inner, Op.UNION), (outer, Op.INTERSECTION))
            )
            shown = {one for line in state.known for one in conjuncts(line.formula)} - {
                *conjuncts(all_of(*state.hypotheses))
            }
            for lefts, rights in ((unions, [outer]), ([inner], meets)):
                if shown.issuperset(each := [subset(*sides) for sides in product(lefts, rights)]):
                    yield implies(all_of(*each), step)


def _of_complements(said: Sequence[Expression]) -> Iterator[Expression]:
    """X \\ S is another way to write the complement of S."""
    for node in (node for one in said for node in walk(one)):
        match node:
            case Apply(Op.DIFFERENCE, (Carrier() as whole, _)):
                each, part = ranging(call(Op.POWER_SET, whole), name="S")
                yield forall(
                    [each], equal(call(Op.DIFFERENCE, whole, part), call(Op.COMPLEMENT, part, whole))
                )
