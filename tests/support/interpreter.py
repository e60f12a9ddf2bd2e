"""The value of a reading, straight from the definitions. It shares only the node types with the product.

Numbers are fractions, letters are strings, and a finite set is a frozenset. Any other set is a test of membership,
and what would need its members raises `OutOfReach`.
"""

import math
import operator
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from itertools import chain, combinations, product

from setalg.kernel.reading.nodes import Apply, Bind, Binder, Computed, Letter, Named, Numeral, Variable
from setalg.kernel.reading.operators import Op


class OutOfReach(Exception):
    """The value needs the members of an infinite set, an irrational number, or an operator that is not here."""


class Undefined(Exception):
    """The definitions give no value, as for 1/0 or the least element of ∅."""


@dataclass(frozen=True)
class Tested:
    holds: object

    def __contains__(self, thing):
        return self.holds(thing)

    def __iter__(self):
        raise OutOfReach

    def __eq__(self, other):
        raise OutOfReach

    def __hash__(self):
        raise OutOfReach


def is_number(thing):
    return isinstance(thing, (int, Fraction)) and not isinstance(thing, bool)


def is_whole(thing):
    return is_number(thing) and thing == math.floor(thing)


def whole(number):
    if not is_whole(number):
        raise Undefined
    return int(number)


def nonzero(number):
    if number == 0:
        raise Undefined
    return number


def flat(parts):
    return tuple(chain.from_iterable(part if isinstance(part, tuple) else [part] for part in parts))


def subsets(of):
    if len(members := list(of)) > 10:
        raise OutOfReach
    return frozenset(
        frozenset(part) for size in range(len(members) + 1) for part in combinations(members, size)
    )


def boolean(combine, bounds):
    """A Boolean operation on sets. `bounds` picks operands that together hold the result, if they are finite."""

    def apply(*sets):
        def holds(thing):
            return combine([thing in one for one in sets])

        chosen = bounds(sets)
        if chosen and all(isinstance(one, frozenset) for one in chosen):
            return frozenset(filter(holds, chain(*chosen)))
        return Tested(holds)

    return apply


union = boolean(any, list)
intersection = boolean(all, lambda sets: [one for one in sets if isinstance(one, frozenset)][:1])
difference = boolean(lambda inside: inside[0] and not any(inside[1:]), lambda sets: sets[:1])


def interval(above, below):
    return lambda low, high: Tested(lambda x: is_number(x) and above(low, x) and below(x, high))


def integers(low, high):
    if math.inf in (-low, high):
        return Tested(lambda x: is_whole(x) and low <= x <= high)
    if high - low > 500:
        raise OutOfReach
    return frozenset(range(math.ceil(low), math.floor(high) + 1))


def power(base, exponent):
    if not is_whole(exponent) or abs(exponent) > 64:
        raise OutOfReach
    return Fraction(nonzero(base) if exponent < 0 else base) ** int(exponent)


def root(number):
    if number < 0:
        raise Undefined
    found = Fraction(math.isqrt(number.numerator), math.isqrt(number.denominator))
    if found**2 != number:
        raise OutOfReach
    return found


def divides(divisor, number):
    return number == 0 if divisor == 0 else is_whole(Fraction(number) / divisor)


def is_prime(number):
    return is_whole(number) and number > 1 and all(number % d for d in range(2, math.isqrt(int(number)) + 1))


def extreme(pick):
    def apply(of):
        if not (members := list(of)):
            raise Undefined
        return pick(members)

    return apply


def algebra(sets, space, depth=None):
    """The sets of the trees of a depth: a leaf is ∅ or everything, and a node takes one subtree on each side."""
    space = frozenset(space)
    tests, trees = [space & frozenset(test) for test in sets], {frozenset(), space}
    for _ in range(len(space) if depth is None else whole(depth)):
        sides = [({tree & test for tree in trees}, {tree - test for tree in trees}) for test in tests]
        trees |= {yes | no for inside, outside in sides for yes in inside for no in outside}
    return frozenset(trees)


