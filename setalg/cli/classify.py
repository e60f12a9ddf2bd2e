"""`setalg classify`."""

from __future__ import annotations

import click

from setalg.api.evaluator import Evaluator
from setalg.api.questions import classify_document
from setalg.api.wrapping import untimed, unwrap
from setalg.cli.options import latex_option, problem, running
from setalg.cli.run import Run, Status
from setalg.language.documents import Document
from setalg.render.read_as import read_as


@click.command("classify")
@problem
@latex_option
@running()
def command(document: Document, latex: bool, run: Run) -> Status:
    """Decide whether c is in σ(H), Alg(clos(H)) and Alg(H), and so which of the three cases holds.

    X, H and c come from FILE or from the flags, which override the file.
    """
    run.so_far(member=dict.fromkeys(("sigma(H)", "Alg(clos(H))", "Alg(H)")))
    evaluator = Evaluator(document)
    found = classify_document(evaluator)
    facts, status = unwrap(found).facts, Status.UNDECIDED if found.case is None else Status.ANSWERED
    if latex:
        written = found.to_latex()
        return run.finish(found._fields() | {"latex": written}, written, facts, status)
    if run.json:
        return run.finish(found._fields(), facts=facts, status=status)
    inferred, asked = evaluator.scope.inferred, unwrap(found).reading
    reading = untimed(read_as)(evaluator.domain, {}, inferred=inferred, reading=asked, asked=False)
    return run.finish({}, found._described(reading), facts, status)
