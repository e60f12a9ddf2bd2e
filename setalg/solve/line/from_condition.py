"""From a condition on one variable to its normal form."""

from __future__ import annotations

import operator
from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise

from setalg.errors import Undecided
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import (
    FALSE,
    TRUE,
    Among,
    And,
    Compare,
    Divides,
    Exists,
    Formula,
    Or,
    compare,
    divides,
    eq,
    holds,
    is_linear,
    ne,
    negate,
    spelled_out,
)
from setalg.kernel.logic.rays import period
from setalg.kernel.logic.terms import (
    Apply,
    Factor,
    Number,
    Rational,
    Sort,
    Term,
    Var,
    is_exact,
    sign,
    sqrt,
    term,
)
from setalg.kernel.logic.unfold import unfold
from setalg.solve.line.form import (
    BOTTOM,
    MOST_CUTS,
    TOP,
    Cut,
    Line,
    Span,
    covering,
    cut,
    folded,
    pattern,
    plain,
    progression,
    quotient,
)


def line_of(formula: Formula, variable: Var) -> Line | None:
    """The normal form of a condition whose only variable is `variable`, if it is linear or has simple roots."""
    return budget.attempt(lambda: _line(formula, variable))


def _line(formula: Formula, variable: Var) -> Line:
    whole = variable.sort is Sort.Z
    if formula in (TRUE, FALSE):
        return covering(whole, [(BOTTOM, TOP)] if formula == TRUE else [])
    if isinstance(formula, (And, Or)):
        parts = [_line(part, variable) for part in formula.parts]
        return folded(parts, operator.and_ if isinstance(formula, And) else operator.or_)
    if isinstance(formula, Exists):
        raise Undecided("the condition has a quantifier")
    if isinstance(formula, Among):
        if formula.terms != (variable.term,):
            return _line(spelled_out(formula), variable)
        listed = covering(whole, (_at(value, whole) for (value,) in sorted(formula.points)))
        return listed if formula.holds else ~listed
    if all(factor == variable or is_exact(factor.term) for factor in formula.term.factors()):
        return _without_floors(formula, variable)
    if is_linear(formula):
        return _with_floors(formula, variable)
    if (unfolded := unfold(formula)) == formula:
        raise Undecided("the condition is not linear")
    return _line(unfolded, variable)


def _at(value: Number, whole: bool) -> Span:
    return cut(value, False, whole), cut(value, True, whole)


def _without_floors(atom: Compare | Divides, variable: Var) -> Line:
    whole, powers = variable.sort is Sort.Z, atom.term.powers(variable)
    if isinstance(atom, Divides):
        if len(powers) == 2 and powers[1] == term(1):
            shape = progression(-atom.term.constant, atom.modulus, True)
        elif atom.modulus <= MOST_CUTS:
            spans = (_at(value, True) for value in range(atom.modulus) if holds(atom, {variable: value}))
            return _repeated(covering(True, spans), atom.modulus)
        else:
            raise Undecided("the modulus is too large")
        return covering(True, [(BOTTOM, TOP)], shape if atom.holds else ~shape)
    if len(powers) > 3:
        return _of_high_degree(atom, variable)
    roots = _roots(powers)
    negative = (powers[-1] < 0) == (len(powers) % 2 == 1)
    spans_found, start = [], BOTTOM
    for root in [*roots, None]:
        low, high = (TOP, TOP) if root is None else _at(root, whole)
        if atom.relation == "!=" or (negative and atom.relation != "="):
            spans_found.append((start, low))
        if atom.relation in ("<=", "="):
            spans_found.append((low, high))
        start, negative = high, negative != (len(roots) == len(powers) - 1)
    return covering(whole, spans_found)


def _of_high_degree(atom: Compare, variable: Var) -> Line:
    """A polynomial all of whose real roots are found keeps its sign between them."""
    from setalg.kernel.logic.solver import satisfiable
    from setalg.solve.roots import distinct, roots

    whole, real = variable.sort is Sort.Z, Var(variable.name, Sort.R)
    found = distinct(r for r in roots(atom.term, variable) if not sign(atom.term.substitute({variable: r})))
    if satisfiable(eq(atom.term.substitute({variable: real.term}), 0), *(ne(real.term, r) for r in found)):
        raise Undecided("a root could not be written exactly")
    ends = [found[0] - 2, *found, found[-1] + 2] if found else [term(0), term(0)]
    cuts = [BOTTOM, *(side for root in found for side in _at(root.number, whole)), TOP]
    trials = [value for low, high in pairwise(ends) for value in ((low + high) / 2, high)]
    spans = zip(pairwise(cuts), trials, strict=False)
    return covering(whole, [span for span, value in spans if holds(atom, {variable: value.number})])


