"""The words that need real points: closure, interior, and probabilities under a continuous uniform distribution."""

from __future__ import annotations

from setalg.kernel.logic.terms import Sort
from setalg.kernel.reading.nodes import Apply, Computed, Expression
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.types import NOTHING, REAL, coordinates
from setalg.kernel.values.domain import Axis, Domain
from setalg.language.resolving.context import Env, built, element_type, is_number_type, mismatch
from setalg.language.syntax import Node


def read_topological(op: Op, found: Expression, node: Node, env: Env) -> Expression:
    """The closure or the interior in ℝᵏ. In a smaller X it could as well be meant relative to X."""
    point = element_type(found)
    if point != NOTHING and not all(map(is_number_type, coordinates(point))):
        raise mismatch(node.parts[0], found, "a set of real points")
    space = env.file.space
    if space is not None and not env.file.inferring and space != Domain((Axis(Sort.R),) * len(space.axes)):
        raise node.error(
            "open and closed could be meant in the reals or relative to X",
            "Open and closed sets need X = R or X = R^2. The closure relative to a set S is closure(A) ∩ S.",
        )
    return built(op, node, found)


def by_measure(name: str, arguments: tuple[Expression, ...], node: Node, env: Env) -> Expression | None:
    """`probability` or `loss` under uniform(A) for a real A that cannot be listed: a share of the measure of A."""
    if len(arguments) != {"probability": 2, "loss": 3}.get(name):
        return None
    *sets, distribution = arguments
    uniform = env.unfolded(distribution)
    if not (isinstance(uniform, Apply) and uniform.op is Op.UNIFORM):
        return None
    (support,) = uniform.arguments
    if set(coordinates(element_type(support))) != {REAL} or env.file.evaluated(uniform) is not None:
        return None
    sets = [env.as_set(found, part) for found, part in zip(sets, node.parts, strict=False)]
    event = built(Op.SYMMETRIC_DIFFERENCE, node, *sets) if sets[1:] else sets[0]
    part, whole = (
        Computed("measure", (one,), REAL, origin=node)
        for one in (built(Op.INTERSECTION, node, event, support), support)
    )
    return built(Op.DIVIDE, node, part, whole)
