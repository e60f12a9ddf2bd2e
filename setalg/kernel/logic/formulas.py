"""Formulas, in negation normal form. Build them with the functions here, which keep them normalised.

`==` on formulas compares form. Meaning is compared by the solver.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal, TypeAlias

from setalg.errors import Undecided
from setalg.kernel.logic import terms
from setalg.kernel.logic.terms import Apply, Number, Rational, Sort, Term, Var, term
from setalg.kernel.records import record

Relation: TypeAlias = Literal["<=", "<", "=", "!="]


@dataclass(frozen=True, slots=True)
class Compare:
    """`term relation 0`. The coefficients are coprime integers, and `<` is not used between integers."""

    term: Term
    relation: Relation

    def __hash__(self) -> int:
        return self.term.__hash__()


@dataclass(frozen=True, slots=True)
class Divides:
    """`modulus`, at least 2, divides the integer `term`; or does not, if `holds` is false."""

    modulus: int
    term: Term
    holds: bool = True


@record
class Among:
    """The tuple `terms` is one of the listed points; or is none, if `holds` is false."""

    terms: tuple[Term, ...]
    points: frozenset[tuple[Rational, ...]]
    holds: bool = True


@record
class Exists:
    """Some value of `variable` satisfies `body`; or none does, if `holds` is false.

    With `often`, "some value" reads "arbitrarily large integers".
    """

    variable: Var
    body: Formula
    holds: bool = True
    often: bool = False


@dataclass(frozen=True)
class _Connective:
    parts: tuple[Formula, ...]

    def __hash__(self) -> int:
        known: dict[str, int] = self.__dict__
        if "hash" not in known:
            known["hash"] = hash(self.parts)
        return known["hash"]

    def __reduce__(self) -> tuple[type, tuple[tuple[Formula, ...]]]:
        # A hash does not carry over to another process.
        return type(self), (self.parts,)


class And(_Connective):
    """Every part holds."""


class Or(_Connective):
    """Some part holds."""


Atom: TypeAlias = Compare | Divides | Among | Exists
Formula: TypeAlias = Atom | And | Or

TRUE: Formula = And(())
FALSE: Formula = Or(())


def truth(value: bool) -> Formula:
    """TRUE or FALSE."""
    return TRUE if value else FALSE


def _satisfies(sign: int, relation: Relation) -> bool:
    return (
        sign <= 0 if relation == "<=" else sign < 0 if relation == "<" else (sign == 0) == (relation == "=")
    )


def _is_integral(value: Term) -> bool:
    """Whether every factor is an integer, whatever the coefficients."""
    whole = Sort.Z
    for monomial, _ in value.parts:
        for factor in monomial:
            if factor.sort is not whole:
                return False
    return True


def compare(value: Number, relation: Relation) -> Formula:
    """`value relation 0`.

    >>> x = Var("x", Sort.Z).term
    >>> compare(2 * x - 7, "<") == le(x, 3)
    True
    """
    if not isinstance(value, Term) or terms.is_exact(value):
        return truth(_satisfies(terms.sign(value), relation))
    if (denominator := value.denominator) != 1:
        value = value * denominator
    constant, integral = int(value.constant), _is_integral(value)
    moving = value.parts[1:] if constant else value.parts
    divisor = math.gcd(*[int(coefficient) for _, coefficient in moving], 0 if integral else constant)
    if relation in ("=", "!="):
        if constant % divisor:
            return truth(relation == "!=")
        divisor = divisor if moving[0][1] > 0 else -divisor
    elif integral and relation == "<":
        constant, relation = constant + 1, "<="
    if divisor != 1:
        constant = -(-constant // divisor)
        moving = tuple([(monomial, coefficient // divisor) for monomial, coefficient in moving])
    value = Term((((), constant), *moving) if constant else moving)
    if integral and relation in ("=", "!=") and (congruence := _as_congruence(value)):
        return congruence if relation == "=" else negate(congruence)
    return Compare(value, relation)


def _as_congruence(value: Term) -> Formula | None:
    """a·⌊u⌋ − a·u + k = 0 says that the fractional part of u is k/a."""
    for monomial, scale in value.parts:
        if len(monomial) == 1 and isinstance(whole := monomial[0], Apply) and whole.function == "floor":
            (inner,) = whole.arguments
            part = ((value - (whole.term - inner) * scale) / scale).number
            if _is_integral(inner) and not isinstance(part, Term):
                return divides(1, inner - part) if 0 <= part < 1 else FALSE
    return None


def le(left: Number, right: Number) -> Formula:
    """left ≤ right."""
    return compare(left - right, "<=")


def lt(left: Number, right: Number) -> Formula:
    """left < right."""
    return compare(left - right, "<")


def eq(left: Number, right: Number) -> Formula:
    """left = right."""
    return compare(left - right, "=")


def ne(left: Number, right: Number) -> Formula:
    """left ≠ right."""
    return compare(left - right, "!=")


def divides(modulus: int, value: Number) -> Formula:
    """value/modulus is an integer, for a modulus that is not 0. `divides(1, t)` says that t is an integer."""
    value = term(value)
    if not _is_integral(value):
        return eq(value / modulus, terms.floor(value / modulus))
    modulus, value = abs(modulus) * value.denominator, value * value.denominator
    divisor = math.gcd(modulus, *(int(coefficient) for monomial, coefficient in value.parts if monomial))
    if value.constant % divisor or divisor == modulus:
        return truth(value.constant % divisor == 0)
    modulus //= divisor
    half = (modulus - 1) // 2
    leading = next(int(a) // divisor for monomial, a in value.parts if monomial and a // divisor % modulus)
    unit = pow(leading, -1, modulus) if math.gcd(leading, modulus) == 1 else 1
    reduced = ((monomial, (a // divisor * unit + half) % modulus - half) for monomial, a in value.parts)
    return Divides(modulus, Term(tuple(part for part in reduced if part[1])))


def among(values: Sequence[Number], points: Iterable[tuple[Rational, ...]]) -> Formula:
    """The tuple `values` is one of the rational `points`."""
    listed = Among(tuple(map(term, values)), frozenset(points))
    if listed.points and any(value.variables for value in listed.terms):
        return listed
    point = tuple(value.number for value in listed.terms)
    return (
        spelled_out(listed)
        if any(isinstance(value, Term) for value in point)
        else truth(point in listed.points)
    )


def spelled_out(listed: Among) -> Formula:
    """The list as comparisons, with runs of consecutive integers in the last place merged."""
    *leading, last = listed.terms
    runs: list[tuple[tuple[Rational, ...], Rational]] = []
    integral = last.sort is Sort.Z
    for point in sorted(listed.points):
        if integral and runs and runs[-1][0][:-1] == point[:-1] and runs[-1][1] + 1 == point[-1]:
            runs[-1] = (runs[-1][0], point[-1])
        elif not integral or point[-1].denominator == 1:
            runs.append((point, point[-1]))
    formula = any_of(
        all_of(
            [
                *map(eq, leading, first),
                eq(last, end) if first[-1] == end else all_of([le(first[-1], last), le(last, end)]),
            ]
        )
        for first, end in runs
    )
    return formula if listed.holds else negate(formula)


def _join(kind: type[And] | type[Or], parts: Iterable[Formula]) -> Formula:
    flat: list[Formula] = []
    for part in parts:
        if type(part) is kind:
            flat += part.parts
        elif isinstance(part, _Connective) and not part.parts:
            return part
        else:
            flat.append(part)
    distinct = tuple(dict.fromkeys(flat) if len(flat) > 1 else flat)
    return distinct[0] if len(distinct) == 1 else kind(distinct)


def all_of(parts: Iterable[Formula]) -> Formula:
    """The conjunction."""
    return _join(And, parts)


def any_of(parts: Iterable[Formula]) -> Formula:
    """The disjunction."""
    return _join(Or, parts)


def negate(formula: Formula) -> Formula:
    """The negation."""
    if isinstance(formula, Compare):
        value, relation = formula.term, formula.relation
        if relation in ("=", "!="):
            return Compare(value, "=" if relation == "!=" else "!=")
        if _is_integral(value):
            return Compare(1 - value, "<=")
        return Compare(-value, "<" if relation == "<=" else "<=")
    if isinstance(formula, (And, Or)):
        known: dict[str, Formula] = formula.__dict__
        if "negation" not in known:
            known["negation"] = (Or if isinstance(formula, And) else And)(tuple(map(negate, formula.parts)))
        return known["negation"]
    return replace(formula, holds=not formula.holds)


def choose(test: Formula, yes: Formula, no: Formula) -> Formula:
    """`yes` where `test` holds, and `no` elsewhere."""
    if yes == TRUE or no == FALSE:
        return any_of([all_of([test, yes]), no])
    if no == TRUE or yes == FALSE:
        return any_of([all_of([negate(test), no]), yes])
    return any_of([all_of([test, yes]), all_of([negate(test), no])])


def differ(left: Formula, right: Formula) -> Formula:
    """Exactly one of the two holds."""
    return FALSE if left == right else choose(left, negate(right), right)


def conjuncts(formula: Formula) -> tuple[Formula, ...]:
    """The parts of a conjunction; any other formula is its own only part."""
    return formula.parts if isinstance(formula, And) else (formula,)


def exists(bound: Iterable[Var], body: Formula) -> Formula:
    """∃ bound. body. The quantifier moves inwards, and goes where an equation gives the variable's value."""
    left = list(bound)
    while left:
        variable = next((v for v in left if any(_solved(v, part) for part in conjuncts(body))), left[-1])
        left.remove(variable)
        body = _exists(variable, body)
    return body


