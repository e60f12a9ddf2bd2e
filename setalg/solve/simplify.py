"""The shortest natural form of a set or a condition. Nothing here is checked, and nothing changes a meaning.

Conditions on one quantity go through its normal form, without the solver. What is left loses each part that
its surroundings decide, within a small allowance of work.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from math import gcd

from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import (
    FALSE,
    TRUE,
    Among,
    And,
    Atom,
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
    map_atoms,
    negate,
    spelled_out,
    substitute,
)
from setalg.kernel.logic.solver import Model, Solver
from setalg.kernel.logic.terms import Sort, Term, Var, is_exact
from setalg.kernel.rules.sets.relations import unlisted
from setalg.kernel.values.domain import Domain, Subset, listing
from setalg.kernel.values.finite import positions, solutions
from setalg.kernel.values.hypotheses import Piece
from setalg.language.printing import show
from setalg.solve.elimination import quantifier_free
from setalg.solve.line.form import BOTTOM, TOP, Line
from setalg.solve.line.from_condition import line_of
from setalg.solve.line.to_condition import phrase_of

_WORK = budget.SECOND // 3
_MOST_ATOMS = 200
_LISTED = 64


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


def simplify(subset: Subset) -> Subset:
    """The same set in its shortest natural form.

    >>> from setalg.language.reading import read_domain, read_set
    >>> print(show(simplify(read_set("{0..3} union {x : x > 4} union {2}", read_domain("N")))))
    ℕ \\ {4}
    """
    domain, formula = subset.domain, _without_quantifiers(subset.formula)
    if free_variables(formula) <= set(domain.variables):
        formula = budget.attempt(lambda: _with_one_list(Subset(domain, formula))) or formula
    if formula in (TRUE, FALSE):
        return Subset(domain, formula)
    if len(domain.axes) == 1 and free_variables(formula) <= set(domain.variables):
        found = budget.attempt(lambda: _on_line(formula, domain.formula, domain.variables[0]))
        if found is not None and length(found) <= 3 * length(all_of([formula, domain.formula])) + 6:
            return Subset(domain, found)
    formula = simplify_formula(formula, domain.formula)
    if free_variables(formula) <= set(domain.variables):
        formula = budget.attempt(lambda: _or_listed(formula, domain)) or formula
    return Subset(domain, formula)


def simplify_piece(piece: Piece, domain: Domain) -> Piece:
    """The same piece with its guard and its body simplified."""
    if not piece.parameters and piece.guard == TRUE:
        return replace(piece, body=simplify(Subset(domain, piece.body)).formula)
    guard = simplify_formula(piece.guard)
    if free_variables(piece.body).isdisjoint(piece.parameters):
        return Piece(piece.parameters, guard, simplify(Subset(domain, piece.body)).formula)
    return Piece(piece.parameters, guard, simplify_formula(piece.body, all_of([domain.formula, guard])))


def simplify_formula(formula: Formula, context: Formula = TRUE) -> Formula:
    """A short formula that agrees with `formula` wherever `context` holds."""
    formula = _merged(_without_quantifiers(formula))
    free = free_variables(formula)
    if not free:
        return formula
    if len(free) == 1 and all(len(free_variables(part)) <= 1 for part in conjuncts(context)):
        (variable,) = free
        own = all_of(part for part in conjuncts(context) if free_variables(part) == free)
        if (found := budget.attempt(lambda: _on_line(formula, own, variable))) is not None:
            return min(found, formula, key=length)
    if length(formula) > 2 * _MOST_ATOMS:
        return formula
    known = all_of(
        part for part in conjuncts(context) if not is_quantified(part) and length(part) <= _MOST_ATOMS
    )
    pruner = _Pruner(formula, known)
    budget.attempt(pruner.run, _WORK if is_linear(all_of([formula, known])) else _WORK // 4)
    return pruner.best


def is_scattered(formula: Formula) -> bool:
    """Whether it speaks of a set like the squares, a nonlinear image of endlessly many integers.

    Such a set has no simpler form, and looking for one is slow.
    """
    for atom in atoms(formula):
        if isinstance(atom, Exists):
            parts, variable = conjuncts(atom.body), atom.variable
            curved = any(isinstance(p, Compare) and p.relation == "=" and not is_linear(p) for p in parts)
            if curved and variable.sort is Sort.Z and not atom.often:
                own = all_of(part for part in parts if free_variables(part) == {variable} and is_linear(part))
                if solutions(own, [variable], _MOST_ATOMS) is None:
                    return True
            if is_scattered(atom.body):
                return True
    return False


def _with_plain_range(atom: Atom) -> Formula:
    """The quantifier with the conditions on its variable alone merged."""
    if not isinstance(atom, Exists):
        return atom
    own = [part for part in conjuncts(atom.body) if free_variables(part) == {atom.variable}]
    rest = (part for part in conjuncts(atom.body) if part not in own)
    merged = _merged(all_of(own))
    # Even a change of order must be proved, and with powers that is slow.
    return atom if set(conjuncts(merged)) == set(own) else replace(atom, body=all_of([merged, *rest]))


def _without_quantifiers(formula: Formula) -> Formula:
    """The formula without its quantifiers, unless that makes it harder to read."""
    if not is_quantified(formula):
        return formula
    if is_scattered(formula):
        return map_atoms(formula, _with_plain_range)
    found = budget.attempt(lambda: quantifier_free(formula), 3 * _WORK)
    if found is None:
        return formula
    free = free_variables(found)
    return (
        found if is_linear(found) or (len(free) == 1 and line_of(found, min(free)) is not None) else formula
    )


def _on_line(formula: Formula, context: Formula, variable: Var) -> Formula | None:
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


def _or_listed(formula: Formula, domain: Domain) -> Formula:
    """The set or its complement as a list of points, if that is shorter to write."""
    options = [formula]
    for turn in (lambda side: side, negate):
        points = solutions(all_of([domain.formula, turn(formula)]), domain.variables, _LISTED)
        options += [] if points is None else [turn(listing(domain, points).formula)]
    return min(options, key=lambda option: len(show(Subset(domain, option)))) if options[1:] else formula


def _with_one_list(subset: Subset) -> Formula:
    """Work out a Boolean combination of long lists by evaluation."""
    usual, sample = unlisted(subset)
    if not sample.points or usual.formula not in (TRUE, FALSE):
        return subset.formula
    unusual = sample.mask(subset.formula) ^ sample.mask(usual.formula)
    listed = listing(subset.domain, (sample.points[at] for at in positions(unusual))).formula
    return listed if usual.formula == FALSE else negate(listed)


def _quantity(part: Formula) -> Term | None:
    """The one variable that a part is about, or else the linear combination that an atom compares."""
    if len(free := free_variables(part)) == 1 and not is_quantified(part):
        return min(free).term
    if not isinstance(part, Compare):
        return None
    moving = Term(tuple(summand for summand in part.term.parts if not is_exact(Term((summand,)))))
    divisor = gcd(*(int(coefficient) for _, coefficient in moving.parts))
    return moving * Fraction(1 if moving.parts[0][1] > 0 else -1, divisor)


def _merged(formula: Formula) -> Formula:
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
    flat = join(map(_merged, formula.parts))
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
    found = budget.attempt(lambda: _on_line(renamed, TRUE, variable))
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
        while (shorter := _merged(self._pruned(self.best, []))) != self.best and length(shorter) < length(
            self.best
        ):
            self.best = shorter
        if any(isinstance(part, (And, Or)) for part in getattr(self.best, "parts", ())):
            for turn in (lambda formula: formula, negate):
                if (flat := self._as_conjunction(turn(self.best))) is not None:
                    self.best = min(turn(_merged(self._pruned(flat, []))), self.best, key=length)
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
