"""A scope gives meaning to text: it knows the domain, the definitions, and whom to ask for values."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property

from setalg import limits
from setalg.errors import InputError, OutOfTime, Undecided
from setalg.kernel.logic.budget import spend
from setalg.kernel.lowering.lower import Compute, Lowering
from setalg.kernel.lowering.meanings import error, written
from setalg.kernel.lowering.regions import Region
from setalg.kernel.reading.nodes import Carrier, Expression, Named, Origin, Range, Reading, Variable
from setalg.kernel.reading.traversal import free_variables, needed, walk
from setalg.kernel.reading.types import TRUTH, Type
from setalg.kernel.values.domain import Domain, Subset
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.values.questions import Call, Value, as_class
from setalg.language import syntax
from setalg.language.bare import implied, letters
from setalg.language.documents import Assume, Claim, Definition, Document, Entry, Let
from setalg.language.parsing.parser import parse
from setalg.language.resolving import context, cutting, inference, ranges
from setalg.language.resolving.context import Env, Want, mismatch
from setalg.language.resolving.doubts import Doubts
from setalg.language.resolving.resolver import Resolver, cannot_compute
from setalg.language.syntax import Node, declared_by

_Context = tuple[tuple[Carrier, ...], tuple[Range, ...], tuple[Expression, ...]]
_OTHER_NAMES_OF_X = ("Ω", "Omega")


class Scope:
    """The meanings of a document's names, and of any text that uses them.

    `values` gives further names. `functions` gives the type of each computed function. A call of one is left as
    a `Call`, and is put to `compute` wherever its value is needed to go on.

    >>> from setalg.language.documents import read_document
    >>> scope = Scope(read_document("X = N; c = {2k : k in Z}"))
    >>> (4,) in scope.subset("c"), (-4,) in scope.subset("c")
    (True, False)
    """

    def __init__(
        self,
        document: Document | None = None,
        *,
        domain: Domain | None = None,
        values: Mapping[str, object] | None = None,
        functions: Mapping[str, Type] | None = None,
        compute: Compute = cannot_compute,
        compare_readings: Compute | None = None,
    ) -> None:
        self.document = document or Document()
        self.inferred = False
        """Whether the domain was not given, but chosen to hold the sets that are written."""
        self._values = dict(values or {})
        given = (value.domain for value in self._values.values() if isinstance(value, (Subset, Hypotheses)))
        self._domain = domain or (None if "X" in self.document.definitions else next(given, None))
        self._functions, self._compute = functions or {}, compute
        self._compare_readings = compare_readings or compute
        """Decides whether two readings of a text agree, also where the text itself may ask for no decision."""
        self._is_bare = not self.document.entries and not self._values and domain is None
        self._entries = self.document.entries
        """The document's entries, or the declarations that a bare question implies."""
        self._settled: tuple[Resolver, Lowering] | None = None
        self._contexts: dict[tuple[Resolver, int | None], _Context] = {}
        self._doubts: Doubts | None = None
        self._held: set[Node] = set()
        """The texts whose sets the inferred domain is known to hold."""

    @property
    def domain(self) -> Domain:
        """X as given, or else the least product of N, Z, Q and R that holds every set written."""
        resolver = self._resolver()
        if resolver.space is None and resolver.domain is not None:
            raise InputError(
                "X is an arbitrary set, and this needs a concrete one", None, "Define it, as in X = N."
            )
        if resolver.space is None:
            raise InputError("the domain is not given", None, "Give one, as in X = N or -X N.")
        return resolver.space

    def reading(
        self, text: Node | str, variables: Sequence[Variable] = (), *, at: Claim | None = None
    ) -> Reading:
        """The reading of an expression or a question, in which `variables` may occur.

        A claim, or a text `at` a claim, has the declarations and assumptions before it. Any other has all.
        """
        node = parse(text, "question") if isinstance(text, str) else text
        with _shallow(node):
            # A line of a proof is read on the domain of its claim, and suggests no other.
            env = self._env(variables) if at else self._env(variables, node)
            return self._whole(env.read(node), node, at.node if at else node, variables)

    def ranges(
        self, clauses: Sequence[Node], variables: Sequence[Variable] = ()
    ) -> tuple[tuple[Range, ...], Expression]:
        """The new variables of clauses such as `a in A, f(a) = y`, and the condition on them."""
        env = self._env(variables)
        names = [name.text for clause in clauses for name in declared_by(clause) if not env.knows(name.text)]
        return ranges.bind(syntax.joined("and", *clauses), list(dict.fromkeys(names)), (), clauses, env)[:2]

    def lowered(self, reading: Reading) -> Value:
        """The value of one of this scope's readings."""
        self._resolver()
        with _shallow(reading.expression.origin):
            return self._lowering().lowered(reading)

    def read(self, text: str, source: str = "question") -> Value:
        """The value of an expression or a question."""
        return self.value(parse(text, source))

    def value(self, node: Node) -> Value:
        return self.lowered(self.reading(node))

    def lookup(self, name: str) -> Value:
        return self.read(name, name)

    def subset(self, text: Node | str, source: str = "set") -> Subset:
        """A set, which may list no point outside X. A tree stands for the set that it labels 1."""
        node = parse(text, source) if isinstance(text, str) else text
        env, origin = self._env((), node), self._origin(node)
        with _shallow(node):
            found = cutting.concept(env.as_set(env.read(node, Want.SET), origin), env, origin)
            value = self._forced(found, node)
        if not isinstance(value, Subset):
            raise mismatch(origin, found, "a set")
        return value

    def hypotheses(self, text: Node | str, source: str = "class") -> Hypotheses:
        node = parse(text, source) if isinstance(text, str) else text
        env, origin = self._env((), node), self._origin(node)
        with _shallow(node):
            value = as_class(self._forced(context.as_class(env.read(node, Want.CLASS), origin), node))
        if value is None:
            raise origin.error(f"{origin.written} is a family, but a class of sets is needed here")
        return value

    def check(self) -> None:
        """Raise the first error in a definition or a claim. Nothing is computed for this."""
        resolver = self._resolver()
        plain = [entry for entry in self.document.definitions.values() if not entry.parameters]
        for entry in plain:
            with _shallow(entry.node), _unless_undecided():
                resolver.named(entry.node.derived("name", text=entry.name))
        # A definition that another uses is worked out with that one, which keeps a long chain linear.
        bodies = (resolver.defined[entry.name].body for entry in plain if entry.name in resolver.defined)
        used = {one.key for body in bodies for one in walk(body) if isinstance(one, Named)} - {"H", "c"}
        for statement in self.document.entries:
            if not (isinstance(statement, Definition) and (statement.parameters or statement.name in used)):
                with _unless_undecided():
                    self._check(statement)

    def _check(self, entry: Entry) -> None:
        # While there is no domain, reading a claim replaces the resolver.
        resolver = self._resolver()
        env = Env(resolver)
        if isinstance(entry, Definition):
            with _shallow(entry.node):
                found = resolver.named(entry.node.derived("name", text=entry.name))
                if entry.name == "H" and context.is_set(found):
                    context.as_class(found, entry.node)
                shown = entry.name in ("H", "c") and resolver.space is not None and context.is_set(found)
                if shown or found.type == TRUTH:
                    resolver.lowering.value(found)
                else:
                    resolver.lowering.closed_meaning(found)
        elif isinstance(entry, (Let, Assume)):
            self._context([entry], env)
        elif isinstance(entry, Claim):
            reading = self.reading(entry.node)
            if reading.expression.type != TRUTH:
                kind = context.describe(reading.expression.type)
                message = f"a claim is true or false, and this is {kind}, not a statement"
                raise entry.node.error(message, "Compare it with something, as in `... == 3`.")
            with _shallow(entry.node):
                self._resolver().lowering.lowered(reading)

    def _forced(self, found: Expression, node: Node) -> object:
        value = self.lowered(self._whole(found, node, node))
        return self._compute(value) if isinstance(value, Call) else value

    def _origin(self, node: Node) -> Node:
        definition = self.document.definitions.get(node.text) if node.kind == "name" else None
        return definition.node if definition else node

    def _env(self, variables: Sequence[Variable], *nodes: Node) -> Env:
        return Env(self._resolver(*nodes), {variable.name: variable for variable in variables})

    def _whole(
        self, found: Expression, node: Node, claim: Node, variables: Sequence[Variable] = ()
    ) -> Reading:
        """The expression with all that it depends on."""
        resolver = self._resolver()
        if self.inferred and node not in self._held and node.kind != "name":
            self._require_held(found, resolver)
        entries = self._entries if resolver.declared or self._has_assumptions else ()
        end = next(
            (at for at, entry in enumerate(entries) if isinstance(entry, Claim) and entry.node is claim), None
        )
        if (resolver, end) not in self._contexts:
            self._contexts[resolver, end] = self._context(entries[:end], Env(resolver))
        carriers, declared, assumptions = self._contexts[resolver, end]
        domain = [resolver.domain] if resolver.domain else []
        roots = [*domain, *(one.over for one in declared), *assumptions, found]
        definitions = needed(roots, resolver.defined)
        if resolver.declared:
            known = {*carriers, *variables, *(variable for one in declared for variable in one.variables)}
            used = (
                one
                for root in (*roots[len(domain) :], *(one.body for one in definitions))
                for one in walk(root)
            )
            for one in used:
                if (
                    isinstance(one, (Variable, Carrier))
                    and one.name in resolver.declared
                    and one not in known
                ):
                    raise node.error(f"{one.name} is declared only after this", "Move its `let` line up.")
            if found.type != TRUTH and not _mentions_declared(found, resolver):
                carriers, declared, assumptions = (), (), ()
        is_later = isinstance(resolver.domain, Carrier) and resolver.domain not in carriers
        reading = Reading(
            found, None if is_later else resolver.domain, definitions, carriers, declared, assumptions
        )
        # A line of a proof has variables whose ranges are not known here. It makes the choices of its claim.
        if resolver.cuts and resolver.space and claim is node and not variables:
            self._doubts = self._doubts or Doubts(Env(resolver))
            self._doubts.settle(reading)
        return reading

    @cached_property
    def _has_assumptions(self) -> bool:
        return any(isinstance(entry, Assume) for entry in self.document.entries)

    def _context(self, entries: Sequence[Entry], env: Env) -> _Context:
        """What the entries declare and assume."""
        carriers, declared, assumptions = list[Carrier](), list[Range](), list[Expression]()
        for entry in entries:
            if isinstance(entry, Assume):
                assumptions.append(env.condition(entry.node))
            elif isinstance(entry, Let):
                for found in map(env.file.named, entry.names):
                    if isinstance(found, Carrier):
                        carriers.append(found)
                    elif isinstance(found, Variable):
                        declared.append(Range((found,), env.file.ranges[found]))
                assumptions += map(env.condition, entry.conditions)
        earlier: set[Variable] = set()
        for one in declared:
            for later in sorted(variable.name for variable in free_variables(one.over) - earlier):
                if len(entries) > 1 and (origin := one.over.origin):
                    raise origin.error(f"{later} is declared only after this", "Move its `let` line up.")
            earlier.update(one.variables)
        return tuple(carriers), tuple(declared), tuple(assumptions)

    def _require_held(self, found: Expression, resolver: Resolver) -> None:
        """A later text may not be cut to a domain that was inferred from earlier ones."""
        universe = resolver.lowering.universe
        for region, one in inference.written(found, resolver.defined, resolver.lowering):
            if universe and inference.sticks_out(region, universe):
                message = f"{written(one)} does not lie in the domain that the other sets suggest"
                raise error(one, message, "Give X, as in X = Z or -X Z.")

    def _lowering(self) -> Lowering:
        self._resolver()
        assert self._settled is not None
        return self._settled[1]

    def _resolver(self, *nodes: Node) -> Resolver:
        """The resolver on this scope's domain. While there is none, each new text may suggest one."""
        is_open = self._settled is not None and self._settled[0].domain is None and bool(nodes)
        if self._settled is None or (is_open and not self._settled[0].declared):
            resolver = self._on_the_domain(nodes)
            self._settled = resolver, Lowering(resolver.defined, resolver.domain, self._compute)
        return self._settled[0]

    def _on_the_domain(self, nodes: Sequence[Node]) -> Resolver:
        questions = [node for node in nodes if self._is_bare and node.source.name == "question"]
        self._entries = (*self.document.entries, *(entry for node in questions for entry in implied(node)))
        document = Document(self._entries)

        def fresh() -> Resolver:
            resolver = Resolver(document, self._values, self._functions, self._compare_readings)
            resolver.letters = frozenset[str]().union(*map(letters, questions)) if questions else None
            return resolver

        def name_of(name: str) -> Node | None:
            if name in document.definitions:
                return document.definitions[name].node.derived("name", text=name)
            return next(
                (
                    one
                    for let in [document.declarations.get(name)]
                    if let
                    for one in let.names
                    if one.text == name
                ),
                None,
            )

        resolver = fresh()
        if domain := self._domain or name_of("X"):
            with _shallow(name_of("X")):
                resolver.take_domain(domain, cuts=True)
            return resolver
        texts = self._texts(nodes)
        for name in filter(None, map(name_of, _OTHER_NAMES_OF_X)):
            if self._can_be_domain(name, resolver, texts):
                self.inferred, self._held = resolver.space is not None, set(texts)
                return resolver
            resolver = fresh()
        if any(let.over is None for let in document.declarations.values()):
            return resolver
        probe = fresh()
        probe.inferring = True
        if domain := inference.least_domain(self._written(probe, texts)):
            resolver.take_domain(domain, cuts=False)
            self.inferred, self._held = True, set(texts)
        else:
            resolver.inferring = True
        return resolver

    def _texts(self, nodes: Sequence[Node]) -> list[Node]:
        """All that is written, which an inferred domain must hold."""
        entries = self.document.entries
        plain = (entry for entry in entries if isinstance(entry, Definition) and not entry.parameters)
        said = (entry.node for entry in entries if isinstance(entry, (Claim, Assume)))
        declared = (
            entry.over
            for entry in entries
            if isinstance(entry, Let) and entry.over and entry.over.text == "℘"
        )
        return [*(entry.node.derived("name", text=entry.name) for entry in plain), *said, *declared, *nodes]

    def _written(self, resolver: Resolver, texts: Sequence[Node]) -> Iterator[Region]:
        for node in texts:
            with _shallow(node), _unless_undecided():
                found = Env(resolver).read(node)
                body = (
                    resolver.defined[found.key].body
                    if isinstance(found, Named) and not found.arguments
                    else found
                )
                yield from (
                    region for region, _ in inference.written(body, resolver.defined, resolver.lowering)
                )
        spend()

    def _can_be_domain(self, name: Node, resolver: Resolver, texts: Sequence[Node]) -> bool:
        """Make Ω the resolver's domain, and tell whether it is a set that holds every set written."""
        try:
            resolver.take_domain(name, cuts=False)
        except InputError:
            return False
        universe = resolver.lowering.universe if resolver.space else None
        return universe is None or not any(
            inference.sticks_out(one, universe) for one in self._written(resolver, texts)
        )


def _mentions_declared(found: Expression, resolver: Resolver) -> bool:
    bodies = (found, *(definition.body for definition in needed([found], resolver.defined)))
    used = (one for body in bodies for one in walk(body) if isinstance(one, (Variable, Carrier)))
    return any(one.name in resolver.declared for one in used)


@contextmanager
def _unless_undecided() -> Iterator[None]:
    """Pass over what takes a decision, but not over the end of the time."""
    try:
        yield
    except OutOfTime:
        raise
    except Undecided:
        return


@contextmanager
def _shallow(origin: Origin | None) -> Iterator[None]:
    try:
        yield
    except RecursionError:
        message = f"this is nested, through its definitions, deeper than the limit of {limits.NESTING} levels"
        raise InputError(message, origin.place if origin else None) from None
