"""Calls of the built-in functions, and of those whose values take a decision."""

from __future__ import annotations

from dataclasses import replace

from setalg.kernel.lowering import conversion
from setalg.kernel.lowering.meanings import Collection
from setalg.kernel.reading import nodes
from setalg.kernel.reading.nodes import (
    EMPTY,
    TRUE,
    Apply,
    Bind,
    Binder,
    Computed,
    Expression,
    Numeral,
    Range,
)
from setalg.kernel.reading.operators import CLOSURE_PROPERTIES, Op
from setalg.kernel.reading.traversal import free_variables
from setalg.kernel.reading.types import (
    INTEGER,
    NOTHING,
    REAL,
    ElementType,
    FunctionType,
    SetType,
    Type,
    alike,
    coordinates,
    is_class,
    tuple_of,
)
from setalg.kernel.values.derived import dual
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.language.parsing.spellings import OF_NUMBERS, OF_SETS
from setalg.language.resolving import (
    choices,
    cutting,
    functions,
    learning,
    measures,
    operations,
    properties,
    reals,
    words,
)
from setalg.language.resolving.context import (
    Env,
    Want,
    as_class,
    built,
    check_arity,
    element_type,
    is_definite,
    is_number_type,
    is_set,
    joined_by,
)
from setalg.language.resolving.names import (
    ALIASES,
    FAMILIES,
    FUNCTIONS,
    OF_CLASSES,
    OF_TERMS,
    factors_of,
    unknown,
)
from setalg.language.resolving.ranges import power_set
from setalg.language.syntax import Node


def read_call(node: Node, env: Env, want: Want) -> Expression:
    if len(factors := factors_of(node, env)) > 1:
        return env.read(node.derived("adjacent", *factors), want)
    # A mark such as |x| or a bar makes a call that no definition can hide.
    typed = (
        node.source.text.startswith(node.text[0], node.start)
        or not node.text.isascii()
        or node.text not in FUNCTIONS
    )
    if typed and (node.text in env.bound or env.is_defined(node.text)) and not _is_power_set(node, env):
        return _of_name(node, env, want)
    learning.refuse_conditioning(node, env)
    name = ALIASES.get(node.text, node.text)
    if name.startswith("Alg_"):
        depth = name.removeprefix("Alg_")
        index = node.derived("number" if depth.isascii() and depth.isdigit() else "name", text=depth)
        node, name = replace(node, parts=(*node.parts, index)), "Alg"
    if name == "set" and not node.parts:
        return EMPTY
    if name in ("|", "size", "abs") and len(node.parts) == 1:
        return measures.read_size(name, node, env)
    if name in ("min", "max") and node.parts:
        return measures.read_extreme(name, node, env)
    if name in FUNCTIONS:
        return _built_in(name, node, env, want)
    if name in env.file.functions:
        return _computed(name, node, env)
    if definition := env.file.text_of(node.text, env):
        return functions.of_definition(node, definition, env, want)
    if name in words.FUNCTIONS:
        return words.read_function(name, node, env)
    raise unknown(node, env)


def _is_power_set(node: Node, env: Env) -> bool:
    """Whether this is P(A) beside a set that is called P, which could label only a point."""
    if node.text != "P" or len(node.parts) != 1 or functions.text_with_parameters(node, env):
        return False
    return (
        is_set(env.read(node.derived("name", text="P")))
        and is_set(env.read(node.parts[0]))
        and not is_class(env.read(node.derived("name", text="P")).type)
    )


def _of_name(node: Node, env: Env, want: Want) -> Expression:
    """`A(n)` for a definition with parameters, `f(x)` for a function, and `h(x)` for a point's label."""
    if definition := functions.text_with_parameters(node, env):
        return functions.of_definition(node, definition, env, want)
    head = node.derived("name", text=node.text)
    found = env.read(head)
    if isinstance(found.type, FunctionType):
        return functions.value_of(found, node, node.parts, env)
    if not node.parts:
        raise node.error(f"{node.written} needs an argument")
    found, point = (
        env.as_set(found, head),
        joined_by(Op.TUPLE, node, [env.point(part) for part in node.parts]),
    )
    if not alike(point.type, element_type(found)):
        own, wanted = len(coordinates(point.type)), len(coordinates(element_type(found)))
        raise node.error(
            f"a point of dimension {own} is tested against a set of another kind, of dimension {wanted}"
        )
    return built(Op.IN, node, point, found)


