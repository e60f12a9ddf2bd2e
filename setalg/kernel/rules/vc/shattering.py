"""Shattering, VC dimension and growth: witnesses and forbidden labellings. Proofs: `docs/rules/vc.md`.

A labelling of a tuple of points is an integer, with bit i for the point at place i.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from typing import Literal, TypeAlias

from setalg import limits
from setalg.errors import Rejected, Undecided
from setalg.kernel.facts import Rule, Statement, need, only, refute, require
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import (
    Atom,
    Compare,
    Formula,
    all_of,
    any_of,
    compare,
    le,
    lt,
    map_atoms,
    negate,
)
from setalg.kernel.logic.terms import Number, Rational, Sort, Term, Var, apply
from setalg.kernel.records import record
from setalg.kernel.rules.conditions import check_distinct, check_points, check_ray, check_stump, pieces_of
from setalg.kernel.values.derived import copies, copy_of
from setalg.kernel.values.domain import Domain, Point, in_order
from setalg.kernel.values.finite import Sample
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.values.stump import Ray, Stump

Side: TypeAlias = Literal[">=", "<=", "="]

MOST_POINTS = 10**18
"""The largest argument of a growth function."""

MOST_UNKNOWN = 64
"""The most points that a rule takes as unknowns."""

ROW, COLUMN = Var("#row", Sort.Z), Var("#column", Sort.Z)
"""The positive integers that index the points and the hypotheses of `Encodes`."""


@record
class Shatters(Statement, name="shatters"):
    """The class gives the distinct points every labelling; or does not, if `holds` is false."""

    hypotheses: Hypotheses
    points: tuple[Point, ...]
    holds: bool


@record
class Dimension(Statement, name="vc-dimension"):
    """VC(hypotheses) `relation` `value`. None stands for infinity, and the empty class has dimension −1."""

    hypotheses: Hypotheses
    relation: Side
    value: int | None


@record
class Growth(Statement, name="growth"):
    """The most traces on a set of at most `size` points is `relation` `value`."""

    hypotheses: Hypotheses
    size: int
    relation: Side
    value: int


Bound: TypeAlias = Dimension | Growth


def sauer_sum(size: int, dimension: int) -> int:
    """The number of subsets of `size` points that have at most `dimension` members.

    >>> sauer_sum(5, 2)
    16
    """
    if dimension >= size:
        if size > limits.LISTED:
            raise Undecided(f"2^{size} is too large to write out")
        return 1 << size
    result, binomial = 0, 1
    for members in range(dimension + 1):
        budget.spend()
        result, binomial = result + binomial, binomial * (size - members) // (members + 1)
    return result


def ceiling(claim: Bound) -> int:
    """The value of a claim, which must be an upper bound."""
    if claim.relation != "<=" or claim.value is None:
        raise Rejected("it proves finite upper bounds only")
    check_size(claim)
    return claim.value


def at_most(premise: Dimension) -> int:
    """The upper bound that a premise gives, which may also be an equality."""
    return ceiling(replace(premise, relation="<=") if premise.relation == "=" else premise)


def check_size(claim: Bound) -> None:
    """Require that a growth function is taken at a number of points within the limits."""
    require(isinstance(claim, Dimension) or 0 <= claim.size <= MOST_POINTS, "the size is out of range")


def unknown_points(domain: Domain, size: int) -> tuple[list[tuple[Term, ...]], Formula]:
    """Points in fresh variables, and the condition that they lie in the domain in lexicographic order."""
    require(0 <= size <= MOST_UNKNOWN, "the number of points is out of range")
    points = [tuple(v.term for v in copies(domain.variables, f"point{at}")) for at in range(size)]
    inside = [domain.at(domain.formula, point) for point in points]
    return points, all_of([*inside, *(in_order(before, after) for before, after in pairwise(points))])


def realised(hypotheses: Hypotheses, points: Sequence[Sequence[Number]], labelling: int) -> Formula:
    """That a hypothesis gives the points this labelling. Each labelling has parameters of its own."""
    require(labelling >> len(points) == 0, "a labelling has the wrong length")
    options = []
    for piece in pieces_of(hypotheses):
        budget.spend()
        own = copy_of(piece, f"labelling{labelling:x}")
        inside = [hypotheses.domain.at(own.body, point) for point in points]
        labels = (part if labelling >> at & 1 else negate(part) for at, part in enumerate(inside))
        options.append(all_of([own.guard, *labels]))
    return any_of(options)


def switch(labelling: int) -> Formula:
    """A fresh condition that stands for a labelling being realised."""
    return le(1, Var(f"#realised{labelling:x}", Sort.Q).term)


def _traces(hypotheses: Hypotheses, points: Sequence[Point], witnesses: Iterable[Stump]) -> list[int]:
    check_points(hypotheses.domain, points)
    sample, traces = Sample(hypotheses.domain, points), []
    for stump in witnesses:
        check_stump(hypotheses, stump)
        traces.append(sample.mask(stump.body(hypotheses)))
    return traces


@record
class EveryLabelling(Rule[Shatters], name="every-labelling", proves=Shatters):
    """Witness number k gives the points the labelling k. So the points are distinct."""

    witnesses: tuple[Stump, ...]

    def check(self, claim: Shatters, premises: tuple[Statement, ...]) -> None:
        require(claim.holds, "it proves that a set is shattered")
        require(len(self.witnesses) == 1 << len(claim.points), "it needs one witness for each labelling")
        traces = _traces(claim.hypotheses, claim.points, self.witnesses)
        require(traces == list(range(len(traces))), "a witness gives another labelling than its own")


@record
class MissingLabelling(Rule[Shatters], name="missing-labelling", proves=Shatters):
    """No hypothesis gives the points this labelling."""

    labelling: int

    def check(self, claim: Shatters, premises: tuple[Statement, ...]) -> None:
        require(not claim.holds, "it proves that a set is not shattered")
        check_distinct(claim.hypotheses.domain, claim.points)
        refute("a hypothesis gives the labelling", realised(claim.hypotheses, claim.points, self.labelling))


@record
class ShatteredSet(Rule[Dimension], name="shattered-set", proves=Dimension):
    """A set of that many points is shattered."""

    def check(self, claim: Dimension, premises: tuple[Statement, ...]) -> None:
        known = only(premises, Shatters)
        require(known.holds, "the set is not shattered")
        require(
            claim == Dimension(known.hypotheses, ">=", len(known.points)), "the premise gives another bound"
        )


@record
class ManyTraces(Rule[Growth], name="many-traces", proves=Growth):
    """The witnesses have that many different traces on the points."""

    points: tuple[Point, ...]
    witnesses: tuple[Stump, ...]

    def check(self, claim: Growth, premises: tuple[Statement, ...]) -> None:
        require(claim.relation == ">=", "it proves lower bounds only")
        require(len(self.points) <= claim.size, "there are too many points")
        traces = _traces(claim.hypotheses, self.points, self.witnesses)
        require(len(set(traces)) >= claim.value, "the witnesses have fewer traces")


@record
class Forbidden(Rule[Dimension], name="forbidden-labellings", proves=Dimension):
    """No d + 1 points in lexicographic order have all of these labellings."""

    labellings: tuple[int, ...]

    def check(self, claim: Dimension, premises: tuple[Statement, ...]) -> None:
        points, ordered = unknown_points(claim.hypotheses.domain, ceiling(claim) + 1)
        wanted = (realised(claim.hypotheses, points, labelling) for labelling in self.labellings)
        refute("some points have all the labellings", ordered, *wanted)


@record
class Shortfall(Rule[Growth], name="shortfall", proves=Growth):
    """Any m points in lexicographic order lack all the labellings of one of the `cases`.

    The domain has m points, as `example` shows, so a smaller set extends to one of exactly m.
    """

    cases: tuple[frozenset[int], ...]
    example: tuple[Point, ...]

    def check(self, claim: Growth, premises: tuple[Statement, ...]) -> None:
        bound, hypotheses = ceiling(claim), claim.hypotheses
        points, ordered = unknown_points(hypotheses.domain, claim.size)
        check_distinct(hypotheses.domain, self.example)
        require(len(self.example) == claim.size, "the example is not m points")
        require(all(len(case) + bound >= 1 << claim.size for case in self.cases), "a case lacks too few")
        meanings = [
            any_of([negate(switch(labelling)), realised(hypotheses, points, labelling)])
            for labelling in sorted(frozenset[int]().union(*self.cases))
        ]
        escapes = (any_of(map(switch, sorted(case))) for case in self.cases)
        refute("some points fall under no case", ordered, *meanings, *escapes)


@record
class Sauer(Rule[Growth], name="sauer", proves=Growth):
    """Sauer's lemma: with VC ≤ d, m points have at most C(m, 0) + … + C(m, d) traces. Without a premise, 2^m."""

    def check(self, claim: Growth, premises: tuple[Statement, ...]) -> None:
        bound, dimension = ceiling(claim), claim.size
        if premises:
            known = only(premises, Dimension)
            require(known.hypotheses == claim.hypotheses, "the premise is about another class")
            dimension = at_most(known)
        require(sauer_sum(claim.size, dimension) <= bound, "Sauer's bound is larger")


