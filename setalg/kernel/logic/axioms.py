"""True facts about powers, factorials, primes and irrational numbers, for a solver that knows none.

The solver sees each application as an unknown that obeys these facts. So "no solution" stays right, and a
solution needs checking. Proofs: `docs/rules/reals.md`.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations, permutations

from setalg import limits
from setalg.kernel.logic.formulas import (
    TRUE,
    Compare,
    Formula,
    all_of,
    any_of,
    choose,
    compare,
    divides,
    eq,
    le,
    lt,
    negate,
    truth,
)
from setalg.kernel.logic.primes import is_prime
from setalg.kernel.logic.terms import (
    PI,
    Apply,
    Factor,
    Monomial,
    Number,
    Sort,
    Term,
    Var,
    defining_equation,
    exponential,
    has_sort,
    is_algebraic,
    term,
    total,
)

TRANSLATED = frozenset({"floor", "max", "inverse", "sqrt"})
"""The functions whose whole meaning the solver is given."""

_RUNGS = range(-32, 33)
_FACTORIALS = range(21)
_SIEVE = 37
_RESIDUES = 256
"""The largest modulus by which the remainders of a power are spelled out."""


def facts(factor: Apply, others: Iterable[Factor]) -> Formula | None:
    """What holds of an application, also in relation to the `others`; None if nothing is known."""
    value, arguments = factor.term, factor.arguments
    match factor.function, arguments:
        case "prime", [number]:
            return _of_prime(value, number)
        case "factorial", [number]:
            return all_of(_of_factorial(value, number, others))
        case "root", [low, high, *polynomial]:
            return _of_root(factor, low, high, polynomial)
        case "power", [base, exponent]:
            if form := exponential(factor):
                return all_of(_of_exponential(value, *form, others))
            times = exponent.number
            if isinstance(times, Fraction) and max(map(abs, times.as_integer_ratio())) <= limits.DEGREE:
                return _of_radical(factor, base, times)
    return None


def is_translated(factor: Factor) -> bool:
    """Whether the solver is given the whole meaning of a factor."""
    return isinstance(factor, Var) or factor.function in TRANSLATED or bool(defining_equation(factor))


def is_determined(factor: Factor) -> bool:
    """Whether the solver is told enough of a factor for its solutions to be solutions in truth, as a rule."""
    if isinstance(factor, Var) or is_translated(factor) or factor == PI:
        return True
    return factor.function == "power" and bool(
        exponential(factor) or isinstance(factor.arguments[1].number, Fraction)
    )


def stand_in(factor: Apply) -> Var:
    """The variable by which `facts` speaks of a root. Arithmetic on the root itself would use the facts up."""
    return Var(f"(value){factor!r}", Sort.R)


def _of_root(factor: Apply, low: Term, high: Term, polynomial: Sequence[Term]) -> Formula:
    """A polynomial that changes its sign on an interval has a root there."""
    value = stand_in(factor).term
    at_low, at_high, at_root = (
        total(a * point**power for power, a in enumerate(polynomial)) for point in (low, high, value)
    )
    changes = any_of(all_of([le(a, 0), le(0, b)]) for a, b in ((at_low, at_high), (at_high, at_low)))
    return _if(all_of([le(low, high), changes]), le(low, value), le(value, high), eq(at_root, 0))


def _of_radical(factor: Apply, base: Term, exponent: Fraction) -> Formula:
    value = stand_in(factor).term
    defined = (le if exponent > 0 else lt)(0, base)
    return _if(defined, le(0, value), eq(value**exponent.denominator, base**exponent.numerator))


def _if(condition: Formula, *consequences: Formula) -> Formula:
    return any_of([negate(condition), all_of(consequences)])


def _of_prime(flag: Term, number: Term) -> Formula:
    """A prime passes the sieve, and below the square of the sieve's bound nothing else does."""
    small = (any_of([eq(number, p), negate(divides(p, number))]) for p in range(_SIEVE) if is_prime(p))
    sieved = all_of([divides(1, number), le(2, number), *small])
    return choose(sieved, any_of([eq(flag, 1), all_of([le(_SIEVE**2, number), eq(flag, 0)])]), eq(flag, 0))


