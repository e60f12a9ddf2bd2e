"""Measures of complexity, also a user's own."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from numbers import Integral
from typing import TypeAlias

from setalg.api.arguments import public
from setalg.api.sets import Set
from setalg.errors import InputError, Undecided
from setalg.kernel.logic.formulas import FALSE
from setalg.kernel.rules.sets.rewriting import plain
from setalg.kernel.values.distribution import Distribution
from setalg.kernel.values.domain import Subset, listing
from setalg.kernel.values.finite import positions
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.solve import verdict as inert
from setalg.solve.elimination import Eliminator
from setalg.subjects.loss import complexity
from setalg.subjects.loss.distributions import head
from setalg.subjects.loss.weighted_points import View
from setalg.subjects.proportions import check_error

Measure: TypeAlias = str | Callable[[Set], int]


def _as_set(seen: View, mask: int) -> Set:
    return Set._of(listing(seen.sample.domain, (seen.sample.points[at] for at in positions(mask))))


def _measure(measure: Measure, seen: View, algebra: complexity.FiniteAlgebra) -> complexity.Measure:
    named: dict[str, complexity.Measure] = {
        "depth": algebra.depth,
        "formula_size": algebra.formula_size,
        "circuit_size": algebra.circuit_size,
    }

    def own(mask: int) -> int:
        value = measure(_as_set(seen, mask))  # type: ignore[operator]
        if not isinstance(value, Integral) or int(value) < 0:
            raise InputError(
                f"a measure gives natural numbers, but for {_as_set(seen, mask)} it gave {value!r}"
            )
        return int(value)

    if not callable(measure) and measure not in named:
        raise InputError(f"a measure is a function of a set, or one of {', '.join(map(repr, named))}")
    return own if callable(measure) else named[measure]


@dataclass(frozen=True)
class Violation:
    """Γ(result) is `value`, where the `condition` on the `operands` allows at most `allowed`."""

    condition: str
    operands: tuple[Set, ...]
    result: Set
    value: int
    allowed: int


@public
def find_violation(measure: Measure, hypotheses: Hypotheses, *, strong: bool = False) -> Violation | None:
    """On a finite domain, a counterexample to Definition 16, or with `strong` to (30). None if there is none.

    >>> find_violation("depth", [{0}, {1}], domain="{0..2}")
    Violation(condition='hypothesis', operands=(), result={0}, value=1, allowed=0)
    """
    hypotheses = plain(hypotheses, Eliminator())
    seen = complexity.whole_view(Subset(hypotheses.domain, FALSE), hypotheses)
    algebra = complexity.algebra_of(seen)
    if (found := complexity.violation(algebra, _measure(measure, seen, algebra), strong=strong)) is None:
        return None
    operands = tuple(_as_set(seen, mask) for mask in found.operands)
    return Violation(found.condition, operands, _as_set(seen, found.result), found.value, found.allowed)


@public
def least_complexity(
    measure: Measure, concept: Subset, hypotheses: Hypotheses, epsilon: Fraction, distribution: Distribution
) -> int | float:
    """Γ(ε | P) on a finite domain: the least measure of a set in Alg(H) with a loss of at most ε.

    >>> least_complexity(len, {0, 1, 2}, "{ {i} : i in X }", 0.25, "uniform(X)", domain="{0..3}")
    2
    """
    concept, hypotheses, distribution = plain((concept, hypotheses, distribution), Eliminator())
    check_error(epsilon)
    seen = complexity.whole_view(concept, hypotheses)
    algebra, known = complexity.algebra_of(seen), head(distribution, len(seen.labels))
    weights = [known.get(point, Fraction(0)) for point in seen.sample.points]
    if sum(weights) != 1:
        raise Undecided("the least complexity needs rational masses, one for each point")
    close = complexity.accurate_members(algebra, seen.positive, weights, epsilon)
    return min(map(_measure(measure, seen, algebra), close), default=inert.INFINITE)
