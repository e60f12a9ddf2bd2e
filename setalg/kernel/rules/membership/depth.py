"""Lower bounds on depth, and the traces of a class on a sample. Proofs: `docs/rules/membership.md`."""

from __future__ import annotations

from collections.abc import Callable
from heapq import nlargest

from setalg.kernel.facts import Rule, Statement, need, only, refute, require
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import Formula, all_of, any_of, differ, negate
from setalg.kernel.logic.terms import term
from setalg.kernel.records import record
from setalg.kernel.rules.conditions import check_points, check_ray, check_stump, is_linear_problem, pieces_of
from setalg.kernel.rules.membership.trichotomy import Member
from setalg.kernel.values.derived import limits_of, trees_of
from setalg.kernel.values.domain import Point, Subset
from setalg.kernel.values.family import Algebra, Family
from setalg.kernel.values.finite import Sample, solutions
from setalg.kernel.values.hypotheses import Hypotheses, Piece
from setalg.kernel.values.levels import Level, Reach, level
from setalg.kernel.values.stump import Ray, Stump
from setalg.kernel.values.tree import Leaf, Node, Tree

EVALUATED = 4096
"""A piece with at most this many choices of parameters is evaluated, and needs no witnesses."""


@record
class Depth(Statement, name="depth"):
    """The least depth of a tree over `family` that equals the concept. None stands for no tree."""

    concept: Subset
    family: Family
    depth: int | None


@record
class Traces(Statement, name="traces"):
    """The labellings that the class gives the points are exactly `traces`, with bit i for `points[i]`."""

    hypotheses: Hypotheses
    points: tuple[Point, ...]
    traces: frozenset[int]


def differs_from(piece: Piece, sample: Sample) -> Callable[[int], Formula]:
    """Gives, for a trace, the condition on the parameters that the hypothesis has another."""
    inside = [sample.domain.at(piece.body, point) for point in sample.points]
    sides = [(condition, negate(condition)) for condition in inside]
    return lambda trace: any_of(side[trace >> at & 1] for at, side in enumerate(sides))


@record
class EveryTrace(Rule[Traces], name="every-trace", proves=Traces):
    """Each labelling is that of a witness or of an evaluated piece, and no parameters give another."""

    witnesses: tuple[Stump, ...]

    def check(self, claim: Traces, premises: tuple[Statement, ...]) -> None:
        hypotheses, domain = claim.hypotheses, claim.hypotheses.domain
        check_points(domain, claim.points)
        sample, found = Sample(domain, claim.points), dict[int, set[int]]()
        for stump in self.witnesses:
            check_stump(hypotheses, stump)
            found.setdefault(stump.piece, set()).add(sample.mask(stump.body(hypotheses)))
        for at, piece in enumerate(pieces_of(hypotheses)):
            if (choices := solutions(piece.guard, piece.parameters, EVALUATED)) is not None:
                found[at] = {
                    sample.mask(Ray(values).settle(piece.body, piece.parameters)) for values in choices
                }
            else:
                others = map(differs_from(piece, sample), sorted(found.get(at, ())))
                refute("a hypothesis has a trace that no witness has", piece.guard, *others)
        require(set().union(*found.values()) == claim.traces, "the traces are not the ones stated")


@record
class NoTreeOnSample(Rule[Member], name="no-tree-on-sample", proves=Member):
    """No tree of the depth fits the concept on a sample. There, clos(H) has the same traces as H."""

    def check(self, claim: Member, premises: tuple[Statement, ...]) -> None:
        target, known = level(claim.family), only(premises, Traces)
        require(not claim.holds and target.reach <= Reach.DEPTH, "it rules out bounded depth only")
        require(known.hypotheses == target.hypotheses, "the traces are those of another class")
        sample = Sample(claim.concept.domain, known.points)
        positive = sample.mask(claim.concept.formula)
        if target.reach is Reach.MEMBERS:
            require(positive not in known.traces, "a hypothesis fits the sample")
        else:
            fitting = perfect_tree(sample.everything, positive, known.traces, target.depth)
            require(fitting is None, "a tree fits the sample")


