"""Series without a closed form in the kernel, through sympy. What rests on this module is not certified."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import islice, product
from typing import Any

import sympy

from setalg.errors import InputError, Undecided
from setalg.kernel.logic import budget, terms
from setalg.kernel.logic.formulas import TRUE, Formula, all_of, conjuncts, free_variables
from setalg.kernel.logic.terms import Factor, Number, Term, Var
from setalg.kernel.values.distribution import Distribution, Series, check_listed, check_support, mass
from setalg.kernel.values.domain import Point
from setalg.kernel.values.series import Run, integers, runs
from setalg.solve import intervals
from setalg.solve.intervals import Real

_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "e": lambda: sympy.E,
    "exp": sympy.exp,
    "factorial": sympy.factorial,
    "floor": sympy.floor,
    "inverse": lambda value: 1 / value,
    "ln": sympy.log,
    "log": sympy.log,
    "max": sympy.Max,
    "pi": lambda: sympy.pi,
    "power": sympy.Pow,
    "sqrt": sympy.sqrt,
}


def _expression(value: Term, values: dict[Var, Any]) -> Any:
    def factor(part: Factor) -> Any:
        if isinstance(part, Var):
            return values[part]
        if part.function not in _FUNCTIONS:
            raise Undecided(f"masses that use {part.function} are not summed")
        return _FUNCTIONS[part.function](*(_expression(inner, values) for inner in part.arguments))

    return sympy.Add(*(sympy.Mul(sympy.Rational(c), *map(factor, monomial)) for monomial, c in value.parts))


def _term(value: Any) -> Term:
    if value.is_Rational:
        return terms.term(Fraction(int(value.p), int(value.q)))
    if value in (sympy.pi, sympy.E):
        return terms.apply("pi") if value == sympy.pi else terms.apply("exp", 1)
    if value.is_Add:
        return terms.total(map(_term, value.args))
    if value.is_Mul:
        return math.prod(map(_term, value.args), start=terms.term(1))
    if value.is_Pow and value.exp.is_Rational and value.exp.q <= 2:
        base = _term(value.base)
        return (base if value.exp.q == 1 else terms.sqrt(base)) ** int(value.exp.p)
    if isinstance(value, (sympy.exp, sympy.log)):
        return terms.apply(type(value).__name__, _term(value.args[0]))
    raise Undecided("sympy finds no elementary closed form for the sum")


def as_real(value: Number) -> Real:
    """A constant built from π, exp, log and roots, ready for rigorous comparison."""
    functions: dict[str, Callable[..., Real]] = {
        "exp": intervals.exp,
        "inverse": lambda inner: 1 / inner,
        "log": intervals.ln,
        "pi": lambda: intervals.PI,
        "sqrt": intervals.sqrt,
    }
    result = intervals.real(0)
    for monomial, coefficient in terms.term(value).parts:
        summand = intervals.real(coefficient)
        for factor in monomial:
            if isinstance(factor, Var) or factor.function not in functions:
                raise Undecided(f"the value of {factor.name} is not known")
            summand *= functions[factor.function](*map(as_real, factor.arguments))
        result += summand
    return result


def _ranges(series: Series, condition: Formula) -> list[Formula]:
    """A condition on each index alone, which together say `guard and condition`."""
    parts = conjuncts(all_of([series.guard, condition]))
    if any(len(free_variables(part)) > 1 for part in parts):
        raise Undecided("a sum over several indices needs a separate range for each")
    return [all_of(part for part in parts if free_variables(part) <= {index}) for index in series.indices]


def _boxes(series: Series, condition: Formula) -> Iterator[tuple[Any, list[tuple[Any, Run]]]]:
    """For each choice of one run for each index, the mass in counters that start at 0, and those counters."""
    counters = [sympy.Dummy("k", integer=True, nonnegative=True) for _ in series.indices]
    for chosen in product(*map(runs, _ranges(series, condition), series.indices)):
        budget.spend()
        box = list(zip(counters, chosen, strict=True))
        values = {
            index: run.start + run.step * k for index, (k, run) in zip(series.indices, box, strict=True)
        }
        yield _expression(series.mass, values), box


def _total(distribution: Distribution, formula: Formula) -> Any:
    domain = distribution.domain
    result = sympy.Rational(mass(Distribution(domain, distribution.masses), formula))
    for series in distribution.series:
        for summand, box in _boxes(series, domain.at(formula, series.point)):
            for counter, run in box:
                end = sympy.oo if run.length is None else run.length - 1
                summand = sympy.summation(sympy.factor(summand), (counter, 0, end))
            result += summand
    return sympy.simplify(result.rewrite(sympy.exp))


@lru_cache(maxsize=64)
def check(distribution: Distribution) -> None:
    """Raise `InputError` unless it is a distribution, or `Undecided` if sympy cannot tell."""
    check_listed(distribution)
    for series in distribution.series:
        check_support(distribution.domain, series)
        for summand, box in _boxes(series, TRUE):
            if summand.subs({counter: 0 for counter, _ in box}).is_finite is not True:
                raise InputError("a mass is not defined: it divides by 0")
            if not (summand.is_nonnegative or sympy.factor(summand).is_nonnegative):
                head(distribution, 64)
                raise Undecided("it is not known whether every mass is positive")
    whole = _total(distribution, TRUE)
    if whole.is_infinite:
        raise InputError("the masses do not sum to 1: their sum diverges")
    if whole != 1:
        if not whole.has(sympy.Sum) and (whole - 1).is_zero is False:
            raise InputError(f"the masses sum to {whole}, not to 1")
        raise Undecided("sympy cannot tell whether the masses sum to 1")


def summed(distribution: Distribution, formula: Formula) -> Number:
    """The probability of a condition."""
    return _term(sympy.expand(_total(distribution, formula))).number


def head(distribution: Distribution, length: int) -> dict[Point, Fraction]:
    """The listed masses and about `length` of each series. An irrational mass is rounded down."""
    found = {point: Fraction(weight) for point, weight in distribution.masses}
    for series in distribution.series:
        each = next(side for side in range(length + 1) if side ** len(series.indices) >= length)
        ranges = zip(_ranges(series, TRUE), series.indices, strict=True)
        for place in product(*(islice(integers(*pair), each) for pair in ranges)):
            budget.spend()
            exact = _expression(
                series.mass, dict(zip(series.indices, map(sympy.Integer, place), strict=True))
            )
            if (weight := as_real(_term(exact))) < 0:
                raise InputError(f"the mass {exact} is negative")
            if (low := weight.enclosure()[0]) > 0:
                point = series.point_at(place)
                found[point] = found.get(point, Fraction(0)) + low
    return found
