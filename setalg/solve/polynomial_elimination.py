"""Eliminating a quantifier from a polynomial condition, by trying the roots of its atoms.

A real solution, if there is one, lies at a root, just above one, or far to the left. An integer one
is sought at the ends of its range, and then next to those roots.
The kernel's check decides whether that was enough.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import chain

from setalg.errors import Rejected
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import (
    FALSE,
    Compare,
    Formula,
    Or,
    all_of,
    any_of,
    conjuncts,
    free_variables,
    substitute,
)
from setalg.kernel.logic.rays import period
from setalg.kernel.logic.solver import solve
from setalg.kernel.logic.terms import Sort, Term, Var, apply, floor, term
from setalg.kernel.logic.unfold import unfold
from setalg.kernel.rules.conditions import fits
from setalg.kernel.rules.sets.rewriting import Elimination
from setalg.kernel.values.finite import solutions
from setalg.kernel.values.stump import Move, Ray
from setalg.solve.cells import by_cells
from setalg.solve.minimise import smallest
from setalg.solve.roots import changes, comparisons, integers_near
from setalg.solve.shorten import shorten

_RESIDUES = 12
_LISTED = 200
_FIRST = 4
"""A sequence may take this many terms to become monotone."""


def witnesses(variable: Var, body: Formula) -> Elimination | None:
    """A checked elimination of ∃ variable. body, or None if these witnesses are not shown to suffice.

    >>> from setalg.kernel.logic.formulas import eq, holds
    >>> x, t = Var("x", Sort.R), Var("t", Sort.R)
    >>> squares = witnesses(t, eq(x.term, t.term**2)).result
    >>> holds(squares, {x: 2}), holds(squares, {x: -2})
    (True, False)
    """
    radicals = all(changes(atom, variable) for atom in comparisons(body) if variable in atom.term.variables)
    if not radicals and (step := _by_cells(variable, body)):
        return step
    choices = _choices(variable, body)
    if free_variables(body) == {variable}:
        models = budget.attempt(lambda: [solve(body)], budget.SECOND)
        if models == [None]:
            # Checking this step would put the same question to the solver again.
            return Elimination(variable, body, (), FALSE)
        choices = chain([[Ray((model[variable],)) for model in models or () if model is not None]], choices)
    for rays in choices:
        with suppress(Rejected):
            if step := budget.attempt(partial(_checked, variable, body, rays), budget.SECOND // 3):
                return step
    return _by_cells(variable, body) if radicals else None


def _by_cells(variable: Var, body: Formula) -> Elimination | None:
    with suppress(Rejected):
        step = budget.attempt(partial(by_cells, variable, body), budget.SECOND)
        if step and budget.attempt(partial(_passes, step), 2 * budget.SECOND):
            return step
    return None


def _choices(variable: Var, body: Formula) -> Iterator[list[Ray]]:
    """Sets of witnesses, those that give the plainer result first."""
    # Unfolding a quotient leaves cases that the range rules out, and they would hide the equation.
    body = shorten(body) if any(isinstance(part, Or) for part in conjuncts(body)) else body
    found, whole = changes(body, variable), variable.sort is Sort.Z
    own = all_of(part for part in conjuncts(body) if free_variables(part) == {variable})
    few = budget.attempt(partial(solutions, own, [variable], _LISTED)) if whole else None
    if few is not None and _equations(body):
        yield [Ray(point) for point in few]
    steps = range(min(period(body), _RESIDUES))
    ends = [Ray((step,), (Move(True, (side,)),)) for side in (1, -1) for step in steps]
    if whole:
        fixed = (floor(root) for root in [term(0), *found] if not root.variables)
        reach = _FIRST * len(steps)
        ends = _at([root + step for root in fixed for step in range(-reach, reach + 1)], variable) + ends
    for part in _equations(body):
        if exact := changes(part, variable) or _pure_roots(part.term, variable):
            # Where a root is whole, rounding towards 0 does as well as any rounding, and is easier to check.
            exact = [
                root if not whole else -floor(-root) if _is_negative(root) else floor(root) for root in exact
            ]
            yield from (_at([root], variable) for root in (exact if whole and len(exact) > 1 else ()))
            yield _at(exact, variable)
            # Where the equation says nothing, any value in the variable's range serves.
            anywhere = budget.attempt(partial(smallest, own, [variable]), budget.SECOND // 10) or (0,)
            yield _at([*exact, term(anywhere[0])], variable)
    if whole:
        yield ends
        near = [
            value + step
            for root in found
            if root.variables
            for value in integers_near(root)
            for step in steps
        ]
        yield from (_at([value], variable) for value in dict.fromkeys(near[: 3 * _FIRST]))
        yield _at(near, variable) + ends
    else:
        beside = [Ray((root.number,), (Move(False, (1,)),)) for root in found]
        yield [*_at(found, variable), *beside, Ray((0,), (Move(True, (-1,)),))]


def _equations(body: Formula) -> list[Compare]:
    return [part for part in conjuncts(body) if isinstance(part, Compare) and part.relation == "="]


def _pure_roots(value: Term, variable: Var) -> list[Term]:
    """For a real variable with a·tⁿ + b = 0 and a constant, the n-th roots of ±b/a with either sign."""
    if variable.sort is not Sort.R or len(row := value.powers(variable)) < 2:
        return []
    rest, *middle, lead = row
    if any(middle) or lead.variables or variable in rest.variables:
        return []
    degree = Fraction(1, len(middle) + 1)
    return [apply("power", rest / lead * inner, degree) * outer for inner in (-1, 1) for outer in (1, -1)]


def _is_negative(root: Term) -> bool:
    return bool(root) and root.parts[-1][1] < 0


def _at(values: list[Term], variable: Var) -> list[Ray]:
    return [Ray((value.number,)) for value in dict.fromkeys(values) if fits(value, variable.sort)]


def _checked(variable: Var, body: Formula, rays: list[Ray]) -> Elimination:
    served = {ray: formula for ray in rays if (formula := ray.settle(body, [variable])) != FALSE}
    step = Elimination(variable, body, tuple(served), any_of(served.values()))
    step.check()
    for plainer in _plainer(step):
        with suppress(Rejected):
            if plainer == step or budget.attempt(partial(_passes, plainer), budget.SECOND // 10):
                return plainer
    return step


def _passes(step: Elimination) -> bool:
    step.check()
    return True


def _plainer(step: Elimination) -> Iterator[Elimination]:
    """The step with results that read better: without floors, if the integer may as well be real."""
    results = [step.result]
    if step.variable.sort is Sort.Z and any(term(ray.values[0]).variables for ray in step.witnesses):
        real = Var(f"{step.variable.name}#real", Sort.R)
        relaxed = witnesses(real, substitute(step.body, {step.variable: real.term}))
        results = [] if relaxed is None else [relaxed.result]
    for result in results:
        if simple := budget.attempt(partial(shorten, unfold(result)), budget.SECOND // 10):
            yield Elimination(step.variable, step.body, step.witnesses, simple)