@record
class BreakPoint(Rule[Dimension], name="break-point", proves=Dimension):
    """d + 1 points have fewer than 2^(d + 1) traces."""

    def check(self, claim: Dimension, premises: tuple[Statement, ...]) -> None:
        known = only(premises, Growth)
        require(known.hypotheses == claim.hypotheses, "the premise is about another class")
        require(known.size == ceiling(claim) + 1, "the premise is about another number of points")
        require(ceiling(known).bit_length() <= known.size, "the premise leaves room for every labelling")


@record
class BoundsMeet(Rule[Bound], name="bounds-meet", proves=Bound):
    """The value is both a lower and an upper bound. Every dimension lies between −1 and infinity."""

    def check(self, claim: Bound, premises: tuple[Statement, ...]) -> None:
        if claim.value != -1 or isinstance(claim, Growth):
            need(premises, replace(claim, relation=">="))
        if claim.value is not None:
            need(premises, replace(claim, relation="<="))


FREQUENCY = Var("#frequency", Sort.Q)
"""The positive rational that indexes the hypotheses of `Oscillates`."""

_HEIGHT = Var("(height)", Sort.R)
_NEAR = Fraction(9, 10)


@record
class AllLabellings(Rule[Growth], name="all-labellings", proves=Growth):
    """A class of infinite dimension gives some m points all 2^m labellings."""

    def check(self, claim: Growth, premises: tuple[Statement, ...]) -> None:
        require(
            only(premises, Dimension) == Dimension(claim.hypotheses, ">=", None),
            "the dimension may be finite",
        )
        require(claim.relation == ">=", "it proves lower bounds only")
        require(max(0, claim.value - 1).bit_length() <= claim.size, "there are fewer labellings")


