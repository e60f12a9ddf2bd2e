"""Sets of anything: their elements, equality, membership and inclusion."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from fractions import Fraction
from itertools import combinations

from setalg.kernel.logic import formulas as logic
from setalg.kernel.logic.budget import attempt, spend
from setalg.kernel.logic.formulas import FALSE, TRUE, Formula, all_of, any_of, negate
from setalg.kernel.logic.terms import Var
from setalg.kernel.lowering import regions, sizes
from setalg.kernel.lowering.conversion import exported, fits, universe_of
from setalg.kernel.lowering.environment import Env, as_formula, as_region, only_size, require_closed
from setalg.kernel.lowering.meanings import (
    GENERATED,
    AllSubsets,
    Cases,
    Collection,
    Condition,
    Function,
    Meaning,
    Member,
    NotConcrete,
    Sized,
    as_point,
    from_point,
    is_set,
    parameters_within,
    substituted,
    written,
)
from setalg.kernel.lowering.regions import Coordinates, Region
from setalg.kernel.reading.nodes import Expression
from setalg.kernel.values import tree
from setalg.kernel.values.distribution import Distribution
from setalg.kernel.values.family import generators
from setalg.kernel.values.finite import solutions
from setalg.kernel.values.hypotheses import SIZE
from setalg.kernel.values.questions import Call, Infinity, Relation, Sentence, Value

SPELLED_OUT = 12
"""The most elements of a set whose subsets are written out one by one."""
_COUNTED = 5_000
"""The most elements that are counted one by one."""


def points_of(region: Region, most: int) -> list[Coordinates] | None:
    """The points of a region that has no parameter, if they are plainly at most `most`."""
    variables = regions.placeholders(region.axes)
    if not logic.free_variables(region.formula) <= set(variables):
        return None
    found = attempt(lambda: solutions(region.formula, variables, most))
    return None if found is None else [regions.decoded(point, region.axes) for point in found]


def written_out(meaning: Meaning, env: Env) -> Meaning:
    """A family such as clos(H) as a class. Anything else stays as it is."""
    return env.context.computed(Call("shapes", (meaning,))) if isinstance(meaning, GENERATED) else meaning


def members(meaning: Meaning, env: Env, node: Expression) -> list[Member]:
    """The elements of any set, as parametrised pieces. An element may occur more than once."""
    meaning = written_out(meaning, env)
    if isinstance(meaning, Collection):
        return [
            one
            for member in meaning.members
            for one in ([member] if isinstance(member, Member) else _each_subset(member, node))
        ]
    region = as_region(meaning, node)
    if (points := points_of(region, SPELLED_OUT)) is not None:
        return [Member((), TRUE, from_point(point)) for point in points]
    variables, point, _ = env.fresh_point([f"t{at + 1}" for at in range(len(region.axes))], region.axes)
    return [Member(tuple(variables), regions.contains(region, point), from_point(point))]


def _each_subset(subsets: AllSubsets, node: Expression) -> list[Member]:
    points = points_of(subsets.within, SPELLED_OUT)
    if points is None:
        own = regions.placeholders(subsets.within.axes)
        require_closed(logic.free_variables(subsets.within.formula).difference(own), node)
        raise NotConcrete(
            f"{written(node)} ranges over arbitrary subsets. Of these only the size may be asked, "
            f"unless they are subsets of at most {SPELLED_OUT} points"
        )
    known = [axis for axis in subsets.within.axes if isinstance(axis, regions.Names)]
    counts = [size for size in range(len(points) + 1) if logic.holds(subsets.sizes, {SIZE: size})]
    chosen = (subset for size in counts for subset in combinations(points, size))
    return [Member((), TRUE, regions.listing(one, known) if one else regions.EMPTY) for one in chosen]


def renamed(member: Member, env: Env) -> tuple[Member, Env]:
    """The member with parameters unlike every variable in use."""
    spend()
    if not member.parameters:
        return member, env
    # The parameters inside must not capture the new names.
    parameters, apart = list[Var](), env.using(parameters_within(member.value))
    for parameter in member.parameters:
        variable, apart = apart.fresh(parameter.name, parameter.sort)
        parameters.append(variable)
    env = env.using(parameters)
    if tuple(parameters) == member.parameters:
        return member, env
    values = {old: new.term for old, new in zip(member.parameters, parameters, strict=True)}
    return Member(
        tuple(parameters), logic.substitute(member.guard, values), substituted(member.value, values)
    ), env


def collected(found: Sequence[Member], env: Env) -> Region | Collection:
    """The set of these elements: a region if they are points of one kind."""
    spread = [
        Member(one.parameters, all_of([one.guard, test]), value)
        for one in found
        for test, value in (one.value.cases if isinstance(one.value, Cases) else [(TRUE, one.value)])
    ]
    points = [point for one in spread if (point := as_point(one.value)) is not None]
    if len(points) < len(spread) or len({regions.kind_of(point) for point in points}) > 1:
        return Collection(tuple(spread))
    universe = env.context.universe
    known = [axis for axis in (universe.axes if universe else ()) if isinstance(axis, regions.Names)]
    pairs = list(zip(spread, points, strict=True))
    plain = [point for one, point in pairs if not one.parameters and one.guard == TRUE]
    images = [
        regions.image(one.parameters, one.guard, point)
        for one, point in pairs
        if one.parameters or one.guard != TRUE
    ]
    parts = [regions.listing(plain, known), *images] if plain else images
    return regions.union(parts) if parts else regions.EMPTY


def merged(cases: Iterable[tuple[Formula, Meaning]], env: Env, node: Expression) -> Meaning:
    """One meaning that is each of these in its case. Exactly one of the conditions holds."""
    flat = [
        (all_of([test, inner]), value)
        for test, meaning in cases
        for inner, value in (meaning.cases if isinstance(meaning, Cases) else [(TRUE, meaning)])
    ]
    possible = [case for case in flat if case[0] != FALSE] or flat[:1]
    if len(possible) == 1:
        return possible[0][1]
    if all(isinstance(value, Condition) for _, value in possible):
        return Condition(_by_cases([(test, as_formula(value, node)) for test, value in possible]))
    sets = [value for _, value in possible if isinstance(value, Region)]
    if len(sets) == len(possible) and regions.alike(sets):
        axes = regions.common_axes(sets)
        inside = [regions.contains(one, regions.generic(axes)) for one in sets]
        return Region(axes, _by_cases(list(zip((test for test, _ in possible), inside, strict=True))))
    if all(is_set(value) for _, value in possible):
        pieces = (
            (test, renamed(one, env)[0]) for test, value in possible for one in members(value, env, node)
        )
        return Collection(
            tuple(Member(one.parameters, all_of([test, one.guard]), one.value) for test, one in pieces)
        )
    return Cases(tuple(possible))


def _by_cases(cases: Sequence[tuple[Formula, Formula]]) -> Formula:
    if len(cases) == 2:
        return logic.choose(cases[0][0], cases[0][1], cases[1][1])
    return any_of(map(all_of, cases))


def _frozen(meaning: Meaning) -> Hashable | None:
    """A key that equal things share, for those built from finitely many rationals and letters."""
    parts: list[Hashable | None]
    if isinstance(meaning, (int, Fraction, str)):
        return meaning
    if isinstance(meaning, regions.Spelled):
        return None if meaning.code.variables else meaning.code
    if isinstance(meaning, tuple):
        parts = [_frozen(part) for part in meaning]
        return None if None in parts else tuple(parts)
    if isinstance(meaning, Region):
        points = points_of(meaning, _COUNTED)
        parts = [None] if points is None else [_frozen(from_point(point)) for point in points]
    elif isinstance(meaning, Collection):
        parts = [
            _frozen(one.value)
            if isinstance(one, Member) and not one.parameters and one.guard == TRUE
            else None
            for one in meaning.members
        ]
    else:
        return None
    return None if None in parts else frozenset(parts)


def distinct(meaning: Meaning, env: Env, node: Expression) -> list[Meaning]:
    """The elements of a set that is plainly finite, each once."""

    def holds(formula: Formula) -> bool:
        require_closed(logic.free_variables(formula), node)
        known = Condition(formula) if formula in (TRUE, FALSE) else env.context.computed(Sentence(formula))
        return known == Condition(TRUE)

    found: list[Meaning] = []
    for member in members(meaning, env, node):
        require_closed(logic.free_variables(member.guard).difference(member.parameters), node)
        places = solutions(member.guard, member.parameters, _COUNTED) if member.parameters else [()]
        if places is None:
            raise NotConcrete(f"the elements of {written(node)} cannot be listed")
        if member.parameters or holds(member.guard):
            found += [substituted(member.value, dict(zip(member.parameters, p, strict=True))) for p in places]
    keys = [_frozen(value) for value in found]
    if None not in keys:
        return list(dict(zip(keys, found, strict=True)).values())
    kept: list[Meaning] = []
    for value in found:
        if not any(holds(same(value, other, env, node)) for other in kept):
            kept.append(value)
    return kept


def size(meaning: Meaning, env: Env, node: Expression) -> Meaning:
    """The number of elements."""
    if isinstance(meaning, Sized):
        return meaning.size
    if isinstance(meaning, Region) and env.bound and (points := points_of(meaning, _COUNTED)) is not None:
        return len(points)
    call = sizes.call_on("size", meaning, env, node)
    if call is None:
        return len(distinct(meaning, env, node))
    return sizes.of(meaning, env.context.computed(call))


def same(left: Meaning, right: Meaning, env: Env, node: Expression) -> Formula:
    """The condition that two things are equal. Things of different kinds never are."""
    spend()
    if isinstance(right, (Cases, Sized)) and not isinstance(left, (Cases, Sized)):
        left, right = right, left
    if isinstance(left, Cases):
        return any_of(all_of([test, same(value, right, env, node)]) for test, value in left.cases)
    if isinstance(left, Sized) and right == regions.EMPTY:
        return sizes.ordered(left.size, 0, False, node)
    if isinstance(left, Condition) and isinstance(right, Condition):
        return negate(logic.differ(left.formula, right.formula))
    if isinstance(left, Infinity) and isinstance(right, Infinity):
        return all_of([sizes.ordered(left, right, False, node), sizes.ordered(right, left, False, node)])
    if isinstance(left, tuple) and isinstance(right, tuple) and len(left) == len(right):
        return all_of(same(*pair, env, node) for pair in zip(left, right, strict=True))
    if (one := as_point(left)) and (other := as_point(right)):
        return regions.equal(one[0], other[0]) if regions.kind_of(one) == regions.kind_of(other) else FALSE
    if is_set(left) and is_set(right):
        return all_of([included(left, right, env, node), included(right, left, env, node)])
    if isinstance(left, Distribution) and isinstance(right, Distribution):
        return _decided(Relation("==", left, right), env, node)
    if any(isinstance(side, (Function, tree.Leaf, tree.Node)) for side in (left, right)):
        raise NotConcrete(f"{written(node)} compares functions. Compare their values, with forall")
    return FALSE


def _decided(relation: Relation, env: Env, node: Expression) -> Formula:
    return as_formula(env.context.computed(relation), node)


def included(left: Meaning, right: Meaning, env: Env, node: Expression) -> Formula:
    """The condition that left ⊆ right."""
    if isinstance(left, Sized) or isinstance(right, Sized):
        raise only_size(node)
    if any(map(is_unlisted, (left, right))) and (sides := _on_the_domain([left, right], env, node)):
        return _decided(Relation("<=", sides[0], sides[1]), env, node)
    if isinstance(right, Collection) and (keys := _frozen(right)) is not None:
        own = _frozen(left)
        if isinstance(own, frozenset) and isinstance(keys, frozenset):
            return logic.truth(own <= keys)
    cases = []
    for member in members(left, env, node):
        member, inner = renamed(member, env)
        missing = negate(belongs(member.value, right, inner, node))
        cases.append(negate(logic.exists(member.parameters, all_of([member.guard, missing]))))
    return all_of(cases)


def is_unlisted(meaning: Meaning) -> bool:
    """Whether it is a class that is not given by parameters, and so takes a decision to compare."""
    if isinstance(meaning, Collection):
        subsets = (one.within for one in meaning.members if isinstance(one, AllSubsets))
        return any(points_of(within, SPELLED_OUT) is None for within in subsets)
    return isinstance(meaning, GENERATED)


def _on_the_domain(classes: Sequence[Meaning], env: Env, node: Expression) -> list[Value] | None:
    universe = env.context.universe
    inside = (
        isinstance(one, GENERATED) or (isinstance(one, Collection) and universe and fits(one, universe))
        for one in classes
    )
    return [exported(one, env.context.domain, node) for one in classes] if all(inside) else None


def belongs(value: Meaning, container: Meaning, env: Env, node: Expression) -> Formula:
    """The condition that a thing is an element of a set."""
    if isinstance(value, Cases):
        return any_of(all_of([test, belongs(one, container, env, node)]) for test, one in value.cases)
    if isinstance(value, Sized) or isinstance(container, Sized):
        raise only_size(node)
    if isinstance(container, GENERATED):
        domain = generators(container).domain
        whole = universe_of(domain)
        if not is_set(value):
            return FALSE
        if not isinstance(value, Region) or not regions.alike([value, whole]):
            raise NotConcrete(f"in {written(node)} the set is not of the kind that the family holds")
        inside = TRUE if fits(value, whole) else included(value, whole, env, node)
        return all_of([inside, _decided(Relation("in", exported(value, domain, node), container), env, node)])
    if not isinstance(container, Collection):
        region, point = as_region(container, node), as_point(value)
        matches = point is not None and regions.kind_of(point) == regions.kind_of(region.axes)
        return regions.contains(region, point) if point and matches else FALSE
    cases = []
    for member in container.members:
        if isinstance(member, AllSubsets):
            cases.append(_is_among(value, member, env, node))
        else:
            member, inner = renamed(member, env)
            equal = same(value, member.value, inner, node)
            cases.append(logic.exists(member.parameters, all_of([member.guard, equal])))
    return any_of(cases)


def _is_among(value: Meaning, subsets: AllSubsets, env: Env, node: Expression) -> Formula:
    if not is_set(value):
        return FALSE
    inside = included(value, subsets.within, env, node)
    if inside == FALSE or (subsets.sizes == TRUE and subsets.infinite):
        return inside
    if isinstance(value, Region) and points_of(subsets.within, SPELLED_OUT) is not None:
        return belongs(value, Collection(tuple(_each_subset(subsets, node))), env, node)
    count = size(value, env, node)
    if isinstance(count, Infinity):
        return all_of([inside, logic.truth(subsets.infinite)])
    return all_of([inside, logic.substitute(subsets.sizes, {SIZE: env.number(count, node)})])


def only_subsets(meaning: Meaning) -> AllSubsets | None:
    """The one piece of a class such as P(S)."""
    if isinstance(meaning, Collection) and len(meaning.members) == 1:
        return meaning.members[0] if isinstance(meaning.members[0], AllSubsets) else None
    return None
