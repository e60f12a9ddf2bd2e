"""The exact number of integer solutions in a box, without listing them. Proofs: `docs/rules/sets.md`.

The box is cut where an atom changes, congruences go by inclusion and exclusion, and a periodic condition
is counted over one period.
"""

from __future__ import annotations

import math
from collections.abc import Mapping
from itertools import combinations
from typing import TypeAlias

from setalg.errors import Undecided
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import (
    Among,
    Atom,
    Compare,
    Divides,
    Formula,
    atoms,
    compare,
    divides,
    free_variables,
    holds,
    is_linear,
    is_quantified,
    map_atoms,
    negate,
    spelled_out,
    substitute,
    truth,
)
from setalg.kernel.logic.rays import period
from setalg.kernel.logic.terms import Apply, Factor, Number, Sort, Term, Var, floor, is_exact

Range: TypeAlias = tuple[int, int]
"""The integers from the first to the second, both included."""

_DEEPEST = 250
_LONGEST_STEP = 10_000


def count(formula: Formula, box: Mapping[Var, Range]) -> int:
    """How many integer points of the box satisfy the formula.

    >>> x = Var("x", Sort.Z)
    >>> count(negate(divides(10**9, x.term)), {x: (1, 10**12)})
    999999999000
    """
    if is_quantified(formula):
        raise Undecided(
            "a set is given as an image or by a quantifier, with a condition that setalg cannot solve"
        )

    def within(formula: Formula, box: Mapping[Var, Range], depth: int) -> int:
        budget.spend(budget.SECOND // 5000)
        if any(low > high for low, high in box.values()):
            return 0
        if depth > _DEEPEST:
            raise Undecided(
                "the set has too many conditions or coordinates to be counted; try a smaller range"
            )
        formula = substitute(formula, {v: low for v, (low, high) in box.items() if low == high})
        formula = map_atoms(formula, lambda atom: _settled(atom, box))
        free = free_variables(formula)
        idle = math.prod(high - low + 1 for v, (low, high) in box.items() if v not in free)
        if not free:
            return idle * holds(formula, {})
        key = formula, tuple((v, box[v]) for v in sorted(free))
        if key not in known:
            known[key] = sum(
                times * within(*part, depth + 1) for times, part in _parts(formula, dict(key[1])) if times
            )
        return idle * known[key]

    known: dict[object, int] = {}
    return within(map_atoms(formula, lambda a: spelled_out(a) if isinstance(a, Among) else a), box, 0)


def _whole(value: Number) -> int:
    return int(floor(value).constant)


def _floors(value: Term) -> list[Apply]:
    return [factor for factor in value.factors() if isinstance(factor, Apply) and factor.function == "floor"]


def _relaxed(value: Term) -> Term:
    """The term with each ⌊u⌋ replaced by u less a variable of its own, which lies in [0, 1]."""
    loose: dict[Factor, Term] = {}
    for at, whole in enumerate(dict.fromkeys(_floors(value))):
        loose[whole] = whole.arguments[0].substitute(loose) - Var(f"#slack{at}", Sort.R).term
    return value.substitute(loose) if loose else value


def _extent(value: Term, box: Mapping[Var, Range]) -> tuple[Number, Number] | None:
    """Bounds on a term over the box, by interval arithmetic."""
    least: Number = 0
    most: Number = 0
    for monomial, coefficient in _relaxed(value).parts:
        ends: list[Number] = [coefficient]
        for factor in monomial:
            if isinstance(factor, Var):
                ends = [end * side for end in ends for side in box.get(factor, (0, 1))]
            elif is_exact(factor.term):
                ends = [factor.term * end for end in ends]
            else:
                return None
            ends = [min(ends), max(ends)]
        least, most = least + ends[0], most + ends[-1]
    return least, most


def _settled(atom: Atom, box: Mapping[Var, Range]) -> Formula:
    """The atom with each floor that is constant on the box put in, or its truth value if that is constant."""
    if not isinstance(atom, (Compare, Divides)):
        return atom
    for whole in _floors(atom.term):
        extent = _extent(whole.arguments[0], box)
        if extent and _whole(extent[0]) == _whole(extent[1]):
            known: dict[Factor, Number] = {whole: _whole(extent[0])}
            rest = atom.term.substitute(known)
            result = (
                compare(rest, atom.relation) if isinstance(atom, Compare) else divides(atom.modulus, rest)
            )
            result = negate(result) if isinstance(atom, Divides) and not atom.holds else result
            return map_atoms(result, lambda part: _settled(part, box))
    if isinstance(atom, Compare) and (extent := _extent(atom.term, box)):
        at_ends = {compare(end, atom.relation) for end in extent}
        if len(at_ends) == 1 and (atom.relation in ("<", "<=") or extent[0] > 0 or extent[1] < 0):
            return at_ends.pop()
    return atom


def _root(value: Term, variable: Var) -> int | None:
    """The integer at or below the root, if the term is a·variable + b with constant a and b."""
    powers = value.powers(variable)
    return _whole(root) if len(powers) == 2 and is_exact(root := -powers[0] / powers[1]) else None


def _assuming(formula: Formula, test: Divides, value: bool) -> Formula:
    known = {test: truth(value), negate(test): truth(not value)}
    return map_atoms(formula, lambda atom: known.get(atom, atom))


_Part: TypeAlias = tuple[int, tuple[Formula, Mapping[Var, Range]]]


def _parts(formula: Formula, box: dict[Var, Range]) -> list[_Part]:
    """Simpler problems with whole multipliers, whose counts add up to this one's."""
    present = [atom for atom in atoms(formula) if isinstance(atom, (Compare, Divides))]
    comparisons = [atom.term for atom in present if isinstance(atom, Compare)]

    def cut(variable: Var, after: int) -> list[_Part]:
        low, high = box[variable]
        after = max(low, min(after, high - 1))
        return [(1, (formula, {**box, variable: side})) for side in ((low, after), (after + 1, high))]

    def along(condition: Formula, variable: Var, start: int, step: int) -> tuple[Formula, dict[Var, Range]]:
        low, high = box[variable]
        steps = -((start - low) // step), (high - start) // step
        return substitute(condition, {variable: variable.term * step + start}), {**box, variable: steps}

    for variable in box:
        roots = sorted(root for value in comparisons if (root := _root(value, variable)) is not None)
        if roots:
            return cut(variable, roots[len(roots) // 2])
    variable = min(box, key=lambda v: box[v][1] - box[v][0])
    low, high = box[variable]
    for atom in present:
        if isinstance(atom, Divides) and is_exact(offset := variable.term - atom.term):
            on, off = (_assuming(formula, atom, side) for side in (atom.holds, not atom.holds))
            grid = variable, int(offset.constant), atom.modulus
            return [(1, (off, box)), (1, along(on, *grid)), (-1, along(off, *grid))]
    if len(box) == 2 and is_linear(formula, rational=True) and not any(_floors(a.term) for a in present):
        (other,) = set(box) - {variable}
        lines = [*comparisons, *(other.term - end for end in box[other])]
        for first, second in combinations(lines, 2):
            crossing = _root(first * second.coefficient(other) - second * first.coefficient(other), variable)
            if crossing is not None and low <= crossing <= high:
                return cut(variable, crossing)
        step = period(formula) * math.lcm(*(int(line.coefficient(other)) for line in lines))
        if 4 * step <= high - low and step <= _LONGEST_STEP:
            # Between crossings, the counts of the columns `step` apart form an arithmetic progression.
            columns = [(at, (high - at) // step + 1) for at in range(low, low + step)]
            return [
                (times, (formula, {**box, variable: (column, column)}))
                for at, n in columns
                for times, column in ((n - math.comb(n, 2), at), (math.comb(n, 2), at + step))
            ]
    periodic = is_linear(formula) and not any(variable in _relaxed(value).variables for value in comparisons)
    if periodic and 2 * (length := period(formula)) <= high - low + 1:
        turns, rest = divmod(high - low + 1, length)
        return [
            (times, (formula, {**box, variable: (low, low + size - 1)}))
            for times, size in ((turns, length), (1, rest))
        ]
    for whole in (whole for atom in present for whole in _floors(atom.term)):
        (inner,) = whole.arguments
        if _root(inner, variable) is not None:
            ends = [_whole(inner.substitute({variable: end})) for end in (low, high)]
            return cut(variable, _root(inner - (sum(ends) + 1) // 2, variable) or 0)
    return cut(variable, (low + high) // 2)
