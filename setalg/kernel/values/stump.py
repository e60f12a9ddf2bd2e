"""Rays, and the hypotheses and limits of hypotheses that trees test."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from setalg.kernel.logic.formulas import Formula, substitute
from setalg.kernel.logic.rays import Curve, along_curve, eventually
from setalg.kernel.logic.terms import Number, Rational, Var, sign, term, total
from setalg.kernel.records import record
from setalg.kernel.values.hypotheses import Hypotheses, Piece


@record
class Move:
    """Adding t·`direction`, with t → ∞ if `far`, and otherwise with t → 0 from above."""

    far: bool
    direction: tuple[Rational, ...]

    def added(self, time: Number) -> tuple[Number, ...]:
        """What has been added to each entry when t is `time`."""
        return tuple(time * pace for pace in self.direction)


@record
class CurveMove:
    """Adding Σ tᵏ·direction over the `powers` k, which differ and are not 0, with t → ∞."""

    powers: tuple[int, ...]
    directions: tuple[tuple[Number, ...], ...]

    @property
    def far(self) -> bool:
        """t runs as in a far move."""
        return True

    @property
    def direction(self) -> tuple[Rational, ...]:
        """1 for each entry that moves, and 0 for the others."""
        return tuple(int(any(map(sign, column))) for column in zip(*self.directions, strict=True))

    def added(self, time: Number) -> tuple[Number, ...]:
        """What has been added to each entry when t is `time`."""
        return tuple(
            total(term(time) ** power * pace for power, pace in zip(self.powers, column, strict=True)).number
            for column in zip(*self.directions, strict=True)
        )

    def offsets(self, variables: Sequence[Var]) -> Curve:
        """What is added to each variable that moves."""
        columns = zip(variables, zip(*self.directions, strict=True), strict=True)
        return {v: dict(zip(self.powers, column, strict=True)) for v, column in columns if any(column)}


Moves: TypeAlias = tuple[Move | CurveMove, ...]


@record
class Ray:
    """Values for a tuple of variables, then limits along `moves`, the first one innermost.

    Without moves it is a plain point, or a plain choice of parameters.
    """

    values: tuple[Number, ...]
    moves: Moves = ()

    def substitute(self, values: Mapping[Var, Number]) -> Ray:
        """The ray with variables in its terms replaced."""
        return Ray(tuple(term(value).substitute(values).number for value in self.values), self.moves)

    def settle(self, formula: Formula, variables: Sequence[Var]) -> Formula:
        """What `formula` ends as when `variables` follow the ray."""
        for move in self.moves:
            if isinstance(move, CurveMove):
                formula = along_curve(formula, move.offsets(variables))
            else:
                formula = eventually(formula, dict(zip(variables, move.direction, strict=True)), far=move.far)
        return substitute(formula, dict(zip(variables, self.values, strict=True)))


@record
class Stump:
    """The member of a class's piece number `piece` whose parameters are `ray`, or the limit along it."""

    piece: int
    ray: Ray

    def source(self, hypotheses: Hypotheses) -> Piece:
        """The piece that the stump comes from."""
        piece = hypotheses.pieces[self.piece]
        if self.piece < 0 or not isinstance(piece, Piece):
            raise IndexError("a stump names no piece with parameters")
        return piece

    def guard(self, hypotheses: Hypotheses) -> Formula:
        """The condition that the parameters end up legal."""
        piece = self.source(hypotheses)
        return self.ray.settle(piece.guard, piece.parameters)

    def body(self, hypotheses: Hypotheses) -> Formula:
        """The condition that a point ends up in the set."""
        piece = self.source(hypotheses)
        return self.ray.settle(piece.body, piece.parameters)


@record
class Split:
    """A tree's test: a stump, with the set that it comes to in readable form."""

    stump: Stump
    formula: Formula
