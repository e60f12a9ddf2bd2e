"""Trees for polynomial problems and sequences, and the reasons why there can be none."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property, partial
from itertools import chain

from setalg.kernel.facts import Fact
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import differ
from setalg.kernel.logic.solver import satisfiable
from setalg.kernel.logic.terms import Term
from setalg.kernel.rules.membership.branches import Branch, UnfollowedBranch, UnsplitBranch
from setalg.kernel.rules.membership.depth import Misses
from setalg.kernel.rules.membership.trichotomy import ByTree, Hard, Member, Unsplit
from setalg.kernel.values import tree as trees
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.family import Algebra, Closure, Family
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.values.levels import Level, Reach, level
from setalg.kernel.values.stump import Ray, Split, Stump
from setalg.kernel.values.tree import Leaf, Node, Tree
from setalg.solve.roots import comparisons
from setalg.solve.scheduler import accepted
from setalg.solve.simplify import simplify
from setalg.subjects.membership import work
from setalg.subjects.membership.nonlinear.boundary import (
    Crossing,
    arcs,
    crossings,
    degree_of,
    edges,
    far_pairs,
    point_pairs,
    size_of,
)
from setalg.subjects.membership.nonlinear.boundary_stumps import (
    boundaries,
    fitted,
    fitted_far,
    landmarks,
    small_moduli,
)
from setalg.subjects.membership.nonlinear.branches import branches
from setalg.subjects.membership.nonlinear.curve_limits import limits_following
from setalg.subjects.membership.nonlinear.sequences import coprime_multiples, curved_pairs
from setalg.subjects.membership.nonlinear.synthesis import TreeSynthesis

_GROWTH = 24
_RIVAL_DEPTH = 2


class Trees:
    """The methods for one concept and one class. They share the boundary and the pool of stumps."""

    def __init__(self, concept: Subset, hypotheses: Hypotheses) -> None:
        self._concept, self._hypotheses = concept, hypotheses

    @cached_property
    def _targets(self) -> list[Term]:
        return boundaries(self._concept)

    @cached_property
    def _synthesis(self) -> TreeSynthesis:
        synthesis = TreeSynthesis(self._concept, self._hypotheses)
        synthesis.add(landmarks(self._hypotheses))
        synthesis.add(small_moduli(self._concept, self._hypotheses))
        for target in self._targets:
            synthesis.add(fitted(self._hypotheses, target))
        synthesis.match(self._targets)
        return synthesis

    @cached_property
    def _with_curve_limits(self) -> TreeSynthesis:
        self._synthesis.add(self._curve_limits)
        return self._synthesis

    @cached_property
    def _with_far_limits(self) -> TreeSynthesis:
        synthesis = self._with_curve_limits
        for target in self._targets:
            budget.attempt(partial(synthesis.add, fitted_far(self._hypotheses, target)), work.ONE_BOUNDARY)
        return synthesis

    @cached_property
    def _curve_limits(self) -> list[Stump]:
        found: list[Stump] = []
        for target in self._targets:
            budget.attempt(
                partial(found.extend, limits_following(self._hypotheses, target)), work.ONE_BOUNDARY
            )
        return found

    @cached_property
    def _crossings(self) -> list[Crossing]:
        return list(crossings(self._concept, degree_of(self._hypotheses)))

    @cached_property
    def _branches(self) -> list[Branch]:
        return list(branches(self._concept, degree_of(self._hypotheses), size_of(self._hypotheses)))

    @cached_property
    def _ray_pairs(self) -> list[tuple[Ray, Ray]]:
        near = (pair for crossing in self._crossings for pair in crossing.pairs(3))
        pairs = list(near) or budget.attempt(lambda: list(point_pairs(self._concept))) or []
        return [*pairs, *far_pairs(self._concept)]

    def _proved(self, found: Iterable[Tree[Stump] | None], *, single: bool = False) -> Fact | None:
        """The fact that the first tree that is the concept gives, about the smallest family."""
        hypotheses, domain = self._hypotheses, self._concept.domain
        for tree in filter(None, found):
            splits = {
                s: Split(s, simplify(Subset(domain, s.body(hypotheses))).formula) for s in trees.tests(tree)
            }
            base: Family = Closure(hypotheses) if any(stump.ray.moves for stump in splits) else hypotheses
            claim = Member(self._concept, base if single else Algebra(base, trees.depth(tree)), True)
            if fact := accepted(claim, [ByTree(trees.map_tests(tree, splits.__getitem__))]):
                return fact
        return None

    def single(self, target: Level) -> Fact | None:
        """The concept as one hypothesis or one limit; at depth 1, also as the complement of one."""
        if target.reach is Reach.DEPTH:
            return self.from_boundary(limits=target.closed)
        stump = self._synthesis.equal(limits=target.closed)
        if stump is None and target.closed:
            stump = self._with_curve_limits.equal(limits=True) or self._with_far_limits.equal(limits=True)
        return None if stump is None else self._proved([Node(stump, Leaf(True), Leaf(False))], single=True)

    def from_boundary(self, *, limits: bool = True) -> Fact | None:
        """A tree whose tests follow the concept's boundary, or are limits of sequences."""
        return self._proved([self._synthesis.tree(limits=limits)])

    def curve_limits(self) -> Fact | None:
        """The same, with limits along curves of parameters. A tree of the concept's own atoms reads best."""
        if not self._curve_limits:
            return None
        own, atoms = TreeSynthesis(self._concept, self._hypotheses), comparisons(self._concept.formula)
        for stump in self._curve_limits:
            body = stump.body(self._hypotheses)
            own.add([stump] if any(not satisfiable(differ(body, atom)) for atom in atoms) else [])
        return self._proved(synthesis.tree(limits=True) for synthesis in (own, self._with_curve_limits))

    def far_limits(self) -> Fact | None:
        """The same, with the limits in which one parameter runs off."""
        return self._proved([self._with_far_limits.tree(limits=True)])

    def polygon(self) -> Fact | None:
        """A polygon in a margin."""
        return self._proved(TreeSynthesis(self._concept, self._hypotheses).polygons())

    def grown(self, *, limits: bool = True) -> Fact | None:
        """A tree with one more test for each pair that is left unsplit."""
        return self._proved([self._synthesis.tree(limits=limits, new=_GROWTH)])

    def missed(self, family: Family) -> Fact | None:
        """That each hypothesis, or shallow tree, errs right beside the boundary or far out."""
        target, rays = level(family), tuple(dict.fromkeys(chain.from_iterable(self._ray_pairs)))
        if target.closed or target.depth > _RIVAL_DEPTH:
            return None
        if target.reach is Reach.MEMBERS:
            options = (Misses(rays), Misses((*rays, *edges(self._hypotheses))))
            return accepted(Member(self._concept, family, False), options)
        leaves = Member(self._concept, Algebra(self._hypotheses, 0), False)
        no_leaf = accepted(leaves, (Unsplit(*pair) for pair in self._ray_pairs))
        return no_leaf and accepted(Member(self._concept, family, False), [Misses(rays)], no_leaf)

    def unsplit_rays(self) -> Fact | None:
        """That the concept is not in Alg(H), by two rays that no hypothesis splits in the end."""
        claim = Member(self._concept, Algebra(self._hypotheses), False)
        return accepted(claim, (Unsplit(*pair) for pair in self._ray_pairs))

    def unsplit_branch(self) -> Fact | None:
        """That the concept is not in Alg(H), by a branch of its boundary whose sides no hypothesis splits."""
        claim = Member(self._concept, Algebra(self._hypotheses), False)
        return accepted(claim, map(UnsplitBranch, self._branches))

    def along_arc(self) -> Fact | None:
        """Hard distributions near an arc of the boundary that is solved for a coordinate."""
        return accepted(Hard(self._concept, self._hypotheses), arcs(self._crossings, self._hypotheses))

    def along_branch(self) -> Fact | None:
        """Hard distributions near a smooth point of the boundary."""
        return accepted(Hard(self._concept, self._hypotheses), map(UnfollowedBranch, self._branches))

    def along_sequence(self) -> Fact | None:
        """Hard distributions on a sequence of pairs."""
        return accepted(Hard(self._concept, self._hypotheses), curved_pairs(self._concept, self._hypotheses))

    def along_multiples(self) -> Fact | None:
        """Hard distributions on an integer and its multiples."""
        problem = (self._concept, self._hypotheses)
        return accepted(Hard(*problem), coprime_multiples(*problem))
