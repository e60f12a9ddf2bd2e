"""`setalg report`."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import Any

import click

from setalg import limits
from setalg.api.answers import is_checked, json_fields
from setalg.api.evaluator import Evaluator
from setalg.api.files import check_writable, write_whole
from setalg.api.wrapping import limited, untimed
from setalg.cli.options import problem, running
from setalg.cli.run import Run, Status, worst
from setalg.errors import InputError, import_extra
from setalg.language.documents import Document
from setalg.render.pictures.figures import FORMATS, figure_of, rendered
from setalg.render.pictures.shapes import WIDE
from setalg.render.pictures.svg import svg_file
from setalg.render.text import plural
from setalg.teaching.drawing import SCENES, check_picture
from setalg.teaching.problem import Problem
from setalg.teaching.report.article import article
from setalg.teaching.report.page import page
from setalg.teaching.report.writeup import WriteUp, write_up

_STATUSES = {"proved": Status.ANSWERED, "refuted": Status.FAILED, "undecided": Status.UNDECIDED}
_WRITING = 3.0
"""The seconds past the time limit in which what was found is still written."""


@click.command("report", epilog=f"Without --timeout, each claim and picture has {limits.SECONDS:g} seconds.")
@problem
@click.option("-o", "--output", required=True, metavar="PATH", help="A .html, .tex, .svg, .png or .pdf file.")
@click.option(
    "--picture",
    "pictures",
    multiple=True,
    metavar="NAME",
    help=f"One of {', '.join(SCENES)}. A page takes several, and has all that apply by default.",
)
@running(seconds=None)
def command(document: Document, output: str, pictures: tuple[str, ...], run: Run) -> Status:
    """Write a problem up as a page (.html), a proof (.tex) or one picture (.svg, .png, .pdf).

    The file's comments are the prose. A page is one file that works offline.
    """
    kind = _checked_kind(document, output, pictures)
    run.grace = _WRITING
    posed = Problem(Evaluator(document))
    if kind in FORMATS:
        with limited():
            scene = SCENES[pictures[0] if pictures else "sets"](posed)
            picture = scene.picture(WIDE)
            write_whole(output, svg_file(picture) if kind == "svg" else rendered(figure_of(picture), kind))
        facts = (*scene.facts, *posed.classification_facts)
        return run.finish(
            {"answer": True, "checked": bool(facts), "output": output}, f"Wrote {output}.", facts
        )
    written = write_up(posed, _untitled(document))
    write_whole(output, untimed(article)(written) if kind == "tex" else page(written, posed, pictures))
    return _finished(written, output, run)


def _sources(document: Document) -> list[str]:
    return [entry.place.source for entry in document.entries if os.path.isfile(entry.place.source)]


def _checked_kind(document: Document, output: str, pictures: Sequence[str]) -> str:
    """The format of the output. Whatever would fail after the work is refused before it."""
    kind = os.path.splitext(output)[1][1:].lower()
    if kind not in ("html", "htm", "tex", *FORMATS):
        raise InputError(
            f"cannot tell the format of {output}", hint="End the name with .html, .tex, .svg, .png or .pdf."
        )
    check_writable(output)
    if len(pictures) > (0 if kind == "tex" else 1 if kind in FORMATS else len(pictures)):
        raise InputError(
            f"a .{kind} file holds {'no' if kind == 'tex' else 'one'} picture",
            hint="Write each picture to a file of its own.",
        )
    if kind in ("png", "pdf"):
        import_extra("matplotlib.figure", "plot")
    for name in pictures:
        check_picture(name)
    if not document.entries and tuple(pictures) != ("figure-1",):
        raise InputError("there is no problem to report on", hint="Give a FILE, or -X, -H and -c.")
    return kind


def _untitled(document: Document) -> str:
    names = [os.path.splitext(os.path.basename(path))[0] for path in _sources(document)[:1]]
    return names[0] if names else "A problem"


def _finished(written: WriteUp, output: str, run: Run) -> Status:
    """The status is that of the claims and their proofs; without any, that of the classification."""
    claims, found = written.claims, written.classified
    outcomes = [judged.outcome for judged in claims]
    status = worst(_STATUSES[outcome] for outcome in outcomes)
    if not claims and found and found.case is None:
        status = Status.UNDECIDED
    facts = [*(fact for judged in claims for fact in judged.result.facts), *(found.facts if found else ())]
    answer = {Status.ANSWERED: True, Status.FAILED: False}.get(status)
    decided = [judged.result for judged in claims if judged.result.answer is not None]
    fields: dict[str, Any] = {
        "answer": answer,
        "checked": answer is not None and bool(facts) and all(map(is_checked, decided)),
        "output": output,
        "claims": [
            {"line": j.claim.place.line, "claim": j.claim.text, **json_fields(j.result)} for j in claims
        ],
    }
    counts = [f"{outcomes.count(outcome)} {outcome}" for outcome in _STATUSES if outcome in outcomes]
    reviews = filter(None, (judged.result.proof for judged in claims))
    if faulty := [_STATUSES.get(review.outcome, Status.FAILED) for review in reviews if review.faults]:
        counts.append(f"{plural(len(faulty), 'proof')} not accepted")
    counts += ["the case is undecided" if found.case is None else f"case {found.case}"] if found else []
    text = f"Wrote {output}" + (f": {', '.join(counts)}." if counts else ".")
    return run.finish(fields, text, list(dict.fromkeys(facts)), worst([status, *faulty]))
