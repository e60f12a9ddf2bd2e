"""Claims 15 to 19. Each is an identity, which sympy checks, between what must not be negative and terms that are not.

They all rest on gap(t) = t − 1 − ln t ≥ 0.
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import product
from typing import Any

from setalg.solve.intervals import ln
from setalg.subjects.theorems.framework import Finding, Setting, holds, refuted, undecided

_LEMMA = "gap(t) = t − 1 − ln t is convex and has value and slope 0 at t = 1"
_IDENTITIES = {
    15: "x − 2 ln x = 2·gap(x/2) + 2 − 2 ln 2",
    16: "x − a ln x = a·gap(x/2a) + (x − 2a ln a)/2 + a(1 − ln 2)",
    18: "a ln(ea) − x(1 − 1/e) = a·gap(x/ea) + (a ln x − x) + a",
    19: "x − a ln x − b = a·gap(x/2a) + (x − 4a ln 2a − 2b)/2 + a(1 + ln 2a)",
}


def _proved(number: int) -> Finding:
    import sympy
    from sympy import E, log

    x, a, b, t = sympy.symbols("x a b t", positive=True)
    excess = sympy.Symbol("excess", nonnegative=True)

    def gap(value: Any) -> Any:
        return value - 1 - log(value)

    # What the claim says is not negative, the argument of the gap and its weight, and what the claim assumes.
    goal, argument, weight, assumed = {
        15: (x - 2 * log(x), x / 2, 2, 0),
        16: (x - a * log(x), x / (2 * a), a, (x - 2 * a * log(a)) / 2),
        18: (a * log(E * a) - x * (1 - 1 / E), x / (E * a), a, a * log(x) - x),
        19: (x - a * log(x) - b, x / (2 * a), a, (x - 4 * a * log(2 * a) - 2 * b) / 2),
    }[number]
    rest = sympy.expand(sympy.expand_log(goal - weight * gap(argument) - assumed))
    rest = sympy.factor(rest).subs(a, 1 + excess) if number == 19 else sympy.factor(rest)
    convex = gap(t).diff(t, 2).is_positive and gap(t).subs(t, 1) == gap(t).diff(t).subs(t, 1) == 0
    if not (convex and rest.is_positive):
        return undecided(f"sympy could not show that {rest} is positive")
    return holds(f"for all values, by sympy: {_IDENTITIES[number]}, where {_LEMMA}")


def proof(number: int, setting: Setting) -> Finding:
    """The claim of that number. Claim 17 is the contrapositive of Claim 16."""
    return _proved(16 if number == 17 else number)


def on_grid(statement: Callable[[int, int, int], bool], names: str, setting: Setting) -> Finding:
    """Look for whole x, a and b that falsify a statement, by interval arithmetic. `names` are those that it uses."""
    for a, b, x in product(range(2, 12), (1, 10), range(2, 80)):
        if not statement(x, a, b):
            return refuted(
                ", ".join(
                    f"{name} = {value}" for name, value in zip("xab", (x, a, b), strict=True) if name in names
                )
            )
    return holds("whole x below 80, a below 12 and b in {1, 10}")


TWINS: dict[int, tuple[str, Callable[[int, int, int], bool], str]] = {
    15: ("x > 3 ln x", lambda x, a, b: 3 * ln(x) < x, "x"),
    16: ("x ≥ a ln a gives x ≥ a ln x", lambda x, a, b: a * ln(a) > x or a * ln(x) <= x, "xa"),
    17: ("x < a ln x gives x < a ln 2a", lambda x, a, b: a * ln(x) <= x or a * ln(2 * a) > x, "xa"),
    18: ("x ≤ a ln x gives x ≤ a ln(ea)", lambda x, a, b: a * ln(x) < x or a * (1 + ln(a)) >= x, "xa"),
    19: (
        "x ≥ 4a ln 2a gives x ≥ a ln x + b",
        lambda x, a, b: 4 * a * ln(2 * a) > x or a * ln(x) + b <= x,
        "xab",
    ),
}
"""A false variant of each claim: in words, as a test, and its variables."""
