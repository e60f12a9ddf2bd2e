"""Finding the change of parameters that makes a class of blocks, such as j·2ᵏ ≤ x < (j + 1)·2ᵏ, automatic."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from setalg.errors import Rejected, Undecided
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import all_of, terms_of
from setalg.kernel.logic.terms import Apply, Monomial, Var, exponential
from setalg.kernel.rules.words.rescaling import Rescaled, Scale
from setalg.kernel.values.hypotheses import Hypotheses, Piece
from setalg.solve.automata import automaton_for


def _guesses(piece: Piece) -> Iterator[Scale]:
    """A parameter that is multiplied by a power, or that stands beside a floor with a power inside."""
    for value in terms_of(piece.body):
        alone = [monomial[0] for monomial, _ in value.parts if len(monomial) == 1]
        rows: list[Monomial] = [monomial for monomial, _ in value.parts if len(monomial) == 2]
        rows += [
            (other, *whole.term.factors()) for whole in alone if whole.name == "floor()" for other in alone
        ]
        for row in rows:
            forms = [form for factor in row if isinstance(factor, Apply) and (form := exponential(factor))]
            for parameter in (
                factor for factor in row[:2] if isinstance(factor, Var) and factor in piece.parameters
            ):
                yield from (
                    Scale(piece, parameter, int(base), exponent)
                    for base, exponent in forms
                    if base.denominator == 1 and parameter not in exponent.variables
                )


def _is_automatic(piece: Piece, hypotheses: Hypotheses) -> bool:
    whole = all_of([hypotheses.domain.formula, piece.guard, piece.body])
    return budget.attempt(lambda: automaton_for(whole, ()), budget.SECOND) is not None


def _scales(piece: Piece, hypotheses: Hypotheses) -> list[Scale]:
    scales, done = list[Scale](), set[Var]()
    while guess := next((new for new in _guesses(piece) if new.parameter not in done), None):
        done.add(guess.parameter)
        if not scales and _is_automatic(piece, hypotheses):
            break
        try:
            scales, piece = [*scales, guess], guess.applied()
        except (Rejected, Undecided):
            return []
    return scales if scales and _is_automatic(piece, hypotheses) else []


def rescaling(classes: Iterable[Hypotheses]) -> Rescaled | None:
    """The rule that makes automatic those pieces that are not so as they stand, if there are any."""
    pieces = {piece: each for each in classes for piece in each.pieces if isinstance(piece, Piece)}
    scales = tuple(scale for piece, each in pieces.items() for scale in _scales(piece, each))
    return Rescaled(scales) if scales else None
