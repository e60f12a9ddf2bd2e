"""The domain when none is given: on each axis the least of N, Z, Q and R that holds every set written.

A text whose meaning depends on the domain in any other way, as `{x : x > 0}` does, never gets this far.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from setalg.kernel.logic import formulas as logic
from setalg.kernel.logic.formulas import Formula, all_of
from setalg.kernel.logic.terms import Sort
from setalg.kernel.values.domain import Axis, Domain
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.language.meaning import regions
from setalg.language.meaning.cutting import domain_of
from setalg.language.meaning.environment import Meaning, Member, Sets
from setalg.language.meaning.regions import Region
from setalg.language.meaning.risks import example, weakened
from setalg.language.syntax import Node

STAND_IN = Hypotheses(Domain((Axis(Sort.Z),)), ())
"""What a class reads as while the domain is being inferred."""


def _regions(meaning: Meaning) -> Iterator[Region]:
    """The sets in a meaning, with the parameters of a class left free."""
    if isinstance(meaning, Region):
        yield meaning
    elif isinstance(meaning, Sets):
        for member in meaning.members:
            if isinstance(member, Member):
                yield Region(member.region.axes, all_of([member.guard, member.region.formula]))
            else:
                yield member.within


def _possible(formula: Formula) -> bool:
    """Whether the formula may have a solution."""
    return example(weakened(formula)) is not None


def least_domain(written: Sequence[tuple[Meaning, Node]]) -> Domain | None:
    """None if no set is written at all."""
    found = [(region, node) for meaning, node in written for region in _regions(meaning) if region.axes]
    for region, node in found:
        if len(region.axes) != len(found[0][0].axes):
            raise node.error(
                "the domain is not given, and the sets differ in dimension", "Give one, as in X = N or -X N."
            )
    if not found:
        return STAND_IN.domain if written else None
    axes = regions.common_axes([region for region, _ in found])
    signs = [
        logic.le(0, variable.term)
        for at, variable in enumerate(regions.placeholders(axes))
        if axes[at] is Sort.Z
        and not any(
            _possible(all_of([region.formula, logic.lt(regions.placeholders(region.axes)[at].term, 0)]))
            for region, _ in found
        )
    ]
    whole = regions.product([regions.whole_axis(axis) for axis in axes])
    return domain_of(Region(axes, all_of([whole.formula, *signs])))


def require_inside(meaning: Meaning, universe: Region, node: Node) -> None:
    """A later text may not be cut to a domain that was inferred from earlier ones."""
    for region in _regions(meaning):
        if len(region.axes) == len(universe.axes) and _possible(
            regions.difference(region, [universe]).formula
        ):
            raise node.error(
                f"{node.written} does not lie in the domain that the other sets suggest",
                "Give X, as in X = Z or -X Z.",
            )
