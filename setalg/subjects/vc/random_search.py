"""Many random hypotheses on many random points, in floating point. It only suggests; `Labeller` confirms."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import reduce
from typing import Any

import numpy as np

from setalg.errors import Undecided
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import (
    Among,
    And,
    Compare,
    Divides,
    Formula,
    Or,
    all_of,
    conjuncts,
    free_variables,
    spelled_out,
)
from setalg.kernel.logic.solver import Model, solve
from setalg.kernel.logic.terms import Factor, Sort, Term, Var
from setalg.kernel.values.domain import Point
from setalg.kernel.values.finite import solutions, whole
from setalg.kernel.values.hypotheses import Hypotheses, Piece
from setalg.kernel.values.stump import Ray, Stump
from setalg.subjects.vc.finite import rich_columns
from setalg.subjects.vc.labellings import Labeller, pieces

Array = np.typing.NDArray[Any]

_FUNCTIONS: dict[str, Any] = {
    "floor": lambda value: np.floor(value + 1e-9),
    "max": np.maximum,
    "sqrt": lambda value: np.sqrt(np.maximum(value, 0)),
    "inverse": lambda value: np.where(value == 0, 0, np.divide(1, value)),
}
_RELATIONS = {"<=": np.less_equal, "<": np.less, "=": np.equal, "!=": np.not_equal}
_LARGEST = 2**50
_IDLE_ROUNDS = 12


def _values(value: Term, arrays: Mapping[Var, Array]) -> Any:
    def factor(part: Factor) -> Any:
        if isinstance(part, Var):
            return arrays[part]
        if part.function not in _FUNCTIONS:
            raise Undecided(f"{part.function} is outside the conditions that setalg can decide")
        return _FUNCTIONS[part.function](*(_values(argument, arrays) for argument in part.arguments))

    budget.spend()
    return sum(reduce(np.multiply, map(factor, monomial), _float(scale)) for monomial, scale in value.parts)


def _float(value: Any) -> float:
    number = _values(value, {}) if isinstance(value, Term) else value
    if abs(number) > _LARGEST:
        raise Undecided("a constant is too large to sample around")
    return float(number)


def _truth(formula: Formula, arrays: Mapping[Var, Array]) -> Any:
    match formula:
        case And(parts):
            return reduce(np.logical_and, (_truth(part, arrays) for part in parts), np.True_)
        case Or(parts):
            return reduce(np.logical_or, (_truth(part, arrays) for part in parts), np.False_)
        case Compare(value, relation):
            return _RELATIONS[relation](_values(value, arrays), 0)
        case Divides(modulus, value, holds):
            return (_values(value, arrays) % _float(modulus) == 0) == holds
        case Among():
            return _truth(spelled_out(formula), arrays)
    raise Undecided("a quantifier could not be eliminated")


def _exact(row: Array) -> Point:
    return tuple(int(value) if value.is_integer() else Fraction(value) for value in row.tolist())


def _draw(
    formula: Formula,
    variables: Sequence[Var],
    count: int,
    chance: np.random.Generator,
    near: Array | None = None,
) -> Array:
    """Rows of values that satisfy a formula, the simplest first: at several scales about one solution, or `near`."""
    if (listed := solutions(formula, variables, count)) is not None:
        return np.array([[_float(value) for value in row] for row in listed]).reshape(
            len(listed), len(variables)
        )
    centre = solve(formula) or Model()
    scales, close = chance.integers(-2, 4, count), chance.random(count) < 0.5
    rows = np.empty((count, len(variables)))
    for at, variable in enumerate(variables):
        own = all_of(part for part in conjuncts(formula) if free_variables(part) == {variable})
        steps = chance.integers(-8, 9, count) * 2.0 ** (scales + chance.choice([-2, 0, 0, 0, 0, 2], count))
        rows[:, at] = steps + np.floor(_float(centre[variable]))
        if near is not None and near.size:
            rows[close, at] = (chance.choice(near.ravel(), count) + chance.integers(-1, 2, count) / 2)[close]
        if variable.sort is Sort.Z:
            rows[:, at] = np.rint(rows[:, at])
        if few := solutions(own, [variable], count):
            rows[:, at] = chance.choice([_float(value) for (value,) in few], count)
    legal = _truth(formula, dict(zip(variables, rows.T, strict=True)))
    rows = np.unique(rows[np.broadcast_to(legal, count)], axis=0)
    weight = (np.abs(rows) + (rows < 0) / 4 + 8 * (rows % 1 != 0) + 8 * (rows % 0.5 != 0)).sum(axis=1)
    return np.asarray(rows[np.argsort(weight, kind="stable")])


def random_points(hypotheses: Hypotheses, count: int, seed: int) -> list[Point]:
    """At most `count` points of the domain: half of them the simplest that were drawn, and half any."""
    domain, chance = hypotheses.domain, np.random.default_rng(seed)
    if listed := whole(domain, 8 * count):
        return list(listed.points)
    with np.errstate(all="ignore"):
        rows = _draw(domain.formula, domain.variables, 40 * count, chance)
    rows = np.concatenate([rows[: count // 2], chance.permutation(rows[count // 2 :])[: count - count // 2]])
    return [point for point in map(_exact, rows) if point in domain]


def _firsts(labels: Array) -> Array:
    """The first row of each trace, in order."""
    packed = np.ascontiguousarray(np.packbits(np.pad(labels, ((0, 0), (0, 1))), axis=1))
    return np.sort(np.unique(packed.view(f"V{packed.shape[1]}"), return_index=True)[1])


class Pool:
    """The labels that about `count` random hypotheses give the points."""

    def __init__(self, hypotheses: Hypotheses, points: Sequence[Point], count: int, seed: int = 0) -> None:
        self._hypotheses, self._points, self._chance = hypotheses, list(points), np.random.default_rng(seed)
        values = [[_float(value) for value in point] for point in points]
        self._grid = np.array(values).reshape(-1, len(hypotheses.domain.axes))
        self._share = count // max(1, len(hypotheses.pieces)) + 1
        with np.errstate(all="ignore"):
            self._rows = [
                _draw(piece.guard, piece.parameters, self._share, self._chance, self._grid)
                for piece in pieces(hypotheses)
            ]

    def _labels_of(self, piece: Piece, rows: Array) -> Array:
        arrays = dict(zip(self._hypotheses.domain.variables, self._grid.T[:, None, :], strict=True))
        arrays.update(zip(piece.parameters, rows.T[:, :, None], strict=True))
        with np.errstate(all="ignore"):
            return np.broadcast_to(_truth(piece.body, arrays), (len(rows), len(self._points)))

    def _labels(self) -> Array:
        blocks = map(self._labels_of, pieces(self._hypotheses), self._rows)
        return np.concatenate([np.zeros((0, len(self._points)), bool), *blocks])

    def explore(self, enough: int) -> None:
        """Find rare traces beside known ones: keep a hypothesis for each trace, and move it at many scales."""
        known = idle = 0
        while known < enough and idle < _IDLE_ROUNDS:
            for at, piece in enumerate(pieces(self._hypotheses)):
                budget.spend(self._share * len(self._points) // 20)
                rows = np.concatenate([self._rows[at], self._moved(piece, self._rows[at])])
                self._rows[at] = rows[_firsts(self._labels_of(piece, rows))]
            before, known = known, len(_firsts(self._labels()))
            idle = 0 if known > before else idle + 1

    def _moved(self, piece: Piece, rows: Array) -> Array:
        """Legal parameters near the rows. Each moves by a share of its size, or stays, to a short binary fraction."""
        if not rows.size:
            return rows
        chance, shape = self._chance, (self._share, rows.shape[1])
        start = rows[chance.integers(len(rows), size=self._share)]
        unit = 2.0 ** (np.floor(np.log2(np.abs(start) + 1)) - chance.integers(3, 15, (self._share, 1)))
        unit = np.maximum(unit, [parameter.sort is Sort.Z for parameter in piece.parameters])
        moved = start + unit * chance.integers(-16, 17, shape) * (chance.random(shape) < 0.8)
        with np.errstate(all="ignore"):
            legal = _truth(piece.guard, dict(zip(piece.parameters, moved.T, strict=True)))
        return np.asarray(moved[legal & (np.abs(moved) < _LARGEST).all(axis=1)])

    def labeller(self, places: Sequence[int]) -> Labeller:
        """The points at these places, with the simplest hypothesis of the pool for each trace."""
        places = sorted(places, key=self._points.__getitem__)
        labeller = Labeller(self._hypotheses, [self._points[at] for at in places])
        owners = [(piece, at) for piece, rows in enumerate(self._rows) for at in range(len(rows))]
        for piece, at in (owners[row] for row in _firsts(self._labels()[:, places])):
            labeller.offer(Stump(piece, Ray(_exact(self._rows[piece][at]))))
        return labeller

    def rich(self, size: int, enough: int, seed: int = 0) -> Labeller:
        """At most `size` of the points, chosen to have many traces."""
        packed = np.packbits(self._labels(), axis=0, bitorder="little").T
        columns = [int.from_bytes(column.tobytes(), "little") for column in packed]
        chosen = rich_columns(
            sum(map(len, self._rows)), list(dict.fromkeys(columns)), size, enough, 6 * size, seed
        )
        places = [columns.index(column) for column in chosen]
        spare = [at for at in range(len(columns)) if at not in places]
        return self.labeller(places + spare[: size - len(places)])
