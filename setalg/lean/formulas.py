"""The kernel's terms and formulas as Lean text.

Text is substituted and never simplified, so that Lean matches it with the definitions by unfolding alone.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from setalg.errors import Undecided
from setalg.kernel.logic import formulas
from setalg.kernel.logic.formulas import Among, And, Compare, Divides, Formula, Or, spelled_out
from setalg.kernel.logic.terms import Apply, Factor, Number, Rational, Sort, Term, Var, term, widest

Scope: TypeAlias = Mapping[Var, str]
"""The Lean text that stands for each variable."""

TYPES = {Sort.Z: "Int", Sort.Q: "Rat", Sort.R: "𝕂"}
RELATIONS = {"<=": "≤", "<": "<", "=": "=", "!=": "≠"}


class Unsupported(Undecided):
    """A part of a certificate has no Lean proof. The message names it."""


def tuple_text(parts: Sequence[str]) -> str:
    return parts[0] if len(parts) == 1 else f"({', '.join(parts)})"


def list_text(parts: Iterable[object]) -> str:
    return f"[{', '.join(map(str, parts))}]"


def joined(connective: str, parts: Sequence[str]) -> str:
    """A conjunction or a disjunction, in brackets where it needs them."""
    if not parts:
        return "True" if connective == "∧" else "False"
    return parts[0] if len(parts) == 1 else "(" + f" {connective} ".join(parts) + ")"


def factor_sort(factor: Factor) -> Sort:
    """The type in which Lean computes a factor."""
    if isinstance(factor, Var) or factor.function in ("floor", "prime"):
        return factor.sort
    least = Sort.Z if factor.function == "max" else Sort.Q
    return widest([least, *map(sort_of, factor.arguments)])


def sort_of(value: Term) -> Sort:
    """The type in which Lean computes a term."""
    sorts = [factor_sort(factor) for monomial, _ in value.parts for factor in monomial]
    return widest(sorts if value.denominator == 1 else [Sort.Q, *sorts])


def cast(text: str, sort: Sort, wanted: Sort) -> str:
    """A number of one type as a number of a wider one."""
    if sort is wanted:
        return text
    if sort is not Sort.Z:
        raise Unsupported("it mixes rational and real numbers")
    return f"(({text} : Int) : {TYPES[wanted]})"


def term_text(value: Number, scope: Scope, sort: Sort) -> str:
    """The term as a number of the sort, with the constant last."""
    text = ""
    for monomial, coefficient in sorted(term(value).parts, key=lambda part: not part[0]):
        if sort is Sort.Z and coefficient.denominator != 1:
            raise Unsupported("a fraction stands for an integer")
        factors = [_factor_text(factor, scope, sort) for factor in monomial]
        size = abs(coefficient)
        product = " * ".join([str(size)] * (size != 1 or not factors) + factors)
        sign = "-" if coefficient < 0 else "+"
        text += f" {sign} {product}" if text else f"-({product})" if coefficient < 0 else product
    return text or "0"


def number(value: Number, scope: Scope, sort: Sort) -> str:
    """The term with its type."""
    return f"({term_text(value, scope, sort)} : {TYPES[sort]})"


def floor_text(value: Term, scope: Scope) -> str:
    """⌊value⌋. Lean's division of integers rounds down, if the divisor is positive."""
    whole = value * value.denominator
    if sort_of(whole) is Sort.Z:
        return f"(({term_text(whole, scope, Sort.Z)}) / {value.denominator})"
    if quotient := as_quotient(whole):
        top, bottom = quotient[0], quotient[1] * value.denominator
        return f"(Int.fdiv {number(top, scope, Sort.Z)} {number(bottom, scope, Sort.Z)})"
    if sort_of(value) is Sort.R:
        raise Unsupported("it rounds a real number")
    return f"(Rat.floor {number(value, scope, Sort.Q)})"


def rounded_fractions(formula: Formula) -> list[Apply]:
    """The floors of numbers that are not fractions of integers."""
    applied = (f for value in formulas.terms_of(formula) for f in value.factors() if isinstance(f, Apply))
    inner = {f: f.arguments[0] for f in applied if f.function == "floor"}
    return [f for f, value in inner.items() if sort_of(value * value.denominator) is not Sort.Z]


def as_quotient(value: Term) -> tuple[Term, Term] | None:
    """Integer terms u and v with value = u/v, if it is written so."""
    for factor in value.factors():
        if isinstance(factor, Apply) and factor.function == "inverse":
            rest, *tops = value.powers(factor)
            if not rest and len(tops) == 1 and sort_of(tops[0]) is sort_of(factor.arguments[0]) is Sort.Z:
                return tops[0], factor.arguments[0]
    return None


