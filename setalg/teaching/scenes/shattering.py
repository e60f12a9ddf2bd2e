"""A shattered set, with a hypothesis for each of its labellings."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import combinations, product

from setalg.errors import Undecided
from setalg.kernel.facts import prove, steps
from setalg.kernel.logic import budget
from setalg.kernel.logic.terms import Sort, term
from setalg.kernel.rules.vc.shattering import EveryLabelling, Shatters
from setalg.kernel.values.domain import Point, Subset, listing
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.values.stump import Stump
from setalg.render.pictures.sets.picture import sets_picture
from setalg.render.pictures.sets.rulers import rational
from setalg.render.pictures.sets.sketch import Row, Sketch
from setalg.render.text import Spelled, say
from setalg.subjects.vc.decide import vc_dimension
from setalg.subjects.vc.labellings import Labeller
from setalg.teaching.problem import NoPicture, Problem
from setalg.teaching.scenes.scene import EFFORT, Scene, short
from setalg.teaching.scenes.specimens import tidy

_MOST_POINTS = 4


def shattered_scene(problem: Problem) -> Scene:
    """A largest set that H, or the first class, shatters; or four points of it."""
    name, hypotheses = problem.main_class("to shatter points")
    with budget.allowance(EFFORT):
        verdict = vc_dimension(hypotheses)
    statements = (fact.statement for fact in steps(*verdict.facts))
    known = [
        s.points for s in statements if isinstance(s, Shatters) and s.holds and s.hypotheses == hypotheses
    ]
    if not (points := max(known, key=len, default=())[:_MOST_POINTS]):
        raise NoPicture(f"no set that {name} shatters was found to draw")
    try:
        with budget.allowance(2 * EFFORT):
            stumps = _labelling_stumps(hypotheses, points)
    except Undecided as error:
        budget.spend()
        raise NoPicture(f"the labellings are not drawn, as {error}") from None
    fact = prove(Shatters(hypotheses, points, True), EveryLabelling(stumps))

    domain, rows = hypotheses.domain, []
    for labelling in sorted(range(len(stumps)), key=int.bit_count):
        member = tidy(Subset(domain, stumps[labelling].body(hypotheses)))
        rows.append(Row(short(member), member))
    count = f"{len(points)} point{'s' * (len(points) > 1)}"
    sketch = Sketch(domain, f"{name} shatters {count}", tuple(rows), anchors=points, sample=points)
    caption = "Each of the {n} labellings of {points} is that of a member of {H}."
    caption += " No larger set is shattered." * (verdict.answer == len(points))
    words = say(caption, n=len(rows), points=Spelled(listing(domain, points)), H=hypotheses)
    return Scene(words, partial(sets_picture, sketch), facts=(fact, *verdict.facts))


def _labelling_stumps(hypotheses: Hypotheses, points: Sequence[Point]) -> tuple[Stump, ...]:
    """A hypothesis for each labelling in turn. Where possible its edge keeps clear of the points."""
    exact = Labeller(hypotheses, points)
    if exact.missing() is not None:
        raise Undecided("a labelling was not found again")
    stumps, pending = dict(exact.found), set(exact.found)
    for share in (Fraction(1, 4), Fraction(1, 12)):
        clusters = [_cluster(hypotheses, point, share * _least_distance(points)) for point in points]
        if len(clusters[0]) == 1:
            break
        owners = [at for at, cluster in enumerate(clusters) for _ in cluster]
        roomy = Labeller(hypotheses, [point for cluster in clusters for point in cluster])
        for labelling in sorted(pending):
            spread = sum((labelling >> owner & 1) << at for at, owner in enumerate(owners))
            if budget.attempt(partial(roomy.realises, spread), EFFORT // 50):
                stumps[labelling] = roomy.found[spread]
                pending.remove(labelling)
    return tuple(stump for _, stump in sorted(stumps.items()))


def _least_distance(points: Sequence[Point]) -> Fraction:
    pairs = (zip(first, second, strict=True) for first, second in combinations(points, 2))
    distances = (max(abs(rational(a) - rational(b)) for a, b in pair) for pair in pairs)
    return min(distances, default=Fraction(1))


def _cluster(hypotheses: Hypotheses, point: Point, radius: Fraction) -> list[Point]:
    """The point with the corners of a square round it, if it is one of a dense line or plane."""
    axes = hypotheses.domain.axes
    if len(axes) > 2 or any(axis.sort is Sort.Z for axis in axes):
        return [point]
    sides = ((term(value - radius).number, term(value + radius).number) for value in point)
    return [point, *product(*sides)]
