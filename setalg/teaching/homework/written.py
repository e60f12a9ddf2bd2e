"""The form of what a student or a lecturer wrote, seen through the definitions that it uses."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from setalg.errors import InputError, OutOfTime, Undecided
from setalg.kernel.logic import budget
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.values.questions import Value
from setalg.language.documents import Definition
from setalg.language.scope import Scope
from setalg.language.syntax import Kind, Node, walk

_LISTING: set[Kind] = {
    "braces",
    "range",
    "dots",
    "interval",
    "tuple",
    "group",
    "number",
    "sign",
    "quoted",
    "∞",
    "part",
}
_ARITHMETIC: set[Kind] = {"sum", "product", "power"}


@dataclass(frozen=True)
class Written:
    """A piece of text, with the scope that defines its names."""

    node: Node
    scope: Scope

    @cached_property
    def definitions(self) -> Mapping[str, Definition]:
        return {name: one for name, one in self.scope.document.definitions.items() if name != "X"}

    @cached_property
    def nodes(self) -> list[Node]:
        """Its parts, and those of each definition that it rests on."""
        found, pending, seen = [], [self.node], set()
        while pending:
            budget.spend()
            found.append(node := pending.pop())
            pending += node.parts[:1] if is_complement(node) else node.parts
            if (definition := self.definition_of(node)) and definition.name not in seen:
                seen.add(definition.name)
                pending.append(definition.node)
        return found

    @cached_property
    def names(self) -> set[str]:
        """The definitions that it rests on."""
        return {definition.name for node in self.nodes if (definition := self.definition_of(node))}

    def definition_of(self, node: Node) -> Definition | None:
        """The definition behind `A`, `A'`, `A_3` or `A(3)`."""
        spellings = (node.text, node.text.rstrip("'"), node.text.partition("_")[0])
        found = (self.definitions.get(name) for name in spellings if node.kind in ("name", "call"))
        return next(filter(None, found), None)

    def value(self, node: Node) -> Value | None:
        """The value of a part, if it has one by itself."""
        try:
            return self.scope.value(node)
        except OutOfTime:
            raise
        except (InputError, Undecided):
            return None


def unlisted_part(answer: Written) -> Node | None:
    """The first part that is no point, range, progression or interval, nor a union of such."""
    points = {name for axis in answer.scope.domain.axes for name in axis.names}
    names = {*"XNZQRℕℤℚℝ", *points} - set(answer.definitions)
    for node in walk(answer.node):
        if node.kind in _ARITHMETIC:
            allowed = not isinstance(answer.value(node), (Subset, Hypotheses))
        else:
            allowed = (
                node.kind in _LISTING
                or (node.kind == "sets" and set(node.operators) == {"∪"})
                or (node.kind == "call" and node.text == "sqrt")
                or (node.kind == "name" and node.text in names)
            )
        if not allowed:
            return node
    return None


def is_over_a_class(node: Node) -> bool:
    """Whether this joins all the members of one class, as `union(H)` does."""
    names = ("union", "intersection", "limsup", "liminf")
    return node.kind == "call" and node.text in names and len(node.parts) == 1


def is_complement(node: Node) -> bool:
    """Whether this is `A^c`, whose c is not the concept."""
    return node.kind == "power" and node.parts[1].text == "c"
