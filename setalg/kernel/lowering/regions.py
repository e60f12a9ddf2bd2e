"""Sets of points, apart from any domain.

A region is a formula in coordinates of the narrowest sorts that hold it. Asking whether it contains a term of
a wider sort adds the condition that the term has the narrow one, which keeps ℤ exact inside ℝ.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import field
from fractions import Fraction
from functools import cached_property, reduce
from typing import Literal, TypeAlias

from setalg.errors import InputError
from setalg.kernel.logic import formulas as logic
from setalg.kernel.logic import words
from setalg.kernel.logic.balance import balanced
from setalg.kernel.logic.budget import spend
from setalg.kernel.logic.formulas import FALSE, TRUE, Formula, all_of, any_of
from setalg.kernel.logic.terms import Number, Sort, Term, Var, is_exact, term, widest
from setalg.kernel.logic.terms import has_sort as constant_has_sort
from setalg.kernel.records import record
from setalg.kernel.values.words import over


@record
class Names:
    """An axis of names. A name is coded by its position."""

    listed: tuple[str, ...]

    @cached_property
    def positions(self) -> dict[str, int]:
        return {name: at for at, name in enumerate(self.listed)}


@record
class Coded:
    """The name at position `code` of an axis."""

    code: Term
    axis: Names


@record
class Words:
    """An axis of words, whose letters are among these."""

    letters: str


@record
class Spelled:
    """The word on an axis that the integer `code` stands for."""

    code: Term
    axis: Words


def spelled(word: str) -> Spelled:
    return Spelled(term(words.code(word)), Words("".join(sorted(set(word)))))


Axis: TypeAlias = Sort | Names | Words
Coordinate: TypeAlias = Number | str | Coded | Spelled
Coordinates: TypeAlias = tuple[Coordinate, ...]


@record
class Region:
    """The points on `axes` that satisfy `formula`. The empty set, which fits any dimension, has no axes.

    A set that was made as A ∩ X has A and X as `uncut`.
    """

    axes: tuple[Axis, ...]
    formula: Formula
    uncut: tuple[Region, Region] | None = field(default=None, compare=False)

    def substitute(self, values: Mapping[Var, Number]) -> Region:
        """The region with parameters replaced."""
        if self.uncut:
            return cut(self.uncut[0].substitute(values), self.uncut[1])
        return Region(self.axes, logic.substitute(self.formula, values))

    @cached_property
    def tested(self) -> tuple[Axis, ...]:
        """The axes that a point must be tested to lie on: ℝ where the formula itself forces the sort."""
        variables = placeholders(self.axes)

        def widened(sort: Sort) -> dict[Var, Number]:
            # Integer coordinates are settled first, so a rational one may rely on them.
            unsure = (one for one in variables if sort is Sort.Z or one.sort is not Sort.Z)
            return {one: Var(one.name, Sort.R).term for one in unsure}

        return tuple(
            Sort.R if isinstance(axis, Sort) and _forces_sort(self.formula, variable, widened(axis)) else axis
            for variable, axis in zip(variables, self.axes, strict=True)
        )


EMPTY = Region((), FALSE)


def _forces_sort(formula: Formula, variable: Var, widened: Mapping[Var, Number]) -> bool:
    """Whether the formula, read over the reals, plainly equates the variable with a value of its sort."""
    if isinstance(formula, (logic.And, logic.Or)):
        combine = any if isinstance(formula, logic.And) else all
        return combine(_forces_sort(part, variable, widened) for part in formula.parts)
    if isinstance(formula, logic.Exists):
        return formula.holds and _forces_sort(formula.body, variable, widened)
    if isinstance(formula, logic.Among) and formula.holds and variable.term in formula.terms:
        at = formula.terms.index(variable.term)
        return all(constant_has_sort(point[at], variable.sort) for point in formula.points)
    if isinstance(formula, logic.Compare) and formula.relation == "=":
        if not (scale := formula.term.coefficient(variable)):
            return False
        value = variable.term - formula.term / scale
        return value.substitute(widened).sort.within(variable.sort)
    return False


def sort_of(axis: Axis) -> Sort:
    return axis if isinstance(axis, Sort) else Sort.Z


def placeholders(axes: Sequence[Axis]) -> tuple[Var, ...]:
    """The variables of a region's formula. They are named as those of a domain are."""
    return tuple(Var(f"@{at + 1}", sort_of(axis)) for at, axis in enumerate(axes))


def point_of(variables: Sequence[Var], axes: Sequence[Axis]) -> Coordinates:
    return tuple(_on(axis, one.term) for one, axis in zip(variables, axes, strict=True))


def _on(axis: Axis, code: Term) -> Coordinate:
    if isinstance(axis, Sort):
        return code
    return Coded(code, axis) if isinstance(axis, Names) else Spelled(code, axis)


def generic(axes: Sequence[Axis]) -> Coordinates:
    """The point whose coordinates are the placeholders."""
    return point_of(placeholders(axes), axes)


def axis_of(value: Coordinate) -> Axis:
    if isinstance(value, (str, Coded, Spelled)):
        return Names((value,)) if isinstance(value, str) else value.axis
    return value.sort if isinstance(value, Term) else Sort.Z if value.denominator == 1 else Sort.Q


