"""What the check of a proof finds."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from setalg.kernel.facts import Fact
from setalg.kernel.reading.nodes import Expression
from setalg.language.printing.readings import show_expression
from setalg.language.proofs.moves import Move
from setalg.render.text import Text, say


class Outcome(StrEnum):
    """What became of a step, or of a whole proof."""

    ACCEPTED = "accepted"
    FALSE_STEP = "false step"
    GAP = "gap"
    UNFINISHED = "unfinished"
    UNDECIDED = "undecided"


@dataclass(frozen=True)
class Finding:
    """The outcome of one move, or without a `move` of the end of a block.

    `says` is the move's formula as it was read, and `goal` what is to be shown after it.
    `depth` counts the indented blocks around it.
    """

    line: int
    text: str
    outcome: Outcome = Outcome.ACCEPTED
    message: str = ""
    move: Move | None = None
    says: Expression | None = None
    goal: Expression | None = None
    depth: int = 0

    @property
    def heading(self) -> str:
        """The line, the outcome and the words at fault."""
        return f"Line {self.line}, {self.outcome}" + (f": {self.text}" if self.text else ".")


@dataclass(frozen=True)
class Review:
    """The findings in the order of the proof. An accepted proof has the `fact` that its claim holds.

    An unfinished one has what is `left` to show, and what is `known` where it breaks off.
    """

    findings: tuple[Finding, ...]
    fact: Fact | None = None
    left: tuple[str, ...] = ()
    known: tuple[str, ...] = ()
    assumptions: tuple[Expression, ...] = ()

    @property
    def assumed(self) -> list[str]:
        """What the file assumes before the claim."""
        return [show_expression(one) for one in self.assumptions]

    @property
    def faults(self) -> tuple[Finding, ...]:
        return tuple(finding for finding in self.findings if finding.outcome is not Outcome.ACCEPTED)

    @property
    def outcome(self) -> Outcome:
        """That of the first fault."""
        return self.faults[0].outcome if self.faults else Outcome.ACCEPTED

    @property
    def line(self) -> int | None:
        """The first faulty line."""
        return self.faults[0].line if self.faults else None

    @property
    def fields(self) -> dict[str, Any]:
        """The review as JSON."""
        steps = [
            {
                "line": finding.line,
                "text": finding.text,
                "outcome": finding.outcome.value,
                "message": finding.message,
                "goal": finding.goal and show_expression(finding.goal),
            }
            for finding in self.findings
        ]
        told = {"left": list(self.left), "known": list(self.known), "assumed": self.assumed}
        return {"outcome": self.outcome.value, "line": self.line, "steps": steps, **told}

    @property
    def remarks(self) -> list[Text]:
        """What became of the proof: each fault, or what it rests on."""
        if self.outcome is Outcome.ACCEPTED:
            rests = [say("It rests on the assumption {one}.", one=one) for one in self.assumed]
            return [say("The proof is accepted."), *rests]
        return [
            text
            for fault in self.faults
            for text in (say("{it}", it=fault.heading), say("  {it}", it=fault.message))
        ]
