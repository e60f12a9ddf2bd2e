"""Tokens to a syntax tree, by precedence climbing. This module has the operators between operands."""

from __future__ import annotations

from dataclasses import replace

from setalg import limits
from setalg.errors import InputError
from setalg.language.parsing.brackets import DESCRIBED, Level, Mode
from setalg.language.parsing.clauses import bound_by, clauses_of, sequence_range, values_of
from setalg.language.parsing.operands import Operands
from setalg.language.parsing.spellings import GREEK, NAMED_PROPERTIES, PROPERTIES, SYSTEMS
from setalg.language.parsing.subjects import is_plural, statements_of, with_shared_subjects
from setalg.language.parsing.tokens import Token
from setalg.language.source import source_of
from setalg.language.syntax import CONDITIONS, Kind, Node, compared, declared_by, joined, nearest, pattern

_RELATIONS = {
    *("==", "!=", "<", "<=", ">", ">=", "≡", "in", "∋", "⊆", "⊊", "⊂", "⊇", "⊋", "⊃"),
    *("|", "∣", "divides", "multiple-of", "power-of"),
}
_LEVELS = {
    kind: level
    for level, kinds in {
        Level.TRAILING: ("for-some", "for-all", "forall"),
        Level.IFF: ("iff",),
        Level.IMPLIES: ("implies", "->"),
        Level.OR: ("or",),
        Level.AND: ("and", "&"),
        Level.COMPARE: (*_RELATIONS, "is"),
        Level.SETS: ("∪", "∩", "\\", "△"),
        Level.RANGE: ("..",),
        Level.MOD: ("mod",),
        Level.SUM: ("+", "-"),
        Level.PRODUCT: ("*", "/", "//", "%", "×", "∘"),
    }.items()
    for kind in kinds
}
_CHAINS: dict[int, Kind] = {
    Level.OR: "or",
    Level.AND: "and",
    Level.SETS: "sets",
    Level.SUM: "sum",
    Level.PRODUCT: "product",
}
_BINARY: dict[str, Kind] = {"..": "range", "mod": "mod", "iff": "iff", "implies": "implies", "->": "->"}
_SPELLED = {letter: word for word, letter in reversed(GREEK.items()) if not letter.isascii()}
_FILLERS = {"a", "an", "perfect", "number", "numbers"}


def parse(text: str, source: str = "input") -> Node:
    """The syntax tree of one expression.

    >>> [part.kind for part in parse("2k + 1").parts]
    ['adjacent', 'number']
    """
    return Parser(source_of(text, source)).whole_text()


