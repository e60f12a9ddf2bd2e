"""The files that the page offers."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, TypeAlias

from setalg.api.saving import to_json
from setalg.kernel.facts import Fact
from setalg.teaching.explorer.replies import File
from setalg.teaching.problem import Problem
from setalg.teaching.report.proof import proof
from setalg.teaching.report.writeup import write_up

Proved: TypeAlias = Sequence[tuple[int, Sequence[Fact]]]
"""The facts of each answer, with the number of its line."""


def _facts(proved: Proved) -> list[Fact]:
    return list(dict.fromkeys(fact for _, facts in proved for fact in facts))


def certificate(proved: Proved) -> File:
    """One certificate of all the answers."""
    return File(to_json(_facts(proved)))


def written(kind: Literal["report", "proof"], problem: Problem, name: str) -> File:
    """The report as a web page, or the proof in LaTeX."""
    if kind == "proof":
        return File(proof(write_up(problem, name)))
    # The report has pictures, which need NumPy.
    from setalg.teaching.report.page import page

    return File(page(write_up(problem, name), problem))
