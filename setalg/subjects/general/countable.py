"""Showing that a set is in a family that is closed under countable operations, by finding the sequence."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

from setalg.kernel.reading.nodes import EMPTY, TRUE, Apply, Bind, Binder, Expression, Range, Variable
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import free_variables, map_parts, parts, unfolded, walk
from setalg.kernel.reading.types import INTEGER
from setalg.kernel.rules.general.axioms import GENERATED
from setalg.kernel.rules.general.building import (
    NATURALS,
    all_fit,
    all_of,
    applies,
    call,
    equal,
    function_of,
    instance,
    member,
    ranging,
    set_of,
)
from setalg.kernel.rules.general.instances import Cases, Instance, Rearrangement, Step
from setalg.kernel.rules.general.rearranging import LEMMAS
from setalg.kernel.rules.general.unfolding import COUNTABLE_CLOSURES
from setalg.subjects.general.branch import Branch
from setalg.subjects.general.closure import Operation, operation_of, outsiders
from setalg.subjects.general.laws import leaves

_COUNTABLE = (Op.BIG_UNION, Op.BIG_INTERSECTION, Op.LIMSUP, Op.LIMINF)


def countable_steps(branch: Branch) -> Iterator[tuple[Step, Expression]]:
    """Steps that write a set as a countable union or its complement, each with that set."""
    complements = {
        branch.class_of(found[0]): found[1]
        for atom, truth in branch.atoms.items()
        if truth and (found := operation_of(atom, branch)) and len(found[1].formula.variables) == 1
    }
    for atom, truth in branch.atoms.items():
        match atom:
            case Bind(Binder.FORALL, (Range(_, Apply(Op.FUNCTIONS, (source, family))),), _, Apply(Op.IN)):
                for wanted in outsiders(family, branch) if truth and source == NATURALS else ():
                    steps = _as_union(wanted, family, atom, complements.get(branch.class_of(family)), branch)
                    yield from ((step, wanted) for step in steps)


def rearrangements(branch: Branch) -> Iterator[tuple[Step, Expression]]:
    """Steps from closure under one countable operation to another, each with the atom that denies the other."""
    closures = [atom for atom in branch.atoms if isinstance(atom, Apply) and atom.op in COUNTABLE_CLOSURES]
    granted = {(one.op, branch.class_of(*one.arguments)) for one in closures if branch.atoms[one]}
    for atom, (way, lemma) in product(closures, LEMMAS.items()):
        (family,) = atom.arguments
        has = {op for op, own in granted if own == branch.class_of(family)}
        # Increasing unions may in turn follow from whatever else the family has.
        within_reach = lemma.given in has or (
            has and lemma.wanted is Op.CLOSED_UNDER_DECREASING_INTERSECTIONS
        )
        if not branch.atoms[atom] and atom.op is lemma.wanted and within_reach:
            yield Rearrangement(family, way), atom


def singleton_steps(branch: Branch) -> Iterator[tuple[Step, Expression]]:
    """Where singletons generate a family: steps that write a set or its complement as a union of them."""
    for atom, truth in branch.atoms.items():
        match atom:
            case Bind(Binder.FORALL, _, Apply(Op.FINITE | Op.COUNTABLE), Apply(Op.IN, (_, family))) if truth:
                if not (applies(family, *GENERATED) and _has_singletons(parts(family)[0], branch)):
                    continue
                for wanted in branch.members(family, inside=False):
                    for one in (wanted, call(Op.COMPLEMENT, wanted, parts(family)[1])):
                        each, x = ranging(one)
                        singletons = set_of([each], call(Op.LIST, x))
                        if not branch.age.get(wanted) and all_fit([singletons], atom.variables):
                            yield Instance(atom, (singletons,)), wanted
                            yield Cases(equal(call(Op.BIG_UNION, singletons), one)), wanted


def _has_singletons(generators: Expression, branch: Branch) -> bool:
    nodes = walk(unfolded(generators, branch.ground.defined))
    return any(isinstance(node, Bind) and applies(node.body, Op.LIST) for node in nodes)


def _as_union(
    wanted: Expression, family: Expression, rule: Bind, complement: Operation | None, branch: Branch
) -> Iterator[Step]:
    if len(pieces := list(leaves(wanted, branch.ground.defined))) > 1:
        yield from (Cases(member(piece, family)) for piece in pieces if any(map(as_sequence, walk(piece))))
        return
    for node in walk(wanted):
        if (found := as_sequence(node)) and free_variables(node) <= free_variables(wanted):
            each, admitted, term, is_union = found
            if (inverted := not is_union and complement is not None) and complement is not None:
                term = parts(instance(complement.formula, [_replaced(wanted, node, term)])[1])[0]
            else:
                term = _replaced(wanted, node, term)
            sequence = function_of(each, term if admitted == TRUE else call(Op.IF, admitted, term, EMPTY))
            if all_fit([sequence], rule.variables):
                yield Instance(rule, (sequence,))
                made = parts(instance(rule, [sequence])[1])[0]
                if inverted and complement is not None:
                    yield Instance(complement.formula, (made,))
                    made = parts(instance(complement.formula, [made])[1])[0]
                yield Cases(equal(made, wanted))
            return


def as_sequence(node: Expression, *beside: Variable) -> tuple[Range, Expression, Expression, bool] | None:
    """For a countable union or intersection: a range over ℕ, where it has a term, the term, and which of the two."""
    match node:
        case Apply(op, (Bind(Binder.SET, (own,), condition, body) as builder, *_)) if op in _COUNTABLE:
            if [variable.type for variable in own.variables] != [INTEGER] or _is_made(body):
                return None
            (index,), (each, k) = own.variables, ranging(NATURALS, node, *own.variables, *beside, name="k")
            if op in (Op.LIMSUP, Op.LIMINF):
                later = set_of([own], body, all_of(condition, call(Op.AT_MOST, k, index)))
                union = call(Op.BIG_UNION, later)
                return (
                    each,
                    TRUE,
                    union if op is Op.LIMSUP else call(Op.BIG_INTERSECTION, later, union),
                    op is Op.LIMINF,
                )
            admitted, term = instance(builder, [k])
            return each, TRUE if admitted == member(k, NATURALS) else admitted, term, op is Op.BIG_UNION
    return None


def _is_made(term: Expression) -> bool:
    return isinstance(term, Apply) and term.op is Op.VALUE and isinstance(term.arguments[0], Bind)


def _replaced(node: Expression, old: Expression, new: Expression) -> Expression:
    return new if node == old else map_parts(node, lambda part: _replaced(part, old, new))
