"""A problem file: its definitions, claims and prose, parsed but not yet given a meaning."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from setalg.errors import InputError, Place
from setalg.language.parsing.parser import Parser
from setalg.language.source import read_file, source_of
from setalg.language.syntax import Node, nearest


@dataclass(frozen=True)
class Definition:
    """`name = text`, or `name(parameters) = text`."""

    name: str
    text: str
    node: Node = field(compare=False)
    place: Place
    parameters: tuple[str, ...] = ()


@dataclass(frozen=True)
class Claim:
    """`claim text`."""

    text: str
    node: Node = field(compare=False)
    place: Place


@dataclass(frozen=True)
class Prose:
    """A run of comment lines, without their `#`."""

    text: str
    place: Place


@dataclass(frozen=True)
class Document:
    """The entries of a file, in order. Definitions may refer to one another in any order."""

    entries: tuple[Definition | Claim | Prose, ...] = ()

    @cached_property
    def definitions(self) -> dict[str, Definition]:
        return {entry.name: entry for entry in self.entries if isinstance(entry, Definition)}

    @cached_property
    def claims(self) -> tuple[Claim, ...]:
        return tuple(entry for entry in self.entries if isinstance(entry, Claim))

    def overridden(self, texts: Mapping[str, str]) -> Document:
        """The document with these definitions in place of its own, as the flags -X, -H and -c give them."""
        given = {name: _given(name, text) for name, text in texts.items()}
        kept = [
            given.pop(entry.name, entry) if isinstance(entry, Definition) else entry for entry in self.entries
        ]
        return Document((*given.values(), *kept))


def load_document(path: str | os.PathLike[str]) -> Document:
    """The document in a file."""
    return read_document(read_file(path), os.fspath(path))


def read_document(text: str, source: str = "input") -> Document:
    """The document that `text` holds. `source` is its name in errors.

    >>> [claim.text for claim in read_document("X = N\\nclaim 3 in X  # of course").claims]
    ['3 in X']
    """
    parser = Parser(source_of(text, source))
    if parser.token.kind == "end":
        hint = "A file holds lines such as `X = N` and `claim 3 in X`."
        raise InputError("there is no definition and no claim", parser.source.place(0, 0), hint)
    entries: list[Definition | Claim | Prose] = [*_prose(parser)]
    seen: dict[str, Definition] = {}
    while parser.token.kind != "end":
        entries.append(entry := _statement(parser))
        if isinstance(entry, Definition) and (first := seen.setdefault(entry.name, entry)) is not entry:
            hint = "Remove or rename one. To test an equality, put `claim` before it."
            raise InputError(f"{entry.name} is already defined on line {first.place.line}", entry.place, hint)
    entries = [_sequence(entry, seen) if isinstance(entry, Definition) else entry for entry in entries]
    return Document(tuple(sorted(entries, key=lambda entry: (entry.place.line, entry.place.column))))


def _sequence(definition: Definition, defined: Mapping[str, Definition]) -> Definition:
    """`A_n = {1..n}` is `A(n) = {1..n}`, unless n or A has a definition of its own."""
    base, _, index = definition.name.rpartition("_")
    if (
        base
        and len(index) == 1
        and index in definition.node.free
        and not definition.parameters
        and base not in defined
        and index not in defined
    ):
        return replace(definition, name=base, parameters=(index,))
    return definition


def _prose(parser: Parser) -> list[Prose]:
    runs: list[tuple[Place, list[str]]] = []
    for comment in parser.comments:
        place = parser.source.place(comment.start, comment.end)
        if not runs or runs[-1][0].line + len(runs[-1][1]) != place.line:
            runs.append((place, []))
        runs[-1][1].append(comment.text[1:].removeprefix(" ").rstrip())
    return [Prose("\n".join(lines), place) for place, lines in runs]


def _text(node: Node) -> str:
    return node.source.text[node.start : node.end]


def _statement(parser: Parser) -> Definition | Claim:
    first = parser.token
    entry: Definition | Claim
    if parser.accept("claim"):
        parser.accept(":")
        node = _body(parser)
        entry = Claim(_text(node), node, node.place)
    else:
        name, parameters = _header(parser)
        node = _body(parser)
        entry = Definition(name, _text(node), node, parser.source.place(first.start, first.end), parameters)
    if not parser.accept(";", ".") and parser.token.gap != "\n":
        raise parser.stray()
    return entry


def _header(parser: Parser) -> tuple[str, tuple[str, ...]]:
    first = parser.token
    usage = "A line is `NAME = ...`, `claim ...` or a comment that starts with #."
    if first.kind != "name":
        reserved = parser.peek().kind in ("==", ":=") and first.text.isalpha()
        message = (
            f"{first.text} is a word of the language"
            if reserved
            else "this line is no definition and no claim"
        )
        raise parser.error(first, message, "Choose another name." if reserved else usage)
    head = parser.power()
    if not parser.accept("==", ":="):
        hint = nearest(first.text, ["claim"]) or "To test it, put `claim` before it. " + usage
        raise parser.error(first, "this line is no definition and no claim", hint)
    parameters = tuple(part.text for part in head.parts if part.kind == "name")
    if head.kind not in ("name", "call") or len(set(parameters)) != len(head.parts):
        raise head.error(f"{head.written} cannot be defined", "To test an equality, put `claim` before it.")
    return head.text, parameters


def _body(parser: Parser) -> Node:
    starts_line = parser.token.gap == "\n"
    if starts_line and (parser.token.kind in ("end", "claim") or parser.peek().kind in ("==", ":=")):
        raise parser.error(
            parser.tokens[parser.at - 1], "nothing follows on this line", "The empty set is written {}."
        )
    return parser.expression()


def _given(name: str, text: str) -> Definition:
    parser = Parser(source_of(text, f"-{name}"))
    if parser.token.text == name and parser.peek().kind in ("==", ":="):
        _header(parser)
    node = parser.whole_text()
    return Definition(name, _text(node), node, node.place)
