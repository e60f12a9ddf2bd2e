"""The parts of a Lean file, in the order in which a reader needs them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import resources

from setalg.lean.names import comment

DEFINITIONS = ("Sets", "Numbers", "OrderedField", "Families", "Shattering", "Operations", "Sizes", "Systems")
"""The files of the prelude that a statement may rest on. All others hold lemmas."""

VERSION = "4.33.0"
"""The Lean that the prelude is written for."""

THEOREM = "theorems"

_MARKS = {
    "Sizes": r"\b(size|Finite)\b",
    "Systems": r"\b(generated|ClosedUnder)",
    "OrderedField": "𝕂",
    "Numbers": r"\b(abs|IsPrime)\b",
    "Hints": r"\b(whole_number|floor_bounds|confine)\b",
}
_IMPORT = re.compile(r"^import (\w+)\n+", re.MULTILINE)
_OPTIONS = """\
set_option autoImplicit false
set_option linter.all false
set_option maxHeartbeats 4000000
set_option maxRecDepth 20000
set_option synthInstance.maxSize 100000
set_option synthInstance.maxHeartbeats 400000"""


@cache
def source(module: str) -> str:
    """A file of the prelude."""
    return (resources.files("setalg.lean") / "prelude" / f"{module}.lean").read_text(encoding="utf-8")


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
    modules: frozenset[str]

    def _parts(self) -> tuple[str, str, list[str]]:
        """The statements, the proofs, and the modules of the prelude that they need."""
        fields = [
            line
            for at, claim in enumerate(self.claims)
            for line in (
                *(comment(remark, "  ") for remark in claim.remarks),
                f"  theorem{at + 1} : {claim.text}",
            )
        ]
        proofs = ",\n   ".join(claim.proof for claim in self.claims)
        code = "\n".join([*self.definitions, *(claim.text for claim in self.claims), *self.declarations])
        marked = {module for module, mark in _MARKS.items() if re.search(mark, code)}
        field = "open Classical\n" * ("Meanings" in self.modules) + "variable [OrderedField]\n" * (
            "OrderedField" in marked
        )
        definitions = "".join(f"{line}\n" for line in self.definitions)
        statements = (
            f"/-! ## The question -/\n\nnamespace Question\n{field}\n{definitions}{chr(10) * bool(definitions)}"
            f"/-! ## The theorems -/\n\nstructure Theorems : Prop where\n"
            + "\n".join(fields)
            + "\n\nend Question"
        )
        conclusion = f"theorem {THEOREM} : Question.Theorems :=\n  ⟨{proofs}⟩\n\n#print axioms {THEOREM}"
        body = "\n\n".join(
            [
                "/-! ### The certificate's steps -/",
                *filter(None, [field.strip()]),
                *self.declarations,
                conclusion,
            ]
        )
        return statements, body, with_imports(self.modules | marked)

    def text(self, *, imports: bool = False) -> str:
        """One file that needs nothing but Lean. With `imports`, it imports the prelude in place of holding it."""
        statements, proofs, modules = self._parts()
        if imports:
            return (
                "\n\n".join(
                    [
                        "\n".join(f"import {m}" for m in modules),
                        _OPTIONS,
                        "noncomputable section",
                        statements,
                        proofs,
                    ]
                )
                + "\n"
            )
        first = [module for module in DEFINITIONS if module in modules]
        return (
            "\n\n".join(
                [
                    "\n".join(map(comment, self.remarks)),
                    "set_option autoImplicit false\nnoncomputable section",
                    "/-! ## Definitions -/",
                    *map(_body, first),
                    statements,
                    "/-! ## The proofs\n\nLean checks all that follows, so nobody needs to read it. -/",
                    _OPTIONS.partition("\n")[2],
                    *(_body(module) for module in modules if module not in first),
                    proofs,
                ]
            )
            + "\n"
        )


def _body(module: str) -> str:
    return _IMPORT.sub("", source(module)).strip()
