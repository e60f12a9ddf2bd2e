"""Three problems side by side in the plane, as in Figure 1 of "A Theory of Interpretable Approximations"."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from setalg.kernel.logic.formulas import differ
from setalg.kernel.records import record
from setalg.kernel.values.domain import Subset
from setalg.render.pictures.panels import Panel, add_key, patch, stroke
from setalg.render.pictures.sets.planes import mark_pairs
from setalg.render.pictures.sets.rulers import rational
from setalg.render.pictures.sets.sketch import WITNESS_KEY, Pair, Tone
from setalg.render.pictures.sets.windows import Plane
from setalg.render.pictures.shapes import BLACK, INK, WIDE, Label, Picture

_REACH = Fraction(8, 5)
_GAP = 0.15


@record
class DiscProblem:
    """A concept, the set that a tree labels 1, and witnesses that no tree is exact."""

    title: str
    verdict: str
    concept: Subset
    guess: Subset
    pairs: tuple[Pair, ...]

    @property
    def reach(self) -> Fraction:
        """Half the width of a window that holds the witnesses."""
        return max(
            [_REACH, *(abs(rational(point[0])) + Fraction(1, 4) for pair in self.pairs for point in pair)]
        )


def disc_picture(problems: Sequence[DiscProblem], room: float = WIDE) -> Picture:
    """In each panel the concept is shaded, and the points that the tree gets wrong are cross-hatched."""
    picture = Picture(room)
    for row in [problems] if room > 7.5 else [[problem] for problem in problems]:
        shapes = [float(problem.reach / _REACH) for problem in row]
        height = min(2.5, (room - _GAP * (len(row) + 1)) / sum(shapes))
        left = (room - height * sum(shapes) - _GAP * (len(row) - 1)) / 2
        top = picture.reserve(height + 0.6) + 0.25
        for problem, shape in zip(row, shapes, strict=True):
            _draw(Panel(picture, left, top, height * shape, height), problem)
            left += height * shape + _GAP
    areas = {"the disc c": Tone.MAIN, "errors": Tone.ERROR, "margin, outside X": Tone.ABSENT}
    samples = [(patch(tone.fill, tone.ink, tone.hatching), name) for name, tone in areas.items()]
    add_key(picture, [samples[0], (stroke(BLACK), "a tree"), *samples[1:], *WITNESS_KEY])
    return picture


def _draw(panel: Panel, problem: DiscProblem) -> None:
    concept = problem.concept
    window = Plane(concept.domain, [(-problem.reach, problem.reach), (-_REACH, _REACH)])
    panel.frame("#999999")
    window.background(panel)
    window.shade(panel, concept.inside, Tone.MAIN)
    window.shade(
        panel, Subset(concept.domain, differ(concept.formula, problem.guess.formula)).inside, Tone.ERROR
    )
    window.outline(panel, concept, INK)
    window.outline(panel, problem.guess, BLACK, 1.5)
    mark_pairs(panel, window, problem.pairs)
    (x, top), bottom = panel.at(0.5, 1), panel.at(0.5, 0)[1]
    panel.picture.add(
        Label((x, top - 0.05), problem.title, 9.5, down="bottom"),
        Label((x, bottom + 0.05), problem.verdict, 9.5, down="top"),
    )
