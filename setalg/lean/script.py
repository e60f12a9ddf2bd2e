"""The proofs of one Lean file, as a growing list of definitions and lemmas."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import Among, And, Formula, Or, spelled_out
from setalg.lean import arithmetic
from setalg.lean.formulas import Group, binders, formula_text, names, scope_of
from setalg.lean.props import FALSE, Predicate, Prop, all_of


class Script:
    """Declarations under generated names. Asking for the same one twice gives the same name."""

    def __init__(self) -> None:
        self.declarations: list[str] = []
        self.modules: set[str] = {"Basic"}
        self._names: dict[str, str] = {}
        self._counts = Counter[str]()
        self._predicates: dict[str, str] = {}

    def uses(self, *modules: str) -> None:
        """Note the files of the prelude that the proofs need."""
        self.modules.update(modules)

    def declare(self, keyword: str, stem: str, rest: str) -> str:
        """Add `keyword NAME rest`, and give the name."""
        budget.spend()
        if rest not in self._names:
            self._counts[stem] += 1
            self._names[rest] = f"{stem}{self._counts[stem]}"
            self.declarations.append(f"{keyword} {self._names[rest]}{rest}")
        return self._names[rest]

    def lemma(self, stem: str, statement: str, proof: str, context: Sequence[Group] = ()) -> str:
        """Add a theorem about the variables of `context`, and give its name."""
        return self.declare("theorem", stem, f"{binders(context)} : {statement} :=\n  {proof}")

    def theorem(self, stem: str, statement: str, proof: str, context: Sequence[Group] = ()) -> str:
        """The same, but give it applied to the variables."""
        name = self.lemma(stem, statement, proof, context)
        return f"({name}{names(context)})" if context else name

    def predicate(self, stem: str, groups: Sequence[Group], formula: Formula) -> Predicate:
        formula = _spelled_out(formula)
        body = formula_text(formula, scope_of(groups))
        name = self.declare("noncomputable def", stem, f"{binders(groups)} : Prop :=\n  {body}")
        self._predicates[name] = body
        return Predicate(name, tuple(groups), formula)

    def obligation(self, context: Sequence[Group], given: Sequence[Prop], goal: Prop = FALSE) -> str:
        """Add the lemma that `given` implies `goal`, to be proved by arithmetic. Gives it applied to the variables."""
        statement = " → ".join(part.text for part in (*given, goal))
        unfolded = sorted(self._predicates.keys() & re.findall(r"\w+", statement))
        counterexample = all_of([*given, ~goal])
        steps = [f"delta {' '.join(unfolded)}"] if unfolded else []
        text = " ".join([statement, *(self._predicates[name] for name in unfolded)])
        steps += arithmetic.tactics(context, counterexample, text)
        return self.theorem("obligation", statement, "by " + "\n     ".join(steps), context)


def _spelled_out(formula: Formula) -> Formula:
    """The same connectives, with each list of points as comparisons."""
    if isinstance(formula, (And, Or)):
        return type(formula)(tuple(map(_spelled_out, formula.parts)))
    return spelled_out(formula) if isinstance(formula, Among) else formula
