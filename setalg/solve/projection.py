"""Generalising one solution: terms for some variables that work for many values of the others.

Take the atoms that make a formula true in a model. Replace each variable in turn by what an equation or
a congruence gives, or by its nearest bound: one branch of Cooper's method on the integers, and of Ferrante
and Rackoff's on the rationals. Only finitely many terms can arise, so a loop that collects them ends.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice, product

from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import (
    Among,
    And,
    Compare,
    Divides,
    Exists,
    Formula,
    Or,
    all_of,
    compare,
    divides,
    holds,
    is_linear,
    le,
    lt,
    spelled_out,
    substitute,
)
from setalg.kernel.logic.solver import Model
from setalg.kernel.logic.terms import Apply, Factor, Number, Sort, Term, Var, evaluate, floor, term, total
from setalg.kernel.rules.conditions import approached
from setalg.kernel.values.stump import Move, Ray

Literal = Compare | Divides
_MIXTURES = 16
_SCANNED = 24
"""This many offsets from a bound are tried, to avoid the residues that are ruled out."""


def implicant(formula: Formula, model: Model) -> list[Literal]:
    """Atoms that are true in the model and imply the formula. A `≠` becomes the `<` that holds."""
    if isinstance(formula, And):
        return [literal for part in formula.parts for literal in implicant(part, model)]
    if isinstance(formula, Or):
        return min((implicant(part, model) for part in formula.parts if holds(part, model)), key=_weight)
    if isinstance(formula, Among):
        return implicant(spelled_out(formula), model)
    if isinstance(formula, Compare) and formula.relation == "!=":
        below = evaluate(formula.term, model) < 0
        return implicant(compare(formula.term if below else -formula.term, "<"), model)
    return [] if isinstance(formula, Exists) else [formula]


def _weight(literals: list[Literal]) -> int:
    return sum(3 if isinstance(literal, Divides) or literal.relation == "=" else 1 for literal in literals)


def generalise(formula: Formula, inner: Sequence[Var], model: Model) -> tuple[Ray, Formula]:
    """Well-sorted terms for `inner`, and the formula with them put in, which is true in the model."""
    if is_linear(formula):
        terms = project(formula, inner, model)
        # A rational that is tied to a real term cannot be approached, so it keeps its value from the model.
        options = [
            (value, model[variable]) if _too_wide(value, variable) else (value,)
            for variable, value in zip(inner, terms, strict=True)
        ]
        for values in islice(product(*options), _MIXTURES):
            for ray in well_sorted(Ray(values), inner):
                if holds(guard := ray.settle(formula, inner), model):
                    return ray, guard
    constants = Ray(tuple(model[variable] for variable in inner))
    return constants, constants.settle(formula, inner)


def _too_wide(value: Number, variable: Var) -> bool:
    return variable.sort is Sort.Q and term(value).sort is Sort.R


def well_sorted(ray: Ray, variables: Sequence[Var]) -> Iterator[Ray]:
    """The ray; or, where a rational variable has a real value, that ray approached from above and from below."""
    pairs = enumerate(zip(ray.values, variables, strict=True))
    places = [at for at, (value, variable) in pairs if _too_wide(value, variable) and not approached(ray, at)]
    for sides in islice(product((1, -1), repeat=len(places)), _MIXTURES):
        own = [
            Move(False, tuple(side * (at == place) for at in range(len(variables))))
            for place, side in zip(places, sides, strict=True)
        ]
        yield Ray(ray.values, tuple(dict.fromkeys([*own, *ray.moves])))


def project(formula: Formula, inner: Sequence[Var], model: Model) -> tuple[Number, ...]:
    """Terms for `inner` in the other variables, under which the linear `formula` stays true in the model."""
    model, left = Model(model), list(inner)
    literals = _without_floors(implicant(formula, model), left, model)
    chosen: list[tuple[Var, Term]] = []

    def settle(variable: Var, value: Term, *conditions: Formula) -> list[Literal]:
        budget.spend(budget.SECOND // 5000)
        left.remove(variable)
        chosen.append((variable, value))
        model[variable] = evaluate(value, model)
        return implicant(all_of([substitute(all_of(literals), {variable: value}), *conditions]), model)

    for variable in [variable for variable in left if variable.sort is not Sort.Z]:
        literals = settle(variable, _dense_value(variable, literals, model))
    literals = implicant(all_of(_over_integers(literal, left) for literal in literals), model)
    while left:
        variable = min(left, key=lambda candidate: _cost(candidate, literals, left))
        if not _comparisons(variable, literals)[0] and (solved := _by_congruence(literals, left)):
            variable, residue, period = solved
            left.append(multiple := Var(f"#multiple{len(chosen)}", Sort.Z))
            model[multiple] = _whole(variable.term - residue, model) // period
            value = residue + multiple.term * period
        else:
            value = _integer_value(variable, literals, left, model)
        literals = settle(variable, value, divides(1, value))
    values: dict[Var, Term] = {}
    for variable, value in reversed(chosen):
        value = value.substitute(values)
        values[variable] = floor(value) if variable.sort is Sort.Z else value
    return tuple(values[variable].number for variable in inner)


def _without_floors(literals: list[Literal], inner: list[Var], model: Model) -> list[Literal]:
    """Name each floor of an inner variable, and count the name as inner."""
    while True:
        floors = (f for literal in literals for f in literal.term.factors() if isinstance(f, Apply))
        whole = next((f for f in floors if not f.term.variables.isdisjoint(inner)), None)
        if whole is None:
            return literals
        name, (inside,) = Var(f"#floor{len(inner)}", Sort.Z), whole.arguments
        inner.append(name)
        model[name] = evaluate(whole.term, model)
        naming: dict[Factor, Term] = {whole: name.term}
        literals = [
            Compare(literal.term.substitute(naming), literal.relation)
            if isinstance(literal, Compare)
            else Divides(literal.modulus, literal.term.substitute(naming), literal.holds)
            for literal in literals
        ] + implicant(all_of([le(name.term, inside), lt(inside, name.term + 1)]), model)


def _root(literal: Literal, variable: Var) -> Term:
    """The value of `variable` that makes the literal's term 0."""
    return variable.term - literal.term * (1 / Fraction(literal.term.coefficient(variable)))


