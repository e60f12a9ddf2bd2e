"""Sizes of sets, and the traces of families on listed points, from their definitions."""

from functools import lru_cache
from itertools import product

import islpy

from setalg.kernel.logic.formulas import (
    FALSE,
    TRUE,
    all_of,
    any_of,
    choose,
    eq,
    le,
    lt,
    ne,
    negate,
    substitute,
    truth,
)
from setalg.kernel.logic.terms import Sort, has_sort, total
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.family import Algebra, Closure
from setalg.kernel.values.hypotheses import SIZE, Hypotheses, Piece
from tests.support.oracle.sentences import (
    Unknown,
    every,
    first_known,
    fresh,
    is_true,
    new,
    on_integers,
    solutions,
    some,
    terms,
)

INFINITE = float("inf")
_MOST_TRACES = 5000


def bounded(values, radius):
    return all_of(le(sign * value, radius) for value in values for sign in (1, -1))


def distinct(left, right):
    return any_of(map(ne, left, right))


def copy(piece):
    """The piece with new parameters."""
    parameters = fresh(piece.parameters)
    values = dict(zip(piece.parameters, terms(parameters), strict=True))
    return Piece(parameters, substitute(piece.guard, values), substitute(piece.body, values))


def contains(subset, point):
    axes = subset.domain.axes
    sorted_well = len(point) == len(axes) and all(map(has_sort, point, (axis.sort for axis in axes)))
    return sorted_well and is_true(subset.domain.at(subset.inside, point))


def is_crowded(subset):
    """Whether the set is unbounded, or has points as close together as one likes: whether it is infinite."""
    domain, radius, gap = subset.domain, new(Sort.Z), new(Sort.Q)
    x, y = fresh(domain.variables), fresh(domain.variables)
    has_x, has_y = (domain.at(subset.inside, terms(point)) for point in (x, y))
    close = bounded([a.term - b.term for a, b in zip(x, y, strict=True)], gap.term)
    pair = some([*x, *y], has_x, has_y, distinct(terms(x), terms(y)), close)
    dense = any(axis.sort is not Sort.Z for axis in domain.axes)
    if dense and is_true(every([gap], lt(0, gap.term), pair)):
        return True
    return not is_true(some([radius], every(x, has_x, bounded(terms(x), radius.term))))


@lru_cache(maxsize=1000)
def size(subset):
    variables = subset.domain.variables
    if is_crowded(subset):
        return INFINITE
    return first_known(
        lambda: on_integers(subset.inside, variables, islpy.Set.count_val).to_python(),
        lambda: len(solutions(subset.inside, variables)),
    )


def points_of(domain, most=12):
    """All points of a small domain."""
    if size(Subset(domain, TRUE)) > most:
        raise Unknown
    return tuple(solutions(domain.formula, domain.variables))


def labelled(domain, formula, points, mask):
    """That a condition holds at just those points whose bits are set."""
    sides = (negate(formula), formula)
    return all_of(domain.at(sides[mask >> at & 1], point) for at, point in enumerate(points))


def _subsets_give(domain, piece, points, mask):
    """A member holds the ones, and takes its other points from the rest of the set, without the zeros."""
    room = size(Subset(domain, piece.within))
    ones = all_of(domain.at(piece.within, point) for at, point in enumerate(points) if mask >> at & 1)
    sizes = all_of([piece.sizes, le(mask.bit_count(), SIZE.term)])
    if room == INFINITE:
        return all_of([ones, any_of([truth(piece.infinite), some([SIZE], sizes)])])
    zeros = {new(Sort.Z): point for at, point in enumerate(points) if not mask >> at & 1}
    counted = (choose(domain.at(piece.within, p), eq(z.term, 1), eq(z.term, 0)) for z, p in zeros.items())
    return all_of([ones, some([SIZE, *zeros], sizes, *counted, le(SIZE.term + total(terms(zeros)), room))])


def gives(hypotheses, points, mask):
    """That some hypothesis holds just those of the distinct points whose bits are set."""
    domain, options = hypotheses.domain, [FALSE]
    for piece in hypotheses.pieces:
        if isinstance(piece, Piece):
            own = copy(piece)
            options.append(some(own.parameters, own.guard, labelled(domain, own.body, points, mask)))
        else:
            options.append(_subsets_give(domain, piece, points, mask))
    return any_of(options)


def mask_of(subset, points):
    return sum(contains(subset, point) << at for at, point in enumerate(points))


def _piece_traces(domain, piece, points):
    if isinstance(piece, Piece):
        bits = [new(Sort.Z) for _ in points]
        tied = (
            choose(domain.at(piece.body, p), eq(b.term, 1), eq(b.term, 0))
            for b, p in zip(bits, points, strict=True)
        )
        found = solutions(all_of([piece.guard, *tied]), bits, piece.parameters)
        return {sum(bit << at for at, bit in enumerate(row)) for row in found}
    if len(points) > 10 or len(set(points)) < len(points):
        raise Unknown
    within = mask_of(Subset(domain, piece.within), points)
    masks = [mask for mask in range(1 << len(points)) if mask | within == within]
    counts = {mask.bit_count(): mask for mask in masks}
    allowed = {ones for ones, mask in counts.items() if is_true(_subsets_give(domain, piece, points, mask))}
    return {mask for mask in masks if mask.bit_count() in allowed}


def cells(tests, count):
    """The sets of places that no test tells apart, as bit sets."""
    found = {}
    for at in range(count):
        signs = tuple(test >> at & 1 for test in tests)
        found[signs] = found.get(signs, 0) | 1 << at
    return list(found.values())


@lru_cache(maxsize=1000)
def traces(family, points):
    """The parts of the points that the members cut out, as bit sets. Limits add none."""
    if isinstance(family, Hypotheses):
        return frozenset().union(*(_piece_traces(family.domain, piece, points) for piece in family.pieces))
    tests = traces(family.base, points)
    if isinstance(family, Closure):
        return tests
    parts = cells(tests, len(points))
    if not isinstance(family, Algebra) or family.depth is None or family.depth >= len(parts):
        if 2 ** len(parts) > _MOST_TRACES:
            raise Unknown
        return frozenset(map(sum, product(*((0, part) for part in parts))))
    trees = {0, (1 << len(points)) - 1}
    for _ in range(family.depth):
        if len(trees) > _MOST_TRACES:
            raise Unknown
        sides = [({tree & test for tree in trees}, {tree & ~test for tree in trees}) for test in tests]
        trees |= {yes | no for pair in sides for yes, no in product(*pair)}
    return frozenset(trees)
