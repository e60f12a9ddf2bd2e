"""`setalg theorems`: check the statements of the two texts."""

from __future__ import annotations

import os
import textwrap
from collections import Counter
from dataclasses import asdict
from typing import TYPE_CHECKING

import click

from setalg.api.files import write_whole
from setalg.cli.options import definitions, open_document, running
from setalg.cli.run import Run, Status, worst
from setalg.lean.theorems import GENERAL, general_file
from setalg.subjects.theorems import framework
from setalg.subjects.theorems.framework import Mode, Theorem

if TYPE_CHECKING:
    from setalg.subjects.theorems.runner import Outcome

_MODES = {
    Mode.PROOF: "outright",
    Mode.FINITE: "all finite instances",
    Mode.INFINITE: "infinite instances",
    Mode.EXAMPLE: "example",
    Mode.SIMULATION: "simulation",
    Mode.INSTANCE: "your instance",
}
_GENERALITY = "proved in Lean for every class on a countable domain, with clos as the pointwise limits:"
_GRACE = 5.0
_WIDTH = 110
_INDENT = " " * 14


def _lines(outcome: Outcome, *, details: bool) -> str:
    """The result, then what it shows and does not show. Lines past the first are details."""
    result = "FAILED" if outcome.failed else outcome.status.value
    what = f"false twin: {outcome.twin}" if outcome.twin else _MODES[outcome.mode]
    shown = outcome.shown.splitlines()
    body = shown if details or outcome.twin or outcome.failed else shown[:1]
    body += [f"Not shown: {outcome.not_shown}."] if outcome.not_shown else []
    return "\n".join([_folded(what, f"  {result:<11} "), *(_folded(line, _INDENT) for line in body)])


def _in_general(name: str) -> list[str]:
    """What is proved of a theorem for every class, and not just checked on instances."""
    return [theorem.words for theorem in GENERAL if theorem.bears_on == name]


def _heading(theorem: Theorem) -> str:
    lines = [_folded(f"{theorem.text} {theorem.label}. {theorem.statement}")]
    if general := _in_general(theorem.name):
        lines.append(_folded(_GENERALITY, f"  {'in general':<11} "))
        lines += [_folded(words, _INDENT) for words in general]
    return "\n".join(lines)


def _folded(line: str, lead: str = "") -> str:
    indent = _INDENT + "  " if lead else ""
    return textwrap.fill(
        line,
        _WIDTH,
        initial_indent=lead,
        subsequent_indent=indent,
        break_long_words=False,
        break_on_hyphens=False,
    )


def _status(outcome: Outcome) -> Status:
    if outcome.failed:
        return Status.FAILED
    return Status.UNDECIDED if outcome.status is framework.Status.UNDECIDED else Status.ANSWERED


def _summary(outcomes: list[Outcome]) -> str:
    words = {"holds": "held", "refuted": "false twins refuted"}
    counts = Counter("failed" if one.failed else words.get(one.status, one.status) for one in outcomes)
    listed = ", ".join(
        f"{count} {word.replace('twins', 'twin') if count == 1 else word}" for word, count in counts.items()
    )
    return f"{len(outcomes)} check{'s' * (len(outcomes) != 1)}: {listed}."


@click.command("theorems")
@click.argument("name", required=False)
@click.argument("file", required=False)
@definitions
@click.option(
    "--size",
    type=int,
    default=framework.DEFAULT_SIZE,
    show_default=True,
    help="The most points of a finite instance.",
)
@click.option("--jobs", type=int, default=1, show_default=True, help="How many checks run at once.")
@click.option("--list", "listing", is_flag=True, help="Name the theorems, and check nothing.")
@click.option(
    "--lean", metavar="FILE", help="Write those that hold in general for Lean 4, and check nothing."
)
@running(certificate=False, seconds=None)
def command(
    name: str | None,
    file: str | None,
    overrides: dict[str, str],
    size: int,
    jobs: int,
    listing: bool,
    lean: str | None,
    run: Run,
) -> Status:
    """Verify the theorems of the paper and of VC theory, and refute their false twins.

    NAME picks some: "ia-theorem-8", "lemma 18", "vc", "corrections". With a FILE, or -X, -H and -c,
    they are checked on that instance.
    """
    from setalg.api.evaluator import Evaluator
    from setalg.api.theorems import setting_of
    from setalg.subjects.theorems import runner
    from setalg.subjects.theorems.catalogue import select

    if lean is not None:
        write_whole(lean, general_file().text())
        return run.finish({"written": lean}, f"Written for Lean: {lean}")
    if (
        name is not None
        and file is None
        and (name == "-" or name.endswith(".setalg") or os.path.isfile(name))
    ):
        name, file = None, name
    theorems = {theorem.name: theorem for theorem in select(name)}
    if listing:
        statements = {key: theorem.statement for key, theorem in theorems.items()}
        text = "\n".join(f"{key:<19} {statement}" for key, statement in statements.items())
        return run.finish({"theorems": statements}, text)
    document = open_document(file, overrides)
    if file is not None and not document.definitions:
        raise click.UsageError(f"{file} defines no instance. It needs at least X and H.")
    outcomes: list[Outcome] = []
    run.grace = _GRACE
    for outcome in runner.run(list(theorems.values()), setting_of(Evaluator(document), size), jobs):
        if not outcomes or outcomes[-1].theorem != outcome.theorem:
            run.say("\n" * bool(outcomes) + _heading(theorems[outcome.theorem]))
        run.say(_lines(outcome, details=name is not None or bool(document.definitions)))
        outcomes.append(outcome)
        run.so_far(_status(outcome), outcomes=[asdict(one) | {"failed": one.failed} for one in outcomes])
    status = worst(map(_status, outcomes))
    answer = None if status is Status.UNDECIDED else status is Status.ANSWERED
    fields = {"answer": answer, "outcomes": [asdict(one) | {"failed": one.failed} for one in outcomes]}
    general = {key: words for key in theorems if (words := _in_general(key))}
    return run.finish(fields | {"general": general}, "\n" + _summary(outcomes), status=status)