def forall(bound: Iterable[Var], body: Formula) -> Formula:
    """∀ bound. body."""
    return negate(exists(bound, negate(body)))


def root_in(variable: Var, value: Term) -> Term | None:
    """The term in the other variables at which `value` is 0, if `variable` occurs in it only as a multiple."""
    if not (scale := value.coefficient(variable)):
        return None
    root = variable.term - value * (1 / Fraction(scale))
    return None if variable in root.variables else root


def solved_for(variable: Var, part: Formula) -> Term | None:
    """The value that an equation gives `variable`. It may be of a wider sort."""
    return root_in(variable, part.term) if isinstance(part, Compare) and part.relation == "=" else None


def _solved(variable: Var, part: Formula) -> tuple[Term, Formula] | None:
    """The value that an equation gives `variable`, and the condition that it has the variable's sort."""
    if (value := solved_for(variable, part)) is None:
        return None
    if variable.sort is Sort.Z:
        return value, divides(1, value)
    return (value, TRUE) if value.sort.within(variable.sort) else None


def _exists(variable: Var, body: Formula) -> Formula:
    if isinstance(body, Or):
        return any_of(_exists(variable, part) for part in body.parts)
    inner = [part for part in conjuncts(body) if variable in free_variables(part)]
    for part in inner:
        if solved := _solved(variable, part):
            return all_of([solved[1], substitute(body, {variable: solved[0]})])
    outer = [part for part in conjuncts(body) if part not in inner]
    return all_of([*outer, Exists(variable, all_of(inner))]) if inner else body


