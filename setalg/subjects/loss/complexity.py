"""Graded complexity measures (Definition 16) on a finite domain.

A set is a bit set over the points. A size counts ∪, ∩ and complement; hypotheses are free.
"""

from __future__ import annotations

import itertools
import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from typing import Literal, TypeAlias

from setalg.errors import Undecided
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import all_of, negate
from setalg.kernel.logic.solver import satisfiable
from setalg.kernel.logic.terms import Rational
from setalg.kernel.records import record
from setalg.kernel.values.distribution import Distribution
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.finite import refine, stumps_of, whole
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.render.text import Block, Spelled, Text, say
from setalg.solve.circuits import has_circuit
from setalg.solve.minimise import smallest_in
from setalg.solve.optimal.solver import optimal_trees
from setalg.solve.verdict import INFINITE, Verdict, decision
from setalg.subjects.loss.weighted_points import View, cut, split_of, view, weigh

Measure: TypeAlias = Callable[[int], int]
Expression: TypeAlias = "Subset | tuple[str, *tuple[Expression, ...]]"
"""A hypothesis, or the name of an operation followed by its operands."""

MOST_ATOMS = 16
_MOST_FORMULAS = 200_000
_MOST_POINTS = 4096
_MOST_HYPOTHESES = 64


@dataclass(frozen=True, eq=False)
class FiniteAlgebra:
    """Alg(H) for the hypotheses `masks` on `size` points."""

    size: int
    masks: frozenset[int]

    @property
    def everything(self) -> int:
        """The whole domain."""
        return (1 << self.size) - 1

    @cached_property
    def atoms(self) -> list[int]:
        """The atoms."""
        return refine([self.everything], *self.masks)

    def __contains__(self, mask: int) -> bool:
        return all(mask & atom in (0, atom) for atom in self.atoms)

    @cached_property
    def members(self) -> list[int]:
        """Every union of atoms, those with few points first."""
        if len(self.atoms) > MOST_ATOMS:
            raise Undecided(
                f"an algebra is listed only if it has at most {MOST_ATOMS} atoms, not {len(self.atoms)}"
            )
        members = [0]
        for atom in self.atoms:
            members += [member | atom for member in members]
        return sorted(members, key=lambda member: (member.bit_count(), member))

    def depth(self, mask: int) -> int:
        """The least depth of a tree for a member."""
        rows = [(atom & -atom).bit_length() - 1 for atom in self.atoms]
        passes = [[test >> row & 1 for test in self.masks] for row in rows]
        return max(best.depth for best in optimal_trees(passes, [mask >> row & 1 for row in rows]))

    @cached_property
    def _by_size(self) -> tuple[list[list[int]], dict[int, int]]:
        """The members of each formula size found so far. Without hypotheses, ∅ and X are free."""
        free = sorted(self.masks or {0, self.everything})
        return [free], dict.fromkeys(free, 0)

    def formula_size(self, *wanted: int) -> int:
        """The fewest operations in a formula for one of the `wanted` members."""
        levels, sizes = self._by_size
        while sizes.keys().isdisjoint(wanted):
            made = {self.everything ^ part for part in levels[-1]}
            for left, right in zip(levels[: (len(levels) + 1) // 2], reversed(levels), strict=False):
                for part in left:
                    budget.spend(len(right))
                    made.update([part | other for other in right], [part & other for other in right])
            if len(sizes) > _MOST_FORMULAS:
                raise Undecided(f"more than {_MOST_FORMULAS:,} sets have a smaller formula")
            levels.append([part for part in made if part not in sizes])
            sizes.update(dict.fromkeys(levels[-1], len(levels) - 1))
        return min(sizes[mask] for mask in wanted if mask in sizes)

    def formula(self, wanted: Sequence[int], hypothesis: Callable[[int], Subset]) -> Expression:
        """A smallest formula for one of the `wanted` members."""
        size, (levels, sizes) = self.formula_size(*wanted), self._by_size
        mask = next(mask for mask in wanted if sizes.get(mask) == size)
        if size == 0:
            return hypothesis(mask)
        if sizes.get(self.everything ^ mask) == size - 1:
            return "complement", self.formula([self.everything ^ mask], hypothesis)
        for left, right in zip(levels[:size], reversed(levels[:size]), strict=True):
            for name, join in (("∪", operator.or_), ("∩", operator.and_)):
                usable = ([part for part in side if join(part, mask) == mask] for side in (left, right))
                for pair in itertools.product(*usable):
                    if join(*pair) == mask:
                        return name, *(self.formula([part], hypothesis) for part in pair)
        raise RuntimeError("a formula is missing from its level")

    def circuit_size(self, *wanted: int) -> int:
        """The fewest operations for one of the `wanted` members, if each result may be used many times."""
        size, inputs = self.formula_size(*wanted), sorted(self.masks)
        # In two operations, using a result twice gives at best what a formula of two gives.
        try:
            while size > 3 and has_circuit(inputs, self.atoms, wanted, size - 1):
                size -= 1
        except Undecided as error:
            raise type(error)(f"{error}; there is a circuit of size {size}") from None
        return size


Condition: TypeAlias = Literal["hypothesis", "union", "intersection", "complement", "(30)"]


@record
class Violation:
    """Γ(result) is `value`, where a condition on the `operands` allows at most `allowed`."""

    condition: Condition
    operands: tuple[int, ...]
    result: int
    value: int
    allowed: int


def violation(algebra: FiniteAlgebra, measure: Measure, *, strong: bool = False) -> Violation | None:
    """A counterexample to Definition 16; or, if `strong`, to (30): Γ(f ∪ g) ≤ 1 + max(Γ(f), Γ(g))."""
    cost = cache(measure)

    def demands() -> Iterator[tuple[Condition, tuple[int, ...], int, int]]:
        if not strong:
            yield from (("hypothesis", (), mask, 0) for mask in sorted(algebra.masks))
            yield from (("complement", (f,), algebra.everything ^ f, 1 + cost(f)) for f in algebra.members)
        for at, g in enumerate(algebra.members):
            budget.spend(at)
            for f in itertools.islice(algebra.members, at):
                if strong:
                    yield "(30)", (f, g), f | g, 1 + max(cost(f), cost(g))
                else:
                    yield "union", (f, g), f | g, 1 + cost(f) + cost(g)
                    yield "intersection", (f, g), f & g, 1 + cost(f) + cost(g)

    broken = (demand for demand in demands() if cost(demand[2]) > demand[3])
    return next(
        (Violation(name, parts, result, cost(result), most) for name, parts, result, most in broken), None
    )


def accurate_members(
    algebra: FiniteAlgebra, concept: int, weights: Sequence[Rational], error: Rational
) -> list[int]:
    """The members with a loss of at most `error`. Γ(ε | P) of equation (19) is the least Γ among them."""
    costs = [
        (atom, weigh(weights, atom & concept), weigh(weights, atom & ~concept)) for atom in algebra.atoms
    ]
    slack = Fraction(error - sum(min(ones, zeros) for _, ones, zeros in costs))
    found = [(0, slack)] if slack >= 0 else []
    for atom, ones, zeros in costs:
        budget.spend(len(found))
        options = ((atom, zeros - min(ones, zeros)), (0, ones - min(ones, zeros)))
        found = [
            (mask | part, left - extra) for mask, left in found for part, extra in options if extra <= left
        ]
        if len(found) > 2**MOST_ATOMS:
            raise Undecided(f"more than {2**MOST_ATOMS:,} sets are within the error")
    return [mask for mask, _ in found]


def algebra_of(seen: View) -> FiniteAlgebra:
    """The algebra that a view's traces generate."""
    return FiniteAlgebra(len(seen.labels), frozenset(seen.masks))


def whole_view(concept: Subset, hypotheses: Hypotheses) -> View:
    """The class on all of a finite domain."""
    if (points := whole(concept.domain, _MOST_POINTS)) is None:
        raise Undecided(
            f"a measure is tried on every set, so the domain may have {_MOST_POINTS} points at most"
        )
    return view(concept, hypotheses, points.points)


def _candidates(
    concept: Subset, hypotheses: Hypotheses, error: Rational, distribution: Distribution | None
) -> tuple[View, list[int]]:
    """H on enough points to tell sizes, and the members of Alg(H) within the error; without P, c alone."""
    if distribution is not None:
        part = cut(concept, hypotheses, distribution, 1)
        if part.tail:
            raise Undecided("sizes under an infinite support are computed for small listed classes only")
        return part.view, accurate_members(algebra_of(part.view), part.view.positive, part.weights, error)
    domain = concept.domain
    if whole(domain, _MOST_POINTS) is not None:
        seen = whole_view(concept, hypotheses)
    elif (stumps := stumps_of(hypotheses, _MOST_HYPOTHESES)) is not None:
        cells = [domain.formula]
        for split in (concept.formula, *(stump.body(hypotheses) for stump in stumps)):
            halves = (all_of([cell, side]) for cell in cells for side in (split, negate(split)))
            cells = [half for half in halves if satisfiable(half)]
        seen = view(concept, hypotheses, [point for cell in cells if (point := smallest_in(domain, cell))])
    else:
        raise Undecided("sizes are computed if the domain, the class or the support is finite and small")
    return seen, [seen.positive] if seen.positive in algebra_of(seen) else []


@record
class Smallest:
    """The least size, and a formula of that size if there is one."""

    size: int | float
    formula: Expression | None = None


@decision
def smallest(
    concept: Subset,
    hypotheses: Hypotheses,
    error: Rational,
    distribution: Distribution | None,
    circuits: bool,
) -> Verdict[Smallest]:
    """The least size of a formula, or of a circuit, for a set within the error of the concept."""
    seen, wanted = _candidates(concept, hypotheses, error, distribution)
    if not wanted:
        return Verdict(Smallest(INFINITE))
    algebra, stumps = algebra_of(seen), dict(zip(seen.masks, seen.stumps, strict=True))
    size = algebra.formula_size(*wanted)
    least = algebra.circuit_size(*wanted) if circuits else size
    if least < size or not stumps:
        return Verdict(Smallest(least))
    formula = algebra.formula(
        wanted, lambda mask: Subset(concept.domain, split_of(hypotheses, stumps[mask]).formula)
    )
    return Verdict(Smallest(size, formula))


def formula_blocks(formula: Expression) -> list[Block]:
    """The formula in the names h1, h2, …, and then the set that each name stands for."""
    numbers: dict[Subset, int] = {}

    def written(part: Expression, *, bare: bool) -> Text:
        if isinstance(part, Subset):
            return say("h{n}", n=numbers.setdefault(part, len(numbers) + 1))
        name, *operands = part
        if len(operands) == 1:
            return say("complement({A})", A=written(operands[0], bare=True))
        left, right = (written(one, bare=isinstance(one, tuple) and one[0] == name) for one in operands)
        template = f"{{A}} ${name}$ {{B}}"
        return say(template if bare else f"({template})", A=left, B=right)

    whole = say("A smallest formula is {formula}, where", formula=written(formula, bare=True))
    return [whole, *(say("  h{n} $= {A}$", n=number, A=Spelled(one)) for one, number in numbers.items())]
