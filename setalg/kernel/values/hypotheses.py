"""Hypothesis classes: unions of parametrised pieces."""

from __future__ import annotations

from functools import cached_property

from setalg.errors import Undecided
from setalg.kernel.logic.formulas import TRUE, Formula, all_of, any_of, eq
from setalg.kernel.logic.terms import Sort, Var
from setalg.kernel.records import record
from setalg.kernel.values.domain import Domain

SELECTOR = Var("@piece", Sort.Z)
"""The parameter that says which piece of a class a hypothesis comes from, counting from 0."""

SIZE = Var("@size", Sort.Z)
"""The number of points of a member of `Subsets`."""


@record
class Piece:
    """{ {x : body(x; p)} : guard(p) }. A single set is a piece without parameters.

    Parameters carry the user's names, which hold none of `@ # ~ (`.
    """

    parameters: tuple[Var, ...]
    guard: Formula
    body: Formula


@record
class Subsets:
    """The subsets of {x : within(x)}: the finite ones whose `SIZE` satisfies `sizes`, and, if `infinite`,
    all the infinite ones."""

    within: Formula
    sizes: Formula = TRUE
    infinite: bool = False


@record
class Hypotheses:
    """A class of subsets of `domain`: the union of its pieces, each member cut to the domain."""

    domain: Domain
    pieces: tuple[Piece | Subsets, ...]

    @cached_property
    def merged(self) -> Piece:
        """The class as one piece. Unless it has exactly one already, the first parameter is `SELECTOR`."""
        pieces = [piece for piece in self.pieces if isinstance(piece, Piece)]
        if len(pieces) < len(self.pieces):
            raise Undecided(
                "this is decided for classes given by parameters, not for all subsets of a set; "
                "bound their size or the set"
            )
        if len(pieces) == 1:
            return pieces[0]
        chosen = [(eq(SELECTOR.term, at), piece) for at, piece in enumerate(pieces)]
        return Piece(
            (SELECTOR, *dict.fromkeys(parameter for piece in pieces for parameter in piece.parameters)),
            any_of(all_of([test, piece.guard]) for test, piece in chosen),
            any_of(all_of([test, piece.body]) for test, piece in chosen),
        )