def atoms(formula: Formula) -> Iterator[Atom]:
    """The atoms, from left to right. A quantified part counts as one."""
    pending = [formula]
    while pending:
        if isinstance(part := pending.pop(), (And, Or)):
            pending += reversed(part.parts)
        else:
            yield part


def is_quantified(formula: Formula) -> bool:
    """Whether it has a quantifier."""
    return any(isinstance(atom, Exists) for atom in atoms(formula))


def terms_of(formula: Formula) -> Iterator[Term]:
    """The term of each atom, also under quantifiers."""
    for atom in atoms(formula):
        if isinstance(atom, Exists):
            yield from terms_of(atom.body)
        else:
            yield from atom.terms if isinstance(atom, Among) else [atom.term]


def map_atoms(formula: Formula, change: Callable[[Atom], Formula]) -> Formula:
    """The formula with each atom replaced."""
    done: dict[Formula, Formula] = {}

    def walk(part: Formula) -> Formula:
        if (result := done.get(part)) is None:
            result = _join(type(part), map(walk, part.parts)) if isinstance(part, (And, Or)) else change(part)
            done[part] = result
        return result

    return walk(formula)


def free_variables(formula: Formula) -> frozenset[Var]:
    """The variables that no quantifier binds."""
    if isinstance(formula, (And, Or)):
        known: dict[str, frozenset[Var]] = formula.__dict__
        if "free" not in known:
            known["free"] = frozenset().union(*map(free_variables, formula.parts))
        return known["free"]
    if isinstance(formula, Exists):
        return free_variables(formula.body) - {formula.variable}
    if isinstance(formula, Among):
        return frozenset().union(*(value.variables for value in formula.terms))
    return formula.term.variables


