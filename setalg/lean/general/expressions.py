"""The expressions of a reading as Lean text, in the notation of set theory.

All arbitrary sets are sets of things of one type `U`. An operation that has no notation is written out by its meaning.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from setalg.kernel.logic.formulas import Relation
from setalg.kernel.logic.terms import Var
from setalg.kernel.reading.nodes import (
    Apply,
    Bind,
    Binder,
    Carrier,
    Definition,
    Expression,
    Named,
    Numeral,
    Variable,
)
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import free_variables, needed, unfolded, unused, walk
from setalg.kernel.reading.types import (
    NOTHING,
    TRUTH,
    ElementType,
    FunctionType,
    NumberType,
    SetType,
    TupleType,
    Type,
    coordinates,
    element_of,
    join,
    tuple_of,
)
from setalg.kernel.rules.general.building import call, components, instance, member, tuple_with
from setalg.kernel.rules.general.preparation import infinite_sign
from setalg.kernel.rules.general.unfolding import COUNTABLE_CLOSURES, meaning
from setalg.lean import numbers
from setalg.lean.formulas import TYPES, Unsupported, argument, tuple_text
from setalg.lean.names import Definitions, identifier, numbered
from setalg.lean.numbers import Number
from setalg.lean.operators import CONNECTIVES, SET_OPERATIONS, chained, head, set_operation
from setalg.lean.props import FALSE, TRUE, Prop
from setalg.lean.script import Script

KINDS = {
    Op.ALGEBRA: "IsAlgebra",
    Op.SIGMA: "IsSigmaAlgebra",
    Op.DYNKIN: "IsDynkinSystem",
    Op.MONOTONE: "IsMonotoneClass",
}

_RELATIONS = {Op.EQUAL: "=", Op.SUBSET: "⊆", Op.PROPER_SUBSET: "⊂"}
_COMPARISONS: dict[Op, Relation] = {Op.EQUAL: "=", Op.LESS: "<", Op.AT_MOST: "<="}


@dataclass
class _Shape:
    """A binder that is becoming a definition. Its parts without bound variables are the arguments."""

    outer: Scope
    parameters: list[str] = field(default_factory=list)
    arguments: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Scope:
    """The Lean name of each variable and carrier. Within a shape, only of those that it binds."""

    names: Mapping[Variable | Carrier, str] = field(default_factory=dict)
    shape: _Shape | None = None


def closure_name(op: Op) -> str:
    return op.title().replace("_", "")


class Language:
    """With `definitions`, the text is for a statement, and has the user's names. Otherwise it is for a proof.

    With `script`, each binder is hidden in a definition of its own, as the kernel treats it as opaque.
    """

    def __init__(
        self,
        defined: Mapping[str, Definition],
        *,
        universe: str = "U",
        definitions: Definitions | None = None,
        script: Script | None = None,
    ) -> None:
        self.defined, self.universe, self._definitions, self._script = defined, universe, definitions, script
        self.variables: dict[Var, str] = {}

    def type(self, of: Type) -> str:
        match of:
            case NumberType(sort):
                return TYPES[sort]
            case SetType(element):
                return f"Set {argument(self.type(element))}"
            case TupleType(parts):
                return " × ".join(argument(self.type(part)) for part in parts)
            case FunctionType(source, result):
                return f"Map {argument(self.type(source))} {argument(self.type(result))}"
        if isinstance(of, ElementType) or of in (NOTHING, TRUTH):
            return "Prop" if of == TRUTH else self.universe
        raise Unsupported("it has letters, words, or things of different kinds in one set")

    def bind(self, scope: Scope, variables: Sequence[Variable | Carrier]) -> tuple[Scope, list[str]]:
        """The scope with these variables too, and their names."""
        names, new = dict(scope.names), []
        for variable in variables:
            taken = set(names.values())
            if self._definitions is None:
                name = numbered("b" if scope.shape else "v", taken)
            else:
                own = {identifier(key.partition("(")[0]) for key in self.defined}
                name = identifier(variable.name, taken | own | self._definitions.taken)
            # A hidden variable keeps its name taken.
            names[Variable(f"#{name}", NOTHING)] = names[variable] = name
            new.append(name)
        return replace(scope, names=names), new

    def binders(self, variables: Sequence[Variable | Carrier], names: Sequence[str]) -> str:
        """As in `(A B : Set U) (x : U)`."""
        pairs = zip(names, (self.type(variable.type) for variable in variables), strict=True)
        groups = itertools.groupby(pairs, key=lambda pair: pair[1])
        return " ".join(f"({' '.join(name for name, _ in group)} : {kind})" for kind, group in groups)

    def term(self, node: Expression, scope: Scope, wanted: Type | None = None) -> str:
        """The text, in brackets if it has several parts."""
        return argument(self.text(node, scope, wanted))

    def text(self, node: Expression, scope: Scope, wanted: Type | None = None) -> str:
        """`wanted` is the type that the surroundings need. It settles that of an empty set."""
        wanted = wanted or node.type
        if isinstance(wanted, SetType) and not isinstance(wanted.element, FunctionType):
            wanted = join([wanted, node.type])
        if isinstance(wanted, NumberType):
            return self.number(node, scope).typed(wanted.sort)
        return self._text(node, scope, wanted)

    def _text(self, node: Expression, scope: Scope, wanted: Type) -> str:
        if isinstance(node, Named):
            return self._named(node, scope, wanted)
        if (shape := scope.shape) and scope.names.keys().isdisjoint(free_variables(node)):
            shape.parameters.append(f"(a{len(shape.parameters)} : {self.type(wanted)})")
            shape.arguments.append(self.term(node, shape.outer, wanted))
            return f"a{len(shape.parameters) - 1}"
        match node:
            case Variable() | Carrier():
                if self.type(node.type) != self.type(wanted):
                    raise Unsupported("it mixes sets of different kinds of number")
                return scope.names[node]
            case Bind(Binder.FORALL | Binder.EXISTS):
                return self._hidden(scope, wanted, lambda inner: self._quantified(node, inner))
            case Bind(Binder.FUNCTION):
                return self._hidden(scope, wanted, lambda inner: self._function(node, inner))
            case Apply() if wanted == TRUTH:
                return self._formula(node, scope)
            case Apply() if text := self._operation(node, scope, wanted):
                return text
        if isinstance(wanted, SetType):
            return self._hidden(scope, wanted, lambda inner: self._by_meaning(node, inner, wanted.element))
        raise Unsupported(f"it uses {head(node)}")

    def _named(self, node: Named, scope: Scope, wanted: Type) -> str:
        """A definition takes the arbitrary sets and declared variables that it mentions as further arguments."""
        definition = self.defined[node.key]
        if self._definitions is None or self.type(definition.body.type) != self.type(wanted):
            return self.text(unfolded(node, self.defined), scope, wanted)
        inner = [definition, *needed([definition.body], self.defined)]
        free = {v for one in inner for v in free_variables(one.body).difference(one.parameters)}
        carriers = {part for one in inner for part in walk(one.body) if isinstance(part, Carrier)}
        outer = [variable for variable in scope.names if variable in free or variable in carriers]
        own, names = self.bind(Scope(), [*definition.parameters, *outer])
        body, kind = self.text(definition.body, own), self.type(wanted)
        binders = self.binders([*definition.parameters, *outer], names)
        implicit = "{U : Type} " if "U" in f"{binders} {kind}".replace(")", " ").split() else ""
        name = self._definitions.add(node.name, kind, body, f"{implicit}{binders}".strip())
        given = (
            self.term(one, scope, p.type)
            for one, p in zip(node.arguments, definition.parameters, strict=True)
        )
        return " ".join([name, *given, *(scope.names[variable] for variable in outer)])

    def _hidden(self, scope: Scope, wanted: Type, write: Callable[[Scope], str]) -> str:
        if self._script is None or scope.shape:
            return write(scope)
        shape = _Shape(scope)
        body = write(Scope({}, shape))
        rest = f" (U : Type) {' '.join(shape.parameters)} : {self.type(wanted)} :=\n  {body}"
        return " ".join([self._script.declare("def", "binder", rest), self.universe, *shape.arguments])

    def _quantified(self, node: Bind, scope: Scope) -> str:
        inner, names = self.bind(scope, node.variables)
        admissible, body = (self.part(part, inner) for part in instance(node, node.variables))
        if node.binder is Binder.FORALL:
            return f"∀ {self.binders(node.variables, names)}, {admissible} → {body}"
        return f"∃ {self.binders(node.variables, names)}, {admissible} ∧ {body}"

    def _function(self, node: Bind, scope: Scope) -> str:
        inner, names = self.bind(scope, node.variables)
        point = f"({tuple_text(names)} : {self.type(tuple_of(variable.type for variable in node.variables))})"
        source = self.term(node.ranges[0].over, scope, SetType(tuple_of(v.type for v in node.variables)))
        return f"Map.mk {source} fun {point} => {self.text(node.body, inner)}"

    def _by_meaning(self, node: Expression, scope: Scope, element: Type) -> str:
        own = (
            [v.name for v in node.variables]
            if isinstance(node, Bind) and components(node.body) == node.variables
            else []
        )
        taken, variables = {variable.name for variable in free_variables(node)}, []
        for at, part in enumerate(coordinates(element)):
            name = own[at] if own else "s" if isinstance(part, SetType) else "xyz"[at % 3]
            variables.append(Variable(unused(name, taken), part))
            taken.add(variables[-1].name)
        if (condition := meaning(member(tuple_with(variables), node), self.defined)) is None:
            raise Unsupported(f"it uses {head(node)}")
        inner, names = self.bind(scope, variables)
        return f"{{({tuple_text(names)} : {self.type(element)}) | {self.text(condition, inner)}}}"

    def part(self, node: Expression, scope: Scope) -> str:
        """A formula beside a connective."""
        text = self.text(node, scope)
        return text if self._is_atom(node) else argument(text)

    def _is_atom(self, node: Expression) -> bool:
        inner = node if self._definitions else unfolded(node, self.defined)
        if isinstance(inner, Apply) and inner.op is Op.EQUAL:
            return not isinstance(inner.arguments[0].type, FunctionType)
        return not isinstance(inner, Bind) and not (
            isinstance(inner, Apply) and inner.op in (*CONNECTIVES, Op.IF)
        )

    def _formula(self, node: Apply, scope: Scope) -> str:
        first, last = (node.arguments[0], node.arguments[-1]) if node.arguments else (node, node)
        match node.op:
            case Op.TRUE | Op.FALSE:
                return node.op.title()
            case Op.NOT:
                return f"¬ {self.term(first, scope)}"
            case op if op in CONNECTIVES:
                return f" {CONNECTIVES[op]} ".join(self.part(part, scope) for part in node.arguments)
            case Op.IF:
                test, yes, no = node.arguments
                return self.text(
                    call(Op.OR, call(Op.AND, test, yes), call(Op.AND, call(Op.NOT, test), no)), scope
                )
            case Op.IN if self._definitions and isinstance(last, Apply) and last.op is Op.POWER_SET:
                return self.text(call(Op.SUBSET, first, *last.arguments), scope)
            case Op.IN:
                element = self._common(first.type, element_of(last.type))
                if isinstance(element, FunctionType) and head(unfolded(last, self.defined)) != Op.FUNCTIONS:
                    raise Unsupported("it has a set of functions")
                return f"{self._side(first, scope, element)} ∈ {self._side(last, scope, SetType(element))}"
            case Op.FINITE:
                return f"Finite {self.term(first, scope)}"
            case op if op in COUNTABLE_CLOSURES:
                return f"{closure_name(op)} {self.term(first, scope, SetType(SetType(NOTHING)))}"
            case Op.EQUAL if isinstance(first.type, FunctionType):
                return self.text(meaning(node, self.defined) or node, scope)
            case op if op in _RELATIONS and not isinstance(first.type, NumberType):
                common = self._common(first.type, last.type)
                return (
                    f"{self._side(first, scope, common)} {_RELATIONS[op]} {self._side(last, scope, common)}"
                )
        return self.arithmetic(node, scope).text

    @staticmethod
    def _common(left: Type, right: Type) -> Type:
        return left if isinstance(left, FunctionType) else join([left, right])

    def _side(self, node: Expression, scope: Scope, wanted: Type) -> str:
        text = self.text(node, scope, wanted)
        return argument(text) if text.startswith(("if ", "Map.mk")) else text

    def arithmetic(self, node: Apply, scope: Scope) -> Prop:
        """A condition on numbers. ∞ can only be the end of an interval."""
        if not all(isinstance(part.type, NumberType) for part in node.arguments):
            raise Unsupported(f"it uses {node.op}")
        signs = [infinite_sign(part) for part in node.arguments]
        if any(signs) and node.op in (Op.LESS, Op.AT_MOST) and not all(signs):
            return TRUE if signs[0] < signs[1] else FALSE
        parts = [self.number(part, scope) for part in node.arguments]
        if node.op in _COMPARISONS:
            return numbers.comparison(parts[0], _COMPARISONS[node.op], parts[1])
        if (multiple := numbers.as_multiple(node.op, parts)) and all(n.sort == "Z" for n in multiple):
            return numbers.divisibility(*multiple)
        raise Unsupported(f"it uses {node.op}")

    def number(self, node: Expression, scope: Scope) -> Number:
        node = unfolded(node, self.defined)
        if isinstance(node, Numeral):
            return numbers.numeral(node.value)
        if not isinstance(node.type, NumberType):
            raise Unsupported("it mixes numbers with other things")
        opaque = (Op.VALUE, Op.COORDINATE, Op.SIZE, Op.IF)
        fixed = scope.shape and free_variables(node) and scope.names.keys().isdisjoint(free_variables(node))
        if isinstance(node, Apply) and node.op not in opaque and not fixed:
            return numbers.operation(
                node.op, [self.number(part, scope) for part in node.arguments], self.variables
            )
        text = self._text(node, scope, node.type)
        text = text if text.startswith("size ") or head(node) == Op.VALUE else argument(text)
        self.variables[variable := Var(text, node.type.sort)] = argument(text)
        return numbers.fixed(
            text, variable.term, node.type.sort, numbers.ATOM if text == argument(text) else numbers.APPLIED
        )

    def _operation(self, node: Apply, scope: Scope, wanted: Type) -> str | None:
        """The text of a term, if its operation has a notation."""
        parts = node.arguments
        first = parts[0] if parts else node
        element = wanted.element if isinstance(wanted, SetType) else NOTHING
        builder = isinstance(unfolded(first, self.defined), Bind)

        def operand(part: Expression, kind: Type | None = None) -> str:
            text = self.text(part, scope, kind)
            loose = head(unfolded(part, self.defined)) in (*SET_OPERATIONS, Op.COMPLEMENT, Op.PRODUCT)
            return argument(text) if loose else text

        if operation := set_operation(node):
            return chained(operation[0], [operand(part, wanted) for part in operation[1]])
        match node.op:
            case Op.LIST:
                listed = ", ".join(self.text(part, scope, element) for part in parts)
                return f"({f'{{{listed}}}' if parts else '∅'} : {self.type(wanted)})"
            case Op.NATURALS if element == element_of(node.type):
                return "ℕ"
            case Op.TUPLE:
                pairs = zip(components(node), coordinates(wanted), strict=True)
                return tuple_text([self.text(part, scope, kind) for part, kind in pairs])
            case Op.COORDINATE if isinstance(at := getattr(parts[1], "value", None), int):
                return self.term(first, scope) + ".2" * (at - 1) + ".1" * (at < len(coordinates(first.type)))
            case Op.PRODUCT if len(kinds := coordinates(element)) == len(parts):
                return " ×ˢ ".join(
                    operand(part, SetType(kind)) for part, kind in zip(parts, kinds, strict=True)
                )
            case Op.POWER_SET:
                return f"𝒫 {self.term(first, scope, element)}"
            case Op.BIG_UNION if not builder:
                return f"⋃₀ {self.term(first, scope, SetType(wanted))}"
            case Op.BIG_INTERSECTION if not builder:
                return f"⋂[{self.text(parts[1], scope, wanted)}] {self.term(first, scope, SetType(wanted))}"
            case op if op in KINDS and len(parts) == 2:
                return f"generated {KINDS[op]} {self.term(parts[1], scope, element)} {self.term(first, scope, wanted)}"
            case Op.SIZE:
                return f"size {self.term(first, scope)}"
            case Op.IF if not isinstance(wanted, SetType):
                yes, no = (self.text(part, scope, wanted) for part in parts[1:])
                return f"if {self.text(first, scope)} then {yes} else {no}"
        return self._of_functions(node, scope, wanted)

    def _of_functions(self, node: Apply, scope: Scope, wanted: Type) -> str | None:
        if node.op is Op.FUNCTIONS and isinstance(kind := element_of(wanted), FunctionType):
            sets = zip(node.arguments, (kind.argument, kind.result), strict=True)
            return "Maps " + " ".join(self.term(part, scope, SetType(element)) for part, element in sets)
        if not node.arguments or not isinstance(kind := node.arguments[0].type, FunctionType):
            return None
        if node.op is not Op.COMPOSE and self.type(node.type) != self.type(wanted):
            raise Unsupported("it mixes sets of different kinds of number")
        function, last = self.term(node.arguments[0], scope), node.arguments[-1]
        match node.op:
            case Op.VALUE:
                return f"{function} {self.term(last, scope, kind.argument)}"
            case Op.IMAGE:
                return f"{function}.image {self.term(last, scope, SetType(kind.argument))}"
            case Op.PREIMAGE:
                return f"{function}.preimage {self.term(last, scope, SetType(kind.result))}"
            case Op.COMPOSE:
                return f"{function}.after {self.term(last, scope)}"
        return f"{function}.domain" if node.op is Op.SOURCE else None
