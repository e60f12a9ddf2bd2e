"""Infinite sets of powers, factorials and primes. Proofs: `docs/rules/sparse.md`."""

from __future__ import annotations

import math
from collections.abc import Iterable

from setalg.kernel.facts import Rule, Statement, refute, require
from setalg.kernel.logic.formulas import (
    TRUE,
    Atom,
    Compare,
    Formula,
    any_of,
    compare,
    divides,
    eq,
    free_variables,
    le,
    map_atoms,
    negate,
)
from setalg.kernel.logic.growth import is_unbounded, sparse_form, unexplained_by
from setalg.kernel.logic.terms import Apply, Factor, Term, Var, apply
from setalg.kernel.records import record
from setalg.kernel.rules.conditions import check_ray
from setalg.kernel.rules.sets.relations import STEP, Size, opened
from setalg.kernel.values.stump import Ray


def with_roots(formula: Formula, roots: Iterable[Term]) -> Formula:
    """The formula with each of the `roots` in place of the square root of its square."""
    exact: dict[Factor, Term] = {Apply("sqrt()", ((root * root).parts,)): root for root in roots}

    def change(atom: Atom) -> Formula:
        return compare(atom.term.substitute(exact), atom.relation) if isinstance(atom, Compare) else atom

    return map_atoms(formula, change)


@record
class Progression:
    """Terms in `STEP` for the steps s = 0, 1, 2, …; with `primes` = (m, r), for those at which m·s + r is prime.

    By Dirichlet's theorem those are infinitely many. Two hints help the solver: each of the `roots` is the square
    root of its square, and remainders by `modulus` matter.
    """

    values: tuple[Term, ...]
    primes: tuple[int, int] | None = None
    roots: tuple[Term, ...] = ()
    modulus: int = 1

    def check(self, variables: list[Var], condition: Formula) -> None:
        """Require infinitely many steps, at each of which the values satisfy the condition."""
        step = STEP.term
        check_ray(Ray(self.values), variables, [STEP])
        require(self.modulus >= 1, "the modulus is not positive")
        steps = [le(0, step), any_of([divides(self.modulus, step), negate(divides(self.modulus, step))])]
        if self.primes is not None:
            modulus, residue = self.primes
            require(
                modulus >= 1 and math.gcd(modulus, residue) == 1, "few terms of the progression are prime"
            )
            steps.append(eq(apply("prime", step * modulus + residue), 1))
        for root in self.roots:
            refute("a square root is negative", *steps, negate(le(0, root)))
        along = with_roots(Ray(self.values).settle(condition, variables), self.roots)
        refute("the progression leaves the set", *steps, negate(along))


@record
class AlongProgression(Rule[Size], name="along-progression", proves=Size):
    """A progression, for the variables of `opened`, stays in the set and runs off."""

    progression: Progression

    def check(self, claim: Size, premises: tuple[Statement, ...]) -> None:
        require(claim.count is None, "it proves infinity only")
        self.progression.check(*opened(claim.subset))
        point = self.progression.values[: len(claim.subset.domain.axes)]
        require(any(is_unbounded(value, STEP) for value in point), "the progression does not run off")


@record
class AlmostAll(Rule[Size], name="almost-all", proves=Size):
    """The set holds start + s·stride for each s ≥ 0 at which no `sparse` atom in s holds. Those have density 0."""

    start: tuple[int, ...]
    stride: tuple[int, ...]
    sparse: tuple[Formula, ...]

    @property
    def point(self) -> tuple[Term, ...]:
        """The point at the step `STEP`."""
        return tuple(STEP.term * pace + first for first, pace in zip(self.start, self.stride, strict=True))

    def check(self, claim: Size, premises: tuple[Statement, ...]) -> None:
        subset, domain = claim.subset, claim.subset.domain
        require(claim.count is None, "it proves infinity only")
        require(
            len(self.start) == len(self.stride) == len(domain.axes), "the progression has the wrong length"
        )
        require(any(self.stride), "the progression stands still")
        for atom in self.sparse:
            require(
                free_variables(atom) == {STEP} and sparse_form(atom, [STEP]) is not None,
                "an atom is not sparse",
            )
        along = domain.at(subset.inside, self.point)
        refute("the set lacks other points", le(0, STEP.term), unexplained_by(self.sparse, along, TRUE))
