"""How the input was read, so that a user can see a misreading at once."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from setalg.kernel.logic.terms import Sort
from setalg.kernel.reading.nodes import Carrier, Definition, Named, Reading, is_of_prelude
from setalg.kernel.values.domain import Domain
from setalg.language.printing import show
from setalg.language.printing.readings import show_declarations, show_definition, show_reading
from setalg.render.symbols import harmless
from setalg.render.text import Math

_LONGEST = 160
_FIRST = ("X", "H", "c")


def question(reading: Reading, *, latex: bool = False) -> str:
    """The question on one line, after what it declares and assumes."""
    return harmless("; ".join([*show_declarations(reading, latex), show_reading(reading, latex)]))


def typeset(reading: Reading) -> Math:
    """The question without its context, to stand in a sentence."""
    return Math.of(show_reading, reading)


def definitions(reading: Reading, *, latex: bool = False, prelude: bool = False) -> list[str]:
    """X and each definition that the question uses. Those of the prelude are left out unless asked for."""
    shown = [one for one in reading.definitions if prelude or not is_of_prelude(one.key)]
    domain = reading.domain
    is_named = (isinstance(domain, Named) and domain.key == "X") or domain == Carrier("X")
    if domain is not None and not is_named:
        shown.append(Definition("X", (), domain))
    shown.sort(key=lambda one: _FIRST.index(one.key) if one.key in _FIRST else len(_FIRST))
    return list(dict.fromkeys(harmless(show_definition(one, reading, latex)) for one in shown))


def read_as(
    domain: Domain | None,
    names: Mapping[Any, str],
    *,
    inferred: bool = False,
    reading: Reading | None = None,
    asked: bool = True,
) -> str:
    """The reading as a block of text, with a remark where a convention matters. It ends with what is `asked`.

    Without a reading, the block shows the domain and the values that have `names`.
    """
    if reading is not None:
        lines = [_cut(line) for line in definitions(reading)]
        lines += [*show_declarations(reading), _cut(show_reading(reading), 5 * _LONGEST)] if asked else []
    elif domain is not None:
        named = (f"{name} = {show(value)}" for value, name in names.items() if "(" not in name)
        lines = [_cut(line) for line in (f"X = {show(domain)}", *named)]
    else:
        return ""
    remarks: list[list[str]] = [[] for _ in lines]
    if (
        natural := next((at for at, line in enumerate(lines) if re.search("ℕ(?!⁺)", line)), None)
    ) is not None:
        remarks[natural].append("starting at 0" if lines[natural] == "X = ℕ" else "ℕ starts at 0")
    if domain is not None and lines and lines[0].startswith("X = "):
        is_real = any(axis.sort is Sort.R for axis in domain.axes) and "ℝ" not in lines[0]
        remarks[0] += ["real numbers"] * is_real + ["inferred, as X was not given"] * inferred
    remarked = (
        line + (f"   ({'; '.join(words)})" if words else "")
        for line, words in zip(lines, remarks, strict=True)
    )
    return harmless("  Read as  " + "\n           ".join(remarked)) if lines else ""


def _cut(text: str, longest: int = _LONGEST) -> str:
    return text if len(text) <= longest else f"{text[:longest]} [and {len(text) - longest:,} more characters]"
