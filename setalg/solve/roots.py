"""Roots of polynomials, and the terms at which a condition on one variable can change."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import partial
from itertools import chain, pairwise

from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import (
    Among,
    Compare,
    Formula,
    all_of,
    atoms,
    eq,
    ne,
    spelled_out,
    substitute,
    terms_of,
)
from setalg.kernel.logic.solver import Model, solve
from setalg.kernel.logic.terms import (
    Apply,
    Factor,
    Number,
    Rational,
    Sort,
    Term,
    Var,
    floor,
    is_algebraic,
    sign,
    sqrt,
    term,
    total,
)
from setalg.kernel.values.stump import Move

_PROBE = budget.SECOND // 20


def roots(value: Term, variable: Var) -> list[Term]:
    """Terms that include the real roots in `variable`, of any degree if the coefficients are constant.

    >>> x = Var("x", Sort.R)
    >>> [root.number for root in roots(x.term**3 - 4 * x.term, x)]
    [0, 2, -2]
    """
    row = value.powers(variable)
    if any(variable in coefficient.variables for coefficient in row):
        return _through_radical(value, variable)
    return list(dict.fromkeys(_roots(row)))


def _through_radical(value: Term, variable: Var) -> list[Term]:
    """Where the variable occurs only as uᵖ for a fraction p: solve for that power, and then for u."""
    outer = {
        factor for monomial, _ in value.parts for factor in monomial if variable in factor.term.variables
    }
    match list(outer):
        case [Apply(name="power()") as power] if isinstance(exponent := power.arguments[1].number, Fraction):
            base, (top, bottom) = power.arguments[0], exponent.as_integer_ratio()
            heights = (height ** (bottom * sign(top)) for height in _roots(value.powers(power)))
            found = (roots(base ** abs(top) - height, variable) for height in heights)
            return list(dict.fromkeys([*chain.from_iterable(found), *roots(base, variable)]))
    return []


def _roots(row: list[Term]) -> list[Term]:
    while row and not row[-1]:
        row = row[:-1]
    if len(row) < 2:
        return []
    if not row[0]:
        return [term(0), *_roots(row[1:])]
    lower = _roots(row[:-1]) if row[-1].variables else []
    if len(row) == 2:
        return [_quotient(-row[0], row[1])]
    if not any(row[1::2]):
        return [side * _root_of(square) for square in _roots(row[::2]) for side in (1, -1)]
    if len(row) == 3:
        c, b, a = row
        return [*(_quotient(side * _root_of(b * b - 4 * a * c) - b, 2 * a) for side in (1, -1)), *lower]
    return _constant_roots(row)


def _quotient(top: Term, bottom: Term) -> Term:
    """top/bottom, cancelled where that is plain to see."""
    if top and bottom:
        ratio = Fraction(top.parts[-1][1]) / bottom.parts[-1][1]
        if top == bottom * ratio:
            return term(ratio)
    if len(bottom.parts) == 1 and len(bottom.parts[0][0]) == 1 and bottom.variables:
        (((factor,), scale),) = bottom.parts
        rest, *multiples = top.powers(factor)
        return (rest / factor.term + total(a * factor.term**i for i, a in enumerate(multiples))) / scale
    return top / bottom if not bottom or bottom.parts[-1][1] > 0 else -top / -bottom


def _root_of(square: Term) -> Term:
    """A square root up to sign, without the radical when it is one monomial's square."""
    if len(square.parts) == 1 and square.variables:
        ((monomial, scale),) = square.parts
        if scale > 0 and monomial[::2] == monomial[1::2]:
            return Term(((monomial[::2], 1),)) * sqrt(scale)
    return sqrt(square)


def _constant_roots(row: list[Term]) -> list[Term]:
    """Divide out one small rational root, which is quick and leaves the others in plainer form; or ask the solver."""
    if any(coefficient.variables for coefficient in row):
        return []
    for root in (Fraction(top, bottom) for bottom in (1, 2, 3, 4) for top in range(-24, 25)):
        quotient = [row[-1]]
        for coefficient in reversed(row[:-1]):
            quotient.append(quotient[-1] * root + coefficient)
        if not quotient.pop():
            return [term(root), *_roots(quotient[::-1])]
    if not all(map(is_algebraic, row)):
        return []
    x = Var("#root", Sort.R)
    polynomial = total(coefficient * x.term**power for power, coefficient in enumerate(row))
    return budget.attempt(partial(values_where, [polynomial], x), budget.SECOND) or []


