"""The syntax tree. Each node knows the text that it came from, so that an error can point at it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypeAlias

from setalg.errors import InputError, Place
from setalg.language.source import Source

Kind: TypeAlias = Literal[
    # Leaves
    "number", "name", "quoted", "truth", "∞", "dots", "universe",
    # Brackets
    "group", "tuple", "interval", "range", "bracket", "braces", "builder", "list",
    # Operators on numbers and sets
    "sign", "sum", "product", "adjacent", "mod", "fraction", "root", "power", "sets", "part", "index",
    # Functions
    "call", "applied", "indicator", "if", "->", "functions",
    # Conditions
    "compare", "congruent", "is", "property", "not", "and", "or", "implies", "iff", "exists", "forall",
]  # fmt: skip

CONDITIONS: frozenset[Kind] = frozenset(
    {
        "compare",
        "congruent",
        "is",
        "property",
        "not",
        "and",
        "or",
        "implies",
        "iff",
        "exists",
        "forall",
        "truth",
    }
)
_SETS: frozenset[Kind] = frozenset({"braces", "builder", "interval", "tuple", "bracket", "part", "sets"})


@dataclass(frozen=True, eq=False)
class Node:
    """One expression. Chains are flat: `a + b - c` is one "sum" whose `operators` lie between its `parts`.

    A "builder" has its head and then its clauses as parts. A quantifier has a "list" of its
    variables, an "and" of the clauses that restrict them, and its body. A "property", such as
    `F is an algebra on S`, has the name of its word and then the things that it is said of.
    """

    kind: Kind
    text: str
    parts: tuple[Node, ...]
    source: Source
    start: int
    end: int
    operators: tuple[str, ...] = ()

    @property
    def place(self) -> Place:
        return self.source.place(self.start, self.end)

    @property
    def written(self) -> str:
        """The node as it was typed, shortened to fit in a message."""
        text = " ".join(self.source.text[self.start : min(self.end, self.start + 200)].split())
        return text if len(text) <= 60 else text[:57] + "..."

    @property
    def unknown_of_root(self) -> str | None:
        """In `root(x^5 - x - 1, [1, 2])`, the polynomial's variable: x, or else its only name."""
        if (
            self.kind != "call"
            or self.text != "root"
            or len(self.parts) != 2
            or self.parts[1].kind != "interval"
        ):
            return None
        names = self.parts[0].free
        return "x" if "x" in names else min(names) if len(names) == 1 else None

    @cached_property
    def free(self) -> frozenset[str]:
        """The names that the node mentions and does not itself bind."""
        if self.kind == "name":
            return frozenset([self.text])
        parts = [
            part for at, part in enumerate(self.parts) if part.kind != "number" and not self._crosses(at)
        ]
        found = frozenset[str]().union(*(part.free for part in parts))
        if self.kind in ("exists", "forall"):
            return found - self.parts[0].free
        if unknown := self.unknown_of_root:
            return (self.parts[0].free - {unknown}) | self.parts[1].free
        if self.kind == "builder":
            head, *clauses = self.parts
            declared = {name.text for clause in clauses for name in declared_by(clause)}
            indices = {name.rpartition("_")[2] for name in head.free}
            is_indexed = not declared.isdisjoint(indices - head.free)
            return found - (
                head.free if pattern(head) and not is_indexed else declared & (head.free | indices)
            )
        return found | {self.text} if self.kind == "call" else found

    def _crosses(self, at: int) -> bool:
        """Whether this part is the x of `N x N`, which is no variable."""
        if self.kind != "adjacent" or not 0 < at < len(self.parts) - 1 or self.parts[at].text != "x":
            return False
        before = self.parts[at - 1]
        while before.kind in ("power", "group"):
            before = before.parts[0]
        return before.kind in _SETS or (before.kind == "name" and before.text[0].isupper())

    def error(self, message: str, hint: str = "") -> InputError:
        return InputError(message, self.place, hint)

    def ambiguous(self, first: str, second: str) -> InputError:
        return self.error(f"{self.written} can be read in two ways", f"Write {first} or {second}.")

    def derived(self, kind: Kind, *parts: Node, text: str = "", operators: tuple[str, ...] = ()) -> Node:
        """Another node at the same place."""
        return Node(kind, text, parts, self.source, self.start, self.end, operators)


def joined(kind: Kind, *parts: Node, text: str = "", operators: tuple[str, ...] = ()) -> Node:
    """A node that stretches over all its parts."""
    start, end = min(part.start for part in parts), max(part.end for part in parts)
    return Node(kind, text, parts, parts[0].source, start, end, operators)


def compared(left: Node, operator: str, right: Node) -> Node:
    return joined("compare", left, right, operators=(operator,))


def ungrouped(node: Node) -> Node:
    while node.kind == "group":
        node = node.parts[0]
    return node


def pattern(node: Node) -> tuple[Node, ...]:
    """The names of `x` or `(x, y)`; nothing for any other node."""
    if node.kind == "name":
        return (node,)
    distinct = {part.text for part in node.parts if part.kind == "name"} if node.kind == "tuple" else ()
    return node.parts if len(distinct) == len(node.parts) else ()


def declared_by(clause: Node) -> tuple[Node, ...]:
    """The names to which a clause such as `n in N` or `A ⊆ X` gives a range."""
    if clause.kind == "compare" and clause.operators in (("in",), ("⊆",), ("⊂",)):
        return pattern(clause.parts[0])
    return ()


def walk(node: Node) -> Iterator[Node]:
    """The node and all below it, from left to right."""
    pending = [node]
    while pending:
        yield (current := pending.pop())
        pending.extend(reversed(current.parts))


def names(node: Node) -> frozenset[str]:
    """The names that a node mentions freely, those of functions included."""
    return node.free


def nearest(name: str, known: Iterable[str]) -> str:
    """A hint that offers the known name most like `name`, or "" if none is close.

    >>> nearest("clso", ["Alg", "clos"])
    'Did you mean clos?'
    """
    from difflib import get_close_matches

    by_lower = {candidate.lower(): candidate for candidate in sorted(known) if candidate != name}
    close = get_close_matches(name.lower()[:100], by_lower, 1, 0.6)
    return f"Did you mean {by_lower[close[0]]}?" if close else ""
