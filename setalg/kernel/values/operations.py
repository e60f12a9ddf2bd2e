"""Boolean operations and products of sets. They only build conditions."""

from __future__ import annotations

from collections.abc import Sequence

from setalg import limits
from setalg.errors import InputError
from setalg.kernel.logic.balance import balanced
from setalg.kernel.logic.formulas import (
    Exists,
    Formula,
    all_of,
    among,
    any_of,
    differ,
    divides,
    eq,
    exists,
    negate,
    substitute,
)
from setalg.kernel.logic.terms import Sort, Var, widest
from setalg.kernel.values.domain import Axis, Domain, Subset, WordAxis


def is_rationality_test(atom: Formula, variable: Var) -> bool:
    """Whether the atom says that the variable is rational, or that it is not."""
    if not isinstance(atom, Exists) or atom.often or atom.variable.sort is not Sort.Q:
        return False
    return atom.body == eq(atom.variable.term, variable.term)


def _common_axis(axes: Sequence[Axis]) -> Axis:
    if alphabets := [axis.letters for axis in axes if isinstance(axis, WordAxis)]:
        if len(alphabets) < len(axes):
            raise InputError("a set of words cannot be combined with a set of numbers or names")
        return WordAxis(Sort.Z, (), "".join(sorted(set().union(*alphabets))))
    if len({bool(axis.names) for axis in axes}) > 1:
        raise InputError("a set of names cannot be combined with a set of numbers")
    names = tuple(dict.fromkeys(name for axis in axes for name in axis.names))
    return Axis(widest(axis.sort for axis in axes), names)


def _moved(formula: Formula, old: Domain, new: Domain) -> Formula:
    """A condition on the points of `old`, as one on the coordinates of `new`, whose axes hold those of `old`."""
    for before, after, narrow, wide in zip(old.variables, new.variables, old.axes, new.axes, strict=True):
        if narrow.names != wide.names[: len(narrow.names)]:
            places = [(wide.names.index(name), at) for at, name in enumerate(narrow.names)]
            formula = any_of(
                all_of([eq(after.term, to), substitute(formula, {before: at})]) for to, at in places
            )
        elif narrow.sort is Sort.Z and wide.sort is not Sort.Z:
            formula = all_of([divides(1, after.term), substitute(formula, {before: after.term})])
        elif narrow.sort is not wide.sort:
            rational = Var("q", Sort.Q)
            is_rational = exists([rational], eq(rational.term, after.term))
            formula = all_of([is_rational, substitute(formula, {before: after.term})])
    return formula


def widened(subset: Subset, domain: Domain) -> Subset:
    """The set, cut to a domain whose axes hold those of its own."""
    return subset if subset.domain == domain else Subset(domain, _moved(subset.inside, subset.domain, domain))


def aligned(*subsets: Subset) -> tuple[Subset, ...]:
    """The same sets over one domain: the union of theirs."""
    domains = list(dict.fromkeys(subset.domain for subset in subsets))
    if len(domains) == 1:
        return subsets
    if len(dimensions := sorted({len(domain.axes) for domain in domains})) > 1:
        raise InputError(
            f"points with {dimensions[0]} and with {dimensions[-1]} coordinates cannot be in one set"
        )
    space = Domain(tuple(map(_common_axis, zip(*(domain.axes for domain in domains), strict=True))))
    named = [
        among([variable.term], [(at,) for at in range(len(axis.names))])
        for variable, axis in zip(space.variables, space.axes, strict=True)
        if axis.names
    ]
    common = Domain(space.axes, all_of([any_of(_moved(d.formula, d, space) for d in domains), *named]))
    return tuple(widened(subset, common) for subset in subsets)


def union(first: Subset, *others: Subset) -> Subset:
    """The points in any of the sets."""
    subsets = aligned(first, *others)
    return Subset(subsets[0].domain, balanced(any_of(subset.formula for subset in subsets)))


def intersection(first: Subset, *others: Subset) -> Subset:
    """The points in all of the sets."""
    subsets = aligned(first, *others)
    return Subset(subsets[0].domain, balanced(all_of(subset.formula for subset in subsets)))


def complement(subset: Subset) -> Subset:
    """The other points of the set's domain."""
    return Subset(subset.domain, negate(subset.formula))


def difference(left: Subset, right: Subset) -> Subset:
    """The points in the first set and not in the second."""
    left, right = aligned(left, right)
    return intersection(left, complement(right))


def symmetric_difference(left: Subset, right: Subset) -> Subset:
    """The points in exactly one of the sets."""
    left, right = aligned(left, right)
    return Subset(left.domain, differ(left.formula, right.formula))


def product(left: Subset, right: Subset) -> Subset:
    """The tuples that begin with a point of one set and end with a point of the other."""
    space = Domain(left.domain.axes + right.domain.axes)
    if len(space.axes) > limits.DIMENSION:
        raise InputError(f"a point has at most {limits.DIMENSION} coordinates")
    later = [variable.term for variable in space.variables[len(left.domain.axes) :]]
    domain = Domain(space.axes, all_of([left.domain.formula, right.domain.at(right.domain.formula, later)]))
    return Subset(domain, all_of([left.formula, right.domain.at(right.formula, later)]))
