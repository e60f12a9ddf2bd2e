"""From words and mathematics to one formula of the language: connectives, quantifiers and chains."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from setalg.language.proofs.cursor import tentative
from setalg.language.proofs.declarations import Declarations
from setalg.language.proofs.layout import Span
from setalg.language.proofs.templates import (
    MEMBERSHIP,
    NOTHING,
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


Link = tuple[str, Statement]
"""A sign or a connective, and what follows it."""


class Statements(Declarations):
    """Each reading gives the statement that comes next, or else None."""

    def __init__(self, span: Span, names: Iterable[str]) -> None:
        super().__init__(span, names)
        self.named_statements: dict[str, tuple[str, str]] = {}
        """The variable and the text of each statement with a name, such as P(n)."""
        self._declared: Declaration | None = None
        """The names whose "such that" is being read."""

    def made(self, text: str, start: int) -> Statement:
        return Statement(text, self.since(start))

    @tentative
    def statement(self) -> Statement | None:
        """A junction, or several with arrows between them."""
        start = self.at
        if not (first := self.junction()):
            return None
        if hypothesis := self._later_hypothesis():
            return self.made(joined("implies", [hypothesis.text, first.text]), start)
        if not (links := list(iter(self.arrow_link, None))):
            return first
        (arrow, last), *more = links
        is_trailing = last.bound and last.parts[0].span.start == last.span.start
        if last.bound and is_trailing and not more and is_free(last.bound, first.text):
            # In "P implies Q for all x" the quantifier reaches over both.
            return self.made(last.bound.forall(joined(arrow, [first.text, last.parts[0].text])), start)
        return chain(first, links, self.since(start))

    @tentative
    def _later_hypothesis(self) -> Statement | None:
        return self.junction() if self.take("provided") else None

    @tentative
    def arrow_link(self) -> Link | None:
        self.at += self.token.word == "," and self.peek().word in ("iff", "if")
        token = self.token
        if not (arrow := self.take("arrow")):
            return None
        self.accept("that")
        side = self.junction() or self._truth_value()
        is_worded = self.written(token).isalpha() or token.word == "->"
        return (arrow if is_worded else self.written(token), side) if side else None

    def _truth_value(self) -> Statement | None:
        word = self.accept("true", "false", "⊥", "⊤", "\\bot", "\\top")
        return self.made(f"({word})", self.at - 1) if word else None

    def condition(self, bound: Declaration) -> str:
        outer, self._declared = self._declared, bound
        said = self.junction()
        self._declared = outer
        return said.text if said else ""

    @tentative
    def junction(self) -> Statement | None:
        """Statements with "and" and "or" between them, and with any quantifiers after them."""
        self.skip("adverb")
        start = self.at
        opener = "" if self.begins_statement() else self.accept("either", "both", "neither")
        if not (first := self._unit()):
            return None
        if opener == "neither":
            second = self._unit() if self.accept("nor") else None
            return second and self.made(f"not ({first.text}) and not ({second.text})", start)
        links, unbound = [("", first)], 0
        while True:
            # A quantifier reaches back to the one before it, as in "P for some a and Q for some b".
            reach = min(unbound, len(links) - 1)
            if bound := self._trailing(links[reach:]):
                links[reach:], unbound = [(links[reach][0], bound)], reach + 1
            elif link := self._further_unit() or self._listed_unit(_flat(links[reach:])):
                links.append(link)
            else:
                return self._whole_junction(links, start)

    def _whole_junction(self, links: list[Link], start: int) -> Statement:
        """The junction, with any "but not both" or "or not" after it."""
        text, parts = _flat(links), tuple(part for _, part in links)
        connectives = {connective for connective, _ in links[1:]}
        if connectives == {"or"}:
            self.referents = self.referents._replace(alternatives=tuple(part.text for part in parts))
            if self.take("not both", after_comma=True):
                return self.made(f"({text}) and not ({joined('and', self.referents.alternatives)})", start)
        self.take("or both", after_comma=True)
        if self.attempt(lambda: self.take("or not") and self.pauses):
            return self.made(f"({text}) or not ({text})", start)
        return (
            Statement(text, self.since(start), parts if connectives == {"and"} else ())
            if parts[1:]
            else parts[0]
        )

    @tentative
    def _further_unit(self) -> Link | None:
        comma = self.accept(",")
        connective = self.take("and", "or")
        if not connective or (connective == "and" and (comma or self.sees("if"))):
            return None
        self.take("repeated")
        self.skip("adverb")
        is_existence = self.sees("exists")
        is_nested = self.token.word == "either" and not self.begins_statement()
        unit = self.junction() if is_nested else self._unit() or self._truth_value()
        if not unit or unit.text == NOTHING:
            return None
        is_apart = self._declared and is_existence and not self._declared.occurs_in(unit.text)
        return None if is_apart else (connective, unit)

    @tentative
    def _listed_unit(self, before: str) -> Link | None:
        """A comma is an "and" where one quantifier binds both sides, as in "a = 2m, b = 2n for some m, n"."""
        is_possible = self.token.word == "," and any(token.word == "some" for token in self.tokens[self.at :])
        unit = self._unit() if is_possible and "exists" not in before and self.accept(",") else None
        bound = self.foresee(lambda: self.take("for some") and self.declaration()) if unit else None
        is_shared = bound and bound.names[1:] and bound.occurs_in(before) and before.count("=") == 1
        return ("and", unit) if unit and is_shared else None

    @tentative
    def _trailing(self, links: Sequence[Link]) -> Statement | None:
        """The statements so far, under a quantifier that stands after them."""
        comma, body, first = self.accept(","), _flat(links), links[0][1].span
        kind = self.take("forall", "for some", "for no") or (comma and self.accept("some"))
        if not kind and self.take("for"):
            # "n = 2k for k ∈ ℤ" speaks of one k, and "x ∈ A_i for i ∈ I" of each i.
            is_each = not self.sees("property") and ("_" in body or "=" not in body)
            item = self.foresee(self.item)
            kind = ("forall" if is_each else "for some") if item and item.ranges else ""
        if not kind:
            return None
        bound = self.declaration(within=body)
        if (
            not bound
            or not bound.occurs_in(body)
            or (comma and kind == "forall" and self.foresee(self._body))
        ):
            return None
        span = self.span.cut(first.start - self.span.start, self.peek(-1).end)
        if kind == "forall":
            return Statement(bound.forall(body), span, (Statement(body, first),), bound=bound)
        if first.text.lower().startswith(("not ", "¬")):
            # The language refuses this, as it has two readings.
            return Statement(span.text, span)
        return Statement("not " * (kind == "for no") + bound.exists(body), span)

    @tentative
    def _unit(self) -> Statement | None:
        self.skip("adverb")
        start = self.at
        readings = (self._negation, self._conditional, self._universal, self._existential, self._alternative)
        simple = (
            self._comparison,
            self._relative,
            self._predication,
            self._characterisation,
            self._sequence,
            self._whole,
        )
        unit = next(filter(None, (read() for read in (*readings, *simple))), None)
        if unit and self.take("is false"):
            return self.made(f"not ({unit.text})", start)
        self.take("holds")
        return unit

    @tentative
    def _negation(self) -> Statement | None:
        start = self.at
        denied = self.junction() if self.take("not that") else self._unit() if self.accept("not") else None
        return denied and self.made(f"not ({denied.text})", start)

    @tentative
    def _conditional(self) -> Statement | None:
        start = self.at
        hypothesis = self.junction() if self.accept("if", "whenever") else None
        if not hypothesis or not self.accept(",") + self.accept("then"):
            return None
        self.take("repeated")
        conclusion = self.statement()
        return conclusion and self.made(joined("implies", [hypothesis.text, conclusion.text]), start)

    def _universal(self) -> Statement | None:
        return self._universal_over(several=True) or self._universal_over(several=False)

    @tentative
    def _universal_over(self, *, several: bool) -> Statement | None:
        start = self.at
        bound = self.declaration(several=several) if self.take("forall") else None
        if not bound:
            return None
        is_body = any(
            mentions(one, bound.letters[0]) for one in bound.ranges if one.split()[0] != bound.names[0]
        )
        body = None if is_body and several and self.token.word != ":" else self._body()
        return body and Statement(bound.forall(body.text), self.since(start), (body,), bound=bound)

    @tentative
    def _body(self) -> Statement | None:
        """What a quantifier at the front says. Without a separator, a bracket is the whole of it."""
        if not self.accept(":", ",", ".") and self.token.kind == "group" and (closed := self._whole()):
            return closed
        self.take("repeated")
        return self.statement()

    @tentative
    def _existential(self) -> Statement | None:
        """As in "there is no x with P", or in the "an x with P" after "we get"."""
        start = self.at
        is_announced = self.take("exists", "exists not", "for some")
        if not is_announced and not (self.token.word in ("a", "an", "some") and self._has_article()):
            return None
        if is_announced and (self.token.word.startswith("!") or self.sees("unique")):
            while not self.ended and not self.sees("by", "since", "concludes"):
                self.at += 1
            return self.made(self.since(start).text, start)
        denial = "not " * bool(is_announced == "exists not" or (is_announced and self.accept("no")))
        bound = self.declaration() or (self._unnamed() if is_announced else None)
        is_product = self.tokens[start].word == "a" and self.tokens[start + 1].word in ("x", "o")
        if not bound or not (is_announced or (bound.ranges and not self.has_verb() and not is_product)):
            return None
        body = [said.text for said in iter(lambda: self._more_about(bound), None)]
        if not (body or bound.conditions or bound.occurs_in(self.since(start).text)) and bound.ranges:
            return self.made(f"{bound.ranges[0].partition(' in ')[2]} {'=' if denial else '!='} ∅", start)
        return self.made(denial + bound.exists(*body), start)

    def _unnamed(self) -> Declaration | None:
        """The rest of "there is an element of A that is not in B"."""
        if self.accept("something"):
            said = self.predicates()
            return Declaration.of(self._named_afterwards() or [self.new_letter()], [said]) if said else None
        return (bound := self.item(named=False)) and self.with_conditions(bound)

    @tentative
    def _more_about(self, bound: Declaration) -> Statement | None:
        """The body of "∃x : P", or a further statement on the x of "there is an x ∈ A, P"."""
        is_symbolic = (
            self.token.word in (":", ".") or self.token.kind == "group" or self.sees("exists", "forall")
        )
        if not is_symbolic and not (
            self.accept("and") or (self.token.word == "," and self.peek().kind != "word")
        ):
            return None
        body = self._body()
        return body if body and bound.occurs_in(body.text) else None

    @tentative
    def _alternative(self) -> Statement | None:
        """The "the former" of "the former is impossible"."""
        start, number = self.at, int(self.take("alternative") or 0)
        is_judged = self.sees("is false", "holds")
        options = self.referents.alternatives
        return self.made(options[number - 1], start) if is_judged and 0 < number <= len(options) else None

    @tentative
    def _comparison(self) -> Statement | None:
        """A chain of two or more relation signs, such as S = T ⊆ U."""
        start = self.at
        first = self.made(self.term(), start)
        if not first.text or len(links := list(iter(self.comparison_link, None))) < 2:
            return None
        self.referents = self.referents._replace(subject=first.text)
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
        self.referents = self.referents._replace(relation=sign, objects=(*self.referents.objects, term))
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
        term = before.subject if is_member or not before.relation else before.objects[-1]
        return self.made(filled(said, term), start) if term else None

    @tentative
    def _predication(self) -> Statement | None:
        """A subject, and what is said of it."""
        start = self.at
        if not (subject := self.subject()):
            return None
        self.referents = self.referents._replace(subject=subject.terms[-1], relation="")
        if len(subject.terms) == 2 and (mutual := self._mutual()):
            return self.made(filled(filled(mutual, subject.terms[0]), subject.terms[1], "$2"), start)
        if not (said := self.predicates()):
            return None
        if self.token.kind == "sign":
            return self._comparison_after(subject, said, start)
        return self.made(
            said if said == NOTHING else _about_sets(subject, said) or subject.satisfy(said), start
        )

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


def _flat(links: Sequence[Link]) -> str:
    """The statements with the connectives between them, whose precedence is the language's."""
    (_, first), *more = links
    rest = "".join(f" {connective} {operand(part.text)}" for connective, part in more)
    return operand(first.text) + rest if more else first.text


def is_free(bound: Declaration, formula: str) -> bool:
    """Whether the names occur in a formula that has no quantifier or large operator to bind them."""
    binders = ("forall", "exists", "⋃", "⋂", "\\bigc")
    return bound.occurs_in(formula) and not any(binder in formula for binder in binders)


def _about_sets(subject: Things, said: str) -> str:
    """A ⊆ B for "every element of A is in B", and A ∩ B = ∅ for "nothing is in both A and B"."""
    bound, both = subject.bound, [one.removeprefix("$1 in ") for one in split(said, " and ")]
    if bound and subject.join == "no" and not bound.said and len(both) == 2 and "$1" not in "".join(both):
        return f"{' ∩ '.join(map(bracketed, both))} = ∅"
    if not bound or subject.join not in ("forall", "any") or bound.conditions or not bound.ranges:
        return ""
    name, sign, among = bound.ranges[0].split(" ", 2)
    is_plain = said.startswith("$1 in ") and operand(said) == said and not mentions(said, name)
    return f"{among} ⊆ {said.removeprefix('$1 in ')}" if sign in MEMBERSHIP and is_plain else ""
