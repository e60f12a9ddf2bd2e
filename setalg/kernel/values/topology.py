"""The closure of a set of reals, as a condition. Proofs: `docs/rules/analysis.md`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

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
    conjuncts,
    exists,
    forall,
    free_variables,
    le,
    lt,
    map_atoms,
    solved_for,
    substitute,
    truth,
)
from setalg.kernel.logic.rays import eventually, period
from setalg.kernel.logic.terms import Sort, Term, Var, is_exact
from setalg.kernel.logic.unfold import unfold
from setalg.kernel.values.operations import is_rationality_test

_RADIUS = Var("#radius", Sort.R)
_LONGEST_PERIOD = 60


def beside(formula: Formula, x: Var, step: int) -> Formula:
    """That the condition holds arbitrarily close to the real x, on the side of `step`.

    There its comparisons are constant, while rationals and irrationals are both dense. It may instead ask whether x
    is a term of some sequences. Any other quantifier over x makes this undecided.
    """
    quantified = [atom for atom in dict.fromkeys(atoms(formula)) if isinstance(atom, Exists)]
    if tests := [atom for atom in quantified if is_rationality_test(atom, x)]:
        kinds = (_assuming(formula, tests, rational) for rational in (True, False))
        return any_of(eventually(kind, {x: step}, far=False) for kind in kinds)
    sequences = {atom: value for atom in quantified if (value := _term_of(atom, x)) is not None}
    between_terms = eventually(_assuming(formula, sequences, False), {x: step}, far=False)
    at_terms = (_approach(formula, atom, value, x, step) for atom, value in sequences.items())
    return any_of([between_terms, *at_terms])


def _assuming(formula: Formula, quantified: Iterable[Exists], exist: bool) -> Formula:
    """The formula where each of these quantifiers has a solution, or where none has."""
    known = {replace(atom, holds=side): truth(side == exist) for atom in quantified for side in (True, False)}
    return map_atoms(formula, lambda atom: known.get(atom, atom) if isinstance(atom, Exists) else atom)


def _term_of(atom: Exists, x: Var) -> Term | None:
    """t(n), if the atom is about whether x = t(n) for some integer n that satisfies a condition."""
    if atom.often or atom.variable.sort is not Sort.Z:
        return None
    return next((value for part in conjuncts(atom.body) if (value := solved_for(x, part)) is not None), None)


def _approach(formula: Formula, sequence: Exists, value: Term, x: Var, step: int) -> Formula:
    """That terms of the sequence which satisfy the formula tend to x from one side, as the index runs off."""
    index, ways = Var("#index", Sort.Z), []
    for side in (1, -1):
        moved = {sequence.variable: side * index.term}
        condition = all_of([substitute(sequence.body, moved), _assuming(formula, [sequence], True)])
        at_term = substitute(condition, {x: (point := value.substitute(moved))})
        gap = step * (point - x.term)
        close = unfold(all_of([at_term, lt(0, gap), lt(gap, _RADIUS.term)]))
        if period(close) > _LONGEST_PERIOD:
            raise Undecided("the sequence has too long a period")
        in_the_end = eventually(eventually(close, {index: 1}), {_RADIUS: 1}, far=False)
        ways += [substitute(in_the_end, {index: residue, _RADIUS: 0}) for residue in range(period(close))]
    return any_of(ways)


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
