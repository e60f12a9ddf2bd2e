"""Arbitrary sets as Python objects. Their operators build a statement in the language, which is then decided."""

from __future__ import annotations

import string
from collections.abc import Iterable
from typing import Any, NoReturn, Self, TypeVar

from setalg.api.coercion import as_domain, as_subset
from setalg.api.evaluator import Evaluator
from setalg.api.sets import Set
from setalg.api.verdicts import Verdict
from setalg.api.wrapping import limited
from setalg.errors import InputError, Undecided
from setalg.kernel.values.domain import Domain
from setalg.language.documents import read_document
from setalg.language.printing import show

S = TypeVar("S", bound="_Symbolic")

_RESERVED = "NQRXZPU"
"""The capitals that the language has a use for."""


class _Symbolic:
    """A text in the language. `_finite` says of each arbitrary set in it whether it is known to be finite."""

    _text: str
    _finite: dict[str, bool]
    _domain: Domain | None

    def __init__(self) -> None:
        raise InputError(f"a {type(self).__name__} comes from arbitrary_sets")

    @classmethod
    def _of(cls, text: str, finite: dict[str, bool], domain: Domain | None) -> Self:
        made = object.__new__(cls)
        made._text, made._finite, made._domain = text, finite, domain
        return made

    def _joined(self, kind: type[S], form: str, *others: Any) -> S:
        """The form with this expression for {0}, and the others, which are of its own kind, from {1} on."""
        parts, finite = [self, *map(self._operand, others)], dict[str, bool]()
        for part in parts:
            alike = all(finite.setdefault(name, known) == known for name, known in part._finite.items())
            if not alike or part._domain != self._domain:
                raise InputError("these sets were declared in different ways", None, "Make them in one call.")
        return kind._of(form.format(*(part._text for part in parts)), finite, self._domain)

    def _operand(self, other: Any) -> _Symbolic:
        if isinstance(other, type(self)):
            return other
        raise InputError(f"a {type(self).__name__} cannot be combined with a {type(other).__name__}")

    def __repr__(self) -> str:
        return self._text[1:-1] if self._text.startswith("(") else self._text


class Statement(_Symbolic):
    """A statement about arbitrary sets. It is true if it holds for all of them.

    `& | ~` are "and", "or" and "not" within the statement. Python's own `and`, `or` and `not` decide it first.
    """

    def decide(self) -> Verdict:
        """The verdict, with a proof or with the smallest counterexample."""
        lines = ["let X be a set" if self._domain is None else f"X = {show(self._domain)}"]
        lines += [f"let {name} subset X" for name in self._finite]
        lines += [f"assume {name} is finite" for name, finite in self._finite.items() if finite]
        document = read_document("\n".join([*lines, f"claim {self!r}"]), "statement")
        with limited():
            return Verdict(Evaluator(document).judge(document.claims[0]))

    def __bool__(self) -> bool:
        if (verdict := self.decide()).answer is None:
            raise Undecided(verdict.reason)
        return bool(verdict.answer)

    def __and__(self, other: Statement) -> Statement:
        return self._joined(Statement, "({} and {})", other)

    def __or__(self, other: Statement) -> Statement:
        return self._joined(Statement, "({} or {})", other)

    def __invert__(self) -> Statement:
        return self._joined(Statement, "(not {})")

    def implies(self, other: Statement) -> Statement:
        """That the other holds for all the sets for which this one does."""
        return self._joined(Statement, "({} implies {})", other)

    def iff(self, other: Statement) -> Statement:
        """That the two hold for the same sets."""
        return self._joined(Statement, "({} iff {})", other)


class _Ordered(_Symbolic):
    _SIGNS = ("≤", "<")

    def __eq__(self, other: object) -> Statement:  # type: ignore[override]
        return self._joined(Statement, "({} = {})", other)

    def __ne__(self, other: object) -> Statement:  # type: ignore[override]
        return self._joined(Statement, "({} ≠ {})", other)

    def __le__(self, other: Any) -> Statement:
        return self._joined(Statement, f"({{0}} {self._SIGNS[0]} {{1}})", other)

    def __lt__(self, other: Any) -> Statement:
        return self._joined(Statement, f"({{0}} {self._SIGNS[1]} {{1}})", other)

    def __ge__(self, other: Any) -> Statement:
        return self._joined(Statement, f"({{1}} {self._SIGNS[0]} {{0}})", other)

    def __gt__(self, other: Any) -> Statement:
        return self._joined(Statement, f"({{1}} {self._SIGNS[1]} {{0}})", other)

    def __bool__(self) -> NoReturn:
        raise InputError(f"{self!r} is neither true nor false", None, "Compare it with something.")


