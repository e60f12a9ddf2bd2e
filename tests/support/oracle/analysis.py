"""Suprema by their definition, and measure by counting the points of a fine grid."""

from fractions import Fraction
from itertools import product

from setalg.errors import Undecided
from setalg.kernel.logic.formulas import TRUE, is_quantified, le, lt
from setalg.kernel.logic.terms import Sort, term
from tests.support.oracle.sentences import every, is_true, new, some

REACH = 8


def is_supremum(subset, value, upper):
    (x,), side, short = subset.domain.variables, 1 if upper else -1, new(Sort.R)
    passed = some([x], subset.inside, lt(0, side * (x.term - short.term)))
    if value is None:
        return is_true(every([short], TRUE, passed))
    bounds = is_true(every([x], subset.inside, le(side * (x.term - value), 0)))
    return bounds and is_true(every([short], lt(side * (short.term - value), 0), passed))


def has_measure(subset, value):
    """It can tell only a value that is clearly off, for a set within a box, and else says that it cannot."""
    variables = subset.domain.variables
    if is_quantified(subset.inside) or (
        value is not None and not isinstance(term(value).number, (int, Fraction))
    ):
        raise Undecided("the oracle counts only where it can evaluate")
    boxed = all(
        is_true(every(variables, subset.inside, le(way * x.term, REACH)))
        for x in variables
        for way in (1, -1)
    )
    if not boxed:
        raise Undecided("the set leaves the box")
    steps = 64 if len(variables) == 1 else 6
    places = [
        [Fraction(7 * at + offset, 7 * steps) for at in range(-REACH * steps, REACH * steps)]
        for offset in (3, 5)
    ]
    count = sum(point in subset for point in product(*places[: len(variables)]))
    return value is not None and abs(Fraction(count, steps ** len(variables)) - value) <= Fraction(3, steps)
