"""Readings as text or LaTeX. Every range is shown, and the text reads back as the same tree."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from itertools import groupby
from typing import TypeAlias

from setalg.kernel.reading.nodes import (
    TRUE,
    Apply,
    Bind,
    Binder,
    Carrier,
    Computed,
    Definition,
    Expression,
    Given,
    Letter,
    Named,
    Numeral,
    Reading,
    Variable,
    Word,
    is_of_prelude,
)
from setalg.kernel.reading.operators import CLOSURE_PROPERTIES, Op
from setalg.kernel.reading.traversal import conjuncts, free_variables
from setalg.kernel.reading.types import TRUTH, NumberType, SetType, coordinates, is_class
from setalg.kernel.records import record
from setalg.language.printing import show
from setalg.language.printing.terms import TermWriter, digits

Level = IntEnum("Level", "BINDER IFF IMPLIES OR AND NOT COMPARE SETS SUM PRODUCT SIGN POWER ATOM")
"""How tightly a form binds, from the loosest to the tightest."""
Written: TypeAlias = tuple[str, Level]

_INFINITY = Apply(Op.INFINITY)
_BELOW_ALL = Apply(Op.NEGATE, (_INFINITY,))
_CONSTANTS = {
    Op.INFINITY: "∞",
    Op.NATURALS: "ℕ",
    Op.INTEGERS: "ℤ",
    Op.RATIONALS: "ℚ",
    Op.REALS: "ℝ",
    Op.PI: "π",
}
_RELATIONS = {
    Op.EQUAL: "=",
    Op.LESS: "<",
    Op.AT_MOST: "≤",
    Op.IN: "∈",
    Op.SUBSET: "⊆",
    Op.PROPER_SUBSET: "⊊",
    Op.PRECEDES: "≤",
}
_DENIED = {Op.EQUAL: "≠", Op.IN: "∉", Op.SUBSET: "⊈"}
_PROPERTIES = {
    **{op: op.value for op in (Op.EVEN, Op.ODD, Op.PRIME, Op.COMPOSITE, Op.FINITE, Op.COUNTABLE)},
    **{op: op.replace("_", " ") for op in CLOSURE_PROPERTIES},
    Op.SQUARE: "a square",
}
_OPPOSITES = {Op.FINITE: "infinite", Op.COUNTABLE: "uncountable"}
_VERBS = {
    Op.DIVIDES: "divides",
    Op.PREFIX: "is a prefix of",
    Op.SUFFIX: "is a suffix of",
    Op.SUBWORD: "is a substring of",
    Op.MATCHES: "matches",
}
_CONNECTIVES = {Op.AND: Level.AND, Op.OR: Level.OR, Op.IMPLIES: Level.IMPLIES, Op.IFF: Level.IFF}
_BOOLEAN = {Op.UNION: " ∪ ", Op.INTERSECTION: " ∩ ", Op.DIFFERENCE: " \\ ", Op.SYMMETRIC_DIFFERENCE: " △ "}
_INTERVALS = {Op.CLOSED: "[§, §]", Op.OPEN: "(§, §)", Op.LEFT_OPEN: "(§, §]", Op.RIGHT_OPEN: "[§, §)"}
_INDEXED = {
    Op.BIG_UNION: ("⋃", r"\bigcup"),
    Op.BIG_INTERSECTION: ("⋂", r"\bigcap"),
    Op.LIMSUP: ("limsup", r"\limsup"),
    Op.LIMINF: ("liminf", r"\liminf"),
}
_CALLED = {
    Op.BIG_UNION: "union",
    Op.BIG_INTERSECTION: "intersection",
    Op.ALGEBRA: "Alg",
    Op.LEAST: "min",
    Op.GREATEST: "max",
    Op.SOURCE: "dom",
    Op.TARGET: "codomain",
    Op.BRANCH: "tree",
    Op.LENGTH: "size",
}
_WITH_WHOLE = (Op.BIG_INTERSECTION, Op.ALGEBRA, Op.SIGMA, Op.CLOS, Op.DYNKIN, Op.MONOTONE)
_ADJECTIVE = re.compile(r"(ive|ed|ble|ic|ous|nt|open|dense|compact|convex|null)$|^closed_|^bounded_|^finite$")


def show_expression(node: Expression, latex: bool = False, *, dimension: int | None = None) -> str:
    r"""An expression in the language. `dimension` is X's, which says whether `(a, b)` reads as a pair.

    >>> from setalg.language.scope import Scope
    >>> print(show_expression(Scope().reading("2Z + 1").expression))
    {2k + 1 : k ∈ ℤ}
    """
    return _Writer(latex, dimension=dimension).loose(node)


def show_reading(reading: Reading, latex: bool = False) -> str:
    """The expression of a reading. `show_declarations` and `show_definition` give what it depends on."""
    return _writer_for(reading, latex).loose(reading.expression)


def show_declarations(reading: Reading, latex: bool = False) -> list[str]:
    """The `let` and `assume` lines of a reading."""
    writer = _writer_for(reading, latex)
    lines = []
    if names := [writer.variable(carrier.name) for carrier in reading.carriers]:
        lines.append(
            writer.words("let ") + ", ".join(names) + writer.words(" be sets" if names[1:] else " be a set")
        )
    for over, same in groupby(reading.declared, lambda one: one.over):
        lines.append(
            writer.words("let ") + writer.declaration([v for one in same for v in one.variables], over)
        )
    return lines + [writer.words("assume ") + writer.loose(one) for one in reading.assumptions]


def show_definition(definition: Definition, reading: Reading, latex: bool = False) -> str:
    """One of a reading's definitions, as `name = ...` or `name(parameters) = ...`."""
    writer = _writer_for(reading, latex)
    head = writer.applied(writer.variable(definition.key.partition("(")[0]), definition.parameters)
    return f"{head} = {writer.loose(definition.body)}"


