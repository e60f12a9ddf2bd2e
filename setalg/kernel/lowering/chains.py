"""Long chains of definitions such as Aₙ = (Aₙ₋₁ ∪ B) \\ C, lowered as a whole and not link by link.

A layer turns a set A into ((A ∩ K) \\ D) ∪ V. Two layers make one, with K ∩ K′, D ∪ D′ and the second layer
applied to V. Joining the layers by halves takes time n·log n, where writing out each link takes n².
"""

from __future__ import annotations

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from setalg.kernel.lowering import combining
from setalg.kernel.lowering.environment import Env
from setalg.kernel.lowering.meanings import Meaning
from setalg.kernel.reading.nodes import Apply, Definition, Expression, Named
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import needed, walk

_LONG = 24
"""A definition is a link if more than this many others lie in a chain below it."""
_ORDER = (Op.INTERSECTION, Op.DIFFERENCE, Op.UNION)

Layer: TypeAlias = dict[Op, Meaning]
"""K, D and V, each under its operation. One that is absent changes nothing."""


@dataclass
class Chains:
    """Finds the chains among some definitions. What it gives depends on nothing but these."""

    defined: Mapping[str, Definition]
    _heights: dict[str, int] = field(default_factory=dict)

    def to_lower(self, node: Named, known: Container[str]) -> Iterator[Definition]:
        """The plain definitions to lower for this one, deepest first. Mere links are left out."""
        for definition in needed([node], self.defined, self._heights):
            self._heights[definition.key] = 1 + self._height(definition.body)
        pending = needed([node], self.defined, known)
        wanted = {node.key}
        for definition in pending:
            end = definition.body
            while not definition.parameters and (step := self._step(end)):
                end = step[0]
            link = end if self._is_link(end) and not definition.parameters else None
            uses = [one for one in walk(definition.body, constants=False) if isinstance(one, Named)]
            wanted.update(one.key for one in uses if one is not link)
        return (one for one in pending if one.key in wanted and not one.parameters)

    def meaning(self, node: Expression, env: Env) -> Meaning:
        """The meaning of the body of a definition that `to_lower` has given."""
        layers: list[Layer] = []
        end = node
        while True:
            if isinstance(end, Named) and self._is_link(end):
                end = self.defined[end.key].body
            elif step := self._step(end):
                end, op, operands = step
                together = Op.INTERSECTION if op is Op.INTERSECTION else Op.UNION
                layers.append(
                    {op: combining.combined(together, [env.value(one) for one in operands], env, node)}
                )
            else:
                break
        return (
            _applied(_joined(layers[::-1], env, node), env.value(end), env, node)
            if layers
            else env.value(end)
        )

    def _height(self, node: Expression) -> int:
        return max(
            (self._heights[one.key] for one in walk(node, constants=False) if isinstance(one, Named)),
            default=0,
        )

    def _is_link(self, node: Expression) -> bool:
        return isinstance(node, Named) and not node.arguments and self._heights[node.key] > _LONG

    def _step(self, node: Expression) -> tuple[Expression, Op, list[Expression]] | None:
        """For an operation in which just one operand continues a chain: that one, the operation, the others."""
        if not isinstance(node, Apply) or node.op not in _ORDER:
            return None
        long = [at for at, one in enumerate(node.arguments) if self._height(one) > _LONG]
        if len(long) != 1 or (node.op is Op.DIFFERENCE and long != [0]):
            return None
        return (
            node.arguments[long[0]],
            node.op,
            [one for at, one in enumerate(node.arguments) if at not in long],
        )


def _applied(layer: Layer, meaning: Meaning, env: Env, node: Expression) -> Meaning:
    for op in (op for op in _ORDER if op in layer):
        meaning = combining.combined(op, [meaning, layer[op]], env, node)
    return meaning


def _joined(layers: Sequence[Layer], env: Env, node: Expression) -> Layer:
    """One layer that does what these do in turn."""
    if len(layers) == 1:
        return layers[0]
    first, second = (
        _joined(half, env, node) for half in (layers[: len(layers) // 2], layers[len(layers) // 2 :])
    )
    whole = first | second
    for op, together in ((Op.INTERSECTION, Op.INTERSECTION), (Op.DIFFERENCE, Op.UNION)):
        if op in first and op in second:
            whole[op] = combining.combined(together, [first[op], second[op]], env, node)
    if Op.UNION in first:
        whole[Op.UNION] = _applied(second, first[Op.UNION], env, node)
    return whole