def applications(formula: Formula) -> frozenset[Apply]:
    """The applications of functions, at any depth."""
    if isinstance(formula, (And, Or)):
        known: dict[str, frozenset[Apply]] = formula.__dict__
        if "applications" not in known:
            known["applications"] = frozenset().union(*map(applications, formula.parts))
        return known["applications"]
    if isinstance(formula, Exists):
        return applications(formula.body)
    if isinstance(formula, Among):
        return frozenset().union(*(value.applications for value in formula.terms))
    return formula.term.applications


def substitute(formula: Formula, values: Mapping[Var, Number]) -> Formula:
    """Replace free variables all at once, renaming bound ones so that none is captured."""
    names = frozenset(values)

    def change(atom: Atom) -> Formula:
        if isinstance(atom, Compare):
            if names.isdisjoint(atom.term.variables):
                return atom
            return compare(atom.term.substitute(values), atom.relation)
        if isinstance(atom, Divides):
            result = divides(atom.modulus, atom.term.substitute(values))
        elif isinstance(atom, Among):
            result = among([value.substitute(values) for value in atom.terms], atom.points)
        else:
            free = free_variables(atom)
            inner = {variable: value for variable, value in values.items() if variable in free}
            taken = free.union(*(term(value).variables for value in inner.values()))
            bound = atom.variable
            while bound in taken:
                bound = Var(bound.name + "'", bound.sort)
            body = substitute(atom.body, {**inner, atom.variable: bound.term})
            result = Exists(bound, body, often=True) if atom.often else _exists(bound, body)
        return result if atom.holds else negate(result)

    return map_atoms(formula, change)


def holds(formula: Formula, assignment: Mapping[Var, Number]) -> bool:
    """The truth value when every free variable is assigned. Raises `Undecided` if evaluation cannot tell."""
    if isinstance(formula, Compare):
        return _satisfies(terms.sign(terms.evaluate(formula.term, assignment)), formula.relation)
    if isinstance(formula, (And, Or)):
        return (all if isinstance(formula, And) else any)(holds(part, assignment) for part in formula.parts)
    if isinstance(formula, Divides) and isinstance(value := terms.evaluate(formula.term, assignment), int):
        return (value % formula.modulus == 0) == formula.holds
    result = substitute(formula, {variable: assignment[variable] for variable in free_variables(formula)})
    if result not in (TRUE, FALSE):
        raise Undecided("a condition cannot be evaluated exactly")
    return result == TRUE


def is_linear(formula: Formula, *, rational: bool = False) -> bool:
    """Whether it has no quantifier, and only floors and rational multiples of variables.

    Constant summands may hold square roots and π, unless `rational` is set.
    """

    def linear(value: Term) -> bool:
        return all(
            (not rational and terms.is_exact(Term(((monomial, 1),))))
            or (len(monomial) <= 1 and all(map(simple, monomial)))
            for monomial, _ in value.parts
        )

    def simple(factor: terms.Factor) -> bool:
        return isinstance(factor, Var) or (factor.function == "floor" and linear(factor.arguments[0]))

    return not is_quantified(formula) and all(map(linear, terms_of(formula)))