class ArbitrarySize(_Ordered):
    """The size of an arbitrary set, or a sum or difference of sizes and integers."""

    def _operand(self, other: Any) -> _Symbolic:
        return self._of(f"({other})", {}, self._domain) if type(other) is int else super()._operand(other)

    def __add__(self, other: ArbitrarySize | int) -> ArbitrarySize:
        return self._joined(ArbitrarySize, "({} + {})", other)

    def __sub__(self, other: ArbitrarySize | int) -> ArbitrarySize:
        return self._joined(ArbitrarySize, "({} - {})", other)

    def __rsub__(self, other: int) -> ArbitrarySize:
        return self._joined(ArbitrarySize, "({1} - {0})", other)

    def __mul__(self, other: ArbitrarySize | int) -> ArbitrarySize:
        return self._joined(ArbitrarySize, "({} * {})", other)

    __radd__, __rmul__ = __add__, __mul__


class ArbitrarySet(_Ordered):
    """An arbitrary set, or an expression in such sets. Comparing two gives a statement."""

    _SIGNS = ("⊆", "⊊")

    def _operand(self, other: Any) -> _Symbolic:
        if not isinstance(other, (Set, set, frozenset, range)):
            return super()._operand(other)
        if self._domain is None and other:
            raise InputError(
                "a concrete set needs a domain", None, "Give one, as in arbitrary_sets(2, domain=N)."
            )
        text = "∅" if self._domain is None else f"({show(as_subset(other, self._domain))})"
        return self._of(text, {}, self._domain)

    @property
    def domain(self) -> ArbitrarySet:
        """The set in which complements are taken."""
        return self._of("X", {}, self._domain)

    def __or__(self, other: Any) -> ArbitrarySet:
        return self._joined(ArbitrarySet, "({} ∪ {})", other)

    def __and__(self, other: Any) -> ArbitrarySet:
        return self._joined(ArbitrarySet, "({} ∩ {})", other)

    def __xor__(self, other: Any) -> ArbitrarySet:
        return self._joined(ArbitrarySet, "({} △ {})", other)

    def __sub__(self, other: Any) -> ArbitrarySet:
        return self._joined(ArbitrarySet, "({} \\ {})", other)

    def __rsub__(self, other: Any) -> ArbitrarySet:
        return self._joined(ArbitrarySet, "({1} \\ {0})", other)

    def __mul__(self, other: Any) -> ArbitrarySet:
        return self._joined(ArbitrarySet, "({} × {})", other)

    def __invert__(self) -> ArbitrarySet:
        return self._joined(ArbitrarySet, "complement({})")

    __ror__, __rand__, __rxor__ = __or__, __and__, __xor__

    def isdisjoint(self, other: Any) -> Statement:
        """That the two have no common element."""
        return self._joined(Statement, "({} ∩ {} = ∅)", other)

    def size(self) -> ArbitrarySize:
        """The number of elements."""
        return self._joined(ArbitrarySize, "size({})")

    def power_set(self) -> ArbitrarySet:
        """The set of all subsets."""
        return self._joined(ArbitrarySet, "P({})")


def arbitrary_sets(
    names: int | str | Iterable[str], domain: Any = None, *, finite: bool = False
) -> tuple[ArbitrarySet, ...]:
    """Arbitrary subsets of the domain, or of an arbitrary set. Give their names, or how many are wanted.

    >>> A, B, C = arbitrary_sets(3)
    >>> bool(~(A | B) == ~A & ~B), bool((A & B) | C == A & (B | C))
    (True, False)
    """
    if isinstance(names, int):
        letters = [letter for letter in string.ascii_uppercase if letter not in _RESERVED]
        names = letters[:names] if 0 <= names <= len(letters) else [f"A{at}" for at in range(1, names + 1)]
    listed = names.replace(",", " ").split() if isinstance(names, str) else list(names)
    for name in listed:
        if (
            not (isinstance(name, str) and name.isidentifier())
            or name in list(_RESERVED)
            or listed.count(name) > 1
        ):
            hint = f"Use different names, and none of {', '.join(_RESERVED)}."
            raise InputError(f"{name!r} cannot name an arbitrary set", None, hint)
    with limited():
        whole = None if domain is None else as_domain(domain)
    return tuple(ArbitrarySet._of(name, {name: finite}, whole) for name in listed)
