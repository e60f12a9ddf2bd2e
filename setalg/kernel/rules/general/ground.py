"""Closed formulas of a reading as one quantifier-free question, with uninterpreted functions and arithmetic.

Each term and each atom gets a symbol. It is a function of its largest closed parts, and nodes of the same shape
share that function. So a quantified formula is just an atom, and equals may be put for equals anywhere.
A set has a `count`, which is its size if it is finite, and a `level`: 0 if it is finite, 1 if it is countably
infinite, and from there on in the order of the cardinals.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import reduce

from setalg.errors import Undecided
from setalg.kernel.logic import budget, formulas, terms
from setalg.kernel.logic.formulas import Formula
from setalg.kernel.logic.smtlib import Writer
from setalg.kernel.logic.terms import Sort, Term, Var
from setalg.kernel.reading.nodes import (
    Apply,
    Bind,
    Computed,
    Definition,
    Expression,
    Given,
    Letter,
    Named,
    Numeral,
    Variable,
    Word,
)
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import free_variables, needed, parts, unfolded, walk
from setalg.kernel.reading.types import INTEGER, NOTHING, TRUTH, NumberType, TupleType, is_class
from setalg.kernel.rules.general.building import applies, call, components
from setalg.kernel.rules.general.preparation import (
    ARITHMETIC,
    COMPARISONS,
    depends_on_writing,
    infinite_sign,
    may_be_infinite,
)
from setalg.kernel.values.domain import Subset

CONNECTIVES = {
    Op.TRUE: "true",
    Op.FALSE: "false",
    Op.NOT: "not",
    Op.AND: "and",
    Op.OR: "or",
    Op.IMPLIES: "=>",
    Op.IFF: "=",
    Op.IF: "ite",
}

_LONGEST_SHIFT = 64

_PREAMBLE = (
    "(declare-sort U 0)(declare-fun box (Real) U)(declare-fun unbox (U) Real)"
    "(declare-fun count (U) Int)(declare-fun level (U) Int)\n"
)

_RELATIONS: dict[Op, Callable[..., Formula]] = {
    Op.EQUAL: formulas.eq,
    Op.LESS: formulas.lt,
    Op.AT_MOST: formulas.le,
    Op.EVEN: lambda value: formulas.divides(2, value),
    Op.ODD: lambda value: formulas.divides(2, value - 1),
}


class Ground(Writer):
    """Writes the question bit by bit. `met` lists the atoms and terms, each after its parts."""

    def __init__(self, defined: Mapping[str, Definition]) -> None:
        super().__init__()
        self.defined = defined
        self.names: dict[Expression, str] = {}
        self.met: list[Expression] = []
        self._functions: dict[Hashable, str] = {}
        self._sizes: dict[Expression, tuple[Term, Term]] = {}
        self._lines.append(_PREAMBLE)

    def text(self) -> str:
        """What has been written since the last call."""
        lines, self._lines = self._lines, []
        return "".join(lines)

    def assume(self, condition: str) -> None:
        """Assert a condition that is already written."""
        self._lines.append(f"(assert {condition})\n")

    def constant(self, sort: str) -> str:
        """A new symbol."""
        self._count += 1
        self._lines.append(f"(declare-const g{self._count} {sort})\n")
        return f"g{self._count}"

    def formula(self, node: Expression) -> str:
        """The text of a closed formula."""
        if isinstance(node, Apply) and node.op in CONNECTIVES:
            return _applied(CONNECTIVES[node.op], [self.formula(part) for part in node.arguments])
        if node not in self.names:
            self.names[node] = atom = self.constant("Bool")
            if not self._interpreted(node, atom):
                self.assume(f"(= {atom} {self._by_shape(node, 'Bool')})")
            self.met.append(node)
        return self.names[node]

    def term(self, node: Expression) -> str:
        """The symbol of a closed term."""
        if node in self.names:
            return self.names[node]
        if node.type == NOTHING:
            raise Undecided("a name stands for an element of the empty set")
        self.names[node] = name = self.constant("U")
        same = (
            self.term(unfolded(node, self.defined)) if isinstance(node, Named) else self._by_shape(node, "U")
        )
        self.assume(f"(= {name} {same})")
        if isinstance(node.type, NumberType):
            value = self._term(self._number(node), True)
            self.assume(f"(and (= {name} (box {value})) (= (unbox {name}) {value}))")
        elif isinstance(node, (Letter, Word)):
            self.assume(f"(= (unbox {name}) {self._count}.0)")
        elif isinstance(node.type, TupleType):
            inner = [self.term(part) for part in components(node)]
            self.assume(f"(= {name} {self._function(Op.TUPLE, inner, 'U')})")
            for at, part in enumerate(inner):
                self.assume(f"(= {part} {self._function((Op.TUPLE, at), [name], 'U')})")
        self.met.append(node)
        return name

    def size(self, of: Expression) -> tuple[str, str]:
        """The symbols of a set's count and level."""
        count, level = self._size(of)
        return self._term(count, False), self._term(level, False)

    def _size(self, of: Expression) -> tuple[Term, Term]:
        if of not in self._sizes:
            name = self.term(of)
            self._sizes[of] = (Var(f"count {name}", Sort.Z).term, Var(f"level {name}", Sort.Z).term)
            for function, symbol in zip(("count", "level"), self.size(of), strict=True):
                self.assume(f"(and (= {symbol} ({function} {name})) (<= 0 {symbol}))")
            self.met.append(call(Op.SIZE, of))
        return self._sizes[of]

    def _function(self, key: Hashable, arguments: Sequence[str], result: str) -> str:
        if (name := self._functions.get(key := (key, len(arguments), result))) is None:
            name = self._functions[key] = f"u{len(self._functions)}"
            self._lines.append(f"(declare-fun {name} ({' '.join('U' for _ in arguments)}) {result})\n")
        return _applied(name, arguments)

    def _by_shape(self, node: Expression, result: str) -> str:
        holes: list[Expression] = []
        shape = self._shape(node, (), holes)
        return self._function(shape, [self.term(hole) for hole in holes], result)

    def _shape(self, node: Expression, bound: tuple[str, ...], holes: list[Expression]) -> Hashable:
        """The node with its largest closed terms moved to `holes`, and its bound variables numbered."""
        budget.spend(200)

        def below(part: Expression, bound: tuple[str, ...] = bound) -> Hashable:
            closed = not bound or all(variable.name not in bound for variable in free_variables(part))
            if closed and part.type not in (TRUTH, NOTHING) and not any(self._unbounded(part)):
                holes.append(part)
                return None
            return self._shape(part, bound, holes)

        def as_written(family: Expression) -> Hashable:
            family = unfolded(family, self.defined)
            if applies(family, Op.UNION):
                return Op.UNION, *map(as_written, parts(family))
            return self._shape(family, bound, holes)

        match node:
            case Apply(label, (family,)) | Computed(label, (family,)) if depends_on_writing(node):
                return label, as_written(family)
            case Named(_, _, arguments) if arguments and self._sees_writing(node):
                return self._shape(unfolded(node, self.defined), bound, holes)
            case Variable(name) if name in bound:
                return bound.index(name)
            case Apply(op, arguments):
                return op, *map(below, arguments)
            case Computed(label, arguments) | Named(label, _, arguments):
                return isinstance(node, Named), label, *map(below, arguments)
            case Bind(binder, ranges, condition, body):
                shapes = []
                for one in ranges:
                    shapes.append((len(one.variables), below(one.over, bound)))
                    bound = (*(variable.name for variable in one.variables), *bound)
                return binder, tuple(shapes), below(condition, bound), below(body, bound)
        return node

    def _sees_writing(self, node: Named) -> bool:
        """Whether the definition may tell equal classes apart."""
        if not any(is_class(one.type) for one in node.arguments):
            return False
        bodies = (one.body for one in needed([node], self.defined))
        return any(depends_on_writing(part) for body in bodies for part in walk(body))

    def _unbounded(self, node: Expression) -> Iterator[Expression]:
        """The parts of a number that may be infinite."""
        if isinstance(node.type, NumberType):
            node = unfolded(node, self.defined)
            if may_be_infinite(node):
                yield node
            elif isinstance(node, Apply) and node.op in ARITHMETIC:
                for part in node.arguments:
                    yield from self._unbounded(part)

    def _interpreted(self, node: Expression, atom: str) -> bool:
        """Tie the atom to arithmetic or equality. The result says whether that fixes its truth."""
        match node:
            case Apply(Op.FINITE | Op.COUNTABLE as op, (of,)):
                self.assume(f"(= {atom} (<= {self.size(of)[1]} {int(op is Op.COUNTABLE)}))")
            case Apply(Op.EQUAL, (left, right)) if not isinstance(left.type, NumberType):
                self.assume(f"(= {atom} (= {self.term(left)} {self.term(right)}))")
            case Apply(Op.DIVIDES, (Numeral(int(modulus)), value)) if modulus:
                return self._of_numbers(atom, Op.DIVIDES, lambda n: formulas.divides(modulus, n), [value])
            case Apply(op, sides) if op in _RELATIONS:
                return self._of_numbers(atom, op, _RELATIONS[op], sides)
            case Apply(Op.IN, (point, of)) if isinstance(given := unfolded(of, self.defined), Given):
                if (inside := self._in_subset(point, given.value)) is not None:
                    self.assume(f"(= {atom} {self._formula(inside)})")
                return False
            case _:
                return False
        return True

    def _in_subset(self, point: Expression, subset: object) -> Formula | None:
        if not isinstance(subset, Subset) or formulas.is_quantified(subset.inside):
            return None
        values = components(point)
        fitting = len(values) == len(subset.domain.axes) and all(
            isinstance(value.type, NumberType) and value.type.sort.within(axis.sort)
            for value, axis in zip(values, subset.domain.axes, strict=True)
        )
        linear = (
            fitting and formulas.is_linear(subset.inside) and not any(a.names for a in subset.domain.axes)
        )
        return subset.domain.at(subset.inside, [self._number(value) for value in values]) if linear else None

    def _of_numbers(
        self, atom: str, op: Op, relation: Callable[..., Formula], sides: Sequence[Expression]
    ) -> bool:
        """Finite numbers compare by arithmetic. If a size is infinite, sums of sizes compare by their levels."""
        signs = [infinite_sign(side) for side in sides]
        unbounded = [
            part
            for side, sign in zip(sides, signs, strict=True)
            if not sign
            for part in self._unbounded(side)
        ]
        known = all(applies(part, Op.SIZE) for part in unbounded) or all(map(_is_dimension, unbounded))
        if not known or (any(signs) and op not in COMPARISONS):
            return False
        finite = formulas.all_of(formulas.eq(self._own_level(part), 0) for part in unbounded)
        values = signs if any(signs) else [self._number(side) for side in sides]
        self.assume(f"(=> {self._formula(finite)} (= {atom} {self._formula(relation(*values))}))")
        if not unbounded:
            return True
        levels = [self._level(side) for side in sides]
        if op not in COMPARISONS or None in levels:
            return False
        # Beside ∞, an infinite size is ∞ too.
        outcome = relation(*([sign or 1 for sign in signs] if any(signs) else levels))
        self.assume(f"(or {self._formula(finite)} (= {atom} {self._formula(outcome)}))")
        return True

    def _own_level(self, node: Expression) -> Term:
        """The level of a size. A dimension has the level 1 if it is ∞."""
        if isinstance(node, Apply):
            return self._size(node.arguments[0])[1]
        level = Var(f"level {(name := self.term(node))}", Sort.Z).term
        self.assume(f"(and (= {self._term(level, False)} (level {name})) (<= 0 (level {name}) 1))")
        return level

    def _level(self, node: Expression) -> Term | None:
        """The level of a sum of sizes, their positive multiples, and finite numbers."""
        if infinite_sign(node) or not any(self._unbounded(node)):
            return terms.term(0)
        match unfolded(node, self.defined):
            case Apply(Op.SIZE) | Computed() as part:
                return self._own_level(part)
            case Apply(Op.MULTIPLY, (Numeral(factor), other)) if factor > 0:
                return self._level(other)
            case Apply(Op.ADD | Op.MAX, summands):
                levels = [level for summand in summands if (level := self._level(summand)) is not None]
                return reduce(terms.maximum, levels) if len(levels) == len(summands) else None
        return None

    def _number(self, node: Expression) -> Term:
        """A finite number. What arithmetic does not explain is an unknown of its sort."""
        number = self._number
        match node := unfolded(node, self.defined):
            case Numeral(value):
                return terms.term(value)
            case Given(Term() as value) if not value.variables:
                return value
            case Apply(Op.SIZE, (of,)):
                return self._size(of)[0]
            case Apply(Op.ADD, summands):
                return terms.total(map(number, summands))
            case Apply(Op.NEGATE, (inner,)):
                return -number(inner)
            case Apply(Op.MULTIPLY, factors):
                return math.prod(map(number, factors), start=terms.term(1))
            case Apply(Op.DIVIDE, (top, Numeral(bottom))) if bottom:
                return number(top) / bottom
            case Apply(Op.REMAINDER, (top, Numeral(bottom))) if bottom:
                return number(top) - terms.floor(number(top) / bottom) * bottom
            case Apply(Op.QUOTIENT, (top, Numeral(bottom))) if bottom:
                return terms.floor(number(top) / bottom)
            case Apply(Op.POWER, (base, Numeral(int(exponent)))) if 0 < exponent <= 4:
                return number(base) ** exponent
            case Apply(Op.POWER, (Numeral(int(base)), exponent)) if (
                base > 1 and number(exponent).sort is Sort.Z
            ):
                shift = int(number(exponent).constant)
                shift *= abs(shift) <= _LONGEST_SHIFT
                return terms.apply("power", base, number(exponent) - shift) * Fraction(base) ** shift
            case Apply(Op.FLOOR, (inner,)):
                return terms.floor(number(inner))
            case Apply(Op.ABS, (inner,)):
                return terms.maximum(number(inner), -number(inner))
            case Apply(Op.MAX, several):
                return reduce(terms.maximum, map(number, several))
            case Apply(Op.MIN, several):
                return -reduce(terms.maximum, (-number(one) for one in several))
        if not isinstance(node.type, NumberType):
            raise Undecided("a name stands for an element of the empty set")
        return Var(self.term(node), node.type.sort).term


def _is_dimension(node: Expression) -> bool:
    """Whether it is a computed value that is an integer or ∞."""
    return isinstance(node, Computed) and node.function in ("VC", "depth", "case") and node.type == INTEGER


def _applied(function: str, arguments: Sequence[str]) -> str:
    return f"({function} {' '.join(arguments)})" if arguments else function
