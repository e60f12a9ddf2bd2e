"""Growth at any size, from the order of the labels: runs and patterns. Proofs: `docs/rules/vc.md`."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise

from setalg.kernel.facts import Rule, Statement, only, refute, require
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import TRUE, Formula, all_of, any_of, le, lt, negate
from setalg.kernel.logic.terms import Var
from setalg.kernel.records import record
from setalg.kernel.rules.conditions import check_stump
from setalg.kernel.rules.sets.relations import Size
from setalg.kernel.rules.vc.shattering import (
    MOST_UNKNOWN,
    Growth,
    ceiling,
    check_size,
    realised,
    unknown_points,
)
from setalg.kernel.values.domain import Domain, Subset
from setalg.kernel.values.stump import Stump


def _sample_size(claim: Growth, premises: tuple[Statement, ...]) -> int:
    """The size of the largest samples, on which the growth is attained."""
    known = only(premises, Size)
    require(known.subset == Subset(claim.hypotheses.domain, TRUE), "the size is not that of the domain")
    return claim.size if known.count is None else min(claim.size, known.count)


@record
class Shape:
    """The labellings of points on a line that have `runs` runs of equal labels, and start with `first`."""

    first: bool
    runs: int

    def ends(self, domain: Domain) -> list[tuple[Var, Var]]:
        """Variables for the first and the last point of each run."""
        require(len(domain.axes) == 1, "the domain is not a line")
        require(1 <= self.runs <= MOST_UNKNOWN, "the number of runs is out of range")
        sort = domain.axes[0].sort
        return [(Var(f"#from{at}", sort), Var(f"#to{at}", sort)) for at in range(self.runs)]

    def placed(self, domain: Domain) -> Formula:
        """That the ends lie in the domain, in order."""
        ends = self.ends(domain)
        inside = (domain.at(domain.formula, [end.term]) for pair in ends for end in pair)
        apart = (lt(before[1].term, after[0].term) for before, after in pairwise(ends))
        return all_of([*inside, *apart, *(le(low.term, high.term) for low, high in ends)])

    def mislabelled(self, domain: Domain, body: Formula) -> Formula:
        """That the domain's variable is a point of a run, and `body` gives it the wrong label."""
        point = domain.variables[0].term
        wrong = (
            all_of(
                [le(low.term, point), le(point, high.term), negate(body) if self.first != at % 2 else body]
            )
            for at, (low, high) in enumerate(self.ends(domain))
        )
        return all_of([domain.formula, any_of(wrong)])


def with_shapes(shapes: Iterable[Shape], size: int) -> int:
    """The number of labellings of `size` points, at least one, that have one of the shapes."""
    return sum(math.comb(size - 1, shape.runs - 1) for shape in set(shapes))


@record
class Runs(Rule[Growth], name="runs", proves=Growth):
    """On any m points, each labelling of a shape is realised by its stump, whose parameters are terms in the ends."""

    shapes: tuple[tuple[Shape, Stump], ...]

    def check(self, claim: Growth, premises: tuple[Statement, ...]) -> None:
        check_size(claim)
        require(claim.relation == ">=", "it proves lower bounds only")
        size = _sample_size(claim, premises)
        require(size >= 1, "there is no point")
        hypotheses, domain = claim.hypotheses, claim.hypotheses.domain
        for shape, stump in self.shapes:
            check_stump(hypotheses, stump, [end for pair in shape.ends(domain) for end in pair])
            require(not stump.ray.moves, "a limit is not a hypothesis")
            refute(
                "a stump's parameters are not legal", shape.placed(domain), negate(stump.guard(hypotheses))
            )
            wrong = shape.mislabelled(domain, stump.body(hypotheses))
            refute("a stump mislabels a point of a run", shape.placed(domain), wrong)
        require(
            with_shapes((shape for shape, _ in self.shapes), size) >= claim.value,
            "fewer labellings have these shapes",
        )


@record
class Pattern:
    """A labelling of `length` points in lexicographic order."""

    length: int
    labelling: int


def avoiding(patterns: Sequence[Pattern], size: int) -> int:
    """The number of labellings of `size` points in a row that hold no pattern as a subsequence.

    A state says how much of each pattern has been met. The moves of 2n labels are those of n labels, twice.

    >>> avoiding([Pattern(3, 0b101)], 5)
    16
    """

    @cache
    def moves(state: tuple[int, ...], labels: int) -> Counter[tuple[int, ...]]:
        budget.spend(len(patterns))
        reached = Counter[tuple[int, ...]]()
        if labels > 1:
            for middle, ways in moves(state, labels // 2).items():
                for end, more in moves(middle, labels - labels // 2).items():
                    reached[end] += ways * more
            return reached
        for label in (0, 1):
            pairs = [
                (met + (one.labelling >> met & 1 == label), one)
                for met, one in zip(state, patterns, strict=True)
            ]
            if all(met < one.length for met, one in pairs):
                reached[tuple(met for met, _ in pairs)] += 1
        return reached

    return moves((0,) * len(patterns), size).total() if size else 1


@record
class Patterns(Rule[Growth], name="forbidden-patterns", proves=Growth):
    """No points in lexicographic order are ever labelled as one of the patterns, so every trace avoids them."""

    patterns: tuple[Pattern, ...]

    def check(self, claim: Growth, premises: tuple[Statement, ...]) -> None:
        bound, size = ceiling(claim), _sample_size(claim, premises)
        require(bool(self.patterns), "there is no pattern")
        for pattern in self.patterns:
            points, ordered = unknown_points(claim.hypotheses.domain, pattern.length)
            refute("a pattern occurs", ordered, realised(claim.hypotheses, points, pattern.labelling))
        require(avoiding(self.patterns, size) <= bound, "more labellings avoid the patterns")
