"""A relation of families, or the value of a function, as a condition on the variables that its sets mention."""

from __future__ import annotations

import math
from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from setalg.errors import Undecided
from setalg.kernel.logic.formulas import (
    FALSE,
    TRUE,
    Compare,
    Divides,
    Formula,
    all_of,
    any_of,
    conjuncts,
    free_variables,
    le,
    negate,
    truth,
)
from setalg.kernel.logic.terms import Number, Rational, Sort, Term, floor, maximum, term
from setalg.kernel.parameters.first_order import FirstOrder
from setalg.kernel.parameters.real_line import Intervals
from setalg.kernel.parameters.tabulated import MOST_POINTS, Tabulated
from setalg.kernel.values.domain import Domain, Subset
from setalg.kernel.values.family import Algebra, Closure, Family, generators
from setalg.kernel.values.finite import solutions
from setalg.kernel.values.numbers import bare
from setalg.kernel.values.questions import Call, Relation, as_class

Cases = list[tuple[Formula, Any]]
"""Conditions that exclude each other, each with the value under it. Where none holds, there is no value."""

_COUNTS = ("depth", "case", "size", "VC", "growth")


def tabulated(domain: Domain) -> Tabulated | None:
    """The tables of a domain, if its form shows that it has only a few points."""
    points = solutions(domain.formula, domain.variables, MOST_POINTS)
    return None if points is None else Tabulated(domain, points)


def _logic(value: Subset | Family) -> Tabulated | FirstOrder:
    return tabulated(value.domain if isinstance(value, Subset) else generators(value).domain) or FirstOrder()


def _family(value: Any) -> Family:
    if (family := value if isinstance(value, Family) else as_class(value)) is None:
        raise Undecided("a family was expected")
    return family


def _unknown(call: Call) -> Undecided:
    return Undecided(f"no condition on a variable says what {call.name} is here")


def relation_holds(relation: Relation) -> Formula:
    """That a set is in a family, or that one family equals another or is part of it."""
    left, right = relation.left, _family(relation.right)
    logic = _logic(right)
    if relation.operator == "in" and isinstance(left, Subset):
        return logic.member(left, right)
    within = logic.included(_family(left), right)
    if relation.operator == "<=":
        return within
    back = logic.included(right, _family(left))
    return all_of([within, back if relation.operator == "==" else negate(back)])


def at_least(call: Call, bound: int | float) -> Formula:
    """That the value of a function that counts is `bound` or more. The bound may be infinite."""
    arguments = [bare(argument) for argument in call.arguments]
    logic = _logic(arguments[0])
    if call.name not in _COUNTS:
        raise _unknown(call)
    if bound == -math.inf:
        return TRUE
    match call.name, arguments:
        case "depth", [Subset() as concept, family]:
            trees = Algebra(_family(family), None if bound == math.inf else int(bound) - 1)
            return TRUE if bound <= 0 else negate(logic.member(concept, trees))
        case "case", [Subset() as concept, family]:
            if bound not in (2, 3):
                return truth(bound < 2)
            base = _family(family)
            return logic.member(concept, Closure(Algebra(base)) if bound == 2 else Algebra(Closure(base)))
        case "size", [Subset() as subset] if isinstance(logic, FirstOrder):
            if bound == math.inf:
                return logic.infinite(subset)
            if (lengths := _length(subset)) is None:
                return logic.size_at_least(subset, max(0, int(bound)))
            return any_of(
                all_of([test, TRUE if size == math.inf else le(int(bound), size)]) for test, size in lengths
            )
        case "size" | "VC" | "growth", _ if isinstance(logic, Tabulated) and bound == math.inf:
            return FALSE
        case "size", [collection] if isinstance(logic, Tabulated):
            return logic.size_at_least(collection, int(bound))
        case "VC", [family] if bound != math.inf:
            return logic.dimension_at_least(_family(family), int(bound))
        case "growth", [family, int(size)] if isinstance(logic, Tabulated) and size >= 0:
            return logic.growth_at_least(_family(family), size, int(bound))
    raise _unknown(call)