def values_where(equations: Sequence[Term], variable: Var) -> list[Term]:
    """The values of a real variable at the common zeros of polynomials, in order; none if they seem endless.

    >>> x = Var("x", Sort.R)
    >>> [floor(100 * root).number for root in values_where([x.term**3 - 3 * x.term - 1], x)]
    [-154, -35, 187]
    """
    zeros, found = all_of(eq(equation, 0) for equation in equations), list[Term]()
    most = math.prod(max((len(monomial) for monomial, _ in value.parts), default=0) for value in equations)
    while (model := solve(zeros, *(ne(variable.term, value) for value in found))) is not None:
        if len(found) >= most:
            return []
        found.append(term(model[variable]))
    return sorted(found)


def distinct(values: Iterable[Term]) -> list[Term]:
    """Constants in order, with each value once, whatever its forms."""
    ordered = sorted(values)
    return [*ordered[:1], *(after for before, after in pairwise(ordered) if before < after)]


def comparisons(formula: Formula) -> list[Compare]:
    """The distinct comparisons of a formula, with lists spelled out."""
    spelled = (atoms(spelled_out(atom)) if isinstance(atom, Among) else [atom] for atom in atoms(formula))
    return list(dict.fromkeys(atom for group in spelled for atom in group if isinstance(atom, Compare)))


def changes(formula: Formula, variable: Var) -> list[Term]:
    """Terms for `variable` at which an atom can change. Under a floor they are those of its argument."""
    found = []
    for atom in comparisons(formula):
        if variable in atom.term.variables:
            smooth: dict[Factor, Term] = {
                factor: factor.arguments[0]
                for factor in atom.term.factors()
                if isinstance(factor, Apply)
                and factor.function == "floor"
                and variable in factor.term.variables
            }
            found += roots(atom.term.substitute(smooth), variable)
    return list(dict.fromkeys(found))


def counted_roots(formula: Formula, variable: Var, count: Term | None = None) -> list[Term]:
    """Roots of the atoms that hold one floor, with that floor held fixed, or replaced by `count`."""
    held, found = Var("#held", Sort.Z), []
    for atom in comparisons(formula):
        floors = {f for f in atom.term.factors() if isinstance(f, Apply) and f.function == "floor"}
        if len(floors) == 1:
            (whole,) = floors
            naming: dict[Factor, Term] = {whole: held.term}
            value = whole.term if count is None else count
            found += [
                root.substitute({held: value}) for root in roots(atom.term.substitute(naming), variable)
            ]
    return list(dict.fromkeys(found))


def integers_near(value: Term) -> list[Term]:
    """The integer terms next to a term."""
    below = value if value.sort is Sort.Z else floor(value)
    return [below, below + 1, below - 1]


def along(place: int, side: Rational, length: int, *, far: bool = False) -> Move:
    """The move of one entry alone."""
    return Move(far, tuple(side if at == place else 0 for at in range(length)))


def simple_solution(formula: Formula, variables: Sequence[Var]) -> Model | None:
    """A solution in which one variable after another is a simple fraction, as far as that can be had.

    The variables that are left are then roots of low degree, which the solver gives exactly.
    """
    if (model := solve(formula)) is None:
        return None
    fixed: dict[Var, Number] = {}
    for variable in variables:
        for value in _simple_values(model[variable], variable.sort):
            rest = substitute(formula, {variable: value})
            better = model if value == model[variable] else budget.attempt(partial(solve, rest), _PROBE)
            if better is not None:
                model, formula, fixed[variable] = better, rest, value
                break
    return Model({**model, **fixed})


def _simple_values(value: Number, sort: Sort) -> list[Rational]:
    near = Fraction(floor(value * 10**9).constant, 10**9) if isinstance(value, Term) else Fraction(value)
    options = [near.limit_denominator(bound) for bound in ((1,) if sort is Sort.Z else (1, 2, 5, 30, 10**4))]
    return list(
        dict.fromkeys(
            term(option).constant for option in [Fraction(0), *options[:1], Fraction(1), *options[1:]]
        )
    )


def varying_moduli(formula: Formula) -> list[Term]:
    """The integer terms that something is divided by."""
    factors = (f for value in terms_of(formula) for f in value.factors() if isinstance(f, Apply))
    divisors = (factor.arguments[0] for factor in factors if factor.function == "inverse")
    return list(dict.fromkeys(divisor for divisor in divisors if divisor.sort is Sort.Z))
