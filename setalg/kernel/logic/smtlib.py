"""Quantifier-free formulas as SMT-LIB text. Every solver reads this one translation."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from itertools import product
from typing import TypeVar

from setalg.errors import Undecided
from setalg.kernel.logic.axioms import (
    TRANSLATED,
    compositeness,
    facts,
    is_sequence,
    remainders,
    sharpened,
    stand_in,
)
from setalg.kernel.logic.formulas import (
    TRUE,
    Among,
    And,
    Atom,
    Compare,
    Divides,
    Exists,
    Formula,
    Or,
    all_of,
    is_linear,
    le,
    lt,
    map_atoms,
    negate,
    spelled_out,
    substitute,
)
from setalg.kernel.logic.terms import (
    PI,
    Apply,
    Factor,
    Monomial,
    Rational,
    Sort,
    Term,
    Var,
    enclosure,
    floor,
    total,
)
from setalg.kernel.records import record

T = TypeVar("T")

_PI_SCALE = 2**160


def _numeral(value: Rational, real: bool) -> str:
    if value < 0:
        return f"(- {_numeral(-value, real)})"
    if value.denominator == 1 and value < 10**30:
        return f"{value.numerator}.0" if real else str(value.numerator)
    if value.denominator != 1:
        return f"(/ {_numeral(value.numerator, True)} {_numeral(value.denominator, True)})"
    # Decimal has no limit on the digits that it converts; str(int) has.
    return f"{Decimal(value.numerator):f}{'.0' if real else ''}"


def _call(operator: str, arguments: list[str]) -> str:
    return arguments[0] if len(arguments) == 1 else f"({operator} {' '.join(arguments)})"


def _rounded(atom: Compare) -> Formula:
    """A linear comparison of reals with integers, as one of integers: t < 0 exactly when ⌊t⌋ < 0."""
    below, at_most = lt(floor(atom.term), 0), le(0, floor(-atom.term))
    zero = all_of([at_most, negate(below)])
    return {"<": below, "<=": at_most, "=": zero, "!=": negate(zero)}[atom.relation]


@record
class Script:
    """Quantifier-free declarations and assertions that are already written, with uninterpreted functions."""

    text: str


class Writer:
    """Writes assertions, declaring each symbol before its first use. Users' names never reach the text.

    Rationals are declared as reals. So "no solution" is always right, and a solution needs checking.
    The writer's own variables have a bracket in their names, which no variable of a certificate may have.
    """

    def __init__(self) -> None:
        self.symbols: dict[Var, str] = {}
        self.nonlinear = False
        self._factors: dict[Factor, str] = {}
        self._formulas: dict[Formula, str] = {}
        self._summands: dict[tuple[tuple[Monomial, Rational], bool], str] = {}
        self._halves: dict[Var, Term] = {}
        self._moduli: dict[int, None] = {}
        self._sequences: dict[Monomial, None] = {}
        self._related: set[tuple[Monomial, object]] = set()
        self._lines: list[str] = []
        self._count = 0

    def assertion(self, formula: Formula) -> str:
        """The commands that assert `formula`."""
        text = self._formula(formula)
        known = [remainders(*pair) for pair in self._new_pairs(self._moduli)]
        for fact in [*known, *(compositeness(*pair) for pair in self._new_pairs(self._sequences))]:
            if fact != TRUE:
                self._assume(fact)
        lines, self._lines = self._lines, []
        return "".join([*lines, f"(assert {text})\n"])

    @property
    def pi(self) -> str | None:
        """The symbol that stands in for π, if one was needed."""
        return self._factors.get(PI)

    def _new_pairs(self, others: Iterable[T]) -> list[tuple[Monomial, T]]:
        """Each sequence with each of the others, once in the writer's life."""
        pairs = [pair for pair in product(self._sequences, others) if pair not in self._related]
        self._related.update(pairs)
        return pairs

    def _assume(self, fact: Formula) -> None:
        """Assert a true fact. The moduli in it call for no further facts."""
        moduli, self._moduli = self._moduli, {}
        self._lines.append(f"(assert {self._formula(fact)})\n")
        self._moduli = moduli

    def _declare(self, sort: Sort) -> str:
        self._count += 1
        self._lines.append(f"(declare-const v{self._count} {'Int' if sort is Sort.Z else 'Real'})\n")
        return f"v{self._count}"

    def _define(self, sort: str, text: str) -> str:
        self._count += 1
        self._lines.append(f"(define-fun f{self._count} () {sort} {text})\n")
        return f"f{self._count}"

    def _formula(self, formula: Formula) -> str:
        """A long formula that comes again gets a name, so that the text stays as small as the formula."""
        if (text := self._formulas.get(formula)) is None:
            text = self._formulas[formula] = self._written(formula)
        elif len(text) > 100:
            text = self._formulas[formula] = self._define("Bool", text)
        return text

    def _written(self, formula: Formula) -> str:
        if isinstance(formula, Compare):
            if (sharp := sharpened(formula)) is not formula:
                return self._formula(sharp)
            if self._is_mixed(formula):
                return self._formula(_rounded(formula))
            real = formula.term.sort is not Sort.Z
            constant = formula.term.constant
            moving = Term(formula.term.parts[1:]) if constant else formula.term
            sides = f"{self._term(moving, real)} {_numeral(-constant, real)}"
            return f"(not (= {sides}))" if formula.relation == "!=" else f"({formula.relation} {sides})"
        if isinstance(formula, And):
            return _call("and", [self._formula(part) for part in formula.parts] or ["true"])
        if isinstance(formula, Or):
            return _call("or", [self._formula(part) for part in formula.parts] or ["false"])
        if isinstance(formula, Among):
            return self._formula(spelled_out(formula))
        if isinstance(formula, Divides):
            modulus, constant = formula.modulus, formula.term.constant
            self._moduli[modulus] = None
            remainder = f"(mod {self._term(formula.term - constant, False)} {_numeral(modulus, False)})"
            text = f"(= {remainder} {_numeral(-constant % modulus, False)})"
            return text if formula.holds else f"(not {text})"
        if formula.often or not formula.holds:
            raise Undecided(
                "a set is given as an image or by a quantifier, with a condition that setalg cannot solve"
            )
        return self._formula(self._witnessed(formula, {}))

    def _witnessed(self, atom: Atom, witnesses: Mapping[Var, Term]) -> Formula:
        """No negation stands above an ∃, so a fresh constant can stand for its witness. Nested ones take one pass."""
        if not isinstance(atom, Exists) or atom.often or not atom.holds:
            return substitute(atom, witnesses)
        self._count += 1
        inner = {**witnesses, atom.variable: Var(f"(witness){self._count}", atom.variable.sort).term}
        return map_atoms(atom.body, lambda part: self._witnessed(part, inner))

    def _term(self, value: Term, real: bool) -> str:
        summands = []
        for part in value.parts:
            if (text := self._summands.get((part, real))) is None:
                text = self._summands[part, real] = self._summand(*part, real)
            summands.append(text)
        return _call("+", summands or [_numeral(0, real)])

    def _summand(self, monomial: Monomial, coefficient: Rational, real: bool) -> str:
        self.nonlinear |= len(monomial) > 1
        if is_sequence(monomial):
            self._sequences[monomial] = None
        factors = [
            f"(to_real {self._factor(factor)})" if real and factor.sort is Sort.Z else self._factor(factor)
            for factor in monomial
        ]
        scale = [] if factors and coefficient == 1 else [_numeral(coefficient, real)]
        return _call("*", scale + factors)

    def _factor(self, factor: Factor) -> str:
        if factor not in self._factors:
            if isinstance(factor, Var):
                self._factors[factor] = self.symbols[factor] = self._declare(factor.sort)
            elif (known := facts(factor, self._factors)) is not None:
                self._factors[factor] = self._factors[stand_in(factor)] = self._declare(factor.sort)
                self._assume(known)
            else:
                self._factors[factor] = self._application(factor)
        return self._factors[factor]

    def _application(self, factor: Apply) -> str:
        if factor == PI:
            low, high = (_numeral(Fraction(end, _PI_SCALE), True) for end in enclosure(PI.term, _PI_SCALE))
            name = self._declare(Sort.R)
            self._lines.append(f"(assert (<= {low} {name} {high}))\n")
            return name
        if factor.function not in TRANSLATED:
            raise Undecided(f"{factor.function} is outside the conditions that setalg can decide")
        first = factor.arguments[0]
        if factor.function == "floor":
            whole = first * first.denominator
            if whole.sort is Sort.Z:
                self._moduli[first.denominator] = None
                return f"(div {self._term(whole, False)} {_numeral(first.denominator, False)})"
            return self._quotient(first) or self._whole_root(first) or self._mixed(first)
        if factor.function == "max":
            left, right = (self._term(argument, factor.sort is not Sort.Z) for argument in factor.arguments)
            return self._define(
                "Int" if factor.sort is Sort.Z else "Real", f"(ite (<= {left} {right}) {right} {left})"
            )
        self.nonlinear = True
        inner, name = self._term(first, True), self._declare(Sort.R)
        if factor.function == "inverse":
            meaning = f"(ite (= {inner} 0.0) (= {name} 0.0) (= (* {name} {inner}) 1.0))"
        else:
            meaning = (
                f"(ite (<= {inner} 0.0) (= {name} 0.0) (and (> {name} 0.0) (= (* {name} {name}) {inner})))"
            )
        self._lines.append(f"(assert {meaning})\n")
        return name

    def _is_mixed(self, atom: Compare) -> bool:
        """Whether a linear atom ties a real to an integer, or to a real that is split."""
        if atom.term.sort is Sort.Z:
            return False
        factors = [factor for monomial, _ in atom.term.parts for factor in monomial]
        dense = [factor for factor in factors if factor.sort is not Sort.Z]
        tied = len(dense) < len(factors) or (len(dense) > 1 and any(f in self._halves for f in dense))
        return bool(dense) and tied and is_linear(atom, rational=True)

    def _mixed(self, value: Term) -> str:
        """⌊value⌋, with each real variable split into an integer and a part in [0, 1).

        Without the split the solver branches for ever on periodic sets, such as x mod 4 = 3 on ℝ.
        """
        scaled = value * value.denominator
        dense = [v for v in sorted(scaled.variables) if v.sort is not Sort.Z and scaled.coefficient(v)]
        if not dense:
            return f"(to_int {self._term(value, True)})"
        scaled += total((self._split(v) - v.term) * scaled.coefficient(v) for v in dense)
        whole = Term(tuple(part for part in scaled.parts if Term((part,)).sort is Sort.Z))
        rest = f"(to_int {self._term(scaled - whole, True)})"
        return f"(div (+ {self._term(whole, False)} {rest}) {_numeral(value.denominator, False)})"

    def _split(self, variable: Var) -> Term:
        if variable not in self._halves:
            name = f"(split){variable.name}~{variable.sort}"
            whole, part = Var(f"{name}~whole", Sort.Z), Var(f"{name}~part", Sort.R)
            self._halves[variable] = whole.term + part.term
            x, n, r = map(self._factor, (variable, whole, part))
            self._lines.append(f"(assert (and (= {x} (+ (to_real {n}) {r})) (<= 0.0 {r}) (< {r} 1.0)))\n")
        return self._halves[variable]

    def _whole_root(self, value: Term) -> str | None:
        """⌊√u⌋ for an integer u, as the integer s with s² ≤ u < (s + 1)²."""
        *_, root = value.factors()
        if not isinstance(root, Apply) or root.function != "sqrt" or value != root.term:
            return None
        if root.arguments[0].sort is not Sort.Z:
            return None
        self.nonlinear = True
        u, s = self._term(root.arguments[0], False), self._declare(Sort.Z)
        between = f"(and (>= {s} 0) (<= (* {s} {s}) {u}) (< {u} (* (+ {s} 1) (+ {s} 1))))"
        self._lines.append(f"(assert (ite (<= {u} 0) (= {s} 0) {between}))\n")
        return s

    def _quotient(self, value: Term) -> str | None:
        """⌊u/v⌋ for integers u and v, which a solver finds far easier as `div` than as a real product."""
        inverses = (f for f in value.factors() if isinstance(f, Apply) and f.function == "inverse")
        if (divisor := next(inverses, None)) is None:
            return None
        rest, *top = value.powers(divisor)
        if rest or len(top) != 1 or top[0].sort is not Sort.Z or divisor.arguments[0].sort is not Sort.Z:
            return None
        self.nonlinear = True
        u, v = self._term(top[0], False), self._term(divisor.arguments[0], False)
        return f"(ite (> {v} 0) (div {u} {v}) (ite (< {v} 0) (div (- {u}) (- {v})) 0))"


def script(formula: Formula | Script) -> str:
    """A whole SMT-LIB script that asks whether `formula` has a solution."""
    if isinstance(formula, Script):
        return f"(set-logic ALL)\n{formula.text}(check-sat)\n"
    writer = Writer()
    text = writer.assertion(formula)
    # cvc5 uses its complete method for polynomials only when it is told that there are no integers.
    real = writer.nonlinear and not any(word in text for word in ("Int", "to_int", "to_real", "(mod", "(div"))
    return f"(set-logic {'QF_NRA' if real else 'ALL'})\n{text}(check-sat)\n"
