"""The shortest natural form of a set or a condition. Nothing here is checked, and nothing changes a meaning.

Conditions on one quantity go through its normal form, without the solver. What is left loses each part that
its surroundings decide, within a small allowance of work.
"""

from __future__ import annotations

from dataclasses import replace

from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import (
    FALSE,
    TRUE,
    Atom,
    Compare,
    Exists,
    Formula,
    all_of,
    atoms,
    conjuncts,
    free_variables,
    is_linear,
    is_quantified,
    le,
    map_atoms,
    negate,
)
from setalg.kernel.logic.solver import needs_automata
from setalg.kernel.logic.terms import Sort, Var
from setalg.kernel.rules.sets.relations import unlisted
from setalg.kernel.values.domain import Domain, Subset, listing
from setalg.kernel.values.finite import positions, solutions
from setalg.kernel.values.hypotheses import Piece
from setalg.kernel.values.words import has_words
from setalg.language.printing import show
from setalg.solve.elimination import quantifier_free
from setalg.solve.line.from_condition import line_of
from setalg.solve.shorten import MOST_ATOMS, length, merge_by_quantity, on_line, shorten

_ELIMINATING = budget.SECOND
_LISTED = 64


def simplify(subset: Subset) -> Subset:
    """The same set in its shortest natural form.

    >>> from setalg.language.reading import read_domain, read_set
    >>> print(show(simplify(read_set("{0..3} union {x : x > 4} union {2}", read_domain("N")))))
    ℕ \\ {4}
    """
    if needs_automata(subset.inside):
        return automatic_form(subset)
    domain, formula = subset.domain, _without_quantifiers(subset.formula)
    if free_variables(formula) <= set(domain.variables):
        formula = budget.attempt(lambda: _with_one_list(Subset(domain, formula))) or formula
    if formula in (TRUE, FALSE):
        return Subset(domain, formula)
    if len(domain.axes) == 1 and free_variables(formula) <= set(domain.variables):
        found = budget.attempt(lambda: on_line(formula, domain.formula, domain.variables[0]))
        if found is not None and length(found) <= 3 * length(all_of([formula, domain.formula])) + 6:
            return Subset(domain, found)
    formula = simplify_formula(formula, domain.formula)
    if free_variables(formula) <= set(domain.variables):
        formula = budget.attempt(lambda: _or_listed(formula, domain)) or formula
    return Subset(domain, formula)


def automatic_form(subset: Subset) -> Subset:
    """`simplify` by way of the set's automaton. A set that has none, or has parameters, stays as it is."""
    from setalg.solve.regular_sets import shortest_form

    def on_naturals(formula: Formula, variable: Var) -> Formula:
        context = le(0, variable.term) if has_words(subset.domain) else subset.domain.formula
        return on_line(formula, context, variable) or formula

    if not free_variables(subset.formula) <= set(subset.domain.variables):
        return subset
    return budget.attempt(lambda: shortest_form(subset, on_naturals), _ELIMINATING) or subset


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
    if needs_automata(formula) or needs_automata(context):
        return formula
    return shorten(_without_quantifiers(formula), context)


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
                if solutions(own, [variable], MOST_ATOMS) is None:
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
    merged = merge_by_quantity(all_of(own))
    # Even a change of order must be proved, and with powers that is slow.
    return atom if set(conjuncts(merged)) == set(own) else replace(atom, body=all_of([merged, *rest]))


def _without_quantifiers(formula: Formula) -> Formula:
    """The formula without its quantifiers, unless that makes it harder to read."""
    if not is_quantified(formula):
        return formula
    if is_scattered(formula):
        return map_atoms(formula, _with_plain_range)
    found = budget.attempt(lambda: quantifier_free(formula), _ELIMINATING)
    if found is None:
        return formula
    free = free_variables(found)
    return (
        found if is_linear(found) or (len(free) == 1 and line_of(found, min(free)) is not None) else formula
    )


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
