"""Figure 1 of "A Theory of Interpretable Approximations": the three problems are solved afresh and drawn."""

from __future__ import annotations

from functools import partial

from setalg.api.evaluator import Evaluator
from setalg.errors import Undecided
from setalg.kernel.facts import Fact
from setalg.kernel.values.distribution import Distribution
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.family import Algebra
from setalg.kernel.values.stump import Split
from setalg.kernel.values.tree import Tree
from setalg.language.documents import read_document
from setalg.render.pictures.disc import DiscProblem, disc_picture
from setalg.render.pictures.families import CASES
from setalg.render.text import say
from setalg.subjects.loss.decide import least_error, tree_among
from setalg.subjects.loss.weighted_points import formula_of
from setalg.teaching.problem import Problem
from setalg.teaching.scenes.scene import Scene
from setalg.teaching.scenes.witnesses import witness

_DISC = "c = {(x, y) : x^2 + y^2 <= 1}"
_HALF_PLANES = "H = { {(x, y) : a*x + b*y <= d} : a, b, d in R }"
_LEVEL = """X = R^2; H = { {(x, y) : y <= d} : d in R }
P = uniform({(0, 1), (0, -1), (0, 0), (0, 101/100), (0, -101/100)})"""
_MARGIN = "X = {(x, y) in R^2 : x^2 + y^2 <= 1 or x^2 + y^2 > (5/4)^2}"


def _posed(*lines: str) -> Problem:
    return Problem(Evaluator(read_document("\n".join([_DISC, *lines]))))


def _panel(title: str, problem: Problem, tree: Tree[Split] | None) -> DiscProblem:
    found = problem.findings
    if found.case is None or tree is None:
        raise Undecided(f"the problem of {title} was not solved")
    domain = found.concept.domain
    return DiscProblem(
        title,
        f"Case {found.case}: {CASES[found.case]}",
        found.concept,
        Subset(domain, formula_of(tree)),
        witness(found, 3, closeness=14).pairs,
    )


def disc_scene(_: Problem) -> Scene:
    """The disc by horizontal half-planes, by all half-planes, and by these when it has a margin."""
    level, free, margin = _posed(_LEVEL), _posed("X = R^2", _HALF_PLANES), _posed(_MARGIN, _HALF_PLANES)
    found = level.findings
    band = least_error(found.concept, Algebra(found.hypotheses, 2), level.named(Distribution)["P"])
    panels = [
        _panel("(a) horizontal half-planes", level, tree_among(band.facts)),
        _panel("(b) all half-planes", free, margin.findings.tree),
        _panel("(c) half-planes, with a margin", margin, margin.findings.tree),
    ]
    facts: list[Fact] = [
        fact for problem in (level, free, margin) for fact in problem.findings.proved.values()
    ]
    caption = say(
        "The unit disc and half-planes. In (a) no tree tells the two witnesses apart. In (c) the margin is "
        "$¼$, and a polygon within it makes no error. In (b) the same tree is put to work on the whole plane."
    )
    return Scene(caption, partial(disc_picture, panels), facts=tuple(facts))