def perfect_tree(rows: int, positive: int, tests: frozenset[int], depth: int) -> Tree[int] | None:
    """A tree of at most `depth` that labels `rows` as `positive` does, by trying every one. All are bit sets.

    Each node's test is cut to the rows that reach it.
    """
    seen: dict[tuple[int, int], Tree[int] | None] = {}

    def fit(rows: int, tests: frozenset[int], depth: int) -> Tree[int] | None:
        ones = rows & positive
        if ones in (0, rows) or depth == 0:
            return Leaf(bool(ones)) if ones in (0, rows) else None
        if (rows, depth) not in seen:
            budget.spend(len(tests))
            sides = frozenset(test & rows for test in tests) - {0, rows}
            seen[rows, depth] = None
            if depth > 1 and _out_of_reach(rows, ones, sides, depth):
                return None
            for side in sorted(sides if depth > 1 else sides & {ones, rows ^ ones}):
                large, small = sorted((side, rows ^ side), key=int.bit_count, reverse=True)
                if (first := fit(large, sides, depth - 1)) and (second := fit(small, sides, depth - 1)):
                    seen[rows, depth] = (
                        Node(side, first, second) if large == side else Node(side, second, first)
                    )
                    break
        return seen[rows, depth]

    return fit(rows, tests, depth)


def _out_of_reach(rows: int, ones: int, sides: frozenset[int], depth: int) -> bool:
    """Whether counting shows that no tree fits.

    Along the rows, a tree changes its label only where one of its 2^depth − 1 tests changes. And on the path
    that always takes the larger side, the tests shed only the ones, and the zeros, of their smaller sides.
    """
    gaps, later = ~rows & ((1 << rows.bit_length()) - 1), rows & (rows - 1)

    def changes(part: int) -> int:
        # The carry of the sum moves each bit up to the next row.
        return ((((part << 1) + gaps) ^ part) & later).bit_count()

    if changes(ones) > max(map(changes, sides), default=0) * (2 ** min(depth, rows.bit_length()) - 1):
        return True
    shed = [min(side, rows ^ side, key=int.bit_count) for side in sides]
    return all(
        kind.bit_count() > sum(nlargest(depth, map(int.bit_count, {side & kind for side in shed})))
        for kind in (ones, rows ^ ones)
    )


def rival(target: Level, *, limits: bool) -> Piece:
    """An arbitrary member, or complete tree, of a level; over the limits along rays if `limits`."""
    piece = limits_of(target.hypotheses.merged) if limits else target.hypotheses.merged
    return piece if target.reach is Reach.MEMBERS else trees_of(piece, target.depth)


@record
class Misses(Rule[Member], name="misses", proves=Member):
    """Every rival errs at one of the `points`, which are terms in the rival's own parameters.

    A tree that is not a single leaf can be completed to the full depth, so leaves need a premise.
    """

    points: tuple[Ray, ...]

    def check(self, claim: Member, premises: tuple[Statement, ...]) -> None:
        target, concept = level(claim.family), claim.concept
        variables = concept.domain.variables
        require(not claim.holds and target.reach <= Reach.DEPTH, "it rules out bounded depth only")
        pieces_of(target.hypotheses)
        if target.reach is Reach.DEPTH and target.depth > 0:
            need(premises, Member(concept, Algebra(target.hypotheses, 0), False))
        fixed = not any(ray.moves or any(term(v).variables for v in ray.values) for ray in self.points)
        limits = target.closed and not fixed
        require(
            not limits or is_linear_problem(target.hypotheses), "limits along rays need linear conditions"
        )
        other = rival(target, limits=limits)
        wrong = all_of([concept.domain.formula, differ(other.body, concept.formula)])
        for ray in self.points:
            check_ray(ray, variables, other.parameters)
        right = (negate(ray.settle(wrong, variables)) for ray in self.points)
        refute("a rival is right at all the points", other.guard, *right)


@record
class LeastDepth(Rule[Depth], name="least-depth", proves=Depth):
    """A tree of the depth exists, and none of one less."""

    def check(self, claim: Depth, premises: tuple[Statement, ...]) -> None:
        need(premises, Member(claim.concept, Algebra(claim.family, claim.depth), claim.depth is not None))
        if claim.depth:
            need(premises, Member(claim.concept, Algebra(claim.family, claim.depth - 1), False))
