"""Facts about the families of unbounded depth: Alg(H), Alg(clos(H)), σ(H) and the approximable sets."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from setalg.errors import Rejected
from setalg.kernel.facts import Fact, prove
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import negate
from setalg.kernel.logic.solver import Model
from setalg.kernel.logic.terms import Sort
from setalg.kernel.rules.membership.trichotomy import ByTree, Member, Partition, Splitters, Unsplit
from setalg.kernel.values.family import Algebra, Closure, Family, Sigma
from setalg.kernel.values.finite import Sample
from setalg.kernel.values.levels import Reach, level
from setalg.kernel.values.stump import Ray, Stump
from setalg.kernel.values.tree import Leaf
from setalg.solve.instantiation import Cover
from setalg.solve.minimise import smallest_in
from setalg.subjects.membership.known_facts import NO_METHOD, Inquiry
from setalg.subjects.membership.pairs import Pairs, hard

_NEATENING = budget.SECOND // 2


def depth_zero(inquiry: Inquiry) -> Iterator[Fact]:
    """Whether the concept is empty or everything."""
    concept, family = inquiry.concept, Algebra(inquiry.hypotheses, 0)
    points = []
    for label, side in ((False, concept.formula), (True, negate(concept.formula))):
        if (point := smallest_in(concept.domain, side, 4)) is None:
            yield prove(Member(concept, family, True), ByTree(Leaf(label)))
            return
        points.append(Ray(point))
    yield prove(Member(concept, family, False), Unsplit(*points))


class Generated:
    """The searches for one inquiry. Stumps that one of them finds start the next."""

    def __init__(self, inquiry: Inquiry, *, for_case: bool = False) -> None:
        self._inquiry, self._concept, self._hypotheses = inquiry, inquiry.concept, inquiry.hypotheses
        self._for_case = for_case
        self._stumps: list[Stump] = []
        self._beyond: dict[Family | None, Iterator[Fact]] = {}

    def answer(self, family: Family) -> Fact | None:
        """Whether the concept is in a family of unbounded depth, or None with the reason in the inquiry."""
        inquiry, target = self._inquiry, level(family)
        if inquiry.listed:
            return inquiry.pursue(family, self._by_partition(*inquiry.listed))
        sources: list[Iterator[Fact]] = []
        if inquiry.linear and target.reach is Reach.ALGEBRA:
            sources = [self._by_limits if target.closed else self._by_rays, self._by_points]
        elif inquiry.linear:
            sources = [self._by_points, self._by_limits]
            dense = any(parameter.sort is Sort.Q for parameter in self._hypotheses.merged.parameters)
            if dense and not self._concept.domain.countable:
                # The loop could take one rational constant after another for ever.
                sources.insert(0, self.beyond(family))
        for source in sources:
            if fact := inquiry.pursue(family, source):
                return fact
        reason = inquiry.reason
        fact = inquiry.pursue(family, self.beyond(family))
        inquiry.reason = reason if inquiry.linear and reason != NO_METHOD else inquiry.reason
        return fact

    def harden(self) -> Fact | None:
        """The fact that the concept is hard, if it can be proved."""
        if self._inquiry.hardness() is None and not self._inquiry.listed:
            for fact in self.beyond(None):
                self._inquiry.facts.append(fact)
                if self._inquiry.hardness():
                    break
        return self._inquiry.hardness()

    def _member(self, family: Family, holds: bool) -> Member:
        return Member(self._concept, family, holds)

    def _not_approximable(self, inside: Ray, outside: Ray) -> Fact:
        return prove(self._member(Closure(Algebra(self._hypotheses)), False), Unsplit(inside, outside))

    def _by_partition(self, sample: Sample, stumps: list[Stump]) -> Iterator[Fact]:
        blocks = sample.blocks(stump.body(self._hypotheses) for stump in stumps)
        sides, first = sample.blocks([self._concept.formula]), dict[int, int]()
        for at, block in enumerate(blocks):
            if sides[other := first.setdefault(block, at)] != sides[at]:
                pair = sorted((sample.points[at], sample.points[other]), key=lambda p: p not in self._concept)
                yield self._not_approximable(*map(Ray, pair))
                return
        yield prove(self._member(Algebra(self._hypotheses), True), Partition())

    @cached_property
    def _rays(self) -> Pairs:
        return Pairs(self._concept, self._hypotheses, rays=True)

    def _run(self, pairs: Pairs, loop: Cover[Stump]) -> tuple[Ray, Ray] | None:
        """The pair that no stump splits, if there is one."""
        found = loop.counterexample()
        if found is None:
            return None
        model: Model = found
        if self._inquiry.neat:
            model = budget.attempt(lambda: pairs.simplest(loop.counterexample, model), _NEATENING) or model
        return pairs.rays_in(model)

    @cached_property
    def _by_rays(self) -> Iterator[Fact]:
        loop, family = self._rays.loop(), Algebra(self._hypotheses)
        pair = self._run(self._rays, loop)
        self._stumps = loop.witnesses
        if pair is None:
            yield prove(self._member(family, True), Splitters(tuple(loop.witnesses), True))
        elif pair[0].moves or pair[1].moves:
            yield prove(self._member(family, False), Unsplit(*pair))
        else:
            yield self._not_approximable(*pair)

    @cached_property
    def _by_limits(self) -> Iterator[Fact]:
        loop = self._rays.loop(self._stumps, limits=True)
        pair = self._run(self._rays, loop)
        self._stumps = loop.witnesses
        if pair is None:
            family = Algebra(Closure(self._hypotheses))
            yield prove(self._member(family, True), Splitters(tuple(loop.witnesses), True, True))
        elif pair[0].moves or pair[1].moves:
            yield hard(self._concept, self._hypotheses, pair, neat=self._inquiry.neat)
        else:
            yield self._not_approximable(*pair)

    @cached_property
    def _by_points(self) -> Iterator[Fact]:
        pairs = Pairs(self._concept, self._hypotheses, rays=False)
        rename = {old: new.term for old, new in zip(self._rays.base, pairs.base, strict=True)}
        loop = pairs.loop(Stump(stump.piece, stump.ray.substitute(rename)) for stump in self._stumps)
        if (pair := self._run(pairs, loop)) is not None:
            yield self._not_approximable(*pair)
            return
        try:
            yield prove(self._member(Sigma(self._hypotheses), True), Splitters(tuple(loop.witnesses), False))
        except Rejected:
            if self._concept.domain.countable:
                raise

    def beyond(self, wanted: Family | None) -> Iterator[Fact]:
        """What the rules for real domains, polynomials and arbitrary subsets give about a family, or the case."""
        wanted = None if self._for_case else wanted
        if wanted not in self._beyond:
            self._beyond[wanted] = self._by_other_rules(wanted)
        return self._beyond[wanted]

    def _by_other_rules(self, wanted: Family | None) -> Iterator[Fact]:
        from setalg.subjects.membership.nonlinear.methods import facts_about

        if constant := budget.attempt(lambda: next(depth_zero(self._inquiry)), budget.SECOND):
            yield constant
        yield from facts_about(self._concept, self._hypotheses, self._inquiry.facts, wanted)
