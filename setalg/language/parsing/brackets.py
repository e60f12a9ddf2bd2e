"""The part of the parser that reads what brackets enclose: lists, intervals, builders and arguments."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import replace
from enum import IntEnum
from typing import NamedTuple

from setalg.language.parsing.clauses import clauses_of
from setalg.language.parsing.cursor import Cursor
from setalg.language.parsing.tokens import Token
from setalg.language.source import Source
from setalg.language.syntax import Node, compared, declared_by, joined, pattern

Level = IntEnum("Level", "TRAILING IFF IMPLIES OR AND NOT COMPARE SETS RANGE MOD SUM PRODUCT")
"""The operators, from the loosest to the tightest."""


class Mode(NamedTuple):
    """What the surroundings change about the grammar."""

    enclosed: bool = False  # inside brackets, where a line break ends nothing
    bar_ends: bool = False  # a bar ends the expression, and does not mean "divides"
    tight: bool = False  # after a quantifier, where a space ends the range
    clauses: bool = False  # a comma starts another condition
    interval: bool = False  # a `[` may be the closing bracket
    compared: bool = False  # a comparison has begun, so that xor may join it to another


INSIDE = Mode(enclosed=True)
DESCRIBED = "in words"
"""The text of a node such as `odd numbers`, which is a set with or without braces round it."""


def _bounded_name(head: Node) -> Node | None:
    """The variable of a head such as `p <= 10` or `1 <= n <= 10`, whose other parts are plain numbers."""
    if head.kind != "compare" or not {"<", "<=", ">", ">="}.issuperset(head.operators):
        return None
    spoken = [part for part in head.parts if part.free]
    return spoken[0] if len(spoken) == 1 and spoken[0].kind == "name" else None


class Brackets(Cursor, ABC):
    """The grammar of lists. Their items are read by the parts that extend this one."""

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.mode, self.depth = Mode(), 0

    @abstractmethod
    def expression(self, floor: int = 0, left: Node | None = None) -> Node: ...

    @abstractmethod
    def quantifier(self) -> Node: ...

    @abstractmethod
    def primary(self) -> Node: ...

    @abstractmethod
    def descend(self) -> None: ...

    def within(self, mode: Mode, floor: int = 0) -> Node:
        outer, self.mode = self.mode, mode
        node = self.expression(floor)
        self.mode = outer
        return node

    def enclosed(self, opener: Token, closer: str) -> Node:
        node = self.within(INSIDE)
        self.close(opener, closer)
        return node

    def argument(self, whole: bool = False) -> Node:
        """The argument of a LaTeX command: a group in braces, or one character (one token if `whole`)."""
        token = self.token
        if token.kind == "{" and token.text != "\\{":
            return self.enclosed(self.take(), "}")
        if token.kind in ("number", "name"):
            taken = self.take() if whole or not token.text.isalnum() else self.take_character()
            return self.leaf("number" if token.kind == "number" else "name", taken)
        self.descend()
        return self.primary()

    def arguments(self) -> list[Node]:
        opener = self.take()
        items = [] if self.token.kind == ")" else self.items(INSIDE)
        if len(items) == 1 and self.accept("for", ":"):
            items = [self.builder(items[0].start, items[0])]
        self.close(opener, ")")
        return items

    def items(self, mode: Mode) -> list[Node]:
        """A list with commas. Dots are an item of their own, and the last comma may be left standing."""
        outer, self.mode = self.mode, mode
        items: list[Node] = []
        marks: set[str] = set()
        while True:
            if dots := self.accept(".."):
                alone = self.token.kind in (",", "}", ";", ")", "]")
                if alone or items:
                    items.append(self.leaf("dots", dots))
                if not alone:
                    below = self.leaf("∞", dots).derived("sign", self.leaf("∞", dots), text="-")
                    last = self.expression()
                    items.append(last if items else joined("range", below, last))
            else:
                items.append(self.expression())
            separators = (",", ";", "where", "for", "if") if mode.clauses else (",", ";")
            marks.add(self.token.kind)
            if {",", ";"} <= marks and not mode.clauses and all(item.kind == "number" for item in items[-2:]):
                message = "commas and semicolons are mixed, so a comma might be a decimal mark"
                raise self.error(self.token, message, "Write a decimal with a point, as in 0.5.")
            if not self.accept(*separators) or self.token.kind in ("}", ")"):
                self.mode = outer
                return items

    def brackets(self, opener: Token) -> Node:
        items = self.items(Mode(enclosed=True, interval=opener.kind in "[]"))
        closers = {"⟨": "⟩", "⟦": "⟧", "(": ")]["}.get(opener.kind, "])[")
        shape = opener.kind + self.close(opener, *closers).kind
        if len(items) == 1 and shape == "[]" == items[0].text and items[0].kind == "interval":
            return self.node("range", opener.start, *items[0].parts, text="⟦⟧")
        if len(items) == 1 and shape in ("()", "[]", "⟦⟧"):
            return self.node("group" if shape == "()" else "bracket", opener.start, *items)
        if shape in ("()", "⟨⟩"):
            return self.node("tuple", opener.start, *items, text=shape)
        node = self.node("range" if shape == "⟦⟧" else "interval", opener.start, *items, text=shape)
        if len(items) != 2:
            mismatched = shape not in ("[]", "][")
            hint = "Do the brackets match?" if mismatched else "A set is listed in braces, as in {1, 2, 3}."
            raise node.error("an interval has two ends", hint)
        return node

    def braces(self, opener: Token) -> Node:
        mode = Mode(enclosed=True, bar_ends=True)
        if self.at_semicolon_builder():
            items = [self.within(mode)]
        else:
            items = [] if self.token.kind == "}" else self.items(mode)
        if items and self.accept(":", "|", "∣", "for", "where", ";"):
            if len(items) > 1:
                listed = joined("list", *items)
                raise listed.ambiguous(f"({listed.written}) for a pair", f"{{{listed.written}}} for a set")
            node = self.builder(opener.start, items[0])
            return replace(node, end=self.close(opener, "}").end)
        self.close(opener, "}")
        if len(items) == 1 and items[0].text == DESCRIBED:
            return items[0]
        return self.node("braces", opener.start, *items)

    def builder(self, start: int, head: Node) -> Node:
        """The clauses after `{head :`. A range in the head, as in `{x in Z : ...}`, is the first of them."""
        ranges = [head] if declared_by(head) or _bounded_name(head) else []
        head = _bounded_name(head) or (head.parts[0] if ranges else head)
        clauses = clauses_of(self.items(Mode(enclosed=True, clauses=True)), head=pattern(head))
        return self.node("builder", start, head, *ranges, *clauses)

    def index_clauses(self, tends: bool = False) -> list[Node]:
        """The conditions in `_{n ∈ ℕ}` or `_{n=1}^{10}`; with `tends`, also `_{n → ∞}`."""
        upper = self.argument(whole=True) if self.accept("^") else None
        if not self.accept("_"):
            raise self.unexpected("a subscript", "Write it as in _{n=1}^{10}.")
        if opener := self.accept("{"):
            items = self.items(Mode(enclosed=True, clauses=True))
            self.close(opener, "}")
        else:
            items = [self.argument(whole=True)]
        first = items[0]
        if upper := upper or (self.argument(whole=True) if self.accept("^") else None):
            if first.operators != ("==",):
                raise first.error("an upper end needs a lower one", "Write it as in _{n=1}^{10}.")
            items[0] = compared(first.parts[0], "in", joined("range", first.parts[1], upper))
        elif tends and (first.kind == "name" or (first.kind == "->" and first.parts[1].kind == "∞")):
            positive = first.derived("part", first.derived("name", text="ℕ"), text="+")
            items[0] = compared(first.parts[0] if first.parts else first, "in", positive)
        return clauses_of(items)
