"""Limits by rewriting: what a formula settles to as its variables move along a ray.

A far move is v + t·d with t → ∞ through 1!, 2!, 3!, …, so that t·d is soon a multiple of every modulus.
A near move is v + t·d with t → 0 from above. In both, each atom is a polynomial in t and settles by the
sign of its dominant coefficient. A far move may also pass through powers such as 2ⁿ.
A move along a curve adds a Laurent polynomial in t, with t as in a far move, and settles in the same way.
"""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import chain, product
from typing import TypeAlias

from setalg import limits
from setalg.errors import Undecided
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import (
    TRUE,
    Among,
    Atom,
    Compare,
    Divides,
    Exists,
    Formula,
    Relation,
    all_of,
    among,
    any_of,
    atoms,
    compare,
    divides,
    exists,
    free_variables,
    is_linear,
    map_atoms,
    negate,
    spelled_out,
    substitute,
    terms_of,
)
from setalg.kernel.logic.terms import Apply, Factor, Number, Sort, Term, Var, exponential, floor, term, total

Direction: TypeAlias = Mapping[Var, Number]
Curve: TypeAlias = Mapping[Var, Mapping[int, Number]]
"""What is added to each variable: the coefficient of each power of t."""
_Cases: TypeAlias = list[tuple[Formula, list[Term]]]
"""Conditions that exclude each other, each with the coefficients of 1, t, t², … under it."""


def eventually(formula: Formula, direction: Direction, *, far: bool = True) -> Formula:
    """The value that `formula` ends with. A direction is rational, or a variable that stands for a rational.

    >>> from setalg.kernel.logic.formulas import le
    >>> x, n = Var("x", Sort.Z), Var("n", Sort.Z)
    >>> eventually(all_of([le(1, x.term), le(x.term, n.term)]), {n: 1}) == le(1, x.term)
    True
    """
    moving = {variable: term(step) for variable, step in direction.items() if step}
    if not far and any(variable.sort is Sort.Z for variable in moving):
        raise Undecided("an integer cannot move by a vanishing amount")

    def settle(atom: Atom) -> Formula:
        if moving.keys().isdisjoint(free_variables(atom)):
            return atom
        if isinstance(atom, Exists):
            raise Undecided(
                "a set is given as an image or by a quantifier, with a condition that setalg cannot solve"
            )
        if isinstance(atom, Compare) and (slope := _slope(atom.term, moving)) is not None:
            budget.spend()
            return _settled(atom, [[atom.term, slope]], far)
        outcomes, series = [], _growth if isinstance(atom, Compare) and far else _series
        for cases in product(*(series(value, moving, far) for value in terms_of(atom))):
            outcomes.append(
                all_of([*(when for when, _ in cases), _settled(atom, [row for _, row in cases], far)])
            )
        return any_of(outcomes)

    return map_atoms(formula, settle) if moving else formula


def along_curve(formula: Formula, curve: Curve) -> Formula:
    """The value that a condition, polynomial in the moving variables, ends with.

    >>> from setalg.kernel.logic.formulas import le, lt
    >>> x, a = Var("x", Sort.R), Var("a", Sort.R)
    >>> along_curve(le(a.term, x.term), {a: {-1: 1}}) == lt(a.term, x.term)
    True
    """

    def settle(atom: Atom) -> Formula:
        if curve.keys().isdisjoint(free_variables(atom)):
            return atom
        if isinstance(atom, Among):
            return along_curve(spelled_out(atom), curve)
        if not isinstance(atom, Compare):
            raise Undecided("limits along a curve are taken through comparisons only")
        series = laurent_series(atom.term, curve)
        return _by_dominant([series[power] for power in sorted(series, reverse=True)], atom.relation)

    return map_atoms(formula, settle)


def laurent_series(value: Term, curve: Curve) -> dict[int, Term]:
    """The coefficient of each power of t, once the curve is added to the variables. None of them is 0 in form."""
    for factor in value.factors():
        if isinstance(factor, Apply) and not curve.keys().isdisjoint(factor.term.variables):
            raise Undecided(f"limits along a curve are not taken through {factor.function}")
    up, down = Var("(t)", Sort.Q), Var("(1/t)", Sort.Q)
    moved = {
        variable: variable.term
        + total((up if k > 0 else down).term ** abs(k) * a for k, a in offsets.items())
        for variable, offsets in curve.items()
    }
    rows: dict[int, list[Term]] = {}
    for rise, row in enumerate(value.substitute(moved).powers(up)):
        for fall, coefficient in enumerate(row.powers(down)):
            rows.setdefault(rise - fall, []).append(coefficient)
    return {power: coefficient for power, row in rows.items() if (coefficient := total(row))}


def _settled(atom: Compare | Divides | Among, rows: list[list[Term]], far: bool) -> Formula:
    if isinstance(atom, Compare):
        return _by_dominant(rows[0][::-1] if far else rows[0], atom.relation)
    if isinstance(atom, Divides):
        result = divides(atom.modulus, rows[0][0])
    else:
        still = (compare(slope, "=") for row in rows for slope in row[1:])
        result = all_of([*still, among([row[0] for row in rows], atom.points)])
    return result if atom.holds else negate(result)


def _by_dominant(coefficients: Sequence[Term], relation: Relation) -> Formula:
    """`relation` for the first coefficient that is not 0."""
    if relation in ("=", "!="):
        return (all_of if relation == "=" else any_of)(compare(value, relation) for value in coefficients)
    result = compare(coefficients[-1] if coefficients else 0, relation)
    for value in reversed(coefficients[:-1]):
        result = any_of([compare(value, "<"), all_of([compare(value, "<="), result])])
    return result


