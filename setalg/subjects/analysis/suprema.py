"""The supremum of a set of numbers: read off its normal form, attained at a point, or the limit of a sequence."""

from __future__ import annotations

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from itertools import product

from setalg.errors import InputError
from setalg.kernel.facts import Fact, Rule, prove
from setalg.kernel.logic.formulas import TRUE, Compare, Formula, conjuncts, map_atoms, root_in, substitute
from setalg.kernel.logic.terms import Apply, Number, Sort, Term, floor, term
from setalg.kernel.rules.analysis.suprema import (
    Accumulates,
    Approaches,
    Attained,
    ByDefinition,
    Supremum,
    is_line,
)
from setalg.kernel.rules.sets.relations import STEP, cases_of, opened
from setalg.kernel.values.domain import Point, Subset
from setalg.kernel.values.operations import is_rationality_test
from setalg.solve.elimination import quantifier_free
from setalg.solve.line.from_condition import line_of
from setalg.solve.minimise import smallest
from setalg.solve.scheduler import Method, Scheduler, accepted
from setalg.solve.verdict import Verdict
from setalg.subjects.analysis import work
from setalg.subjects.sets.decide import contains, empty, equal, extreme
from setalg.subjects.sets.sentences import sentence

_SCALES = (10, 10**4)
_FAR, _FAR_FOR_POWERS = 10**12, 100
_DENOMINATOR = 10**4
_LIMITS = 3
"""So many of the best limits are tried. Only one can be the bound, but a guessed sequence may leave the set."""


def supremum(subset: Subset, *, upper: bool) -> Verdict[Number | float]:
    """The least upper bound, or the greatest lower one. It is infinite if the set has no bound."""
    name = "sup" if upper else "inf"
    if not is_line(subset):
        raise InputError(f"{name} needs a set of numbers")
    if empty(subset).answer:
        raise InputError(f"the empty set has no {name} among the numbers")
    methods = (
        Method(partial(search, subset, upper), work.BOUND) for search in (_by_form, _by_sequence, _by_point)
    )
    fact = next(Scheduler().results(methods), None)
    if fact is None or not isinstance(claim := fact.statement, Supremum):
        return Verdict(
            None, reason=f"the {name} is neither attained at a point nor the limit of a simple sequence"
        )
    return Verdict(claim.side * math.inf if claim.value is None else claim.value, (fact,))


def _bounded(claim: Supremum, rules: list[Rule[Supremum]], *premises: Fact) -> Fact | None:
    if claim.value is not None:
        if not (bound := equal(claim.is_bound.left, claim.is_bound.right)).answer:
            return None
        premises = (bound.facts[0], *premises)
    return accepted(claim, rules, *premises)


def _by_form(subset: Subset, upper: bool) -> Fact | None:
    (x,) = subset.domain.variables
    rational = map_atoms(subset.inside, lambda atom: TRUE if is_rationality_test(atom, x) else atom)
    if (numbers := line_of(quantifier_free(rational), x)) is None:
        return None
    end = numbers.last() if upper else numbers.first()
    claim = Supremum(subset, None if end.tier else end.value, upper)
    if claim.value is not None and (x.sort is Sort.Z or contains(subset, (claim.value,)).answer):
        return _by_point(subset, upper)
    if claim.value is not None and (fact := _bounded(claim, [Accumulates()])):
        return fact
    approached = sentence(claim.is_approached)
    return _bounded(claim, [ByDefinition()], approached.facts[0]) if approached.answer else None


def _by_point(subset: Subset, upper: bool) -> Fact | None:
    try:
        found = extreme(subset, greatest=upper)
    except InputError:
        return None
    return prove(Supremum(subset, found.value[0], upper), Attained(), found.facts[0])


def _by_sequence(subset: Subset, upper: bool) -> Fact | None:
    side, starts = 1 if upper else -1, list(_starts(subset))
    sequences = (values for case, start in starts for values in _sequences(subset, case, start))
    limits = {values: _limit(values[0]) for values in dict.fromkeys(sequences)}
    members = (start[-1] for _, start in starts)
    reached = max((side * one for one in members if not isinstance(one, Term)), default=-math.inf)
    hopeful = {limit for limit in limits.values() if side * limit > -math.inf and side * limit >= reached}
    for best in sorted(hopeful, key=lambda limit: -side * limit)[:_LIMITS]:
        rules: list[Rule[Supremum]] = [
            Approaches(values, scale)
            for values, limit in limits.items()
            if limit == best
            for scale in _SCALES
        ]
        if fact := _bounded(
            Supremum(subset, None if isinstance(best, float) else term(best).number, upper), rules
        ):
            return fact
    return None


def _starts(subset: Subset) -> Iterator[tuple[Formula, Point]]:
    """Each case of the set's condition, with its smallest integer indices and the member that they give."""
    (x, *indices), condition = opened(subset)
    for case in cases_of(condition) if all(index.sort is Sort.Z for index in indices) else ():
        if (start := smallest(case, [*indices, x])) is not None:
            yield case, start


def _sequences(subset: Subset, case: Formula, start: Point) -> Iterator[tuple[Term, ...]]:
    """Guesses at members: some indices run off, by steps that keep their parity, and a comparison gives the point."""
    (x, *indices), _ = opened(subset)
    paths = [
        [term(at), *(at + odd + 2 * side * STEP.term for side in (1, -1) for odd in (0, side))]
        for at in start[:-1]
    ]
    for chosen in product(*paths):
        moved = conjuncts(substitute(case, dict(zip(indices, chosen, strict=True))))
        roots = (root_in(x, part.term) for part in moved if isinstance(part, Compare))
        yield from ((root, *chosen) for root in roots if root is not None and root.variables)


def _limit(value: Term) -> Fraction | float:
    """A guess at the limit, from the value far along. The kernel checks it."""
    has_power = any(isinstance(factor, Apply) and factor.function == "power" for factor in value.factors())
    far = value.substitute({STEP: _FAR_FOR_POWERS if has_power else _FAR})
    near = Fraction(floor(far * _FAR).constant, _FAR).limit_denominator(_DENOMINATOR)
    return math.copysign(math.inf, 1 if near > 0 else -1) if abs(near) > _FAR // 1000 else near
