"""Tokens to a syntax tree, by precedence climbing. This module has the operators between operands."""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise

from setalg import limits
from setalg.errors import InputError
from setalg.language.parsing.brackets import DESCRIBED, Level
from setalg.language.parsing.clauses import clauses_of, refuse_shared_modulus
from setalg.language.parsing.quantifiers import Quantifiers
from setalg.language.parsing.spellings import GREEK_WORDS, NAMED_PROPERTIES, PROPERTIES, RELATIONS
from setalg.language.parsing.subjects import is_plural, said_of, statements_of, with_shared_subjects
from setalg.language.parsing.tokens import Token
from setalg.language.source import source_of
from setalg.language.syntax import CONDITIONS, Kind, Node, compared, joined, nearest, pattern

_LEVELS = {
    kind: level
    for level, kinds in {
        Level.TRAILING: ("for-some", "for-all", "forall"),
        Level.IFF: ("iff",),
        Level.IMPLIES: ("implies", "->", "⇐"),
        Level.OR: ("or",),
        Level.AND: ("and", "&"),
        Level.COMPARE: (*RELATIONS, "is"),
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
_FILLERS = {"a", "an", "perfect", "number", "numbers"}


def parse(text: str, source: str = "input") -> Node:
    """The syntax tree of one expression.

    >>> [part.kind for part in parse("2k + 1").parts]
    ['adjacent', 'number']
    """
    return Parser(source_of(text, source)).whole_text()


class Parser(Quantifiers):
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
            return _LEVELS[kind] if kind in RELATIONS or kind == "for-some" else 0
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
            if token.kind == "%" and not token.gap and self.token.gap and not self.at_number():
                _refuse_percentage(parts[-1])
            operators.append(token.kind if token.kind != "name" else "∩" if token.text == "n" else "∪")
            parts.append(self.expression(level))
        if level in (Level.AND, Level.OR):
            for before, last in pairwise(parts):
                refuse_shared_modulus(before, _CHAINS[level], last)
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
        if token.kind in ("△", "⇐") or right.text == "⇐":
            _refuse_unbracketed_implication(left, token, right)
        if token.kind == "⇐":
            return joined("implies", right, left, text="⇐")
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

    def at_number(self) -> bool:
        """Whether a numeral comes next, perhaps with a minus sign that clings to it."""
        is_signed = self.token.kind == "-" and not self.peek().gap
        return (self.peek() if is_signed else self.token).kind == "number"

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
            if self.token.kind not in RELATIONS:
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
        said = [said_of(subject, word) for word in words]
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
        word = self.node("name", start, text="_".join(GREEK_WORDS.get(word, word) for word in words))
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

    def descend(self) -> None:
        self.depth += 1
        if self.depth > limits.NESTING:
            raise self.too_deep()


def _refuse_percentage(amount: Node) -> None:
    """The sign of `10% - 3` clings to its number, and so may not be that of a remainder."""
    if amount.kind == "number":
        message = "% may mean per cent or a remainder, so this can be read in two ways"
        raise amount.error(message, f"Write {amount.text}/100, or put a space before the %.")


def _refuse_unbracketed_implication(left: Node, sign: Token, right: Node) -> None:
    """Books do not agree on whether `xor` or ⇐ binds more tightly than an implication."""
    if sign.kind != "iff" and any(side.kind in ("implies", "->") for side in (left, right)):
        whole = joined("and", left, right)
        raise whole.error(f"{whole.written} can be read in two ways", "Add brackets.")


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
