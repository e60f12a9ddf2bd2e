"""The moves of a proof: what its sentences say, however they were worded."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Literal, TypeAlias

from setalg.errors import Place
from setalg.language.syntax import Node


@dataclass(frozen=True)
class Formula:
    """A piece of mathematics in a sentence. `text` is in the language, with any prose in it replaced."""

    text: str
    node: Node
    place: Place


class EvidenceKind(StrEnum):
    """What a person can supply where the search fails."""

    TREE = auto()
    LIMIT = auto()
    PAIR = auto()
    PAIRS = auto()
    SHATTERED = auto()


@dataclass(frozen=True)
class Evidence:
    """A tree, parameters, two points or a set. `clock` is the variable that grows, or shrinks if not `far`."""

    kind: EvidenceKind
    parts: tuple[Formula, ...]
    clock: str = ""
    far: bool = True


@dataclass(frozen=True)
class Reason:
    """What follows `by`. `names` are laws and lemmas. Words such as "assumption" leave a step as it is."""

    text: str
    place: Place
    names: tuple[str, ...] = ()
    automatic: bool = False
    definition: bool = False
    analogy: bool = False
    evidence: Evidence | None = None
    optional: bool = False
    """Whether the step may also do without it: it is only mentioned, or stands after several links of a chain."""


@dataclass(frozen=True, kw_only=True)
class _Located:
    place: Place
    indent: int
    """That of the line on which the move begins."""


@dataclass(frozen=True)
class Let(_Located):
    """New names that satisfy a condition: arbitrary ones, or with `witness` some that are known to exist.

    Names in one group are the coordinates of a tuple.
    """

    names: tuple[tuple[str, ...], ...]
    condition: Formula | None
    witness: bool = False


@dataclass(frozen=True)
class Define(_Located):
    """`let G = ...`: a name for an expression."""

    name: str
    value: Formula


@dataclass(frozen=True)
class Assume(_Located):
    """A hypothesis. Without a formula it is the goal's negation."""

    formula: Formula | None


@dataclass(frozen=True)
class Step(_Located):
    """An assertion. Without a formula it is the goal. `cited` marks what stands after "since".

    A link of a chain that continues the step before it has `link`: its relation and its right side.
    """

    formula: Formula | None
    reason: Reason | None = None
    cited: bool = False
    link: tuple[str, Formula] | None = None


@dataclass(frozen=True)
class Case(_Located):
    """A case. Without a formula it is all that the cases before it leave. `passing` marks an "if"."""

    formula: Formula | None
    passing: bool = False
    nested: bool = False
    symmetric: bool = False
    """Whether it is taken without loss of generality."""
    number: int = 0
    """With "in the second case", its place among the alternatives last stated."""


@dataclass(frozen=True)
class Show(_Located):
    """A goal of its own."""

    formula: Formula


@dataclass(frozen=True)
class Contradiction(_Located):
    """The lines so far cannot all hold."""


@dataclass(frozen=True)
class Induction(_Located):
    """Induction on a variable of the goal, or on its first if `name` is empty."""

    name: str
    strong: bool = False


@dataclass(frozen=True)
class InductionHypothesis(_Located):
    """ "Assume that the claim holds for k"."""

    name: str


@dataclass(frozen=True)
class Turn(_Located):
    """Words that end one part of an argument, such as "conversely" or "in both cases"."""

    to: Literal["direction", "after cases", "base", "step", "similar", "reverse", "obvious"]


Move: TypeAlias = (
    Let | Define | Assume | Step | Case | Show | Contradiction | Induction | InductionHypothesis | Turn
)