def _factor_text(factor: Factor, scope: Scope, sort: Sort) -> str:
    if isinstance(factor, Var):
        return cast(scope[factor], factor.sort, sort)
    first = factor.arguments[0] if factor.arguments else term(0)
    match factor.function:
        case "floor":
            return cast(floor_text(first, scope), Sort.Z, sort)
        case "max":
            return f"(max {' '.join(number(part, scope, sort) for part in factor.arguments)})"
        case "inverse":
            return f"{number(first, scope, sort)}⁻¹"
        case "power" if sort_of(factor.arguments[1]) is Sort.Z:
            return f"({number(first, scope, sort)} ^ {number(factor.arguments[1], scope, Sort.Z)})"
        case "prime" if sort_of(first) is Sort.Z:
            return f"(if IsPrime {number(first, scope, Sort.Z)} then 1 else 0)"
    raise Unsupported(f"it uses {factor.function}")


def formula_text(formula: Formula, scope: Scope) -> str:
    """A formula without quantifiers."""
    match formula:
        case And(parts) | Or(parts):
            connective = "∧" if isinstance(formula, And) else "∨"
            return joined(connective, [formula_text(part, scope) for part in parts])
        case Compare(value, relation):
            return f"({number(value, scope, sort_of(value))} {RELATIONS[relation]} 0)"
        case Divides(modulus, value, holds):
            return f"({number(value, scope, Sort.Z)} % {modulus} {'=' if holds else '≠'} 0)"
        case Among():
            return formula_text(spelled_out(formula), scope)
    raise Unsupported("a quantifier could not be eliminated")


@dataclass(frozen=True)
class Value:
    """A point or a choice of parameters: its Lean text, and its coordinates."""

    text: str
    terms: tuple[Number, ...]


@dataclass(frozen=True)
class Group:
    """Variables that Lean binds together, as one tuple with this name."""

    name: str
    variables: tuple[Var, ...]

    @property
    def type(self) -> str:
        return " × ".join(TYPES[variable.sort] for variable in self.variables)

    @property
    def binder(self) -> str:
        return f"({self.name} : {self.type})"

    @property
    def scope(self) -> dict[Var, str]:
        last = len(self.variables) - 1
        return {v: self.name + ".2" * at + ".1" * (at < last) for at, v in enumerate(self.variables)}

    @property
    def value(self) -> Value:
        return Value(self.name, tuple(variable.term for variable in self.variables))

    def at(self, terms: Sequence[Number], *context: Group) -> Value:
        """A tuple of the same type whose coordinates are terms in the variables of `context`."""
        scope = scope_of(context)
        texts = [number(value, scope, v.sort) for value, v in zip(terms, self.variables, strict=True)]
        return Value(tuple_text(texts), tuple(terms))

    def copy(self, name: str) -> Group:
        """Fresh variables of the same sorts."""
        return Group(name, tuple(Var(f"{v.name}#{name}", v.sort) for v in self.variables))

    def moved_one(self, variable: Var, slope: Rational, t: Var, name: str = "t") -> str:
        """A coordinate plus `slope` times the variable t, which is written as `name`."""
        text = self.scope[variable]
        return f"{text} + {term_text(t.term * slope, {t: name}, variable.sort)}" if slope else text


def scope_of(groups: Iterable[Group]) -> dict[Var, str]:
    return {variable: text for group in groups for variable, text in group.scope.items()}


def binders(groups: Iterable[Group]) -> str:
    return "".join(f" {group.binder}" for group in groups)


def names(groups: Iterable[Group]) -> str:
    return "".join(f" {group.name}" for group in groups)


def argument(text: str) -> str:
    """The text in brackets, unless it is a single name or is enclosed already."""
    depth = 0
    for letter in text:
        depth += (letter in "({«⟨[") - (letter in ")}»⟩]")
        if letter == " " and depth == 0:
            return f"({text})"
    return text


def by_cases(disjunction: str, cases: Sequence[str]) -> str:
    """A proof from a disjunction that ends in `False`. Each case may use its alternative under the name `found`."""
    lines = [f"(Or.elim rest (fun found => {case}) fun rest =>" for case in cases]
    return "\n    ".join([f"have rest := {disjunction}", *lines, "False.elim rest" + ")" * len(cases)])


def projection(proof: str, at: int, count: int) -> str:
    """One of the `count` parts of a conjunction."""
    return proof + ".2" * at + ".1" * (at < count - 1)


def alternative(proof: str, at: int, count: int) -> str:
    """A disjunction of `count` parts, from one of them."""
    return "(Or.inr " * at + (f"(Or.inl {proof})" if at < count - 1 else proof) + ")" * at
