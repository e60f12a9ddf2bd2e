"""Values that were not written, as expressions."""

from __future__ import annotations

import math
from fractions import Fraction

from setalg.errors import InputError
from setalg.kernel.logic import words
from setalg.kernel.logic.formulas import TRUE as ALWAYS
from setalg.kernel.logic.terms import Number, Term
from setalg.kernel.reading.nodes import FALSE, TRUE, Apply, Expression, Given, Letter, Word, numeral
from setalg.kernel.reading.operators import Op
from setalg.kernel.values import tree
from setalg.kernel.values.distribution import Distribution
from setalg.kernel.values.domain import Axis, Domain, Subset, WordAxis
from setalg.kernel.values.family import Algebra, Closure, Sigma, generators
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.values.questions import Element, Infinity


def given(value: object, domain: Domain | None = None) -> Expression:
    """An expression that has the value. `domain` gives the names in an element.

    >>> given(Fraction(4, 2))
    Numeral(value=2)
    """
    value = value.number if isinstance(value, Term) else value
    if isinstance(value, float) and math.isinf(value):
        value = Infinity(1 if value > 0 else -1)
    match value:
        case bool():
            return TRUE if value else FALSE
        case int() | Fraction():
            return numeral(value)
        case Infinity(sign):
            return Apply(Op.INFINITY) if sign > 0 else Apply(Op.NEGATE, (Apply(Op.INFINITY),))
        case Term() | Subset() | Hypotheses() | Distribution():
            return Given(value)
        case Domain():
            return Given(Subset(value, ALWAYS))
        case Element(point):
            parts = tuple(map(_coordinate, point, domain.axes if domain else [None] * len(point)))
            return parts[0] if len(parts) == 1 else Apply(Op.TUPLE, parts)
        case tree.Leaf(label):
            return Apply(Op.LEAF, (given(label),))
        case tree.Node(test, yes, no):
            return Apply(Op.BRANCH, (given(test), given(yes), given(no)))
        case Algebra() | Closure() | Sigma():
            op = {Algebra: Op.ALGEBRA, Closure: Op.CLOS, Sigma: Op.SIGMA}[type(value)]
            depth = [numeral(value.depth)] if isinstance(value, Algebra) and value.depth is not None else []
            return Apply(op, (given(value.base), given(generators(value).domain), *depth))
    raise InputError(f"a value of the type {type(value).__name__} cannot be used in an expression")


def _coordinate(code: Number, axis: Axis | None) -> Expression:
    if isinstance(axis, WordAxis):
        return Word(words.decoded(code) or "")
    return Letter(axis.names[code]) if axis and axis.names and isinstance(code, int) else given(code)
