"""Iteration and `len` for collections that may be infinite."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from setalg.api.functions import function_named
from setalg.api.wrapping import limited, unwrap

T = TypeVar("T")

_END: Any = object()


def streamed(start: Callable[[], Iterable[T]]) -> Iterator[T]:
    """The items, each found within its own default time limit."""
    with limited():
        items = iter(start())
    while True:
        with limited():
            item = next(items, _END)
        if item is _END:
            return
        yield item


def counted(collection: object) -> int:
    """The size for `len`. `list` asks for it first, and so refuses an infinite collection at once."""
    with limited():
        count = function_named("size").applied([unwrap(collection)]).value
    if not isinstance(count, int):
        raise OverflowError(
            "this has infinitely many members: use size(...), or itertools.islice for the first few"
        )
    return count
