"""Whether a concept lies in a family, its least depth, and which case of the trichotomy holds."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial
from typing import Literal

from setalg.errors import Rejected, Undecided
from setalg.kernel.facts import Fact, prove
from setalg.kernel.logic import budget
from setalg.kernel.logic.terms import Sort
from setalg.kernel.rules.membership.depth import Depth, LeastDepth
from setalg.kernel.rules.membership.trichotomy import ByTree, Case, Member, Trichotomy
from setalg.kernel.values import tree as trees
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.family import Algebra, Closure, Family, Sigma
from setalg.kernel.values.hypotheses import Hypotheses, Subsets
from setalg.kernel.values.levels import Reach, level
from setalg.kernel.values.stump import Split
from setalg.kernel.values.tree import Tree
from setalg.kernel.values.words import has_words
from setalg.solve.verdict import INFINITE, Verdict, decision, reason_for, underlying
from setalg.subjects.membership import work
from setalg.subjects.membership.bounded_depth import DepthSearches, depth_bounds, depth_zero
from setalg.subjects.membership.known_facts import NO_METHOD, Inquiry, holds_in
from setalg.subjects.membership.unbounded_depth import PairSearches


class _Methods:
    """The table of methods for the families of unbounded depth. Each search goes on where it was left."""

    def __init__(self, inquiry: Inquiry, *, for_case: bool = False) -> None:
        self._inquiry, self._for_case = inquiry, for_case
        self._pairs = PairSearches(inquiry)
        self._beyond: dict[Family | None, Iterator[Fact]] = {}

    def _complete(self, family: Family) -> list[Iterator[Fact]]:
        """The searches that are complete for a listed or a linear problem, in the order in which to try them."""
        inquiry, pairs, target = self._inquiry, self._pairs, level(family)
        if inquiry.listed:
            return [pairs.by_partition(*inquiry.listed)]
        if not inquiry.linear:
            return [self._by_exceptions, self._by_automata] if inquiry.automatic else []
        if target.reach is Reach.ALGEBRA:
            return [pairs.by_limits if target.closed else pairs.by_rays, pairs.by_points]
        dense = any(parameter.sort is Sort.Q for parameter in inquiry.hypotheses.merged.parameters)
        if dense and not inquiry.concept.domain.countable:
            # The search by points could take one rational constant after another for ever.
            return [self.beyond(family), pairs.by_points, pairs.by_limits]
        return [pairs.by_points, pairs.by_limits]

    @cached_property
    def _by_exceptions(self) -> Iterator[Fact]:
        """Powers such as 2ᵏ are sparse, which is quicker to see than a hard sequence of pairs by automata."""
        concept, hypotheses = self._inquiry.concept, self._inquiry.hypotheses
        if not has_words(concept.domain):
            from setalg.subjects.membership.nonlinear.sparse import by_exceptions

            yield from filter(
                None, [budget.attempt(partial(by_exceptions, concept, hypotheses), work.NONLINEAR)]
            )

    @cached_property
    def _by_automata(self) -> Iterator[Fact]:
        from setalg.subjects.words.membership import facts_about

        return facts_about(self._inquiry.concept, self._inquiry.hypotheses)

    def answer(self, family: Family) -> Fact | None:
        """Whether the concept is in the family, or None with the obstacle in the inquiry's scheduler."""
        inquiry, scheduler = self._inquiry, self._inquiry.scheduler
        for source in self._complete(family):
            if fact := inquiry.pursue(family, source):
                return fact
        if inquiry.listed:
            return None
        obstacle = scheduler.obstacle
        fact = inquiry.pursue(family, self.beyond(family))
        if (inquiry.linear or inquiry.automatic) and obstacle != NO_METHOD:
            scheduler.obstacle = obstacle
        return fact

    def harden(self) -> Fact | None:
        """The fact that the concept is hard, if it can be proved."""
        if self._inquiry.hardness() is None and not self._inquiry.listed:
            for fact in self.beyond(None):
                self._inquiry.facts.append(fact)
                if self._inquiry.hardness():
                    break
        return self._inquiry.hardness()

    def beyond(self, wanted: Family | None) -> Iterator[Fact]:
        """What the methods for other problems give about a family, or about the case if that is None."""
        wanted = None if self._for_case else wanted
        if wanted not in self._beyond:
            self._beyond[wanted] = self._by_other_methods(wanted)
        return self._beyond[wanted]

    def _by_other_methods(self, wanted: Family | None) -> Iterator[Fact]:
        from setalg.subjects.membership.nonlinear.methods import facts_about, obstacle
        from setalg.subjects.membership.subsets import Deciders, facts_about_subsets

        concept, hypotheses = self._inquiry.concept, self._inquiry.hypotheses
        if constant := budget.attempt(lambda: next(depth_zero(self._inquiry)), work.CONSTANT):
            yield constant
        if any(isinstance(piece, Subsets) for piece in hypotheses.pieces):
            yield from facts_about_subsets(concept, hypotheses, wanted, Deciders(member, classify))
        else:
            yield from facts_about(
                concept, hypotheses, self._inquiry.facts, wanted, Deciders(member, classify)
            )
        raise Undecided(obstacle(concept, hypotheses))