def _slope(value: Term, moving: Mapping[Var, Term]) -> Term | None:
    """The coefficient of t in a sum of multiples of variables, which needs no series. None for any other term."""
    summands = []
    for monomial, coefficient in value.parts:
        if monomial:
            if len(monomial) > 1 or not isinstance(variable := monomial[0], Var):
                return None
            if variable in moving:
                summands.append(moving[variable] * coefficient)
    return total(summands)


def _growth(value: Term, moving: Mapping[Var, Term], far: bool) -> _Cases:
    """The series of Σ pᵢ(t)·rᵢᵗ: those of the pᵢ in a row, by rising rate, since a greater rate outgrows any power."""
    if not any(factor.name == "power()" for monomial, _ in value.parts for factor in monomial):
        return _series(value, moving, far)
    rates: dict[Fraction, list[tuple[Term, Term]]] = {}
    for monomial, coefficient in value.parts:
        rate, start, rest = Fraction(1), term(coefficient), term(1)
        for factor in monomial:
            if isinstance(factor, Apply) and (form := exponential(factor)):
                (_, (_, *steps)), *others = _series(form[1], moving, far)
                if others or any(steps[1:]) or not isinstance(step := total(steps).number, int):
                    raise Undecided(
                        "limits are not taken through a power whose exponent does not move steadily"
                    )
                rate, start = rate * form[0] ** step, start * factor.term
            else:
                rest *= factor.term
        rates.setdefault(rate, []).append((start, rest))
    held = {start: Var(f"(start){at}", Sort.R) for at, (start, _) in enumerate(chain(*rates.values()))}
    back = {variable: start for start, variable in held.items()}
    groups = (total(held[start].term * rest for start, rest in rates[rate]) for rate in sorted(rates))
    return [
        (all_of(when for when, _ in cases), [entry.substitute(back) for _, row in cases for entry in row])
        for cases in product(*(_series(group, moving, far) for group in groups))
    ]


def _series(value: Term, moving: Mapping[Var, Term], far: bool) -> _Cases:
    budget.spend()
    factors = list(dict.fromkeys(factor for monomial, _ in value.parts for factor in monomial))
    cases = []
    for choice in product(*(_factor_series(factor, moving, far) for factor in factors)):
        rows = {factor: row for factor, (_, row) in zip(factors, choice, strict=True)}
        powers: dict[int, list[Number]] = {0: []}
        for monomial, coefficient in value.parts:
            for picks in product(*(enumerate(rows[factor]) for factor in monomial)):
                budget.spend()
                summand = math.prod((part for _, part in picks), start=term(coefficient))
                powers.setdefault(sum(power for power, _ in picks), []).append(summand)
        row = [total(powers.get(power, ())) for power in range(max(powers) + 1)]
        cases.append((all_of(when for when, _ in choice), row))
    return cases


def _factor_series(factor: Factor, moving: Mapping[Var, Term], far: bool) -> _Cases:
    if moving.keys().isdisjoint(factor.term.variables):
        return [(TRUE, [factor.term])]
    if isinstance(factor, Var):
        return [(TRUE, [factor.term, moving[factor]])]
    if factor.function != "floor":
        raise Undecided(f"limits are not taken through {factor.function}")
    if far and (falling := _vanishing(factor.arguments[0], moving)) is not None:
        return [(negate(falling), [term(0)]), (falling, [term(-1)])]
    cases: _Cases = []
    for when, (start, *rest) in _series(factor.arguments[0], moving, far):
        if not far:
            falling = _by_dominant(rest, "<")
            cases.append((all_of([when, negate(falling)]), [floor(start)]))
            cases.append((all_of([when, falling]), [-floor(-start) - 1]))
            continue
        steps = frozenset[Var]().union(*(step.variables for step in moving.values()))
        if any(rest[1:]) or not all(isinstance(f, Var) and f in steps for f in rest[0].factors()):
            raise Undecided("limits are not taken through a floor or remainder whose step varies")
        cases.append((when, [floor(start), rest[0]]))
    return cases


def _vanishing(value: Term, moving: Mapping[Var, Term]) -> Formula | None:
    """For u/v with u at rest and v running off at a constant rate, the condition that it tends to 0 from below."""
    for factor in value.factors():
        if isinstance(factor, Apply) and factor.function == "inverse":
            (divisor,), (rest, *top) = factor.arguments, value.powers(factor)
            if not rest and len(top) == 1 and moving.keys().isdisjoint(top[0].variables):
                (_, row), *others = _series(divisor, moving, True)
                if not others and len(row) == 2 and row[1] and not isinstance(row[1].number, Term):
                    return compare(top[0] * row[1], "<")
    return None


def period(formula: Formula) -> int:
    """A step M such that, in a far move with whole directions, any multiples of M serve as t."""

    def of_term(value: Term) -> int:
        floors = (
            factor.arguments[0] for factor in value.factors() if isinstance(factor, Apply) and factor.packed
        )
        return math.prod(inner.denominator for inner in dict.fromkeys(floors))

    return math.lcm(
        *(
            (atom.modulus if isinstance(atom, Divides) else 1) * of_term(value)
            for atom in atoms(formula)
            for value in terms_of(atom)
        )
    )


def infinitely_often(variable: Var, body: Formula) -> Formula:
    """That arbitrarily large integers satisfy `body`: it ends up true along some class of residues."""
    settled = eventually(body, {variable: 1})
    if is_linear(settled):
        return exists([variable], settled)
    if period(body) > limits.LISTED // 100:
        raise Undecided("the moduli together have too long a period; try smaller ones")
    return any_of(substitute(settled, {variable: residue}) for residue in range(period(body)))
