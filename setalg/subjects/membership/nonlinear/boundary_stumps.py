"""Hypotheses, and limits of hypotheses, whose boundary follows a given one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise, product

from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import (
    TRUE,
    Formula,
    all_of,
    any_of,
    conjuncts,
    differ,
    eq,
    free_variables,
    holds,
    is_linear,
    lt,
    ne,
    substitute,
)
from setalg.kernel.logic.rays import eventually, period
from setalg.kernel.logic.solver import values_of
from setalg.kernel.logic.terms import Monomial, Sort, Term, Var, term
from setalg.kernel.rules.conditions import fits
from setalg.kernel.rules.membership.polynomial import coefficients
from setalg.kernel.values.derived import renamed
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.finite import stumps_of
from setalg.kernel.values.hypotheses import Hypotheses, Piece
from setalg.kernel.values.stump import Ray, Stump
from setalg.solve.roots import along, changes, comparisons, roots, simple_solution, varying_moduli
from setalg.subjects.membership import work

_LISTED = 64
_RESIDUES = 60


def boundaries(concept: Subset) -> list[Term]:
    """The polynomials on whose zeros the concept's atoms change, with the factors that their roots show."""
    variables, found = concept.domain.variables, []
    for atom in comparisons(concept.formula)[:_LISTED]:
        factors = [variable.term - root for variable in variables for root in roots(atom.term, variable)]
        # Among integers no limit moves a boundary across its own points, so its neighbours are needed too.
        factors += [factor + side for factor in factors if factor.sort is Sort.Z for side in (1, -1)]
        found += [atom.term] if is_linear(atom) else [atom.term, *factors]
    return [value for value in dict.fromkeys(found) if coefficients(value, variables)]


def follows(value: Term, target: Term, variables: Sequence[Var]) -> Formula:
    """That an atom's term is not 0, and is a multiple of `target` or vanishes wherever it does."""
    row, wanted = coefficients(value, variables) or {}, coefficients(target, variables) or {}
    alive = any_of(ne(entry, 0) for monomial, entry in row.items() if monomial)
    for variable in variables:
        powers = target.powers(variable)
        if len(powers) == 2 and not powers[1].variables:
            rest = coefficients(value.substitute({variable: -powers[0] / powers[1]}), variables) or {}
            return all_of([alive, *(eq(entry, 0) for entry in rest.values())])

    def entry(monomial: Monomial) -> Term:
        return row.get(monomial, term(0))

    pivot = max(wanted)
    crossed = (eq(entry(key) * wanted[pivot], entry(pivot) * wanted.get(key, 0)) for key in {**row, **wanted})
    return all_of([alive, *crossed])


def _parametrised(hypotheses: Hypotheses) -> list[tuple[int, Piece]]:
    return [(at, p) for at, p in enumerate(hypotheses.pieces) if isinstance(p, Piece) and p.parameters]


def solved(condition: Formula, parameters: Sequence[Var]) -> Ray | None:
    """Parameters that satisfy a condition. If rational ones have to be irrational, they are left so."""
    reals = [Var(f"{v.name}#real", Sort.R) if v.sort is Sort.Q else v for v in parameters]
    model = budget.attempt(partial(simple_solution, renamed(condition, parameters, reals), reals), work.PROBE)
    return None if model is None else Ray(values_of(reals, model))


def variants(hypotheses: Hypotheses, stump: Stump) -> Iterator[Stump]:
    """The legal ones among a stump and its limits from either side in each parameter."""
    parameters, ray = stump.source(hypotheses).parameters, stump.ray
    count = len(parameters)
    unfit = [
        at
        for at in range(count)
        if budget.attempt(partial(fits, ray.values[at], parameters[at].sort)) is not True
    ]
    if any(parameters[at].sort is Sort.Z for at in unfit):
        return
    dense = [at for at in reversed(range(count)) if parameters[at].sort is not Sort.Z]
    options = [] if unfit else [ray.moves]
    for last in dense:
        own = [along(at, 1, count) for at in unfit if at != last]
        options += [(*ray.moves, *own, along(last, side, count)) for side in (1, -1)]
    for moves in options:
        variant = Stump(stump.piece, Ray(ray.values, moves))
        if budget.attempt(lambda: holds(variant.guard(hypotheses), {})):  # noqa: B023
            yield variant


def fitted(hypotheses: Hypotheses, target: Term) -> Iterator[Stump]:
    """Stumps with an atom that follows `target`, facing each way."""
    variables = hypotheses.domain.variables
    for at, piece in _parametrised(hypotheses):
        for ray in _following(piece, target, variables):
            yield from variants(hypotheses, Stump(at, ray))


