"""Users' names and words in a Lean file. They stay text: none can end a comment, or hide a definition."""

from __future__ import annotations

import itertools
import re
from collections.abc import Container

_WORDS = """
    abbrev at attribute axiom bif break by calc catch class coinductive continue def deriving do elab else end example
    exists export extends finally for forall from fun generalizing have haveI hiding idbg if import in include inductive
    inferInstanceAs infix infixl infixr initialize instance let letI local macro match matches meta mut mutual namespace
    nofun nomatch noncomputable nonrec notation omit opaque open partial postfix prefix private protected public
    renaming repeat reprove return scoped seal section show simproc sorry structure suffices syntax then theorem
    throwError try universe unless unsafe unseal until using variable where while with Prop Sort Type
    Alg AlgDepth Case False Finite Hard Int IsAlgebra IsDynkinSystem IsMonotoneClass IsPrime IsSigmaAlgebra LeastDepth
    List Lists Map Maps Nat Nonempty OrderedField Question Rat Set Shatters Theorems True U VC VCAtLeast VCAtMost
    abs clos cut cutEach generated max min setOf size theorems
"""
RESERVED = frozenset(_WORDS.split())
"""Lean's keywords without an underscore, and the names that a statement may use."""

_PLAIN = re.compile(r"[A-Za-zα-κμ-ρτ-ωΑ-ΟΡΤ-Ω][A-Za-z0-9₀-₉']*|([A-Za-z]|closed_under|sigma)_[A-Za-z0-9_]+'*")


def identifier(name: str, taken: Container[str] = ()) -> str:
    """A Lean name that is as close to the user's as it can be.

    >>> identifier("H"), identifier("H", {"H"}), identifier("end"), identifier("New York"), identifier("σ")
    ('H', "H'", "end'", '«New York»', "«σ'»")
    """
    name = re.sub(r"[^\w' -]", "_", name)
    while True:
        written = name if _PLAIN.fullmatch(name) else f"«{name}»"
        if (
            name not in RESERVED
            and not re.fullmatch(r"σ|𝕂|ℕ|_?|theorem\d+|ClosedUnder\w+", name)
            and written not in taken
        ):
            return written
        name += "'"


def numbered(stem: str, taken: Container[str]) -> str:
    """The first of v0, v1, … that is free, for a proof, in which no name of the user's may stand."""
    return next(name for at in itertools.count() if (name := f"{stem}{at}") not in taken)


def comment(text: str, indent: str = "") -> str:
    """A comment of one line.

    >>> comment("a\\nb -/ c")
    '-- a b -/ c'
    """
    return f"{indent}-- " + "".join(letter if letter.isprintable() else " " for letter in text)


class Definitions:
    """The user's definitions that a statement uses, in the order in which Lean needs them."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.taken: set[str] = set()
        self._names: dict[tuple[str, str, str], str] = {}

    def add(self, name: str, kind: str, body: str, binders: str = "") -> str:
        """Gives the Lean name. A name that is used with two types or meanings gets a prime."""
        if (name, binders + kind, body) not in self._names:
            self._names[name, binders + kind, body] = own = identifier(name, self.taken)
            self.taken.add(own)
            self.lines.append(f"def {f'{own} {binders}'.strip()} : {kind} := {body}")
        return self._names[name, binders + kind, body]
