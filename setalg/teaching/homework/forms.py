"""The form of an expression: what is left of it once names, letters and the arrangement of terms are forgotten.

Nothing is solved or cancelled, so `2x + 1 > 5` has the form of `not (5 >= 1 + 2y)`, and `x > 2` has another.
"""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterator

from setalg.kernel.logic import budget
from setalg.kernel.logic.terms import Sort, Term, Var, term, total
from setalg.kernel.reading.nodes import Apply, Bind, Binder, Computed, Expression, Numeral, Reading, Variable
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import free_variables, parts, unfolded, walk

BOOLEAN = {Op.UNION, Op.INTERSECTION, Op.DIFFERENCE, Op.SYMMETRIC_DIFFERENCE, Op.COMPLEMENT}
_CONNECTIVES = {Op.TRUE, Op.FALSE, Op.NOT, Op.AND, Op.OR, Op.IMPLIES, Op.IFF}
_SPACES = {Op.NATURALS, Op.INTEGERS, Op.RATIONALS, Op.REALS}
_UNORDERED = {Op.LIST, Op.UNION, Op.INTERSECTION, Op.AND, Op.OR, Op.ADD, Op.MULTIPLY, Op.EQUAL}
_OPPOSITE = {Op.LESS: Op.AT_MOST, Op.AT_MOST: Op.LESS}
_EXPANDED = 8


def is_space(node: Expression) -> bool:
    """Whether it is ℕ, ℤ, ℚ, ℝ or a product of them, which only says where points live."""
    return isinstance(node, Apply) and (
        node.op in _SPACES or (node.op is Op.PRODUCT and all(map(is_space, node.arguments)))
    )


def ingredients(node: Expression, reading: Reading) -> Iterator[Hashable]:
    """The forms of the conditions, lists and terms that connectives and builders put together in a node."""
    if node == reading.domain or is_space(node := unfolded(node, reading.defined)):
        return
    match node:
        case Apply(op, inner) if op in BOOLEAN | _CONNECTIVES:
            pass
        case Apply(Op.IN, (point, of)) if _is_point(point):
            inner = (of,)
        case Bind(Binder.SET | Binder.EXISTS | Binder.FORALL, ranges, condition, body):
            inner = (*(one.over for one in ranges), condition, *[body] * (not _is_point(body)))
        case _:
            yield form(node, reading)
            return
    for part in inner:
        yield from ingredients(part, reading)


def _is_point(node: Expression) -> bool:
    return isinstance(node, Variable) or (
        isinstance(node, Apply) and node.op is Op.TUPLE and all(map(_is_point, node.arguments))
    )


def form(node: Expression, reading: Reading) -> Hashable:
    """A value that two expressions share if they differ only in names, letters, and the arrangement of terms."""
    letters = list(dict.fromkeys(part.name for part in walk(node) if isinstance(part, Variable)))

    def of(part: Expression) -> Hashable:
        budget.spend()
        match part := unfolded(part, reading.defined):
            case Variable(name):
                return Var(str(letters.index(name)) if name in letters else name, Sort.R)
            case Apply(Op.NOT, (Apply(op, (left, right)),)) if op in _OPPOSITE:
                return of(Apply(_OPPOSITE[op], (right, left)))
            case Apply(Op.LESS | Op.AT_MOST | Op.EQUAL as op, (left, right)) if free_variables(part):
                gap = polynomial(left) - polynomial(right)
                return op, frozenset([gap, -gap] if op is Op.EQUAL else [gap])
            case Apply(Op.ADD | Op.MULTIPLY | Op.NEGATE) if free_variables(part):
                return polynomial(part)
            case Apply(op, arguments):
                return op, *(sorted(map(of, arguments), key=repr) if op in _UNORDERED else map(of, arguments))
            case Bind(kind) | Computed(kind):
                return kind, *map(of, parts(part))
        return part

    def polynomial(part: Expression) -> Term:
        match part := unfolded(part, reading.defined):
            case Numeral(value):
                return term(value)
            case Apply(Op.ADD, summands):
                return total(map(polynomial, summands))
            case Apply(Op.MULTIPLY, factors):
                return math.prod(map(polynomial, factors), start=term(1))
            case Apply(Op.NEGATE, (inner,)):
                return -polynomial(inner)
            case Apply(Op.POWER, (base, Numeral(int(exponent)))) if 0 <= exponent <= _EXPANDED:
                return math.prod([polynomial(base)] * exponent, start=term(1))
        return Var(repr(of(part)), Sort.R).term

    return of(node)
