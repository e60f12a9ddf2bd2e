"""What is proved about one concept and one class, and what follows from it by inclusion."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from itertools import chain, islice

from setalg.kernel.facts import Fact, prove
from setalg.kernel.logic.z3_backend import start_afresh
from setalg.kernel.rules.conditions import is_automatic_problem, is_linear_problem
from setalg.kernel.rules.membership.trichotomy import (
    ByTree,
    Hard,
    Inclusion,
    Member,
    Splitters,
    Uninterpretable,
)
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.family import Family
from setalg.kernel.values.finite import Sample, stumps_of, worth_listing
from setalg.kernel.values.hypotheses import Hypotheses, Piece
from setalg.kernel.values.levels import Reach, level
from setalg.kernel.values.stump import Stump
from setalg.solve.scheduler import Scheduler
from setalg.solve.supplied import supplied_about

NO_METHOD = "no method of setalg settles this"
_EVALUATIONS = 200_000


def holds_in(fact: Fact | None) -> bool | None:
    """Whether a fact of membership says yes or no."""
    return fact.statement.holds if fact and isinstance(fact.statement, Member) else None


class Inquiry:
    """`facts` grows as the searches report, and the scheduler knows what stopped them.

    With `minimise`, they take time to find the smallest witnesses, and the same ones whatever was asked before.
    """

    def __init__(self, concept: Subset, hypotheses: Hypotheses, *, minimise: bool = True) -> None:
        self.concept, self.hypotheses, self.minimise = concept, hypotheses, minimise
        self.facts: list[Fact] = supplied_about(concept, hypotheses)
        self.scheduler = Scheduler(NO_METHOD)
        if minimise:
            start_afresh()

    @cached_property
    def linear(self) -> bool:
        """Whether rays decide the problem."""
        return is_linear_problem(self.hypotheses, self.concept.formula)

    @cached_property
    def automatic(self) -> bool:
        """Whether it is about words or digits, which the automata decide."""
        return is_automatic_problem(self.hypotheses, self.concept.formula)

    @cached_property
    def listed(self) -> tuple[Sample, list[Stump]] | None:
        """The whole domain and the whole class, if listing them is the better method."""
        pieces = [piece for piece in self.hypotheses.pieces if isinstance(piece, Piece)]
        sample = worth_listing(self.concept.domain, self.concept.formula, *(piece.body for piece in pieces))
        if sample is None:
            return None
        choices = _EVALUATIONS * (1 if self.linear else 20) // (len(sample.points) + 10)
        stumps = stumps_of(self.hypotheses, len(pieces) + choices)
        return None if stumps is None else (sample, stumps)

    def hardness(self) -> Fact | None:
        """The fact that the concept is hard, if it is known."""
        return next((fact for fact in self.facts if isinstance(fact.statement, Hard)), None)

    def answer(self, family: Family) -> Fact | None:
        """The fact that the concept is, or is not, in a family, if that follows from what is known."""
        target, options = level(family), list[tuple[int, Member, Fact]]()
        for fact in self.facts:
            known = fact.statement
            if (
                isinstance(known, Hard)
                and known.hypotheses == target.hypotheses
                and target.reach <= Reach.ALGEBRA
            ):
                options.append((2, Member(self.concept, family, False), fact))
            if not isinstance(known, Member):
                continue
            source, claim = level(known.family), Member(self.concept, family, known.holds)
            if known == claim:
                return fact
            if source.within(target) if known.holds else target.within(source):
                options.append((1 - isinstance(fact.rule, ByTree), claim, fact))
            elif target.reach is Reach.SIGMA and isinstance(fact.rule, (ByTree, Splitters)):
                options.append((3, claim, fact))
        if not options:
            return None
        rank, claim, fact = min(options, key=lambda option: option[0])
        if rank == 3:
            # Limits of sequences lie in σ(H), so the same evidence serves.
            return prove(claim, fact.rule)
        return prove(claim, Uninterpretable() if rank == 2 else Inclusion(), fact)

    def gather(self, source: Iterable[Fact], most: int | None = None) -> list[Fact]:
        """Take the facts of `source`, or the first `most`."""
        found: list[Fact] = []
        self.scheduler.until(islice(source, most), found.append)
        self.facts.extend(found)
        return found

    def pursue(self, family: Family, source: Iterable[Fact]) -> Fact | None:
        """Take facts from `source` until they say whether the concept is in the family."""

        def settle(fact: Fact | None) -> Fact | None:
            self.facts.extend(filter(None, [fact]))
            return self.answer(family)

        return self.scheduler.until(chain([None], source), settle)
