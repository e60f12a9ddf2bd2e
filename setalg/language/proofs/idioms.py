"""The predicates with a pattern of their own: those on functions, on division, and on families of sets."""

from __future__ import annotations

import re
from abc import abstractmethod

from setalg.language.proofs.cursor import tentative
from setalg.language.proofs.descriptions import Descriptions
from setalg.language.proofs.lexicon import roles_of
from setalg.language.proofs.templates import (
    Things,
    bracketed,
    is_set,
    joined,
)


class Idioms(Descriptions):
    """Each reading gives the predicate that comes next, as a template, or else ""."""

    @abstractmethod
    def quantified(self, *, indefinite: bool) -> Things | None:
        """As in "every element of A", or with `indefinite` also "an element of A"."""

    @abstractmethod
    def possession(self) -> str:
        """The rest of "has an element x"."""

    @abstractmethod
    def name(self) -> str:
        """A letter, or a tuple of letters."""

    def _with_function(self, relation: str) -> str:
        """In the lexicon f stands for the function that is meant."""
        function = self.function()
        return function and relation.replace("f(", f"{function}(")

    @tentative
    def _mapped(self) -> str:
        """The rest of "that g maps to w" or "whose image is w"."""
        function = self.expression(short=True) if self.token.kind != "word" else ""
        if function and self.take("maps") and self.accept("to") and (value := self.term()):
            return f"{bracketed(function)}($1) = {value}"
        value = self.term() if self.take("mapped to") else ""
        function = value and self.function()
        return function and f"{function}($1) = {value}"

    @tentative
    def _verb_with_objects(self) -> str:
        """As in "has an element x" or "maps x into A"."""
        if self.take("has"):
            return self.possession()
        if sent := self._sent():
            return sent
        argument = self.take("maps") and self.term()
        other = argument and self.attempt(lambda: self.accept("and") and self.term())
        if other:
            return self.take("to the same") and f"$1({argument}) = $1({other})"
        preposition = argument and self.accept("to", "into", "onto")
        value = preposition and self.term()
        if preposition == "onto" and self.is_declared(self.referents.subject, argument, value):
            return "$1 is surjective"
        relation = "=" if preposition != "into" else "⊆" if is_set(argument) else "in"
        return value and f"$1({argument}) {relation} {value}"

    @tentative
    def _sent(self) -> str:
        """As in "is mapped to y by g" or "maps into B"."""
        kind = self.take("mapped to", "mapped into")
        value = kind and self.term()
        if not value or self.referents.subject in ("f", "g", "h"):
            return ""
        relation = "=" if kind == "mapped to" else "⊆" if is_set(self.referents.subject) else "in"
        return (function := self.function()) and f"{function}($1) {relation} {value}"

    @tentative
    def _remainder(self) -> str:
        """As in "leaves remainder 1 on division by 3"."""
        rest = self.take("remainder") and self.expression(short=True)
        divisor = rest and self.take("on division by") and self.expression()
        return divisor and f"$1 mod {bracketed(divisor)} = {rest}"

    def is_declared(self, function: str, source: str, target: str) -> bool:
        """Whether the file declares a function from this source to this target."""
        function, source, target = map(re.escape, (function, source, target))
        pattern = rf"^let .*\b{function}\b.*: *{source} *\S+ *{target}\b"
        return re.search(pattern, self.span.source.text, re.MULTILINE) is not None

    @tentative
    def _image(self) -> str:
        """The rest of "y is the image of some x ∈ A"."""
        things = self.take("image of") and self.quantified(indefinite=True)
        function = self.function()
        return things.satisfy(f"$1 = {function}($2)", "$2") if things and function else ""

    @tentative
    def _multiple(self) -> str:
        """The rest of "n is 3 times some integer k"."""
        factor = self.expression()
        if not factor or not self.take("times an integer"):
            return ""
        name = self.name()
        return f"exists {name} in ℤ : $1 = {bracketed(factor)} * {name}" if name else f"{factor} divides $1"

    @tentative
    def _named_property(self) -> str:
        """A property that a definition gives, as in "is a σ-algebra on X". The language reads it as it stands."""
        self.accept("a", "an")
        if not (self.sees("named property") or self.sees_name()):
            return ""
        if self.token.word == "closed" and self.peek().word == "under":
            self.at += 2
            return self._closure()
        start, self.at = self.at, self.at + 1
        while self.token.kind == "word" and "in a name" in roles_of(self.token.word):
            self.at += 1
        tokens = self.tokens[start : self.at]
        words = " ".join(self.written(one) if self.written(one) in self.names else one.word for one in tokens)
        is_plural = words.endswith(("algebras", "rings", "fields", "systems"))
        start = self.at
        self.attempt(lambda: self.accept("of", "on", "in") and self.expression())
        return f"$1 is {words[:-1] if is_plural else words} {self.since(start).text}".strip()

    def _closure(self) -> str:
        """The operations after "closed under", each in the plural."""
        said: list[str] = []
        while operation := self._operation_of_closure(is_first=not said):
            said.append(f"$1 is closed under {operation.removesuffix('ation').removesuffix('s')}s")
        return joined("and", said)

    @tentative
    def _operation_of_closure(self, *, is_first: bool) -> str:
        if not is_first and not self.separator():
            return ""
        self.accept("under")
        self.accept("taking")
        self.accept("finite", "pairwise", "set")
        start = self.at
        while self.token.kind == "word" and "in a name" in roles_of(self.token.word):
            self.at += 1
        return " ".join(token.word for token in self.tokens[start : self.at])
