"""Closed conditions, with the values that show a true `exists` or a false `forall`."""

from __future__ import annotations

from dataclasses import replace

from setalg.api.answers import Result, result_of
from setalg.errors import Undecided
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import TRUE, Exists, Formula, Or, all_of, conjuncts, negate, substitute
from setalg.kernel.logic.terms import Var
from setalg.kernel.rules.sets.rewriting import Holds
from setalg.render.text import Text, say
from setalg.solve.elimination import quantifier_free
from setalg.solve.minimise import smallest
from setalg.subjects.sets.sentences import sentence


def decide_sentence(formula: Formula) -> Result:
    """Whether a condition without free variables holds."""
    result = result_of(sentence(Holds(formula)))
    if result.answer is None:
        return result
    true = formula if result.answer else negate(formula)
    try:
        values = budget.attempt(lambda: _witness(true), budget.SECOND)
    except Undecided:
        values = None
    if not values:
        return replace(result, headlines=()) if true == TRUE else result
    note = say(
        f"There is {'an example' if result.answer else 'a counterexample'} with {{values}}.", values=values
    )
    return replace(result, headlines=(), notes=(note,))


def _opened(formula: Formula, bound: list[Var]) -> Formula:
    """The formula without its outer existential quantifiers, whose variables are added to `bound`."""
    parts = []
    for part in conjuncts(formula):
        if isinstance(part, Exists) and part.holds and not part.often and part.variable not in bound:
            bound.append(part.variable)
            part = _opened(part.body, bound)
        parts.append(part)
    return all_of(parts)


def _witness(formula: Formula) -> list[Text] | None:
    for case in formula.parts if isinstance(formula, Or) else [formula]:
        bound: list[Var] = []
        body = _opened(case, bound)
        point = smallest(quantifier_free(body), bound) if bound else None
        values = dict(zip(bound, point, strict=True)) if point else {}
        if values and sentence(Holds(substitute(body, values))).answer:
            return [
                say("${name} = {value}$", name=name.term, value=value)
                for name, value in sorted(values.items())
            ]
    return None
