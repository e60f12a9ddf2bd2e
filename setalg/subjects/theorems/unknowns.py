"""Every instance on a few points at once: H, c and P as unknowns of the solver.

A set of points is a bit set. H has one Boolean for each set, c one for each point, and P one real
for each point. What concerns sets alone comes from the kernel's tables, as for any question about all classes.
The errors of trees are defined here, by recursion on the set of points that reach a node.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property
from itertools import pairwise

from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import (
    FALSE,
    TRUE,
    Formula,
    all_of,
    any_of,
    choose,
    differ,
    eq,
    le,
    lt,
    negate,
)
from setalg.kernel.logic.formulas import holds as evaluated
from setalg.kernel.logic.solver import Model, solve
from setalg.kernel.logic.terms import Number, Sort, Term, Var, evaluate, term, total
from setalg.kernel.parameters.tabulated import Tabulated, is_set
from setalg.kernel.values.domain import Axis, Domain
from setalg.kernel.values.family import Sigma
from setalg.kernel.values.finite import positions
from setalg.solve.circuits import flag
from setalg.subjects.theorems.framework import Check, Finding, Mode, Setting, holds, refuted


def implies(premise: Formula, conclusion: Formula) -> Formula:
    """The implication."""
    return any_of([negate(premise), conclusion])


def listed_set(mask: int) -> str:
    """A bit set in the language."""
    return "{" + ", ".join(map(str, positions(mask))) + "}"


class Unknowns:
    """An unknown instance on the points 0, …, size − 1. `definitions` ties down the auxiliary unknowns."""

    def __init__(self, size: int) -> None:
        self.size, self.everything = size, (1 << size) - 1
        self.sets = range(1 << size)
        self.in_class = [flag(f"H{mask}") for mask in self.sets]
        self.in_concept = [flag(f"c{point}") for point in range(size)]
        # Renaming the points moves the concept to the front, so nothing is lost.
        self.definitions = [implies(later, sooner) for sooner, later in pairwise(self.in_concept)]
        self.shown: dict[str, Term] = {}
        self._count = 0
        self._tables = Tabulated(Domain((Axis(Sort.Z),)), [(point,) for point in range(size)])
        self._hypotheses = self._tables.as_class(self.in_class)
        self.cut = cache(self._cut)
        self.floor = cache(self._floor)
        self.ceiling = cache(self._ceiling)

    def real(self, shown_as: str = "") -> Term:
        """A new real unknown, which a counterexample shows if it has a name."""
        self._count += 1
        value = Var(f"r{self._count}", Sort.Q).term
        self.shown.update({shown_as: value} if shown_as else {})
        return value

    def named(self, formula: Formula) -> Formula:
        """A new Boolean that equals a formula, so that the formula is written once."""
        budget.spend()
        name = lt(0, self.real())
        self.definitions.append(negate(differ(name, formula)))
        return name

    def is_concept(self, mask: int) -> Formula:
        """That c is the given set."""
        return is_set(self.in_concept, mask)

    def concept_among(self, family: Iterable[Formula]) -> Formula:
        """That c is in a family, which is given by a condition for each set."""
        return any_of(all_of([self.is_concept(mask), member]) for mask, member in enumerate(family))

    def halves(self, region: int) -> Iterator[tuple[Formula, int, int]]:
        """Each way to cut a region in two, with the condition that some hypothesis does."""
        for side in self.sets:
            if side & region == side and 0 < side < region ^ side:
                yield self.cut(region, side), side, region ^ side

    def _cut(self, region: int, side: int) -> Formula:
        return self.named(self._tables.cut(self._hypotheses, region, side))

    @cached_property
    def in_sigma(self) -> list[Formula]:
        """For each set, that it is in σ(H): some hypothesis splits each pair across it."""
        return self._tables.table(Sigma(self._hypotheses))

    @cached_property
    def unsplit_pair(self) -> Formula:
        """That c cuts an atom."""
        return negate(self.concept_among(self.in_sigma))

    @cached_property
    def masses(self) -> list[Term]:
        """P."""
        masses = [self.real() for _ in range(self.size)]
        self.definitions += [eq(total(masses), 1), *(le(0, mass) for mass in masses)]
        return masses

    @property
    def uniform(self) -> Formula:
        """That P is uniform."""
        return all_of(eq(mass * self.size, 1) for mass in self.masses)

    @cached_property
    def _by_label(self) -> list[tuple[Term, Term]]:
        """The mass of each point in c, and outside c."""
        ones = [self.real() for _ in self.masses]
        for one, mass, inside in zip(ones, self.masses, self.in_concept, strict=True):
            self.definitions += [choose(inside, le(mass, one), le(one, 0)), le(0, one), le(one, mass)]
        return [(one, mass - one) for one, mass in zip(ones, self.masses, strict=True)]

    def loss(self, mask: int, region: int | None = None) -> Term:
        """The loss of a set against c, within a region."""
        points = positions(self.everything if region is None else region)
        return total(self._by_label[point][mask >> point & 1] for point in points)

    def _options(
        self, region: int, depth: int, below: Callable[[int, int], Term]
    ) -> Iterator[tuple[Formula, Term]]:
        """The error of each leaf and of each root, with the condition that it is available."""
        yield from ((TRUE, self.loss(label, region)) for label in (0, region))
        for cut, *sides in self.halves(region) if depth else ():
            yield cut, total(below(side, _useful(side, depth - 1)) for side in sides)

    def _floor(self, region: int, depth: int) -> Term:
        """An unknown that can take any value up to the least error on a region, and no larger one."""
        if region.bit_count() == 1:
            return term(0)
        value = self.real()
        self.definitions += [
            implies(can, le(value, e)) for can, e in self._options(region, depth, self.floor)
        ]
        return value

    def _ceiling(self, region: int, depth: int) -> Term:
        """An unknown that can take any value from the least error on a region upwards, and no smaller one."""
        if region.bit_count() == 1:
            return term(0)
        value = self.real()
        options = [all_of([can, le(e, value)]) for can, e in self._options(region, depth, self.ceiling)]
        self.definitions += [le(0, value), any_of(options)]
        return value

    def errs_more(self, depth: int | None, error: Number) -> Formula:
        """That every tree of at most `depth`, or of any depth, errs more than `error` under P."""
        return lt(error, self.floor(self.everything, _useful(self.everything, depth)))

    def errs_less(self, depth: int | None, error: Number) -> Formula:
        """That some tree of at most `depth`, or of any depth, errs less than `error` under P."""
        return lt(self.ceiling(self.everything, _useful(self.everything, depth)), error)

    def is_tree(self, depth: int | None) -> Formula:
        """That c is in Alg_depth(H), or in Alg(H)."""
        levels = _useful(self.everything, depth)
        return self.concept_among(
            self._tables.fits(self._hypotheses, self.everything, mask, levels) for mask in self.sets
        )

    def weak_learning(self, advantage: Number) -> Formula:
        """That under every distribution a tree of depth 1 errs at most ½ − γ.

        By the minimax theorem, that is: some mixture of them errs at most that at every point.
        """
        shares = [self.real() for _ in self.sets]
        demands = [eq(total(shares), 1), *(le(0, share) for share in shares)]
        for mask in self.sets[1:-1]:
            offered = any_of([self.in_class[mask], self.in_class[self.everything ^ mask]])
            demands.append(any_of([offered, le(shares[mask], 0)]))
        for point, inside in enumerate(self.in_concept):
            lead = 2 * total(share for mask, share in enumerate(shares) if mask >> point & 1) - 1
            demands.append(choose(inside, le(2 * advantage, lead), le(2 * advantage, -lead)))
        return all_of(demands)

    def describe(self, model: Model) -> str:
        """The instance that a solution stands for, in the language."""
        members = ", ".join(listed_set(mask) for mask in self.sets if evaluated(self.in_class[mask], model))
        concept = sum(evaluated(inside, model) << at for at, inside in enumerate(self.in_concept))
        parts = [f"X = {listed_set(self.everything)}", f"H = {{{members}}}", f"c = {listed_set(concept)}"]
        if "masses" in vars(self):
            weights = [(at, evaluate(mass, model)) for at, mass in enumerate(self.masses)]
            parts.append("P = {" + ", ".join(f"{at} -> {weight}" for at, weight in weights if weight) + "}")
        return "; ".join(
            [*parts, *(f"{name} = {evaluate(value, model)}" for name, value in self.shown.items())]
        )


def _useful(region: int, depth: int | None) -> int:
    """Each useful test cuts a point off, so more levels than points but one are of no use."""
    most = max(0, region.bit_count() - 1)
    return most if depth is None else min(depth, most)


Question = Callable[[Unknowns], Iterable[Formula]]
"""Gives the conditions, any one of which makes an instance a counterexample."""


def counterexample(question: Question, size: int) -> str | None:
    """An instance on `size` points that meets one of the question's conditions."""
    unknowns = Unknowns(size)
    for condition in question(unknowns):
        if condition != FALSE and (model := solve(condition, *unknowns.definitions)) is not None:
            return unknowns.describe(model)
    return None


def every_instance(
    question: Question, shown: str = "", not_shown: str = "", *, twin: str = "", correction: bool = False
) -> Check:
    """The check that asks the solver for a counterexample on 1, 2, … points.

    A false twin is tried from two points on, and up to four even if the size is smaller.
    """

    def run(setting: Setting) -> Finding:
        largest = max(setting.size, 4) if twin else setting.size
        for size in range(2 if twin else 1, largest + 1):
            budget.progress("points", size, largest)
            if found := counterexample(question, size):
                return refuted(found)
        points = f"up to {largest} points" if largest > 1 else "1 point"
        return holds(f"z3 finds no counterexample on {points}: {shown or 'for every H and c'}", not_shown)

    return Check(Mode.FINITE, run, twin, correction=correction)
