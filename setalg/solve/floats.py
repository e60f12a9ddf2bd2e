"""Terms and conditions in floating point, over arrays. This suggests evidence and draws; it never decides."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from functools import reduce
from typing import Any, TypeAlias

import numpy as np

from setalg.errors import Undecided
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import Among, And, Compare, Divides, Formula, Or, spelled_out
from setalg.kernel.logic.terms import Factor, Number, Var, defining_equation, enclosure, term

Array: TypeAlias = np.typing.NDArray[Any]

RELATIONS = {"<=": np.less_equal, "<": np.less, "=": np.equal, "!=": np.not_equal}
"""How a comparison relates its term to 0."""

_FUNCTIONS: dict[str, Callable[..., Any]] = {
    # A quotient that is whole may have been rounded to just below it.
    "floor": lambda value: np.floor(value + 1e-9),
    "sqrt": lambda value: np.sqrt(np.maximum(value, 0)),
    "inverse": lambda value: np.where(value == 0, 0, np.divide(1, value)),
    "max": np.maximum,
    "power": np.power,
    "pi": lambda: math.pi,
    "e": lambda: math.e,
    **{name: getattr(np, name) for name in ("sin", "cos", "tan", "exp", "log")},
}
_IN_RANGE = 10**300


def values(value: Number, at: Mapping[Var, Array], largest: int = _IN_RANGE) -> Any:
    """The term's value at each place of the arrays. A coefficient past `largest` makes it undecided."""

    def of_factor(factor: Factor) -> Any:
        if isinstance(factor, Var):
            return at[factor]
        if factor.function == "root" and defining_equation(factor):
            return enclosure(factor.term, 2**80)[0] / 2**80
        if factor.function not in _FUNCTIONS:
            raise Undecided(f"{factor.function} is outside the conditions that setalg can decide")
        return _FUNCTIONS[factor.function](*(values(argument, at, largest) for argument in factor.arguments))

    budget.spend()
    parts = term(value).parts
    if any(not -largest <= scale <= largest for _, scale in parts):
        raise Undecided("a constant is too large for floating point")
    return sum((math.prod(map(of_factor, monomial), start=float(scale)) for monomial, scale in parts), 0.0)


def holds(formula: Formula, at: Mapping[Var, Array], largest: int = _IN_RANGE) -> Any:
    """The condition's truth at each place of the arrays, or one truth value if it is the same everywhere."""
    match formula:
        case And(parts):
            return reduce(np.logical_and, (holds(part, at, largest) for part in parts), np.True_)
        case Or(parts):
            return reduce(np.logical_or, (holds(part, at, largest) for part in parts), np.False_)
        case Compare(value, relation):
            return RELATIONS[relation](values(value, at, largest), 0)
        case Divides(modulus, value, divisible):
            return (values(value, at, largest) % values(modulus, {}, largest) == 0) == divisible
        case Among():
            return holds(spelled_out(formula), at, largest)
    raise Undecided("a condition with a quantifier cannot be sampled")
