"""Quantifiers, builders and sums: giving variables their ranges, and lowering what stands under them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Generic, TypeVar

from setalg import limits
from setalg.errors import Undecided
from setalg.kernel.logic import formulas as logic
from setalg.kernel.logic import terms
from setalg.kernel.logic.budget import SECOND, attempt, spend
from setalg.kernel.logic.formulas import FALSE, TRUE, Formula, all_of, any_of, negate
from setalg.kernel.logic.terms import Number, Sort, Term, Var
from setalg.kernel.lowering import arithmetic, combining, conditions, regions, sets, sizes
from setalg.kernel.lowering.environment import Env, Risk, impossible, require_closed
from setalg.kernel.lowering.meanings import (
    AllSubsets,
    Cases,
    Collection,
    Condition,
    DependsOnVariable,
    Function,
    Meaning,
    Member,
    NotConcrete,
    Sized,
    as_point,
    error,
    from_point,
    substituted,
    written,
)
from setalg.kernel.lowering.regions import Region
from setalg.kernel.reading import nodes
from setalg.kernel.reading.nodes import Apply, Bind, Binder, Expression, Range, Variable
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import conditions_and_conclusion, conjuncts, free_variables
from setalg.kernel.reading.types import SetType
from setalg.kernel.records import record
from setalg.kernel.values.finite import solutions
from setalg.kernel.values.hypotheses import SIZE
from setalg.kernel.values.questions import Infinity

T = TypeVar("T")

_TRIED = 1_000
"""The most values of one variable that are tried in turn."""
_CASES = 100_000
"""The most cases into which the ranges of one binder may split it."""
_OF_INTEGERS = (Op.REMAINDER, Op.DIVIDES, Op.CONGRUENT, Op.EVEN, Op.ODD, Op.PRIME, Op.COMPOSITE, Op.SQUARE)
"""What is said of a size only where that is finite."""


@record
class Binding:
    """Variables with the condition on them, and the surroundings in which they have their names.

    `risks` are those of the ranges, and `cases` is the number of bindings that this is one of.
    """

    env: Env
    variables: tuple[Var, ...] = ()
    guard: Formula = TRUE
    risks: tuple[Risk, ...] = ()
    cases: int = 1

    def where(self, condition: Formula) -> Binding:
        return replace(self, guard=all_of([self.guard, condition]))

    def at(self, variable: Var, value: Number) -> Binding:
        """The binding with one variable fixed."""
        values = {variable: value}
        bound = {name: substituted(meaning, values) for name, meaning in self.env.bound.items()}
        return replace(
            self,
            env=replace(self.env, bound=bound),
            variables=tuple(one for one in self.variables if one != variable),
            guard=logic.substitute(self.guard, values),
            risks=tuple(risk._replace(bad=logic.substitute(risk.bad, values)) for risk in self.risks),
        )


@record
class _Walk(Generic[T]):
    """Calls `visit` for each piece of the ranges. Where a value is needed, each is tried in turn.

    With `distinct`, no choice of the variables is visited twice.
    """

    node: Bind
    visit: Callable[[Binding], T]
    distinct: bool

    def results(self, binding: Binding, ranges: Sequence[Range], tests: Sequence[Expression]) -> list[T]:
        spend()
        env, since = binding.env, len(binding.env.risks)
        try:
            if not ranges:
                return [self._visited(binding, tests)]
            longer, rest = self._declared(binding, ranges, tests)
            return [result for one in longer for result in self.results(one, ranges[1:], rest)]
        except DependsOnVariable as need:
            env.taken(since)
            pending = {variable.name for one in ranges for variable in one.variables}
            known = all_of([binding.guard, *_known(tests, pending, env)])
            for variable in (one for one in binding.variables if one in need.variables):
                if (values := _values_of(variable, known)) is not None:
                    break
            else:
                # A variable further out may be what keeps the range from being finite.
                outer = logic.free_variables(known).difference(binding.variables)
                raise DependsOnVariable(str(need), need.variables | outer) from None
        cases = (binding.at(variable, value) for value in values)
        return [
            result for case in cases if case.guard != FALSE for result in self.results(case, ranges, tests)
        ]

    def _visited(self, binding: Binding, tests: Sequence[Expression]) -> T:
        env, since = binding.env, len(binding.env.risks)
        with env.assuming(binding.guard):
            condition = conditions.conjunction(tests, env)
        safe = condition if since == len(env.risks) else TRUE
        with env.assuming(safe):
            env.risks.extend(binding.risks)
        binding = binding.where(condition)
        with env.assuming(binding.guard):
            return self.visit(binding)

    def _declared(
        self, binding: Binding, ranges: Sequence[Range], tests: Sequence[Expression]
    ) -> tuple[list[Binding], list[Expression]]:
        """The bindings with the first range added, and the conditions that are left."""
        env, since = binding.env, len(binding.env.risks)
        with env.assuming(binding.guard):
            over, rest = _narrowed(ranges, tests, env)
        binding = replace(binding, risks=(*binding.risks, *env.taken(since)))
        variables, origin = ranges[0].variables, ranges[0].over
        if isinstance(over, Region):
            return [_over_points(binding, variables, over, origin)] if over.axes else [], rest
        found = (
            [Member((), TRUE, value) for value in sets.distinct(over, env, origin)]
            if self.distinct
            else sets.members(over, env, self.node)
        )
        if binding.cases * len(found) > _CASES:
            raise NotConcrete(f"{written(self.node)} has more than {_CASES:,} cases to write out")
        binding = replace(binding, cases=binding.cases * len(found))
        return [_over_member(binding, variables, member, origin) for member in found], rest


def each(node: Bind, env: Env, visit: Callable[[Binding], T], *, distinct: bool = False) -> list[T]:
    """What `visit` makes of each binding. What it lowers need be defined only under the binding's guard."""
    return _Walk(node, visit, distinct).results(Binding(env), node.ranges, conjuncts(node.condition))


