"""Sets made of others: the Boolean operations, products and power sets."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import combinations

from setalg import limits
from setalg.kernel.logic.formulas import FALSE, TRUE, all_of, negate
from setalg.kernel.lowering import regions
from setalg.kernel.lowering.environment import Env
from setalg.kernel.lowering.meanings import (
    AllSubsets,
    Collection,
    Meaning,
    Member,
    NotConcrete,
    error,
    written,
)
from setalg.kernel.lowering.regions import Region
from setalg.kernel.lowering.sets import (
    SPELLED_OUT,
    belongs,
    collected,
    distinct,
    is_unlisted,
    members,
    only_subsets,
    renamed,
    written_out,
)
from setalg.kernel.reading.nodes import Expression
from setalg.kernel.reading.operators import Op


def _filtered(meaning: Meaning, other: Meaning, keep: bool, env: Env, node: Expression) -> list[Member]:
    kept = []
    for member in members(meaning, env, node):
        member, inner = renamed(member, env)
        shared = belongs(member.value, other, inner, node)
        kept.append(
            Member(
                member.parameters, all_of([member.guard, shared if keep else negate(shared)]), member.value
            )
        )
    return kept


def combined(op: Op, operands: Sequence[Meaning], env: Env, node: Expression) -> Meaning:
    """The union, intersection, difference or symmetric difference."""
    sets = [one for one in operands if isinstance(one, Region)]
    if len(sets) == len(operands) and regions.alike(sets):
        if op is Op.DIFFERENCE:
            return regions.difference(sets[0], sets[1:])
        if op is Op.INTERSECTION and sets[-1] is env.context.universe and sets[1:]:
            return regions.cut(regions.intersection(sets[:-1]), sets[-1])
        others = {Op.UNION: regions.union, Op.INTERSECTION: regions.intersection}
        return others.get(op, regions.symmetric_difference)(sets)
    operands = [written_out(one, env) for one in operands]
    if op is Op.UNION:
        pieces = (one.members if isinstance(one, Collection) else members(one, env, node) for one in operands)
        return Collection(tuple(member for piece in pieces for member in piece))
    return reduce(lambda left, right: _combined_pair(op, left, right, env, node), operands)


def _combined_pair(op: Op, left: Meaning, right: Meaning, env: Env, node: Expression) -> Meaning:
    one, other = only_subsets(left), only_subsets(right)
    if op is Op.INTERSECTION and one and other and regions.alike([one.within, other.within]):
        within = regions.intersection([one.within, other.within])
        return Collection(
            (AllSubsets(within, all_of([one.sizes, other.sizes]), one.infinite and other.infinite),)
        )
    if op is Op.INTERSECTION and is_unlisted(left):
        left, right = right, left
    more = _filtered(right, left, False, env, node) if op is Op.SYMMETRIC_DIFFERENCE else []
    kept = [*_filtered(left, right, op is Op.INTERSECTION, env, node), *more]
    return collected([member for member in kept if member.guard != FALSE], env)


def product(factors: Sequence[Meaning], env: Env, node: Expression) -> Meaning:
    sets = [one for one in factors if isinstance(one, Region)]
    if len(sets) == len(factors):
        if sum(len(one.axes) for one in sets) > limits.DIMENSION:
            raise error(node, f"the dimension is past the limit of {limits.DIMENSION}")
        return regions.product(sets)
    found = [Member((), TRUE, ())]
    for factor in factors:
        found = [
            Member(
                (*first.parameters, *last.parameters),
                all_of([first.guard, last.guard]),
                flat_tuple([first.value, last.value]),
            )
            for first in found
            for last, _ in (
                renamed(one, env.using(first.parameters))
                for one in members(factor, env.using(first.parameters), node)
            )
        ]
    return collected(found, env)


def flat_tuple(values: Iterable[Meaning]) -> Meaning:
    return tuple(part for value in values for part in (value if isinstance(value, tuple) else (value,)))


def power_set(meaning: Meaning, env: Env, node: Expression) -> Collection:
    if isinstance(meaning, Region):
        return Collection((AllSubsets(meaning, TRUE, True),))
    elements = [Member((), TRUE, value) for value in distinct(meaning, env, node)]
    if len(elements) > SPELLED_OUT:
        raise NotConcrete(
            f"the subsets in {written(node)} are written out for {SPELLED_OUT} elements at most"
        )
    subsets = (one for count in range(len(elements) + 1) for one in combinations(elements, count))
    return Collection(tuple(Member((), TRUE, collected(one, env)) for one in subsets))
