"""Which sets the hypotheses of a sequent plainly make finite. Lean's `size` is that of finite sets only."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import reduce

from setalg.kernel.reading.nodes import Apply, Expression, Reading
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import unfolded
from setalg.kernel.reading.types import ElementType, SetType


def _of_points(node: Expression) -> bool:
    return isinstance(node.type, SetType) and isinstance(node.type.element, ElementType)


class Finiteness:
    def __init__(self, reading: Reading, hypotheses: Sequence[Expression]) -> None:
        self._reading, self._hypotheses = reading, hypotheses
        stated = (one.arguments[0] for one in hypotheses if isinstance(one, Apply) and one.op is Op.FINITE)
        self._finite = list(filter(_of_points, stated))

    def factors(self, node: Expression) -> tuple[Expression, ...]:
        """The two factors, if the set is such a product."""
        match unfolded(node, self._reading.defined):
            case Apply(Op.PRODUCT, (left, right)):
                return left, right
        return ()

    def covers(self, node: Expression) -> bool:
        """Whether the set lies within those that are said to be finite, or is a product of such sets."""
        if factors := self.factors(node):
            return all(map(self.covers, factors))
        if not (self._finite and _of_points(node)):
            return False
        if node in self._finite or all(one in self._finite for one in self._reading.carriers):
            return True
        match unfolded(node, self._reading.defined):
            case Apply(Op.UNION | Op.SYMMETRIC_DIFFERENCE, parts):
                return all(map(self.covers, parts))
            case Apply(Op.INTERSECTION, parts):
                return any(map(self.covers, parts))
            case Apply(Op.DIFFERENCE, (whole, *_)) | Apply(Op.COMPLEMENT, (_, whole)):
                return self.covers(whole)
        return any(
            one in self._hypotheses
            for whole in self._finite
            for one in (Apply(Op.SUBSET, (node, whole)), Apply(Op.IN, (node, Apply(Op.POWER_SET, (whole,)))))
        )

    def whole(self, proof: Callable[[Expression], str]) -> str:
        """That the union of the finite sets is finite. `proof` gives the name of a hypothesis."""
        each = (proof(Apply(Op.FINITE, (one,))) for one in self._finite)
        return reduce(lambda left, right: f"(Finite.union {left} {right})", each)
