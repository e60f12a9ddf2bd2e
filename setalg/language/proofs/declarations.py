"""The words that give names their ranges, after "let", "there is" or "every"."""

from __future__ import annotations

import re
from abc import abstractmethod

from setalg.language.proofs.cursor import tentative
from setalg.language.proofs.predicates import Predicates
from setalg.language.proofs.templates import (
    NOTHING,
    Declaration,
    Things,
    letters_of,
    mentions,
)
from setalg.language.proofs.terms import NAME


class Declarations(Predicates):
    """Reads declarations, and the subjects and objects that have one inside them."""

    @abstractmethod
    def condition(self, bound: Declaration) -> str:
        """The statement after "such that"."""

    def name(self) -> str:
        """A letter, or a tuple of letters."""
        token = self.token
        is_name = token.kind in ("math", "group") and not self.peek().opens
        if not is_name or not all(re.fullmatch(NAME, letter) for letter in letters_of(token.word)):
            return ""
        self.at += 1
        return self.written(token)

    @tentative
    def declaration(
        self, *, verbs: bool = False, several: bool = True, within: str = ""
    ) -> Declaration | None:
        """Names with their ranges, and any "such that". With `verbs` a range may be "be an element of A".

        If `within` is the formula that they bind, only names in it belong to the declaration.
        """
        if not (bound := self.item(verbs=verbs)):
            return None
        while several and (more := self._further_item(bound, verbs=verbs, within=within)):
            bound += more
        return self.with_conditions(bound)

    def with_conditions(self, bound: Declaration) -> Declaration:
        while condition := self._such_that(bound):
            bound = bound.such_that(condition)
        return bound

    @tentative
    def _such_that(self, bound: Declaration) -> str:
        if self.accept(",") and self.sees("concludes"):
            return ""
        return self.take("such that") and self.condition(bound)

    @tentative
    def _further_item(self, before: Declaration, *, verbs: bool, within: str) -> Declaration | None:
        more = self.item(verbs=verbs) if self.separator() else None
        if not more or before.occurs_in(" ".join(more.names)) or self.token.kind == "sign":
            return None
        is_declared = more.ranges or self.follows("arbitrary")
        return more if is_declared and (not within or more.occurs_in(within)) else None

    @tentative
    def item(self, *, verbs: bool = False, named: bool = True) -> Declaration | None:
        """As in "x, y ∈ A", "an even integer n" or "an element of A, say x". Unless `named`, it may have no name."""
        self.skip("adverb")
        while self._has_article() and self.take("article"):
            pass
        start = self.at
        said = self.adjectives()
        noun = self.take("noun")
        is_described, before = self.at > start, self.at
        said_before = self.referents.said_of
        names, ranges = self._names(), self._ranges(noun, verbs=verbs)
        is_subject = not verbs and self.peek(-2).word == "," and self.token.word in ("is", "lies", "belongs")
        if (names[1:] and is_subject) or any(mentions(one, name) for one in ranges for name in names[:-1]):
            # In "for all i, x ∈ A_i" the x begins the body.
            self.at, ranges = before, []
            names = [self.name()]
        if not names and is_described:
            names = self._named_afterwards() or ([] if named else [self.new_letter(capital=noun == "subset")])
        if not names:
            return None
        own = ((names[-1], term) for _, term in self.referents.said_of[len(said_before) :])
        self.referents = self.referents._replace(
            subject=names[-1], subjects=(*self.referents.subjects, *names), said_of=(*said_before, *own)
        )
        bound = Declaration.of(names, [*said, *ranges])
        if len(names) == 2 and self.take("with the same image"):
            if not (function := self.function()):
                return None
            bound = bound.such_that(" = ".join(f"{function}({name})" for name in names))
        is_pair = len(names) == 2 and self.has_passed("distinct", "different", start=start)
        return bound.such_that(" != ".join(names)) if is_pair else bound

    def _has_article(self) -> bool:
        """Tell the article in "a b ∈ B" from the name in "a ∈ A"."""
        after = self.peek()
        return (
            self.token.word != "a"
            or self.is_little_word()
            or (after.kind in ("math", "group") and not after.opens)
        )

    def _names(self) -> list[str]:
        names = [name] if (name := self.name()) else []
        self._known_type(name)
        while names and (name := self._further_name(names)):
            names.append(name)
        return names

    @tentative
    def _known_type(self, name: str) -> bool:
        """Pass the ": X → Y" after a function, if the file declares it so."""
        source = name and self.accept(":") and self.name()
        target = source and self.accept("->") and self.name()
        return bool(target) and self.is_declared(name, source, target)

    @tentative
    def _further_name(self, names: list[str]) -> str:
        separator = self.separator()
        name = separator and self.name()
        is_alike = separator == "and" or name.isupper() == names[0].isupper()
        return name if is_alike and name not in names and self.token.word != "==" else ""

    def _ranges(self, noun: str, *, verbs: bool) -> list[str]:
        """What follows the names, as templates."""
        found = [self._range(noun or "in")]
        while not self.sees("such that") and (verbs or not self._sees_verb()):
            if set(found) - {"", NOTHING} and not self.sees("auxiliary", "arbitrary"):
                found.append(self.relative_clause())
                break
            if not (said := (self.predicates() if verbs else self.predicate()) or self.relative_clause()):
                break
            found.append(said)
        return [one for one in found if one not in ("", NOTHING)]

    def _sees_verb(self) -> bool:
        is_finite = self.token.word in ("belong", "lie") or (
            self.token.word.endswith("s") and self.token.word != "less"
        )
        return self.sees("auxiliary", "has", "can not") or (is_finite and self.sees("relation"))

    @tentative
    def _named_afterwards(self) -> list[str]:
        self.separator()
        return self._names() if self.take("say") else []

    @tentative
    def quantified(self, *, indefinite: bool) -> Things | None:
        subject = self.referents.subject
        if quantifier := self.take("thing"):
            bound: Declaration | None = Declaration.of([self.new_letter()], self._ranges("in", verbs=False))
        elif quantifier := self.take("determiner") or (self._indefinite() if indefinite else ""):
            if indexed := self._indexed(quantifier):
                return indexed
            bound = self.item(named=False)
        if not quantifier or not bound or bound.names[1:] or (indefinite and not bound.ranges):
            return None
        if indefinite:
            self.referents = self.referents._replace(subject=subject)
        return Things(bound.names, quantifier, bound)

    def _indefinite(self) -> str:
        return "exists" if (self.is_little_word() and self.accept("a")) or self.accept("an", "one") else ""

    @tentative
    def _indexed(self, quantifier: str) -> Things | None:
        """The rest of "each of the sets A_i", which may go on with "i ∈ I"."""
        is_pronoun = self.token.word == "them"
        self.take("them") or self.accept("the", "set")
        term = "".join(self.referents.objects[-1:]) if is_pronoun else self.expression()
        if is_pronoun and not re.fullmatch(r"[A-Z]_\{?[a-z]\}?", term):
            return None
        index = re.search(r"[A-Z](?:_\{?|\()([a-z])\b", term)
        if term and not index:
            return None
        if quantifier == "exists" and (
            renamed := self.attempt(lambda: self.take("say", after_comma=True) and self._indexed(quantifier))
        ):
            return renamed
        if not index:
            return None
        return Things((term,), quantifier, self._range_of_index(index[1]) or Declaration((index[1],)))

    @tentative
    def _range_of_index(self, index: str) -> Declaration | None:
        bound = self.item() if self.accept("with", "for", "where") else None
        return bound if bound and bound.names == (index,) else None

    @tentative
    def possession(self) -> str:
        start = self.at
        if self.take("preimage"):
            name = self.name() or self.new_letter()
            bound = Declaration.of([name], self._ranges("in", verbs=False))
            return (function := self.function()) and bound.exists(f"{function}({name}) = $1")
        item = (
            self.item(named=False)
            if self._has_article() and self.token.word in ("a", "an", "some", "any", "at")
            else None
        )
        if (
            not item
            or item.names[1:]
            or item.ranges
            or not self.has_passed("element", "elements", "member", "members", "point", "pair", start=start)
        ):
            return ""
        if not item.conditions and not mentions(self.since(start).text, item.letters[0]):
            return "$1 != ∅"
        return self.with_conditions(
            Declaration(item.names, (f"{item.names[0]} in $1",), item.conditions)
        ).exists()
