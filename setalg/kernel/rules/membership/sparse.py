"""Concepts that are linear but for infinitely many exceptions of density 0. Proofs: `docs/rules/sparse.md`."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from fractions import Fraction

from setalg.errors import Rejected
from setalg.kernel.facts import Rule, Statement, need, refute, require
from setalg.kernel.logic.formulas import (
    Exists,
    Formula,
    all_of,
    atoms,
    differ,
    free_variables,
    is_linear,
    negate,
    terms_of,
)
from setalg.kernel.logic.growth import is_unbounded, sparse_form, unexplained_by
from setalg.kernel.logic.terms import Apply, Factor, Sort, Term, Var, term
from setalg.kernel.records import record
from setalg.kernel.rules.conditions import opened, pieces_of
from setalg.kernel.rules.membership.trichotomy import Hard
from setalg.kernel.rules.sets.progressions import Progression
from setalg.kernel.rules.sets.relations import STEP, Contains
from setalg.kernel.values.domain import Point, Subset


def section(fixed: Sequence[int | None]) -> tuple[list[Var], list[Term]]:
    """The integer variables for the coordinates that are not fixed, and the point that they make."""
    free = {at: Var(f"#x{at + 1}", Sort.Z) for at, value in enumerate(fixed) if value is None}
    return list(free.values()), [
        free[at].term if value is None else term(value) for at, value in enumerate(fixed)
    ]


def has_few_changes(body: Formula, coordinates: Collection[Var]) -> bool:
    """Whether each atom is linear in the coordinates with constant slopes, or a polynomial in the only one.

    Floors of such linear terms count as coordinates. The parameters may enter in any way.
    """

    def moves(factor: Factor) -> bool:
        return not factor.term.variables.isdisjoint(coordinates)

    def is_tame(value: Term, linear: bool) -> bool:
        for monomial, _ in value.parts:
            moving = list(filter(moves, monomial))
            if linear and moving and len(monomial) > 1:
                return False
            inner = (factor for factor in moving if isinstance(factor, Apply))
            if not all(factor.function == "floor" and is_tame(factor.arguments[0], True) for factor in inner):
                return False
        return True

    relevant = [atom for atom in atoms(body) if not free_variables(atom).isdisjoint(coordinates)]
    return not any(isinstance(atom, Exists) for atom in relevant) and all(
        is_tame(value, len(coordinates) > 1) for atom in relevant for value in terms_of(atom)
    )


def is_multiple(form: Term | None, of: Term) -> bool:
    """Whether two linear forms, not 0, are proportional."""
    return form is not None and form == of * Fraction(form.parts[0][1], of.parts[0][1])


@record
class SparseExceptions(Rule[Hard], name="sparse-exceptions", proves=Hard):
    """On a linear region of a lattice the concept is the linear set `usual`, wherever no `sparse` atom holds.

    The atoms confine one linear form to a set of density 0, and that form runs off along the `exceptions`.
    So each exception has a partner nearby with the other label, and a hypothesis splits boundedly many such pairs.
    The conditions are over the variables of `section(fixed)`. The `pairs` are the first few, for a reader.
    """

    fixed: tuple[int | None, ...]
    region: Formula
    usual: Formula
    sparse: tuple[Formula, ...]
    exceptions: Progression
    pairs: tuple[tuple[Point, Point], ...] = ()

    def check(self, claim: Hard, premises: tuple[Statement, ...]) -> None:
        concept, domain = claim.concept, claim.concept.domain
        require(len(self.fixed) == len(domain.axes), "the section has the wrong length")
        coordinates, point = section(self.fixed)
        region, formula = (
            all_of([domain.at(domain.formula, point), self.region]),
            domain.at(concept.formula, point),
        )
        require(is_linear(region) and is_linear(self.usual), "the region or the usual set is not linear")
        mentioned = map(free_variables, (self.region, self.usual, *self.sparse))
        require(
            all(variables <= set(coordinates) for variables in mentioned), "a condition has a stray variable"
        )
        for piece in pieces_of(claim.hypotheses):
            tame = has_few_changes(domain.at(piece.body, point), coordinates)
            require(tame, "a hypothesis may change without bound")
        forms = [sparse_form(atom, coordinates) for atom in self.sparse]
        form = forms[0] if forms else None
        if form is None or not all(is_multiple(other, form) for other in forms):
            raise Rejected("the atoms do not confine one linear form to a sparse set")
        refute("the concept has other exceptions", region, unexplained_by(self.sparse, formula, self.usual))
        condition, indices = opened(all_of([region, differ(formula, self.usual)]))
        self.exceptions.check([*coordinates, *indices], condition)
        along = form.substitute(dict(zip(coordinates, self.exceptions.values, strict=False)))
        require(is_unbounded(along, STEP), "the exceptions do not run off")
        for inside, outside in self.pairs:
            need(premises, Contains(concept, inside, True))
            need(premises, Contains(Subset(domain, negate(concept.formula)), outside, True))
