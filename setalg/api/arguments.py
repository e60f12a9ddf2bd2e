"""The arguments of a public function, as inert values of the kinds that it needs."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from setalg.api.coercion import coerce
from setalg.api.kinds import Kinds, fitted, kinds_in
from setalg.errors import InputError
from setalg.kernel.values.distribution import Distribution, empirical
from setalg.kernel.values.domain import Domain, Point, Subset
from setalg.kernel.values.family import Family
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.language.printing import show
from setalg.subjects.proportions import as_meant

_KINDS: dict[str, Any] = {
    "concept": Subset,
    "family": Family,
    "hypotheses": Hypotheses,
    "distribution": Distribution,
    **dict.fromkeys(("epsilon", "gamma"), Fraction),
    **dict.fromkeys(("depth", "count", "m", "seed", "size", "terms", "trials"), int),
}


def by_name(domain: Any, **given: Any) -> list[Any]:
    """The arguments as values of the kinds that their names call for. Only `gamma` may be None."""
    values = coerce([(as_meant(item), _KINDS[name]) for name, item in given.items()], domain)
    return [
        None
        if value is None and name == "gamma"
        else fitted(value, kinds_in(_KINDS[name]), f"the argument {name}")
        for name, value in zip(given, values, strict=True)
    ]


def coerced(items: Sequence[tuple[Any, Kinds]], domain: Any) -> list[Any]:
    """As `coerce`, but a list or an array that stands for a sample keeps its repeats."""
    values = coerce([(as_meant(item), kinds) for item, kinds in items], domain)
    for at, (item, kinds) in enumerate(items):
        ordered = isinstance(item, list | tuple) or hasattr(item, "tolist")
        if ordered and Distribution in kinds and isinstance(values[at], Subset):
            values[at] = empirical(values[at].domain, points_in(item, values[at].domain))
    return values


def points_in(items: Iterable[Any], domain: Domain) -> list[Point]:
    """Python values as points, which must lie in the domain."""
    from setalg.api.exchange import point_from

    points = []
    for item in items:
        if (point := point_from(item, domain)) is None or point not in domain:
            raise InputError(f"the point {item!r} does not lie in X = {show(domain)}")
        points.append(point)
    return points
