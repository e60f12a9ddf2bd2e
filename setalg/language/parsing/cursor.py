"""A position in a list of tokens, with the look-ahead and the errors that the parser needs."""

from __future__ import annotations

from collections.abc import Iterator

from setalg import limits
from setalg.errors import InputError
from setalg.language.parsing.tokens import OPERAND_ENDS, Token, tokenize
from setalg.language.source import Source
from setalg.language.syntax import Kind, Node

_SIGHT = 400
"""How many tokens a look-ahead may pass, which keeps parsing linear."""

STATEMENTS = ("let", "assume", "lemma")
"""The words that begin a statement. Anywhere else they are names."""

_FACTORS = {"number", "name", "(", "√", "frac", "⌊", "⌈"}
_ASSERTING = {"==", "!=", "<", "<=", ">", ">=", "≡", "in", "is", "divides", "⊆", "exists", "forall"}
_ARITHMETIC = {*_FACTORS, ")", "⌋", "⌉", "{", "}", "+", "-", "*", "/", "//", "%", "^", "_"}
_SET_OPERATORS = {"∪", "∩", "\\", "△", "×", "'"}


class Cursor:
    """The tokens of a source, read from left to right."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.tokens, self.comments = tokenize(source)
        self.at = 0
        self.token = self.tokens[0]

    def peek(self, offset: int = 1) -> Token:
        return self.tokens[min(self.at + offset, len(self.tokens) - 1)]

    def take(self) -> Token:
        token = self.token
        if token.kind != "end":
            self.at += 1
            self.token = self.tokens[self.at]
        return token

    def accept(self, *kinds: str) -> Token | None:
        return self.take() if self.token.kind in kinds else None

    def take_character(self) -> Token:
        r"""The first character of the token, as the argument of `\frac12`."""
        token = self.token
        if len(token.text) == 1:
            return self.take()
        rest = token.text[1:]
        kind = "number" if rest.isdigit() else "name"
        self.token = self.tokens[self.at] = Token(kind, rest, token.start + 1, token.end, "")
        return token._replace(text=token.text[0], end=token.start + 1)

    def node(self, kind: Kind, start: int, *parts: Node, text: str = "") -> Node:
        """A node from `start` to the end of the last token taken."""
        return Node(kind, text, parts, self.source, start, max(start, self.tokens[self.at - 1].end))

    def leaf(self, kind: Kind, token: Token, text: str | None = None) -> Node:
        return Node(kind, token.text if text is None else text, (), self.source, token.start, token.end)

    def error(self, token: Token, message: str, hint: str = "") -> InputError:
        return InputError(message, self.source.place(token.start, token.end), hint)

    def unexpected(self, wanted: str, hint: str = "") -> InputError:
        token = self.token
        found = "the text ends" if token.kind == "end" else f"found {self.leaf('name', token).written}"
        return self.error(token, f"expected {wanted}, but {found}", hint)

    def too_deep(self) -> InputError:
        return self.error(self.token, f"this is nested deeper than the limit of {limits.NESTING} levels")

    def close(self, opener: Token, *closers: str) -> Token:
        if self.token.kind in closers:
            return self.take()
        if self.token.gap == "\n" and self.token.kind in ("end", "claim", "name"):
            raise self.error(opener, f"this {opener.kind} is never closed", f"Add the missing {closers[0]}.")
        if self.token.kind == "[" and not self.token.gap and self.tokens[self.at - 1].kind == "name":
            raise self.unexpected(closers[0], "A coordinate is written x_1 or x_i, counting from 1.")
        missing = self.token.kind in ("number", "name", "quoted", "{", "[")
        raise self.unexpected(closers[0], "Is a comma or an operator missing?" if missing else "")

    def level_ahead(self) -> Iterator[Token]:
        """The coming tokens outside inner braces, until the enclosing bracket or the statement ends."""
        braces = brackets = 0
        for index in range(self.at, min(self.at + _SIGHT, len(self.tokens) - 1)):
            token = self.tokens[index]
            braces += (token.kind == "{") - (token.kind == "}")
            brackets += (token.kind in ("(", "[")) - (token.kind in (")", "]"))
            opens = token.text in STATEMENTS or self.tokens[index + 1].kind in ("==", ":=")
            begins = token.gap == "\n" and opens and brackets <= 0
            if braces < 0 or (brackets < 0 and token.kind == ")") or token.kind == "claim" or begins:
                return
            if not braces and not (brackets > 0 and token.kind == ","):
                yield token

    def at_semicolon_builder(self) -> bool:
        """Whether the braces hold `x; x > 2` or `x ∈ ℕ; x > 2`, and not a list."""
        if self.token.kind != "name" or self.peek().kind not in (";", "in"):
            return False
        kinds = [token.kind for token in self.level_ahead()]
        first = next((at for at, kind in enumerate(kinds) if kind in (";", ":", "|", "∣", ",")), None)
        return first is not None and kinds[first] == ";" and not _ASSERTING.isdisjoint(kinds[first:])

    def at_function_type(self) -> bool:
        """Whether this colon starts the `: X -> Y` of a quantified function, and not the quantifier's body."""
        kinds = [token.kind for token in self.level_ahead()][1:] if self.token.kind == ":" else []
        end = next((at for at, kind in enumerate(kinds) if kind in (":", ",", "where")), 0)
        return (
            kinds[:end].count("->") == 1
            and _ASSERTING.isdisjoint(kinds[:end])
            and not self.peek().text.islower()
        )

    def condition_follows(self) -> bool:
        """Whether a comparison of numbers or points comes after this operator, before any connective."""
        if self.peek().kind in ("{", "[") or self.peek().text[:1].isupper():
            return False
        for token in self.level_ahead():
            if token.kind in (*_ASSERTING, "and", "or", "implies", "iff", ",", ":"):
                return token.kind in _ASSERTING
        return False

    def brackets_condition(self, offset: int = 0) -> bool:
        """Whether a bracket opens here that holds a condition, as the body of `∃k ∈ A (k > 2)` does."""
        if self.peek(offset).kind != "(":
            return False
        depth = braces = 0
        for token in self.tokens[self.at + offset : self.at + _SIGHT]:
            depth += (token.kind in ("(", "[")) - (token.kind in (")", "]"))
            braces += (token.kind == "{") - (token.kind == "}")
            if depth <= 0 or (not braces and token.kind in _ASSERTING):
                break
        return depth > 0

    def bar_opens(self) -> bool:
        """Whether this bar, which follows a factor, opens an absolute value as in `2|x|`, or `2|A ∩ B|`."""
        if self.peek().kind not in _FACTORS or self.peek().gap:
            return False
        inside = _ARITHMETIC | _SET_OPERATORS if self.peek(-1).kind == "number" else _ARITHMETIC
        for offset in range(2, _SIGHT):
            kind = self.peek(offset).kind
            if kind == "|":
                following = self.peek(offset + 1)
                ends = following.kind not in _FACTORS or following.gap == "\n"
                return ends and self.peek(offset - 1).kind in OPERAND_ENDS and not self.peek(offset).gap
            if kind not in inside:
                break
        return False
