"""What is only notation, so that to spell it out does not count towards the size of a step."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence

from setalg.kernel.reading.nodes import EMPTY, TRUE, Apply, Bind, Definition, Expression, Named, Variable
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import unfolded
from setalg.kernel.reading.types import SetType
from setalg.kernel.rules.general.building import applies, member, subset
from setalg.kernel.rules.general.unfolding import meaning
from setalg.subjects.proofs.goals import atoms, outside_binders

_SHORT_LIST = 4
_WRITTEN_OUT = (Op.LIST, Op.OPEN, Op.CLOSED, Op.LEFT_OPEN, Op.RIGHT_OPEN, Op.POWER_SET)


def implicit_atoms(formulas: Sequence[Expression], defined: Mapping[str, Definition]) -> list[Expression]:
    """The atoms that count as written in the formulas, such as x ∈ Aᶜ in x ∈ Aᶜ ∩ B."""
    written = list(dict.fromkeys(atom for formula in formulas for atom in atoms(formula)))
    elements = dict.fromkeys(
        atom.arguments[0] for atom in written if isinstance(atom, Apply) and atom.op is Op.IN
    )
    every = dict.fromkeys(written)
    for atom in (pending := [*written]):
        new = [one for one in _within(atom, list(elements), defined) if one not in every]
        every.update(dict.fromkeys(new))
        pending += new
    return list(every)[len(written) :]


def pointwise(formulas: Iterable[Expression], defined: Mapping[str, Definition]) -> list[Expression]:
    """What the inclusions and equations in the formulas say of each element, as `forall x in S : x ∈ T`."""
    found: list[Expression] = []
    for atom in (atom for formula in formulas for atom in atoms(formula)):
        if applies(atom, Op.SUBSET, Op.EQUAL) or isinstance(atom, Named):
            spelled = meaning(atom, defined) or TRUE
            found += [spelled] if applies(atom, Op.SUBSET) else pointwise([spelled], defined)
    return found


def _within(
    atom: Expression, elements: Sequence[Expression], defined: Mapping[str, Definition]
) -> Iterator[Expression]:
    for node in outside_binders(atom):
        if isinstance(node, Apply) and node.op is Op.LIST and len(node.arguments) <= _SHORT_LIST:
            yield from (member(item, node) for item in node.arguments)
    match atom:
        case Named():
            yield from (one for one in atoms(unfolded(atom, defined)) if not isinstance(one, Bind))
        case Apply(Op.EQUAL, (left, right)) if EMPTY in (left, right):
            empty = right if left == EMPTY else left
            yield from (member(one, empty) for one in elements if SetType(one.type) == empty.type)
        case Apply(Op.SUBSET, (Apply(Op.LIST), _)):
            yield from pointwise([atom], defined)
        case Apply(Op.EQUAL, (left, right)):
            yield from (
                subset(*sides) for sides in ((left, right), (right, left)) if applies(sides[0], Op.LIST)
            )
        case Apply(Op.PROPER_SUBSET) | Apply(Op.IN) if spelled := meaning(atom, defined):
            inner = (one for one in atoms(spelled) if not isinstance(one, Bind))
            is_verbatim = atom.op is Op.PROPER_SUBSET or isinstance(
                unfolded(atom.arguments[1], defined), Bind
            )
            yield from (one for one in inner if is_verbatim or _is_notation(one, defined))


def _is_notation(atom: Expression, defined: Mapping[str, Definition]) -> bool:
    """Whether an atom is only another way to write its meaning, as S ∈ P(A) is for S ⊆ A."""
    match atom:
        case Apply(Op.DIVIDES | Op.EVEN | Op.ODD):
            return True
        case Apply(Op.IN, (_, Apply(Op.COMPLEMENT, (inner, _)))):
            return isinstance(inner, (Variable, Named))
        case Apply(Op.IN, (_, of)):
            return isinstance(form := unfolded(of, defined), Bind) or applies(form, *_WRITTEN_OUT)
        case Apply(Op.SUBSET, (inner, outer)):
            return inner == outer or applies(inner, Op.LIST)
    return False
