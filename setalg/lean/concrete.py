"""The sets, classes and conditions of a reading about numbers, as Lean text.

A reading is translated twice. The statement has the user's names. The proofs have the same text with the definitions
written out and the variables renamed, which Lean recognises by unfolding. So no name of the user's reaches a proof.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce

from setalg.kernel.logic import formulas as kernel
from setalg.kernel.logic.terms import Sort, Var, term, widest
from setalg.kernel.reading.nodes import (
    Apply,
    Bind,
    Binder,
    Expression,
    Given,
    Letter,
    Named,
    Numeral,
    Reading,
    Variable,
)
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.types import (
    TRUTH,
    NumberType,
    SetType,
    Type,
    alike,
    coordinates,
    element_of,
    is_class,
    join,
)
from setalg.lean import numbers
from setalg.lean.conditions import (
    Abbreviation,
    Condition,
    Connective,
    conjunction,
    disjunction,
    exists,
    forall,
    negation,
    written,
)
from setalg.lean.context import Context, Deferred, Piece, Point, Sorts, set_type, sorts_of
from setalg.lean.formulas import Group, Unsupported, tuple_text
from setalg.lean.given import written_out
from setalg.lean.names import Definitions, identifier, numbered
from setalg.lean.numbers import Number, comparison, numeral
from setalg.lean.operators import CONNECTIVES, SET_OPERATIONS, chained, head, set_operation
from setalg.lean.props import TRUE, Prop

_INTERVALS: dict[Op, tuple[kernel.Relation, kernel.Relation]] = {
    Op.RANGE: ("<=", "<="),
    Op.CLOSED: ("<=", "<="),
    Op.OPEN: ("<", "<"),
    Op.LEFT_OPEN: ("<", "<="),
    Op.RIGHT_OPEN: ("<=", "<"),
}


class Translation:
    """Translates the parts of one reading. With `definitions`, it keeps the user's names, and adds theirs to it."""

    def __init__(
        self, reading: Reading, letters: dict[str, int], definitions: Definitions | None = None
    ) -> None:
        self.reading, self.letters, self.definitions = reading, letters, definitions
        self.scope: dict[Var, str] = {}
        self.computed: dict[Expression, Number] = {}
        self.memberships: dict[Expression, Condition] = {}
        """What stands for the parts that other theorems decide."""

    # Variables

    def variable(self, name: str, sort: Sort, context: Context) -> tuple[Group, Number, Context]:
        """A new bound variable."""
        variable = Var(f"{name}#{len(self.scope)}", sort)
        if self.definitions is None:
            text = numbered("v", context.bound)
        else:
            taken = (
                context.bound | self.definitions.taken | {identifier(d.key) for d in self.reading.definitions}
            )
            text = identifier(name, taken)
        self.scope[variable] = text
        inner = replace(context, bound=context.bound | {text})
        return Group(text, (variable,)), numbers.fixed(text, variable.term, sort), inner

    def new_point(
        self, names: Sequence[str], sorts: Sorts, context: Context
    ) -> tuple[list[Group], Point, Context]:
        groups, point = [], []
        for name, sort in zip(names, sorts, strict=True):
            group, number, context = self.variable(name, sort, context)
            groups.append(group)
            point.append(number)
        return groups, tuple(point), context

    def any_point(
        self, node: Expression, sorts: Sorts, context: Context
    ) -> tuple[list[Group], Point, Context]:
        """Variables for a point of a set, named as in its builder if it has one."""
        while isinstance(node, Apply) and node.op in SET_OPERATIONS:
            node = node.arguments[0]
        own = [v.name for v in node.variables] if isinstance(node, Bind) and _is_plain(node) else []
        return self.new_point(own if len(own) == len(sorts) else _coordinates("", len(sorts)), sorts, context)

    def point_of(self, group: Group) -> Point:
        """A tuple that a proof has bound."""
        self.scope |= group.scope
        return tuple(numbers.fixed(text, v.term, v.sort) for v, text in group.scope.items())

    def bindings(self, node: Bind, context: Context) -> list[tuple[tuple[Group, ...], Condition, Context]]:
        """The variables of a binder, with their condition. A range over a class gives one case for each piece."""
        cases: list[tuple[tuple[Group, ...], Condition, Context]] = [((), TRUE, context)]
        for one in node.ranges:
            earlier, cases = cases, []
            for groups, guard, outer in earlier:
                if is_class(one.over.type):
                    for piece in self.pieces(one.over, outer):
                        inner = outer.beside(piece.member.context).having(
                            {one.variables[0].name: piece.member}
                        )
                        cases.append(((*groups, *piece.variables), conjunction([guard, piece.guard]), inner))
                    continue
                inner, point = outer, tuple[Number, ...]()
                for variable in one.variables:
                    sorts = sorts_of(variable.type)
                    new, value, inner = self.new_point(_coordinates(variable.name, len(sorts)), sorts, inner)
                    groups, point, inner = (
                        (*groups, *new),
                        point + value,
                        inner.having({variable.name: value}),
                    )
                inside = self.member(point, one.over, outer.beside(inner))
                cases.append((groups, conjunction([guard, inside]), inner))
        return [(g, conjunction([guard, self.condition(node.condition, c)]), c) for g, guard, c in cases]

    def _opened(self, node: Expression, context: Context) -> tuple[Expression, Context]:
        """What a variable for a set, a given value, or a definition with arguments stands for."""
        while True:
            if isinstance(node, Variable) and isinstance(value := context.values[node.name], Deferred):
                node, context = value.node, value.context.beside(context)
            elif isinstance(node, Given):
                node = written_out(node)
            elif isinstance(node, Named) and node.arguments:
                definition = self.reading.defined[node.key]
                values = {
                    parameter.name: self._value(argument, context)
                    for parameter, argument in zip(definition.parameters, node.arguments, strict=True)
                }
                node, context = definition.body, Context(values, context.bound)
            else:
                return node, context

    def _value(self, node: Expression, context: Context) -> Point | Deferred:
        lazy = isinstance(node.type, SetType) or node.type == TRUTH
        return Deferred(node, context) if lazy else self.point(node, context)

    def unfolded(self, node: Expression, context: Context) -> tuple[Expression, Context]:
        """The same, and also for a definition without arguments."""
        node, context = self._opened(node, context)
        if isinstance(node, Named):
            return self.unfolded(self.reading.defined[node.key].body, Context({}, context.bound))
        return node, context

    # Numbers and points

    def number(self, node: Expression, context: Context) -> Number:
        (number,) = self.point(node, context)
        return number

    def point(self, node: Expression, context: Context) -> Point:
        node, context = self.unfolded(node, context)
        if node in self.computed:
            return (self.computed[node],)
        match node:
            case Numeral(value):
                return (numeral(value),)
            case Letter(name):
                code = self.letters.setdefault(name, max(self.letters.values(), default=-1) + 1)
                if self.definitions is None:
                    return (numbers.fixed(f"({code} : Int)", term(code), Sort.Z),)
                return (numbers.fixed(self.definitions.add(name, "Int", str(code)), term(code), Sort.Z),)
            case Variable(name) if isinstance(point := context.values[name], tuple):
                return point
            case Apply(Op.TUPLE, parts):
                return tuple(number for part in parts for number in self.point(part, context))
            case Apply(Op.COORDINATE, (whole, place)):
                at, point = self.number(place, context).literal, self.point(whole, context)
                if isinstance(at, int) and 1 <= at <= len(point):
                    return (point[at - 1],)
            case Apply(op, parts) if all(isinstance(part.type, NumberType) for part in parts):
                return (numbers.operation(op, [self.number(part, context) for part in parts], self.scope),)
        raise Unsupported(f"it uses {head(node)}")

    # Conditions

    def condition(self, node: Expression, context: Context) -> Condition:
        node, context = self.unfolded(node, context)
        if node in self.memberships:
            return self.memberships[node]
        if isinstance(node, Bind):
            cases = [(g, guard, self.condition(node.body, c)) for g, guard, c in self.bindings(node, context)]
            if node.binder is Binder.FORALL:
                return conjunction(forall(*case) for case in cases)
            return disjunction(exists(groups, conjunction([guard, body])) for groups, guard, body in cases)
        if not isinstance(node, Apply):
            raise Unsupported(f"it uses {head(node)}")
        if all(part.type == TRUTH for part in node.arguments):
            return self._connective(node, context)
        first, last = node.arguments[0], node.arguments[-1]
        if node.op is Op.IN and not is_class(last.type):
            _require_alike(first.type, element_of(last.type))
            return self.member(self.point(first, context), last, context)
        if node.op in (Op.EQUAL, Op.SUBSET, Op.PROPER_SUBSET):
            _require_alike(first.type, last.type)
            if isinstance(first.type, SetType):
                return self._between_sets(node.op, first, last, context)
            return _same(self.point(first, context), self.point(last, context))
        if not all(isinstance(part.type, NumberType) for part in node.arguments):
            raise Unsupported(f"it uses {node.op} within a condition")
        return self._between_numbers(
            node.op, [self.number(part, context) for part in node.arguments], context
        )

    def _connective(self, node: Apply, context: Context) -> Condition:
        parts = tuple(self.condition(part, context) for part in node.arguments)
        match node.op:
            case Op.TRUE | Op.AND:
                return conjunction(parts)
            case Op.FALSE | Op.OR:
                return disjunction(parts)
            case Op.NOT:
                return negation(parts[0])
            case Op.IF:
                return _choice(*parts)
        return Connective(CONNECTIVES[node.op], parts)

    def _between_numbers(self, op: Op, parts: Sequence[Number], context: Context) -> Condition:
        first, last = parts[0], parts[-1]
        if multiple := numbers.as_multiple(op, parts):
            return self._multiple(*multiple, context)
        match op:
            case Op.LESS | Op.AT_MOST:
                return comparison(first, "<" if op is Op.LESS else "<=", last)
            case Op.PRIME:
                return numbers.primality(first)
            case Op.COMPOSITE:
                return conjunction([comparison(numeral(2), "<=", first), negation(numbers.primality(first))])
        raise Unsupported(f"it uses {op}")

    def _multiple(self, divisor: Number, multiple: Number, context: Context) -> Condition:
        if divisor.sort is multiple.sort is Sort.Z:
            return numbers.divisibility(divisor, multiple)
        group, k, _ = self.variable("k", Sort.Z, context)
        return exists(
            [group], comparison(multiple, "=", numbers.operation(Op.MULTIPLY, [k, divisor], self.scope))
        )

    def _between_sets(self, op: Op, left: Expression, right: Expression, context: Context) -> Condition:
        sorts = sorts_of(element_of(join([left.type, right.type])))
        first, second = self.set(left, sorts, context, typed=True), self.set(right, sorts, context)
        if op is Op.PROPER_SUBSET:
            within, back = (
                self._between_sets(Op.SUBSET, *pair, context) for pair in ((left, right), (right, left))
            )
            return Abbreviation(f"{first} ⊂ {second}", Connective("∧", (within, negation(back))))
        groups, point, inner = self.any_point(left, sorts, context)
        sides = self.member(point, left, inner), self.member(point, right, inner)
        lemma = "Iff.rfl"
        for _ in sorts[1:]:
            lemma = f"(Iff.trans Prod.forall (forall_congr' fun _ => {lemma}))"
        if op is Op.SUBSET:
            meaning = forall(groups, TRUE, Connective("→", sides))
            return Abbreviation(f"{first} ⊆ {second}", meaning, f"Iff.trans Set.subset_iff {lemma}")
        meaning = forall(groups, TRUE, Connective("↔", sides))
        return Abbreviation(f"{first} = {second}", meaning, f"Iff.trans Set.eq_iff {lemma}")

    # Sets

    def set(self, node: Expression, sorts: Sorts, context: Context, *, typed: bool = False) -> str:
        """The points of a set that have these sorts. With `typed`, Lean can tell the type from the text."""
        node, context = self._opened(node, context)
        if isinstance(node, Named):
            body, outer = self.reading.defined[node.key].body, Context({}, context.bound)
            if self.definitions is None:
                return f"({self.set(body, sorts, outer)} : {set_type(sorts)})"
            return self.definitions.add(node.name, set_type(sorts), self.set(body, sorts, Context()))
        if operation := set_operation(node):
            sign, parts = operation
            texts = [self.set(part, sorts, context, typed=True) for part in parts]
            texts = [
                f"({text})" if self._is_compound(part, context) else text
                for text, part in zip(texts, parts, strict=True)
            ]
            return chained(sign, texts)
        groups, point, inner = self.any_point(node, sorts, context)
        binder = tuple_text([group.name for group in groups])
        if typed or self.definitions is None:
            binder = f"({binder} : {' × '.join(group.type for group in groups)})"
        return f"{{{binder} | {written(self.member(point, node, inner))}}}"

    def _is_compound(self, node: Expression, context: Context) -> bool:
        return set_operation(self._opened(node, context)[0]) is not None

    def member(self, point: Point, node: Expression, context: Context) -> Condition:
        """That the point lies in the set."""
        node, context = self._opened(node, context)
        if operation := set_operation(node):
            return reduce(
                lambda a, b: _combined(operation[0], a, b),
                (self.member(point, p, context) for p in operation[1]),
            )
        match node:
            case Named():
                return self._in_named(point, node, context)
            case Bind(Binder.SET) if _is_plain(node):
                return self._in_builder(point, node, context)
            case Bind(Binder.SET):
                return disjunction(
                    exists(groups, conjunction([guard, _same(point, self.point(node.body, inner))]))
                    for groups, guard, inner in self.bindings(node, context)
                )
            case Apply(Op.LIST, elements):
                return disjunction(_same(point, self.point(element, context)) for element in elements)
            case Apply(Op.PRODUCT, factors):
                rest, parts = iter(point), []
                for factor in factors:
                    own = tuple(itertools.islice(rest, len(coordinates(element_of(factor.type)))))
                    parts.append(self.member(own, factor, context))
                return conjunction(parts)
            case Apply(Op.IF, (test, yes, no)):
                return _choice(
                    self.condition(test, context), *(self.member(point, s, context) for s in (yes, no))
                )
            case Apply(Op.BIG_UNION | Op.BIG_INTERSECTION | Op.LIMSUP | Op.LIMINF):
                return self._in_members(point, node, context)
            case Apply(op, ends) if len(point) == 1:
                return self._in_numbers(point[0], op, ends, context)
        raise Unsupported(f"it uses {head(node)}")

    def _in_named(self, point: Point, node: Named, context: Context) -> Condition:
        own = sorts_of(element_of(node.type))
        sorts = tuple(widest([n.sort, s]) if n.bare else n.sort for n, s in zip(point, own, strict=True))
        coordinates = [number.typed(sort) for number, sort in zip(point, sorts, strict=True)]
        if self.definitions is not None:
            return Prop(f"{tuple_text(coordinates)} ∈ {self.set(node, sorts, context)}", kernel.TRUE)
        typed = tuple(
            numbers.fixed(f"({text})", number.value, sort)
            for text, number, sort in zip(coordinates, point, sorts, strict=True)
        )
        meaning = self.member(typed, self.reading.defined[node.key].body, Context({}, context.bound))
        return Abbreviation(f"({written(meaning)})", meaning)

    def _in_builder(self, point: Point, node: Bind, context: Context) -> Condition:
        rest, parts = iter(point), []
        for one in node.ranges:
            values = {v.name: tuple(itertools.islice(rest, len(coordinates(v.type)))) for v in one.variables}
            parts.append(self.member(sum(values.values(), ()), one.over, context))
            context = context.having(values)
        return conjunction([*parts, self.condition(node.condition, context)])

    def _has_sort(self, number: Number, sort: Sort, context: Context) -> Condition:
        if number.sort.within(sort):
            return TRUE
        group, other, _ = self.variable("k", sort, context)
        return exists([group], comparison(number, "=", other))

    def _in_numbers(self, x: Number, op: Op, ends: Sequence[Expression], context: Context) -> Condition:
        sorts = {
            Op.NATURALS: Sort.Z,
            Op.INTEGERS: Sort.Z,
            Op.RANGE: Sort.Z,
            Op.RATIONALS: Sort.Q,
            Op.REALS: Sort.R,
        }
        if op not in sorts and op not in _INTERVALS:
            raise Unsupported(f"it uses {op}")
        parts = [self._has_sort(x, sorts.get(op, Sort.R), context)]
        if op is Op.NATURALS:
            parts.append(comparison(numeral(0), "<=", x))
        if op in _INTERVALS:
            (low, high), (after, before) = ends, _INTERVALS[op]
            if low != Apply(Op.NEGATE, (Apply(Op.INFINITY),)):
                parts.append(comparison(self.number(low, context), after, x))
            if high != Apply(Op.INFINITY):
                parts.append(comparison(x, before, self.number(high, context)))
        return conjunction(parts)

    def _in_members(self, point: Point, node: Apply, context: Context) -> Condition:
        """That the point lies in some member of a class, in all, in infinitely many or in almost all."""
        parts = [self.member(point, whole, context) for whole in node.arguments[1:]]
        for piece in self.pieces(node.arguments[0], context):
            inside = self.member(point, piece.member.node, piece.member.context)
            some = node.op in (Op.BIG_UNION, Op.LIMSUP)
            start, guard = [], piece.guard
            if node.op in (Op.LIMSUP, Op.LIMINF):
                if [group.type for group in piece.variables] != ["Int"]:
                    raise Unsupported("a sequence has no integer index")
                group, late, _ = self.variable("N", Sort.Z, piece.member.context)
                (index,) = self.point_of(piece.variables[0])
                start, guard = [group], conjunction([comparison(late, "<=", index), guard])
            if some:
                parts.append(forall(start, TRUE, exists(piece.variables, conjunction([guard, inside]))))
            else:
                parts.append(exists(start, forall(piece.variables, guard, inside)))
        return (disjunction if node.op in (Op.BIG_UNION, Op.LIMSUP) else conjunction)(parts)

    # Classes

    def pieces(self, node: Expression, context: Context) -> Iterator[Piece]:
        node, context = self.unfolded(node, context)
        match node:
            case Apply(Op.LIST, members):
                yield from (Piece((), TRUE, Deferred(member, context)) for member in members)
            case Apply(Op.UNION, parts):
                yield from (piece for part in parts for piece in self.pieces(part, context))
            case Bind(Binder.SET):
                for groups, guard, inner in self.bindings(node, context):
                    yield Piece(groups, guard, Deferred(node.body, inner))
            case _:
                raise Unsupported(f"it uses {head(node)} as a class")

    def hypotheses(self, node: Expression, sorts: Sorts, context: Context, *, typed: bool = True) -> str:
        """A class, as the set of its members."""
        if isinstance(node, Named) and not node.arguments and self.definitions is not None:
            body = self.hypotheses(self.reading.defined[node.key].body, sorts, Context(), typed=False)
            return self.definitions.add(node.name, f"Set ({set_type(sorts)})", body)
        h, _, inner = self.variable("h", Sort.Z, context)
        cases = []
        for piece in self.pieces(node, inner):
            same = Prop(f"{h.name} = {self.set(piece.member.node, sorts, piece.member.context)}", kernel.TRUE)
            cases.append(
                exists(piece.variables, same if piece.guard == TRUE else Connective("∧", (piece.guard, same)))
            )
        binder = f"({h.name} : {set_type(sorts)})" if typed or self.definitions is None else h.name
        return f"{{{binder} | {written(disjunction(cases))}}}"


