"""Resolving on one domain: each kind of node, and each definition and declaration once."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace

from setalg.errors import InputError, OutOfTime, Undecided
from setalg.kernel.logic.budget import spend
from setalg.kernel.logic.terms import Var
from setalg.kernel.lowering import environment
from setalg.kernel.lowering.lower import Compute, Lowering
from setalg.kernel.lowering.meanings import Meaning
from setalg.kernel.reading.embedding import given
from setalg.kernel.reading.nodes import (
    Apply,
    Carrier,
    Definition,
    Expression,
    Letter,
    Named,
    Numeral,
    Variable,
)
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import free_variables, unused
from setalg.kernel.reading.types import (
    NOTHING,
    BasicType,
    ElementType,
    FunctionType,
    NumberType,
    SetType,
    TupleType,
    Type,
    is_point,
)
from setalg.kernel.values.domain import Domain
from setalg.language import documents
from setalg.language.resolving import (
    builders,
    calls,
    choices,
    conditions,
    cutting,
    functions,
    literals,
    lookalikes,
    names,
    operations,
    prelude,
    properties,
    python_signs,
    quantifiers,
    scopes,
    words,
)
from setalg.language.resolving.context import Env, NeedsValue, Want, describe, element_type, is_set, mismatch
from setalg.language.syntax import CONDITIONS, Kind, Node, declared_by, pattern, ungrouped

_WANTS = {"X": Want.SET, "c": Want.SET, "H": Want.CLASS}


def cannot_compute(asked: object) -> object:
    raise Undecided(f"the value of {getattr(asked, 'name', 'a part')} is not known yet")


class Resolver:
    """The readings of a document's names, and of any text that uses them. It starts without a domain."""

    def __init__(
        self,
        document: documents.Document,
        values: Mapping[str, object],
        functions: Mapping[str, Type],
        compute: Compute,
    ) -> None:
        self.texts: Mapping[str, documents.Definition] = {
            name: text for name, text in document.definitions.items() if name not in values
        }
        self.declared: Mapping[str, documents.Let] = document.declarations
        self.functions, self.compute = functions, compute
        self.defined: dict[str, Definition] = {}
        self.domain: Expression | None = None
        self.space: Domain | None = None
        self.ranges: dict[Expression, Expression] = {}
        self.inside: dict[str, bool] = {}
        self.shown: dict[object, Sequence[Expression]] = {}
        self.cuts = self.lists_names = self.lists_words = self.inferring = False
        self.letters: frozenset[str] | None = None
        self.lowering = Lowering(self.defined, None, cannot_compute)
        """Works out what takes no decision."""
        self._values = values
        self._names: dict[str, Expression] = {}
        self._open: dict[str, None] = {}

    def take_domain(self, domain: Domain | Node, *, cuts: bool) -> None:
        """Make X this domain, or the set that this name is defined or declared as."""
        if isinstance(domain, Domain):
            found = self._define("X", given(domain))
        else:
            self.lists_names, self.lists_words = True, words.defines_words(domain, self.texts)
            try:
                found = self._points(self.named(domain), domain)
            finally:
                self.lists_names = self.lists_words = False
        self.domain, self.cuts = found, cuts
        self._names["X"] = found
        self.lowering = Lowering(self.defined, found, cannot_compute)
        if not isinstance(element_type(found), ElementType):
            self.space = self.lowering.domain
        self.inside = {key: cutting.lies_inside(one.body, Env(self)) for key, one in self.defined.items()}

    def _points(self, found: Expression, name: Node) -> Expression:
        node = self.texts[name.text].node if name.text in self.texts else name
        if not is_set(found) or not (is_point(element_type(found)) or element_type(found) == NOTHING):
            raise mismatch(node, found, "a set of points")
        return found

    def resolve(self, node: Node, env: Env, want: Want) -> Expression:
        """The reading of a node. An error that does not know its place gets this node's."""
        try:
            if node.kind != "number":
                spend()
            if node.kind == "truth" and want is Want.POINT and env.is_point_name(node.written):
                return Letter(node.written, origin=node)
            if node.kind in ("compare", "sets", "sum"):
                lookalikes.refuse_shifted_term(node)
            if node.kind in CONDITIONS:
                node = scopes.scoped(python_signs.regrouped(node, env), env)
            if (
                node.kind in (*CONDITIONS, "->")
                and want is Want.SET
                and not _maps(node)
                and quantifiers.speaks_of_point(node, env)
            ):
                return quantifiers.event(node, env)
            return _READERS[node.kind](node, env, want)
        except InputError as error:
            if error.place is None:
                raise node.error(error.message, error.hint) from None
            raise

    def knows(self, name: str) -> bool:
        return name in self._names or name in self.texts or name in self._values or name in self.declared

    def text_of(self, name: str, env: Env) -> documents.Definition | None:
        """The definition with parameters of this name: the user's, or else the prelude's."""
        found = self.texts.get(name) if env.is_defined(name) else prelude.definitions().get(name)
        return found if found and found.parameters else None

    def named(self, node: Node) -> Expression:
        """What a name stands for that is defined, declared or given."""
        name = node.text
        if name not in self._names:
            # A name that only looks needed may fail here. One that is needed fails again below.
            with suppress(InputError, Undecided):
                for other in self._needs(name):
                    self._settle(other, node)
            self._settle(name, node)
        return replace(self._names[name], origin=node)

    def _needs(self, name: str) -> list[str]:
        """The definitions that this one mentions, deepest first, so that a long chain needs no recursion."""
        if name not in self.texts or len(self._open) > 2:
            return []
        order, seen, pending = [], {name, *self._open}, [(name, iter(sorted(self.texts[name].node.free)))]
        while pending:
            unread = (
                one
                for one in pending[-1][1]
                if one in self.texts and one not in seen and one not in self._names
            )
            if (following := next(unread, None)) is None:
                order.append(pending.pop()[0])
            else:
                seen.add(following)
                pending.append((following, iter(sorted(self.texts[following].node.free))))
        plain = [one for one in order[:-1] if one not in _WANTS and not self.texts[one].parameters]
        # While X is read, a name in its list may be a letter, whatever else it is defined as.
        return plain if len(plain) > 20 or not self.lists_names else []

    @contextmanager
    def _opened(self, name: str, use: Node) -> Iterator[None]:
        if name in self._open:
            names = list(self._open)
            cycle = " -> ".join([*names[names.index(name) :][:10], name])
            hint = "Give one of these another definition."
            raise use.error(f"{name} is defined in terms of itself: {cycle}", hint)
        self._open[name] = None
        try:
            yield
        finally:
            del self._open[name]

    def _settle(self, name: str, use: Node) -> None:
        if name in self._names:
            return
        env = Env(self)
        if name in self._values:
            self._define(name, given(self._values[name], self.space))
        elif name in self.declared:
            with self._opened(name, use):
                self._declare(name, env)
        elif self.texts[name].parameters:
            self._names[name] = self._labelled(self.texts[name], use, env)
        else:
            node = self.texts[name].node
            if ungrouped(node).kind in CONDITIONS and quantifiers.speaks_of_point(node, env):
                node = node.derived("indicator", node)
            is_domain = self.lists_names and not self._open
            with self._opened(name, use):
                body = env.read(node, Want.SET if is_domain else _WANTS.get(name, Want.ANYTHING))
            body = (env.as_interval(body) or body) if is_domain else body
            self._define(name, cutting.concept(body, env, node) if name == "c" else body)

    def _define(self, name: str, body: Expression) -> Expression:
        self._add(Definition(name, (), body))
        return self._names.setdefault(name, Named(name, body.type))

    def _add(self, definition: Definition) -> None:
        self.defined[definition.key] = definition
        self.inside[definition.key] = is_set(definition.body) and cutting.lies_inside(
            definition.body, Env(self)
        )

    def _declare(self, name: str, env: Env) -> None:
        over = self.declared[name].over
        if over is None:
            self._names[name] = Carrier(name)
        else:
            source = env.set(over, Want.ANYTHING)
            variable = self._names[name] = Variable(name, element_type(source))
            self.ranges[variable] = source

    def _labelled(self, text: documents.Definition, use: Node, env: Env) -> Expression:
        """`c(x) = 1[x >= 3]`, used without an argument, is the set of the points that it labels 1."""
        node, name = text.node, text.name
        if not functions.labels_points(text):
            raise use.error(f"{name} needs an argument", f"Write {name}({', '.join(text.parameters)}).")
        variables = [node.derived("name", text=parameter) for parameter in text.parameters]
        head = variables[0] if len(variables) == 1 else node.derived("tuple", *variables, text="⟨⟩")
        with self._opened(name, use):
            body = env.read(node.derived("builder", head, node), Want.SET)
        return self._define(name, cutting.cut(body, env, node) if name == "c" else body)

    def instance(self, head: Node, arguments: Sequence[Expression], env: Env) -> Expression:
        """A definition with parameters at these arguments. Its text is read once for each choice of types."""
        text = self.text_of(head.text, env)
        if text is None or len(arguments) != len(text.parameters):
            usage = f"{head.text}({', '.join(text.parameters if text else ())})"
            raise head.error(f"{head.text} is defined as {usage}", "Give one argument for each parameter.")
        in_prelude = not env.is_defined(head.text)
        mark = "" if not in_prelude else ".X" if text.parameters[-1] == "X" else "."
        fixed: dict[str, Expression] = {}
        while True:
            pairs = list(zip(text.parameters, arguments, strict=True))
            shapes = (
                repr(fixed[name]) if name in fixed else _shape(argument.type) for name, argument in pairs
            )
            key = f"{head.text}({', '.join(shapes)}){mark}"
            own = {
                name: Variable(unused(name, [*self.declared, *set(text.parameters) - {name}]), argument.type)
                for name, argument in pairs
            }
            try:
                if key not in self.defined:
                    with self._opened(head.text + "." * in_prelude, head):
                        body = Env(self, {**own, **fixed}, in_prelude=in_prelude).read(text.node)
                    self._add(Definition(key, tuple(own.values()), body))
                return Named(key, self.defined[key].body.type, tuple(arguments), origin=head)
            except NeedsValue as need:
                wanted = {name: argument for name, argument in pairs if own[name] in need.variables}
                values = {name: env.value(argument) for name, argument in wanted.items()}
                if not values or not all(isinstance(value, int) for value in values.values()):
                    need.variables = frozenset[Variable]().union(*map(free_variables, wanted.values()))
                    raise
                fixed |= {name: given(value) for name, value in values.items()}
            except InputError as error:
                if in_prelude and not env.in_prelude:
                    kinds = " and ".join(describe(one.type) for name, one in pairs if name != "X")
                    raise head.error(
                        f"{head.text.replace('_', ' ')} cannot be said of {kinds}", error.hint
                    ) from error
                raise

    def evaluated(self, expression: Expression) -> object:
        """The meaning of an expression, with unknowns for its variables. None if that takes a decision."""
        if isinstance(expression, Numeral):
            return expression.value
        variables = [*free_variables(expression), *(one for one in self.ranges if isinstance(one, Variable))]
        unknowns = {
            one.name: found for one in variables if (found := _unknown(one.name, one.type)) is not None
        }
        env = environment.Env(self.lowering, unknowns, frozenset(unknowns))
        try:
            return env.value(expression)
        except OutOfTime:
            raise
        except Undecided:
            return None


