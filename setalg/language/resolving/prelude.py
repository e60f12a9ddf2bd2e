"""The vocabulary that is defined in the language itself, in `prelude.setalg`."""

from __future__ import annotations

from functools import cache
from pathlib import Path

from setalg.language.documents import Definition, read_document


@cache
def definitions() -> dict[str, Definition]:
    """The prelude's definitions. The file is read when a word is first looked up in it."""
    path = Path(__file__).parents[1] / "prelude.setalg"
    return read_document(path.read_text(encoding="utf-8"), "prelude").definitions
