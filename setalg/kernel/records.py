"""Frozen dataclasses that are quick to declare.

The standard decorator compiles six methods for each class, which would be a third of a command's start-up.
Here the standard library still finds the fields, so `fields` and `replace` work as ever, but nothing is compiled.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import MISSING, Field, FrozenInstanceError, dataclass, field, fields
from operator import attrgetter
from typing import Any, NoReturn, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def record(kind: type[T]) -> type[T]:
    """As `@dataclass(frozen=True)`. A dataclass that inherits from a record must be a record too.

    >>> @record
    ... class Interval:
    ...     low: int
    ...     high: int = 9
    >>> Interval(1), Interval(1) == Interval(low=1, high=9)
    (Interval(low=1, high=9), True)
    """
    # Without a docstring, `dataclass` would work out a signature to make one.
    kind.__doc__ = kind.__doc__ or kind.__name__
    dataclass(kind, init=False, repr=False, eq=False)
    declared = fields(kind)  # type: ignore[arg-type]
    if hasattr(kind, "__post_init__") or not all(item.init for item in declared):
        raise TypeError(f"{kind.__name__} works out some of its fields, so it must be a standard dataclass")
    compared = _reader([item.name for item in declared if item.compare])

    def equal(self: T, other: object) -> Any:
        return compared(self) == compared(other) if type(other) is type(self) else NotImplemented

    methods = {
        "__init__": _constructor(kind.__name__, declared),
        "__eq__": equal,
        "__hash__": lambda self: hash(compared(self)),
        "__repr__": _written,
        "__setattr__": _refuse,
        "__delattr__": _refuse,
    }
    for name, method in methods.items():
        if vars(kind).get(name) is None:
            setattr(kind, name, method)
    return kind


@dataclass_transform(frozen_default=True, eq_default=False, field_specifiers=(field,))
def unique_record(kind: type[T]) -> type[T]:
    """As `@dataclass(frozen=True, eq=False)`: a record that equals only itself."""
    for name in ("__eq__", "__hash__"):
        setattr(kind, name, vars(kind).get(name) or getattr(object, name))
    return record(kind)


def _constructor(kind: str, declared: Sequence[Field[Any]]) -> Callable[..., None]:
    positional = [item.name for item in declared if not item.kw_only]
    ordered = sorted(declared, key=lambda item: item.kw_only is True)
    assign = object.__setattr__

    def construct(self: object, /, *values: object, **named: object) -> None:
        if len(values) > len(positional):
            raise TypeError(f"{kind} takes at most {len(positional)} values without names")
        for at, value in enumerate(values):
            assign(self, positional[at], value)
        for item in ordered[len(values) :]:
            assign(self, item.name, named.pop(item.name) if item.name in named else _default(kind, item))
        if named:
            raise TypeError(f"{kind} has no field {min(named)!r}, or it is given twice")

    return construct


def _default(kind: str, item: Field[Any]) -> object:
    if item.default is not MISSING:
        return item.default
    if item.default_factory is not MISSING:
        return item.default_factory()
    raise TypeError(f"{kind} needs a value for {item.name!r}")


def _reader(names: list[str]) -> Callable[[Any], tuple[Any, ...]]:
    """The function that gives these attributes of an object, as a tuple."""
    if not names:
        return lambda _: ()
    read = attrgetter(*names)
    return read if len(names) > 1 else lambda item: (read(item),)


def _written(self: Any) -> str:
    shown = (f"{item.name}={getattr(self, item.name)!r}" for item in fields(self) if item.repr)
    return f"{type(self).__qualname__}({', '.join(shown)})"


def _refuse(self: object, name: str, value: object = None) -> NoReturn:
    raise FrozenInstanceError(f"cannot change the field {name!r}")
