"""Checking certificates. Only the kernel decides, and no search is loaded unless Lean is asked for."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from setalg import limits
from setalg.api.files import read_bytes
from setalg.api.wrapping import limited
from setalg.errors import InputError
from setalg.kernel.certificate import check_json
from setalg.kernel.facts import Fact, Statement
from setalg.kernel.logic import budget
from setalg.kernel.logic.solver import Checker, checking_with
from setalg.kernel.values.distribution import Distribution
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.wellformed import domain_of, values_in
from setalg.language.printing import show
from setalg.render.symbols import harmless
from setalg.render.text import Style
from setalg.subjects.wording import sentence

_ANSWERS = ("answer", "function-value")
"""The kinds of statement that tie the others to a question, by name so that they are loaded only if met."""

SOLVERS = ("z3", "cvc5", "lean")


def checker_named(solver: str) -> Checker | None:
    """The solver that the kernel is to ask; None stands for z3. Lean checks the whole certificate after it."""
    if solver not in SOLVERS:
        raise InputError(f"there is no solver {solver!r}", None, f"Choose one of {', '.join(SOLVERS)}.")
    if solver == "lean":
        from setalg.lean.run import program

        program()
    if solver != "cvc5":
        return None
    from setalg.kernel.logic.cvc5_backend import checker

    return checker()


def lean_text(facts: Sequence[Fact]) -> str:
    """The Lean file that states and proves the facts. Writing it takes some search, but no Lean."""
    from setalg.lean.export import export

    with checking_with(None):
        return export(facts).text()


def check_in_lean(text: str) -> None:
    from setalg.lean.run import verify

    verify(text)


def questions(facts: Sequence[Fact]) -> list[tuple[str, str]]:
    """Each question that the facts answer, with all that it depends on, and its answer."""
    claims = (fact.statement for fact in facts)
    found = (_asked(claim) for claim in claims if claim.name in _ANSWERS)
    return [(_on_one_line(question), _on_one_line(answer)) for question, answer in found]


def statements(facts: Sequence[Fact]) -> list[str]:
    """What the facts say, with domains, sets and classes written out in full.

    An answer is left out if it only repeats the one statement that it rests on.
    """
    others = [fact for fact in facts if fact.statement.name not in _ANSWERS]
    answers = [] if len(others) == 1 and all(map(_repeats, set(facts) - set(others))) else questions(facts)
    lines = [_on_one_line(_in_full(fact.statement)) for fact in others]
    return [*(f"{question}: {answer}" for question, answer in answers), *lines]


def _repeats(fact: Fact) -> bool:
    return fact.rule.name == "lowered" or fact.statement.name == "function-value"


def _asked(claim: Any) -> tuple[str, str]:
    budget.spend()
    if claim.name == "function-value":
        from setalg.subjects.questions.explain.function_value import call, result

        domain = f", where X = {show(domain_of(values[0]))}" if (values := values_in(claim)) else ""
        return Style().render(call(claim)) + domain, Style().render(result(claim))
    from setalg.language.printing.readings import show_reading
    from setalg.render import read_as

    context = read_as.definitions(claim.reading, prelude=True)
    question = read_as.question(claim.reading) + (f", where {'; '.join(context)}" if context else "")
    value = show_reading(replace(claim.reading, expression=claim.value))
    return question, value if claim.truth is None else "yes" if claim.truth else "no"


def _on_one_line(text: str) -> str:
    return harmless(text).replace("\n", " ")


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
    With `solver="lean"`, Lean must accept the exported theorems too.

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
        facts = check_json(text if isinstance(text, bytes) else str(text))
        if solver == "lean":
            check_in_lean(lean_text(facts))
        return statements(facts)
