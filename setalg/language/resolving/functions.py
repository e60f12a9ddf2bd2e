"""Functions: the user's definitions at their arguments, values, images, preimages and composition."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial, reduce

from setalg.errors import InputError
from setalg.kernel.reading.nodes import TRUE, Bind, Binder, Expression, Range
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.types import (
    NOTHING,
    TRUTH,
    FunctionType,
    SetType,
    TupleType,
    Type,
    alike,
    is_class,
    is_point,
    within,
)
from setalg.language.documents import Definition
from setalg.language.resolving import cutting
from setalg.language.resolving.context import (
    Env,
    Want,
    built,
    describe,
    element_type,
    is_definite,
    is_set,
    mismatch,
)
from setalg.language.resolving.literals import coordinates_of
from setalg.language.resolving.ranges import bind
from setalg.language.syntax import CONDITIONS, Node, declared_by, pattern, ungrouped, walk


def text_with_parameters(node: Node, env: Env) -> Definition | None:
    """The definition with parameters that a name or a call is of, if it is of one."""
    is_named = node.kind in ("name", "call") and node.text not in env.bound and env.is_defined(node.text)
    definition = env.file.texts.get(node.text) if is_named else None
    return definition if definition and definition.parameters else None


def as_function(node: Node, env: Env) -> Expression:
    """A function. A definition such as `f(x) = x^2` is one on X."""
    node = ungrouped(node)
    if node.kind == "name" and (definition := text_with_parameters(node, env)):
        over, _ = env.over(definition.parameters, env.universe(node), node)
        return Bind(Binder.FUNCTION, (over,), TRUE, env.file.instance(node, over.variables, env), origin=node)
    found = env.read(node)
    if not isinstance(found.type, FunctionType):
        raise mismatch(node, found, "a function")
    return found


def read_mapping(node: Node, env: Env) -> Expression:
    """`x ↦ 2x`, a function on X, or `x in A ↦ 2x`."""
    head, body = node.parts
    names = [name.text for name in declared_by(head) or pattern(head)]
    ranges, _, inner = bind(node, names, names, [head] if declared_by(head) else [], env)
    return Bind(Binder.FUNCTION, ranges, TRUE, inner.read(body), origin=node)


def read_functions(node: Node, env: Env, want: Want) -> Expression:
    """`X -> Y`, the set of all the functions."""
    return built(Op.FUNCTIONS, node, env.set(node.parts[0]), env.set(node.parts[1], Want.ANYTHING))


def read_composition(node: Node, env: Env) -> Expression:
    if set(node.operators) != {"∘"}:
        raise node.error("∘ is mixed with other operators", "Add brackets, as in (g ∘ f)(x).")

    def after(second: Expression, first: Expression) -> Expression:
        match first.type, second.type:
            case FunctionType(_, given), FunctionType(taken, _) if not _can_be(given, taken):
                message = f"in {node.written} the values of one function are not arguments of the next"
                raise node.error(message, "g ∘ f applies f first.")
        return built(Op.COMPOSE, node, second, first)

    return reduce(after, (as_function(part, env) for part in node.parts))


def _can_be(given: Type, taken: Type) -> bool:
    """Whether things of one type may stand where the other is taken. Those of two arbitrary sets may not."""
    return within(given, taken) or within(taken, given) or (is_definite(given) and alike(given, taken))


def read_applied(node: Node, env: Env, want: Want) -> Expression:
    """`f^-1(B)`, `(g ∘ f)(x)`, and `f[A]`, which is always the image."""
    head, *arguments = node.parts
    if head.kind != "power" and node.text == "[]":
        points = env.set(arguments[0])
        if definition := text_with_parameters(head, env):
            return _image(node.derived("call", *arguments, text=head.text), definition, points, env)
        function = as_function(head, env)
        taken = function.type.argument if isinstance(function.type, FunctionType) else function.type
        if not _can_be(element_type(points), taken):
            raise mismatch(arguments[0], points, f"a set of arguments of {head.written}")
        return built(Op.IMAGE, node, function, points)
    if head.kind != "power":
        return value_of(as_function(head, env), node, arguments, env)
    function = as_function(head.parts[0], env)
    values = _argument(node, arguments, env, Want.SET)
    target = function.type.result if isinstance(function.type, FunctionType) else values.type
    if not is_set(values) or not _can_be(element_type(values), target):
        hint = f"The preimage of one point y is {head.written}({{y}})."
        raise node.error(f"{head.written} needs a set of values of the function", hint)
    return built(Op.PREIMAGE, node, function, values)


def _argument(node: Node, parts: Sequence[Node], env: Env, want: Want) -> Expression:
    if not parts:
        raise node.error(f"{node.written} needs an argument")
    return env.read(parts[0], want) if len(parts) == 1 else built(Op.TUPLE, node, *map(env.point, parts))


def value_of(function: Expression, node: Node, parts: Sequence[Node], env: Env) -> Expression:
    """f(x), or the image f(A) where A is a set of arguments and not itself one."""
    wanted = function.type.argument if isinstance(function.type, FunctionType) else function.type
    argument = _argument(node, parts, env, Want.POINT if isinstance(wanted, TupleType) else Want.ANYTHING)
    if _can_be(argument.type, wanted):
        return built(Op.VALUE, node, function, argument)
    if is_set(argument) and _can_be(element_type(argument), wanted):
        return built(Op.IMAGE, node, function, argument)
    raise mismatch(parts[0], argument, f"{describe(wanted)}, or a set of these,")


def of_definition(node: Node, definition: Definition, env: Env, want: Want) -> Expression:
    """A definition at its arguments. A set for a number gives the image, where the set itself makes no sense."""
    head = node.derived("name", text=node.text)
    in_prelude = env.in_prelude or not env.is_defined(node.text)
    arguments = [_passed(part, env, in_prelude) for part in node.parts]
    parameters = definition.parameters
    if in_prelude and parameters[-1] == "X" and len(arguments) == len(parameters) - 1 > 0:
        point = arguments[0].type
        while isinstance(point, SetType):
            point = point.element
        arguments.append(env.whole(point, node))
    sets = [element_type(one) for one in arguments if is_set(one)]
    if in_prelude or len(arguments) != 1 or not sets or not (is_point(sets[0]) or sets[0] == NOTHING):
        return _at(head, arguments, len(parameters), env)
    return _image_or_value(node, definition, arguments[0], env, want)


def _passed(part: Node, env: Env, in_prelude: bool) -> Expression:
    if ungrouped(part).kind == "name" and text_with_parameters(ungrouped(part), env):
        definition = env.file.texts[ungrouped(part).text]
        if not labels_points(definition):
            return as_function(part, env)
    found = env.read(part)
    if in_prelude and env.dimension != 2:
        found = env.as_interval(found) or found
    return cutting.cut(found, env, part) if in_prelude else found


def _at(head: Node, arguments: Sequence[Expression], count: int, env: Env) -> Expression:
    if len(arguments) == 1 and count > 1:
        arguments = coordinates_of(arguments[0], head)
    return env.file.instance(head, arguments, env)


def _image(node: Node, definition: Definition, points: Expression, env: Env) -> Expression:
    """The values of a definition at each of the points."""
    each = env.helper(element_type(points))
    value = _at(node.derived("name", text=node.text), [each], len(definition.parameters), env)
    if value.type == TRUTH:
        raise mismatch(node.parts[0], points, "a point")
    return Bind(Binder.SET, (Range((each,), points),), TRUE, value, origin=node)


def _image_or_value(
    node: Node, definition: Definition, argument: Expression, env: Env, want: Want
) -> Expression:
    head, parameters = node.derived("name", text=node.text), definition.parameters

    image = partial(_image, node, definition, argument, env)

    try:
        direct = _at(head, [argument], len(parameters), env)
    except InputError as refusal:
        try:
            return image()
        except InputError:
            raise refusal from None
    if not parameters[0].islower() or direct.type == TRUTH:
        return direct
    if not is_set(direct):
        return image() if want is Want.SET else direct
    try:
        found = image()
    except InputError:
        return direct
    if not alike(direct.type, found.type):
        return (
            direct if cutting.has_kind_of_domain(element_type(direct), env) or is_class(found.type) else found
        )
    if sum(inner.kind == "name" and inner.text == parameters[0] for inner in walk(definition.node)) > 1:
        x = parameters[0]
        raise node.ambiguous(
            f"{{{node.text}({x}) : {x} in {node.parts[0].written}}} for the image",
            f"a capital letter for {x} in its definition",
        )
    return direct


def labels_points(definition: Definition) -> bool:
    """Whether it has the form of `c(x) = 1[x >= 3]`, which without an argument is the set that it labels 1."""
    node = ungrouped(definition.node)
    if node.kind == "if":
        leaves = [inner for inner in node.parts[1:] if inner.kind != "if"]
        return all(leaf.kind in (*CONDITIONS, "indicator") or leaf.text in ("0", "1") for leaf in leaves)
    return node.kind in (*CONDITIONS, "indicator", "bracket")
