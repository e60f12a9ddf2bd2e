"""`setalg prove`."""

from __future__ import annotations

import textwrap
from dataclasses import replace
from typing import Any

import click

from setalg import limits
from setalg.api.answers import Result, grounds, is_checked, json_fields, seal, style_of
from setalg.api.evaluator import Evaluator
from setalg.api.wrapping import limited, untimed
from setalg.cli.options import definitions, latex_option, open_document, running
from setalg.cli.run import Run, Status, diagnose, error_fields, worst
from setalg.errors import InputError
from setalg.kernel.facts import Fact
from setalg.kernel.logic import budget
from setalg.kernel.reading.nodes import Bind
from setalg.kernel.reading.traversal import walk
from setalg.language.documents import Claim
from setalg.language.proofs.blocks import cut_proofs
from setalg.language.source import Source
from setalg.render.read_as import read_as, typeset
from setalg.render.text import plural, say
from setalg.subjects.explanation import CONTRADICTORY

_INDENT = " " * 15
_OUTCOMES = {
    Status.ANSWERED: "proved",
    Status.FAILED: "refuted",
    Status.UNDECIDED: "undecided",
    Status.BAD_INPUT: "bad input",
    Status.FAULT: "fault",
}


@click.command("prove", epilog=f"Without --timeout, each claim has {limits.SECONDS:g} seconds.")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@definitions
@click.option("--explain", is_flag=True, help="Give the grounds of proved claims too.")
@latex_option
@click.option("--model-proof", is_flag=True, help="Write a proof of each Boolean law that has none.")
@running(seconds=None)
def command(
    files: tuple[str, ...], overrides: dict[str, str], explain: bool, latex: bool, model_proof: bool, run: Run
) -> Status:
    """Prove or refute each claim of each FILE. A refuted claim is shown with its counterexample."""
    tally = _Tally(run, explain, latex, model_proof)
    for path in files:
        try:
            with limited():
                evaluator = tally.opened(path, overrides)
        except Exception as error:
            tally.failed(error, {"file": path})
            continue
        claims = evaluator.scope.document.claims
        for at, claim in enumerate(claims):
            budget.progress(f"claims of {path}", at, len(claims))
            tally.judge(evaluator, claim, {"file": path, "line": claim.place.line, "claim": claim.text})
    return tally.finish()


@untimed
def _as_latex(result: Result, status: Status) -> str:
    """A claim with its outcome and its grounds, as two paragraphs."""
    from setalg.render import latex

    claim = [say("{claim}.", claim=typeset(result.reading))] if result.reading else []
    why = [say("No answer: {reason}.", reason=result.reason)] if result.answer is None else []
    style = style_of(result, latex=True)
    parts = [latex.paragraph(blocks, style) for blocks in (claim, [*why, *grounds(result)])]
    if result.proof:
        from setalg.teaching.report.proofs import as_latex

        parts.insert(1, rf"\emph{{Proof ({result.proof.outcome}).}} {as_latex(result.proof)}")
    return latex.portable(
        rf"\textbf{{Claim ({_OUTCOMES[status]}).}} " + "\n\n".join(filter(None, parts)) + "\n"
    )


def _model(result: Result) -> dict[str, str]:
    """The key `model_proof`, for a true claim that is a Boolean law."""
    from setalg.subjects.proofs.model import model_proof

    reading = result.reading
    text = budget.attempt(lambda: model_proof(reading)) if reading and result.answer else None
    return {"model_proof": text} if text else {}


def _with_proof(result: Result, evaluator: Evaluator, claim: Claim, text: str) -> Result:
    """The result as if the claim had come with this proof, which can then be typeset."""
    _, (proof,) = cut_proofs(Source("model proof", text))
    return replace(result, proof=evaluator.review(replace(claim, proof=proof)))


