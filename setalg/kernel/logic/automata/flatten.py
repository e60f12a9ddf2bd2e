"""Reducing a formula to the basic atoms of `relations.py`, with each bound variable under a name of its own.

An argument that is no variable gets a fresh one, a floor gives way to a remainder, and each power becomes a
multiple of `#power(s·k)`, which is bˢᵏ for the formula's one base b and a variable k ≥ 0.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from fractions import Fraction
from typing import TypeAlias

from setalg.errors import Undecided
from setalg.kernel.logic import budget, regex, words
from setalg.kernel.logic.automata.tracks import ARGUMENTS, variable_in
from setalg.kernel.logic.formulas import (
    Among,
    And,
    Atom,
    Compare,
    Divides,
    Exists,
    Formula,
    Or,
    all_of,
    among,
    any_of,
    choose,
    compare,
    eq,
    free_variables,
    le,
    lt,
    map_atoms,
    ne,
    negate,
    substitute,
    terms_of,
    truth,
)
from setalg.kernel.logic.terms import (
    Apply,
    Factor,
    Number,
    Sort,
    Term,
    Var,
    apply,
    exponential,
    inverse,
    total,
)

Basic: TypeAlias = Compare | Divides
"""In a flat formula the term of `Divides` may be a fraction: the atom says that term/modulus is an integer."""

_FIXED = {"word": [1], "matches": [1], "occurrences": [1], "digitsum": [1], "pumped": [0, 1, 2]}
"""The places of the arguments that have to be constants."""
_NOBODY = Var("()", Sort.Z)
_RESIDUES = 32
_LARGEST_BASE = 256


def _confined(
    formula: Formula, variable: Var, guard: Callable[[Atom], str | None]
) -> tuple[bool, str] | None:
    """Whether the values that no guard admits can be ignored: None if not, and else all that the guards give.

    They can if they make the formula false, and then the flag is set. They also can if whatever holds for one
    of them holds for every value.
    """
    if variable not in free_variables(formula):
        return False, ""
    if isinstance(formula, Exists):
        return _confined(formula.body, variable, guard) if formula.holds else None
    if not isinstance(formula, (And, Or)):
        return None if (given := guard(formula)) is None else (True, given)
    parts = [_confined(part, variable, guard) for part in formula.parts]
    known = [part for part in parts if part]
    if isinstance(formula, And) and any(excluded for excluded, _ in known):
        return next(part for part in known if part[0])
    return None if None in parts else (all(flag for flag, _ in known), "".join(given for _, given in known))


def _listed(atom: Atom, variable: Var) -> list[Number] | None:
    """The values that an equation or a list leaves to the variable."""
    if isinstance(atom, Among) and atom.holds and variable.term in atom.terms:
        return [point[atom.terms.index(variable.term)] for point in atom.points]
    if isinstance(atom, Compare) and atom.relation == "=" and atom.term - atom.term.constant == variable.term:
        return [-atom.term.constant]
    return None


def _letters(atom: Atom, variable: Var) -> str | None:
    """The letters, if the atom makes the variable a word over them."""
    values = _listed(atom, variable)
    for factor in atom.term.factors() if isinstance(atom, Compare) else ():
        guards = isinstance(factor, Apply) and factor.function == "word" and atom == eq(factor.term, 1)
        if guards and isinstance(factor, Apply) and factor.arguments[0] == variable.term:
            values = [factor.arguments[1].number]
    texts = [None] if values is None else [words.decoded(value) for value in values]
    return None if None in texts else "".join(filter(None, texts))


def _natural(atom: Atom, variable: Var) -> str | None:
    """The empty text, if the atom keeps the variable from being negative."""
    values = _listed(atom, variable)
    if isinstance(atom, Compare) and atom == le(atom.term.constant, variable.term):
        values = [atom.term.constant]
    return "" if values is not None and all(value >= 0 for value in values) else None


def _logarithm(number: Fraction | int, base: int) -> int | None:
    exponent = 0
    while number > 1:
        number, exponent = Fraction(number, base), exponent + 1
    return exponent if number == 1 else None


def _base_of(formula: Formula, given: int | None) -> int:
    """The base of the digit sums, or else the least of which each power's base is a power."""
    applied = [f for value in terms_of(formula) for f in value.factors() if isinstance(f, Apply)]
    bases = {form[0] for factor in applied if (form := exponential(factor))}
    fixed = {factor.arguments[1].number for factor in applied if factor.function == "digitsum"}
    fixed |= {given} if given else set()
    for base in range(2, _LARGEST_BASE + 1):
        if fixed <= {base} and all(_logarithm(each, base) for each in bases):
            return base
    raise Undecided(f"the powers and digits do not all belong to one base, from 2 to {_LARGEST_BASE}")


