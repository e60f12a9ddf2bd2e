"""The parts of a Lean file, in the order in which a reader needs them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import resources

from setalg.lean.names import comment

DEFINITIONS = ("Sets", "Numbers", "OrderedField", "Families", "Shattering", "Operations", "Sizes", "Systems")
"""The files of the prelude that a statement may rest on. All others hold lemmas."""

VERSION = "4.33.0"
"""The Lean that the prelude is written for."""

THEOREM = "theorems"

SETTINGS = """\
set_option autoImplicit false
set_option linter.all false
set_option maxHeartbeats 4000000
set_option maxRecDepth 20000
set_option synthInstance.maxSize 100000
set_option synthInstance.maxHeartbeats 400000"""

_OPENING = (
    f"Written by setalg for Lean {VERSION}, which needs no library for it. Check it with: lean FILE.lean",
    f"It must end without an error, and `{THEOREM}` may rest on no axiom but propext, Classical.choice and Quot.sound.",
    'To know what is proved, read down to the heading "The proofs".',
)
_MARKS = {
    "Sizes": r"\b(size|Finite)\b",
    "Systems": r"\b(generated|ClosedUnder)",
    "OrderedField": "𝕂",
    "Numbers": r"\b(abs|IsPrime)\b",
    "Hints": r"\b(whole_number|floor_bounds|by_bounds|dvd_iff_remainder|confine)\b",
}
"""The files of the prelude that are needed wherever certain words occur."""
_IMPORT = re.compile(r"^import (\w+)\n+", re.MULTILINE)


@cache
def source(module: str) -> str:
    """A file of the prelude."""
    return (resources.files("setalg.lean") / "prelude" / f"{module}.lean").read_text(encoding="utf-8")


def without_imports(module: str) -> str:
    return _IMPORT.sub("", source(module)).strip()


def with_imports(modules: Iterable[str]) -> list[str]:
    """The modules and all that they import, each after those that it needs."""
    found: dict[str, None] = {}
    for module in sorted(modules):
        found |= dict.fromkeys([*with_imports(_IMPORT.findall(source(module))), module])
    return list(found)


@dataclass(frozen=True)
class Claim:
    """A theorem, with the words that stand above it."""

    remarks: Sequence[str]
    text: str
    proof: str


@dataclass(frozen=True)
class LeanFile:
    """`definitions` are the user's, and `declarations` lead up to the proofs of the claims."""

    remarks: Sequence[str]
    definitions: Sequence[str]
    claims: Sequence[Claim]
    declarations: Sequence[str]
    used: frozenset[str]

    @cached_property
    def modules(self) -> list[str]:
        """The files of the prelude that it needs."""
        code = "\n".join([*self.definitions, *(claim.text for claim in self.claims), *self.declarations])
        return with_imports(self.used | {module for module, mark in _MARKS.items() if re.search(mark, code)})

    def _context(self) -> list[str]:
        lines = {"Meanings": "open Classical", "OrderedField": "variable [OrderedField]"}
        return [line for module, line in lines.items() if module in self.modules]

    def statements(self) -> str:
        fields = []
        for number, claim in enumerate(self.claims, 1):
            fields += [comment(remark, "  ") for remark in claim.remarks]
            fields.append(f"  theorem{number} : {claim.text}")
        return _paragraphs(
            "/-! ## The question -/",
            "\n".join(["namespace Question", *self._context()]),
            "\n".join(self.definitions),
            "/-! ## The theorems -/",
            "\n".join(["structure Theorems : Prop where", *fields]),
            "end Question",
        )

    def proofs(self) -> str:
        proofs = ",\n   ".join(claim.proof for claim in self.claims)
        return _paragraphs(
            "/-! ### The steps of this result -/",
            "\n".join(["section", *self._context()]),
            *self.declarations,
            f"theorem {THEOREM} : Question.Theorems :=\n  ⟨{proofs}⟩",
            "end",
            f"#print axioms {THEOREM}",
        )

    def text(self) -> str:
        """One file that needs nothing but Lean."""
        whole = _paragraphs(
            "\n".join(map(comment, [*_OPENING, *self.remarks])),
            "set_option autoImplicit false\nnoncomputable section",
            "/-! ## Definitions -/",
            *(without_imports(module) for module in DEFINITIONS if module in self.modules),
            self.statements(),
            "/-! ## The proofs\n\nLean checks all that follows, so nobody needs to read it. -/",
            SETTINGS,
            *(without_imports(module) for module in self.modules if module not in DEFINITIONS),
            self.proofs(),
        )
        return f"{whole}\n"


def _paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))
