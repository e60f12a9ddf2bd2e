"""Where a set is cut to X. The cut is written into the reading as `A ∩ X`, unless A plainly lies in X."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from setalg.errors import Undecided
from setalg.kernel.logic import formulas as logic
from setalg.kernel.logic.terms import Number, Rational, Term
from setalg.kernel.lowering.regions import Spelled
from setalg.kernel.reading import nodes
from setalg.kernel.reading.nodes import Apply, Bind, Binder, Computed, Expression, Given, Named, Numeral
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import free_variables, walk
from setalg.kernel.reading.types import NOTHING, NumberType, SetType, Type, alike, is_class, within
from setalg.kernel.records import record
from setalg.kernel.values.domain import Domain
from setalg.language.resolving.context import Env, built, element_type
from setalg.language.syntax import Node

SYSTEMS = (Op.NATURALS, Op.INTEGERS, Op.RATIONALS, Op.REALS)
_INTERVALS = (Op.RANGE, Op.CLOSED, Op.OPEN, Op.LEFT_OPEN, Op.RIGHT_OPEN)
_LOOKED_AT = 200
"""The most items of a list that are looked at one by one, to spare it the cut."""

Bounds = tuple[Rational | float, Rational | float]
_UNBOUNDED: Bounds = (-math.inf, math.inf)


def has_kind_of_domain(point: Type, env: Env) -> bool:
    """Whether X is concrete, and has points of this kind."""
    space = env.file.space
    return space is not None and point != NOTHING and alike(point, nodes.point_type(space))


def cut(found: Expression, env: Env, node: Node) -> Expression:
    """The part of a set in X, if it is a set of X's kind of points. Anything else stays as it is."""
    domain = env.file.domain
    applies = env.file.cuts and not env.in_prelude and has_kind_of_domain(element_type(found), env)
    if domain is None or not applies or lies_inside(found, env):
        return found
    return built(Op.INTERSECTION, node, found, domain)


def compared(sets: Sequence[Expression], env: Env, nodes: Sequence[Node]) -> list[Expression]:
    """Sets that are compared, or one that is measured. They are cut to X, unless all are spelled out.

    `doubts` later refuses a cut that matters, if the user may have meant the whole set.
    """
    is_spelled_out = (one == env.file.domain or is_listed(one, env) or is_system(one, env) for one in sets)
    if all(is_spelled_out) or any(_is_of_values(one, env) for one in sets):
        return list(sets)
    return [cut(one, env, node) for one, node in zip(sets, nodes, strict=True)]


def measured(found: Expression, env: Env, node: Node) -> Expression:
    """A set whose size is asked for."""
    return compared([found], env, [node])[0]


def concept(found: Expression, env: Env, node: Node) -> Expression:
    """A set as a concept or a sample. It is cut to X, and may list no point outside."""
    if env.file.cuts and has_kind_of_domain(element_type(found), env) and not lies_inside(found, env):
        for item in _listed(found, env):
            if is_outside(item, env):
                place = item.origin or node
                zero = "N+ starts at 1, and N at 0. " if item == Numeral(0) else ""
                raise place.error(f"the point {place.written} is not in X", zero + "Remove it, or enlarge X.")
    return cut(found, env, node)


def _listed(found: Expression, env: Env) -> Iterator[Expression]:
    """The points that are typed one by one, in a set or in the parts of a union."""
    pending, seen = [found], set()
    while pending:
        part = pending.pop()
        yield from env.file.shown.get(part.origin, ())
        if isinstance(part, Named) and part not in seen:
            seen.add(part)
            pending.append(env.unfolded(part))
        elif isinstance(part, Apply) and part.op is Op.UNION:
            pending += reversed(part.arguments)
        elif isinstance(part, Apply) and part.op is Op.LIST:
            yield from part.arguments