def _is_power(factor: Factor) -> bool:
    return isinstance(factor, Apply) and (factor.function == "#power" or exponential(factor) is not None)


def cancelled(value: Term) -> Term:
    """The term without the products of a power and its inverse."""
    summands = []
    for monomial, scale in value.parts:
        factors = list(monomial)
        for power in filter(_is_power, monomial):
            if (opposite := inverse(power.term).parts[0][0][0]) in factors:
                factors.remove(power)
                factors.remove(opposite)
        summands.append(Term(((tuple(factors), scale),)))
    return total(summands)


def as_fraction(value: Term) -> tuple[Term, int, Apply | None]:
    """An integer term t, an integer m > 0 and a power p, or None for 1, with value = t/(m·p)."""
    scale, power = value.denominator, None
    for factor in (factor for monomial, _ in value.parts for factor in monomial):
        if isinstance(factor, Apply) and factor.function == "inverse":
            match factor.arguments[0].parts:
                case (((Apply("#power()") as divisor,), 1),):
                    power = divisor
    top = cancelled(value * scale * (power.term if power else 1))
    if top.sort is not Sort.Z:
        raise Undecided("automata divide only by a constant or by one power, and take no other function")
    return top, scale, power


class Flattener:
    """`letters` and `natural` record to which words, or whether to ℕ, the formula keeps each variable."""

    def __init__(self, formula: Formula, base: int | None) -> None:
        self.base = _base_of(formula, base)
        self.letters: dict[Var, str] = {}
        self.natural: set[Var] = set()
        self.variables: list[Var] = []
        self._done: dict[Atom, Formula] = {}

    def declare(self, variable: Var, scope: Formula) -> None:
        """Record a variable, with what its scope keeps it to."""
        if variable.sort is not Sort.Z:
            raise Undecided("beside words or digits, every variable has to be an integer")
        self.variables.append(variable)
        if found := _confined(scope, variable, lambda atom: _letters(atom, variable)):
            self.letters[variable] = found[1]
        if _confined(scope, variable, lambda atom: _natural(atom, variable)):
            self.natural.add(variable)

    def _fresh(self, letters: str | None = None, *, natural: bool = False) -> Var:
        self.variables.append(variable := Var(f"({len(self.variables)})", Sort.Z))
        self.letters.update({} if letters is None else {variable: letters})
        self.natural.update([variable] if natural else [])
        return variable

    def flat(self, formula: Formula) -> Formula:
        """A formula of basic atoms that agrees with this one on the recorded values."""
        return map_atoms(formula, self._atom)

    def _atom(self, atom: Atom) -> Formula:
        if atom not in self._done:
            budget.spend(100)
            if isinstance(atom, (Compare, Divides)):
                self._done[atom] = self._reduced(atom)
            elif not atom.holds:
                self._done[atom] = negate(self.flat(negate(atom)))
            elif isinstance(atom, Among):
                listed = any_of(all_of(map(eq, atom.terms, point)) for point in sorted(atom.points))
                self._done[atom] = self.flat(listed)
            else:
                self._done[atom] = self._quantified(atom)
        return self._done[atom]

    def _quantified(self, atom: Exists) -> Formula:
        if atom.often:
            start = self._fresh(natural=True)
            later = Exists(
                atom.variable, all_of([le(start.term, atom.variable.term), atom.body]), holds=False
            )
            return Exists(start, self.flat(later), holds=False)
        variable = Var(f"({len(self.variables)})", atom.variable.sort)
        self.declare(variable, body := substitute(atom.body, {atom.variable: variable.term}))
        return Exists(variable, self.flat(body))

    def _with(self, atom: Basic, values: dict[Factor, Number]) -> Formula:
        """The atom with some applications replaced, made flat."""
        value = cancelled(atom.term.substitute(values))
        if isinstance(atom, Compare):
            return self.flat(compare(value, atom.relation))
        if isinstance(number := value.number, Term):
            return self.flat(replace(atom, term=value))
        return truth((number % atom.modulus == 0) == atom.holds)

    def _reduced(self, atom: Basic) -> Formula:
        applied = [factor for factor in atom.term.factors() if isinstance(factor, Apply)]
        for factor in applied:
            if form := exponential(factor):
                return self._with(atom, {factor: self._power(*form)})
            if (
                factor.function == "inverse"
                and len(parts := factor.arguments[0].parts) == 1
                and parts[0][1] != 1
            ):
                return self._with(atom, {factor: inverse(factor.arguments[0] / parts[0][1]) / parts[0][1]})
        for factor in applied:
            if factor.function in ARGUMENTS and (simpler := self._without_function(atom, factor)) is not None:
                return simpler
        for factor in reversed(applied):
            if factor.function == "max":
                left, right = factor.arguments
                sides = (self._with(atom, {factor: side}) for side in (left, right))
                return choose(self.flat(le(right, left)), *sides)
            if factor.function == "floor":
                return self._without_floor(atom, factor)
        if isinstance(atom, Compare) and (top := as_fraction(atom.term)[0]) != atom.term:
            return self.flat(compare(top, atom.relation))
        return atom

    def _power(self, base: Fraction, exponent: Term) -> Term:
        variable, shift = min(exponent.variables, default=_NOBODY), exponent.constant
        if variable not in self.natural or exponent != variable.term * exponent.coefficient(variable) + shift:
            raise Undecided("an exponent is not a multiple of one variable in ℕ, plus a constant")
        if not (steps := int(exponent.coefficient(variable)) * (_logarithm(base, self.base) or 0)):
            raise Undecided("the powers do not all belong to one base")
        power = apply("#power", variable.term * abs(steps))
        return (power if steps > 0 else inverse(power)) * apply("power", base, shift)

    def _without_floor(self, atom: Basic, whole: Apply) -> Formula:
        """⌊t/d⌋ is (t − r)/d, for the one r from 0 to d − 1 that makes this an integer."""
        (inner,) = whole.arguments
        _, scale, power = as_fraction(cancelled(inner))
        unit = inverse(power.term if power else 1) / scale

        def less(remainder: Number) -> Formula:
            quotient = cancelled(inner - remainder * unit)
            return all_of([self.flat(Divides(1, quotient)), self._with(atom, {whole: quotient})])

        if power is None and scale <= _RESIDUES:
            return any_of(map(less, range(scale)))
        remainder = self._fresh(natural=True)
        small = lt(remainder.term, power.term * scale if power else scale)
        return Exists(remainder, all_of([self.flat(small), less(remainder.term)]))

    def _without_function(self, atom: Basic, factor: Apply) -> Formula | None:
        """One step towards a basic use of the function, or None if this is one."""
        name, given = factor.function, factor.arguments
        constants = [words.decoded(argument.number) for argument in given]
        for kind, argument, text in zip(ARGUMENTS[name], given, constants, strict=True):
            if kind == "w" and text is None and not variable_in(argument):
                raise Undecided("a word is used as a number")
        if name in ("suffix", "infix"):
            return self._cases(atom, factor, _inside(name, given, constants))
        for place, argument in enumerate(given):
            if place in _FIXED.get(name.lstrip("#"), ()):
                if argument.variables:
                    raise Undecided(f"{name} needs a constant in place {place + 1}")
            elif not variable_in(argument):
                return self._named(
                    atom, factor, place, constants[place] if ARGUMENTS[name][place] == "w" else None
                )
        if name in words.WORD_VALUED:
            own = [self.letters.get(variable_in(given[0]) or _NOBODY)] if name == "letter" else constants[:3]
            result = self._fresh(None if None in own else "".join(filter(None, own)))
            graph = eq(apply(f"#{name}", *given, result.term), 1)
            return Exists(result, all_of([graph, self._with(atom, {factor: result.term})]))
        if (name in words.TESTS or name[0] == "#") and atom not in (eq(factor.term, 1), ne(factor.term, 1)):
            return self._cases(atom, factor, eq(factor.term, 1))
        return None

    def _cases(self, atom: Basic, test: Apply, meaning: Formula) -> Formula:
        return choose(self.flat(meaning), self._with(atom, {test: 1}), self._with(atom, {test: 0}))

    def _named(self, atom: Basic, factor: Apply, place: int, letters: str | None) -> Formula:
        """Give an argument a variable. At a fraction, the function is 0."""
        given = list(factor.arguments)
        value, variable = given[place], self._fresh(letters)
        if all(scale > 0 and self._are_natural(monomial) for monomial, scale in value.parts):
            self.natural.add(variable)
        given[place] = variable.term
        used = self._with(atom, {factor: apply(factor.function, *given)})
        named = Exists(variable, all_of([self.flat(eq(variable.term, value)), used]))
        if value.sort is Sort.Z:
            return named
        return any_of([named, all_of([self.flat(Divides(1, value, False)), self._with(atom, {factor: 0})])])

    def _are_natural(self, factors: Iterable[Factor]) -> bool:
        return all(factor in self.natural or factor.name in ("#power()", "length()") for factor in factors)


def _inside(name: str, given: tuple[Term, ...], constants: list[str | None]) -> Formula:
    """That a word ends with another, or contains it, where one of the two is a constant."""
    part, word = constants
    if part is not None:
        pattern = f".*{regex.escaped(part)}{'.*' if name == 'infix' else ''}"
        return eq(apply("matches", given[1], words.code(pattern)), 1)
    if word is None:
        raise Undecided("automata cannot test whether a word contains another variable word, or ends with it")
    ends = range(len(word) + 1) if name == "infix" else [len(word)]
    return among(given[:1], ((words.code(word[start:end]),) for end in ends for start in range(end + 1)))