def vc_dimension(sets, space):
    shattered = (part for part in subsets(space) if len({part & one for one in sets}) == 2 ** len(part))
    return max(map(len, shattered), default=-1)


def least_depth(concept, sets, space):
    return next((d for d in range(len(space) + 1) if concept & space in algebra(sets, space, d)), math.inf)


OPERATORS = {
    Op.TRUE: lambda: True,
    Op.FALSE: lambda: False,
    Op.NOT: operator.not_,
    Op.IFF: operator.eq,
    Op.EQUAL: operator.eq,
    Op.LESS: operator.lt,
    Op.AT_MOST: operator.le,
    Op.IN: lambda thing, of: thing in of,
    Op.SUBSET: lambda small, large: all(thing in large for thing in small),
    Op.PROPER_SUBSET: lambda small, large: frozenset(small) < frozenset(large),
    Op.DIVIDES: divides,
    Op.CONGRUENT: lambda a, b, modulus: divides(nonzero(modulus), a - b),
    Op.EVEN: lambda x: divides(2, x),
    Op.ODD: lambda x: divides(2, x - 1),
    Op.PRIME: is_prime,
    Op.COMPOSITE: lambda x: is_whole(x) and x > 1 and not is_prime(x),
    Op.SQUARE: lambda x: is_whole(x) and x >= 0 and math.isqrt(int(x)) ** 2 == x,
    Op.FINITE: lambda of: len(list(of)) < math.inf,
    Op.INFINITY: lambda: math.inf,
    Op.ADD: lambda *parts: sum(parts),
    Op.NEGATE: operator.neg,
    Op.MULTIPLY: lambda *parts: math.prod(parts),
    Op.DIVIDE: lambda a, b: Fraction(a) / nonzero(b),
    Op.QUOTIENT: lambda a, b: a // nonzero(b),
    Op.REMAINDER: lambda a, b: a % nonzero(b),
    Op.POWER: power,
    Op.SQRT: root,
    Op.ABS: abs,
    Op.SIGN: lambda x: (x > 0) - (x < 0),
    Op.FLOOR: math.floor,
    Op.CEIL: math.ceil,
    Op.MIN: min,
    Op.MAX: max,
    Op.GCD: lambda a, b: math.gcd(whole(a), whole(b)),
    Op.LCM: lambda a, b: math.lcm(whole(a), whole(b)),
    Op.TUPLE: lambda *parts: flat(parts),
    Op.COORDINATE: lambda point, at: flat([point])[whole(at) - 1],
    Op.NATURALS: lambda: integers(0, math.inf),
    Op.INTEGERS: lambda: Tested(is_whole),
    Op.RATIONALS: lambda: Tested(is_number),
    Op.REALS: lambda: Tested(is_number),
    Op.LIST: lambda *things: frozenset(things),
    Op.RANGE: integers,
    Op.CLOSED: interval(operator.le, operator.le),
    Op.OPEN: interval(operator.lt, operator.lt),
    Op.LEFT_OPEN: interval(operator.lt, operator.le),
    Op.RIGHT_OPEN: interval(operator.le, operator.lt),
    Op.UNION: union,
    Op.INTERSECTION: intersection,
    Op.DIFFERENCE: difference,
    Op.SYMMETRIC_DIFFERENCE: boolean(lambda inside: sum(inside) % 2 == 1, list),
    Op.COMPLEMENT: lambda part, space: difference(space, part),
    Op.PRODUCT: lambda *sets: frozenset(map(flat, product(*sets))),
    Op.POWER_SET: subsets,
    Op.SIZE: lambda of: len(list(of)),
    Op.LEAST: extreme(min),
    Op.GREATEST: extreme(max),
    Op.BIG_UNION: lambda sets: reduce(union, sets, frozenset()),
    Op.BIG_INTERSECTION: lambda sets, space: reduce(intersection, sets) if list(sets) else space,
    Op.ALGEBRA: algebra,
    Op.SIGMA: algebra,
    Op.CLOS: lambda sets, space: frozenset(frozenset(space) & one for one in sets),
}
FUNCTIONS = {"VC": vc_dimension, "depth": least_depth}


