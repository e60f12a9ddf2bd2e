"""The part of the parser that reads operands: literals, calls, powers and adjacent factors."""

from __future__ import annotations

from abc import abstractmethod
from dataclasses import replace

from setalg.language.parsing.brackets import INSIDE, Brackets, Level, Mode
from setalg.language.parsing.spellings import BLACKBOARD, PROPERTIES
from setalg.language.parsing.tokens import Token
from setalg.language.syntax import CONDITIONS, Node, compared, joined, ungrouped

_ORDERS = ("<", "<=", ">", ">=")
_SYSTEMS = set("NZQRℕℤℚℝ")
_FACTORS = {"name", "(", "√", "frac", "binom", "⌊", "⌈", "𝟙", "∛"}
_ENCLOSING = {"⌊": ("⌋", "floor"), "⌈": ("⌉", "ceil"), "‖": ("‖", "norm")}
_INDEXED = {"⋃": "union", "∪": "union", "⋂": "intersection", "∩": "intersection"}
_CLOSING = ("end", ",", ":", ")", "}", "∪", "∩", "\\", "×")
"""After these, the star of `{0,1}*` cannot be a product."""
_VERBS = {
    False: {"starts": "starts", "begins": "starts", "ends": "ends", "matches": "matches"},
    True: {"start": "starts", "begin": "starts", "end": "ends", "match": "matches", "contain": "∋"},
}
"""The verbs on words, as they stand alone and after `does not`."""
_FUNCTIONS = ("f", "g", "h")
"""The names after which a square bracket holds a set, as in the image `f[A]`."""
_LIMITS = {"limsup": "limsup", "liminf": "liminf", "lim": "limit", "limit": "limit"}


def _is_function(node: Node) -> bool:
    """Whether the node is `f^-1` or `(g ∘ f)`, so that a bracket after it holds an argument."""
    if node.kind == "power":
        base, exponent = node.parts
        if base.text in _FUNCTIONS or _is_function(base):
            exponent = ungrouped(exponent)
        inverse = exponent.kind == "sign" and exponent.text == "-" and exponent.parts[0].text == "1"
        return inverse and (base.kind == "name" or _is_function(base))
    return node.kind == "group" and ("∘" in ungrouped(node).operators or ungrouped(node).text == "↦")


