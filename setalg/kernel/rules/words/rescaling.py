"""A parameter that counts blocks of 2ᵏ numbers, traded for the block's start. Proof: `docs/rules/words.md`."""

from __future__ import annotations

from typing import TypeVar

from setalg.kernel.facts import Rule, Statement, need, refute, require
from setalg.kernel.logic.automata.flatten import cancelled
from setalg.kernel.logic.formulas import (
    Atom,
    Compare,
    Formula,
    all_of,
    compare,
    eq,
    lt,
    map_atoms,
    substitute,
)
from setalg.kernel.logic.terms import Sort, Term, Var, apply, floor
from setalg.kernel.records import record
from setalg.kernel.values.hypotheses import Hypotheses, Piece
from setalg.kernel.wellformed import Value, map_values

T = TypeVar("T")


@record
class Scale:
    """In each piece that is `piece`, `parameter` is to stand for its old value times base^exponent."""

    piece: Piece
    parameter: Var
    base: int
    exponent: Term

    def applied(self) -> Piece:
        """The piece in the new parameter, which has the same members."""
        piece, old = self.piece, self.parameter
        require(old in piece.parameters and old.sort is Sort.Z, "it rescales no integer parameter")
        others = frozenset(piece.parameters) - {old}
        require(self.exponent.variables <= others, "the exponent is not in the other parameters")
        require(self.base >= 2 and self.exponent.sort is Sort.Z, "the scale is not a whole power")
        refute("the exponent may be negative", piece.guard, lt(self.exponent, 0))
        scale = apply("power", self.base, self.exponent)

        def change(atom: Atom) -> Formula:
            if not isinstance(atom, Compare):
                return substitute(atom, {old: old.term / scale})
            if atom.term in (old.term, -old.term):
                return atom
            return compare(cancelled(atom.term.substitute({old: old.term / scale})), atom.relation)

        multiple = eq(old.term, scale * floor(old.term / scale))
        guard = all_of([map_atoms(piece.guard, change), multiple])
        return Piece(piece.parameters, guard, map_atoms(piece.body, change))


@record
class Rescaled(Rule[Statement], name="rescaled", proves=Statement):
    """The same statement is a premise, about classes with the same members in other parameters."""

    scales: tuple[Scale, ...]

    def check(self, claim: Statement, premises: tuple[Statement, ...]) -> None:
        about_members = claim.name in (
            "member",
            "hard",
            "case",
            "depth",
            "vc-dimension",
            "growth",
            "shatters",
        )
        about_families = claim.name in ("subfamily", "same-family", "family-size", "atoms", "traces")
        require(about_members or about_families, "the statement may depend on the parameters")
        need(premises, self.applied_to(claim))

    def applied_to(self, item: T) -> T:
        """The item with the scales applied to its classes, one after another."""

        def change(value: Value) -> Value:
            for scale in self.scales:
                if isinstance(value, Hypotheses) and scale.piece in value.pieces:
                    new = scale.applied()
                    pieces = (new if piece == scale.piece else piece for piece in value.pieces)
                    value = Hypotheses(value.domain, tuple(pieces))
            return value

        return map_values(item, change)
