"""Numbers and terms, as text or LaTeX."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import field, replace
from fractions import Fraction
from itertools import count, groupby
from typing import Self

from setalg.kernel.logic.terms import (
    Apply,
    Factor,
    Monomial,
    Number,
    Rational,
    Sort,
    Term,
    Var,
    apply,
    term,
    total,
)
from setalg.kernel.records import record
from setalg.language.printing.notation import NAME, RESERVED, Notation, digits


def _degree_of_root(exponent: Term) -> int | None:
    """n, if the exponent is 1/n."""
    value = exponent.number
    return value.denominator if isinstance(value, Fraction) and value.numerator == 1 else None


def _round_part(value: int) -> tuple[str, int] | None:
    """m and k with value = m·10^k, if that is much shorter than the digits."""
    if value < 10**9:
        return None
    written = digits(value)
    lead = written.rstrip("0")
    return (lead, len(written) - len(lead)) if len(lead) <= 3 and len(written) - len(lead) >= 9 else None


def _summands_of(constant: Rational) -> list[Rational]:
    """A huge integer next to a round one as the two of them, as in 10^30 − 1."""
    if not isinstance(constant, int) or abs(constant) < 10**15:
        return [constant]
    near = round(constant, -3)
    return [near, constant - near] if _round_part(abs(near)) else [constant]


def with_remainders(value: Term) -> Term:
    """The term with each t − m·⌊t/m⌋ folded into the one factor mod(t, m)."""
    for monomial, scale in value.parts:
        if len(monomial) == 1 and isinstance(whole := monomial[0], Apply) and whole.function == "floor":
            (inner,) = whole.arguments
            present = dict(value.parts)
            if all(present.get(moving) == -scale * share for moving, share in inner.parts if moving):
                modulus = inner.denominator
                remainder = apply("mod", inner * modulus, modulus)
                value = value - (whole.term - inner) * scale - remainder * Fraction(scale, modulus)
    return value


def _with_signs(value: Term) -> Term:
    """Each ⌊u/2⌋ for an integer u as u/2 − (1 − (−1)ᵘ)/4, which undoes the reading of (−1)ᵘ."""
    halves: dict[Factor, Term] = {}
    for factor in value.factors():
        whole = isinstance(factor, Apply) and factor.function == "floor" and factor.arguments[0]
        if whole and (doubled := 2 * whole).sort is Sort.Z:
            halves[factor] = doubled / 2 - (1 - apply("power", -1, doubled)) / 4
    return value.substitute(halves) if halves else value


@record
class TermWriter(Notation):
    """Writes terms. `names` gives each variable its spelling, and `leading` variables come first in a sum."""

    names: Mapping[Var, str] = field(default_factory=dict)
    leading: tuple[Var, ...] = ()
    taken: frozenset[str] = frozenset()

    def naming(self, variables: Iterable[Var], wishes: Iterable[str] = ()) -> Self:
        """A writer that also knows these variables, each under a readable name that is not in use."""
        names, taken, wished = dict(self.names), set(self.taken), list(wishes)
        for variable in variables:
            word = NAME.search(variable.name)
            own = word[0] if word and word[0] not in RESERVED and variable.name[0] != "@" else "k"
            own += "'" * (len(variable.name) - len(variable.name.rstrip("'")))
            choices = (name for name in [*wished, own] if name not in taken)
            numbered = (f"{(wished or [own])[0].rstrip(chr(39))}{number}" for number in count(1))
            name = next(choices, None) or next(name for name in numbered if name not in taken)
            taken.add(name)
            names[variable] = self.variable(name)
        return replace(self, names=names, taken=frozenset(taken))

    def natural(self, value: int) -> str:
        """An integer that is not negative, as a product at worst."""
        if not (rounded := _round_part(value)):
            return digits(value)
        power = f"10^{{{rounded[1]}}}" if self.latex else f"10^{rounded[1]}"
        return power if rounded[0] == "1" else self.fill("§·§", rounded[0], power)

    def term(self, value: Number) -> str:
        """A sum, with a positive summand first if there is one."""
        value = value.number if isinstance(value, Term) else value
        if isinstance(value, int) and abs(value) < 10**9:
            return str(value)
        value = self._with_minima(term(value))
        value = min(
            with_remainders(value), with_remainders(_with_signs(value)), key=lambda form: len(form.parts)
        )
        moving = sorted((part for part in value.parts if part[0]), key=lambda part: self._rank(part[0]))
        parts = [*moving, *(((), part) for part in _summands_of(value.constant) if part)]
        if not value.variables and len(moving) < len(parts):
            parts = parts[len(moving) :] + moving
        if moving and parts[0][1] < 0 and (first := next((part for part in parts if part[1] > 0), None)):
            parts = [first, *(part for part in parts if part is not first)]
        alone = len(parts) == 1 and parts[0][1] == 1
        written: list[str] = []
        for monomial, coefficient in parts:
            sign = self.fill(" − " if coefficient < 0 else " + ") if written else "-" * (coefficient < 0)
            written.append(sign + self._product(monomial, max(coefficient, -coefficient), alone))
        return "".join(written) or "0"

    def operand(self, value: Number) -> str:
        """A term, in brackets unless it is a single factor."""
        written = self.term(value)
        single = re.fullmatch(r"\d+|[^\W\d]\w*'*|\\[a-z]+", written)
        return written if single and written[-1] not in "⁰¹²³⁴⁵⁶⁷⁸⁹" else f"({written})"

    def _rank(self, monomial: Monomial) -> tuple[int, int]:
        inside = Term(((monomial, 1),)).variables
        places = [at for at, variable in enumerate(self.leading) if variable in inside]
        squares = [f for f in monomial if isinstance(f, Apply) and f.function == "group"]
        degree = (
            sum(factor in self.leading for factor in monomial) + len(squares) if places else len(monomial)
        )
        return (-degree, min(places)) if places else (1 if inside else 2, -degree)

    @staticmethod
    def _with_minima(value: Term) -> Term:
        """max(−s, −t) is −min(s, t)."""
        for factor in dict.fromkeys(factor for monomial, _ in value.parts for factor in monomial):
            if isinstance(factor, Apply) and factor.function == "max":
                slopes = [side.parts[-1][1] for side in factor.arguments if side.variables]
                if all(slope < 0 for slope in slopes) and (len(slopes) == 2 or value.coefficient(factor) < 0):
                    smaller: dict[Factor, Term] = {
                        factor: -apply("min", *(-side for side in factor.arguments))
                    }
                    value = value.substitute(smaller)
        return value

    def _product(self, monomial: Monomial, coefficient: Rational, alone: bool) -> str:
        above, below = list[Factor](), list[Term]()
        for factor in monomial:
            if isinstance(factor, Apply) and factor.function == "inverse":
                below.append(factor.arguments[0])
            else:
                above.append(factor)
        above.sort(key=lambda factor: (bool(factor.term.variables), factor in self.leading))
        factors = []
        for factor, times in Counter(above).items():
            bare = (alone and len(monomial) == 1) or (
                factor.name in ("power()", "factorial()") and times == 1
            )
            text = self._factor(factor, bare)
            is_root = factor.name == "sqrt()" and times > 1
            factors.append(self.power(f"({text})" if is_root else text, times))
        top = self._scaled(coefficient.numerator, factors)
        if self.latex and len(below) == 1 and coefficient.denominator == 1:
            return rf"\frac{{{top}}}{{{self.term(below[0])}}}"
        divisors = [self._divisor(divisor, len(list(same))) for divisor, same in groupby(below)]
        bottom = self._scaled(coefficient.denominator, divisors)
        return (
            top
            if bottom == "1"
            else self._fraction(top, bottom, len(divisors) + (coefficient.denominator > 1))
        )

    def _divisor(self, value: Term, times: int) -> str:
        """A power needs no brackets below the line, unless it is raised again."""
        written = self.term(value)
        is_power = times == 1 and re.fullmatch(r"[^\W\d]\w*", written)
        return written if is_power else self.power(self.operand(value), times)

    def _fraction(self, top: str, bottom: str, factors: int) -> str:
        if self.latex:
            return rf"\frac{{{top}}}{{{bottom}}}"
        return (
            f"{top}/({bottom})"
            if factors > 1 or bottom.partition("·")[0].isdigit() != bottom.isdigit()
            else f"{top}/{bottom}"
        )

    def _scaled(self, scale: int, factors: list[str]) -> str:
        product, number = self.join("·", factors), self.natural(scale)
        if scale == 1 or not factors:
            return product or number
        touches = number.isdigit() and re.match(
            r"(?![eE]\d)(?:[^\W\d](?![a-zA-Z])|[(⌊√]|\\(?:sqrt|lfloor))", product
        )
        return number + product if touches else self.fill("§·§", number, product)

    def _factor(self, factor: Factor, alone: bool) -> str:
        if isinstance(factor, Var):
            return self.names[factor]
        arguments = factor.arguments
        match factor.function, arguments:
            case "floor", [inner]:
                if len(inner.parts) > 1 and (scale := inner.denominator) > 1:
                    top = self.term(inner * scale) if self.latex else self.operand(inner * scale)
                    return self.fill("⌊§⌋", self._fraction(top, self.natural(scale), 1))
                return self.fill("⌊§⌋", self.term(inner))
            case "sqrt", [inner]:
                return rf"\sqrt{{{self.term(inner)}}}" if self.latex else "√" + self.operand(inner)
            case "max", [left, right] if left == -right:
                first = min((part for part in left.parts if part[0]), key=lambda part: self._rank(part[0]))
                inside = self.term(left if first[1] > 0 else right)
                return self.call("abs", inside) if "|" in inside else f"|{inside}|"
            case "mod", [dividend, modulus]:
                sign = r"\bmod" if self.latex else "mod"
                written = f"{self.operand(dividend)} {sign} {self.operand(modulus)}"
                return written if alone else f"({written})"
            case "group", [inner]:
                return f"({self.term(inner)})"
            case "root", [low, high, *coefficients]:
                taken = {name for one in factor.term.variables if (name := self.names.get(one))}
                unknown = Var("#root", Sort.R)
                writer = replace(self, taken=frozenset(taken), leading=(unknown,)).naming([unknown], "xtu")
                polynomial = writer.term(
                    total(a * unknown.term**power for power, a in enumerate(coefficients))
                )
                return self.call("root", polynomial, f"[{self.term(low)}, {self.term(high)}]")
            case "factorial", [inner]:
                return f"{self.operand(inner)}!" if alone else f"({self.operand(inner)}!)"
            case "power", [base, exponent] if self.latex and (degree := _degree_of_root(exponent)):
                return rf"\sqrt[{degree}]{{{self.term(base)}}}"
            case "power", [base, exponent]:
                raised = f"{{{self.term(exponent)}}}" if self.latex else self.operand(exponent)
                return f"{self.operand(base)}^{raised}" if alone else f"({self.operand(base)}^{raised})"
            case "pi", []:
                return r"\pi" if self.latex else "π"
        return self.call(factor.function, *map(self.term, arguments))
