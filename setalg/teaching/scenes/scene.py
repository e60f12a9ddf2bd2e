"""What all scenes are made of."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from setalg.kernel.facts import Fact
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import TRUE
from setalg.kernel.rules.membership.trichotomy import Member
from setalg.kernel.values.domain import Domain, Subset
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.values.levels import level
from setalg.kernel.values.stump import Split
from setalg.kernel.values.tree import tests
from setalg.kernel.values.words import has_words
from setalg.language.printing import show
from setalg.render.pictures.sets.picture import is_plane
from setalg.render.pictures.sets.sketch import Row, Sketch, Tone
from setalg.render.pictures.shapes import Layout
from setalg.render.text import Text
from setalg.subjects.sets.decide import empty
from setalg.teaching.problem import NoPicture, Problem
from setalg.teaching.scenes.specimens import anchors, scattered, tidy

EFFORT = 3 * budget.SECOND
"""The work that a scene may spend on a question of its own."""


@dataclass(frozen=True)
class Frame:
    """One position of a slider: the value that it stands for, and what is then shown."""

    value: str
    remark: Text
    picture: Layout


@dataclass(frozen=True)
class Scene:
    """A picture with its caption. `facts` are those that were proved for it alone."""

    caption: Text
    picture: Layout
    frames: tuple[Frame, ...] = ()
    facts: tuple[Fact, ...] = ()


def short(subset: Subset) -> str:
    """A set for a label: a point of many coordinates is written as x."""
    return re.sub(r"^\{\(x_1, [^)]*\) :", "{x :", show(subset))


def labelled(name: str, subset: Subset, tone: Tone = Tone.MAIN) -> Row:
    """A row that gives both the set's name and what it is."""
    return Row(f"{name} = {short(tidy(subset))}", tidy(subset), tone)


def sketched(domain: Domain, title: str, rows: Sequence[Row]) -> Sketch:
    """The rows, with points from which to look for them."""
    if budget.attempt(lambda: empty(Subset(domain, TRUE)).answer, EFFORT):
        raise NoPicture("X is empty, so there is nothing to draw")
    if has_words(domain) and len(domain.axes) > 1:
        raise NoPicture("sets of tuples with a word in them are not drawn")
    subsets = [row.subset for row in rows if row.subset]
    return Sketch(
        domain, title, tuple(rows), anchors=(scattered if len(domain.axes) > 2 else anchors)(subsets)
    )


def room(domain: Domain) -> int:
    """How many sets one picture takes."""
    return 6 if is_plane(domain) else 9


def splits(problem: Problem) -> tuple[list[Split], Hypotheses | None]:
    """The tests of the classification's tree, and the class that their stumps refer to."""
    built = problem.findings.built if problem.verdict else None
    if built is None or not isinstance(built.statement, Member) or problem.findings.tree is None:
        return [], None
    return list(dict.fromkeys(tests(problem.findings.tree))), level(built.statement.family).hypotheses
