"""The functions that Python and the language share. A topic's module is imported only when it is used.

To add one, define it with `@function` in the module of its topic, and name it in `setalg/__init__.pyi`.
"""

from __future__ import annotations

import importlib
from collections.abc import Iterator, Mapping

from setalg.api.decision import Decision
from setalg.kernel.reading.types import Type
from setalg.public_names import HOMES

TOPICS = {name: home for name, home in HOMES.items() if home.startswith(f"{__name__}.")}
"""The module that defines each function."""


def function_named(name: str) -> Decision:
    """What the language calls by this name."""
    decision: Decision = getattr(importlib.import_module(TOPICS[name]), name)._decision
    return decision


class _ResultTypes(Mapping[str, Type]):
    """The type of each function's value. Only asking for a type imports the function."""

    def __getitem__(self, name: str) -> Type:
        return function_named(name).result_type

    def __contains__(self, name: object) -> bool:
        return name in TOPICS

    def __iter__(self) -> Iterator[str]:
        return iter(TOPICS)

    def __len__(self) -> int:
        return len(TOPICS)


RESULT_TYPES = _ResultTypes()
