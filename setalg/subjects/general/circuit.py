"""Propositional formulas as gates for the solver, with constants folded and equal gates shared."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from setalg.kernel.logic import budget
from setalg.kernel.logic.scripts import Session

Bit: TypeAlias = bool | str
"""A known truth value, or the text of one that depends on the unknowns."""

_GATE_COST = 25


def flip(bit: Bit) -> Bit:
    """The negation."""
    if isinstance(bit, bool):
        return not bit
    return bit[5:-1] if bit.startswith("(not ") else f"(not {bit})"


class Circuit:
    """Unknown bits, gates over them, and a solver."""

    def __init__(self) -> None:
        self._lines: list[str] = []
        self._gates: dict[str, str] = {}
        self._unknowns = 0
        self._session: Session | None = None

    def unknown(self) -> str:
        """A new unknown."""
        self._unknowns += 1
        self._lines.append(f"(declare-const x{self._unknowns} Bool)")
        return f"x{self._unknowns}"

    def gate(self, text: str) -> str:
        """A name for a formula."""
        if text not in self._gates:
            self._gates[text] = name = f"gate{len(self._gates)}"
            self._lines.append(f"(declare-const {name} Bool)(assert (= {name} {text}))")
        return self._gates[text]

    def all(self, bits: Iterable[Bit]) -> Bit:
        """The conjunction. It stops drawing bits at a false one."""
        return self._joined("and", bits, True)

    def any(self, bits: Iterable[Bit]) -> Bit:
        """The disjunction. It stops drawing bits at a true one."""
        return self._joined("or", bits, False)

    def _joined(self, word: str, bits: Iterable[Bit], neutral: bool) -> Bit:
        unknown: dict[str, None] = {}
        for bit in bits:
            budget.spend(_GATE_COST)
            if isinstance(bit, str):
                unknown[bit] = None
            elif bit != neutral:
                return bit
        return (
            self.gate(f"({word} {' '.join(unknown)})") if len(unknown) > 1 else next(iter(unknown), neutral)
        )

    def same(self, left: Bit, right: Bit) -> Bit:
        """The equivalence."""
        if isinstance(left, bool):
            return right if left else flip(right)
        if isinstance(right, bool):
            return self.same(right, left)
        return left == right or self.gate(f"(= {left} {right})")

    def implies(self, premise: Bit, conclusion: Bit) -> Bit:
        """The implication."""
        return self.any([flip(premise), conclusion])

    def require(self, bit: Bit) -> None:
        """Assert a bit."""
        self._lines.append(f"(assert {str(bit).lower() if isinstance(bit, bool) else bit})")

    def solve(self, false: Sequence[str] = ()) -> set[str] | None:
        """The unknowns that are true in a solution, if there is one in which those of `false` are not."""
        self._session = self._session or Session()
        switches = [f"off{name}" for name in false]
        for name, switch in zip(false, switches, strict=True):
            if switch not in self._gates:
                self._gates[switch] = switch
                self._lines.append(f"(declare-const {switch} Bool)(assert (=> {switch} (not {name})))")
        lines, self._lines = self._lines, []
        self._session.add("\n".join(lines))
        if not self._session.satisfiable(switches):
            return None
        return {name for name, value in self._session.values().items() if value == "true"}

    def least(self, unwanted: Sequence[str]) -> set[str] | None:
        """A solution in which each of the `unwanted` unknowns is false if it can be, given those before it."""
        solution, false = self.solve(), list[str]()
        for name in unwanted if solution is not None else ():
            assert solution is not None
            better = solution if name not in solution else self.solve([*false, name])
            if better is not None:
                solution = better
                false.append(name)
        return solution