def _is_in_domain(point: Expression, env: Env) -> bool | None:
    """Whether a constant point is in X; None for one that is not constant, or if that is not plain."""
    space = env.file.space
    value = None if space is None or free_variables(point) else env.file.evaluated(point)
    parts = value if isinstance(value, tuple) else (value,)
    if space is None or len(parts) != len(space.axes):
        return None
    codes: list[Number] = []
    for part, axis in zip(parts, space.axes, strict=True):
        if isinstance(part, str):
            codes.append(axis.names.index(part) if part in axis.names else -1)
        elif isinstance(part, Spelled):
            codes.append(part.code.number)
        elif isinstance(part, Number) and not (isinstance(part, Term) and part.variables):
            codes.append(part)
        else:
            return None
    with suppress(Undecided):
        return tuple(codes) in space
    return None


def is_outside(point: Expression, env: Env) -> bool:
    """Whether a point is a constant that is not in X."""
    return _is_in_domain(point, env) is False


def is_list(found: Expression, env: Env) -> bool:
    found = env.unfolded(found)
    return isinstance(found, Apply) and found.op is Op.LIST


def is_listed(found: Expression, env: Env, depth: int = 8) -> bool:
    """Whether a set is a list, or is made of lists alone, as {-1, 1} ∪ {2} is."""
    match env.unfolded(found):
        case Apply(Op.UNION | Op.INTERSECTION | Op.DIFFERENCE | Op.SYMMETRIC_DIFFERENCE, parts) if depth:
            return all(part != env.file.domain and is_listed(part, env, depth - 1) for part in parts)
    return is_list(found, env)


def is_system(found: Expression, env: Env, depth: int = 8) -> bool:
    """Whether a set is made of number systems alone, as ℝ \\ ℚ, ℤ⁺ and ℕ² are. Such a set names no part of X."""
    if found == env.file.domain or not depth:
        return False
    match env.unfolded(found):
        case Apply(op) if op in SYSTEMS:
            return True
        case Apply(Op.RANGE, (Numeral(1), Apply(Op.INFINITY))):
            return True
        case Apply(Op.INTERSECTION, (whole, Apply(op, ends))) if op in _INTERVALS and Numeral(0) in ends:
            return is_system(whole, env, depth - 1) and not all(isinstance(end, Numeral) for end in ends)
        case Apply(Op.UNION | Op.INTERSECTION | Op.DIFFERENCE | Op.PRODUCT, parts):
            return all(is_system(part, env, depth - 1) for part in parts)
    return False


def _is_of_values(found: Expression, env: Env) -> bool:
    """Whether a builder collects counts, or the numbers for which a question has a yes. These are no points of X."""
    found = env.unfolded(found)
    if not (
        isinstance(found, Bind) and found.binder is Binder.SET and isinstance(found.body.type, NumberType)
    ):
        return False

    def asks(part: Expression) -> bool:
        return any(
            (isinstance(one, Computed) or (isinstance(one, Apply) and one.op is Op.SIZE))
            and not free_variables(one).isdisjoint(found.variables)
            for one in walk(part)
        )

    def tests_family(part: Expression) -> bool:
        tests = (one for one in walk(part) if isinstance(one, Apply) and one.op is Op.IN)
        return any(is_class(one.arguments[1].type) and free_variables(one) for one in tests)

    of_numbers = all(is_system(one.over, env) for one in found.ranges)
    return asks(found.body) or (of_numbers and (asks(found.condition) or tests_family(found.condition)))


def lies_inside(found: Expression, env: Env) -> bool:
    """Whether the form shows that a point, a set or the members of a class lie in X."""
    space = env.file.space
    return space is not None and _Inside(env, space, {**env.file.ranges, **env.ranges}).holds(found)


