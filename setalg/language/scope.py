"""A scope gives meaning to text: it knows the domain, the definitions, and whom to ask for values."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress

from setalg import limits
from setalg.errors import InputError, OutOfTime, Undecided
from setalg.kernel.logic.budget import spend
from setalg.kernel.values.domain import Domain, Subset
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.values.questions import Call, Connective, Relation, Sentence, Value
from setalg.language.documents import Claim, Definition, Document
from setalg.language.meaning import cutting, inference
from setalg.language.meaning.environment import Condition, Meaning, Want, as_region, as_sets, mismatch
from setalg.language.meaning.reader import Reader
from setalg.language.parsing.parser import parse
from setalg.language.syntax import Node


def _cannot_compute(call: Call) -> object:
    raise Undecided(f"the value of {call.name} is not known yet")


class Scope:
    """The meanings of a document's names, and of any text that uses them.

    `values` gives further names. A call of one of `functions` is left as a `Call`, and is put to `compute`
    wherever its value is needed to go on reading.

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
        functions: Collection[str] = (),
        compute: Callable[[Call], object] = _cannot_compute,
    ) -> None:
        self.document = document or Document()
        self.inferred = False
        """Whether the domain was not given, but chosen to hold the sets that are written."""
        self._values = dict(values or {})
        given = (value.domain for value in self._values.values() if isinstance(value, (Subset, Hypotheses)))
        self._domain = domain or (None if "X" in self.document.definitions else next(given, None))
        self._functions, self._compute = functions, compute
        self._settled: Reader | None = None

    @property
    def domain(self) -> Domain:
        """X as given, or else the least product of N, Z, Q and R that holds every set written."""
        domain = self._reader().domain
        if domain is None:
            raise InputError("the domain is not given", None, "Give one, as in X = N or -X N.")
        return domain

    def read(self, text: str, source: str = "question") -> Value:
        """The value of an expression or a question."""
        return self.value(parse(text, source))

    def value(self, node: Node) -> Value:
        reader = self._reader(node)
        with _shallow(node):
            return reader.exported(reader.top(node, Want.ANYTHING), node)

    def lookup(self, name: str) -> Value:
        return self.read(name, name)

    def subset(self, text: Node | str, source: str = "set") -> Subset:
        """A set, which may list no point outside X. A tree stands for the set that it labels 1."""
        node = parse(text, source) if isinstance(text, str) else text
        reader = self._reader(node)
        with _shallow(node):
            return reader.concept(reader.forced(node, Want.SET), self._origin(node))

    def hypotheses(self, text: Node | str, source: str = "class") -> Hypotheses:
        node = parse(text, source) if isinstance(text, str) else text
        reader = self._reader(node)
        with _shallow(node):
            origin = self._origin(node)
            value = reader.exported(as_sets(reader.forced(node, Want.CLASS), origin), origin)
        if not isinstance(value, Hypotheses):
            raise mismatch(node, value, "a class of sets")
        return value

    def check(self) -> None:
        """Raise the first error in a definition or a claim. Nothing is computed for this."""
        self._reader()
        dry = Reader(self.document, self._values, self._functions, _cannot_compute, self._reader().domain)
        for entry in self.document.entries:
            try:
                if isinstance(entry, Definition) and not entry.parameters:
                    with _shallow(entry.node):
                        dry.check(entry)
                elif isinstance(entry, Claim):
                    with _shallow(entry.node):
                        claimed = dry.top(entry.node, Want.ANYTHING)
                    if not isinstance(claimed, (Relation, Sentence, Connective, Call, Condition)):
                        raise mismatch(
                            entry.node, claimed, "a statement", "Compare it with something, as in `... == 3`."
                        )
            except OutOfTime:
                raise
            except Undecided:
                continue

    def _origin(self, node: Node) -> Node:
        definition = self.document.definitions.get(node.text) if node.kind == "name" else None
        return definition.node if definition else node

    def _reader(self, *nodes: Node) -> Reader:
        if self._settled is None or self._settled.domain is None:
            domain = self._domain or self._written_domain() or self._inferred_domain(nodes)
            self._settled = Reader(self.document, self._values, self._functions, self._compute, domain)
            self._settled.must_fit = self.inferred
        return self._settled

    def _written_domain(self) -> Domain | None:
        if (definition := self.document.definitions.get("X")) is None:
            return None
        reader = Reader(self.document, self._values, self._functions, _cannot_compute, None)
        reader.lists_names = True
        node = definition.node
        with _shallow(node):
            return cutting.domain_of(as_region(reader.forced(node.derived("name", text="X"), Want.SET), node))

    def _inferred_domain(self, nodes: Sequence[Node]) -> Domain | None:
        probe = Reader(self.document, self._values, self._functions, _cannot_compute, None)
        named = [
            entry.node.derived("name", text=entry.name)
            for entry in probe.definitions.values()
            if not entry.parameters
        ]
        sets: list[tuple[Meaning, Node]] = []
        probe.collected = sets
        for node in [*named, *(claim.node for claim in self.document.claims), *nodes]:
            with _shallow(node), suppress(Undecided):
                probe.exported(probe.top(node, Want.ANYTHING), self._origin(node))
        spend()
        domain = inference.least_domain(sets)
        self.inferred = domain is not None
        return domain


@contextmanager
def _shallow(node: Node) -> Iterator[None]:
    try:
        yield
    except RecursionError:
        raise node.error(
            f"this is nested, through its definitions, deeper than the limit of {limits.NESTING} levels"
        ) from None
