"""VC dimension and growth from those of other classes. Proofs: `docs/rules/vc.md`."""

from __future__ import annotations

from dataclasses import replace
from typing import Literal

from setalg.kernel.facts import Rule, Statement, need, only, refute, require
from setalg.kernel.logic.formulas import (
    FALSE,
    TRUE,
    Compare,
    Formula,
    all_of,
    conjuncts,
    differ,
    divides,
    eq,
    le,
    negate,
    substitute,
)
from setalg.kernel.logic.terms import Term, floor
from setalg.kernel.records import record
from setalg.kernel.rules.conditions import check_ray, check_stump, pieces_of
from setalg.kernel.rules.vc.shattering import COLUMN, ROW, Bound, Dimension, Growth, at_most, ceiling
from setalg.kernel.values.derived import dual
from setalg.kernel.values.domain import Domain
from setalg.kernel.values.hypotheses import Hypotheses, Piece
from setalg.kernel.values.stump import Ray, Stump


@record
class Pullback(Rule[Bound], name="pullback", proves=Bound):
    """Each hypothesis is the preimage of a member of `target` under the map `features`, so its bounds carry over.

    Piece i goes to piece i of the target, with `parameters[i]` as the terms for the parameters there.
    """

    target: Hypotheses
    features: tuple[Term, ...]
    parameters: tuple[tuple[Term, ...], ...]

    def check(self, claim: Bound, premises: tuple[Statement, ...]) -> None:
        ceiling(claim)
        need(premises, replace(claim, hypotheses=self.target))
        domain, image = claim.hypotheses.domain, self.target.domain
        pieces, others = pieces_of(claim.hypotheses), pieces_of(self.target)
        require(len(pieces) == len(others) == len(self.parameters), "the numbers of pieces differ")
        check_ray(Ray(self.features), image.variables, domain.variables)
        refute("a point has no image", domain.formula, negate(image.at(image.formula, self.features)))
        for piece, other, values in zip(pieces, others, self.parameters, strict=True):
            check_ray(Ray(values), other.parameters, piece.parameters)
            change = dict(zip((*image.variables, *other.parameters), (*self.features, *values), strict=True))
            refute(
                "an image's parameters are not legal", piece.guard, negate(substitute(other.guard, change))
            )
            apart = differ(piece.body, substitute(other.body, change))
            refute("a hypothesis is not its image's preimage", domain.formula, piece.guard, apart)


@record
class Assouad(Rule[Dimension], name="assouad", proves=Dimension):
    """The dual of a class of dimension at most d has a dimension below 2^(d + 1)."""

    def check(self, claim: Dimension, premises: tuple[Statement, ...]) -> None:
        known = only(premises, Dimension)
        require(claim.hypotheses == dual(known.hypotheses), "the class is not the dual of the premise's")
        bound = ceiling(claim)
        require(bound >= 0 and (bound + 1).bit_length() > at_most(known) + 1, "Assouad's bound is larger")


@record
class Encodes(Rule[Dimension], name="encodes", proves=Dimension):
    """Membership of `point(row)` in `stump(column)` copies a relation on ℕ⁺ that holds every finite 0/1 matrix.

    The relations are "column divides row", its transpose, and "⌊row/column⌋ ≡ 0 modulo `base`".
    """

    point: tuple[Term, ...]
    stump: Stump
    relation: Literal["multiple", "divisor", "digit"]
    base: int
    negated: bool

    def formula(self) -> Formula:
        """The relation between `ROW` and `COLUMN`."""
        top, bottom = (COLUMN.term, ROW.term) if self.relation == "divisor" else (ROW.term, COLUMN.term)
        quotient = floor(top / bottom)
        result = divides(self.base, quotient) if self.relation == "digit" else eq(top, bottom * quotient)
        return negate(result) if self.negated else result

    def check(self, claim: Dimension, premises: tuple[Statement, ...]) -> None:
        hypotheses, domain = claim.hypotheses, claim.hypotheses.domain
        require((claim.relation, claim.value) == (">=", None), "it proves an infinite dimension only")
        require(self.base >= 2, "the base is less than 2")
        require(not self.stump.ray.moves, "a limit is not a hypothesis")
        check_ray(Ray(self.point), domain.variables, [ROW])
        check_stump(hypotheses, self.stump, [COLUMN])
        positive = all_of([le(1, ROW.term), le(1, COLUMN.term)])
        refute("a point does not lie in the domain", positive, negate(domain.at(domain.formula, self.point)))
        refute("a stump's parameters are not legal", positive, negate(self.stump.guard(hypotheses)))
        member = domain.at(self.stump.body(hypotheses), self.point)
        refute("membership is not the relation", positive, differ(member, self.formula()))


def with_constants(hypotheses: Hypotheses, piece: Piece) -> Hypotheses:
    """The class of one piece, ∅ and X."""
    return Hypotheses(hypotheses.domain, (piece, Piece((), TRUE, FALSE), Piece((), TRUE, TRUE)))


@record
class PieceByPiece(Rule[Growth], name="piece-by-piece", proves=Growth):
    """The traces of a union are those of its pieces, and the two constant ones need counting only once."""

    counts: tuple[int, ...]

    def check(self, claim: Growth, premises: tuple[Statement, ...]) -> None:
        bound, pieces = ceiling(claim), pieces_of(claim.hypotheses)
        require(len(self.counts) == len(pieces), "it needs one count for each piece")
        for piece, count in zip(pieces, self.counts, strict=True):
            need(premises, Growth(with_constants(claim.hypotheses, piece), claim.size, "<=", count))
        require(2 + sum(max(0, count - 2) for count in self.counts) <= bound, "the sum is larger")


def is_threshold(condition: Formula, domain: Domain) -> bool:
    """Whether it is an inequality between a function of the point and a function of the parameters."""
    if not (isinstance(condition, Compare) and condition.relation in ("<", "<=")):
        return False
    coordinates = frozenset(domain.variables)
    used = (Term((part,)).variables for part in condition.term.parts)
    return all(variables <= coordinates or variables.isdisjoint(coordinates) for variables in used)


def without_threshold(hypotheses: Hypotheses) -> Hypotheses:
    """A class of one piece, less the first threshold among the conditions that it joins by "and"."""
    require(len(hypotheses.pieces) == 1, "the class is not of one piece")
    (piece,) = pieces_of(hypotheses)
    parts = list(conjuncts(piece.body))
    first = next((part for part in parts if is_threshold(part, hypotheses.domain)), None)
    require(first is not None, "no condition is a threshold")
    return Hypotheses(
        hypotheses.domain, (replace(piece, body=all_of(part for part in parts if part != first)),)
    )


@record
class OneThreshold(Rule[Dimension], name="one-threshold", proves=Dimension):
    """Whoever holds the point that is hardest to pass passes them all, so the rest shatters the other points."""

    def check(self, claim: Dimension, premises: tuple[Statement, ...]) -> None:
        known = only(premises, Dimension)
        require(known.hypotheses == without_threshold(claim.hypotheses), "the premise is about another class")
        require(at_most(known) < ceiling(claim), "the premise's bound is larger")
