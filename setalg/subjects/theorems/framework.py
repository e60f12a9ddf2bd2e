"""What a theorem's checks are, and what each can find."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import field
from enum import StrEnum
from typing import Literal, TypeVar

from setalg.errors import InputError
from setalg.kernel.logic.terms import Rational, Term
from setalg.kernel.records import record
from setalg.kernel.values.distribution import Distribution
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.hypotheses import Hypotheses

T = TypeVar("T")

DEFAULT_SIZE = 4


class Mode(StrEnum):
    """What a check ranges over."""

    PROOF = "proof"
    FINITE = "finite"
    INFINITE = "infinite"
    EXAMPLE = "example"
    SIMULATION = "simulation"
    INSTANCE = "instance"


class Status(StrEnum):
    """What a check found. An illustration neither proves nor refutes."""

    HOLDS = "holds"
    REFUTED = "refuted"
    ILLUSTRATED = "illustrated"
    UNDECIDED = "undecided"
    SKIPPED = "skipped"


@record
class Finding:
    """`shown` is what was established, the counterexample, or the reason. `not_shown` is what stays open."""

    status: Status
    shown: str
    not_shown: str = ""


def holds(shown: str, not_shown: str = "") -> Finding:
    """No counterexample exists in the range that `shown` describes."""
    return Finding(Status.HOLDS, shown, not_shown)


def refuted(counterexample: str) -> Finding:
    """The statement is false."""
    return Finding(Status.REFUTED, counterexample)


def illustrated(shown: str, not_shown: str) -> Finding:
    """What was computed fits an argument, but does not replace it."""
    return Finding(Status.ILLUSTRATED, shown, not_shown)


def undecided(reason: str) -> Finding:
    """The check could not be finished."""
    return Finding(Status.UNDECIDED, reason)


@record
class Setting:
    """The largest size of the finite instances, and the definitions of the user's own instance."""

    size: int = DEFAULT_SIZE
    values: Mapping[str, object] = field(default_factory=dict)

    def _value(self, name: str, kind: type[T], noun: str) -> T:
        if not isinstance(value := self.values.get(name), kind):
            raise InputError(f"{name} must be {noun}")
        return value

    @property
    def hypotheses(self) -> Hypotheses:
        """The user's H."""
        return self._value("H", Hypotheses, "a class of sets")

    @property
    def concept(self) -> Subset:
        """The user's c."""
        return self._value("c", Subset, "a set")

    @property
    def distribution(self) -> Distribution:
        """The user's P."""
        return self._value("P", Distribution, "a distribution")

    def number(self, name: str, default: Rational) -> Rational:
        """The rational number that the user calls `name`, if there is one."""
        value = self._value(name, Term, "a number").number if name in self.values else default
        if isinstance(value, Term):
            raise InputError(f"{name} must be a rational number")
        return value

    def count(self, name: str, default: int) -> int:
        """The natural number that the user calls `name`, if there is one."""
        value = self.number(name, default)
        if value.denominator != 1 or value < 0:
            raise InputError(f"{name} must be a whole number of at least 0, not {value}")
        return int(value)


@record
class Check:
    """One way to test a theorem, or, if `twin` is given, to refute that false variant of it.

    `needs` are the names that a user's instance must define. A `correction` is a twin that the text prints.
    """

    mode: Mode
    run: Callable[[Setting], Finding]
    twin: str = ""
    needs: tuple[str, ...] = ()
    correction: bool = False


@record
class Theorem:
    """A numbered statement of one of the two texts. The texts share numbers, so the name holds both."""

    text: Literal["IA", "VC"]
    label: str
    statement: str
    checks: tuple[Check, ...]
    aliases: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        """The name on the command line, such as `ia-theorem-8`."""
        return "-".join([self.text, *self.label.split()]).lower()
