"""The closure of a set of reals, as a condition. Proofs: `docs/rules/analysis.md`."""

from __future__ import annotations

from collections.abc import Sequence

from setalg.errors import Undecided
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import (
    Atom,
    Compare,
    Exists,
    Formula,
    all_of,
    any_of,
    atoms,
    exists,
    forall,
    free_variables,
    le,
    map_atoms,
    substitute,
    truth,
)
from setalg.kernel.logic.rays import eventually
from setalg.kernel.logic.terms import Sort, Var, is_exact
from setalg.kernel.values.operations import is_rationality_test


def beside(formula: Formula, x: Var, step: int) -> Formula:
    """That the condition holds arbitrarily close to the real x, on the side of `step`.

    There its comparisons are constant, while rationals and irrationals are both dense. Any other quantifier
    over x makes this undecided.
    """

    def among(rational: bool) -> Formula:
        return map_atoms(
            formula,
            lambda atom: (
                truth(atom.holds == rational)
                if isinstance(atom, Exists) and is_rationality_test(atom, x)
                else atom
            ),
        )

    return any_of(eventually(among(rational), {x: step}, far=False) for rational in (True, False))


def closure(formula: Formula, point: Sequence[Var]) -> Formula:
    """That every neighbourhood of the real `point` holds a solution."""
    if all(map(_is_closed, atoms(formula))):
        return formula
    if len(point) == 1:
        try:
            return any_of([formula, beside(formula, point[0], 1), beside(formula, point[0], -1)])
        except Undecided:
            budget.spend()
    taken = {variable.name for variable in free_variables(formula).union(point)}
    radius, *near = (_fresh(name, taken) for name in ("e", *(f"y{at + 1}" for at in range(len(point)))))
    close = [
        le(side * (y.term - x.term), radius.term)
        for x, y in zip(point, near, strict=True)
        for side in (1, -1)
    ]
    found = exists(
        near, all_of([*close, substitute(formula, {x: y.term for x, y in zip(point, near, strict=True)})])
    )
    return forall([radius], any_of([le(radius.term, 0), found]))


def _is_closed(atom: Atom) -> bool:
    """Whether it compares a polynomial with 0, not strictly. Unions and intersections of such sets are closed."""
    if not isinstance(atom, Compare) or atom.relation not in ("<=", "="):
        return False
    return all(isinstance(factor, Var) or is_exact(factor.term) for factor in atom.term.factors())


def _fresh(name: str, taken: set[str]) -> Var:
    return _fresh(name + "'", taken) if name in taken else Var(name, Sort.R)
