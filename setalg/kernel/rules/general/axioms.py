"""What is true of a term, whatever its parts are: the values of functions, generated families, and sizes."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace

from setalg.kernel.reading.nodes import (
    EMPTY,
    TRUE,
    Apply,
    Bind,
    Binder,
    Definition,
    Expression,
    Numeral,
    Range,
)
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import free_variables, unfolded
from setalg.kernel.reading.types import INTEGER, NOTHING, element_of, is_class
from setalg.kernel.rules.general.building import (
    NATURALS,
    all_fit,
    all_of,
    any_of,
    call,
    components,
    equal,
    exists,
    forall,
    implies,
    instance,
    member,
    negation,
    ranging,
    set_of,
    subset,
    tuple_with,
)
from setalg.kernel.rules.general.unfolding import COUNTABLE_CLOSURES, disjoint

_MOST_TERMS = 16

GENERATED = (Op.ALGEBRA, Op.SIGMA, Op.DYNKIN, Op.MONOTONE)


def axioms(node: Expression, defined: Mapping[str, Definition]) -> Iterator[Expression]:
    """True formulas about a term or an atom."""
    match node:
        case Apply(Op.VALUE, (f, x)):
            yield from (
                implies(inside, equal(node, result)) for inside, result in _value(unfolded(f, defined), x)
            )
        case Apply(Op.IN, (element, Apply(Op.VALUE, (f, x)))):
            for inside, result in _value(unfolded(f, defined), x):
                yield implies(inside, call(Op.IFF, node, member(element, result)))
        case Apply(Op.IF, (test, yes, no)):
            yield call(Op.IF, test, equal(node, yes), equal(node, no))
        case Apply(op, (generators, whole)) if op in GENERATED:
            yield from _of_generated(node, op, generators, whole)
        case Apply(Op.CLOS, (generators, whole)):
            yield from _of_generators(node, generators, whole)
        case Apply(op, (family,)) if op in COUNTABLE_CLOSURES:
            yield implies(node, pairwise := when_finite(op, family))
            yield implies(all_of(pairwise, call(Op.FINITE, family)), node)
        case Bind(Binder.SUM, (Range((index,), Apply(Op.RANGE, (low, high))),), condition) if (
            condition == TRUE
        ):
            if low.type == high.type == index.type == INTEGER:
                yield from _of_sum(node, low, high)
        case Apply(Op.SIZE, (counted,)):
            yield from _of_size(counted, unfolded(counted, defined))


def _value(f: Expression, x: Expression) -> Iterator[tuple[Expression, Expression]]:
    """If the function is written out: the condition that x is in its domain, and its value there."""
    match f:
        case Apply(Op.COMPOSE, (outer, inner)):
            yield member(x, call(Op.SOURCE, f)), call(Op.VALUE, outer, call(Op.VALUE, inner, x))
        case Bind(Binder.FUNCTION):
            if all_fit(arguments := components(x) if len(f.variables) > 1 else (x,), f.variables):
                yield instance(f, arguments)


def _of_sum(total: Bind, low: Expression, high: Expression) -> Iterator[Expression]:
    """A sum of no terms is 0. One that ends at t + 1, or at a small number, is a shorter sum and its last term."""
    yield implies(call(Op.LESS, high, low), equal(total, Numeral(0)))
    match high:
        case Numeral(int(last)) if 0 <= last <= _MOST_TERMS:
            before: Expression = Numeral(last - 1)
        case Apply(Op.ADD, (rest, Numeral(1))):
            before = rest
        case _:
            return
    shorter = replace(total, ranges=(Range(total.variables, call(Op.RANGE, low, before)),))
    yield implies(
        call(Op.AT_MOST, low, high), equal(total, call(Op.ADD, shorter, instance(total, [high])[1]))
    )


def closure_properties(op: Op, family: Expression, whole: Expression) -> list[Expression]:
    """The axioms of an algebra, a σ-algebra, a λ-system or a monotone class on `whole`."""
    if op is Op.MONOTONE:
        closures = (Op.CLOSED_UNDER_INCREASING_UNIONS, Op.CLOSED_UNDER_DECREASING_INTERSECTIONS)
        return [call(closure, family) for closure in closures]
    each, one = ranging(family, whole, name="A")
    common: list[Expression] = [
        member(whole, family),
        forall([each], member(call(Op.COMPLEMENT, one, whole), family)),
    ]
    if op is Op.DYNKIN:
        return [*common, call(Op.CLOSED_UNDER_COUNTABLE_DISJOINT_UNIONS, family)]
    countable: list[Expression] = [call(Op.CLOSED_UNDER_COUNTABLE_UNIONS, family)] if op is Op.SIGMA else []
    return [*common, _closed_under_pairs(family, only_disjoint=False), *countable]


def _closed_under_pairs(family: Expression, *, only_disjoint: bool) -> Expression:
    (each_a, a), (each_b, b) = (ranging(family, name=name) for name in "AB")
    condition = disjoint(a, b) if only_disjoint else TRUE
    return forall([each_a, each_b], member(call(Op.UNION, a, b), family), condition)


def when_finite(op: Op, family: Expression) -> Expression:
    """What closure under a countable operation comes to for a finite family, in which a sequence repeats."""
    if element_of(family.type) == NOTHING:
        return TRUE
    if op is Op.CLOSED_UNDER_COUNTABLE_DISJOINT_UNIONS:
        return implies(member(EMPTY, family), _closed_under_pairs(family, only_disjoint=True))
    return (
        _closed_under_pairs(family, only_disjoint=False) if op is Op.CLOSED_UNDER_COUNTABLE_UNIONS else TRUE
    )


def _of_generators(family: Expression, generators: Expression, whole: Expression) -> Iterator[Expression]:
    """A generated family consists of subsets of the whole, and holds each generator that is one."""
    yield subset(family, call(Op.POWER_SET, whole))
    if element_of(generators.type) != NOTHING:
        each, one = ranging(generators, family)
        yield forall([each], member(one, family), subset(one, whole))


def _of_generated(
    family: Expression, op: Op, generators: Expression, whole: Expression
) -> Iterator[Expression]:
    """It has the closure properties, and lies within each family that has them and holds the generators."""
    yield from _of_generators(family, generators, whole)
    yield from closure_properties(op, family, whole)
    if op in (Op.ALGEBRA, Op.SIGMA):
        each, some = ranging(call(Op.POWER_SET, family), name="G")
        few = call(Op.FINITE if op is Op.ALGEBRA else Op.COUNTABLE, some)
        yield forall([each], member(call(Op.BIG_UNION, some), family), few)
    rivals, rival = ranging(call(Op.POWER_SET, call(Op.POWER_SET, whole)), generators, name="G")
    yield forall(
        [rivals],
        subset(family, rival),
        all_of(subset(generators, rival), *closure_properties(op, rival, whole)),
    )


def _of_size(counted: Expression, form: Expression) -> Iterator[Expression]:
    size, finite, countable = (call(op, counted) for op in (Op.SIZE, Op.FINITE, Op.COUNTABLE))
    yield call(Op.IFF, equal(size, Numeral(0)), subset(counted, EMPTY))
    match form:
        case Apply(Op.LIST, items) if items:
            new = [negation(member(item, Apply(Op.LIST, items[:at]))) for at, item in enumerate(items)]
            yield equal(
                size, call(Op.ADD, Numeral(0), *(call(Op.IF, one, Numeral(1), Numeral(0)) for one in new))
            )
        case Apply(Op.NATURALS | Op.INTEGERS | Op.RATIONALS):
            yield all_of(countable, negation(finite))
        case Apply(Op.REALS):
            yield negation(countable)
        case Apply(Op.RANGE, (Numeral(), Apply(Op.INFINITY))):
            yield all_of(countable, negation(finite))
        case Apply(Op.RANGE, (low, high)) if low.type == high.type == INTEGER:
            length = call(Op.ADD, high, call(Op.NEGATE, low), Numeral(1))
            yield all_of(countable, implies(call(Op.AT_MOST, low, high), equal(size, length)))
        case Apply(Op.PRODUCT, factors):
            yield from _of_product(counted, factors)
        case Apply(Op.POWER_SET, (whole,)):
            count = call(Op.SIZE, whole)
            yield call(Op.LESS, count, size)
            yield implies(
                call(Op.FINITE, whole), all_of(finite, equal(size, call(Op.POWER, Numeral(2), count)))
            )
        case Apply(Op.IMAGE, (f, points)):
            each, x = ranging(points, f)
            inside = subset(points, call(Op.SOURCE, f))
            yield from (
                implies(inside, one) for one in _of_image(counted, set_of([each], call(Op.VALUE, f, x)))
            )
        case Bind(Binder.SET, (each,)) if components(form.body) != each.variables:
            yield from _of_image(counted, form)
        case Bind(Binder.SET) if form.body.type == INTEGER and free_variables(form):
            bounds, bound = ranging(NATURALS, counted, name="m")
            each, n = ranging(counted, bound, name="n")
            bounded = exists([bounds], forall([each], call(Op.AT_MOST, call(Op.ABS, n), bound)))
            yield call(Op.IFF, finite, bounded)
        case Apply(Op.BIG_UNION, (family,)) if is_class(family.type):
            if not (isinstance(family, Bind) and len(family.ranges) == 1):
                each, one = ranging(family)
                family = set_of([each], one)
            for small in (Op.FINITE, Op.COUNTABLE):
                members = forall(family.ranges, call(small, family.body), family.condition)
                yield implies(all_of(call(small, _indices(family)), members), call(small, counted))


def _indices(builder: Bind) -> Expression:
    """The values that the variables of a builder with one range take."""
    (each,) = builder.ranges
    return (
        each.over
        if builder.condition == TRUE
        else set_of([each], tuple_with(each.variables), builder.condition)
    )


def _of_product(product: Expression, factors: tuple[Expression, ...]) -> Iterator[Expression]:
    size, sizes = call(Op.SIZE, product), [call(Op.SIZE, factor) for factor in factors]
    finite = all_of(*(call(Op.FINITE, factor) for factor in factors))
    yield implies(finite, all_of(call(Op.FINITE, product), equal(size, call(Op.MULTIPLY, *sizes))))
    yield any_of(finite, subset(product, EMPTY), equal(size, call(Op.ADD, *sizes)))


def _of_image(image: Expression, builder: Bind) -> Iterator[Expression]:
    """An image is no larger than its source. It is as large if the map is injective, and for finite sets only then."""
    (each,) = builder.ranges
    if element_of(each.over.type) == NOTHING:
        return
    source = _indices(builder)
    firsts, first = ranging(source, builder, name="a")
    seconds, second = ranging(source, builder, first, name="b")
    if not all_fit(components(first), each.variables):
        return
    values = [instance(builder, components(point))[1] for point in (first, second)]
    injective = forall([firsts, seconds], equal(first, second), equal(*values))
    size, before = call(Op.SIZE, image), call(Op.SIZE, source)
    yield call(Op.AT_MOST, size, before)
    yield implies(injective, equal(size, before))
    yield implies(all_of(call(Op.FINITE, source), equal(size, before)), injective)
