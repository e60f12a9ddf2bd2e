"""The part of the parser that reads quantifiers, before their body or after it."""

from __future__ import annotations

from abc import abstractmethod
from dataclasses import replace

from setalg.language.parsing.brackets import Level, Mode
from setalg.language.parsing.clauses import bound_by, clauses_of, sequence_range, values_of
from setalg.language.parsing.operands import Operands
from setalg.language.parsing.spellings import RELATIONS
from setalg.language.parsing.subjects import said_of
from setalg.language.parsing.tokens import Token
from setalg.language.syntax import Kind, Node, compared, declared_by, joined


class Quantifiers(Operands):
    """The grammar of quantifiers: their variables, their ranges and how far they reach."""

    @abstractmethod
    def level(self) -> int: ...

    @abstractmethod
    def comparison(self, first: Node) -> Node: ...

    @abstractmethod
    def property_words(self) -> list[Node]: ...

    @staticmethod
    @abstractmethod
    def describes(word: str) -> bool: ...

    def binder(self, whole_list: bool) -> tuple[Node, list[Node]]:
        """A quantifier's variables and their conditions. Without `whole_list` it ends at the first range."""
        start, outer = self.token.start, self.mode
        self.mode = Mode(outer.enclosed, bar_ends=True, tight=True)
        words, items = self.property_words(), list[Node]()
        while True:
            if whole_list and any(item.kind != "name" for item in items):
                items.append(self.further_item())
            elif self.token.kind == "name" and self.peek().kind in ("(", "\\", "|", "-", "name", "number"):
                described = self.describes(self.peek().text)
                items.append(self.expression(Level.NOT) if described else self.leaf("name", self.take()))
            else:
                items.append(self.binder_item(whole_list))
            names_go_on = items[-1].kind == "name" and self.peek().kind == "name"
            names_go_on &= self.peek(2).kind not in ("==", "+", "-", "*", "/", "%", "^", "!=", "≡")
            names_go_on &= not self.at_body_about(items)
            if not (self.token.kind == "," and (whole_list or names_go_on)):
                break
            self.take()
        if items[-1].kind == "name" and self.at_function_type() and self.take():
            items[-1] = compared(items[-1], "in", self.function_type())
        clauses = clauses_of(items, bare_names=True)
        if all("_" in clause.parts[0].text for clause in clauses if declared_by(clause)) and self.accept(
            "for"
        ):
            clauses = self.sequences(clauses)
        self.mode = outer
        variables = bound_by(clauses)
        if not variables:
            raise items[0].error("a quantifier needs a variable", "Write it as in `exists k in N : x = 2k`.")
        clauses = [clause for clause in clauses if clause.kind not in ("name", "tuple")]
        clauses += [said_of(variable, word) for variable in variables for word in words]
        return self.node("list", start, *variables), clauses

    def at_body_about(self, variables: list[Node]) -> bool:
        """Whether this comma is the last before the body, as in `forall x, x > 1 implies x > 0`."""
        if self.token.kind != "," or all(self.peek().text != one.text for one in variables):
            return False
        connectives = ("implies", "->", "iff", "and", "or")
        stops = (",", ".", "where", "exists", "forall", *connectives)
        marks = [token.kind for token in self.level_ahead() if token.kind in stops]
        return not marks[1:] or marks[1] in connectives

    def further_item(self) -> Node:
        """A later clause of a quantifier with a colon, which ends it, so that spaces mean nothing."""
        return self.within(self.mode._replace(tight=False), Level.IMPLIES)

    def function_type(self) -> Node:
        """`X -> Y`, the set of the functions."""
        source = self.expression(Level.COMPARE)
        if not self.accept("->"):
            raise self.unexpected("->", "Write it as in f : X -> Y.")
        return joined("functions", source, self.expression(Level.COMPARE))

    def sequences(self, clauses: list[Node]) -> list[Node]:
        """The clauses `A_n subset X`, each as the range of a sequence, with the `n in N` that comes next."""
        index = self.expression(Level.NOT)
        if not all(declared_by(clause) for clause in clauses):
            raise index.error("a sequence needs a range", "Write it as in A_n subset X for n in N.")
        ranges = (sequence_range(clause.parts[0], values_of(clause), index) for clause in clauses)
        return [compared(name, "in", over) for name, over in ranges]

    def binder_item(self, whole_list: bool) -> Node:
        if whole_list:
            return self.expression(Level.IMPLIES)
        parts, operators = [self.expression(Level.COMPARE)], []
        if self.token.kind == "is" or (self.token.kind == "name" and self.describes(self.token.text)):
            return self.comparison(parts[0])
        while self.level() == Level.COMPARE and self.token.kind in RELATIONS and "in" not in operators:
            operators.append(self.take().kind)
            parts.append(self.expression(Level.COMPARE))
        return joined("compare", *parts, operators=tuple(operators)) if operators else parts[0]

    def quantifier(self) -> Node:
        """`∃k ∈ ℤ : body`. A comma, a full stop, a bracket or nothing may stand for the colon."""
        opener, token = self.accept("("), self.take()
        kind: Kind = "forall" if token.kind in ("forall", "for-all") else "exists"
        if kind == "exists" and not opener and self.accept_uniqueness():
            found = self.quantified(token, kind)
            return replace(found, operators=("!",))
        if opener:
            variables, clauses = self.binder(whole_list=True)
            self.close(opener, ")")
            square = self.accept("[")
            body = self.enclosed(square, "]") if square else self.expression(Level.NOT)
            return self.node(
                kind, opener.start, variables, variables.derived("and", *clauses), body, text="closed"
            )
        return self.quantified(token, kind)

    def accept_uniqueness(self) -> bool:
        """Take the rest of `∃!`, `exists a unique` or `exists exactly one`, if it comes next."""
        for words in (["!"], ["unique"], ["a", "unique"], ["exactly", "one"]):
            if [self.peek(at).text for at in range(len(words))] == words:
                for _ in words:
                    self.take()
                return True
        return False

    def quantified(self, token: Token, kind: Kind) -> Node:
        """What follows the sign of a quantifier."""
        stops = (":", "exists", "forall", "for-all", "for-some")
        ahead = next((later.kind for later in self.level_ahead() if later.kind in stops), None)
        variables, clauses = self.binder(whole_list=ahead == ":")
        if self.token.kind in ("|", "∣") and self.peek().gap:
            self.take()
        self.accept("\\")
        separated = self.accept(":", ",", ".", ";", "where")
        # Without a separator the scope of `∃k (...)` ends at the bracket, as in logic books.
        first = (
            None
            if separated or self.token.kind not in ("(", "exists", "forall")
            else self.expression(Level.NOT)
        )
        restriction = variables.derived("and", *clauses)
        if first and (first.kind == "group" or first.text == "closed"):
            return self.node(kind, token.start, variables, restriction, first, text="closed")
        body = self.expression(left=first)
        is_restricted = kind == "forall" and separated and separated.text[:1].isalpha()
        if is_restricted and not self.mode.clauses and self.accept(",", ":"):
            restriction, body = variables.derived("and", *clauses, *clauses_of([body])), self.expression()
        if more := self.further_clauses(variables, kind):
            body = joined("and", *clauses_of([body, *more]))
        return self.node(kind, token.start, variables, restriction, body)

    def further_clauses(self, variables: Node, kind: str) -> list[Node]:
        """The clauses after a comma that still speak of a quantifier's variables, and so belong to it."""
        found: list[Node] = []
        while self.mode.clauses and self.token.kind in (",", "where"):
            ahead: list[Token] = []
            for later in self.level_ahead():
                if later.kind in ("exists", "forall", "for-all", "for-some"):
                    ahead = ahead[
                        : max(index for index, seen in enumerate(ahead) if seen.kind in (",", "where"))
                    ]
                    break
                ahead.append(later)
            spoken = any(later.kind == "name" and later.text in variables.free for later in ahead)
            if not spoken:
                break
            if kind == "forall":
                message = "it is not clear whether the clause after this comma restricts the variable"
                raise self.error(self.token, message, "Write it as in `forall k in N, k > 3 : ...`.")
            self.take()
            found.append(self.expression())
        return found

    def trailing_quantifier(self, body: Node) -> Node:
        """`body for some k in N`, and what follows it."""
        negated = self.accept("not")
        kind: Kind = "exists" if self.take().kind == "for-some" else "forall"
        variables, clauses = self.binder(whole_list=False)
        if kind == "exists" and not negated:
            _refuse_unclear_negation(body, variables)
        while self.token.kind in (",", "and") and self.peek().text in body.free and self.peek(2).kind == "in":
            self.take()
            clauses.append(self.expression(Level.AND))
        if self.accept(":", "where"):
            clauses += clauses_of([self.expression(Level.OR)])
        clauses += self.further_clauses(variables, "exists")
        connective = self.accept("and", "or")
        rest = self.expression() if connective else None
        if connective and rest and rest.free & variables.free:
            if connective.kind == "or":
                raise rest.error("this lies outside the quantifier", "Move the quantifier to the front.")
            clauses, rest = [*clauses, rest], None
        node = self.node(
            kind, body.start, variables, variables.derived("and", *clauses), body, text="trailing"
        )
        if body.text == "trailing" and body.kind != kind:
            message = "it is not clear which quantifier is the outer one, so this can be read in two ways"
            raise node.error(message, "Put them first: `∀x ∃y : ...` or `∃y ∀x : ...`.")
        node = node.derived("not", node) if negated else node
        return (
            joined("and" if connective.kind == "and" else "or", node, rest) if connective and rest else node
        )


def _refuse_unclear_negation(body: Node, variables: Node) -> None:
    """`not x = 2k for some k` may deny that there is such a k, or say that some k fails."""

    def has_variable(part: Node) -> bool:
        return any(variable in name for variable in variables.free for name in part.free)

    while body.kind in ("and", "or") and not any(map(has_variable, body.parts[:-1])):
        body = body.parts[-1]
    is_prefix = body.kind == "not" and body.start < body.parts[0].start and body.text != "~"
    if is_prefix and body.parts[0].kind != "group" and has_variable(body):
        said, some = body.parts[0].written, f"for some {variables.written}"
        raise joined("not", body, variables).ambiguous(f"`not ({said} {some})`", f"`(not {said}) {some}`")