def _of_factorial(value: Term, number: Term, others: Iterable[Factor]) -> Iterator[Formula]:
    """At natural numbers it is at least its argument, and from 1 on it at least doubles at each step."""
    if number.sort is not Sort.Z:
        return
    yield _if(le(0, number), le(1, value), le(number, value))
    known = [(term(rung), term(math.factorial(rung))) for rung in _FACTORIALS]
    for other in others:
        if isinstance(other, Apply) and other.function == "factorial" and other.arguments[0].sort is Sort.Z:
            known.append((other.arguments[0], other.term))
    for place, height in known:
        yield _if(eq(place, number), eq(height, value))
        for (early, small), (late, large) in permutations([(place, height), (number, value)]):
            yield _if(all_of([le(1, early), lt(early, late)]), le(2 * small, large))


def _of_exponential(
    value: Term, base: Fraction, exponent: Term, others: Iterable[Factor]
) -> Iterator[Formula]:
    """For base > 1 the value is positive, increases with the exponent, and obeys Bernoulli's inequality."""
    yield lt(0, value)
    yield _if(le(0, exponent), le(1 + (base - 1) * exponent, value))
    if base.denominator == 1:
        yield _if(le(0, exponent), divides(1, value))
    known = [(term(rung), term(base**rung)) for rung in _RUNGS]
    for other in others:
        if isinstance(other, Apply) and (form := exponential(other)) and form[0] == base:
            known.append((form[1], other.term))
    for place, height in known:
        yield _if(le(place, exponent), le(height, value))
        yield _if(le(exponent, place), le(value, height))
        if place.variables:
            yield _if(lt(place, exponent), le(height * base, value))
            yield _if(lt(exponent, place), le(value * base, height))
            yield _if(le(exponent, place + 1), le(value, height * base))
            yield _if(le(place, exponent + 1), le(height, value * base))


def is_sequence(monomial: Monomial) -> bool:
    """Whether a monomial is an integer's power nᵏ with k ≥ 2, or bᵉ, n! or a test of primality."""
    if len(monomial) == 1:
        return monomial[0].name in ("power()", "factorial()", "prime()")
    return len(set(monomial)) == 1 and monomial[0].sort is Sort.Z


def remainders(monomial: Monomial, modulus: int) -> Formula:
    """What holds modulo `modulus` of a monomial that `is_sequence`."""
    factor, value = monomial[0], Term(((monomial, 1),))
    if modulus > _RESIDUES:
        return TRUE
    if len(monomial) > 1:
        return any_of(
            all_of([divides(modulus, factor.term - r), divides(modulus, value - r ** len(monomial))])
            for r in range(modulus)
        )
    if isinstance(factor, Var):
        return TRUE
    number = factor.arguments[0]
    if factor.function == "prime":
        divisors = (p for p in range(_SIEVE, modulus + 1) if modulus % p == 0)
        return all_of(_if(all_of([divides(p, number), lt(p, number)]), eq(value, 0)) for p in divisors)
    if factor.function == "factorial" and number.sort is Sort.Z:
        first = next(n for n in range(modulus + 1) if math.factorial(n) % modulus == 0)
        early = (_if(eq(number, n), divides(modulus, value - math.factorial(n))) for n in range(first))
        return all_of([*early, _if(le(first, number), divides(modulus, value))])
    if (form := exponential(factor)) and form[0].denominator == 1:
        return _cycle_of_powers(factor, int(form[0]), form[1], modulus)
    return TRUE


