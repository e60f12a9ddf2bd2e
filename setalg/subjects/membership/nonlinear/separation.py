"""Splitting all pairs of points with countably many hypotheses, or finding pairs for which that fails.

Parameters are chosen one at a time among the coordinates of the pair, small constants and the roots of
atoms. One that varies over ℝ is taken just beside its value, so that a rational would do as well.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import product

from setalg.errors import Undecided
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import (
    FALSE,
    Compare,
    Formula,
    all_of,
    atoms,
    differ,
    eq,
    free_variables,
    holds,
    ne,
    negate,
    substitute,
    terms_of,
)
from setalg.kernel.logic.rays import eventually
from setalg.kernel.logic.solver import Model, Solver, satisfiable, values_of
from setalg.kernel.logic.terms import Apply, Number, Sort, Term, Var, evaluate, floor, term
from setalg.kernel.logic.unfold import unfold
from setalg.kernel.rules.conditions import fits
from setalg.kernel.rules.membership.polynomial import coefficients
from setalg.kernel.rules.membership.reals import TIME, CurveOfPairs
from setalg.kernel.values.derived import copies, renamed
from setalg.kernel.values.domain import Point
from setalg.kernel.values.hypotheses import Hypotheses, Piece
from setalg.kernel.values.stump import Move, Ray, Stump
from setalg.solve.instantiation import Cover
from setalg.solve.minimise import preferring
from setalg.solve.roots import along, changes, counted_roots, integers_near, simple_solution

SCALES = tuple(Fraction(1, 10**digits) for digits in (0, 1, 3, 9, 40))
"""The lengths at which a short piece of a curve is tried."""


_MOST_STUMPS = 40


class Separation:
    """Covers the pairs (`left`, `right`) that satisfy `across` with stumps that split them."""

    def __init__(self, hypotheses: Hypotheses, across: Formula) -> None:
        self.hypotheses, self.across, self.variables = hypotheses, across, hypotheses.domain.variables
        self.left, self.right = (copies(self.variables, side) for side in ("in", "out"))
        self.pair = (*self.left, *self.right)
        self.pieces = [(at, p) for at, p in enumerate(hypotheses.pieces) if isinstance(p, Piece)]
        self.cover = Cover(across, self._respond, partial(simple_solution, variables=self.pair))

    def splits(self, body: Formula) -> Formula:
        """That a set holds exactly one point of the pair."""
        return differ(*(renamed(body, self.variables, side) for side in (self.left, self.right)))

    def served_by(self, stump: Stump) -> Formula:
        """That a stump is legal and splits the pair."""
        return all_of([stump.guard(self.hypotheses), self.splits(stump.body(self.hypotheses))])

    def _respond(self, pair: Model) -> tuple[Stump, Formula] | None:
        if len(self.cover.witnesses) >= _MOST_STUMPS:
            raise Undecided(f"{_MOST_STUMPS} kinds of hypothesis do not split every pair of points")
        stump = self.general_stump(pair)
        return (stump, served) if stump and holds(served := self.served_by(stump), pair) else None

    def points(self, pair: Model) -> tuple[Point, Point]:
        """The two points in a model."""
        return values_of(self.left, pair), values_of(self.right, pair)

    def alike(self) -> Model | None:
        """A pair on which each atom of the class is the same function of the parameters."""
        same = []
        for _, piece in self.pieces:
            for atom in atoms(piece.body):
                row = coefficients(atom.term, piece.parameters) if isinstance(atom, Compare) else None
                if free_variables(atom).isdisjoint(piece.parameters):
                    same.append(negate(self.splits(atom)))
                    continue
                used = [v.term for v in self.variables if v in free_variables(atom)]
                for value in used if row is None else row.values():
                    sides = (
                        dict(zip(self.variables, (v.term for v in s), strict=True))
                        for s in (self.left, self.right)
                    )
                    same.append(eq(*map(value.substitute, sides)))
        return simple_solution(all_of([self.across, *same]), self.pair)

    def _conditions(self, pair: Model) -> Iterator[tuple[int, Piece, Formula, Formula]]:
        """For each piece, that its parameters split any pair, and that they split this one."""
        for at, piece in self.pieces:
            general = all_of([piece.guard, self.splits(piece.body)])
            yield at, piece, general, substitute(general, {v: pair[v] for v in self.pair})

    def constant_stump(self, pair: Model) -> Stump | None:
        """One hypothesis that splits the pair."""
        for at, piece, _, condition in self._conditions(pair):
            if (model := simple_solution(condition, piece.parameters)) is not None:
                return Stump(at, Ray(values_of(piece.parameters, model)))
        return None

    def general_stump(self, pair: Model) -> Stump | None:
        """A stump that splits the pair, with parameters that are terms and take countably many values."""
        for at, piece, general, condition in self._conditions(pair):
            # Slopes are chosen first, since an offset can then be solved for without a division.
            parameters = sorted(piece.parameters, key=partial(_is_offset, piece.body))
            search = partial(self._choose, parameters, Ray(()), general, condition, pair)
            if ray := budget.attempt(search, budget.SECOND):
                places = [parameters.index(parameter) for parameter in piece.parameters]
                moves = (
                    Move(move.far, tuple(move.direction[place] for place in places)) for move in ray.moves
                )
                return Stump(at, Ray(tuple(ray.values[place] for place in places), tuple(moves)))
        return None

    def _choose(
        self, parameters: Sequence[Var], chosen: Ray, general: Formula, condition: Formula, pair: Model
    ) -> Ray | None:
        if condition == FALSE or not satisfiable(condition):
            return None
        if (place := len(chosen.values)) == len(parameters):
            return chosen
        parameter = parameters[place]
        for value, moves in self._options(parameters, place, general):
            steps = [Move(move.far, (move.direction[place],)) for move in moves]
            here = Ray((evaluate(value, pair),), tuple(steps))
            rest = budget.attempt(partial(here.settle, condition, [parameter]))
            if rest is not None and rest != FALSE:
                longer = Ray((*chosen.values, value.number), chosen.moves + moves)
                if ray := self._choose(
                    parameters, longer, substitute(general, {parameter: value}), rest, pair
                ):
                    return ray
        return None

    def _options(
        self, parameters: Sequence[Var], place: int, general: Formula
    ) -> Iterator[tuple[Term, tuple[Move, ...]]]:
        """Values for one parameter, those that serve most pairs first."""
        parameter, later = parameters[place], parameters[place + 1 :]
        own = [root for root in changes(general, parameter) if root.variables.isdisjoint(later)]
        constants = [term(0), term(1), term(-1), *(root for root in own if not root.variables)]
        varying = [root for root in own if root.variables] + [v.term for v in self.pair]
        rows = [value.powers(parameter) for value in terms_of(general)]
        slope = (
            later and all(len(row) <= 2 for row in rows) and any(row[-1].variables for row in rows if row[1:])
        )
        far = [
            (term(start), (along(place, side, len(parameters), far=True),))
            for side in (1, -1)
            for start in (0, 1)
        ]
        values = list(dict.fromkeys(constants + varying if slope else varying + constants))
        if parameter.sort is Sort.Z:
            yield from far if any(value.sort is not Sort.Z and not _is_affine(value) for value in own) else ()
            yield from ((whole, ()) for whole in dict.fromkeys(w for v in values for w in integers_near(v)))
            yield from far
            return
        stepped = any(_has_floor(value) for value in terms_of(all_of([self.across, general])))
        yield from ((value, ()) for value in constants if slope and fits(value.number, parameter.sort))
        for value in values:
            countable = self.hypotheses.domain.countable or not value.variables or value.sort is not Sort.R
            if countable and not (slope and value in constants) and fits(value.number, parameter.sort):
                yield value, ()
            yield from ((value, (along(place, side, len(parameters)),)) for side in (1, -1))
        counted = (root for variable in self.pair for root in counted_roots(self.across, variable))
        yield from ((root, ()) for root in counted if root.sort is not Sort.R)
        for value, parts in product(varying if stepped else (), (1, 2, 12)):
            yield floor(value * parts) * Fraction(1, parts), ()

    def curves(self, pair: Model) -> Iterator[CurveOfPairs]:
        """Short curves from the pair that stay unsplit at first: straight, then bent to leave every plane."""
        steps = {v: Var(f"{v.name}~step", Sort.Q) for v in self.pair if v.sort is Sort.R}
        lasting = eventually(
            unfold(self.cover.uncovered), {v: step.term for v, step in steps.items()}, far=False
        )
        solver = Solver(substitute(lasting, {v: pair[v] for v in self.pair}))
        if (model := solver.solve()) is None:
            return
        wishes = [wish for s in steps.values() for wish in (ne(s.term, 0), eq(s.term, 1), eq(s.term, -1))]
        _, model = preferring(solver.solve, wishes[::3] + wishes, model)
        if not any(model[step] for step in steps.values()):
            return

        def curve(side: Sequence[Var], time: Term, bent: bool) -> Point:
            def entry(at: int, variable: Var) -> Number:
                if variable not in steps:
                    return pair[variable]
                bend = time ** (3**at) if bent and at else 0
                return (time * model[steps[variable]] + bend + pair[variable]).number

            return tuple(entry(at, variable) for at, variable in enumerate(side))

        bends = product((False, True), repeat=2) if len(self.left) > 1 else [(False, False)]
        for (inner, outer), scale in product(bends, SCALES):
            time = TIME.term * scale
            yield CurveOfPairs(curve(self.left, time, inner), curve(self.right, time, outer))


def _is_offset(body: Formula, parameter: Var) -> bool:
    """Whether the parameter multiplies no other variable."""
    rows = (value.powers(parameter) for value in terms_of(body))
    return not any(entry.variables for row in rows for entry in row[1:])


def _has_floor(value: Term) -> bool:
    return any(isinstance(factor, Apply) and factor.function == "floor" for factor in value.factors())


def _is_affine(value: Term) -> bool:
    return all(isinstance(factor, Var) or not factor.term.variables for factor in value.factors())
