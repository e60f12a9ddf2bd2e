"""Between what is written and the values of `sets/`. This is where sets are cut to the domain."""

from __future__ import annotations

import math
from fractions import Fraction

from setalg.errors import InputError, Undecided
from setalg.kernel.logic import formulas as logic
from setalg.kernel.logic.formulas import FALSE, Formula, all_of
from setalg.kernel.logic.terms import Number, Sort, Term, term
from setalg.kernel.values.domain import Axis, Domain, Point, Subset
from setalg.kernel.values.hypotheses import Hypotheses, Piece, Subsets
from setalg.kernel.values.questions import Element, Infinity, Value
from setalg.language.meaning import regions
from setalg.language.meaning.environment import AllSubsets, Condition, Meaning, Member, Sets, as_point
from setalg.language.meaning.regions import Coded, Coordinates, Names, Region
from setalg.language.syntax import Node


def domain_of(region: Region) -> Domain:
    axes = (Axis(Sort.Z, axis.listed) if isinstance(axis, Names) else Axis(axis) for axis in region.axes)
    return Domain(tuple(axes) or (Axis(Sort.Z),), region.formula)


def universe_of(domain: Domain) -> Region:
    return Region(
        tuple(Names(axis.names) if axis.names else axis.sort for axis in domain.axes), domain.formula
    )


def formula_on(universe: Region, region: Region, node: Node) -> Formula:
    """The region's condition on a point of X, without what X says already."""
    if region.axes and len(region.axes) != len(universe.axes):
        if universe.formula == FALSE:
            return FALSE
        own, wanted = len(region.axes), len(universe.axes)
        message = f"{node.written} has points of dimension {own}, but those of X have {wanted}"
        hint = "Write a point of a product as in (1, 2), and an open interval without braces."
        raise node.error(
            message,
            hint if node.kind == "braces" else f"Give X {own} coordinate{'s' * (own > 1)}, or leave it out.",
        )
    try:
        formula = regions.contains(region, regions.generic(universe.axes))
    except InputError as error:
        if universe.formula == FALSE:
            return FALSE
        raise node.error(f"{node.written} and X differ in which coordinates are names", error.hint) from None
    known = set(logic.conjuncts(universe.formula))
    return (
        formula
        if formula == FALSE
        else all_of(part for part in logic.conjuncts(formula) if part not in known)
    )


def exported(meaning: Meaning, domain: Domain, universe: Region, node: Node) -> Value:
    """A set, a class or a point, on the domain."""
    if isinstance(meaning, Region):
        return Subset(domain, closed(formula_on(universe, meaning, node), node, *domain.variables))
    if isinstance(meaning, Sets):
        pieces = (_piece(member, domain, universe, node) for member in meaning.members)
        return Hypotheses(
            domain, tuple(one for one in pieces if isinstance(one, Subsets) or one.guard != FALSE)
        )
    point = codes(as_point(meaning, node), universe, node)
    return Element(tuple(closed_number(value, node).number for value in point))


def codes(point: Coordinates, universe: Region, node: Node) -> Point:
    """The point with each name as its position on X's axis, or -1 if it is not there."""
    if len(point) != len(universe.axes):
        raise node.error(
            f"{node.written} has dimension {len(point)}, but the points of X have {len(universe.axes)}"
        )
    found: list[Number] = []
    for value, axis in zip(point, universe.axes, strict=True):
        if isinstance(value, str) and isinstance(axis, Names):
            found.append(axis.positions.get(value, -1))
        elif isinstance(value, Coded) and value.axis == axis:
            found.append(value.code)
        elif isinstance(value, (str, Coded)) or isinstance(axis, Names):
            raise node.error(f"{node.written} and X differ in which coordinates are names")
        else:
            found.append(value)
    return tuple(found)


def closed_number(value: Number, node: Node) -> Term:
    closed(logic.Compare(term(value), "="), node)
    return term(value)


def closed(formula: Formula, node: Node, *allowed: object) -> Formula:
    if loose := sorted(
        variable.name for variable in logic.free_variables(formula) if variable not in allowed
    ):
        raise Undecided(
            f"{node.written} depends on the variable {loose[0]}, so it has no single value to compute with"
        )
    return formula


def _piece(member: Member | AllSubsets, domain: Domain, universe: Region, node: Node) -> Piece | Subsets:
    if isinstance(member, AllSubsets):
        within = closed(formula_on(universe, member.within, node), node, *domain.variables)
        return Subsets(within, member.sizes, member.infinite)
    body = closed(formula_on(universe, member.region, node), node, *domain.variables, *member.parameters)
    return Piece(member.parameters, closed(member.guard, node, *member.parameters), body)


def imported(value: object, universe: Region | None) -> Meaning:
    """A value that the evaluator or a caller gives, as if it had been written."""
    if isinstance(value, bool):
        return Condition(logic.truth(value))
    if isinstance(value, float) and math.isinf(value):
        return Infinity(1 if value > 0 else -1)
    if isinstance(value, (Fraction, Term)):
        return term(value).number
    if isinstance(value, Subset):
        return Region(universe_of(value.domain).axes, value.inside)
    if isinstance(value, Hypotheses):
        axes = universe_of(value.domain).axes

        def within(formula: Formula) -> Region:
            return Region(axes, all_of([value.domain.formula, formula]))

        return Sets(
            tuple(
                Member(piece.parameters, piece.guard, within(piece.body))
                if isinstance(piece, Piece)
                else AllSubsets(within(piece.within), piece.sizes, piece.infinite)
                for piece in value.pieces
            )
        )
    if isinstance(value, Element) and universe:
        point = regions.decoded(value.coordinates, universe.axes)
        return point if len(point) > 1 else point[0]
    return value  # type: ignore[return-value]


def require_listed_inside(region: Region, domain: Domain, universe: Region) -> None:
    """A concept may not list a point outside X."""
    for point, node in region.listed:
        try:
            inside = universe.formula != FALSE and codes(point, universe, node) in domain
        except Undecided:
            continue
        if not inside:
            zero = "N+ starts at 1, and N at 0. " if point == (0,) else ""
            raise node.error(f"the point {node.written} is not in X", zero + "Remove it, or enlarge X.")