@record
class Oscillates(Rule[Dimension], name="oscillates", proves=Dimension):
    """Whether `point(row)` is in `stump(frequency)` depends on whether a wave is near its crest or its trough.

    The wave is the sine or cosine of scale·row·frequency, times π if `half_turns`. With `negated`, troughs are in.
    """

    point: tuple[Term, ...]
    stump: Stump
    function: Literal["sin", "cos"]
    scale: Rational
    half_turns: bool
    negated: bool

    def check(self, claim: Dimension, premises: tuple[Statement, ...]) -> None:
        hypotheses, domain = claim.hypotheses, claim.hypotheses.domain
        require((claim.relation, claim.value) == (">=", None), "it proves an infinite dimension only")
        require(self.scale != 0, "the wave stands still")
        require(not self.stump.ray.moves, "a limit is not a hypothesis")
        check_ray(Ray(self.point), domain.variables, [ROW])
        check_stump(hypotheses, self.stump, [FREQUENCY])
        positive = all_of([le(1, ROW.term), lt(0, FREQUENCY.term)])
        refute("a point does not lie in the domain", positive, negate(domain.at(domain.formula, self.point)))
        refute("a stump's parameters are not legal", positive, negate(self.stump.guard(hypotheses)))
        member = map_atoms(domain.at(self.stump.body(hypotheses), self.point), self._by_height)
        height = _HEIGHT.term * (-1 if self.negated else 1)
        refute(
            "a point near one extreme is left out", positive, lt(_NEAR, height), lt(height, 1), negate(member)
        )
        refute("a point near the other extreme is in", positive, lt(-1, height), lt(height, -_NEAR), member)

    def _by_height(self, atom: Atom) -> Formula:
        angle = ROW.term * FREQUENCY.term * self.scale * (apply("pi") if self.half_turns else 1)
        (wave,) = apply(self.function, angle).parts[0][0]
        if not isinstance(atom, Compare):
            return atom
        return compare(atom.term.substitute({wave: _HEIGHT.term}), atom.relation)
