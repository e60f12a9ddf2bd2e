"""Sums of polynomial × geometric terms over the integers that satisfy a condition, in closed form.

On each class of residues a condition changes its value finitely often, so its solutions are finitely
many arithmetic progressions. `docs/rules/loss.md` has the proofs.
"""

from __future__ import annotations

import heapq
import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import count, pairwise

from setalg import limits
from setalg.errors import Undecided
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import Among, Compare, Formula, atoms, holds, substitute
from setalg.kernel.logic.rays import period
from setalg.kernel.logic.terms import Apply, Rational, Term, Var, evaluate, term
from setalg.kernel.logic.unfold import unfold
from setalg.kernel.records import record

_RESIDUES = 20_000


@record
class Run:
    """start, start + step, …, with `length` members; without end if that is None."""

    start: int
    step: int
    length: int | None

    def __iter__(self) -> Iterator[int]:
        return (self.start + k * self.step for k in (count() if self.length is None else range(self.length)))


def _coefficients(value: Term, index: Var) -> list[Rational]:
    """The coefficients of a rational polynomial in `index`, from the constant on."""
    found = [part.number for part in value.powers(index)]
    rational = [part for part in found if not isinstance(part, Term)]
    if len(rational) < len(found):
        raise Undecided("the sum has no closed form of the kind polynomial × geometric")
    return rational


def _turning_points(formula: Formula, index: Var) -> Iterator[int]:
    """Integers such that the formula is constant between neighbours, and beyond the first and the last."""
    for atom in atoms(formula):
        if isinstance(atom, Among):
            place = next((at for at, value in enumerate(atom.terms) if value.variables), 0)
            zeros = [atom.terms[place] - point[place] for point in atom.points]
        elif isinstance(atom, Compare):
            zeros = [atom.term]
        else:
            raise Undecided("a condition is not periodic in the index of the sum")
        for value in zeros:
            *lower, leading = _coefficients(value, index)
            if len(lower) == 1:
                yield math.floor(Fraction(-lower[0], leading))
                continue
            reach = 1 + math.ceil(max((abs(Fraction(part, leading)) for part in lower), default=0))
            if reach > _RESIDUES:
                raise Undecided("a polynomial condition has too large coefficients to be summed over")
            yield from range(-reach, reach + 1)


def runs(condition: Formula, index: Var) -> list[Run]:
    """The integers that satisfy a condition in one variable, as disjoint progressions.

    >>> from setalg.kernel.logic.formulas import all_of, divides, le
    >>> from setalg.kernel.logic.terms import Sort
    >>> n = Var("n", Sort.Z)
    >>> runs(all_of([le(3, n.term), divides(2, n.term)]), n)
    [Run(start=4, step=2, length=None)]
    """
    condition = unfold(condition)
    if (step := period(condition)) > _RESIDUES:
        raise Undecided("the moduli in the sum together have too long a period; try smaller ones")
    found = []
    for residue in range(step):
        formula = substitute(condition, {index: index.term * step + residue})
        cuts = sorted({0, *(point + side for point in _turning_points(formula, index) for side in (0, 1))})
        if holds(formula, {index: cuts[0] - 1}):
            found.append(Run((cuts[0] - 1) * step + residue, -step, None))
        opened = None
        for cut in cuts:
            budget.spend()
            inside = holds(formula, {index: cut})
            if inside and opened is None:
                opened = cut
            elif not inside and opened is not None:
                found.append(Run(opened * step + residue, step, cut - opened))
                opened = None
        if opened is not None:
            found.append(Run(opened * step + residue, step, None))
    return found


def integers(condition: Formula, index: Var) -> Iterator[int]:
    """The integers that satisfy a condition, those near 0 first."""
    return heapq.merge(*runs(condition, index), key=abs)


def power(base: Rational, exponent: int) -> Fraction:
    """base^exponent, unless it is too long to write down."""
    if abs(exponent) * ((base.numerator * base.denominator).bit_length() - 1) > 3 * limits.DIGITS:
        raise Undecided("the exact value has too many digits")
    return Fraction(base) ** exponent


def geometric(value: Term, index: Var) -> dict[Fraction, Term]:
    """The polynomial p for each ratio r > 0 in value = Σ p(index)·r^index."""
    found: dict[Fraction, Term] = {}
    for monomial, coefficient in value.parts:
        ratio, polynomial = Fraction(1), term(coefficient)
        for factor in monomial:
            if isinstance(factor, Apply):
                scale, step = _exponential(factor, index)
                ratio, polynomial = ratio * step, polynomial * scale
            else:
                polynomial *= factor.term
        _coefficients(polynomial, index)
        found[ratio] = found.get(ratio, term(0)) + polynomial
    return {ratio: polynomial for ratio, polynomial in found.items() if polynomial}


def _exponential(factor: Apply, index: Var) -> tuple[Fraction, Fraction]:
    """a and r with factor = a·r^index."""
    if factor.function == "inverse" and len(parts := geometric(factor.arguments[0], index)) == 1:
        ((ratio, scale),) = parts.items()
        if not scale.variables:
            return 1 / Fraction(scale.constant), 1 / ratio
    if factor.function == "power" and len(factor.arguments) == 2:
        base, exponent = factor.arguments[0].number, factor.arguments[1]
        start, slope, *higher = [*_coefficients(exponent, index), 0]
        if not isinstance(base, Term) and base > 0 and not any(higher) and exponent.denominator == 1:
            return power(base, int(start)), power(base, int(slope))
    raise Undecided("the sum has no closed form of the kind polynomial × geometric")


def value_at(parts: dict[Fraction, Term], index: Var, place: int) -> Fraction:
    """Σ p(place)·r^place."""
    return sum((_at(p, index, place) * power(ratio, place) for ratio, p in parts.items()), Fraction(0))


def _at(polynomial: Term, index: Var, place: int) -> Rational:
    return term(evaluate(polynomial, {index: place})).constant


def sum_over(parts: dict[Fraction, Term], index: Var, run: Run) -> Fraction | None:
    """Σ p(n)·rⁿ over a run, or None if that diverges.

    With Δ the forward difference, Σ_{k≥0} q(k)·sᵏ = Σⱼ Δʲq(0)·sʲ/(1 − s)ʲ⁺¹,
    and Σ_{k<m} q(k) = Σⱼ Δʲq(0)·C(m, j+1).
    """

    def differences(polynomial: Term, start: int) -> Iterator[tuple[int, Rational]]:
        row = [_at(polynomial, index, start + k * run.step) for k in range(len(polynomial.powers(index)))]
        for order in range(len(row)):
            yield order, row[0]
            row = [after - before for before, after in pairwise(row)]

    def onwards(polynomial: Term, ratio: Fraction, start: int) -> Fraction:
        s = power(ratio, run.step)
        series = sum(value * s**j / (1 - s) ** (j + 1) for j, value in differences(polynomial, start))
        return series * power(ratio, start)

    result = Fraction(0)
    for ratio, polynomial in parts.items():
        if run.length is None:
            if power(ratio, run.step) >= 1:
                return None
            result += onwards(polynomial, ratio, run.start)
        elif ratio == 1:
            result += sum(v * math.comb(run.length, j + 1) for j, v in differences(polynomial, run.start))
        else:
            end = run.start + run.length * run.step
            result += onwards(polynomial, ratio, run.start) - onwards(polynomial, ratio, end)
    return result
