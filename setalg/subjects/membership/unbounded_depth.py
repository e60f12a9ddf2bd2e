"""Facts about the families of unbounded depth: Alg(H), Alg(clos(H)), σ(H) and the approximable sets."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from setalg.errors import Rejected
from setalg.kernel.facts import Fact, prove
from setalg.kernel.logic import budget
from setalg.kernel.logic.solver import Model
from setalg.kernel.rules.membership.trichotomy import Member, Partition, Splitters, Unsplit
from setalg.kernel.values.family import Algebra, Closure, Family, Sigma
from setalg.kernel.values.finite import Sample
from setalg.kernel.values.stump import Ray, Stump
from setalg.solve.instantiation import Cover
from setalg.subjects.membership import work
from setalg.subjects.membership.known_facts import Inquiry
from setalg.subjects.membership.pairs import Pairs, hard


class PairSearches:
    """Each search asks whether stumps split every pair across the concept, and starts from the stumps of the last."""

    def __init__(self, inquiry: Inquiry) -> None:
        self._inquiry, self._concept, self._hypotheses = inquiry, inquiry.concept, inquiry.hypotheses
        self._stumps: list[Stump] = []
        self._unsplit: Model | None = None

    def _member(self, family: Family, holds: bool) -> Member:
        return Member(self._concept, family, holds)

    def _not_approximable(self, inside: Ray, outside: Ray) -> Fact:
        return prove(self._member(Closure(Algebra(self._hypotheses)), False), Unsplit(inside, outside))

    def by_partition(self, sample: Sample, stumps: list[Stump]) -> Iterator[Fact]:
        """Alg(H) of a listed problem: the concept must be a union of blocks of the partition."""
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

    def _run(self, pairs: Pairs, loop: Cover[Stump]) -> Model | None:
        """The pair that no stump splits, if there is one."""
        if (model := loop.counterexample()) is None or not self._inquiry.minimise:
            return model
        return budget.attempt(lambda: pairs.simplest(loop.counterexample, model), work.SMALLEST_PAIR) or model

    @cached_property
    def by_rays(self) -> Iterator[Fact]:
        """Alg(H): hypotheses must split every pair of rays."""
        loop, family = self._rays.loop(), Algebra(self._hypotheses)
        self._unsplit, self._stumps = self._run(self._rays, loop), loop.witnesses
        pair = None if self._unsplit is None else self._rays.rays_in(self._unsplit)
        if pair is None:
            yield prove(self._member(family, True), Splitters(tuple(loop.witnesses), True))
        elif pair[0].moves or pair[1].moves:
            yield prove(self._member(family, False), Unsplit(*pair))
        else:
            yield self._not_approximable(*pair)

    @cached_property
    def by_limits(self) -> Iterator[Fact]:
        """Alg(clos(H)): limits of hypotheses must split every pair of rays, or else the concept is hard."""
        model = self._unsplit
        # The pair that no hypothesis splits often defeats the limits too, and is then as simple as any that does.
        found = None if model is None else self._rays.stump_for(model, moving=True, limits=True)
        if model is None or found:
            loop = self._rays.loop([*self._stumps, found] if found else self._stumps, limits=True)
            model, self._stumps = self._run(self._rays, loop), loop.witnesses
        pair = None if model is None else self._rays.rays_in(model)
        if pair is None:
            family = Algebra(Closure(self._hypotheses))
            yield prove(self._member(family, True), Splitters(tuple(self._stumps), True, True))
        elif pair[0].moves or pair[1].moves:
            yield hard(self._concept, self._hypotheses, pair, minimise=self._inquiry.minimise)
        else:
            yield self._not_approximable(*pair)

    @cached_property
    def by_points(self) -> Iterator[Fact]:
        """σ(H): hypotheses must split every pair of points."""
        pairs = Pairs(self._concept, self._hypotheses, rays=False)
        rename = {old: new.term for old, new in zip(self._rays.base, pairs.base, strict=True)}
        loop = pairs.loop(Stump(stump.piece, stump.ray.substitute(rename)) for stump in self._stumps)
        if (model := self._run(pairs, loop)) is not None:
            yield self._not_approximable(*pairs.rays_in(model))
            return
        try:
            yield prove(self._member(Sigma(self._hypotheses), True), Splitters(tuple(loop.witnesses), False))
        except Rejected:
            if self._concept.domain.countable:
                raise
