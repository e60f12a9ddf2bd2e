"""Conditions as a person writes them: chained, with the subject first and positive terms on each side."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from setalg.kernel.logic.formulas import (
    Among,
    And,
    Compare,
    Divides,
    Exists,
    Formula,
    Or,
    all_of,
    eq,
    free_variables,
    holds,
    is_quantified,
    le,
    ne,
    negate,
    spelled_out,
    substitute,
)
from setalg.kernel.logic.terms import Apply, Number, Sort, Term, Var, apply, term
from setalg.kernel.records import record
from setalg.kernel.values.operations import is_rationality_test
from setalg.language.printing.terms import with_remainders
from setalg.language.printing.words import WordWriter

SYSTEMS = {Sort.Z: "ℤ", Sort.Q: "ℚ", Sort.R: "ℝ"}
_SIGNS = {"<=": "≤", "<": "<", "=": "=", "!=": "≠"}
_MIRRORED = {"≤": "≥", "<": ">", "=": "=", "≠": "≠"}


def _said_prime(formula: Formula, test: Callable[[Number, Number], Formula]) -> Term | None:
    """The t of a comparison `test(prime(t), 1)`."""
    factors = formula.term.factors() if isinstance(formula, Compare) else ()
    flags = (factor for factor in factors if isinstance(factor, Apply) and factor.function == "prime")
    return next((flag.arguments[0] for flag in flags if formula == test(flag.term, 1)), None)


@dataclass
class _Chain:
    sides: list[Term]
    signs: list[str]


@record
class ConditionWriter(WordWriter):
    """Writes conditions. `labels` holds the names that stand for the values of some variables."""

    labels: Mapping[Var, tuple[str, ...]] = field(default_factory=dict)

    def condition(self, formula: Formula, *, nested: bool = False) -> str:
        """The formula; if `nested`, in brackets unless it is a single comparison."""
        if isinstance(formula, (And, Or)) and not formula.parts:
            return self.words("true" if isinstance(formula, And) else "false")
        if written := self.about_words(formula):
            return written
        if self.labels and (written := self._about_names(formula)):
            return written
        if isinstance(formula, (And, Or)):
            parts = (
                self.conjunction(formula.parts)
                if isinstance(formula, And)
                else [self.condition(part, nested=True) for part in formula.parts]
            )
            written = self.words(" and " if isinstance(formula, And) else " or ").join(parts)
            return f"({written})" if nested and len(parts) > 1 else written
        if isinstance(formula, Exists):
            if subject := next((v for v in free_variables(formula) if is_rationality_test(formula, v)), None):
                return self.fill("§ ∈ ℚ" if formula.holds else "§ ∉ ℚ", self.names[subject])
            return f"({self._quantified(formula)})" if nested else self._quantified(formula)
        if isinstance(formula, Among):
            return self._among(formula)
        if isinstance(formula, Divides):
            return self._congruence(formula)
        for test, words in ((eq, " is prime"), (ne, " is not prime")):
            if number := _said_prime(formula, test):
                return self.term(number) + self.words(words)
        return self._integrality(formula) or self._divisibility(formula) or self._chain(self._link(formula))

    def conjunction(self, parts: Sequence[Formula]) -> list[str]:
        """The parts, with inequalities that share a side joined into chains."""
        primes = {le(2, number) for part in parts if (number := _said_prime(part, eq))}
        parts = [part for part in parts if part not in primes]
        chains = {
            at: self._link(part)
            for at, part in enumerate(parts)
            if isinstance(part, Compare)
            and part.relation in ("<", "<=")
            and part.term.variables.isdisjoint(self.labels)
            and not self.about_words(part)
        }
        absorbed: set[int] = set()
        for middles in (frozenset(self.leading), frozenset(self.names)):
            starting: dict[Term, list[int]] = {}
            for at, chain in chains.items():
                starting.setdefault(chain.sides[0], []).append(at)
            for at, chain in chains.items():
                while at not in absorbed and chain.sides[-1].variables & middles:
                    free = (i for i in starting.get(chain.sides[-1], ()) if i != at and i not in absorbed)
                    if (following := next(free, None)) is None:
                        break
                    absorbed.add(following)
                    chain.sides += chains[following].sides[1:]
                    chain.signs += chains[following].signs
        return [
            self._chain(chains[at]) if at in chains else self.condition(part, nested=True)
            for at, part in enumerate(parts)
            if at not in absorbed
        ]

    def _focus(self, value: Term) -> Term:
        """The summands that a comparison is about: those with a coordinate, or else all that vary."""
        subjects = value.variables.intersection(self.leading) or value.variables
        return Term(tuple(part for part in value.parts if Term((part,)).variables & subjects))

    def _link(self, atom: Compare) -> _Chain:
        value, sign = self._with_squares(with_remainders(self._with_minima(atom.term))), _SIGNS[atom.relation]
        whole = atom.term.sort is Sort.Z
        scales = {max(coefficient, -coefficient) for _, coefficient in self._focus(value).parts}
        if len(scales) == 1 and not whole:
            value = value * (1 / Fraction(*scales))
        if whole and sign == "≤" and value.constant == 1 and len({c > 0 for _, c in value.parts[1:]}) == 2:
            value, sign = value - 1, "<"
        focus = self._focus(value)
        directions = {coefficient > 0 for _, coefficient in focus.parts}
        if len(directions) != 1:
            left = Term(tuple(part for part in value.parts if part[1] > 0))
        else:
            left = focus if True in directions else value - focus
        return _Chain([left, left - value], [sign])

    def _with_squares(self, value: Term) -> Term:
        """Complete the square in each coordinate, where that does not lengthen the rest."""
        for variable in self.leading:
            powers = value.powers(variable) if variable in value.variables else []
            if len(powers) == 3 and powers[1] and not isinstance(scale := powers[2].number, Term):
                shift = powers[1] * (1 / Fraction(2 * scale))
                rest = powers[0] - shift * shift * scale
                whole = value.sort is not Sort.Z or shift.denominator == 1
                if whole and len((rest - rest.constant).parts) <= len((powers[0] - powers[0].constant).parts):
                    value = rest + apply("group", variable.term + shift) ** 2 * scale
        return value

    def _chain(self, chain: _Chain) -> str:
        sides, signs = chain.sides, chain.signs
        weights = [(bool(side.variables.intersection(self.leading)), bool(side.variables)) for side in sides]
        if len(signs) == 1 and weights[0] < weights[1]:
            sides, signs = sides[::-1], [_MIRRORED[signs[0]]]
        written = [self.term(side) for side in sides]
        # After an equals sign, a bare remainder would read as a congruence.
        if signs[0] in "=≠" and [factor.name for part, _ in sides[1].parts for factor in part] == ["mod()"]:
            written[1] = f"({written[1]})"
        return self.fill("§" + "".join(f" {sign} §" for sign in signs), *written)

    def _integrality(self, atom: Compare) -> str | None:
        """`t ∈ ℤ`, for t mod 1 = 0."""
        match with_remainders(atom.term).parts:
            case [((Apply("mod()") as remainder,), _)] if remainder.arguments[1] == term(1):
                if atom.relation in ("=", "!="):
                    sign = "∈" if atom.relation == "=" else "∉"
                    return self.fill(f"§ {sign} ℤ", self.term(remainder.arguments[0]))
        return None

    def _divisibility(self, atom: Compare) -> str | None:
        """`m divides t`, for t = m·⌊t/m⌋ with a variable in m."""
        for factor in atom.term.factors() if atom.relation in ("=", "!=") else ():
            if (
                isinstance(factor, Apply)
                and factor.function == "floor"
                and len(row := atom.term.powers(factor)) == 2
            ):
                for dividend, modulus in ((row[0], -row[1]), (-row[0], row[1])):
                    if modulus.variables and factor.arguments[0] == dividend / modulus:
                        word = " divides " if atom.relation == "=" else " does not divide "
                        return self.term(modulus) + self.words(word) + self.term(dividend)
        return None

    def _congruence(self, atom: Divides) -> str:
        value, positive = atom.term, atom.holds
        if atom.modulus == 2 and not positive:
            value, positive = value + 1, True
        if all(coefficient < 0 for _, coefficient in self._focus(value).parts):
            value = -value
        focus = self._focus(value)
        left = Term(tuple(part for part in focus.parts if part[1] > 0))
        right = left - value
        right = right - right.constant + right.constant % atom.modulus
        modulus = self.natural(atom.modulus)
        ending = rf"\pmod{{{modulus}}}" if self.latex else f"(mod {modulus})"
        return self.fill("§ ≡ § §" if positive else "§ ≢ § §", self.term(left), self.term(right), ending)

    def value(self, variable: Var | None, value: Number) -> str:
        """A value that a variable takes: a name if the variable ranges over names."""
        names = self.labels.get(variable, ()) if variable else ()
        if names and isinstance(at := term(value).number, int) and 0 <= at < len(names):
            return self.label(names[at])
        return self.word(value) if variable in self.of_words else self.term(value)

    def point(self, variables: Sequence[Var | None], values: Sequence[Number]) -> str:
        """One value, or a tuple."""
        parts = [self.value(variable, value) for variable, value in zip(variables, values, strict=True)]
        return parts[0] if len(parts) == 1 else f"({', '.join(parts)})"

    def listed(self, items: Iterable[str]) -> str:
        """The items in braces."""
        written = ", ".join(items)
        return self.fill("{§}", written) if written else self.fill("∅")

    def _among(self, atom: Among) -> str:
        variables = [next((v for v in value.variables if v.term == value), None) for value in atom.terms]
        points = [self.point(variables, point) for point in sorted(atom.points)]
        subject = self.point([None] * len(variables), atom.terms)
        if len(points) == len(variables) == 1:
            return self.fill("§ = §" if atom.holds else "§ ≠ §", subject, points[0])
        return self.fill("§ ∈ §" if atom.holds else "§ ∉ §", subject, self.listed(points))

    def _about_names(self, formula: Formula) -> str | None:
        """A condition on named values in terms of the names, since their positions mean nothing to a reader."""
        free = free_variables(formula)
        if not (named := sorted(free.intersection(self.labels))):
            return None
        variable, names = named[0], self.labels[named[0]]
        if len(free) == 1 and not is_quantified(formula):
            inside = frozenset((at,) for at in range(len(names)) if holds(formula, {variable: at}))
            outside = frozenset((at,) for at in range(len(names))) - inside
            shorter = 0 < len(outside) < len(inside) or not inside
            return self._among(Among((variable.term,), outside if shorter else inside, not shorter))
        if isinstance(formula, (And, Or, Exists)):
            return None
        if isinstance(formula, Among):
            simple = all(
                value.variables.isdisjoint(named) or value in [v.term for v in named]
                for value in formula.terms
            )
            return None if simple else self.condition(spelled_out(formula), nested=True)
        alike = len(named) == 2 and self.labels[named[1]] == names
        if alike and eq(variable.term, named[1].term) in (formula, negate(formula)):
            return None
        cases = [(at, substitute(formula, {variable: at})) for at in range(len(names))]
        options = [all_of([Among((variable.term,), frozenset([(at,)])), case]) for at, case in cases]
        return self.condition(Or(tuple(option for option in options if option != Or(()))), nested=True)

    def declared(self, variables: Sequence[Var], parts: Sequence[Formula]) -> tuple[list[str], list[Formula]]:
        """Clauses such as `a, b ∈ ℤ` and `n ∈ ℕ`, and the conditions that they do not already state."""
        groups: list[tuple[list[str], str]] = []
        rest = list(parts)
        for variable in variables:
            system = self.fill(SYSTEMS[variable.sort])
            if variable in self.of_words and (ranged := self.word_range(variable, rest)):
                system, rest = ranged
            elif variable in self.labels:
                own = [part for part in rest if free_variables(part) == {variable}]
                rest = [part for part in rest if part not in own]
                legal = (at for at in range(len(self.labels[variable])) if holds(all_of(own), {variable: at}))
                system = self.listed(self.value(variable, at) for at in legal)
            for low, natural in enumerate(("ℕ", "ℕ⁺") if variable.sort is Sort.Z else ()):
                alone = (part for part in rest if free_variables(part) == {variable})
                bounds = [part for part in alone if not isinstance(part, Divides)]
                if bounds == [le(low, variable.term)]:
                    system, rest = self.fill(natural), [part for part in rest if part not in bounds]
            if groups and groups[-1][1] == system:
                groups[-1][0].append(self.names[variable])
            else:
                groups.append(([self.names[variable]], system))
        return [self.fill("§ ∈ §", ", ".join(names), system) for names, system in groups], rest

    def _quantified(self, atom: Exists) -> str:
        variable, body = atom.variable, atom.body
        if atom.often:
            start = Var(f"m#{len(self.names)}", Sort.Z)
            later = Exists(variable, all_of([le(start.term, variable.term), body]), holds=False)
            return self._quantified(Exists(start, later, holds=not atom.holds))
        inner = replace(self, of_words=self.of_words - {variable}).naming([variable]).knowing_words(body)
        parts = body.parts if isinstance(body, And) else (body,)
        (declaration,), rest = inner.declared([variable], parts)
        body = all_of(rest) if atom.holds else negate(all_of(rest))
        return self.fill("∃§ : §" if atom.holds else "∀§ : §", declaration, inner.condition(body))
