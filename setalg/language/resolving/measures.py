"""The numbers that are taken of a set or a tuple: its size, its extremes, its sum and its norm."""

from __future__ import annotations

from setalg.kernel.reading.nodes import (
    TRUE,
    Apply,
    Bind,
    Binder,
    Expression,
    Numeral,
    Range,
)
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.types import (
    WORD,
    TupleType,
    is_class,
)
from setalg.language.resolving import (
    builders,
    cutting,
    functions,
    sentences,
)
from setalg.language.resolving.context import (
    Env,
    Want,
    as_number,
    built,
    check_arity,
    element_type,
    is_number,
    is_set,
    joined_by,
    mismatch,
)
from setalg.language.resolving.literals import coordinates_of
from setalg.language.syntax import Node, ungrouped


def read_size(name: str, node: Node, env: Env) -> Expression:
    (part,) = node.parts
    is_image = ungrouped(part).kind == "call" and env.knows(ungrouped(part).text) and name != "abs"
    found = env.read(
        part, Want.SET if is_image or (name == "size" and part.kind == "tuple") else Want.ANYTHING
    )
    if found.type == WORD and name != "abs":
        return built(Op.LENGTH, node, found)
    if name == "abs" or (name == "|" and is_number(found)):
        return built(Op.ABS, node, as_number(found, part))
    if isinstance(found.type, TupleType) and name == "|":
        raise node.error("the bars hold a tuple", "For its length write norm(...).")
    return built(Op.SIZE, node, cutting.measured(env.as_set(found, part), env, part))


def read_extreme(name: str, node: Node, env: Env) -> Expression:
    is_image = len(node.parts) == 1 and functions.text_with_parameters(ungrouped(node.parts[0]), env)
    values = [env.read(part, Want.SET if is_image else Want.ANYTHING) for part in node.parts]
    if len(values) == 1 and is_set(values[0]):
        listed = env.unfolded(values[0])
        if not (
            cutting.is_list(listed, env)
            and isinstance(listed, Apply)
            and listed.arguments
            and all(map(is_number, listed.arguments))
        ):
            if is_class(listed.type):
                raise mismatch(node.parts[0], listed, "a set of points")
            return built(
                Op.LEAST if name == "min" else Op.GREATEST,
                node,
                values_of(values[0], node.parts[0], env),
            )
        values = list(listed.arguments)
    elif len(values) == 1:
        if env.dimension is None and env.as_interval(values[0]):
            raise node.ambiguous("⟨a, b⟩ for the pair", "]a, b[ for the open interval")
        values = coordinates_of(values[0], node)
    return joined_by(Op(name), node, [as_number(value, node) for value in values])


def _is_indexed(node: Node) -> bool:
    """Whether these are terms with an index, as in `max(k - 5 : k in A)`, and no set in braces."""
    return node.kind == "builder" and (node.text in ("class", "terms") or node.start == node.parts[0].start)


def values_of(found: Expression, node: Node, env: Env) -> Expression:
    """The numbers of which an extreme or a sum is taken. The values of a term are no points, and are not cut."""
    builder = env.unfolded(found)
    is_image = isinstance(builder, Bind) and builder.body not in (one.subject for one in builder.ranges)
    if isinstance(builder, Bind) and sentences.guessed(builder):
        is_image = False  # The cut keeps the n of {2n : n < 5} from being negative.
    return found if is_image or _is_indexed(node) else cutting.measured(found, env, node)


def read_sum(node: Node, env: Env) -> Expression:
    """The sum of indexed terms, of the elements of a set, or of the coordinates of a point."""
    (part,) = node.parts
    if _is_indexed(part):
        return builders.read_indexed_sum(part, env)
    found = env.read(part, Want.POINT)
    if is_set(found):
        each = env.helper(element_type(found))
        over = Range((each,), values_of(found, part, env))
        return Bind(Binder.SUM, (over,), TRUE, as_number(each, part), origin=node)
    return joined_by(Op.ADD, node, [as_number(value, part) for value in coordinates_of(found, node)])


def read_norm(node: Node, env: Env) -> Expression:
    """The Euclidean length, or with a second argument the norm of order 1 or ∞."""
    check_arity(node, 1, 2)
    numbers = [as_number(value, node.parts[0]) for value in coordinates_of(env.point(node.parts[0]), node)]
    order = env.unfolded(env.number(node.parts[1])) if node.parts[1:] else Numeral(2)
    if order != Apply(Op.INFINITY) and (not isinstance(order, Numeral) or order.value not in (1, 2)):
        order = Numeral(env.constant(node.parts[1], 1))
        if order.value > 2:
            raise node.parts[1].error("the order of a norm is 1, 2 or ∞")
    if order == Numeral(2) and len(numbers) > 1:
        squares = (built(Op.POWER, node, value, order) for value in numbers)
        return built(Op.SQRT, node, built(Op.ADD, node, *squares))
    return joined_by(
        Op.ADD if order == Numeral(1) else Op.MAX, node, [built(Op.ABS, node, one) for one in numbers]
    )
