"""Checking certificates. Nothing here loads a search: only the kernel decides."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import Any

from setalg import limits
from setalg.api.files import read_bytes
from setalg.api.wrapping import limited
from setalg.errors import InputError
from setalg.kernel.certificate import check_json
from setalg.kernel.facts import Fact, Statement
from setalg.kernel.logic import budget
from setalg.kernel.logic.solver import Checker, checking_with
from setalg.kernel.rules.questions.function_value import FunctionValue
from setalg.kernel.values.distribution import Distribution
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.wellformed import domain_of, values_in
from setalg.language.printing import show
from setalg.render.symbols import harmless
from setalg.render.text import Style
from setalg.subjects.wording import sentence

SOLVERS = ("z3", "cvc5")


def checker_named(solver: str) -> Checker | None:
    """The solver that the kernel is to ask; None stands for z3."""
    if solver not in SOLVERS:
        raise InputError(f"there is no solver {solver!r}", None, f"Choose {' or '.join(SOLVERS)}.")
    if solver == "z3":
        return None
    from setalg.kernel.logic.cvc5_backend import checker

    return checker()


def statements(facts: Sequence[Fact]) -> list[str]:
    """What each fact says, with its domain, sets and classes written out in full."""
    found = [fact for fact in facts if not isinstance(fact.statement, FunctionValue)] or facts
    return [harmless(_in_full(fact.statement)).replace("\n", " ") for fact in found]


def _in_full(statement: Statement) -> str:
    budget.spend()
    line, values = Style().render(sentence(statement)), values_in(statement)
    if values:
        line += f", on X = {show(domain_of(values[0]))}"
    # A sentence may give a long list by its length alone, but a reader must see what was proved.
    for name, part in vars(statement).items():
        long = isinstance(part, Hypotheses) and len(part.pieces) > 1
        if (long or isinstance(part, Distribution)) and (written := show(part)) not in line:
            line += f"; {name}: {written}"
    return line


def check(certificate: Any, *, solver: str = "z3") -> list[str]:
    """Check a certificate again, and give the statements that it proves.

    It may be a verdict's `.certificate`, its JSON text, or a path. Raises `Rejected` if it fails.

    >>> from setalg import ask
    >>> check(ask("{1} in H", X="N", H="{ {n} : n in N }").certificate)
    ['{1} ∈ { {n} : n ∈ ℕ }, on X = ℕ']
    """
    if certificate is None:
        raise InputError("there is no certificate, as nothing was proved")
    is_path = isinstance(certificate, os.PathLike) or (
        isinstance(certificate, str) and not certificate.lstrip("\ufeff \t\r\n").startswith("{")
    )
    text = read_bytes(certificate, limits.CERTIFICATE_BYTES) if is_path else certificate
    with limited(), checking_with(checker_named(solver)):
        return statements(check_json(text if isinstance(text, bytes) else str(text)))
