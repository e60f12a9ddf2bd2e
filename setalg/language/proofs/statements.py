"""From words and mathematics to one formula of the language: connectives and quantifiers."""

from __future__ import annotations

from collections.abc import Sequence

from setalg.kernel.logic import budget
from setalg.language.proofs.atoms import Atoms, Link, Statement, chain
from setalg.language.proofs.cursor import tentative
from setalg.language.proofs.templates import (
    NOTHING,
    Declaration,
    filled,
    joined,
    mentions,
    operand,
)


class Statements(Atoms):
    """Each reading gives the statement that comes next, or else None."""

    _declared: Declaration | None = None
    """The names whose "such that" is being read."""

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
        is_opened = self.token.word in ("either", "both", "neither") and not self.begins_statement()
        opener = is_opened and self.accept(self.token.word)
        if not (first := self._unit()):
            return None
        if opener == "neither":
            second = self._unit() if self.accept("nor") else None
            return second and self.made(f"not ({first.text}) and not ({second.text})", start)
        links, unbound = [("", first)], 0
        while not self.ended:
            # A quantifier reaches back to the one before it, as in "P for some a and Q for some b".
            reach = min(unbound, len(links) - 1)
            if bound := self._trailing(links[reach:]):
                links[reach:], unbound = [(links[reach][0], bound)], reach + 1
            elif link := self._further_unit() or self._listed_unit(_flat(links[reach:])):
                links.append(link)
            else:
                break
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
        budget.spend()
        readings = [self._comparison, self._predication, self._characterisation, self._whole]
        if self.token.kind == "word" or self.token.word == "a":
            worded = [self._negation, self._conditional, self._universal, self._existential]
            readings = [*worded, self._alternative, self._relative, *readings, self._sequence]
        unit = next(filter(None, (read() for read in readings)), None)
        if unit and (further := self._said_of_value(unit)):
            return Statement(joined("and", [unit.text, further.text]), self.since(start), (unit, further))
        if unit and self.take("is false"):
            return self.made(f"not ({unit.text})", start)
        self.take("holds")
        return unit

    @tentative
    def _said_of_value(self, equation: Statement) -> Statement | None:
        """The predicate in "y = f(x) is in B"."""
        start, subject = self.at, self.referents.subject
        is_equation = self.referents.relation in ("=", "==") and equation.text.lstrip("(").startswith(subject)
        has_verb = self.token.kind == "word" and (self.sees("auxiliary", "can not") or self._sees_verb())
        said = self.predicates() if is_equation and has_verb and not self.sees("concludes") else ""
        return self.made(filled(said, subject), start) if said not in ("", NOTHING) else None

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
        conclusion = self.statement() or (self.echo() if self.accept("so") else None)
        return conclusion and self.made(joined("implies", [hypothesis.text, conclusion.text]), start)

    @tentative
    def _universal(self) -> Statement | None:
        start = self.at
        if not self.take("forall"):
            return None
        bound = self._several_before_body() or self.declaration(several=False)
        body = self._body() if bound else None
        return (
            Statement(bound.forall(body.text), self.since(start), (body,), bound=bound)
            if bound and body
            else None
        )

    @tentative
    def _several_before_body(self) -> Declaration | None:
        """The names of "for all x ∈ A, y ∈ B, P". In "for all i ∈ I, x ∈ A_i" the last item is the body."""
        if not (bound := self.declaration()) or self.token.word == ":":
            return bound
        later = (one for one in bound.ranges if one.split()[0] != bound.names[0])
        is_over = self.ended or (
            self.foresee(lambda: self.accept(",") and self.sees("concludes")) and not self.sees("repeated")
        )
        return None if is_over or any(mentions(one, bound.letters[0]) for one in later) else bound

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
        is_denied = is_announced == "exists not" or self.token.word == "nothing"
        denial = "not " * bool(is_denied or (is_announced and self.accept("no")))
        bound = self.declaration() or (self.unnamed() if is_announced else None)
        is_product = self.tokens[start].word == "a" and self.tokens[start + 1].word in ("x", "o")
        if not bound or not (is_announced or (bound.ranges and not self.has_verb() and not is_product)):
            return None
        body = [said.text for said in iter(lambda: self._more_about(bound), None)]
        if not (body or bound.conditions or bound.occurs_in(self.since(start).text)) and bound.ranges:
            return self.made(f"{bound.ranges[0].partition(' in ')[2]} {'=' if denial else '!='} ∅", start)
        return self.made(denial + bound.exists(*body), start)

    def unnamed(self) -> Declaration | None:
        """The rest of "there is an element of A that is not in B"."""
        if self.accept("something", "anything", "nothing"):
            said = [one for one in (self.predicates(), self.relative_clause()) if one]
            return Declaration.of(self._named_afterwards() or [self.new_letter()], said) if said else None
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


def _flat(links: Sequence[Link]) -> str:
    """The statements with the connectives between them, whose precedence is the language's."""
    (_, first), *more = links
    rest = "".join(f" {connective} {operand(part.text)}" for connective, part in more)
    return operand(first.text) + rest if more else first.text


def is_free(bound: Declaration, formula: str) -> bool:
    """Whether the names occur in a formula that has no quantifier or large operator to bind them."""
    binders = ("forall", "exists", "⋃", "⋂", "\\bigc")
    return bound.occurs_in(formula) and not any(binder in formula for binder in binders)
