"""Distributions as Python objects."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

from setalg.api.answers import Result, combined
from setalg.api.arguments import as_integer, points_in
from setalg.api.coercion import as_subset, coerce
from setalg.api.exchange import point_to_python
from setalg.api.functions import function_named
from setalg.api.kinds import fitted, kinds_in
from setalg.api.sets import Set
from setalg.api.verdicts import Verdict
from setalg.api.wrapping import Wrapper, grounds_of, limited, wrap
from setalg.kernel.logic.formulas import TRUE
from setalg.kernel.values import distribution as inert
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.family import Family
from setalg.language.printing.distributions import distribution_text
from setalg.render.notebook import notebook_formula
from setalg.subjects.loss import distributions


class Distribution(Wrapper[inert.Distribution], wraps=inert.Distribution):
    """A discrete distribution, from text or from a mapping of points to masses.

    >>> P = Distribution("{x -> 2^-(x+1) : x in N}", domain="N")
    >>> P[2], P.sample(5, seed=1)
    (Fraction(1, 8), [2, 0, 0, 0, 3])
    """

    def __init__(self, masses: str | Mapping[Any, Any] | Distribution, domain: Any = None) -> None:
        with limited():
            support = list[Result]()
            (value,) = coerce([(masses, inert.Distribution)], domain, support)
            self._value = fitted(value, (inert.Distribution,), "the argument of Distribution")
            distributions.caveat(self._value)
            self._grounds = combined(self._value, support) if support else grounds_of(masses)

    @property
    def domain(self) -> Set:
        """X."""
        return Set._of(Subset(self._value.domain, TRUE))

    @property
    def support(self) -> Set:
        """The points of positive mass."""
        with limited():
            return Set._of(distributions.support(self._value))

    def __getitem__(self, point: Any) -> Any:
        """The mass of a point."""
        with limited():
            arguments = [as_subset([point], self._value.domain), self._value]
            found = Verdict(function_named("probability").applied(arguments)).value
        return Fraction(found) if isinstance(found, int) else found

    __iter__ = None

    def sample(self, count: int, *, seed: int = 0) -> list[Any]:
        """Independent draws. The same seed gives the same points."""
        count, seed = as_integer(count, "count"), as_integer(seed, "seed")
        with limited():
            points = distributions.sample(self._value, count, seed)
        return [point_to_python(point, self._value.domain) for point in points]

    def __eq__(self, other: object) -> bool:
        """Whether every point has the same mass. Raises `Undecided` for series that differ in form only."""
        if not isinstance(other, Distribution):
            return NotImplemented
        with limited():
            return distributions.same(self._value, other._value)

    def __hash__(self) -> int:
        return hash(self._value.domain.axes)

    def __repr__(self) -> str:
        return distribution_text(self._value, latex=False)

    def to_latex(self) -> str:
        """The distribution as LaTeX, to stand in mathematics."""
        return distribution_text(self._value, latex=True)

    def _repr_latex_(self) -> str:
        return notebook_formula(self.to_latex())


def empirical(points: Iterable[Any], *, domain: Any = None) -> Distribution:
    """A sample, which may repeat points, as the distribution of its frequencies.

    >>> empirical([3, 8, 3], domain="N")
    {3 -> 2/3, 8 -> 1/3}
    """
    with limited():
        points = list(points)
        within = as_subset(points, domain).domain
        return Distribution._of(inert.empirical(within, points_in(points, within)))


def restrict(item: Any, natural: Any) -> Any:
    """A set, a family or a distribution on the natural domain of a partial concept. P is conditioned on it.

    >>> from setalg import HypothesisClass, Set, case
    >>> natural = Set("{x : x = 0 or x % 2 = 1}", domain="N")
    >>> case("{x : odd(x)}", restrict(HypothesisClass("{ {0..n} : n in N }", domain="N"), natural))
    3
    """
    with limited():
        value, within = coerce([(item, Subset | Family | inert.Distribution), (natural, Subset)])
        value = fitted(value, kinds_in(Subset | Family | inert.Distribution), "what is restricted")
        return wrap(distributions.restricted(value, fitted(within, (Subset,), "the natural domain")))
