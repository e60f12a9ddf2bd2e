"""`setalg check`. It loads the kernel and no search."""

from __future__ import annotations

import itertools
import os
from typing import Any

import click

from setalg import limits
from setalg.api.checking import SOLVERS, check_in_lean, checker_named, lean_text, questions, statements
from setalg.api.files import check_writable, read_bytes, write_whole
from setalg.api.wrapping import limited
from setalg.cli.options import running
from setalg.cli.run import Run, Status, diagnose, error_fields, worst
from setalg.kernel.certificate import check_json
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import Formula
from setalg.kernel.logic.smtlib import Script, script
from setalg.kernel.logic.solver import Checker, checking_with, own_checker


@click.command("check", epilog=f"Without --timeout, each certificate has {limits.SECONDS:g} seconds.")
@click.argument("paths", metavar="CERT...", nargs=-1, required=True)
@click.option("--solver", type=click.Choice(SOLVERS), default="z3", help="Who checks: lean runs after z3.")
@click.option("--smtlib", metavar="DIR", help="Also write the obligations here; each must be unsat.")
@click.option("--lean", metavar="FILE", help="Also write the result as Lean 4 theorems, with their proofs.")
@running(certificate=False, seconds=None)
def command(paths: tuple[str, ...], solver: str, smtlib: str | None, lean: str | None, run: Run) -> Status:
    """Check each certificate from scratch, and print what it proves: statements, and questions with their answers."""
    checker, statuses, rows = checker_named(solver), [], list[dict[str, Any]]()
    run.so_far(certificates=rows)
    if lean is not None:
        if len(paths) > 1:
            raise click.UsageError("--lean writes one file, so it takes one certificate.")
        check_writable(lean)
    if smtlib is not None:
        os.makedirs(smtlib, exist_ok=True)
    for at, path in enumerate(paths):
        budget.progress("certificates", at, len(paths))
        stem = f"{at + 1}-{os.path.splitext(os.path.basename(path))[0]}"
        asked = checker if smtlib is None else _recording(checker, os.path.join(smtlib, stem))
        status, row = _checked(path, asked, run, lean, in_lean=solver == "lean")
        statuses.append(status)
        rows.append({"file": path, "checked": status is Status.ANSWERED, **row})
        run.so_far(status)
    status = worst(statuses)
    answer = False if Status.FAILED in statuses else True if status is Status.ANSWERED else None
    return run.finish({"answer": answer, "checked": answer is True, "certificates": rows}, status=status)


def _checked(
    path: str, checker: Checker | None, run: Run, lean: str | None, *, in_lean: bool
) -> tuple[Status, dict[str, Any]]:
    try:
        with limited(), checking_with(checker):
            facts = check_json(read_bytes(path, limits.CERTIFICATE_BYTES))
            proved, asked = statements(facts), questions(facts)
            text = lean_text(facts) if in_lean or lean is not None else ""
            if lean is not None:
                write_whole(lean, text)
            if in_lean:
                check_in_lean(text)
    except Exception as error:
        status, message = diagnose(error)
        if status in (Status.FAILED, Status.UNDECIDED):
            run.say(f"{path}: {'rejected' if status is Status.FAILED else 'undecided'}: {message}.")
            return status, {"reason": message}
        run.warn(f"setalg: {message}" if path in message else f"setalg: {path}: {message}")
        return status, {"error": error_fields(error, message)}
    repeated = {f"{question}: {answer}" for question, answer in asked}
    lines = [f"{path}: checked. It proves:", *(f"{line}." for line in proved if line not in repeated)]
    lines += [line for question, answer in asked for line in (f"Question: {question}", f"Answer: {answer}")]
    lines += ["Lean accepts it as a theorem."] * in_lean + [f"Written for Lean: {lean}"] * (lean is not None)
    run.say("\n  ".join(lines))
    answered = [{"question": question, "answer": answer} for question, answer in asked]
    return Status.ANSWERED, {"proves": proved, "questions": answered}


def _recording(checker: Checker | None, stem: str) -> Checker:
    numbers = itertools.count(1)

    def ask(formula: Formula | Script) -> bool:
        # Only "no solution" is ever relied on, so those are the obligations.
        if impossible := (checker or own_checker)(formula):
            write_whole(f"{stem}-{next(numbers):04}.smt2", script(formula))
        return impossible

    return ask
