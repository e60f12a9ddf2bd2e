"""From the normal form of a set of numbers to its shortest natural condition."""

from __future__ import annotations

import operator
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from setalg import limits
from setalg.errors import Undecided
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import (
    FALSE,
    TRUE,
    Formula,
    all_of,
    among,
    any_of,
    compare,
    divides,
    eq,
    le,
    negate,
)
from setalg.kernel.logic.terms import Number, Rational, Term, Var, floor, sign
from setalg.solve.line.form import (
    BOTTOM,
    EVERYWHERE,
    NOWHERE,
    TOP,
    Cut,
    Line,
    Pattern,
    Span,
    covering,
    folded,
    line,
    plain,
    progression,
)

# Lengths on the page, in units of half a listed point.
_POINT, _INTERVAL, _PROGRESSION, _JOIN = 2, 5, 9, 3
_FEW_CHANGES = 8
_MOST_RESIDUES = 400


class Phrase(NamedTuple):
    """A condition and its length."""

    length: int
    formula: Formula


def _either(phrases: Sequence[Phrase]) -> Phrase:
    kept = [phrase for phrase in phrases if phrase.formula != FALSE]
    length = sum(phrase.length for phrase in kept) + _JOIN * max(0, len(kept) - 1)
    return Phrase(length, any_of(phrase.formula for phrase in kept))


def _shortest(phrases: Sequence[Phrase]) -> Phrase:
    return min(phrases, key=lambda phrase: phrase.length)


def _listed(values: Sequence[Number], subject: Term) -> Phrase:
    rational = [(value,) for value in values if not isinstance(value, Term)]
    if len(rational) <= 1:
        return Phrase(_POINT * len(values), any_of(eq(subject, value) for value in values))
    others = [eq(subject, value) for value in values if isinstance(value, Term)]
    return Phrase(_POINT * len(values), any_of([among([subject], rational), *others]))


def _between(subject: Term, span: Span, whole: bool, hull: Span) -> Formula:
    """That the subject lies in a span, leaving out an end that `hull` already has."""
    low, high = span
    last = plain(high.value - whole)
    if not low.tier and not high.tier and sign(low.value - last) == 0:
        return eq(subject, last)
    above = compare(low.value - subject, "<" if low.after else "<=") if low > hull[0] else TRUE
    below = compare(subject - last, "<=" if high.after or whole else "<") if high < hull[1] else TRUE
    return all_of([above, below])


def _on_grid(subject: Term, offset: Number, step: Rational) -> Formula:
    return divides(step.numerator, (subject - offset) * step.denominator)


def _cosets(residues: list[Number], period: Rational, whole: bool) -> list[tuple[Number, Rational]]:
    """Few progressions whose union has the given residues, the densest first."""
    present, left, found = set(residues), dict.fromkeys(residues), []
    for count in range(len(residues), 0, -1):
        if whole and period % count:
            continue
        step = Fraction(period, count)
        step_size = step.numerator if step.denominator == 1 else step
        for offset in residues if left else ():
            if offset >= step_size:
                break
            if all(plain(offset + step_size * at) in present for at in range(count)):
                members = {plain(offset + step_size * at) for at in range(count)}
                found += [(offset, step_size)] if any(member in left for member in members) else []
                left = {residue: None for residue in left if residue not in members}
    return found


@lru_cache(256)
def _strands(shape: Pattern, variable: Var, whole: bool) -> list[tuple[Pattern, Phrase]]:
    """A pattern as a union of simple ones: progressions, the rest of some progressions, or remainders."""
    if not shape.cuts:
        return [(shape, Phrase(_INTERVAL, TRUE))]
    subject, turn = variable.term, (Cut(0, 0), Cut(0, shape.period))
    inside, outside = (covering(whole, [turn], side) for side in (shape, ~shape))
    options = []
    if residues := inside.points(_MOST_RESIDUES):
        cosets = _cosets(residues, shape.period, whole)
        options.append(
            [(progression(*c, whole), Phrase(_PROGRESSION, _on_grid(subject, *c))) for c in cosets]
        )
    if residues := outside.points(_MOST_RESIDUES):
        avoided = [negate(_on_grid(subject, *coset)) for coset in _cosets(residues, shape.period, whole)]
        options.append([(shape, Phrase(_PROGRESSION * len(avoided) + _JOIN, all_of(avoided)))])
    remainder = subject - floor(subject / shape.period) * shape.period
    ranges = [
        Phrase(2 * _PROGRESSION + _JOIN, _between(remainder, span, whole, turn)) for span in inside.spans()
    ]
    options.append([(shape, _either(ranges))])
    return min(options, key=lambda strands: _either([phrase for _, phrase in strands]).length)


