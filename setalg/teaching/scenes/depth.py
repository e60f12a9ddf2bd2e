"""Depth against ε, and the best tree for each ε."""

from __future__ import annotations

import math
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import partial

from setalg.errors import Undecided
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import differ
from setalg.kernel.values.distribution import Distribution, listed
from setalg.kernel.values.domain import Point, Subset, listing
from setalg.language.printing import show
from setalg.render.pictures.depths import depth_picture
from setalg.render.pictures.sets.picture import sets_picture
from setalg.render.pictures.sets.sketch import Row, Tone
from setalg.render.text import say
from setalg.solve.verdict import Verdict
from setalg.subjects.loss.decide import tree_among
from setalg.subjects.loss.depth import approximate_depth
from setalg.subjects.loss.weighted_points import formula_of
from setalg.subjects.membership.explain.classification import Findings
from setalg.teaching.problem import NoPicture, Problem
from setalg.teaching.scenes.scene import Frame, Scene, labelled, sketched
from setalg.teaching.scenes.specimens import first_points, tidy
from setalg.teaching.scenes.witnesses import witness

_ERRORS = tuple(Fraction(text) for text in ("1/2", "2/5", "3/10", "1/5", "1/10", "1/20", "1/100"))
_SIZES = (2, 4, 8)
_LABEL = 36
_EFFORT = budget.SECOND


def _balanced(concept: Subset, inside: list[Point], outside: list[Point]) -> Distribution:
    """Equal mass on the two sides, spread evenly over each."""
    sides = [side for side in (inside, outside) if side]
    masses = [
        (point, Fraction(times, len(side) * len(sides)))
        for side in sides
        for point, times in Counter(side).items()
    ]
    return listed(concept.domain, masses)


def _on_witnesses(found: Findings) -> tuple[dict[Distribution, str], str]:
    """In cases 1 and 2: distributions on ever more pairs, each with its label, and what they show."""
    chosen = dict[Distribution, str]()
    for size in _SIZES:
        if pairs := (pairs_found := witness(found, size, closeness=2000)).pairs:
            label = f"{len(pairs)} pair{'s' * (len(pairs) > 1)} of witnesses"
            chosen.setdefault(_balanced(found.concept, [a for a, _ in pairs], [b for _, b in pairs]), label)
    if pairs_found.is_one_pair:
        return chosen, "Half of the mass lies on each witness, so no tree of any depth errs less than $½$."
    ending = (
        "No depth is enough for all numbers of pairs."
        if found.case == 2
        else "The distribution that defeats every tree is not among these: it is spread over a continuum of pairs."
    )
    return chosen, f"The mass lies evenly on a few pairs of witnesses. {ending}"


def _on_first_points(found: Findings) -> tuple[dict[Distribution, str], str]:
    """In case 3: distributions on ever more points of both sides."""
    concept, chosen = found.concept, dict[Distribution, str]()
    sides = [
        first_points(Subset(concept.domain, side), _SIZES[-1]) for side in (concept.inside, concept.outside)
    ]
    for size in _SIZES if all(sides) else ():
        inside, outside = (side[:size] for side in sides)
        label = f"{len(inside)} point{'s' * (len(inside) != 1)} in c, {len(outside)} outside"
        chosen.setdefault(_balanced(concept, inside, outside), label)
    return chosen, (
        "Half of the mass lies evenly on a few points of $c$, and half on a few points outside it. "
        "However many points there are, the depth stays bounded."
    )


def _distributions(problem: Problem) -> tuple[dict[str, Distribution], str]:
    """The document's distributions, or else some that show the case, by their labels; and a word on them."""
    found = problem.findings
    own = [pair for pair in problem.named(Distribution).items() if pair[1].domain == found.concept.domain]
    if own or found.case is None:
        return {
            name + f" = {show(one)}" * (len(show(one)) <= _LABEL): one for name, one in own[: len(_SIZES)]
        }, ""
    chosen, words = (_on_first_points if found.case == 3 else _on_witnesses)(found)
    return {label: distribution for distribution, label in chosen.items()}, words


def _curve(found: Findings, distribution: Distribution) -> dict[Fraction, Verdict[int | float]]:
    """The depth for each error in turn, until one takes too much work."""
    curve = {}
    for error in _ERRORS:
        with budget.allowance(_EFFORT):
            verdict = approximate_depth(found.concept, found.hypotheses, error, distribution)
        if verdict.answer is None:
            budget.spend()
            break
        curve[error] = verdict
    return curve


def depth_scene(problem: Problem) -> Scene:
    """depth(ε | P) for the document's distributions, or else for some that show the case."""
    found = problem.findings
    distributions, words = _distributions(problem)
    if not distributions:
        raise NoPicture("there is no distribution to measure the error by", None, "Define one, as P.")
    curves = {label: curve for label, one in distributions.items() if (curve := _curve(found, one))}
    if not curves:
        raise Undecided("no depth was found within the limit of work")
    verdicts = [verdict for curve in curves.values() for verdict in curve.values()]
    caption = f"The least depth of a tree over $H$ that errs with probability at most $ε$. {words}".strip()
    if any(len(curve) < len(_ERRORS) for curve in curves.values()):
        caption += " Depths that took too much work are left out."
    if any(verdict.reason for verdict in verdicts):
        caption += " Some of the depths have no full certificate."
    depths = {label: {error: v.value for error, v in curve.items()} for label, curve in curves.items()}
    label, last = list(curves.items())[-1]
    return Scene(
        say(caption),
        partial(depth_picture, depths, found.depth),
        _frames(found.concept, label, distributions[label], last),
        tuple(fact for verdict in verdicts for fact in verdict.facts),
    )


def _frames(
    concept: Subset, label: str, distribution: Distribution, curve: dict[Fraction, Verdict[int | float]]
) -> tuple[Frame, ...]:
    """For each error that a tree reaches: the set that a shallowest such tree labels 1, and where it errs."""
    domain, guesses = concept.domain, {}
    for error, verdict in curve.items():
        if verdict.answer != math.inf and (tree := tree_among(verdict.facts)) is not None:
            guesses[error] = tidy(Subset(domain, formula_of(tree)))
    rows = [labelled("c", concept)]
    if not distribution.series:
        rows.append(Row("where the mass lies", listing(domain, (point for point, _ in distribution.masses))))
    sketch = sketched(domain, "", rows)
    sketch = replace(sketch, offstage=(*sketch.subsets, *guesses.values()))
    about = "The distribution: {label}. A wrong answer counts only where mass lies."
    frames = []
    for error, guess in guesses.items():
        wrong = tidy(Subset(domain, differ(guess.formula, concept.formula)))
        whole = (*rows, Row("the tree says 1", guess, Tone.RESULT), Row("it is wrong", wrong, Tone.ERROR))
        depth = curve[error].answer
        shown = replace(sketch, title=f"A tree of depth {depth} with an error of at most {error}", rows=whole)
        remark = say("The least depth is {depth}. " + about, depth=depth, label=label)
        frames.append(Frame(f"ε = {error}", remark, partial(sets_picture, shown)))
    return tuple(frames) if len(frames) > 1 else ()