def _roots(powers: list[Term]) -> list[Number]:
    """The distinct real roots of a linear or quadratic polynomial, in order."""
    if len(powers) == 2:
        constant, slope = powers[0].number, powers[1].number
        return [-constant / (slope if isinstance(slope, Term) else Fraction(slope))]
    if len(powers) < 2:
        raise Undecided("a constant has no exact value")
    middle = -powers[1] / (2 * powers[2])
    square = middle * middle - powers[0] / powers[2]
    if square <= 0:
        return [] if square < 0 else [middle.number]
    return [(middle - sqrt(square)).number, (middle + sqrt(square)).number]


def _trend(value: Term) -> tuple[Term, Rational]:
    """A term without floors, and a bound on how far `value` strays from it."""
    straight, error = value, Fraction(0)
    for monomial, scale in value.parts:
        if monomial and isinstance(factor := monomial[0], Apply) and factor.function == "floor":
            inner, inner_error = _trend(factor.arguments[0])
            straight, error = (
                straight + (inner - factor.term) * scale,
                error + abs(Fraction(scale)) * (inner_error + 1),
            )
    return straight, error


def _with_floors(atom: Compare | Divides, variable: Var) -> Line:
    """An atom with floors is periodic, or else constant outside a window round the root of its trend."""
    whole = variable.sort is Sort.Z
    straight, error = _trend(atom.term)
    slope = Fraction(straight.coefficient(variable))
    steps = iter(range(MOST_CUTS // 5))
    if isinstance(atom, Divides) or not slope:
        length = period(atom)
        return _repeated(covering(whole, _window(atom, variable, (Cut(0, 0), Cut(0, length)), steps)), length)
    root, reach = variable.term - straight / slope, error / abs(slope) + 1
    low, high = cut((root - reach).number, False, whole), cut((root + reach).number, True, whole)
    below = [(BOTTOM, low)] if holds(atom, {variable: low.value - 1}) else []
    above = [(high, TOP)] if holds(atom, {variable: high.value + 1}) else []
    return covering(whole, [*below, *_window(atom, variable, (low, high), steps), *above])


def _window(atom: Formula, variable: Var, window: Span, steps: Iterator[int]) -> Iterator[Span]:
    """The spans on which an atom holds within a finite window, taking the innermost floor value by value."""
    whole, (low, high) = variable.sort is Sort.Z, window
    factors = atom.term.factors() if isinstance(atom, (Compare, Divides)) else ()
    inner = next((f for f in factors if isinstance(f, Apply) and f.function == "floor"), None)
    if inner is None or not isinstance(atom, (Compare, Divides)):
        for span in (_line(atom, variable) & covering(whole, [window])).spans():
            _step(steps)
            yield span
        return
    (argument,) = inner.arguments
    slope = Fraction(argument.coefficient(variable))
    if not slope:
        raise Undecided("a floor has no exact value")
    shift = (argument - variable.term * slope).number
    while low < high:
        _step(steps)
        at = plain(low.value * slope + shift)
        value = -quotient(-at, 1) - 1 if low.after and slope < 0 else quotient(at, 1)
        end = min(high, cut((value + (slope > 0) - shift) / slope, slope < 0, whole))
        known: dict[Factor, Number] = {inner: value}
        rest = atom.term.substitute(known)
        if isinstance(atom, Compare):
            yield from _window(compare(rest, atom.relation), variable, (low, end), steps)
        else:
            divisible = divides(atom.modulus, rest)
            yield from _window(divisible if atom.holds else negate(divisible), variable, (low, end), steps)
        low = end


def _step(steps: Iterator[int]) -> None:
    budget.spend()
    if next(steps, None) is None:
        raise Undecided("the set has too long a period")


def _repeated(part: Line, length: int) -> Line:
    """The set with period `length` whose part within [0, length) is given."""
    cuts = [start for start, _ in part.segments[1:]]
    if not (wraps := bool(cuts) and cuts[-1] == Cut(0, length)):
        shape = pattern(False, cuts, length)
    else:
        shape = pattern(wraps, cuts[1:-1] if cuts[0] == Cut(0, 0) else [Cut(0, 0), *cuts[:-1]], length)
    return covering(part.whole, [(BOTTOM, TOP)], shape)
