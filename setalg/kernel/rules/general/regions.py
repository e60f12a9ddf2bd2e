"""The Venn diagram of some sets, with a size for each region.

Region r, for 0 < r < 2^k, holds the points that lie in just those of the k sets whose bits are set in r.
A Boolean combination of the sets is a union of regions, written as a bit set of their numbers.
"""

from __future__ import annotations

import operator
from collections.abc import Mapping, Sequence
from functools import reduce

from setalg.kernel.facts import require
from setalg.kernel.logic import budget
from setalg.kernel.reading.nodes import Apply, Definition, Expression
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import unfolded
from setalg.kernel.rules.general.ground import Ground

MOST_SETS = 14

BOOLEAN = (Op.UNION, Op.INTERSECTION, Op.DIFFERENCE, Op.SYMMETRIC_DIFFERENCE, Op.COMPLEMENT)


def circles(sets: Sequence[Expression]) -> dict[Expression, int]:
    """The regions of each of the sets."""
    numbers = range(2 ** len(sets))
    return {one: sum(1 << r for r in numbers if r >> at & 1) for at, one in enumerate(sets)}


def regions_of(
    node: Expression, known: Mapping[Expression, int], defined: Mapping[str, Definition]
) -> int | None:
    """The regions of a Boolean combination of the `known` sets, or None if it is none."""
    if node in known or (node := unfolded(node, defined)) in known:
        return known[node]
    if not (isinstance(node, Apply) and (node.op in BOOLEAN or (node.op is Op.LIST and not node.arguments))):
        return None
    inner = [regions for part in node.arguments if (regions := regions_of(part, known, defined)) is not None]
    if len(inner) < len(node.arguments):
        return None
    if node.op is Op.COMPLEMENT:
        return inner[1] & ~inner[0]
    if node.op is Op.DIFFERENCE:
        return inner[0] & ~reduce(operator.or_, inner[1:])
    if node.op is Op.INTERSECTION:
        return reduce(operator.and_, inner)
    return reduce(operator.xor if node.op is Op.SYMMETRIC_DIFFERENCE else operator.or_, inner, 0)


class Diagram:
    """Unknowns for the count and the level of each region, in a ground question."""

    def __init__(self, sets: Sequence[Expression], ground: Ground) -> None:
        require(0 < len(sets) <= MOST_SETS, f"a Venn diagram has from 1 to {MOST_SETS} sets")
        self._ground, self._circles = ground, circles(sets)
        self.sizes = {r: (ground.constant("Int"), ground.constant("Int")) for r in range(1, 2 ** len(sets))}
        for count, level in self.sizes.values():
            ground.assume(f"(and (<= 0 {count}) (<= 0 {level}))")

    def link(self, node: Expression) -> str | None:
        """What the regions say of a size or an inclusion, if it is about combinations of the sets."""
        if not (isinstance(node, Apply) and node.op in (Op.SIZE, Op.SUBSET)):
            return None
        match [regions_of(part, self._circles, self._ground.defined) for part in node.arguments]:
            case [int(inner), int(outer)]:
                empty = (f"(= {count} 0) (= {level} 0)" for count, level in self._within(inner & ~outer))
                return f"(= {self._ground.formula(node)} (and true {' '.join(empty)} true))"
            case [int(regions)]:
                sizes, (count, level) = self._within(regions), self._ground.size(node.arguments[0])
                counts = " ".join(part for part, _ in sizes)
                bounded = " ".join(f"(<= {part} {level})" for _, part in sizes)
                reached = " ".join(f"(<= {level} {part})" for _, part in sizes)
                total = f"(ite (= {level} 0) (= {count} (+ 0 0 {counts})) (or false false {reached}))"
                return f"(and true {bounded} {total})"
        return None

    def _within(self, regions: int) -> list[tuple[str, str]]:
        budget.spend(len(self.sizes))
        return [size for r, size in self.sizes.items() if regions >> r & 1]
