"""`setalg ask`."""

from __future__ import annotations

import re

import click

from setalg.api.answers import describe, json_fields
from setalg.api.evaluator import Evaluator
from setalg.api.verdicts import Verdict
from setalg.api.wrapping import untimed
from setalg.cli.options import latex_option, problem, running
from setalg.cli.run import Run, Status
from setalg.language.documents import Document
from setalg.render.read_as import read_as

_NEGATIVE = re.compile(r"-([^-A-Za-z]|oo|inf|(?![XHc])\w+[ (])")
_TAKE_A_VALUE = ("-X", "-H", "-c", "--certificate", "--timeout")


class _Ask(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """A question may start with a minus sign, as in `-1 in N`, and is then no option."""
        words = [
            f" {word}" if _NEGATIVE.match(word) and before not in _TAKE_A_VALUE else word
            for before, word in zip(["", *args], args, strict=False)
        ]
        return super().parse_args(ctx, words)


@click.command("ask", cls=_Ask)
@click.argument("question")
@problem
@latex_option
@running()
def command(question: str, document: Document, latex: bool, run: Run) -> Status:
    """Give the value of a question or an expression, such as "c in Alg(H)", "VC(H)" or "clos(H)".

    The names that it uses are defined in FILE or by the flags, which override the file.
    """
    evaluator = Evaluator(document)
    result = evaluator.ask(question, checking=True)
    status = Status.UNDECIDED if result.answer is None else Status.ANSWERED
    if latex:
        written = Verdict(result).to_latex()
        return run.finish(json_fields(result) | {"latex": written}, written, result.facts, status)
    if run.json:
        return run.finish(json_fields(result), facts=result.facts, status=status)
    reading = untimed(read_as)(
        result.domain, result.names, inferred=evaluator.scope.inferred, reading=result.reading
    )
    return run.finish({}, describe(result, reading), result.facts, status)
