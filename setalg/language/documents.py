"""A problem file: its definitions, declarations, claims and prose, parsed but not yet given a meaning."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Container, Iterator, Mapping
from dataclasses import field, replace
from functools import cached_property
from itertools import count
from typing import TYPE_CHECKING, TypeAlias

from setalg.errors import InputError, Place
from setalg.kernel.records import record
from setalg.language.parsing.brackets import Level
from setalg.language.parsing.clauses import clauses_of, values_of
from setalg.language.parsing.cursor import STATEMENTS
from setalg.language.parsing.parser import Parser
from setalg.language.parsing.spellings import SYSTEMS
from setalg.language.parsing.subjects import with_shared_subjects
from setalg.language.source import read_file, source_of
from setalg.language.syntax import Node, compared, joined, nearest

if TYPE_CHECKING:
    from setalg.language.proofs.blocks import ProofText

_SET_LETTER = re.compile("(?![HNQRZ])[A-Z]")


@record
class Definition:
    """`name = text`, or `name(parameters) = text`."""

    name: str
    text: str
    node: Node = field(compare=False)
    place: Place
    parameters: tuple[str, ...] = ()


@record
class Claim:
    """`claim text`, or `lemma name: text`, with any proof that follows it."""

    text: str
    node: Node = field(compare=False)
    place: Place
    name: str | None = None
    proof: ProofText | None = None


@record
class Let:
    """`let text`. The names range over the set `over`, or without one are arbitrary sets.

    `conditions` are what else the line says of them, as the "finite" of `let X be a finite set` does.
    An implied line is not written: it declares a set that `let f : X -> Y` is the first to name.
    """

    text: str
    names: tuple[Node, ...] = field(compare=False)
    over: Node | None = field(compare=False)
    conditions: tuple[Node, ...] = field(compare=False)
    place: Place
    is_implied: bool = False


@record
class Assume:
    """`assume text`."""

    text: str
    node: Node = field(compare=False)
    place: Place


@record
class Prose:
    """A run of comment lines, without their `#`."""

    text: str
    place: Place


Entry: TypeAlias = Definition | Let | Assume | Claim | Prose


@record
class Document:
    """The entries of a file, in order. Definitions may refer to one another in any order."""

    entries: tuple[Entry, ...] = ()

    @cached_property
    def definitions(self) -> dict[str, Definition]:
        return {entry.name: entry for entry in self.entries if isinstance(entry, Definition)}

    @cached_property
    def declarations(self) -> dict[str, Let]:
        """The line that declares each name."""
        return {name.text: entry for entry in self.entries if isinstance(entry, Let) for name in entry.names}

    @cached_property
    def claims(self) -> tuple[Claim, ...]:
        return tuple(entry for entry in self.entries if isinstance(entry, Claim))

    def overridden(self, texts: Mapping[str, str]) -> Document:
        """The document with these definitions in place of its own, as the flags -X, -H and -c give them."""
        given = {name: _given(name, text) for name, text in texts.items()}
        declared = [self.declarations[name] for name in given.keys() & self.declarations.keys()]
        for name in (
            one for line in declared if not line.is_implied for one in line.names if one.text in given
        ):
            place = self.declarations[name.text].place
            raise InputError(
                f"{name.text} is declared here, so it cannot also be given", place, "Remove one of the two."
            )
        kept = [
            given.pop(entry.name, entry) if isinstance(entry, Definition) else entry
            for entry in self.entries
            if entry not in declared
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
    from setalg.language.proofs.blocks import cut_proofs

    rest, proofs = cut_proofs(source_of(text, source))
    parser = Parser(rest)
    if parser.token.kind == "end" and not proofs:
        hint = "A file holds lines such as `X = N` and `claim 3 in X`."
        raise InputError("there is no definition and no claim", parser.source.place(0, 0), hint)
    entries: list[Entry] = [*_prose(parser)]
    seen: dict[str, Place] = {}
    while parser.token.kind != "end":
        entries.append(entry := _statement(parser))
        for name in _introduced(entry):
            if name in seen:
                hint = "Remove or rename one. To test an equality, put `claim` before it."
                raise InputError(f"{name} is already defined on line {seen[name].line}", entry.place, hint)
            seen[name] = entry.place
    defined = {entry.name for entry in entries if isinstance(entry, Definition)}
    entries = [
        _sequence(entry, seen, defined) if isinstance(entry, Definition) else entry for entry in entries
    ]
    entries.sort(key=lambda entry: (entry.place.line, entry.place.column))
    for proof in proofs:
        _attach(proof, entries)
    return Document(tuple(_with_implied_sets(entries, set(seen))))


def _with_implied_sets(entries: list[Entry], known: set[str]) -> Iterator[Entry]:
    """The entries, with `let Y be a set` before a `let f : X -> Y` whose Y has no meaning. X alone is the domain."""
    for entry in entries:
        if isinstance(entry, Let) and entry.over and entry.over.kind == "functions":
            sets = {one.text: one for one in entry.over.parts if one.text not in known}
            are_letters = all(
                one.kind == "name" and _SET_LETTER.fullmatch(one.text) for one in entry.over.parts
            )
            if are_letters and sets.keys() - {"X"}:
                known.update(sets)
                for name, node in sets.items():
                    yield Let(f"{name} be a set", (node,), None, (), entry.place, is_implied=True)
        yield entry


def _attach(proof: ProofText, entries: list[Entry]) -> None:
    """Give a proof to the claim just before it."""
    before = [
        at
        for at, one in enumerate(entries)
        if one.place.line < proof.place.line and not isinstance(one, Prose)
    ]
    if not before or not isinstance(claim := entries[before[-1]], Claim) or claim.proof:
        raise InputError(
            "this proof follows no claim", proof.place, "Put it right after a `claim` or a `lemma`."
        )
    entries[before[-1]] = replace(claim, proof=proof)


def _introduced(entry: Entry) -> list[str]:
    if isinstance(entry, Let):
        return [name.text for name in entry.names]
    if isinstance(entry, Claim):
        return [f"the lemma {entry.name}"] if entry.name else []
    return [entry.name] if isinstance(entry, Definition) else []


def _sequence(definition: Definition, taken: Container[str], defined: Container[str]) -> Definition:
    """`A_n = {1..n}` is `A(n) = {1..n}`, unless n or A has a definition of its own."""
    base, _, index = definition.name.rpartition("_")
    if (
        base
        and len(index) == 1
        and any(name.rpartition("_")[2] == index != name or name == index for name in definition.node.free)
        and index.isalpha()
        and not definition.parameters
        and base not in taken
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


def _statement(parser: Parser) -> Entry:
    first = parser.token
    entry: Entry
    keyword = first.text if first.text in STATEMENTS and not _at_definition(parser) and parser.take() else ""
    if keyword == "lemma" or (not keyword and parser.accept("claim")):
        name = _lemma_name(parser) if keyword else ""
        parser.accept(":")
        node = _body(parser, parser.sentence)
        entry = Claim(_text(node), node, node.place, name or None)
    elif keyword == "assume":
        parser.accept(":")
        conditions = [_body(parser, parser.expression)]
        while parser.accept(","):
            conditions.append(parser.expression())
        conditions = with_shared_subjects(conditions)
        node = joined("and", *clauses_of(conditions)) if conditions[1:] else conditions[0]
        entry = Assume(_text(node), node, node.place)
    elif keyword == "let" and not _at_definition(parser):
        entry = declaration(parser)
    else:
        first = parser.token
        name, parameters = _header(parser)
        node = _body(parser, parser.expression)
        entry = Definition(name, _text(node), node, parser.source.place(first.start, first.end), parameters)
    if not parser.accept(";", ".") and parser.token.gap != "\n":
        raise parser.stray()
    return entry


def _at_definition(parser: Parser) -> bool:
    """Whether `name =` or `name(a, b) =` comes next."""
    at = 1
    if parser.peek().kind == "(" and not parser.peek().gap:
        at = next(at for at in count(2) if parser.peek(at).kind not in ("name", ",")) + 1
    return parser.peek(at).kind in ("==", ":=")


def _lemma_name(parser: Parser) -> str:
    """Whatever stands before the colon."""
    first = parser.token
    while parser.token.kind not in (":", "end") and (parser.token is first or parser.token.gap != "\n"):
        parser.take()
    if parser.token.kind != ":" or parser.token is first or first.kind in ("forall", "exists", "{"):
        raise parser.error(
            first, "a lemma needs a name", "Write it as in `lemma absorption: A ∪ (A ∩ B) == A`."
        )
    return " ".join(parser.source.text[first.start : parser.token.start].split())


def declaration(parser: Parser) -> Let:
    """What follows `let`."""
    usage = "Write it as in `let X be a set`, `let A, B subset X`, `let x in A` or `let f : X -> Y`."
    start, names = parser.token.start, list[Node]()
    while not names or parser.accept(",", "and"):
        if parser.token.kind != "name":
            raise parser.unexpected("a name", usage)
        names.append(parser.leaf("name", parser.take()))
        if parser.accept("_"):
            names[-1] = parser.node(
                "name", names[-1].start, text=f"{names[-1].text}_{parser.argument(True).text}"
            )
    words: list[Node] = []
    if parser.token.text == "be" and parser.take():
        while parser.token.kind == "name" and parser.token.gap != "\n":
            words.append(parser.leaf("name", parser.take()))
    words = [word for word in words if word.text not in ("a", "an", "arbitrary", "any")]
    over: Node | None = None
    if words and words[-1].text in ("set", "sets"):
        words.pop()
    elif system := next((word for word in words if word.text.removesuffix("s") in SYSTEMS), None):
        over = system.derived("name", text=SYSTEMS[system.text.removesuffix("s")])
        words = [word for word in words if word is not system and word.text not in ("number", "numbers")]
    elif parser.accept(":"):
        over = parser.function_type()
    elif relation := parser.accept("in", "⊆", "⊂"):
        clauses = [
            compared(name, relation.kind, source)
            for source in [parser.expression(Level.COMPARE)]
            for name in names
        ]
        if parser.accept("for"):
            clauses = parser.sequences(clauses)
        names, over = [clause.parts[0] for clause in clauses], values_of(clauses[0])
    else:
        raise parser.unexpected("in, subset, a colon or `be a set`", usage)
    conditions = [joined("property", word, name) for name in names for word in words]
    if parser.accept("where") or (over is not None and parser.accept(":")):
        conditions.append(parser.expression())
    whole = parser.node("list", start)
    return Let(_text(whole), tuple(names), over, tuple(conditions), whole.place)


def _header(parser: Parser) -> tuple[str, tuple[str, ...]]:
    first = parser.token
    usage = "A line is `NAME = ...`, `let ...`, `assume ...`, `claim ...` or a comment that starts with #."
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
        hint = (
            nearest(first.text, ["claim", *STATEMENTS] if len(first.text) > 2 else [])
            or "To test it, put `claim` before it. " + usage
        )
        raise parser.error(first, "this line is no definition and no claim", hint)
    parameters = tuple(part.text for part in head.parts if part.kind == "name")
    if head.kind not in ("name", "call") or len(set(parameters)) != len(head.parts):
        raise head.error(f"{head.written} cannot be defined", "To test an equality, put `claim` before it.")
    return head.text, parameters


def _body(parser: Parser, read: Callable[[], Node]) -> Node:
    starts_line = parser.token.gap == "\n"
    if starts_line and (parser.token.kind in ("end", "claim") or parser.peek().kind in ("==", ":=")):
        raise parser.error(
            parser.tokens[parser.at - 1], "nothing follows on this line", "The empty set is written {}."
        )
    return read()


def _given(name: str, text: str) -> Definition:
    parser = Parser(source_of(text, f"-{name}"))
    if parser.token.text == name and parser.peek().kind in ("==", ":="):
        _header(parser)
    node = parser.whole_text()
    return Definition(name, _text(node), node, node.place)
