"""An unknown stump of a class, and reading a concrete one off a model."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from setalg.errors import Undecided
from setalg.kernel.logic.formulas import Formula, all_of, eq
from setalg.kernel.logic.solver import Model
from setalg.kernel.logic.terms import Number, Rational, Term, Var
from setalg.kernel.records import record
from setalg.kernel.values.derived import AnyRay, any_ray, copies, limits_of
from setalg.kernel.values.hypotheses import SELECTOR, Hypotheses, Piece
from setalg.kernel.values.stump import Move, Ray, Stump
from setalg.solve.projection import well_sorted


def whole_direction(direction: Sequence[Number]) -> tuple[Rational, ...]:
    """The same direction in coprime integers."""
    if any(isinstance(step, Term) for step in direction):
        raise Undecided("a limit of hypotheses needs parameters that grow at an irrational ratio")
    steps = [Fraction(step) for step in direction]  # type: ignore[arg-type]
    scale = math.lcm(*(step.denominator for step in steps))
    divisor = math.gcd(*(int(step * scale) for step in steps)) or 1
    return tuple(int(step * scale) // divisor for step in steps)


def ray_in(model: Mapping[Var, Number], ray: AnyRay, variables: Sequence[Var]) -> Ray:
    """The concrete ray that a model gives to some of the original variables."""
    base = dict(zip(ray.original, ray.base, strict=True))
    moves = (
        Move(far, whole_direction([model[steps[v]] if v in steps else 0 for v in variables]))
        for steps, far in ((ray.far, True), (ray.near, False))
    )
    return Ray(tuple(model[base[v]] for v in variables), tuple(move for move in moves if any(move.direction)))


def standing_still(directions: Sequence[Var]) -> Formula:
    """That the directions are all 0."""
    return all_of(eq(direction.term, 0) for direction in directions)


@record
class Unknown:
    """Any hypothesis of a class, or any limit along a ray: `piece` is over the variables of `ray`."""

    hypotheses: Hypotheses
    ray: AnyRay
    piece: Piece

    @property
    def directions(self) -> tuple[Var, ...]:
        """The variables that are all 0 for a hypothesis itself."""
        return self.ray.variables[len(self.ray.base) :]

    def stumps_in(self, model: Mapping[Var, Number]) -> Iterator[Stump]:
        """The stump in a model; or, where a rational parameter has a real value, the two that approach it."""
        at = model[self.ray.base[0]] if self.ray.original[:1] == (SELECTOR,) else 0
        stump = Stump(int(at), Ray(()))  # type: ignore[arg-type]
        parameters = stump.source(self.hypotheses).parameters
        for ray in well_sorted(ray_in(model, self.ray, parameters), parameters):
            yield Stump(stump.piece, ray)

    def at_node(self, model: Model, position: int) -> Model:
        """The values of one node of `trees_of(piece, depth)`."""
        parameters = self.piece.parameters
        return Model(zip(parameters, (model[copy] for copy in copies(parameters, position)), strict=True))


def unknown_stump(hypotheses: Hypotheses, *, limits: bool) -> Unknown:
    """In the variables that the kernel's rivals have."""
    piece = hypotheses.merged
    if limits:
        return Unknown(hypotheses, any_ray(piece.parameters, "limit"), limits_of(piece))
    return Unknown(hypotheses, AnyRay(piece.parameters, piece.parameters, {}, {}), piece)
