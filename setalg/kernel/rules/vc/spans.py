"""A comparison as a family of functions of the point, and the linear space that they span.

Monomials count as independent, so a rank is never below the dimension of the space of functions.
"""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction

from setalg.kernel.logic import budget
from setalg.kernel.logic.terms import Monomial, Rational, Term, Var, term, total


def separated(value: Term, coordinates: Iterable[Var]) -> dict[Monomial, Term] | None:
    """The term as Σ μ(p)·f(x), with a function f of the point for each monomial μ in the parameters.

    None if an application mixes the point with the parameters.
    """
    point, functions = frozenset(coordinates), dict[Monomial, Term]()
    for monomial, coefficient in value.parts:
        moving = tuple(factor for factor in monomial if factor.term.variables & point)
        if not all(factor.term.variables <= point for factor in moving):
            return None
        fixed = tuple(factor for factor in monomial if factor not in moving)
        functions[fixed] = functions.get(fixed, term(0)) + Term(((moving, coefficient),))
    return functions


def dot(left: Term, right: Term) -> Rational:
    """The inner product of the two lists of coefficients."""
    coefficients = dict(left.parts)
    return sum(coefficients.get(monomial, 0) * value for monomial, value in right.parts)


def remainder(function: Term, basis: Iterable[Term]) -> Term:
    """The part of `function` that is orthogonal to an orthogonal basis."""
    for other in basis:
        budget.spend()
        function -= other * Fraction(dot(function, other), dot(other, other))
    return function


def basis_of(functions: Iterable[Term]) -> list[Term]:
    """An orthogonal basis of the span, by the Gram-Schmidt process."""
    basis: list[Term] = []
    for function in functions:
        if rest := remainder(function, basis):
            basis.append(rest)
    return basis


def component(functions: dict[Monomial, Term], direction: Term) -> Term:
    """The inner product of a separated term with `direction`, as a term in the parameters."""
    return total(Term(((fixed, 1),)) * dot(function, direction) for fixed, function in functions.items())
