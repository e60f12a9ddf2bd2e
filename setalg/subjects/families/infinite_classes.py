"""Sequences of hypotheses that keep changing, which show that a class is infinite."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import (
    FALSE,
    TRUE,
    Compare,
    Formula,
    all_of,
    any_of,
    atoms,
    differ,
    exists,
    is_linear,
    le,
    negate,
    substitute,
)
from setalg.kernel.logic.rays import eventually, period
from setalg.kernel.logic.solver import solve, values_of
from setalg.kernel.logic.terms import Number, Sort, Var, inverse
from setalg.kernel.rules.conditions import fits, pieces_of
from setalg.kernel.rules.families.counting import Drift, step_variable
from setalg.kernel.values.domain import Domain, Subset
from setalg.kernel.values.hypotheses import Hypotheses, Piece
from setalg.kernel.values.stump import Ray
from setalg.solve.elimination import quantifier_free
from setalg.solve.minimise import smallest
from setalg.solve.simplify import simplify
from setalg.subjects.families import work

_ALTERNATIONS = 17
_RESIDUES = 12


def find_drift(hypotheses: Hypotheses) -> Drift | None:
    """A drift of one of the pieces. A linear class that has none is finite."""
    domain = hypotheses.domain
    for at, piece in enumerate(hypotheses.pieces):
        if not isinstance(piece, Piece) or not piece.parameters:
            continue
        sorts = [variable.sort for variable in (*piece.parameters, *domain.variables)]
        for far, terms in _candidates(piece, domain):
            drift = Drift(at, terms[: len(piece.parameters)], terms[len(piece.parameters) :], far)
            if budget.attempt(lambda: all(map(fits, terms, sorts)) and drift.drifts(hypotheses)):  # noqa: B023
                return drift
    return None


def _candidates(piece: Piece, domain: Domain) -> Iterator[tuple[bool, tuple[Number, ...]]]:
    if not is_linear(piece.body):
        yield from ((True, terms) for terms in _along_boundary(piece, domain))
    for far in (True, False):
        if terms := budget.attempt(lambda: _along_ray(piece, domain, far), work.CHANGING_SEQUENCE):  # noqa: B023
            yield far, terms


def _along_ray(piece: Piece, domain: Domain, far: bool) -> tuple[Number, ...] | None:
    """Parameters and a point that move together, and settle otherwise when one of the two runs ahead."""
    variables = (*piece.parameters, *domain.variables)
    steps = {
        v: Var(f"{v.name}#step", Sort.Z if far else Sort.Q) for v in variables if far or v.sort is not Sort.Z
    }
    both = {variable: step.term for variable, step in steps.items()}
    parts = [{v: both[v] for v in side if v in both} for side in (piece.parameters, domain.variables)]
    apart = (eventually(eventually(piece.body, a, far=far), b, far=far) for a, b in (parts, parts[::-1]))
    together = eventually(piece.body, both, far=far)
    legal = eventually(all_of([piece.guard, domain.formula]), both, far=far)
    formula, unknowns = (
        all_of([legal, any_of(differ(together, other) for other in apart)]),
        [*variables, *steps.values()],
    )
    if is_linear(formula):
        found = smallest(formula, unknowns)
    else:
        found = None if (model := solve(formula)) is None else values_of(unknowns, model)
    if found is None:
        return None
    values, step = dict(zip(unknowns, found, strict=True)), step_variable(far).term
    return tuple((step * (values[steps[v]] if v in steps else 0) + values[v]).number for v in variables)


def _along_boundary(piece: Piece, domain: Domain) -> Iterator[tuple[Number, ...]]:
    """For a sequence of sets on the line: the n-th set, with one of its own end points."""
    if len(domain.axes) > 1 or [parameter.sort for parameter in piece.parameters] != [Sort.Z]:
        return
    residues = range(min(_RESIDUES, period(piece.guard) * period(piece.body)))
    for atom, sign, residue in product(atoms(piece.body), (1, -1), residues):
        if isinstance(atom, Compare) and len(powers := atom.term.powers(domain.variables[0])) == 2:
            index = step_variable(True).term * sign + residue
            constant, slope = (power.substitute({piece.parameters[0]: index}) for power in powers)
            if domain.variables[0] not in constant.variables | slope.variables:
                yield index, -constant / slope


def alternations(hypotheses: Hypotheses, drift: Drift, *, infinite: bool) -> Iterator[Subset]:
    """Ever more intricate sets: the symmetric differences of more and more hypotheses along a drift.

    With `infinite`, instead the unions of every second difference between neighbours, which are in σ(H).
    """
    domain, piece, step = hypotheses.domain, pieces_of(hypotheses)[drift.piece], step_variable(drift.far)
    guard, body = (
        Ray(drift.parameters).settle(formula, piece.parameters) for formula in (piece.guard, piece.body)
    )
    stride = period(guard) * period(body)

    def at(formula: Formula, place: Number) -> Formula:
        return substitute(formula, {step: place * stride if drift.far else inverse(place + 1)})

    if infinite and drift.far and is_linear(body):
        even = Var("#even", Sort.Z)
        this, following = 2 * even.term, 2 * even.term + 1
        legal = all_of([le(0, even.term), at(guard, this), at(guard, following)])
        for inside, outside in ((following, this), (this, following)):
            between = all_of([legal, at(body, inside), negate(at(body, outside))])
            yield Subset(domain, quantifier_free(exists([even], between)))
    formula = FALSE
    for place in () if infinite else range(2, 2 * _ALTERNATIONS + 1, 2):
        if at(guard, place) == TRUE:
            formula = simplify(Subset(domain, differ(formula, at(body, place)))).formula
            yield Subset(domain, formula)
