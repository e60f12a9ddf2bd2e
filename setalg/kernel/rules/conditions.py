"""The side conditions that several rules share."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise

from setalg import limits
from setalg.kernel.facts import refute, require
from setalg.kernel.logic.formulas import Atom, Exists, Formula, atoms, holds, is_linear, map_atoms, substitute
from setalg.kernel.logic.solver import is_true, suits_automata
from setalg.kernel.logic.terms import Number, Sort, Var, has_sort, is_exact, term
from setalg.kernel.values.domain import Domain, Point, in_order
from setalg.kernel.values.finite import worth_listing
from setalg.kernel.values.hypotheses import Hypotheses, Piece, Subsets
from setalg.kernel.values.stump import CurveMove, Ray, Stump


def fits(value: Number, sort: Sort) -> bool:
    """Whether a term is sure to have a sort."""
    return term(value).sort.within(sort) if term(value).variables else has_sort(value, sort)


def approached(ray: Ray, place: int) -> bool:
    """Whether a near move shifts this entry alone, so that the ray can keep it rational."""
    return any(
        not move.far and [at for at, step in enumerate(move.direction) if step] == [place]
        for move in ray.moves
    )


def is_borel(formula: Formula) -> bool:
    """Whether every quantifier ranges over a countable sort. Every function of the language is Borel."""
    quantified = (atom for atom in atoms(formula) if isinstance(atom, Exists))
    return all(atom.variable.sort is not Sort.R and is_borel(atom.body) for atom in quantified)


def check_countable(hypotheses: Hypotheses, stump: Stump, fixed: Collection[Var] = ()) -> None:
    """Require that countably many Borel hypotheses do the stump's work, once the variables `fixed` have values.

    Each parameter is then constant, has a countable sort, or can be kept rational by a move of its own.
    """
    require(is_borel(stump.source(hypotheses).body), "a hypothesis is not known to be Borel")
    for place, value in enumerate(map(term, stump.ray.values)):
        countable = value.variables <= frozenset(fixed) or value.sort is not Sort.R
        require(countable or approached(stump.ray, place), "a parameter takes uncountably many values")


def opened(formula: Formula) -> tuple[Formula, list[Var]]:
    """The formula without its outer ∃, and the fresh variables that are then free."""
    indices: list[Var] = []

    def change(atom: Atom) -> Formula:
        if not isinstance(atom, Exists) or not atom.holds or atom.often:
            return atom
        indices.append(Var(f"#index{len(indices)}", atom.variable.sort))
        return map_atoms(substitute(atom.body, {atom.variable: indices[-1].term}), change)

    return map_atoms(formula, change), indices


def check_ray(ray: Ray, variables: Sequence[Var], known: Collection[Var] = ()) -> None:
    """Require that the ray gives each variable values of its sort, and mentions only `known` variables."""
    for at, move in enumerate(ray.moves):
        if isinstance(move, CurveMove):
            _check_curve(move, variables, Ray(ray.values, ray.moves[:at]))
    lengths = {len(ray.values), *(len(move.direction) for move in ray.moves)}
    require(lengths == {len(variables)}, "a point or a choice of parameters has the wrong length")
    for place, (variable, value) in enumerate(zip(variables, ray.values, strict=True)):
        require(
            term(value).variables <= frozenset(known), "a term mentions a variable that it may not depend on"
        )
        if variable.sort is Sort.Z:
            near = any(move.direction[place] for move in ray.moves if not move.far)
            require(not near, "an integer moves by a vanishing amount")
        require(
            approached(ray, place) or fits(value, variable.sort), "a term does not have its variable's sort"
        )


def _check_curve(move: CurveMove, variables: Sequence[Var], inner: Ray) -> None:
    """Require that a curve keeps each variable within its sort, with the help of the `inner` moves."""
    powers = {power for power in move.powers if 0 < abs(power) <= limits.DEGREE}
    require(0 < len(powers) == len(move.powers) == len(move.directions), "the powers of a curve are amiss")
    for power, direction in zip(move.powers, move.directions, strict=True):
        require(len(direction) == len(variables), "a direction has the wrong length")
        require(all(is_exact(term(pace)) for pace in direction), "a curve's coefficient is not a constant")
        for place, (variable, pace) in enumerate(zip(variables, direction, strict=True)):
            require(
                variable.sort is not Sort.Z or power > 0 or not pace, "an integer moves by a vanishing amount"
            )
            rational = variable.sort is Sort.R or approached(inner, place) or has_sort(pace, Sort.Q)
            require(rational, "a curve leaves the rationals")


def check_stump(hypotheses: Hypotheses, stump: Stump, known: Collection[Var] = ()) -> None:
    """Require a well-sorted stump. If it may mention no variable, require also that it ends up legal."""
    named = 0 <= stump.piece < len(hypotheses.pieces) and isinstance(hypotheses.pieces[stump.piece], Piece)
    require(named, "a stump names no piece of the class")
    check_ray(stump.ray, stump.source(hypotheses).parameters, known)
    if not known:
        require(is_true(stump.guard(hypotheses), {}), "a stump's parameters are not legal")


def check_points(domain: Domain, points: Iterable[Point]) -> None:
    """Require that every point lies in the domain."""
    require(all(point in domain for point in points), "a point does not lie in the domain")


def are_distinct(points: Iterable[Point]) -> bool:
    """Whether constant points of one length differ in value: √6 and √2·√3 differ in form only."""
    return all(holds(in_order(before, after), {}) for before, after in pairwise(sorted(points)))


def check_distinct(domain: Domain, points: Collection[Point]) -> None:
    """Require different points of the domain."""
    check_points(domain, points)
    require(are_distinct(points), "a point is repeated")


def pieces_of(hypotheses: Hypotheses) -> list[Piece]:
    """The pieces, of a class that has parameters throughout."""
    pieces = [piece for piece in hypotheses.pieces if not isinstance(piece, Subsets)]
    require(len(pieces) == len(hypotheses.pieces), "it does not apply to a class of arbitrary subsets")
    return pieces


def is_linear_problem(hypotheses: Hypotheses, *others: Formula, rational: bool = False) -> bool:
    """Whether the domain, the class and the `others` are all linear."""
    formulas = [hypotheses.domain.formula, *others]
    for piece in hypotheses.pieces:
        if isinstance(piece, Subsets):
            return False
        formulas += [piece.guard, piece.body]
    return all(is_linear(formula, rational=rational) for formula in formulas)


def is_automatic_problem(hypotheses: Hypotheses, *others: Formula) -> bool:
    """Whether the coordinates and parameters are integers, and a condition speaks of words, digits or powers."""
    formulas, variables = [hypotheses.domain.formula, *others], list(hypotheses.domain.variables)
    for piece in hypotheses.pieces:
        if isinstance(piece, Subsets):
            return False
        formulas += [piece.guard, piece.body]
        variables += piece.parameters
    return all(variable.sort is Sort.Z for variable in variables) and any(map(suits_automata, formulas))


def refute_on(domain: Domain, formula: Formula, failure: str) -> None:
    """Require that no point of the domain satisfies a formula in its coordinates."""
    if sample := worth_listing(domain, formula):
        require(not sample.mask(formula), failure)
    else:
        refute(failure, domain.formula, formula)
