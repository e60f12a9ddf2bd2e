"""A reading as the rules for general statements take it, and the forms that they refuse."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace

from setalg.errors import Undecided
from setalg.kernel.logic import budget
from setalg.kernel.reading.nodes import (
    TRUE,
    Apply,
    Bind,
    Binder,
    Computed,
    Definition,
    Expression,
    Given,
    Named,
    Range,
    Reading,
    Variable,
)
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import free_variables, map_parts, needed, parts, unfolded, walk
from setalg.kernel.reading.types import (
    ANYTHING,
    NOTHING,
    FunctionType,
    NumberType,
    SetType,
    TupleType,
    Type,
    element_of,
    within,
)
from setalg.kernel.rules.general.building import applies, call, forall, member

COMPARISONS = (Op.EQUAL, Op.LESS, Op.AT_MOST)

ARITHMETIC = (Op.ADD, Op.NEGATE, Op.MULTIPLY, Op.DIVIDE, Op.POWER, Op.MIN, Op.MAX, Op.ABS, Op.REMAINDER)

_TESTS = (*COMPARISONS, Op.DIVIDES, Op.EVEN, Op.ODD)
_INTERVALS = (Op.RANGE, Op.CLOSED, Op.OPEN, Op.LEFT_OPEN, Op.RIGHT_OPEN)
_OF_ONE_KIND = (
    *(Op.EQUAL, Op.SUBSET, Op.PROPER_SUBSET, Op.LIST, Op.COMPLEMENT),
    *(Op.UNION, Op.INTERSECTION, Op.DIFFERENCE, Op.SYMMETRIC_DIFFERENCE),
)

_CHOOSING = (
    *("erm", "best_tree", "concrete_tree", "majority_tree"),
    *("hard_distribution", "small_net", "small_sample"),
)

_Targets = Mapping[Variable, Expression]


def with_targets(reading: Reading) -> Reading:
    """The reading with B for the codomain of each `f : A -> B`. After this a function is just its graph."""

    def mentions_target(node: Expression) -> bool:
        bodies = (definition.body for definition in needed([node], reading.defined))
        inner = (part for one in (node, *bodies) for part in walk(one))
        return any(isinstance(part, Apply) and part.op is Op.TARGET for part in inner)

    def changed_ranges(ranges: Iterable[Range], targets: _Targets) -> tuple[tuple[Range, ...], _Targets]:
        done = []
        for one in ranges:
            done.append(Range(one.variables, over := changed(one.over, targets)))
            names = {variable.name for variable in one.variables}
            own = {one.variables[0]: parts(over)[1]} if applies(over, Op.FUNCTIONS) else {}
            visible = {f: target for f, target in targets.items() if f.name not in names} | own
            targets = {
                f: target
                for f, target in visible.items()
                if names.isdisjoint(variable.name for variable in free_variables(target))
            }
        return tuple(done), targets

    def changed(node: Expression, targets: _Targets) -> Expression:
        if not mentions_target(node):
            return node
        match unfolded(node, reading.defined):
            case Apply(Op.TARGET, (f,)):
                match unfolded(f, reading.defined):
                    case Apply(Op.COMPOSE, (outer, _)):
                        return changed(call(Op.TARGET, outer), targets)
                    case Variable() as variable if variable in targets:
                        return targets[variable]
                    case Bind() as written if reading.domain and within(reading.domain.type, node.type):
                        return changed(_codomain(written, reading.domain, reading.defined), targets)
                raise Undecided("a function's codomain is known only if it is declared, as in f : X -> Y")
            case Bind() as bind:
                ranges, inner = changed_ranges(bind.ranges, targets)
                return Bind(bind.binder, ranges, changed(bind.condition, inner), changed(bind.body, inner))
            case other:
                return map_parts(other, lambda part: changed(part, targets))

    declared, targets = changed_ranges(reading.declared, {})
    return replace(
        reading,
        expression=changed(reading.expression, targets),
        declared=declared,
        assumptions=tuple(changed(one, targets) for one in reading.assumptions),
    )


def _codomain(written: Bind, domain: Expression, defined: Mapping[str, Definition]) -> Expression:
    """A function that is written out has the codomain X, provided that its values lie there."""
    form = unfolded(domain, defined)
    if applies(form, Op.INTEGERS, Op.RATIONALS, Op.REALS) and within(
        written.body.type, element_of(form.type)
    ):
        return domain
    return call(Op.ONLY_IF, forall(written.ranges, member(written.body, domain)), domain)


def infinite_sign(node: Expression) -> int:
    """1 for ∞, −1 for −∞, and 0 for anything else."""
    if isinstance(node, Apply) and node.op is Op.NEGATE:
        return -infinite_sign(node.arguments[0])
    return int(applies(node, Op.INFINITY))


def may_be_infinite(node: Expression) -> bool:
    """Whether this node, of a number's type, can be ∞ although no number among its parts is."""
    match node:
        case Apply(Op.SIZE | Op.INFINITY | Op.LEAST | Op.GREATEST) | Computed():
            return isinstance(node.type, NumberType)
        case Bind(Binder.SUM, ranges):
            ends = [parts(one.over) if applies(one.over, Op.RANGE) else None for one in ranges]
            return any(pair is None or any(map(infinite_sign, pair)) for pair in ends)
    return False


