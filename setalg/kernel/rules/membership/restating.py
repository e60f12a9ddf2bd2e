"""The same question about an equal concept or an equal class. Proofs: `docs/rules/curves.md`."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from typing import TypeVar

from setalg.errors import Rejected
from setalg.kernel.facts import Rule, Statement, need, require
from setalg.kernel.logic.formulas import Atom, Compare, Formula, compare, free_variables, map_atoms
from setalg.kernel.logic.terms import Apply, Sort, Var
from setalg.kernel.records import record
from setalg.kernel.rules.membership.trichotomy import Hard, Member
from setalg.kernel.rules.sets.relations import Related
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.hypotheses import Hypotheses, Piece
from setalg.kernel.wellformed import Value, map_values

T = TypeVar("T")


@record
class EqualConcept(Rule[Member | Hard], name="equal-concept", proves=Member | Hard):
    """The statement holds of `concept`, which is the same set."""

    concept: Subset

    def check(self, claim: Member | Hard, premises: tuple[Statement, ...]) -> None:
        need(premises, replace(claim, concept=self.concept))
        need(premises, Related(claim.concept, "=", self.concept, True))


@record
class RationalParameters(Rule[Member | Hard], name="rational-parameters", proves=Member | Hard):
    """Multiplying the `scaled` parameters by a positive number changes nothing, so the integers may be rational."""

    scaled: tuple[Var, ...]

    def check(self, claim: Member | Hard, premises: tuple[Statement, ...]) -> None:
        need(premises, self.applied_to(claim))

    def applied_to(self, item: T) -> T:
        """`item` with rational parameters. Raises `Rejected` unless the conditions are homogeneous in them."""

        def change(value: Value) -> Value:
            if not isinstance(value, Hypotheses):
                return value
            pieces = (
                _rational(piece, self.scaled) if isinstance(piece, Piece) else piece for piece in value.pieces
            )
            return Hypotheses(value.domain, tuple(pieces))

        return map_values(item, change)


def _rational(piece: Piece, chosen: Collection[Var]) -> Piece:
    scaled = {parameter for parameter in piece.parameters if parameter in chosen}
    rational = {parameter: Var(parameter.name, Sort.Q) for parameter in scaled if parameter.sort is Sort.Z}

    def change(atom: Atom) -> Formula:
        if scaled.isdisjoint(free_variables(atom)):
            return atom
        if not isinstance(atom, Compare):
            raise Rejected("a scaled parameter occurs outside a comparison")
        value, relation = atom.term, atom.relation
        if value.sort is Sort.Z and relation == "<=" and value.constant == 1:
            # This is how u < 0 is kept between integers.
            value, relation = value - 1, "<"
        inner = (factor.term.variables for factor in value.factors() if isinstance(factor, Apply))
        require(all(map(scaled.isdisjoint, inner)), "a scaled parameter occurs inside a function")
        degrees = {sum(factor in scaled for factor in monomial) for monomial, _ in value.parts}
        require(len(degrees) == 1, "a condition is not homogeneous in the scaled parameters")
        return compare(value.substitute({old: new.term for old, new in rational.items()}), relation)

    parameters = tuple(rational.get(parameter, parameter) for parameter in piece.parameters)
    return Piece(parameters, map_atoms(piece.guard, change), map_atoms(piece.body, change))
