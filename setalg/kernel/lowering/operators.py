"""The meaning of each built-in operator, from the meanings of its arguments."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from setalg.kernel.logic import formulas as logic
from setalg.kernel.logic.formulas import FALSE, TRUE, all_of, negate
from setalg.kernel.logic.terms import Sort, Term
from setalg.kernel.lowering import (
    arithmetic,
    combining,
    conditions,
    conversion,
    regions,
    sequences,
    sets,
    sizes,
    words,
)
from setalg.kernel.lowering.distributions import distributed
from setalg.kernel.lowering.environment import Env, as_formula, as_region, require_closed
from setalg.kernel.lowering.meanings import (
    GENERATED,
    Cases,
    Collection,
    Condition,
    Function,
    Meaning,
    Member,
    NotConcrete,
    error,
    written,
)
from setalg.kernel.lowering.regions import Region
from setalg.kernel.reading.nodes import Apply
from setalg.kernel.reading.operators import Op
from setalg.kernel.values import tree
from setalg.kernel.values.family import Algebra, Closure, Family, Sigma
from setalg.kernel.values.questions import Call, Infinity, as_class
from setalg.kernel.values.topology import closure

_INTERVALS = {Op.RANGE: "[]", Op.CLOSED: "[]", Op.OPEN: "()", Op.LEFT_OPEN: "(]", Op.RIGHT_OPEN: "[)"}
_SYSTEMS = {Op.INTEGERS: Sort.Z, Op.RATIONALS: Sort.Q, Op.REALS: Sort.R}
_BOOLEAN = (Op.UNION, Op.INTERSECTION, Op.DIFFERENCE, Op.SYMMETRIC_DIFFERENCE)
_DOUBLING = {
    **dict.fromkeys((*_BOOLEAN, *conditions.RELATIONS), 100_000),
    **dict.fromkeys((Op.IFF, Op.IF, Op.ABS, Op.MIN, Op.MAX, Op.REMAINDER, Op.QUOTIENT, Op.FLOOR), 10_000),
}
"""The operators that may repeat an argument when they are written out, with the most parts of the result."""


def applied(node: Apply, env: Env) -> Meaning:
    """The meaning of an operator's node."""
    if node.op in conditions.CONNECTIVES:
        meaning = conditions.connected(node, env)
    elif node.op in (Op.DISTRIBUTION, Op.UNIFORM):
        meaning = distributed(node, env)
    elif node.op in _OPERATORS:
        meaning = with_values(node, [env.value(argument) for argument in node.arguments], env)
    else:
        raise NotConcrete(f"{written(node)} cannot be written as a condition on numbers")
    if (most := _DOUBLING.get(node.op)) and next(islice(_pieces(meaning), most, None), None) is not None:
        raise error(node, f"written out, this has more parts than the limit of {most:,}")
    return meaning


def _pieces(meaning: Meaning) -> Iterator[object]:
    if isinstance(meaning, (Region, Condition)):
        return logic.atoms(meaning.formula)
    return meaning.factors() if isinstance(meaning, Term) else iter(())


def with_values(node: Apply, values: Sequence[Meaning], env: Env) -> Meaning:
    """The operator at these values. One that is given by cases is taken case by case."""
    for at, value in enumerate(values if node.op is not Op.LIST else ()):
        if isinstance(value, Cases):
            results = []
            for test, one in value.cases:
                with env.assuming(test):
                    results.append((test, with_values(node, [*values[:at], one, *values[at + 1 :]], env)))
            return sets.merged(results, env, node)
    result = _OPERATORS[node.op](node, values, env)
    return sets.merged(result.cases, env, node) if isinstance(result, Cases) else result


def _interval(node: Apply, values: Sequence[Meaning], env: Env) -> Region:
    low, high = (0, Infinity(1)) if node.op is Op.NATURALS else (env.end(value, node) for value in values)
    shape, sort = _INTERVALS.get(node.op, "[]"), Sort.Z if node.op in (Op.RANGE, Op.NATURALS) else Sort.R
    x = regions.placeholders([sort])[0].term
    ends = [sizes.ordered(low, x, shape[0] == "(", node), sizes.ordered(x, high, shape[1] == ")", node)]
    return Region((sort,), all_of(ends))


