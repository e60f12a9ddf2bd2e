"""How the value of a variable is spelled, and which spelling each variable of a formula gets.

The choice cannot make an answer wrong: each relation refuses tracks on which it is not automatic.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from setalg.errors import Undecided
from setalg.kernel.logic import words
from setalg.kernel.logic.formulas import Compare, Divides, Exists, Formula, atoms
from setalg.kernel.logic.terms import Apply, Factor, Term, Var

ARGUMENTS = {name: kinds for name, (kinds, _) in words.FUNCTIONS.items()} | {
    "#letter": "wnw",
    "#pumped": "wwwnw",
    "#fits": "nn",
}
"""The kinds of each function's arguments. The names with `#` are tests that no certificate can hold.

The first two say that their last argument is the function's value. `#fits(v, b)` says that v is spelled
with at most b symbols.
"""


class Kind(StrEnum):
    """A word is spelled by its letters. An integer n is spelled by its digits to the base `scale`, the lowest first,
    or by a tally of `scale`·|n| strokes. Digits and strokes carry the sign of n."""

    WORD = "word"
    DIGITS = "digits"
    TALLY = "tally"


class Track(NamedTuple):
    """A variable with its spelling. `symbols` holds the letters' code points, the digits or the strokes; 0 is first."""

    variable: Var
    kind: Kind
    scale: int
    symbols: tuple[int, ...]

    def value(self, string: Sequence[int]) -> int:
        """The value that a string of places in `symbols` spells."""
        spelled = [self.symbols[symbol] for symbol in string]
        if self.kind is Kind.WORD:
            return words.code("".join(chr(letter) for letter in spelled if letter))
        if self.kind is Kind.TALLY:
            return sum(spelled) // self.scale
        return sum(digit * self.scale**place for place, digit in enumerate(spelled))


def variable_in(value: Term) -> Var | None:
    """The variable that the term is, if it is one."""
    return next((variable for variable in value.variables if variable.term == value), None)


def _basic_atoms(formula: Formula) -> Iterator[Compare | Divides]:
    for atom in dict.fromkeys(atoms(formula)):
        if isinstance(atom, Exists):
            yield from _basic_atoms(atom.body)
        elif isinstance(atom, (Compare, Divides)):
            yield atom


def _demands(factor: Apply) -> Iterator[tuple[Var | None, Kind, int]]:
    """The spellings that a function needs for its arguments."""
    given = factor.arguments
    if factor.function == "#power":
        (variable,) = given[0].variables
        yield variable, Kind.TALLY, int(given[0].coefficient(variable))
    if factor.function in ("#letter", "#fits"):
        yield variable_in(given[1]), Kind.TALLY, 1
    if factor.function == "#pumped":
        yield variable_in(given[3]), Kind.TALLY, len(words.decoded(given[1].number) or ".")
    for kind, argument in zip(ARGUMENTS.get(factor.function, ""), given, strict=False):
        if kind == "w":
            yield variable_in(argument), Kind.WORD, 1


def spellings(formula: Formula, given: Mapping[Var, Track]) -> dict[Var, tuple[Kind, int]]:
    """The kind and scale of each variable of a flat formula that is not to be spelled in digits.

    Functions fix some, and these pass along comparisons to the variables beside them.
    """
    chosen: dict[Factor, tuple[Kind, int]] = {v: (track.kind, track.scale) for v, track in given.items()}
    basic = list(_basic_atoms(formula))
    for factor in (factor for atom in basic for factor in atom.term.factors() if isinstance(factor, Apply)):
        for variable, kind, scale in _demands(factor):
            chosen.setdefault(variable or factor, (kind, scale))
        if factor.function in ("length", "occurrences", "digitsum"):
            chosen[factor] = Kind.TALLY, 1
    sums = [
        {monomial[0]: abs(int(scale)) for monomial, scale in atom.term.parts if len(monomial) == 1}
        for atom in basic
        if isinstance(atom, Compare)
    ]
    known = -1
    while known < (known := len(chosen)):
        for summands in sums:
            for source in [
                each for each in summands if each in chosen and chosen[each][0] is not Kind.DIGITS
            ]:
                kind, scale = chosen[source]
                for other in (each for each in summands if isinstance(each, Var)):
                    chosen.setdefault(other, (kind, max(1, scale * summands[other] // summands[source])))
    return {variable: choice for variable, choice in chosen.items() if isinstance(variable, Var)}


def track_for(variable: Var, kind: Kind, scale: int, letters: str | None, *, natural: bool) -> Track:
    """The track of a variable that is kept to words over the `letters`, if given, or to ℕ, if `natural`."""
    if kind is Kind.WORD:
        if letters is None:
            raise Undecided("a variable that stands for a word is not kept to an alphabet")
        return Track(variable, kind, 1, (0, *sorted(map(ord, set(letters or "0")))))
    positive = range(1, scale if kind is Kind.DIGITS else 2)
    return Track(variable, kind, scale, (0, *positive, *([] if natural else [-each for each in positive])))
