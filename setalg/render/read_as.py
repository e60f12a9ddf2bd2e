"""How the input was read, so that a user can see a misreading at once."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from setalg.kernel.logic.terms import Sort
from setalg.kernel.values.domain import Domain
from setalg.language.printing import show
from setalg.render.symbols import harmless

_LONGEST = 160


def echo(domain: Domain | None, names: Mapping[Any, str], *, inferred: bool = False) -> dict[str, str]:
    """The domain and each named value as it was read, with a remark where a convention matters."""
    if domain is None:
        return {}
    lines = {"X": show(domain), **{name: show(value) for value, name in names.items() if "(" not in name}}
    remarks = {name: list[str]() for name in lines}
    if natural := next((name for name, text in lines.items() if re.search("ℕ(?!⁺)", text)), None):
        remarks[natural].append("starting at 0" if lines[natural] == "ℕ" else "ℕ starts at 0")
    if any(axis.sort is Sort.R for axis in domain.axes) and "ℝ" not in lines["X"]:
        remarks["X"].append("real numbers")
    if inferred:
        remarks["X"].append("inferred, as X was not given")
    return {
        name: _cut(text) + (f"   ({'; '.join(remarks[name])})" if remarks[name] else "")
        for name, text in lines.items()
    }


def read_as(domain: Domain | None, names: Mapping[Any, str], *, inferred: bool = False) -> str:
    """The echo as a block of text."""
    lines = [f"{name} = {text}" for name, text in echo(domain, names, inferred=inferred).items()]
    return harmless("  Read as  " + "\n           ".join(lines)) if lines else ""


def _cut(text: str) -> str:
    return (
        text if len(text) <= _LONGEST else f"{text[:_LONGEST]} [and {len(text) - _LONGEST:,} more characters]"
    )