def _computed(name: str, node: Node, env: Env) -> Expression:
    if name in ("sup", "inf") and len(node.parts) == 1:
        found = env.read(node.parts[0], Want.SET)
        values = measures.values_of(found, node.parts[0], env) if is_set(found) else found
        return Computed(name, (values,), env.file.functions[name], origin=node)
    # Where X has no pairs, a list of `(a, b)` can only be a class of intervals here.
    of_intervals = env.dimension == 1 or (env.dimension is None and len(node.parts) == 1)
    wants = (
        Want.SET
        if name == "measure"
        else Want.CLASS
        if of_intervals and part.parts[:1] and part.parts[0].kind == "tuple"
        else Want.ANYTHING
        for part in node.parts
    )
    arguments = tuple(
        cutting.concept(env.read(part, want), env, part) for part, want in zip(node.parts, wants, strict=True)
    )
    if share := reals.by_measure(name, arguments, node, env):
        return share
    if not isinstance(result := env.file.functions[name], SetType):
        return Computed(name, arguments, result, origin=node)
    point = arguments[0].type if arguments else NOTHING
    while isinstance(point, SetType):
        point = point.element
    point = env.point_type or point
    if name == "error_sets" and len(arguments) == 1:
        point = tuple_of([point, INTEGER])
    elif name == "dual" and arguments:
        point = _parameters(arguments[0], env, node)
    return Computed(name, arguments, SetType(SetType(point) if is_class(result) else point), origin=node)


def _parameters(found: Expression, env: Env, node: Node) -> Type:
    """The type of a class's parameters, which are the points of its dual."""
    meaning = env.file.evaluated(found)
    if isinstance(meaning, Collection) and (domain := conversion.own_domain(meaning)):
        value = conversion.exported(meaning, domain, found)
        if isinstance(value, Hypotheses):
            return nodes.point_type(dual(value).domain)
    return NOTHING


def _built_in(name: str, node: Node, env: Env, want: Want) -> Expression:
    parts = node.parts
    if name in ("union", "intersection") and len(parts) > 1:
        return operations.combine(
            "∪" if name == "union" else "∩", [env.read(part, want) for part in parts], parts, env, node
        )
    if name == "interior" or (name == "clos" and node.text != name and _is_of_points(node, env)):
        check_arity(node, 1)
        return reals.read_topological(
            Op.CLOSURE if name == "clos" else Op.INTERIOR, env.set(parts[0]), node, env
        )
    if name in FAMILIES:
        return _family(name, node, env)
    if name in ("tree", "range", "norm"):
        return {"tree": choices.read_tree, "range": _range, "norm": measures.read_norm}[name](node, env)
    if name in ("root", "cbrt"):
        return _root(node, env)
    if name in ("gcd", "lcm", "binomial"):
        check_arity(node, 2)
        return built(Op(name), node, *map(env.number, parts))
    check_arity(node, 1)
    if name in OF_TERMS:
        return built(OF_TERMS[name], node, env.number(parts[0]))
    if name in OF_CLASSES:
        sets = env.sets(parts[0])
        if name != "intersection":
            return built(OF_CLASSES[name], node, sets)
        whole = _all_of_a_kind(element_type(built(Op.BIG_UNION, node, sets)), sets, node, env)
        return built(Op.BIG_INTERSECTION, node, sets, whole)
    if name in OF_NUMBERS or name in OF_SETS or name in ("countable", "uncountable"):
        return properties.has_property(name, parts[0], env, node)
    if name in CLOSURE_PROPERTIES:
        return built(Op(name), node, env.sets(parts[0]))
    match name:
        case "indicator":
            return env.read(replace(node, kind="indicator"), want)
        case "uniform":
            return built(Op.UNIFORM, node, cutting.cut(env.set(parts[0]), env, parts[0]))
        case "sum":
            return measures.read_sum(node, env)
        case "dom" | "codomain":
            return built(
                Op.SOURCE if name == "dom" else Op.TARGET, node, functions.as_function(parts[0], env)
            )
        case "powerset":
            return power_set(
                env.set(parts[0], Want.ANYTHING if parts[0].kind == "braces" else Want.SET), env, node
            )
    return operations.complement(node, env)


def _all_of_a_kind(point: Type, sets: Expression, node: Node, env: Env) -> Expression:
    """The intersection of no sets of such points: X, or P(X) where the points are themselves sets."""
    if isinstance(point, SetType):
        inner = _all_of_a_kind(point.element, sets, node, env)
        return EMPTY if inner == EMPTY else built(Op.POWER_SET, node, inner)
    has_whole = point == NOTHING or cutting.has_kind_of_domain(point, env) or not is_definite(point)
    if has_whole and (env.file.domain or all(isinstance(one, ElementType) for one in coordinates(point))):
        return env.whole(point, node)
    ranges = {**env.file.ranges, **env.ranges}
    arbitrary = [one for one in free_variables(sets) if isinstance(one.type, (SetType, FunctionType))]
    around = {_innermost(ranges[one]) for one in arbitrary if one in ranges}
    if len(fitting := [one for one in around if alike(one.type, SetType(point))]) == 1:
        return fitting[0]
    if any(is_class(one.type) for one in arbitrary):
        message = f"{node.written} needs a set around it, since the family may be empty"
        raise node.error(message, "Define X as that set. The intersection of no sets is X.")
    return EMPTY


