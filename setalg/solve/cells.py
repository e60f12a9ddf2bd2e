"""The image of a set of reals under a polynomial or a quotient of polynomials, x = f(t), cell by cell.

The truth of ∃t changes only at the x of a critical point: where a curve turns back, runs off or meets another.
Between the critical t each curve is monotone, so its roots there are the witnesses.
"""

from __future__ import annotations

from itertools import combinations, pairwise

from setalg.kernel.logic.formulas import (
    Compare,
    Formula,
    all_of,
    any_of,
    atoms,
    eq,
    free_variables,
    lt,
    substitute,
)
from setalg.kernel.logic.solver import satisfiable
from setalg.kernel.logic.terms import Sort, Term, Var, derivative, is_algebraic, root, term, total
from setalg.kernel.rules.sets.rewriting import Elimination
from setalg.kernel.values.derived import renamed
from setalg.kernel.values.stump import Move, Ray
from setalg.solve.roots import distinct, values_where
from setalg.solve.shorten import shorten


def by_cells(variable: Var, body: Formula) -> Elimination | None:
    """An unchecked elimination whose result is a union of intervals, or None if the condition has another form."""
    others = sorted(free_variables(body) - {variable})
    curves = [atom.term for atom in atoms(body) if isinstance(atom, Compare)]
    polynomial = all(isinstance(f, Var) or is_algebraic(f.term) for curve in curves for f in curve.factors())
    if (
        variable.sort is not Sort.R
        or len(others) != 1
        or len(curves) < len(list(atoms(body)))
        or not polynomial
    ):
        return None
    (other,), x = others, Var("#cell", Sort.R)
    if any(len(curve.powers(other)) > 2 for curve in curves):
        return None
    curves = [curve.substitute({other: x.term}) for curve in dict.fromkeys(curves)]
    cuts, stops = (_critical(curves, *pair) for pair in ((x, variable), (variable, x)))
    stops = distinct([term(0), *stops, *_turning(curves, variable, x)])
    result = _inhabited(renamed(body, [other], [x]), x, cuts)
    witnesses = [Ray((stop.number,)) for stop in stops]
    equations = [atom.term for atom in atoms(body) if isinstance(atom, Compare) and atom.relation == "="]
    for curve in equations or [curve.substitute({x: other.term}) for curve in curves]:
        if curve.variables == {variable, other}:
            witnesses += [Ray((value,)) for value in _roots_between(curve.powers(variable), stops)]
    if not equations:
        witnesses += [Ray(ray.values, (Move(False, (side,)),)) for ray in witnesses for side in (1, -1)]
        witnesses += [Ray((0,), (Move(True, (side,)),)) for side in (1, -1)]
    return Elimination(variable, body, tuple(witnesses), shorten(renamed(result, [x], [other])))


def _critical(curves: list[Term], along: Var, across: Var) -> list[Term]:
    """The values of `along` at which a curve runs off or turns back, or two curves meet."""
    crossing = [curve for curve in curves if across in curve.variables]
    systems = [[curve.powers(across)[-1]] for curve in curves]
    systems += [[curve, derivative(curve, across)] for curve in crossing]
    systems += map(list, combinations(crossing, 2))
    return distinct(value for system in systems for value in values_where(system, along))


def _turning(curves: list[Term], variable: Var, other: Var) -> list[Term]:
    """The values of `variable` at which `other` has a local extremum along a curve."""
    mixed = (curve for curve in curves if len(curve.variables) > 1 and other in curve.variables)
    return [
        value for curve in mixed for value in values_where([curve, derivative(curve, variable)], variable)
    ]


def _inhabited(body: Formula, x: Var, cuts: list[Term]) -> Formula:
    """The union of the cuts, and of the open intervals between them, over which `body` has a solution."""
    cuts = cuts or [term(0)]
    gaps = [all_of([lt(low, x.term), lt(x.term, high)]) for low, high in pairwise(cuts)]
    gaps += [lt(x.term, cuts[0]), lt(cuts[-1], x.term)]
    points = [eq(x.term, cut) for cut in cuts if satisfiable(substitute(body, {x: cut}))]
    return any_of([*(gap for gap in gaps if satisfiable(body, gap)), *points])


def _roots_between(polynomial: list[Term], stops: list[Term]) -> list[Term]:
    """A root in each interval between the stops, and out to a bound on all roots: Cauchy's, with 1 + a² for |a|."""
    bound = total((a / polynomial[-1]) ** 2 for a in polynomial) + 1
    return [root(low, high, polynomial) for low, high in pairwise([-bound, *stops, bound])]
