"""Points, sets and classes from Python's own values. The modules for sympy, z3 and SMT-LIB load only when needed."""

from __future__ import annotations

import numbers
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any

from setalg import limits
from setalg.api.wrapping import Wrapper, is_sympy
from setalg.errors import InputError
from setalg.kernel.logic import budget, words
from setalg.kernel.logic.formulas import FALSE, TRUE, Formula, all_of, among, divides, le
from setalg.kernel.logic.terms import Number, Sort, Term, term, widest
from setalg.kernel.values.domain import Axis, Domain, Point, Subset, WordAxis, listing
from setalg.kernel.values.hypotheses import Hypotheses, Piece, Subsets
from setalg.kernel.values.operations import aligned
from setalg.kernel.values.words import has_words
from setalg.language.printing import show

Raw = tuple[Number | str, ...]
"""A point whose names are still text."""


def _coordinate(value: Any) -> Number | str:
    if type(value) is int or isinstance(value, (str, Term)):
        return value.number if isinstance(value, Term) else value
    if is_sympy(value):
        from setalg.api.exchange.from_sympy import constant

        return constant(value)
    if isinstance(value, complex) and value.imag == 0:
        return _coordinate(value.real)
    if isinstance(value, numbers.Rational):
        return term(Fraction(int(value.numerator), int(value.denominator))).number
    if isinstance(value, (numbers.Real, Decimal)):
        if not Decimal(str(value)).is_finite():
            raise InputError(f"{value} is not a number that a set can hold")
        return term(Fraction(str(value))).number
    hint = "A collection of sets is a class." if isinstance(value, (set, frozenset, range)) else ""
    raise InputError(
        f"a point is a number, a name or a tuple of them, not a {type(value).__name__}", None, hint
    )


def _flattened(item: Any) -> Iterator[Any]:
    if isinstance(item, (tuple, list)) or type(item).__name__ in ("Tuple", "ndarray"):
        for part in item:
            yield from _flattened(part)
    else:
        yield item


def _raw(item: Any) -> Raw:
    raw = tuple(map(_coordinate, _flattened(item)))
    if not 1 <= len(raw) <= limits.DIMENSION:
        raise InputError(f"a point has from 1 to {limits.DIMENSION} coordinates")
    return raw


def _placed(raw: Raw, places: Sequence[Mapping[str, int] | None]) -> Point | None:
    if len(raw) != len(places):
        return None
    point: list[Number] = []
    for value, names in zip(raw, places, strict=True):
        if names is None:
            if not (isinstance(value, str) and value.isprintable()):
                return None
            point.append(words.code(value))
            continue
        if value not in names if isinstance(value, str) else names:
            return None
        point.append(names[value] if isinstance(value, str) else value)
    return tuple(point)


def _places(domain: Domain) -> list[dict[str, int] | None]:
    """For each axis, the position of each name; None for an axis of words."""
    return [
        None if isinstance(axis, WordAxis) else {name: at for at, name in enumerate(axis.names)}
        for axis in domain.axes
    ]


def point_from(item: Any, domain: Domain) -> Point | None:
    """A Python value as a point with the domain's axes, or None if it cannot be one.

    A float means what it shows, so 0.1 is 1/10. An object that is not understood is refused.
    """
    parts = list(_flattened(item))
    if any(map(_is_no_point, parts)):
        return None
    raw = tuple(map(_coordinate, parts))
    if len(raw) != len(domain.axes):
        return None
    for part, value, axis in zip(parts, raw, domain.axes, strict=True):
        if is_sympy(part) and isinstance(value, str) and not axis.names:
            raise InputError(f"the symbol {value} is free", None, "Give it a value with subs.")
    return _placed(raw, _places(domain))


def _is_no_point(value: Any) -> bool:
    """Whether the value is surely no coordinate: nothing, a collection, or a number that is not real."""
    if isinstance(value, (float, Decimal)):
        return not Decimal(value).is_finite()
    if isinstance(value, complex):
        return value.imag != 0
    return value is None or (isinstance(value, (Collection, Wrapper)) and not isinstance(value, str))


def point_to_python(point: Point, domain: Domain) -> Any:
    """An int, a Fraction, a name, a word or a tuple of them. An irrational number is a sympy expression."""
    values: list[Any] = []
    for value, axis in zip(point, domain.axes, strict=True):
        if isinstance(value, Term):
            from setalg.api.exchange.into_sympy import expression

            values.append(expression(value, {}))
        elif isinstance(axis, WordAxis):
            values.append(words.decoded(value))
        else:
            values.append(axis.names[int(value)] if axis.names else value)
    return values[0] if len(values) == 1 else tuple(values)


def _collection(item: Any) -> list[Raw] | range:
    if isinstance(item, range):
        return item if item.step > 0 else item[::-1]
    if isinstance(item, (str, bytes, Mapping)) or not isinstance(item, Iterable):
        hint = "Give text, a set, a list, a range or a sympy set."
        raise InputError(f"a {type(item).__name__} does not describe a set", None, hint)
    found = []
    for element in item:
        found.append(_raw(element))
        if not len(found) % 4096:
            budget.spend()
        if len(found) > limits.LISTED:
            raise InputError(
                f"at most {limits.LISTED:,} points can be listed", None, "Give a range or a condition."
            )
    # The order of a Python set of names changes from run to run.
    named = isinstance(item, (set, frozenset)) and any(isinstance(v, str) for raw in found[:1] for v in raw)
    return sorted(found, key=repr) if named else found


