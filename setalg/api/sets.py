"""Sets, as Python objects that compare by meaning."""

from __future__ import annotations

import functools
import sys
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

from setalg import limits
from setalg.api.coercion import as_domain, as_subset
from setalg.api.lazy import counted, streamed
from setalg.api.relations import relate
from setalg.api.wrapping import Wrapper, is_sympy, limited
from setalg.errors import InputError
from setalg.kernel.logic.formulas import FALSE, TRUE, le
from setalg.kernel.logic.terms import Sort
from setalg.kernel.values import operations
from setalg.kernel.values.domain import Axis, Domain, Subset
from setalg.kernel.values.questions import Element
from setalg.language.printing import show
from setalg.render.notebook import notebook_formula
from setalg.render.symbols import harmless


class Set(Wrapper[Subset], wraps=Subset):
    """A subset of a domain, from text, a Python set, range or list, a sympy set or a z3py formula.

    `| & - ^ ~ *` and `== <= < in` go by meaning. What cannot be decided raises `Undecided`.

    >>> evens = Set("{2k : k in N}", domain=N)
    >>> evens == N - Set("{x : x is odd}", domain=N), 10**30 in evens
    (True, True)
    """

    def __init__(self, description: Any = (), domain: Any = None) -> None:
        with limited():
            self._value = as_subset(description, domain)

    @property
    def domain(self) -> Set:
        """The set in which complements are taken."""
        return Set._of(Subset(self._value.domain, TRUE))

    def to_sympy(self) -> Any:
        """The same set as a `sympy.Set`."""
        from setalg.api.exchange.into_sympy import to_sympy

        with limited():
            return to_sympy(self._value)

    def to_smtlib(self) -> str:
        """The set as an SMT-LIB definition."""
        from setalg.api.exchange.into_smtlib import to_smtlib

        with limited():
            return to_smtlib(self._value)

    def __contains__(self, point: Any) -> bool:
        from setalg.api.exchange import point_from

        with limited():
            found = point_from(point, self._value.domain)
            return found is not None and bool(relate("in", Element(found), self._value).value)

    def __iter__(self) -> Iterator[Any]:
        """The points, lazily, in an order that reaches each of them."""
        from setalg.api.exchange import point_to_python
        from setalg.solve.iteration import members

        return (
            point_to_python(point, self._value.domain) for point in streamed(lambda: members(self._value))
        )

    def __len__(self) -> int:
        return counted(self)

    def __bool__(self) -> bool:
        return self != Set._of(Subset(self._value.domain, FALSE))

    def _operand(self, other: Any) -> Subset | None:
        """A `Set` keeps its own domain. Anything else is read on this one, unless it lies outside."""
        if isinstance(other, Set):
            return other._value
        sympy = sys.modules.get("sympy")
        if not isinstance(other, (set, frozenset, range, list, str, *([sympy.Set] if sympy else []))):
            return None
        # On a given domain a range would be cut to fit, and then compare as equal to its part.
        whole = as_subset(other) if not isinstance(other, (set, frozenset, list, str)) else other
        try:
            return as_subset(whole, self._value.domain)
        except InputError:
            return as_subset(whole)

    def _related(self, operator: str, other: Any, *, flipped: bool = False) -> Any:
        with limited():
            if (operand := self._operand(other)) is None:
                return NotImplemented
            left, right = (operand, self._value) if flipped else (self._value, operand)
            return relate(operator, left, right).value

    def _joined(
        self, operation: Callable[[Subset, Subset], Subset], other: Any, *, flipped: bool = False
    ) -> Any:
        with limited():
            if (operand := self._operand(other)) is None:
                return NotImplemented
            pair = (operand, self._value) if flipped else (self._value, operand)
            return Set._of(operation(*operations.aligned(*pair)))

    def _part(self, operation: Callable[[Subset, Subset], Subset], other: Any) -> Any:
        """A result that is part of this set, and so keeps its domain."""
        result = self._joined(operation, other)
        return result if result is NotImplemented else Set(result, self._value.domain)

    def __eq__(self, other: object) -> bool:
        try:
            equal: bool = NotImplemented if isinstance(other, (str, list)) else self._related("==", other)
        except InputError:
            # Points of different kinds, such as numbers and pairs.
            return NotImplemented
        return equal

    def __hash__(self) -> int:
        from setalg.subjects.sets.fingerprint import fingerprint

        if "_hash" not in vars(self):
            with limited():
                self._hash = hash(fingerprint(self._value))
        return self._hash

    def __getstate__(self) -> dict[str, Any]:
        # A hash does not carry over to another process.
        return {"_value": self._value}

    def __le__(self, other: Any) -> bool:
        return self._related("<=", other)  # type: ignore[no-any-return]

    def __lt__(self, other: Any) -> bool:
        return self._related("<", other)  # type: ignore[no-any-return]

    def __ge__(self, other: Any) -> bool:
        return self._related("<=", other, flipped=True)  # type: ignore[no-any-return]

    def __gt__(self, other: Any) -> bool:
        return self._related("<", other, flipped=True)  # type: ignore[no-any-return]

    def __or__(self, other: Any) -> Set:
        return self._joined(operations.union, other)  # type: ignore[no-any-return]

    def __and__(self, other: Any) -> Set:
        return self._part(operations.intersection, other)  # type: ignore[no-any-return]

    def __xor__(self, other: Any) -> Set:
        return self._joined(operations.symmetric_difference, other)  # type: ignore[no-any-return]

    def __sub__(self, other: Any) -> Set:
        return self._part(operations.difference, other)  # type: ignore[no-any-return]

    def __rsub__(self, other: Any) -> Set:
        return self._joined(operations.difference, other, flipped=True)  # type: ignore[no-any-return]

    __ror__, __rand__, __rxor__ = __or__, __and__, __xor__

    def union(self, *others: Any) -> Set:
        """The points in this set or in any of the others."""
        return functools.reduce(Set.__or__, map(_argument, others), self)

    def intersection(self, *others: Any) -> Set:
        """The points in this set and in all of the others."""
        return functools.reduce(Set.__and__, map(_argument, others), self)

    def difference(self, *others: Any) -> Set:
        """The points in this set and in none of the others."""
        return functools.reduce(Set.__sub__, map(_argument, others), self)

    def symmetric_difference(self, other: Any) -> Set:
        """The points in just one of the two."""
        return Set.__xor__(self, _argument(other))

    def issubset(self, other: Any) -> bool:
        """Whether every point of this set is in the other."""
        return bool(self <= _argument(other))

    def issuperset(self, other: Any) -> bool:
        """Whether every point of the other is in this set."""
        return bool(self >= _argument(other))

    def isdisjoint(self, other: Any) -> bool:
        """Whether the two have no common point."""
        return not self.intersection(other)

    def copy(self) -> Set:
        """The set itself, since it cannot be changed."""
        return self

    def __invert__(self) -> Set:
        return Set._of(operations.complement(self._value))

    def __mul__(self, other: Any) -> Set:
        if not isinstance(other, (Set, set, frozenset, range, list)):
            return NotImplemented
        return Set._of(operations.product(self._value, _factor(other)))

    def __rmul__(self, other: Any) -> Set:
        if not isinstance(other, (set, frozenset, range, list)):
            return NotImplemented
        return Set._of(operations.product(_factor(other), self._value))

    def __pow__(self, exponent: int) -> Set:
        if type(exponent) is not int or not 1 <= exponent <= limits.DIMENSION:
            raise InputError(f"the power of a set is an integer from 1 to {limits.DIMENSION}")
        return Set._of(functools.reduce(operations.product, [self._value] * exponent))

    @functools.cached_property
    def _shortest(self) -> Subset:
        from setalg.subjects.sets.decide import simplified

        with limited():
            return simplified(self._value).answer or self._value

    def __repr__(self) -> str:
        return harmless(show(self._shortest))

    def to_latex(self) -> str:
        """The set as LaTeX, to stand in mathematics."""
        return show(self._shortest, latex=True)

    def _repr_latex_(self) -> str:
        return notebook_formula(self.to_latex())


def _argument(item: Any) -> Any:
    """The methods take any iterable, as those of Python's sets do. Text is read in the language."""
    if isinstance(item, (Set, set, frozenset, range, list, str)):
        return item
    return Set(item) if is_sympy(item) else list(islice(item, limits.LISTED + 1))


def _factor(item: Any) -> Subset:
    """A Python collection in a product is its own domain, so that N * {0, 1} is all of ℕ × {0, 1}."""
    return item._value if isinstance(item, Set) else Subset(as_domain(item), TRUE)


def _numbers(sort: Sort, *, natural: bool = False) -> Set:
    whole = Domain((Axis(sort),))
    return Set._of(Subset(Domain(whole.axes, le(0, whole.variables[0].term)) if natural else whole, TRUE))


N = _numbers(Sort.Z, natural=True)
"""The natural numbers, from 0."""
Z = _numbers(Sort.Z)
"""The integers."""
Q = _numbers(Sort.Q)
"""The rationals."""
R = _numbers(Sort.R)
"""The reals."""
