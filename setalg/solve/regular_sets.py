"""Short conditions for the sets that automata accept: lists, lengths, simple tests and regular expressions."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice, permutations
from operator import ne
from typing import NamedTuple

from setalg.errors import Undecided
from setalg.kernel.logic import budget, regex
from setalg.kernel.logic.automata import machine
from setalg.kernel.logic.automata.decide import spelling
from setalg.kernel.logic.automata.machine import Automaton
from setalg.kernel.logic.automata.tracks import Kind
from setalg.kernel.logic.formulas import (
    FALSE,
    TRUE,
    Formula,
    among,
    any_of,
    choose,
    divides,
    le,
    negate,
    substitute,
)
from setalg.kernel.logic.terms import Var, apply
from setalg.kernel.values.domain import Subset, listing
from setalg.kernel.values.words import matches, passes
from setalg.language.printing import show
from setalg.solve.automata import automaton_of, first, is_empty, members

_LISTED = 8
_PERIOD = 24
_EVERY_ORDER = 4
_STATES = 40
_LONGEST = 400


def shortest_form(subset: Subset, on_line: Callable[[Formula, Var], Formula]) -> Subset:
    """The set as it prints shortest. `on_line` tidies a linear condition on one natural number."""
    domain, inside = subset.domain, automaton_of(subset)
    outside = automaton_of(Subset(domain, negate(subset.formula)), inside.tracks)
    if is_empty(inside) or is_empty(outside):
        return Subset(domain, FALSE if is_empty(inside) else TRUE)
    for side, sign in ((inside, _same), (outside, negate)):
        if (machine.count(side) or _LISTED + 1) <= _LISTED:
            return Subset(domain, sign(listing(domain, members(side, domain.variables)).formula))

    def is_right(guess: Subset) -> bool:
        gap = machine.product(automaton_of(guess, inside.tracks), inside, ne)
        return is_empty(spelling(gap, gap.tracks))

    def guesses() -> Iterator[Formula]:
        if len(domain.axes) == 1:
            yield from _periodic(subset, inside, on_line)
        if [track.kind for track in inside.tracks] == [Kind.WORD]:
            for side, sign in ((inside, _same), (outside, negate)):
                yield from map(sign, _by_a_word(side, domain.variables[0]))

    simple = next(filter(is_right, map(partial(Subset, domain), guesses())), None)
    forms = [simple] if simple else []
    if not simple and [track.kind for track in inside.tracks] == [Kind.WORD]:
        for side, sign in ((inside, _same), (outside, negate)):
            if pattern := budget.attempt(partial(pattern_for, side)):
                forms.append(Subset(domain, sign(matches(domain.variables[0].term, pattern))))
    return min([subset, *forms], key=lambda form: len(show(form)))


def _same(formula: Formula) -> Formula:
    return formula


def _by_a_word(side: Automaton, variable: Var) -> Iterator[Formula]:
    """The words that start with the shortest one, end with it or contain it."""
    (word,) = first(side, [variable]) or (0,)
    return (passes(test, word, variable.term) for test in ("prefix", "suffix", "infix") if word)


def _periodic(
    subset: Subset, inside: Automaton, on_line: Callable[[Formula, Var], Formula]
) -> Iterator[Formula]:
    """A guess at the set by the lengths of its words, or by its numbers, if these start out periodic."""
    (track,), (variable,) = inside.tracks, subset.domain.variables
    if track.kind is Kind.WORD:
        states, marks = {0}, []
        for _ in range(4 * _PERIOD):
            marks.append(any(inside.accepting[state] for state in states))
            states = {successor for state in states for successor in inside.rows[state][1:]}
    else:
        small = set(islice(members(inside, [variable]), 16 * _PERIOD))
        marks = [(number,) in small for number in range(4 * _PERIOD)]
    for period in range(1, _PERIOD + 1):
        start = max(
            (at + 1 for at in range(len(marks) - period) if marks[at] != marks[at + period]), default=0
        )
        if start <= 2 * _PERIOD:
            number = variable.term
            late = any_of(divides(period, number - at) for at in range(start, start + period) if marks[at])
            early = among([number], [(at,) for at in range(start) if marks[at]])
            formula = on_line(choose(le(start, number), late, early), variable)
            yield (
                substitute(formula, {variable: apply("length", number)})
                if track.kind is Kind.WORD
                else formula
            )
            return


class _Pattern(NamedTuple):
    """Alternatives, each a tuple of factors. A factor is text that a repeat may follow, or that ends in one."""

    options: tuple[tuple[str, ...], ...]

    def factors(self) -> tuple[str, ...]:
        """The pattern as factors, with what all alternatives share taken out of the brackets."""
        options = sorted(set(self.options), key=lambda option: (len(option), option))
        if len(options) == 1:
            return options[0]
        if all(options) and len({option[0] for option in options}) == 1:
            return _joined(options[0][:1], _Pattern(tuple(option[1:] for option in options)).factors())
        if all(options) and len({option[-1] for option in options}) == 1:
            return _joined(_Pattern(tuple(option[:-1] for option in options)).factors(), options[0][-1:])
        if not options[0] and any(len(option) == 1 and _repeat_of(option[0]) for option in options):
            lone = (_repeated(o, "?") if len(o) == 1 and _repeat_of(o[0]) else o for o in options[1:])
            return _Pattern(tuple(lone)).factors()
        if not options[0]:
            return _repeated(_Pattern(tuple(options[1:])).factors(), "?")
        if len(options) > 2 and all(len(option) == 1 and option[0].isalnum() for option in options):
            return (f"[{''.join(option[0] for option in options)}]",)
        return (f"({'|'.join(map(_bare, options))})",)


def _repeat_of(factor: str) -> str:
    """The sign that ends a factor, unless it is an escaped letter."""
    return factor[-1] if factor[-1] in "*+?" and factor != "\\" + factor[-1] else ""


def _bare(factors: tuple[str, ...]) -> str:
    """The factors as text, without brackets round the whole."""
    text = "".join(factors)
    return text[1:-1] if len(factors) == 1 and text[0] == "(" and not _repeat_of(text) else text


def _repeated(factors: tuple[str, ...], sign: str) -> tuple[str, ...]:
    if len(factors) != 1:
        return (f"({''.join(factors)}){sign}",) if factors else ()
    own = _repeat_of(factors[0])
    return (factors[0].removesuffix(own) + (sign if own in ("", sign) else "*"),)


def _joined(left: tuple[str, ...], right: tuple[str, ...]) -> tuple[str, ...]:
    """The concatenation, with a·a* and a*·a as a+."""
    if left and right and not _repeat_of(left[-1]) and right[0] == left[-1] + "*":
        return (*left[:-1], left[-1] + "+", *right[1:])
    if left and right and not _repeat_of(right[0]) and left[-1] == right[0] + "*":
        return (*left[:-1], right[0] + "+", *right[1:])
    return left + right


def pattern_for(automaton: Automaton) -> str:
    """A regular expression for the words that an automaton accepts, of which there must be one."""
    useful = sorted(machine.reaching(automaton))
    orders = permutations(useful) if len(useful) <= _EVERY_ORDER else [useful, useful[::-1]]
    patterns = (_eliminated(automaton, list(order)) for order in orders if len(useful) <= _STATES)
    if not (shortest := min(filter(None, patterns), key=len, default=None)):
        raise Undecided("the set has no short regular expression")
    return shortest


def _eliminated(automaton: Automaton, states: list[int]) -> str | None:
    """Eliminate the states in this order; of many, the least connected first. None if the result gets long."""
    (track,), start, end, many = automaton.tracks, -1, -2, len(states) > _EVERY_ORDER
    arrows: dict[tuple[int, int], list[tuple[str, ...]]] = {(start, 0): [()]}
    for state in states:
        arrows |= {(state, end): [()]} if automaton.accepting[state] else {}
        for letter, successor in zip(track.symbols[1:], automaton.rows[state][1:], strict=True):
            if successor in states:
                arrows.setdefault((state, successor), []).append((regex.escaped(chr(letter)),))

    def paths_through(state: int) -> int:
        return sum(a == state != b for a, b in arrows) * sum(b == state != a for a, b in arrows)

    while states:
        states.remove(state := min(states, key=paths_through) if many else states[0])
        own = {pair: _Pattern(tuple(arrows.pop(pair))).factors() for pair in list(arrows) if state in pair}
        loop = _repeated(own.pop((state, state), ()), "*")
        for source, before in ((a, factors) for (a, b), factors in own.items() if b == state):
            for target, after in ((b, factors) for (a, b), factors in own.items() if a == state):
                arrows.setdefault((source, target), []).append(path := _joined(_joined(before, loop), after))
                if sum(map(len, path)) > _LONGEST:
                    return None
    return _bare(_Pattern(tuple(arrows[start, end])).factors()) or "ε"
