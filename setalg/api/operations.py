"""The language's own operations on classes and sets, under the same names in Python."""

from __future__ import annotations

from typing import Any

from setalg.api.coercion import as_class, as_subset
from setalg.api.sets import Set
from setalg.api.wrapping import limited, wrap
from setalg.language.scope import Scope


def _of_class(name: str, hypotheses: Any, domain: Any) -> Set:
    with limited():
        return Set._of(Scope(values={"H": as_class(hypotheses, domain)}).subset(f"{name}(H)", name))


def union(hypotheses: Any, *, domain: Any = None) -> Set:
    """The points that lie in some member of a class.

    >>> union("{ {2k, 2k + 2} : k >= 1 }", domain="N")
    {2, 4, 6, …}
    """
    return _of_class("union", hypotheses, domain)


def intersection(hypotheses: Any, *, domain: Any = None) -> Set:
    """The points that lie in every member of a class.

    >>> intersection("{ {0..n} : n >= 1 }", domain="N")
    {0, 1}
    """
    return _of_class("intersection", hypotheses, domain)


def limsup(hypotheses: Any, *, domain: Any = None) -> Set:
    """The points that lie in infinitely many terms of a sequence: a class with one parameter in ℕ.

    >>> limsup("{ {n % 2} : n in N }", domain="N")
    {0, 1}
    """
    return _of_class("limsup", hypotheses, domain)


def liminf(hypotheses: Any, *, domain: Any = None) -> Set:
    """The points that lie in all but finitely many terms of a sequence.

    >>> liminf("{ {n % 2, 5} : n in N }", domain="N")
    {5}
    """
    return _of_class("liminf", hypotheses, domain)


def complement(subset: Any, *, domain: Any = None) -> Set:
    """The points of the domain that are not in a set.

    >>> complement({0}, domain=range(3))
    {1, 2}
    """
    return ~Set(subset, domain)


def uniform(subset: Any, *, domain: Any = None) -> Any:
    """The `Distribution` with equal mass on each point of a finite set.

    >>> uniform({0, 1})[0]
    Fraction(1, 2)
    """
    with limited():
        return wrap(Scope(values={"A": as_subset(subset, domain)}).read("uniform(A)", "uniform"))