def _coordinates(name: str, count: int) -> list[str]:
    if not name and count <= 3:
        return list("xyz"[:count])
    return [name] if count == 1 else [f"{name or 'x'}{at + 1}" for at in range(count)]


def _require_alike(left: Type, right: Type) -> None:
    if not alike(left, right):
        raise Unsupported("it compares things of different kinds")


def _is_plain(builder: Bind) -> bool:
    """Whether a builder gives the values of its variables, as `{(x, y) : x < y}` does."""
    body = builder.body
    parts = body.arguments if isinstance(body, Apply) and body.op is Op.TUPLE else (body,)
    return builder.binder is Binder.SET and parts == builder.variables


def _combined(sign: str, left: Condition, right: Condition) -> Condition:
    """Membership in the result of an operation, in just the form that its definition in Lean has."""
    if sign == "△":
        return _combined("∪", _combined("\\", left, right), _combined("\\", right, left))
    return Connective("∨" if sign == "∪" else "∧", (left, negation(right) if sign == "\\" else right))


def _choice(test: Condition, yes: Condition, no: Condition) -> Condition:
    return disjunction([conjunction([test, yes]), conjunction([negation(test), no])])


def _same(left: Point, right: Point) -> Condition:
    if len(left) != len(right):
        raise Unsupported("it compares things of different kinds")
    return conjunction(comparison(a, "=", b) for a, b in zip(left, right, strict=True))
