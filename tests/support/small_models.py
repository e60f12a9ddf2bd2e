"""A general statement on all small models, straight from the definitions. It extends the tests' interpreter."""

from dataclasses import dataclass
from itertools import combinations, product

from setalg.kernel.reading.nodes import Bind, Binder, Carrier, Named
from setalg.kernel.reading.operators import Op
from tests.support.interpreter import Interpreter, OutOfReach, Undefined, subsets

MOST_POINTS = 2


@dataclass(frozen=True)
class Map:
    graph: frozenset
    target: frozenset = None

    def __call__(self, x):
        if x not in (table := dict(self.graph)):
            raise Undefined
        return table[x]


def maps(source, target):
    points, target = list(source), frozenset(target)
    return [
        Map(frozenset(zip(points, values, strict=True)), target)
        for values in product(target, repeat=len(points))
    ]


def generated_lambda_system(sets, whole):
    found = {*sets, whole}
    while not (more := {b - a for a in found for b in found if a <= b}) <= found:
        found |= more
    return frozenset(found)


def has_unions(sets, admissible):
    """In a finite family, a sequence takes finitely many values."""
    groups = (group for count in range(1, len(sets) + 1) for group in combinations(sets, count))
    return all(frozenset().union(*group) in sets for group in groups if admissible(group))


def can_be_disjoint(group):
    return frozenset() in group and not any(a & b for a, b in combinations(group, 2))


FURTHER = {
    Op.FUNCTIONS: maps,
    Op.VALUE: lambda f, x: f(x),
    Op.IMAGE: lambda f, points: frozenset(y for x, y in f.graph if x in points),
    Op.PREIMAGE: lambda f, values: frozenset(x for x, y in f.graph if y in values),
    Op.COMPOSE: lambda g, f: Map(frozenset((x, g(y)) for x, y in f.graph), g.target),
    Op.SOURCE: lambda f: frozenset(x for x, _ in f.graph),
    Op.TARGET: lambda f: f.target,
    Op.COUNTABLE: lambda of: len(list(of)) >= 0,
    Op.DYNKIN: generated_lambda_system,
    Op.MONOTONE: lambda sets, whole: frozenset(sets),
    Op.CLOSED_UNDER_COUNTABLE_UNIONS: lambda sets: has_unions(frozenset(sets), bool),
    Op.CLOSED_UNDER_COUNTABLE_DISJOINT_UNIONS: lambda sets: has_unions(frozenset(sets), can_be_disjoint),
    Op.CLOSED_UNDER_INCREASING_UNIONS: lambda sets: len(list(sets)) >= 0,
    Op.CLOSED_UNDER_DECREASING_INTERSECTIONS: lambda sets: len(list(sets)) >= 0,
}


class Model(Interpreter):
    def __init__(self, reading, carriers, declared):
        super().__init__(reading)
        self.carriers, self.declared = carriers, declared

    def value(self, node, names):
        if isinstance(node, Carrier):
            if node.name not in self.carriers:
                raise OutOfReach
            return self.carriers[node.name]
        if isinstance(node, Bind) and node.binder is Binder.FUNCTION:
            raise OutOfReach
        return super().value(node, self.declared | names if not isinstance(node, Named) else names)

    def applied(self, op, values, arguments, names):
        return FURTHER[op](*values) if op in FURTHER else super().applied(op, values, arguments, names)


def value(reading):
    """The value of a reading with nothing arbitrary in it."""
    return Model(reading, {}, {}).value(reading.expression, {})


def fails_on(reading, points):
    """Whether a statement has a counterexample whose arbitrary sets have just so many points together."""
    universe = frozenset(f"point {at}" for at in range(points))

    def fails(ranges, carriers, declared):
        model = Model(reading, carriers, declared)
        if not ranges:
            return all(model.value(one, {}) for one in reading.assumptions) and not model.value(
                reading.expression, {}
            )
        return any(fails(ranges[1:], carriers, more) for more in model.choices(ranges[:1], None, declared))

    choices = product(subsets(universe), repeat=len(reading.carriers))
    names = [carrier.name for carrier in reading.carriers]
    covering = (sets for sets in choices if frozenset().union(*sets) == universe)
    return any(fails(reading.declared, dict(zip(names, sets, strict=True)), {}) for sets in covering)


def holds(reading):
    """False if a small model refutes the statement. That none does settles it only without arbitrary sets."""
    if any(fails_on(reading, points) for points in range(MOST_POINTS + 1)):
        return False
    if reading.carriers:
        raise OutOfReach
    return True