def _space(collections: Iterable[list[Raw] | range]) -> Domain:
    """The least of ℕ, ℤ, ℚ, ℝ or a list of names, for each coordinate of some points."""
    points: list[Raw] = []
    for collection in collections:
        points += [(value,) for value in collection[:1]] if isinstance(collection, range) else collection
    if len({len(point) for point in points}) > 1:
        raise InputError("the points do not all have the same number of coordinates")
    columns = list(zip(*points, strict=True)) or [()]
    axes = []
    for column in columns:
        names = tuple(dict.fromkeys(value for value in column if isinstance(value, str)))
        sorts = [
            Sort.Z if type(v) is int else Sort.R if isinstance(v, Term) else Sort.Q
            for v in column
            if not isinstance(v, str)
        ]
        if names and sorts:
            raise InputError("one coordinate cannot hold both names and numbers")
        axes.append(Axis(widest(sorts), names))
    conditions = []
    for variable, axis, column in zip(Domain(tuple(axes)).variables, axes, columns, strict=True):
        if axis.names:
            conditions.append(among([variable.term], [(at,) for at in range(len(axis.names))]))
        elif axis.sort is Sort.Z and min(column, default=0) >= 0:
            conditions.append(le(0, variable.term))
    return Domain(tuple(axes), all_of(conditions))


def _formula(collection: list[Raw] | range, domain: Domain, *, strict: bool) -> Formula:
    """The condition of being listed. If `strict`, a listed point outside the domain is an error."""
    if isinstance(collection, range):
        if len(domain.axes) > 1 or domain.axes[0].names or has_words(domain):
            raise InputError(f"a range holds numbers, and the points of {show(domain)} are not numbers")
        x = domain.variables[0].term
        ends = [le(collection[0], x), le(x, collection[-1])] if collection else [FALSE]
        return all_of([*ends, divides(collection.step, x - collection.start)])
    places, points = _places(domain), []
    for raw in collection:
        point = _placed(raw, places)
        if point is None or (strict and point not in domain):
            shown = ", ".join(repr(value) if isinstance(value, str) else show(value) for value in raw)
            shown = shown if len(raw) == 1 else f"({shown})"
            raise InputError(f"the point {shown} is not in the domain {show(domain, whole='X')[:80]}")
        points.append(point)
    return listing(domain, points).formula


def subset_from(item: Any, domain: Domain | None = None) -> Subset:
    """A collection of points, a range, a sympy set or a sympy condition as a set.

    >>> print(show(subset_from(range(0, 10**30, 5))))
    {0, 5, …, 10^30 − 5}
    """
    if is_sympy(item):
        from setalg.api.exchange import from_sympy

        subset = from_sympy.subset(item, domain)
        if type(item).__name__ == "FiniteSet":
            _formula(_collection(item), subset.domain, strict=True)
        return subset
    collection = _collection(item)
    domain = domain or _space([collection])
    return Subset(domain, _formula(collection, domain, strict=True))


def domain_from(item: Any) -> Domain:
    """The domain whose points are exactly those of a collection or a sympy set."""
    subset = subset_from(item)
    if subset.formula == FALSE:
        raise InputError("the domain is empty")
    listed = not is_sympy(item)
    return Domain(subset.domain.axes, subset.formula if listed else subset.inside)


def class_from(
    item: Any, domain: Domain | None = None, *, parameters: Sequence[Any] = (), where: Any = True
) -> Hypotheses:
    """A collection of sets as a class; or one sympy set or condition, as its `parameters` range over `where`.

    >>> print(show(class_from([{1, 2}, range(2, 6)])))
    { {1, 2}, {2..5} }
    """
    if not is_sympy(item) and (isinstance(item, (str, bytes, Mapping)) or not isinstance(item, Iterable)):
        raise InputError(f"a {type(item).__name__} does not describe a class", None, "Give a list of sets.")
    items = [item] if is_sympy(item) else list(item)
    symbolic = [one for one in items if is_sympy(one)]
    if not symbolic and (parameters or where is not True):
        raise InputError("parameters and their condition belong to a sympy set or condition")
    read = [one if is_sympy(one) or isinstance(one, Subset) else _collection(one) for one in items]
    rows = [one for one in read if isinstance(one, list)]
    if any(len(set(row)) < len(row) for row in rows) and all(set(row) <= {(0,), (1,)} for row in rows):
        hint = "List each set's points: the row [0, 1, 1] over the points 0, 1, 2 is the set {1, 2}."
        raise InputError("these look like rows of labels, and not like sets of points", None, hint)
    if isinstance(item, (set, frozenset)):
        read.sort(key=repr)
    domain = domain or _common_domain(read, parameters)
    pieces: list[Piece | Subsets] = []
    for one in read:
        if is_sympy(one):
            from setalg.api.exchange import from_sympy

            pieces += from_sympy.pieces(one, domain, parameters, where)
        elif isinstance(one, Subset):
            pieces.append(Piece((), TRUE, _within(one, domain)))
        else:
            pieces.append(Piece((), TRUE, _formula(one, domain, strict=False)))
    return Hypotheses(domain, tuple(pieces))


def _within(subset: Subset, domain: Domain) -> Formula:
    if subset.domain == domain:
        return subset.formula
    wide, _ = aligned(subset, Subset(domain, TRUE))
    if wide.domain.axes != domain.axes:
        raise InputError("the sets of a class must be on one domain", None, "Give them the same domain.")
    return wide.formula


def _common_domain(read: Sequence[Any], parameters: Sequence[Any]) -> Domain:
    domains = [one.domain for one in read if isinstance(one, Subset)]
    for one in filter(is_sympy, read):
        from setalg.api.exchange import from_sympy

        domains.append(from_sympy.space(one, parameters))
    if listed := [one for one in read if isinstance(one, (list, range))]:
        domains.append(_space(listed))
    common = aligned(*(Subset(domain, TRUE) for domain in domains or [_space([])]))[0].domain
    return (
        common
        if common in domains or has_words(common) or any(axis.names for axis in common.axes)
        else Domain(common.axes)
    )
