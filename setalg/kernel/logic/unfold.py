"""Conditions without `max`, division or variable roots, by splitting cases. The meaning is unchanged."""

from __future__ import annotations

import math

from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import (
    Among,
    Atom,
    Compare,
    Divides,
    Exists,
    Formula,
    Relation,
    all_of,
    any_of,
    choose,
    compare,
    divides,
    eq,
    holds,
    le,
    lt,
    map_atoms,
    negate,
    spelled_out,
    substitute,
    terms_of,
)
from setalg.kernel.logic.memo import remembered
from setalg.kernel.logic.terms import Apply, Factor, Sort, Term, apply, exponential, total

_RESIDUES = 256


def unfold(formula: Formula) -> Formula:
    """An equivalent formula of polynomials and floors, as far as one exists. Quantified parts are left alone."""
    return map_atoms(formula, _atom)


@remembered
def _atom(atom: Atom) -> Formula:
    budget.spend()
    if isinstance(atom, Exists):
        return atom
    applied = [factor for value in terms_of(atom) for factor in value.factors() if isinstance(factor, Apply)]
    maxima = [factor for factor in applied if factor.function == "max"]
    if isinstance(atom, Among):
        return unfold(spelled_out(atom)) if any(factor.function != "floor" for factor in applied) else atom
    if maxima:
        # A summand goes first: the maximum of n terms then gives n comparisons, and not 2ⁿ cases.
        larger = next((factor for factor in maxima if atom.term.coefficient(factor)), maxima[0])
        return unfold(_without_max(atom, larger, applied.count(larger)))
    if (by_residue := _by_residue(atom, applied)) is not None:
        return by_residue
    if isinstance(atom, Compare):
        for factor in reversed(applied):
            powers = atom.term.powers(factor)
            if len(powers) > 1 and factor.function == "inverse":
                if reciprocal := _reciprocal(factor.arguments[0]):
                    return unfold(
                        compare(total(a * reciprocal**i for i, a in enumerate(powers)), atom.relation)
                    )
                return unfold(_without_inverse(powers, factor.arguments[0], atom.relation))
            if len(powers) > 1 and factor.function == "sqrt" and factor.term.variables:
                return unfold(_without_root(powers, factor.arguments[0], atom.relation))
    return atom


def _by_residue(atom: Compare | Divides, applied: list[Apply]) -> Formula | None:
    """A condition on the remainders of polynomials in one integer, as the residues of it at which it holds."""
    moduli = [atom.modulus] if isinstance(atom, Divides) else []
    inner = [factor.arguments[0] for factor in applied if factor.function == "floor"]
    curved = any(len(monomial) > 1 for value in (atom.term, *inner) for monomial, _ in value.parts)
    if not curved or len(inner) < len(applied) or [v.sort for v in atom.term.variables] != [Sort.Z]:
        return None
    (variable,), cycle = atom.term.variables, math.prod([*moduli, *(value.denominator for value in inner)])
    if cycle > _RESIDUES or substitute(atom, {variable: variable.term + cycle}) != atom:
        return None
    return any_of(divides(cycle, variable.term - r) for r in range(cycle) if holds(atom, {variable: r}))


def _reciprocal(divisor: Term) -> Term | None:
    """1/(k·bᵉ) as b⁻ᵉ/k, which needs no cases."""
    match divisor.parts:
        case (((Apply() as factor,), scale),) if form := exponential(factor):
            return apply("power", form[0], -form[1]) / scale
    return None


def _without_max(atom: Compare | Divides, larger: Apply, occurrences: int) -> Formula:
    def using(side: Term) -> Formula:
        values: dict[Factor, Term] = {larger: side}
        if isinstance(atom, Compare):
            return compare(atom.term.substitute(values), atom.relation)
        result = divides(atom.modulus, atom.term.substitute(values))
        return result if atom.holds else negate(result)

    left, right = larger.arguments
    scale = atom.term.coefficient(larger)
    if isinstance(atom, Compare) and atom.relation in ("<", "<=") and occurrences == 1 and scale:
        return (all_of if scale > 0 else any_of)([using(left), using(right)])
    return choose(le(right, left), using(left), using(right))


def _without_inverse(powers: list[Term], divisor: Term, relation: Relation) -> Formula:
    """Multiply Σ aᵢ/uⁱ by uⁿ, minding the sign of u."""
    degree = len(powers) - 1
    cleared = total(part * divisor ** (degree - power) for power, part in enumerate(powers))
    return any_of(
        [
            all_of([lt(0, divisor), compare(cleared, relation)]),
            all_of([lt(divisor, 0), compare(-cleared if degree % 2 else cleared, relation)]),
            all_of([eq(divisor, 0), compare(powers[0], relation)]),
        ]
    )


def _without_root(powers: list[Term], radicand: Term, relation: Relation) -> Formula:
    """Write the term as a + b·√k, and compare a² with b²·k."""
    a, b = (total(part * radicand**half for half, part in enumerate(powers[odd::2])) for odd in (0, 1))
    gap = a * a - b * b * radicand

    def at_most_zero(a: Term, b: Term) -> Formula:
        return any_of([all_of([le(a, 0), any_of([le(b, 0), le(0, gap)])]), all_of([le(b, 0), le(gap, 0)])])

    below, above = at_most_zero(a, b), at_most_zero(-a, -b)
    zero = all_of([below, above])
    positive = {"<=": below, "<": negate(above), "=": zero, "!=": negate(zero)}[relation]
    return choose(lt(0, radicand), positive, compare(powers[0], relation))
