"""A verdict as the page shows it: a few words beside its line, and its reason and its reading in HTML."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from setalg.api.answers import Result, grounds, headline, seal, style_of
from setalg.errors import InputError
from setalg.kernel.reading.nodes import Expression, Reading
from setalg.language.printing.readings import show_declarations, show_expression, show_reading
from setalg.render.mathml import formula
from setalg.render.pictures.families import CASES
from setalg.render.read_as import definitions
from setalg.render.text import Style
from setalg.subjects.explanation import CONTRADICTORY
from setalg.subjects.proofs.review import Finding, Outcome, Review
from setalg.teaching.explorer.replies import Answer, Status, Step, mistake, paragraph, shortened
from setalg.teaching.report import markup
from setalg.teaching.report.proofs import as_html
from setalg.teaching.report.writeup import Classified

_FAULTS: dict[str, tuple[Status, str]] = {
    "false step": ("no", "has a false step"),
    "gap": ("undecided", "has a gap"),
    "unfinished": ("undecided", "is unfinished"),
    "undecided": ("undecided", "could not be checked"),
}
_LONGEST = 3000
"""The most characters of LaTeX that are typeset as one line of a reading."""


def read_as(reading: Reading | None, *, has_domain: bool, asked: bool = True) -> str:
    """The definitions and declarations that a line uses, and then what it has `asked`."""
    if reading is None:
        return ""
    lines = [*definitions(reading, latex=True), *show_declarations(reading, True)]
    lines += [show_reading(reading, True)] * asked
    shown = (formula(line) if len(line) <= _LONGEST else "(too long to show)" for line in lines)
    remarks = ["ℕ starts at 0."] * any("\\mathbb{N}" in line for line in lines)
    if not has_domain and lines and lines[0].startswith("X ="):
        remarks.append("X was inferred, as it is not given.")
    body = "".join(f"<div>{line}</div>" for line in shown) + paragraph(" ".join(remarks), "aside")
    return f'<div class="reading"><h3>Read as</h3>{body}</div>'


def explained(result: Result, reading: str, *, claimed: bool) -> Answer:
    """The answer to a question, or the verdict on a claim."""
    words = headline(result)
    status: Status = "undecided" if result.answer is None else "value"
    if isinstance(result.answer, bool):
        status = "yes" if result.answer else "no"
        words = ("proved" if result.answer else "refuted") if claimed else words
    parts = [
        paragraph(words, "" if result.answer is None else f"headline {status}"),
        markup.blocks(grounds(result), style_of(result)),
        paragraph(seal(result), "seal"),
        reading,
    ]
    brief = "undecided" if result.answer is None else shortened(words)
    brief += ", as the assumptions contradict each other" * (CONTRADICTORY in result.notes)
    answer = Answer(status, brief, "".join(parts), facts=result.facts)
    return _with_proof(answer, result.proof, reading) if result.proof else answer


def _with_proof(truth: Answer, review: Review, reading: str) -> Answer:
    """A claim with a proof counts as proved only if that proof is accepted."""
    remarks = markup.blocks(review.remarks, Style())
    answer = replace(truth, steps=steps_of(review))
    if review.outcome == "accepted":
        parts = [
            paragraph("proved", "headline yes"),
            remarks,
            as_html(review),
            paragraph("Certificate checked.", "seal"),
        ]
        return replace(answer, html="".join(parts) + reading)
    if truth.status == "no":
        return replace(answer, html=truth.html + remarks)
    words = (
        f"{'true, but' if truth.status == 'yes' else 'undecided, and'} the proof {_FAULTS[review.outcome][1]}"
    )
    html = paragraph(words, "headline") + remarks + reading
    return replace(answer, status=_FAULTS[review.outcome][0], brief=words, html=html)


def broken_off(review: Review, error: InputError) -> Answer:
    """The mistake in a line of a proof, with the `review` of the lines above it."""
    made = tuple(one for one in review.findings if one.outcome is not Outcome.UNFINISHED)
    answer = mistake(error)
    left = _left_to_show(made[-1].goal) if made else ""
    return replace(answer, html=answer.html + left, steps=steps_of(replace(review, findings=made)))


def _left_to_show(goal: Expression | None) -> str:
    if goal is None:
        return ""
    return f'<div class="reading"><h3>Left to show</h3>{formula(show_expression(goal, True))}</div>'


def steps_of(review: Review) -> tuple[Step, ...]:
    """What stands beside each line of a proof."""
    lines = groupby(sorted(review.findings, key=lambda one: one.line), lambda one: one.line)
    return tuple(_step(line, list(found), review) for line, found in lines)


def _step(line: int, findings: Sequence[Finding], review: Review) -> Step:
    """The first fault of a line, or else what is left to show after it."""
    goal, parts = findings[-1].goal, []
    for finding in findings:
        status = _FAULTS[finding.outcome][0] if finding.outcome in _FAULTS else "yes"
        parts += [
            paragraph(f"{finding.outcome}: {finding.text}".strip(": "), f"headline {status}"),
            paragraph(finding.message),
        ]
    parts.append(_left_to_show(goal))
    if fault := next((one for one in findings if one.outcome in _FAULTS), None):
        left = fault.outcome == "unfinished" and review.left
        brief = (
            f"left to show: {', '.join(left)}" if left else f"{fault.outcome}: {fault.text or fault.message}"
        )
        return Step(line, _FAULTS[fault.outcome][0], shortened(brief), "".join(parts))
    brief = "accepted" if goal is None else f"to show: {show_expression(goal)}"
    return Step(line, "yes", shortened(brief), "".join(parts))


def classification(found: Classified, reading: str) -> Answer:
    """The case of c."""
    html = markup.classification(found, link=False) + reading
    if found.case is None:
        return Answer("undecided", "the case is undecided", html, facts=found.facts)
    return Answer("value", f"case {found.case}: {CASES[found.case]}", html, facts=found.facts)
