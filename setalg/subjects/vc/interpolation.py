"""Shattered sets by rank: where a hypothesis compares a term that is linear in its parameters with 0.

If the term's values at some points are independent as functions of the parameters, a linear system gives each
point the sign that its label asks for.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from fractions import Fraction

from setalg.kernel.facts import Fact, prove
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import Compare, is_linear, root_in
from setalg.kernel.logic.terms import Term, Var, term
from setalg.kernel.rules.vc.interpolation import Interpolates, labels_of
from setalg.kernel.rules.vc.shattering import Shatters
from setalg.kernel.values.domain import Domain, Point
from setalg.kernel.values.hypotheses import Hypotheses, Piece
from setalg.kernel.values.stump import Ray, Stump
from setalg.solve.sampling import spread_points


def shattered_by_rank(hypotheses: Hypotheses) -> Iterator[Fact]:
    """For each piece that is one comparison, the fact that points of full rank are shattered."""
    domain = hypotheses.domain
    for at, piece in enumerate(hypotheses.pieces):
        if not (isinstance(piece, Piece) and isinstance(piece.body, Compare)):
            continue
        labels, points, solved = labels_of(len(piece.parameters)), list[Point](), dict[Var, Term]()
        for point in _candidates(domain, len(labels)):
            budget.spend(budget.SECOND // 5000)
            if len(points) == len(labels):
                break
            value = piece.body.term.substitute(dict(zip(domain.variables, point, strict=True)))
            equation = (value - _wanted(piece.body, labels[len(points)])).substitute(solved)
            roots = ((p, root_in(p, equation)) for p in piece.parameters if p not in solved)
            parameter, root = next(((p, root) for p, root in roots if root is not None), (None, None))
            if parameter is not None and root is not None and is_linear(Compare(root, "=")):
                solved = {p: known.substitute({parameter: root}) for p, known in solved.items()} | {
                    parameter: root
                }
                points.append(point)
        free = {p: 0 for p in piece.parameters if p not in solved}
        values = [solved.get(p, term(0)).substitute(free) for p in piece.parameters]
        # Integer parameters need whole coefficients. Where the term is homogeneous, a multiple serves as well.
        scale = math.lcm(*(Fraction(part).denominator for value in values for _, part in value.parts))
        whole = any(not value.sort.within(p.sort) for p, value in zip(piece.parameters, values, strict=True))
        ray = Ray(tuple((value * (scale if whole else 1)).number for value in values))
        yield prove(Shatters(hypotheses, tuple(points), True), Interpolates(Stump(at, ray)))


def _wanted(body: Compare, label: Var) -> Term:
    """A value of the comparison's term that makes it true just where the label is 1."""
    return {"=": 1 - label.term, "!=": label.term}.get(body.relation, 1 - 2 * label.term)


def _candidates(domain: Domain, count: int) -> Iterator[Point]:
    """The origin and the unit vectors, and then points in general position."""
    size = len(domain.axes)
    simplest = (tuple(int(axis == at) for axis in range(size)) for at in range(-1, size))
    yield from (point for point in simplest if point in domain)
    yield from spread_points(domain, 2 * count, 1)