def _written_out(numbers: Line) -> Line:
    """The same set, with a constant pattern wherever a periodic one hardly repeats."""
    segments = []
    for low, high, shape in numbers.stretches():
        finite = shape.cuts and not low.tier and not high.tier
        if finite and shape.rank(high) - shape.rank(low) <= _FEW_CHANGES:
            segments.append((low, NOWHERE))
            for start, end in covering(numbers.whole, [(low, high)], shape).spans():
                segments += [(start, EVERYWHERE), (end, NOWHERE)]
        else:
            segments.append((low, shape))
    return line(numbers.whole, segments)


def _is_long(low: Cut, high: Cut, whole: bool) -> bool:
    return bool(low.tier or high.tier) or high.value - low.value > (2 if whole else 0)


def _runs(numbers: Line, variable: Var) -> Iterator[tuple[Span, Pattern, Phrase]]:
    """Each strand of each long segment, stretched both ways as far as it stays inside the set."""
    whole = numbers.whole
    known: dict[Pattern, tuple[Line, Line]] = {}
    for low, high, shape in numbers.stretches():
        if shape == NOWHERE or not _is_long(low, high, whole):
            continue
        budget.spend()
        for strand, phrase in _strands(shape, variable, whole):
            if strand not in known:
                everywhere = covering(whole, [(BOTTOM, TOP)], strand)
                known[strand] = everywhere, everywhere - numbers
            everywhere, missing = known[strand]
            start, end = missing.last(low), TOP if high == TOP else missing.first(high)
            yield (everywhere.first(start), everywhere.last(end)), strand, phrase


def _scattered(values: list[Number], variable: Var) -> Phrase:
    """Isolated points: a list, or a progression."""
    subject, listed = variable.term, _listed(values, variable.term)
    steps = {plain(after - before) for before, after in pairwise(values)}
    if listed.length <= _PROGRESSION or len(steps) > 1 or isinstance(step := steps.pop(), Term):
        return listed
    ends = [le(values[0], subject), le(subject, values[-1])]
    return Phrase(_PROGRESSION, all_of([*ends, _on_grid(subject, values[0], step)]))


def _as_union(numbers: Line, variable: Var, hull: Span) -> Phrase:
    whole = numbers.whole
    runs = {(span, strand): phrase for span, strand, phrase in _runs(numbers, variable)}
    parts = []
    for ((low, high), strand), phrase in runs.items():
        # A progression prints with its ends. Any other pattern needs none that the hull implies.
        if phrase.length > _PROGRESSION:
            low = low if low <= hull[0] or covering(whole, [(hull[0], low)], strand) else hull[0]
            high = high if high >= hull[1] or covering(whole, [(high, hull[1])], strand) else hull[1]
        ends = _between(variable.term, (low, high), whole, hull)
        parts.append((low, Phrase(phrase.length, all_of([ends, phrase.formula]))))
    covered = folded(
        [covering(whole, []), *(covering(whole, [span], strand) for span, strand in runs)], operator.or_
    )
    if (values := (numbers - covered).points(limits.LISTED)) is None:
        raise Undecided("the set has too many isolated points to list")
    if values:
        parts.append((Cut(0, values[0]), _scattered(values, variable)))
    return _either([phrase for _, phrase in sorted(parts, key=lambda part: part[0])])


def phrase_of(numbers: Line, variable: Var, hull: Span = (BOTTOM, TOP)) -> Phrase:
    """The shortest of: a list, a union of runs, and one run less some points. `hull` is taken as known."""
    numbers, whole = _written_out(numbers), numbers.whole
    options = [_as_union(numbers, variable, hull)]
    if options[0].length <= _INTERVAL:
        return options[0]
    most = options[0].length // _POINT
    if values := numbers.points(max(most, _MOST_RESIDUES)):
        options.insert(0, _scattered(values, variable))
    shapes = dict.fromkeys([EVERYWHERE, *(shape for _, shape in numbers.segments if shape.cuts)])
    for shape in list(shapes)[:3]:
        shared = numbers & covering(whole, [(BOTTOM, TOP)], shape)
        base = covering(whole, [(shared.first(), shared.last())], shape)
        if holes := (base - numbers).points(most):
            main, gaps = _as_union(base, variable, hull), _listed(holes, variable.term)
            less = Phrase(main.length + _JOIN + gaps.length, all_of([main.formula, negate(gaps.formula)]))
            options.append(_either([less, _as_union(_written_out(numbers - base), variable, hull)]))
    return _shortest(options)