def _comparisons(
    variable: Var, literals: list[Literal]
) -> tuple[list[Compare], list[Compare], list[Compare]]:
    """The equations, the lower bounds and the upper bounds on a variable."""
    kinds: tuple[list[Compare], list[Compare], list[Compare]] = ([], [], [])
    for literal in literals:
        if isinstance(literal, Compare) and (scale := literal.term.coefficient(variable)):
            kinds[0 if literal.relation == "=" else 1 if scale < 0 else 2].append(literal)
    return kinds


def _tightest(bounds: list[Compare], variable: Var, model: Model) -> Compare | None:
    def slack(bound: Compare) -> tuple[Number, bool]:
        room = -evaluate(bound.term, model) * abs(1 / Fraction(bound.term.coefficient(variable)))
        return room, bound.relation == "<="

    return min(bounds, key=slack, default=None)


def _dense_value(variable: Var, literals: list[Literal], model: Model) -> Term:
    equations, lower, upper = _comparisons(variable, literals)
    if equations:
        return _root(equations[0], variable)
    low, high = (_tightest(bounds, variable, model) for bounds in (lower, upper))
    for bound in (low, high):
        if bound and bound.relation == "<=" and _root(bound, variable).sort.within(variable.sort):
            return _root(bound, variable)
    if low and high:
        return (_root(low, variable) + _root(high, variable)) * Fraction(1, 2)
    return _root(low, variable) + 1 if low else _root(high, variable) - 1 if high else term(0)