@record
class _Inside:
    env: Env
    space: Domain
    ranges: Mapping[Expression, Expression]

    def under(self, node: Bind) -> _Inside:
        return replace(self, ranges={**self.ranges, **{one.subject: one.over for one in node.ranges}})

    def holds(self, node: Expression) -> bool:
        point = node.type
        while isinstance(point, SetType):
            point = point.element
        has_sorts = within(point, nodes.point_type(self.space))
        if point == NOTHING or (has_sorts and (self.space.formula == logic.TRUE or self._by_bounds(node))):
            return True
        return self._by_form(node)

    def _by_bounds(self, node: Expression) -> bool:
        if (box := self._box()) is None:
            return False
        low, high = self._bounds(node)
        return box[0] <= low and high <= box[1]

    def _by_form(self, node: Expression) -> bool:
        domain = self.env.file.domain
        if node == domain or (isinstance(domain, Named) and node == self.env.file.defined[domain.key].body):
            return True
        if node in self.ranges:
            return self.holds(self.ranges[node])
        match node:
            case Named(key) if isinstance(node.type, SetType):
                return self.env.file.inside.get(key, False)
            case Given(value) if isinstance(node.type, SetType):
                return getattr(value, "domain", None) == self.space
            case Computed(function) if isinstance(node.type, SetType):
                return function not in ("dual", "error_sets")
            case Bind(Binder.SET):
                return self.under(node).holds(node.body)
            case Apply(Op.INTERSECTION, parts):
                return any(map(self.holds, reversed(parts)))
            case Apply(Op.UNION | Op.SYMMETRIC_DIFFERENCE | Op.LIST | Op.BIG_INTERSECTION, parts):
                return len(parts) <= _LOOKED_AT and all(map(self.holds, parts))
            case Apply(Op.DIFFERENCE | Op.POWER_SET | Op.BIG_UNION | Op.LIMSUP | Op.LIMINF, (first, *_)):
                return self.holds(first)
            case Apply(
                Op.COMPLEMENT | Op.ACCEPTED | Op.ALGEBRA | Op.SIGMA | Op.CLOS | Op.DYNKIN | Op.MONOTONE
            ):
                return self.holds(node.arguments[1])
            case Apply(Op.IF, (_, yes, no)):
                return self.holds(yes) and self.holds(no)
            case Apply(Op.VALUE | Op.IMAGE | Op.PREIMAGE, (function, _)):
                over = self.ranges.get(function)
                is_typed = isinstance(over, Apply) and over.op is Op.FUNCTIONS
                return (
                    is_typed
                    and isinstance(over, Apply)
                    and self.holds(over.arguments[node.op is not Op.PREIMAGE])
                )
        return not isinstance(node.type, SetType) and bool(_is_in_domain(node, self.env))

    def _box(self) -> Bounds | None:
        """The ends of X, if it is all the numbers of a sort between two."""
        if len(self.space.axes) > 1:
            return None
        (x,), (low, high) = self.space.variables, _UNBOUNDED
        for part in logic.conjuncts(self.space.formula):
            if not isinstance(part, logic.Compare) or part.relation != "<=":
                return None
            scale = part.term.coefficient(x)
            if scale not in (1, -1) or part.term != x.term * scale + part.term.constant:
                return None
            low, high = (
                (low, min(high, -part.term.constant)) if scale > 0 else (max(low, part.term.constant), high)
            )
        return low, high

    def _bounds(self, node: Expression) -> Bounds:
        """Bounds on a number, or on the elements of a set of numbers."""
        if node in self.ranges:
            return self._bounds(self.ranges[node])
        if node == self.env.file.domain:
            return self._box() or _UNBOUNDED
        match node:
            case Numeral(value):
                return value, value
            case Apply(Op.LIST, items) if items:
                lows, highs = zip(*map(self._bounds, items), strict=True)
                return min(lows), max(highs)
            case Apply(Op.NATURALS | Op.ABS | Op.SIZE) | Apply(Op.POWER, (_, Numeral(2))):
                return 0, math.inf
            case Apply(op, (low, high)) if op in _INTERVALS:
                return self._bounds(low)[0], self._bounds(high)[1]
            case Apply(Op.ADD | Op.MULTIPLY, parts):
                lows = tuple(low for low, _ in map(self._bounds, parts))
                if node.op is Op.ADD and -math.inf not in lows:
                    return sum(lows), math.inf
                return (math.prod(lows), math.inf) if min(lows) >= 0 else _UNBOUNDED
        return _UNBOUNDED
