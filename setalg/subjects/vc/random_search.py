"""Many random hypotheses on many random points, in floating point. It only suggests; `Labeller` confirms."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from setalg.kernel.logic import budget
from setalg.kernel.logic.terms import Sort
from setalg.kernel.values.domain import Point
from setalg.kernel.values.hypotheses import Hypotheses, Piece
from setalg.kernel.values.stump import Ray, Stump
from setalg.solve.floats import Array
from setalg.solve.random_solutions import LARGEST, as_float, exact_point, random_solutions, satisfied
from setalg.subjects.vc.finite import rich_columns
from setalg.subjects.vc.labellings import Labeller, pieces

_IDLE_ROUNDS = 12


def _firsts(labels: Array) -> Array:
    """The first row of each trace, in order."""
    packed = np.ascontiguousarray(np.packbits(np.pad(labels, ((0, 0), (0, 1))), axis=1))
    return np.sort(np.unique(packed.view(f"V{packed.shape[1]}"), return_index=True)[1])


class Pool:
    """The labels that about `count` random hypotheses give the points."""

    def __init__(self, hypotheses: Hypotheses, points: Sequence[Point], count: int, seed: int = 0) -> None:
        self._hypotheses, self._points, self._chance = hypotheses, list(points), np.random.default_rng(seed)
        values = [[as_float(value) for value in point] for point in points]
        self._grid = np.array(values).reshape(-1, len(hypotheses.domain.axes))
        self._share = count // max(1, len(hypotheses.pieces)) + 1
        with np.errstate(all="ignore"):
            self._rows = [
                random_solutions(piece.guard, piece.parameters, self._share, self._chance, self._grid)
                for piece in pieces(hypotheses)
            ]

    def _labels_of(self, piece: Piece, rows: Array) -> Array:
        arrays = dict(zip(self._hypotheses.domain.variables, self._grid.T[:, None, :], strict=True))
        arrays.update(zip(piece.parameters, rows.T[:, :, None], strict=True))
        with np.errstate(all="ignore"):
            return np.broadcast_to(satisfied(piece.body, arrays), (len(rows), len(self._points)))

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
            legal = satisfied(piece.guard, dict(zip(piece.parameters, moved.T, strict=True)))
        return np.asarray(moved[legal & (np.abs(moved) < LARGEST).all(axis=1)])

    def labeller(self, places: Sequence[int]) -> Labeller:
        """The points at these places, with the simplest hypothesis of the pool for each trace."""
        places = sorted(places, key=self._points.__getitem__)
        labeller = Labeller(self._hypotheses, [self._points[at] for at in places])
        owners = [(piece, at) for piece, rows in enumerate(self._rows) for at in range(len(rows))]
        for piece, at in (owners[row] for row in _firsts(self._labels()[:, places])):
            labeller.offer(Stump(piece, Ray(exact_point(self._rows[piece][at]))))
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
