"""Classes and the families that they generate, as Python objects that compare by meaning."""

from __future__ import annotations

import functools
from collections.abc import Iterator
from typing import Any

from setalg.api.answers import Result, written_out
from setalg.api.coercion import as_class, as_domain, coerce
from setalg.api.kinds import fitted, kinds_in
from setalg.api.lazy import counted, streamed
from setalg.api.relations import relate
from setalg.api.sets import Set
from setalg.api.verdicts import Verdict, default_names
from setalg.api.wrapping import Wrapper, limited
from setalg.errors import InputError, Undecided
from setalg.kernel.logic.formulas import TRUE
from setalg.kernel.values import family as inert
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.language.printing import show
from setalg.render.notebook import notebook_formula
from setalg.render.symbols import harmless


class Family(Wrapper[inert.Family], wraps=inert.Family):
    """A collection of sets: a class, or what `Alg`, `clos` and `sigma` make of one.

    `in`, `==`, `<=` and `<` go by meaning, and raise `Undecided` where they cannot tell.
    """

    def __init__(self) -> None:
        raise TypeError("a Family is made by HypothesisClass, Alg, clos or sigma")

    @property
    def domain(self) -> Set:
        """The set of which the members are subsets."""
        return Set._of(Subset(inert.generators(self._value).domain, TRUE))

    def decide(self, concept: Any) -> Verdict:
        """Whether a set is a member, with the evidence.

        >>> from setalg import N
        >>> Alg(HypothesisClass("{ {1..n} : n >= 1 }", domain=N)).decide({0}).answer
        False
        """
        with limited():
            try:
                value, family = coerce([(concept, Subset), (self._value, inert.Family)])
            except Undecided as error:
                return Verdict(Result(None, reason=str(error)))
            return Verdict(relate("in", value, family), default_names([value, family]))

    def __contains__(self, concept: Any) -> bool:
        return bool(self.decide(concept))

    def __iter__(self) -> Iterator[Set]:
        """The distinct members, lazily and simplest first, in an order that reaches each of them."""
        from setalg.subjects.families.enumeration import members

        return (Set._of(entry.subset) for entry in streamed(lambda: members(self._value)))

    def __len__(self) -> int:
        return counted(self)

    def __bool__(self) -> bool:
        return self != Family._of(Hypotheses(inert.generators(self._value).domain, ()))

    def _related(self, operator: str, other: Any, *, flipped: bool = False) -> bool:
        if not isinstance(other, (Family, set, frozenset, list)):
            return NotImplemented  # type: ignore[no-any-return]
        with limited():
            own, operand = coerce([(self._value, inert.Family), (other, inert.Family)])
            return bool(relate(operator, *((operand, own) if flipped else (own, operand))).value)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Family) and other._value == self._value:
            return True
        return self._related("==", other)

    def __hash__(self) -> int:
        # Equal families must hash alike, and no finer function of their form guarantees that.
        return hash(inert.generators(self._value).domain.axes)

    def __le__(self, other: Any) -> bool:
        return self._related("<=", other)

    def __lt__(self, other: Any) -> bool:
        return self._related("<", other)

    def __ge__(self, other: Any) -> bool:
        return self._related("<=", other, flipped=True)

    def __gt__(self, other: Any) -> bool:
        return self._related("<", other, flipped=True)

    @functools.cached_property
    def _readable(self) -> inert.Family:
        """A closure is shown as the class that it comes to, where that can be found."""
        if not (isinstance(self._value, inert.Closure) and isinstance(self._value.base, Hypotheses)):
            return self._value
        with limited():
            found: inert.Family = written_out(self._value).answer or self._value
        return found

    def __repr__(self) -> str:
        return harmless(show(self._readable))

    def to_latex(self) -> str:
        """The family as LaTeX, to stand in mathematics."""
        return show(self._readable, latex=True)

    def _repr_latex_(self) -> str:
        return notebook_formula(self.to_latex())


class HypothesisClass(Family, wraps=Hypotheses):
    """A class of subsets of a domain: from text, from a list of sets, or from a sympy set or condition
    with `parameters`, whose legal values `where` gives. `|` joins two classes.

    >>> HypothesisClass([{1, 2}, {2, 3}], domain=range(1, 5)) == [{3, 2}, {2, 1}]
    True
    """

    _value: Hypotheses

    def __init__(
        self, description: Any = (), domain: Any = None, *, parameters: Any = (), where: Any = True
    ) -> None:
        with limited():
            if parameters or where is not True:
                from setalg.api.exchange import class_from

                within = None if domain is None else as_domain(domain)
                self._value = class_from(description, within, parameters=parameters, where=where)
            else:
                self._value = as_class(description, domain)

    def __or__(self, other: Any) -> HypothesisClass:
        if not isinstance(other, (HypothesisClass, set, frozenset, list, str)):
            return NotImplemented
        added = HypothesisClass(other, self._value.domain)._value
        return HypothesisClass._of(
            Hypotheses(added.domain, tuple(dict.fromkeys(self._value.pieces + added.pieces)))
        )

    __ror__ = __or__


def _base(family: Any, domain: Any, name: str) -> inert.Family:
    with limited():
        (value,) = coerce([(family, inert.Family)], domain)
    base: inert.Family = fitted(value, kinds_in(inert.Family), f"the argument of {name}")
    return base


def Alg(family: Any, depth: int | None = None, *, domain: Any = None) -> Family:
    """The sets that decision trees over `family` give; with `depth`, those of at most that depth.

    >>> len(Alg([{1, 2}, {2, 3}], domain=range(1, 5)))
    16
    """
    if depth is not None and not (hasattr(depth, "__index__") and depth >= 0):
        raise InputError(f"a depth is an integer that is not negative, and not {depth!r}")
    return Family._of(inert.Algebra(_base(family, domain, "Alg"), None if depth is None else int(depth)))


def clos(family: Any, *, domain: Any = None) -> Family:
    """The sets that single members approximate under every distribution. On a countable domain: the limits.

    >>> "N+" in clos("{ {1..n} : n >= 1 }", domain="N")
    True
    """
    return Family._of(inert.Closure(_base(family, domain, "clos")))


def sigma(family: Any, *, domain: Any = None) -> Family:
    """The least σ-algebra that holds `family`.

    >>> "{2k : k in N}" in sigma("{ {n} : n in N }", domain="N")
    True
    """
    return Family._of(inert.Sigma(_base(family, domain, "sigma")))