def _narrowed(
    ranges: Sequence[Range], tests: Sequence[Expression], env: Env
) -> tuple[Meaning, list[Expression]]:
    """The first range, cut by each condition that is just a further range of its variables; and the others.

    This gives a variable the narrowest sort: `a ∈ [0, 1], a ∈ ℚ` makes a rational one.
    """
    own = ranges[0].variables
    subject = own[0] if len(own) == 1 else Apply(Op.TUPLE, own)
    pending = {variable.name for one in ranges for variable in one.variables}
    over, rest = env.value(ranges[0].over), []
    for test in tests:
        match test:
            case Apply(Op.IN | Op.SUBSET as op, (element, other)) if (
                element == subject and pending.isdisjoint(variable.name for variable in free_variables(other))
            ):
                if op is Op.IN and isinstance(over, Region):
                    more = env.value(other)
                    if isinstance(more, Region) and regions.alike([over, more]):
                        over = regions.intersection([over, more])
                        continue
                elif sets.only_subsets(over):
                    more = env.value(other if op is Op.IN else Apply(Op.POWER_SET, (other,)))
                    over = combining.combined(Op.INTERSECTION, [over, more], env, test)
                    continue
        rest.append(test)
    return over, rest


def _named(variables: Sequence[Variable], value: Meaning, node: Expression) -> dict[str, Meaning]:
    parts = value if isinstance(value, tuple) and len(variables) > 1 else (value,)
    if len(parts) != len(variables):
        names = ", ".join(variable.name for variable in variables)
        raise error(node, f"({names}) ranges over a set of dimension {len(parts)}")
    return {variable.name: part for variable, part in zip(variables, parts, strict=True)}


def _over_points(
    binding: Binding, variables: Sequence[Variable], region: Region, node: Expression
) -> Binding:
    labels = [variable.name for variable in variables]
    if len(labels) != len(region.axes):
        labels = [f"{labels[0]}_{at + 1}" for at in range(len(region.axes))]
    fresh, point, env = binding.env.fresh_point(labels, region.axes)
    env = env.binding(_named(variables, from_point(point), node))
    return replace(binding, env=env, variables=(*binding.variables, *fresh)).where(
        regions.contains(region, point)
    )