Kind: TypeAlias = Literal["number", "name", "word"]


def kind_of(point: Sequence[Coordinate] | Sequence[Axis]) -> tuple[Kind, ...]:
    """The kind of each coordinate of a point, or of each axis."""
    return tuple(map(_kind, point))


def _kind(one: Coordinate | Axis) -> Kind:
    if isinstance(one, (Spelled, Words)):
        return "word"
    return "name" if isinstance(one, (str, Coded, Names)) and not isinstance(one, Sort) else "number"


def alike(regions: Iterable[Region]) -> bool:
    """Whether their points are of one kind."""
    return len({kind_of(region.axes) for region in regions if region.axes}) <= 1


def mixed() -> InputError:
    return InputError(
        "a name is compared with a number", None, "One coordinate holds either names or numbers."
    )


def _not_words() -> InputError:
    return InputError("a word is compared with a number or a name", None, 'Quote a word, as in "0".')


def join(axes: Iterable[Axis]) -> Axis:
    """The least axis that holds each of `axes`."""
    distinct = list({id(axis): axis for axis in axes}.values())
    sorts = [axis for axis in distinct if isinstance(axis, Sort)]
    names = [axis for axis in distinct if isinstance(axis, Names)]
    if alphabets := [axis.letters for axis in distinct if isinstance(axis, Words)]:
        if sorts or names:
            raise _not_words()
        return Words("".join(sorted(set().union(*alphabets))))
    if sorts and names:
        raise mixed()
    if len(names) > 1:
        return Names(tuple(dict.fromkeys(name for axis in names for name in axis.listed)))
    return names[0] if names else widest(sorts)


def common_axes(regions: Sequence[Region], pick: Callable[[Sequence[Axis]], Axis] = join) -> tuple[Axis, ...]:
    shapes = [region.axes for region in regions if region.axes]
    if len(dimensions := sorted({len(axes) for axes in shapes})) > 1:
        raise InputError(f"sets of dimension {dimensions[0]} and {dimensions[1]} are combined")
    return tuple(pick(column) for column in zip(*shapes, strict=True))


def _meet(axes: Sequence[Axis]) -> Axis:
    wide = join(axes)
    sorts = [axis for axis in axes if isinstance(axis, Sort)]
    return next((sort for sort in Sort if sort in sorts), wide)


def has_sort(value: Number, sort: Sort) -> Formula:
    """The condition that a number is an integer, a rational or a real."""
    if not isinstance(value, Term) or is_exact(value):
        return logic.truth(constant_has_sort(value, sort))
    if value.sort.within(sort):
        return TRUE
    if sort is Sort.Z:
        return logic.divides(1, value)
    rational = Var("q", Sort.Q)
    while rational.name in {variable.name for variable in value.variables}:
        rational = Var(rational.name + "'", Sort.Q)
    return logic.exists([rational], logic.eq(rational.term, value))


def equal(left: Coordinate, right: Coordinate) -> Formula:
    """The condition that two coordinates are the same number, name or word."""
    if isinstance(left, Spelled) or isinstance(right, Spelled):
        if not (isinstance(left, Spelled) and isinstance(right, Spelled)):
            raise _not_words()
        return logic.eq(left.code, right.code)
    if isinstance(left, (str, Coded)) and isinstance(right, (str, Coded)):
        if isinstance(left, str):
            return logic.truth(left == right) if isinstance(right, str) else equal(right, left)
        return any_of(all_of([test, logic.eq(left.code, code)]) for test, code in _codes(right, left.axis))
    if isinstance(left, (str, Coded)) or isinstance(right, (str, Coded)):
        raise mixed()
    return logic.eq(left, right)


def _codes(value: Coordinate, axis: Axis) -> list[tuple[Formula, Number]]:
    """The cases in which `value` lies on `axis`, each with the number that stands for it there."""
    if isinstance(value, Spelled) or isinstance(axis, Words):
        if not (isinstance(value, Spelled) and isinstance(axis, Words)):
            raise _not_words()
        return [(TRUE, value.code)]
    if isinstance(axis, Sort) and not isinstance(value, (str, Coded)):
        return [(has_sort(value, axis), value)]
    if isinstance(axis, Sort) or not isinstance(value, (str, Coded)):
        raise mixed()
    if isinstance(value, str):
        return [(TRUE, axis.positions[value])] if value in axis.positions else []
    if value.axis == axis:
        return [(TRUE, value.code)]
    shared = [
        (at, axis.positions[name]) for at, name in enumerate(value.axis.listed) if name in axis.positions
    ]
    return [(logic.eq(value.code, at), code) for at, code in shared]


