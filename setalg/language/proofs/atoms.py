"""The statements with no connective: a subject and its predicate, a chain of signs, or a name such as P(k)."""

from __future__ import annotations

import re
from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from setalg.language.proofs.cursor import tentative
from setalg.language.proofs.declarations import Declarations
from setalg.language.proofs.layout import Span
from setalg.language.proofs.templates import (
    MEMBERSHIP,
    NOTHING,
    OPPOSITES,
    Declaration,
    Things,
    bracketed,
    filled,
    joined,
    mentions,
    negated,
    operand,
    split,
)

_EACH = ("forall", "any")
_SET_FUNCTIONS = ("union", "intersection", "complement", "sigma", "clos", "closure", "interior")


@dataclass(frozen=True)
class Statement:
    """A formula and where it stands. A chain has `signs` between its `parts`; a conjunction has only `parts`."""

    text: str
    span: Span
    parts: tuple[Statement, ...] = ()
    signs: tuple[str, ...] = ()
    bound: Declaration | None = None
    """The names of a "for all", whose body is the one part."""
    each: Declaration | None = None
    """The variable of a subject such as "every element of A", for a later "it"."""


Link = tuple[str, Statement]
"""A sign or a connective, and what follows it."""


class Atoms(Declarations):
    """Each reading gives the statement that comes next, or else None."""

    def __init__(self, span: Span, names: Iterable[str]) -> None:
        super().__init__(span, names)
        self.named_statements: dict[str, tuple[str, str]] = {}
        """The variable and the text of each statement with a name, such as P(n)."""

    @abstractmethod
    def statement(self) -> Statement | None: ...

    @abstractmethod
    def junction(self) -> Statement | None: ...

    def made(self, text: str, start: int) -> Statement:
        return Statement(text, self.since(start))

    @tentative
    def _alternative(self) -> Statement | None:
        """The "the former" of "the former is impossible"."""
        start, is_chosen = self.at, self.take("it is", "it is not")
        number = int(self.take("alternative") or 0)
        is_judged = (is_chosen and self.pauses) or self.sees("is false", "holds")
        options = self.referents.alternatives
        if not is_judged or not 0 < number <= len(options):
            return None
        said = options[number - 1]
        return self.made(f"not ({said})" if is_chosen == "it is not" else said, start)

    @tentative
    def echo(self) -> Statement | None:
        """In "k is an integer, and so is 2k" the last predicate has a new subject."""
        start, said = self.at, self.referents.predicate
        is_echo = self.peek(-1).word == "so" and self.accept("is", "are", "does", "do", "must")
        is_echo = is_echo or self.take_here("the same of")
        self.accept("be")
        subject = self.subject() if is_echo and said not in ("", NOTHING) else None
        return self.made(subject.satisfy(said), start) if subject and not self.has_verb() else None

    @tentative
    def short_answer(self) -> Statement | None:
        """The last predicate is left out, as in "but it is not" or "so y is too"."""
        start, said = self.at, self.referents.predicate
        subject = self.subject() if said not in ("", NOTHING) and "not" not in said else None
        has_verb, is_denied = self._auxiliaries()
        if not subject or not has_verb or not self.pauses or any(sign in said for sign in ("∉", "≠", "!=")):
            return None
        if not is_denied and not self.has_passed("too", "well", start=start):
            return None
        return self.made(subject.satisfy(negated(said) if is_denied else said), start)

    @tentative
    def _comparison(self) -> Statement | None:
        """A chain of two or more relation signs, such as S = T ⊆ U."""
        start = self.at
        first = self.made(self.term(), start)
        self.referents = self.referents._replace(subject=first.text)
        if not first.text or len(links := list(iter(self.comparison_link, None))) < 2:
            return None
        return chain(first, links, self.since(start))

    @tentative
    def comparison_link(self) -> Link | None:
        token, start = self.token, self.at + 1
        is_worded = token.word in ("in", "notin", "subset", "subseteq") and self.peek().kind != "word"
        if token.kind != "sign" and not is_worded:
            return None
        self.at += 1
        if not (term := self.term()):
            return None
        sign = self.written(token)
        self.referents = self.referents.with_objects(sign, term)
        return sign, self.made(term, start)

    @tentative
    def _relative(self) -> Statement | None:
        """After "x ∈ S", "which is empty" speaks of S, and "which is even" of x."""
        start, before = self.at, self.referents
        said = self.predicates() if self.accept("which", "this", "that") else ""
        if said in ("", NOTHING) or said.removeprefix("$1 = ").partition("(")[0] in self.named_statements:
            return None
        is_of_sets = any(word in said for word in ("empty", "⊆", "subset", "contained", " = ", "∅", "finite"))
        is_member = before.relation in (*MEMBERSHIP, "not in", "∉", "\\notin") and not is_of_sets
        if is_member or not before.relation:
            term = before.subject
        else:
            # After "S ∈ F" what is included in something is F.
            term = before.last_set if said.startswith("$1 = ") else before.objects[-1]
        return self.made(filled(said, term), start) if term else None

    @tentative
    def _predication(self) -> Statement | None:
        """A subject, and what is said of it."""
        start, is_unknown = self.at, self._is_unknown()
        if not (subject := self.subject()):
            return None
        subjects = (*self.referents.subjects, *subject.terms)
        plural: tuple[str, ...] = subject.terms if len(subject.terms) == 2 else ()
        self.referents = self.referents._replace(
            subject=subject.terms[-1], subjects=subjects, plural=plural, relation=""
        )
        if plural and (mutual := self._mutual()):
            if plural == ("LHS", "RHS") and ("∩" in mutual or "disjoint" in mutual):
                # The "two sets" that have nothing in common are those that the claim intersects.
                plural = self.operands_in_claim("LHS")
            return self.made(filled(filled(mutual, plural[0]), plural[1], "$2"), start) if plural else None
        count, aside = len(self.referents.objects), self._participle()
        if not (said := self.predicates()):
            return None
        self._remember(said, self.referents.objects[count:])
        if len(options := split(said, " or ")) > 1 and not subject.bound and not subject.terms[1:]:
            self.referents = self.referents._replace(alternatives=tuple(map(subject.satisfy, options)))
        said = joined("and", [aside, said]) if aside else said
        if said == NOTHING and is_unknown:
            return None
        if self.token.kind == "sign":
            return self._comparison_after(subject, said, start)
        text = said if said == NOTHING else _about_sets(subject, said) or subject.satisfy(said)
        return Statement(text, self.since(start), each=subject.bound if subject.join in _EACH else None)

    def _remember(self, predicate: str, objects: Sequence[str]) -> None:
        denied = {one for one in objects if any(f"{sign} {one}" in predicate for sign in OPPOSITES.values())}
        outside = self.referents.outside.difference(objects) | denied
        self.referents = self.referents._replace(predicate=predicate, outside=outside)

    @tentative
    def _participle(self) -> str:
        """The words between the commas of "x, being in A, is in B"."""
        said = self.predicates() if self.accept(",") and self.token.word == "being" else ""
        return said if said != NOTHING and self.accept(",") else ""

    def _comparison_after(self, subject: Things, said: str, start: int) -> Statement | None:
        """A chain whose first link is in words, as in "x lies in S = T"."""
        sign, term = self.referents.relation, self.referents.objects[-1:]
        if subject.bound or subject.terms[1:] or not term or said != f"$1 {sign} {term[0]}":
            return None
        links = [(sign, self.made(term[0], start)), *iter(self.comparison_link, None)]
        return chain(self.made(subject.terms[0], start), links, self.since(start)) if links[1:] else None

    @tentative
    def _sequence(self) -> Statement | None:
        """As in "the sequence is increasing". It is the one that the words name, or that the proof speaks of."""
        start = self.at
        if not self.take("sequence"):
            return None
        self.at += self.token.kind in ("math", "group")
        sign = self.take("verb") and self.take("monotone")
        nearby = " ".join([self.since(start).text, self.span.text, *reversed(self.referents.objects)])
        found = re.search(r"\b[A-Z][_(]", nearby)
        if not sign or not found:
            return None
        term, index = found[0] + ("{%s}" if found[0].endswith("_") else "%s)"), self.new_letter()
        return self.made(f"forall {index} in ℕ : {term % index} {sign} {term % f'{index} + 1'}", start)

    @tentative
    def _mutual(self) -> str:
        """The rest of "A and B are not disjoint"."""
        _, is_denied = self._auxiliaries()
        if self.take("with the same image"):
            function = self.function()
            return function and f"{function}($1) {'!=' if is_denied else '='} {function}($2)"
        said = self.take("mutual")
        if (
            not said
            or self.token.word in ("to", "from")
            or self.sees("noun")
            or self.foresee(self.expression)
        ):
            return ""
        return negated(said) if is_denied else said

    @tentative
    def _characterisation(self) -> Statement | None:
        """The P of "x is such that P"."""
        term = self.term()
        said = self.junction() if term and self.take("satisfies") else None
        return said if said and term in said.text else None

    @tentative
    def _whole(self) -> Statement | None:
        """A piece of mathematics that is a statement by itself: P(k), 2|n, disjoint(A, B), or one in brackets."""
        start = self.at
        if self.token.kind == "group" and not self.peek().opens and self.peek().kind != "sign":
            with self.inside():
                inner = self.statement()
                inner = inner if self.ended else None
            return inner and self.made(f"({inner.text})", start)
        term = self.expression()
        function, _, argument = term.removesuffix(")").partition("(")
        if self.token.kind == "sign":
            return None
        if function in self.named_statements:
            variable, body = self.named_statements[function]
            value = argument if argument.isalpha() else f"({argument})"
            body = re.sub(rf"_{variable}\b", f"_{{{variable}}}", body)
            body = re.sub(rf"(?<![^\W\d]){variable}\b", lambda _: value, body)
            return self.made(f"({body})", start)
        is_test = (
            argument and function.isidentifier() and len(function) > 3 and function not in _SET_FUNCTIONS
        )
        return self.made(term, start) if is_test or len(split(term, "|")) == 2 else None


def chain(first: Statement, links: Sequence[Link], span: Span) -> Statement:
    sides, signs = (first, *(side for _, side in links)), tuple(sign for sign, _ in links)
    each = [joined(sign, [sides[at].text, sides[at + 1].text]) for at, sign in enumerate(signs)]
    return Statement(joined("and", each), span, sides, signs)


def _about_sets(subject: Things, said: str) -> str:
    """A ⊆ B for "every element of A is in B", and A ∩ B = ∅ for "nothing is in both A and B"."""
    bound, both = subject.bound, [one.removeprefix("$1 in ") for one in split(said, " and ")]
    if bound and subject.join == "no" and not bound.said and len(both) == 2 and "$1" not in "".join(both):
        return f"{' ∩ '.join(map(bracketed, both))} = ∅"
    if not bound or subject.join not in _EACH or bound.conditions or not bound.ranges:
        return ""
    name, sign, among = bound.ranges[0].split(" ", 2)
    is_plain = said.startswith("$1 in ") and operand(said) == said and not mentions(said, name)
    return f"{among} ⊆ {said.removeprefix('$1 in ')}" if sign in MEMBERSHIP and is_plain else ""