class Interpreter:
    def __init__(self, reading):
        self.definitions = {definition.key: definition for definition in reading.definitions}
        self.domain = reading.domain

    def value(self, node, names):
        match node:
            case Numeral(number):
                return number
            case Letter(name):
                return name
            case Variable(name):
                return names[name]
            case Named(key, _, arguments):
                definition = self.definitions[key]
                given = zip(definition.parameters, arguments, strict=True)
                return self.value(
                    definition.body, {name.name: self.value(part, names) for name, part in given}
                )
            case Apply(op, arguments):
                return self.applied(op, (self.value(part, names) for part in arguments), arguments, names)
            case Computed(function, arguments) if function in FUNCTIONS:
                parts = [frozenset(self.value(part, names)) for part in (*arguments, self.domain)]
                return FUNCTIONS[function](*parts)
            case Bind():
                return self.bound(node, names)
        raise OutOfReach

    def applied(self, op, values, arguments, names):
        """The connectives take their values from left to right, and only as far as they need them."""
        if op in (Op.AND, Op.OR):
            return (all if op is Op.AND else any)(values)
        if op is Op.IMPLIES:
            return not next(values) or next(values)
        if op is Op.IF:
            return self.value(arguments[1 if next(values) else 2], names)
        if op is Op.ONLY_IF:
            if not next(values):
                raise Undefined
            return next(values)
        if op not in OPERATORS:
            raise OutOfReach
        return OPERATORS[op](*values)

    def bound(self, node, names):
        if node.binder is Binder.SET and len(node.ranges) == 1 and (node.body,) == node.ranges[0].variables:
            space = self.value(node.ranges[0].over, names)
            chosen = Tested(lambda x: x in space and self.value(node.condition, names | {node.body.name: x}))
            return intersection(space, chosen)
        choices = (
            own for own in self.choices(node.ranges, node.condition, names) if self.value(node.condition, own)
        )
        gather = {Binder.FORALL: all, Binder.EXISTS: any, Binder.SET: frozenset, Binder.SUM: sum}.get(
            node.binder
        )
        if gather is None:
            raise OutOfReach
        return gather(self.value(node.body, own) for own in choices)

    def choices(self, ranges, condition, names):
        if not ranges:
            yield names
            return
        first, *others = ranges
        space = self.value(first.over, names)
        if (
            isinstance(space, Tested)
            and isinstance(first.over, Apply)
            and first.over.op in (Op.INTEGERS, Op.NATURALS)
        ):
            space = intersection(space, integers(*constant_bounds(first.variables[0], condition)))
        for thing in space:
            parts = thing if len(first.variables) > 1 else [thing]
            own = {variable.name: part for variable, part in zip(first.variables, parts, strict=True)}
            yield from self.choices(others, condition, names | own)


def constant_bounds(variable, condition):
    """The numerals between which a conjunction keeps a variable."""
    match condition:
        case Apply(Op.AND, parts):
            lows, highs = zip(*(constant_bounds(variable, part) for part in parts), strict=True)
            return max(lows), min(highs)
        case Apply(Op.AT_MOST | Op.LESS, (Numeral(low), other)) if other == variable:
            return low, math.inf
        case Apply(Op.AT_MOST | Op.LESS, (other, Numeral(high))) if other == variable:
            return -math.inf, high
    return -math.inf, math.inf


def interpret(reading):
    """The value of a reading that declares no arbitrary names."""
    if reading.carriers or reading.declared or reading.assumptions:
        raise OutOfReach
    return Interpreter(reading).value(reading.expression, {})
