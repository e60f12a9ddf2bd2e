"""σ(H), Alg(H) and Alg(clos(H)) for words and digits. The first two are one sentence each."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import islice

from setalg.errors import Undecided
from setalg.kernel.facts import Fact, prove
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import all_of, negate
from setalg.kernel.rules.membership.trichotomy import Member, Unsplit
from setalg.kernel.rules.vc.shattering import Dimension
from setalg.kernel.rules.words.automatic import AutomaticMember
from setalg.kernel.rules.words.sentences import split_by_some
from setalg.kernel.values.derived import copies, renamed
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.family import Algebra, Closure, Sigma
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.values.stump import Ray
from setalg.solve.automata import automaton_for, first
from setalg.solve.scheduler import Scheduler, rounds
from setalg.subjects.words import work
from setalg.subjects.words.dimension import bounds
from setalg.subjects.words.pool import Pool
from setalg.subjects.words.trees import at_depth


def facts_about(concept: Subset, hypotheses: Hypotheses) -> Iterator[Fact]:
    """Facts about σ(H), then Alg(H), then Alg(clos(H)), as far as each is still open."""
    here = concept.domain.variables
    there = copies(here, "other")
    both, count = [*here, *there], len(here)
    across = all_of([concept.inside, renamed(concept.outside, here, there)])
    unsplit = all_of([across, negate(split_by_some(hypotheses, there))])
    if pair := first(automaton_for(unsplit, both), both):
        claim = Member(concept, Closure(Algebra(hypotheses)), False)
        yield prove(claim, Unsplit(Ray(pair[:count]), Ray(pair[count:])))
        return
    yield prove(Member(concept, Sigma(hypotheses), True), AutomaticMember(()))
    pool = Pool(concept, hypotheses)
    yield pool.over_the_class()
    yield _over_limits(concept, hypotheses, pool)


def _over_limits(concept: Subset, hypotheses: Hypotheses, pool: Pool) -> Fact:
    """A tree over clos(H), or that the concept is hard. The pool takes turns with the trees of each depth."""
    scheduler, depth = Scheduler(), 1
    for _, allowed in islice(rounds(work.FIRST_ROUND), work.ROUNDS):
        if fact := scheduler.attempt(pool.over_the_closure, work.POOL_SHARE * allowed, key="pool"):
            return fact
        while fact := scheduler.attempt(partial(_at_depth, concept, hypotheses, depth), allowed, key=depth):
            if isinstance(fact.statement, Member) and fact.statement.holds:
                return fact
            depth += 1
    raise Undecided(
        f"no tree over clos(H) has depth {depth - 1} or less, and neither a deeper one nor a hard sequence of "
        "pairs was found. If the VC dimension is infinite, this may be case 3′"
    )


def _at_depth(concept: Subset, hypotheses: Hypotheses, depth: int) -> Fact:
    return at_depth(concept, Algebra(Closure(hypotheses), depth))


def dimension_bound(hypotheses: Hypotheses) -> Fact | None:
    """A finite upper bound on the VC dimension, or that there is none, if that is quickly found."""
    found: list[Fact] = []
    with budget.optional(work.THEOREM):
        Scheduler().until(bounds(hypotheses), found.append)
    known = found[-1].statement if found else None
    return (
        found[-1]
        if isinstance(known, Dimension) and (known.relation == "<=" or known.value is None)
        else None
    )
