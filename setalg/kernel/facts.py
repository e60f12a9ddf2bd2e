"""The kernel's interface: `prove(statement, rule, *premises)` gives a `Fact`, or raises `Rejected`.

A statement says what is true. A rule is the evidence for it, with a method that derives every obligation
from the statement. Both are frozen dataclasses, and their fields are the certificate format.
"""

from __future__ import annotations

from collections.abc import Iterator
from types import UnionType
from typing import Any, ClassVar, Generic, TypeVar

from setalg.errors import Rejected
from setalg.kernel.logic import solver
from setalg.kernel.logic.formulas import Formula, all_of
from setalg.kernel.records import unique_record
from setalg.kernel.wellformed import check_values

STATEMENTS: dict[str, type[Statement]] = {}
RULES: dict[str, type[Rule[Any]]] = {}


def _register(table: dict[str, Any], name: str, kind: type) -> None:
    if table.setdefault(name, kind).__module__ != kind.__module__ or table[name].__name__ != kind.__name__:
        raise TypeError(f"two kinds are named {name}")


class Statement:
    """Something that a rule can prove. Declare one as `class Member(Statement, name="member")`."""

    name: ClassVar[str]

    def __init_subclass__(cls, name: str) -> None:
        cls.name = name
        _register(STATEMENTS, name, cls)

    def check_form(self) -> None:
        """Raise `Rejected` unless the statement is well formed."""
        check_values(self)


S = TypeVar("S", bound=Statement)


class Rule(Generic[S]):
    """Evidence. Declare it as `class UnsplitPair(Rule[Member], name="unsplit-pair", proves=Member)`."""

    name: ClassVar[str]
    proves: ClassVar[type[Statement] | UnionType]

    def __init_subclass__(cls, name: str, proves: type[Statement] | UnionType) -> None:
        cls.name, cls.proves = name, proves
        _register(RULES, name, cls)

    def check(self, claim: S, premises: tuple[Statement, ...]) -> None:
        """Raise `Rejected` unless the evidence and the proved `premises` establish `claim`."""
        raise Rejected("the rule has no check")


@unique_record
class Fact:
    """A statement with its checked proof. Only `prove` makes one."""

    statement: Statement
    rule: Rule[Any]
    premises: tuple[Fact, ...]


def prove(statement: Statement, rule: Rule[Any], *premises: Fact) -> Fact:
    """Check one step. Raises `Rejected` if it fails, and `Undecided` if the check cannot be finished."""
    try:
        require(
            isinstance(statement, rule.proves), f"it cannot prove a statement of the kind {statement.name}"
        )
        statement.check_form()
        rule.check(statement, tuple(premise.statement for premise in premises))
    except Rejected as failure:
        raise Rejected(f"rule {rule.name}: {failure}") from None
    return Fact(statement, rule, premises)


def steps(*facts: Fact) -> list[Fact]:
    """The facts and all that they rest on, once each, with every premise before its use."""
    ordered: dict[Fact, None] = {}
    pending: list[tuple[Fact | None, Iterator[Fact]]] = [(None, iter(facts))]
    while pending:
        fact, rest = pending[-1]
        if (premise := next((other for other in rest if other not in ordered), None)) is not None:
            pending.append((premise, iter(premise.premises)))
        elif pending.pop() and fact is not None:
            ordered[fact] = None
    return list(ordered)


def require(condition: bool, failure: str) -> None:
    """A side condition. `failure` says what is wrong when it does not hold."""
    if not condition:
        raise Rejected(failure)


def refute(failure: str, *formulas: Formula) -> None:
    """An obligation: the formulas have no common solution. `failure` says what a solution would mean."""
    require(solver.impossible(all_of(formulas)), failure)


def need(premises: tuple[Statement, ...], wanted: Statement) -> None:
    """Require that `wanted` is among the premises."""
    require(wanted in premises, f"a premise of the kind {wanted.name} is missing or says something else")


def only(premises: tuple[Statement, ...], kind: type[S]) -> S:
    """The one premise of a kind."""
    found = [premise for premise in premises if isinstance(premise, kind)]
    require(len(found) == 1, f"it needs exactly one premise of the kind {kind.name}")
    return found[0]
