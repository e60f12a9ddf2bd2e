"""Guesses at a progression of squares, powers, factorials or primes that stays within a condition."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import islice, product

from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import (
    FALSE,
    TRUE,
    Atom,
    Compare,
    Exists,
    Formula,
    all_of,
    atoms,
    eq,
    free_variables,
    holds,
    is_linear,
    le,
    map_atoms,
    substitute,
    terms_of,
    truth,
)
from setalg.kernel.logic.growth import linear_part, sparse_form
from setalg.kernel.logic.rays import eventually, period
from setalg.kernel.logic.solver import solve
from setalg.kernel.logic.terms import Apply, Factor, Sort, Term, Var, apply, exponential, floor, sqrt, term
from setalg.kernel.rules.sets.progressions import AlmostAll, Progression, with_roots
from setalg.kernel.rules.sets.relations import STEP
from setalg.kernel.values.domain import Subset
from setalg.solve.roots import comparisons, roots

_EXTRA_MODULI = (4, 9, 7)
"""To keep clear of another sparse set: no square is 3 mod 4, no cube 2 mod 9, and no power of 2 is 3 mod 7."""
_GENERIC = 1_000_006
"""From here on, a point far out and in no sparse set is sought."""
_RESIDUES = 2000
_PER_MODULUS = 4
_TRIAL_STEPS = (0, 1, 2, 5)
_SOLVING = budget.SECOND // 5


def sparse_atoms(formula: Formula, coordinates: Sequence[Var]) -> list[Formula]:
    """The equations and quantified parts of a formula, or their negations, that hold on a sparse set only."""
    found: list[Formula] = []
    for atom in atoms(formula):
        if isinstance(atom, Exists):
            found.append(Exists(atom.variable, atom.body, often=atom.often))
        elif isinstance(atom, Compare):
            # Between integers u < 0 is kept as u + 1 ≤ 0.
            found += [eq(_squared(atom.term), gap) for gap in ((0, 1) if atom.relation == "<=" else (0,))]
    sparse = [atom for atom in dict.fromkeys(found) if sparse_form(atom, coordinates)]
    return [atom for atom in sparse if not isinstance(atom, Compare) or _is_meant(atom, formula)]


def _squared(value: Term) -> Term:
    """⌊√u⌋ − √u as ⌊√u⌋² − u, which is 0 at the same points."""
    for factor in value.factors():
        if isinstance(factor, Apply) and factor.function == "sqrt" and (scale := value.coefficient(factor)):
            return (
                (factor.term - value / scale) ** 2 - factor.arguments[0] if factor.term.variables else value
            )
    return value


def _is_meant(equation: Compare, formula: Formula) -> bool:
    """Whether the formula has the equation, or a pair of inequalities that make it or its negation."""
    terms = {(_squared(atom.term), atom.relation in ("=", "!=")) for atom in comparisons(formula)}
    signs = (equation.term, -equation.term)
    both_sides = any(all((value + gap, False) in terms for value in signs) for gap in (0, 1))
    return both_sides or any((value, True) in terms for value in signs)


def usual_condition(
    formula: Formula, sparse: Sequence[Formula], coordinates: Sequence[Var], side: int
) -> Formula:
    """A guess at the condition far out on one side, off the sparse sets: its other atoms are as at one such point."""
    for place in range(_GENERIC, _GENERIC + 100):
        point = {x: side * place * (1 + 4 * at) + at for at, x in enumerate(coordinates)}
        if not any(
            budget.attempt(partial(holds, atom, point)) for atom in sparse if isinstance(atom, Compare)
        ):
            break

    def settled(atom: Atom) -> Formula:
        if isinstance(atom, Exists):
            return truth(not atom.holds)
        if is_linear(atom):
            return atom
        # A power that is too large to work out is taken to be unequal to the rest.
        value = budget.attempt(partial(holds, atom, point))
        return truth(isinstance(atom, Compare) and atom.relation == "!=" if value is None else value)

    return map_atoms(formula, settled)


def past_constants(formula: Formula) -> int:
    """An integer above the size of every constant summand."""
    return max((math.ceil(abs(Fraction(value.constant))) for value in terms_of(formula)), default=0) + 1


def almost_all(subset: Subset) -> Iterator[AlmostAll]:
    """Guesses at an arithmetic progression along an axis that lies in the set, but for a sparse part."""
    domain = subset.domain
    free = [Var(f"#x{at}", Sort.Z) for at in range(len(domain.axes))]
    formula = domain.at(subset.inside, [x.term for x in free])
    sparse = sparse_atoms(formula, free)
    for axis, side in product(free if sparse else (), (1, -1)):
        usual = usual_condition(formula, sparse, free, side)
        far = le(past_constants(formula), axis.term * side)
        if (model := solve(usual, eventually(usual, {axis: side}), far)) is not None:
            start = tuple(int(term(model[x]).constant) for x in free)
            line = AlmostAll(start, tuple(side * period(usual) * (x == axis) for x in free), ())
            yield replace(line, sparse=tuple(sparse_atoms(domain.at(subset.inside, line.point), [STEP])))


def progressions(variables: Sequence[Var], condition: Formula) -> Iterator[Progression]:
    """Candidates that pass a trial at a few steps. The condition has no outer ∃."""
    drivers = [atom for atom in sparse_atoms(condition, variables) if isinstance(atom, Compare)]
    drivers += [
        atom
        for atom in comparisons(condition)
        if atom.relation == "=" and atom not in drivers and any(sparse_form(atom, [v]) for v in variables)
    ]
    cycle = period(all_of(atom for atom in atoms(condition) if is_linear(atom)))
    crowded = len(drivers) > 1 or any(isinstance(atom, Exists) for atom in atoms(condition))
    for modulus in (1, *_EXTRA_MODULI) if crowded else (1,):
        for driver in drivers:
            found = _driven(driver, variables, condition, math.lcm(cycle, modulus), modulus)
            yield from islice(found, _PER_MODULUS)


def _driven(
    driver: Compare, variables: Sequence[Var], condition: Formula, cycle: int, hint: int
) -> Iterator[Progression]:
    """Progressions in which the driver's prime, or its index, runs through a class of residues."""
    *_, outermost = driver.term.factors()
    prime = isinstance(outermost, Apply) and outermost.function == "prime"
    equation = outermost.arguments[0] if isinstance(outermost, Apply) and prime else driver.term
    index = None if prime else _index(equation, variables)
    prime = prime or (index is not None and eq(apply("prime", index.term), 1) in set(atoms(condition)))
    unknown = next((v for v in variables if v != index and equation.coefficient(v)), None)
    if unknown is None:
        return
    scale = Fraction(equation.coefficient(unknown))
    stride = _stride(equation, cycle * abs(scale.numerator))
    for start in _starts(condition, equation, index):
        for side, residue in product(
            (1,) if prime else (1, -1), range(start, start + min(stride, _RESIDUES))
        ):
            budget.spend(100)
            if prime and math.gcd(stride, residue) > 1:
                continue
            running = (STEP.term * stride + residue) * side
            value = equation - running if index is None else equation.substitute({index: running})
            known = {unknown: unknown.term - value / scale} | (
                {index: running} if isinstance(index, Var) else {}
            )
            assumed = eq(apply("prime", running), 1) if prime else TRUE
            values = budget.attempt(partial(_completed, known, variables, condition, assumed), _SOLVING)
            if values is not None:
                along = substitute(condition, dict(zip(variables, values, strict=True)))
                yield Progression(values, (stride, residue) if prime else None, _square_roots(along), hint)


