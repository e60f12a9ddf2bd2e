"""Whether a concept lies in a family, and the case of the trichotomy. Proofs: `docs/rules/membership.md`."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal

from setalg import limits
from setalg.errors import Rejected
from setalg.kernel.facts import Rule, Statement, need, only, refute, require
from setalg.kernel.logic.formulas import (
    TRUE,
    Formula,
    all_of,
    choose,
    differ,
    free_variables,
    le,
    lt,
    negate,
    truth,
)
from setalg.kernel.logic.memo import remembered
from setalg.kernel.logic.solver import is_true
from setalg.kernel.logic.terms import Number, Rational, Sort, Var
from setalg.kernel.records import record
from setalg.kernel.rules.conditions import (
    check_countable,
    check_ray,
    check_stump,
    fits,
    is_borel,
    is_linear_problem,
    pieces_of,
    refute_on,
)
from setalg.kernel.values import tree as trees
from setalg.kernel.values.derived import AnyRay, any_ray, copies
from setalg.kernel.values.domain import Domain, Point, Subset
from setalg.kernel.values.family import Algebra, Closure, Family
from setalg.kernel.values.finite import stumps_of, whole
from setalg.kernel.values.hypotheses import Hypotheses, Piece
from setalg.kernel.values.levels import Level, Reach, level
from setalg.kernel.values.stump import Ray, Split, Stump
from setalg.kernel.values.tree import Leaf, Node, Tree


@record
class Member(Statement, name="member"):
    """`concept` lies in `family`; or does not, if `holds` is false."""

    concept: Subset
    family: Family
    holds: bool


@record
class Hard(Statement, name="hard"):
    """For each depth and each γ > 0, some distribution makes every tree of that depth err more than ½ − γ."""

    concept: Subset
    hypotheses: Hypotheses


@record
class Case(Statement, name="case"):
    """The concept is not approximable (1), approximable but not interpretable (2), or of constant depth (3)."""

    concept: Subset
    hypotheses: Hypotheses
    case: Literal[1, 2, 3]


def tree_formula(tree: Tree[Formula]) -> Formula:
    """The condition under which a tree says 1."""
    return trees.fold(tree, truth, choose)


def tree_as_set(tree: Tree[Subset], domain: Domain) -> Subset:
    """The points that a tree labels 1."""
    return Subset(domain, tree_formula(trees.map_tests(tree, lambda test: test.formula)))


def ray_pair(concept: Subset, hypotheses: Hypotheses, *, moving: bool) -> tuple[AnyRay, AnyRay]:
    """The variables of an arbitrary pair of rays, or of points if not `moving`: one in c, one outside it.

    The concept may have parameters. Rays start at rationals if no constant and no such parameter is irrational.
    """
    variables = concept.domain.variables
    if not moving:
        inside, outside = (AnyRay(variables, copies(variables, side), {}, {}) for side in ("in", "out"))
        return inside, outside
    real = any(p.sort is Sort.R for p in free_variables(concept.formula).difference(variables))
    dense = Sort.Q if not real and is_linear_problem(hypotheses, concept.formula, rational=True) else Sort.R
    return any_ray(variables, "in", dense), any_ray(variables, "out", dense)


@record
class ByTree(Rule[Member], name="tree", proves=Member):
    """A tree equals the concept on the domain. Each test is a hypothesis, or a limit of hypotheses."""

    tree: Tree[Split]

    def check(self, claim: Member, premises: tuple[Statement, ...]) -> None:
        target, domain = level(claim.family), claim.concept.domain
        require(claim.holds, "it proves membership only")
        if target.reach is Reach.MEMBERS:
            single = isinstance(self.tree, Node) and (self.tree.yes, self.tree.no) == (
                Leaf(True),
                Leaf(False),
            )
            require(single, "the tree is not one stump")
        require(
            target.reach is not Reach.DEPTH or trees.depth(self.tree) <= target.depth, "the tree is too deep"
        )
        for split in dict.fromkeys(trees.tests(self.tree)):
            require(target.holds_limits or not split.stump.ray.moves, "the family holds no limits")
            require(free_variables(split.formula) <= set(domain.variables), "a test has a stray variable")
            self.check_test(split, target.hypotheses)
        shown = tree_formula(trees.map_tests(self.tree, lambda split: split.formula))
        refute_on(domain, differ(shown, claim.concept.formula), "the tree is not the concept")

    def check_test(self, split: Split, hypotheses: Hypotheses) -> None:
        """Require that the test is its stump's set."""
        check_stump(hypotheses, split.stump)
        gap = differ(split.stump.body(hypotheses), split.formula)
        refute_on(hypotheses.domain, gap, "a stump is not the set that the tree shows")


