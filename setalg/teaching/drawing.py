"""The pictures of a problem, by name."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from setalg.api.questions import evaluator_for
from setalg.api.wrapping import limited
from setalg.errors import InputError, import_extra
from setalg.language.syntax import nearest
from setalg.render.pictures.figures import figure_of
from setalg.render.pictures.shapes import WIDE
from setalg.teaching.problem import Problem
from setalg.teaching.scenes.classification import families_scene, tree_scene
from setalg.teaching.scenes.depth import depth_scene
from setalg.teaching.scenes.disc import disc_scene
from setalg.teaching.scenes.limits import limit_scene
from setalg.teaching.scenes.scene import Scene
from setalg.teaching.scenes.sets import atoms_scene, sets_scene
from setalg.teaching.scenes.shattering import shattered_scene
from setalg.teaching.scenes.venn import laws_of, venn_scene

if TYPE_CHECKING:
    from matplotlib.figure import Figure

SCENES: dict[str, Callable[[Problem], Scene]] = {
    "sets": sets_scene,
    "families": families_scene,
    "tree": tree_scene,
    "limit": limit_scene,
    "atoms": atoms_scene,
    "shattered": shattered_scene,
    "depth": depth_scene,
    "venn": venn_scene,
    "figure-1": disc_scene,
}
HEADINGS = {
    "sets": "The sets",
    "families": "The families",
    "tree": "The tree",
    "limit": "A limit",
    "atoms": "The atoms",
    "shattered": "A shattered set",
    "depth": "Depth against ε",
    "venn": "The Venn diagram",
    "figure-1": "The disc and half-planes",
}
OWN_SCENES = tuple(name for name in SCENES if name != "figure-1")
"""The pictures that show the user's problem."""


def fitting_scenes(problem: Problem, questions: str) -> list[str]:
    """The pictures worth trying beside some questions. Shattering goes with VC theory, and atoms with the rest."""
    vc = re.search(r"\b(VC|shatters|growth|traces)\b", questions) is not None
    atoms = not vc or problem.concept is not None or "atoms" in questions
    return [
        name
        for name in OWN_SCENES
        if {"shattered": vc, "atoms": atoms, "venn": bool(laws_of(problem))}.get(name, True)
    ]


def check_picture(picture: object) -> None:
    """Refuse an unknown name before any work."""
    if not isinstance(picture, str) or picture not in SCENES:
        hint = nearest(str(picture), list(SCENES)) or f"The pictures are {', '.join(SCENES)}."
        raise InputError(f"there is no picture {picture!r}", None, hint)


def draw(picture: str, source: str | os.PathLike[str] | None = None, /, **definitions: Any) -> Figure:
    """A picture of a problem, as a matplotlib figure that shows itself in a notebook.

    `picture` is "sets", "families", "tree", "limit", "atoms", "shattered", "depth", "venn" or "figure-1".
    The problem is a path or the text of a file, or definitions, or both.

    >>> import io
    >>> draw("limit", X="N", H="{ {1..n} : n >= 1 }", c={0}).savefig(io.BytesIO(), format="svg")
    """
    check_picture(picture)
    import_extra("matplotlib.figure", "plot")
    with limited():
        given = tuple(name for name, item in definitions.items() if not isinstance(item, str) and name != "X")
        return figure_of(SCENES[picture](Problem(evaluator_for(source, definitions), given)).picture(WIDE))
