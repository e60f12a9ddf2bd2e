"""The translation into first-order logic: what an atom means, one operation at a time.

`x ∈ A ∪ B` means `x ∈ A or x ∈ B`. Applied again and again, this leaves connectives, quantifiers, arithmetic,
equality, and membership in sets about which nothing more is known.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import reduce

from setalg.kernel.logic.terms import Sort
from setalg.kernel.reading.nodes import (
    EMPTY,
    FALSE,
    TRUE,
    Apply,
    Bind,
    Binder,
    Definition,
    Expression,
    Named,
    Numeral,
    Variable,
)
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import unfolded, walk
from setalg.kernel.reading.types import (
    INTEGER,
    NOTHING,
    FunctionType,
    NumberType,
    SetType,
    TupleType,
    coordinates,
    element_of,
)
from setalg.kernel.rules.general.building import (
    NATURALS,
    all_fit,
    all_of,
    any_of,
    apart,
    call,
    components,
    equal,
    exists,
    forall,
    instance,
    member,
    negation,
    ranging,
    set_of,
    subset,
    tuple_with,
)

COUNTABLE_CLOSURES = (
    Op.CLOSED_UNDER_COUNTABLE_UNIONS,
    Op.CLOSED_UNDER_COUNTABLE_DISJOINT_UNIONS,
    Op.CLOSED_UNDER_INCREASING_UNIONS,
    Op.CLOSED_UNDER_DECREASING_INTERSECTIONS,
)

_INTERVALS = {
    Op.RANGE: (Op.AT_MOST, Op.AT_MOST),
    Op.CLOSED: (Op.AT_MOST, Op.AT_MOST),
    Op.OPEN: (Op.LESS, Op.LESS),
    Op.LEFT_OPEN: (Op.LESS, Op.AT_MOST),
    Op.RIGHT_OPEN: (Op.AT_MOST, Op.LESS),
}


def meaning(atom: Expression, defined: Mapping[str, Definition]) -> Expression | None:
    """An equivalent formula in which the outermost operation is spelled out, or None if it is opaque."""
    match atom:
        case Named():
            return unfolded(atom, defined)
        case Bind(binder) if any(variable.type == NOTHING for variable in atom.variables):
            return TRUE if binder is Binder.FORALL else FALSE
        case Apply(Op.IN, (element, of)):
            return _membership(element, unfolded(of, defined), defined)
        case Apply(Op.SUBSET, (inner, outer)):
            if element_of(inner.type) == NOTHING:
                return TRUE
            one, element = ranging(inner, outer)
            return forall([one], member(element, outer))
        case Apply(Op.PROPER_SUBSET, (inner, outer)):
            return all_of(subset(inner, outer), negation(subset(outer, inner)))
        case Apply(Op.EQUAL, (left, right)):
            return _equality(left, right)
        case Apply(Op.DIVIDES | Op.EVEN | Op.ODD as op, numbers):
            return _multiple(op, numbers)
        case Apply(op, (family,)) if op in COUNTABLE_CLOSURES:
            return _closed_under(op, family)
    return None


def _multiple(op: Op, numbers: Sequence[Expression]) -> Expression | None:
    if numbers[0] == Numeral(1) or not all(map(_is_polynomial, numbers)):
        return None
    each, k = ranging(call(Op.INTEGERS), *numbers, name="k")
    multiple = call(Op.MULTIPLY, numbers[0] if op is Op.DIVIDES else Numeral(2), k)
    return exists(
        [each], equal(numbers[-1], call(Op.ADD, multiple, Numeral(1)) if op is Op.ODD else multiple)
    )


def _is_polynomial(node: Expression) -> bool:
    ring = (Op.ADD, Op.NEGATE, Op.MULTIPLY, Op.POWER)
    inner = (part for part in walk(node) if not isinstance(part, (Numeral, Variable)))
    return all(isinstance(part, Apply) and part.op in ring for part in inner)


def _equality(left: Expression, right: Expression) -> Expression | None:
    match left.type, right.type:
        case SetType(), SetType():
            return all_of(subset(left, right), subset(right, left))
        case TupleType(), TupleType():
            return all_of(*map(equal, components(left), components(right)))
        case FunctionType(), FunctionType():
            one, point = ranging(source := call(Op.SOURCE, left), right)
            agree = forall([one], equal(call(Op.VALUE, left, point), call(Op.VALUE, right, point)))
            return all_of(equal(source, call(Op.SOURCE, right)), agree)
    return None


def _membership(x: Expression, of: Expression, defined: Mapping[str, Definition]) -> Expression | None:
    if element_of(of.type) == NOTHING:
        return FALSE
    match of:
        case Bind(Binder.SET):
            if components(of.body) == of.variables and all_fit(components(x), of.variables):
                return instance(of, components(x))[0]
            of = apart(of, x)
            return exists(of.ranges, equal(of.body, x), of.condition)
        case Apply(Op.LIST, items):
            return any_of(*(equal(x, item) for item in items))
        case Apply(Op.UNION, sets):
            return any_of(*(member(x, one) for one in sets))
        case Apply(Op.INTERSECTION, sets):
            return all_of(*(member(x, one) for one in sets))
        case Apply(Op.DIFFERENCE, (first, *others)):
            return all_of(member(x, first), *(negation(member(x, other)) for other in others))
        case Apply(Op.SYMMETRIC_DIFFERENCE, sets):
            memberships: list[Expression] = [member(x, one) for one in sets]
            return reduce(lambda odd, more: negation(call(Op.IFF, odd, more)), memberships)
        case Apply(Op.COMPLEMENT, (inner, whole)):
            return all_of(member(x, whole), negation(member(x, inner)))
        case Apply(Op.PRODUCT, factors):
            return _in_product(x, factors)
        case Apply(Op.POWER_SET, (whole,)):
            return subset(x, whole)
        case Apply(Op.IF, (test, yes, no)):
            return call(Op.IF, test, member(x, yes), member(x, no))
        case Apply(Op.ONLY_IF, (_, inner)):
            return _membership(x, unfolded(inner, defined), defined) or member(x, inner)
        case Apply(Op.BIG_UNION, (family,)):
            family = _as_builder(unfolded(family, defined), x)
            return exists(family.ranges, member(x, family.body), family.condition)
        case Apply(Op.BIG_INTERSECTION, (family, whole)):
            if element_of(family.type) == NOTHING:
                return member(x, whole)
            family = _as_builder(unfolded(family, defined), x)
            bounded = any_of(member(x, whole), exists(family.ranges, TRUE, family.condition))
            return all_of(forall(family.ranges, member(x, family.body), family.condition), bounded)
        case Apply(Op.LIMSUP | Op.LIMINF as op, (sequence,)):
            return _in_limit(x, op, unfolded(sequence, defined))
        case Apply(Op.IMAGE | Op.PREIMAGE | Op.SOURCE | Op.FUNCTIONS):
            return _under_function(x, of, defined)
        case Apply(Op.CLOSURE | Op.INTERIOR as op, (points,)) if isinstance(x.type, NumberType):
            return _near(x, op, points)
        case Apply(op, ends) if isinstance(x.type, NumberType):
            return _in_numbers(x, x.type.sort, op, ends)
    return None


def _as_builder(family: Expression, x: Expression) -> Bind:
    """The family as {S : …}, with variables that are not free in x."""
    if isinstance(family, Bind) and family.binder is Binder.SET:
        return apart(family, x)
    one, element = ranging(family, x)
    return set_of([one], element)


def _in_product(x: Expression, factors: Sequence[Expression]) -> Expression | None:
    left, memberships = components(x), []
    widths = [len(coordinates(element_of(factor.type))) for factor in factors]
    if sum(widths) != len(left):
        return None
    for factor, width in zip(factors, widths, strict=True):
        memberships.append(member(tuple_with(left[:width]), factor))
        left = left[width:]
    return all_of(*memberships)


def _in_limit(x: Expression, op: Op, sequence: Expression) -> Expression | None:
    """In lim sup: for each m, x is in a term from m on. In lim inf: for some m, it is in each of them."""
    if not (isinstance(sequence, Bind) and sequence.binder is Binder.SET and has_rising_index(sequence)):
        return None
    sequence = apart(sequence, x)
    (index,) = sequence.variables
    starts, start = ranging(NATURALS, x, sequence, index, name="m")
    later = all_of(sequence.condition, call(Op.AT_MOST, start, index))
    outer, inner = (forall, exists) if op is Op.LIMSUP else (exists, forall)
    return outer([starts], inner(sequence.ranges, member(x, sequence.body), later))


def _near(x: Expression, op: Op, points: Expression) -> Expression:
    """In the closure: each interval around x meets the set. In the interior: some such interval lies in it."""
    radii, r = ranging(call(Op.OPEN, Numeral(0), call(Op.INFINITY)), x, points, name="r")
    around = call(Op.OPEN, call(Op.ADD, x, call(Op.NEGATE, r)), call(Op.ADD, x, r))
    each, y = ranging(around, points, name="y")
    outer, inner = (forall, exists) if op is Op.CLOSURE else (exists, forall)
    return outer([radii], inner([each], member(y, points)))


def has_rising_index(sequence: Bind) -> bool:
    """Whether the one variable plainly runs through all integers from some point on."""

    def bounds_below(condition: Expression) -> bool:
        match condition:
            case Apply(Op.LESS | Op.AT_MOST, (Numeral(), index)):
                return index in sequence.variables
        return condition == TRUE

    if [variable.type for variable in sequence.variables] != [INTEGER]:
        return False
    match sequence.ranges[0].over:
        case Apply(Op.NATURALS) | Apply(Op.RANGE, (Numeral(), Apply(Op.INFINITY))):
            return bounds_below(sequence.condition)
        case Apply(Op.INTEGERS):
            return sequence.condition != TRUE and bounds_below(sequence.condition)
    return False


def _under_function(x: Expression, of: Apply, defined: Mapping[str, Definition]) -> Expression | None:
    match of.op, [unfolded(argument, defined) for argument in of.arguments]:
        case Op.IMAGE, (f, points):
            one, point = ranging(points, f, x, name="a")
            return exists([one], equal(call(Op.VALUE, f, point), x), member(point, call(Op.SOURCE, f)))
        case Op.PREIMAGE, (f, values):
            return all_of(member(x, call(Op.SOURCE, f)), member(call(Op.VALUE, f, x), values))
        case Op.SOURCE, (Apply(Op.COMPOSE, (g, f)),):
            return member(x, call(Op.PREIMAGE, f, call(Op.SOURCE, g)))
        case Op.SOURCE, (Bind(Binder.FUNCTION, (one,)),):
            return member(x, one.over)
        case Op.FUNCTIONS, (source, target) if isinstance(x, Bind) and x.binder is Binder.FUNCTION:
            x = apart(x, target)
            return all_of(equal(x.ranges[0].over, source), forall(x.ranges, member(x.body, target)))
        case Op.FUNCTIONS, (source, target):
            one, point = ranging(source, target, x, name="n" if source == NATURALS else "")
            into = forall([one], member(call(Op.VALUE, x, point), target))
            return all_of(equal(call(Op.SOURCE, x), source), into)
    return None


def _in_numbers(x: Expression, sort: Sort, op: Op, ends: Sequence[Expression]) -> Expression | None:
    whole = TRUE if sort is Sort.Z else call(Op.DIVIDES, Numeral(1), x)
    if op in _INTERVALS:
        (low, high), (above, below) = ends, _INTERVALS[op]
        return all_of(whole if op is Op.RANGE else TRUE, call(above, low, x), call(below, x, high))
    if op is Op.NATURALS:
        return all_of(whole, call(Op.AT_MOST, Numeral(0), x))
    if op is Op.INTEGERS:
        return whole
    return TRUE if op is Op.REALS or (op is Op.RATIONALS and sort is not Sort.R) else None


def _closed_under(op: Op, family: Expression) -> Expression:
    """For each sequence of members, of the kind that `op` names, the union or intersection is a member."""
    if element_of(family.type) == NOTHING:
        return TRUE
    sequences, sequence = ranging(call(Op.FUNCTIONS, NATURALS, family), name="E")
    (each_n, n), (each_m, m) = (ranging(NATURALS, family, sequence, name=name) for name in "nm")
    this, earlier, following = (call(Op.VALUE, sequence, at) for at in (n, m, call(Op.ADD, n, Numeral(1))))
    union = call(Op.BIG_UNION, terms := set_of([each_n], this))
    cases: dict[Op, tuple[Expression, Expression]] = {
        Op.CLOSED_UNDER_COUNTABLE_UNIONS: (union, TRUE),
        Op.CLOSED_UNDER_COUNTABLE_DISJOINT_UNIONS: (
            union,
            forall([each_m, each_n], disjoint(earlier, this), call(Op.LESS, m, n)),
        ),
        Op.CLOSED_UNDER_INCREASING_UNIONS: (union, forall([each_n], subset(this, following))),
        Op.CLOSED_UNDER_DECREASING_INTERSECTIONS: (
            call(Op.BIG_INTERSECTION, terms, call(Op.VALUE, sequence, Numeral(0))),
            forall([each_n], subset(following, this)),
        ),
    }
    limit, condition = cases[op]
    return forall([sequences], member(limit, family), condition)


def disjoint(left: Expression, right: Expression) -> Expression:
    """left ∩ right = ∅."""
    return equal(call(Op.INTERSECTION, left, right), EMPTY)
