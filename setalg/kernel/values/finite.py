"""Finite sets and classes, listed exactly by evaluation, and subsets of a list as bit sets."""

from __future__ import annotations

import math
from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache, reduce
from itertools import product
from operator import and_, or_

from setalg import limits
from setalg.kernel.logic import budget, words
from setalg.kernel.logic.formulas import (
    FALSE,
    Among,
    And,
    Compare,
    Formula,
    Or,
    atoms,
    conjuncts,
    holds,
    is_linear,
    substitute,
)
from setalg.kernel.logic.terms import Apply, Rational, Sort, Term, Var, apply
from setalg.kernel.values.domain import Domain, Point
from setalg.kernel.values.hypotheses import Hypotheses, Piece
from setalg.kernel.values.stump import Ray, Stump


def _candidates(formula: Formula, variable: Var, most: int) -> Collection[Rational] | None:
    """At most `most` values that include all that `variable` can take, if the formula's form shows them."""
    if isinstance(formula, Among) and formula.holds and variable.term in formula.terms:
        place = formula.terms.index(variable.term)
        return {point[place] for point in formula.points}
    if isinstance(formula, Or):
        found: set[Rational] = set()
        for part in formula.parts:
            if (values := _candidates(part, variable, most)) is None or len(found) > most:
                return None
            found.update(values)
        return found
    options: list[Collection[Rational]] = []
    lows, highs = list[Fraction](), list[Fraction]()
    for part in formula.parts if isinstance(formula, And) else [formula]:
        if (
            isinstance(part, Compare)
            and set(part.term.factors()) == {variable}
            and len(part.term.powers(variable)) == 2
        ):
            scale = part.term.coefficient(variable)
            value = Fraction(-part.term.constant, scale)
            if part.relation == "=":
                options.append([value])
            elif part.relation != "!=":
                (highs if scale > 0 else lows).append(value)
        elif (short := _short_words(part, formula, variable, most)) is not None:
            options.append(short)
        elif part is not formula and (values := _candidates(part, variable, most)) is not None:
            options.append(values)
    if variable.sort is Sort.Z and lows and highs and min(highs) - max(lows) < most:
        options.append(range(math.ceil(max(lows)), math.floor(min(highs)) + 1))
    return min(options, key=len, default=None)


def _short_words(part: Formula, formula: Formula, variable: Var, most: int) -> list[int] | None:
    """The words over an alphabet that the part gives, up to a length that another part gives."""
    match part:
        case Compare(Term(parts=(((), -1), ((Apply("word()") as test,), 1))), "=") if (
            test.arguments[0] == variable.term
        ):
            letters, length = words.decoded(test.arguments[1].number), apply("length", variable.term)
            for bound in (other for other in conjuncts(formula) if isinstance(other, Compare) and letters):
                longest = -int(bound.term.constant)
                if bound.term == length - longest and bound.relation != "!=" and longest < most.bit_length():
                    sizes = range(longest + 1)
                    if sum(len(letters or "") ** size for size in sizes) <= most:
                        spelled = (
                            word
                            for size in sizes
                            for word in product(sorted(set(letters or "")), repeat=size)
                        )
                        return [words.code("".join(word)) for word in spelled]
    return None


def solutions(formula: Formula, variables: Sequence[Var], most: int = limits.LISTED) -> list[Point] | None:
    """All solutions in order, if the formula's form bounds them and they are at most `most`; otherwise None."""
    if formula == FALSE or not variables:
        return [()] if holds(formula, {}) else []
    if isinstance(formula, Among) and formula.holds and formula.terms == tuple(v.term for v in variables):
        whole = [at for at, variable in enumerate(variables) if variable.sort is Sort.Z]
        listed = [point for point in formula.points if all(point[at].denominator == 1 for at in whole)]
        return sorted(listed) if len(listed) <= most else None
    options = [_candidates(formula, variable, most) for variable in variables]
    known = [(len(values), at, values) for at, values in enumerate(options) if values is not None]
    if not known or math.prod(count for count, _, _ in known) > 4 * most:
        return None
    _, at, values = min(known)
    variable, others = variables[at], [*variables[:at], *variables[at + 1 :]]
    found: list[Point] = []
    for value in values:
        budget.spend()
        if value.denominator == 1:
            value = value.numerator
        elif variable.sort is Sort.Z:
            continue
        if not others:
            found.extend([(value,)] if holds(formula, {variable: value}) else [])
        elif (rest := solutions(substitute(formula, {variable: value}), others, most - len(found))) is None:
            return None
        else:
            found.extend((*point[:at], value, *point[at:]) for point in rest)
    return sorted(found) if len(found) <= most else None


def stumps_of(hypotheses: Hypotheses, most: int = limits.LISTED) -> list[Stump] | None:
    """Every hypothesis, if `solutions` lists at most `most` choices of parameters; otherwise None."""
    found: list[Stump] = []
    for at, piece in enumerate(hypotheses.pieces):
        choices = (
            solutions(piece.guard, piece.parameters, most - len(found)) if isinstance(piece, Piece) else None
        )
        if choices is None:
            return None
        found.extend(Stump(at, Ray(values)) for values in choices)
    return found


