"""The one way in for the arguments of a public function: each becomes what its annotation asks for."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from setalg.api.answers import Result
from setalg.api.coercion import coerce
from setalg.api.kinds import Parameters, fitted
from setalg.api.wrapping import grounds_of, limited
from setalg.errors import InputError
from setalg.kernel.values.distribution import Distribution, empirical
from setalg.kernel.values.domain import Domain, Point, Subset
from setalg.language.printing import show
from setalg.subjects.proportions import as_meant

T = TypeVar("T")


def public_signature(parameters: Parameters) -> inspect.Signature:
    """The parameters and `domain`. The annotations name lowered types, which are not what a caller passes."""
    own = [one.replace(annotation=one.empty) for one in parameters.signature.parameters.values()]
    return inspect.Signature(
        [*own, inspect.Parameter("domain", inspect.Parameter.KEYWORD_ONLY, default=None)]
    )


def coerced(
    parameters: Parameters, arguments: Sequence[Any], named: Mapping[str, Any], domain: Any
) -> tuple[dict[str, Any], list[Result]]:
    """Each argument by name, lowered on one domain if it is a value of the language, and what they rest on.

    A list or an array that stands for a sample keeps its repeats.
    """
    try:
        bound = parameters.signature.bind(*arguments, **named)
    except TypeError as error:
        raise TypeError(f"{parameters.usage}: {error}") from None
    bound.apply_defaults()
    given = {name: bound.arguments[name] for name in parameters.kinds}
    support = [grounds for item in given.values() if (grounds := grounds_of(item))]
    items = [(as_meant(item), parameters.kinds[name]) for name, item in given.items()]
    for (name, item), value in zip(given.items(), coerce(items, domain, support), strict=True):
        ordered = isinstance(item, list | tuple) or hasattr(item, "tolist")
        if ordered and Distribution in parameters.kinds[name] and isinstance(value, Subset):
            value = empirical(value.domain, points_in(item, value.domain))
        bound.arguments[name] = value
    return dict(bound.arguments), support


def public(body: Callable[..., T]) -> Callable[..., T]:
    """Give a function on lowered values Python's arguments, the keyword `domain`, and the default time limit."""

    @functools.wraps(body)
    def called(*arguments: Any, domain: Any = None, **named: Any) -> T:
        with limited():
            values, _ = coerced(parameters, arguments, named, domain)
            _, taken, _ = parameters.fitted([values[name] for name in parameters.kinds])
            return body(**(values | dict(zip(parameters.kinds, taken, strict=True))))

    parameters = Parameters(body)
    called.__signature__ = public_signature(parameters)  # type: ignore[attr-defined]
    return called


def as_integer(item: Any, name: str) -> int:
    """An argument that must be a whole number."""
    whole: int = fitted(coerce([(item, int)])[0], (int,), f"the argument {name}")
    return whole


def points_in(items: Iterable[Any], domain: Domain) -> list[Point]:
    """Python values as points, which must lie in the domain."""
    from setalg.api.exchange import point_from

    points = []
    for item in items:
        if (point := point_from(item, domain)) is None or point not in domain:
            raise InputError(f"the point {item!r} does not lie in X = {show(domain)}")
        points.append(point)
    return points