def _coordinate(node: Apply, values: Sequence[Meaning], env: Env) -> Meaning:
    whole, at = values[0], env.number(values[1], node)
    whole = whole if isinstance(whole, tuple) else (whole,)
    require_closed(at.variables if isinstance(at, Term) else (), node)
    if isinstance(at, int) and 1 <= at <= len(whole):
        return whole[at - 1]
    name = written(node.arguments[0])
    env.risk(TRUE, node, f"{name} has no coordinate {at}, as they are numbered from 1 to {len(whole)}")
    return whole[0]


def _generated(node: Apply, values: Sequence[Meaning], env: Env) -> Meaning:
    base: Family | None = values[0] if isinstance(values[0], GENERATED) else None
    whole = as_region(values[1], node)
    if whole != env.context.universe:
        raise NotConcrete(f"{written(node)} is worked out only for subsets of X")
    base = base or as_class(conversion.exported(values[0], env.context.domain, node.arguments[0]))
    if base is None:
        raise error(node, f"{written(node)} needs a class")
    if node.op is not Op.ALGEBRA:
        return Closure(base) if node.op is Op.CLOS else Sigma(base)
    depth = env.number(values[2], node) if values[2:] else None
    require_closed(depth.variables if isinstance(depth, Term) else (), node)
    if depth is None or (isinstance(depth, int) and depth >= 0):
        return Algebra(base, depth)
    raise error(node.arguments[2], f"{written(node.arguments[2])} must be a constant integer, at least 0")


def extreme_call(node: Apply, meaning: Meaning, env: Env) -> Call | None:
    """The call that finds the size, the least or the greatest element, if the set is one of points or a class."""
    name = {Op.SIZE: "size", Op.LEAST: "min", Op.GREATEST: "max"}[node.op]
    return sizes.call_on(name, meaning, env, node)


def _extreme(node: Apply, values: Sequence[Meaning], env: Env) -> Meaning:
    region, universe = as_region(values[0], node), env.context.universe
    inside = universe is not None and conversion.fits(region, universe)
    call = extreme_call(node, region, env)
    if call is None or not (inside or regions.kind_of(region.axes) == ("number",)):
        raise NotConcrete(f"{written(node)} is worked out only for sets of numbers and for subsets of X")
    return env.context.computed(call)


def _as_function(meaning: Meaning, node: Apply) -> Function:
    if not isinstance(meaning, Function):
        raise error(node, f"{written(node)} needs a function")
    return meaning


def _value_at(function: Function, point: Meaning, env: Env, node: Apply) -> Meaning:
    inside = sets.belongs(point, function.source, env, node)
    env.risk(negate(inside), node, "a function is applied outside its domain")
    return function.at(point, env)


def _graph(function: Function, over: Meaning, env: Env, node: Apply) -> list[tuple[Member, Meaning, Env]]:
    """The elements of a set that lie in the function's domain, with its values there."""
    found = []
    for member in sets.members(over, env, node):
        member, inner = sets.renamed(member, env)
        inside = TRUE if over is function.source else sets.belongs(member.value, function.source, inner, node)
        member = Member(member.parameters, all_of([member.guard, inside]), member.value)
        if member.guard != FALSE:
            with env.assuming(member.guard):
                found.append((member, function.at(member.value, inner), inner))
    return found


def _of_function(node: Apply, values: Sequence[Meaning], env: Env) -> Meaning:
    function = _as_function(values[0], node)
    if node.op is Op.VALUE:
        return _value_at(function, values[1], env, node)
    if node.op is Op.SOURCE:
        return function.source
    if node.op is Op.COMPOSE:
        first = _as_function(values[1], node)
        return Function(
            first.source,
            (function, first),
            lambda x, caller, g, f: _value_at(g, f.at(x, caller), caller, node),
        )
    if node.op is Op.IMAGE:
        graph = _graph(function, values[1], env, node)
        return sets.collected([Member(one.parameters, one.guard, value) for one, value, _ in graph], env)
    target = values[1] if node.op is Op.PREIMAGE else env.context.universe
    if target is None:
        raise NotConcrete(f"{written(node)} needs a domain")
    inside = [
        (member, sets.belongs(value, target, inner, node))
        for member, value, inner in _graph(function, function.source, env, node)
    ]
    if node.op is Op.PREIMAGE:
        kept = [Member(one.parameters, all_of([one.guard, test]), one.value) for one, test in inside]
        return sets.collected(kept, env)
    # A function that is written out has the codomain X.
    for member, test in inside:
        env.risk(all_of([member.guard, negate(test)]), node, "the function has a value outside X")
    return target


