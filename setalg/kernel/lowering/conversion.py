"""Between meanings and the values of `kernel/values/`, whose sets are subsets of a domain."""

from __future__ import annotations

import math
from collections.abc import Iterator
from fractions import Fraction

from setalg.errors import InputError
from setalg.kernel.logic import formulas as logic
from setalg.kernel.logic.budget import SECOND, attempt
from setalg.kernel.logic.formulas import FALSE, TRUE, And, Formula, Or, all_of
from setalg.kernel.logic.terms import Number, Sort, Term, term
from setalg.kernel.lowering import regions
from setalg.kernel.lowering.environment import impossible, require_closed
from setalg.kernel.lowering.meanings import (
    GENERATED,
    AllSubsets,
    Cases,
    Collection,
    Condition,
    Meaning,
    Member,
    NotConcrete,
    as_point,
    error,
    from_point,
    place_of,
    written,
)
from setalg.kernel.lowering.regions import Coded, Coordinates, Names, Region, Spelled, Words
from setalg.kernel.reading.nodes import Expression
from setalg.kernel.values import tree
from setalg.kernel.values.distribution import Distribution
from setalg.kernel.values.domain import Axis, Domain, Point, Subset, WordAxis
from setalg.kernel.values.hypotheses import Hypotheses, Piece, Subsets
from setalg.kernel.values.questions import Element, Infinity, Sentence, Value


def _axis(axis: regions.Axis) -> Axis:
    if isinstance(axis, Words):
        return WordAxis(Sort.Z, (), axis.letters)
    return Axis(Sort.Z, axis.listed) if isinstance(axis, Names) else Axis(axis)


def domain_of(region: Region) -> Domain:
    return Domain(tuple(map(_axis, region.axes)) or (Axis(Sort.Z),), region.formula)


def universe_of(domain: Domain) -> Region:
    axes = tuple(
        Words(axis.letters) if isinstance(axis, WordAxis) else Names(axis.names) if axis.names else axis.sort
        for axis in domain.axes
    )
    return Region(axes, domain.formula)


def regions_in(meaning: Meaning) -> list[Region] | None:
    """A set of points itself, or the members of a class with its parameters left free. Otherwise None."""
    if isinstance(meaning, Region):
        return [meaning]
    if not isinstance(meaning, Collection):
        return None
    found = []
    for member in meaning.members:
        region = member.within if isinstance(member, AllSubsets) else member.value
        if not isinstance(region, Region):
            return None
        if isinstance(member, Member) and not region.uncut:
            region = Region(region.axes, all_of([member.guard, region.formula]))
        found.append(region)
    return found


def own_domain(meaning: Meaning) -> Domain | None:
    """A domain that holds a set of points, or every member of a class. None if they differ in kind."""
    if isinstance(meaning, Collection) and meaning.home:
        return meaning.home
    found = regions_in(meaning)
    if found is None or not regions.alike(found):
        return None
    return domain_of(regions.space(regions.common_axes(found) or (Sort.Z,)))


def _implies(formula: Formula, part: Formula) -> bool:
    """Whether the form of `formula` shows that it implies `part`."""
    if isinstance(formula, And) and formula != part:
        return any(_implies(one, part) for one in formula.parts)
    return formula == part or (isinstance(formula, Or) and all(_implies(one, part) for one in formula.parts))


def fits(meaning: Meaning, universe: Region) -> bool:
    """Whether a set of points, or each member of a class, is shown to lie in X. False says nothing."""
    found = regions_in(meaning)
    return found is not None and all(_lies_in(region, universe) for region in found)


def _lies_in(region: Region, universe: Region) -> bool:
    if region.uncut or not region.axes:
        return True
    if not regions.alike([region, universe]):
        return False
    wanted = regions.contains(universe, regions.generic(region.axes))
    if all(_implies(region.formula, part) for part in logic.conjuncts(wanted)):
        return True
    return bool(attempt(lambda: impossible(all_of([region.formula, logic.negate(wanted)])), SECOND))


def exported(meaning: Meaning, domain: Domain | None, node: Expression) -> Value:
    """The meaning as a value. A set is cut to the domain, and so is each member of a class."""
    if isinstance(meaning, (int, Fraction, Term)):
        require_closed(term(meaning).variables, node)
        return term(meaning)
    if isinstance(meaning, Condition):
        return Sentence(_closed(meaning.formula, node), place_of(node))
    if isinstance(meaning, Infinity):
        return Infinity(meaning.sign)
    if isinstance(meaning, (*GENERATED, Distribution, tree.Leaf)):
        return meaning
    if isinstance(meaning, Cases):
        require_closed((one for test, _ in meaning.cases for one in logic.free_variables(test)), node)
    domain = (meaning.home if isinstance(meaning, Collection) else None) or domain
    point = as_point(meaning)
    if point is None and not isinstance(meaning, tree.Node) and regions_in(meaning) is None:
        raise NotConcrete(f"{written(node)} is no number, point, set of points or class, so it is not shown")
    if domain is None:
        raise error(node, "the domain is not given", "Give one, as in X = N or -X N.")
    if isinstance(meaning, Region):
        return subset_of(meaning, domain, node)
    if isinstance(meaning, tree.Node):
        return tree.map_tests(meaning, lambda test: subset_of(test, domain, node))
    if isinstance(meaning, Collection):
        return Hypotheses(domain, tuple(_pieces(meaning, domain, node)))
    found = codes(point or (), universe_of(domain), node)
    require_closed((one for value in found for one in term(value).variables), node)
    return Element(tuple(term(value).number for value in found))