def contains(region: Region, point: Coordinates) -> Formula:
    """The condition that the point lies in the region."""
    if not region.axes:
        return FALSE
    if len(point) != len(region.axes):
        raise InputError(
            f"a point of dimension {len(point)} is tested against a set of dimension {len(region.axes)}"
        )
    cases: list[tuple[Formula, dict[Var, Number]]] = [(TRUE, {})]
    variables = placeholders(region.axes)
    fits = all(sort_of(axis_of(value)).within(one.sort) for value, one in zip(point, variables, strict=True))
    for value, axis, variable in zip(point, region.axes if fits else region.tested, variables, strict=True):
        spend()
        cases = [
            (all_of([test, more]), values if code == variable.term else {**values, variable: code})
            for test, values in cases
            for more, code in _codes(value, axis)
        ]
    return any_of(
        all_of([test, logic.substitute(region.formula, values) if values else region.formula])
        for test, values in cases
        if test != FALSE
    )


def listing(points: Sequence[Coordinates], known: Sequence[Names] = ()) -> Region:
    """The given points, all of one dimension. Names keep the codes of a `known` axis that has them all."""
    axes = tuple(_axis_for(column, known) for column in zip(*points, strict=True))
    plain, others, generic_point = [], [], generic(axes)
    for point in points:
        codes = [
            axis.positions[value]
            if isinstance(value, str) and isinstance(axis, Names)
            else value.code.number
            if isinstance(value, Spelled)
            else value
            for value, axis in zip(point, axes, strict=True)
        ]
        if len(exact := [code for code in codes if isinstance(code, (int, Fraction))]) == len(codes):
            plain.append(tuple(exact))
        else:
            others.append(all_of(map(equal, generic_point, point)))
    variables = [variable.term for variable in placeholders(axes)]
    return Region(axes, any_of([logic.among(variables, plain), *others]))


def _axis_for(column: Sequence[Coordinate], known: Sequence[Names]) -> Axis:
    axis = join(map(axis_of, column))
    if isinstance(axis, Names):
        return next((names for names in known if all(name in names.positions for name in axis.listed)), axis)
    return axis


def image(variables: Sequence[Var], condition: Formula, point: Coordinates) -> Region:
    """{ point : ∃ variables. condition }."""
    axes = tuple(map(axis_of, point))
    direct: dict[Var, Number] = {}
    equations = []
    for value, target, placeholder in zip(point, generic(axes), placeholders(axes), strict=True):
        code = value.code if isinstance(value, (Coded, Spelled)) else value
        own = next((variable for variable in variables if variable.term == code), None)
        if own is None or own in direct:
            equations.append(equal(target, value))
        else:
            direct[own] = placeholder.term
    body = logic.substitute(all_of([*equations, condition]), direct)
    return Region(axes, logic.exists([variable for variable in variables if variable not in direct], body))


def union(regions: Sequence[Region]) -> Region:
    if len(regions) == 1:
        return regions[0]
    axes = common_axes(regions)
    return Region(axes, balanced(any_of(contains(region, generic(axes)) for region in regions)))


def cut(region: Region, universe: Region) -> Region:
    """The part of a region that lies in X."""
    whole = intersection([region, universe])
    return Region(whole.axes, whole.formula, (region, universe)) if region.axes else EMPTY


def intersection(regions: Sequence[Region]) -> Region:
    if len(regions) == 1:
        return regions[0]
    axes = common_axes(regions, _meet)
    return Region(axes, balanced(all_of(contains(region, generic(axes)) for region in regions)))


def difference(first: Region, others: Sequence[Region]) -> Region:
    if not first.axes:
        return EMPTY
    common_axes([first, *others])
    removed = (logic.negate(contains(region, generic(first.axes))) for region in others)
    return Region(first.axes, balanced(all_of([first.formula, *removed])))


def symmetric_difference(regions: Sequence[Region]) -> Region:
    """Halving keeps the formula quadratic in the number of sets, where a fold would make it exponential."""
    if len(regions) == 1:
        return regions[0]
    halves = [
        symmetric_difference(half) for half in (regions[: len(regions) // 2], regions[len(regions) // 2 :])
    ]
    axes = common_axes(halves)
    return Region(axes, reduce(logic.differ, (contains(half, generic(axes)) for half in halves)))


def product(regions: Sequence[Region]) -> Region:
    if not all(region.axes for region in regions):
        return EMPTY
    axes = tuple(axis for region in regions for axis in region.axes)
    rest, parts = generic(axes), []
    for region in regions:
        parts.append(contains(region, rest[: len(region.axes)]))
        rest = rest[len(region.axes) :]
    return Region(axes, all_of(parts))


def space(axes: Sequence[Axis]) -> Region:
    """Every point on the axes."""

    def line(axis: Axis) -> Region:
        if isinstance(axis, Names):
            return listing([(name,) for name in axis.listed], [axis])
        return Region(
            (axis,), over(placeholders([axis])[0].term, axis.letters) if isinstance(axis, Words) else TRUE
        )

    return product(list(map(line, axes))) if axes else EMPTY


def decoded(point: Sequence[Number], axes: Sequence[Axis]) -> Coordinates:
    """A concrete point with each code as the name or the word that it stands for."""
    pairs = zip(point, axes, strict=True)
    return tuple(
        axis.listed[code]
        if isinstance(axis, Names) and isinstance(code, int)
        else Spelled(term(code), axis)
        if isinstance(axis, Words)
        else code
        for code, axis in pairs
    )
