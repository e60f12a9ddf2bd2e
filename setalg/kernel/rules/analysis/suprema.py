"""Suprema and infima of sets of numbers. Proofs: `docs/rules/analysis.md`."""

from __future__ import annotations

from setalg.kernel.facts import Rule, Statement, need, refute, require
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import (
    FALSE,
    Formula,
    all_of,
    any_of,
    exists,
    forall,
    holds,
    is_quantified,
    le,
    lt,
    negate,
    substitute,
)
from setalg.kernel.logic.rays import eventually
from setalg.kernel.logic.terms import Number, Sort, Term, Var, is_exact, term
from setalg.kernel.records import record
from setalg.kernel.rules.conditions import check_ray
from setalg.kernel.rules.sets.relations import STEP, Extreme, Related, opened
from setalg.kernel.rules.sets.rewriting import Holds
from setalg.kernel.values.domain import Axis, Subset
from setalg.kernel.values.stump import Ray
from setalg.kernel.values.topology import beside


@record
class Supremum(Statement, name="supremum"):
    """The least upper bound of a set that is not empty, or its greatest lower bound. None stands for no bound."""

    subset: Subset
    value: Number | None
    upper: bool

    def check_form(self) -> None:
        super().check_form()
        require(is_line(self.subset), "the set is no set of numbers")
        require(self.value is None or is_exact(term(self.value)), "the bound is no exact number")

    @property
    def side(self) -> int:
        """The direction in which the bound lies."""
        return 1 if self.upper else -1

    @property
    def is_bound(self) -> Related:
        """That no point lies beyond the value."""
        domain = self.subset.domain
        past = lt(0, self.side * (domain.variables[0].term - (self.value or 0)))
        return Related(Subset(domain, all_of([self.subset.formula, past])), "=", Subset(domain, FALSE), True)

    @property
    def is_approached(self) -> Holds:
        """That some point lies beyond each number short of the value."""
        (x,), short = self.subset.domain.variables, Var("#short", Sort.R)
        passed = exists([x], all_of([self.subset.inside, lt(0, self.side * (x.term - short.term))]))
        too_far = FALSE if self.value is None else le(0, self.side * (short.term - self.value))
        return Holds(forall([short], any_of([too_far, passed])))

    def need_bound(self, premises: tuple[Statement, ...]) -> None:
        if self.value is not None:
            need(premises, self.is_bound)


def is_line(subset: Subset) -> bool:
    """Whether the set's points are numbers."""
    return subset.domain.axes in [(Axis(sort),) for sort in Sort]


def on_the_reals(subset: Subset) -> tuple[Formula, Var]:
    """The condition of a set of rationals or reals in a real variable. It does not say that a point is rational."""
    real = Var("#real", Sort.R)
    return substitute(subset.inside, {subset.domain.variables[0]: real.term}), real


@record
class Attained(Rule[Supremum], name="attained", proves=Supremum):
    """The bound is the set's last or first point."""

    def check(self, claim: Supremum, premises: tuple[Statement, ...]) -> None:
        require(claim.value is not None, "a point is finite")
        need(premises, Extreme(claim.subset, (claim.value or 0,), claim.upper))


@record
class Accumulates(Rule[Supremum], name="accumulates", proves=Supremum):
    """The value is a bound, and the set's condition holds just short of it."""

    def check(self, claim: Supremum, premises: tuple[Statement, ...]) -> None:
        require(claim.value is not None, "a point is finite")
        require(claim.subset.domain.axes[0].sort is not Sort.Z, "integers do not accumulate")
        claim.need_bound(premises)
        condition, real = on_the_reals(claim.subset)
        if claim.subset.domain.countable:
            require(not is_quantified(condition), "a rational is not tested for being rational")
        require(
            holds(beside(condition, real, -claim.side), {real: claim.value or 0}),
            "the set ends before the value",
        )


@record
class ByDefinition(Rule[Supremum], name="least-bound", proves=Supremum):
    """The value is a bound, and a premise says that nothing short of it is."""

    def check(self, claim: Supremum, premises: tuple[Statement, ...]) -> None:
        claim.need_bound(premises)
        need(premises, claim.is_approached)


@record
class Approaches(Rule[Supremum], name="approaches", proves=Supremum):
    """Terms in `STEP`, for the variables of `opened`, give members within scale/(STEP + 1) of the bound.

    Where there is no bound, they lie beyond STEP/scale − scale.
    """

    values: tuple[Term, ...]
    scale: int

    def check(self, claim: Supremum, premises: tuple[Statement, ...]) -> None:
        claim.need_bound(premises)
        require(self.scale >= 1, "the scale is not positive")
        variables, condition = opened(claim.subset)
        check_ray(Ray(self.values), variables, [STEP])
        started, point = le(0, STEP.term), self.values[0] * claim.side
        refute("the sequence leaves the set", started, negate(Ray(self.values).settle(condition, variables)))
        if claim.value is None:
            slow = lt((point + self.scale) * self.scale, STEP.term)
        else:
            slow = lt(self.scale, (claim.value * claim.side - point) * (STEP.term + 1))
        # It is enough that members far along come so close, and limits through powers are known.
        slow = budget.attempt(lambda: eventually(slow, {STEP: 1})) or slow
        refute("the sequence does not approach the bound", started, slow)
