"""Hard distributions for polynomial conditions. Proofs: `docs/rules/reals.md`."""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence
from fractions import Fraction
from itertools import pairwise

from setalg import limits
from setalg.kernel.facts import Rule, Statement, refute, require
from setalg.kernel.logic.formulas import (
    Among,
    Compare,
    Formula,
    all_of,
    any_of,
    atoms,
    differ,
    divides,
    eq,
    free_variables,
    holds,
    le,
    lt,
    map_atoms,
    negate,
    spelled_out,
)
from setalg.kernel.logic.rays import period
from setalg.kernel.logic.terms import Apply, Monomial, Rational, Sort, Term, Var, evaluate, floor, term, total
from setalg.kernel.logic.unfold import unfold
from setalg.kernel.records import record
from setalg.kernel.rules.conditions import check_ray, pieces_of
from setalg.kernel.rules.membership.trichotomy import Hard
from setalg.kernel.values.derived import renamed
from setalg.kernel.values.domain import Domain, Point
from setalg.kernel.values.stump import Move, Ray

ALONG = Var("#t", Sort.Q)
"""The position on an arc. Pairs are taken at rational positions."""

ANALYTIC = ("sqrt", "inverse")
"""The functions from which an arc may be built."""

STEP = Var("#s", Sort.Z)
"""The position in a sequence of points."""


def coefficients(value: Term, variables: Collection[Var]) -> dict[Monomial, Term] | None:
    """The coefficient of each monomial in `variables`, or None if the term is no polynomial in them."""
    rows: dict[Monomial, list[Term]] = {}
    for monomial, scale in value.parts:
        rest = Term(((tuple(factor for factor in monomial if factor not in variables), scale),))
        if not rest.variables.isdisjoint(variables):
            return None
        rows.setdefault(tuple(factor for factor in monomial if factor in variables), []).append(rest)
    return {monomial: total(row) for monomial, row in rows.items()}


def polynomials(formula: Formula, variables: Collection[Var]) -> list[dict[Monomial, Term]] | None:
    """The coefficients of each atom that mentions `variables`, or None if one is no polynomial in them."""
    found = []
    spelled = map_atoms(formula, lambda atom: spelled_out(atom) if isinstance(atom, Among) else atom)
    for atom in dict.fromkeys(atoms(spelled)):
        if not free_variables(atom).isdisjoint(variables):
            if not isinstance(atom, Compare) or (row := coefficients(atom.term, variables)) is None:
                return None
            found.append(row)
    return found


def singular(curve: Point) -> Formula:
    """A condition that holds wherever a curve of polynomials, roots and quotients fails to be analytic."""
    applied = [factor for value in curve for factor in term(value).factors() if isinstance(factor, Apply)]
    require(all(factor.function in ANALYTIC for factor in applied), "the arc is not analytic")
    return any_of((le if factor.function == "sqrt" else eq)(factor.arguments[0], 0) for factor in applied)


@record
class Arc(Rule[Hard], name="arc", proves=Hard):
    """Both sides of the concept approach each point of an analytic arc, which no boundary can follow.

    Each atom's coefficients are at most `bound` times its values at the `samples`. So neither an atom nor
    a limit of atoms vanishes along the arc, and a hypothesis splits boundedly many close pairs across it.
    """

    curve: Point
    low: Rational
    high: Rational
    inside: tuple[Move, ...]
    outside: tuple[Move, ...]
    samples: tuple[Rational, ...]
    bound: int

    def check(self, claim: Hard, premises: tuple[Statement, ...]) -> None:
        concept, domain = claim.concept, claim.concept.domain
        on_arc = all_of([lt(self.low, ALONG.term), lt(ALONG.term, self.high)])
        require(self.bound >= 1 and len(self.samples) >= 1, "the bound or the samples are missing")
        require(all(self.low < t < self.high for t in self.samples), "a sample is not on the arc")
        for moves, side in ((self.inside, concept.inside), (self.outside, concept.outside)):
            require(not any(move.far for move in moves), "a side does not approach the arc")
            ray = Ray(self.curve, moves)
            check_ray(ray, domain.variables, [ALONG])
            refute("a side does not approach the arc", on_arc, negate(ray.settle(side, domain.variables)))
        # The solver knows that `ALONG` is rational, and a corner may lie at an irrational position.
        corner = renamed(all_of([on_arc, singular(self.curve)]), [ALONG], [Var(ALONG.name, Sort.R)])
        refute("the arc is not analytic", corner)
        points = [tuple(evaluate(term(value), {ALONG: t}) for value in self.curve) for t in self.samples]
        for piece in pieces_of(claim.hypotheses):
            rows = polynomials(piece.body, domain.variables)
            require(rows is not None, "a hypothesis is not polynomial in the point")
            for row in rows or ():
                refute("a boundary can follow the arc", piece.guard, self._flat(row, domain, points))

    def _flat(self, row: dict[Monomial, Term], domain: Domain, points: Sequence[Point]) -> Formula:
        """That some coefficient exceeds `bound` times every value. Rounding costs half that coefficient."""
        size, grid = Var("#size", Sort.R).term, 2 * self.bound * len(row)
        conditions = [any_of(le(size, side * value) for value in row.values() for side in (1, -1))]
        for point in points:
            at = dict(zip(domain.variables, point, strict=True))
            rounded = {key: floor(evaluate(Term(((key, grid),)), at)) * Fraction(1, grid) for key in row}
            value = total(row[key] * rounded[key] for key in row) * self.bound
            conditions += [lt(value, size), lt(-value, size)]
        return all_of(conditions)


