"""Operations on classes as they are written, and the sets that a class gives: its union and its limits."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations

from setalg.errors import Undecided
from setalg.kernel.logic import formulas as logic
from setalg.kernel.logic.budget import attempt, spend
from setalg.kernel.logic.formulas import TRUE, Exists, Formula, all_of, any_of, negate
from setalg.kernel.logic.terms import Sort, Var
from setalg.kernel.values.finite import solutions
from setalg.kernel.values.hypotheses import SIZE
from setalg.language.meaning import regions
from setalg.language.meaning.environment import AllSubsets, Env, Member, Sets
from setalg.language.meaning.regions import Coordinates, Region
from setalg.language.meaning.risks import example
from setalg.language.syntax import Node

_SPELLED_OUT = 12
"""The most points of a set whose subsets are written out one by one."""


def members(sets: Sets, node: Node) -> list[Member]:
    """The class as parametrised pieces."""
    return [
        one
        for member in sets.members
        for one in ([member] if isinstance(member, Member) else _each(member, node))
    ]


def points_of(region: Region, most: int) -> list[Coordinates] | None:
    """The points of a region that has no parameter, if they are plainly at most `most`."""
    variables = regions.placeholders(region.axes)
    if not logic.free_variables(region.formula) <= set(variables):
        return None
    found = attempt(lambda: solutions(region.formula, variables, most))
    return None if found is None else [regions.decoded(point, region.axes) for point in found]


def _each(subsets: AllSubsets, node: Node) -> list[Member]:
    points = points_of(subsets.within, _SPELLED_OUT)
    if points is None:
        raise Undecided(
            f"{node.written} ranges over arbitrary subsets. Of these only the size may be asked, "
            f"unless they are subsets of at most {_SPELLED_OUT} points"
        )
    known = [axis for axis in subsets.within.axes if isinstance(axis, regions.Names)]
    sizes = [size for size in range(len(points) + 1) if logic.holds(subsets.sizes, {SIZE: size})]
    chosen = (subset for size in sizes for subset in combinations(points, size))
    return [
        Member((), TRUE, regions.listing(subset, known) if subset else regions.EMPTY) for subset in chosen
    ]


def renamed(member: Member, env: Env) -> tuple[Member, Env]:
    """The member with parameters unlike every variable in use."""
    spend()
    parameters: list[Var] = []
    for parameter in member.parameters:
        variable, env = env.fresh(parameter.name, parameter.sort)
        parameters.append(variable)
    if tuple(parameters) == member.parameters:
        return member, env
    values = {old: new.term for old, new in zip(member.parameters, parameters, strict=True)}
    region = Region(member.region.axes, logic.substitute(member.region.formula, values))
    return Member(tuple(parameters), logic.substitute(member.guard, values), region), env


def cut(region: Region, env: Env) -> Region:
    """The part of a region in X, if it is a set of X's kind of points."""
    universe = env.reader.universe
    if universe is None or [isinstance(axis, Sort) for axis in universe.axes] != [
        isinstance(axis, Sort) for axis in region.axes
    ]:
        return region
    return regions.intersection([region, universe])


def included(left: Region, right: Region, env: Env) -> Formula:
    """The condition that left ⊆ right."""
    if not left.axes:
        return TRUE
    if (points := points_of(left, _SPELLED_OUT)) is not None:
        return all_of(regions.contains(right, point) for point in points)
    variables, point, _ = env.fresh_point([f"t{at + 1}" for at in range(len(left.axes))], left.axes)
    return negate(
        logic.exists(
            variables, all_of([regions.contains(left, point), negate(regions.contains(right, point))])
        )
    )


def same(left: Region, right: Region, env: Env) -> Formula:
    """The condition that two sets have the same points in X."""
    return all_of([included(cut(left, env), right, env), included(cut(right, env), left, env)])


