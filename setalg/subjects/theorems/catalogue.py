"""The list of theorems, and how a name picks from it."""

from __future__ import annotations

import difflib
import importlib
import re
from dataclasses import replace

from setalg.errors import InputError
from setalg.subjects.theorems.framework import Theorem

MODULES = ("ia.statements", "vc.statements")
"""The modules of this package that have `THEOREMS`."""

_SHORT = {"thm": "theorem", "prop": "proposition", "lem": "lemma", "app": "appendix", "def": "definition"}


def catalogue() -> tuple[Theorem, ...]:
    """Every theorem, in the order of its text."""
    modules = (importlib.import_module(f"{__package__}.{name}") for name in MODULES)
    return tuple(theorem for module in modules for theorem in module.THEOREMS)


def _words(name: str) -> set[str]:
    return {_SHORT.get(word, word) for word in re.findall(r"[^\W\d_]+|\d+", name.lower())}


def select(name: str | None) -> tuple[Theorem, ...]:
    """The theorems whose name or alias has every word of `name`; `corrections` picks the printed twins.

    >>> [theorem.name for theorem in select("IA Thm. 8")]
    ['ia-theorem-8']
    """
    theorems = catalogue()
    if name is None:
        return theorems
    wanted = _words(name)
    if wanted == {"corrections"}:
        cut = (replace(t, checks=tuple(check for check in t.checks if check.correction)) for t in theorems)
        return tuple(theorem for theorem in cut if theorem.checks)
    found = tuple(t for t in theorems if wanted and wanted <= _words(" ".join([t.name, *t.aliases])))
    if not found:
        names = [known for theorem in theorems for known in (theorem.name, *theorem.aliases)]
        close = difflib.get_close_matches(name.lower(), [*names, "corrections"], 1)
        guess = f"Did you mean {close[0]}? " if close else ""
        raise InputError(
            f"no theorem is called {name!r}", hint=f"{guess}`setalg theorems --list` names them all."
        )
    return found
