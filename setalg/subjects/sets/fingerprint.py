"""A hash that equal sets share, whatever their form and their domain.

It is made of the first places, on either side of 0, where the set's shadow on each axis changes: once among the
integers, and once on a fine grid between them.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from fractions import Fraction
from itertools import islice

from setalg.errors import InputError
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import Formula, all_of, exists, le, negate, substitute
from setalg.kernel.logic.solver import satisfiable
from setalg.kernel.logic.terms import Sort, term
from setalg.kernel.values.domain import Axis, Domain, Subset, WordAxis
from setalg.solve.elimination import quantifier_free
from setalg.solve.iteration import members
from setalg.solve.line.form import TOP, Cut
from setalg.solve.line.from_condition import line_of
from setalg.subjects.sets import work
from setalg.subjects.sets.decide import extreme

_INTEGERS = Domain((Axis(Sort.Z),))
(_K,) = _INTEGERS.variables
_CHANGES = 12
_FINE = Fraction(1, 2**21)


def fingerprint(subset: Subset) -> Hashable:
    """The same value for equal sets. All the sets whose first changes cannot be found share None."""
    return budget.attempt(
        lambda: tuple(_of_axis(subset, at) for at in range(len(subset.domain.axes))), work.HASH
    )


def _of_axis(subset: Subset, at: int) -> Hashable:
    axis, variables = subset.domain.axes[at], subset.domain.variables
    if isinstance(axis, WordAxis):
        words = exists([*variables[:at], *variables[at + 1 :]], subset.inside)
        line = Domain((axis,))
        return tuple(islice(members(Subset(line, substitute(words, {variables[at]: _K.term}))), _CHANGES))
    shadow = quantifier_free(exists([*variables[:at], *variables[at + 1 :]], subset.inside))
    if axis.names:
        held = (satisfiable(substitute(shadow, {variables[at]: code})) for code in range(len(axis.names)))
        return frozenset(name for name, inside in zip(axis.names, held, strict=True) if inside)
    grids = [_K.term] if axis.sort is Sort.Z else [_K.term, (2 * _K.term + 1) * _FINE]
    sides = [
        quantifier_free(substitute(shadow, {variables[at]: grid.substitute({_K: k})}))
        for grid in grids
        for k in (_K.term, -1 - _K.term)
    ]
    found = [tuple(islice(_changes(side), _CHANGES)) for side in sides]
    return (*found, (), ())[:4]


def _changes(condition: Formula) -> Iterator[int]:
    """The first k ≥ 0 that satisfies the condition, the next that does not, and so on."""
    numbers, place = line_of(condition, _K), 0
    while True:
        if numbers is not None:
            if (found := numbers.first(Cut(0, place))) == TOP:
                return
            value, numbers = found.value, ~numbers
        else:
            try:
                (value,) = extreme(Subset(_INTEGERS, all_of([le(place, _K.term), condition]))).value
            except InputError:
                return
            condition = negate(condition)
        yield (place := int(term(value).constant))
