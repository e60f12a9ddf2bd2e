"""Witnesses that a person would choose: near the origin, and with small denominators."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from typing import TypeAlias

from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import TRUE, Formula, all_of, eq, free_variables, holds, le
from setalg.kernel.logic.solver import Model, Solver, needs_automata, values_of
from setalg.kernel.logic.terms import Number, Sort, Term, Var, evaluate, floor, maximum, total
from setalg.kernel.values.domain import Domain, Point
from setalg.kernel.values.finite import worth_listing

Find: TypeAlias = Callable[[Formula], Model | None]
"""Gives a solution that also satisfies the formula, or None."""

_PROBE = budget.SECOND // 4
_DENOMINATORS = (1, 2, 4, 12, 1000)


def norm(values: Sequence[Number]) -> Term:
    """The sum of the absolute values."""
    return total(maximum(value, -value) for value in values)


def within(find: Find, condition: Formula) -> Find:
    """`find`, held to a condition."""
    return lambda extra: find(all_of([condition, extra]))


def minimised(find: Find, cost: Term, model: Model, probes: int = 400) -> Model:
    """A solution of least whole `cost` ≥ 0, or the best that `probes` queries find.

    Asking for one less and asking for half in turn is quick both when the solver's first answer is best
    and when it is far off.
    """
    low = 0
    for probe in range(probes):
        best = int(floor(evaluate(cost, model)).constant)
        if best <= low:
            break
        bound = best - 1 if probe % 2 == 0 else low if probe == 1 else (low + best - 1) // 2
        if (better := _try(find, le(cost, bound))) is None:
            low = bound + 1
        else:
            model = better
    return model


def _try(find: Find, extra: Formula) -> Model | None:
    return budget.attempt(lambda: find(extra), _PROBE)


def smallest_model(find: Find, variables: Sequence[Var], model: Model, probes: int = 400) -> Model:
    """A solution on the coarsest of a few grids that has one, and on it the nearest to the origin."""
    dense = [variable for variable in variables if variable.sort is not Sort.Z]
    steps = {variable: Var(f"{variable.name}#grid", Sort.Z) for variable in dense}
    for denominator in _DENOMINATORS if dense else (1,):
        grid = all_of(eq(variable.term * denominator, step.term) for variable, step in steps.items())
        on_grid = all(isinstance(v := model[x], (int, Fraction)) and v * denominator % 1 == 0 for x in dense)
        if (start := model if on_grid else _try(find, grid)) is not None:
            cost = norm([variable.term * (denominator if variable in steps else 1) for variable in variables])
            return minimised(within(find, grid), cost, start, probes)
    return model


def preferring(find: Find, wishes: Sequence[Formula], model: Model) -> tuple[Find, Model]:
    """Grant each wish that the earlier ones leave possible. Gives `find` held to them, and a solution."""
    granted = TRUE
    for wish in wishes:
        trial = all_of([granted, wish])
        if (better := model if holds(wish, model) else _try(find, trial)) is not None:
            granted, model = trial, better
    return within(find, granted), model


def smallest(formula: Formula, variables: Sequence[Var], probes: int = 400) -> Point | None:
    """A simplest solution, or None if there is none.

    >>> from setalg.kernel.logic.formulas import divides
    >>> x = Var("x", Sort.Z)
    >>> smallest(all_of([le(10**30, x.term), divides(7, x.term)]), [x])[0] - 10**30
    6
    """
    if needs_automata(formula) and free_variables(formula) <= set(variables):
        from setalg.solve.automata import automaton_for, first

        return first(automaton_for(formula, variables), variables)
    solver = Solver(formula)
    if (model := solver.solve()) is None:
        return None
    model = smallest_model(solver.solve, variables, model, probes)
    size = norm([variable.term for variable in variables])
    wishes = [all_of([le(size, evaluate(size, model)), le(0, v.term)]) for v in variables if v.sort is Sort.Z]
    if len(wishes) == len(variables):
        _, model = preferring(solver.solve, wishes, model)
    for variable in variables:
        mirrored = Model({**model, variable: -model[variable]})
        if model[variable] < 0 and budget.attempt(partial(holds, formula, mirrored)):
            model = mirrored
    return values_of(variables, model)


def smallest_in(domain: Domain, formula: Formula, probes: int = 400) -> Point | None:
    """A simplest point of the domain that satisfies a formula in its coordinates, or None."""
    if sample := worth_listing(domain, formula):
        mask = sample.mask(formula)
        return sample.points[(mask & -mask).bit_length() - 1] if mask else None
    return smallest(all_of([domain.formula, formula]), domain.variables, probes)
