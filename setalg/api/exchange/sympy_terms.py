"""Reading sympy's expressions as terms, by walking their trees. No text is ever evaluated."""

from __future__ import annotations

import functools
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, Self

import sympy
from sympy.core.symbol import Str

from setalg import limits
from setalg.errors import InputError
from setalg.kernel.logic import budget, terms
from setalg.kernel.logic.formulas import (
    Formula,
    all_of,
    le,
    ne,
)
from setalg.kernel.logic.terms import Sort, Term, Var, floor, maximum, term
from setalg.solve.roots import values_where

_OPAQUE = (sympy.sin, sympy.cos, sympy.tan, sympy.exp, sympy.log)


def unreadable(item: Any, kind: str) -> InputError:
    return InputError(f"sympy's {type(item).__name__} cannot be read as {kind}: {str(item)[:60]}")


def is_name(item: Any) -> bool:
    """Whether it can name a point. A symbol with assumptions stands for a number."""
    return isinstance(item, Str) or (
        isinstance(item, sympy.Symbol) and item.assumptions0 == {"commutative": True}
    )


@dataclass(frozen=True)
class ExpressionReader:
    """`values` gives each bound symbol its term. Other symbols must be among the `names` of points."""

    values: Mapping[Any, Term]
    names: tuple[tuple[str, ...], ...] = ()

    def binding(self, symbols: Sequence[Any], values: Sequence[Term]) -> Self:
        if len(symbols) != len(values):
            raise InputError(f"the set has {len(symbols)} coordinates where {len(values)} are needed")
        return replace(self, values={**self.values, **dict(zip(symbols, values, strict=True))})

    def fresh(self, symbols: Sequence[Any], sorts: Sequence[Sort]) -> tuple[list[Var], Self]:
        """A variable for each symbol, named after it."""
        taken = {variable.name for value in self.values.values() for variable in value.variables}
        variables = []
        for symbol, sort in zip(symbols, sorts, strict=True):
            name = "".join(mark for mark in symbol.name if mark.isalnum() or mark == "_") or "k"
            while name in taken:
                name += "'"
            taken.add(name)
            variables.append(Var(name, sort))
        hidden = {sympy.Dummy(): self.values[symbol] for symbol in symbols if symbol in self.values}
        inner = replace(self, values={**self.values, **hidden})
        return variables, inner.binding(symbols, [variable.term for variable in variables])

    def term(self, item: Any, names: Sequence[str] = ()) -> Term:
        """An expression as a term. A symbol that is not bound may be one of the `names`."""
        budget.spend()
        if item in self.values:
            return self.values[item]
        if isinstance(item, (sympy.Symbol, Str)):
            known = [names] if names else [axis for axis in self.names if item.name in axis]
            places = {axis.index(item.name) for axis in known if item.name in axis}
            if len(places) != 1 or not is_name(item):
                hint = "Make it a parameter of a class, or give it a value with subs."
                raise InputError(f"the symbol {item.name} is free", None, hint)
            return term(known[0].index(item.name))
        if isinstance(item, (sympy.Rational, sympy.Float)):
            return term(Fraction(int(item.p), int(item.q)) if item.is_Rational else Fraction(str(item)))
        if item is sympy.pi or item is sympy.E:
            return terms.apply("pi") if item is sympy.pi else terms.apply("exp", 1)
        if isinstance(item, sympy.CRootOf) and item.is_real:
            x = Var("x", Sort.R)
            coefficients = map(self.term, reversed(item.poly.all_coeffs()))
            found = values_where([terms.total(a * x.term**power for power, a in enumerate(coefficients))], x)
            return found[int(item.index)]
        if isinstance(item, sympy.Pow):
            return self._power(self.term(item.base), self.term(item.exp))
        if not isinstance(item, sympy.Expr) or not item.args:
            raise unreadable(item, "a real number")
        return self._applied(item)

    def _applied(self, item: Any) -> Term:
        kinds = (sympy.Add, sympy.Mul, sympy.Max, sympy.Min, sympy.Abs, sympy.floor, sympy.ceiling, sympy.Mod)
        if not isinstance(item, (*kinds, sympy.frac, *_OPAQUE)):
            raise unreadable(item, "a real number")
        parts = [self.term(part) for part in item.args]
        first = parts[0]
        match type(item).__name__:
            case "Add":
                return terms.total(parts)
            case "Mul":
                return math.prod(parts, start=term(1))
            case "Max":
                return functools.reduce(maximum, parts)
            case "Min":
                return -functools.reduce(maximum, (-part for part in parts))
            case "Abs":
                return maximum(first, -first)
            case "floor":
                return floor(first)
            case "ceiling":
                return -floor(-first)
            case "frac":
                return first - floor(first)
            case "Mod":
                return first - parts[1] * floor(first / parts[1])
        return terms.apply(type(item).__name__, *parts)

    @staticmethod
    def _power(base: Term, exponent: Term) -> Term:
        if isinstance(power := exponent.number, Term) or power.denominator > 2:
            return terms.apply("power", base, exponent)
        if abs(power.numerator) > limits.DEGREE:
            raise InputError(f"a power can have degree {limits.DEGREE} at most")
        if power.denominator == 2 and terms.is_algebraic(base) and base < 0:
            raise InputError("a negative number has no real square root")
        return (terms.sqrt(base) if power.denominator == 2 else base) ** power.numerator

    def defined(self, item: Any) -> Formula:
        """That no divisor is 0 and no radicand negative, which is where sympy's value is a real number."""
        conditions = []
        for part in sympy.preorder_traversal(item):
            if isinstance(part, sympy.Mod):
                conditions.append(ne(self.term(part.args[1]), 0))
            elif isinstance(part, sympy.Pow) and part.exp.is_Rational:
                conditions += [ne(self.term(part.base), 0)] if part.exp < 0 else []
                conditions += [le(0, self.term(part.base))] if part.exp.q == 2 else []
        return all_of(conditions)