def _unknown(name: str, of: Type) -> Meaning | None:
    if isinstance(of, TupleType):
        parts = [_unknown(f"{name}_{at + 1}", part) for at, part in enumerate(of.parts)]
        return tuple(part for part in parts if part is not None) if None not in parts else None
    return Var(name, of.sort).term if isinstance(of, NumberType) else None


def _shape(of: Type) -> str:
    """A type in few letters, for the key of a definition."""
    match of:
        case NumberType(sort):
            return sort.value
        case TupleType(parts):
            return f"({' x '.join(map(_shape, parts))})"
        case SetType(element):
            return f"{{{_shape(element)}}}"
        case FunctionType(argument, result):
            return f"({_shape(argument)} -> {_shape(result)})"
        case ElementType(carrier):
            return f"in {carrier}"
        case BasicType(name):
            return name


def _maps(node: Node) -> bool:
    return node.text == "↦" and bool(pattern(node.parts[0]) or declared_by(node.parts[0]))


def _arrow(node: Node, env: Env, want: Want) -> Expression:
    """`x ↦ 2x` is a function, `X -> Y` the set of the functions, and `p -> q` an implication."""
    if _maps(node):
        return functions.read_mapping(node, env)
    if (
        want is not Want.CONDITION
        and node.parts[0].kind not in CONDITIONS
        and is_set(env.read(node.parts[0]))
    ):
        return functions.read_functions(node, env, want)
    return conditions.read_connective(node, env, want)


