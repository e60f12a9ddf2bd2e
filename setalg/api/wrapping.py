"""The passage between inert values and the public objects that wrap them."""

from __future__ import annotations

import functools
import importlib
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import Context, ContextVar
from typing import Any, Generic, NoReturn, ParamSpec, Self, TypeVar, get_args, get_origin

from setalg import limits
from setalg.errors import InputError
from setalg.kernel.logic import budget
from setalg.kernel.logic.terms import Term

T = TypeVar("T", covariant=True)
P = ParamSpec("P")

_WRAPPERS: dict[type, type[Wrapper[Any]]] = {}
_HOMES = {
    "setalg.kernel.values.distribution": "setalg.api.distributions",
    "setalg.kernel.values.domain": "setalg.api.sets",
    "setalg.kernel.values.family": "setalg.api.families",
    "setalg.kernel.values.hypotheses": "setalg.api.families",
    "setalg.kernel.values.tree": "setalg.api.trees",
}
"""The module that wraps the values of each module."""

_chosen: ContextVar[bool] = ContextVar("chosen", default=False)


class Wrapper(Generic[T]):
    """A frozen public object. A subclass names the inert types that it stands for with `wraps=`."""

    _value: T
    _grounds: Any = None
    """The verdict that gave the value, where it was derived from others by steps that a later answer rests on."""

    def __init_subclass__(cls, wraps: Any = None) -> None:
        for kind in (get_args(wraps) or [wraps]) if wraps else []:
            _WRAPPERS[get_origin(kind) or kind] = cls

    @classmethod
    def _on(cls, value: Any, domain: Any) -> Self:
        """The object for a value that may not know its own domain."""
        return cls._of(value)

    @classmethod
    def _of(cls, value: Any) -> Self:
        made = object.__new__(cls)
        made._value = value
        return made

    def __setattr__(self, name: str, value: object) -> None:
        if not name.startswith("_") or name in vars(self):
            self.__delattr__(name)
        super().__setattr__(name, value)

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"a {type(self).__name__} cannot be changed")


def wrap(value: Any, domain: Any = None) -> Any:
    """The public object for an inert value. Any other value is returned as it is."""
    if isinstance(value, Term):
        return value.number
    if home := _HOMES.get(type(value).__module__):
        importlib.import_module(home)
    return _WRAPPERS[type(value)]._on(value, domain) if type(value) in _WRAPPERS else value


def grounds_of(item: Any) -> Any:
    """The verdict that a public object came from, if answers about the object rest on it."""
    return item._grounds if isinstance(item, Wrapper) else None


def unwrap(item: Any) -> Any:
    """The inert value of a public object. Any other value is returned as it is."""
    return item._value if isinstance(item, Wrapper) else item


def is_sympy(item: Any) -> bool:
    """Whether it is an object of sympy's, which this does not import."""
    return any(kind.__module__.startswith("sympy.") for kind in type(item).__mro__)


@contextmanager
def time_limit(seconds: float | None) -> Iterator[None]:
    """Bound all the enclosed work together, in place of the default limit on each question.

    None lifts the limit. Past it, questions are undecided. Each thread has its own limit.

    >>> from setalg import N, Set
    >>> with time_limit(30):
    ...     Set("{2k : k in N}", domain=N) <= N
    True
    """
    if seconds is not None and not (isinstance(seconds, (int, float)) and seconds >= 0):
        raise InputError(
            f"a time limit is a number of seconds that is not negative, or None; not {seconds!r}"
        )
    token = _chosen.set(True)
    try:
        with budget.time_limit(seconds):
            yield
    finally:
        _chosen.reset(token)


@contextmanager
def limited() -> Iterator[None]:
    """Apply the default time limit, unless a limit was chosen."""
    chosen = _chosen.get() or budget.seconds_left() != math.inf
    with budget.time_limit(None if chosen else limits.SECONDS):
        yield


def untimed(write: Callable[P, T]) -> Callable[P, T]:
    """Let a function that writes up a result run outside any time limit, so that nothing proved is lost."""

    @functools.wraps(write)
    def detached(*arguments: P.args, **options: P.kwargs) -> T:
        return Context().run(write, *arguments, **options)

    return detached
