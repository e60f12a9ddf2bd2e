"""The packages that a browser fetches only when they are first imported, so that its first answer comes sooner."""

from __future__ import annotations

import importlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib.machinery import ModuleSpec, PathFinder

ARCHIVES = {
    "numpy": "numpy",
    "threadpoolctl": "numpy",
    "mpmath": "mpmath",
    "sympy": "sympy",
    "setalg.lean": "more",
    "setalg.api.exchange": "more",
    "setalg.api.tables": "more",
    "setalg.subjects.tables": "more",
    "setalg.subjects.theorems": "more",
}
"""The archive that holds each package."""


@dataclass(frozen=True)
class Finder:
    """It comes last in `sys.meta_path`. `unpack` fetches an archive, and puts its files on the path."""

    unpack: Callable[[str], None]

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: object = None
    ) -> ModuleSpec | None:
        """A package that no other finder has found."""
        if name not in ARCHIVES:
            return None
        self.unpack(ARCHIVES[name])
        importlib.invalidate_caches()
        return PathFinder.find_spec(name, path)
