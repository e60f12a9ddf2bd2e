"""The steps of a certificate about classes, each sent to the Lean proof of its rule."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from setalg.errors import OutOfTime, Undecided
from setalg.kernel.facts import Fact, Statement, steps
from setalg.kernel.logic import budget
from setalg.kernel.logic.terms import Sort
from setalg.kernel.rules.conditions import is_linear_problem
from setalg.kernel.rules.membership import counting as counted
from setalg.kernel.rules.membership.depth import Misses, NoTreeOnSample, Traces
from setalg.kernel.rules.membership.trichotomy import (
    ByTree,
    Hard,
    Member,
    Partition,
    SparsePairs,
    Splitters,
    Uninterpretable,
    Unsplit,
)
from setalg.kernel.rules.vc.shattering import Dimension, EveryLabelling, Forbidden, Shatters
from setalg.kernel.values import tree as trees
from setalg.kernel.values.family import Closure
from setalg.kernel.values.finite import whole
from setalg.kernel.values.levels import Level, Reach, level
from setalg.kernel.values.stump import Stump
from setalg.lean import counting, depth, dimension, membership
from setalg.lean.classes import Class, Known, Problem
from setalg.lean.formulas import Unsupported
from setalg.lean.script import Script
from setalg.subjects.membership.decide import least_depth, tree_in

_LISTED = 64
_SEARCH = 10 * budget.SECOND

S = TypeVar("S", bound=Statement)


class Refused(Unsupported):
    """The same, once the message names the step."""


@contextmanager
def exporting(fact: Fact) -> Iterator[None]:
    """Name the step in whatever cannot be exported."""
    try:
        yield
    except (Refused, OutOfTime):
        raise
    except Undecided as error:
        reason = f": {error}" if str(error) else ""
        raise Refused(f"the step `{fact.rule.name}` cannot be exported to Lean{reason}") from None


def statement(fact: Fact, kind: type[S]) -> S:
    if not isinstance(fact.statement, kind):
        with exporting(fact):
            raise Unsupported("")
    return fact.statement


def premises(fact: Fact, kind: type[Statement]) -> list[Fact]:
    return [premise for premise in fact.premises if isinstance(premise.statement, kind)]


def plain(fact: Fact) -> Fact:
    """The step that has the evidence, if this one only writes its sets in another way."""
    while fact.rule.name in ("rewrite", "equal-concept"):
        fact = premises(fact, type(fact.statement))[0]
    return fact


class Steps:
    """Translates each step once, and only if a statement needs it."""

    def __init__(self, script: Script, facts: Sequence[Fact]) -> None:
        self.script, self._known = script, dict[Fact, Known]()
        self._trees = [fact for fact in steps(*facts) if isinstance(fact.rule, ByTree)]

    def member(self, fact: Fact) -> Known:
        """A theorem at least as strong as a step on membership."""
        if (fact := plain(fact)) not in self._known:
            with exporting(fact):
                self._known[fact] = self._member(fact)
        return self._known[fact]

    def _member(self, fact: Fact) -> Known:
        claim, rule = statement(fact, Member), fact.rule
        if rule.name == "inclusion":
            return self.member(fact.premises[0])
        if isinstance(rule, Uninterpretable):
            problem, theorem = self.hard(premises(fact, Hard)[0])
            return problem.known(
                "no_tree", problem.level(Reach.ALGEBRA, closed=True), False, f"{theorem}.no_tree"
            )
        target = level(claim.family)
        if not isinstance(rule, ByTree) and claim.holds and (other := self._tree_for(claim, target)):
            return self.member(other)
        problem = Problem(self.script, claim.concept, target.hypotheses)
        match rule:
            case ByTree(tree):
                return membership.by_tree(problem, trees.map_tests(tree, lambda split: split.stump))
            case Partition():
                return membership.by_partition(problem)
            case Splitters():
                return self._splitters(problem, claim, rule)
            case Unsplit():
                leaves = target.reach is Reach.DEPTH and target.depth == 0
                return (membership.not_constant if leaves else membership.unsplit)(problem, rule)
            case NoTreeOnSample():
                traces = statement(premises(fact, Traces)[0], Traces)
                return depth.on_sample(problem, target, traces.points, traces.traces)
            case Misses():
                return self._misses(fact, problem, target, rule)
            case counted.TooManyPoints():
                return counting.too_many_points(problem, target.depth, rule)
            case counted.TooManyChanges():
                return counting.too_many_changes(problem, target.depth, rule)
            case counted.ListPoints():
                return counting.list_points(problem, target.depth, rule)
            case counted.SplitChanges():
                return counting.split_changes(problem, target.depth, rule)
        raise Unsupported("")

    def _tree_for(self, claim: Member, target: Level) -> Fact | None:
        """A tree elsewhere in the certificate that shows the same. Its proof is the quickest, and works on ℚ too."""
        for fact in self._trees:
            other = statement(fact, Member)
            if (other.concept, level(other.family).hypotheses) == (claim.concept, target.hypotheses):
                tree = fact.rule.tree  # type: ignore[attr-defined]
                closed = any(split.stump.ray.moves for split in trees.tests(tree))
                if Level(target.hypotheses, closed, Reach.DEPTH, trees.depth(tree)).within(target):
                    return fact
        return None

    def _splitters(self, problem: Problem, claim: Member, rule: Splitters) -> Known:
        """Rays reach every limit only on the integers. Elsewhere a tree is sought in their place."""
        if not rule.rays:
            return membership.split_points(problem, rule)
        if any(v.sort is not Sort.Z for v in (*problem.x.variables, *problem.p.variables)):
            family = Closure(problem.hypotheses) if rule.limits else problem.hypotheses
            if found := budget.attempt(lambda: tree_in(least_depth(claim.concept, family).facts), _SEARCH):
                return membership.by_tree(problem, trees.map_tests(found, lambda split: split.stump))
        return membership.split_rays(problem, rule)

    def _misses(self, fact: Fact, problem: Problem, target: Level, rule: Misses) -> Known:
        """Fixed points are a sample, on which Lean finds the trees faster than it refutes an arbitrary one."""
        domain = target.hypotheses.domain
        fixed = [ray.values for ray in rule.points if not ray.moves and ray.values in domain]
        on_integers = all(variable.sort is Sort.Z for variable in problem.p.variables)
        by_sample = len(fixed) == len(rule.points) or (target.closed and not on_integers)
        if by_sample and (found := depth.refuting_sample(problem.subset, target, fixed)):
            return depth.on_sample(problem, target, *found)
        varies = [self.member(premise) for premise in premises(fact, Member)]
        return depth.misses(
            problem, target, rule, varies[0].at(problem.level(Reach.DEPTH)) if varies else None
        )

    def hard(self, fact: Fact) -> tuple[Problem, str]:
        fact = plain(fact)
        claim = statement(fact, Hard)
        with exporting(fact):
            if not isinstance(fact.rule, SparsePairs):
                raise Unsupported("")
            problem = Problem(self.script, claim.concept, claim.hypotheses)
            return problem, membership.sparse_pairs(problem, fact.rule)

    def dimension(self, fact: Fact, relation: str) -> tuple[Class, str]:
        """The theorem for the lower or the upper bound in a step on the VC dimension."""
        fact = plain(fact)
        claim = statement(fact, Dimension)
        parts = [
            part for part in premises(fact, Dimension) if statement(part, Dimension).relation == relation
        ]
        if fact.rule.name == "bounds-meet" and parts:
            return self.dimension(parts[0], relation)
        with exporting(fact):
            own = Class(self.script, claim.hypotheses)
            if claim.value is None:
                raise Unsupported("the dimension is infinite")
            if relation == "<=":
                return own, dimension.at_most(own, claim.value, self._forbidden(fact, claim, claim.value))
            if claim.value < 0:
                return own, self.script.theorem("shattered", f"VCAtLeast {own.text} (-1)", ".inl (by decide)")
            if not (shattered := premises(fact, Shatters)):
                raise Unsupported("")
            found = plain(shattered[0])
            points = statement(found, Shatters).points
            return own, dimension.at_least(own, points, self._witnesses(found, own))

    @staticmethod
    def _witnesses(fact: Fact, own: Class) -> Sequence[Stump]:
        if isinstance(fact.rule, EveryLabelling):
            return fact.rule.witnesses
        with exporting(fact):
            raise Unsupported("")

    @staticmethod
    def _forbidden(fact: Fact, claim: Dimension, bound: int) -> Sequence[int]:
        """Any upper bound for a linear or a listed class can be had from forbidden labellings."""
        if isinstance(fact.rule, Forbidden):
            return fact.rule.labellings
        if not is_linear_problem(claim.hypotheses, rational=True) and not whole(
            claim.hypotheses.domain, _LISTED
        ):
            raise Unsupported("the class is not linear")
        return dimension.find_forbidden(claim.hypotheses, bound)
