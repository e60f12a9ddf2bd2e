"""Which stretch of an axis to show: the places where the sets change, however far apart they are.

Numbers stay exact until they become positions on the paper.
"""

from __future__ import annotations

import math
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, islice, pairwise, zip_longest

from setalg.kernel.logic.formulas import Among, Formula, all_of, atoms, conjuncts, free_variables, substitute
from setalg.kernel.logic.terms import Number, Sort, Term, floor
from setalg.kernel.records import record
from setalg.kernel.values.domain import Domain, Point
from setalg.language.printing import show
from setalg.render.pictures.sets.sketch import Sketch
from setalg.solve.line.form import BOTTOM, TOP, Cut
from setalg.solve.line.from_condition import line_of

_MOST_ATOMS = 200
_SHORT_PERIOD, _FEW = 6, 12
_GRID = 2**40
_LABEL = 18
_RESOLUTION = 250
"""Marks that are closer than the span over this cannot be told apart on paper."""


def rational(value: Number) -> Fraction:
    """The number itself, or a rational very near an irrational one."""
    return Fraction(floor(value * _GRID).constant, _GRID) if isinstance(value, Term) else Fraction(value)


def _changes(formula: Formula, domain: Domain, axis: int, through: Point) -> Iterator[Number]:
    """Where a condition may change along the line through a point, parallel to an axis."""
    variable = domain.variables[axis]
    others = {
        other: value for other, value in zip(domain.variables, through, strict=True) if other != variable
    }
    for atom in islice(dict.fromkeys(atoms(formula)), _MOST_ATOMS):
        if isinstance(atom, Among) and variable.term in atom.terms:
            yield from sorted({point[atom.terms.index(variable.term)] for point in atom.points})[:_MOST_ATOMS]
        elif (numbers := line_of(substitute(atom, others), variable)) is not None:
            for low, _, shape in numbers.stretches():
                if low != BOTTOM:
                    yield low.value
                if shape.cuts and (shape.period > _SHORT_PERIOD or not numbers.whole):
                    first = shape.rank(Cut(0, 0) if low == BOTTOM else low, strictly=True)
                    yield from (shape.change(first + step).value for step in range(5))


def landmarks(sketch: Sketch, axis: int, through: Iterable[Point]) -> list[list[Number]]:
    """The coordinates that matter on an axis: first those of the witnesses, then those of each set."""
    domain, through = sketch.domain, list(dict.fromkeys(through))
    formulas = [subset.formula for subset in sketch.subsets]
    formulas.insert(1, domain.formula)
    changes = (
        [value for point in through for value in _changes(formula, domain, axis, point)]
        for formula in formulas
    )
    return [[point[axis] for point in sketch.points], *changes]


def in_turn(groups: Sequence[Sequence[Number]]) -> list[Number]:
    """The first of each group, then the second of each, and so on, so that no set is crowded out."""
    return [value for row in zip_longest(*groups) for value in row if value is not None]


def _range_of(domain: Domain, axis: int) -> tuple[int | float, int | float]:
    """Bounds on an integer coordinate, as far as the domain states them outright."""
    variable = domain.variables[axis]
    own = all_of(part for part in conjuncts(domain.formula) if free_variables(part) == {variable})
    numbers = line_of(own, variable)
    first, last = (numbers.first(), numbers.last()) if numbers else (BOTTOM, TOP)
    return (
        -math.inf if first.tier else math.floor(rational(first.value)),
        math.inf if last.tier else math.floor(rational(last.value)) - 1,
    )


def columns(domain: Domain, axis: int, marks: Sequence[Number], most: int) -> list[int | None]:
    """About `most` integers round the marks, in order. None stands for integers that are left out.

    >>> from setalg.language.reading import read_domain
    >>> columns(read_domain("N"), 0, [0, 1000], 5)
    [0, 1, None, 999, 1000, 1001, None]
    """
    low, high = _range_of(domain, axis)
    centres = list(
        dict.fromkeys(int(min(max(math.floor(rational(mark)), low), high)) for mark in marks or [0])
    )

    def around(chosen: Sequence[int], radius: int) -> set[int]:
        return {
            n for centre in chosen for n in range(centre - radius, centre + radius + 1) if low <= n <= high
        }

    radius = max((r for r in range(1, most) if len(around(centres[:most], r)) <= most), default=0)
    chosen = around(centres[:most], radius)
    # A set changes between a mark and the integer before it, so that one comes next if there is room.
    chosen.update([n - 1 for n in centres if n > low and n - 1 not in chosen][: most - len(chosen)])
    shown = sorted(chosen)
    ruler: list[int | None] = [None] if shown[0] > low else []
    for value, following in pairwise(shown):
        ruler += [
            value,
            *([] if following == value + 1 else [value + 1] if following == value + 2 else [None]),
        ]
    return [*ruler, shown[-1], *([None] if shown[-1] < high else [])]