def compared(call: Call, operator: str, bound: Rational | float) -> Formula:
    """That the value is "==", "<=", "<", ">=" or ">" a constant. The values are integers or infinite."""
    reaches = at_least(call, bound if isinstance(bound, float) else math.ceil(bound))
    if operator in (">=", "<"):
        return reaches if operator == ">=" else negate(reaches)
    exceeds = truth(bound < 0) if isinstance(bound, float) else at_least(call, math.floor(bound) + 1)
    return exceeds if operator == ">" else all_of([reaches if operator == "==" else TRUE, negate(exceeds)])


def cases(call: Call) -> Cases:
    """Each value that the function can take, with its condition. A value may mention the variables too."""
    arguments = [bare(argument) for argument in call.arguments]
    logic = _logic(arguments[0])
    if call.name in ("sup", "inf", "measure") and isinstance(arguments[0], Subset):
        line = Intervals(arguments[0])
        return line.measure() if call.name == "measure" else line.bound(1 if call.name == "sup" else -1)
    if call.name == "case":
        return _by_thresholds(call, (1, 2, 3))
    if call.name == "shatters" and len(arguments) == 2 and isinstance(arguments[1], Subset):
        shattered = logic.shatters(_family(arguments[0]), arguments[1])
        return [(shattered, True), (negate(shattered), False)]
    if isinstance(logic, FirstOrder):
        if call.name == "size" and isinstance(arguments[0], Subset) and (lengths := _length(arguments[0])):
            return lengths
        raise _unknown(call)
    match call.name, arguments:
        case "atoms", [family]:
            return [(TRUE, logic.atoms(_family(family)))]
        case "traces", [family, Subset() as subset]:
            return [(TRUE, logic.traces(_family(family), subset))]
    return _by_thresholds(call, _values(call))


def _values(call: Call) -> list[int | float]:
    """All that a count can be on a domain of a few points, in order."""
    if not isinstance(logic := _logic(bare(call.arguments[0])), Tabulated):
        raise _unknown(call)
    points = len(logic.points)
    if call.name == "depth":
        return [*range(max(points, 1)), math.inf]
    counts_points = call.name == "VC" or (call.name == "size" and isinstance(call.arguments[0], Subset))
    most = points if counts_points else 2**points
    return [1, 2, 3] if call.name == "case" else [*range(-1 if call.name == "VC" else 0, most + 1)]


def at_most(low: Call, high: Call) -> Formula:
    """That one count does not exceed another: the second reaches each value that the first does."""
    return all_of(any_of([negate(at_least(low, value)), at_least(high, value)]) for value in _values(low))


def _by_thresholds(call: Call, values: Iterable[int | float]) -> Cases:
    """The cases of a function that takes no other values than these, which are in order."""
    reached = [(at_least(call, value), value) for value in values]
    steps = pairwise([*reached, (FALSE, math.inf)])
    return [(all_of([here, negate(further)]), value) for (here, value), (further, _) in steps]


def _length(subset: Subset) -> Cases | None:
    """The size of a set of integers between bounds, perhaps within one residue class. None for any other set."""
    x, *others = subset.domain.variables
    if others or x.sort is not Sort.Z:
        return None
    lows, highs, conditions, residues = (
        list[Term](),
        list[Term](),
        list[Formula](),
        list[tuple[int, Number]](),
    )
    for part in conjuncts(subset.inside):
        if x not in free_variables(part):
            conditions.append(part)
            continue
        if not isinstance(part, (Compare, Divides)) or not (slope := part.term.coefficient(x)):
            return None
        if x in (root := x.term - part.term / slope).variables:
            return None
        if isinstance(part, Divides) and part.holds and abs(slope) == 1 and not residues:
            residues.append((part.modulus, root))
        elif isinstance(part, Compare) and part.relation != "!=":
            strict, equation = part.relation == "<", part.relation == "="
            highs += [-floor(-root) - 1 if strict else floor(root)] if slope > 0 or equation else []
            lows += [floor(root) + 1 if strict else -floor(-root)] if slope < 0 or equation else []
        else:
            return None
    held = all_of(conditions)
    if not (lows and highs):
        return [(held, math.inf), (negate(held), 0)]
    step, residue = residues[0] if residues else (1, 0)
    low, high = lows[0], highs[0]
    for bound in lows[1:]:
        low = maximum(low, bound)
    for bound in highs[1:]:
        high = -maximum(-high, -bound)
    count = floor((high - residue) / step) - floor((low - 1 - term(residue)) / step)
    occupied = all_of([held, le(low, high)])
    return [(occupied, count), (negate(occupied), 0)]