def _writer_for(reading: Reading, latex: bool) -> _Writer:
    of = reading.domain.type if reading.domain else None
    dimension = len(coordinates(of.element)) if isinstance(of, SetType) else None
    names = [*reading.defined, *(variable.name for one in reading.declared for variable in one.variables)]
    return _Writer(latex, taken=frozenset(names), dimension=dimension)


def _is_whole(node: Expression) -> bool:
    """Whether it is X or an arbitrary set, which goes without saying as the set around others."""
    return isinstance(node, Carrier) or (isinstance(node, Named) and node.key in ("X", "Ω", "Omega"))


@record
class _Writer(TermWriter):
    dimension: int | None = None

    def at(self, node: Expression, least: Level) -> str:
        """The node, in brackets if it binds less tightly than `least`."""
        text, level = self.written(node)
        return text if level >= least else f"({text})"

    def above(self, node: Expression, level: Level) -> str:
        return self.at(node, Level(level + 1))

    def loose(self, node: Expression, least: Level = Level.BINDER) -> str:
        """The node in a place that takes a pair as well as a set, so that an open interval must tell."""
        if isinstance(node, Apply) and node.op is Op.OPEN and self.dimension in (None, 2):
            return self.fill("]§, §[", *(self.at(end, Level.SUM) for end in node.arguments))
        return self.at(node, least)

    def applied(self, function: str, arguments: Iterable[Expression]) -> str:
        listed = ", ".join(self.loose(argument, Level.IFF) for argument in arguments)
        return f"{function}({listed})" if listed else function

    def written(self, node: Expression) -> Written:
        match node:
            case Numeral(value):
                return self._numeral(value.numerator, value.denominator)
            case Letter(name):
                return self.label(name), Level.ATOM
            case Word(text):
                return self.words('"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'), Level.ATOM
            case Variable(name) | Carrier(name):
                return self.variable(name), Level.ATOM
            case Given(value):
                text = show(value, self.latex)
                is_closed = re.fullmatch(r"\w+|\\?\{[^∪\\×+]*\}", text)
                return text, Level.ATOM if is_closed else Level.SETS
            case Named():
                return self._named(node)
            case Computed(function, arguments):
                return self.applied(self.call(function), arguments), Level.ATOM
            case Bind():
                return self._bound(node)
        forms = (self._condition, self._number, self._set, self._function)
        return next(filter(None, (form(node) for form in forms)), None) or (self._called(node), Level.ATOM)

    def _called(self, node: Apply) -> str:
        arguments = node.arguments[:1] + node.arguments[2:] if node.op in _WITH_WHOLE else node.arguments
        power_set = r"\mathcal{P}" if self.latex else "P"
        signs = {Op.SIGMA: self.fill("σ"), Op.POWER_SET: self.fill("℘") if "P" in self.taken else power_set}
        return self.applied(signs.get(node.op) or self.call(_CALLED.get(node.op, node.op)), arguments)

    def _numeral(self, top: int, bottom: int) -> Written:
        sign, size = "-" * (top < 0), digits(abs(top))
        if bottom == 1:
            return sign + size, Level.SIGN if sign else Level.ATOM
        return sign + (
            rf"\frac{{{size}}}{{{digits(bottom)}}}" if self.latex else f"{size}/{digits(bottom)}"
        ), Level.PRODUCT

    def _named(self, node: Named) -> Written:
        """A definition by its name. A word of the prelude is said as it is in prose."""
        is_word, takes_whole = is_of_prelude(node.key), node.key.endswith(".X")
        subjects = node.arguments[:-1] if takes_whole else node.arguments
        around = [one for one in node.arguments[len(subjects) :] if not _is_whole(one)]
        is_adjective = bool(_ADJECTIVE.search(node.name))
        if not is_word or node.type != TRUTH or (len(subjects) > 1 and not is_adjective):
            name = self.call(node.name) if is_word else self.variable(node.name)
            return self.applied(name, (*subjects, *around)), Level.ATOM
        said = re.sub(r"^(sigma|pi|lambda)_", r"\1-", node.name).replace("_", " ")
        article = "" if is_adjective else "an " if said[0] in "aeiou" else "a "
        text = self.words(" and ").join(self.loose(one, Level.SETS) for one in subjects)
        text += self.words(f" {'are' if subjects[1:] else 'is'} {article}{said}{' on ' * len(around)}")
        return text + "".join(self.at(one, Level.SETS) for one in around), Level.OR if subjects[
            1:
        ] else Level.COMPARE

    def _condition(self, node: Apply) -> Written | None:
        op, parts = node.op, node.arguments
        if op in (Op.TRUE, Op.FALSE):
            return self.words(op), Level.ATOM
        if op in _CONNECTIVES:
            sign = (
                {Op.IMPLIES: r" \Rightarrow ", Op.IFF: r" \Leftrightarrow "}.get(op) if self.latex else None
            )
            # `and` inside `or` gets brackets too, which the reader's eye needs more than the parser does.
            texts = (
                self._chained(parts)
                if op is Op.AND
                else [self.at(one, Level.NOT if op is Op.OR else Level.OR) for one in parts]
            )
            return (sign or self.words(f" {op} ")).join(texts), _CONNECTIVES[op]
        if op is Op.IF:
            test, yes, no = (
                self.at(parts[0], Level.IFF),
                self.loose(parts[1], Level.IFF),
                self.loose(parts[2]),
            )
            return self.words("if ") + test + self.words(" then ") + yes + self.words(
                " else "
            ) + no, Level.BINDER
        if op is Op.ONLY_IF:
            return (
                rf"\begin{{cases}} {self.loose(parts[1])} & {self.words('if ')}{self.loose(parts[0])} \end{{cases}}",
                Level.SUM,
            )
        inner = parts[0] if op is Op.NOT else node
        if isinstance(inner, Apply) and (text := self._atom(inner, denied=op is Op.NOT)):
            return text, Level.COMPARE
        return (self.words("not ") + self.at(inner, Level.ATOM), Level.NOT) if op is Op.NOT else None

    def _atom(self, node: Apply, denied: bool) -> str | None:
        """A relation or a property, or None if it is none or has no sign for its denial."""
        op, parts = node.op, node.arguments
        if op in _PROPERTIES:
            word = _OPPOSITES.get(op, "not " + _PROPERTIES[op]) if denied else _PROPERTIES[op]
            return self.at(parts[0], Level.SETS) + self.words(f" is {word}")
        if op is Op.CONGRUENT:
            left, right, modulus = (self.at(one, Level.SUM) for one in parts)
            tail = rf" \pmod{{{modulus}}}" if self.latex else f" (mod {modulus})"
            return self.fill("§ ≢ §" if denied else "§ ≡ §", left, right) + tail
        if op in _VERBS and not denied:
            return self.words(f" {_VERBS[op]} ").join(self.at(one, Level.SUM) for one in parts)
        if op not in (_DENIED if denied else _RELATIONS):
            return None
        sign = (_DENIED if denied else _RELATIONS)[op]
        if op in (Op.LESS, Op.AT_MOST) and _prominence(parts[0]) < _prominence(parts[1]):
            sign, parts = ">" if op is Op.LESS else "≥", parts[::-1]
        write = self.loose if op is Op.EQUAL else self.at
        return self.fill(f"§ {sign} §", *(write(one, Level.SETS) for one in parts))

    def _chained(self, parts: Sequence[Expression]) -> Iterator[str]:
        """The parts of a conjunction, with `a < x and x < b` as `a < x < b`."""
        runs: list[list[Apply] | Expression] = []
        for part in parts:
            if not (isinstance(part, Apply) and part.op in (Op.LESS, Op.AT_MOST)):
                runs.append(part)
            elif (
                runs
                and isinstance(last := runs[-1], list)
                and last[-1].arguments[1] == part.arguments[0]
                and _prominence(part.arguments[0])
            ):
                last.append(part)
            else:
                runs.append([part])
        for run in runs:
            if isinstance(run, list) and len(run) > 1:
                rest = (
                    self.fill(f" {_RELATIONS[one.op]} ") + self.at(one.arguments[1], Level.SUM) for one in run
                )
                yield self.at(run[0].arguments[0], Level.SUM) + "".join(rest)
            else:
                yield self.at(run[0] if isinstance(run, list) else run, Level.NOT)

    def _number(self, node: Apply) -> Written | None:
        match node.op, node.arguments:
            case op, () if op in _CONSTANTS:
                return self.fill(_CONSTANTS[op]), Level.ATOM
            case Op.ADD, (first, *rest):
                return self.at(first, Level.PRODUCT) + "".join(map(self._summand, rest)), Level.SUM
            case Op.NEGATE, (Apply(Op.MULTIPLY, factors) as part,) if len(factors) == 2 and _touches(factors):
                return "-" + self.at(part, Level.PRODUCT), Level.PRODUCT
            case Op.NEGATE, (part,):
                return "-" + self.at(part, Level.POWER), Level.SIGN
            case Op.MULTIPLY, factors:
                texts = [self.at(factors[0], Level.SIGN), *(self.at(one, Level.POWER) for one in factors[1:])]
                return self.join(
                    "·", [texts[0] + texts[1], *texts[2:]] if _touches(factors) else texts
                ), Level.PRODUCT
            case Op.DIVIDE, (top, bottom) if self.latex:
                return rf"\frac{{{self.loose(top)}}}{{{self.loose(bottom)}}}", Level.POWER
            case Op.REMAINDER, (left, right) if self.latex:
                return rf"({self.at(left, Level.PRODUCT)} \bmod {self.at(right, Level.POWER)})", Level.ATOM
            case Op.DIVIDE | Op.QUOTIENT | Op.REMAINDER as op, (left, right):
                sign = {Op.DIVIDE: "/", Op.QUOTIENT: " // ", Op.REMAINDER: " % "}[op]
                return self.at(left, Level.PRODUCT if op is Op.DIVIDE else Level.SIGN) + sign + self.at(
                    right, Level.POWER
                ), Level.PRODUCT
            case Op.POWER, (base, Numeral(int(exponent))) if exponent > 1:
                return self.power(self.at(base, Level.ATOM), exponent), Level.POWER
            case Op.POWER, (base, exponent):
                raised = f"{{{self.loose(exponent)}}}" if self.latex else self.at(exponent, Level.ATOM)
                # Before a slash, a bare 1 would look like the start of a fraction.
                raised = "(1)" if raised == "1" else raised
                return f"{self.at(base, Level.ATOM)}^{raised}", Level.POWER
            case Op.SQRT, (part,) if self.latex:
                return rf"\sqrt{{{self.loose(part)}}}", Level.POWER
            case Op.ROOT, (part, degree) if self.latex:
                return rf"\sqrt[{self.loose(degree)}]{{{self.loose(part)}}}", Level.POWER
            case Op.FLOOR | Op.CEIL as op, (part,):
                return self.fill("⌊§⌋" if op is Op.FLOOR else "⌈§⌉", self.loose(part)), Level.ATOM
            case Op.ABS | Op.SIZE | Op.LENGTH as op, (part,):
                text = self.loose(part, Level.SETS)
                return (f"|{text}|" if "|" not in text else self.call(_CALLED.get(op, op), text)), Level.ATOM
            case Op.TUPLE, parts:
                is_pair = len(parts) == 2 and all(isinstance(one.type, NumberType) for one in parts)
                listed = ", ".join(self.loose(one, Level.SETS) for one in parts)
                return self.fill(
                    "⟨§⟩" if is_pair and self.dimension not in (None, 2) else "(§)", listed
                ), Level.ATOM
            case Op.COORDINATE | Op.LETTER_AT, (whole, index):
                return self._subscripted(whole, index), Level.ATOM
        return None

    def _summand(self, node: Expression) -> str:
        match node:
            case Apply(Op.NEGATE, (part,)):
                return self.fill(" − ") + self.at(part, Level.PRODUCT)
            case Numeral(value) if value < 0:
                return self.fill(" − ") + self.at(Numeral(-value), Level.PRODUCT)
        return " + " + self.at(node, Level.PRODUCT)

    def _subscripted(self, base: Expression, index: Expression) -> str:
        below, whole = self.loose(index), self.at(base, Level.ATOM)
        whole = f"({whole})" if "_" in whole or whole.endswith(("'", ")")) else whole
        is_plain = not self.latex and re.fullmatch(r"[a-z]|[0-9]+", below)
        return f"{whole}_{below}" if is_plain else f"{whole}_{{{below}}}"

    def _set(self, node: Apply) -> Written | None:
        match node.op, node.arguments:
            case Op.LIST, items:
                listed = ", ".join(self.loose(one, Level.SETS) for one in items)
                return (self._braced(listed, node) if items else self.fill("∅")), Level.ATOM
            case Op.RANGE, (Numeral(1), Apply(Op.INFINITY)):
                return self.fill("ℕ⁺"), Level.POWER
            case Op.RANGE, (low, high):
                start = "" if low == _BELOW_ALL and high != _INFINITY else self.at(low, Level.SUM)
                end = "" if high == _INFINITY else self.at(high, Level.SUM)
                return self.fill("{§ … §}" if self.latex else "{§..§}", start, end), Level.ATOM
            case op, ends if op in _INTERVALS:
                return self.fill(_INTERVALS[op], *(self.at(end, Level.SUM) for end in ends)), Level.ATOM
            case op, parts if op in _BOOLEAN:
                return self.join(_BOOLEAN[op], (self.at(one, Level.POWER) for one in parts)), Level.SETS
            case Op.COMPLEMENT, (part, _):
                return self.at(part, Level.ATOM) + ("^{c}" if self.latex else "ᶜ"), Level.POWER
            case Op.PRODUCT, (first, *rest) if all(one == first for one in rest):
                return self.power(self.at(first, Level.ATOM), len(rest) + 1), Level.POWER
            case Op.PRODUCT, parts:
                return self.join(" × ", (self.at(one, Level.POWER) for one in parts)), Level.PRODUCT
            case op, (Bind(Binder.SET) as family, *_) if op in _INDEXED:
                body = self.at(family.body, Level.POWER)
                return f"{_INDEXED[op][self.latex]}_{{{self._clauses(family)}}} {body}", Level.SETS
            case Op.WORDS, (alphabet,):
                letters = [one.text for one in getattr(alphabet, "arguments", ()) if isinstance(one, Word)]
                is_plain = letters and all(re.fullmatch("[0-9a-z]", letter) for letter in letters)
                listed = self.fill("{§}", ",".join(letters)) if is_plain else self.at(alphabet, Level.ATOM)
                return listed + ("^{*}" if self.latex else "^*"), Level.POWER
            case Op.ACCEPTED, (part, _):
                return self.written(part)
            case Op.LEAF, (Apply(Op.TRUE | Op.FALSE as label),):
                return str(int(label is Op.TRUE)), Level.ATOM
            case Op.LEAF, (label,):
                return self.written(label)
            case Op.MASS, (point, mass):
                return self.fill("§ ↦ §", self.at(point, Level.SUM), self.at(mass, Level.SUM)), Level.IMPLIES
            case Op.DISTRIBUTION, parts:
                texts = [
                    text
                    for is_series, run in groupby(parts, lambda one: isinstance(one, Bind))
                    for listed in [[self.loose(one) for one in run]]
                    for text in (listed if is_series else [self.fill("{§}", ", ".join(listed))])
                ]
                return " + ".join(texts), Level.SUM if texts[1:] else Level.ATOM
        return None

    def _braced(self, text: str, node: Expression) -> str:
        return self.fill("{ § }" if is_class(node.type) and not text.isalpha() else "{§}", text)

    def _function(self, node: Apply) -> Written | None:
        match node.op, node.arguments:
            case Op.FUNCTIONS, parts:
                return self.fill("(§ → §)", *(self.at(one, Level.SETS) for one in parts)), Level.ATOM
            case Op.VALUE, (Variable() as sequence, index) if isinstance(node.type, SetType):
                return self._subscripted(sequence, index), Level.ATOM
            case Op.VALUE | Op.IMAGE, (function, argument):
                return self.applied(self.at(function, Level.ATOM), [argument]), Level.ATOM
            case Op.PREIMAGE, (function, argument):
                inverse = self.at(function, Level.ATOM) + ("^{-1}" if self.latex else "⁻¹")
                return self.applied(inverse, [argument]), Level.POWER
            case Op.COMPOSE, parts:
                return self.join(" ∘ ", (self.at(one, Level.ATOM) for one in parts)), Level.PRODUCT
        return None

    def _range(self, subject: str, over: Expression) -> str:
        if isinstance(over, Apply) and over.op is Op.POWER_SET:
            return self.fill("§ ⊆ §", subject, self.at(over.arguments[0], Level.SETS))
        return self.fill("§ ∈ §", subject, self.at(over, Level.SETS))

    def declaration(self, variables: Sequence[Variable], over: Expression) -> str:
        """What follows `let`."""
        names = ", ".join(self.variable(one.name) for one in variables)
        if not (isinstance(over, Apply) and over.op is Op.FUNCTIONS):
            return self._range(names, over)
        source, target = over.arguments
        if not is_class(target.type):
            return self.fill("§ : § → §", names, self.at(source, Level.SETS), self.at(target, Level.SETS))
        index = Variable("n" if source.type == Apply(Op.NATURALS).type else "i", source.type)
        terms = ", ".join(self._subscripted(one, index) for one in variables)
        return self._range(terms, target) + self.words(" for ") + self._range(index.name, source)

    def _clauses(self, node: Bind, *, ranges: bool = True) -> str:
        """The ranges, with `a ∈ ℤ, b ∈ ℤ` as `a, b ∈ ℤ`, and then the condition."""
        texts = [
            self._range(", ".join(self.loose(one.subject) for one in same), over)
            for over, same in groupby(node.ranges if ranges else (), lambda one: one.over)
        ]
        if node.condition != TRUE:
            is_last = (
                node.binder not in (Binder.FORALL, Binder.EXISTS) and len(conjuncts(node.condition)) == 1
            )
            texts.append(self.at(node.condition, Level.BINDER if is_last and not ranges else Level.OR))
        return ", ".join(texts)

    def _bound(self, node: Bind) -> Written:
        first = node.ranges[0]
        if node.binder in (Binder.FORALL, Binder.EXISTS):
            template = "∀§ : §" if node.binder is Binder.FORALL else "∃§ : §"
            return self.fill(template, self._clauses(node), self.loose(node.body)), Level.BINDER
        if node.binder is Binder.FUNCTION:
            if (
                isinstance(node.body, Named)
                and node.body.arguments == first.variables
                and _is_whole(first.over)
            ):
                return self.variable(node.body.name), Level.ATOM
            return self.fill("(§ ↦ §)", self._clauses(node), self.loose(node.body)), Level.ATOM
        if node.binder is Binder.SUM and self.latex:
            return rf"\sum_{{{self._clauses(node)}}} {self.at(node.body, Level.PRODUCT)}", Level.SETS
        if node.binder is Binder.SUM:
            return f"sum({self.at(node.body, Level.SUM)} : {self._clauses(node)})", Level.ATOM
        if len(node.ranges) == 1 and node.body == first.subject and node.condition != TRUE:
            head, clauses = self._range(self.loose(node.body), first.over), self._clauses(node, ranges=False)
        else:
            head, clauses = self.loose(node.body, Level.IMPLIES), self._clauses(node)
        return self._braced(f"{head} : {clauses}", node), Level.ATOM


def _prominence(node: Expression) -> int:
    """Which side of an inequality comes first: one with the point x, y or z, and a plain number last."""
    return 0 if isinstance(node, Numeral) else 1 + any(one.name in "xyz" for one in free_variables(node))


def _touches(factors: Sequence[Expression]) -> bool:
    """Whether the first two factors can stand side by side, as in `2k` and `3x²`."""
    number, other = factors[:2]
    other = (
        other.arguments[0] if isinstance(other, Apply) and other.op in (Op.POWER, Op.COORDINATE) else other
    )
    is_letter = isinstance(other, Variable) and len(other.name) == 1 and other.name not in "eEU"
    return isinstance(number, Numeral) and isinstance(number.value, int) and number.value > 1 and is_letter