def depends_on_writing(node: Expression) -> bool:
    """Whether its value depends on how its class is indexed, so that equal classes may give different values."""
    return applies(node, Op.LIMSUP, Op.LIMINF) or (
        isinstance(node, Computed) and node.function in ("limit", "dual")
    )


def _is_written_out(family: Expression, defined: Mapping[str, Definition]) -> bool:
    match unfolded(family, defined):
        case Apply(Op.UNION, pieces):
            return all(_is_written_out(one, defined) for one in pieces)
        case Bind() | Given() | Apply(Op.LIST):
            return True
    return False


def check_plain(nodes: Iterable[Expression], defined: Mapping[str, Definition]) -> None:
    """Raise `Undecided` unless each set is of one kind, each element is finite, and each term has one meaning."""
    seen: set[tuple[Expression, bool]] = set()
    pending = [(node, False) for node in nodes]
    while pending:
        if (entry := pending.pop()) in seen:
            continue
        budget.spend()
        seen.add(entry)
        node, compared = entry
        if isinstance(node, Named):
            pending.append((unfolded(node, defined), compared))
            if not isinstance(node.type, NumberType):
                pending += [(part, False) for part in node.arguments]
            continue
        if not _keeps_to_one_kind(node):
            raise Undecided(
                "a general statement cannot mix things of different kinds, such as points and sets"
            )
        if depends_on_writing(node) and not _is_written_out(parts(node)[0], defined):
            raise Undecided("a limit or a dual needs a class with its index, such as {A_n : n in N}")
        if isinstance(node, Computed) and node.function in _CHOOSING:
            raise Undecided(
                f"{node.function} may have several values, so it has no place in a general statement"
            )
        if may_be_infinite(node) and not compared:
            raise Undecided("in a general statement, a size or ∞ can only be compared with other numbers")
        op = node.op if isinstance(node, Apply) else None
        for part in parts(node):
            end = op in _INTERVALS and infinite_sign(part) != 0
            pending.append((part, end or op in _TESTS or (compared and op in ARITHMETIC)))


def _keeps_to_one_kind(node: Expression) -> bool:
    match node:
        case Apply(op, arguments) if op in _OF_ONE_KIND:
            types = list(dict.fromkeys(argument.type for argument in arguments))
            return all(_alike(one, other) for one in types for other in types)
        case Apply(Op.IN, (element, of)):
            return _alike(element.type, element_of(of.type))
        case Apply(Op.TARGET):
            return False
        case Bind(Binder.FUNCTION, ranges, condition) if len(ranges) > 1 or condition != TRUE:
            return False
    return _alike(node.type, node.type)


def _alike(left: Type, right: Type) -> bool:
    match left, right:
        case SetType(), SetType():
            return _alike(left.element, right.element)
        case TupleType(), TupleType():
            return len(left.parts) == len(right.parts) and all(map(_alike, left.parts, right.parts))
        case FunctionType(), FunctionType():
            return _alike(left.argument, right.argument) and _alike(left.result, right.result)
    if ANYTHING in (left, right):
        return False
    numbers_or_elements = type(left) is type(right) and type(left) is not type(NOTHING)
    return numbers_or_elements or left == right or NOTHING in (left, right)
