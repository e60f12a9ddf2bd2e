"""Refuse input that can reach a division by zero or the root of a negative number."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Mapping

from setalg.errors import Undecided
from setalg.kernel.logic import formulas as logic
from setalg.kernel.logic.formulas import TRUE, Exists, Formula
from setalg.kernel.logic.terms import Number, Sort, Term, Var
from setalg.language.meaning.environment import Risk


def example(formula: Formula) -> Mapping[Var, Number] | None:
    """A solution of a formula without quantifiers. The solver is loaded only when it is needed."""
    from setalg.kernel.logic.solver import solve

    return solve(formula)


def weakened(formula: Formula) -> Formula:
    """A formula without quantifiers or unknown functions that has a solution if this one does."""
    known, counter = {"floor()", "sqrt()", "inverse()", "max()"}, itertools.count()

    def weaken(atom: logic.Atom) -> Formula:
        if isinstance(atom, Exists):
            witness = Var(f"@witness{next(counter)}", atom.variable.sort)
            opened = logic.substitute(atom.body, {atom.variable: witness.term}) if atom.holds else TRUE
            return logic.map_atoms(opened, weaken)
        factors = (factor for value in logic.terms_of(atom) for factor in value.factors())
        return atom if all(isinstance(factor, Var) or factor.name in known for factor in factors) else TRUE

    return logic.map_atoms(formula, weaken)


def discharge(risks: Iterable[Risk]) -> None:
    """Raise an error at the first risk that can happen, with values at which it does."""
    first: dict[Formula, Risk] = {}
    for risk in risks:
        first.setdefault(risk.bad, risk)
    for bad, node, trouble in first.values():
        weaker = weakened(bad)
        model = example(weaker)
        if model is None:
            continue
        variables = sorted(logic.free_variables(bad))
        values = {variable: model[variable] for variable in variables}
        irrational = any(isinstance(values[one], Term) and one.sort is not Sort.R for one in variables)
        try:
            happens = not irrational and logic.holds(bad, values)
        except Undecided:
            happens = False
        if not happens:
            raise Undecided(f"it is not known whether {node.written} is always defined")
        shown = [
            f"{one.name} = {value}"
            for one, value in values.items()
            if one.name in node.free and not isinstance(value, Term)
        ]
        where = f" at {', '.join(shown)}" if shown else " for some values"
        raise node.error(trouble + where, "Leave these values out, with a condition or a smaller range.")