def serves(stump: Stump, hypotheses: Hypotheses, pair: tuple[AnyRay, AnyRay], *, limit: bool) -> Formula:
    """That the stump's `limit`, or else a hypothesis far enough along its ray, is legal and splits the pair."""
    return _serves(stump.source(hypotheses), stump.ray, pair, limit)


@remembered
def _serves(piece: Piece, ray: Ray, pair: tuple[AnyRay, AnyRay], limit: bool) -> Formula:
    parameters = piece.parameters
    body = ray.settle(piece.body, parameters) if limit else piece.body
    split = differ(*(side.settle(body) for side in pair))
    return all_of([ray.settle(piece.guard, parameters), split if limit else ray.settle(split, parameters)])


def across(piece: Piece, hypotheses: Hypotheses, *, rays: bool) -> tuple[tuple[AnyRay, AnyRay], Formula]:
    """An arbitrary pair, and that its first side is in a member of `piece` and its second side is not."""
    member = Subset(hypotheses.domain, piece.body)
    pair = ray_pair(Subset(member.domain, all_of([piece.guard, piece.body])), hypotheses, moving=rays)
    return pair, all_of([piece.guard, pair[0].settle(member.inside), pair[1].settle(member.outside)])


@record
class Splitters(Rule[Member], name="splitters", proves=Member):
    """Each pair across the concept is split by one of the stumps, whose parameters are terms in the pair.

    Pairs of points give σ(H), if the terms take countably many values. Pairs of rays give Alg(H) by
    compactness, or Alg(clos(H)) if the stumps stand for their `limits`.
    """

    stumps: tuple[Stump, ...]
    rays: bool
    limits: bool = False

    def check(self, claim: Member, premises: tuple[Statement, ...]) -> None:
        require(claim.holds, "it proves membership only")
        self.check_within(Piece((), TRUE, claim.concept.formula), level(claim.family))

    def check_within(self, piece: Piece, target: Level) -> None:
        """Require that every member of the piece lies in the family."""
        hypotheses, domain = target.hypotheses, target.hypotheses.domain
        require(target.reach >= (Reach.ALGEBRA if self.rays else Reach.SIGMA), "the family is too small")
        require(target.holds_limits or not self.limits, "the family holds no limits")
        linear = not self.rays or is_linear_problem(hypotheses, piece.guard, piece.body)
        require(linear, "rays need linear conditions")
        self.check_pairs(piece, hypotheses)
        if not (self.rays or domain.countable):
            require(is_borel(Subset(domain, piece.body).inside), "a set is not known to be Borel")
            for stump in self.stumps:
                check_countable(hypotheses, stump, piece.parameters)

    def check_pairs(self, piece: Piece, hypotheses: Hypotheses) -> None:
        """Require that the stumps split each pair across each member. They may mention the piece's parameters."""
        pair, placed = across(piece, hypotheses, rays=self.rays)
        for stump in self.stumps:
            check_stump(hypotheses, stump, (*piece.parameters, *pair[0].base, *pair[1].base))
        unsplit = (negate(serves(stump, hypotheses, pair, limit=self.limits)) for stump in self.stumps)
        refute("some pair is split by none of the stumps", placed, *unsplit)


@record
class Partition(Rule[Member], name="partition", proves=Member):
    """On a listed domain with a listed class, the concept is constant on every atom."""

    def check(self, claim: Member, premises: tuple[Statement, ...]) -> None:
        target = level(claim.family)
        require(claim.holds and target.reach >= Reach.ALGEBRA, "it proves membership in an algebra only")
        sample, stumps = whole(claim.concept.domain), stumps_of(target.hypotheses)
        if sample is None or stumps is None:
            raise Rejected("the domain or the class cannot be listed")
        blocks = sample.blocks(stump.body(target.hypotheses) for stump in stumps)
        sides = sample.blocks([claim.concept.formula])
        require(len(set(zip(blocks, sides, strict=True))) == len(set(blocks)), "the concept cuts an atom")


