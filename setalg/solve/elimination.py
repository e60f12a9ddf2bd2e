"""Eliminating quantifiers, with the witnesses that let the kernel check it."""

from __future__ import annotations

from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import TRUE, Formula, any_of, is_linear, negate
from setalg.kernel.logic.solver import Model, needs_automata, satisfiable
from setalg.kernel.logic.terms import Sort, Var, term
from setalg.kernel.rules.sets.rewriting import Elimination, plain_formula
from setalg.kernel.values.stump import Ray
from setalg.solve.instantiation import Cover
from setalg.solve.projection import generalise

_CONSTANTS = 12
"""A rational variable against real ones may need infinitely many constants; give up after these."""


class Eliminator:
    """Gives a quantifier-free form of ∃ variable. body where it can, and keeps the evidence."""

    def __init__(self) -> None:
        self._found: dict[tuple[Var, Formula], Elimination | None] = {}

    @property
    def eliminations(self) -> list[Elimination]:
        """The evidence for every answer given so far."""
        return [step for step in self._found.values() if step]

    def __call__(self, variable: Var, body: Formula) -> Formula | None:
        if (variable, body) not in self._found:
            self._found[variable, body] = budget.attempt(lambda: _eliminate(variable, body))
        step = self._found[variable, body]
        return step.result if step else None


def _eliminate(variable: Var, body: Formula) -> Elimination | None:
    if needs_automata(body):
        return None  # The automata read quantifiers as they stand.
    if not is_linear(body):
        from setalg.solve.polynomial_elimination import witnesses

        return witnesses(variable, body)

    def respond(model: Model) -> tuple[Ray, Formula] | None:
        constants = sum(not term(ray.values[0]).variables for ray in loop.witnesses)
        return (
            None
            if variable.sort is Sort.Q and constants > _CONSTANTS
            else generalise(body, [variable], model)
        )

    loop = Cover(body, respond)
    if loop.counterexample() is not None:
        return None
    return Elimination(variable, body, tuple(loop.witnesses), _shorter(any_of(loop.guards)))


def _shorter(formula: Formula) -> Formula:
    return formula if satisfiable(negate(formula)) else TRUE


def quantifier_free(formula: Formula) -> Formula:
    """The formula with every quantifier removed that can be. Nothing is checked."""
    return plain_formula(formula, Eliminator())