def positions(mask: int) -> Iterator[int]:
    """The places of the ones, from the lowest.

    >>> list(positions(0b1010))
    [1, 3]
    """
    digits = f"{mask:b}"[::-1]
    at = digits.find("1")
    while at >= 0:
        yield at
        at = digits.find("1", at + 1)


class Sample:
    """A list of points of a domain. In a bit set, bit i stands for `points[i]`."""

    def __init__(self, domain: Domain, points: Iterable[Point]) -> None:
        self.domain, self.points = domain, tuple(points)
        self.everything = (1 << len(self.points)) - 1
        self._coordinates = tuple(variable.term for variable in domain.variables)
        self._masks: dict[Formula, int] = {}

    @cached_property
    def _places(self) -> dict[Point, int] | None:
        """Where each point stands, if looking a point up by its form is exact."""
        places = {point: at for at, point in enumerate(self.points)}
        rational = all(isinstance(value, (int, Fraction)) for point in places for value in point)
        return places if rational and len(places) == len(self.points) else None

    @cached_property
    def _ascending(self) -> bool:
        return len(self._coordinates) == 1 and list(self.points) == sorted(self.points)

    def _looked_up(self, formula: Formula) -> list[int] | None:
        if isinstance(formula, Among) and formula.terms == self._coordinates and (places := self._places):
            return [at for at in map(places.get, formula.points) if at is not None]
        return None

    def bits(self, chosen: Iterable[int]) -> int:
        """The bit set with ones at the `chosen` places."""
        digits = bytearray(b"0") * (len(self.points) + 1)
        for at in chosen:
            digits[-1 - at] = 49
        return int(digits, 2)

    def mask(self, formula: Formula) -> int:
        """The points that satisfy a formula in the domain's variables."""
        if (known := self._masks.get(formula)) is None:
            if len(self._masks) * (len(self.points) + 2000) > 10**8:
                self._masks.clear()
            known = self._masks[formula] = self._evaluated(formula)
        return known

    def _evaluated(self, formula: Formula) -> int:
        budget.spend(20)
        if isinstance(formula, And):
            return reduce(and_, map(self.mask, formula.parts), self.everything)
        if isinstance(formula, Or):
            return reduce(or_, map(self.mask, formula.parts), 0)
        if isinstance(formula, Among) and (listed := self._looked_up(formula)) is not None:
            return self.bits(listed) ^ (0 if formula.holds else self.everything)

        def passes(point: Point) -> bool:
            budget.spend(20)
            return self.domain.satisfies(formula, point)

        if (
            isinstance(formula, Compare)
            and formula.relation in ("<", "<=")
            and self.points
            and self._ascending
        ):
            (variable,) = self.domain.variables
            if formula.term == variable.term * formula.term.coefficient(variable) + formula.term.constant:
                first = passes(self.points[0])
                change = bisect_left(self.points, True, key=lambda point: passes(point) != first)
                return ((1 << change) - 1) ^ (0 if first else self.everything)
        return self.bits(at for at, point in enumerate(self.points) if passes(point))

    def _satisfying(self, formula: Formula) -> Iterable[int]:
        listed = self._looked_up(formula)
        return positions(self.mask(formula)) if listed is None else listed

    def blocks(self, tests: Iterable[Formula | int]) -> list[int]:
        """A number for each point, equal where no formula or bit set splits two points.

        This is `refine` for many points and short sets: it takes time linear in the sets' lengths.
        """
        block, count = [0] * len(self.points), 1
        for test in tests:
            budget.spend()
            moved: dict[int, int] = {}
            for at in positions(test) if isinstance(test, int) else self._satisfying(test):
                block[at] = moved.setdefault(block[at], count + len(moved))
            count += len(moved)
        return block


def refine(cells: Iterable[int], *tests: int) -> list[int]:
    """The largest parts of the cells that no test splits. All are bit sets, and none of the parts is empty."""
    parts = [cell for cell in cells if cell]
    for test in tests:
        budget.spend()
        parts = [side for part in parts for side in (part & test, part & ~test) if side]
    return parts


@lru_cache(maxsize=4)
def whole(domain: Domain, most: int = limits.LISTED) -> Sample | None:
    """All of a domain, if `solutions` lists it."""
    points = solutions(domain.formula, domain.variables, most)
    return None if points is None else Sample(domain, points)


def worth_listing(domain: Domain, *formulas: Formula) -> Sample | None:
    """All of a domain, where evaluating beats solving: it is small, or a formula is a long list or not linear."""
    listed = sum(
        len(atom.points) for f in (domain.formula, *formulas) for atom in atoms(f) if isinstance(atom, Among)
    )
    return whole(
        domain, min(64 + 50 * listed, limits.LISTED) if all(map(is_linear, formulas)) else limits.LISTED
    )
