"""Boolean laws: the regions of the Venn diagram in which the sides differ, and just when a false law holds."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import combinations, product

from setalg.kernel.logic import budget
from setalg.kernel.reading.nodes import EMPTY, Apply, Carrier, Definition, Expression, Reading
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import conjuncts, parts, unfolded
from setalg.kernel.reading.types import SetType
from setalg.kernel.records import record
from setalg.kernel.rules.general.building import all_of, applies, equal, joined, subset
from setalg.kernel.rules.general.regions import BOOLEAN, circles, regions_of
from setalg.subjects.general.opening import opened

_MOST_SETS = 7


@record
class Law:
    """An equation or inclusion between Boolean combinations of `sets`, which are subsets of `whole` if there is one.

    Region r holds the points that lie in just those sets whose bits are set in r. The sets of regions are bit sets.
    """

    sets: tuple[Expression, ...]
    whole: Expression | None
    relation: Op
    sides: tuple[Expression, Expression]
    regions: tuple[int, int]
    possible: int
    """The regions that the declarations and assumptions allow to have a point."""
    hypotheses: tuple[Expression, ...]

    @property
    def failing(self) -> int:
        """The regions whose points refute the law."""
        left, right = self.regions
        return (left ^ right if self.relation is Op.EQUAL else left & ~right) & self.possible


def leaves(node: Expression, defined: Mapping[str, Definition]) -> Iterator[Expression]:
    """The sets of which this one is a Boolean combination."""
    inner = unfolded(node, defined)
    if isinstance(inner, Apply) and inner.op in BOOLEAN:
        for part in inner.arguments:
            yield from leaves(part, defined)
    elif inner != EMPTY:
        yield node


def as_law(reading: Reading) -> Law | None:
    """The question as a law in a few arbitrary sets, if it is one, also under assumptions that are such laws."""
    question = opened(reading, False)
    node, hypotheses = unfolded(question.expression, question.defined), list(question.assumptions)
    while applies(node, Op.IMPLIES):
        hypothesis, node = parts(node)
        hypotheses.append(hypothesis)
    comparisons = [node, *(part for one in hypotheses for part in conjuncts(one))]
    bounds: dict[Expression, Expression] = {}
    for one in question.declared:
        if isinstance(one.over, Apply) and one.over.op is Op.POWER_SET:
            bounds[one.variables[0]] = one.over.arguments[0]
    if not all(map(_is_comparison, comparisons)):
        return None
    sides = [side for one in comparisons for side in parts(one)]
    found = dict.fromkeys(leaf for side in sides for leaf in leaves(side, question.defined))
    wholes = {bound for leaf, bound in bounds.items() if leaf in found and bound not in bounds}
    whole = wholes.pop() if len(wholes) == 1 else None
    sets = [one for one in (*question.carriers, *bounds) if one in found and one != whole]
    if wholes or not 0 < len(sets) <= _MOST_SETS or found.keys() - {*sets, whole}:
        return None
    if whole is not None and any(isinstance(one, Carrier) for one in sets):
        return None
    everything = 2**2 ** len(sets) - 1
    known = circles(sets) | ({} if whole is None else {whole: everything})

    def law(comparison: Expression, possible: int) -> Law:
        assert isinstance(comparison, Apply)
        left, right = comparison.arguments
        regions = (
            regions_of(left, known, question.defined) or 0,
            regions_of(right, known, question.defined) or 0,
        )
        return Law(tuple(sets), whole, comparison.op, (left, right), regions, possible, tuple(hypotheses))

    possible = everything
    for given in (*comparisons[1:], *(subset(one, bounds[one]) for one in sets if bounds.get(one) in known)):
        possible &= ~law(given, everything).failing
    return law(node, possible)


def _is_comparison(node: Expression) -> bool:
    return applies(node, Op.EQUAL, Op.SUBSET) and all(isinstance(side.type, SetType) for side in parts(node))


def exact_condition(law: Law) -> Expression:
    """A few short inclusions that hold just if the law does. Each says that some failing regions are empty."""
    blocks, left, chosen = list(_empty_blocks(law)), law.failing, []
    while left:
        regions, inside, outside = max(blocks, key=lambda block: (block[0] & left).bit_count())
        left &= ~regions
        chosen.append((inside, outside))
    conditions = []
    for inside, outside in chosen:
        small, large = (
            joined(Op.INTERSECTION, inside) if inside else law.whole or EMPTY,
            joined(Op.UNION, outside),
        )
        if not (inside and outside):
            conditions.append(equal(large, small) if outside else equal(small, EMPTY))
        elif (outside, inside) not in chosen or len(inside + outside) > 2:
            conditions.append(subset(small, large))
        elif law.sets.index(small) < law.sets.index(large):
            conditions.append(equal(small, large))
    return all_of(*conditions)


def _empty_blocks(law: Law) -> Iterator[tuple[int, list[Expression], list[Expression]]]:
    """The parts "in these sets and outside those" that the law makes empty, the shortest first."""
    known, everything = circles(law.sets), 2**2 ** len(law.sets) - 1
    for count in range(len(law.sets) + 1):
        for chosen, signs in product(combinations(law.sets, count), product((True, False), repeat=count)):
            budget.spend(20)
            regions = everything
            for one, sign in zip(chosen, signs, strict=True):
                regions &= known[one] if sign else ~known[one]
            if not regions & law.possible & ~law.failing:
                inside, outside = (
                    [one for one, sign in zip(chosen, signs, strict=True) if sign is side]
                    for side in (True, False)
                )
                yield regions, inside, outside