def decide(inquiry: Inquiry, family: Family, *, with_tree: bool = True) -> Fact | None:
    """The fact that the concept is in the family or is not, or None with the obstacle in the scheduler."""
    target = level(family)
    methods, bounded = _Methods(inquiry), DepthSearches(inquiry, closed=target.closed)
    if target.reach >= Reach.ALGEBRA:
        fact = methods.answer(family)
        if with_tree and holds_in(fact) and target.reach is Reach.ALGEBRA:
            with budget.optional(work.TREE // 2):
                tree = inquiry.gather(filter(holds_in, bounded.bounds(brief=True)), most=1)
            return inquiry.answer(family) if tree else fact
        return fact
    if target.reach is Reach.DEPTH and target.depth == 0:
        return inquiry.pursue(family, depth_zero(inquiry))
    if target.depth > 2:
        methods.answer(Algebra(family))
    elif not (inquiry.linear or inquiry.listed or inquiry.automatic):
        inquiry.pursue(family, methods.beyond(family))
    return inquiry.pursue(
        family, bounded.single() if target.reach is Reach.MEMBERS else bounded.bounds(target.depth)
    )


@decision
def least_depth(concept: Subset, family: Family) -> Verdict[int | float]:
    """The least depth over `family`, or `INFINITE`. When undecided, the facts hold the proved bounds."""
    target = level(family)
    inquiry = Inquiry(concept, target.hypotheses)
    anywhere = decide(inquiry, Algebra(family), with_tree=False)
    if anywhere and anywhere.statement == Member(concept, Algebra(family), False):
        return Verdict(INFINITE, (prove(Depth(concept, family, None), LeastDepth(), anywhere), anywhere))
    if target.reach is Reach.MEMBERS:
        return narrow(inquiry, family, DepthSearches(inquiry, closed=target.closed).bounds())
    # The stumps are themselves combinations, so ask about one depth after another.
    facts: list[Fact] = []
    while not facts or facts[-1].statement != Member(concept, Algebra(family, len(facts) - 1), True):
        trees_over = Algebra(family, len(facts))
        inquiry = Inquiry(concept, level(trees_over).hypotheses)
        if (fact := decide(inquiry, trees_over)) is None:
            return Verdict(None, reason=f"{inquiry.scheduler.obstacle}; the depth is at least {len(facts)}")
        facts.append(fact)
    bounds = facts[:-3:-1]
    return Verdict(
        len(facts) - 1, (prove(Depth(concept, family, len(facts) - 1), LeastDepth(), *bounds), *bounds)
    )


def narrow(inquiry: Inquiry, family: Family, source: Iterable[Fact]) -> Verdict[int | float]:
    """Draw bounds from `source`, and give the depth if they meet."""
    found = inquiry.gather(source)
    with budget.grace():
        low, high = depth_bounds(found)
        upper = None if high is None else inquiry.answer(Algebra(family, high))
        lower = inquiry.answer(Algebra(family, low - 1)) if low else None
        bounds = tuple(fact for fact in (upper, lower) if fact)
        if low == high:
            return Verdict(low, (prove(Depth(inquiry.concept, family, low), LeastDepth(), *bounds), *bounds))
    known = f"at least {low}" if high is None else f"from {low} to {high}"
    return Verdict(None, bounds, f"{inquiry.scheduler.obstacle}; the depth is {known}")


def tree_in(facts: Sequence[Fact]) -> Tree[Split] | None:
    """The shallowest tree in the facts' evidence."""
    rules = (underlying(fact).rule for fact in facts)
    return min((rule.tree for rule in rules if isinstance(rule, ByTree)), key=trees.depth, default=None)


@decision
def member(concept: Subset, family: Family, *, minimise: bool = True) -> Verdict[bool]:
    """Whether the concept lies in the family. With `minimise`, the evidence is made as readable as is quick."""
    inquiry = Inquiry(concept, level(family).hypotheses, minimise=minimise)
    if (fact := decide(inquiry, family, with_tree=minimise)) is None:
        return Verdict(None, tuple(inquiry.facts), inquiry.scheduler.obstacle)
    return Verdict(holds_in(fact), (fact,))


@decision
def classify(concept: Subset, hypotheses: Hypotheses, *, minimise: bool = True) -> Verdict[int]:
    """The case, with facts for σ(H), Alg(clos(H)) and Alg(H), as far as they are proved.

    With `minimise`, witnesses are made small, and in case 3 a tree is built and proved least if that is quick.
    """
    inquiry = Inquiry(concept, hypotheses, minimise=minimise)
    methods, closure = _Methods(inquiry, for_case=True), Closure(hypotheses)
    families = (Algebra(hypotheses), Algebra(closure), Sigma(hypotheses))
    for family in families:
        methods.answer(family)
    try:
        case = _case(inquiry, methods)
    except (Undecided, Rejected) as error:
        case, inquiry.scheduler.obstacle = None, reason_for(error)
    depth: tuple[Fact, ...] = ()
    if minimise and holds_in(inquiry.answer(Algebra(closure))):
        with budget.optional(work.TREE):
            depth = narrow(inquiry, closure, DepthSearches(inquiry, closed=True).bounds(brief=True)).facts
    with budget.grace():
        members = [fact for family in reversed(families) if (fact := inquiry.answer(family))]
    facts = (*members, *filter(None, [inquiry.hardness()]), *depth)
    if minimise and inquiry.automatic and case:
        from setalg.subjects.words.membership import dimension_bound

        facts += tuple(filter(None, [dimension_bound(hypotheses)]))
    if case is None or not isinstance(case.statement, Case):
        return Verdict(None, facts, inquiry.scheduler.obstacle)
    return Verdict(case.statement.case, (case, *facts))


def _case(inquiry: Inquiry, methods: _Methods) -> Fact | None:
    def case(number: Literal[1, 2, 3], *premises: Fact) -> Fact:
        return prove(Case(inquiry.concept, inquiry.hypotheses, number), Trichotomy(), *premises)

    if (tree := inquiry.answer(Algebra(Closure(inquiry.hypotheses)))) and holds_in(tree):
        return case(3, tree)
    if (approximable := methods.answer(Closure(Algebra(inquiry.hypotheses)))) is None:
        return None
    if not holds_in(approximable):
        return case(1, approximable)
    hard = methods.harden()
    return hard and case(2, approximable, hard)