def belongs(region: Region, sets: Sets, env: Env, node: Node) -> Formula:
    """The condition that the set is a member of the class."""
    cases = []
    for member in members(sets, node):
        member, inner = renamed(member, env)
        cases.append(
            logic.exists(member.parameters, all_of([member.guard, same(region, member.region, inner)]))
        )
    return any_of(cases)


def _filtered(sets: Sets, other: Sets, keep: bool, env: Env, node: Node) -> list[Member]:
    kept = []
    for member in members(sets, node):
        member, inner = renamed(member, env)
        shared = belongs(member.region, other, inner, node)
        kept.append(
            Member(
                member.parameters, all_of([member.guard, shared if keep else negate(shared)]), member.region
            )
        )
    return kept


def combine(operator: str, operands: Sequence[Sets], env: Env, node: Node) -> Sets:
    if operator == "∪":
        return Sets(tuple(member for sets in operands for member in sets.members))
    result = operands[0]
    for other in operands[1:]:
        more = _filtered(other, result, False, env, node) if operator == "△" else []
        result = Sets((*_filtered(result, other, operator == "∩", env, node), *more))
    return result


def union(sets: Sets, env: Env, node: Node) -> Region:
    parts = [
        Region(
            member.region.axes, logic.exists(member.parameters, all_of([member.guard, member.region.formula]))
        )
        for member in members(sets, node)
    ]
    return regions.union(parts) if parts else regions.EMPTY


def _complements(sets: Sets, env: Env, node: Node) -> tuple[Region, Sets]:
    """A set that holds X and every member, and the complements of the members in it."""
    pieces = members(sets, node)
    axes = regions.common_axes([member.region for member in pieces])
    universe = env.reader.universe
    if axes and (universe is None or len(universe.axes) != len(axes)):
        whole = regions.product([regions.whole_axis(axis) for axis in axes])
    else:
        whole = regions.union(
            [
                env.universe(node),
                *(regions.product([regions.whole_axis(axis) for axis in axes]) for _ in axes[:1]),
            ]
        )
    return whole, Sets(
        tuple(Member(one.parameters, one.guard, regions.difference(whole, [one.region])) for one in pieces)
    )


def intersection(sets: Sets, env: Env, node: Node) -> Region:
    whole, complements = _complements(sets, env, node)
    return regions.difference(whole, [union(complements, env, node)])


def limsup(sets: Sets, env: Env, node: Node) -> Region:
    """The points that lie in the n-th set for arbitrarily large n. The pieces of a class share one index."""
    parts = []
    for member in members(sets, node):
        if [parameter.sort for parameter in member.parameters] != [Sort.Z]:
            hint = "Write it as in { [0, 1/n] : n in N+ }."
            raise node.error(f"{node.text} needs a sequence: a class with one parameter, in N", hint)
        (index,) = member.parameters
        _require_endless(member.guard, index, node)
        body = all_of([member.guard, member.region.formula])
        parts.append(
            Region(member.region.axes, Exists(index, body, often=True) if member.region.axes else body)
        )
    if not parts:
        raise node.error(f"{node.text} needs a sequence, and this class is empty")
    return regions.union(parts)


def _require_endless(guard: Formula, index: Var, node: Node) -> None:
    """A linear guard that holds beyond the square of its constants holds arbitrarily far out."""
    numbers = [value for term in logic.terms_of(guard) for _, value in term.parts]
    numbers += [
        max(point[0] for point in atom.points) for atom in logic.atoms(guard) if isinstance(atom, logic.Among)
    ]
    far = (2 + sum(max(number, -number) for number in numbers)) ** 2
    if logic.is_linear(guard) and example(all_of([guard, logic.lt(far, index.term)])) is None:
        raise node.error(
            f"{node.text} needs a sequence that goes on for ever", f"Let {index.name} range over N."
        )


def liminf(sets: Sets, env: Env, node: Node) -> Region:
    whole, complements = _complements(sets, env, node)
    return regions.difference(whole, [limsup(complements, env, node)])