def _innermost(over: Expression) -> Expression:
    """The S of the range P(S), P(P(S)) or I → P(S)."""
    is_layer = isinstance(over, Apply) and over.op in (Op.POWER_SET, Op.FUNCTIONS)
    return _innermost(over.arguments[-1]) if is_layer and isinstance(over, Apply) else over


def _is_of_points(node: Node, env: Env) -> bool:
    """Whether `closure(...)` is that of a set of points. That of a class, and of `{}`, is `clos`."""
    if len(node.parts) != 1 or functions.text_with_parameters(node.parts[0], env):
        return False
    found = env.read(node.parts[0], Want.SET if node.parts[0].kind == "tuple" else Want.ANYTHING)
    return is_set(found) and not is_class(found.type) and (element_type(found) != NOTHING or env.in_prelude)


def _root(node: Node, env: Env) -> Expression:
    """`cbrt(x)`, `root(x, 5)`, or the least root of a polynomial in an interval, as in `root(x^5 - x - 1, [1, 2])`."""
    check_arity(node, 1 if node.text == "cbrt" else 2)
    if node.text == "cbrt" or node.parts[1].kind != "interval":
        degree = env.constant(node.parts[1], 2) if node.parts[1:] else 3
        return built(Op.ROOT, node, env.number(node.parts[0]), Numeral(degree))
    if (unknown := node.unknown_of_root) is None:
        raise node.parts[0].error("the polynomial's variable is not clear", "Call it x.")
    over, inner = env.over([unknown], env.set(node.parts[1]), node)
    zero = built(Op.EQUAL, node, inner.number(node.parts[0]), Numeral(0))
    return built(Op.LEAST, node, Bind(Binder.SET, (over,), zero, over.variables[0], origin=node))


def _range(node: Node, env: Env) -> Expression:
    """The values of a function; or Python's `range`, with a step that is positive."""
    check_arity(node, 1, 2, 3)
    first = node.parts[0]
    is_function = first.kind == "name" and functions.text_with_parameters(first, env) is not None
    if not node.parts[1:] and (is_function or isinstance(env.read(first).type, FunctionType)):
        function = functions.as_function(first, env)
        return built(Op.IMAGE, node, function, built(Op.SOURCE, node, function))
    start, stop = (Numeral(0), *map(env.number, node.parts[:2]))[-2:]
    step = env.constant(node.parts[2], 1) if node.parts[2:] else 1
    if isinstance(stop, Numeral) and stop.type == INTEGER:
        whole = built(Op.RANGE, node, start, Numeral(stop.value - 1))
    elif stop.type == INTEGER:
        whole = built(Op.RANGE, node, start, built(Op.ADD, node, stop, Numeral(-1)))
    else:
        whole = built(Op.INTERSECTION, node, Apply(Op.INTEGERS), built(Op.RIGHT_OPEN, node, start, stop))
    if step == 1:
        return whole
    each = env.helper(INTEGER)
    on_step = built(Op.CONGRUENT, node, each, start, Numeral(step))
    return Bind(Binder.SET, (Range((each,), whole),), on_step, each, origin=node)


def _family(name: str, node: Node, env: Env) -> Expression:
    check_arity(node, *((1, 2) if name == "Alg" else (1,)))
    part = node.parts[0]
    definition = functions.text_with_parameters(part, env) if part.kind == "name" else None
    found = functions.as_function(part, env) if definition and name == "sigma" else env.read(part, Want.CLASS)
    if isinstance(found.type, FunctionType) and name == "sigma":
        found = _preimages(found, found.type, env, part)
    union = built(Op.BIG_UNION, node, as_class(found, part))
    whole = union if env.file.inferring else env.whole(element_type(union), node)
    if not alike(union.type, whole.type):
        raise part.error(f"the members of {part.written} are not sets of X's kind of points")
    return built(FAMILIES[name], node, found, whole, *map(env.number, node.parts[1:]))


def _preimages(function: Expression, of: FunctionType, env: Env, node: Node) -> Expression:
    """The sets that generate σ(f): {f ≤ t} for a function with numbers as values, and else all preimages."""
    if is_number_type(of.result):
        each = env.helper(REAL, function)
        over, values = (
            Apply(Op.REALS),
            built(Op.LEFT_OPEN, node, built(Op.NEGATE, node, Apply(Op.INFINITY)), each),
        )
    else:
        each = env.helper(SetType(of.result), function)
        over, values = Apply(Op.POWER_SET, (built(Op.TARGET, node, function),)), each
    return Bind(
        Binder.SET, (Range((each,), over),), TRUE, built(Op.PREIMAGE, node, function, values), origin=node
    )
