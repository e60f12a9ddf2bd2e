"""Facts about bounded depth: trees that get shallower, and lower bounds that get higher, until they meet."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from setalg import limits
from setalg.errors import Undecided
from setalg.kernel.facts import Fact, prove
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import TRUE, Formula, Or, all_of, negate
from setalg.kernel.rules.membership.depth import EveryTrace, Misses, NoTreeOnSample, Traces
from setalg.kernel.rules.membership.trichotomy import ByTree, Member, Unsplit
from setalg.kernel.values import tree as trees
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.family import Algebra, Closure, Family
from setalg.kernel.values.levels import Reach, level
from setalg.kernel.values.stump import Ray, Split, Stump
from setalg.kernel.values.tree import Leaf, Node, Tree
from setalg.solve.minimise import smallest_in
from setalg.solve.scheduler import Scheduler, rounds
from setalg.solve.simplify import simplify
from setalg.subjects.membership import work
from setalg.subjects.membership.exact_match import Rivals
from setalg.subjects.membership.fitting import GrowingSample, good_tree
from setalg.subjects.membership.known_facts import Inquiry
from setalg.subjects.membership.stump_pool import Pool, cells, landmarks

if TYPE_CHECKING:
    from setalg.subjects.words.pool import Pool as Tests

_FIRST_POOL = 12
_CELLS = 2000
_LANDMARKS = 50
_SYMBOLIC = 3
_PARTS = 4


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


class DepthSearches:
    """The searches for trees over the inquiry's class, or over its closure.

    No one method suits all problems, so they take turns, with more work allowed in each round.
    """

    def __init__(self, inquiry: Inquiry, *, closed: bool) -> None:
        self._inquiry, self._concept, self._hypotheses = inquiry, inquiry.concept, inquiry.hypotheses
        self._closed = closed
        self._base: Family = Closure(self._hypotheses) if closed else self._hypotheses
        self._sample = GrowingSample(self._concept, self._hypotheses)
        self._rivals: dict[int | None, Rivals] = {}
        self._pool: Pool | None = None
        self._tests: Tests | None = None
        self._pooled = self._seeded = False
        self._not_constant: list[Fact] = []
        self._scheduler = inquiry.scheduler

    def single(self) -> Iterator[Fact]:
        """Whether the concept is itself a hypothesis, or a limit of them."""
        for _, allowed in rounds(work.FIRST_ROUND):
            if fact := self._at_depth(None, allowed):
                yield fact
                return

    def bounds(self, asked: int | None = None, *, brief: bool = False) -> Iterator[Fact]:
        """Ever better bounds on the depth of a concept that has a tree; with `asked`, about that depth alone.

        A `brief` search does not go on with lower bounds when no tree is in sight.
        """
        zero = next(depth_zero(self._inquiry))
        yield zero
        self._not_constant = [zero]
        known = [fact for fact in self._inquiry.facts if self._is_bound(fact)]
        yield from known
        bounds, counted = [zero, *known], not self._inquiry.linear
        low, high = depth_bounds(bounds)
        for turn, allowed in rounds(work.FIRST_ROUND):
            while high is None or low < high:
                depth = low if asked is None or (low == 1 and turn == 0) else asked
                if low > 1 and not counted:
                    counted = True
                    found = self._scheduler.attempt(self._by_counting, work.COUNTING) or []
                    yield from found
                    bounds += found
                    low, high = depth_bounds(bounds)
                    continue
                fact = None
                if depth == 2 and high is None and turn == 0:
                    fact = self._try(partial(self._part_by_part), work.FIRST_ROUND)
                if fact is None and (depth > 1 or turn > 0):
                    fact = self._try(partial(self._any_tree, turn), 2 * allowed)
                    if fact and high is not None and depth_of(fact) >= high:
                        fact = None
                if fact is None and high is None and brief and depth > 2:
                    if turn > 0:
                        raise Undecided(
                            "no tree of a readable size was found; ask for depth(c, H) to search for longer"
                        )
                    break
                if (fact := fact or self._at_depth(depth, allowed)) is None:
                    break
                yield fact
                bounds.append(fact)
                low, high = depth_bounds(bounds)
            else:
                return

    def _is_bound(self, fact: Fact) -> bool:
        if (
            not isinstance(claim := fact.statement, Member)
            or (known := level(claim.family)).reach is not Reach.DEPTH
        ):
            return False
        return known.closed <= self._closed if claim.holds else known.closed >= self._closed

    def _try(self, method: partial[Fact | None], allowed: float) -> Fact | None:
        return self._scheduler.attempt(method, allowed, key=(method.func, *method.args))

    def _at_depth(self, depth: int | None, allowed: float) -> Fact | None:
        methods: list[Callable[[int | None], Fact | None]] = [self._on_sample]
        if self._inquiry.linear and not self._inquiry.listed and (depth or 0) <= _SYMBOLIC:
            methods.insert(1 if (depth or 0) > 1 else 0, self._symbolic)
        if self._inquiry.automatic and not self._inquiry.listed:
            methods.insert(0, self._by_automata)
        if all(self._scheduler.has_given_up((method, depth)) for method in methods):
            raise Undecided(self._scheduler.obstacle)
        budget.progress(f"trees of depth {depth or 1}")
        for method in methods:
            if fact := self._try(partial(method, depth), allowed):
                return fact
            budget.spend()
        return None

    def _family(self, depth: int | None) -> Family:
        return self._base if depth is None else Algebra(self._base, depth)

    def _symbolic(self, depth: int | None) -> Fact:
        if depth not in self._rivals:
            self._rivals[depth] = Rivals(self._concept, level(self._family(depth)))
        if (tree := self._rivals[depth].match()) is not None:
            return self._tree_fact(tree, single=depth is None)
        claim = Member(self._concept, self._family(depth), False)
        return prove(claim, Misses(self._rivals[depth].misses), *self._not_constant)

    def _by_automata(self, depth: int | None) -> Fact:
        from setalg.subjects.words.trees import at_depth

        return at_depth(self._concept, self._family(depth))

    def _on_sample(self, depth: int | None) -> Fact:
        sample = self._sample
        if (depth or 0) > 2 and self._inquiry.linear and not self._inquiry.listed and not self._seeded:
            self._seeded = True
            sample.add(budget.attempt(lambda: landmarks(self._concept, _LANDMARKS)) or [])
        if (tree := sample.fit(depth)) is not None:
            return self._tree_fact(tree, single=depth is None)
        traces = Traces(self._hypotheses, tuple(sample.points), frozenset(sample.traces))
        claim = Member(self._concept, self._family(depth), False)
        return prove(claim, NoTreeOnSample(), prove(traces, EveryTrace(sample.witnesses)))

    def _by_counting(self) -> list[Fact]:
        """The bounds that counting gives. A tree that is written out replaces the upper bound."""
        from setalg.subjects.membership.counting import bounds_by_counting

        found: list[Fact] = []

        def keep(result: Fact | Tree[Stump]) -> None:
            if isinstance(result, Fact):
                found.append(result)
            else:
                found[-1] = self._tree_fact(result, single=False)

        Scheduler().until(bounds_by_counting(self._concept, self._base), keep)
        return found

    def _part_by_part(self) -> Fact | None:
        """The tree that a person would draw for a union of a few stumps: test one after another."""
        parts = self._concept.formula.parts if isinstance(self._concept.formula, Or) else ()
        tree: Tree[Stump] = Leaf(False)
        if not self._inquiry.linear or self._inquiry.listed or not 2 <= len(parts) <= _PARTS:
            return None
        for part in reversed(parts):
            stump = Rivals(Subset(self._concept.domain, part), level(self._base)).match()
            if not isinstance(stump, Node):
                return None
            tree = Node(stump.test, Leaf(True), tree)
        return self._tree_fact(tree, single=False)

    def _any_tree(self, turn: int) -> Fact | None:
        """A tree of any depth: over the whole of a listed class, or over a pool."""
        concept, hypotheses = self._concept, self._hypotheses
        if self._pooled:
            return None
        if listed := self._inquiry.listed:
            sample, stumps = listed
            blocks = sample.blocks([concept.formula, *(stump.body(hypotheses) for stump in stumps)])
            points = list(dict(zip(blocks, sample.points, strict=True)).values())
        elif self._inquiry.linear:
            self._pool = self._pool or Pool(concept, hypotheses, limits=self._closed)
            if not self._pool.grow(min(_FIRST_POOL * 2**turn, limits.NESTING)):
                return None
            stumps = self._pool.stumps
            points = cells(concept, [stump.body(hypotheses) for stump in stumps], _CELLS)
            self._sample.favoured = stumps
            self._sample.add(self._pool.points)
        elif self._inquiry.automatic:
            from setalg.subjects.words.pool import Pool as Tests

            self._tests = self._tests or Tests(concept, hypotheses)
            found, self._pooled = self._tests.tree(closed=self._closed), True
            return found
        else:
            return None
        fact = self._tree_fact(good_tree(concept, hypotheses, stumps, points), single=False)
        self._pooled = True
        return fact

    def _tree_fact(self, tree: Tree[Stump], *, single: bool) -> Fact:
        domain = self._concept.domain
        stumps = dict.fromkeys(trees.tests(tree))
        splits = {s: Split(s, simplify(Subset(domain, s.body(self._hypotheses))).formula) for s in stumps}
        shown = trees.map_tests(tree, splits.__getitem__)
        if not single and 1 < trees.depth(shown) <= _SYMBOLIC:
            shown = self._pruned(shown, TRUE)
        family = self._family(None if single else trees.depth(shown))
        return prove(Member(self._concept, family, True), ByTree(shown))

    def _pruned(self, tree: Tree[Split], reached: Formula) -> Tree[Split]:
        """The tree without tests that decide nothing."""
        if isinstance(tree, Leaf):
            return tree
        sides = [all_of([reached, test]) for test in (tree.test.formula, negate(tree.test.formula))]
        branches = zip((tree.yes, tree.no), sides, strict=True)
        kept = [
            self._pruned(b, side)
            for b, side in branches
            if smallest_in(self._concept.domain, side, 0) is not None
        ]
        return Node(tree.test, *kept) if len(set(kept)) == 2 else kept[0]


def depth_of(fact: Fact) -> int:
    """The depth that a fact about a bounded family speaks of."""
    claim = fact.statement
    return level(claim.family).depth if isinstance(claim, Member) else 0


def depth_bounds(facts: Sequence[Fact]) -> tuple[int, int | None]:
    """The best lower and upper bound on depth among the facts of one question."""
    claims = [fact.statement for fact in facts if isinstance(fact.statement, Member)]
    depths = [(c.holds, level(c.family).depth) for c in claims if level(c.family).reach is Reach.DEPTH]
    low = max((depth + 1 for holds, depth in depths if not holds), default=0)
    return low, min((depth for holds, depth in depths if holds), default=None)
