"""Shorter forms of a condition: merge the parts about one quantity, and drop those that the others imply."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from math import gcd

from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import (
    FALSE,
    TRUE,
    Among,
    And,
    Compare,
    Divides,
    Exists,
    Formula,
    Or,
    all_of,
    any_of,
    atoms,
    compare,
    conjuncts,
    free_variables,
    holds,
    is_linear,
    is_quantified,
    negate,
    spelled_out,
    substitute,
)
from setalg.kernel.logic.solver import Model, Solver
from setalg.kernel.logic.terms import Term, Var, is_exact
from setalg.solve.line.form import BOTTOM, TOP, Line
from setalg.solve.line.from_condition import line_of
from setalg.solve.line.to_condition import phrase_of

_WORK = budget.SECOND // 3
MOST_ATOMS = 200


def length(formula: Formula) -> int:
    """Roughly how long a formula is on the page, counting two for an atom and one for a listed number."""
    return sum(
        len(atom.points) * len(atom.terms)
        if isinstance(atom, Among)
        else 4 + length(atom.body)
        if isinstance(atom, Exists)
        else 2
        for atom in atoms(formula)
    )


def shorten(formula: Formula, context: Formula = TRUE) -> Formula:
    """A short formula that agrees with `formula` wherever `context` holds. Quantifiers stay as they are."""
    formula = merge_by_quantity(formula)
    free = free_variables(formula)
    if not free:
        return formula
    if len(free) == 1 and all(len(free_variables(part)) <= 1 for part in conjuncts(context)):
        (variable,) = free
        own = all_of(part for part in conjuncts(context) if free_variables(part) == free)
        if (found := budget.attempt(lambda: on_line(formula, own, variable))) is not None:
            return min(found, formula, key=length)
    if length(formula) > 2 * MOST_ATOMS:
        return formula
    known = all_of(
        part for part in conjuncts(context) if not is_quantified(part) and length(part) <= MOST_ATOMS
    )
    pruner = _Pruner(formula, known)
    budget.attempt(pruner.run, _WORK if is_linear(all_of([formula, known])) else _WORK // 4)
    return pruner.best


def on_line(formula: Formula, context: Formula, variable: Var) -> Formula | None:
    """The condition for exactly the numbers that satisfy both, less the ends that `context` states."""
    numbers, allowed = line_of(formula, variable), line_of(context, variable)
    if numbers is None:
        return None
    if allowed is None:
        return phrase_of(numbers, variable).formula
    numbers, rest = numbers & allowed, allowed - numbers
    if not numbers or not rest:
        return TRUE if numbers else FALSE
    stated = all(isinstance(part, (Compare, Divides)) for part in conjuncts(context))
    hull = (allowed.first(), allowed.last()) if stated and _is_run(allowed) else (BOTTOM, TOP)
    return phrase_of(numbers, variable, hull).formula


def _is_run(numbers: Line) -> bool:
    return sum(bool(shape.initial or shape.cuts) for _, shape in numbers.segments) == 1


def _quantity(part: Formula) -> Term | None:
    """The one variable that a part is about, or else the linear combination that an atom compares."""
    if len(free := free_variables(part)) == 1 and not is_quantified(part):
        return min(free).term
    if not isinstance(part, Compare):
        return None
    moving = Term(tuple(summand for summand in part.term.parts if not is_exact(Term((summand,)))))
    divisor = gcd(*(int(coefficient) for _, coefficient in moving.parts))
    return moving * Fraction(1 if moving.parts[0][1] > 0 else -1, divisor)


def merge_by_quantity(formula: Formula) -> Formula:
    """Join the parts that are about the same quantity."""
    budget.spend()
    if not isinstance(formula, (And, Or)):
        return formula
    join = all_of if isinstance(formula, And) else any_of
    if (
        len(free := free_variables(formula)) == 1
        and (found := _about(formula, min(free).term)) is not formula
    ):
        return found
    flat = join(map(merge_by_quantity, formula.parts))
    if not isinstance(flat, type(formula)):
        return flat
    groups: dict[Term | int, list[Formula]] = {}
    for at, part in enumerate(flat.parts):
        groups.setdefault(_quantity(part) or at, []).append(part)
    return join(
        _about(join(parts), quantity) if len(parts) > 1 and isinstance(quantity, Term) else parts[0]
        for quantity, parts in groups.items()
    )


def _about(formula: Formula, quantity: Term) -> Formula:
    """Simplify a condition on one quantity, which stands in as a variable."""
    variable = Var("#quantity", quantity.sort)
    renamed = formula
    if len(free := free_variables(formula)) == 1 and isinstance(formula, (And, Or)):
        variable = min(free)
    else:
        lead, scale = quantity.parts[0]
        parts = []
        for atom in atoms(formula):
            if not isinstance(atom, Compare):
                return formula
            share = Fraction(dict(atom.term.parts)[lead], scale)
            parts.append(compare(atom.term + (variable.term - quantity) * share, atom.relation))
        renamed = all_of(parts) if isinstance(formula, And) else any_of(parts)
    found = budget.attempt(lambda: on_line(renamed, TRUE, variable))
    if found is None:
        return formula
    if variable not in free:
        found = substitute(found, {variable: quantity})
    return found if length(found) <= length(formula) else formula


class _Pruner:
    """Drops what the surroundings decide. Solutions are kept, since they answer most later questions."""

    def __init__(self, formula: Formula, context: Formula) -> None:
        self.best, self._context = formula, context
        self._models: list[Model] = []
        self._solver: Solver | None = None

    def run(self) -> None:
        self._solver = Solver(self._context)
        while (shorter := merge_by_quantity(self._pruned(self.best, []))) != self.best and length(
            shorter
        ) < length(self.best):
            self.best = shorter
        if any(isinstance(part, (And, Or)) for part in getattr(self.best, "parts", ())):
            for turn in (lambda formula: formula, negate):
                if (flat := self._as_conjunction(turn(self.best))) is not None:
                    self.best = min(turn(merge_by_quantity(self._pruned(flat, []))), self.best, key=length)
                    return

    def _possible(self, parts: Sequence[Formula]) -> bool:
        """Whether the parts may hold together in the context. Only a no is relied on."""
        formula = all_of(part for part in parts if not is_quantified(part))
        if any(budget.attempt(lambda model=model: holds(formula, model)) for model in reversed(self._models)):  # type: ignore[misc]
            return True
        if self._solver is None or (found := self._solver.solve(formula)) is None:
            return False
        self._models.append(found)
        return True

    def _pruned(self, formula: Formula, around: list[Formula]) -> Formula:
        if not isinstance(formula, (And, Or)):
            if not self._possible([*around, formula]):
                return FALSE
            return formula if self._possible([*around, negate(formula)]) else TRUE
        parts, conjunction = list(formula.parts), isinstance(formula, And)
        for at in sorted(range(len(parts)), key=lambda at: -length(parts[at])):
            others = [part if conjunction else negate(part) for part in parts[:at] + parts[at + 1 :]]
            parts[at] = self._pruned(parts[at], [*around, *others])
        return all_of(parts) if conjunction else any_of(parts)

    def _as_conjunction(self, formula: Formula) -> Formula | None:
        """The formula as a conjunction of its own atoms or their halves, if it is one."""
        if is_quantified(formula):
            return None
        candidates: dict[Formula, None] = {}
        for atom in atoms(formula):
            for part in (
                atoms(spelled_out(atom)) if isinstance(atom, Among) and len(atom.points) < 5 else [atom]
            ):
                candidates[part] = None
                if isinstance(part, Compare) and part.relation == "=":
                    candidates.update(dict.fromkeys(compare(part.term * side, "<=") for side in (1, -1)))
        implied = all_of(atom for atom in candidates if not self._possible([formula, negate(atom)]))
        return None if self._possible([implied, negate(formula)]) else implied