def _over_member(
    binding: Binding, variables: Sequence[Variable], member: Member, node: Expression
) -> Binding:
    member, env = sets.renamed(member, binding.env)
    env = env.binding(_named(variables, member.value, node))
    return replace(binding, env=env, variables=(*binding.variables, *member.parameters)).where(member.guard)


def _known(tests: Iterable[Expression], pending: set[str], env: Env) -> Iterator[Formula]:
    """The conditions that can be lowered as the variables stand, and are defined everywhere."""
    for test in tests:
        if pending.isdisjoint(variable.name for variable in free_variables(test)):
            since = len(env.risks)
            try:
                formula = env.condition(test)
            except DependsOnVariable:
                formula = TRUE
            yield TRUE if env.taken(since) else formula


def _values_of(variable: Var, known: Formula) -> list[Number] | None:
    """Finitely many values that include all that the variable takes where `known` holds."""
    own = all_of(part for part in logic.conjuncts(known) if logic.free_variables(part) == {variable})
    if (places := attempt(lambda: solutions(own, [variable], _TRIED))) is not None:
        return [value for (value,) in places]
    box = all_of([logic.le(0, variable.term), logic.le(variable.term, limits.DIMENSION)])
    if variable.sort is not Sort.Z or not attempt(lambda: impossible(all_of([known, negate(box)])), SECOND):
        return None
    tried = range(limits.DIMENSION + 1)
    return [value for value in tried if not impossible(logic.substitute(known, {variable: value}))]


def bound(node: Bind, env: Env) -> Meaning:
    """The meaning of a quantifier, a builder, a sum or a function."""
    if node.binder in (Binder.FORALL, Binder.EXISTS):
        return Condition(_quantified(node, env))
    if node.binder is Binder.SET:
        return _by_size(node, env) or _built(node, env)
    if node.binder is Binder.SUM:
        return _summed(node, env)
    if node.binder is Binder.FUNCTION and len(node.ranges) == 1 and node.condition == nodes.TRUE:
        return _function(node, env)
    raise error(node, f"{written(node)} has no value on its own")


def _quantified(node: Bind, env: Env) -> Formula:
    """Each is lowered as the search for a witness, so the two quantifiers are dual by construction."""
    tests = [node.condition, node.body]
    if node.binder is Binder.FORALL:
        assumed, conclusion = conditions_and_conclusion(node)
        tests = [*assumed, Apply(Op.NOT, (conclusion,))]
    search = replace(node, condition=Apply(Op.AND, tuple(tests)))
    found = any_of(each(search, env, lambda binding: logic.exists(binding.variables, binding.guard)))
    return found if node.binder is Binder.EXISTS else negate(found)


def _built(node: Bind, env: Env) -> Meaning:
    def member(binding: Binding) -> list[Member]:
        if binding.guard == FALSE and not binding.variables:
            return []
        return _with_powers_known(Member(binding.variables, binding.guard, binding.env.value(node.body)))

    return sets.collected([one for found in each(node, env, member) for one in found], env)


def _with_powers_known(member: Member) -> list[Member]:
    """No solver knows 2ᵏ, so a few such values are worked out one by one."""
    numbers = [value for value in as_point(member.value) or () if isinstance(value, Term)]
    raised = any(factor.name == "power()" for value in numbers for factor in value.factors())
    if not raised or not logic.free_variables(member.guard) <= set(member.parameters):
        return [member]
    places = attempt(lambda: solutions(member.guard, member.parameters, _TRIED))
    chosen = (dict(zip(member.parameters, place, strict=True)) for place in places or ())
    return [Member((), TRUE, substituted(member.value, values)) for values in chosen] or [member]


