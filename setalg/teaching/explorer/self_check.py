"""A student's answers in the editor, marked against a sheet as `setalg mark` would mark them."""

from __future__ import annotations

import functools

from setalg import limits
from setalg.errors import InputError
from setalg.language.documents import read_document
from setalg.language.proofs.blocks import ProofText
from setalg.language.source import source_of
from setalg.teaching.explorer.explanations import steps_of
from setalg.teaching.explorer.passages import passages_of
from setalg.teaching.explorer.replies import Answer, Row, Status, paragraph, shortened
from setalg.teaching.homework.marking import Marker, Outcome
from setalg.teaching.homework.sheet import is_blank, read_sheet
from setalg.teaching.homework.submission import read_submission

_STATUSES: dict[Outcome, Status] = {
    Outcome.CORRECT: "yes",
    Outcome.WRONG: "no",
    Outcome.REPEAT: "no",
    Outcome.INVALID: "mistake",
    Outcome.MISSING: "waiting",
    Outcome.UNDECIDED: "undecided",
}


@functools.lru_cache(maxsize=1)
def _marker(sheet: str) -> Marker:
    return Marker(read_sheet(read_document(sheet, "the sheet"), limits.SECONDS))


def answer_form(sheet: str) -> str:
    """The sheet without what may give the answers away: its claims about blanks, and its proofs of claims.

    >>> answer_form("X = N\\nS = answer(set)\\nclaim S == {1}\\n")
    'X = N\\nS = answer(set)\\n'
    """
    sheet = source_of(sheet, "the sheet").text
    lines, document = sheet.split("\n"), read_document(sheet, "the sheet")
    if not (blanks := {name for name, one in document.definitions.items() if is_blank(one)}):
        raise InputError("this is no sheet, as it has no line such as `S = answer(set)`")
    for claim in reversed(document.claims):
        if claim.proof and not claim.name:
            del lines[claim.proof.place.line - 1 : claim.proof.closing.line]
        if blanks.isdisjoint(claim.node.free):
            continue
        start = claim.place.line - 1
        before = lines[start][: claim.place.column - 1].rpartition("claim")[0].rstrip("; ")
        ending = lines[start + claim.text.count("\n")]
        after = ending.rpartition(claim.text.rpartition("\n")[2])[2].partition("#")[0].strip("; .")
        kept = "; ".join(filter(None, [before, after]))
        lines[start : start + claim.text.count("\n") + 1] = [kept] if kept else []
    return "\n".join(lines)


class SelfCheck:
    """One version of the answers. There is a row for each question, and one for each remark on the rest."""

    is_sheet = False

    def __init__(self, text: str, sheet: str) -> None:
        self._marker = _marker(sheet)
        self._names = list(self._marker.sheet.questions)
        self._submission = read_submission(text, self._marker.sheet)
        self._passages, self._end = passages_of(text).passages, text.count("\n") + 1

    def rows(self) -> list[Row]:
        """A question that has no line stands at the end."""
        rows = []
        for name in self._names:
            own = next((passage for passage in self._passages if name in passage.defined), None)
            first, last = (own.first, own.last) if own else (self._end, self._end)
            beside = last
            if isinstance(proof := self._submission.proofs.get(name), ProofText):
                beside, last = proof.place.line, proof.closing.line
                first = min(first, beside)
            rows.append(Row(first, last, beside, own.statements if own else name))
        remarks = (Answer("waiting", shortened(note), paragraph(note)) for note in self._submission.notes)
        return rows + [Row(self._end, self._end, self._end, "", remark) for remark in remarks]

    def answer(self, row: int) -> Answer:
        """The mark for one question, with its reason."""
        name = self._names[row]
        mark = self._marker.mark(name, self._submission)
        words = f"{name} is not answered yet" if mark.outcome is Outcome.MISSING else mark.outcome.value
        status = _STATUSES[mark.outcome]
        parts = [paragraph(words, f"headline {status}"), *map(paragraph, mark.remark.split("\n"))]
        parts.append(paragraph("Certificate checked." * mark.checked, "seal"))
        brief = shortened(f"{words}. {mark.remark}" if mark.remark and not mark.review else words)
        steps = steps_of(mark.review) if mark.review else ()
        return Answer(status, brief, "".join(parts), steps=steps, facts=mark.facts)
