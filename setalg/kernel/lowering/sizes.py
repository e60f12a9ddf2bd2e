"""The order of numbers that may be infinite, and the cardinalities of infinite sets."""

from __future__ import annotations

from setalg.kernel.logic import formulas as logic
from setalg.kernel.logic.formulas import Formula, le, lt
from setalg.kernel.logic.terms import Number, Sort, Term, Var, is_exact
from setalg.kernel.lowering import regions
from setalg.kernel.lowering.conversion import exported, fits, own_domain
from setalg.kernel.lowering.environment import Env
from setalg.kernel.lowering.meanings import (
    GENERATED,
    AllSubsets,
    Collection,
    InfiniteSize,
    Meaning,
    Member,
    NotConcrete,
    Sized,
    place_of,
    written,
)
from setalg.kernel.lowering.regions import Region
from setalg.kernel.reading.nodes import Expression
from setalg.kernel.values.questions import Call, Infinity


def call_on(function: str, meaning: Meaning, env: Env, node: Expression) -> Call | None:
    """The call for a function of a set or a class alone, which no larger domain changes.

    It is made on X if the set lies in X. None for a set that is neither one of points nor a class.
    """
    universe = env.context.universe
    inside = isinstance(meaning, GENERATED) or (universe is not None and fits(meaning, universe))
    domain = env.context.domain if inside else own_domain(meaning)
    if domain is None:
        return None
    return Call(function, (exported(meaning, domain, node),), place_of(node))


def of(meaning: Meaning, count: Meaning) -> Meaning:
    """The size of a set that has `count` elements. An infinite one remembers its set."""
    return InfiniteSize(1, (meaning,)) if isinstance(count, Infinity) else count


def of_part(whole: Region) -> InfiniteSize:
    """The size of any infinite subset. Its cardinality is known only if the whole is countable."""
    return InfiniteSize(1, (whole if beth(whole) == 0 else Sized(Infinity(1)),))


def ordered(low: Number | Infinity, high: Number | Infinity, strict: bool, node: Expression) -> Formula:
    """low < high, or low ≤ high. Two infinite sizes compare as cardinals, and any other infinities are equal."""
    compare = lt if strict else le
    if isinstance(low, InfiniteSize) and isinstance(high, InfiniteSize) and low.sign == high.sign:
        return compare(*(side.sign * max(known_beth(one, node) for one in side.sets) for side in (low, high)))
    if isinstance(low, Infinity) or isinstance(high, Infinity):
        return compare(*(side.sign if isinstance(side, Infinity) else 0 for side in (low, high)))
    return compare(low, high)


def known_beth(meaning: Meaning, node: Expression) -> int:
    if (found := beth(meaning)) is None:
        raise NotConcrete(f"the cardinality of an infinite set in {written(node)} is not known")
    return found


def beth(meaning: Meaning) -> int | None:
    """The k such that the set, if it is infinite, has the cardinality ℶ_k: 0 for ℕ, 1 for ℝ, 2 for P(ℝ).

    An infinite semialgebraic set holds a curve, and an infinite semialgebraic family of sets has a
    semialgebraic set of representatives. An infinite set has as many finite subsets of any positive size as
    points, and as many infinite subsets as subsets. None if the form does not tell.
    """
    if isinstance(meaning, Region):
        real = [one for one in regions.placeholders(meaning.axes) if one.sort is Sort.R]
        if all(_is_enumerated(one, meaning.formula) for one in real):
            return 0
        parts = logic.conjuncts(meaning.formula)
        # Taking countably many points out of a line's semialgebraic subset leaves its intervals uncountable.
        kept = (one for one in parts if len(real) > 1 or not _is_enumerated(real[0], logic.negate(one)))
        return 1 if len(real) == len(meaning.axes) and all(map(_is_semialgebraic, kept)) else None
    if not isinstance(meaning, Collection):
        return None
    found = {_beth_of_piece(member) for member in meaning.members}
    return found.pop() if len(found) == 1 else None


def _beth_of_piece(member: Member | AllSubsets) -> int | None:
    if isinstance(member, AllSubsets):
        points = beth(member.within)
        return None if points is None else points + member.infinite
    if all(parameter.sort is not Sort.R for parameter in member.parameters):
        return 0
    value = member.value
    is_real = isinstance(value, Region) and set(value.axes) == {Sort.R} and _is_semialgebraic(value.formula)
    return 1 if is_real and _is_semialgebraic(member.guard) else None


def _is_enumerated(variable: Var, formula: Formula) -> bool:
    """Whether the form shows that the variable is a function of integers and rationals."""
    if isinstance(formula, (logic.And, logic.Or)):
        combine = any if isinstance(formula, logic.And) else all
        return combine(_is_enumerated(variable, part) for part in formula.parts)
    if isinstance(formula, logic.Exists):
        return formula.holds and _is_enumerated(variable, formula.body)
    if isinstance(formula, logic.Among):
        return formula.holds and variable.term in formula.terms
    if (
        isinstance(formula, logic.Compare)
        and formula.relation == "="
        and (scale := formula.term.coefficient(variable))
    ):
        rest = (factor for monomial, _ in (formula.term - variable.term * scale).parts for factor in monomial)
        return all(
            one.sort is not Sort.R or all(v.sort is not Sort.R for v in one.term.variables) for one in rest
        )
    return False


def _is_semialgebraic(formula: Formula) -> bool:
    """Whether it compares polynomials in real variables, perhaps with roots, quotients and maxima."""

    def plain(value: Term) -> bool:
        return all(
            factor.sort is Sort.R
            if isinstance(factor, Var)
            else factor.function in ("sqrt", "inverse", "max") or is_exact(factor.term)
            for factor in value.factors()
        )

    return all(
        not atom.often and atom.variable.sort is Sort.R and _is_semialgebraic(atom.body)
        if isinstance(atom, logic.Exists)
        else not isinstance(atom, logic.Divides) and all(map(plain, logic.terms_of(atom)))
        for atom in logic.atoms(formula)
    )
