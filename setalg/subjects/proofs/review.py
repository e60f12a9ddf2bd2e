"""What the check of a proof finds."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from setalg.kernel.facts import Fact
from setalg.kernel.reading.nodes import Expression
from setalg.language.proofs.moves import Move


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


@dataclass(frozen=True)
class Review:
    """The findings in the order of the proof. An accepted proof has the `fact` that its claim holds.

    An unfinished one has what is `left` to show, and what is `known` where it breaks off.
    """

    findings: tuple[Finding, ...]
    fact: Fact | None = None
    left: tuple[str, ...] = ()
    known: tuple[str, ...] = ()
    assumed: tuple[str, ...] = ()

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