class _Tally:
    """Reports each claim as it is settled. What goes wrong with one never stops the others."""

    def __init__(self, run: Run, explain: bool, latex: bool, model_proof: bool) -> None:
        self._run, self._explain, self._latex, self._model_proof = run, explain, latex, model_proof
        self._proofs: list[Status] = []
        """The status of each proof that is not accepted. A true claim may have one."""
        self._rows: list[dict[str, Any]] = []
        self._statuses: list[Status] = []
        self._facts: dict[Fact, None] = {}
        run.so_far(claims=self._rows)

    def opened(self, path: str, overrides: dict[str, str]) -> Evaluator:
        evaluator = Evaluator(open_document(path, overrides))
        scope = evaluator.scope
        scope.check()
        if not scope.document.claims:
            raise InputError(
                f"{path} has no claim",
                None,
                "Add a line such as `claim c in Alg(H)`, or use setalg classify.",
            )
        if not (self._run.json or self._latex):
            reading = read_as(evaluator.domain, evaluator.named("Hc"), inferred=scope.inferred)
            self._run.say("\n".join(filter(None, [path, reading])))
        return evaluator

    def judge(self, evaluator: Evaluator, claim: Claim, row: dict[str, Any]) -> None:
        try:
            with limited():
                result = evaluator.judge(claim)
                model = _model(result) if self._model_proof and not result.proof else {}
                argued = result
                if model and self._latex:
                    argued = _with_proof(result, evaluator, claim, model["model_proof"])
            status = {True: Status.ANSWERED, False: Status.FAILED, None: Status.UNDECIDED}[result.answer]
            details = "" if self._run.json or self._latex else self._details(result)
            written = {"latex": _as_latex(argued, status)} if self._latex else {}
        except Exception as error:
            self.failed(error, row)
            return
        self._facts.update(dict.fromkeys(result.facts))
        self._note(status, row | json_fields(result) | written | model)
        if result.proof and result.proof.faults:
            self._proofs.append(Status.UNDECIDED if result.proof.outcome == "undecided" else Status.FAILED)
            self._run.so_far(self._proofs[-1])
        details += "".join(f"\n{textwrap.indent(text, _INDENT)}" for text in model.values())
        self._run.say(
            written.get("latex") or f"  {_OUTCOMES[status]:11}{' '.join(claim.text.split())}{details}"
        )

    def failed(self, error: Exception, row: dict[str, Any]) -> None:
        if isinstance(error, BrokenPipeError):
            raise error
        status, message = diagnose(error)
        cause = {"reason": message} if status is Status.UNDECIDED else {"error": error_fields(error, message)}
        self._note(status, row | {"answer": None, "checked": False} | cause)
        if "claim" in row and not self._latex:
            self._run.say(f"  {_OUTCOMES[status]:11}{' '.join(row['claim'].split())}")
        self._run.warn(
            f"setalg: {message}" if row["file"] in message else f"setalg: {row['file']}: {message}"
        )

    def finish(self) -> Status:
        status = worst(self._statuses)
        answer = False if Status.FAILED in self._statuses else True if status is Status.ANSWERED else None
        checked = answer is not None and all(
            row["checked"] for row in self._rows if row["answer"] is not None
        )
        counts = [
            f"{self._statuses.count(one)} {word}" for one, word in _OUTCOMES.items() if one in self._statuses
        ]
        if faulty := len(self._proofs):
            counts.append(f"{plural(faulty, 'proof')} not accepted")
        text = ", ".join(counts) + (". Certificates checked." if checked else ".")
        fields = {"answer": answer, "checked": checked, "claims": self._rows}
        return self._run.finish(fields, text, list(self._facts), worst([status, *self._proofs]))

    def _note(self, status: Status, row: dict[str, Any]) -> None:
        self._statuses.append(status)
        self._rows.append(row)
        self._run.so_far(status)

    @untimed
    def _details(self, result: Result) -> str:
        indent, lines = _INDENT, []
        asked = result.reading
        if asked and any(isinstance(node, Bind) for node in walk(asked.expression)):
            lines.append(f"{indent}Read as  {typeset(asked).plain}")
        if result.answer is None:
            lines.append(f"{indent}{result.reason[:1].upper()}{result.reason[1:]}.")
        if self._explain or result.answer is not True:
            lines.append(style_of(result).page(grounds(result), indent))
        elif CONTRADICTORY in result.notes:
            lines.append(style_of(result).page([CONTRADICTORY], indent))
        if not is_checked(result) and (remark := seal(result)):
            lines.append(indent + remark)
        if result.proof:
            lines.append(style_of(result).page(result.proof.remarks, indent))
        return "".join(f"\n{line}" for line in lines if line)
