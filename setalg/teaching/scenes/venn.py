"""The Venn diagrams of the two sides of a Boolean law."""

from __future__ import annotations

import contextlib
from functools import partial

from setalg.errors import InputError, Undecided
from setalg.language.printing.readings import show_expression
from setalg.render.pictures.venn import MOST_SETS, Venn, venn_picture
from setalg.render.text import say
from setalg.subjects.general.explain.remarks import just_if
from setalg.subjects.general.laws import Law, as_law, exact_condition
from setalg.teaching.problem import NoPicture, Problem
from setalg.teaching.scenes.scene import Scene


def laws_of(problem: Problem) -> list[Law]:
    """The claims that are laws in few enough sets to be drawn."""
    scope, laws = problem.evaluator.scope, []
    for node in [problem.focus] if problem.focus else [claim.node for claim in scope.document.claims]:
        with contextlib.suppress(InputError, Undecided):
            laws.append(as_law(scope.reading(node)))
    return [law for law in laws if law and len(law.sets) <= MOST_SETS]


def venn_scene(problem: Problem) -> Scene:
    """The first law that fails, or else the first law."""
    if not (laws := laws_of(problem)):
        hint = "Claim one, as in `let X be a set; let A, B subset X; claim (A ∪ B)^c == A^c ∩ B^c`."
        raise NoPicture(f"there is no equation or inclusion in up to {MOST_SETS} arbitrary sets", None, hint)
    law = next((law for law in laws if law.failing), laws[0])
    venn = Venn(
        [show_expression(one) for one in law.sets],
        show_expression(law.whole) if law.whole else "",
        [(show_expression(side), regions) for side, regions in zip(law.sides, law.regions, strict=True)],
        law.failing,
        2**2 ** len(law.sets) - 1 & ~law.possible,
    )
    if law.failing:
        remark = just_if(exact_condition(law), assuming=bool(law.hypotheses))
        caption = say("The two sides. The law needs the hatched regions to be empty. {remark}", remark=remark)
    else:
        caption = say("The two sides. No region holds a point that would refute the law.")
    return Scene(caption, partial(venn_picture, venn))