def _index(equation: Term, variables: Sequence[Var]) -> Factor:
    """The integer that an equation ℓ = f(t) runs over: a whole root, or else a variable."""
    rest = equation - linear_part(equation, variables)
    *_, outermost = rest.factors()
    if (
        isinstance(outermost, Apply)
        and outermost.function == "floor"
        and "sqrt()" in (f.name for f in rest.factors())
    ):
        return outermost
    return min(rest.variables)


def _stride(equation: Term, cycle: int) -> int:
    """A step of the index that keeps the equation's other side in its class modulo `cycle`, in the end."""
    applied = [factor for factor in equation.factors() if isinstance(factor, Apply)]
    stride = cycle * math.prod(f.arguments[0].denominator for f in applied if f.function == "floor")
    for base, _ in filter(None, map(exponential, applied)):
        start = pow(base.numerator, cycle.bit_length(), cycle)
        order = (n for n in range(1, _RESIDUES) if start * pow(base.numerator, n, cycle) % cycle == start)
        stride = math.lcm(stride if len(equation.parts) > 3 else 1, next(order, 1))
    return stride


def _starts(condition: Formula, equation: Term, index: Factor | None) -> Iterator[int]:
    """Small indices, and then one from which on the values have passed every constant of the condition."""
    largest = past_constants(condition) + 1
    fast = any(factor.name in ("power()", "factorial()") for factor in equation.factors())
    late = largest.bit_length() * 2 + 8 if fast else largest * (2 if index is None else 1)
    yield from dict.fromkeys((2, 5, late) if index is None else (0, 2, 4, late))


def _completed(
    known: dict[Var, Term], variables: Sequence[Var], condition: Formula, assumed: Formula
) -> tuple[Term, ...] | None:
    """Values for all variables, by further equations or else as constants, if they pass the trial."""

    def readable(atom: Atom) -> Formula:
        return TRUE if isinstance(atom, Exists) or atom == assumed else atom

    along = substitute(condition, known)
    rest = map_atoms(with_roots(along, _square_roots(along)), readable)
    for atom in comparisons(rest):
        unknowns = free_variables(atom) - {STEP}
        if atom.relation == "=" and len(unknowns) == 1 and STEP in atom.term.variables:
            (unknown,) = unknowns
            if len(found := roots(atom.term, unknown)) == 1:
                more = {v: value.substitute({unknown: found[0]}) for v, value in known.items()}
                if values := _completed({**more, unknown: found[0]}, variables, condition, assumed):
                    return values
    far = map_atoms(rest, lambda atom: eventually(atom, {STEP: 1}) if is_linear(atom) else TRUE)
    trial = all_of(substitute(part, {STEP: step}) for step in _TRIAL_STEPS for part in (far, rest))
    if trial == FALSE or (model := solve(trial)) is None:
        return None
    constants = {variable: term(model[variable]) for variable in variables if variable not in known}
    filled = (known[v].substitute(constants) if v in known else constants[v] for v in variables)
    # A power such as 2ˢ is not an integer by its form.
    return tuple(
        floor(value) if v.sort is Sort.Z else value for v, value in zip(variables, filled, strict=True)
    )


def _square_roots(condition: Formula) -> tuple[Term, ...]:
    """The terms a·s + b whose squares stand under a root."""
    applied = (f for value in terms_of(condition) for f in value.factors() if isinstance(f, Apply))
    found = []
    for square in dict.fromkeys(factor.arguments[0] for factor in applied if factor.function == "sqrt"):
        if len(row := square.powers(STEP)) == 3 and not any(entry.variables for entry in row):
            root = sqrt(row[2]) * STEP.term + sqrt(row[0])
            found += [root] if root * root == square else []
    return tuple(found)
