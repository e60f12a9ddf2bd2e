"""The files that the page offers."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Literal, TypeAlias

from setalg.api.checking import lean_text
from setalg.api.saving import to_json
from setalg.api.wrapping import limited
from setalg.errors import InputError, Undecided
from setalg.kernel.facts import Fact
from setalg.teaching.explorer.replies import File
from setalg.teaching.problem import Problem
from setalg.teaching.report.article import article
from setalg.teaching.report.writeup import write_up

Proved: TypeAlias = Sequence[tuple[int, Sequence[Fact]]]
"""The facts of each answer, with the number of its line."""


def _facts(proved: Proved) -> list[Fact]:
    return list(dict.fromkeys(fact for _, facts in proved for fact in facts))


def certificate(proved: Proved) -> File:
    """One certificate of all the answers."""
    return File(to_json(_facts(proved)))


def lean(proved: Proved) -> File:
    """One Lean file of the answers. Those with a step that cannot be exported are left out, and named."""
    if isinstance(text := _in_lean(proved), str):
        return File(text)
    tried = [(one, _in_lean([one])) for one in proved] if proved[1:] else [(proved[0], text)]
    kept = [one for one, outcome in tried if isinstance(outcome, str)]
    refused = {line: why for (line, _), why in tried if not isinstance(why, str)}
    if not kept:
        raise InputError(f"there is no Lean proof {_of_lines(refused)}")
    if not refused or not isinstance(text := _in_lean(kept), str):
        raise InputError(
            f"the answers do not go into one file, as {text}.", None, "Download them one by one."
        )
    remark = f"The Lean file has no proof {_of_lines(refused)}"
    return File(f"-- {' '.join(remark.split())}\n{text}", remark)


def _of_lines(refused: Mapping[int, object]) -> str:
    first, *others = refused
    if not others:
        return f"of line {first}, as {refused[first]}."
    return f"of lines {', '.join(map(str, refused))}. For line {first}, {refused[first]}."


def _in_lean(proved: Proved) -> str | Undecided:
    try:
        with limited():
            return lean_text(_facts(proved))
    except Undecided as error:
        return error


def written(kind: Literal["report", "proof"], problem: Problem, name: str) -> File:
    """The report as a web page, or the proof in LaTeX."""
    if kind == "proof":
        return File(article(write_up(problem, name)))
    # The report has pictures, which need NumPy.
    from setalg.teaching.report.page import page

    return File(page(write_up(problem, name), problem))
