"""The sets that a class gives: its union, its intersection, and the limits of a sequence."""

from __future__ import annotations

from collections.abc import Sequence

from setalg.kernel.logic import formulas as logic
from setalg.kernel.logic.formulas import TRUE, Exists, Formula, all_of, any_of, negate
from setalg.kernel.logic.rays import eventually, period
from setalg.kernel.logic.solver import impossible
from setalg.kernel.logic.terms import Sort, Var
from setalg.kernel.lowering import combining, regions, sets
from setalg.kernel.lowering.environment import Env, as_formula, require_closed
from setalg.kernel.lowering.meanings import Meaning, Member, error
from setalg.kernel.lowering.regions import Region
from setalg.kernel.reading.nodes import Apply
from setalg.kernel.reading.operators import Op
from setalg.kernel.values.questions import Sentence

Pieces = Sequence[tuple[Member, Region]]


def of_class(node: Apply, values: Sequence[Meaning], env: Env) -> Meaning:
    """⋃, ⋂, limsup or liminf."""
    whole = sets.only_subsets(values[0])
    if node.op is Op.BIG_UNION and whole and whole.sizes == TRUE:
        return whole.within
    found = sets.members(values[0], env, node)
    parts = [one.value for one in found if isinstance(one.value, Region)]
    if len(parts) < len(found) or not regions.alike(parts):
        return _of_any_sets(node, values, env)
    # Each operation commutes with cutting to X, and its formula is simpler with the cut outside.
    uncut = [region.uncut[0] for region in parts if region.uncut]
    universe = env.context.universe if parts and len(uncut) == len(parts) else None
    pieces = list(zip(found, uncut if universe else parts, strict=True))
    if node.op in (Op.LIMSUP, Op.LIMINF):
        _require_sequence(found, env, node)
    result = (
        _joined(pieces, node.op is Op.LIMSUP) if node.op in (Op.BIG_UNION, Op.LIMSUP) else _met(pieces, node)
    )
    result = regions.cut(result, universe) if universe else result
    if node.op is Op.BIG_INTERSECTION and not _is_inhabited(found):
        some = any_of(logic.exists(one.parameters, one.guard) for one in found)
        return sets.merged([(some, result), (negate(some), values[1])], env, node)
    return result


def _of_any_sets(node: Apply, values: Sequence[Meaning], env: Env) -> Meaning:
    if node.op not in (Op.BIG_UNION, Op.BIG_INTERSECTION):
        raise error(node, f"{node.op} needs a sequence of sets of points")
    listed = sets.distinct(values[0], env, node)
    if not listed:
        return regions.EMPTY if node.op is Op.BIG_UNION else values[1]
    return combining.combined(Op.UNION if node.op is Op.BIG_UNION else Op.INTERSECTION, listed, env, node)


def _joined(pieces: Pieces, often: bool) -> Region:
    """The points in some member, or with `often` in members of arbitrarily large index."""
    parts = []
    for member, region in pieces:
        body = all_of([member.guard, region.formula])
        if region.axes:
            bound = member.parameters
            parts.append(
                Region(
                    region.axes, Exists(bound[0], body, often=True) if often else logic.exists(bound, body)
                )
            )
    return regions.union(parts) if parts else regions.EMPTY


def _met(pieces: Pieces, node: Apply) -> Region:
    """The points in every member, or for liminf in all but finitely many."""
    space = regions.space(regions.common_axes([region for _, region in pieces]))
    missing = [(member, regions.difference(space, [region])) for member, region in pieces]
    return regions.difference(space, [_joined(missing, node.op is Op.LIMINF)])


def _is_inhabited(found: Sequence[Member]) -> bool:
    """Whether the class is shown to have a member, whatever the variables around it are."""

    def has_solution(member: Member) -> bool:
        if not logic.free_variables(member.guard) <= set(member.parameters):
            return False
        return member.guard == TRUE or (logic.is_linear(member.guard) and not impossible(member.guard))

    return any(map(has_solution, found))


def _require_sequence(found: Sequence[Member], env: Env, node: Apply) -> None:
    if not found:
        raise error(node, f"{node.op} needs a sequence, and this class is empty")
    trouble = f"{node.op} needs a sequence that goes on for ever"
    for member in found:
        if [parameter.sort for parameter in member.parameters] != [Sort.Z]:
            hint = "Write it as in { [0, 1/n] : n in N+ }."
            raise error(node, f"{node.op} needs a sequence: a class with one parameter, in N", hint)
        if not _is_endless(member.guard, member.parameters[0], env, node):
            hint = f"Let {member.parameters[0].name} range over N."
            raise error(node, trouble, hint)
        env.risk(all_of([_where_it_occurs(member), _where_it_ends(member)]), node, trouble)
    env.risk(negate(any_of(map(_where_it_occurs, found))), node, f"{node.op} needs a class that is not empty")


def _where_it_occurs(member: Member) -> Formula:
    """The conditions of a sequence that do not mention its index."""
    parts = logic.conjuncts(member.guard)
    return all_of(part for part in parts if logic.free_variables(part).isdisjoint(member.parameters))


def _where_it_ends(member: Member) -> Formula:
    """The values of the outer variables at which a linear guard ends up false along every class of residues."""
    (index,) = member.parameters
    own = all_of(part for part in logic.conjuncts(member.guard) if index in logic.free_variables(part))
    if logic.free_variables(own) <= {index}:
        return logic.FALSE
    late = eventually(own, {index: 1})
    return negate(any_of(logic.substitute(late, {index: residue}) for residue in range(period(late))))


def _is_endless(guard: Formula, index: Var, env: Env, node: Apply) -> bool:
    """Whether the guard holds at arbitrarily large integers.

    Beyond the square of its constants a linear guard is periodic. Any other takes a decision.
    """
    if not logic.is_linear(guard):
        require_closed(logic.free_variables(guard) - {index}, node)
        endless = env.context.computed(Sentence(Exists(index, guard, often=True)))
        return as_formula(endless, node) == TRUE
    numbers = [value for term in logic.terms_of(guard) for _, value in term.parts]
    numbers += [
        max(point[0] for point in atom.points) for atom in logic.atoms(guard) if isinstance(atom, logic.Among)
    ]
    far = (2 + sum(max(number, -number) for number in numbers)) ** 2
    return not impossible(all_of([guard, logic.lt(far, index.term)]))
