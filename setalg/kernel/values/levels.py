"""Every nesting of clos, Alg and σ is one level of a short ladder. `docs/rules/membership.md` has the proofs."""

from __future__ import annotations

from dataclasses import replace
from enum import IntEnum

from setalg.errors import Undecided
from setalg.kernel.logic.formulas import Atom, Exists, atoms, free_variables, is_linear, terms_of
from setalg.kernel.logic.terms import Apply, Var
from setalg.kernel.logic.unfold import unfold
from setalg.kernel.records import record
from setalg.kernel.values.derived import renamed, trees_of
from setalg.kernel.values.domain import Domain
from setalg.kernel.values.family import Closure, Family, Sigma
from setalg.kernel.values.hypotheses import Hypotheses, Piece


class Reach(IntEnum):
    """How hypotheses are combined. On a countable domain σ(H) is `APPROXIMABLE`, and `SIGMA` is not used."""

    MEMBERS = 0
    DEPTH = 1
    ALGEBRA = 2
    SIGMA = 3
    APPROXIMABLE = 4


@record
class Level:
    """The combinations of `hypotheses`, or of their closure if `closed`. `depth` counts for `Reach.DEPTH`."""

    hypotheses: Hypotheses
    closed: bool = False
    reach: Reach = Reach.MEMBERS
    depth: int = 0

    @property
    def holds_limits(self) -> bool:
        """Whether the limit of a sequence of hypotheses may serve as a stump."""
        return self.closed or self.reach >= Reach.SIGMA

    def within(self, other: Level) -> bool:
        """Whether this family is part of the other by its form alone."""
        if self.hypotheses != other.hypotheses:
            return False
        if other.reach is Reach.MEMBERS or (other.reach is Reach.DEPTH and other.depth == 0):
            return self.reach is other.reach and self.depth == 0 and self.closed <= other.closed
        return self.closed <= other.closed and (self.reach, self.depth) <= (other.reach, other.depth)


def level(family: Family) -> Level:
    """The level that equals `family`."""
    if isinstance(family, Hypotheses):
        return Level(family)
    base = level(family.base)
    approximable = Level(base.hypotheses, True, Reach.APPROXIMABLE)
    if base.reach is Reach.DEPTH and base.depth == 0:
        return base
    if isinstance(family, Closure):
        _stop_unless_tame(base)
        return approximable if base.reach >= Reach.ALGEBRA else replace(base, closed=True)
    if isinstance(family, Sigma):
        wide = base.hypotheses.domain.countable or base.reach is Reach.APPROXIMABLE
        return approximable if wide else Level(base.hypotheses, base.closed, Reach.SIGMA)
    if family.depth is None:
        return Level(base.hypotheses, base.closed, max(base.reach, Reach.ALGEBRA))
    if family.depth == 0:
        return Level(base.hypotheses, False, Reach.DEPTH)
    if base.reach is Reach.MEMBERS or (base.reach is Reach.DEPTH and base.depth == 1):
        return Level(base.hypotheses, base.closed, Reach.DEPTH, family.depth)
    if base.reach is Reach.DEPTH and family.depth > 1:
        if base.closed:
            _stop_unless_tame(base)
        return Level(_trees_as_class(base.hypotheses, base.depth), base.closed, Reach.DEPTH, family.depth)
    return base


def _stop_unless_tame(trees: Level) -> None:
    """Stop unless the limits of a level's trees are known to be the trees of its limits."""
    domain = trees.hypotheses.domain
    if trees.reach is not Reach.DEPTH or trees.depth < 2 or domain.countable:
        return
    for piece in trees.hypotheses.pieces:
        if not (
            isinstance(piece, Piece) and all(_is_tame(atom, piece, domain) for atom in atoms(piece.body))
        ):
            raise Undecided(
                "on the reals, limits of trees are known only for linear or polynomial conditions"
            )


def _is_tame(atom: Atom, piece: Piece, domain: Domain) -> bool:
    """Whether the atom is linear, or semialgebraic in functions of the point and functions of the parameters."""

    def ties(variables: frozenset[Var]) -> bool:
        return not (variables.isdisjoint(piece.parameters) or variables.isdisjoint(domain.variables))

    if isinstance(atom, Exists):
        return not ties(free_variables(atom))
    applied = (f for value in terms_of(atom) for f in value.factors() if isinstance(f, Apply))
    tying = {f.function for f in applied if ties(f.term.variables)}
    return tying <= {"sqrt", "inverse", "max"} or is_linear(unfold(atom))


def _trees_as_class(hypotheses: Hypotheses, depth: int) -> Hypotheses:
    trees = trees_of(hypotheses.merged, depth)
    names = tuple(Var(f"p{at}", parameter.sort) for at, parameter in enumerate(trees.parameters))
    guard, body = (renamed(formula, trees.parameters, names) for formula in (trees.guard, trees.body))
    return Hypotheses(hypotheses.domain, (Piece(names, guard, body),))
