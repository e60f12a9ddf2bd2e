"""The domain when none is given: on each axis the least of N, Z, Q and R that holds every set written.

A text whose meaning depends on the domain in any other way, as `{x : x > 0}` does, never gets this far.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

from setalg.errors import OutOfTime, Undecided
from setalg.kernel.logic import formulas as logic
from setalg.kernel.logic.budget import spend
from setalg.kernel.logic.terms import Sort
from setalg.kernel.lowering import conversion, regions
from setalg.kernel.lowering.environment import impossible
from setalg.kernel.lowering.lower import Lowering
from setalg.kernel.lowering.regions import Region
from setalg.kernel.reading.nodes import (
    Apply,
    Bind,
    Binder,
    Computed,
    Definition,
    Expression,
    Named,
)
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import parts, unfolded
from setalg.kernel.reading.types import NOTHING, SetType, coordinates, element_of, is_point
from setalg.kernel.values.domain import Domain

_COMPARED = (Op.EQUAL, Op.SUBSET, Op.PROPER_SUBSET, Op.SIZE, Op.FINITE, Op.COUNTABLE, Op.LEAST, Op.GREATEST)
_ON_THE_DOMAIN = (Op.ALGEBRA, Op.SIGMA, Op.CLOS, Op.DYNKIN, Op.MONOTONE, Op.UNIFORM, Op.BRANCH, Op.COMPLEMENT)


def _depth(node: Expression) -> int:
    """1 for a set of points, 2 for a class, and 0 for anything else."""
    of, depth = node.type, 0
    while isinstance(of, SetType):
        of, depth = of.element, depth + 1
    return depth if depth <= 2 and (is_point(of) or of == NOTHING) else 0


def _real_space(around: Expression) -> Expression:
    """ℝᵏ, where a set lies whose closure or measure is asked for."""
    lines = tuple(Apply(Op.REALS) for _ in coordinates(element_of(around.type)))
    return lines[0] if len(lines) == 1 else Apply(Op.PRODUCT, lines)


def _sets(
    node: Expression, defined: Mapping[str, Definition], around: tuple[Bind, ...]
) -> Iterator[Expression]:
    """The sets and classes in a node that X must hold. One under binders is joined over their variables."""
    spend()
    if isinstance(node, Named) and node.arguments:
        node = unfolded(node, defined)
    found: Iterable[Expression] = ()
    if isinstance(node, Apply) and node.op in (Op.CLOSURE, Op.INTERIOR):
        yield _real_space(node)
    elif isinstance(node, Computed) and node.function == "measure":
        yield from map(_real_space, filter(_depth, node.arguments))
    if isinstance(node, Computed):
        found = node.arguments
    elif isinstance(node, Apply) and node.op in _ON_THE_DOMAIN:
        found = node.arguments[:1]
    elif isinstance(node, Apply) and not around:
        is_member = node.op is Op.IN and _depth(node.arguments[0])
        found = node.arguments if node.op in _COMPARED or is_member else ()
    for one in filter(_depth, found):
        for binder in reversed(around):
            one = Bind(
                Binder.SET,
                binder.ranges,
                binder.condition,
                Apply(Op.BIG_UNION, (one,)) if _depth(one) > 1 else one,
            )
        yield one
    if not (isinstance(node, Apply) and node.op is Op.LIST and _depth(node) == 1):
        for part in parts(node):
            yield from _sets(part, defined, (*around, node) if isinstance(node, Bind) else around)


def written(
    node: Expression, defined: Mapping[str, Definition], lowering: Lowering
) -> list[tuple[Region, Expression]]:
    """The sets that an expression speaks of, with the parameters of a class left free."""
    found = []
    for one in [*filter(_depth, [node]), *_sets(node, defined, ())]:
        try:
            listed = conversion.regions_in(lowering.closed_meaning(one))
        except OutOfTime:
            raise
        except Undecided:
            continue
        found += [(region, one) for region in ([regions.EMPTY] if listed == [] else listed or [])]
    return found


def least_domain(sets: Iterable[Region]) -> Domain | None:
    """None if no set is written at all, or if they differ in kind."""
    every = list(sets)
    found = [region for region in every if region.axes]
    if not every or not regions.alike(found):
        return None
    axes = regions.common_axes(found) or (Sort.Z,)
    signs = [
        logic.le(0, variable.term)
        for at, variable in enumerate(regions.placeholders(axes))
        if axes[at] is Sort.Z and found and all(_is_natural(region, at) for region in found)
    ]
    return conversion.domain_of(Region(axes, logic.all_of([regions.space(axes).formula, *signs])))


def _is_natural(region: Region, at: int) -> bool:
    return impossible(logic.all_of([region.formula, logic.lt(regions.placeholders(region.axes)[at].term, 0)]))


def sticks_out(region: Region, universe: Region) -> bool:
    """Whether a set of X's kind of points may have one outside X."""
    return regions.alike([region, universe]) and not impossible(
        regions.difference(region, [universe]).formula
    )
