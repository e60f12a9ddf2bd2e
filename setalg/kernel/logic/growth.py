"""How fast a term grows in one integer, and which conditions hold on a set of density 0.

Proofs: `docs/rules/sparse.md`.
"""

from __future__ import annotations

from collections.abc import Collection
from fractions import Fraction
from typing import NamedTuple

from setalg.kernel.logic.formulas import (
    FALSE,
    TRUE,
    Atom,
    Compare,
    Exists,
    Formula,
    all_of,
    conjuncts,
    differ,
    is_linear,
    map_atoms,
    negate,
)
from setalg.kernel.logic.terms import Apply, Factor, Sort, Term, Var, exponential, sign


class Growth(NamedTuple):
    """The order of n^degree·rateⁿ; or, if `steep`, one beyond all of those."""

    steep: bool
    rate: Fraction
    degree: int


BOUNDED, LINEAR = Growth(False, Fraction(1), 0), Growth(False, Fraction(1), 1)
_STEEP = Growth(True, Fraction(1), 0)


def growth(value: Term, index: Var) -> tuple[Growth, int] | None:
    """The order and the sign of a term as `index` → ∞, if its form shows them. `BOUNDED` stands for less too.

    >>> from setalg.kernel.logic.terms import apply
    >>> n = Var("n", Sort.Z)
    >>> growth(n.term**3 - apply("power", 2, n.term), n)
    (Growth(steep=False, rate=Fraction(2, 1), degree=0), -1)
    """
    summands = [(BOUNDED, 0)]
    for monomial, coefficient in value.parts:
        match monomial:
            case (Apply(name="floor()") as whole,):
                if (inner := growth(whole.arguments[0], index)) is None:
                    return None
                summands.append((inner[0], inner[1] * sign(coefficient)))
            case _:
                steep, rate, degree = BOUNDED
                for factor in monomial:
                    if (order := _factor_growth(factor, index)) is None:
                        return None
                    steep, rate, degree = steep or order.steep, rate * order.rate, degree + order.degree
                summands.append((_STEEP if steep else Growth(False, rate, degree), sign(coefficient)))
    top = max(order for order, _ in summands)
    signs = {side for order, side in summands if order == top}
    return (BOUNDED, 0) if top == BOUNDED else (top, signs.pop()) if len(signs) == 1 else None


def _factor_growth(factor: Factor, index: Var) -> Growth | None:
    """The order of a factor that ends up positive."""
    if isinstance(factor, Var):
        return LINEAR if factor == index else None
    if form := exponential(factor):
        base, exponent = form
        if (
            isinstance(slope := exponent.coefficient(index), int)
            and not (exponent - index.term * slope).variables
        ):
            return Growth(False, base**slope, 0)
        inner = growth(exponent, index)
        return _STEEP if inner and inner[0] > LINEAR and inner[1] > 0 else None
    if factor.function == "factorial" and factor.arguments[0].sort is Sort.Z:
        inner = growth(factor.arguments[0], index)
        return _STEEP if inner and inner[1] > 0 else None
    return None


def is_unbounded(value: Term, index: Var) -> bool:
    """Whether the term is seen to tend to ∞ or −∞ with `index`."""
    return (found := growth(value, index)) is not None and found[0] > BOUNDED


def linear_part(value: Term, coordinates: Collection[Var]) -> Term:
    """The summands that are a rational multiple of one coordinate."""
    return Term(tuple(part for part in value.parts if len(part[0]) == 1 and part[0][0] in coordinates))


def sparse_form(atom: Formula, coordinates: Collection[Var]) -> Term | None:
    """A linear form ℓ in integer coordinates such that the atom confines ℓ to a set of density 0, if one is seen.

    The atom says that ℓ + b is prime, or has the equation ℓ = f(t) for an integer t and an f that outgrows t.
    """
    if isinstance(atom, Exists) and atom.holds and not atom.often:
        parts = conjuncts(atom.body)
        free = [coordinate for coordinate in coordinates if coordinate != atom.variable]
        return next(filter(None, (_sparse_equation(part, free, parts) for part in parts)), None)
    return _sparse_equation(atom, coordinates, ())


def _sparse_equation(atom: Formula, coordinates: Collection[Var], beside: Collection[Formula]) -> Term | None:
    if not isinstance(atom, Compare) or atom.relation != "=":
        return None
    match atom.term.parts:
        case (((), -1), ((Apply(name="prime()") as test,), 1)):
            form = linear_part(number := test.arguments[0], coordinates)
            return form if form and form == number - number.constant else None
    form = linear_part(atom.term, coordinates)
    return form if form and _has_sparse_values(atom.term - form, beside) else None


def _has_sparse_values(value: Term, beside: Collection[Formula]) -> bool:
    """Whether the values, where the conditions `beside` hold, have density 0 in every lattice."""
    factors = {factor for monomial, _ in value.parts for factor in monomial}
    if len(factors) == 1:
        (factor,) = factors
        if isinstance(factor, Apply) and (exponential(factor) or factor.function == "factorial"):
            return True
        if factor.sort is Sort.Z and len(value.powers(factor)) > 2:
            return True
    if [variable.sort for variable in value.variables] != [Sort.Z]:
        return False
    (index,) = value.variables
    bounds = [
        part.term.coefficient(index)
        for part in beside
        if isinstance(part, Compare) and part.relation == "<=" and is_linear(part)
        if all(factor == index for factor in part.term.factors())
    ]
    open_ends = (side for side in (1, -1) if not any(slope * side > 0 for slope in bounds))
    orders = (growth(value.substitute({index: index.term * side}), index) for side in open_ends)
    return all(found is not None and found[0] != LINEAR for found in orders)


def unexplained_by(sparse: Collection[Formula], formula: Formula, usual: Formula) -> Formula:
    """That no sparse atom holds, and yet `formula` differs from `usual`."""

    def without_sparse(atom: Atom) -> Formula:
        return FALSE if atom in sparse else TRUE if negate(atom) in sparse else atom

    absent = (negate(atom) for atom in sparse if not isinstance(atom, Exists))
    return all_of([*absent, differ(map_atoms(formula, without_sparse), usual)])
