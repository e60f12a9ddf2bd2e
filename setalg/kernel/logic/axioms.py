"""True facts about powers, primes and irrational numbers, for a solver that knows none of them.

The solver sees each application as an unknown that obeys these facts. So "no solution" stays right, and a
solution needs checking. Proofs: `docs/rules/reals.md`.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import combinations

from setalg.kernel.logic.formulas import (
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
)
from setalg.kernel.logic.primes import is_prime
from setalg.kernel.logic.terms import PI, Apply, Factor, Sort, Term, exponential, is_algebraic, term, total

_RUNGS = range(-32, 33)
_SIEVE = 37


def facts(factor: Apply, others: Iterable[Factor]) -> Formula | None:
    """What holds of an application, also in relation to the `others`; None if nothing is known."""
    if factor.function == "prime":
        return _of_prime(factor.term, factor.arguments[0])
    if form := exponential(factor):
        return all_of(_of_exponential(factor.term, *form, others))
    if factor.function == "power":
        base, exponent = factor.arguments[0], factor.arguments[1].number
        if isinstance(exponent, Fraction) and exponent.numerator == 1 and exponent.denominator <= _RUNGS[-1]:
            return _if(le(0, base), le(0, factor.term), eq(factor.term**exponent.denominator, base))
    return None


def _if(condition: Formula, *consequences: Formula) -> Formula:
    return any_of([negate(condition), all_of(consequences)])


def _of_prime(flag: Term, number: Term) -> Formula:
    """A prime passes the sieve, and below the square of the sieve's bound nothing else does."""
    small = (any_of([eq(number, p), negate(divides(p, number))]) for p in range(_SIEVE) if is_prime(p))
    sieved = all_of([divides(1, number), le(2, number), *small])
    return choose(sieved, any_of([eq(flag, 1), all_of([le(_SIEVE**2, number), eq(flag, 0)])]), eq(flag, 0))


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


def sharpened(atom: Compare) -> Formula:
    """An equivalent of `atom` that still means the same when a solver reads rationals as reals.

    If the uᵢ are rational and no product kᵢ·kⱼ is a square, Σ uᵢ·√kᵢ is 0 only when every uᵢ is. A polynomial
    in π with such coefficients is 0 only when every coefficient is.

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
    summands: dict[int, list[Term]] = {}
    for monomial, coefficient in atom.term.parts:
        roots = Term(((tuple(factor for factor in monomial if factor.sort is Sort.R), 1),))
        if not is_algebraic(roots) or not isinstance(radicand := (roots * roots).number, int):
            return atom
        rest = tuple(factor for factor in monomial if factor.sort is not Sort.R)
        summands.setdefault(radicand, []).append(Term(((rest, coefficient),)))
    if any(math.isqrt(a * b) ** 2 == a * b for a, b in combinations(summands, 2)):
        return atom
    zero = all_of(compare(total(parts), "=") for parts in summands.values())
    return zero if atom.relation == "=" else any_of([compare(atom.term, "<"), zero])
