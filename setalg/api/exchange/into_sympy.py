"""Sets as sympy objects. Unions and differences are left unevaluated, so that sympy does not rewrite them."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import Any

import sympy

from setalg.errors import Undecided
from setalg.kernel.logic.formulas import (
    FALSE,
    Among,
    And,
    Compare,
    Divides,
    Exists,
    Formula,
    Or,
    all_of,
    any_of,
    conjuncts,
    free_variables,
    is_quantified,
    negate,
    spelled_out,
)
from setalg.kernel.logic.solver import needs_automata
from setalg.kernel.logic.terms import Factor, Number, Sort, Var, defining_equation, term
from setalg.kernel.rules.sets.relations import opened
from setalg.kernel.values.derived import renamed
from setalg.kernel.values.domain import Axis, Domain, Point, Subset
from setalg.kernel.values.finite import solutions
from setalg.language.printing.runs import Run, run_of
from setalg.language.printing.terms import with_remainders
from setalg.subjects.sets.decide import simplified

S = sympy.S
_SYSTEMS = {Sort.Z: S.Integers, Sort.Q: S.Rationals, Sort.R: S.Reals}
_RELATIONS = {"<=": sympy.Le, "<": sympy.Lt, "=": sympy.Eq, "!=": sympy.Ne}
_FUNCTIONS = {
    "floor": sympy.floor, "sqrt": sympy.sqrt, "max": sympy.Max, "mod": sympy.Mod, "power": sympy.Pow,
    "inverse": lambda value: 1 / value, "pi": lambda: sympy.pi, "factorial": sympy.factorial,
    "sin": sympy.sin, "cos": sympy.cos, "tan": sympy.tan, "exp": sympy.exp, "log": sympy.log,
}  # fmt: skip


def expression(value: Number, symbols: Mapping[Var, Any]) -> Any:
    """A term as a sympy expression."""

    def factor_of(factor: Factor) -> Any:
        if isinstance(factor, Var):
            return symbols[factor]
        if factor.function == "root" and defining_equation(factor):
            low, _, *coefficients = (expression(argument, {}) for argument in factor.arguments)
            polynomial = sympy.Poly(coefficients[::-1], sympy.Symbol("x"))
            return next(root for root in polynomial.real_roots() if root > low)
        if factor.function not in _FUNCTIONS:
            raise Undecided(f"sympy has no counterpart of {factor.function}")
        return _FUNCTIONS[factor.function](*(expression(argument, symbols) for argument in factor.arguments))

    return sympy.Add(
        *(
            sympy.Rational(scale.numerator, scale.denominator) * math.prod(map(factor_of, monomial))
            for monomial, scale in with_remainders(term(value)).parts
        )
    )


def _condition(formula: Formula, symbols: Mapping[Var, Any]) -> Any:
    if isinstance(formula, (And, Or)):
        join = sympy.And if isinstance(formula, And) else sympy.Or
        return join(*(_condition(part, symbols) for part in formula.parts))
    if isinstance(formula, Among):
        return _condition(spelled_out(formula), symbols)
    if isinstance(formula, Exists):
        raise Undecided("sympy has no counterpart of a quantifier in this place")
    moving, constant = expression(formula.term - formula.term.constant, symbols), -formula.term.constant
    if isinstance(formula, Divides):
        return _RELATIONS["=" if formula.holds else "!="](
            sympy.Mod(moving, formula.modulus), constant % formula.modulus
        )
    if moving.could_extract_minus_sign():
        return _RELATIONS[formula.relation](-constant, -moving).reversed
    return _RELATIONS[formula.relation](moving, constant)


def _joined(kind: Any, parts: Sequence[Any]) -> Any:
    return parts[0] if len(parts) == 1 else kind(*parts, evaluate=False)


def _listed(points: Sequence[Point], axes: Sequence[Axis]) -> Any:
    def value(number: Number, axis: Axis) -> Any:
        return sympy.Symbol(axis.names[int(term(number).constant)]) if axis.names else expression(number, {})

    rows = [list(map(value, point, axes)) for point in points]
    return sympy.FiniteSet(*(row[0] if len(row) == 1 else sympy.Tuple(*row) for row in rows))


def _run(run: Run, sort: Sort) -> Any:
    low = expression(run.low.value, {}) if run.low else -sympy.oo
    high = expression(run.high.value, {}) if run.high else sympy.oo
    step, offset = expression(run.step, {}), expression(run.offset, {})
    if not step:
        interval = sympy.Interval(
            low, high, not (run.low and run.low.closed), not (run.high and run.high.closed)
        )
        if not (run.low or run.high):
            return _SYSTEMS[sort]
        return interval if sort is Sort.R else _joined(sympy.Intersection, [interval, S.Rationals])
    if step == 1 and not offset and not run.high and low in (-sympy.oo, 0, 1):
        return S.Integers if not run.low else S.Naturals if low else S.Naturals0
    if step.is_Integer and offset.is_Integer and (run.low or run.high):
        return sympy.Range(low, high + step, step)
    index = sympy.Symbol("n")
    indices = (
        sympy.Range((low - offset) / step, (high - offset) / step + 1) if run.low or run.high else S.Integers
    )
    return sympy.ImageSet(sympy.Lambda(index, step * index + offset), indices)


def _by_condition(formula: Formula, variables: Sequence[Var]) -> Any:
    names = "xyz" if len(variables) <= 3 else [f"x{at + 1}" for at in range(len(variables))]
    symbols = dict(zip(variables, map(sympy.Symbol, names), strict=False))
    systems = [_SYSTEMS[variable.sort] for variable in variables]
    if len(variables) == 1:
        return sympy.ConditionSet(*symbols.values(), _condition(formula, symbols), *systems)
    return sympy.ConditionSet(
        tuple(symbols.values()), _condition(formula, symbols), sympy.ProductSet(*systems)
    )


def _quantified(subset: Subset) -> Any:
    """∃ is an image, and ∀ the complement of one."""
    domain, formula = subset.domain, subset.formula
    if isinstance(formula, (And, Or)):
        parts = [_of(Subset(domain, part)) for part in formula.parts]
        return _joined(sympy.Intersection if isinstance(formula, And) else sympy.Union, parts)
    if isinstance(formula, Exists) and not formula.holds:
        return sympy.Complement(
            _of(Subset(domain, all_of([]))), _of(Subset(domain, negate(formula))), evaluate=False
        )
    variables, condition = opened(subset)
    point, rest = [variable.term for variable in domain.variables], list(variables)
    if len(point) == 1 and (
        solved := [part for part in conjuncts(condition) if variables[0] in free_variables(part)]
    ):
        part = solved[0]
        if (
            len(solved) == 1
            and isinstance(part, Compare)
            and part.relation == "="
            and part.term.coefficient(variables[0])
        ):
            value = point[0] - part.term / part.term.coefficient(variables[0])
            if variables[0] not in value.variables and value.sort.within(variables[0].sort):
                point, rest = [value], rest[1:]
                condition = all_of(other for other in conjuncts(condition) if other != part)
    space = Domain(tuple(Axis(variable.sort) for variable in rest))
    if is_quantified(condition):
        raise Undecided("sympy has no counterpart of a quantifier in this place")
    symbols = {variable: sympy.Symbol(f"k{at + 1}") for at, variable in enumerate(rest)}
    values = [expression(value, symbols) for value in point]
    signature = tuple(symbols.values())
    function = sympy.Lambda(
        signature if len(rest) == 1 else (signature,), values[0] if len(values) == 1 else tuple(values)
    )
    return sympy.ImageSet(function, _of(Subset(space, renamed(condition, rest, space.variables))))


def _of(subset: Subset) -> Any:
    """The points of a power of ℤ, ℚ and ℝ that satisfy a formula."""
    formula, axes, variables = subset.formula, subset.domain.axes, subset.domain.variables
    if formula == FALSE:
        return S.EmptySet
    if is_quantified(formula):
        return _quantified(subset)
    is_list = any(isinstance(part, Among) and part.holds for part in conjuncts(formula))
    named = any(axis.names for axis in axes)
    if (named or is_list) and (points := solutions(formula, variables)) is not None:
        return _listed(points, axes)
    if named:
        at = next(at for at, axis in enumerate(axes) if axis.names)
        others = Domain(axes[:at] + axes[at + 1 :])
        if at not in (0, len(axes) - 1):
            raise Undecided("sympy cannot hold an infinite set with names between its numbers")
        slices = []
        for place in range(len(axes[at].names)):
            point: list[Number] = [variable.term for variable in others.variables]
            point.insert(at, place)
            factors = [_listed([(place,)], [axes[at]]), _of(Subset(others, subset.domain.at(formula, point)))]
            slices.append(
                sympy.ProductSet(*(factors[::-1] if at else factors)).flatten()
                if factors[1] is not S.EmptySet
                else S.EmptySet
            )
        return _joined(sympy.Union, slices)
    if len(variables) > 1:
        if any(len(free_variables(part)) > 1 for part in conjuncts(formula)):
            return _by_condition(formula, variables)
        lines = [
            (Domain((axis,)), all_of(p for p in conjuncts(formula) if free_variables(p) <= {v}), v)
            for axis, v in zip(axes, variables, strict=True)
        ]
        return sympy.ProductSet(
            *(_of(Subset(line, renamed(own, [v], line.variables))) for line, own, v in lines)
        )
    if isinstance(formula, Or):
        return _joined(sympy.Union, [_of(Subset(subset.domain, part)) for part in formula.parts])
    run = run_of(formula, variables[0])
    if run is None or run.holes:
        return _by_condition(formula, variables)
    if run.only is not None:
        return _listed([(value,) for value in run.only if (value,) in subset], axes)
    main = _run(run, axes[0].sort)
    return (
        sympy.Complement(main, _listed([(v,) for v in run.missing], axes), evaluate=False)
        if run.missing
        else main
    )


def to_sympy(subset: Subset) -> Any:
    """The set in the plainest of sympy's forms that its condition allows."""
    if needs_automata(subset.inside):
        raise Undecided("sympy has no sets of words, and no digit sums")
    subset = simplified(subset).value
    domain = subset.domain
    options = subset.formula.parts if isinstance(subset.formula, Or) else [subset.formula]
    return _of(Subset(Domain(domain.axes), any_of(all_of([domain.formula, option]) for option in options)))