def subset_of(region: Region, domain: Domain, node: Expression) -> Subset:
    return Subset(domain, _closed(formula_on(domain, region, node), node, *domain.variables))


def formula_on(domain: Domain, region: Region, node: Expression) -> Formula:
    """The region's condition on a point of the domain, without what the domain says already."""
    universe = universe_of(domain)
    if region.uncut and region.uncut[1] == universe:
        region = region.uncut[0]
    if not regions.alike([region, universe]):
        if universe.formula == FALSE:
            return FALSE
        raise _other_kind(len(region.axes), len(universe.axes), node)
    formula = regions.contains(region, regions.generic(universe.axes))
    known = set(logic.conjuncts(universe.formula))
    kept = (part for part in logic.conjuncts(formula) if part not in known)
    return formula if formula == FALSE else all_of(kept)


def _other_kind(own: int, wanted: int, node: Expression) -> InputError:
    if own == wanted:
        hint = 'One coordinate holds either names or numbers, or else quoted words such as "01".'
        return error(node, f"{written(node)} and X differ in which coordinates are names or words", hint)
    message = f"{written(node)} has points of dimension {own}, but those of X have {wanted}"
    if written(node).startswith("{") and ":" not in written(node):
        return error(
            node, message, "Write a point of a product as in (1, 2), and an open interval without braces."
        )
    return error(node, message, f"Give X {own} coordinate{'s' * (own > 1)}, or leave it out.")


def codes(point: Coordinates, universe: Region, node: Expression) -> Point:
    """The point with each name as its position on X's axis, or -1 if it is not there."""
    if len(point) != len(universe.axes):
        message = f"{written(node)} has dimension {len(point)}, but the points of X have {len(universe.axes)}"
        raise error(node, message)
    found: list[Number] = []
    for value, axis in zip(point, universe.axes, strict=True):
        if isinstance(value, str) and isinstance(axis, Names):
            found.append(axis.positions.get(value, -1))
        elif isinstance(value, Coded) and isinstance(axis, Names):
            require_closed(() if value.axis == axis else value.code.variables, node)
            found.append(value.code)
        elif isinstance(value, Spelled) and isinstance(axis, Words):
            found.append(value.code.number)
        elif isinstance(value, (str, Coded, Spelled)) or not isinstance(axis, Sort):
            raise _other_kind(len(point), len(point), node)
        else:
            found.append(value)
    return tuple(found)


def _closed(formula: Formula, node: Expression, *allowed: object) -> Formula:
    require_closed((one for one in logic.free_variables(formula) if one not in allowed), node)
    return formula


def _pieces(sets: Collection, domain: Domain, node: Expression) -> Iterator[Piece | Subsets]:
    for member in sets.members:
        if isinstance(member, AllSubsets):
            yield Subsets(subset_of(member.within, domain, node).formula, member.sizes, member.infinite)
        elif isinstance(member.value, Region) and member.guard != FALSE:
            body = formula_on(domain, member.value, node)
            yield Piece(
                member.parameters,
                _closed(member.guard, node, *member.parameters),
                _closed(body, node, *domain.variables, *member.parameters),
            )


def imported(value: object, universe: Region | None) -> Meaning:
    """The meaning of a value that was given or computed."""
    if isinstance(value, bool):
        return Condition(logic.truth(value))
    if isinstance(value, float) and math.isinf(value):
        return Infinity(1 if value > 0 else -1)
    if isinstance(value, (int, Fraction, Term)):
        return term(value).number
    if isinstance(value, Subset):
        return _part_of(value.domain, value.formula, universe)
    if isinstance(value, Hypotheses):
        members = (
            Member(piece.parameters, piece.guard, _part_of(value.domain, piece.body, universe))
            if isinstance(piece, Piece)
            else AllSubsets(_part_of(value.domain, piece.within, universe), piece.sizes, piece.infinite)
            for piece in value.pieces
        )
        return Collection(tuple(members), None if universe_of(value.domain) == universe else value.domain)
    if isinstance(value, Element) and universe:
        return from_point(regions.decoded(value.coordinates, universe.axes))
    if isinstance(value, tree.Node):
        return tree.map_tests(value, lambda test: _part_of(test.domain, test.formula, universe))
    if isinstance(value, (Infinity, *GENERATED, Distribution, tree.Leaf)):
        return value
    raise NotConcrete(f"a value of the type {type(value).__name__} cannot be used in an expression")


def _part_of(domain: Domain, formula: Formula, universe: Region | None) -> Region:
    own = universe_of(domain)
    uncut = (Region(own.axes, formula), own) if own == universe and own.formula != TRUE else None
    return Region(own.axes, all_of([own.formula, formula]), uncut)