def _over_integers(literal: Literal, inner: list[Var]) -> Formula:
    """Round the part of a comparison that is free of the integer variables `inner`."""
    if (
        isinstance(literal, Divides)
        or literal.term.sort is Sort.Z
        or literal.term.variables.isdisjoint(inner)
    ):
        return literal
    rest = literal.term.substitute(dict.fromkeys(inner, 0))
    rounded = floor(rest) + 1 if literal.relation == "<" else -floor(-rest)
    return compare(literal.term - rest + rounded, "=" if literal.relation == "=" else "<=")


def _stretch(bound: Compare, variable: Var, inner: list[Var]) -> int:
    """How many cases substituting this bound can lead to: 1, unless a fraction of an inner variable arises."""
    alone = bound.term.variables.intersection(inner) == {variable}
    return 1 if alone else abs(int(bound.term.coefficient(variable)))


def _congruences(variable: Var, literals: list[Literal]) -> list[Divides]:
    return [lit for lit in literals if isinstance(lit, Divides) and lit.term.coefficient(variable)]


def _cost(variable: Var, literals: list[Literal], inner: list[Var]) -> int:
    equations, lower, upper = _comparisons(variable, literals)
    if equations:
        return min(abs(int(equation.term.coefficient(variable))) for equation in equations) - 2
    sides = [sum(_stretch(bound, variable, inner) for bound in side) for side in (lower, upper) if side]
    return min(sides, default=1)


def _by_congruence(literals: list[Literal], inner: list[Var]) -> tuple[Var, Term, int] | None:
    """A variable that a congruence fixes up to a period, with its residue as a term, and that period.

    One such term serves every residue of the other variables, where constant offsets would need one for each.
    """

    def awkwardness(option: tuple[Var, Divides]) -> tuple[int, int, int]:
        variable, congruence = option
        _, lower, upper = _comparisons(variable, literals)
        shared = math.gcd(int(congruence.term.coefficient(variable)), congruence.modulus)
        return shared, len(lower) * len(upper), len(lower) + len(upper)

    free = [variable for variable in inner if not _comparisons(variable, literals)[0]]
    options = [(variable, c) for variable in free for c in _congruences(variable, literals) if c.holds]
    if not options:
        return None
    variable, congruence = min(options, key=awkwardness)
    modulus, scale = congruence.modulus, int(congruence.term.coefficient(variable))
    shared, half = math.gcd(scale, modulus), modulus // 2
    solved = (congruence.term - variable.term * scale) * -pow(scale // shared, -1, modulus // shared)
    residue = total(Term(((monomial, 1),)) * ((a + half) % modulus - half) for monomial, a in solved.parts)
    return variable, residue * Fraction(1, shared), modulus // shared


def _integer_value(variable: Var, literals: list[Literal], inner: list[Var], model: Model) -> Term:
    """A term for an integer variable. It may be a fraction that is whole in the model."""
    equations, lower, upper = _comparisons(variable, literals)
    if equations:
        return _root(
            min(equations, key=lambda equation: abs(int(equation.term.coefficient(variable)))), variable
        )
    sides = [(side, step) for side, step in ((lower, 1), (upper, -1)) if side]
    side, step = min(sides, key=lambda s: sum(_stretch(b, variable, inner) for b in s[0]), default=([], 1))
    start = term(0)
    if bound := _tightest(side, variable, model):
        start = _root(bound, variable)
        if _stretch(bound, variable, inner) == 1:
            start = -step * floor(-step * start)
        else:
            exact = evaluate(start, model)
            start = start + (-step * floor(-step * term(exact)) - exact)
    congruences = _congruences(variable, literals)
    first = _whole(start, model)
    trials = (Model({**model, variable: first + step * offset}) for offset in range(_SCANNED))
    offset = next((at for at, trial in enumerate(trials) if all(holds(c, trial) for c in congruences)), None)
    if offset is None:
        offset = step * (_whole(variable.term, model) - first) % math.lcm(*(c.modulus for c in congruences))
    return start + step * offset


def _whole(value: Term, model: Model) -> int:
    return int(term(evaluate(value, model)).constant)