@record
class CurvedPairs(Rule[Hard], name="curved-pairs", proves=Hard):
    """No hypothesis splits more than `count` pairs of a sequence, whose points are any terms in s = 1, 2, …

    Uniform on n of the pairs, a tree of depth d leaves all but count·(2^d − 1) unsplit.
    """

    inside: Point
    outside: Point
    count: int

    def check(self, claim: Hard, premises: tuple[Statement, ...]) -> None:
        concept, domain = claim.concept, claim.concept.domain
        require(0 <= self.count <= limits.DIMENSION, "the count is out of range")
        pair = (self.inside, self.outside)
        for point, side in zip(pair, (concept.inside, concept.outside), strict=True):
            check_ray(Ray(point), domain.variables, [STEP])
            refute("a sequence of points leaves its side", le(1, STEP.term), negate(domain.at(side, point)))
        steps = [Var(f"#s{at}", Sort.Z).term for at in range(self.count + 1)]
        # Any infinite set of positions will do, so they are taken to grow fourfold at least.
        order = [le(1, steps[0]), *(le(4 * before, after) for before, after in pairwise(steps))]
        pairs = [[[term(v).substitute({STEP: step}) for v in point] for point in pair] for step in steps]
        for piece in pieces_of(claim.hypotheses):
            splits = (differ(*(unfold(domain.at(piece.body, point)) for point in two)) for two in pairs)
            refute("a hypothesis splits too many pairs", piece.guard, *order, *splits)


@record
class CoprimeMultiples(Rule[Hard], name="coprime-multiples", proves=Hard):
    """An integer a ≠ 0 and a·q differ in label for all large q ≡ `factor`, modulo the concept's period.

    Hypotheses see them through `moduli` alone, and for primes q a modulus splits at most one such pair.
    """

    point: int
    factor: int
    moduli: tuple[tuple[Term, ...], ...]

    def check(self, claim: Hard, premises: tuple[Statement, ...]) -> None:
        concept, domain, pieces = claim.concept, claim.concept.domain, pieces_of(claim.hypotheses)
        require(
            [axis.sort for axis in domain.axes] == [Sort.Z] and self.point != 0, "it needs an integer ≠ 0"
        )
        require(
            (self.point,) in domain and len(self.moduli) == len(pieces), "the point or the moduli are amiss"
        )
        other_side = concept.outside if (self.point,) in concept else concept.inside
        require(math.gcd(self.factor, period(other_side)) == 1, "few of the factors are prime")
        multiples = Ray((self.point * self.factor,), (Move(True, (self.point,)),))
        require(
            holds(multiples.settle(other_side, domain.variables), {}), "the multiples have the same label"
        )
        pair = (term(self.point), STEP.term)
        for piece, moduli in zip(pieces, self.moduli, strict=True):
            legal = all(m.sort is Sort.Z and m.variables <= set(piece.parameters) for m in moduli)
            require(legal, "a modulus is not an integer term in the parameters")
            alike = (negate(differ(*(eq(x, m * floor(x / m)) for x in pair))) for m in moduli)
            split = differ(*(domain.at(piece.body, [x]) for x in pair))
            beyond = lt(self.point**2, STEP.term * self.point)
            far = all_of([beyond, divides(self.point, STEP.term), domain.at(other_side, pair[1:])])
            refute("a hypothesis splits a pair that its moduli do not", piece.guard, far, split, *alike)