def _misplaced(node: Node, env: Env, want: Want) -> Expression:
    if node.kind == "dots":
        raise node.error("dots stand only in a list in braces", "Write it as in {1, 2, ..., n}.")
    raise node.error("a list needs braces", "Write it as in {1, 2}.")


_READERS: dict[Kind, Callable[[Node, Env, Want], Expression]] = {
    "number": literals.read_number,
    "quoted": literals.read_quoted,
    "∞": lambda node, env, want: Apply(Op.INFINITY, origin=node),
    "universe": lambda node, env, want: env.universe(node),
    "group": lambda node, env, want: env.read(node.parts[0], want),
    "dots": _misplaced,
    "list": _misplaced,
    "name": names.read_name,
    "index": names.read_index,
    "part": names.read_part,
    "braces": literals.read_braces,
    "bracket": literals.read_bracket,
    "interval": literals.read_interval,
    "range": literals.read_range,
    "tuple": literals.read_tuple,
    "builder": builders.read_builder,
    "exists": quantifiers.read_quantifier,
    "forall": quantifiers.read_quantifier,
    "truth": conditions.read_connective,
    "not": conditions.read_connective,
    "and": conditions.read_connective,
    "or": conditions.read_connective,
    "implies": conditions.read_connective,
    "iff": conditions.read_connective,
    "->": _arrow,
    "compare": conditions.read_comparison,
    "congruent": conditions.read_congruence,
    "is": properties.read_is,
    "property": properties.read_property,
    "sets": operations.read_set_operation,
    "sum": operations.read_sum,
    "sign": operations.read_sign,
    "product": operations.read_product,
    "adjacent": operations.read_adjacent,
    "mod": operations.read_remainder,
    "fraction": operations.read_fraction,
    "root": operations.read_root,
    "power": operations.read_power,
    "call": calls.read_call,
    "indicator": choices.read_indicator,
    "if": choices.read_choice,
    "applied": functions.read_applied,
    "functions": functions.read_functions,
}
