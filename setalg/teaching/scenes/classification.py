"""What a classification found: the tree, and the place of the concept among the families."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from setalg.kernel.facts import Fact
from setalg.kernel.logic import budget
from setalg.kernel.values.family import Closure
from setalg.kernel.values.tree import map_tests
from setalg.render.pictures.families import FAMILIES, families_picture, places
from setalg.render.pictures.tree import tree_picture
from setalg.render.text import say
from setalg.subjects.membership.decide import member
from setalg.subjects.membership.explain.stumps import drawing
from setalg.teaching.problem import NoPicture, Problem, membership_words
from setalg.teaching.scenes.scene import EFFORT, Scene, splits


def tree_scene(problem: Problem) -> Scene:
    """The tree of the classification."""
    found, hypotheses = problem.findings, splits(problem)[1]
    if found.tree is None or hypotheses is None:
        why = {3: "no tree was built", None: "the case is undecided"}
        raise NoPicture(f"there is no tree to draw: {why.get(found.case, f'c is in case {found.case}')}")
    plain = replace(problem.style, names={}).render
    words = map_tests(drawing(found.tree, hypotheses).tree, lambda t: (plain(t[0]), plain(t[1] or say(""))))
    caption = "Start at the top, and follow the answers for a point. The leaf says whether it is in $c$."
    return Scene(
        say(caption + " No shallower tree does this." * (found.least and bool(found.depth))),
        partial(tree_picture, words, f"A tree of depth {found.depth} that equals c"),
    )


def families_scene(problem: Problem) -> Scene:
    """Where c lies among H, clos(H), Alg(H), Alg(clos(H)) and σ(H)."""
    found, facts = problem.findings, list[Fact]()
    known = {name.replace("sigma", "σ"): answer for name, answer in found.member.items()}
    for name, family, above in (
        ("clos(H)", Closure(found.hypotheses), ["Alg(clos(H))"]),
        ("H", found.hypotheses, ["Alg(H)", "clos(H)"]),
    ):
        if any(known[larger] is False for larger in above):
            known[name] = False
        else:
            with budget.allowance(EFFORT):
                verdict = member(found.concept, family, minimise=False)
            known[name] = verdict.answer
            facts += verdict.facts
    if not places(known):
        raise NoPicture("on this uncountable domain the families are not nested")
    caption = say("{all}.", all=[membership_words(name, known[name]) for name in reversed(FAMILIES)])
    title = f"Where c lies: {'the case is undecided' if found.case is None else f'case {found.case}'}"
    figure = partial(families_picture, known, title, countable=found.concept.domain.countable)
    return Scene(caption, figure, facts=tuple(facts))
