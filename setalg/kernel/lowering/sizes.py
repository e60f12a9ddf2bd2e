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
    return Call(function, (exported(meaning, domain, node),), node.origin.place if node.origin else None)


def of(meaning: Meaning, count: Meaning) -> Meaning:
    """The size of a set that has `count` elements. An infinite one remembers its set."""
    return InfiniteSize(1, (meaning,)) if isinstance(count, Infinity) else count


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
        if all(regions.sort_of(axis) is not Sort.R for axis in meaning.axes):
            return 0
        return 1 if _is_semialgebraic(meaning.formula) and set(meaning.axes) == {Sort.R} else None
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
    return 1 if _is_semialgebraic(member.guard) and beth(member.value) == 1 else None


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