class Operands(Brackets):
    """The grammar below the binary operators."""

    @abstractmethod
    def described(self) -> Node | None: ...

    def operand(self) -> Node:
        token, kind = self.token, self.token.kind
        if kind == "number" and self.peek().kind in (",", "}", ")"):
            return self.leaf("number", self.take())
        if self.at_listed_word():
            return self.leaf("quoted", self.take())
        if kind in ("-", "+", "±"):
            self.take()
            return self.node("sign", token.start, self.expression(Level.PRODUCT), text=kind)
        if kind in ("not", "!"):
            self.take()
            return self.node("not", token.start, self.expression(Level.NOT), text=token.text)
        if kind in ("exists", "forall", "for-all", "for-some") or self.at_bracketed_quantifier():
            return self.quantifier()
        if kind == "if":
            return self.choice()
        if kind == "cases":
            return self.cases(self.take())
        if described := self.described():
            return described
        factors = [self.power()]
        while self.continues(factors):
            factors.append(self.power())
        return factors[0] if len(factors) == 1 else joined("adjacent", *factors)

    def at_bracketed_quantifier(self) -> bool:
        """Whether this is `(∃k ∈ ℕ)(x = 2k)`, where the first brackets hold no body."""
        if self.token.kind != "(" or self.peek().kind not in ("exists", "forall"):
            return False
        depth = 0
        for at, token in enumerate(self.tokens[self.at : self.at + 40]):
            depth += (token.kind in ("(", "[")) - (token.kind in (")", "]"))
            if not depth:
                after = self.peek(at + 1)
                return after.kind in ("(", "[", "name", "number") and after.gap != "\n"
        return False

    def at_listed_word(self) -> bool:
        """Whether a word of the language stands alone in a list, as in {true, false}, and so is a name."""
        token, before = self.token, self.tokens[self.at - 1].kind
        listed = before in ("{", ",") and self.peek().kind in ("}", ",") and self.mode.bar_ends
        return (
            listed and token.kind not in ("name", "∞", "∅") and token.text.isascii() and token.text.isalpha()
        )

    def continues(self, factors: list[Node]) -> bool:
        """Whether another factor follows with no operator, as in `2k` and `N x {0,1}`."""
        token, last = self.token, factors[-1]
        if token.gap == "\n" and not (self.mode.enclosed and token.text == "x" and last.kind != "number"):
            return False
        if last.kind == "name" and last.text == "x" and len(factors) > 1:
            before = factors[-2]
            if (
                before.kind != "number"
                and not before.text.islower()
                and token.kind in (*_FACTORS, "number", "{", "[", "]")
            ):
                return token.kind != "]" or before.kind in ("interval", "braces") or self.peek(2).kind == ","
        if self.mode.tight and (token.gap or last.text in _SYSTEMS or self.brackets_condition()):
            return token.text == "x" and (self.peek().kind in ("{", "[") or self.peek().text[:1].isupper())
        if token.kind == "name":
            return token.text not in PROPERTIES and not self.at_letter_operator() and not self.word_verb()
        if token.kind == "(":
            return self.peek().kind != "mod"
        return token.kind in _FACTORS or (token.kind == "|" and self.bar_opens())

    def word_verb(self) -> tuple[str, int] | None:
        """The relation and the number of tokens, if a verb such as `starts with` or `does not match` comes next.

        Anywhere else these words are names.
        """
        denied = self.token.text == "does" and self.peek().text == "not"
        start = 2 if denied else 0
        relation, after = _VERBS[denied].get(self.peek(start).text), self.peek(start + 1)
        if relation in ("starts", "ends"):
            return ("not " * denied + relation, start + 2) if after.text == "with" else None
        takes_pattern = bool(after.gap) and after.kind in ("quoted", "number", "(")
        return ("not " * denied + relation, start + 1) if relation and (denied or takes_pattern) else None

    def at_letter_operator(self) -> bool:
        """Whether this is the U of `A U B`, or the n of `A n B`."""
        if self.token.text == "n":
            before, after = self.tokens[self.at - 1], self.peek()
            sets = all(side.kind in "{}" or side.text[:1].isupper() for side in (before, after))
            return sets and self.token.gap == after.gap == " "
        starts_set = (
            self.peek().kind in ("{", "[", "(", "]", "name", "∅", "number") and self.peek().gap != "\n"
        )
        return starts_set and (
            self.token.text == "U"
            or (self.token.text == "u" and (self.peek().kind in "{[" or self.peek().text[:1].isupper()))
        )

    def power(self) -> Node:
        node, outer = self.primary(), self.depth
        while True:
            token = self.token
            if token.kind in ("'", "!") and not token.gap:
                self.take()
                if token.kind == "!" and node.text == "factorial" and node.end == token.start:
                    twice = self.node("call", node.start, node)
                    raise twice.ambiguous(f"({node.written})!", "the double factorial as a product")
                node = (
                    self.primed(node, token)
                    if token.kind == "'"
                    else self.node("call", node.start, node, text="factorial")
                )
            elif token.kind == "^" and self.take():
                node = self.raised(node, token)
            elif token.kind == "(" and not token.gap and _is_function(node):
                node = self.node("applied", node.start, node, *self.arguments())
            elif (
                _is_function(node) or (node.kind == "name" and node.text in _FUNCTIONS)
            ) and self.at_image():
                node = self.node("applied", node.start, node, self.enclosed(self.take(), "]"), text="[]")
            elif token.kind == "_" and node.kind == "braces" and len(node.parts) == 1:
                clauses = self.index_clauses()
                node = self.node("builder", node.start, *node.parts, *clauses)
            elif token.kind == "_" and self.take():
                node = self.lowered(node)
            elif (node.text in _SYSTEMS and node.kind == "name" and self.at_sign_of_system()) or (
                node.kind == "braces" and token.kind == "*" and not token.gap and self.peek().kind in _CLOSING
            ):
                node = self.node("part", node.start, node, text=self.take().kind)
            elif (
                node.text in BLACKBOARD.values()
                and token.kind in _ORDERS
                and not token.gap
                and self.peek().kind == "number"
            ):
                self.take()
                node = self.node("part", node.start, node, self.leaf("number", self.take()), text=token.kind)
            else:
                self.depth = outer
                return node
            self.descend()

    def at_image(self, offset: int = 0) -> bool:
        """Whether the bracket of `f[A]` opens here. The last one of `[0, h[` does not."""
        bracket, first = self.peek(offset), self.peek(offset + 1)
        if bracket.kind != "[" or bracket.gap or self.mode.interval or self.mode.tight:
            return False
        is_capital = first.kind == "name" and first.text[0].isupper() and not first.gap and first.text != "U"
        return is_capital or first.kind == "{" or first.text in _FUNCTIONS

    def at_sign_of_system(self) -> bool:
        """Whether this is the sign of `N+`, and not of `N+1`."""
        following = self.peek()
        if self.token.kind not in ("+", "*") or self.token.gap or following.kind == "number":
            return False
        if following.kind == "-" and (self.peek(2).gap or self.peek(2).kind == "{"):
            return True
        if following.kind in (*_FACTORS, "{", "-"):
            return (
                following.gap == "\n"
                or (bool(following.gap) and self.token.kind == "+")
                or following.text == "x"
            )
        return True

    def primed(self, node: Node, mark: Token) -> Node:
        if mark.text in ("\u0304", "\u0305") and node.text[:1].isupper():
            return replace(self.node("call", node.start, node, text="complement"), operators=("bar",))
        if node.kind == "name":
            return self.node("name", node.start, text=node.text + "'")
        return self.node("call", node.start, node, text="complement")

    def script_sign(self, *kinds: str) -> str | None:
        """The lone symbol of `^+` or `^{+}`."""
        if self.token.kind == "{" and self.peek().kind in kinds and self.peek(2).kind == "}":
            return [self.take() for _ in range(3)][1].kind
        operand_follows = self.peek().kind in (*_FACTORS, "number", "{") and not self.peek().gap
        return self.take().kind if self.token.kind in kinds and not operand_follows else None

    def raised(self, base: Node, caret: Token) -> Node:
        if (base.free or base.parts) and (sign := self.script_sign("+", "-", "*", "∁", "'")):
            if sign in "∁'":
                return self.node("call", base.start, base, text="complement")
            return self.node("part", base.start, base, text=sign)
        start = self.token.start
        if self.token.kind == "{" and self.peek().kind in _ORDERS:
            return self.lowered(base)
        sign_token = self.accept("-", "+")
        self.descend()
        braced = self.token.kind == "{"
        # In `(-1)^n (1 - 1/n)` the space ends the exponent.
        is_letter = self.token.kind == "name" and len(self.token.text) == 1
        ends = is_letter and self.peek().kind == "(" and self.peek().gap == " "
        ends |= base.text in _FUNCTIONS and bool(sign_token) and self.token.text == "1" and self.at_image(1)
        if braced and base.written == "2" and self.peek(2).kind == "," and len(self.peek(3).text) != 3:
            exponent = self.braces(self.take())  # The list of `2^{1, 2}`, but not the number of `2^{1,000}`.
        else:
            exponent = self.argument() if braced or ends else self.power()
        if sign_token:
            exponent = self.node("sign", start, exponent, text=sign_token.kind)
        node = self.node("power", base.start, base, exponent, text="spaced" if caret.gap else "")
        is_divided = self.token.kind == "/" and not self.token.gap and self.peek().kind == "number"
        if is_divided and not braced and exponent.kind == "number" and exponent.text == "1":
            rest = self.leaf("number", self.peek())
            raise joined("power", node, rest).ambiguous(
                f"{base.written}^(1/{rest.text})", f"({node.written})/{rest.text}"
            )
        if (
            not braced
            and not base.free
            and self.token.kind in ("name", "(")
            and not self.token.gap
            and self.token.text != "x"
        ):
            rest = self.power()
            raise joined("power", node, rest).ambiguous(
                f"({node.written})*{rest.written}", f"{base.written}^({exponent.written}*{rest.written})"
            )
        return node

    def lowered(self, base: Node) -> Node:
        """A subscript: part of a name as in `x_{1}`, an index as in `A_{n+1}`, or a bound as in `Z_{>0}`."""
        if sign := self.script_sign("+", "-"):
            return self.node("part", base.start, base, text="_" + sign)
        if self.token.kind == "{" and self.peek().kind in (*_ORDERS, "!="):
            opener, operator = self.take(), self.take().kind
            return self.node("part", base.start, base, self.enclosed(opener, "}"), text=operator)
        index = self.argument(whole=True)
        if (
            base.kind == "part"
            and base.text in ("+", "-")
            and base.parts[0].text in _SYSTEMS
            and index.text == "0"
        ):
            return self.node(
                "part", base.start, base.parts[0], index, text=">=" if base.text == "+" else "<="
            )
        if base.kind == "name" and index.kind in ("number", "name"):
            return self.called(self.node("name", base.start, text=f"{base.text}_{index.text}"))
        if base.kind == "name" and base.text == "Alg" and self.token.kind == "(":
            call = self.called(base)
            return replace(call, parts=(*call.parts, index))
        return self.node("index", base.start, base, index)

    @staticmethod
    def _opens_a_set(token: Token) -> bool:
        """Whether a set can start here, after `sup` or `inf`. A bare `inf` is infinity, as in `[0, inf[`."""
        spaced = token.gap == " " and (
            token.kind == "[" or (token.kind == "name" and token.text[0].isupper() and token.text != "U")
        )
        return token.kind in ("(", "{") or spaced

    def primary(self) -> Node:
        token, kind = self.token, self.token.kind
        if (
            kind in ("∞", "name")
            and (name := token.text.lstrip("\\")) in ("inf", "sup")
            and self._opens_a_set(self.peek())
        ):
            self.take()
            self.descend()
            return self.node("call", token.start, ungrouped(self.primary()), text=name)
        if token.text in ("inf", "sup", "min", "max") and self.peek().kind == "_":
            return self.extreme(self.take())
        if kind == "number":
            self.take()
            attached = token.text == "1" and not self.token.gap
            opens = self.token.kind in ("{", "_") or self.holds_condition()
            return self.indicator(token) if attached and opens else self.leaf("number", token)
        if kind == "name":
            self.take()
            if self.token.kind == "_" and (token.text in _LIMITS or token.text == "U"):
                return self.indexed(token, _LIMITS.get(token.text, "union"))
            if token.text == "sum" and self.token.kind in ("_", "^"):
                return self.indexed(token, "sum")
            if token.text in _LIMITS and self.token.kind == "name" and self.token.gap == " ":
                return self.limit_of_terms(token)
            if token.text in ("min", "max") and self.token.kind == "{":
                return self.node("call", token.start, self.braces(self.take()), text=token.text)
            if token.text == "lambda" and self.token.kind == "name":
                return self.anonymous(token)
            if (token.text == "I" and self.holds_condition()) or (
                token.text == "χ" and self.token.kind == "_"
            ):
                return self.indicator(token)
            return self.called(self.leaf("name", token))
        if kind in ("(", "[", "]", "⟨", "⟦") and not (
            kind == "]" and self.peek().kind in ("end", "}", ")", ",")
        ):
            return self.brackets(self.take())
        if kind == "{":
            return self.braces(self.take())
        if kind in ("quoted", "∞", "∅", "true", "false"):
            self.take()
            if kind in ("true", "false"):
                return self.leaf("truth", token, kind)
            return (
                self.leaf("braces", token, "")
                if kind == "∅"
                else self.leaf("∞" if kind == "∞" else "quoted", token)
            )
        if kind == "mod" and self.peek().kind == "(" and self.take():
            if len(parts := self.arguments()) != 2:
                raise self.error(token, "mod takes 2 arguments", "Write it as in mod(x, 3) or x % 3.")
            return self.node("mod", token.start, *(part.derived("group", part) for part in parts))
        if kind in _INDEXED:
            return self.indexed(self.take(), _INDEXED[kind])
        return self.marked()

    def marked(self) -> Node:
        """An operand that a mark introduces, such as `|x|`, `⌊x⌋`, `√2` or a fraction."""
        token, kind = self.token, self.token.kind
        if kind not in ("|", "∣", "𝟙", "frac", "binom", "√", "∛", "bar", "∁", "#", *_ENCLOSING):
            quote = f'If it is the name of a point, write "{token.text}".' if token.text.isalpha() else ""
            raise self.unexpected("a number, a name or a set", quote)
        self.take()
        self.descend()
        if kind in ("|", "∣", *_ENCLOSING):
            closer, name = _ENCLOSING.get(kind, (kind, "|"))
            grouped = self.token.text == "{" and token.text[0] == "\\"
            inner = self.argument() if grouped else self.within(Mode(enclosed=True, bar_ends=True))
            self.close(token, closer)
            order = [self.argument(whole=True)] if name == "norm" and self.accept("_") else []
            return self.node("call", token.start, inner, *order, text=name)
        if kind == "𝟙":
            return self.indicator(token)
        if kind in ("frac", "binom"):
            parts = self.argument(), self.argument()
            return self.node("fraction" if kind == "frac" else "call", token.start, *parts, text="binomial")
        if kind == "∛" or (kind == "√" and self.token.kind == "["):
            degree = self.leaf("number", token, "3") if kind == "∛" else self.enclosed(self.take(), "]")
            return self.node("root", token.start, self.argument(whole=True), degree)
        inner = self.argument(whole=True) if kind in ("√", "bar") else self.primary()
        node = self.node("call", token.start, inner, text={"√": "sqrt", "#": "size"}.get(kind, "complement"))
        node = replace(node, operators=("bar",)) if kind == "bar" else node
        if token.text == "√" and inner.kind != "group" and self.token.kind == "name" and not self.token.gap:
            rest = self.token.text
            raise joined("call", node, self.primary()).ambiguous(
                f"{node.written}*{rest}", f"√({inner.written}*{rest})"
            )
        return node

    def holds_condition(self) -> bool:
        """Whether a bracket opens an indicator here. The `[` of `[0, 1[` does not."""
        return not self.mode.interval if self.token.kind == "[" else self.brackets_condition()

    def anonymous(self, token: Token) -> Node:
        """`lambda x, y: x < y` is the set of the points at which it is true."""
        names = [self.leaf("name", self.take())]
        while self.token.kind == "," and self.peek().kind == "name":
            self.take()
            names.append(self.leaf("name", self.take()))
        self.close(token, ":")
        head = joined("tuple", *names, text="⟨⟩") if names[1:] else names[0]
        return self.node("builder", token.start, head, self.expression())

    def indicator(self, token: Token) -> Node:
        """`1[x >= 3]`, `𝟙{x >= 3}` or `1_A`."""
        if self.accept("_"):
            inner = self.argument(whole=True)
            if inner.kind == "braces" and len(inner.parts) == 1 and inner.parts[0].kind in CONDITIONS:
                (inner,) = inner.parts
        elif opener := self.accept("[", "{", "("):
            inner = self.enclosed(opener, {"[": "]", "{": "}", "(": ")"}[opener.kind])
        else:
            raise self.unexpected("a condition in brackets", "Write an indicator as 1[x >= 3].")
        return self.node("indicator", token.start, inner)

    def called(self, name: Node) -> Node:
        """A call, if arguments follow the name. Whether `a(x+1)` is a product is settled by what `a` is."""
        token = self.token
        if token.kind != "(" or token.gap == "\n" or name.text == "x" or self.peek().kind == "mod":
            return name
        if self.mode.tight and (name.text in _SYSTEMS or self.brackets_condition()):
            return name
        return self.node("call", name.start, *self.arguments(), text=name.text)

    def indexed(self, token: Token, name: str) -> Node:
        """`union(H)`, `⋃_{n=1}^∞ {2n}` or `limsup_{n → ∞} A(n)`, each as a call on a class."""
        self.descend()
        if self.token.kind not in ("_", "^"):
            parts = self.arguments() if self.token.kind == "(" else [self.power()]
            return self.node("call", token.start, *parts, text=name)
        clauses = self.index_clauses(tends=name in _LIMITS.values())
        body = self.expression(Level.SUM if name == "sum" else Level.SETS)
        return self.node(
            "call", token.start, self.node("builder", token.start, body, *clauses, text="class"), text=name
        )

    def extreme(self, token: Token) -> Node:
        """`sup_{x ∈ A} f(x)`, which is that of the set of the values."""
        self.descend()
        clauses = self.index_clauses()
        body = self.expression(Level.SUM)
        if self.token.kind in ("+", "-"):
            raise self.error(self.token, f"it is not clear how far {token.text} reaches", "Add brackets.")
        return self.node(
            "call",
            token.start,
            self.node("builder", token.start, body, *clauses, text="terms"),
            text=token.text,
        )

    def limit_of_terms(self, token: Token) -> Node:
        """`limsup A_n`, which runs over the subscript, or `limsup H`."""
        self.descend()
        body = self.power()
        if body.kind == "name" and (index := body.text.rpartition("_")[2]) != body.text and index.isalpha():
            positive = body.derived("part", body.derived("name", text="ℕ"), text="+")
            clause = compared(body.derived("name", text=index), "in", positive)
            body = body.derived("builder", body, clause, text="class")
        return self.node("call", token.start, body, text=_LIMITS[token.text])

    def cases(self, opener: Token) -> Node:
        """LaTeX's `cases`, as a chain of `if`. Without "otherwise", the last choice has no `else` part."""
        self.descend()
        value = self.within(INSIDE)
        self.accept(",")
        self.close(opener, "column")
        otherwise = self.token.text in ("otherwise", "else") and self.take()
        self.accept("if", "for")
        test = [] if otherwise else [self.within(INSIDE)]
        self.accept(",", ".")
        if self.accept(";") and self.token.kind != "end-cases" and test:
            return self.node("if", opener.start, *test, value, self.cases(opener), text="cases")
        self.close(opener, "end-cases")
        return self.node("if", opener.start, *test, value, text="cases") if test else value

    def choice(self) -> Node:
        start = self.take().start
        mode = self.mode._replace(enclosed=True)
        test = self.within(mode)
        self.accept(",")
        if not self.accept("then"):
            raise self.unexpected("then", "Write it as `if x in A then 1 else 0`.")
        yes = self.within(mode)
        if self.token.kind != "else" and ungrouped(yes).kind in CONDITIONS:
            whole = self.node("implies", start, test, yes, text="if")
            if yes.kind in ("and", "or") and (last := yes.parts[-1]).kind == "implies" and last.text == "if":
                first = joined(yes.kind, *yes.parts[:-1]).written
                raise whole.ambiguous(
                    f"(if {test.written} then {first}) {yes.kind} ({last.written})",
                    f"if {test.written} then ({yes.written})",
                )
            return whole
        if not self.accept("else"):
            raise self.unexpected("else", "Write it as `if x in A then 1 else 0`.")
        return self.node("if", start, test, yes, self.expression())
