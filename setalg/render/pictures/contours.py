"""The lines along which a field of numbers changes its sign, by marching squares."""

from __future__ import annotations

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Values: TypeAlias = NDArray[np.float64]
_Pixel: TypeAlias = tuple[int, int]
_Crossing: TypeAlias = tuple[_Pixel, _Pixel]
"""Two neighbours, as rows and columns: one with a negative value, and one without."""

_TOLERANCE = 0.12
"""How far thinning may move a line, in pixels."""


def contours(field: Values) -> list[Values]:
    """Each line as an array of (column, row). A loop ends where it starts, and any other line at the border.

    >>> [line.tolist() for line in contours(np.array([[-1.0, 3.0], [-1.0, 1.0]]))]
    [[[0.25, 0.0], [0.5, 1.0]]]
    """
    inside = field < 0
    corners = inside[:-1, :-1].astype(int) + inside[:-1, 1:] + inside[1:, 1:] + inside[1:, :-1]
    following: dict[_Crossing, _Crossing] = {}
    for row, column in np.argwhere(corners % 4).tolist():
        square = [(row, column), (row, column + 1), (row + 1, column + 1), (row + 1, column)]
        sides = [
            (a, b) for a, b in zip(square, [*square[1:], square[0]], strict=True) if inside[a] != inside[b]
        ]
        for (a, b), (c, d) in zip(sides, [*sides[1:], sides[0]], strict=True):
            if inside[a]:
                following[a, b] = (d, c)
    entered, lines = set(following.values()), []
    for start in sorted(following, key=lambda crossing: crossing in entered):
        line = [start]
        while line[-1] in following:
            line.append(following.pop(line[-1]))
        if len(line) > 1:
            lines.append(_placed(field, line))
    return lines


def _placed(field: Values, crossings: list[_Crossing]) -> Values:
    """The zero of the linear function between each two neighbours."""
    first, second = np.array(crossings).transpose(1, 0, 2)
    below, above = field[tuple(first.T)], field[tuple(second.T)]
    return np.asarray((first + (second - first) * (below / (below - above))[:, None])[:, ::-1])


def thinned(line: Values) -> Values:
    """The line without the vertices that make no visible difference, by the method of Douglas and Peucker."""
    kept, spans = {0, len(line) - 1}, [(0, len(line) - 1)]
    while spans:
        first, last = spans.pop()
        chord, offsets = line[last] - line[first], line[first : last + 1] - line[first]
        shares = np.clip((offsets * chord).sum(axis=1) / max((chord**2).sum(), 1e-12), 0, 1)
        distances = np.hypot(*(offsets - shares[:, None] * chord).T)
        if distances.max() > _TOLERANCE:
            kept.add(farthest := first + int(distances.argmax()))
            spans += [(first, farthest), (farthest, last)]
    return line[sorted(kept)]