class Parser(Operands):
    """The whole grammar of expressions."""

    def whole_text(self) -> Node:
        """The one expression that the rest of the text holds."""
        if self.token.kind == "end":
            raise self.error(self.token, "there is nothing to read", "The empty set is written {}.")
        node = self.sentence()
        self.accept(".", ";")
        if self.token.kind != "end":
            raise self.stray()
        return node

    def sentence(self) -> Node:
        """An expression, which may begin with a list, as `A, B ⊆ C, C ⊆ D implies ...` does."""
        items, comma = [self.expression()], self.token
        if comma.kind != "," or items[0].kind in ("implies", "->", "iff", "forall", "exists"):
            return items[0]
        error = self.stray()
        while self.accept(","):
            if self.token.kind == "end" or (self.token.kind == "number" and not self.token.gap):
                raise error
            items.append(self.expression(Level.IMPLIES))
        if items[-1].kind not in CONDITIONS:
            raise error
        return self.expression(left=joined("and", *statements_of(items)))

    def stray(self) -> InputError:
        """The error for a token that follows a complete expression."""
        token = self.token
        if token.kind in (")", "]", "}"):
            return self.error(
                token, f"this {token.kind} closes nothing", "Remove it, or add its opening bracket."
            )
        hint = "Is an operator missing?"
        if token.kind in (",", ":", "for", "where"):
            hint = "Put braces around a list or a builder, as in {1, 2} or { {1..n} : n >= 1 }."
        return self.unexpected("the end of the expression", hint)

    def expression(self, floor: int = 0, left: Node | None = None) -> Node:
        """An expression whose operators bind tighter than `floor`. `left` is its start, if that is read."""
        outer = self.depth
        self.descend()
        mode, left = self.mode, left or self.operand()
        while (level := self.level()) > floor:
            if level in _CHAINS:
                left = self.chain(left, level)
            elif level == Level.COMPARE:
                self.mode = mode._replace(compared=True)
                left = self.comparison(left)
            elif level == Level.TRAILING:
                left = self.trailing_quantifier(left)
            else:
                left = self.binary(left, level)
            if self.level() > floor:
                self.descend()
        self.mode, self.depth = mode, outer
        return left

    def level(self) -> int:
        """How tightly the coming operator binds; 0 if none comes."""
        token, kind = self.token, self.token.kind
        if kind == "name":
            if token.gap == "\n" and not self.mode.enclosed:
                return 0
            if token.text in PROPERTIES or self.word_verb():
                return Level.COMPARE
            return Level.SETS if self.at_letter_operator() else 0
        if kind == "not" and self.peek().text in PROPERTIES:
            return Level.COMPARE
        if kind == "not":
            kind = self.peek().kind
            return _LEVELS[kind] if kind in _RELATIONS or kind == "for-some" else 0
        if (
            token.text == "\\"
            and self.mode.tight
            and (self.brackets_condition(1) or self.peek().text.islower())
        ):
            return 0
        if kind == "△" and self.mode.compared and self.condition_follows():
            return Level.IFF
        if kind in ("|", "∣") and self.mode.bar_ends:
            return 0
        if kind in ("+", "-", "|") and token.gap == "\n" and not self.mode.enclosed:
            return 0
        return _LEVELS.get(kind, 0)

    def chain(self, first: Node, level: int) -> Node:
        parts, operators = [first], []
        while self.level() == level:
            token = self.take()
            operators.append(token.kind if token.kind != "name" else "∩" if token.text == "n" else "∪")
            parts.append(self.expression(level))
        if level == Level.AND and any(map(is_plural, parts[1:])):
            parts = with_shared_subjects(parts)
            operators = ["and"] * (len(parts) - 1)
        return joined(_CHAINS[level], *parts, operators=tuple(operators)) if operators else parts[0]

    def binary(self, left: Node, level: int) -> Node:
        token = self.take()
        if token.kind == ".." and self.token.kind in ("}", ",", "]", ")"):
            return self.node(
                "range",
                left.start,
                left,
                self.leaf("∞", token),
                text="open .." if token.text == ".." else "...",
            )
        right = self.expression(level - 1 if level == Level.IMPLIES else level)
        if token.kind == "△":
            return joined("not", joined("iff", left, right), text="xor")
        if token.kind in ("iff", "implies"):
            _refuse_chain(left, token, right)
        maps = token.text in ("↦", "|->", "\\mapsto")
        if maps and right.kind == "call" and right.text in ("sign", "sgn"):
            right = compared(right, "==", right.derived("number", text="1"))
        if (
            token.kind == "->"
            and pattern(left)
            and ((maps and right.kind in CONDITIONS) or right.kind == "indicator")
        ):
            return joined("builder", left, right)
        return joined(_BINARY[token.kind], left, right, text="↦" if maps else token.text)

    def comparison(self, first: Node) -> Node:
        parts = [first]
        operators: list[str] = []
        modulus: Node | None = None
        while self.level() == Level.COMPARE:
            if found := self.word_verb():
                operators.append(found[0])
                for _ in range(found[1]):
                    self.take()
                if found[0].endswith("matches") and self.token.kind != "quoted":
                    raise self.unexpected(
                        "a regular expression in quotation marks", 'Write it as in x matches "0*1".'
                    )
                parts.append(self.expression(Level.COMPARE))
                continue
            verb = self.accept("is")
            negated = self.accept("not")
            if self.token.kind not in _RELATIONS:
                said = self.properties(parts[-1])
                if verb and verb.text == "are" and said.kind in ("is", "property"):
                    said = replace(said, operators=("are",))
                said = said.derived("not", said) if negated else self.more_properties(said, parts[-1])
                return (
                    joined("and", joined("compare", *parts, operators=tuple(operators)), said)
                    if operators
                    else said
                )
            sign = self.take()
            kind = sign.kind
            if sign.text == "!=" and not sign.gap and first.kind == "number" == self.token.kind:
                whole = joined("compare", first, self.leaf("number", self.token))
                raise whole.ambiguous(
                    f"{first.text}! = {self.token.text}", f"{first.text} ≠ {self.token.text}"
                )
            if kind == "≡" and self.accept("_"):
                modulus = self.argument(whole=True)
            operators.append(("not " if negated else "") + ("divides" if kind == "∣" else kind))
            parts.append(self.expression(Level.COMPARE))
        _refuse_equation_in_residues(parts, operators)
        modulus = modulus or self.modulus()
        if modulus is None and operators[-1].endswith("≡") and parts[-1].kind == "mod":
            parts[-1], modulus = parts[-1].parts
        if modulus is None:
            return _with_both_signs(joined("compare", *parts, operators=tuple(operators)))
        node = replace(self.node("congruent", first.start, *parts, modulus), operators=tuple(operators))
        if not {"==", "!=", "≡", "not ≡", "not =="}.issuperset(operators):
            raise node.error("a modulus belongs to a congruence", "Write it as in x ≡ 1 (mod 3).")
        return _with_both_signs(node)

    def modulus(self) -> Node | None:
        if self.accept("pmod"):
            return self.argument(whole=True)
        if self.token.kind == "(" and self.peek().kind == "mod":
            opener, _ = self.take(), self.take()
            return self.enclosed(opener, ")")
        return None

    def property_words(self) -> list[Node]:
        """The words of `an odd natural number`, each as a node, without the fillers."""
        words: list[Node] = []
        while self.token.kind == "name" and (self.token.gap != "\n" or self.mode.enclosed):
            word = self.token.text
            if (singular := word.removesuffix("s")) in PROPERTIES:
                words.append(self.leaf("name", self.take(), singular))
            elif word in ("number", "numbers") or (word in _FILLERS and self.describes(self.peek().text)):
                self.take()
            else:
                break
        return words

    @staticmethod
    def describes(word: str) -> bool:
        return word.removesuffix("s") in PROPERTIES or word == "perfect"

    def described(self) -> Node | None:
        """`odd numbers`, `the positive integers`, `multiples of 3` or `powers of 2`, if that comes next."""
        start, article = self.token.start, int(self.token.text == "the")
        first = self.peek(article)
        related = first.kind in ("multiple-of", "power-of")
        count = next(at for at in range(article, 9) if at == 8 or not self.describes(self.peek(at).text))
        plural = count > article + 1 and self.peek(count - 1).text.endswith("s")
        if not (related or plural or (count > article and self.peek(count).text == "numbers")):
            return None
        for _ in range(article):
            self.take()
        subject, self.token = self.leaf("name", first, "@"), self.token._replace(gap=" ")
        if related:
            clauses = [compared(subject, self.take().kind, self.expression(Level.SETS))]
        else:
            clauses = clauses_of([self.properties(subject)])
        return self.node("builder", start, subject, *clauses, text=DESCRIBED)

    def properties(self, subject: Node) -> Node:
        if self.token.text == "between":
            x = subject.written
            raise self.error(
                self.token, "between can be read in two ways", f"Write a <= {x} <= b or a < {x} < b."
            )
        words = self.property_words()
        if not words and self.token.kind == "name":
            return self.named_property(subject)
        if not words:
            hint = nearest(self.token.text, PROPERTIES) or "For equality write =."
            raise self.unexpected("a property such as even, prime or finite", hint)
        said = [_said(subject, word) for word in words]
        return said[0] if len(said) == 1 else joined("and", *said, text="is")

    def named_property(self, subject: Node) -> Node:
        """The rest of `F is a sigma-algebra on X`, which is said by a definition such as `sigma_algebra`."""
        if self.token.text in ("a", "an") and self.peek().kind == "name":
            self.take()
        start, words = self.token.start, [self.take().text]
        while self.token.gap != "\n" and self.token.text not in ("of", "on", "by"):
            if self.token.kind == "-" and not self.token.gap and self.peek().kind == "name":
                self.take()
            elif self.token.kind != "name":
                break
            words.append(self.take().text)
        word = self.node("name", start, text="_".join(_SPELLED.get(word, word) for word in words))
        prepositions = ("of", "on", "in") if words == ["dense"] else ("of", "on")
        related = self.token.text in prepositions and self.token.gap != "\n" and self.take()
        objects = [self.expression(Level.COMPARE)] if related else []
        return joined("property", word, subject, *objects, text="of" if related else "")

    def more_properties(self, said: Node, subject: Node) -> Node:
        """The rest of `x is even and positive`."""
        connective: Kind = "and" if self.token.kind == "and" else "or"
        parts = [said]
        while self.token.kind == connective and (
            self.describes(self.peek().text) or self.peek().text in NAMED_PROPERTIES
        ):
            if self.peek(2).kind == "(":
                break
            self.take()
            parts.append(self.properties(subject))
        return joined(connective, *parts) if parts[1:] else said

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
        clauses += [_said(variable, word) for variable in variables for word in words]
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
        while self.level() == Level.COMPARE and self.token.kind in _RELATIONS and "in" not in operators:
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
        node = node.derived("not", node) if negated else node
        return (
            joined("and" if connective.kind == "and" else "or", node, rest) if connective and rest else node
        )

    def descend(self) -> None:
        self.depth += 1
        if self.depth > limits.NESTING:
            raise self.too_deep()


