"""Results of pure functions, kept for the length of one question.

A search and the kernel's check of its result rewrite the same formulas. No answer of a solver is kept here.
"""

from __future__ import annotations

import functools
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, ParamSpec, TypeVar, cast

P = ParamSpec("P")
T = TypeVar("T")

_MOST = 500

_results: ContextVar[dict[Hashable, Any] | None] = ContextVar("results", default=None)


@contextmanager
def remembering() -> Iterator[None]:
    """Keep the results of the `remembered` functions while the enclosed work runs."""
    token = _results.set({})
    try:
        yield
    finally:
        _results.reset(token)


def remembered(function: Callable[P, T]) -> Callable[P, T]:
    """Declare that equal arguments give equal results, and that the function spends no allowance of work."""

    @functools.wraps(function)
    def recalled(*arguments: P.args, **options: P.kwargs) -> T:
        if (results := _results.get()) is None:
            return function(*arguments, **options)
        key = (function, arguments, *options.items())
        if (result := results.get(key)) is None:
            if len(results) >= _MOST:
                results.clear()
            result = results[key] = function(*arguments, **options)
        return cast(T, result)

    return recalled
