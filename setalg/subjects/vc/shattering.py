"""Whether given points are shattered, the traces on them, and the dual class."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from setalg.errors import InputError, Undecided
from setalg.kernel.facts import prove
from setalg.kernel.logic.formulas import TRUE
from setalg.kernel.rules.vc.reductions import Assouad
from setalg.kernel.rules.vc.shattering import Dimension, EveryLabelling, MissingLabelling, Shatters
from setalg.kernel.rules.vc.subsets import SubsetsShatter, fits_ground, ground_set
from setalg.kernel.values.derived import dual
from setalg.kernel.values.domain import Domain, Point, listing
from setalg.kernel.values.finite import positions
from setalg.kernel.values.hypotheses import Hypotheses, Piece
from setalg.language.printing import show, show_point
from setalg.solve.verdict import Verdict, decision
from setalg.subjects.membership.traces import traces
from setalg.subjects.vc.bounds import Bracket, bounds
from setalg.subjects.vc.decide import MOST_SHATTERED, vc_dimension
from setalg.subjects.vc.labellings import Labeller


def check_inside(domain: Domain, points: Sequence[Point]) -> None:
    """Refuse a sample that leaves the domain."""
    for point in points:
        if point not in domain:
            raise InputError(f"the point {show_point(point, domain)} does not lie in X = {show(domain)}")


def shatters(hypotheses: Hypotheses, points: Sequence[Point]) -> Verdict[bool]:
    """Whether the class gives the points every labelling. The evidence for no is a missing one."""
    check_inside(hypotheses.domain, points)
    points = tuple(dict.fromkeys(points))
    if (ground := ground_set(hypotheses)) is not None and (
        known := vc_dimension(hypotheses)
    ).answer is not None:
        dimension = known.answer if isinstance(known.answer, int) else None
        answer = fits_ground(ground, points, dimension)
        return Verdict(
            answer, (prove(Shatters(hypotheses, points, answer), SubsetsShatter(), known.facts[0]),)
        )
    return _by_labellings(hypotheses, points)


@decision
def _by_labellings(hypotheses: Hypotheses, points: tuple[Point, ...]) -> Verdict[bool]:
    # A labelling that the first points lack is lacked by all of them, however it goes on.
    labeller = Labeller(hypotheses, points[:MOST_SHATTERED])
    if (missing := labeller.missing()) is not None:
        return Verdict(False, (prove(Shatters(hypotheses, points, False), MissingLabelling(missing)),))
    if len(points) > MOST_SHATTERED:
        raise Undecided(f"the labellings of more than {MOST_SHATTERED} points are too many to witness")
    return Verdict(True, (prove(Shatters(hypotheses, points, True), EveryLabelling(labeller.witnesses())),))


@decision
def restriction(hypotheses: Hypotheses, points: Sequence[Point]) -> Verdict[Hypotheses]:
    """The traces on the points, as a list of sets from the smallest on."""
    check_inside(hypotheses.domain, points)
    found, domain = traces(hypotheses, points), hypotheses.domain
    chosen = sorted(
        (list(positions(trace)) for trace in found.value), key=lambda places: (len(places), places)
    )
    sets = (Piece((), TRUE, listing(domain, (points[at] for at in places)).formula) for places in chosen)
    return Verdict(Hypotheses(domain, tuple(sets)), found.facts)


def dual_dimension(hypotheses: Hypotheses) -> Verdict[int | float]:
    """The VC dimension of the dual class. The facts also hold Assouad's bound, if the class's own is bounded."""
    other, own = dual(hypotheses), vc_dimension(hypotheses)
    bracket = Bracket(Dimension(other, "=", None))
    for fact in own.facts:
        if (most := bounds([fact])[1]) is not None:
            bracket.at_most(2 ** (most + 1) - 1, Assouad(), fact)
    verdict = vc_dimension(other)
    return replace(verdict, facts=(*verdict.facts, *filter(None, [bracket.upper])))