def _as_tree(meaning: Meaning, node: Apply) -> tree.Tree[Region]:
    if not isinstance(meaning, (tree.Leaf, tree.Node)):
        raise NotConcrete(f"{written(node)} needs a single tree")
    return meaning


def _of_tree(node: Apply, values: Sequence[Meaning], env: Env) -> Meaning:
    if node.op is Op.LEAF:
        label = as_formula(values[0], node)
        require_closed(logic.free_variables(label), node)
        if label not in (TRUE, FALSE):
            raise NotConcrete(f"the label {written(node)} is not known")
        return tree.Leaf(label == TRUE)
    if node.op is Op.BRANCH:
        return tree.Node(as_region(values[0], node), _as_tree(values[1], node), _as_tree(values[2], node))
    whole = as_region(values[1], node)
    point = regions.generic(whole.axes)

    def tested(test: Region, yes: logic.Formula, no: logic.Formula) -> logic.Formula:
        test = test.uncut[0] if test.uncut and test.uncut[1] == whole else test
        return logic.choose(regions.contains(test, point), yes, no)

    accepted = Region(whole.axes, tree.fold(_as_tree(values[0], node), logic.truth, tested))
    return combining.combined(Op.INTERSECTION, [accepted, whole], env, node)


def _listed(node: Apply, values: Sequence[Meaning], env: Env) -> Region | Collection:
    return sets.collected([Member((), TRUE, value) for value in values], env)


def _topological(node: Apply, values: Sequence[Meaning], env: Env) -> Meaning:
    """The closure, or the interior: the complement of the closure of the complement."""
    region = as_region(values[0], node)
    if not all(isinstance(axis, Sort) for axis in region.axes):
        raise NotConcrete("closure and interior need a set of real points")
    axes = (Sort.R,) * len(region.axes)
    if not axes:
        return region
    inside, point = regions.contains(region, regions.generic(axes)), regions.placeholders(axes)
    return Region(
        axes, closure(inside, point) if node.op is Op.CLOSURE else negate(closure(negate(inside), point))
    )


_OPERATORS: dict[Op, Callable[[Apply, Sequence[Meaning], Env], Meaning]] = {
    **dict.fromkeys(arithmetic.OPERATORS, arithmetic.calculated),
    **dict.fromkeys(conditions.ATOMS, conditions.atom),
    **words.OPERATORS,
    Op.TUPLE: lambda node, values, env: combining.flat_tuple(values),
    Op.COORDINATE: _coordinate,
    **dict.fromkeys(_SYSTEMS, lambda node, values, env: Region((_SYSTEMS[node.op],), TRUE)),
    **dict.fromkeys((Op.NATURALS, *_INTERVALS), _interval),
    Op.LIST: _listed,
    **dict.fromkeys((Op.CLOSURE, Op.INTERIOR), _topological),
    **dict.fromkeys(_BOOLEAN, lambda node, values, env: combining.combined(node.op, values, env, node)),
    Op.COMPLEMENT: lambda node, values, env: combining.combined(Op.DIFFERENCE, values[::-1], env, node),
    Op.PRODUCT: lambda node, values, env: combining.product(values, env, node),
    Op.POWER_SET: lambda node, values, env: combining.power_set(values[0], env, node),
    Op.SIZE: lambda node, values, env: sets.size(values[0], env, node),
    **dict.fromkeys((Op.LEAST, Op.GREATEST), _extreme),
    **dict.fromkeys((Op.BIG_UNION, Op.BIG_INTERSECTION, Op.LIMSUP, Op.LIMINF), sequences.of_class),
    **dict.fromkeys((Op.ALGEBRA, Op.SIGMA, Op.CLOS), _generated),
    **dict.fromkeys((Op.VALUE, Op.IMAGE, Op.PREIMAGE, Op.COMPOSE, Op.SOURCE, Op.TARGET), _of_function),
    **dict.fromkeys((Op.LEAF, Op.BRANCH, Op.ACCEPTED), _of_tree),
}
