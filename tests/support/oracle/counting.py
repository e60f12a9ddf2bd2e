"""How many members a family has."""

from dataclasses import replace
from math import comb

from setalg.kernel.logic.formulas import TRUE, all_of, any_of, eq, lt, negate, substitute
from setalg.kernel.logic.terms import Sort
from setalg.kernel.values.domain import Axis, Domain, Subset, in_order
from setalg.kernel.values.family import generators
from setalg.kernel.values.hypotheses import SIZE, Hypotheses, Piece, Subsets
from tests.support.oracle.families import (
    agree,
    any_member,
    integral,
    is_algebra,
    narrowed_to,
    splits,
    tests_of,
)
from tests.support.oracle.sentences import Unknown, every, first_known, fresh, is_true, new, some, terms
from tests.support.oracle.sets import (
    INFINITE,
    bounded,
    distinct,
    points_of,
    size,
    traces,
)


def _count_different(variables, legal, apart):
    """The number of classes of an equivalence. Integers are counted by one from each; others one at a time."""
    others = fresh(variables)
    swap = dict(zip(variables, terms(others), strict=True))
    same = all_of([substitute(legal, swap), negate(apart(terms(variables), terms(others)))])
    if variables and integral(variables):
        radius, space = new(Sort.Z), Domain((Axis(Sort.Z),) * len(variables))
        near = bounded(terms(others), radius.term)
        if not is_true(some([radius], every(variables, legal, some(others, same, near)))):
            return INFINITE
        reach = next(
            2**k
            for k in range(200)
            if is_true(every(variables, legal, some(others, same, bounded(terms(others), 2**k))))
        )
        earlier = some(others, same, bounded(terms(others), reach), in_order(terms(others), terms(variables)))
        first = all_of([legal, bounded(terms(variables), reach), negate(earlier)])
        return size(
            Subset(space, substitute(first, dict(zip(variables, terms(space.variables), strict=True))))
        )
    space = Domain(tuple(Axis(v.sort) for v in variables))
    alone = all_of([legal, negate(some(others, same, distinct(terms(variables), terms(others))))])
    if (
        size(Subset(space, substitute(alone, dict(zip(variables, terms(space.variables), strict=True)))))
        == INFINITE
    ):
        return INFINITE
    raise Unknown


def _count_by_sentences(family):
    domain = generators(family).domain
    if is_algebra(family):
        tests = tests_of(family)

        def apart(x, y):
            return all_of([distinct(x, y), splits(tests, x, y)])

        count = _count_different(domain.variables, domain.formula, apart)
        return count if count == INFINITE else 2**count
    piece = any_member(family)

    def differs(p, q):
        sides = (
            substitute(piece.body, dict(zip(piece.parameters, values, strict=True))) for values in (p, q)
        )
        return negate(agree(domain, *sides))

    return _count_different(piece.parameters, piece.guard, differs)


def _count_subsets(family):
    if not isinstance(family, Hypotheses) or [type(piece) for piece in family.pieces] != [Subsets]:
        raise Unknown
    (piece,) = family.pieces
    if (room := size(Subset(family.domain, piece.within))) == INFINITE:
        return INFINITE if piece.infinite or is_true(some([SIZE], piece.sizes, lt(0, SIZE.term))) else None
    if room > 1000:
        raise Unknown
    return sum(comb(room, k) for k in range(room + 1) if is_true(substitute(piece.sizes, {SIZE: k})))


def _count_listed_class(family):
    """A class of a few sets cuts the domain into cells, and a point stands for each."""
    hypotheses = generators(family)
    domain, sets = hypotheses.domain, []
    for piece in hypotheses.pieces:
        if not isinstance(piece, Piece) or piece.parameters:
            raise Unknown
        sets += [piece.body] * is_true(piece.guard)
    regions = [(domain.formula, ())] * is_true(some(domain.variables, domain.formula))
    for body in sets:
        sides = [
            (all_of([region, side]), (*signs, side is body))
            for region, signs in regions
            for side in (body, negate(body))
        ]
        regions = [pair for pair in sides if is_true(some(domain.variables, pair[0]))]
    line = Domain((Axis(Sort.Z),))
    place = line.variables[0].term
    bodies = (
        any_of(eq(place, at) for at, (_, signs) in enumerate(regions) if signs[k]) for k in range(len(sets))
    )
    model = Hypotheses(line, tuple(Piece((), TRUE, body) for body in bodies))
    return len(traces(_over(family, model), tuple((at,) for at in range(len(regions)))))


def _over(family, hypotheses):
    if isinstance(family, Hypotheses):
        return hypotheses
    return replace(family, base=_over(family.base, hypotheses))


def _infinite_part(family):
    """A family is infinite if its class is, already at integer parameters."""
    part = narrowed_to(tests_of(family), Sort.Z)
    return INFINITE if _count_by_sentences(part) == INFINITE else None


def family_size(family):
    return first_known(
        lambda: len(traces(family, points_of(generators(family).domain))),
        lambda: _count_subsets(family),
        lambda: _count_listed_class(family),
        lambda: _count_by_sentences(family),
        lambda: _infinite_part(family),
    )