def _by_size(node: Bind, env: Env) -> Collection | None:
    """`{A ⊆ S : conditions on the size of A}`, or None if the builder is of another kind."""
    if node.variables != (node.body,) or not isinstance(node.body.type, SetType):
        return None
    start, subsets = len(env.risks), None
    try:
        over, tests = _narrowed(node.ranges, conjuncts(node.condition), env)
        if subsets := sets.only_subsets(over):
            counts = _for_finite_sets(node, tests, env)
            infinite = _for_infinite_sets(node, tests, subsets.within, env)
            if infinite in (TRUE, FALSE):
                counts = all_of([counts, subsets.sizes])
                return Collection(
                    (AllSubsets(subsets.within, counts, infinite == TRUE and subsets.infinite),)
                )
    except DependsOnVariable:
        # The subsets of a few points can be written out whatever the variable is.
        if subsets and sets.points_of(subsets.within, sets.SPELLED_OUT) is None:
            raise
    except NotConcrete:
        pass
    env.taken(start)
    return None


def _for_finite_sets(node: Bind, tests: Sequence[Expression], env: Env) -> Formula:
    """The conditions of such a builder in terms of `SIZE`. A builder within them has a size of its own."""
    size, inner = env.fresh("size", Sort.Z)
    with env.assuming(logic.le(0, size.term)):
        counts = conditions.conjunction(tests, inner.binding({node.variables[0].name: Sized(size.term)}))
    require_closed(logic.free_variables(counts) - {size}, node)
    return logic.substitute(counts, {size: SIZE.term})


def _for_infinite_sets(node: Bind, tests: Sequence[Expression], within: Region, env: Env) -> Formula:
    """The same for an infinite set. They must have a value for it, unless there is no such set."""
    since, name = len(env.risks), node.variables[0].name
    inner = env.binding({name: Sized(sizes.of_part(within))})
    holds = conditions.conjunction([_without_parity(test, inner) for test in tests], inner)
    risks = env.taken(since)
    if risks and not isinstance(sets.size(within, env, node), Infinity):
        return FALSE
    for bad, part, trouble in risks:
        env.risk(bad, part, f'{trouble}; "{name} is finite" would leave the infinite sets out')
    require_closed(logic.free_variables(holds), node)
    return holds


def _without_parity(test: Expression, env: Env) -> Expression:
    """The test with "false" for each alternative that says an infinite size is even, prime or has some remainder.

    Comparing a remainder speaks of the finite sets even with ≠. Any other negation of these has no value.
    """
    match test:
        case Apply(Op.AND | Op.OR, parts):
            return replace(test, arguments=tuple(_without_parity(part, env) for part in parts))
        case Apply(Op.NOT, (Apply(op),)) if op in conditions.RELATIONS:
            pass
        case Apply(op) if op in conditions.ATOMS:
            pass
        case _:
            return test
    since = len(env.risks)
    env.condition(test)
    failed = [risk.node for risk in env.taken(since) if risk.bad == TRUE]
    is_parity = bool(failed) and all(isinstance(one, Apply) and one.op in _OF_INTEGERS for one in failed)
    return nodes.FALSE if is_parity else test


def _summed(node: Bind, env: Env) -> Meaning:
    def summand(binding: Binding) -> Number:
        require_closed(binding.variables, node)
        if binding.guard == FALSE:
            return 0
        require_closed(logic.free_variables(binding.guard), node)
        if binding.guard != TRUE:
            raise Undecided(f"it is not known which terms {written(node)} has")
        value = binding.env.value(node.body)
        if isinstance(value, Cases):
            require_closed((one for test, _ in value.cases for one in logic.free_variables(test)), node)
        return env.number(value, node)

    return arithmetic.plain(terms.total(each(node, env, summand, distinct=True)), node)


def _function(node: Bind, env: Env) -> Function:
    (over,) = node.ranges

    def at(point: Meaning, caller: Env, *captured: Meaning) -> Meaning:
        values = dict(zip(env.bound, captured, strict=True)) | _named(over.variables, point, node)
        return replace(caller, bound=values, live=env.live | caller.live).value(node.body)

    return Function(env.value(over.over), tuple(env.bound.values()), at)