def compositeness(test: Monomial, monomial: Monomial) -> Formula:
    """For a test of primality and a monomial that `is_sequence`: no higher power, and no n! from 3! on, is prime."""
    flag, factor = test[0], monomial[0]
    if isinstance(flag, Var) or flag.function != "prime":
        return TRUE
    composite = truth(len(monomial) > 1)
    if len(monomial) == 1 and isinstance(factor, Apply):
        if (form := exponential(factor)) and form[0].denominator == 1:
            composite = le(2, form[1])
        elif factor.function == "factorial":
            composite = le(3, factor.arguments[0])
    return _if(all_of([composite, eq(flag.arguments[0], Term(((monomial, 1),)))]), eq(flag.term, 0))


def _cycle_of_powers(factor: Apply, base: int, exponent: Term, modulus: int) -> Formula:
    """The remainders of 1, b, b², … repeat from the first that comes again."""
    seen = [1 % modulus]
    while (following := seen[-1] * base % modulus) not in seen:
        seen.append(following)
    start = seen.index(following)
    cases = []
    for at, remainder in enumerate(seen):
        repeats = all_of([le(start, exponent), divides(len(seen) - start, exponent - at)])
        cases.append(
            _if(eq(exponent, at) if at < start else repeats, divides(modulus, factor.term - remainder))
        )
    return all_of(cases)


def sharpened(atom: Compare) -> Formula:
    """An equivalent of `atom` that still means the same when a solver reads rationals as reals.

    If the uᵢ are rational and no product kᵢ·kⱼ is a square, Σ uᵢ·√kᵢ is 0 only when every uᵢ is. So is u + θ·v
    for an irrational θ. A polynomial in π with algebraic coefficients is 0 only when every coefficient is.

    >>> from setalg.kernel.logic.formulas import FALSE
    >>> from setalg.kernel.logic.terms import Var, sqrt
    >>> sharpened(Compare(Var("a", Sort.Q).term - sqrt(2), "=")) == FALSE
    True
    """
    if atom.relation not in ("=", "<=") or atom.term.sort is not Sort.R:
        return atom
    rows = atom.term.powers(PI)
    factors = (factor for row in rows for monomial, _ in row.parts for factor in monomial)
    if rows[1:] and all(is_algebraic(factor.term) for factor in factors if factor.sort is Sort.R):
        zero = all_of(compare(row, "=") for row in rows)
        return zero if atom.relation == "=" else any_of([compare(atom.term, "<"), zero])
    summands: dict[Monomial, list[Term]] = {}
    for monomial, coefficient in atom.term.parts:
        roots = tuple(factor for factor in monomial if factor.sort is Sort.R)
        if not all(map(defining_equation, roots)):
            return atom
        rest = tuple(factor for factor in monomial if factor.sort is not Sort.R)
        summands.setdefault(roots, []).append(Term(((rest, coefficient),)))
    if (
        independent := _independent_parts({roots: total(parts) for roots, parts in summands.items()})
    ) is None:
        return atom
    zero = all_of(compare(part, "=") for part in independent)
    return zero if atom.relation == "=" else any_of([compare(atom.term, "<"), zero])


def _independent_parts(parts: dict[Monomial, Term]) -> list[Term] | None:
    """Rational terms that are all 0 exactly when Σ roots·part is, if the roots are seen to be independent."""
    by_square: dict[Number, Term] = {}
    for roots, part in parts.items():
        value = Term(((roots, 1),))
        square = (value * value).number if value > 0 else value
        by_square[square] = by_square.get(square, term(0)) + part
    whole = [square for square in by_square if isinstance(square, int)]
    if len(whole) == len(by_square) and all(
        math.isqrt(a * b) ** 2 != a * b for a, b in combinations(whole, 2)
    ):
        return list(by_square.values())
    # Otherwise the sum has to be u + θ·v, for one irrational θ.
    irrational = {roots: part for roots, part in parts.items() if roots}
    common = next(iter(irrational.values()))
    ratios = {roots: Fraction(part.parts[0][1], common.parts[0][1]) for roots, part in irrational.items()}
    if any(part != common * ratios[roots] for roots, part in irrational.items()):
        return None
    constant = total(Term(((roots, 1),)) * ratio for roots, ratio in ratios.items())
    return None if has_sort(constant, Sort.Q) else [common, parts.get((), term(0))]