def _following(piece: Piece, target: Term, variables: Sequence[Var], *, edge: bool = True) -> Iterator[Ray]:
    for atom in comparisons(piece.body):
        condition = follows(atom.term, target, variables)
        leading = (coefficients(atom.term, variables) or {}).get(
            max(coefficients(target, variables) or [()]), term(0)
        )
        for facing in (lt(0, leading), lt(leading, 0)) if leading.variables else (TRUE,):
            # Parameters on the edge of the guard still give limits.
            for guard in dict.fromkeys((piece.guard, TRUE if edge else piece.guard)):
                if ray := solved(all_of([guard, condition, facing]), piece.parameters):
                    yield ray
                    break


def fitted_far(hypotheses: Hypotheses, target: Term) -> Iterator[Stump]:
    """Limits as one parameter runs off, also through floors and powers, with an atom that follows `target`."""
    variables = hypotheses.domain.variables
    for at, piece in _parametrised(hypotheses):
        count = len(piece.parameters)
        for place, side in product(range(count) if count > 1 else (), (1, -1)):
            moving = {piece.parameters[place]: side}
            body, guard = (budget.attempt(partial(eventually, f, moving)) for f in (piece.body, piece.guard))
            if body is not None and guard is not None:
                limit = Piece(piece.parameters, all_of([guard, splits_across(body, target, variables)]), body)
                for ray in _following(limit, target, variables, edge=False):
                    move = along(place, side, count, far=True)
                    yield from variants(hypotheses, Stump(at, Ray(ray.values, (move,))))


def splits_across(body: Formula, target: Term, variables: Sequence[Var]) -> Formula:
    """That a set tells apart some two of three points, at which `target` has each sign."""
    models = (simple_solution(side, variables) for side in (lt(target, 0), eq(target, 0), lt(0, target)))
    there = [substitute(body, {v: model[v] for v in variables}) for model in models if model is not None]
    return any_of(differ(one, other) for one, other in pairwise(there))


def _on_edge(piece: Piece) -> Iterator[Ray]:
    """Parameters of which a dense one is at an end of its range."""
    for parameter in (parameter for parameter in piece.parameters if parameter.sort is not Sort.Z):
        others = [part for part in conjuncts(piece.guard) if parameter not in free_variables(part)]
        for end in changes(piece.guard, parameter):
            if not end.variables and (
                ray := solved(all_of([*others, eq(parameter.term, end)]), piece.parameters)
            ):
                yield ray


def landmarks(hypotheses: Hypotheses) -> Iterator[Stump]:
    """The members of small pieces, and the limits as one parameter nears its end, or runs off by residues."""
    for at, piece in enumerate(hypotheses.pieces):
        if not isinstance(piece, Piece):
            continue
        if (listed := stumps_of(Hypotheses(hypotheses.domain, (piece,)), _LISTED)) is not None:
            yield from (Stump(at, stump.ray) for stump in listed)
            continue
        count = len(piece.parameters)
        if first := solved(piece.guard, piece.parameters):
            yield from variants(hypotheses, Stump(at, first))
        for ray in _on_edge(piece):
            yield from variants(hypotheses, Stump(at, ray))
        for place, parameter in enumerate(piece.parameters if first else ()):
            residues = period(all_of([piece.guard, piece.body])) if parameter.sort is Sort.Z else 1
            for residue, side in ((r, side) for r in range(min(residues, _RESIDUES)) for side in (1, -1)):
                values = tuple(
                    v + residue * (i == place) for i, v in enumerate(first.values if first else ())
                )
                yield from variants(
                    hypotheses, Stump(at, Ray(values, (along(place, side, count, far=True),)))
                )


def small_moduli(concept: Subset, hypotheses: Hypotheses) -> Iterator[Stump]:
    """Where a parameter is a modulus, the hypotheses in which it divides the concept's period."""
    cycle = period(concept.formula)
    divisors = [d for d in range(1, min(cycle, _RESIDUES**2) + 1) if cycle % d == 0]
    for at, piece in _parametrised(hypotheses):
        for modulus, divisor in product(varying_moduli(piece.body), divisors):
            condition = all_of([piece.guard, eq(modulus, divisor)])
            others = [v for v in piece.parameters if v not in modulus.variables and v.sort is Sort.Z]
            for residue in range(min(divisor, _RESIDUES) if others else 1):
                if ray := solved(
                    all_of([condition, *(eq(v.term, residue) for v in others)]), piece.parameters
                ):
                    yield from variants(hypotheses, Stump(at, ray))
