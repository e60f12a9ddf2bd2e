"""cvc5 as a second solver for the kernel's questions."""

from __future__ import annotations

import functools
from types import ModuleType

from setalg.errors import Undecided, import_extra
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import Formula
from setalg.kernel.logic.smtlib import Script, script
from setalg.kernel.logic.solver import Checker

_LONGEST = 2**31 - 1


def checker() -> Checker:
    """A checker that asks cvc5. Raises `MissingExtra` if that is not installed."""
    return functools.partial(_impossible, import_extra("cvc5", "cvc5"))


def _impossible(cvc5: ModuleType, formula: Formula | Script) -> bool:
    budget.spend()
    manager = cvc5.TermManager()
    solver = cvc5.Solver(manager)
    solver.setOption("incremental", "false")
    solver.setOption("tlimit-per", str(max(1, int(min(budget.seconds_left() * 1000 + 1, _LONGEST)))))
    assertions = script(formula).removesuffix("(check-sat)\n")
    if "QF_NRA" in assertions:
        # Go straight to the complete method for polynomials.
        solver.setOption("nl-ext", "none")
        solver.setOption("decision", "internal")
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, assertions, "obligation")
    symbols = parser.getSymbolManager()
    while not (command := parser.nextCommand()).isNull():
        if complaint := command.invoke(solver, symbols).strip():
            raise Undecided(f"cvc5 could not read a question: {complaint[:200]}")
    outcome = solver.checkSat()
    if outcome.isUnknown():
        budget.spend()
        raise Undecided(f"cvc5 gave up: {outcome.getUnknownExplanation().name.lower().replace('_', ' ')}")
    return bool(outcome.isUnsat())