def number_label(value: Number) -> str:
    """A number in few characters. The middle of a very long one is left out.

    >>> number_label(Fraction(-1, 2)), number_label(10**20 + Fraction(1, 3)), number_label(3**60)
    ('−1/2', '10^20 + 1/3', '42391158…94433201')
    """
    words = show(value)
    if len(words) > _LABEL and isinstance(value, Fraction) and abs(value) > 1 and value.denominator > 1:
        words = min(words, f"{show(math.floor(value))} + {show(value % 1)}", key=len)
    return _shortened(words.replace("-", "−"))


def _shortened(words: str) -> str:
    return words if len(words) <= _LABEL else f"{words[:8]}…{words[-8:]}"


def coordinate_label(domain: Domain, axis: int, value: Number | None) -> str:
    """A coordinate as the user writes it."""
    names = domain.axes[axis].names
    return "⋯" if value is None else _shortened(names[int(rational(value))]) if names else number_label(value)


def round_numbers(low: Fraction, high: Fraction, *, whole: bool = False) -> list[Fraction]:
    """The multiples in a range of 1, 2 or 5 times a power of ten, such that there are at most seven.

    >>> [int(value) for value in round_numbers(Fraction(-3), Fraction(21))]
    [0, 5, 10, 15, 20]
    """
    span = high - low
    power = Fraction(10) ** math.floor(math.log10(span.numerator) - math.log10(6 * span.denominator))
    step = next(power * factor for factor in (1, 2, 5, 10, 20) if span <= 6 * power * factor)
    step = max(step, Fraction(1)) if whole else step
    return [step * k for k in range(math.ceil(low / step), math.floor(high / step) + 1)]


@record
class Ruler:
    """A stretch of a dense axis. Each knot has its place in [0, 1], and the map is linear between knots."""

    knots: tuple[Fraction, ...]
    places: tuple[Fraction, ...] = (Fraction(0), Fraction(1))

    @property
    def to_scale(self) -> bool:
        """Whether the whole map is linear."""
        return len(self.knots) == 2

    def place(self, value: Number) -> float:
        """The position of a number; one beyond the ends is put just beyond them."""
        exact = rational(value)
        at = min(max(bisect_right(self.knots, exact) - 1, 0), len(self.knots) - 2)
        share = (exact - self.knots[at]) / (self.knots[at + 1] - self.knots[at])
        place = self.places[at] + share * (self.places[at + 1] - self.places[at])
        return float(min(max(place, Fraction(-1, 10)), Fraction(11, 10)))


def ruler_for(marks: Sequence[Number], others: Sequence[Number] = ()) -> Ruler:
    """A stretch round all the numbers. It is to scale, unless some of the `marks` would then fall together.

    In that case no gap is drawn much longer or much shorter than the median one.
    """
    values = sorted({rational(mark) for mark in [*marks, *others] or [0]})
    span = values[-1] - values[0] or Fraction(25)
    if all(b - a > span / _RESOLUTION for a, b in pairwise(sorted(set(map(rational, marks))))):
        return Ruler((values[0] - span / 5, values[-1] + span / 5))
    gaps = [b - a for a, b in pairwise(values)]
    usual = sorted(gaps)[(len(gaps) - 1) // 2]
    lengths = [min(max(gap / usual, Fraction(1, 2)), Fraction(2)) for gap in gaps]
    margin = sum(lengths, Fraction(0)) / 8
    ends = [Fraction(0), *accumulate([margin, *lengths, margin])]
    return Ruler((values[0] - usual, *values, values[-1] + usual), tuple(end / ends[-1] for end in ends))


def box_for(sketch: Sketch) -> list[tuple[Fraction, Fraction]]:
    """A rectangle of the plane round the first set and the witnesses, and round the others if they are near."""
    through: list[Point] = [*sketch.anchors[:1]] or [(0, 0)]
    for _ in range(2):
        groups = [[[rational(v) for v in group] for group in landmarks(sketch, at, through)] for at in (0, 1)]
        cores = [
            [v for group in groups[at][:3] for v in group] or [rational(through[0][at])] for at in (0, 1)
        ]
        middle = [(min(core) + max(core)) / 2 for core in cores]
        whole = [variable.sort is Sort.Z for variable in sketch.domain.variables]
        through.append(tuple(math.floor(v) if up else v for v, up in zip(middle, whole, strict=True)))
    reach = max(max(core) - min(core) for core in cores) or Fraction(4)
    ends = []
    for at, core in enumerate(cores):
        near = core + [v for group in groups[at] for v in group if abs(v - middle[at]) <= 2 * reach]
        ends.append((min(near), max(near)))
    half = (max(high - low for low, high in ends) or reach) * Fraction(7, 10)
    half = max(half, Fraction(7, 2)) if any(whole) else half
    box = [((low + high) / 2 - half, (low + high) / 2 + half) for low, high in ends]
    for at in (at for at in (0, 1) if whole[at]):
        least, most = _range_of(sketch.domain, at)
        if 0 <= most - least < _FEW:
            box[at] = (Fraction(least) - Fraction(3, 4), Fraction(most) + Fraction(3, 4))
    return box