@record
class Unsplit(Rule[Member], name="unsplit", proves=Member):
    """No hypothesis splits a pair across the concept.

    Two points rule out every family. Two rays rule out Alg(H): a tree ends up treating them alike.
    """

    inside: Ray
    outside: Ray

    def check(self, claim: Member, premises: tuple[Statement, ...]) -> None:
        target, concept = level(claim.family), claim.concept
        variables = concept.domain.variables
        require(not claim.holds, "it proves non-membership only")
        require(
            not (target.holds_limits and (self.inside.moves or self.outside.moves)), "a limit can split rays"
        )
        for ray, side in ((self.inside, concept.inside), (self.outside, concept.outside)):
            check_ray(ray, variables)
            require(is_true(ray.settle(side, variables), {}), "a side of the pair is not where it should be")
        if target.reach is not Reach.DEPTH or target.depth > 0:
            for piece in pieces_of(target.hypotheses):
                split = differ(
                    self.inside.settle(piece.body, variables), self.outside.settle(piece.body, variables)
                )
                refute("a hypothesis splits the pair", piece.guard, split)


@record
class Track:
    """The points base + s·far + near/s, for s = 1, 2, …"""

    base: Point
    far: tuple[Rational, ...]
    near: tuple[Rational, ...]

    def at(self, step: Number, gap: Number) -> Sequence[Number]:
        """The point base + step·far + gap·near."""
        return [b + step * f + gap * n for b, f, n in zip(self.base, self.far, self.near, strict=True)]


@record
class SparsePairs(Rule[Hard], name="sparse-pairs", proves=Hard):
    """No hypothesis splits more than `count` pairs of a sequence whose s grows by `ratio` at least.

    Uniform on n such pairs, a tree of depth d leaves all but count·(2^d − 1) unsplit, and errs on half of those.
    """

    inside: Track
    outside: Track
    ratio: int
    count: int

    def check(self, claim: Hard, premises: tuple[Statement, ...]) -> None:
        concept, domain = claim.concept, claim.concept.domain
        require(
            self.ratio >= 1 and 0 <= self.count <= limits.DIMENSION, "the ratio or the count is out of range"
        )
        steps = [Var(f"#step{at}", Sort.Z).term for at in range(self.count + 1)]
        gaps = [Var(f"#gap{at}", Sort.Q).term for at in range(self.count + 1)]
        order = [le(1, steps[0]), le(gaps[0], 1), *(lt(0, gap) for gap in gaps)]
        for track, side in ((self.inside, concept.inside), (self.outside, concept.outside)):
            check_ray(Ray(track.base), domain.variables)
            require(len(track.far) == len(track.near) == len(track.base), "a direction has the wrong length")
            point = track.at(steps[0], gaps[0])
            whole_steps = all(map(fits, point, (a.sort for a in domain.axes)))
            require(whole_steps, "a sequence of points leaves its sort")
            refute("a sequence of points leaves its side", *order, negate(domain.at(side, point)))
        order += [all_of([lt(a, b), le(a * self.ratio, b)]) for a, b in pairwise(steps)]
        order += [all_of([lt(b, a), le(b * self.ratio, a)]) for a, b in pairwise(gaps)]
        for piece in pieces_of(claim.hypotheses):
            splits = [
                differ(*(domain.at(piece.body, track.at(step, gap)) for track in (self.inside, self.outside)))
                for step, gap in zip(steps, gaps, strict=True)
            ]
            refute("a hypothesis splits too many pairs", piece.guard, *order, *splits)


@record
class Uninterpretable(Rule[Member], name="uninterpretable", proves=Member):
    """A tree over clos(H) is a limit of trees over H of its depth, so a hard concept is no such tree."""

    def check(self, claim: Member, premises: tuple[Statement, ...]) -> None:
        target = level(claim.family)
        require(not claim.holds and target.reach <= Reach.ALGEBRA, "it rules out finite trees only")
        need(premises, Hard(claim.concept, target.hypotheses))


@record
class Inclusion(Rule[Member], name="inclusion", proves=Member):
    """Membership passes to a larger family, and non-membership to a smaller one."""

    def check(self, claim: Member, premises: tuple[Statement, ...]) -> None:
        known = only(premises, Member)
        require(
            (known.concept, known.holds) == (claim.concept, claim.holds), "the premise says something else"
        )
        small, large = (known, claim) if claim.holds else (claim, known)
        require(level(small.family).within(level(large.family)), "the families are not nested that way")


@record
class Trichotomy(Rule[Case], name="trichotomy", proves=Case):
    """Approximable means in clos(Alg(H)); a tree over clos(H) gives constant depth; hard means no rate at all."""

    def check(self, claim: Case, premises: tuple[Statement, ...]) -> None:
        concept, hypotheses = claim.concept, claim.hypotheses
        if claim.case == 3:
            need(premises, Member(concept, Algebra(Closure(hypotheses)), True))
        else:
            need(premises, Member(concept, Closure(Algebra(hypotheses)), claim.case == 2))
        if claim.case == 2:
            need(premises, Hard(concept, hypotheses))