def _refuse_chain(left: Node, sign: Token, right: Node) -> None:
    """In `p ⇔ q ⇔ r` a mathematician asserts each link, and a logician nests them."""
    if sign.kind == "iff" == left.kind:
        first, middle, last = *left.parts, right
    elif sign.kind == "implies" == right.kind and right.text != "if":
        first, middle, last = left, *right.parts
    else:
        return
    p, q, r, to = first.written, middle.written, last.written, sign.text
    raise joined("and", left, right).ambiguous(
        f"({p} {to} {q}) and ({q} {to} {r})", f"{p} {to} ({q} {to} {r})"
    )


def _refuse_equation_in_residues(parts: list[Node], operators: list[str]) -> None:
    """`2 + 2 = 1 in Z_3` may be a congruence, or an equation followed by a membership."""
    system, _, modulus = parts[-1].text.partition("_")
    if operators[-2:] in (["==", "in"], ["!=", "in"]) and system in ("Z", "ℤ") and modulus:
        a, b, equal = parts[-3].written, parts[-2].written, operators[-2] == "=="
        raise joined("compare", *parts[-3:]).ambiguous(
            f"{a} {'≡' if equal else '≢'} {b} (mod {modulus})",
            f"`{a} {'=' if equal else '≠'} {b} and {b} in {parts[-1].written}`",
        )


def _with_both_signs(node: Node) -> Node:
    """`x = ±1` and `x ≡ ±1 (mod 4)`, as two cases."""
    left, right, *modulus = node.parts
    if node.operators not in (("==",), ("≡",), ("!=",)) or (right.kind, right.text) != ("sign", "±"):
        return node
    cases = (replace(node, parts=(left, replace(right, text=sign), *modulus)) for sign in "+-")
    return node.derived("and" if node.operators == ("!=",) else "or", *cases)


def _said(subject: Node, word: Node) -> Node:
    if word.text in SYSTEMS:
        return compared(subject, "in", word.derived("name", text=SYSTEMS[word.text]))
    return replace(joined("is", subject, word, text=word.text), parts=(subject,))
