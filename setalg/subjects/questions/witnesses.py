"""Values for the variables that a question starts with: those that settle it, or just the smallest."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain, islice

from setalg.errors import Undecided
from setalg.kernel.logic.formulas import FALSE, TRUE, all_of, eq, is_quantified, negate
from setalg.kernel.logic.terms import Term
from setalg.kernel.lowering import binders, conversion, sets
from setalg.kernel.lowering.environment import Env
from setalg.kernel.lowering.lower import Lowering
from setalg.kernel.lowering.meanings import Collection, Meaning, Member, NotConcrete, from_point, substituted
from setalg.kernel.lowering.regions import Region
from setalg.kernel.reading import nodes
from setalg.kernel.reading.embedding import given
from setalg.kernel.reading.nodes import Apply, Bind, Binder, Expression, Letter, Reading, Variable
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import conjunction, conjuncts, unfolded
from setalg.kernel.reading.types import is_class
from setalg.kernel.rules.general.examples import leading
from setalg.solve.elimination import quantifier_free
from setalg.solve.minimise import smallest
from setalg.solve.simplify import simplify

Values = dict[Variable, Expression]

_LISTED = 12
"""A set of more points is shown by its condition."""


def search_for(reading: Reading, truth: bool) -> Bind | None:
    """The `exists` over the declared and the leading variables that holds just if the answer is `truth`."""
    if reading.carriers or (truth and (reading.declared or reading.assumptions)):
        return None
    ranges, conditions, body = [*reading.declared], [*reading.assumptions], reading.expression
    for binder in leading(reading, truth):
        if {one.name for one in binder.variables} & {one.name for known in ranges for one in known.variables}:
            break
        ranges, conditions, body = [*ranges, *binder.ranges], [*conditions, binder.condition], binder.body
    while (
        not truth and isinstance(inner := unfolded(body, reading.defined), Apply) and inner.op is Op.IMPLIES
    ):
        conditions, body = [*conditions, inner.arguments[0]], inner.arguments[1]
    wanted = body if truth else Apply(Op.NOT, (body,))
    return Bind(Binder.EXISTS, tuple(ranges), conjunction(conditions), wanted) if ranges else None


def settling(search: Bind, lowering: Lowering) -> Values | None:
    """The smallest values that satisfy the search. An empty class shows little, so it is the last resort."""
    wanted = [search.condition, search.body]
    classes = (variable for variable in search.variables if is_class(variable.type))
    inhabited = [Apply(Op.NOT, (Apply(Op.SUBSET, (variable, nodes.EMPTY)),)) for variable in classes]
    smallest_of_all = next(_solutions(search, conjunction(wanted), lowering), None)
    if smallest_of_all and any(
        is_class(one.type) and value == nodes.EMPTY for one, value in smallest_of_all.items()
    ):
        return next(_solutions(search, conjunction([*inhabited, *wanted]), lowering), smallest_of_all)
    return smallest_of_all


def candidates(search: Bind, lowering: Lowering, count: int) -> Iterator[Values]:
    """The smallest values in the ranges that satisfy those conditions that can be lowered."""
    kept: list[Expression] = []
    for condition in (*conjuncts(search.condition), *conjuncts(search.body)[:-1]):
        try:
            _bindings(search, conjunction([*kept, condition]), lowering)
        except NotConcrete:
            continue
        kept.append(condition)
    return islice(_solutions(search, conjunction(kept), lowering), count)


def _bindings(search: Bind, condition: Expression, lowering: Lowering) -> list[binders.Binding]:
    node = Bind(Binder.EXISTS, search.ranges, condition, nodes.TRUE)
    return binders.each(node, Env(lowering), lambda binding: binding)


def _solutions(search: Bind, condition: Expression, lowering: Lowering) -> Iterator[Values]:
    def within(binding: binders.Binding) -> Iterator[Values]:
        guard = quantifier_free(binding.guard) if is_quantified(binding.guard) else binding.guard
        while guard != FALSE and (point := smallest(guard, binding.variables)) is not None:
            values = dict(zip(binding.variables, point, strict=True))
            meanings = (
                substituted(binding.env.bound[variable.name], values) for variable in search.variables
            )
            yield {
                variable: _written(meaning, lowering)
                for variable, meaning in zip(search.variables, meanings, strict=True)
            }
            guard = all_of([guard, negate(all_of(eq(one.term, value) for one, value in values.items()))])

    return chain.from_iterable(map(within, _bindings(search, condition, lowering)))


def _listed(meanings: Sequence[Meaning], lowering: Lowering, op: Op = Op.LIST) -> Expression:
    return Apply(op, tuple(_written(meaning, lowering) for meaning in meanings))


def _written(meaning: Meaning, lowering: Lowering) -> Expression:
    """A meaning without variables, as an expression."""
    if isinstance(meaning, (int, Fraction, Term)):
        return given(meaning)
    if isinstance(meaning, str):
        return Letter(meaning)
    if isinstance(meaning, tuple):
        return _listed(meaning, lowering, Op.TUPLE)
    if isinstance(meaning, Region):
        if (points := sets.points_of(meaning, _LISTED)) is not None:
            return _listed([from_point(point) for point in points], lowering)
        inside = lowering.universe is not None and conversion.fits(meaning, lowering.universe)
        if (domain := lowering.domain if inside else conversion.own_domain(meaning)) is not None:
            return given(simplify(conversion.subset_of(meaning, domain, nodes.EMPTY)))
    if isinstance(meaning, Collection):
        members = [one for one in meaning.members if isinstance(one, Member) and one.guard in (TRUE, FALSE)]
        if len(members) == len(meaning.members) and not any(one.parameters for one in members):
            return _listed([one.value for one in members if one.guard == TRUE], lowering)
    raise Undecided("the example cannot be written out")
